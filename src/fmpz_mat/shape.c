#include "fmpz_mat/shape.h"
#include "fmpz/operands.h"
#include "fmpz_mat/scoped.h"
#include "thread_support/parallel.h"

/* The ends of the last column stand for all the entries in the estimate. */
void mat_share_rows(void (*rows)(void *job, slong begin, slong end), void *job, const fmpz_mat_t A)
{
    if (fmpz_mat_is_empty(A))
        return;

    const fmpz first = A->entries[A->c - 1], last = *fmpz_mat_entry(A, A->r - 1, A->c - 1);
    const slong each = FLINT_MAX(first, last) <= COEFF_MAX
                           ? 1
                           : 10 + FLINT_MIN(fmpz_limb_count(FLINT_MAX(first, last)), 1000);

    parallel_ranges(rows, job, A->r, 1, A->r * (A->c * each + 4));
}

void mat_check_output(const char *function, const fmpz_mat_t output, slong rows, slong cols)
{
    if (output->r != rows || output->c != cols)
        error_raise(FLINT_DOMERR, function, "incompatible dimensions: the output is %ld x %ld, not %ld x %ld",
                    output->r, output->c, rows, cols);
}

void mat_check_square(const char *function, const fmpz_mat_t A)
{
    if (A->r != A->c)
        error_raise(FLINT_DOMERR, function, "incompatible dimensions: %ld x %ld is not square", A->r, A->c);
}

void mat_check_inputs(const char *function, const fmpz_mat_t A, const fmpz_mat_t B, bool compatible)
{
    if (!compatible)
        error_raise(FLINT_DOMERR, function, "incompatible dimensions: %ld x %ld and %ld x %ld", A->r, A->c,
                    B->r, B->c);
}

void mat_check_indices(const char *function, slong i, slong j, slong count)
{
    slong suspect = i < 0 || i >= count ? i : j;

    if (suspect < 0 || suspect >= count)
        error_raise(FLINT_DOMERR, function, "the index %ld is out of range: there are %ld", suspect, count);
}

bool mat_overlap(const fmpz_mat_t A, const fmpz_mat_t B)
{
    if ((uintptr_t)A->entries > (uintptr_t)B->entries)
        FLINT_SWAP(const fmpz_mat_struct *, A, B);

    slong offset = (slong)(((uintptr_t)B->entries - (uintptr_t)A->entries) / sizeof(fmpz));

    if (offset >= mat_span(A) || fmpz_mat_is_empty(B))
        return false;
    if (A->stride != B->stride || A->stride < A->c)
        return true;

    /* B starts in a row of A, or in the gap after one, and then its own row may reach into the next. */
    slong column = offset % A->stride;

    return column < A->c || column + B->c > A->stride;
}

const fmpz_mat_struct *scoped_mat_apart(const fmpz_mat_t A, const fmpz_mat_t output)
{
    return mat_overlap(A, output) ? scoped_fmpz_mat_copy(A) : A;
}

const fmpz_mat_struct *scoped_entrywise_input(const char *function, const fmpz_mat_t A,
                                              const fmpz_mat_t output)
{
    mat_check_output(function, output, A->r, A->c);
    return A->entries == output->entries && A->stride == output->stride ? A : scoped_mat_apart(A, output);
}
