/* Solving a regular system to just the precision that its answer needs. One column is lifted until it shows
   its denominator. For many columns, a combination of them gives nearly all of that, and the rest is
   integers. */
#include "fmpz_mat/solution.h"

/* Reconstructs the watched entry from all the precision, and the others from as little as may do. */
static bool try_column(solution *s, lifting *run, const nmod_join *all, bool only_den)
{
    fmpz *t = scoped_fmpz_vec(3), *num = t + 1, *factor = t + 2;

    nmod_join_matrix(&(fmpz_mat_struct){t, 1, 1, 1}, all, s->watch, 0, false);
    if (only_den && is_sure(s, all->modulus))
        return solution_fraction(num, s->den, t, all->modulus, s);
    if (!solution_fraction(num, factor, t, all->modulus, s))
        return false;

    const slong reach = (slong)fmpz_bits(num), enough = precision_for(s, reach);
    const nmod_join joins[2] = {scoped_lift_to(run, enough), *all};

    /* A false fraction may fail at a higher precision. Its denominator would then look needed, and not be. */
    if (joins[0].terms > all->terms) {
        nmod_join_matrix(&(fmpz_mat_struct){t, 1, 1, 1}, joins, s->watch, 0, false);
        fmpz_submul(num, t, factor);
        if (!fmpz_divisible(num, joins[0].modulus))
            return false;
    }
    for (int k = 0; k < 1 + (joins[0].terms < all->terms); k++) {
        fmpz_one(s->den);
        nmod_join_matrix(s->X, joins + k, 0, 0, true);
        if (solution_settle(s, joins[k].modulus, factor, reach))
            return true;
    }
    return false;
}

/* Roughly, to join one entry and look for its fraction. */
static double attempt_ns(slong bits)
{
    return (double)(2000 + 3 * bits + 12 * product_ns(bits, bits));
}

/* Gives up past `most_bits`. Attempts come as often as their cost allows, beside that of the lifting. */
static bool lift_column(solution *s, factored_mat *F, const lifter *L, const fmpz_mat_t b, slong most_bits,
                        bool only_den)
{
    SCOPE;
    lifting run = scoped_lifting(L, b, &(fmpz){1});
    const slong sure = sure_bits(s);
    const slong step_ns = nmod_mat_ns(lifting_step_terms(F, L->p, 1));
    const double ns_per_bit = (double)step_ns / (double)(parallel_threads(step_ns) * L->p * NMOD_MAT_BITS);

    for (slong bits = FLINT_MIN(precision_for(s, SLACK_BITS), sure);;) {
        const nmod_join all = scoped_lift_to(&run, FLINT_MIN(bits, most_bits));

        bits = F->lifted_bits = (slong)fmpz_bits(all.modulus) - 1;
        if (try_column(s, &run, &all, only_den))
            return true;

        if (bits >= most_bits)
            return false;

        const double growth = sqrt(8 * attempt_ns(bits) / (1 + ns_per_bit * (double)bits));
        const slong next = bits + (slong)((double)bits * FLINT_MIN(FLINT_MAX(growth, 0.1), 3));

        bits = bits < sure && next + (next - bits) > sure ? sure : next;
    }
}

/* The number of primes in the base that lifts one column to `bits`, and `columns` to half of that, soonest.
 */
static slong best_base(const factored_mat *F, slong bits, slong columns)
{
    double least = INFINITY;
    slong best = 1;

    for (slong p = 1; p <= MAX_LIFTING_PRIMES; p += 1 + p / 4) {
        const double steps = (double)bits / (double)(p * NMOD_MAT_BITS);
        const double cost = lifter_terms(F, p) + steps * lifting_step_terms(F, p, 1) +
                            (columns ? steps / 2 * lifting_step_terms(F, p, columns) : 0);

        /* For a large matrix, a wider base must also repay its room. */
        if (cost > (F->A->r > tuning.field_block_lines ? 0.98 : 1) * least)
            break;
        least = cost;
        best = p;
    }
    return best;
}

double mat_lifting_terms(const factored_mat *F)
{
    const slong bits = 2 * F->minor_bits, p = best_base(F, bits, 0);

    return lifter_terms(F, p) + (double)bits / (double)(p * NMOD_MAT_BITS) * lifting_step_terms(F, p, 1) +
           2e6 * attempt_ns(bits) / (double)tuning.field_term_fs;
}

/* A narrower base goes first if this part of the cost of widening it would find a small answer. */
#define TRIAL_SHARE 0.25

/* Solves for one column, with a base that grows to `primes` unless the answer comes first. */
static const lifter *scoped_solve_column(solution *s, factored_mat *F, const fmpz_mat_t b, slong primes,
                                         slong rhs_bits, bool only_den)
{
    lifter *L = scoped_lifter(F, primes, rhs_bits);

    for (slong shift = (bit_length(primes) - 1) & -2; shift > 0; shift -= 2) {
        const slong p = primes >> shift;
        const double budget = TRIAL_SHARE * (lifter_terms(F, primes >> (shift - 2)) - lifter_terms(F, p));
        const slong bits = (slong)(budget / lifting_step_terms(F, p, 1)) * p * NMOD_MAT_BITS;

        if (bits >= 3 * precision_for(s, 0)) {
            scoped_widen(L, F, p);
            if (lift_column(s, F, L, b, bits, only_den))
                return L;
        }
    }
    scoped_widen(L, F, primes);
    lift_column(s, F, L, b, WORD_MAX, only_den);
    return L;
}

typedef struct {
    solution *s;
    const nmod_source *A, *B; /* B is NULL for the identity */
    const fmpz *known;        /* most of the denominator */
} images_job;

static unsigned solution_images(void *arg, float *const *rows, const nmod_field *fields, slong count)
{
    const images_job *job = arg;
    const nmod_mat A = scoped_nmod_images(job->A, fields, count),
                   B = job->B ? scoped_nmod_images(job->B, fields, count) : A;
    unsigned singular = 0;

    for (slong k = 0; k < count; k++) {
        SCOPE;
        const nmod_lu lu = scoped_nmod_lu(nmod_mat_plane(A, k), fields[k]);

        if (lu.rank < A.r) {
            singular |= 1U << k;
            continue;
        }

        const nmod_mat X = job->B ? scoped_nmod_solve(&lu, nmod_mat_plane(B, k)) : scoped_nmod_inverse(&lu);
        const slong width = round_up(X.c, NMOD_MAT_UNIT);

        for (slong i = 0; i < X.r; i++)
            nmod_mat_kernels()->to_floats(rows[k] + i * width, nmod_mat_row(X, i), width);
    }
    return singular;
}

static double image_terms(const factored_mat *F, slong columns)
{
    const double n = (double)F->A->r;

    return nmod_lu_terms(F->A->r) + n * ((n + 60) * (double)columns + (double)F->source.digits + 1500);
}

/* The denominator is multiplied in while joining. A few entries go first, to show most of what it lacks. */
static bool accepts_images(void *arg, nmod_join *join)
{
    const images_job *job = arg;
    solution *s = job->s, sample = *s;
    const slong width = round_up(s->X->c, NMOD_MAT_UNIT);
    fmpz *lacking = scoped_fmpz();

    sample.X = MAT_WINDOW(s->X, 0, 0, FLINT_MIN(s->X->r, 4), FLINT_MIN(s->X->c, 4));
    sample.watch = 0;
    fmpz_set(s->den, job->known);
    nmod_join_multiply(join, job->known);
    nmod_join_matrix(sample.X, join, 0, width, false);
    if (!solution_settle(&sample, join->modulus, &(fmpz){1}, 0))
        return false;
    fmpz_divexact(lacking, s->den, job->known);
    nmod_join_multiply(join, lacking);
    nmod_join_matrix(s->X, join, 0, width, false);
    return solution_settle(s, join->modulus, &(fmpz){1}, fmpz_is_one(lacking) ? 0 : mat_bits(sample.X));
}

static void solve_by_images(solution *s, const factored_mat *F, const fmpz_mat_t B, slong bits)
{
    const bool inverse = fmpz_mat_is_square(B) && fmpz_mat_is_one(B);
    const nmod_source rhs = inverse ? (nmod_source){0} : scoped_nmod_source(B, false);
    fmpz *known = scoped_fmpz();

    fmpz_set(known, s->den);
    nmod_solve(&(nmod_problem){.length = B->r * round_up(B->c, NMOD_MAT_UNIT),
                               .bits = WORD_MAX / 4,
                               .nanoseconds = nmod_mat_ns(image_terms(F, B->c)),
                               .batch = FLINT_MAX(nmod_source_batch(&F->source), nmod_source_batch(&rhs)),
                               .job = &(images_job){s, &F->source, inverse ? NULL : &rhs, known},
                               .images = solution_images,
                               .accepts = accepts_images,
                               .least_bits = bits});
}

/* Splitting B into digits takes quadratic time. If it is far longer than the inverse, multiplying by that is
 * sooner. */
static bool solve_by_inverse(const solution *s, factored_mat *F, const fmpz_mat_t B)
{
    SCOPE;
    const double bits = (double)s->b_bits, splitting = (double)(B->r * (B->c + 6)) * bits * bits / 500;

    if (s->b_bits < 4 * (s->minor_bits + SLACK_BITS) ||
        splitting < image_terms(F, B->r) * (double)(s->minor_bits + 8 * (slong)SLACK_BITS) / NMOD_MAT_BITS)
        return false;

    fmpz_mat_struct *identity = scoped_fmpz_mat(B->r, B->r), *inverse = scoped_fmpz_mat(B->r, B->r);

    fmpz_mat_one(identity);
    mat_solve_factored(inverse, s->den, F, identity);
    fmpz_mat_mul(s->X, inverse, B);
    mat_lowest_terms(s->X, s->den);
    return true;
}

static solution unsolved(fmpz_mat_t X, fmpz_t den, factored_mat *F, const fmpz_mat_t B)
{
    const slong n = B->r;

    /* For long entries their sizes are nearly as good as Hadamard's bound, and are known already. */
    if (F->minor_bits == 0)
        F->minor_bits = F->source.row_bits > FLINT_BITS * n ? F->source.row_bits + n * (ceil_log2(n) + 1) / 2
                                                            : mat_minor_bits(F->A);
    return (solution){X, den, n, F->source.bits + ceil_log2(n), mat_bits(B), F->minor_bits, 0};
}

/* Sets s->den from a combination of the columns, and *bits to the precision that the others should need. */
static const lifter *scoped_solve_combination(slong *bits, const solution *s, factored_mat *F,
                                              const fmpz_mat_t B, slong primes, slong rhs_bits)
{
    fmpz_mat_struct *b = scoped_fmpz_mat(B->r, 1);
    solution column = *s;

    fmpz_mat_mul(b, B, scoped_probes(B->c, 1, 0));
    column.X = scoped_fmpz_mat(B->r, 1);
    column.b_bits = mat_bits(b);

    const lifter *L = scoped_solve_column(&column, F, b, primes, rhs_bits, false);

    *bits = precision_for(s, mat_bits(column.X));
    fmpz_mat_zero(column.X);
    return L;
}

void mat_solve_factored(fmpz_mat_t X, fmpz_t den, factored_mat *F, const fmpz_mat_t B)
{
    SCOPE;
    solution s = unsolved(X ? X : scoped_fmpz_mat(B->r, 1), den, F, B);
    const slong m = B->c, sure = sure_bits(&s);
    slong bits;

    if (solve_by_inverse(&s, F, B))
        return;
    if (m == 1) {
        scoped_solve_column(&s, F, B, best_base(F, sure, 0), s.b_bits, !X);
        return;
    }

    const slong primes = best_base(F, sure, m);

    if (lifting_step_terms(F, primes, m) * (double)tuning.mat_lifting_percent <
        100 * (double)primes * image_terms(F, m)) {
        const lifter *L = scoped_solve_combination(&bits, &s, F, B, primes, s.b_bits);

        solution_by_bands(&s, F, L, B, bits, NULL);
        return;
    }
    {
        SCOPE;
        scoped_solve_combination(&bits, &s, F, B, best_base(F, sure, 0), 0);
    }
    solve_by_images(&s, F, B, bits);
}

bool mat_solution_extends(factored_mat *F, const fmpz_mat_t B, const equations *further)
{
    SCOPE;
    solution s = unsolved(NULL, scoped_fmpz(), F, B);
    slong bits;

    if (B->c <= NMOD_MAT_UNIT || s.b_bits > s.minor_bits) {
        mat_solve_factored(s.X = scoped_fmpz_mat(B->r, B->c), s.den, F, B);
        return mat_solves(further->A, s.X, s.den, further->B);
    }

    const lifter *L = scoped_solve_combination(&bits, &s, F, B, best_base(F, sure_bits(&s), B->c), s.b_bits);

    return solution_by_bands(&s, F, L, B, bits, further);
}
