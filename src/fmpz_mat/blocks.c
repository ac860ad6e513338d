/* Renumbering the rows and columns alike may make a matrix block triangular. The blocks are the strong
   components of its graph, which Gabow's path-based search finds in one pass over the entries. */
#include "fmpz_mat/linear.h"

typedef struct {
    slong vertex, column; /* that was last looked at; the search goes round from the vertex's own */
} search_frame;

mat_blocks scoped_blocks(const fmpz_mat_t A, slong largest_whole)
{
    const slong n = A->r;

    if (n <= FLINT_MAX(largest_whole, 1) ||
        (3 * n < tuning.mat_blocks_bits && n * (mat_bits(A) + 2) < tuning.mat_blocks_bits))
        return (mat_blocks){1, NULL, NULL};

    mat_blocks blocks = {0, SCOPED(slong, n), SCOPED_ZEROS(slong, n + 1)};
    SCOPE;

    /* A place counts from 1 along the path. It is 0 before a vertex is reached, and WORD_MAX once it has a
       block. `roots` holds the places at which a block may yet begin. */
    slong *places = SCOPED_ZEROS(slong, n), *path = SCOPED(slong, n), *roots = SCOPED(slong, n);
    search_frame *frames = SCOPED(search_frame, n);
    slong length = 0, root_count = 0, depth = 0, done = 0;

    for (slong fresh = 0; done < n; poll_interrupt()) {
        search_frame *frame = frames + FLINT_MAX(depth - 1, 0);
        slong j = fresh;

        if (length == n && root_count == 1)
            return (mat_blocks){1, NULL, NULL};
        if (depth == 0) {
            while (places[j])
                fresh = ++j;
        } else {
            const fmpz *row = fmpz_mat_row(A, frame->vertex);

            for (j = frame->column; (j = j + 1 < n ? j + 1 : 0) != frame->vertex && (!row[j] || places[j]);)
                while (row[j] && roots[root_count - 1] > places[j])
                    root_count--;
            frame->column = j;
        }
        if (places[j] == 0) {
            frames[depth++] = (search_frame){j, j};
            path[length++] = j;
            roots[root_count++] = places[j] = length;
        } else if (places[frames[--depth].vertex] == roots[root_count - 1]) {
            for (root_count--; length >= roots[root_count]; places[blocks.order[done++]] = WORD_MAX)
                blocks.order[done] = path[--length];
            blocks.starts[++blocks.count] = done;
        }
    }
    return blocks;
}

const fmpz_mat_struct *scoped_diagonal_block(const fmpz_mat_t A, const mat_blocks *blocks, slong k)
{
    if (blocks->count == 1)
        return A;

    const slong *lines = blocks->order + blocks->starts[k], size = blocks->starts[k + 1] - blocks->starts[k];

    return scoped_mat_select(A, lines, size, lines, size, false);
}
