/* Greatest common divisors, their cofactors, and inverses: on words, by halving, by GMP, or by fmpz/euclid.h.
 */
#include "base/tuning.h"
#include "fmpz/binary_gcd.h"
#include "fmpz/divide.h"
#include "fmpz/euclid.h"
#include "fmpz/gmp_room.h"
#include "fmpz/operands.h"
#include "fmpz/words.h"

static inline slong longer_size(fmpz f, fmpz g)
{
    return FLINT_MAX(fmpz_limb_count(f), fmpz_limb_count(g));
}

/* GMP starts with a division, which leaves two numbers no longer than the shorter. */
static inline bool suits_gmp(fmpz f, fmpz g, slong limbs)
{
    return FLINT_MIN(fmpz_limb_count(f), fmpz_limb_count(g)) <= limbs &&
           longer_size(f, g) <= FLINT_MAX(limbs, tuning.divide_newton_limbs);
}

static void gcd_by_gmp(fmpz *d, fmpz f, fmpz g)
{
    operand f_store, g_store;
    mpz_ptr gcd = fmpz_begin_mpz(d, longer_size(f, g) + 1);

    check_gmp_room(longer_size(f, g));
    mpz_gcd(gcd, borrow_mpz(&f_store, f), borrow_mpz(&g_store, g));
    fmpz_finish_mpz(d);
}

static void gcd_by_euclid(fmpz *d, const fmpz *f, const fmpz *g)
{
    SCOPE;
    const bool in_order = fmpz_cmpabs(f, g) >= 0;
    euclid e = scoped_euclid(in_order ? f : g, in_order ? g : f, 0);

    euclid_shorten(&e, FLINT_MAX(tuning.gcd_gmp_limbs / 2, 1));
    if (fmpz_limb_count(*e.b) <= 1) {
        fmpz_gcd_ui(d, e.a, fmpz_get_ui(e.b));
    } else {
        fmpz_mod(e.a, e.a, e.b);
        gcd_by_gmp(d, *e.a, *e.b);
    }
}

/* The 64 bits of x from `shift` bits into limb size - 1 down. */
static inline ulong top_word(limb_view x, slong size, int shift)
{
    const ulong high = x.size >= size ? x.limbs[size - 1] : 0,
                low = x.size >= size - 1 ? x.limbs[size - 2] : 0;

    return high << shift | low >> 1 >> (FLINT_BITS - 1 - shift);
}

/* Whether one of the first few quotients of a >= b is huge, as the top words show. */
static bool drops_soon(limb_view a, limb_view b)
{
    const int shift = __builtin_clzl(a.limbs[a.size - 1]);
    ulong x = top_word(a, a.size, shift), y = top_word(b, a.size, shift);

    for (int steps = 0; y > x >> 24; steps++) {
        if (steps == 3)
            return false;
        x %= y;
        FLINT_SWAP(ulong, x, y);
    }
    return true;
}

/* Halving gains nothing from a huge quotient, so those go by division. */
static void gcd_of_few_limbs(fmpz *d, const fmpz *f, const fmpz *g)
{
    if (longer_size(*f, *g) <= 3) {
        gcd_by_halving(d, *f, *g);
        return;
    }

    SCOPE;
    fmpz *rests = NULL;
    ulong words[2];

    if (fmpz_cmpabs(f, g) < 0)
        FLINT_SWAP(const fmpz *, f, g);
    for (slong k = 0; fmpz_limb_count(*g) > 1 && drops_soon(fmpz_view(*f, words), fmpz_view(*g, words + 1));
         k++) {
        rests = rests ? rests : scoped_fmpzs(3);
        fmpz_mod(rests + k % 3, f, g);
        f = g;
        g = rests + k % 3;
    }
    if (fmpz_limb_count(*g) > 1)
        gcd_by_halving(d, *f, *g);
    else
        fmpz_gcd_ui(d, f, fmpz_get_ui(g));
}

void fmpz_gcd_ui(fmpz_t d, const fmpz_t f, ulong g)
{
    if (g == 0)
        fmpz_abs(d, f);
    else
        fmpz_set_ui(d, g == 1 ? 1 : word_gcd(COEFF_IS_MPZ(*f) ? fmpz_tdiv_ui(f, g) : FLINT_UABS(*f), g));
}

void fmpz_gcd(fmpz_t d, const fmpz_t f, const fmpz_t g)
{
    if (FLINT_LIKELY(!COEFF_IS_MPZ(*f) && !COEFF_IS_MPZ(*g)))
        fmpz_set_small(d, (slong)word_gcd(FLINT_UABS(*f), FLINT_UABS(*g)));
    else if (fmpz_limb_count(*g) <= 1)
        fmpz_gcd_ui(d, f, fmpz_get_ui(g));
    else if (fmpz_limb_count(*f) <= 1)
        fmpz_gcd_ui(d, g, fmpz_get_ui(f));
    else if (FLINT_MIN(fmpz_limb_count(*f), fmpz_limb_count(*g)) <
             FLINT_MIN(tuning.gcd_binary_limbs, BINARY_GCD_LIMBS))
        gcd_of_few_limbs(d, f, g);
    else if (suits_gmp(*f, *g, tuning.gcd_gmp_limbs))
        gcd_by_gmp(d, *f, *g);
    else
        gcd_by_euclid(d, f, g);
}

void fmpz_gcd3(fmpz_t d, const fmpz_t f, const fmpz_t g, const fmpz_t h)
{
    /* The longest comes last, when one division may be all that it needs. */
    if (fmpz_limb_count(*f) > fmpz_limb_count(*h))
        FLINT_SWAP(const fmpz *, f, h);
    if (fmpz_limb_count(*g) > fmpz_limb_count(*h))
        FLINT_SWAP(const fmpz *, g, h);

    SCOPE;
    fmpz *first = d == h ? scoped_fmpz() : d;

    fmpz_gcd(first, f, g);
    fmpz_gcd(d, first, h);
}

void fmpz_lcm(fmpz_t m, const fmpz_t f, const fmpz_t g)
{
    if (*f == 0 || *g == 0) {
        fmpz_zero(m);
    } else if (!COEFF_IS_MPZ(*f) && !COEFF_IS_MPZ(*g)) {
        const ulong a = FLINT_UABS(*f), b = FLINT_UABS(*g);

        fmpz_set_magnitude(m, (uint128)(a / word_gcd(a, b)) * b, false);
    } else {
        SCOPE;
        fmpz *part = scoped_fmpz();

        if (fmpz_limb_count(*f) > fmpz_limb_count(*g))
            FLINT_SWAP(const fmpz *, f, g);
        fmpz_gcd(part, f, g);
        fmpz_divexact(part, f, part);
        fmpz_mul(m, part, g);
        fmpz_abs(m, m);
    }
}

static void bezout_by_euclid(fmpz *d, fmpz *a, fmpz *b, const fmpz *f, const fmpz *g)
{
    SCOPE;
    const bool in_order = fmpz_cmpabs(f, g) >= 0;
    const fmpz *larger = in_order ? f : g, *smaller = in_order ? g : f;
    fmpz *of_larger = in_order ? a : b, *of_smaller = in_order ? b : a;
    euclid e = scoped_euclid(larger, smaller, 1);
    fmpz *cofactor = e.matrix + 1, *other = e.b;

    euclid_run(&e, &(fmpz){0});
    if (e.odd == fmpz_is_negative(*smaller))
        fmpz_neg(cofactor, cofactor);
    if (of_larger) {
        fmpz_mul(other, cofactor, smaller);
        fmpz_sub(other, e.a, other);
        fmpz_divexact(other, other, larger);
        fmpz_swap(of_larger, other);
    }
    if (of_smaller)
        fmpz_swap(of_smaller, cofactor);
    fmpz_swap(d, e.a);
}

/* b may be NULL. */
static __attribute__((noinline)) void bezout(fmpz *d, fmpz *a, fmpz *b, fmpz f, fmpz g)
{
    const slong size = longer_size(f, g);
    operand f_store, g_store;

    if (size <= 1) {
        const word_bezout w = word_xgcd(fmpz_low_limb(f), fmpz_low_limb(g));
        const slong x = fmpz_is_negative(f) ? -w.x : w.x, y = fmpz_is_negative(g) ? -w.y : w.y;

        fmpz_set_ui(d, w.gcd);
        fmpz_set_si(a, x);
        if (b)
            fmpz_set_si(b, y);
    } else if (suits_gmp(f, g, tuning.xgcd_gmp_limbs)) {
        mpz_ptr gcd = fmpz_begin_mpz(d, size + 2), x = fmpz_begin_mpz(a, size + 2);
        mpz_ptr y = b ? fmpz_begin_mpz(b, size + 2) : NULL;

        check_gmp_room(size);
        mpz_gcdext(gcd, x, y, borrow_mpz(&f_store, f), borrow_mpz(&g_store, g));
        fmpz_finish_mpz(d);
        fmpz_finish_mpz(a);
        if (b)
            fmpz_finish_mpz(b);
    } else {
        bezout_by_euclid(d, a, b, &f, &g);
    }
}

void fmpz_xgcd_canonical_bezout(fmpz_t d, fmpz_t a, fmpz_t b, const fmpz_t f, const fmpz_t g)
{
    if (COEFF_IS_MPZ(*f) || COEFF_IS_MPZ(*g)) {
        bezout(d, a, b, *f, *g);
        return;
    }

    const slong f_sign = *f >> (FLINT_BITS - 1) | 1, g_sign = *g >> (FLINT_BITS - 1) | 1;
    const word_bezout w = word_xgcd(f_sign * *f, g_sign * *g);

    fmpz_set_small(d, (slong)w.gcd);
    fmpz_set_small(a, f_sign * w.x);
    fmpz_set_small(b, g_sign * w.y);
}

static __attribute__((noinline)) bool large_gcd_and_inverse(fmpz *d, fmpz *a, const fmpz *f, const fmpz *g)
{
    SCOPE;
    fmpz *gcd = scoped_fmpzs(2), *x = gcd + 1;

    bezout(gcd, x, NULL, *f, *g);
    if (fmpz_is_negative(*x))
        (fmpz_is_negative(*g) ? fmpz_sub : fmpz_add)(x, x, g);

    const bool coprime = *gcd == 1;

    fmpz_swap(a, x);
    if (d)
        fmpz_swap(d, gcd);
    return coprime;
}

/* The cofactor of f is reduced modulo |g| > 0. d may be NULL. Returns whether the gcd is 1. */
FLINT_FORCE_INLINE bool gcd_and_inverse(fmpz *d, fmpz *a, const fmpz *f, const fmpz *g)
{
    if (COEFF_IS_MPZ(*f) || COEFF_IS_MPZ(*g))
        return large_gcd_and_inverse(d, a, f, g);

    const slong modulus = FLINT_ABS(*g), sign = *f >> (FLINT_BITS - 1) | 1;
    const word_bezout w = word_xgcd(modulus, sign * *f);
    const slong x = w.gcd == (ulong)modulus ? 0 : sign * w.y;

    fmpz_set_small(a, x + (modulus & x >> (FLINT_BITS - 1)));
    if (d)
        fmpz_set_small(d, (slong)w.gcd);
    return w.gcd == 1;
}

void fmpz_gcdinv(fmpz_t d, fmpz_t a, const fmpz_t f, const fmpz_t g)
{
    check_divisor(__func__, *g == 0);
    gcd_and_inverse(d, a, f, g);
}

int fmpz_invmod(fmpz_t f, const fmpz_t g, const fmpz_t m)
{
    check_divisor(__func__, *m == 0);

    const bool exists = gcd_and_inverse(NULL, f, g, m);

    if (COEFF_IS_MPZ(*f) && !exists)
        fmpz_zero(f);
    *f &= -(slong)exists;
    return exists;
}

void fmpz_xgcd(fmpz_t d, fmpz_t a, fmpz_t b, const fmpz_t f, const fmpz_t g)
{
    if (fmpz_cmpabs(f, g) > 0) {
        FLINT_SWAP(const fmpz *, f, g);
        FLINT_SWAP(fmpz *, a, b);
    }
    if (!COEFF_IS_MPZ(*g)) {
        const slong small = FLINT_ABS(*f), large = FLINT_ABS(*g), f_sign = FLINT_SGN(*f),
                    g_sign = FLINT_SGN(*g);
        const word_bezout w = word_xgcd(large, small);

        fmpz_set_small(d, (slong)w.gcd);
        fmpz_set_si(a, f_sign * (w.y < 0 ? w.y + large : w.y));
        fmpz_set_si(b, g_sign * (w.y < 0 ? w.x - small : w.x));
        return;
    }

    SCOPE;
    fmpz *gcd = scoped_fmpzs(3), *x = gcd + 1, *y = gcd + 2;

    bezout(gcd, y, x, *g, *f);
    if (fmpz_sgn(x) * fmpz_sgn(f) < 0) {
        const bool same_signs = fmpz_sgn(f) == fmpz_sgn(g);

        (same_signs ? fmpz_add : fmpz_sub)(x, x, g);
        (same_signs ? fmpz_sub : fmpz_add)(y, y, f);
    }
    fmpz_swap(d, gcd);
    fmpz_swap(a, x);
    fmpz_swap(b, y);
}

void fmpz_xgcd_partial(fmpz_t co2, fmpz_t co1, fmpz_t r2, fmpz_t r1, const fmpz_t bound)
{
    SCOPE;

    if (fmpz_is_negative(*r1) || fmpz_cmp(r2, r1) < 0)
        RAISE(FLINT_DOMERR, "the remainders must satisfy r2 >= r1 >= 0");

    euclid e = scoped_euclid(r2, r1, 1);

    euclid_run(&e, fmpz_is_negative(*bound) ? &(fmpz){0} : bound);
    fmpz_neg(e.matrix + e.odd, e.matrix + e.odd);
    fmpz_swap(co1, e.matrix);
    fmpz_swap(co2, e.matrix + 1);
    fmpz_swap(r2, e.a);
    fmpz_swap(r1, e.b);
}
