/* Determinants of matrices that are built to take one method each. */
#include "test/fmpz_mat/operands.h"

/* Unimodular factors with large entries hide a diagonal, and leave the inverse far smaller than its bound. */
TEST(small_determinants)
{
    for (slong round = test_rounds(4); round > 0; round--) {
        SCOPE;
        const slong n = 60, half = n / 2;
        fmpz_mat_struct *L = window(n, n), *U = window(n, n);
        fmpz *t = scoped_fmpzs(2);

        fmpz_mat_one(L);
        fmpz_mat_one(U);
        fmpz_mat_set(MAT_WINDOW(L, half, 0, half, half), random_mat(half, half, 100, 1));
        fmpz_mat_set(MAT_WINDOW(U, 0, half, half, half), random_mat(half, half, 100, 1));
        fmpz_one(t);
        for (slong i = round % 4; i < n; i += 1 + round % 4 * 9) {
            *AT(U, i, i) = (random_between(0, 1) ? random_between(1, 6) : -2) * 1024;
            fmpz_mul(t, t, AT(U, i, i));
        }
        tuning.mat_divisor_percent = 0;
        fmpz_mat_det(t + 1, times(L, U));
        assert_true(fmpz_equal(t, t + 1));
    }
    isa_select(current_isa);
}

/* Dense triangles make the inverse as large as its bound. No false index is proved, and a true one is. */
static void check_indices(void)
{
    for (slong round = test_rounds(4); round > 0; round--) {
        FLOAT_SCOPE;
        const slong n = random_between(15, 40), bits = random_size(8, 100);
        fmpz_mat_struct *L = random_mat(n, n, bits, 1), *U = random_mat(n, n, bits, 1);
        fmpz *det = scoped_fmpzs(2), *other = det + 1;
        factored_mat F;

        fmpz_one(det);
        FOR_CELLS(i, j, L)
        {
            fmpz_set_si(AT(L, FLINT_MIN(i, j), FLINT_MAX(i, j)), i == j);
            fmpz_set_si(AT(U, FLINT_MAX(i, j), FLINT_MIN(i, j)), i != j ? 0 : i < round % 4 ? -6 : 1);
            fmpz_mul_si(det, det, i == j ? *AT(U, i, j) : 1);
        }
        L = times(L, U);
        randomise_elimination();
        fmpz_mat_det(other, L);
        assert_true(fmpz_equal(other, det) && scoped_factor_regular(&F, L));
        F.source = scoped_nmod_source(L, false);
        F.minor_bits = mat_minor_bits(L);
        assert_true(mat_has_index(&F, det));
        fmpz_mul_ui(other, det, 2);
        assert_false(mat_has_index(&F, other));
        fmpz_tdiv_q_ui(other, det, 6);
        assert_false(mat_has_index(&F, other));
    }
}

TEST(small_determinants_with_large_inverses)
{
    on_every_tier(check_indices);
    on_every_thread_count(check_indices);
    isa_select(current_isa);
}

/* Signs that make each minor as long as its bound allows, over pivots with few and with many twos. */
TEST(minors_of_a_few_limbs)
{
    for (slong bits = 20; bits < 230; bits++) {
        SCOPE;
        const slong n = 6;
        fmpz_mat_struct *A = window(n, n), *found = window(n, n), *expected = window(n, n);
        fmpz *den = scoped_fmpz();

        FOR_CELLS(i, j, A)
        {
            fmpz_one_2exp(AT(A, i, j), bits - (i + j == 0));
            fmpz_sub_ui(AT(A, i, j), AT(A, i, j), i + j == 0 ? 0 : UWORD(1) << bits % 7 * 3);
            if (i > j)
                fmpz_neg(AT(A, i, j), AT(A, i, j));
        }
        fmpz_mat_fflu(found, den, NULL, A, 0);
        tuning.mat_fflu_limbs = 0;
        fmpz_mat_fflu(expected, den, NULL, A, 0);
        assert_true(fmpz_mat_equal(found, expected) && fmpz_equal(den, oracle_det(A)));
        isa_select(current_isa);
    }
}

/* With the usual tuning, these lose most of their rows to pivots of 1 and -1. */
TEST(sparse_units)
{
    for (slong round = test_rounds(20); round > 0; round--) {
        SCOPE;
        const slong n = random_between(20, 28);
        fmpz_mat_struct *A = random_mat(n, n, 2, n / 2);
        fmpz *t = scoped_fmpz_vec(3);

        for (slong i = round % 2; i < n; i++)
            *AT(A, i, (i + round) % n) = random_between(0, 1) ? 1 : -1;
        assert_int_equal(fmpz_mat_rank(A), oracle_rref(window(n, n), t, t + 1, A));
        fmpz_mat_det(t, A);
        assert_true(fmpz_equal(t, t + 1));
    }
}

TEST_MAIN(cmocka_unit_test(small_determinants), cmocka_unit_test(small_determinants_with_large_inverses),
          cmocka_unit_test(minors_of_a_few_limbs), cmocka_unit_test(sparse_units))
