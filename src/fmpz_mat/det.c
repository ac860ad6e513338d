/* det A = den * cofactor, where den is the denominator of one solution. For most matrices the cofactor is
   tiny, and a tight bound on the determinant shows that with few primes. */
#include "fmpz_mat/lattice.h"

static bool cofactor_of(float *cofactor, double det, const fmpz *den, nmod_field field)
{
    const double divisor = field_of_fmpz(den, field);

    if (divisor != 0)
        *cofactor = (float)field_mul(det, field_inverse(divisor, field), field);
    return divisor != 0;
}

typedef struct {
    const nmod_source *A;
    const fmpz *den;
} cofactor_job;

static unsigned cofactor_images(void *arg, float *const *rows, const nmod_field *fields, slong count)
{
    const cofactor_job *job = arg;
    double dets[NMOD_MAT_UNIT];
    unsigned divisors = 0;

    nmod_source_dets(dets, job->A, fields, count);
    for (slong k = 0; k < count; k++)
        divisors |= (unsigned)!cofactor_of(rows[k], dets[k], job->den, fields[k]) << k;
    return divisors;
}

static double image_terms(const nmod_source *A)
{
    const double n = (double)A->r;

    return 10000 + 1.5 * n * (double)A->digits +
           (nmod_source_suits_lanes(A) ? n * (n * (0.6 * n + 8) + 700) : nmod_lu_terms(A->r));
}

static nmod_problem cofactor_problem(fmpz_t cofactor, cofactor_job *job, const prime_iterator *primes)
{
    const bool lanes = nmod_source_suits_lanes(job->A);

    return (nmod_problem){.length = 1,
                          .primes = primes,
                          .known.length = 1,
                          .nanoseconds = nmod_mat_ns(image_terms(job->A)),
                          .batch = lanes ? NMOD_MAT_UNIT : nmod_source_batch(job->A),
                          .whole_batches = lanes,
                          .job = job,
                          .images = cofactor_images,
                          .result = cofactor};
}

/* The inverse is the result over den. */
static fmpz_mat_struct *scoped_inverse(fmpz_t den, factored_mat F)
{
    fmpz_mat_struct *X = scoped_fmpz_mat(F.A->r, F.A->r);
    SCOPE;
    fmpz_mat_struct *one = scoped_fmpz_mat(F.A->r, F.A->r);

    F.dets = NULL;
    fmpz_mat_one(one);
    mat_solve_factored(X, den, &F, one);
    return X;
}

/* If A X = d I, then the rows of A generate the v with v X = 0 modulo d. So the magnitude of the determinant
   is the number of combinations of the rows of X modulo d. An odd prime gives its sign. */
static void det_by_inverse(fmpz_t det, const factored_mat *F)
{
    SCOPE;
    const slong n = F->A->r;
    fmpz *den = scoped_fmpz(), *orders = scoped_fmpz_vec(n);
    const fmpz_mat_struct *X = scoped_inverse(den, *F);
    fmpz_mat_struct *H = scoped_fmpz_mat(n, n);

    hnf_modulo(H, X, den);
    for (slong j = 0; j < n; j++, poll_interrupt())
        fmpz_divexact(orders + j, den, fmpz_mat_entry(H, j, j));
    _fmpz_vec_prod(det, orders, n);
    if (field_mul(field_of_fmpz(det, F->lu.field) - nmod_lu_det(&F->lu), 1, F->lu.field) != 0)
        fmpz_neg(det, det);
}

/* The inverse is worth having if a solution needed this many times fewer bits than are missing, and at most
   this many times the room of an entry. */
#define INVERSE_RATIO 8

static bool has_small_inverse(const factored_mat *F, slong missing)
{
    return F->lifted_bits < FLINT_MIN(missing / INVERSE_RATIO, INVERSE_RATIO * (F->source.bits + FLINT_BITS));
}

static double primes_ns(const nmod_problem *problem, slong bits)
{
    return (double)bits / NMOD_MAT_BITS * (double)problem->nanoseconds;
}

/* A Hermite form may take a product modulo den for each term of an elimination. */
static double hermite_ns(const factored_mat *F, const fmpz_t den)
{
    const double n = (double)F->A->r;

    return 2 * n * n * n * (double)product_ns(entry_bits(*den), entry_bits(*den));
}

#define GLIMPSE_BITS 160

/* Whether a few primes suggest that the cofactor is small. If so, the result is the likely one. */
static bool seems_small(nmod_problem cofactor)
{
    cofactor.bits = GLIMPSE_BITS;
    nmod_solve(&cofactor);
    return entry_bits(*cofactor.result) < GLIMPSE_BITS - NMOD_MAT_BITS;
}

/* Dividing out a cofactor of that many bits takes a Hermite form, and lengthens the entries. */
static bool repays_lifting(const factored_mat *F, const nmod_problem *problem, slong cofactor_bits)
{
    const double ns = (double)nmod_mat_ns(mat_unimodular_terms(F)) * (1 + (double)cofactor_bits / 32);

    return ns * (double)tuning.mat_unimodular_percent <
           100 * primes_ns(problem, problem->bits - GLIMPSE_BITS);
}

/* A bound on the determinant, which is improved if that costs less than the primes for `missing` bits. */
static slong best_bits(const factored_mat *F, slong missing)
{
    const slong n = F->A->r;
    const double cost =
        (double)tuning.mat_orthogonal_primes * (nmod_lu_terms(n) + (double)(n * F->source.digits));
    const slong tight = (double)missing * image_terms(&F->source) > NMOD_MAT_BITS * cost
                            ? mat_orthogonal_bits(F->A)
                            : WORD_MAX;

    return FLINT_MIN(tight, F->minor_bits);
}

/* As mat_det_and_solve. If x is NULL it always finds the determinant, and then b may be NULL too. */
static bool det_by_primes(fmpz_t det, fmpz_mat_t x, fmpz_t den, factored_mat *F, const fmpz_mat_t b)
{
    SCOPE;
    cofactor_job job = {&F->source, den};
    fmpz *cofactor = scoped_fmpz();
    nmod_problem problem = cofactor_problem(cofactor, &job, &F->primes);

    F->dets = SCOPED(double, MAX_LIFTING_PRIMES);
    F->det_fields = SCOPED(nmod_field, MAX_LIFTING_PRIMES);
    F->dets[0] = nmod_lu_det(&F->lu);
    F->det_fields[0] = F->lu.field;
    F->det_count = 1;
    fmpz_one(den);
    if (b)
        mat_solve_factored(x, den, F, b);

    /* The cofactor is below 2^(bound - bits of den + 1). */
    const slong known = entry_bits(*den) - 1;
    slong missing = F->minor_bits - known + 2;

    if (b && has_small_inverse(F, missing)) {
        const bool modular = hermite_ns(F, den) < primes_ns(&problem, missing);

        if (modular && x) {
            scoped_inverse(det, *F);
            return false;
        }

        /* With a small cofactor, the Hermite form costs next to nothing. */
        if (modular || seems_small(problem)) {
            det_by_inverse(det, F);
            return true;
        }
    }
    for (slong k = 0; k < F->det_count && (k == 0 || missing > 0); k++, missing -= NMOD_MAT_BITS - 1)
        cofactor_of(scoped_nmod_row(&problem.known, F->det_fields[k]), F->dets[k], den, F->det_fields[k]);
    problem.bits = (b ? best_bits(F, missing) : F->minor_bits) - known;
    if (b && repays_lifting(F, &problem, 0) && seems_small(problem) &&
        repays_lifting(F, &problem, entry_bits(*cofactor))) {
        fmpz_mul(cofactor, cofactor, den);
        if (mat_has_index(F, cofactor)) {
            fmpz_swap(det, cofactor);
            return true;
        }
    }
    nmod_solve(&problem);
    fmpz_mul(det, cofactor, den);
    return true;
}

bool mat_det_and_solve(fmpz_t det, fmpz_mat_t x, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t b)
{
    FLOAT_SCOPE;
    factored_mat F;
    mat_fflu small;

    if (scoped_fflu(&small, A, b, A->r, tuning.mat_fflu_solve)) {
        mat_fflu_det(det, &small);
        mat_back_substitute(x, den, &small, true);
    } else if (scoped_factor_regular(&F, A)) {
        F.source = scoped_nmod_source(A, false);
        F.minor_bits = mat_minor_bits(A);
        return det_by_primes(det, x, den, &F, b);
    }
    return true;
}

static void det_of_large(fmpz_t det, const fmpz_mat_t A)
{
    FLOAT_SCOPE;
    factored_mat F;

    if (!scoped_factor_regular(&F, A)) {
        fmpz_zero(det);
        return;
    }
    F.source = scoped_nmod_source(A, false);
    F.minor_bits = mat_minor_bits(A);

    const bool divisor = mat_lifting_terms(&F) * (double)tuning.mat_divisor_percent <
                         100 * image_terms(&F.source) * (double)F.minor_bits / NMOD_MAT_BITS;

    det_by_primes(det, NULL, scoped_fmpz(), &F, divisor ? scoped_probes(A->r, 1, 0) : NULL);
}

static void det_of_block(fmpz_t det, const fmpz_mat_t A)
{
    SCOPE;
    mat_fflu small;

    if (A->r <= 4)
        mat_det_by_minors(det, A);
    else if (scoped_fflu(&small, A, NULL, A->r, tuning.mat_fflu_det))
        mat_fflu_det(det, &small);
    else
        det_of_large(det, A);
}

static void det_by_blocks(fmpz_t det, const fmpz_mat_t A)
{
    const mat_blocks blocks = scoped_blocks(A, tuning.mat_fflu_det);

    if (blocks.count == 1) {
        det_of_block(det, A);
        return;
    }

    fmpz *dets = scoped_fmpz_vec(blocks.count);

    for (slong k = 0; k < blocks.count && (k == 0 || dets[k - 1] != 0); k++) {
        SCOPE;

        det_of_block(dets + k, scoped_diagonal_block(A, &blocks, k));
    }
    _fmpz_vec_prod(det, dets, blocks.count);
}

/* Larger entries in what sparse elimination leaves would raise Hadamard's bound by more than it saves. */
#define SPARSE_BITS 8

void fmpz_mat_det(fmpz_t det, const fmpz_mat_t A)
{
    if (A->r <= 4 && A->r == A->c) {
        mat_det_by_minors(det, A);
        return;
    }
    mat_check_square(__func__, A);

    SCOPE;
    const unit_elimination units = scoped_without_units(A, SPARSE_BITS);

    det_by_blocks(det, units.rest);
    if (units.negated)
        fmpz_neg(det, det);
}

void fmpz_mat_det_divisor(fmpz_t d, const fmpz_mat_t A)
{
    SCOPE;

    mat_check_square(__func__, A);
    fmpz_mat_solve(scoped_fmpz_mat(A->r, 1), d, A, scoped_probes(A->r, 1, 0));
}

/* There are 1077871 primes below 2^24. */
#define SHARED_PRIMES (WORD(1) << 20)

void chert_mat_det_residue(fmpz_t residue, fmpz_t modulus, const fmpz_mat_struct *A, slong first, slong count)
{
    FLOAT_SCOPE;
    const char *function = OWN_NAME(chert_mat_det_residue);
    prime_iterator primes = prime_sequence(NMOD_MAT_BITS);

    mat_check_square(function, A);
    if (first < 0 || count < 0)
        error_raise(FLINT_DOMERR, function, "the range of primes is negative");
    if (count > SHARED_PRIMES - first)
        error_raise(FLINT_OVERFLOW, function, "the range overflows the supply of %ld primes", SHARED_PRIMES);
    if (count == 0) {
        fmpz_zero(residue);
        fmpz_one(modulus);
        return;
    }
    for (slong k = 0; k < first; k++, poll_interrupt())
        prime_next(&primes);

    fmpz *found = scoped_fmpzs(2), *product = found + 1, *factors = SCOPED(fmpz, count);
    const nmod_source source = scoped_nmod_source(A, false);
    cofactor_job job = {&source, &(fmpz){1}};
    nmod_problem problem = cofactor_problem(found, &job, &primes);
    prime_iterator ahead = primes;

    for (slong k = 0; k < count; k++, poll_interrupt())
        factors[k] = (slong)prime_next(&ahead);
    _fmpz_vec_prod(product, factors, count);

    /* Every prime has over 16 bits, so just these reach this bound. */
    problem.bits = entry_bits(*product) - 8;
    nmod_solve(&problem);
    fmpz_mod(residue, found, product);
    fmpz_swap(modulus, product);
}
