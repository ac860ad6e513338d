#include "fmpz_mat/bareiss.h"
#include "fmpz/columns.h"
#include "fmpz/few_limbs.h"
#include "fmpz/signed_limbs.h"

static void eliminate_rows(void *arg, slong begin, slong end)
{
    const step_job job = *(step_job *)arg;
    const fmpz pivot = *job.pivot;

    for (slong i = begin; i < end; i++) {
        const fmpz *factor = job.column + i * job.column_stride;
        const fmpz f = *factor, large = FLINT_MAX(f, pivot);
        fmpz *x = job.rows + i * job.stride;
        slong j = 0;

        if (f == 0 && pivot == *job.previous.value)
            continue;
        if (is_within(f, 30) && is_within(pivot, 30) && job.previous.limit)
            for (; j < job.count && is_within(x[j], 30) && is_within(job.top[j], 30); j++)
                x[j] = (slong)((ulong)((pivot * x[j] - f * job.top[j]) >> job.previous.twos) *
                               job.previous.inverse);
        for (; j < job.count; j++) {
            if (FLINT_MAX(large, FLINT_MAX(x[j], job.top[j])) <= COEFF_MAX &&
                divide_words(x + j, (int128)pivot * x[j] - (int128)f * job.top[j], &job.previous))
                continue;
            fmpz_fmms(x + j, x + j, job.pivot, factor, job.top + j);
            if (!fmpz_is_one(job.previous.value))
                fmpz_divexact(x + j, x + j, job.previous.value);
            poll_interrupt();
        }
    }
}

/* A quotient of a few limbs is found modulo a power of two. Once the pivot and the multiplier are divided by
   the odd part of the previous pivot there, an entry takes two half products and a shift. */
#define MOST_LIMBS 10
#define EACH(i, count) _Pragma("GCC unroll 10") for (slong i = 0; (i) < (count); (i)++)

/* x or -x modulo 2^(64 size). */
FLINT_FORCE_INLINE void load_limbs(ulong *to, fmpz x, bool negate, slong size)
{
    ulong word;
    const limb_view v = fmpz_view(x, &word);
    const ulong sign = -(ulong)(v.negative != negate);
    ulong carry = -sign;

    EACH (i, size)
        carry = __builtin_add_overflow((i < v.size ? v.limbs[i] : 0) ^ sign, carry, to + i);
}

/* r = (a x + b y) / 2^shift, for a sum that fits `size` limbs with its sign. */
FLINT_FORCE_INLINE void cross_limbs(ulong *r, const ulong *a, const ulong *x, const ulong *b, const ulong *y,
                                    int shift, slong size)
{
    uint128 carry = 0;

    EACH (k, size) {
        column sum = column_of(a, size, x, size, k);

        EACH (i, k + 1)
            add_term(&sum, (uint128)b[i] * y[k - i]);
        carry = finish_column(r + k, sum, carry);
    }
    EACH (k, size - 1)
        r[k] = r[k] >> shift | r[k + 1] << 1 << (FLINT_BITS - 1 - shift);
    r[size - 1] = (ulong)((slong)r[size - 1] >> shift);
}

typedef struct {
    const step_job *step;
    const ulong *top; /* minus those entries */
    ulong odd[MOST_LIMBS], inverse, pivot[MOST_LIMBS];
    int twos;
} limbs_job;

FLINT_FORCE_INLINE void load_quotient(ulong *to, fmpz x, const limbs_job *job, slong size)
{
    load_limbs(to, x, false, size);
    if (*job->step->previous.value != 1)
        few_limbs_divexact(to, size, to, size, job->odd, size, job->inverse);
}

FLINT_FORCE_INLINE void eliminate_limbs(const limbs_job *job, slong begin, slong end, slong size)
{
    const step_job step = *job->step;

    for (slong i = begin; i < end; i++) {
        fmpz *row = step.rows + i * step.stride;
        ulong factor[MOST_LIMBS], x[MOST_LIMBS], r[MOST_LIMBS];

        load_quotient(factor, step.column[i * step.column_stride], job, size);
        for (slong j = 0; j < step.count; j++) {
            load_limbs(x, row[j], false, size);
            cross_limbs(r, job->pivot, x, factor, job->top + j * size, job->twos, size);
            fmpz_set_signed_limbs(row + j, r, size);
        }
    }
}

#define LIMB_SIZES(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10)
#define DEFINE_ROWS(size)                                                                                    \
    static void rows_of_##size(void *job, slong begin, slong end)                                            \
    {                                                                                                        \
        eliminate_limbs(job, begin, end, size);                                                              \
    }
#define LIST_ROWS(size) [size] = rows_of_##size,

LIMB_SIZES(DEFINE_ROWS)

static void (*const rows_of_size[])(void *, slong, slong) = {LIMB_SIZES(LIST_ROWS)};

/* Returns false if the quotients may be too long, or are words. */
static bool step_on_limbs(const step_job *step, slong rows)
{
    ulong word;
    const fmpz previous = *step->previous.value;
    const ulong low = fmpz_view(previous, &word).limbs[0];
    const slong bits = FLINT_MAX(
        entry_bits(*step->pivot) + mat_bits(&(fmpz_mat_struct){step->rows, rows, step->count, step->stride}),
        line_bits(step->column, step->column_stride, rows) + line_bits(step->top, 1, step->count));

    if (low == 0)
        return false;

    /* The quotient is below 2^(bits + 2 - bits of previous), and has a sign. */
    const int twos = __builtin_ctzl(low);
    const slong size = ceil_div(bits + 3 - entry_bits(previous) + twos, FLINT_BITS);

    if (size < 2 || size > FLINT_MIN(tuning.mat_fflu_limbs, previous == 1 ? MOST_LIMBS / 3 : MOST_LIMBS))
        return false;

    SCOPE;
    ulong *top = SCOPED(ulong, step->count * size), divisor[MOST_LIMBS + 1];
    limbs_job job = {step, top, .twos = twos};

    load_limbs(divisor, previous, false, size + 1);
    for (slong k = 0; k < size; k++)
        job.odd[k] = divisor[k] >> twos | divisor[k + 1] << 1 << (FLINT_BITS - 1 - twos);
    job.inverse = word_inverse(*job.odd);
    load_quotient(job.pivot, *step->pivot, &job, size);
    for (slong j = 0; j < step->count; j++)
        load_limbs(top + j * size, step->top[j], true, size);
    parallel_ranges(rows_of_size[size], &job, rows, 1, rows * step->count * (4 + size * size));
    return true;
}

void bareiss_step(const step_job *job, slong rows)
{
    const slong bits = entry_bits(*job->pivot), likely = 2 * bits - entry_bits(*job->previous.value);

    if (likely > SMALL_FMPZ_BITCOUNT_MAX && likely < MOST_LIMBS * FLINT_BITS && rows * job->count > 4 &&
        step_on_limbs(job, rows))
        return;

    const slong ns = rows * job->count * (bits > SMALL_FMPZ_BITCOUNT_MAX ? 4 * product_ns(bits, bits) : 2);

    if (ns < tuning.parallel_min_ns)
        eliminate_rows((void *)job, 0, rows);
    else
        parallel_ranges(eliminate_rows, (void *)job, rows, 1, ns);
}
