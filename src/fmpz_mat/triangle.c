/* Triangular bases. In a Hermite form a column with 1 on the diagonal has nothing else, and most columns do.
   So the work is in the few others, which are called heavy, and most rows can be handled side by side. */
#include "fmpz_mat/lattice.h"

typedef struct {
    slong count;
    slong *places;
    slong *after;      /* for each row: how many are at or before its pivot */
    slong nanoseconds; /* to reduce an entry in each, or to multiply it by one of its own size */
} heavy_columns;

static heavy_columns scoped_heavy_columns(const fmpz_mat_t H)
{
    heavy_columns heavy = {0, SCOPED(slong, H->r), SCOPED(slong, H->r), 0};

    for (slong j = 0; j < H->r; j++) {
        const fmpz pivot = *fmpz_mat_entry(H, j, j);

        if (pivot != 1) {
            heavy.places[heavy.count++] = j;
            heavy.nanoseconds +=
                COEFF_IS_MPZ(pivot) ? 2 * product_ns(entry_bits(pivot), entry_bits(pivot)) : 10;
        }
        heavy.after[j] = heavy.count;
    }
    return heavy;
}

void triangle_index(fmpz_t index, const fmpz_mat_t H)
{
    SCOPE;

    _fmpz_vec_prod(
        index, scoped_transposed_view(&(fmpz_mat_struct){H->entries, H->r, 1, H->stride + 1})->entries, H->r);
}

/* The heavy columns are moved from H to C meanwhile. */
typedef struct {
    const fmpz_mat_struct *H, *C;
    heavy_columns heavy;
    slong first, end; /* of the rows at hand, and of their panel */
} reduction_job;

static void exchange_columns(const reduction_job *job)
{
    FOR_ROWS (i, job->C)
        for (slong k = FLINT_MAX(job->heavy.after[i] - 1, 0); k < job->C->c; k++)
            fmpz_swap(fmpz_mat_entry(job->C, i, k), fmpz_mat_entry(job->H, i, job->heavy.places[k]));
}

static void reduce_rows(void *arg, slong begin, slong end)
{
    SCOPE;
    const reduction_job *job = arg;
    const slong count = job->C->c, *after = job->heavy.after;
    fmpz *quotient = scoped_fmpz();

    for (slong i = job->first + begin; i < job->first + end; i++) {
        fmpz *x = fmpz_mat_row(job->C, i), *light = fmpz_mat_row(job->H, i);

        for (slong j = i + 1; j < job->end; j++) {
            if (light[j]) {
                row_submul(x + after[j], fmpz_mat_entry(job->C, j, after[j]), count - after[j], light + j);
                fmpz_zero(light + j);
            }
        }
        for (slong k = after[i]; k < count; k++)
            if (row_reduce(x + k, fmpz_mat_entry(job->C, job->heavy.places[k], k), count - k, quotient) &&
                (k % 16 == 0 || COEFF_IS_MPZ(*quotient)))
                poll_interrupt();
    }
}

/* Whether the row before `first` needs none of rows [first, end). */
static bool is_independent(const reduction_job *job, slong first, slong end)
{
    return job->heavy.after[first - 1] == job->heavy.after[end - 1] &&
           leading_column(fmpz_mat_entry(job->H, first - 1, first), end - first) == end - first;
}

/* From the last panel of rows up. Reduced rows are zero in all light columns but their own, so a row's
   entries in those are the multiples to take. */
void triangle_reduce(fmpz_mat_t H)
{
    SCOPE;
    const slong n = H->r, width = panel_width(n, tuning.mat_hnf_panel_percent);
    reduction_job job = {H, NULL, scoped_heavy_columns(H), n, n};

    job.C = scoped_fmpz_mat(n, job.heavy.count);
    exchange_columns(&job);
    for (; job.end > 0; job.end = job.first) {
        const slong top = FLINT_MAX(job.end - width, 0), left = job.heavy.after[job.end - 1];
        fmpz_mat_struct *light = MAT_WINDOW(H, top, job.end, job.end - top, n - job.end);

        mat_submul(MAT_WINDOW(job.C, top, left, light->r, job.C->c - left), light,
                   MAT_WINDOW(job.C, job.end, left, light->c, job.C->c - left));
        fmpz_mat_zero(light);
        for (slong end = job.end; end > top; end = job.first) {
            for (job.first = end - 1; job.first > top && is_independent(&job, job.first, end);)
                job.first--;
            parallel_ranges(reduce_rows, &job, end - job.first, 1, (end - job.first) * job.heavy.nanoseconds);
        }
    }
    exchange_columns(&job);
}

typedef struct {
    const fmpz_mat_struct *H, *T;
    heavy_columns heavy; /* of T */
} composition_job;

static void compose_row(const composition_job *job, slong i)
{
    SCOPE;
    const slong n = job->H->r;
    const fmpz *t = fmpz_mat_row(job->T, i);
    fmpz *row = fmpz_mat_row(job->H, i), *factor = scoped_fmpz();

    if (!fmpz_is_one(t + i))
        _fmpz_vec_scalar_mul_fmpz(row + i, row + i, n - i, t + i);
    for (slong k = job->heavy.after[i]; k < job->heavy.count; k++, poll_interrupt()) {
        const slong j = job->heavy.places[k];

        fmpz_neg(factor, t + j);
        row_submul(row + j, fmpz_mat_entry(job->H, j, j), n - j, factor);
    }
}

static void compose_light_rows(void *arg, slong begin, slong end)
{
    const composition_job *job = arg;

    for (slong i = begin; i < end; i++)
        if (fmpz_is_one(fmpz_mat_entry(job->T, i, i)))
            compose_row(job, i);
}

/* Only the heavy rows are read, so they change last. */
void triangle_compose(fmpz_mat_t H, const fmpz_mat_t T)
{
    if (fmpz_mat_is_one(H)) {
        fmpz_mat_set(H, T);
        return;
    }

    SCOPE;
    composition_job job = {H, T, scoped_heavy_columns(T)};

    parallel_ranges(compose_light_rows, &job, H->r, 1,
                    H->r * (job.heavy.nanoseconds + job.heavy.count * H->r / 4));
    for (slong k = 0; k < job.heavy.count; k++)
        compose_row(&job, job.heavy.places[k]);
}

typedef struct {
    const fmpz_mat_struct *A, *columns;
    const slong *places;
} division_job;

static void divide_rows(void *arg, slong begin, slong end)
{
    const division_job *job = arg;

    for (slong i = begin; i < end; i++) {
        for (slong k = 0; k < job->columns->r; k++, poll_interrupt()) {
            const slong j = job->places[k];
            const fmpz *column = fmpz_mat_row(job->columns, k);
            fmpz *row = fmpz_mat_row(job->A, i);

            _fmpz_vec_dot_general(row + j, row + j, 1, row, column, 0, j);
            fmpz_divexact(row + j, row + j, column + j);
        }
    }
}

void triangle_divide(fmpz_mat_t A, const fmpz_mat_t H)
{
    SCOPE;
    const heavy_columns heavy = scoped_heavy_columns(H);
    slong ns = 0;

    for (slong k = 0; k < heavy.count; k++)
        ns += 20 + heavy.places[k] * fmpz_limb_count(*fmpz_mat_entry(H, heavy.places[k], heavy.places[k]));
    parallel_ranges(
        divide_rows,
        &(division_job){A, scoped_mat_select(H, NULL, H->r, heavy.places, heavy.count, true), heavy.places},
        A->r, 1, A->r * ns);
}
