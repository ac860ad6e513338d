/* Copying, negating and adding. */
#include "base/limb_access.h"
#include "fmpz_mat/scoped.h"
#include "fmpz_mat/shape.h"
#include "thread_support/parallel.h"

/* Up to this many rows of as many entries are not worth a call. */
#define SHORT_ROW 16

static void zero_rows(void *mat, slong begin, slong end)
{
    const fmpz_mat_struct *A = mat;
    const slong rows = A->stride == A->c ? end - begin : 1;

    for (slong i = begin; i < end; i += rows)
        _fmpz_vec_zero(fmpz_mat_row(A, i), rows * A->c);
}

void fmpz_mat_zero(fmpz_mat_t mat)
{
    const fmpz_mat_struct A = *mat;

    if (fmpz_mat_is_empty(mat))
        return;
    if (A.r > SHORT_ROW || A.c > SHORT_ROW) {
        parallel_ranges(zero_rows, mat, A.r, 1, A.r * (A.c / 4 + 4));
        return;
    }
    for (slong i = 0; i < A.r; i++)
        for (slong j = 0; j < A.c; j++)
            fmpz_set_small(fmpz_mat_entry(&A, i, j), 0);
}

/* B = A, or an operation on A, or on A and `other`. */
typedef struct {
    const fmpz_mat_struct *B, *A, *other;
    void (*unary)(fmpz *, const fmpz *, slong);
    void (*binary)(fmpz *, const fmpz *, const fmpz *, slong);
} entrywise_job;

static void apply_to_rows(void *arg, slong begin, slong end)
{
    const entrywise_job *job = arg;

    for (slong i = begin; i < end; i++, poll_interrupt()) {
        fmpz *to = fmpz_mat_row(job->B, i);

        if (job->unary)
            job->unary(to, fmpz_mat_row(job->A, i), job->B->c);
        else
            job->binary(to, fmpz_mat_row(job->A, i), fmpz_mat_row(job->other, i), job->B->c);
    }
}

static void copy_rows(void *arg, slong begin, slong end)
{
    const fmpz_mat_struct A = *((entrywise_job *)arg)->A, B = *((entrywise_job *)arg)->B;

    for (slong i = begin; i < end; i++) {
        const fmpz *from = fmpz_mat_row(&A, i);
        fmpz *to = fmpz_mat_row(&B, i);
        slong j = 0;

        for (; j < A.c && FLINT_MAX(from[j], to[j]) <= COEFF_MAX; j++)
            to[j] = from[j];
        if (j < A.c)
            _fmpz_vec_set(to + j, from + j, A.c - j);
    }
}

void mat_set_apart(fmpz_mat_t B, const fmpz_mat_t A)
{
    if (A->c > SHORT_ROW || (A->r > SHORT_ROW && A->c > 0))
        mat_share_rows(copy_rows, &(entrywise_job){B, .A = A}, A);
    else if (A->c > 0)
        copy_rows(&(entrywise_job){B, .A = A}, 0, A->r);
}

void fmpz_mat_one(fmpz_mat_t mat)
{
    fmpz_mat_zero(mat);
    for (slong i = 0; i < FLINT_MIN(mat->r, mat->c); i++)
        fmpz_one(fmpz_mat_entry(mat, i, i));
}

static void swap_rows(void *arg, slong begin, slong end)
{
    const entrywise_job *job = arg;

    for (slong i = begin; i < end; i++, poll_interrupt())
        _fmpz_vec_swap(fmpz_mat_row(job->A, i), fmpz_mat_row(job->B, i), job->A->c);
}

void fmpz_mat_swap_entrywise(fmpz_mat_t A, fmpz_mat_t B)
{
    mat_check_inputs(__func__, A, B, A->r == B->r && A->c == B->c);
    if (A->c > 0)
        parallel_ranges(swap_rows, &(entrywise_job){B, .A = A}, A->r, 1,
                        A->r <= SHORT_ROW || mat_overlap(A, B) ? 0 : A->r * A->c / 2);
}

void fmpz_mat_set(fmpz_mat_t B, const fmpz_mat_t A)
{
    SCOPE;

    A = scoped_entrywise_input(__func__, A, B);
    if (A->entries != B->entries)
        mat_set_apart(B, A);
}

void fmpz_mat_neg(fmpz_mat_t B, const fmpz_mat_t A)
{
    SCOPE;

    A = scoped_entrywise_input(__func__, A, B);
    mat_share_rows(apply_to_rows, &(entrywise_job){B, A, .unary = _fmpz_vec_neg}, A);
}

static void add(const char *function, fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B, bool subtract)
{
    SCOPE;

    mat_check_inputs(function, A, B, A->r == B->r && A->c == B->c);
    A = scoped_entrywise_input(function, A, C);
    B = scoped_entrywise_input(function, B, C);
    mat_share_rows(apply_to_rows,
                   &(entrywise_job){C, A, B, .binary = subtract ? _fmpz_vec_sub : _fmpz_vec_add}, A);
}

void fmpz_mat_add(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B)
{
    add(__func__, C, A, B, false);
}

void fmpz_mat_sub(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B)
{
    add(__func__, C, A, B, true);
}
