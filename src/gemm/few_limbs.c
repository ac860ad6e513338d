/* One dot product uses each entry once, so measuring and packing a few limbs costs more than multiplying
 * them. */
#include "base/poll.h"
#include "fmpz/columns.h"
#include "fmpz/signed_limbs.h"
#include "gemm/dot.h"

#define FEW_LIMBS 4
#define COLUMNS (2 * FEW_LIMBS - 1)

#define EACH(i, count) _Pragma("GCC unroll 16") for (slong i = 0; (i) < (count); (i)++)

/* Column c sums the products of limbs i and j with i + j = c. */
FLINT_FORCE_INLINE void add_product(column *sums, limb_view x, limb_view y, slong size)
{
    ulong a[FEW_LIMBS], b[FEW_LIMBS];

    EACH (i, size) {
        a[i] = i == 0 || i < x.size ? x.limbs[i] : 0;
        b[i] = i == 0 || i < y.size ? y.limbs[i] : 0;
    }
    EACH (c, 2 * size - 1) {
        column sum = sums[c];

        EACH (i, size)
            if (c >= i && c - i < size)
                add_term(&sum, (uint128)a[i] * b[c - i]);
        sums[c] = sum;
    }
}

/* Returns false if it meets an entry of more than `most` limbs. */
FLINT_FORCE_INLINE bool dot_up_to(fmpz *res, const fmpz *a, const fmpz *b, slong b_step, slong length,
                                  slong most)
{
    const slong columns = 2 * most - 1;
    column sums[2][COLUMNS]; /* of the positive and of the negative terms */
    ulong limbs[COLUMNS + 2];
    int128 totals[COLUMNS + 3] = {0};

    EACH (c, columns)
        sums[0][c] = sums[1][c] = (column){0, 0};
    for (slong k = 0; k < length; k++) {
        ulong words[2];
        const limb_view x = fmpz_view(a[k], words), y = fmpz_view(b[k * b_step], words + 1);
        const slong size = FLINT_MAX(x.size, y.size);

        if (size > most)
            return false;
        if (size <= 2)
            add_product(sums[x.negative != y.negative], x, y, 2);
        else if (size == 3)
            add_product(sums[x.negative != y.negative], x, y, 3);
        else
            add_product(sums[x.negative != y.negative], x, y, 4);
        if ((k & 0xffff) == 0xffff)
            poll_interrupt();
    }
    EACH (c, columns + 2) {
        if (c < columns) {
            totals[c] += (int128)(ulong)sums[0][c].low - (ulong)sums[1][c].low;
            totals[c + 1] += (int128)(sums[0][c].low >> FLINT_BITS) - (int128)(sums[1][c].low >> FLINT_BITS);
            totals[c + 2] += (int128)sums[0][c].top - sums[1][c].top;
        }
        limbs[c] = (ulong)totals[c];
        totals[c + 1] += totals[c] >> FLINT_BITS;
    }
    fmpz_set_signed_limbs(res, limbs, columns + 2);
    return true;
}

/* In a short sum, the columns that stay empty would cost as much as the terms. */
bool dot_few_limbs(fmpz *res, const fmpz *a, const fmpz *b, slong b_step, slong length)
{
    return (length <= 16 && dot_up_to(res, a, b, b_step, length, 2)) ||
           dot_up_to(res, a, b, b_step, length, FEW_LIMBS);
}
