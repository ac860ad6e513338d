/* Bands of columns are lifted apart, which keeps their residues in cache and gives each thread its own. Each
   finds what its own denominator needs beyond s->den. With further equations, each is checked and dropped. */
#include "fmpz_mat/solution.h"

typedef struct {
    const solution *s;
    const lifter *L;
    const fmpz_mat_struct *B;
    slong bits, width;
    fmpz *dens;
    const equations *further;
    atomic_bool fails;
} band_job;

static void lift_columns(solution *band, const band_job *job, const fmpz_mat_t B)
{
    SCOPE;
    lifting run = scoped_lifting(job->L, B, job->s->den);

    for (slong bits = job->bits;; bits += bits / 4) {
        const nmod_join join = scoped_lift_to(&run, bits);

        fmpz_set(band->den, job->s->den);
        nmod_join_matrix(band->X, &join, 0, job->L->width, true);
        if (solution_settle(band, join.modulus, &(fmpz){1}, 0))
            return;
    }
}

static void lift_band(void *arg, slong index)
{
    SCOPE;
    band_job *job = arg;
    const fmpz_mat_struct *B = COLUMN_BAND(job->B, job->width, index);
    solution band = *job->s;

    if (job->fails)
        return;
    band.X = job->further ? scoped_fmpz_mat(B->r, B->c) : COLUMN_BAND(job->s->X, job->width, index);
    band.den = job->dens + index;
    lift_columns(&band, job, B);
    if (job->further &&
        !mat_solves(job->further->A, band.X, band.den, COLUMN_BAND(job->further->B, job->width, index)))
        job->fails = true;
}

static void complete_band(void *arg, slong index)
{
    const band_job *job = arg;
    fmpz *factor = job->dens + index;

    fmpz_divexact(factor, job->s->den, factor);
    if (!fmpz_is_one(factor))
        fmpz_mat_scalar_mul_fmpz(COLUMN_BAND(job->s->X, job->width, index),
                                 COLUMN_BAND(job->s->X, job->width, index), factor);
}

/* The bands under way take about as much room as twice the inputs and the answer, or a little. */
static slong band_columns(const factored_mat *F, const band_job *job, slong threads)
{
    const double n = (double)job->B->r, others = job->further ? (double)job->further->A->r : 0,
                 m = (double)job->B->c, answer = (double)job->bits / 8 + 32;
    const double inputs = (n + others) * (n + m) * (8 + (double)F->source.row_bits / n / 8);
    const double room = 2 * inputs + (job->further ? 0 : 2 * n * m * answer) + (double)tuning.mat_spare_bytes;
    const double each = (double)job->L->width * ((double)(32 * (job->L->p + job->L->q)) + 4 * answer / 3) +
                        2 * others * answer;
    const slong most = tuning.mat_band_columns * FLINT_MAX(tuning.field_block_lines / job->B->r, 1);
    const slong fitting = (slong)FLINT_MIN(room / each / (double)threads, (double)most);

    return FLINT_MIN(round_up(fitting + 1, NMOD_MAT_UNIT), most);
}

bool solution_by_bands(const solution *s, const factored_mat *F, const lifter *L, const fmpz_mat_t B,
                       slong bits, const equations *further)
{
    band_job job = {s, L, B, bits, .further = further};
    const slong m = job.B->c;
    const slong ns = nmod_mat_ns(lifting_step_terms(F, job.L->p, m) * (double)job.bits /
                                 (double)(job.L->p * NMOD_MAT_BITS));

    job.width = band_width(m, band_columns(F, &job, parallel_threads(ns)), ns);

    const slong count = ceil_div(m, job.width);

    job.dens = scoped_fmpz_vec(count);
    parallel_for(lift_band, &job, count, ns);
    if (job.further)
        return !job.fails;
    _fmpz_vec_lcm(job.s->den, job.dens, count);
    parallel_for(complete_band, &job, count, job.B->r * m * product_ns(job.bits, 1));
    return true;
}
