/* Hermite forms of lattices that contain a known multiple of every vector. */
#include "fmpz_mat/lattice.h"

/* g is the gcd of m and the entries of x after the rows at hand, and c x = g modulo m. */
typedef struct {
    const fmpz_mat_struct *H;
    const fmpz *x, *m;
    fmpz *c, *g;
    slong first;
} congruence_job;

/* The entries after i become factor c modulo m. `to` may be c. */
static void set_multiple(fmpz *to, const congruence_job *job, slong i, const fmpz_t factor)
{
    SCOPE;
    fmpz *product = scoped_fmpz();

    for (slong j = i + 1; j < job->H->r; j++) {
        if (job->c[j]) {
            fmpz_mul(product, job->c + j, factor);
            fmpz_mod(to + j, product, job->m);
        }
    }
}

/* For entries that g divides. */
static void set_light_rows(void *arg, slong begin, slong end)
{
    SCOPE;
    const congruence_job *job = arg;
    fmpz *factor = scoped_fmpz();

    for (slong i = job->first + begin; i < job->first + end; i++, poll_interrupt()) {
        fmpz_divexact(factor, job->x + i, job->g);
        fmpz_neg(factor, factor);
        set_multiple(fmpz_mat_row(job->H, i), job, i, factor);
    }
}

void hnf_of_congruence(fmpz_mat_t H, const fmpz *x, const fmpz_t m)
{
    SCOPE;
    fmpz *t = scoped_fmpzs(6), *residue = t + 5;
    congruence_job job = {H, x, m, scoped_fmpz_vec(H->r), t + 4, 0};
    const slong ns = H->r / 2 + 3 * product_ns(entry_bits(*m), entry_bits(*m));

    fmpz_mat_one(H);
    fmpz_set(job.g, m);
    for (slong end = H->r;; end = job.first - 1) {
        for (job.first = end; job.first > 0 && fmpz_divisible(x + job.first - 1, job.g); poll_interrupt())
            job.first--;
        parallel_ranges(set_light_rows, &job, end - job.first, 1, (end - job.first) * ns);
        if (job.first == 0)
            break;

        const slong i = job.first - 1;

        fmpz_mod(residue, x + i, m);
        gcd_transform(t, job.g, job.g, residue);
        fmpz_set(fmpz_mat_entry(H, i, i), t + 3);
        set_multiple(fmpz_mat_row(H, i), &job, i, t + 2);
        set_multiple(job.c, &job, i, t);
        fmpz_mod(job.c + i, t + 1, m);
    }
    triangle_reduce(H);
}

/* From column `right` on, the rows of W have yet to lose Q times the rows of H from `left` on. */
typedef struct {
    const fmpz_mat_struct *H, *W;
    fmpz_mat_struct *Q;
    const fmpz *m;
    slong term_ns;
    slong left, right, column, row;
    fmpz *transform;
    slong *needed, count; /* rows whose entries in the column have its gcd with m */
} modular_job;

/* Adds multiples of the other needed rows of M to the first, in those columns. */
static void blend_rows(const modular_job *job, const fmpz_mat_t M, slong from, slong count)
{
    for (slong k = 1; k < job->count; k++)
        row_submul(fmpz_mat_entry(M, *job->needed, from), fmpz_mat_entry(M, job->needed[k], from), count,
                   &(fmpz){(slong)((ulong)k * UWORD(0x9e3779b97f4a7c15) >> 48)});
}

static void blend_columns(void *arg, slong begin, slong end)
{
    const modular_job *job = arg;

    blend_rows(job, job->W, job->column + begin, end - begin);
}

/* Brings those columns after the pivot up to date in the row, and mixes that with the pivot's. */
static void mix_columns(void *arg, slong begin, slong end)
{
    const modular_job *job = arg;
    const slong from = job->column + 1 + begin, count = end - begin, stale = FLINT_MAX(from, job->right);
    fmpz *x = fmpz_mat_row(job->W, job->row), *y = fmpz_mat_entry(job->H, job->column, from);

    for (slong i = job->left; i < job->column && stale < from + count; i++)
        row_submul(x + stale, fmpz_mat_entry(job->H, i, stale), from + count - stale,
                   fmpz_mat_entry(job->Q, job->row, i - job->left));
    _fmpz_vec_scalar_mod_fmpz(x + from, x + from, count, job->m);
    rows_transform(y, x + from, count, job->transform);
    _fmpz_vec_scalar_mod_fmpz(y, y, count, job->m);
    _fmpz_vec_scalar_mod_fmpz(x + from, x + from, count, job->m);
}

/* Past this many rows that each lower the gcd, a blend of them is sooner: it lacks few primes. */
#define UNBLENDED_ROWS 3

static void list_needed_rows(modular_job *job)
{
    fmpz *gcd = job->transform;

    fmpz_set(gcd, job->m);
    job->count = 0;
    for (slong i = 0; i < job->W->r && !fmpz_is_one(gcd); i++) {
        const fmpz *x = fmpz_mat_entry(job->W, i, job->column);

        if (*x != 0 && !fmpz_divisible(x, gcd)) {
            fmpz_gcd(gcd, gcd, x);
            job->needed[job->count++] = i;
            poll_interrupt();
        }
    }
}

/* The pivot's row starts as m times a unit vector, and takes in rows until it divides their whole column. */
static void find_pivot(modular_job *job)
{
    const slong j = job->column, rest = job->W->c - j - 1;
    fmpz *pivot = fmpz_mat_entry(job->H, j, j);

    list_needed_rows(job);
    if (job->count > UNBLENDED_ROWS) {
        blend_rows(job, job->Q, 0, j - job->left);
        parallel_ranges(blend_columns, job, rest + 1, NMOD_MAT_UNIT,
                        rest * job->count * FLINT_MAX(job->term_ns / 2, 8));
    }
    fmpz_set(pivot, job->m);
    for (slong k = 0; k < job->count; k++) {
        fmpz *x = fmpz_mat_entry(job->W, job->row = job->needed[k], j);

        if (*x == 0 || fmpz_divisible(x, pivot))
            continue;
        fmpz_mod(x, x, job->m);
        gcd_transform(job->transform, pivot, pivot, x);
        fmpz_zero(x);
        parallel_ranges(mix_columns, job, rest, NMOD_MAT_UNIT, rest * (j - job->left + 30) * job->term_ns);
        _fmpz_vec_zero(fmpz_mat_row(job->Q, job->row), job->Q->c);
    }
}

/* Only the column is reduced, so each step adds less than m^2 to the other entries. */
static void clear_column(void *arg, slong begin, slong end)
{
    const modular_job *job = arg;
    const slong j = job->column;

    for (slong i = begin; i < end; i++) {
        fmpz *x = fmpz_mat_entry(job->W, i, j), *quotient = fmpz_mat_entry(job->Q, i, j - job->left);

        fmpz_zero(quotient);
        if (*x) {
            fmpz_mod(x, x, job->m);
            row_reduce(x, fmpz_mat_entry(job->H, j, j), job->right - j, quotient);
        }
    }
}

void hnf_modulo(fmpz_mat_t H, const fmpz_mat_t A, const fmpz_t m)
{
    SCOPE;
    const slong n = A->c, bits = entry_bits(*m), width = panel_width(n, tuning.mat_hnf_panel_percent);
    fmpz_mat_struct *W = scoped_fmpz_mat(A->r, n);
    modular_job job = {H,
                       W,
                       scoped_fmpz_mat(A->r, width),
                       m,
                       bits <= 30 ? 1 : product_ns(bits, bits),
                       .transform = scoped_fmpzs(4),
                       .needed = SCOPED(slong, A->r)};

    fmpz_mat_scalar_mod_fmpz(W, A, m);
    fmpz_mat_zero(H);
    for (; job.left < n; job.left = job.right) {
        job.right = FLINT_MIN(job.left + width, n);
        for (job.column = job.left; job.column < job.right; job.column++) {
            find_pivot(&job);
            parallel_ranges(clear_column, &job, W->r, 1, W->r * (job.right - job.column + 10) * job.term_ns);
        }
        mat_submul(MAT_WINDOW(W, 0, job.right, W->r, n - job.right), job.Q,
                   MAT_WINDOW(H, job.left, job.right, width, n - job.right));
    }
    triangle_reduce(H);
}
