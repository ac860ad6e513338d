/* Characteristic polynomials by Hessenberg's form, and recurrences by Berlekamp and Massey's algorithm. */
#include "nmod_mat/nmod_mat.h"
#include "thread_support/parallel.h"

/* y = keep y + sign x A, for one row. */
static void row_times(double *y, int keep, int sign, const double *x, nmod_mat A, nmod_field field)
{
    nmod_mat_multiply(
        &(nmod_product){y, 0, x, 0, 1, A.entries, A.stride, 1, A.r, A.c, &field, 0, keep, sign});
}

/* Step k replaces basis vector k + 1 by the part of the image of vector k that is new. Row k then ends in
   column k + 1, with 1, or with 0 if nothing was new. Later basis vectors are still unit vectors. */
static slong make_hessenberg(nmod_mat A, slong *generators, nmod_field field)
{
    SCOPE;
    const slong n = A.r;
    const nmod_mat work = scoped_nmod_mat(3, n);
    double *image = work.entries, *sum = nmod_mat_row(work, 1), *column = nmod_mat_row(work, 2);
    slong count = 1;

    for (slong k = 1; k < n; k++, poll_interrupt()) {
        const double *row = nmod_mat_row(A, k - 1);
        const slong start = k & -NMOD_MAT_UNIT;
        slong pivot = k;

        while (pivot < n && row[pivot] == 0)
            pivot++;
        if (pivot == n) {
            generators[count++] = generators[k];
            continue;
        }
        if (pivot > k) {
            FLINT_SWAP(slong, generators[k], generators[pivot]);
            for (slong j = 0; j < n; j++)
                FLINT_SWAP(double, nmod_mat_row(A, k)[j], nmod_mat_row(A, pivot)[j]);
            for (slong i = k - 1; i < n; i++)
                FLINT_SWAP(double, nmod_mat_row(A, i)[k], nmod_mat_row(A, i)[pivot]);
        }
        memcpy(image + k, row + k, (n - k) * sizeof *row);
        image[k - 1] = 0;
        row_times(sum, 0, 1, image + k, (nmod_mat){nmod_mat_row(A, k), n - k, n, A.stride}, field);
        memcpy(nmod_mat_row(A, k), sum, n * sizeof *sum);

        const double inverse = field_inverse(image[k], field);

        image[k] -= 1;
        for (slong i = k - 1; i < n; i++)
            column[i] = field_mul(nmod_mat_row(A, i)[k], inverse, field);
        image[k] = field_mul(image[k], 1, field);
        nmod_mat_multiply(&(nmod_product){nmod_mat_row(A, k - 1) + start, A.stride, column + k - 1, 1, 0,
                                          image + start, 0, n - k + 1, 1, n - start, &field, 0, 1, -1});
    }
    return count;
}

/* The polynomial of the first k + 1 rows is x times that of the first k, less row k's combination of the
   earlier ones in its diagonal block. */
slong nmod_mat_charpoly(double *poly, slong *generators, nmod_mat A, nmod_field field)
{
    SCOPE;
    const slong n = A.r;
    const nmod_mat P = scoped_nmod_mat(n + 1, n + 1);

    generators = generators ? generators : SCOPED(slong, n);
    for (slong i = 0; i < n; i++)
        generators[i] = i;

    const slong count = make_hessenberg(A, generators, field);

    P.entries[0] = 1;
    for (slong k = 0, block = 0; k < n; k++, poll_interrupt()) {
        if (k > 0 && nmod_mat_row(A, k - 1)[k] == 0)
            block = k;
        memcpy(nmod_mat_row(P, k + 1) + 1, nmod_mat_row(P, k), (k + 1) * sizeof *poly);
        row_times(nmod_mat_row(P, k + 1), 1, -1, nmod_mat_row(A, k) + block,
                  (nmod_mat){nmod_mat_row(P, block), k + 1 - block, k + 1, P.stride}, field);
    }
    memcpy(poly, nmod_mat_row(P, n), (n + 1) * sizeof *poly);
    return count;
}

#define POLL_TERMS 256

/* The terms are in reverse order, with a unit of padding after them. Scaling by the last discrepancy spares
   the inversions. */
static slong shortest_recurrence(double *poly, const double *reversed, slong length, nmod_field field)
{
    const nmod_mat_kernel_table *kernels = nmod_mat_kernels();
    const slong margin = round_up(length + 1, NMOD_MAT_UNIT);
    const nmod_mat work = scoped_nmod_mat(3, 2 * margin);
    double *current = work.entries + margin, *earlier = current + work.stride, *spare = earlier + work.stride;
    double scale = 1;
    slong degree = 0;

    current[0] = earlier[0] = 1;
    for (slong k = 0, shift = 1; k < length; k++, shift++) {
        const double discrepancy = kernels->dot(current, reversed + length - 1 - k, degree + 1, field);

        if (k % POLL_TERMS == POLL_TERMS - 1)
            poll_interrupt();
        if (discrepancy == 0)
            continue;
        if (2 * degree > k) {
            kernels->combine(current, scale, current, -discrepancy, earlier - shift, degree + 1, field);
            continue;
        }
        degree = k + 1 - degree;
        kernels->combine(spare, scale, current, -discrepancy, earlier - shift, degree + 1, field);
        FLINT_SWAP(double *, earlier, current);
        FLINT_SWAP(double *, current, spare);
        scale = discrepancy;
        shift = 0;
    }
    field_scale(current, field_inverse(current[0], field), degree + 1, field);
    for (slong i = 0; i <= degree; i++)
        poly[i] = current[degree - i];
    return degree;
}

typedef struct {
    double *next;
    const double *row;
    const float *A;
    slong n;
    nmod_field field;
} iteration_job;

static inline void multiply_columns(void *arg, slong begin, slong end)
{
    const iteration_job *job = arg;

    for (slong j = begin; j < end; j += NMOD_MAT_PANEL)
        nmod_mat_kernels()->multiply_panel(job->next + j, 0, job->row, job->A + j * job->n, NMOD_MAT_PANEL,
                                           job->n, job->n - j, job->field);
}

/* Each row of V, from the second on, is the one before it times A. */
static void iterate(nmod_mat V, const float *A, nmod_field field)
{
    const slong n = V.c;

    for (slong i = 1; i < V.r; i++) {
        iteration_job job = {nmod_mat_row(V, i), nmod_mat_row(V, i - 1), A, n, field};

        if (n > POLL_TERMS)
            parallel_ranges(multiply_columns, &job, n, NMOD_MAT_PANEL, nmod_mat_ns(2.5 * (double)(n * n)));
        else
            multiply_columns(&job, 0, n);
    }
}

slong nmod_mat_recurrence(double *poly, slong n, const float *A, const float *giant, slong step, slong length,
                          nmod_field field)
{
    SCOPE;
    const slong width = round_up(n, NMOD_MAT_PANEL), strides = ceil_div(length, step);
    const nmod_mat left = {SCOPED(double, step *width), step, n, width};
    const nmod_mat right = {SCOPED(double, strides *width), strides, n, width};
    const nmod_mat columns = scoped_nmod_mat(n, step), terms = scoped_nmod_mat(strides, step);
    double *reversed = SCOPED_ZEROS(double, length + NMOD_MAT_UNIT);
    flint_rand_t random;

    flint_rand_init(random);
    flint_rand_set_seed(random, (slong)field.p, 0);
    for (slong j = 0; j < n; j++) {
        const ulong bits = n_randlimb(random);

        left.entries[j] = field_mul((double)(uint32_t)bits, 1, field);
        right.entries[j] = field_mul((double)(uint32_t)(bits >> 32), 1, field);
    }
    iterate(left, A, field);
    iterate(right, giant, field);
    for (slong i = 0; i < step; i++)
        for (slong j = 0; j < n; j++)
            nmod_mat_row(columns, j)[i] = nmod_mat_row(left, i)[j];
    nmod_mat_mul(terms, right, columns, field);
    for (slong i = 0, k = length; k > 0; i++)
        for (slong j = 0; j < step && k > 0; j++)
            reversed[--k] = nmod_mat_row(terms, i)[j];
    return shortest_recurrence(poly, reversed, length, field);
}
