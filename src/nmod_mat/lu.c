/* Elimination by halves of the columns, so that nearly all of it is products. */
#include "nmod_mat/lu.h"
#include "thread_support/parallel.h"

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

void nmod_permute_columns(void *words, slong stride, slong rows, const slong *order, slong count)
{
    parallel_ranges(permute_rows, &(permutation_job){words, stride, count, order}, rows, 1,
                    rows * (count / 3 + 5));
}

void nmod_lu_reorder(const nmod_lu *lu, slong left, const slong *order, slong count)
{
    nmod_permute_columns(lu->factors.entries + left, lu->factors.stride, lu->factors.r, order, count);
    nmod_permute_columns(lu->columns + left, 0, 1, order, count);
}

/* Factors `width` columns from `left` on, below row `top`, and returns their rank. Their pivots come first.
 */
static slong factor(nmod_lu *lu, slong top, slong left, slong width)
{
    poll_interrupt();
    if (top == lu->factors.r || width == 0)
        return 0;
    if (width <= PANEL_COLUMNS)
        return nmod_lu_factor_panel(lu, top, left, width);

    const slong half = round_up(width / 2, PANEL_COLUMNS), first = factor(lu, top, left, half);

    nmod_lu_update(lu, top, left, first, half, width);

    const slong second = factor(lu, top + first, left + half, width - half), moved = half - first + second;

    if (second > 0 && first < half) {
        SCOPE;
        slong *order = SCOPED(slong, moved);

        for (slong j = 0; j < moved; j++)
            order[j] = j < second ? j + half - first : j - second;
        nmod_lu_reorder(lu, left + first, order, moved);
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
