/* Dividing by the triangular factors, in halves, so that nearly all of it is products. */
#include "nmod_mat/lu.h"
#include "thread_support/parallel.h"

/* X = T^-1 X for a lower triangle T. An upper one is read backwards, as are the rows of X. */
typedef struct {
    const double *t;
    slong stride, step;
    const double *inverses; /* of the diagonal, read backwards; NULL if that is ones */
    nmod_mat X;
    nmod_field field;
    bool identity;
} triangle_job;

/* Takes rows [from, from + depth) of X out of the next `rows`. */
static void substitute(const triangle_job *job, slong from, slong depth, slong rows)
{
    const nmod_mat X = job->X;

    nmod_mat_multiply(&(nmod_product){nmod_mat_row(X, from + depth), X.stride,
                                      job->t + (from + depth) * job->stride + from * job->step, job->stride,
                                      job->step, nmod_mat_row(X, from), X.stride, rows, depth, X.c,
                                      &job->field, .keep = 1, .sign = -1});
}

static void divide_rows(const triangle_job *job, slong from, slong count)
{
    if (count > NMOD_MAT_UNIT) {
        const slong half = round_up(count / 2, NMOD_MAT_UNIT);

        divide_rows(job, from, half);
        substitute(job, from, half, count - half);
        poll_interrupt();
        divide_rows(job, from + half, count - half);
        return;
    }
    for (slong i = 0; i < count; i++) {
        if (i > 0)
            substitute(job, from, i, 1);
        if (job->inverses)
            field_scale(nmod_mat_row(job->X, from + i), job->inverses[-(from + i)], job->X.c, job->field);
    }
}

static void divide_columns(void *arg, slong begin, slong end)
{
    triangle_job job = *(triangle_job *)arg;
    const slong from = job.identity ? begin : 0;

    job.X.entries += begin;
    job.X.c = end - begin;
    divide_rows(&job, from, job.X.r - from);
}

/* In strips that are wide enough for fast products. */
static void share_columns(void (*body)(void *, slong, slong), void *job, slong columns, slong ns)
{
    const slong strips = columns / (WORD(12) * NMOD_MAT_UNIT * parallel_threads(ns));

    parallel_ranges(body, job, columns, FLINT_MIN(strips + 2, 4) * 3 * NMOD_MAT_UNIT, ns);
}

static void divide(triangle_job job)
{
    if (job.X.r > 0)
        share_columns(divide_columns, &job, job.X.c,
                      nmod_mat_ns((double)job.X.r * (double)(job.X.r + 32) * (double)job.X.c / 2));
}

/* The last entry of U, from which it is read backwards. */
static const double *last_corner(const nmod_lu *lu, nmod_mat X)
{
    return lu->factors.entries + FLINT_MAX(X.r - 1, 0) * (lu->factors.stride + 1);
}

static nmod_mat upside_down(nmod_mat X)
{
    return (nmod_mat){nmod_mat_row(X, FLINT_MAX(X.r - 1, 0)), X.r, X.c, -X.stride};
}

static triangle_job by_lower(const nmod_lu *lu, nmod_mat X, bool identity)
{
    return (triangle_job){lu->factors.entries, lu->factors.stride, 1, NULL, X, lu->field, identity};
}

static triangle_job by_upper(const nmod_lu *lu, nmod_mat X)
{
    return (triangle_job){last_corner(lu, X), -lu->factors.stride, -1,   lu->inverses + FLINT_MAX(X.r - 1, 0),
                          upside_down(X),     lu->field,           false};
}

void nmod_lu_divide(nmod_mat X, const nmod_lu *lu, int divisions)
{
    for (slong i = 0; divisions & NMOD_IDENTITY && i < X.r; i++)
        nmod_mat_row(X, i)[i] = 1;
    if (divisions & NMOD_TRANSPOSED)
        divide((triangle_job){last_corner(lu, X), -1, -lu->factors.stride, NULL, upside_down(X), lu->field,
                              false});
    else if (divisions & NMOD_LOWER)
        divide(by_lower(lu, X, divisions & NMOD_IDENTITY));
    if (divisions & NMOD_UPPER)
        divide(by_upper(lu, X));
}

typedef struct {
    float *panels;
    const nmod_lu *lu;
} inverse_job;

static void invert_columns(void *arg, slong begin, slong end)
{
    SCOPE;
    const inverse_job *job = arg;
    const nmod_mat X = scoped_nmod_mat(job->lu->rank, end - begin);
    const triangle_job lower = by_lower(job->lu, X, false), upper = by_upper(job->lu, X);

    for (slong j = 0; j < X.c; j++)
        nmod_mat_row(X, begin + j)[j] = 1;
    divide_rows(&lower, begin, X.r - begin);
    divide_rows(&upper, 0, X.r);
    nmod_panels_set(job->panels, X, job->lu->rows + begin);
}

void nmod_lu_inverse_panels(float *panels, const nmod_lu *lu)
{
    share_columns(invert_columns, &(inverse_job){panels, lu}, lu->rank,
                  nmod_mat_ns(2 * nmod_lu_terms(lu->rank)));
}

void nmod_lu_update(const nmod_lu *lu, slong top, slong left, slong first, slong half, slong width)
{
    const nmod_mat F = lu->factors;
    double *corner = nmod_mat_row(F, top) + left;
    const triangle_job job = {corner,    F.stride, 1, NULL, {corner + half, first, width - half, F.stride},
                              lu->field, false};

    divide(job);
    if (first > 0 && top + first < F.r)
        substitute(&job, 0, first, F.r - top - first);
}

nmod_mat scoped_nmod_solve(const nmod_lu *lu, nmod_mat B)
{
    const nmod_mat X = {SCOPED(double, B.r *B.stride), B.r, B.c, B.stride};

    for (slong i = 0; i < B.r; i++, poll_interrupt())
        memcpy(nmod_mat_row(X, i), nmod_mat_row(B, lu->rows[i]),
               round_up(B.c, NMOD_MAT_UNIT) * sizeof(double));
    nmod_lu_divide(X, lu, NMOD_LOWER | NMOD_UPPER);
    return X;
}

nmod_mat scoped_nmod_inverse(const nmod_lu *lu)
{
    const nmod_mat X = scoped_nmod_mat(lu->rank, lu->rank);
    slong *order = SCOPED(slong, X.r);
    bool moved = false;

    nmod_lu_divide(X, lu, NMOD_IDENTITY | NMOD_LOWER | NMOD_UPPER);
    for (slong i = 0; i < X.r; i++) {
        order[lu->rows[i]] = i;
        moved |= lu->rows[i] != i;
    }
    if (moved)
        nmod_permute_columns(X.entries, X.stride, X.r, order, X.r);
    return X;
}
