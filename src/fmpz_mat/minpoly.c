/* Minimal polynomials: recurrences give a lower bound on the degree and a candidate, which is then proved. */
#include "fmpz_mat/charpoly.h"

typedef struct {
    const nmod_source *A;
    const fmpz *poly;
    slong degree, count;
    const slong *generators;
    atomic_bool fails;
} proof_job;

/* Horner's rule, on the generators. */
static bool vanishes_at(const proof_job *job, nmod_mat A, nmod_field field)
{
    SCOPE;
    nmod_mat V = scoped_nmod_mat(job->count, A.c), next = scoped_nmod_mat(job->count, A.c);

    for (slong k = job->degree; k >= 0; k--, poll_interrupt()) {
        const double coefficient = field_of_fmpz(job->poly + k, field);

        if (k < job->degree)
            nmod_mat_mul(next, V, A, field);
        FLINT_SWAP(nmod_mat, V, next);
        for (slong i = 0; i < job->count; i++) {
            double *entry = nmod_mat_row(V, i) + job->generators[i];

            *entry = field_mul(*entry + coefficient, 1, field);
        }
    }
    for (slong k = 0; k < V.r * V.stride; k++)
        if (V.entries[k] != 0)
            return false;
    return true;
}

static unsigned proof_images(void *arg, float *const *rows, const nmod_field *fields, slong count)
{
    proof_job *job = arg;
    const nmod_mat A = scoped_nmod_images(job->A, fields, count);

    for (slong k = 0; k < count; k++) {
        if (!job->fails && !vanishes_at(job, nmod_mat_plane(A, k), fields[k]))
            job->fails = true;
        *rows[k] = 0;
    }
    return 0;
}

/* No entry of A^k, and no k-th power of an eigenvalue, exceeds the k-th power of this. */
static void largest_row_sum(fmpz_t largest, const fmpz_mat_t A)
{
    SCOPE;
    fmpz *sum = scoped_fmpz_vec(A->c + 1), *magnitudes = sum + 1;

    fmpz_zero(largest);
    FOR_ROWS (i, A) {
        _fmpz_vec_scalar_abs(magnitudes, fmpz_mat_row(A, i), A->c);
        _fmpz_vec_sum(sum, magnitudes, A->c);
        if (fmpz_cmp(sum, largest) > 0)
            fmpz_swap(sum, largest);
    }
}

/* Whether poly(A) = 0. Vectors that generate everything modulo a prime do so over the rationals. */
static bool annihilates(const fmpz *poly, poly_job *job, const fmpz_t norm)
{
    SCOPE;
    const slong n = job->A->r;
    const nmod_field field = field_next(&job->primes);
    slong *generators = SCOPED(slong, n);
    const slong count = nmod_mat_charpoly(SCOPED(double, n + 1), generators,
                                          scoped_nmod_images(&job->source, &field, 1), field);
    proof_job proof = {&job->source, poly, job->degree, count, generators, false};
    fmpz *bound = scoped_fmpz();

    for (slong k = job->degree; k >= 0; k--, poll_interrupt()) {
        fmpz_mul(bound, bound, norm);
        (fmpz_sgn(poly + k) < 0 ? fmpz_sub : fmpz_add)(bound, bound, poly + k);
    }
    nmod_solve(
        &(nmod_problem){.length = 1,
                        .bits = entry_bits(*bound),
                        .nanoseconds = nmod_mat_ns((double)(n * n) * (double)((count + 2) * job->degree)),
                        .batch = nmod_source_batch(&job->source),
                        .job = &proof,
                        .images = proof_images});
    return !proof.fails;
}

/* Coefficients that are this far below the modulus are put to the proof. */
#define SETTLED_BITS 12

/* The images see only its first member. */
typedef struct {
    poly_job job;
    fmpz *poly, *norm;
    bool proved;
} candidate_job;

static bool is_decided(void *arg, nmod_join *join)
{
    candidate_job *c = arg;

    if (c->job.outgrown > c->job.degree)
        return true;

    const slong size = _fmpz_vec_max_bits(c->poly, c->job.degree + 1);

    c->proved =
        FLINT_ABS(size) + SETTLED_BITS < entry_bits(*join->modulus) && annihilates(c->poly, &c->job, c->norm);
    return c->proved;
}

/* Tries the degree that the job has found. A monic polynomial of that degree with poly(A) = 0 is the minimal
   one. */
static bool minpoly_of_degree(candidate_job *c)
{
    SCOPE;

    largest_row_sum(c->norm, c->job.A);

    const slong most = c->job.degree * entry_bits(*c->norm) + SETTLED_BITS + 2;
    nmod_problem problem = scoped_poly_problem(c->poly, &c->job, most, most / 2);

    problem.accepts = is_decided;
    problem.least_bits = 1;
    nmod_solve(&problem);
    return c->proved;
}

/* The first relation among the powers of A, as columns. It has integer coefficients. */
static slong minpoly_by_powers(fmpz *poly, const fmpz_mat_t A)
{
    const slong n = A->r;
    fmpz_mat_struct *powers = scoped_fmpz_mat(n + 1, n * n);

    fmpz_mat_one(&(fmpz_mat_struct){powers->entries, n, n, n});
    for (slong k = 0; k < n; k++)
        fmpz_mat_mul(&(fmpz_mat_struct){fmpz_mat_row(powers, k + 1), n, n, n},
                     &(fmpz_mat_struct){fmpz_mat_row(powers, k), n, n, n}, A);

    const mat_echelon e = scoped_echelon(scoped_transposed_view(powers));

    for (slong k = 0; k < e.X->r; k++)
        fmpz_neg(poly + k, fmpz_mat_entry(e.X, k, 0));
    fmpz_one(poly + e.X->r);
    return e.X->r + 1;
}

slong mat_minpoly(fmpz *poly, const fmpz_mat_t A)
{
    FLOAT_SCOPE;
    const slong n = A->r;

    if (n <= 1)
        return mat_charpoly(poly, A);
    if (!primes_reach(n * (mat_bits(A) + ceil_log2(n) + 1)))
        return minpoly_by_powers(poly, A);

    candidate_job c = {scoped_poly_job(A), poly, scoped_fmpz(), false};

    /* After a failure, the sequences are as long as any recurrence needs. */
    for (poly_job *job = &c.job;; job->length = 2 * n) {
        poly_job_probe(job);
        if (job->degree == n && (mat_prefers_no_primes(A) || n < tuning.mat_recurrence_dimension ||
                                 scoped_blocks(A, 0).count > 1))
            return mat_charpoly(poly, A);
        if (job->degree == n)
            mat_charpoly_by_primes(poly, job);
        if (job->degree == n || (job->degree > 0 && minpoly_of_degree(&c)))
            return job->degree + 1;
        job->degree = FLINT_MAX(job->degree, job->outgrown);
    }
}
