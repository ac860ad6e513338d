/* The kernels of linear algebra modulo primes below 2^24.

   A residue is a double whose magnitude is at most p / 2 + 2, and so at most 2^23; only 0 stands for zero.
   Every row has room for a multiple of NMOD_MAT_UNIT entries. The kernels may read and write all of those, so
   they must hold residues too. */
#ifndef KERNEL_NMOD_MAT_H
#define KERNEL_NMOD_MAT_H

#include "base/common.h"

#define NMOD_MAT_BITS 24
#define NMOD_MAT_UNIT 8
#define NMOD_MAT_TERMS 127 /* this many products and a residue sum to less than 2^53 - 2^24 */
#define NMOD_MAT_PANEL 32  /* columns in a panel of floats */

/* With both members 0 nothing is reduced, and the kernels work on real numbers. */
typedef struct {
    double p, inverse;
} nmod_field;

/* c = keep c + sign a b, where sign is 1 or -1, and keep is 0 or 1, or any residue if it counts as
   a term. Row i of c is reduced in
   fields[i * field_step]. Entry (i, k) of a is a[i * a_stride + k * a_step], and strides may be negative. */
typedef struct {
    double *c;
    slong c_stride;
    const double *a;
    slong a_stride, a_step;
    const double *b;
    slong b_stride;
    slong rows, depth, columns;
    const nmod_field *fields;
    slong field_step;
    double keep;
    int sign;
} nmod_product;

typedef struct nmod_mat_kernel_table {
    /* For a depth of at most NMOD_MAT_TERMS, or any whose sums are as small. */
    void (*multiply)(const nmod_product *);

    /* c = keep c + x times a panel of `depth` rows that are `stride` apart, for any residue `keep`. It may
     * leave out what follows `columns`. */
    void (*multiply_panel)(double *c, double keep, const double *x, const float *panel, slong stride,
                           slong depth, slong columns, nmod_field);

    /* z = s x + t y. Each sum is at most 2^52. z may be x or y. */
    void (*combine)(double *z, double s, const double *x, double t, const double *y, slong count, nmod_field);

    /* z = x times s before entry `split`, and times t from there on. z may be x. */
    void (*scale_parts)(double *z, const double *x, double s, double t, slong split, slong count, nmod_field);

    /* The entries of x after `count` are zeros. */
    double (*dot)(const double *x, const double *y, slong count, nmod_field);

    /* Reduces words, and pads the row with zeros. Returns false, with nonsense, unless all are below 2^50. */
    bool (*from_words)(double *to, const slong *from, slong count, nmod_field);

    /* Copy residues from floats, and to them. */
    void (*from_floats)(double *to, const float *from, slong count);
    void (*to_floats)(float *to, const double *from, slong count);

    /* Eliminates NMOD_MAT_UNIT matrices, one for each field, whose entries are interleaved and sums of at
       most NMOD_MAT_TERMS products. It takes `steps` pivots, at most as many as that, and sets `dets` to
       their signed products. The entries after as many rows and columns become what is left to eliminate. The
       matrices share their pivots, so a product of 0 proves nothing. */
    void (*eliminate)(double *dets, double *entries, slong rows, slong columns, slong steps,
                      const nmod_field *fields);

    /* x -= q y on words, a unit at a time, for as long as each |y| is below 2^bits and each |x| below 2^61.
       Returns how many it has done. */
    slong (*submul_words)(slong *x, const slong *y, slong count, slong q, int bits);
} nmod_mat_kernel_table;

#endif
