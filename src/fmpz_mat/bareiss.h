/* One step of fraction-free elimination. */
#ifndef FMPZ_MAT_BAREISS_H
#define FMPZ_MAT_BAREISS_H

#include "fmpz/words.h"
#include "fmpz_mat/linear.h"

/* Exact division by a small integer is a shift and a product, if the quotient is small too. */
typedef struct {
    const fmpz *value;
    uint128 limit; /* on the dividend; 0 for a large divisor */
    ulong inverse; /* of the odd part, modulo 2^64 */
    int twos;
} exact_divisor;

static inline exact_divisor divisor_of(const fmpz *d)
{
    if (COEFF_IS_MPZ(*d))
        return (exact_divisor){.value = d};

    const int twos = __builtin_ctzl(*d);

    return (exact_divisor){d, (uint128)FLINT_UABS(*d) * COEFF_MAX, word_inverse(*d >> twos), twos};
}

/* For a small *quotient. */
static inline bool divide_words(fmpz *quotient, int128 x, const exact_divisor *d)
{
    if ((uint128)x + d->limit >= 2 * d->limit)
        return false;
    *quotient = (slong)((ulong)(x >> (d->twos & (FLINT_BITS - 1))) * d->inverse);
    return true;
}

typedef struct {
    const fmpz *pivot, *top; /* the pivot, and the part of its row that is used */
    const fmpz *column;      /* the multiplier for the first row */
    fmpz *rows;
    slong column_stride, stride, count;
    exact_divisor previous;
} step_job;

/* Each entry of that many rows becomes (pivot entry - multiplier top) / previous, which must be exact. */
void bareiss_step(const step_job *job, slong rows);

#endif
