/* Row operations on bases of lattices, and the pieces of Hermite forms. */
#ifndef FMPZ_MAT_LATTICE_H
#define FMPZ_MAT_LATTICE_H

#include "fmpz_mat/linear.h"

/* x -= q y, where q is no part of either. */
void row_submul(fmpz *x, const fmpz *y, slong count, const fmpz_t q);

/* Sets g = gcd(a, b) and a matrix of determinant 1 that takes (a, b) to (g, 0). g may be a or b. */
void gcd_transform(fmpz matrix[4], fmpz_t g, const fmpz_t a, const fmpz_t b);

/* (x, y) = matrix (x, y). */
void rows_transform(fmpz *x, fmpz *y, slong count, const fmpz matrix[4]);

/* Brings x[0] into [0, y[0]) by a multiple of y, and returns whether that is not zero. If so, `quotient` is
 * it. */
bool row_reduce(fmpz *x, const fmpz *y, slong count, fmpz_t quotient);

/* The functions below take upper triangles with a positive diagonal. */

/* The product of the diagonal. */
void triangle_index(fmpz_t index, const fmpz_mat_t H);

/* Replaces H by its Hermite form. */
void triangle_reduce(fmpz_mat_t H);

/* H = T H, for a Hermite form T. */
void triangle_compose(fmpz_mat_t H, const fmpz_mat_t T);

/* A = A H^-1, for rows that lie in the lattice of the Hermite form H. */
void triangle_divide(fmpz_mat_t A, const fmpz_mat_t H);

/* H = the form of the vectors v with v x = 0 modulo m. */
void hnf_of_congruence(fmpz_mat_t H, const fmpz *x, const fmpz_t m);

/* H = the form of the rows of A together with m times every vector. */
void hnf_modulo(fmpz_mat_t H, const fmpz_mat_t A, const fmpz_t m);

/* Whole jobs */

/* Replaces A by its form, unless that is not cheap and little of it has been done. A is then spoilt. Any
   columns after the first `columns` are the identity. */
bool hnf_by_insertion(fmpz_mat_t A, slong columns);

/* H may be no part of A. */
void hnf_by_primes(fmpz_mat_t H, const fmpz_mat_t A);

/* H and U as for fmpz_mat_hnf_transform. U may be NULL, and neither overlaps A. */
void mat_hnf(fmpz_mat_t H, fmpz_mat_t U, const fmpz_mat_t A);

/* The rows of the result are the Hermite basis of the integer solutions of A x = 0. */
fmpz_mat_struct *scoped_kernel_rows(const fmpz_mat_t A);

/* The first entry of a row that is not zero, or `count`. */
static inline slong leading_column(const fmpz *row, slong count)
{
    slong j = 0;

    while (j < count && row[j] == 0)
        j++;
    return j;
}

#endif
