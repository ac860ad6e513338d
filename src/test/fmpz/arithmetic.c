/* Every operation on integers against GMP, with every aliasing. */
#include <dlfcn.h>
#include <stdlib.h>

#include "fmpz/binary_gcd.h"
#include "fmpz/few_limbs.h"
#include "fmpz/limb_loops.h"
#include "test/fmpz/crossovers.h"
#include "test/fmpz/oracle.h"

#define UNUSED __attribute__((unused))

/* What a case needs of its operands. */
enum {
    UI = 1,        /* h = u */
    SI = 2,        /* h = u, signed */
    MULTIPLE = 4,  /* g is often next to a multiple of h / 2 */
    NONZERO = 8,   /* h != 0 */
    EXACT = 16,    /* h divides g */
    SHIFT = 32,    /* u counts bits */
    POWER = 64,    /* u is an exponent */
    PRODUCT = 128, /* slow on long operands */
    COMMON = 256,  /* g and h often share a factor */
    NATURAL = 512, /* neither is negative */
    ROOT = 1024,   /* u is a degree, and g is often next to a u-th power or a square */
    COUNT = 2048,  /* u is at most a few thousand */
    SLOW = 4096,   /* on thousands of bits */
    DIVISOR = MULTIPLE | NONZERO,
    EUCLID = COMMON | PRODUCT,
    MODULAR = EUCLID | NATURAL | NONZERO | SLOW
};

/* floor((2|g| + |h| - 1) / 2|h|), with the sign of g / h. */
static void nearest_quotient(mpz_t q, const mpz_t g, const mpz_t h)
{
    mpz_abs(q, g);
    mpz_mul_2exp(q, q, 1);
    (mpz_sgn(h) > 0 ? mpz_add : mpz_sub)(q, q, h);
    mpz_sub_ui(q, q, 1);
    mpz_tdiv_q(q, q, h);
    mpz_tdiv_q_2exp(q, q, 1);
    mpz_mul_si(q, q, mpz_sgn(g));
}

/* The cofactor of the smaller operand, reduced modulo the larger, is s if |g| <= |h|. */
static void reduced_cofactors(mpz_t d, mpz_t s, const mpz_t g, const mpz_t h)
{
    SCOPE;
    mpz_ptr other = scoped_oracle();

    mpz_gcdext(d, other, s, h, g);
    if (mpz_cmpabs(g, h) > 0)
        mpz_gcdext(d, s, other, g, h);

    mpz_srcptr smaller = mpz_cmpabs(g, h) > 0 ? h : g;

    if (mpz_sgn(smaller == g ? s : other) * mpz_sgn(smaller) < 0)
        ((smaller == g) == (mpz_sgn(g) == mpz_sgn(h)) ? mpz_add : mpz_sub)(s, s, h);
}

static void rising_factorial(mpz_t f, const mpz_t x, ulong a, ulong b)
{
    SCOPE;
    mpz_ptr factor = scoped_oracle();

    for (mpz_set_ui(f, 1); a < b; a++) {
        mpz_add_ui(factor, x, a);
        mpz_mul(f, f, factor);
    }
}

#define CASE(name, needs, call, oracle)                                                                      \
    static ulong call_##name(UNUSED fmpz *f, UNUSED fmpz *s, UNUSED fmpz *g, UNUSED fmpz *h, UNUSED ulong u) \
    {                                                                                                        \
        ulong r = 0;                                                                                         \
        call;                                                                                                \
        return r;                                                                                            \
    }                                                                                                        \
    static ulong oracle_##name(UNUSED mpz_t F, UNUSED mpz_t S, UNUSED mpz_t G, UNUSED mpz_t H,               \
                               UNUSED ulong u)                                                               \
    {                                                                                                        \
        ulong r = 0;                                                                                         \
        oracle;                                                                                              \
        return r;                                                                                            \
    }
#include "test/fmpz/arithmetic.def"
#undef CASE

static const struct operation {
    const char *name;
    int needs;
    ulong (*call)(fmpz *, fmpz *, fmpz *, fmpz *, ulong);
    ulong (*oracle)(mpz_t, mpz_t, mpz_t, mpz_t, ulong);
} operations[] = {
#define CASE(name, needs, call, oracle) {#name, needs, call_##name, oracle_##name},
#include "test/fmpz/arithmetic.def"
};

/* chert is part of this program, so a call from anywhere else is GMP's. */
static _Atomic bool watching, gmp_grew_an_integer;

static void *watched_reallocate(void *limbs, UNUSED size_t old_size, size_t size)
{
    Dl_info caller, program;

    if (watching && dladdr(__builtin_return_address(0), &caller) && dladdr(operations, &program) &&
        caller.dli_fbase != program.dli_fbase)
        gmp_grew_an_integer = true;
    return realloc(limbs, size);
}

static void random_operand(mpz_t z, slong least, slong most)
{
    if (least > 0 && random_between(0, 3))
        random_mpz(z, random_between(least, most));
    else
        random_edge(z, most);
}

/* Sets G and H, and returns u. */
static ulong choose_inputs(mpz_t G, mpz_t H, int needs, slong least, slong most)
{
    random_operand(G, least, most);
    random_operand(H, least, most);
    if (needs & UI)
        mpz_set_ui(H, mpz_get_ui(H));
    if (needs & SI)
        mpz_set_si(H, (slong)mpz_get_ui(H) * (mpz_get_ui(H) >> 63 ? 1 : mpz_sgn(H)));
    if (needs & NONZERO && mpz_sgn(H) == 0)
        mpz_set_ui(H, 1);
    if (needs & EXACT) {
        mpz_mul(G, G, H);
    } else if (random_between(0, 2) == 0) {
        if (needs & MULTIPLE)
            mpz_mul(G, G, H);
        else
            mpz_mul_si(G, H, random_between(-4, 4));
        mpz_tdiv_q_2exp(G, G, 1);
        mpz_sub_ui(G, G, 1);
        mpz_add_ui(G, G, random_between(0, 2));
    }
    if (needs & COMMON && !(needs & UI) && random_between(0, 1)) {
        mpz_ptr factor = scoped_oracle();

        random_mpz(factor, random_size(1, most));
        mpz_setbit(factor, 0);
        mpz_mul(G, G, factor);
        mpz_mul(H, H, factor);
    }
    if (needs & ROOT) {
        const slong degree = random_size(1, random_between(0, 3) ? 7 : 200),
                    bits = (slong)mpz_sizeinbase(G, 2);
        const slong exponent = random_between(0, 2) ? degree : 2;

        if (random_between(0, 2)) {
            mpz_tdiv_q_2exp(G, G, bits - ceil_div(bits, exponent));
            mpz_pow_ui(G, G, exponent);
            mpz_sub_ui(G, G, 1);
            mpz_add_ui(G, G, random_between(0, 2));
        }
        if (needs & NATURAL || degree % 2 == 0)
            mpz_abs(G, G);
        return degree;
    }
    if (needs & NATURAL) {
        mpz_abs(G, G);
        mpz_abs(H, H);
    }
    if (needs & COUNT)
        return random_size(0, FLINT_MIN(most, 3000));
    if (needs & SHIFT)
        return random_between(0, 1) ? random_size(0, 2 * most)
                                    : 64 * random_size(1, most / 64) + random_between(-2, 1);
    if (needs & POWER)
        return random_size(0, 3 + 8 * most / (slong)(mpz_sizeinbase(G, 2) + mpz_sizeinbase(H, 2)));
    return mpz_sgn(H) < 0 ? -mpz_get_ui(H) : mpz_get_ui(H);
}

static void check_once(const struct operation *op, slong least, slong most)
{
    SCOPE;
    mpz_ptr expected[4], G = scoped_oracle(), H = scoped_oracle();
    fmpz *x = scoped_fmpz_vec(4);
    ulong u = choose_inputs(G, H, op->needs, least, most);

    /* The outputs are x[0] and x[1]. The inputs are any of the four. */
    slong g = random_between(0, 3), h = random_between(0, 3);

    if (g == h && op->needs & ROOT)
        h = (g + 1) % 4;
    if (g == h)
        mpz_set(G, H);
    mpz_cache_release(current_thread); /* so that no integer has room to spare */
    for (int i = 0; i < 4; i++) {
        expected[i] = scoped_oracle();
        if (i == g || i == h)
            mpz_set(expected[i], i == g ? G : H);
        else
            random_operand(expected[i], least, most);
        fmpz_set_mpz(x + i, expected[i]);
    }
    watching = true;

    ulong result = op->call(x, x + 1, x + g, x + h, u);

    watching = false;
    if (gmp_grew_an_integer)
        fail_msg("%s let GMP grow an integer", op->name);
    if (result != op->oracle(expected[0], expected[1], G, H, u))
        fail_msg("%s returned %lu", op->name, result);
    for (int i = 0; i < 4; i++)
        assert_fmpz_is(op->name, x + i, expected[i]);
}

/* Checks the operations that have all of the needs `wanted`, and none of `unwanted`. */
static void check_all(slong rounds, slong least, slong most, int wanted, int unwanted)
{
    mp_set_memory_functions(NULL, watched_reallocate, NULL);
    for (const struct operation *op = operations; op < operations + COUNT_OF(operations); op++)
        for (slong i = 0; i < test_rounds(rounds) && (op->needs & (wanted | unwanted)) == wanted; i++)
            check_once(op, least, most);
}

TEST(few_limbs)
{
    check_all(1500, 0, 300, 0, 0);
    check_all(150, 0, 10000, 0, SLOW);
}

TEST(every_shape_of_unrolled_product)
{
    tuning.product_unrolled_limbs = LOOPED_LIMBS;
    for (slong shape = 0; shape < 2 * (slong)(LOOPED_LIMBS + 1) * (UNROLLED_LIMBS + 1); shape++) {
        SCOPE;
        const slong sizes[2] = {1 + shape / 2 % (LOOPED_LIMBS + 1), 1 + shape / 2 / (LOOPED_LIMBS + 1)};
        mpz_ptr X[2] = {scoped_oracle(), scoped_oracle()}, P = scoped_oracle();
        fmpz *x = scoped_fmpzs(3);

        for (int i = 0; i < 2; i++) {
            mpz_ui_pow_ui(X[i], 2, FLINT_BITS * sizes[i]);
            mpz_sub_ui(X[i], X[i], 1);
            if (shape % 2)
                random_mpz(X[i], FLINT_BITS * sizes[i]);
            fmpz_set_mpz(x + i, X[i]);
        }
        /* The second time, the output has room. */
        for (int turn = 0; turn < 4; turn++) {
            fmpz_mul(x + 2, x + turn / 2, x + 1);
            mpz_mul(P, X[turn / 2], X[1]);
            assert_fmpz_is("mul", x + 2, P);
        }
    }
    tuning_load(current_isa);
}

static void check_long_methods(void)
{
    for (slong limbs = 2; limbs <= 5; limbs++) {
        lower_integer_crossovers(limbs);
        tuning.floating_max_points = limbs % 2 ? 0 : 1 << 20;
        tuning.ntt_cut_primes = 1 << random_between(2, 8);
        check_all(10, 0, 4000, COMMON, SLOW);
        check_all(4, 0, 1000, SLOW, 0);
        check_all(30, 0, 8000, ROOT, 0);
        check_all(5, 0, 1000, COUNT, 0);
        check_all(10, 0, 6000, MULTIPLE, 0);
        check_all(20, 0, 300, POWER, 0);
    }
    tuning_load(current_isa);
}

TEST(the_methods_for_long_operands_on_short_ones)
{
    on_every_tier(check_long_methods);
    on_every_thread_count(check_long_methods);
}

TEST(the_usual_crossovers)
{
    check_all(2, 60 * tuning.divide_newton_limbs, 200 * tuning.divide_block_limbs, MULTIPLE, UI | SI);
    check_all(4, 60 * tuning.root_gmp_limbs, 200 * tuning.divide_block_limbs, ROOT, 0);
    check_all(1, 60 * tuning.gcd_gmp_limbs, 100 * tuning.gcd_gmp_limbs, COMMON, SLOW);
    check_all(1, 100 * tuning.euclid_recursion_limbs, 300 * tuning.euclid_recursion_limbs, COMMON, SLOW);
    check_all(10, 400, 70 * tuning.montgomery_limbs, SLOW, 0);
}

/* Pairs that agree in their top words misjudge a step, and those that agree in their low words find none. */
TEST(binary_gcds_of_close_pairs)
{
    mpz_t a, b, common;
    fmpz_t f = {0}, g = {0}, halved = {0};

    mpz_inits(a, b, common, NULL);
    for (slong round = test_rounds(3000); round > 0; round--) {
        const slong bits = random_size(64, round % 50 ? 400 : 9000);

        random_mpz(a, bits);
        random_mpz(b, random_size(1, bits));
        random_mpz(common, round % 3 ? 2 : random_size(1, 200));
        mpz_mul_2exp(b, b, round % 2 ? random_between(0, bits) : 0);
        mpz_addmul_ui(b, a, random_between(1, 3));
        mpz_mul(a, a, common);
        mpz_mul(b, b, common);
        fmpz_set_mpz(f, a);
        fmpz_set_mpz(g, b);
        mpz_gcd(a, a, b);

        /* fmpz_gcd takes most of these pairs by division. */
        if (COEFF_IS_MPZ(*f) && COEFF_IS_MPZ(*g) &&
            FLINT_MAX(fmpz_size(f), fmpz_size(g)) <= BINARY_GCD_LIMBS) {
            gcd_by_halving(halved, *f, *g);
            fmpz_get_mpz(b, halved);
            assert_int_equal(mpz_cmp(a, b), 0);
        }
        fmpz_gcd(f, f, g);
        fmpz_set_mpz(g, a);
        assert_true(fmpz_equal(f, g));
    }
    mpz_clears(a, b, common, NULL);
    fmpz_clear(f);
    fmpz_clear(g);
    fmpz_clear(halved);
}

TEST(passes_that_poll_between_blocks)
{
    slong block = FLINT_BITS * POLL_LIMBS;

    check_all(3, block, 2 * block + 200, 0, MULTIPLE | POWER | PRODUCT);
    check_all(1, block, block + 200, MULTIPLE | UI, 0);
}

/* 2^k - 1 and 2^k differ by a carry through every block. */
TEST(carries_cross_the_blocks)
{
    SCOPE;
    fmpz *power = scoped_fmpz(), *x = scoped_fmpz();
    mpz_ptr ones = scoped_oracle();
    ulong bits = FLINT_BITS * POLL_LIMBS * 3;

    mpz_setbit(ones, bits);
    mpz_sub_ui(ones, ones, 1);
    fmpz_one_2exp(power, bits);
    fmpz_sub_ui(x, power, 1);
    assert_fmpz_is("borrow", x, ones);
    fmpz_add_ui(x, x, 1);
    assert_true(fmpz_equal(x, power));
    fmpz_fdiv_r_2exp(x, &(fmpz){-1}, bits);
    assert_fmpz_is("complement", x, ones);
}

static int interrupt_at_once(UNUSED void *unused)
{
    return 1;
}

ATTEMPT(add_in_place, fmpz_add(arg, arg, arg))
ATTEMPT(shift_in_place, fmpz_mul_2exp(arg, arg, 1001))
ATTEMPT(halve_in_place, fmpz_tdiv_q_2exp(arg, arg, 1))
ATTEMPT(scale_in_place, fmpz_mul_ui(arg, arg, 3))
ATTEMPT(divide_in_place, fmpz_tdiv_q_ui(arg, arg, 3))
ATTEMPT(long_power_of_a_short_residue, fmpz_powm(arg, &(fmpz){3}, arg, &(fmpz){COEFF_MAX}))

TEST(an_interrupted_pass_leaves_a_valid_output)
{
    SCOPE;
    void (*const passes[])(void *) = {add_in_place,   shift_in_place,  halve_in_place,
                                      scale_in_place, divide_in_place, long_power_of_a_short_residue};
    fmpz *x = scoped_fmpz();

    tuning.progress_interval_ns = 0;
    for (slong i = 0; i < COUNT_OF(passes); i++) {
        fmpz_one_2exp(x, FLINT_BITS * POLL_LIMBS * 3);
        chert_set_progress(interrupt_at_once, NULL);
        assert_int_equal(chert_try(passes[i], x), CHERT_INTERRUPTED);
        chert_set_progress(NULL, NULL);
        assert_true(_fmpz_is_canonical(x));
    }
    tuning_load(current_isa);
}

static const struct operation *dividing;

ATTEMPT(divide_by_zero, dividing->call(arg, scoped_fmpz(), arg, scoped_fmpz(), 0))
ATTEMPT(huge_shift, fmpz_mul_2exp(arg, arg, 1000000000000000000))
ATTEMPT(huge_power, fmpz_pow_ui(arg, arg, 1000000000000000))
ATTEMPT(barely_too_large_power, fmpz_ui_pow_ui(arg, 3, 87000000000))
ATTEMPT(huge_remainder, fmpz_cdiv_r_2exp(arg, arg, UWORD_MAX))
ATTEMPT(huge_factorial, fmpz_fac_ui(arg, 5000000000))
ATTEMPT(huge_binomial, fmpz_bin_uiui(arg, UWORD_MAX, 10000000000))
ATTEMPT(huge_fibonacci, fmpz_fib_ui(arg, 200000000000))
ATTEMPT(huge_primorial, fmpz_primorial(arg, UWORD_MAX))
ATTEMPT(huge_rising_factorial, fmpz_rfac_ui(arg, arg, UWORD_MAX))
ATTEMPT(negative_square_root, fmpz_sqrt(arg, &(fmpz){-1}))
ATTEMPT(negative_even_root, fmpz_root(arg, &(fmpz){-1}, 4))
ATTEMPT(negative_exponent, fmpz_pow_fmpz(arg, arg, &(fmpz){-1}))
ATTEMPT(power_without_inverse, fmpz_powm(arg, arg, &(fmpz){-1}, &(fmpz){6}))
ATTEMPT(huge_bit, fmpz_setbit(arg, UWORD_MAX))

TEST(refusals_name_the_function_and_change_nothing)
{
    fmpz x = 3;

    assert_raises(huge_shift, &x, CHERT_ERROR_TOO_LARGE, "fmpz_mul_2exp", "overflow");
    assert_raises(huge_power, &x, CHERT_ERROR_TOO_LARGE, "fmpz_pow_ui", "overflow");
    assert_raises(barely_too_large_power, &x, CHERT_ERROR_TOO_LARGE, "fmpz_ui_pow_ui", "overflow");
    assert_raises(huge_remainder, &x, CHERT_ERROR_TOO_LARGE, "fmpz_cdiv_r_2exp", "overflow");
    assert_raises(huge_bit, &x, CHERT_ERROR_TOO_LARGE, "fmpz_setbit", "overflow");
    assert_raises(huge_factorial, &x, CHERT_ERROR_TOO_LARGE, "fmpz_fac_ui", "overflow");
    assert_raises(huge_binomial, &x, CHERT_ERROR_TOO_LARGE, "fmpz_bin_uiui", "overflow");
    assert_raises(huge_fibonacci, &x, CHERT_ERROR_TOO_LARGE, "fmpz_fib_ui", "overflow");
    assert_raises(huge_primorial, &x, CHERT_ERROR_TOO_LARGE, "fmpz_primorial", "overflow");
    assert_raises(huge_rising_factorial, &x, CHERT_ERROR_TOO_LARGE, "fmpz_rfac_ui", "overflow");
    assert_raises(negative_square_root, &x, CHERT_ERROR_DOMAIN, "fmpz_sqrt", "negative");
    assert_raises(negative_even_root, &x, CHERT_ERROR_DOMAIN, "fmpz_root", "no real root");
    assert_raises(negative_exponent, &x, CHERT_ERROR_DOMAIN, "fmpz_pow_fmpz", "negative");
    assert_raises(power_without_inverse, &x, CHERT_ERROR_DOMAIN, "fmpz_powm", "no inverse");
    assert_int_equal(x, 3);
    for (dividing = operations; dividing < operations + COUNT_OF(operations); dividing++)
        if (dividing->needs & NONZERO && dividing->call != call_negmod)
            assert_raises(divide_by_zero, &x, CHERT_ERROR_DOMAIN, dividing->name,
                          dividing->needs & SLOW ? "not positive" : "division by zero");
}

TEST(a_huge_exponent_with_a_small_result_is_fine)
{
    SCOPE;
    fmpz x = -1, *e = scoped_fmpz();

    fmpz_set_uiui(e, 1, 1);
    assert_true(fmpz_pow_fmpz(&x, &x, e) && !fmpz_pow_fmpz(&x, &(fmpz){2}, e));
    fmpz_pow_ui(&x, &x, UWORD_MAX);
    fmpz_fdiv_q_2exp(&x, &x, UWORD_MAX);
    fmpz_tdiv_r_2exp(&x, &x, UWORD_MAX);
    assert_int_equal(x, -1);
    fmpz_mul_2exp(&x, &(fmpz){0}, UWORD_MAX);
    assert_int_equal(x, 0);
}

TEST_MAIN(cmocka_unit_test(few_limbs), cmocka_unit_test(every_shape_of_unrolled_product),
          cmocka_unit_test(the_methods_for_long_operands_on_short_ones),
          cmocka_unit_test(the_usual_crossovers), cmocka_unit_test(binary_gcds_of_close_pairs),
          cmocka_unit_test(passes_that_poll_between_blocks), cmocka_unit_test(carries_cross_the_blocks),
          cmocka_unit_test(an_interrupted_pass_leaves_a_valid_output),
          cmocka_unit_test(refusals_name_the_function_and_change_nothing),
          cmocka_unit_test(a_huge_exponent_with_a_small_result_is_fine))
