/* Checks on shapes and storage, and the loop over rows. */
#ifndef FMPZ_MAT_SHAPE_H
#define FMPZ_MAT_SHAPE_H

#include "base/poll.h"
#include "flint/fmpz_mat.h"

/* Runs the statement that follows for each row, unless the rows are empty, and polls between them. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): i is a name to declare */
#define FOR_ROWS(i, mat) for (slong i = 0; i < (mat)->r && (mat)->c > 0; i++, poll_interrupt())

/* Runs rows(job, begin, end) over the rows of A unless it is empty, for work in proportion to its entries. */
void mat_share_rows(void (*rows)(void *job, slong begin, slong end), void *job, const fmpz_mat_t A);

/* Raises unless the output is rows x cols. */
void mat_check_output(const char *function, const fmpz_mat_t output, slong rows, slong cols);

/* Raises unless A is square. */
void mat_check_square(const char *function, const fmpz_mat_t A);

/* Raises, with both shapes, unless the two inputs are `compatible`. */
void mat_check_inputs(const char *function, const fmpz_mat_t A, const fmpz_mat_t B, bool compatible);

/* Raises unless i and j are both in [0, count). */
void mat_check_indices(const char *function, slong i, slong j, slong count);

/* Whether A and B share an entry. */
bool mat_overlap(const fmpz_mat_t A, const fmpz_mat_t B);

/* B = A, for matrices of one shape that do not overlap. */
void mat_set_apart(fmpz_mat_t B, const fmpz_mat_t A);

/* A window of that shape, which lasts until the end of the enclosing block. Nothing is checked. */
#define MAT_WINDOW(mat, top, left, rows, cols)                                                               \
    (&(fmpz_mat_struct){(rows) && (cols) ? fmpz_mat_entry(mat, top, left) : NULL, rows, cols, (mat)->stride})

/* The number of entries from the first of mat to its last, gaps included. */
static inline slong mat_span(const fmpz_mat_t mat)
{
    return fmpz_mat_is_empty(mat) ? 0 : (mat->r - 1) * mat->stride + mat->c;
}

/* A as an input to an operation, entry by entry, on `output`: it must have the same shape. The result is a
   scoped copy if writing one entry could change another of A. */
const fmpz_mat_struct *scoped_entrywise_input(const char *function, const fmpz_mat_t A,
                                              const fmpz_mat_t output);

#endif
