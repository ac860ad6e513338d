#include "fmpz_mat/growing_form.h"

/* Roughly the time of an operation on rows, from that column on. */
static slong row_ns(const growing_form *f, slong column)
{
    return f->bits < FLINT_BITS / 2 ? 5 + (f->A->c - column) / 4
                                    : (f->A->c - column) * (10 + product_ns(f->bits, f->bits / 2));
}

/* Clears x from column j on, for as long as that needs no change in the form. Returns its leading column. */
static inline slong clear_leading(const growing_form *f, fmpz *x, slong j, fmpz_t quotient)
{
    const slong n = f->A->c;

    for (; (j += leading_column(x + j, n - j)) < n && f->rows[j]; poll_interrupt()) {
        row_reduce(x + j, f->rows[j] + j, n - j, quotient);
        if (x[j])
            break;
    }
    return j;
}

void form_set_row(growing_form *f, fmpz *x, slong j)
{
    slong at = f->rank++;

    for (; at > 0 && f->pivots[at - 1] > j; at--)
        f->pivots[at] = f->pivots[at - 1];
    f->pivots[at] = f->changed[f->changes++] = j;
    f->rows[j] = x;
    if (fmpz_is_negative(x[j]))
        _fmpz_vec_neg(x + j, x + j, f->A->c - j);
}

void form_insert(growing_form *f, fmpz *x)
{
    const slong n = f->A->c;
    slong j = 0;

    for (; (j = clear_leading(f, x, j, f->scratch)) < n && f->rows[j]; poll_interrupt()) {
        fmpz *y = f->rows[j];

        gcd_transform(f->scratch, y + j, y + j, x + j);
        fmpz_zero(x + j);
        rows_transform(y + j + 1, x + j + 1, n - j - 1, f->scratch);
        f->changed[f->changes++] = j;
    }
    if (j < n)
        form_set_row(f, x, j);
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

slong form_clear_ahead(const growing_form *f, slong turn)
{
    const slong ns = f->rank * row_ns(f, f->rank / 2);
    const slong threads = ns < tuning.parallel_min_ns ? 1 : parallel_threads(ns);
    const slong count = threads == 1 ? 1 : FLINT_MIN(4 * threads, f->A->r - turn);

    if (count > 1)
        parallel_for(clear_next_row, &(rows_job){f, .first = turn}, count, count * ns);
    return turn + count;
}

static inline bool reduce_at(const growing_form *f, fmpz *x, slong j, fmpz_t quotient)
{
    if (!x[j] || !row_reduce(x + j, f->rows[j] + j, f->A->c - j, quotient))
        return false;
    poll_interrupt();
    return true;
}

/* A row that has not changed can be out of range only above a pivot that has, until it is first reduced. It
   is zero above the other pivots of 1, as are the rows that reduce it. */
static inline void reduce_unchanged(const rows_job *job, slong begin, slong end, fmpz_t quotient)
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

/* From the last row up. The rows between two that have changed need none of each other. */
bool form_reduce(growing_form *f)
{
    slong *watched = f->changed + 2 * f->A->c;
    rows_job job = {f, f->rank, f->changed + f->changes, f->changed + f->changes, watched, watched};
    bool small = true;

    for (slong end = f->rank; f->changes > 0; end = job.first - 1) {
        const slong own = job.changed > f->changed ? job.changed[-1] : -1;

        for (job.first = end; job.first > 0 && f->pivots[job.first - 1] != own;)
            job.first--;
        if (job.changed < job.changed_end && job.first < end) {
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
        f->bits = f->most_bits < WORD_MAX ? line_bits(f->rows[own] + own, 1, f->A->c - own)
                                          : entry_bits(f->rows[own][f->A->c - 1]);
        small &= f->bits <= f->most_bits;
    }
    f->changes = 0;
    return small;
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

void form_clear_units(const growing_form *f, slong turn)
{
    const slong count = f->A->r - turn;

    parallel_for(clear_units, &(rows_job){f, .first = turn}, count, count * f->rank * (f->A->c / 64 + 1));
}
