/* Closed forms for up to four rows, from the minors of pairs of rows. They divide nothing. Each body is
   compiled twice: with `words`, every temporary is known to be a small integer, and needs no scope. */
#include "fmpz/words.h"
#include "fmpz_mat/linear.h"

#define EACH(i, count) _Pragma("GCC unroll 6") for (slong i = 0; (i) < (count); (i)++)

/* The most columns that are solved for in words. */
#define WORD_COLUMNS 4

FLINT_FORCE_INLINE bool are_within(const fmpz_mat_t A, slong n, slong columns, int bits)
{
    ulong all = 0;

    EACH (i, n)
        EACH (j, columns)
            all |= (ulong)A->entries[i * A->stride + j] + (UWORD(1) << bits);
    return all >> (bits + 1) == 0;
}

/* Whether every sum of n! products of n such entries is a small integer, for n <= 3. */
FLINT_FORCE_INLINE bool suits_words(const fmpz_mat_t A, slong n, slong columns)
{
    return are_within(A, n, columns, (int)((SMALL_FMPZ_BITCOUNT_MAX - 1 - n) / n));
}

/* Whether every sum of six products of two entries is. */
FLINT_FORCE_INLINE bool has_word_minors(const fmpz_mat_t A, slong n)
{
    return are_within(A, n, n, (SMALL_FMPZ_BITCOUNT_MAX - 3) / 2);
}

/* *x = a_i b_j - a_j b_i. */
FLINT_FORCE_INLINE void minor_of(fmpz *x, const fmpz *a, const fmpz *b, slong i, slong j, bool words)
{
    if (words)
        *x = a[i] * b[j] - a[j] * b[i];
    else if (FLINT_MAX(FLINT_MAX(a[i], a[j]), FLINT_MAX(b[i], b[j])) <= COEFF_MAX)
        fmpz_set_int128(x, (int128)a[i] * b[j] - (int128)a[j] * b[i]);
    else
        fmpz_fmms(x, a + i, b + j, a + j, b + i);
}

FLINT_FORCE_INLINE slong dot_of_words(const fmpz *a, const fmpz *b, slong step, slong count)
{
    slong sum = 0;

    EACH (k, count)
        sum += a[k] * b[k * step];
    return sum;
}

FLINT_FORCE_INLINE void expand(fmpz_t det, const fmpz_mat_t A, fmpz *minors, slong n, bool words)
{
    static const int even[6][4] = {{1, 2, 0, 3}, {2, 0, 1, 3}, {0, 1, 2, 3},
                                   {0, 3, 1, 2}, {1, 3, 2, 0}, {2, 3, 0, 1}};
    const fmpz *a = A->entries, *b = a + A->stride, *c = b + A->stride, *others = n == 4 ? minors + 6 : c;
    const slong count = n == 4 ? 6 : 3;

    EACH (i, count) {
        minor_of(minors + i, a, b, even[i][0], even[i][1], words);
        if (n == 4)
            minor_of(minors + 6 + i, c, c + A->stride, even[i][2], even[i][3], words);
    }
    if (!words) {
        short_dot(det, minors, others, count);
        return;
    }

    int128 sum = 0;

    EACH (k, count)
        sum += (int128)minors[k] * others[k];
    fmpz_set_int128(det, sum);
}

static __attribute__((noinline)) void expand_integers(fmpz_t det, const fmpz_mat_t A)
{
    SCOPE;

    expand(det, A, scoped_fmpzs(4 * A->r - 4), A->r, false);
}

void mat_det_by_minors(fmpz_t det, const fmpz_mat_t A)
{
    fmpz minors[12];

    if (A->r == 2)
        minor_of(det, A->entries, A->entries + A->stride, 0, 1, false);
    else if (A->r < 2)
        fmpz_set(det, A->r ? A->entries : &(fmpz){1});
    else if (A->r == 3 && has_word_minors(A, 3))
        expand(det, A, minors, 3, true);
    else if (A->r == 4 && has_word_minors(A, 4))
        expand(det, A, minors, 4, true);
    else
        expand_integers(det, A);
}

/* Sets the n^2 entries of the adjugate, and after them the determinant. */
FLINT_FORCE_INLINE void adjugate(fmpz *adj, const fmpz_mat_t A, slong n, bool words)
{
    const fmpz *a = A->entries;

    EACH (i, n) {
        EACH (j, n) {
            const fmpz *other = a + (j + 1) % n * A->stride;

            if (n == 3)
                minor_of(adj + 3 * i + j, other, a + (j + 2) % 3 * A->stride, (i + 1) % 3, (i + 2) % 3,
                         words);
            else if (words)
                adj[2 * i + j] = i == j ? other[1 - i] : -other[1 - i];
            else
                (i == j ? fmpz_set : fmpz_neg)(adj + 2 * i + j, other + 1 - i);
        }
    }
    if (words)
        adj[n * n] = dot_of_words(adj, a, A->stride, n);
    else if (n == 2)
        minor_of(adj + 4, a, a + A->stride, 0, 1, false);
    else
        short_dot(adj + 9, adj, (fmpz[]){a[0], a[A->stride], a[2 * A->stride]}, 3);
}

/* Everything is read before anything is written, which makes any aliasing safe. */
FLINT_FORCE_INLINE bool solve_words(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B, slong n,
                                    slong m)
{
    fmpz adj[10], x[3 * WORD_COLUMNS];

    adjugate(adj, A, n, true);

    const slong det = adj[n * n], sign = (det > 0) - (det < 0);
    ulong common = FLINT_UABS(det);

    for (slong j = 0; j < m; j++) {
        EACH (i, n) {
            x[j * n + i] =
                sign * (B ? dot_of_words(adj + i * n, B->entries + j, B->stride, n) : adj[i * n + j]);
            if (common > 1)
                common = word_gcd(common, FLINT_UABS(x[j * n + i]) % common);
        }
    }
    for (slong j = 0; j < m; j++)
        EACH (i, n)
            fmpz_set_small(X->entries + i * X->stride + j,
                           common > 1 ? x[j * n + i] / (slong)common : x[j * n + i]);
    fmpz_set_small(den, common > 1 ? sign * det / (slong)common : sign * det);
    return det != 0;
}

static __attribute__((noinline)) bool solve_integers(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A,
                                                     const fmpz_mat_t B)
{
    SCOPE;
    const slong n = A->r;
    fmpz *adj = scoped_fmpzs(n * n + 2), *det = adj + n * n, *content = det + 1;

    if (n == 2)
        adjugate(adj, A, 2, false);
    else
        adjugate(adj, A, 3, false);
    if (*det == 0) {
        fmpz_mat_zero(X);
    } else if (B) {
        fmpz_mat_mul(X, &(fmpz_mat_struct){adj, n, n, n}, B);
        mat_lowest_terms(X, det);
    } else {
        /* The content of the adjugate divides the determinant, which is longer. */
        _fmpz_vec_content(content, adj, n * n);
        for (slong i = 0; i < n; i++)
            for (slong j = 0; j < n; j++)
                fmpz_swap(fmpz_mat_entry(X, i, j), adj + i * n + j);
        mat_cancel(X, det, content);
    }
    fmpz_swap(den, det);
    return *den != 0;
}

FLINT_FORCE_INLINE bool solve_by_adjugate(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B,
                                          slong n)
{
    if (!suits_words(A, n, n))
        return solve_integers(X, den, A, B);
    if (!B)
        return solve_words(X, den, A, NULL, n, n);
    if (B->c == 1 && suits_words(B, n, 1))
        return solve_words(X, den, A, B, n, 1);
    if (B->c <= WORD_COLUMNS && suits_words(B, n, B->c))
        return solve_words(X, den, A, B, n, B->c);
    return solve_integers(X, den, A, B);
}

bool mat_solve_by_minors(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B)
{
    return A->r == 2 ? solve_by_adjugate(X, den, A, B, 2) : solve_by_adjugate(X, den, A, B, 3);
}

/* The coefficients are the sums of the principal minors, with alternating signs. The two that use the last
   row share one dot product with it. */
FLINT_FORCE_INLINE void charpoly_of_three(fmpz *poly, const fmpz_mat_t A, fmpz *t, bool words)
{
    const fmpz *a = A->entries, *b = a + A->stride, *c = b + A->stride;
    fmpz *factors = t + 3;

    expand(poly, A, t, 3, words);
    fmpz_neg(poly, poly);
    if (words) {
        fmpz_set_small(poly + 1, t[2] + (a[0] + b[1]) * c[2] - a[2] * c[0] - b[2] * c[1]);
        fmpz_set_small(poly + 2, -a[0] - b[1] - c[2]);
        return;
    }
    fmpz_set(factors, a + 2);
    fmpz_set(factors + 1, b + 2);
    fmpz_add(factors + 2, a, b + 1);
    fmpz_neg(factors + 2, factors + 2);
    short_dot(poly + 1, factors, c, 3);
    fmpz_sub(poly + 1, t + 2, poly + 1);
    fmpz_sub(poly + 2, factors + 2, c + 2);
}

void mat_charpoly_by_minors(fmpz *poly, const fmpz_mat_t A)
{
    if (A->r == 2) {
        minor_of(poly, A->entries, A->entries + A->stride, 0, 1, false);
        fmpz_add(poly + 1, A->entries, A->entries + A->stride + 1);
        fmpz_neg(poly + 1, poly + 1);
    } else if (has_word_minors(A, 3)) {
        charpoly_of_three(poly, A, (fmpz[6]){0}, true);
    } else {
        SCOPE;

        charpoly_of_three(poly, A, scoped_fmpzs(6), false);
    }
    fmpz_set_small(poly + A->r, 1);
}
