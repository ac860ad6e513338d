#include "fmpz/few_limbs.h"
#include "fmpz/columns.h"

/* The columns grow to n terms, stay so along a, and shrink. */
FLINT_FORCE_INLINE void multiply(ulong *r, const ulong *a, slong an, const ulong *b, slong n)
{
    uint128 carry = 0;

#pragma GCC unroll 16
    for (slong k = 0; k < n - 1; k++)
        carry = finish_column(r + k, column_of(a, n, b, n, k), carry);
    for (const ulong *last = a + an - n;; a++, r++) {
        carry = finish_column(r + n - 1, column_of(a, n, b, n, n - 1), carry);
        if (a == last)
            break;
    }
#pragma GCC unroll 16
    for (slong k = n; k < 2 * n - 1; k++)
        carry = finish_column(r + k, column_of(a, n, b, n, k), carry);
    r[2 * n - 1] = (ulong)carry;
}

/* Limb i multiplies itself, and twice the number that the higher limbs make. That is `twice` from limb i + 2
   on, with one more bit at the top. */
FLINT_FORCE_INLINE void square(ulong *r, const ulong *a, slong n)
{
    const ulong top = (ulong)((slong)a[n - 1] >> (FLINT_BITS - 1));
    ulong twice[UNROLLED_LIMBS] = {0};
    uint128 carry = 0;

#pragma GCC unroll 16
    for (slong j = 2; j < n; j++)
        twice[j] = a[j] << 1 | a[j - 1] >> (FLINT_BITS - 1);
#pragma GCC unroll 32
    for (slong k = 0; k < 2 * n - 1; k++) {
        column sum = column_of(twice, n, a, k / 2, k);

        add_term(&sum, (uint128)a[k / 2] * (k % 2 ? a[k / 2 + 1] << 1 : a[k / 2]));
        carry = finish_column(r + k, sum, carry + (k >= n ? a[k - n] & top : 0));
    }
    r[2 * n - 1] = (ulong)carry;
}

/* There is no branch on the borrow, which would be unpredictable. */
FLINT_FORCE_INLINE void subtract_modulo(ulong *r, const ulong *a, const ulong *b, const ulong *m, slong n)
{
    ulong difference[UNROLLED_MODULUS_LIMBS], borrow = 0, carry = 0, x;

#pragma GCC unroll 8
    for (slong i = 0; i < n; i++) {
        const ulong first = __builtin_sub_overflow(a[i], b[i], &x);

        borrow = first + __builtin_sub_overflow(x, borrow, difference + i);
    }
#pragma GCC unroll 8
    for (slong i = 0; i < n; i++) {
        const ulong first = __builtin_add_overflow(difference[i], m[i] & -borrow, &x);

        carry = first + __builtin_add_overflow(x, carry, r + i);
    }
}

/* Montgomery's reduction: each limb of q makes its column of t + q m vanish. What is left is below 2m, and
   its carry is returned. */
FLINT_FORCE_INLINE ulong reduce(ulong *r, const ulong *t, const ulong *m, ulong inverse, slong n)
{
    ulong q[UNROLLED_MODULUS_LIMBS];
    uint128 carry = 0;

#pragma GCC unroll 8
    for (slong k = 0; k < n; k++) {
        column sum = column_of(m, n, q, k, k);

        add_term(&sum, carry + t[k]);
        q[k] = (ulong)sum.low * inverse;
        add_term(&sum, (uint128)q[k] * m[0]);
        carry = carry_of(sum);
    }
#pragma GCC unroll 8
    for (slong k = n; k < 2 * n; k++)
        carry = finish_column(r + k - n, column_of(m, n, q, n, k), carry + t[k]);
    return (ulong)carry;
}

/* Nothing is subtracted: the square of a number below 4m is below m 2^128. */
void square_and_double_pair(ulong *a, uint128 bits, int count, const ulong *m, ulong inverse)
{
    ulong x[2] = {a[0], a[1]}, t[4];

    for (bits <<= 2 * FLINT_BITS - count; count > 0; count--, bits <<= 1) {
        const ulong doubles = (ulong)((int128)bits >> (2 * FLINT_BITS - 1));

        square(t, x, 2);
        reduce(x, t, m, inverse, 2);
        x[1] += (x[1] + (x[0] >> (FLINT_BITS - 1))) & doubles;
        x[0] += x[0] & doubles;
    }
    a[0] = x[0];
    a[1] = x[1];
}

#define UP_TO_8(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)
#define UP_TO_16(X) UP_TO_8(X) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16)

#define DEFINE_PRODUCT(n)                                                                                    \
    static __attribute__((noinline)) void multiply_##n(ulong *r, const ulong *a, slong an, const ulong *b)   \
    {                                                                                                        \
        if ((n) > 2 && (n) < 7 && an == (n)) /* there is no loop to set up */                                \
            multiply(r, a, n, b, n);                                                                         \
        else                                                                                                 \
            multiply(r, a, an, b, n);                                                                        \
    }
UP_TO_16(DEFINE_PRODUCT)

#define DEFINE_SQUARE(n)                                                                                     \
    static __attribute__((noinline)) void square_##n(ulong *r, const ulong *a, slong FLINT_UNUSED(an),       \
                                                     const ulong *FLINT_UNUSED(b))                           \
    {                                                                                                        \
        square(r, a, n);                                                                                     \
    }
UP_TO_16(DEFINE_SQUARE)

/* The shortest products stay in registers on their way to the reduction. */
#define DEFINE_MODULAR(n)                                                                                    \
    static void multiply_modulo_##n(ulong *r, const ulong *a, const ulong *b, const ulong *m, ulong inverse) \
    {                                                                                                        \
        ulong t[2 * (n)];                                                                                    \
                                                                                                             \
        if ((n) <= 3)                                                                                        \
            multiply(t, a, n, b, n);                                                                         \
        else                                                                                                 \
            (a == b ? square_##n : multiply_##n)(t, a, n, b);                                                \
        if (reduce(r, t, m, inverse, n) || (r[(n)-1] >= m[(n)-1] && mpn_cmp(r, m, n) >= 0))                  \
            mpn_sub_n(r, r, m, n);                                                                           \
    }                                                                                                        \
    static void subtract_modulo_##n(ulong *r, const ulong *a, const ulong *b, const ulong *m)                \
    {                                                                                                        \
        subtract_modulo(r, a, b, m, n);                                                                      \
    }
UP_TO_8(DEFINE_MODULAR)

#define LIST_PRODUCT(n) multiply_##n,
#define LIST_SQUARE(n) square_##n,
#define LIST_MODULAR(n) {multiply_modulo_##n, subtract_modulo_##n},
const unrolled_product unrolled_products[LOOPED_LIMBS + 1] = {NULL, UP_TO_16(LIST_PRODUCT)};
const unrolled_product unrolled_squares[LOOPED_LIMBS + 1] = {NULL, UP_TO_16(LIST_SQUARE)};
const unrolled_modular unrolled_modulars[UNROLLED_MODULUS_LIMBS] = {UP_TO_8(LIST_MODULAR)};

/* Hensel's division, from the low end: each limb of q makes its column of q d agree with a. This finds limb
   k, given the sum of that column's other terms. */
FLINT_FORCE_INLINE uint128 quotient_limb(ulong *q, column sum, uint128 carry, ulong a, ulong d, ulong inverse)
{
    add_term(&sum, carry);
    *q = (a - (ulong)sum.low) * inverse;
    add_term(&sum, (uint128)*q * d);
    return carry_of(sum);
}

/* Sets size >= 1 limbs to the lowest of x / 2^shift. r may be x. */
FLINT_FORCE_INLINE void shift_down(ulong *r, slong size, const ulong *x, slong length, int shift)
{
    ulong limb = x[0];
    slong i = 0;

    do {
        const ulong next = i + 1 < length ? x[i + 1] : 0;

        r[i] = limb >> shift | next << 1 << (FLINT_BITS - 1 - shift);
        limb = next;
    } while (++i < size);
}

/* The first columns are unrolled. */
void few_limbs_divexact(ulong *q, slong size, const ulong *a, slong an, const ulong *d, slong dn,
                        ulong inverse)
{
    const int shift = __builtin_ctzl(d[0]);
    ulong odd[EXACT_LIMBS];
    uint128 carry = 0;
    slong k = 0;

    if (shift > 0 || dn < size) {
        shift_down(odd, size, d, dn, shift);
        d = odd;
    }
    if (shift > 0) {
        shift_down(q, size, a, an, shift);
        a = q;
    }
#pragma GCC unroll 10
    for (; k < 10; k++) {
        carry = quotient_limb(q + k, column_of(d, k + 1, q, k, k), carry, a[k], d[0], inverse);
        if (k + 1 == size)
            return;
    }
    for (; k < size; k++) {
        column sum = {0, 0};

        for (slong j = FLINT_MIN(k, dn - 1); j > 0; j--)
            add_term(&sum, (uint128)q[k - j] * d[j]);
        carry = quotient_limb(q + k, sum, carry, a[k], d[0], inverse);
    }
}
