/* Bareiss's fraction-free elimination: after k pivots, every entry below them is a minor of order k + 1. */
#include "fmpz_mat/bareiss.h"

static slong first_nonzero(const fmpz_mat_t mat, slong start, slong end, slong column)
{
    for (slong i = start; i < end; i++)
        if (*fmpz_mat_entry(mat, i, column))
            return i;
    return -1;
}

slong fmpz_mat_find_pivot_any(const fmpz_mat_t mat, slong start_row, slong end_row, slong c)
{
    if (start_row < end_row) {
        mat_check_indices(__func__, start_row, end_row - 1, mat->r);
        mat_check_indices(__func__, c, c, mat->c);
    }
    return first_nonzero(mat, start_row, end_row, c);
}

static inline const fmpz *last_pivot(const fmpz_mat_t A, const mat_profile *p, slong rank)
{
    static const fmpz one = 1;

    return rank ? fmpz_mat_entry(A, rank - 1, p->columns[rank - 1]) : &one;
}

static mat_profile scoped_no_pivots(const fmpz_mat_t A)
{
    slong *rows = SCOPED(slong, A->r + A->c);

    for (slong i = 0; i < A->r; i++)
        rows[i] = i;
    return (mat_profile){0, rows, rows + A->r, false};
}

/* Moves the pivot of column j into place, if there is one, and updates the columns before `right`. */
static inline bool take_pivot(fmpz_mat_t A, mat_profile *p, slong j, slong right)
{
    const slong top = p->rank, i = first_nonzero(A, top, A->r, j);

    if (i < 0)
        return false;
    if (i > top) {
        _fmpz_vec_swap(fmpz_mat_row(A, i), fmpz_mat_row(A, top), A->c);
        FLINT_SWAP(slong, p->rows[i], p->rows[top]);
        p->odd ^= 1;
    }

    fmpz *pivot = fmpz_mat_entry(A, top, j);

    p->columns[p->rank++] = j;
    if (p->rank < A->r)
        bareiss_step(&(step_job){pivot, pivot + 1, pivot + A->stride, pivot + A->stride + 1, A->stride,
                                 A->stride, right - j - 1, divisor_of(last_pivot(A, p, top))},
                     A->r - p->rank);
    return true;
}

/* The last few minors may outgrow a word by so much. Just past the largest dimension they may have the second
   number of bits, and then fewer in inverse proportion; or down to half of that, with more columns. */
#define WORD_MINOR_BITS 70
#define SHORT_MINOR_BITS 340

bool scoped_fflu(mat_fflu *F, const fmpz_mat_t A, const fmpz_mat_t B, slong least_rank,
                 slong largest_dimension)
{
    const slong n = FLINT_MIN(A->r, A->c);
    slong growth = 0; /* what the pivots may gain in a row, in sixteenths of a bit */

    if (n > FLINT_MAX(largest_dimension, 1)) {
        const slong bits = mat_bits(A),
                    most = FLINT_MAX(WORD_MINOR_BITS, SHORT_MINOR_BITS * largest_dimension /
                                                          FLINT_MIN(A->c + (B ? B->c : 0), 2 * n));

        if (n <= tuning.mat_fflu_words && bits <= SMALL_FMPZ_BITCOUNT_MAX &&
            n * (entry_bits(*A->entries) - 1) <= most)
            growth = 16 * most / n;
        else if (primes_reach(n * (bits + ceil_log2(n))) || primes_reach(mat_minor_bits(A)))
            return false;
    }
    F->LU = scoped_fmpz_mat_copy(B ? scoped_mat_beside(A, B) : A);
    F->profile = scoped_no_pivots(F->LU);

    mat_profile *p = &F->profile;

    for (slong j = 0; j < A->c && p->rank < n && p->rank + A->c - j >= least_rank; j++)
        if (take_pivot(F->LU, p, j, F->LU->c) && growth && p->rank + 2 < n &&
            16 * (entry_bits(*last_pivot(F->LU, p, p->rank)) - 1) > growth * p->rank)
            return false;
    append_others(p->columns, p->rank, F->LU->c);
    return true;
}

void mat_fflu_det(fmpz_t det, const mat_fflu *F)
{
    const slong n = F->LU->r;

    if (F->profile.rank < n)
        fmpz_zero(det);
    else
        (F->profile.odd ? fmpz_neg : fmpz_set)(det, fmpz_mat_entry(F->LU, n - 1, n - 1));
}

typedef struct {
    const fmpz_mat_struct *X, *U, *B;
    const slong *columns; /* of B */
    const exact_divisor *pivots;
} substitution_job;

static void substitute_columns(void *arg, slong begin, slong end)
{
    SCOPE;
    const substitution_job *job = arg;
    const slong r = job->U->r;
    const fmpz *den = job->pivots[r - 1].value;
    fmpz *x = scoped_fmpzs(r);

    for (slong j = begin; j < end; j++) {
        const fmpz *b = fmpz_mat_entry(job->B, 0, job->columns ? job->columns[j] : j);

        fmpz_set(x + r - 1, b + (r - 1) * job->B->stride);
        for (slong i = r - 2; i >= 0; i--) {
            const fmpz *u = fmpz_mat_entry(job->U, i, i), *entry = b + i * job->B->stride;
            int128 sum;

            if (FLINT_MAX(FLINT_MAX(*den, *entry), x[i]) <= COEFF_MAX &&
                word_dot(&sum, u + 1, x + i + 1, r - 1 - i) &&
                divide_words(x + i, (int128)*den * *entry - sum, job->pivots + i))
                continue;
            fmpz_mul(x + i, den, entry);
            _fmpz_vec_dot_general(x + i, x + i, 1, u + 1, x + i + 1, 0, r - 1 - i);
            fmpz_divexact(x + i, x + i, u);
            poll_interrupt();
        }
        for (slong i = 0; i < r; i++)
            fmpz_swap(fmpz_mat_entry(job->X, i, j), x + i);
    }
}

/* X / den = U^-1 times those columns of B, for the pivots in those columns of LU's first X->r rows. */
static inline void substitute(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t LU, const slong *pivot_columns,
                              const fmpz_mat_t B, const slong *columns)
{
    SCOPE;
    const slong r = X->r;

    if (r == 0) {
        fmpz_one(den);
        return;
    }

    const fmpz_mat_struct *U = pivot_columns[r - 1] - *pivot_columns == r - 1
                                   ? MAT_WINDOW(LU, 0, *pivot_columns, r, r)
                                   : scoped_mat_select(LU, NULL, r, pivot_columns, r, false);
    exact_divisor *pivots = SCOPED(exact_divisor, r);

    for (slong i = 0; i < r; i++)
        pivots[i] = divisor_of(fmpz_mat_entry(U, i, i));
    fmpz_set(den, pivots[r - 1].value);

    const slong bits = COEFF_IS_MPZ(*den) ? (slong)fmpz_bits(den) : 0;

    parallel_ranges(substitute_columns, &(substitution_job){X, U, B, columns, pivots}, X->c, 1,
                    X->c * r * (r + 4) / 2 * (bits ? product_ns(bits, bits / 2) : 2));
}

void mat_back_substitute(fmpz_mat_t X, fmpz_t den, const mat_fflu *F, bool lowest)
{
    substitute(X, den, F->LU, F->profile.columns, F->LU, F->profile.columns + F->profile.rank);
    if (lowest)
        mat_lowest_terms(X, den);
}

/* Takes the rows of Y, which stand beside the pivots from number `first` on, through those pivots' steps. X
   is then the solution, times the last pivot. */
static void solve_beside(fmpz_mat_t X, fmpz_mat_t Y, const fmpz_mat_t LU, const mat_profile *p, slong first)
{
    SCOPE;

    for (slong i = 0; i + 1 < Y->r; i++) {
        const fmpz *pivot = last_pivot(LU, p, first + i + 1);

        bareiss_step(&(step_job){pivot, fmpz_mat_row(Y, i), pivot + LU->stride, fmpz_mat_row(Y, i + 1),
                                 LU->stride, Y->stride, Y->c, divisor_of(last_pivot(LU, p, first + i))},
                     Y->r - i - 1);
    }
    substitute(X, scoped_fmpz(), MAT_WINDOW(LU, first, 0, Y->r, LU->c), p->columns + first, Y, NULL);
}

static void multiply_entry(fmpz *x, const void *factor)
{
    fmpz_mul(x, x, factor);
}

/* Eliminates columns [left, right), and then takes the rest through all those steps at once. With P the pivot
   columns as they were, and d and e the last pivots before and after, that is (e rest - P X) / d. */
static void eliminate_panel(fmpz_mat_t A, mat_profile *p, slong left, slong right)
{
    SCOPE;
    const slong first = p->rank, width = right - left;
    fmpz_mat_struct *before = scoped_fmpz_mat(A->r, width);
    slong *places = SCOPED(slong, width);

    for (slong i = first; i < A->r; i++)
        _fmpz_vec_set(fmpz_mat_row(before, p->rows[i]), fmpz_mat_entry(A, i, left), width);
    for (slong j = left; j < right; j++)
        if (take_pivot(A, p, j, right))
            places[p->rank - 1 - first] = j - left;
    if (p->rank == first)
        return;

    const fmpz *pivot = last_pivot(A, p, p->rank);
    fmpz_mat_struct *X = scoped_fmpz_mat(p->rank - first, A->c - right),
                    *rest = MAT_WINDOW(A, p->rank, right, A->r - p->rank, X->c);

    solve_beside(X, MAT_WINDOW(A, first, right, X->r, X->c), A, p, first);
    mat_change_entries(rest, multiply_entry, pivot, product_ns(mat_bits(rest), entry_bits(*pivot)));
    mat_submul(rest, scoped_mat_select(before, p->rows + p->rank, rest->r, places, X->r, false), X);
    mat_divide_entries(rest, last_pivot(A, p, first));
}

slong fmpz_mat_fflu(fmpz_mat_t B, fmpz_t den, slong *perm, const fmpz_mat_t A, int rank_check)
{
    SCOPE;
    const slong least = rank_check ? FLINT_MIN(A->r, A->c) : 0;

    mat_check_output(__func__, B, A->r, A->c);
    fmpz_mat_set(B, A);
    if (fmpz_mat_is_empty(B)) {
        fmpz_one(den);
        return 0;
    }

    mat_profile p = scoped_no_pivots(B);

    /* Products repay their conversions only once the entries have outgrown a word. */
    for (slong left = 0, right; left < B->c && p.rank < B->r && p.rank + B->c - left >= least; left = right) {
        const slong rest = FLINT_MIN(B->r - p.rank, B->c - left),
                    width = panel_width(rest, tuning.mat_fflu_panel_percent);

        right = left + 1;
        if (width < rest && COEFF_IS_MPZ(*last_pivot(B, &p, p.rank)))
            eliminate_panel(B, &p, left, right = left + width);
        else
            take_pivot(B, &p, left, B->c);
    }
    for (slong i = 0; perm && i < B->r; i++)
        p.rows[i] = perm[p.rows[i]];
    if (perm)
        memcpy(perm, p.rows, B->r * sizeof *perm);
    if (p.rank < least || p.rank == 0) {
        fmpz_set_ui(den, least == 0);
        return 0;
    }
    fmpz_set(den, last_pivot(B, &p, p.rank));
    return p.rank;
}

int fmpz_mat_solve_fflu_precomp(fmpz_mat_t X, const slong *perm, const fmpz_mat_t FFLU, const fmpz_mat_t B)
{
    SCOPE;
    mat_profile p = {0, NULL, SCOPED(slong, FFLU->c), false};

    mat_check_inputs(__func__, FFLU, B, FFLU->r == B->r);
    mat_check_output(__func__, X, FFLU->c, B->c);
    if (fmpz_mat_is_empty(X))
        return 1;
    for (slong j = 0; j < FFLU->c && p.rank < FFLU->r; j++) {
        if (*fmpz_mat_entry(FFLU, p.rank, j)) {
            mat_check_indices(__func__, perm[p.rank], 0, B->r);
            p.columns[p.rank++] = j;
        }
    }

    fmpz_mat_struct *Y = scoped_fmpz_mat_copy(scoped_mat_select(B, perm, p.rank, NULL, B->c, false));
    fmpz_mat_struct *solution = scoped_fmpz_mat(p.rank, B->c);

    solve_beside(solution, Y, FFLU, &p, 0);
    fmpz_mat_zero(X);
    FOR_ROWS (i, solution)
        _fmpz_vec_swap(fmpz_mat_row(X, p.columns[i]), fmpz_mat_row(solution, i), X->c);
    return 1;
}
