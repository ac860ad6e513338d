/* What the parts of linear algebra share. doc/algorithms/linear-algebra.md has the proofs. */
#ifndef FMPZ_MAT_LINEAR_H
#define FMPZ_MAT_LINEAR_H

#include "base/float_scope.h"
#include "fmpz/operands.h"
#include "fmpz_mat/scoped.h"
#include "fmpz_mat/shape.h"
#include "nmod_mat/integers.h"
#include "thread_support/parallel.h"

/* The bits in the largest magnitude. */
slong mat_bits(const fmpz_mat_t A);

/* Sets *sum = a . b, which is below 2^125, and returns true, if the integers are all far below a word. */
static inline bool word_dot(int128 *sum, const fmpz *a, const fmpz *b, slong count)
{
    uint128 total = 0;
    ulong all = 0;

    for (slong k = 0; k < count; k++) {
        all |= FLINT_UABS(a[k]) | FLINT_UABS(b[k]);
        total += (uint128)((int128)a[k] * b[k]);
    }
    *sum = (int128)total;
    return all >> 60 == 0 && count < 32;
}

/* *x = a . b, for short vectors. */
static inline void short_dot(fmpz *x, const fmpz *a, const fmpz *b, slong count)
{
    int128 sum;

    if (word_dot(&sum, a, b, count))
        fmpz_set_int128(x, sum);
    else
        _fmpz_vec_dot(x, a, b, count);
}

/* Roughly the nanoseconds to multiply integers of these sizes. */
slong product_ns(slong bits, slong other_bits);

/* Runs change(x, arg) on every entry, in parallel. Each takes about that long. */
void mat_change_entries(fmpz_mat_t X, void (*change)(fmpz *x, const void *arg), const void *arg,
                        slong nanoseconds);

/* For a divisor of every entry, which is not one of them. */
void mat_divide_entries(fmpz_mat_t X, const fmpz_t divisor);

/* Divides X and den by a positive divisor of both, which is destroyed, or by the greatest. den ends positive.
 */
void mat_cancel(fmpz_mat_t X, fmpz_t den, fmpz_t common);
void mat_lowest_terms(fmpz_mat_t X, fmpz_t den);

/* The columns in a panel, given a tuning entry. */
static inline slong panel_width(slong columns, slong percent)
{
    slong root = 1;

    while (root * root < columns)
        root++;
    return root * percent < 400 ? columns : root * percent / 100;
}

/* The width of bands of up to `most` columns, that threads can share evenly. */
static inline slong band_width(slong columns, slong most, slong nanoseconds)
{
    return columns <= most
               ? columns
               : ceil_div(columns, round_up(ceil_div(columns, most), parallel_threads(nanoseconds)));
}

/* A window on band number `index`, if M is cut into bands of that many columns. */
#define COLUMN_BAND(M, width, index)                                                                         \
    MAT_WINDOW(M, 0, (index) * (width), (M)->r, FLINT_MIN(width, (M)->c - (index) * (width)))

/* Exchanges the entries of M with those of A in the rows and columns listed. NULL stands for the first rows.
 */
void mat_exchange(fmpz_mat_t M, const fmpz_mat_t A, const slong *rows, const slong *columns);

/* C -= A B. */
void mat_submul(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B);

/* Completes a list of `count` indices below `total` with the others, rising. */
static inline void append_others(slong *list, slong count, slong total)
{
    for (slong i = 0, listed = 0, end = count; i < total; i++)
        if (listed < count && list[listed] == i)
            listed++;
        else
            list[end++] = i;
}

/* Small entries that look random, and depend only on the shape and the seed. */
fmpz_mat_struct *scoped_probes(slong rows, slong cols, ulong seed);

/* Bounds. Call them inside a FLOAT_SCOPE. */

/* Every minor is below 2^result in magnitude. */
slong mat_minor_bits(const fmpz_mat_t A);

/* The same for the minors of one order, in a matrix that is not empty. */
slong mat_order_bits(const fmpz_mat_t A, slong order);

/* The same for the determinant, from rows that are made nearly orthogonal first; WORD_MAX if that fails. */
slong mat_orthogonal_bits(const fmpz_mat_t A);

/* The same for the coefficients of the characteristic polynomial. */
slong mat_charpoly_bits(const fmpz_mat_t A);

/* Tiny matrices */

/* For up to 4 rows. */
void mat_det_by_minors(fmpz_t det, const fmpz_mat_t A);

/* These are for 2 or 3 rows. The first is fmpz_mat_solve, where a NULL B is the identity. */
bool mat_solve_by_minors(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B);
void mat_charpoly_by_minors(fmpz *poly, const fmpz_mat_t A);

/* fmpz_mat_rref and fmpz_mat_nullspace, if A is tiny and has small minors. Otherwise they return -1. */
slong mat_rref_by_words(fmpz_mat_t B, fmpz_t den, const fmpz_mat_t A);
slong mat_nullspace_by_words(fmpz_mat_t B, const fmpz_mat_t A);

/* Fraction-free elimination */

/* Whether there are primes enough for values of that many bits. */
static inline bool primes_reach(slong bits)
{
    return bits <= FLINT_MIN(tuning.mat_modular_max_bits, NMOD_MAT_MAX_BITS);
}

typedef struct {
    slong rank;
    slong *rows,
        *columns; /* the first `rank` of each meet in a regular matrix; both parts of `columns` rise */
    bool odd;     /* whether `rows` is */
} mat_profile;

typedef struct {
    fmpz_mat_struct *LU;
    mat_profile profile;
} mat_fflu;

/* Eliminates a copy of A, with B beside it unless that is NULL. Pivots are in A. It stops, with a lower rank,
   once it sees that it cannot reach `least_rank`. Past `largest_dimension` it returns false, unless the
   minors seem to be short or there are not primes enough. */
bool scoped_fflu(mat_fflu *F, const fmpz_mat_t A, const fmpz_mat_t B, slong least_rank,
                 slong largest_dimension);

/* The determinant of the square A that was eliminated. */
void mat_fflu_det(fmpz_t det, const mat_fflu *F);

/* X / den expresses the columns after the pivots by the pivot columns. Unless `lowest`, den is any minor. */
void mat_back_substitute(fmpz_mat_t X, fmpz_t den, const mat_fflu *F, bool lowest);

/* Sparse elimination */

/* A is equivalent to `count` ones on a diagonal, and then `rest`. Its determinant is that of `rest`, or if
   `negated` the opposite. */
typedef struct {
    const fmpz_mat_struct *rest;
    slong count;
    bool negated;
} unit_elimination;

/* It stops once an entry has more than that many bits. A dense matrix is its own rest. */
unit_elimination scoped_without_units(const fmpz_mat_t A, int bits);

/* The diagonal blocks of a block triangular form. Block k is rows and columns order[starts[k]] up to
   order[starts[k + 1]]. A single block needs neither list. */
typedef struct {
    slong count;
    slong *order, *starts;
} mat_blocks;

/* A square matrix of up to `largest_whole` rows is left whole. A block is read-only. */
mat_blocks scoped_blocks(const fmpz_mat_t A, slong largest_whole);
const fmpz_mat_struct *scoped_diagonal_block(const fmpz_mat_t A, const mat_blocks *blocks, slong k);

/* Modular elimination. Call these inside a FLOAT_SCOPE. */

/* The most primes in the base of a lifting. */
#define MAX_LIFTING_PRIMES 120

/* A matrix with its factors modulo one prime. */
typedef struct {
    const fmpz_mat_struct *A;
    nmod_source source; /* to be set before any solving */
    nmod_lu lu;
    prime_iterator primes; /* those not yet tried */
    slong minor_bits;      /* every minor is below 2 to this; 0 until it is needed */
    slong lifted_bits;     /* the precision at which a column was last solved for */

    /* Unless NULL, lifting lists here the determinant's residues that it finds. */
    nmod_field *det_fields;
    double *dets;
    slong det_count;
} factored_mat;

/* Factors a square matrix modulo a prime at which it is regular, or proves it singular and returns false. */
bool scoped_factor_regular(factored_mat *F, const fmpz_mat_t A);

/* These fail only at an unlucky prime. The first shows that so many of the columns after the pivots, or else
   so many of the rows, depend on those with pivots. The second sets X / den to express the next X->c columns
   by the pivot columns; unless `lowest`, den may be any minor. */
bool mat_proves_dependence(const factored_mat *F, slong columns, slong rows);
bool mat_relate_columns(fmpz_mat_t X, fmpz_t den, const factored_mat *F, bool lowest);

/* Sets X / den to fractions with these residues and a small common denominator, if there are any. */
bool mat_small_fractions(fmpz_mat_t X, fmpz_t den, nmod_mat residues, nmod_field field);

/* Whether A X = den B, for `terms` columns of A, if that holds modulo the prime and the entries of A and B
   have at most that many bits. Sizes may show it; false means only that they do not. */
bool mat_is_within_prime(const fmpz_mat_t X, const fmpz_t den, slong terms, slong bits, nmod_field field);

/* Whether A X = den B. */
bool mat_solves(const fmpz_mat_t A, const fmpz_mat_t X, const fmpz_t den, const fmpz_mat_t B);

/* X / den = A^-1 B in lowest terms, for a regular matrix and a B that is not empty. If X is NULL, B is one
   column, and den is only some divisor of that denominator. */
void mat_solve_factored(fmpz_mat_t X, fmpz_t den, factored_mat *F, const fmpz_mat_t B);

typedef struct {
    const fmpz_mat_struct *A, *B;
} equations;

/* Whether that solution also solves the further equations. It keeps only a few columns at a time. */
bool mat_solution_extends(factored_mat *F, const fmpz_mat_t B, const equations *further);

/* Roughly what solving costs for one small column, in terms of a large product. It needs `minor_bits`. */
double mat_lifting_terms(const factored_mat *F);

/* Whether |det A| = |det|, by a proof that does not grow with the bound; it may also fail. The second
   function is roughly its cost, after a column has been solved for. Both need `minor_bits`. */
bool mat_has_index(const factored_mat *F, const fmpz_t det);
double mat_unimodular_terms(const factored_mat *F);

/* Whole jobs */

/* The columns after the first `rank` of the profile are those first ones times X / den, in lowest terms. */
typedef struct {
    mat_profile profile;
    fmpz_mat_struct *X;
    fmpz *den;
} mat_echelon;

mat_echelon scoped_echelon(const fmpz_mat_t A);

/* Only the profile, which costs less if the rows are independent. */
mat_profile scoped_profile(const fmpz_mat_t A);

/* fmpz_mat_solve, for outputs that overlap no input. If A is singular, they are left as they are. */
bool mat_solve(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B);

/* For a regular matrix, sets x / den = A^-1 b in lowest terms for one column, and `det`. Returns false if
   that is not the determinant but the denominator of the inverse, and small enough to eliminate modulo. */
bool mat_det_and_solve(fmpz_t det, fmpz_mat_t x, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t b);

/* Raises unless K can take that many columns of that length, and makes it zero. */
void mat_prepare_basis(const char *function, fmpz_mat_t K, slong length, slong count);

#endif
