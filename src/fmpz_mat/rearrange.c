/* Permuting, transposing and joining. */
#include "fmpz_mat/scoped.h"
#include "fmpz_mat/shape.h"
#include "fmpz_vec/loops.h"
#include "thread_support/parallel.h"

/* A transposition works on tiles this wide, which stay in the first-level cache. */
#define TILE 16

void fmpz_mat_swap_rows(fmpz_mat_t mat, slong *perm, slong i, slong j)
{
    mat_check_indices(__func__, i, j, mat->r);
    if (perm)
        FLINT_SWAP(slong, perm[i], perm[j]);
    if (mat->c > 0)
        _fmpz_vec_swap(fmpz_mat_row(mat, i), fmpz_mat_row(mat, j), mat->c);
}

void fmpz_mat_swap_cols(fmpz_mat_t mat, slong *perm, slong i, slong j)
{
    mat_check_indices(__func__, i, j, mat->c);
    if (perm)
        FLINT_SWAP(slong, perm[i], perm[j]);
    FOR_ENTRIES (k, mat->r)
        fmpz_swap(fmpz_mat_entry(mat, k, i), fmpz_mat_entry(mat, k, j));
}

static void reverse_words(slong *words, slong count)
{
    if (words)
        FOR_ENTRIES (i, count / 2)
            FLINT_SWAP(slong, words[i], words[count - 1 - i]);
}

void fmpz_mat_invert_rows(fmpz_mat_t mat, slong *perm)
{
    reverse_words(perm, mat->r);
    FOR_ROWS (i, mat)
        if (i < mat->r / 2)
            fmpz_mat_swap_rows(mat, NULL, i, mat->r - 1 - i);
}

void fmpz_mat_invert_cols(fmpz_mat_t mat, slong *perm)
{
    reverse_words(perm, mat->c);
    FOR_ROWS (i, mat)
        reverse_words(fmpz_mat_row(mat, i), mat->c);
}

/* The tile of A whose first entry is in row `top` and column `left`. */
static void transpose_tile(fmpz_mat_t B, const fmpz_mat_t A, slong top, slong left, slong *work)
{
    bool in_place = A->entries == B->entries;
    slong bottom = FLINT_MIN(top + TILE, A->r), right = FLINT_MIN(left + TILE, A->c);

    for (slong j = left; j < right; j++) {
        for (slong i = top; i < (in_place ? FLINT_MIN(bottom, j) : bottom); i++) {
            fmpz *to = fmpz_mat_entry(B, j, i), *from = fmpz_mat_entry(A, i, j);

            if (in_place) {
                fmpz_swap(to, from);
            } else if (!COEFF_IS_MPZ(*from)) {
                fmpz_set_small(to, *from);
            } else {
                fmpz_set(to, from);
                count_work(work, fmpz_limb_count(*from));
            }
        }
    }
    count_work(work, (slong)TILE * TILE);
}

typedef struct {
    fmpz_mat_struct *B;
    const fmpz_mat_struct *A;
} transpose_job;

/* In place, a tile is exchanged with its mirror image by just one of their two strips. */
static void transpose_strip(void *arg, slong index)
{
    const transpose_job *job = arg;
    slong work = 0;

    for (slong top = 0; top < job->A->r; top += TILE)
        transpose_tile(job->B, job->A, top, index * TILE, &work);
}

void fmpz_mat_transpose(fmpz_mat_t B, const fmpz_mat_t A)
{
    SCOPE;

    mat_check_output(__func__, B, A->c, A->r);
    if (fmpz_mat_is_empty(A))
        return;
    A = fmpz_mat_is_square(A) ? scoped_entrywise_input(__func__, A, B) : scoped_mat_apart(A, B);
    parallel_for(transpose_strip, &(transpose_job){B, A}, ceil_div(A->c, TILE), A->r * A->c);
}

/* Puts A in the top left corner of C, and B in the bottom right. */
static void concatenate(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B)
{
    SCOPE;
    fmpz_mat_t first, second;

    fmpz_mat_window_init(first, C, 0, 0, A->r, A->c);
    fmpz_mat_window_init(second, C, C->r - B->r, C->c - B->c, C->r, C->c);
    B = scoped_mat_apart(B, first);
    fmpz_mat_set(first, A);
    fmpz_mat_set(second, B);
}

void fmpz_mat_concat_vertical(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B)
{
    mat_check_inputs(__func__, A, B, A->c == B->c && A->r <= WORD_MAX - B->r);
    mat_check_output(__func__, C, A->r + B->r, A->c);
    concatenate(C, A, B);
}

void fmpz_mat_concat_horizontal(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B)
{
    mat_check_inputs(__func__, A, B, A->r == B->r && A->c <= WORD_MAX - B->c);
    mat_check_output(__func__, C, A->r, A->c + B->c);
    concatenate(C, A, B);
}
