/* Elimination in a narrow panel, a pivot at a time. */
#include "nmod_mat/lu.h"
#include "thread_support/parallel.h"

/* Row k from `top` on is exchanged with row sources[k], for each of `count` pivots in turn. */
typedef struct {
    nmod_lu *lu;
    slong top, count;
    slong sources[PANEL_COLUMNS];
    slong order[PANEL_COLUMNS]; /* the columns of the pivots, and then the others */
} panel_pivots;

static void exchange_in_columns(void *arg, slong begin, slong end)
{
    const panel_pivots *p = arg;

    for (slong k = 0; k < p->count; k++) {
        double *x = nmod_mat_row(p->lu->factors, p->top + k),
               *y = nmod_mat_row(p->lu->factors, p->top + p->sources[k]);

        for (slong j = begin; j < end && x != y; j += NMOD_MAT_UNIT) {
            double kept[NMOD_MAT_UNIT];

            memcpy(kept, x + j, sizeof kept);
            memcpy(x + j, y + j, sizeof kept);
            memcpy(y + j, kept, sizeof kept);
        }
    }
}

static void exchange_rows(panel_pivots *p)
{
    nmod_lu *lu = p->lu;
    slong moved = 0;

    for (slong k = 0; k < p->count; k++) {
        FLINT_SWAP(slong, lu->rows[p->top + k], lu->rows[p->top + p->sources[k]]);
        moved += p->sources[k] != k;
    }
    lu->odd ^= moved & 1;
    if (moved > 0)
        parallel_ranges(exchange_in_columns, p, lu->factors.c, WORD(16) * NMOD_MAT_UNIT,
                        moved * lu->factors.c);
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
    nmod_mat_kernels()->scale_parts(multipliers, column, 0, field.p == 0 ? 1 / column[at] : 1, at + 1,
                                    panel.c, field);
    nmod_mat_kernels()->multiply(&(nmod_product){column + panel.stride, panel.stride, row + j + 1, 1, 0,
                                                 multipliers, 0, panel.r - j - 1, 1, panel.c, &field,
                                                 .keep = factor, .sign = -1});
    return factor;
}

/* Each column is `scales[k]` times too large, if k pivots precede it. One inversion serves them all. */
static void divide_panel(double *inverses, nmod_mat panel, const slong *order, const double *scales,
                         slong found, nmod_field field)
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
        nmod_mat_kernels()->scale_parts(column, column, inverse, of_pivot, k + (of_pivot != 0), panel.c,
                                        field);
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

/* Takes pivots from the first `rows` rows. Only the panel and the inverses change. */
static void eliminate_panel(panel_pivots *p, nmod_mat panel, slong rows)
{
    const nmod_field field = p->lu->field;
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
        for (slong k = 0; k < panel.r && i > found; k++)
            FLINT_SWAP(double, nmod_mat_row(panel, k)[i], nmod_mat_row(panel, k)[found]);
        scales[found + 1] = field_mul(scales[found], eliminate(panel, j, found, field), field);
        p->sources[found] = i;
        p->order[found++] = j;
    }
    divide_panel(p->lu->inverses + p->top, panel, p->order, scales, found, field);
    for (slong j = found; j < panel.r; j++)
        p->order[j] = dependent[j - found];
    p->count = found;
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
    tail_job tail = {
        {head.corner + HEAD_ROWS * head.stride, lu->factors.r - top - HEAD_ROWS, PANEL_COLUMNS, head.stride},
        lu->field,
        {0}};
    panel_pivots pivots = {lu, .top = top};

    load_panel(&head, 0, HEAD_ROWS);
    for (slong j = 0; j < PANEL_COLUMNS; j++)
        for (slong i = 0; i < PANEL_COLUMNS; i++)
            nmod_mat_row(head.panel, j)[HEAD_ROWS + i] = i == j;
    eliminate_panel(&pivots, head.panel, HEAD_ROWS);
    if (pivots.count < PANEL_COLUMNS)
        return false;
    exchange_rows(&pivots);
    store_panel(&head, 0, HEAD_ROWS);
    head.panel.entries += HEAD_ROWS;
    store_panel(&(panel_job){head.panel, tail.inverse, PANEL_COLUMNS}, 0, PANEL_COLUMNS);
    parallel_ranges(multiply_tail, &tail, tail.rows.r, NMOD_MAT_UNIT, 20 * tail.rows.r);
    return true;
}

slong nmod_lu_factor_panel(nmod_lu *lu, slong top, slong left, slong width)
{
    const slong rows = lu->factors.r - top;

    if (width == PANEL_COLUMNS && rows > FLINT_MAX(tuning.field_head_rows, HEAD_ROWS) &&
        factor_by_head(lu, top, left))
        return width;

    SCOPE;
    panel_job job = scoped_panel(lu, top, left, width, rows);
    panel_pivots pivots = {lu, .top = top};

    parallel_ranges(load_panel, &job, rows, NMOD_MAT_UNIT, 2 * rows * width);
    eliminate_panel(&pivots, job.panel, rows);
    if (pivots.count == 0)
        return 0;
    exchange_rows(&pivots);
    parallel_ranges(store_panel, &job, rows, NMOD_MAT_UNIT, 2 * rows * width);
    if (pivots.order[pivots.count - 1] >= pivots.count)
        nmod_lu_reorder(lu, left, pivots.order, width);
    return pivots.count;
}
