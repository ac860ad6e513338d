/* The polynomials of a matrix modulo primes. Each is the recurrence of a sequence u A^i v, whose giant steps
   use a power of A that is made once, over the integers; or it comes from Hessenberg's form. */
#include "fmpz_mat/charpoly.h"

/* A recurrence is believed once it has held for this many further terms. */
#define SPARE_TERMS 8

/* Multiplies a divisor of the characteristic polynomial by the rest of it, which has degree TRACES or less.
 */
static void complete_by_traces(double *poly, slong degree, const poly_job *job, nmod_field field)
{
    const double trace = field_of_fmpz(job->traces, field), top = poly[degree - 1],
                 next = degree > 1 ? poly[degree - 2] : 0;
    const slong missing = job->degree - degree;
    double quotient[TRACES + 1] = {1, field_mul(-trace - top, 1, field)};

    quotient[2] = field_mul(field_of_fmpz(job->traces + 1, field) - next - top * quotient[1], 1, field);
    for (slong i = job->degree; i >= 0; i--) {
        double sum = 0;

        for (slong k = 0; k <= FLINT_MIN(missing, i); k++)
            sum += i - k <= degree ? poly[i - k] * quotient[missing - k] : 0;
        poly[i] = field_mul(sum, 1, field);
    }
}

static unsigned hessenberg_images(void *arg, float *const *rows, const nmod_field *fields, slong count)
{
    const poly_job *job = arg;
    const nmod_mat A = scoped_nmod_images(&job->source, fields, count);
    double *poly = scoped_nmod_mat(1, A.r + 1).entries;

    for (slong k = 0; k < count; k++) {
        nmod_mat_charpoly(poly, NULL, nmod_mat_plane(A, k), fields[k]);
        nmod_mat_kernels()->to_floats(rows[k], poly, A.r + 1);
    }
    return 0;
}

/* Sets the row from a recurrence, and returns false if that is too short. */
static bool set_image(float *row, double *poly, slong degree, poly_job *job, nmod_field field)
{
    if (degree < FLINT_MAX(job->degree - (job->traces ? TRACES : 0), 1))
        return false;
    if (degree < job->degree)
        complete_by_traces(poly, degree, job, field);
    if (degree > job->degree)
        job->outgrown = degree;
    nmod_mat_kernels()->to_floats(row, poly, job->degree + 1);
    return true;
}

static unsigned recurrence_images(void *arg, float *const *rows, const nmod_field *fields, slong count)
{
    poly_job *job = arg;
    const slong n = job->A->r, size = nmod_panels_size(n);
    const float *A = scoped_source_panels(&job->source, fields, count),
                *giant = scoped_source_panels(&job->giant, fields, count);
    double *poly = scoped_nmod_mat(1, n + 1).entries;
    unsigned short_ones = 0;

    for (slong k = 0; k < count; k++) {
        const slong degree =
            nmod_mat_recurrence(poly, n, A + k * size, giant + k * size, job->step, job->length, fields[k]);

        short_ones |= (unsigned)!set_image(rows[k], poly, degree, job, fields[k]) << k;
    }
    return short_ones;
}

/* The cost of one image, in products by a vector. */
static double recurrence_cost(const poly_job *job, slong step, slong bits)
{
    return (double)step + (double)job->length / (double)step + (double)digit_count(bits) / 2;
}

/* Whether the primes repay the product that takes a giant step from one power of those bits to another. */
static bool repays(const poly_job *job, slong primes, slong step, slong bits, slong next_step)
{
    const slong next_bits = bits * next_step / step;
    const double gain = recurrence_cost(job, step, bits) - recurrence_cost(job, next_step, next_bits);

    return gain * (double)primes > ((double)job->A->r / 3 + 100) * (double)digit_count(next_bits);
}

/* Digits of this many bits take four times the room of a word. */
#define LEAN_GIANT_BITS 180
#define GIANT_BANDS 16

/* The giant step is a power of `base`, which is squared for as long as it takes little room. The further
   products are made a band of columns at a time. */
static void scoped_giant_step(poly_job *job, slong primes)
{
    const slong n = job->A->r,
                roomy = tuning.mat_spare_bytes / (slong)sizeof(float) * NMOD_MAT_BITS / (n * n);
    const slong most =
        FLINT_MAX(FLINT_MIN(tuning.mat_giant_bits, FLINT_MAX(LEAN_GIANT_BITS, roomy)), 4 * job->source.bits);
    const slong most_squared =
        FLINT_MIN(FLINT_MAX(roomy / 3, SMALL_FMPZ_BITCOUNT_MAX - ceil_log2(n) / 2), most);
    fmpz_mat_struct *spare[3] = {scoped_shapeless_mat(), scoped_shapeless_mat(), scoped_shapeless_mat()};
    const fmpz_mat_struct *base = job->A;
    slong bits = job->source.bits, step = 1, factors = 1;

    for (; 2 * bits <= most_squared && repays(job, primes, step, bits, 2 * step); step *= 2) {
        mat_reshape(spare[0], n, n);
        fmpz_mat_sqr(spare[0], base);
        fmpz_mat_swap(spare[0], spare[2]);
        bits = mat_bits(base = spare[2]);
    }
    while ((factors + 1) * bits <= most &&
           repays(job, primes, factors * step, factors * bits, (factors + 1) * step))
        factors++;
    job->step = factors * step;
    job->giant = scoped_empty_source(n, n, factors * bits + (factors - 1) * ceil_log2(n));

    /* Three of those bands, as integers, may take the spare room. */
    const slong fitting = tuning.mat_spare_bytes / (3 * n * (factors * bits / 8 + 40));
    const slong width =
        factors > 1 ? round_up(FLINT_MAX(n / GIANT_BANDS, fitting) + 1, tuning.mat_band_columns) : n;

    for (slong left = 0; left < n; left += width) {
        const fmpz_mat_struct *band = MAT_WINDOW(base, 0, left, n, FLINT_MIN(width, n - left));

        for (slong k = 1; k < factors; band = spare[k++ % 2]) {
            if (spare[k % 2]->c != band->c)
                mat_reshape(spare[k % 2], n, band->c);
            fmpz_mat_mul(spare[k % 2], base, band);
        }
        nmod_source_append(&job->giant, band, true);
    }
    for (int k = 0; k < COUNT_OF(spare); k++)
        mat_reshape(spare[k], 0, 0);
}

nmod_problem scoped_poly_problem(fmpz *poly, poly_job *job, slong bits, slong likely_bits)
{
    const double n = (double)job->A->r;
    double terms = n * n * (3 * n + 100);

    if (job->length > 0) {
        scoped_giant_step(job, likely_bits / NMOD_MAT_BITS + 1);
        terms = n * (3 * n * recurrence_cost(job, job->step, job->giant.bits) + 4000);
    }

    /* A batch of panels repays reading the digits only if it stays in cache, or they are many. */
    const bool lean =
        job->source.depth < NMOD_MAT_UNIT / 2 && n * n * 16 * NMOD_MAT_UNIT > (double)tuning.mat_spare_bytes;
    nmod_rows known = {.length = job->degree + 1};

    if (job->length > 0 && job->probe_length >= job->length &&
        !set_image(scoped_nmod_row(&known, job->probe_field), job->probe, job->probe_degree, job,
                   job->probe_field))
        known.count = 0;
    return (nmod_problem){.length = job->degree + 1,
                          .primes = &job->primes,
                          .known = known,
                          .bits = bits,
                          .nanoseconds = nmod_mat_ns(terms),
                          .batch = lean ? 1 : nmod_source_batch(job->length ? &job->giant : &job->source),
                          .job = job,
                          .images = job->length ? recurrence_images : hessenberg_images,
                          .result = poly};
}

void poly_job_probe(poly_job *job)
{
    SCOPE;
    const slong n = job->A->r;
    const nmod_field field = job->probe_field = field_next(&job->primes);
    const float *A = scoped_source_panels(&job->source, &field, 1);
    float *giant = SCOPED(float, nmod_panels_size(n));
    nmod_mat power = scoped_nmod_images(&job->source, &field, 1), square = scoped_nmod_mat(n, n);

    for (slong length = FLINT_MAX(job->length, WORD(4) * SPARE_TERMS), step = 1;; length *= 8) {
        length = length > n / 2 ? 2 * n : length;

        /* A square costs as much as n / 3 products by a vector. */
        for (; 3 * length > 2 * n * step; step *= 2) {
            nmod_mat_mul(square, power, power, field);
            FLINT_SWAP(nmod_mat, square, power);
        }
        nmod_panels_set(giant, power, NULL);

        const slong degree = nmod_mat_recurrence(job->probe, n, A, giant, step, length, field);

        job->probe_degree = degree;
        job->probe_length = length;
        job->degree = FLINT_MAX(job->degree, degree);
        if (length == 2 * n || 2 * degree + SPARE_TERMS <= length)
            break;
    }
    job->length = FLINT_MAX(job->length, FLINT_MIN(2 * job->degree + SPARE_TERMS, 2 * n));
}

poly_job scoped_poly_job(const fmpz_mat_t A)
{
    return (poly_job){A, scoped_nmod_source(A, false), .primes = prime_sequence(NMOD_MAT_BITS),
                      .probe = scoped_nmod_mat(1, A->r + 1).entries};
}
