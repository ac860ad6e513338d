/* Kannan and Bachem's method: rows join a Hermite form one at a time, so every entry between
   steps is bounded by the minors of A. It skips zeros, and so suits sparse matrices as well as small ones. */
#include "fmpz_mat/lattice.h"
#include "fmpz_poly/output.h"

typedef struct {
    const fmpz_mat_struct *A;
    bool upwards; /* whether the last row of A joins first */
    slong columns, rank;
    fmpz **rows;    /* by the column of their pivot, or NULL */
    bool *heavy;    /* likewise: whether the pivot is not 1 */
    slong *pivots;  /* those columns, rising */
    slong *changed; /* those whose rows this step has changed, rising; with as much room again */
    slong changes;
    fmpz *scratch;
    slong most_bits; /* or WORD_MAX */
    slong bits; /* roughly, in the last row that changed */
} growing_form;

static fmpz *row_in_turn(const growing_form *f, slong turn)
{
    return fmpz_mat_row(f->A, f->upwards ? f->A->r - 1 - turn : turn);
}

/* The row of A that has its pivot in that column. */
static slong place_of(const growing_form *f, slong column)
{
    return (f->rows[column] - f->A->entries) / f->A->stride;
}

/* Roughly the time of an operation on rows, from that column on. */
static slong row_ns(const growing_form *f, slong column)
{
    return f->bits < FLINT_BITS / 2 ? 5 + (f->columns - column) / 4
                                    : (f->columns - column) * (10 + product_ns(f->bits, f->bits / 2));
}

/* Clears x from column j on, for as long as that needs no change in the form. Returns its leading column. */
static inline slong clear_leading(const growing_form *f, fmpz *x, slong j, fmpz_t quotient)
{
    const slong n = f->columns;

    for (; (j += leading_column(x + j, n - j)) < n && f->rows[j]; poll_interrupt()) {
        row_reduce(x + j, f->rows[j] + j, n - j, quotient);
        if (x[j])
            break;
    }
    return j;
}

/* x is the new row for pivot j. */
static void set_row(growing_form *f, fmpz *x, slong j)
{
    slong at = f->rank++;

    for (; at > 0 && f->pivots[at - 1] > j; at--)
        f->pivots[at] = f->pivots[at - 1];
    f->pivots[at] = f->changed[f->changes++] = j;
    f->rows[j] = x;
    if (fmpz_is_negative(x[j]))
        _fmpz_vec_neg(x + j, x + j, f->columns - j);
}

static void insert(growing_form *f, fmpz *x)
{
    const slong n = f->columns;
    slong j = 0;

    for (; (j = clear_leading(f, x, j, f->scratch)) < n && f->rows[j]; poll_interrupt()) {
        fmpz *y = f->rows[j];

        gcd_transform(f->scratch, y + j, y + j, x + j);
        fmpz_zero(x + j);
        rows_transform(y + j + 1, x + j + 1, n - j - 1, f->scratch);
        f->changed[f->changes++] = j;
    }
    if (j < n)
        set_row(f, x, j);
}

/* Rows from number `first` on, with the pivots that may change them: the later ones that have changed, and
   those with the later ones that are not 1. Both lists rise. */
typedef struct {
    const growing_form *f;
    slong first;
    const slong *changed, *changed_end, *watched, *watched_end;
} rows_job;

static void clear_next_row(void *arg, slong i)
{
    SCOPE;
    const rows_job *job = arg;

    clear_leading(job->f, row_in_turn(job->f, job->first + i), 0, scoped_fmpz());
}

/* Threads clear the next few rows side by side, if that is worth it. Returns the turn after those. */
static slong clear_ahead(const growing_form *f, slong turn)
{
    const slong ns = f->bits < FLINT_BITS / 2 ? 0 : f->rank * row_ns(f, f->rank / 2);
    const slong threads = ns < tuning.parallel_min_ns ? 1 : parallel_threads(ns);
    const slong count = threads == 1 ? 1 : FLINT_MIN(2 * threads, f->A->r - turn);

    if (count > 1)
        parallel_for(clear_next_row, &(rows_job){f, .first = turn}, count, count * ns);
    return turn + count;
}

static inline bool reduce_at(const growing_form *f, fmpz *x, slong j, fmpz_t quotient)
{
    if (!x[j] || !row_reduce(x + j, f->rows[j] + j, f->columns - j, quotient))
        return false;
    poll_interrupt();
    return true;
}

/* A row that has not changed can be out of range only above a pivot that has, until it is first reduced. It
   is zero above the other pivots of 1, as are the rows that reduce it. */
static void reduce_unchanged(const rows_job *job, slong begin, slong end, fmpz_t quotient)
{
    const growing_form *f = job->f;

    for (slong i = job->first + begin; i < job->first + end; i++) {
        fmpz *x = f->rows[f->pivots[i]];
        const slong *first = job->changed;

        while (first < job->changed_end && !reduce_at(f, x, *first, quotient))
            first++;
        for (const slong *j = job->watched; first < job->changed_end && j < job->watched_end; j++)
            if (*j > *first)
                reduce_at(f, x, *j, quotient);
    }
}

static void reduce_unchanged_apart(void *job, slong begin, slong end)
{
    SCOPE;

    reduce_unchanged(job, begin, end, scoped_fmpz());
}

/* From the last row up. The rows between two that have changed need none of each other. Returns whether the
   entries of those that have changed are small enough to go on. */
static bool reduce_form(growing_form *f)
{
    slong *watched = f->changed + 2 * f->columns;
    rows_job job = {f, f->rank, f->changed + f->changes, f->changed + f->changes, watched, watched};
    bool small = true;

    for (slong end = f->rank; f->changes > 0; end = job.first - 1) {
        const slong own = job.changed > f->changed ? job.changed[-1] : -1;

        for (job.first = end; job.first > 0 && f->pivots[job.first - 1] != own;)
            job.first--;
        if (job.changed < job.changed_end) {
            const slong ns = (end - job.first) * row_ns(f, *job.changed);

            if (ns < tuning.parallel_min_ns)
                reduce_unchanged(&job, 0, end - job.first, f->scratch);
            else
                parallel_ranges(reduce_unchanged_apart, &job, end - job.first, 1, ns);
        }
        if (own < 0)
            break;
        for (slong i = end - 1; i >= job.first; i--)
            if (f->heavy[f->pivots[i]])
                *--watched = f->pivots[i];
        for (slong k = job.first; k < f->rank; k++)
            reduce_at(f, f->rows[own], f->pivots[k], f->scratch);
        *--watched = own;
        job.watched = watched;
        job.changed--;
        f->heavy[own] = f->rows[own][own] != 1;
        f->bits = f->most_bits < WORD_MAX ? line_bits(f->rows[own] + own, 1, f->columns - own)
                                          : entry_bits(f->rows[own][f->columns - 1]);
        small &= f->bits <= f->most_bits;
    }
    f->changes = 0;
    return small;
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

static void clear_units(void *arg, slong i)
{
    SCOPE;
    const rows_job *job = arg;
    const growing_form *f = job->f;
    fmpz *quotient = scoped_fmpz();

    for (slong k = 0; k < f->rank; k++)
        reduce_at(f, row_in_turn(f, job->first + i), f->pivots[k], quotient);
}

static void exchange_entries(fmpz_mat_t M, const fmpz_mat_t A, const slong *rows, const slong *columns)
{
    FOR_ROWS (i, M)
        for (slong j = 0; j < M->c; j++)
            fmpz_swap(fmpz_mat_entry(M, i, j), fmpz_mat_entry(A, rows[i], columns[j]));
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
   other rows, in the other columns, joins those pivots without changing one. Returns false if they are under
   `least`. */
static bool finish_by_primes(growing_form *f, slong turn, slong least)
{
    SCOPE;
    const slong m = f->A->r, n = f->columns, rank = f->rank;
    slong *rows = SCOPED(slong, m), *units = SCOPED(slong, m), *columns = SCOPED(slong, n), count = 0;

    f->rank = 0;
    for (slong k = 0; k < rank; k++) {
        const slong j = f->pivots[k];

        *(f->heavy[j] ? rows + count++ : units + f->rank) = place_of(f, j);
        if (!f->heavy[j])
            f->pivots[f->rank++] = j;
    }
    if (f->rank < least)
        return false;
    parallel_for(clear_units, &(rows_job){f, .first = turn}, m - turn, (m - turn) * f->rank * (n / 64 + 1));
    for (slong i = turn; i < m; i++)
        rows[count++] = f->upwards ? m - 1 - i : i;
    append_others(memcpy(columns, f->pivots, f->rank * sizeof *columns), f->rank, n);
    columns += f->rank;

    fmpz_mat_struct *H = scoped_fmpz_mat(count, n - f->rank), *above = scoped_fmpz_mat(f->rank, H->c);

    if (!fmpz_mat_is_empty(H))
        hnf_by_primes(H, scoped_mat_select(f->A, rows, H->r, columns, H->c, false));
    exchange_entries(above, f->A, units, columns);
    clear_by_product(above, H);
    exchange_entries(above, f->A, units, columns);
    exchange_entries(H, f->A, rows, columns);
    for (slong i = 0; i < count; i++, poll_interrupt()) {
        fmpz *x = fmpz_mat_row(f->A, rows[i]);
        const slong pivot = leading_column(x, n);

        if (pivot < n)
            set_row(f, x, pivot);
    }
    reduce_form(f);
    return true;
}

/* The rows without a pivot are zero, and end up last. */
static void sort_rows(const growing_form *f)
{
    const slong m = f->A->r, n = f->columns;
    slong *places = SCOPED(slong, m); /* where each row belongs */

    for (slong i = 0; i < m; i++)
        places[i] = -1;
    for (slong k = 0; k < f->rank; k++)
        places[place_of(f, f->pivots[k])] = k;
    for (slong i = 0; i < m; i++) {
        for (slong k; (k = places[i]) >= 0 && k != i;) {
            _fmpz_vec_swap(fmpz_mat_row(f->A, i), fmpz_mat_row(f->A, k), n);
            FLINT_SWAP(slong, places[i], places[k]);
        }
    }
}

#define CHURNING_PIVOTS 5

bool hnf_by_insertion(fmpz_mat_t A, slong columns)
{
    if (A->r == 2) {
        reduce_pair(A->entries, A->entries + A->stride, A->c);
        return true;
    }

    SCOPE;
    const slong n = A->c, dimension = FLINT_MIN(A->r, columns);

    /* Only a lower triangle is best taken from its first row. In a tall matrix beside the identity, going up
     * gives each relation among the rows an earlier pivot than the last, so that it leaves those alone. */
    const bool upwards =
        (columns < n && A->r > columns) || leading_column(fmpz_mat_row(A, A->r - 1), columns) >=
                                               columns - poly_normalised_length(A->entries, columns);

    growing_form f = {A, upwards, n, 0, SCOPED_ZEROS(fmpz *, n), SCOPED(bool, n), SCOPED(slong, n),
                      SCOPED(slong, 2 * n), 0, scoped_fmpzs(4), most_bits(A), 0};

    for (slong turn = 0, cleared = 0, changes = 0; turn < A->r;) {
        if (turn == cleared)
            cleared = clear_ahead(&f, turn);
        insert(&f, row_in_turn(&f, turn++));

        /* Each changed pivot has all the rows above it reduced again. Recent ones count the most. */
        changes += f.changes - changes / 8;

        const bool churns = dimension > tuning.mat_churn_dimension && changes > 8 * CHURNING_PIVOTS;

        if ((reduce_form(&f) && !churns) || turn == A->r)
            continue;
        if (!finish_by_primes(&f, turn, dimension / 2))
            return false;
        break;
    }
    sort_rows(&f);
    return true;
}
