/* From integers to residues. */
#include "kernel/ntt.h"
#include "nmod_mat/integers.h"
#include "thread_support/parallel.h"

/* An integer of this many bits is exact in a double, with room to reduce it. */
#define WHOLE_BITS 50

/* Up to this many limbs are multiplied by their weights here, and GMP reduces longer integers. */
#define WEIGHED_LIMBS 32
#define FOLD_BITS 40

typedef struct {
    const fmpz_mat_struct *A;
    nmod_mat image;
    nmod_field field;
    slong fold_weight; /* of bit FOLD_BITS */
} single_job;

/* The weights of the limbs, which are found as they are needed. */
typedef struct {
    slong known;
    ulong weights[WEIGHED_LIMBS];
} limb_weights;

/* A congruent number below 2^48. */
static inline slong folded(slong x, slong weight)
{
    return (x >> FOLD_BITS) * weight + (x & ((WORD(1) << FOLD_BITS) - 1));
}

/* A congruent word. The top half of the sum is below 2^29. */
static slong weigh_limbs(const fmpz *x, const single_job *job, limb_weights *w)
{
    ulong word;
    const limb_view v = fmpz_view(*x, &word);
    uint128 sum = 0;

    if (v.size > WEIGHED_LIMBS) {
        poll_interrupt();
        return (slong)field_of_fmpz(x, job->field);
    }
    for (; w->known < v.size; w->known++)
        w->weights[w->known] =
            w->weights[w->known / 2] * w->weights[(w->known + 1) / 2] % (ulong)(slong)job->field.p;
    for (slong k = 0; k < v.size; k++)
        sum += (uint128)v.limbs[k] * w->weights[k];

    const slong value = (slong)(sum >> FLINT_BITS) * (slong)w->weights[1] +
                        (slong)((ulong)sum >> FOLD_BITS) * job->fold_weight +
                        (slong)((ulong)sum & ((UWORD(1) << FOLD_BITS) - 1));

    return v.negative ? -value : value;
}

static void set_rows(void *arg, slong begin, slong end)
{
    const single_job *job = arg;
    const slong n = job->A->c, weight = job->fold_weight;
    limb_weights w;

    w.known = 2;
    w.weights[0] = 1;
    w.weights[1] = (weight << (FLINT_BITS - FOLD_BITS)) % (slong)job->field.p;
    for (slong i = begin; i < end; i++) {
        const fmpz *x = fmpz_mat_row(job->A, i);
        double *row = nmod_mat_row(job->image, i);

        if (is_within(*x, WHOLE_BITS) && nmod_mat_kernels()->from_words(row, x, n, job->field))
            continue;
        memset(row + ((n - 1) & -NMOD_MAT_UNIT), 0, NMOD_MAT_UNIT * sizeof *row);
        _Pragma("GCC unroll 4") for (slong j = 0; j < n; j++)
        {
            row[j] = (double)(is_within(x[j], WHOLE_BITS)
                                  ? x[j]
                                  : folded(x[j] <= COEFF_MAX ? x[j] : weigh_limbs(x + j, job, &w), weight));
        }
        field_scale(row, 1, n, job->field);
    }
}

void nmod_mat_set(nmod_mat image, const fmpz_mat_t A, nmod_field field)
{
    single_job job = {A, image, field, (WORD(1) << FOLD_BITS) % (slong)field.p};

    if (!fmpz_mat_is_empty(A))
        parallel_ranges(set_rows, &job, A->r, 1, A->r * A->c * (COEFF_IS_MPZ(*A->entries) ? 5 : 1));
}

/* Booth's recoding needs no carries: a digit is its 24 bits, read as signed, plus the bit below them. */
static inline int32_t booth_digit(uint32_t window)
{
    return (((int32_t)window >> 7) + 1) >> 1;
}

void integer_digits(float *digits, slong step, const fmpz *x)
{
    ulong word;
    const limb_view v = fmpz_view(*x, &word);
    const slong count = digit_count(entry_bits(*x)), bytes = v.size * (slong)sizeof(ulong);
    const int32_t sign = v.negative ? -1 : 1;
    slong k = 1;

    _Static_assert(NMOD_MAT_BITS == 24 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
                   "a digit is three bytes");
    digits[0] = (float)(sign * booth_digit((uint32_t)v.limbs[0] << 8));
    for (const slong inner = FLINT_MIN(count, bytes / 3); k < inner; k++) {
        uint32_t window;

        memcpy(&window, (const char *)v.limbs + 3 * k - 1, sizeof window);
        digits[k * step] = (float)(sign * booth_digit(window));
    }
    if (k < count)
        digits[k * step] =
            (float)(sign * booth_digit((uint32_t)(v.limbs[v.size - 1] >> 8 * (3 * k + 7 - bytes))));
}

/* Sets up to three digits, but no more than `depth`, which is enough for x. */
static inline void word_digits(float *digits, slong step, slong x, slong depth)
{
    const slong half = WORD(1) << (NMOD_MAT_BITS - 1), high = (x + half) >> NMOD_MAT_BITS,
                top = depth > 2 ? (high + half) >> NMOD_MAT_BITS : 0;

    digits[0] = (float)(x - high * 2 * half);
    digits[step] = (float)(high - top * 2 * half);
    if (depth > 2)
        digits[2 * step] = (float)top;
}

slong line_bits(const fmpz *x, slong step, slong count)
{
    slong bits = 0;
    ulong small = step == 1 && count >= 16 && !COEFF_IS_MPZ(*x) ? ntt_kernels()->scan_words(x, count, &bits)
                                                                : UWORD_MAX;

    if (small <= COEFF_MAX)
        return bit_length(small);
    small = bits = 0;
    for (slong j = 0; j < count; j++, x += step) {
        if (COEFF_IS_MPZ(*x))
            bits = FLINT_MAX(bits, entry_bits(*x));
        else
            small |= FLINT_UABS(*x);
    }
    return FLINT_MAX(bits, bit_length(small));
}

typedef struct {
    const fmpz *entries;
    slong row_step, step, columns;
    source_row *rows;
    slong count, digits;
} source_job;

/* Leaves each row's bits in the place of its depth. */
static void measure_rows(void *arg, slong begin, slong end)
{
    const source_job *job = arg;

    for (slong i = begin; i < end; i++)
        job->rows[i].depth =
            job->columns ? line_bits(job->entries + i * job->row_step, job->step, job->columns) : 0;
}

static void split_rows(void *arg, slong begin, slong end)
{
    const source_job job = *(source_job *)arg;
    const slong stride = round_up(job.columns, NMOD_MAT_UNIT);

    for (slong i = begin; i < end; i++) {
        const source_row row = job.rows[i];
        const fmpz *x = job.entries + i * job.row_step;
        const slong whole = row.depth == 1 ? job.columns : 0;

        memset(row.digits + whole, 0, (row.depth * stride - whole) * sizeof(float));
        for (slong j = 0; j < whole; j++)
            row.digits[j] = (float)x[j * job.step];
        for (slong j = whole; j < job.columns; j++) {
            const fmpz entry = x[j * job.step];

            if (COEFF_IS_MPZ(entry))
                integer_digits(row.digits + j, stride, &entry);
            else
                word_digits(row.digits + j, stride, entry, row.depth);
            if (row.depth > NMOD_MAT_TERMS)
                poll_interrupt();
        }
    }
}

/* Counts the rows of A into the source, and leaves them without digits. */
static source_job measure(nmod_source *s, const fmpz_mat_t A, bool transposed)
{
    const slong count = transposed ? A->c : A->r;
    source_job job = {
        A->entries, transposed ? 1 : A->stride, transposed ? A->stride : 1, s->c, s->rows + s->r, count, 0};

    parallel_ranges(measure_rows, &job, count, 1, count * s->c / 2);
    for (slong i = 0; i < count; i++) {
        const slong bits = job.rows[i].depth;

        job.digits += job.rows[i].depth = digit_count(bits);
        s->bits = FLINT_MAX(s->bits, bits);
        s->row_bits += bits;
    }
    s->r += count;
    s->digits += job.digits;
    s->depth = digit_count(s->bits);
    return job;
}

/* The last row may be read as far as a whole panel. */
static void split(nmod_source *s, source_job job)
{
    for (slong i = 0; i < job.count; s->room += job.rows[i++].depth * round_up(s->c, NMOD_MAT_UNIT))
        job.rows[i].digits = s->room;
    memset(s->room, 0, NMOD_MAT_PANEL * sizeof *s->room);
    parallel_ranges(split_rows, &job, job.count, 1, job.digits * s->c);
}

static float *scoped_digits(slong rows, slong columns)
{
    return SCOPED(float, checked_length("a temporary matrix", rows, round_up(columns, NMOD_MAT_UNIT)) +
                             NMOD_MAT_PANEL);
}

nmod_source scoped_empty_source(slong room, slong columns, slong bits)
{
    return (nmod_source){.c = columns,
                         .rows = SCOPED(source_row, room),
                         .room = scoped_digits(room * digit_count(bits), columns)};
}

void nmod_source_append(nmod_source *source, const fmpz_mat_t A, bool transposed)
{
    split(source, measure(source, A, transposed));
}

nmod_source scoped_nmod_source(const fmpz_mat_t A, bool transposed)
{
    nmod_source source = {.c = transposed ? A->r : A->c,
                          .rows = SCOPED(source_row, transposed ? A->c : A->r)};
    const source_job job = measure(&source, A, transposed);

    source.room = scoped_digits(job.digits, source.c);
    split(&source, job);
    return source;
}

/* Four chains of products run side by side. */
const double *scoped_digit_weights(slong depth, const nmod_field *fields, slong count, slong j_step,
                                   slong k_step)
{
    double *powers = SCOPED(double, FLINT_MAX(depth, 1) * count);

    for (slong k = 0; k < count; k++) {
        double *x = powers + k * k_step;

        x[0] = 1;
        for (slong j = 1; j < depth; j++)
            x[j * j_step] = j <= 4 ? field_mul(x[(j - 1) * j_step], 1 << NMOD_MAT_BITS, fields[k])
                                   : field_mul(x[(j - 4) * j_step], x[4 * j_step], fields[k]);
    }
    return powers;
}

/* The images are either matrices or panels. */
typedef struct {
    const nmod_source *source;
    const nmod_field *fields;
    slong count;
    nmod_mat image;
    float *panels;
    slong plane;
    const double *powers;
} reduce_job;

/* Sets row k of R to the row's residues in field k. A few fields read the floats as they are, and more share
   a copy as doubles. */
static void reduce_row(nmod_mat R, const reduce_job *job, source_row row)
{
    const nmod_mat_kernel_table *kernels = nmod_mat_kernels();
    const slong stride = round_up(R.c, NMOD_MAT_UNIT), depth = job->source->depth;

    if (row.depth > 1 && R.r < NMOD_MAT_UNIT / 2) {
        for (slong j = 0; j < R.c; j += NMOD_MAT_PANEL)
            for (slong k = 0; k < R.r; k++)
                kernels->multiply_panel(nmod_mat_row(R, k) + j, 0, job->powers + k * depth, row.digits + j,
                                        stride, row.depth, R.c - j, job->fields[k]);
        return;
    }

    SCOPE;
    double *wide = SCOPED(double, row.depth *stride);

    kernels->from_floats(wide, row.digits, row.depth * stride);
    nmod_mat_multiply(&(nmod_product){R.entries, R.stride, job->powers, depth, 1, wide, stride, R.r,
                                      row.depth, R.c, job->fields, 1, 0, 1});
}

static void reduce_rows(void *arg, slong begin, slong end)
{
    SCOPE;
    const reduce_job *job = arg;
    const slong n = job->source->c, width = round_up(n, NMOD_MAT_PANEL);
    const nmod_mat R = {SCOPED_ZEROS(double, job->count *width), job->count, n, width};

    for (slong i = begin; i < end; i++) {
        reduce_row(R, job, job->source->rows[i]);
        for (slong k = 0; k < job->count; k++) {
            if (!job->panels)
                memcpy(nmod_mat_row(job->image, i) + k * job->plane, nmod_mat_row(R, k),
                       round_up(n, NMOD_MAT_UNIT) * sizeof(double));
            for (slong j = 0; job->panels && j < n; j += NMOD_MAT_PANEL)
                nmod_mat_kernels()->to_floats(job->panels + k * job->plane + j * n + i * NMOD_MAT_PANEL,
                                              nmod_mat_row(R, k) + j, NMOD_MAT_PANEL);
        }
    }
}

static void reduce(reduce_job job)
{
    SCOPE;
    const nmod_source *source = job.source;

    job.powers = scoped_digit_weights(source->depth, job.fields, job.count, 1, source->depth);
    parallel_ranges(
        reduce_rows, &job, source->r, 1,
        nmod_mat_ns((double)(source->digits + 8 * source->r) * (double)(source->c * (job.count + 2))));
}

void nmod_source_reduce(nmod_mat image, slong plane, const nmod_source *source, const nmod_field *fields,
                        slong count)
{
    reduce((reduce_job){source, fields, count, image, .plane = plane});
}

const float *scoped_source_panels(const nmod_source *source, const nmod_field *fields, slong count)
{
    const slong plane = nmod_panels_size(source->r);
    float *panels = SCOPED(float, checked_length("a temporary matrix", count, plane));

    reduce((reduce_job){source, fields, count, .panels = panels, .plane = plane});
    return panels;
}

nmod_mat scoped_nmod_images(const nmod_source *source, const nmod_field *fields, slong count)
{
    const slong stride = nmod_mat_stride(source->c), plane = source->r * stride;
    const nmod_mat first = {SCOPED(double, checked_length("a temporary matrix", count, plane)), source->r,
                            source->c, stride};

    nmod_source_reduce(first, plane, source, fields, count);
    return first;
}
