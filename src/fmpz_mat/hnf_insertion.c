/* Kannan and Bachem's method: rows join a Hermite form one at a time, so every entry between
   steps is bounded by the minors of A. It skips zeros, and so suits sparse matrices as well as small ones. */
#include "fmpz_mat/growing_form.h"
#include "fmpz_poly/output.h"

/* The row of A that has its pivot in that column. */
static slong place_of(const growing_form *f, slong column)
{
    return (f->rows[column] - f->A->entries) / f->A->stride;
}

/* The larger the matrix, the sooner primes are the better way. Entries that are long to begin with may
 * double. */
static slong most_bits(const fmpz_mat_t A)
{
    const slong n = FLINT_MIN(A->r, A->c), bits = tuning.mat_insertion_bits;

    if (n <= tuning.mat_insertion_dimension)
        return WORD_MAX;
    return FLINT_MAX(n <= 2 * tuning.mat_insertion_dimension ? bits : bits / 2,
                     FLINT_MIN(bits / 16, 2) * mat_bits(A));
}

/* Two rows need no lists. */
static void reduce_pair(fmpz *x, fmpz *y, slong n)
{
    SCOPE;
    fmpz *t = scoped_fmpzs(4);
    slong j = 0;

    while (j < n && (x[j] | y[j]) == 0)
        j++;
    if (j == n)
        return;
    if (fmpz_is_negative(x[j]))
        _fmpz_vec_neg(x + j, x + j, n - j);
    if (x[j])
        row_reduce(y + j, x + j, n - j, t);
    if (y[j]) {
        gcd_transform(t, x + j, x + j, y + j);
        fmpz_zero(y + j);
        rows_transform(x + j + 1, y + j + 1, n - j - 1, t);
    }
    if ((j += leading_column(y + j, n - j)) == n)
        return;
    if (fmpz_is_negative(y[j]))
        _fmpz_vec_neg(y + j, y + j, n - j);
    row_reduce(x + j, y + j, n - j, t);
}

/* One product clears M in the columns where the Hermite form H has a pivot of 1. */
static void clear_by_product(fmpz_mat_t M, const fmpz_mat_t H)
{
    SCOPE;
    slong *rows = SCOPED(slong, H->r), *columns = SCOPED(slong, H->r), count = 0;

    FOR_ROWS (i, H) {
        rows[count] = i;
        columns[count] = leading_column(fmpz_mat_row(H, i), H->c);
        count += columns[count] < H->c && *fmpz_mat_entry(H, i, columns[count]) == 1;
    }
    mat_submul(M, scoped_fmpz_mat_copy(scoped_mat_select(M, NULL, M->r, columns, count, false)),
               scoped_mat_select(H, rows, count, NULL, H->c, false));
}

/* A pivot of 1 is alone in its column, once the rows from that turn on are cleared there. So the form of the
   other rows, in the other columns, joins those pivots without changing one. Returns false if they are fewer
   than `least`. */
static bool finish_by_primes(growing_form *f, slong turn, slong least)
{
    SCOPE;
    const slong m = f->A->r, n = f->A->c, rank = f->rank;
    slong *rows = SCOPED(slong, m), *units = SCOPED(slong, m), *columns = SCOPED(slong, n), count = 0;

    f->rank = 0;
    for (slong k = 0; k < rank; k++) {
        const slong j = f->pivots[k];

        if (f->heavy[j]) {
            rows[count++] = place_of(f, j);
        } else {
            units[f->rank] = place_of(f, j);
            f->pivots[f->rank++] = j;
        }
    }
    if (f->rank < least)
        return false;
    form_clear_units(f, turn);
    for (slong i = turn; i < m; i++)
        rows[count++] = f->upwards ? m - 1 - i : i;
    append_others(memcpy(columns, f->pivots, f->rank * sizeof *columns), f->rank, n);
    columns += f->rank;

    fmpz_mat_struct *H = scoped_fmpz_mat(count, n - f->rank), *above = scoped_fmpz_mat(f->rank, H->c);

    if (!fmpz_mat_is_empty(H))
        hnf_by_primes(H, scoped_mat_select(f->A, rows, H->r, columns, H->c, false));
    mat_exchange(above, f->A, units, columns);
    clear_by_product(above, H);
    mat_exchange(above, f->A, units, columns);
    mat_exchange(H, f->A, rows, columns);
    for (slong i = 0; i < count; i++, poll_interrupt()) {
        fmpz *x = fmpz_mat_row(f->A, rows[i]);
        const slong pivot = leading_column(x, n);

        if (pivot < n)
            form_set_row(f, x, pivot);
    }
    f->most_bits = WORD_MAX;
    form_reduce(f);
    return true;
}

/* Row i is exchanged with row sources[i], for each pivot in turn. */
typedef struct {
    const growing_form *f;
    const slong *sources;
} sorting_job;

static inline void sort_columns(void *arg, slong begin, slong end)
{
    const sorting_job *job = arg;
    const fmpz_mat_struct *A = job->f->A;

    for (slong i = 0; i < job->f->rank; i++) {
        fmpz *x = fmpz_mat_row(A, i), *y = fmpz_mat_row(A, job->sources[i]);

        for (slong j = begin; j < end && x != y; j++)
            FLINT_SWAP(fmpz, x[j], y[j]);
    }
}

#define SORTED_COLUMNS 256

/* The rows without a pivot are zero, and end up last. */
static void sort_rows(const growing_form *f)
{
    slong *sources = SCOPED(slong, f->rank);
    sorting_job job = {f, sources};

    for (slong i = 0; i < f->rank; i++)
        for (sources[i] = place_of(f, f->pivots[i]); sources[i] < i;)
            sources[i] = sources[sources[i]];
    if (f->A->c <= SORTED_COLUMNS)
        sort_columns(&job, 0, f->A->c);
    else
        parallel_ranges(sort_columns, &job, f->A->c, SORTED_COLUMNS, f->rank * f->A->c / 2);
}

/* Insertion is slower than primes if each row changes more pivots than this. */
#define CHURNING_PIVOTS WORD(5)

bool hnf_by_insertion(fmpz_mat_t A, slong columns)
{
    if (A->r == 2) {
        reduce_pair(A->entries, A->entries + A->stride, A->c);
        return true;
    }

    SCOPE;
    const slong n = A->c;
    const bool large = FLINT_MIN(A->r, columns) > tuning.mat_churn_dimension;

    /* Only a lower triangle is best taken from its first row. In a tall matrix beside the identity, going up
     * gives each relation among the rows an earlier pivot than the last, so that it leaves those alone. */
    const bool upwards =
        (columns < n && A->r > columns) || leading_column(fmpz_mat_row(A, A->r - 1), columns) >=
                                               columns - poly_normalised_length(A->entries, columns);

    growing_form f = {A,
                      upwards,
                      .rows = SCOPED_ZEROS(fmpz *, n),
                      .heavy = SCOPED(bool, n),
                      .pivots = SCOPED(slong, n),
                      .changed = SCOPED(slong, 2 * n),
                      .scratch = scoped_fmpzs(4),
                      .most_bits = most_bits(A)};

    for (slong turn = 0, cleared = 0, changes = 0; turn < A->r;) {
        if (turn >= cleared && f.bits >= FLINT_BITS / 2)
            cleared = form_clear_ahead(&f, turn);
        form_insert(&f, row_in_turn(&f, turn++));

        /* Each changed pivot has all the rows above it reduced again. Recent ones count the most. */
        changes += f.changes - changes / 8;

        const bool churns = large && changes > 8 * CHURNING_PIVOTS;

        if ((form_reduce(&f) && !churns) || turn == A->r)
            continue;

        /* What is left has longer entries than A, which costs a transform less than it does a form alone. */
        if (!large || !finish_by_primes(&f, turn, FLINT_MIN(A->r, n) * (columns < n ? 2 : 3) / 4))
            return false;
        break;
    }
    sort_rows(&f);
    return true;
}
