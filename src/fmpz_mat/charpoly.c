/* Characteristic polynomials: the choice of method, and a bound that follows the eigenvalues. */
#include "fmpz_mat/charpoly.h"
#include "fmpz_poly/output.h"

static fmpz *scoped_traces(const fmpz_mat_t A)
{
    fmpz *traces = scoped_fmpz_vec(TRACES + 1), *sum = traces + TRACES;

    FOR_ROWS (i, A) {
        SCOPE;

        fmpz_addmul(traces + 1, traces, fmpz_mat_entry(A, i, i));
        fmpz_add(traces, traces, fmpz_mat_entry(A, i, i));
        _fmpz_vec_dot(sum, fmpz_mat_row(A, i), scoped_transposed_view(MAT_WINDOW(A, 0, i, i, 1))->entries, i);
        fmpz_sub(traces + 1, traces + 1, sum);
    }
    return traces;
}

/* Roughly the bits in the largest eigenvalue: those that a vector gains at its second product. */
static slong likely_radius_bits(const fmpz_mat_t A)
{
    SCOPE;
    fmpz_mat_struct *x = scoped_probes(A->r, 1, 0);

    fmpz_mat_mul(x, A, x);

    const slong before = mat_bits(x);

    fmpz_mat_mul(x, A, x);
    return FLINT_MAX(mat_bits(x) - before, 0);
}

/* The eigenvalues may be far smaller than the entries. Then the powers of A grow slowly, and their bounds
   give a better one: the sum of the coefficients' magnitudes is between Mahler's measure and 2^n times that,
   and the measure for A^s is the s-th power of that for A. Squaring stops when it saves fewer primes than it
   costs. */
static slong sharpened_bits(const fmpz_mat_t A, slong bits)
{
    SCOPE;
    const slong n = A->r, least_gain = tuning.mat_orthogonal_primes * NMOD_MAT_BITS;

    if (bits < 4 * n + 2 * least_gain || 2 * n * (likely_radius_bits(A) + 1) > bits)
        return bits;

    fmpz_mat_struct *power = scoped_fmpz_mat_copy(A);

    for (slong s = 2, before = WORD_MAX; (before - bits) / 2 > FLINT_MAX(least_gain, bits / 8); s *= 2) {
        before = bits;
        fmpz_mat_sqr(power, power);
        bits = FLINT_MIN(n + ceil_div(mat_charpoly_bits(power), s), before);
    }
    return bits;
}

/* With rank r, only the top r + 2 coefficients need be found: they make a polynomial that vanishes at A, and
   which the recurrence divides. Unless that is nearly all of it, each prime takes Hessenberg's form. */
void mat_charpoly_by_primes(fmpz *poly, poly_job *job)
{
    SCOPE;
    const slong n = job->A->r, found = job->degree;
    const slong rank = found > 0 && found < n - TRACES ? fmpz_mat_rank(job->A) : n,
                order = FLINT_MIN(rank + 1, n);
    const slong by_rank = rank * (job->source.bits + ceil_log2(n)) + 1,
                by_lengths = mat_charpoly_bits(job->A);
    const slong bits = sharpened_bits(job->A, FLINT_MIN(by_rank, by_lengths));
    const bool recurs = found > 0 && found >= order - TRACES;

    job->length = recurs ? 2 * order : 0;
    job->traces = recurs && found < order ? scoped_traces(job->A) : NULL;
    job->degree = recurs ? order : n;
    _fmpz_vec_zero(poly, n - job->degree);

    const nmod_problem problem = scoped_poly_problem(poly + n - job->degree, job, bits, bits);

    nmod_solve(&problem);
}

static void charpoly_of_block(fmpz *poly, const fmpz_mat_t A)
{
    FLOAT_SCOPE;

    if (mat_prefers_no_primes(A) || !primes_reach(A->r * (mat_bits(A) + ceil_log2(A->r)))) {
        mat_charpoly_without_primes(poly, A);
        return;
    }

    poly_job job = scoped_poly_job(A);

    if (A->r >= tuning.mat_recurrence_dimension)
        poly_job_probe(&job);
    mat_charpoly_by_primes(poly, &job);
}

/* The product for blocks [first, end). */
static void charpoly_of_blocks(fmpz *poly, const fmpz_mat_t A, const mat_blocks *blocks, slong first,
                               slong end)
{
    SCOPE;

    if (end == first + 1) {
        charpoly_of_block(poly, scoped_diagonal_block(A, blocks, first));
        return;
    }

    const slong middle = (first + end) / 2, *starts = blocks->starts;
    const slong low = starts[middle] - starts[first] + 1, high = starts[end] - starts[middle] + 1;
    fmpz *f = scoped_fmpz_vec(low + high), *g = f + low;

    charpoly_of_blocks(f, A, blocks, first, middle);
    charpoly_of_blocks(g, A, blocks, middle, end);
    _fmpz_poly_mul(poly, low < high ? g : f, FLINT_MAX(low, high), low < high ? f : g, FLINT_MIN(low, high));
}

slong mat_charpoly(fmpz *poly, const fmpz_mat_t A)
{
    if (A->r == 2 || A->r == 3) {
        mat_charpoly_by_minors(poly, A);
        return A->r + 1;
    }

    SCOPE;
    const mat_blocks blocks = scoped_blocks(A, tuning.mat_berkowitz_dimension);

    charpoly_of_blocks(poly, A, &blocks, 0, blocks.count);
    return A->r + 1;
}

static slong into_array(const char *function, slong (*compute)(fmpz *, const fmpz_mat_t), fmpz *poly,
                        const fmpz_mat_t A)
{
    SCOPE;

    mat_check_square(function, A);
    return compute(poly, scoped_mat_apart(A, &(fmpz_mat_struct){poly, 1, A->r + 1, A->r + 1}));
}

static void into_poly(const char *function, slong (*compute)(fmpz *, const fmpz_mat_t), fmpz_poly_t poly,
                      const fmpz_mat_t A)
{
    mat_check_square(function, A);

    poly_output output = poly_begin_output(function, poly, A->r + 1);
    const slong length = compute(poly->coeffs, A);

    _fmpz_vec_zero(poly->coeffs + length, output.length - length);
    poly_finish_output(&output);
}

void _fmpz_mat_charpoly(fmpz *poly, const fmpz_mat_t A)
{
    into_array(__func__, mat_charpoly, poly, A);
}

void fmpz_mat_charpoly(fmpz_poly_t poly, const fmpz_mat_t A)
{
    into_poly(__func__, mat_charpoly, poly, A);
}

slong _fmpz_mat_minpoly(fmpz *poly, const fmpz_mat_t A)
{
    return into_array(__func__, mat_minpoly, poly, A);
}

void fmpz_mat_minpoly(fmpz_poly_t poly, const fmpz_mat_t A)
{
    into_poly(__func__, mat_minpoly, poly, A);
}
