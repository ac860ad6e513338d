/* Stein's steps are taken on the top and the bottom word of each number, as Pornin does, and then applied to
   the limbs together. See "Binary gcd" in doc/algorithms/integers.md. */
#include "fmpz/binary_gcd.h"
#include "base/limb_access.h"
#include "fmpz/words.h"

#define HALVINGS 62

/* The pair becomes (aa a - ab b, bb b - ba a) / 2^HALVINGS. Each row sums to at most that power. */
typedef struct {
    ulong aa, ab, bb, ba;
} halving_matrix;

/* The top 63 bits, of which `shift` are zeros in the top limb. */
static inline slong top_bits(const ulong *x, slong size, int shift)
{
    return (slong)((x[size - 1] << shift | x[size - 2] >> 1 >> (FLINT_BITS - 1 - shift)) >> 1);
}

/* A step replaces the larger by the odd part of the difference. Only the cofactors of a are kept, and the low
   words give the others. Returns false if the low words agree too far for a step. */
static inline bool find_steps(halving_matrix *m, const ulong *a, const ulong *b, slong size)
{
    const int shift = __builtin_clzl(a[size - 1] | b[size - 1]);
    const ulong inverse = word_inverse(b[0]);
    slong high[2] = {top_bits(a, size, shift), top_bits(b, size, shift)};
    ulong low[2] = {a[0], b[0]}, factor[2] = {1, 0}, other[2];
    int left = HALVINGS;

    for (int zeros; low[0] != low[1] && (zeros = __builtin_ctzl(low[0] - low[1])) <= left; left -= zeros) {
        const slong gap = high[0] - high[1], less = gap >> (FLINT_BITS - 1);
        const ulong low_gap = low[0] - low[1], factor_gap = factor[0] - factor[1];

        high[1] += gap & less;
        low[1] += low_gap & less;
        factor[1] = (factor[1] + (factor_gap & less)) << zeros;
        high[0] = (gap ^ less) >> zeros;
        low[0] = ((low_gap ^ less) - less) >> zeros;
        factor[0] = (factor_gap ^ less) - less;
    }
    for (int k = 0; k < 2; k++)
        other[k] = ((low[k] << (HALVINGS - left)) - factor[k] * a[0]) * inverse << left;

    const int positive = (slong)factor[0] <= 0;

    *m = (halving_matrix){factor[positive] << left, -other[positive], other[!positive],
                          -factor[!positive] << left};
    return left < HALVINGS;
}

/* The top words may have misjudged which number was larger, and then a result is negative. */
static inline void take_steps(ulong *a, ulong *b, slong size, halving_matrix m)
{
    int128 x = (int128)((uint128)m.aa * a[0] - (uint128)m.ab * b[0]);
    int128 y = (int128)((uint128)m.bb * b[0] - (uint128)m.ba * a[0]);

    for (slong i = 1; i < size; i++) {
        const ulong x_low = (ulong)x >> HALVINGS, y_low = (ulong)y >> HALVINGS;

        x = (int128)((uint128)m.aa * a[i] - (uint128)m.ab * b[i]) + (slong)(x >> FLINT_BITS);
        y = (int128)((uint128)m.bb * b[i] - (uint128)m.ba * a[i]) + (slong)(y >> FLINT_BITS);
        a[i - 1] = x_low | (ulong)x << (FLINT_BITS - HALVINGS);
        b[i - 1] = y_low | (ulong)y << (FLINT_BITS - HALVINGS);
    }
    a[size - 1] = (ulong)(x >> HALVINGS);
    b[size - 1] = (ulong)(y >> HALVINGS);
    if (x < 0)
        mpn_neg(a, a, size);
    if (y < 0)
        mpn_neg(b, b, size);
}

/* Sets `size` limbs to the odd part of x, which is not zero and may be those limbs. Returns its twos. */
static inline slong odd_part(ulong *odd, slong size, const ulong *x, slong length)
{
    slong skipped = 0;

    while (x[skipped] == 0)
        skipped++;

    const int shift = __builtin_ctzl(x[skipped]);

    for (slong i = 0, k = skipped; i < size; i++, k++)
        odd[i] = (k < length ? x[k] >> shift : 0) |
                 (k + 1 < length ? x[k + 1] << 1 << (FLINT_BITS - 1 - shift) : 0);
    return skipped * FLINT_BITS + shift;
}

void gcd_by_halving(fmpz *d, fmpz f, fmpz g)
{
    ulong limbs[2][BINARY_GCD_LIMBS], *a = limbs[0], *b = limbs[1], words[2];
    const limb_view x = fmpz_view(f, words), y = fmpz_view(g, words + 1);
    slong size = FLINT_MAX(x.size, y.size);
    const slong f_twos = odd_part(a, size, x.limbs, x.size), g_twos = odd_part(b, size, y.limbs, y.size);

    for (halving_matrix m;;) {
        while ((a[size - 1] | b[size - 1]) == 0)
            size--;
        if (size == 1) {
            *a = word_gcd(*a, *b);
            break;
        }
        if (find_steps(&m, a, b, size)) {
            take_steps(a, b, size, m);
            continue;
        }

        const int order = mpn_cmp(a, b, size);

        if (order == 0)
            break;
        if (order < 0)
            FLINT_SWAP(ulong *, a, b);
        mpn_sub_n(a, a, b, size);
        odd_part(a, size, a, size);
    }
    fmpz_set_ui_array(d, a, size);
    if (f_twos && g_twos)
        fmpz_mul_2exp(d, d, FLINT_MIN(f_twos, g_twos));
}
