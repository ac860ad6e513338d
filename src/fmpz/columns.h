/* Products of a few limbs, a column at a time. */
#ifndef FMPZ_COLUMNS_H
#define FMPZ_COLUMNS_H

#include "base/common.h"

/* A sum of products of limbs. Each column of a product starts from zero and takes its carry last, so that the
   columns overlap in the CPU. */
typedef struct {
    uint128 low;
    ulong top;
} column;

FLINT_FORCE_INLINE void add_term(column *sum, uint128 term)
{
    sum->low += term;
    sum->top += sum->low < term;
}

/* The sum of a[k - j] b[j] over those j < count for which a has that limb. */
FLINT_FORCE_INLINE column column_of(const ulong *a, slong an, const ulong *b, slong count, slong k)
{
    column sum = {0, 0};

#pragma GCC unroll 16
    for (slong j = FLINT_MAX(k - an + 1, 0); j < FLINT_MIN(count, k + 1); j++)
        add_term(&sum, (uint128)a[k - j] * b[j]);
    return sum;
}

FLINT_FORCE_INLINE uint128 carry_of(column sum)
{
    return sum.low >> FLINT_BITS | (uint128)sum.top << FLINT_BITS;
}

/* Stores the column's limb, and returns its carry. */
FLINT_FORCE_INLINE uint128 finish_column(ulong *limb, column sum, uint128 carry)
{
    add_term(&sum, carry);
    *limb = (ulong)sum.low;
    return carry_of(sum);
}

#endif
