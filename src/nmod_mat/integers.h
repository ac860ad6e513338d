/* Between integers and residues. Both directions are products by a table of weights. */
#ifndef NMOD_MAT_INTEGERS_H
#define NMOD_MAT_INTEGERS_H

#include "base/limb_access.h"
#include "flint/fmpz_mat.h"
#include "nmod_mat/nmod_mat.h"

static inline slong entry_bits(fmpz x)
{
    ulong word;
    const limb_view v = fmpz_view(x, &word);

    return v.size ? (v.size - 1) * FLINT_BITS + bit_length(v.limbs[v.size - 1]) : 0;
}

/* Whether x is a small integer below 2^bits in magnitude. */
static inline bool is_within(fmpz x, int bits)
{
    return (ulong)x + (UWORD(1) << bits) < UWORD(2) << bits;
}

/* The most bits in `count` >= 1 integers that are `step` apart. */
slong line_bits(const fmpz *x, slong step, slong count);

/* The signed digits of x in base 2^24, `step` apart. There are digit_count(bits of x) or fewer, and the rest
   are left as they are. */
void integer_digits(float *digits, slong step, const fmpz *x);

static inline slong digit_count(slong bits)
{
    return bits / NMOD_MAT_BITS + 1;
}

/* Reduces A, of the same shape, by one prime. */
void nmod_mat_set(nmod_mat image, const fmpz_mat_t A, nmod_field field);

typedef struct {
    float *digits;
    slong depth;
} source_row;

/* A matrix of integers that is ready to be reduced by many primes. Each row has as many rows of digits as it
   needs, which are padded to a whole unit. */
typedef struct {
    slong r, c;
    source_row *rows;
    slong bits;     /* in the largest magnitude */
    slong row_bits; /* the same for each row, summed */
    slong depth;    /* the most digits in an entry */
    slong digits;   /* in a column */
    float *room;    /* for the digits of further rows */
} nmod_source;

/* A, or its transpose. */
nmod_source scoped_nmod_source(const fmpz_mat_t A, bool transposed);

/* The same in pieces: a source with room for that many rows of entries of that many bits, and adding the rows
   of A or its transpose. */
nmod_source scoped_empty_source(slong room, slong columns, slong bits);
void nmod_source_append(nmod_source *source, const fmpz_mat_t A, bool transposed);

/* Entry j j_step + k k_step is 2^(24 j) in field k, for j < depth. One step is 1, and the other leaves no
 * gaps. */
const double *scoped_digit_weights(slong depth, const nmod_field *fields, slong count, slong j_step,
                                   slong k_step);

/* Sets an image for each field. The first is `image`, and the others follow it `plane` entries apart. */
void nmod_source_reduce(nmod_mat image, slong plane, const nmod_source *source, const nmod_field *fields,
                        slong count);

/* The same for a square source, as new panels that are nmod_panels_size apart. */
const float *scoped_source_panels(const nmod_source *source, const nmod_field *fields, slong count);

/* The same, in new memory: image k is nmod_mat_plane(result, k). */
nmod_mat scoped_nmod_images(const nmod_source *source, const nmod_field *fields, slong count);

static inline nmod_mat nmod_mat_plane(nmod_mat first, slong k)
{
    first.entries += k * first.r * first.stride;
    return first;
}

/* Whether several primes are best eliminated together, one in each lane. */
static inline bool nmod_source_suits_lanes(const nmod_source *source)
{
    return FLINT_MAX(source->r, source->c) <= FLINT_MIN(tuning.field_lane_dimension, NMOD_MAT_TERMS) &&
           source->depth <= NMOD_MAT_TERMS;
}

/* For count <= NMOD_MAT_UNIT fields: the determinants, and whether no rank is higher than that given. */
void nmod_source_dets(double *dets, const nmod_source *A, const nmod_field *fields, slong count);
bool nmod_source_ranks_at_most(const nmod_source *A, slong rank, const nmod_field *fields, slong count);

/* How many primes to reduce by at once: enough to repay reading the digits, in no more memory than those. */
static inline slong nmod_source_batch(const nmod_source *source)
{
    const slong depth = source->digits / FLINT_MAX(source->r, 1);

    return depth < NMOD_MAT_UNIT ? 1 : FLINT_MIN(depth / 2, NMOD_MAT_UNIT);
}

/* A vector of `length` integers, as a growing list of rows of residues. */
typedef struct {
    slong length, count, room;
    float **rows;
    nmod_field *fields;
} nmod_rows;

/* Appends a row that is not yet set. It is padded like the row of a matrix. */
float *scoped_nmod_row(nmod_rows *list, nmod_field field);

/* How to make integers of the first `terms` rows. */
typedef struct {
    const nmod_rows *list;
    slong terms;
    const struct join_node *tree;
    double *scales; /* a factor for each row, or NULL */
    const fmpz *modulus;
    slong nanoseconds; /* for one integer */
} nmod_join;

/* The rows are images modulo their primes. The second function has the integers multiplied by `factor`. */
nmod_join scoped_crt_join(const nmod_rows *list);
void nmod_join_multiply(nmod_join *join, const fmpz *factor);

/* The rows are `steps` digits in base P, the product of the first `primes` primes. Each digit is that many
   rows, and the row for p has the weight P / p. */
nmod_join scoped_radix_join(const nmod_rows *list, slong primes, slong steps);

/* Sets X to nearly balanced residues for the modulus. Entry (i, j) comes from column
   first + i * row_step + j, or from that of (j, i) if `transposed`. */
void nmod_join_matrix(fmpz_mat_t X, const nmod_join *join, slong first, slong row_step, bool transposed);

/* A vector of integers that is found from its images, by the multi-modular driver. */
typedef struct {
    slong length;
    slong bits;                   /* every magnitude is below 2^bits */
    const prime_iterator *primes; /* the first to take, or NULL */
    nmod_rows known;              /* images for other primes */
    slong nanoseconds;            /* roughly, for one image */
    slong batch;                  /* the most images in a call, up to NMOD_MAT_UNIT */
    bool whole_batches;           /* whether fewer take as long */
    void *job;

    /* Sets a row for each field, and returns a mask of those to skip. It runs in a scope of its own, on any
       thread, beside others. */
    unsigned (*images)(void *job, float *const *rows, const nmod_field *fields, slong count);

    /* Each join sets `result`, unless that is NULL. With `accepts`, they come from a modulus of `least_bits`
       bits on, until it returns true or the bound is reached. */
    fmpz *result;
    bool (*accepts)(void *job, nmod_join *join);
    slong least_bits;
} nmod_problem;

void nmod_solve(const nmod_problem *problem);

/* Brings x, which is under 2^40 M, to within a little over M / 2 of zero. The excess is under 2^-48 of x. */
void reduce_nearly(fmpz *x, const fmpz *M);

/* inverses[k] = the inverse, modulo prime k, of the product of the others. */
void field_cofactor_inverses(double *inverses, const nmod_field *fields, slong count);

#endif
