/* Hadamard's bound, and others that come from the lengths of rows and columns. */
#include "fmpz_mat/linear.h"

/* Entries are cut to this many bits, and rounded up. */
#define KEPT_BITS 26

/* mantissa 2^exponent, with a mantissa below 2^32. Every operation rounds up. */
typedef struct {
    ulong mantissa;
    slong exponent;
} upper_bound;

static upper_bound rounded_up(ulong mantissa, slong exponent)
{
    const int excess = FLINT_MAX(bit_length(mantissa) - 31, 0);

    return (upper_bound){(mantissa >> excess) + ((mantissa & ((UWORD(1) << excess) - 1)) != 0),
                         exponent + excess};
}

/* |x| / 2^shift, or a little more, where that is a small integer. */
static inline ulong top_part(fmpz x, slong shift)
{
    ulong word;

    if (shift == 0)
        return FLINT_UABS(x);

    const limb_view v = fmpz_view(x, &word);
    const slong at = shift / FLINT_BITS;
    const uint128 two =
        (uint128)(at + 1 < v.size ? v.limbs[at + 1] : 0) << FLINT_BITS | (at < v.size ? v.limbs[at] : 0);

    return (ulong)(two >> shift % FLINT_BITS) + (x != 0);
}

/* The square root of sum 4^shift. */
static upper_bound root_of(uint128 sum, slong shift)
{
    if (sum == 0)
        return (upper_bound){0, 0};
    for (; sum >> 62; shift++)
        sum = sum / 4 + 1;

    const int spare = (62 - bit_length((ulong)sum)) / 2;
    const ulong square = (ulong)sum << 2 * spare;
    ulong root = (ulong)sqrt((double)square);

    while (root * root < square)
        root++;
    return rounded_up(root, shift - spare);
}

typedef struct {
    upper_bound *lengths;
    const fmpz *entries;
    slong line_step, step, count;
    bool cut;
} lengths_job;

static void measure_lines(void *arg, slong begin, slong end)
{
    const lengths_job job = *(lengths_job *)arg;

    for (slong i = begin; i < end; i++) {
        const fmpz *x = job.entries + i * job.line_step;
        const slong shift = job.cut ? FLINT_MAX(line_bits(x, job.step, job.count) - KEPT_BITS, 0) : 0;
        uint128 sum = 0;

        for (slong k = 0; k < job.count; k++) {
            const ulong part = shift ? top_part(x[k * job.step], shift) : (ulong)x[k * job.step];

            sum += (ulong)(part * part);
        }
        job.lengths[i] = root_of(sum, shift);
    }
}

/* The lengths of the rows or of the columns, of a matrix whose entries have at most that many bits. */
static upper_bound *scoped_lengths(const fmpz_mat_t A, slong bits, bool columns)
{
    const slong lines = columns ? A->c : A->r;
    lengths_job job = {SCOPED_ZEROS(upper_bound, lines),
                       A->entries,
                       columns ? 1 : A->stride,
                       columns ? A->stride : 1,
                       columns ? A->r : A->c,
                       bits > KEPT_BITS};

    if (job.count > 0)
        parallel_ranges(measure_lines, &job, lines, 1, A->r * A->c * (job.cut ? 4 : 1));
    return job.lengths;
}

static slong bits_of(upper_bound x)
{
    return x.mantissa ? bit_length(x.mantissa) + x.exponent : 0;
}

static bool is_below(upper_bound x, upper_bound y)
{
    if (bits_of(x) != bits_of(y) || !x.mantissa)
        return bits_of(x) < bits_of(y);
    return x.mantissa << __builtin_clzl(x.mantissa) < y.mantissa << __builtin_clzl(y.mantissa);
}

typedef enum { OF_DETERMINANT, OF_MINORS, OF_CHARPOLY } bound_kind;

/* Multiplies by the lengths; by those that are not 0; or by one more than each. */
static upper_bound times_lengths(upper_bound product, const upper_bound *lengths, slong count,
                                 bound_kind kind)
{
    for (slong k = 0; k < count; k++) {
        upper_bound x = lengths[k];

        if (kind == OF_CHARPOLY)
            x = rounded_up(x.mantissa + (UWORD(1) << FLINT_MAX(-x.exponent, 0)), x.exponent);
        if (x.mantissa || kind == OF_DETERMINANT)
            product = rounded_up(product.mantissa * x.mantissa, product.exponent + x.exponent);
    }
    return product;
}

static upper_bound bound_of(const fmpz_mat_t A, bound_kind kind)
{
    FLOAT_SCOPE;
    const upper_bound one = {1, 0};

    if (fmpz_mat_is_empty(A))
        return one;

    const slong bits = mat_bits(A);
    const upper_bound rows = times_lengths(one, scoped_lengths(A, bits, false), A->r, kind),
                      columns = times_lengths(one, scoped_lengths(A, bits, true), A->c, kind);

    return is_below(columns, rows) ? columns : rows;
}

/* What is bounded is an integer, so the bound may be rounded down. */
static void set_bound(fmpz_t result, upper_bound x)
{
    fmpz_set_ui(result, x.mantissa);
    (x.exponent < 0 ? fmpz_fdiv_q_2exp : fmpz_mul_2exp)(result, result, FLINT_UABS(x.exponent));
}

slong mat_minor_bits(const fmpz_mat_t A)
{
    return bits_of(bound_of(A, OF_MINORS));
}

/* A row of such a minor is no longer than the longest of A. */
slong mat_order_bits(const fmpz_mat_t A, slong order)
{
    SCOPE;
    const upper_bound *lengths = scoped_lengths(A, mat_bits(A), false), *longest = lengths;
    upper_bound power = {1, 0};

    for (slong i = 1; i < A->r; i++)
        longest = is_below(*longest, lengths[i]) ? lengths + i : longest;
    for (slong k = 0; k < order; k++)
        power = times_lengths(power, longest, 1, OF_MINORS);
    return FLINT_MIN(bits_of(power), bits_of(times_lengths((upper_bound){1, 0}, lengths, A->r, OF_MINORS)));
}

slong mat_charpoly_bits(const fmpz_mat_t A)
{
    return bits_of(bound_of(A, OF_CHARPOLY));
}

void fmpz_mat_det_bound(fmpz_t bound, const fmpz_mat_t A)
{
    mat_check_square(__func__, A);
    set_bound(bound, bound_of(A, OF_DETERMINANT));
}

void fmpz_mat_det_bound_submatrix(fmpz_t bound, const fmpz_mat_t A)
{
    set_bound(bound, bound_of(A, OF_MINORS));
}

void fmpz_mat_charpoly_bound(fmpz_t bound, const fmpz_mat_t A)
{
    mat_check_square(__func__, A);
    set_bound(bound, bound_of(A, OF_CHARPOLY));
}

/* By Cramer's rule a numerator is the determinant of A with one column from B. */
void fmpz_mat_solve_bound(fmpz_t N, fmpz_t D, const fmpz_mat_t A, const fmpz_mat_t B)
{
    FLOAT_SCOPE;
    fmpz *bounds = scoped_fmpz_vec(2);
    upper_bound longest = {0, 0};

    mat_check_inputs(__func__, A, B, A->r == A->c && A->r == B->r);

    const upper_bound minors = bound_of(A, OF_MINORS), *lengths = scoped_lengths(B, mat_bits(B), true);

    for (slong j = 0; j < B->c; j++)
        longest = is_below(longest, lengths[j]) ? lengths[j] : longest;

    /* Expanding along that column takes the sum of its magnitudes, at most sqrt n times its length. */
    const upper_bound root = root_of(A->r, 0);

    longest = rounded_up(longest.mantissa * root.mantissa, longest.exponent + root.exponent);
    set_bound(bounds, rounded_up(minors.mantissa * longest.mantissa, minors.exponent + longest.exponent));
    set_bound(bounds + 1, minors);
    fmpz_swap(N, bounds);
    fmpz_swap(D, bounds + 1);
}

/* The binary places of the triangle that makes the rows orthogonal. */
#define TRIANGLE_BITS 14

typedef struct {
    const fmpz_mat_struct *A;
    nmod_mat X;
    slong shift;
} real_job;

/* X is the transpose of A. A unit of its columns fills whole cache lines. */
static void load_reals(void *arg, slong begin, slong end)
{
    const real_job *job = arg;

    for (slong top = begin; top < end; top += NMOD_MAT_UNIT) {
        for (slong j = 0; j < job->A->c; j++) {
            for (slong i = top; i < FLINT_MIN(top + NMOD_MAT_UNIT, end); i++) {
                const fmpz x = *fmpz_mat_entry(job->A, i, j);
                const slong part = job->shift ? (slong)top_part(x, job->shift) : x;

                nmod_mat_row(job->X, j)[i] = (double)(job->shift && fmpz_is_negative(x) ? -part : part);
            }
        }
    }
}

/* Sets X to the inverse of L, where A A^T = L U in floating point. */
static bool orthogonalise(nmod_mat X, const fmpz_mat_t A)
{
    SCOPE;
    const slong n = A->r, bits = mat_bits(A);
    const nmod_mat gram = scoped_unset_nmod_mat(n, n);

    parallel_ranges(load_reals, &(real_job){A, X, FLINT_MAX(bits - WORD(2) * KEPT_BITS, 0)}, n, NMOD_MAT_UNIT,
                    2 * n * n);
    nmod_mat_multiply(&(nmod_product){gram.entries, gram.stride, X.entries, 1, X.stride, X.entries, X.stride,
                                      n, n, round_up(n, NMOD_MAT_UNIT), &REAL_FIELD, .sign = 1});
    for (slong i = 0; i < n; i++) {
        nmod_mat_row(gram, i)[i] *= 1 + 0x1p-30;
        memset(nmod_mat_row(X, i), 0, n * sizeof(double));
    }

    const nmod_lu lu = scoped_nmod_lu(gram, REAL_FIELD);

    if (lu.rank == n)
        nmod_lu_divide(X, &lu, NMOD_IDENTITY | NMOD_LOWER);
    return lu.rank == n;
}

/* T A is made in bands of rows, and the lengths in each band are multiplied. */
typedef struct {
    const fmpz_mat_struct *A;
    nmod_mat X;
    upper_bound *volumes;
} band_job;

/* T is X in fixed point. An entry that is too large, or not a number, may as well be 0. */
static void measure_band(void *arg, slong index)
{
    SCOPE;
    const band_job *job = arg;
    const slong n = job->A->r, top = index * tuning.field_block_lines,
                end = FLINT_MIN(top + tuning.field_block_lines, n);
    fmpz_mat_struct *T = scoped_fmpz_mat(end - top, end), *product = scoped_fmpz_mat(end - top, n);

    FOR_ROWS (i, T) {
        for (slong j = 0; j < top + i; j++) {
            const double x = nmod_mat_row(job->X, top + i)[j] * (1 << TRIANGLE_BITS);

            *fmpz_mat_entry(T, i, j) = fabs(x) < 0x1p50 ? (slong)nearest_integer(x) : 0;
        }
        *fmpz_mat_entry(T, i, top + i) = 1 << TRIANGLE_BITS;
    }
    fmpz_mat_mul(product, T, MAT_WINDOW(job->A, 0, 0, end, n));
    job->volumes[index] = times_lengths(
        (upper_bound){1, 0}, scoped_lengths(product, mat_bits(product), false), T->r, OF_DETERMINANT);
}

/* Whatever floating point makes of T, it is a triangle with a known diagonal, and T A is exact. */
slong mat_orthogonal_bits(const fmpz_mat_t A)
{
    SCOPE;
    const slong n = A->r, bands = ceil_div(n, tuning.field_block_lines);
    band_job job = {A, scoped_nmod_mat(n, n), SCOPED(upper_bound, bands)};

    if (!orthogonalise(job.X, A))
        return WORD_MAX;
    parallel_for(measure_band, &job, bands, bands < 4 ? 0 : nmod_mat_ns(nmod_lu_terms(n)));
    return bits_of(times_lengths((upper_bound){1, 0}, job.volumes, bands, OF_DETERMINANT)) -
           n * TRIANGLE_BITS;
}
