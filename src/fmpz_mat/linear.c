/* Small tools of linear algebra. */
#include "fmpz_mat/linear.h"
#include "fmpz/limb_loops.h"
#include "fmpz/mul.h"

typedef struct {
    const fmpz_mat_struct *A;
    _Atomic slong bits;
} bits_job;

static void measure_rows(void *arg, slong begin, slong end)
{
    bits_job *job = arg;

    for (slong i = begin; i < end; i++) {
        const slong bits = line_bits(fmpz_mat_row(job->A, i), 1, job->A->c);

        for (slong seen = job->bits; seen < bits && !atomic_compare_exchange_weak(&job->bits, &seen, bits);)
            ;
    }
}

slong mat_bits(const fmpz_mat_t A)
{
    bits_job job = {A, 0};

    if (fmpz_mat_is_empty(A))
        return 0;
    if (A->stride == A->c && A->r * A->c <= POLL_LIMBS / 8)
        return line_bits(A->entries, 1, A->r * A->c);
    parallel_ranges(measure_rows, &job, A->r, 1, A->r * A->c * (COEFF_IS_MPZ(*A->entries) ? 8 : 1) / 4);
    return job.bits;
}

slong product_ns(slong bits, slong other_bits)
{
    return 10 + limbs_mul_cost(bits / FLINT_BITS + 1, other_bits / FLINT_BITS + 1) / 1000;
}

typedef struct {
    const fmpz_mat_struct *X;
    void (*change)(fmpz *, const void *);
    const void *arg;
} change_job;

static void change_range(void *arg, slong begin, slong end)
{
    const change_job *job = arg;

    for (slong i = begin / job->X->c, j = begin % job->X->c; begin < end; i++, j = 0)
        for (; j < job->X->c && begin < end; j++, begin++)
            job->change(fmpz_mat_entry(job->X, i, j), job->arg);
}

void mat_change_entries(fmpz_mat_t X, void (*change)(fmpz *x, const void *arg), const void *arg,
                        slong nanoseconds)
{
    if (!fmpz_mat_is_empty(X))
        parallel_ranges(change_range, &(change_job){X, change, arg}, X->r * X->c, 1,
                        X->r * X->c * nanoseconds);
}

static void divide_entry(fmpz *x, const void *divisor)
{
    if (*x <= COEFF_MAX && *(const fmpz *)divisor <= COEFF_MAX)
        *x /= *(const fmpz *)divisor;
    else
        fmpz_divexact(x, x, divisor);
}

void mat_divide_entries(fmpz_mat_t X, const fmpz_t divisor)
{
    if (!fmpz_is_one(divisor))
        mat_change_entries(X, divide_entry, divisor, 2 * product_ns(mat_bits(X), entry_bits(*divisor)));
}

void mat_cancel(fmpz_mat_t X, fmpz_t den, fmpz_t common)
{
    if (fmpz_is_negative(*den))
        fmpz_neg(common, common);
    if (fmpz_is_one(common))
        return;
    for (slong i = 0; *common == -1 && i < X->r && X->c > 0; i++)
        _fmpz_vec_neg(fmpz_mat_row(X, i), fmpz_mat_row(X, i), X->c);
    if (*common == -1) {
        fmpz_neg(den, den);
    } else {
        mat_divide_entries(X, common);
        divide_entry(den, common);
    }
}

void mat_lowest_terms(fmpz_mat_t X, fmpz_t den)
{
    if (fmpz_is_one(den))
        return;

    SCOPE;
    fmpz *common = scoped_fmpz();
    const slong length = X->stride == X->c ? X->r * X->c : X->c, rows = length > X->c ? 1 : X->r;

    if (length == 0 || rows == 0)
        fmpz_abs(common, den);
    for (slong i = 0; i < rows && length > 0 && !fmpz_is_one(common); i++)
        _fmpz_vec_content_chained(common, fmpz_mat_row(X, i), length, i ? common : den);
    mat_cancel(X, den, common);
}

typedef struct {
    const fmpz_mat_struct *M, *A;
    const slong *rows, *columns;
} exchange_job;

static void exchange_rows(void *arg, slong begin, slong end)
{
    const exchange_job job = *(exchange_job *)arg;

    for (slong i = begin; i < end; i++) {
        fmpz *x = fmpz_mat_row(job.M, i), *y = fmpz_mat_row(job.A, job.rows ? job.rows[i] : i);

        for (slong j = 0, count = job.M->c; j < count; j++)
            fmpz_swap(x + j, y + job.columns[j]);
    }
}

void mat_exchange(fmpz_mat_t M, const fmpz_mat_t A, const slong *rows, const slong *columns)
{
    if (!fmpz_mat_is_empty(M))
        parallel_ranges(exchange_rows, &(exchange_job){M, A, rows, columns}, M->r, 1, 2 * M->r * M->c);
}

typedef struct {
    const fmpz_mat_struct *C, *A, *B;
    slong height;
} submul_job;

static void submul_band(void *arg, slong index)
{
    SCOPE;
    const submul_job *job = arg;
    const slong top = index * job->height, rows = FLINT_MIN(job->height, job->C->r - top);
    fmpz_mat_struct *A = MAT_WINDOW(job->A, top, 0, rows, job->A->c),
                    *C = MAT_WINDOW(job->C, top, 0, rows, job->C->c);

    if (fmpz_mat_is_zero(A))
        return;

    fmpz_mat_struct *product = scoped_fmpz_mat(C->r, C->c);

    fmpz_mat_mul(product, A, job->B);
    fmpz_mat_sub(C, C, product);
}

void mat_submul(fmpz_mat_t C, const fmpz_mat_t A, const fmpz_mat_t B)
{
    if (fmpz_mat_is_empty(C) || A->c == 0)
        return;

    const slong ns = C->r * C->c * (2 + A->c / 32), height = band_width(C->r, tuning.field_block_lines, ns);

    parallel_for(submul_band, &(submul_job){C, A, B, height}, ceil_div(C->r, height), ns);
}

fmpz_mat_struct *scoped_probes(slong rows, slong cols, ulong seed)
{
    fmpz_mat_struct *probes = scoped_fmpz_mat(rows, cols);
    flint_rand_t random;

    flint_rand_init(random);
    flint_rand_set_seed(random, seed, rows);
    for (slong k = 0; k < rows * cols; k++)
        probes->entries[k] = (slong)(n_randlimb(random) >> 56) - 128;
    return probes;
}

/* A guess at a common denominator of at most 22 - bits bits, for numerators of `bits`; or 0. */
static slong small_denominator(nmod_mat residues, nmod_field field, int bits)
{
    const slong most = WORD(1) << bits, most_den = WORD(1) << (NMOD_MAT_BITS - 2 - bits);
    slong den = 1;

    for (slong i = 0; i < residues.r; i++, poll_interrupt()) {
        for (slong j = 0; j < residues.c; j++) {
            const double residue = nmod_mat_row(residues, i)[j];
            slong a = (slong)fabs(den == 1 ? residue : field_mul(residue, (double)den, field));
            slong m = (slong)field.p, cofactor = 1, previous = 0;

            while (a > most) {
                previous += m / a * cofactor;
                m %= a;
                FLINT_SWAP(slong, m, a);
                FLINT_SWAP(slong, previous, cofactor);
            }
            if ((den *= cofactor) > most_den)
                return 0;
        }
    }
    return den;
}

bool mat_small_fractions(fmpz_mat_t X, fmpz_t den, nmod_mat residues, nmod_field field)
{
    slong small = small_denominator(residues, field, NMOD_MAT_BITS / 2 - 1);

    if (!small && !(small = small_denominator(residues, field, NMOD_MAT_BITS - 2)))
        return false;
    fmpz_set_si(den, small);
    FOR_ROWS (i, X) {
        if (small > 1)
            field_scale(nmod_mat_row(residues, i), (double)small, X->c, field);
        for (slong j = 0; j < X->c; j++)
            fmpz_set_small(fmpz_mat_entry(X, i, j), (slong)nmod_mat_row(residues, i)[j]);
    }
    mat_lowest_terms(X, den);
    return true;
}

bool mat_is_within_prime(const fmpz_mat_t X, const fmpz_t den, slong terms, slong bits, nmod_field field)
{
    return bits < NMOD_MAT_BITS && (double)((terms << mat_bits(X)) + *den) * (double)(1 << bits) < field.p;
}

typedef struct {
    const fmpz_mat_struct *A, *X, *B;
    const fmpz *den;
    slong width;
    atomic_bool fails;
} check_job;

static void check_band(void *arg, slong index)
{
    SCOPE;
    check_job *job = arg;
    const fmpz_mat_struct *B = COLUMN_BAND(job->B, job->width, index);

    if (job->fails)
        return;

    fmpz_mat_struct *product = scoped_fmpz_mat(B->r, B->c);

    fmpz_mat_mul(product, job->A, COLUMN_BAND(job->X, job->width, index));
    if (!fmpz_is_one(job->den))
        fmpz_mat_scalar_submul_fmpz(product, B, job->den);
    if (fmpz_is_one(job->den) ? !fmpz_mat_equal(product, B) : !fmpz_mat_is_zero(product))
        job->fails = true;
}

/* Long entries are checked in bands, each of which is enough work to repay converting A again. */
bool mat_solves(const fmpz_mat_t A, const fmpz_mat_t X, const fmpz_t den, const fmpz_mat_t B)
{
    if (fmpz_mat_is_empty(B))
        return true;

    const slong bits = entry_bits(*den) + 1,
                most = tuning.mat_band_columns * FLINT_MAX(8 * tuning.field_block_lines / bits, 1);
    const slong ns = nmod_mat_ns((double)(B->r * B->c) * (double)(A->c + 100) * (double)digit_count(bits));
    const slong width = band_width(B->c, most, ns);
    check_job job = {A, X, B, den, width, false};

    parallel_for(check_band, &job, ceil_div(B->c, width), ns);
    return !job.fails;
}

void mat_prepare_basis(const char *function, fmpz_mat_t K, slong length, slong count)
{
    mat_check_output(function, K, length, FLINT_MAX(K->c, count));
    fmpz_mat_zero(K);
}
