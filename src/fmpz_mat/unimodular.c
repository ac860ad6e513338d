/* Proving a determinant that is far below its bound. A matrix is unimodular if its inverse is integral, which
   Pauderis and Storjohann's lifting shows in a logarithmic number of products. See "Small determinants" in
   doc/algorithms/linear-algebra.md. */
#include "fmpz_mat/lattice.h"
#include "fmpz_mat/lift.h"

/* The base has this many bits, so that it is at least 4 n^2 |A|. */
static slong base_bits(const factored_mat *F)
{
    return F->source.bits + 2 * ceil_log2(F->A->r) + 3;
}

static slong base_primes(const factored_mat *F)
{
    return (base_bits(F) + base_bits(F) / 256) / NMOD_MAT_BITS + 1;
}

/* The steps after which the precision is past 4 times a number of that many bits. */
static slong steps_for(const factored_mat *F, slong bits)
{
    return ceil_log2((bits + 2) / (base_bits(F) - 1) + 2);
}

double mat_unimodular_terms(const factored_mat *F)
{
    const slong primes = base_primes(F);

    return primes > MAX_LIFTING_PRIMES
               ? INFINITY
               : lifter_terms(F, primes) +
                     2.5 * (double)steps_for(F, F->lifted_bits) * lifting_step_terms(F, primes, F->A->r);
}

/* The residual R has panels for each prime. A step makes the next from bands of its columns. */
typedef struct {
    const lifter *L;
    float *R, *next;
    slong width;
    atomic_bool remains;
} squaring_job;

static void square_band(void *arg, slong index)
{
    SCOPE;
    squaring_job *job = arg;
    const lifter *L = job->L;
    const slong n = L->n, left = index * job->width, size = nmod_panels_size(n);
    lifting run = scoped_empty_lifting(L, FLINT_MIN(job->width, n - left));
    const nmod_mat band = scoped_nmod_mat(run.columns, L->width);

    for (slong k = 0; k < L->p + L->q; k++) {
        const float *R = job->R + k * size;

        for (slong i = 0; i < band.r; i++)
            for (slong j = 0; j < n; j += NMOD_MAT_PANEL)
                nmod_mat_kernels()->from_floats(nmod_mat_row(band, i) + j,
                                                R + j * n + (left + i) * NMOD_MAT_PANEL, NMOD_MAT_PANEL);
        for (slong j = 0; j < n; j += NMOD_MAT_PANEL)
            nmod_panel_mul(
                (nmod_mat){nmod_mat_row(run.b, k) + j, band.r, FLINT_MIN(NMOD_MAT_PANEL, n - j), L->width}, 0,
                (nmod_mat){band.entries, band.r, n, band.stride}, R + j * n, L->fields[k]);
    }
    if (!lifting_replace_rhs(&run))
        job->remains = true;
    for (slong k = 0; k < L->p + L->q; k++, poll_interrupt())
        for (slong i = 0; i < band.r; i++)
            for (slong j = 0; j < n; j += NMOD_MAT_PANEL)
                nmod_mat_kernels()->to_floats(job->next + k * size + j * n + (left + i) * NMOD_MAT_PANEL,
                                              nmod_mat_row(run.b, k) + i * L->width + j, NMOD_MAT_PANEL);
}

/* I - A B = R M for some integer matrix B, where the precision M is squared at each step. */
static bool is_unimodular(factored_mat F)
{
    SCOPE;
    const slong n = F.A->r, primes = base_primes(&F), size = nmod_panels_size(n);

    if (primes > MAX_LIFTING_PRIMES)
        return false;
    F.dets = NULL;

    lifter *L = scoped_lifter(&F, primes, 0);

    scoped_widen(L, &F, primes);
    if (entry_bits(*L->P) < base_bits(&F))
        return false;

    const slong count = checked_length("a temporary matrix", L->p + L->q, size);
    const slong ns = nmod_mat_ns(2 * lifting_step_terms(&F, primes, n));
    squaring_job job = {L, SCOPED_ZEROS(float, count), SCOPED(float, count),
                        band_width(n, tuning.mat_band_columns, ns), true};

    for (slong k = 0; k < L->p + L->q; k++)
        for (slong i = 0; i < n; i++)
            job.R[k * size + (i & -NMOD_MAT_PANEL) * n + i * NMOD_MAT_PANEL + i % NMOD_MAT_PANEL] = 1;
    for (slong steps = steps_for(&F, F.minor_bits); steps > 0 && job.remains; steps--) {
        job.remains = false;
        parallel_for(square_band, &job, ceil_div(n, job.width), ns);
        FLINT_SWAP(float *, job.R, job.next);
    }
    return !job.remains;
}

/* Divides W by triangles whose lattices contain its own, if their indices multiply to |det|. */
static bool divide_out(fmpz_mat_t W, const fmpz_t det, factored_mat F)
{
    SCOPE;
    fmpz_mat_struct *T = scoped_fmpz_mat(W->r, W->r), *x = scoped_fmpz_mat(W->r, 1);
    fmpz *den = scoped_fmpzs(2), *rest = den + 1;

    F.dets = NULL;
    mat_solve_factored(x, den, &F, scoped_probes(W->r, 1, 0));
    if (!fmpz_divides(rest, det, den))
        return false;
    hnf_of_congruence(T, x->entries, den);
    triangle_divide(W, T);
    if (fmpz_is_pm1(rest))
        return true;
    fmpz_abs(rest, rest);
    hnf_modulo(T, W, rest);
    triangle_divide(W, T);
    triangle_index(den, T);
    return fmpz_equal(den, rest);
}

bool mat_has_index(const factored_mat *F, const fmpz_t det)
{
    if (fmpz_is_pm1(det))
        return is_unimodular(*F);

    SCOPE;
    fmpz_mat_struct *W = scoped_fmpz_mat_copy(F->A);
    factored_mat rest;

    if (*det == 0 || !divide_out(W, det, *F) || !scoped_factor_regular(&rest, W))
        return false;
    rest.source = scoped_nmod_source(W, false);
    rest.minor_bits = mat_minor_bits(W);
    return is_unimodular(rest);
}
