/* Sparse elimination by pivots of 1 and -1. It changes neither the rank nor the Smith form, and leaves a
   smaller matrix for the dense methods. Pivots are taken in rising order of Markowitz's count, the entries
   that they update. */
#include "fmpz_mat/linear.h"

/* Entries stay below 2^UNIT_BITS, so that a step cannot overflow. */
#define UNIT_BITS 15

/* Side 0 is the rows, and side 1 the columns. */
typedef struct {
    int32_t *entries;
    slong lines[2], words[2];
    ulong *patterns[2]; /* for each line, a bit for each entry that is not zero */
    slong *counts[2];   /* of those; -1 once the line has had a pivot */
    slong *order[2];    /* the lines of the pivots */
    slong *members[2];  /* scratch */
    slong pivots;
    uint32_t magnitudes; /* the or of all that there have been */
    bool negative;
} sparse_mat;

static inline void toggle(sparse_mat *s, slong i, slong j, slong change)
{
    s->patterns[0][i * s->words[0] + j / FLINT_BITS] ^= UWORD(1) << j % FLINT_BITS;
    s->patterns[1][j * s->words[1] + i / FLINT_BITS] ^= UWORD(1) << i % FLINT_BITS;
    s->counts[0][i] += change;
    s->counts[1][j] += change;
}

/* Lists where the line is not zero. */
static inline const slong *members_of(const sparse_mat *s, int side, slong line)
{
    const ulong *pattern = s->patterns[side] + line * s->words[side];
    slong *next = s->members[side];

    for (slong w = 0, words = s->words[side]; w < words; w++)
        for (ulong bits = pattern[w]; bits; bits &= bits - 1)
            *next++ = w * FLINT_BITS + __builtin_ctzl(bits);
    return s->members[side];
}

/* The pivot's own row goes last, and clears itself. */
static inline void pivot_at(sparse_mat *s, slong row, slong column)
{
    const slong width = s->counts[0][row], height = s->counts[1][column], n = s->lines[1];
    const slong *columns = members_of(s, 0, row), *rows = members_of(s, 1, column);
    const int32_t *top = s->entries + row * n, unit = top[column];

    for (slong k = 0; k <= height; k++) {
        const slong i = k < height ? rows[k] : row;
        int32_t *x = s->entries + i * n;
        const int32_t factor = x[column] * unit;

        for (slong l = 0; l < width && (i != row || k == height); l++) {
            const int32_t old = x[columns[l]], updated = old - factor * top[columns[l]];

            x[columns[l]] = updated;
            s->magnitudes |= (uint32_t)FLINT_ABS(updated);
            if (old == 0 || updated == 0)
                toggle(s, i, columns[l], old ? -1 : 1);
        }
    }
    s->counts[0][row] = s->counts[1][column] = -1;
    s->order[0][s->pivots] = row;
    s->order[1][s->pivots++] = column;
    s->negative ^= unit < 0;
}

/* Takes the pivots that update at most `most` entries, and returns how many. */
static inline slong sweep(sparse_mat *s, slong most, int bits)
{
    const slong before = s->pivots;

    for (slong j = 0; j < s->lines[1] && s->magnitudes >> bits == 0; j++) {
        const slong others = s->counts[1][j] - 1;

        if (others < 0 || others > most)
            continue;

        const slong *rows = members_of(s, 1, j);
        slong best = -1;

        for (slong k = 0, fewest = WORD_MAX; k <= others; k++) {
            const slong count = s->counts[0][rows[k]];

            if (count < fewest && others * (count - 1) <= most &&
                FLINT_ABS(s->entries[rows[k] * s->lines[1] + j]) == 1) {
                best = rows[k];
                fewest = count;
            }
        }
        if (best >= 0)
            pivot_at(s, best, j);
        poll_interrupt();
    }
    return s->pivots - before;
}

/* The most entries that are not zero in that many rows of a sparse matrix. */
static slong allowed_entries(const fmpz_mat_t A, slong rows)
{
    return rows * (A->c / tuning.mat_sparse_ratio + 3) + A->c / 2;
}

/* A dense matrix shows that within two rows. */
static bool starts_sparse(const fmpz_mat_t A)
{
    const slong rows = FLINT_MIN(A->r, 2);
    slong count = 0;

    for (slong i = 0; i < rows; i++)
        for (slong j = 0; j < A->c; j++)
            count += *fmpz_mat_entry(A, i, j) != 0;
    return count <= allowed_entries(A, rows);
}

typedef struct {
    const sparse_mat *s;
    const fmpz_mat_struct *A;
} rows_job;

/* Sets the rows' entries and patterns. A large entry makes its row count as too many. */
static void load_rows(void *arg, slong begin, slong end)
{
    const rows_job *job = arg;
    const slong n = job->A->c;

    for (slong i = begin; i < end; i++) {
        const fmpz *row = fmpz_mat_row(job->A, i);
        int32_t *entries = memset(job->s->entries + i * n, 0, n * sizeof *entries);
        ulong *pattern = job->s->patterns[0] + i * job->s->words[0];
        slong count = 0;

        for (slong j = 0; j < n; j++) {
            while (j + 4 < n && (row[j] | row[j + 1] | row[j + 2] | row[j + 3]) == 0)
                j += 4;
            if (FLINT_ABS(row[j]) >> UNIT_BITS) {
                count = allowed_entries(job->A, job->A->r) + 1;
                break;
            }
            entries[j] = (int32_t)row[j];
            pattern[j / FLINT_BITS] |= (ulong)(row[j] != 0) << j % FLINT_BITS;
            count += row[j] != 0;
        }
        job->s->counts[0][i] = count;
    }
}

/* Returns false if A is not sparse after all. */
static bool scoped_load(sparse_mat *s, const fmpz_mat_t A)
{
    *s = (sparse_mat){SCOPED(int32_t, A->r * A->c), .lines = {A->r, A->c}};
    for (int side = 0; side < 2; side++) {
        s->words[side] = ceil_div(s->lines[!side], FLINT_BITS);
        s->patterns[side] = SCOPED_ZEROS(ulong, s->lines[side] * s->words[side]);
        s->counts[side] = SCOPED_ZEROS(slong, s->lines[side]);
        s->order[side] = SCOPED(slong, s->lines[side]);
        s->members[side] = SCOPED(slong, s->lines[!side]);
    }
    parallel_ranges(load_rows, &(rows_job){s, A}, A->r, 1, A->r * A->c / 2);
    for (slong i = 0, left = allowed_entries(A, A->r); i < A->r; i++, poll_interrupt()) {
        if ((left -= s->counts[0][i]) < 0)
            return false;

        const slong *columns = members_of(s, 0, i);

        for (slong k = 0, count = s->counts[0][i]; k < count; k++) {
            s->patterns[1][columns[k] * s->words[1] + i / FLINT_BITS] |= UWORD(1) << i % FLINT_BITS;
            s->counts[1][columns[k]]++;
            s->magnitudes |= (uint32_t)FLINT_ABS(s->entries[i * A->c + columns[k]]);
        }
    }
    return true;
}

static void store_rest(void *arg, slong begin, slong end)
{
    const rows_job *job = arg;
    const sparse_mat *s = job->s;
    const slong *columns = s->order[1] + s->pivots;

    for (slong i = begin; i < end; i++) {
        const int32_t *from = s->entries + s->order[0][s->pivots + i] * s->lines[1];
        fmpz *to = fmpz_mat_row(job->A, i);

        for (slong j = 0, n = job->A->c; j < n; j++)
            to[j] = from[columns[j]];
    }
}

/* Appends the lines that have had no pivot, and returns whether the whole order is odd. It spoils the counts.
 */
static bool finish_order(sparse_mat *s, int side)
{
    slong *order = s->order[side], *seen = s->counts[side];
    bool odd = false;

    for (slong i = 0, end = s->pivots; i < s->lines[side]; i++)
        if (seen[i] >= 0)
            order[end++] = i;
    memset(seen, 0, s->lines[side] * sizeof *seen);
    for (slong i = 0; i < s->lines[side]; i++)
        for (slong k = i; !seen[k]++; k = order[k])
            odd ^= k != i;
    return odd;
}

unit_elimination scoped_without_units(const fmpz_mat_t A, int bits)
{
    unit_elimination result = {A, 0, false};

    thread_self(); /* loads the tuning table */
    if (FLINT_MIN(A->r, A->c) < FLINT_MAX(tuning.mat_sparse_dimension, 1) || !starts_sparse(A))
        return result;

    fmpz_mat_struct *rest = scoped_shapeless_mat();
    SCOPE;
    sparse_mat s;

    if (!scoped_load(&s, A))
        return result;

    /* A sparse update costs as much as dozens of dense ones. */
    for (slong most = 2; most <= (A->r - s.pivots) * (A->c - s.pivots) / 16 + 64;)
        if (sweep(&s, most, FLINT_MIN(bits, UNIT_BITS)) <= (A->c - s.pivots) / 32)
            most *= 3;
    if (s.pivots == 0)
        return result;
    result = (unit_elimination){rest, s.pivots, s.negative ^ finish_order(&s, 0) ^ finish_order(&s, 1)};
    mat_reshape(rest, A->r - s.pivots, A->c - s.pivots);
    mat_share_rows(store_rest, &(rows_job){&s, rest}, rest);
    return result;
}
