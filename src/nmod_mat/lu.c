/* Elimination by halves of the columns, so that nearly all of it is products. */
#include "nmod_mat/nmod_mat.h"
#include "thread_support/parallel.h"

/* The columns that are eliminated one by one. */
#define PANEL_COLUMNS (WORD(2) * NMOD_MAT_UNIT)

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

typedef struct {
    char *words;
    slong stride, count;
    const slong *order;
} permutation_job;

static void permute_rows(void *arg, slong begin, slong end)
{
    SCOPE;
    const permutation_job job = *(permutation_job *)arg;
    char *old = SCOPED(char, job.count * sizeof(slong));

    for (slong i = begin; i < end; i++) {
        char *row = job.words + i * job.stride * sizeof(slong);

        memcpy(old, row, job.count * sizeof(slong));
        for (slong j = 0; j < job.count; j++)
            memcpy(row + j * sizeof(slong), old + job.order[j] * sizeof(slong), sizeof(slong));
    }
}

/* Entry j of each of `rows` rows of words becomes what entry order[j] was. */
static void permute_columns(void *words, slong stride, slong rows, const slong *order, slong count)
{
    parallel_ranges(permute_rows, &(permutation_job){words, stride, count, order}, rows, 1,
                    rows * (count / 3 + 5));
}

static void reorder(const nmod_lu *lu, slong left, const slong *order, slong count)
{
    permute_columns(lu->factors.entries + left, lu->factors.stride, lu->factors.r, order, count);
    permute_columns(lu->columns + left, 0, 1, order, count);
}

/* Exchanges rows i and j, and their entries in the transposed panel, which starts at row `top`. */
static void swap_rows(nmod_lu *lu, nmod_mat panel, slong top, slong i, slong j)
{
    double *x = nmod_mat_row(lu->factors, top + i), *y = nmod_mat_row(lu->factors, top + j);

    for (slong k = 0; k < lu->factors.c; k += NMOD_MAT_UNIT) {
        double kept[NMOD_MAT_UNIT];

        memcpy(kept, x + k, sizeof kept);
        memcpy(x + k, y + k, sizeof kept);
        memcpy(y + k, kept, sizeof kept);
    }
    for (slong k = 0; k < panel.r; k++)
        FLINT_SWAP(double, nmod_mat_row(panel, k)[i], nmod_mat_row(panel, k)[j]);
    FLINT_SWAP(slong, lu->rows[top + i], lu->rows[top + j]);
    lu->odd ^= 1;
}

/* Clears the later columns below entry `at` of column j. Modulo a prime it divides nothing, and multiplies
   them by the pivot instead; the result is that factor. */
static double eliminate(nmod_mat panel, slong j, slong at, nmod_field field)
{
    double *column = nmod_mat_row(panel, j), *multipliers = nmod_mat_row(panel, panel.r);
    const double factor = field.p == 0 ? 1 : column[at];
    double row[PANEL_COLUMNS];

    for (slong k = j + 1; k < panel.r; k++)
        row[k] = nmod_mat_row(panel, k)[at];
    nmod_mat_kernels()->scale_parts(multipliers, column, 0, field.p == 0 ? 1 / column[at] : 1, at + 1, panel.c, field);
    nmod_mat_kernels()->multiply(
        &(nmod_product){column + panel.stride, panel.stride, row + j + 1, 1, 0,
                        multipliers, 0, panel.r - j - 1, 1, panel.c, &field, .keep = factor, .sign = -1});
    return factor;
}

/* Each column is `scales[k]` times too large, if k pivots precede it. One inversion serves them all. */
static void divide_panel(double *inverses, nmod_mat panel, const slong *order, const double *scales, slong found,
                         nmod_field field)
{
    double inverse = field_inverse(scales[found], field);

    for (slong j = panel.r - 1, k = found; j >= 0; j--) {
        double *column = nmod_mat_row(panel, j), of_pivot = 0;

        if (k > 0 && order[k - 1] == j) {
            k--;
            of_pivot = field.p == 0 ? 1 / column[k] : field_mul(inverse, scales[k], field);
            inverse = field.p == 0 ? 1 : field_mul(inverse, column[k], field);
            inverses[k] = field.p == 0 ? of_pivot : field_mul(of_pivot, scales[k], field);
        }
        nmod_mat_kernels()->scale_parts(column, column, inverse, of_pivot, k + (of_pivot != 0), panel.c, field);
    }
}

/* A panel holds columns of the factors as its rows, from the entry at `corner` on. */
typedef struct {
    nmod_mat panel;
    double *corner;
    slong stride;
} panel_job;

/* With one more row for the multipliers. */
static panel_job scoped_panel(const nmod_lu *lu, slong top, slong left, slong width, slong rows)
{
    const nmod_mat panel = scoped_unset_nmod_mat(width + 1, rows);

    for (slong j = 0; j < width; j++)
        memset(nmod_mat_row(panel, j) + ((rows - 1) & -NMOD_MAT_UNIT), 0, NMOD_MAT_UNIT * sizeof(double));
    return (panel_job){{panel.entries, width, rows, panel.stride},
                       nmod_mat_row(lu->factors, top) + left,
                       lu->factors.stride};
}

static void load_panel(void *arg, slong begin, slong end)
{
    const panel_job job = *(panel_job *)arg;

    for (slong i = begin; i < end; i++)
        for (slong j = 0; j < job.panel.r; j++)
            nmod_mat_row(job.panel, j)[i] = job.corner[i * job.stride + j];
}

static void store_panel(void *arg, slong begin, slong end)
{
    const panel_job job = *(panel_job *)arg;

    for (slong i = begin; i < end; i++)
        for (slong j = 0; j < job.panel.r; j++)
            job.corner[i * job.stride + j] = nmod_mat_row(job.panel, j)[i];
}

/* Takes pivots from the first `rows` rows and returns how many. `order` lists their columns, then the others. */
static slong eliminate_panel(slong *order, nmod_lu *lu, nmod_mat panel, slong top, slong rows)
{
    slong dependent[PANEL_COLUMNS], found = 0;
    double scales[PANEL_COLUMNS + 1] = {1};

    for (slong j = 0; j < panel.r; j++) {
        const double *column = nmod_mat_row(panel, j);
        slong i = found;

        while (i < rows && column[i] == 0)
            i++;
        if (i == rows) {
            dependent[j - found] = j;
            continue;
        }
        if (i > found)
            swap_rows(lu, panel, top, i, found);
        scales[found + 1] = field_mul(scales[found], eliminate(panel, j, found, lu->field), lu->field);
        order[found++] = j;
    }
    divide_panel(lu->inverses + top, panel, order, scales, found, lu->field);
    for (slong j = found; j < panel.r; j++)
        order[j] = dependent[j - found];
    return found;
}

/* The rows in which the pivots of a tall panel are sought first. */
#define HEAD_ROWS (PANEL_COLUMNS + NMOD_MAT_UNIT)

typedef struct {
    nmod_mat rows;
    nmod_field field;
    double inverse[PANEL_COLUMNS * PANEL_COLUMNS];
} tail_job;

static void multiply_tail(void *arg, slong begin, slong end)
{
    const tail_job *job = arg;
    _Alignas(CACHE_LINE) double old[HEAD_ROWS][PANEL_COLUMNS];

    for (; begin < end; begin += HEAD_ROWS) {
        const slong count = FLINT_MIN(HEAD_ROWS, end - begin);

        for (slong i = 0; i < count; i++)
            memcpy(old[i], nmod_mat_row(job->rows, begin + i), sizeof *old);
        nmod_mat_kernels()->multiply(&(nmod_product){nmod_mat_row(job->rows, begin), job->rows.stride, *old,
                                                     PANEL_COLUMNS, 1, job->inverse, PANEL_COLUMNS, count,
                                                     PANEL_COLUMNS, PANEL_COLUMNS, &job->field, .sign = 1});
    }
}

/* If the head of a whole panel has all its pivots, the other rows of L are one product by the inverse of U,
   which threads can share. An identity below the head turns into that inverse. */
static bool factor_by_head(nmod_lu *lu, slong top, slong left)
{
    SCOPE;
    panel_job head = scoped_panel(lu, top, left, PANEL_COLUMNS, HEAD_ROWS + PANEL_COLUMNS);
    tail_job tail = {{head.corner + HEAD_ROWS * head.stride, lu->factors.r - top - HEAD_ROWS, PANEL_COLUMNS,
                      head.stride},
                     lu->field,
                     {0}};
    slong order[PANEL_COLUMNS];

    load_panel(&head, 0, HEAD_ROWS);
    for (slong j = 0; j < PANEL_COLUMNS; j++)
        for (slong i = 0; i < PANEL_COLUMNS; i++)
            nmod_mat_row(head.panel, j)[HEAD_ROWS + i] = i == j;
    if (eliminate_panel(order, lu, head.panel, top, HEAD_ROWS) < PANEL_COLUMNS)
        return false;
    store_panel(&head, 0, HEAD_ROWS);
    head.panel.entries += HEAD_ROWS;
    store_panel(&(panel_job){head.panel, tail.inverse, PANEL_COLUMNS}, 0, PANEL_COLUMNS);
    parallel_ranges(multiply_tail, &tail, tail.rows.r, NMOD_MAT_UNIT, 20 * tail.rows.r);
    return true;
}

static slong factor_panel(nmod_lu *lu, slong top, slong left, slong width)
{
    const slong rows = lu->factors.r - top;

    if (width == PANEL_COLUMNS && rows > FLINT_MAX(tuning.field_head_rows, HEAD_ROWS) &&
        factor_by_head(lu, top, left))
        return width;

    SCOPE;
    panel_job job = scoped_panel(lu, top, left, width, rows);
    slong order[PANEL_COLUMNS];

    parallel_ranges(load_panel, &job, rows, NMOD_MAT_UNIT, rows * width);

    const slong found = eliminate_panel(order, lu, job.panel, top, rows);

    if (found > 0)
        parallel_ranges(store_panel, &job, rows, NMOD_MAT_UNIT, rows * width);
    if (found > 0 && order[found - 1] >= found)
        reorder(lu, left, order, width);
    return found;
}

/* Factors `width` columns from `left` on, below row `top`, and returns their rank. Their pivots come first.
 */
static slong factor(nmod_lu *lu, slong top, slong left, slong width)
{
    const nmod_mat F = lu->factors;

    poll_interrupt();
    if (top == F.r || width == 0)
        return 0;
    if (width <= PANEL_COLUMNS)
        return factor_panel(lu, top, left, width);

    const slong half = round_up(width / 2, PANEL_COLUMNS), first = factor(lu, top, left, half);
    double *corner = nmod_mat_row(F, top) + left;
    const triangle_job job = {corner,    F.stride, 1, NULL, {corner + half, first, width - half, F.stride},
                              lu->field, false};

    divide(job);
    if (first > 0 && top + first < F.r)
        substitute(&job, 0, first, F.r - top - first);

    const slong second = factor(lu, top + first, left + half, width - half), moved = half - first + second;

    if (second > 0 && first < half) {
        SCOPE;
        slong *order = SCOPED(slong, moved);

        for (slong j = 0; j < moved; j++)
            order[j] = j < second ? j + half - first : j - second;
        reorder(lu, left + first, order, moved);
    }
    return first + second;
}

static slong *scoped_identity(slong count)
{
    slong *order = SCOPED(slong, count);

    for (slong i = 0; i < count; i++)
        order[i] = i;
    return order;
}

nmod_lu scoped_nmod_lu(nmod_mat A, nmod_field field)
{
    nmod_lu lu = {
        A, field, 0, scoped_identity(A.r), scoped_identity(A.c), SCOPED(double, FLINT_MIN(A.r, A.c)), false};

    lu.rank = factor(&lu, 0, 0, A.c);
    return lu;
}

double nmod_lu_det(const nmod_lu *lu)
{
    double det = lu->rank < lu->factors.r ? 0 : lu->odd ? -1 : 1;

    for (slong i = 0; i < lu->rank; i++)
        det = field_mul(det, nmod_mat_row(lu->factors, i)[i], lu->field);
    return det;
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
        permute_columns(X.entries, X.stride, X.r, order, X.r);
    return X;
}
