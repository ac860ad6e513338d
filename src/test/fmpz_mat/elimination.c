/* Determinants, solutions and echelon forms. */
#include "flint/fmpq.h"
#include "fmpz_poly/scoped.h"
#include "test/fmpz_mat/operands.h"

static void assert_solution(const fmpz_mat_t A, const fmpz_mat_t X, const fmpz_t den, const fmpz_mat_t B)
{
    fmpz_mat_struct *multiple = copy_of(B);
    fmpz *common = scoped_fmpz();

    fmpz_mat_scalar_mul_fmpz(multiple, B, den);
    assert_mat_equal(times(A, X), multiple);
    fmpz_mat_content(common, X);
    fmpz_gcd(common, common, den);
    assert_true(fmpz_is_one(common) && fmpz_sgn(den) > 0);
}

static void check_nullspace(const fmpz_mat_t A, slong rank)
{
    fmpz_mat_struct *K = random_mat(A->c, A->c, 70, 1);
    fmpz *content = scoped_fmpz();

    assert_int_equal(fmpz_mat_nullspace(K, A), A->c - rank);
    assert_true(fmpz_mat_is_zero(times(A, K)));
    for (slong j = 0, last = -1; j < A->c; j++) {
        slong i = A->c - 1;

        while (i >= 0 && *AT(K, i, j) == 0)
            i--;
        fmpz_mat_content(content, MAT_WINDOW(K, 0, j, K->r, 1));
        assert_true(j < A->c - rank ? i > last && fmpz_sgn(AT(K, i, j)) > 0 && fmpz_is_one(content) : i < 0);
        last = i;
    }
}

/* Right-hand sides of any size, and those with a small solution. */
static const fmpz_mat_struct *random_rhs(const fmpz_mat_t A)
{
    const slong columns = random_size(0, 2 * A->r + 1),
                bits = random_size(1, random_between(0, 7) ? 500 : 5000);

    return random_between(0, 2) ? awkward_mat(A->r, columns, bits)
                                : times(A, random_mat(A->c, columns, bits, 1));
}

static void check_any_shape(void)
{
    for (slong round = test_rounds(40); round > 0; round--) {
        SCOPE;
        const fmpz_mat_struct *A = awkward_mat(random_size(0, round % 8 ? 12 : 30),
                                               random_size(0, round % 8 ? 20 : 6), random_size(1, 100));
        const fmpz_mat_struct *B = random_rhs(A);
        fmpz_mat_struct *R = window(A->r, A->c), *S = copy_of(A), *X = random_mat(A->c, B->c, 70, 1);
        fmpz *t = scoped_fmpz_vec(3), *den = t + 1;
        const slong rank = oracle_rref(R, t, t + 2, A);
        slong *perm = SCOPED(slong, A->r);

        randomise_elimination();
        assert_int_equal(fmpz_mat_rank(A), rank);
        assert_int_equal(fmpz_mat_rref(S, den, S), rank);
        assert_true(fmpz_mat_equal(S, R) && fmpz_equal(den, t));
        assert_true(fmpz_mat_is_in_rref_with_rank(S, den, rank) &&
                    !fmpz_mat_is_in_rref_with_rank(S, den, rank + 1));
        assert_int_equal(fmpz_mat_is_in_rref_with_rank(A, den, rank), fmpz_mat_equal(A, R));
        check_nullspace(A, rank);

        const bool solvable = fmpz_mat_rank(scoped_mat_beside(A, B)) == rank;

        assert_int_equal(fmpz_mat_can_solve(X, den, A, B), solvable);
        if (solvable)
            assert_solution(A, X, den, B);
        else
            assert_true(fmpz_is_zero(den) && fmpz_mat_is_zero(X));

        for (slong i = 0; i < A->r; i++)
            perm[i] = i;
        assert_int_equal(fmpz_mat_fflu(R, t, NULL, A, 1), rank == FLINT_MIN(A->r, A->c) ? rank : 0);
        assert_int_equal(fmpz_mat_fflu(S, t, perm, A, 0), rank);
        tuning.mat_fflu_panel_percent = 0;
        fmpz_mat_fflu(R, t + 2, NULL, A, 0);
        assert_true(fmpz_mat_equal(R, S) && fmpz_equal(t, t + 2));
        assert_int_equal(fmpz_mat_solve_fflu_precomp(R = window(X->r, X->c), perm, S, B), 1);
        fmpz_mat_scalar_mul_fmpz(R, R, den);
        fmpz_mat_scalar_mul_fmpz(X, X, t);
        assert_mat_equal(R, X);
        fmpz_mat_det_bound_submatrix(den, A);
        assert_true(fmpz_cmpabs(t, den) <= 0);
    }
}

static void check_square(const fmpz_mat_t A, const fmpz *det)
{
    const fmpz_mat_struct *B = random_rhs(A);
    fmpz_mat_struct *X = copy_of(B), *Y = copy_of(A), *one = window(A->r, A->r);
    fmpz *t = scoped_fmpz_vec(4), *den = t + 3;
    const bool regular = !fmpz_is_zero(det);

    fmpz_mat_det(t, A);
    assert_true(fmpz_equal(t, det));
    chert_mat_det_residue(t, t + 1, A, 1, 2);
    fmpz_mod(t + 2, det, t + 1);
    assert_true(t[1] == WORD(16777199) * 16777183 && t[0] == t[2]);
    fmpz_mat_det_bound(t, A);
    assert_true(fmpz_cmpabs(det, t) <= 0);
    fmpz_mat_det_divisor(t, A);
    assert_true(regular ? fmpz_sgn(t) > 0 && fmpz_divisible(det, t) : fmpz_is_zero(t));
    assert_int_equal(fmpz_mat_inv(Y, t, Y), regular);
    assert_int_equal(fmpz_mat_solve(X, den, A, X), regular);
    if (!regular) {
        assert_true(fmpz_is_zero(t) && fmpz_is_zero(den) && fmpz_mat_is_zero(X) && fmpz_mat_is_zero(Y));
        return;
    }
    fmpz_mat_one(one);
    assert_solution(A, Y, t, one);
    assert_solution(A, X, den, B);
    fmpz_mat_solve_bound(t, t + 1, A, B);
    assert_true(fmpz_cmp(den, t + 1) <= 0);
    FOR_CELLS(i, j, X)
    assert_true(fmpz_cmpabs(AT(X, i, j), t) <= 0);
    if (!fmpz_mat_is_empty(B)) {
        assert_true(fmpz_mat_solve_dixon(Y = window(B->r, 1), t + 2, A, MAT_WINDOW(B, 0, 0, B->r, 1)));
        assert_true(_fmpq_reconstruct_fmpz(t, t + 1, Y->entries, t + 2));
        fmpz_fmms(t, t, den, t + 1, X->entries);
        assert_true(fmpz_is_zero(t));
    }
}

static void check_squares(void)
{
    for (slong round = test_rounds(30); round > 0; round--) {
        SCOPE;
        const slong n = random_size(0, 12);
        const fmpz_mat_struct *A = awkward_mat(n, n, random_size(1, 2500 / (n * n + 1)));

        randomise_elimination();
        check_square(A, oracle_det(A));
    }
}

/* Past every block size. The determinant of a product of triangles is known without an oracle. */
static void check_large_square(void)
{
    SCOPE;
    const slong n = random_between(129, 140);
    fmpz_mat_struct *L = random_mat(n, n, 1, 8), *U = random_mat(n, n, 2, 8);
    fmpz *det = scoped_fmpz();

    fmpz_one(det);
    FOR_CELLS(i, j, L)
    {
        *AT(L, FLINT_MIN(i, j), FLINT_MAX(i, j)) = i == j;
        *AT(U, FLINT_MAX(i, j), FLINT_MIN(i, j)) = i == j ? random_between(1, 3) : 0;
        fmpz_mul_si(det, det, i == j ? *AT(U, i, j) : 1);
    }
    fmpz_mat_invert_rows(L = times(L, U), NULL);
    fmpz_mul_si(det, det, n / 2 % 2 ? -1 : 1);
    check_square(L, det);
    for (slong j = 3; j < n; j += 1 + j / 4)
        fmpz_mat_add(MAT_WINDOW(L, 0, j, n, 1), MAT_WINDOW(L, 0, j - 1, n, 1),
                     MAT_WINDOW(L, 0, j / 2 - 1, n, 1));
    check_nullspace(L, fmpz_mat_rank(scoped_transposed_view(L)));
}

static void check_small(void)
{
    check_any_shape();
    check_squares();
}

static void check_all(void)
{
    check_large_square();
    check_small();
}

TEST(every_tier)
{
    on_every_tier(check_all);
}

TEST(every_thread_count)
{
    on_every_thread_count(check_small);
    isa_select(current_isa);
}

/* Every residue is as large as it can be, with one sign, in sums longer than a run. */
static void check_extreme_residues(void)
{
    FLOAT_SCOPE;
    prime_iterator primes = prime_sequence(NMOD_MAT_BITS);
    const nmod_field field = field_next(&primes);
    const slong n = 2 * (slong)NMOD_MAT_TERMS, long_n = 9 * n, p = (slong)field.p, large = (1 << 23) - 1;
    const nmod_mat A = scoped_nmod_mat(n, n), C = scoped_nmod_mat(9, n);
    float *panels = SCOPED(float, nmod_panels_size(n));

    for (slong k = 0; k < n * A.stride; k++)
        A.entries[k] = (double)large;
    nmod_panels_set(panels, A, NULL);
    for (slong rows = 0; rows <= 9; rows++) {
        if (rows == 0)
            nmod_mat_mul(C, A, A, field);
        else
            nmod_panel_mul((nmod_mat){C.entries, rows, NMOD_MAT_PANEL, C.stride}, 0,
                           (nmod_mat){A.entries, rows, n, A.stride}, panels, field);
        for (slong i = 0; i < 9; i++)
            assert_true(fabs(nmod_mat_row(C, i)[i]) <= 0x1p23 &&
                        ((slong)nmod_mat_row(C, i)[i] - n * large * large) % p == 0);
    }

    const slong count = round_up(long_n, NMOD_MAT_UNIT);

    assert_int_equal(
        ((slong)nmod_mat_kernels()->dot(A.entries, A.entries, count, field) - count * large * large) % p, 0);
}

/* Hadamard's matrices meet his bound, and rows of one sign meet the bound on the residual. */
TEST(bounds_at_their_edges)
{
    on_every_tier(check_extreme_residues);
    for (slong bits = 1; bits < 75; bits += 1 + bits / 24) {
        SCOPE;
        fmpz_mat_struct *H = window(20, 20), *A = window(16, 16), *B = window(16, 2), *X = window(16, 2);
        fmpz *t = scoped_fmpz_vec(3), *entry = t + 2;

        fmpz_one_2exp(entry, bits);
        fmpz_sub_ui(entry, entry, 1);
        assert_true(fmpz_mat_hadamard(H));
        fmpz_mat_scalar_mul_fmpz(H, H, entry);
        fmpz_pow_ui(t, entry, 20);
        fmpz_mul_ui(t, t, UWORD(10240000000000));
        fmpz_mat_det(t + 1, H);
        assert_int_equal(fmpz_cmpabs(t, t + 1), 0);
        fmpz_mat_det_bound(t + 1, H);
        fmpz_sub(t + 1, t + 1, t);
        assert_true(fmpz_sgn(t + 1) >= 0 && fmpz_bits(t + 1) + 16 < fmpz_bits(t));
        FOR_CELLS(i, j, A)
        {
            fmpz_sub_ui(AT(A, i, j), entry, i == j);
            fmpz_mul_2exp(AT(B, i, j % 2), entry, i % 2 ? 4 : j % 2);
        }
        assert_true(fmpz_mat_solve(X, t, A, B));
        assert_solution(A, X, t, B);
    }
}

/* Entries on both sides of every limit on words, with the signs that make the minors largest. */
TEST(tiny_systems)
{
    for (slong bits = 12; bits < 65; bits += bits < 32 ? 1 : 10) {
        for (slong n = 2; n <= 4; n++) {
            SCOPE;
            fmpz_mat_struct *A = window(n, n), *B = window(n, bits % 6), *X = window(n, B->c);
            fmpz *den = scoped_fmpz();

            FOR_CELLS(i, j, A)
            {
                fmpz_one_2exp(AT(A, i, j), bits);
                if (i == j)
                    fmpz_neg(AT(A, i, j), AT(A, i, j));
                else
                    fmpz_sub_ui(AT(A, i, j), AT(A, i, j), i + 1);
            }
            FOR_CELLS(i, j, B)
            fmpz_set(AT(B, i, j), AT(A, (i + 1) % n, j % n));
            check_square(A, oracle_det(A));
            assert_true(fmpz_mat_solve(X, den, A, B));
            assert_solution(A, X, den, B);
        }
    }
}

/* Lifting meets a false fraction here, whose denominator must not stay in the answer. */
TEST(false_fraction)
{
    SCOPE;
    const fmpz_mat_struct *A = MATRIX(
        10, 10, -50331633, 50331633, -50331640, -1, -50331639, -50331642, 4, 50331648, 50331628, 50331640,
        -50331639, 50331637, -50331637, 4, -50331632, -50331644, -2, 50331639, 50331631, 50331636, 16777223,
        -16777217, 16777212, -10, 16777204, 16777214, 4, -16777211, -16777215, -16777224, -33554429, 33554425,
        -33554427, 6, -33554421, -33554428, 0, 33554428, 33554419, 33554425, -16777215, 16777212, -16777205,
        -9, -16777215, -16777210, -4, 16777204, 16777213, 16777211, -50331648, 50331636, -50331641, -2,
        -50331643, -50331646, 6, 50331634, 50331641, 50331649, 33554425, -33554424, 33554427, 2, 33554430,
        33554424, 1, -33554425, -33554422, -33554413, -33554437, 33554425, -33554422, -5, -33554435,
        -33554425, 1, 33554418, 33554424, 33554429, 33554430, -33554424, 33554428, 9, 33554444, 33554420, 3,
        -33554423, -33554423, -33554423, -50331632, 50331635, -50331634, -11, -50331646, -50331646, 4,
        50331637, 50331636, 50331642);

    tuning.mat_fflu_solve = tuning.mat_fflu_words = 0;
    check_square(A, oracle_det(A));
    isa_select(current_isa);
}

TEST(tiny_echelon_forms)
{
    for (slong round = test_rounds(150); round > 0; round--) {
        SCOPE;
        const slong m = random_size(1, 11), n = random_size(1, 11), inner = random_between(1, 6);
        fmpz_mat_struct *A = times(random_mat(m, inner, 1, 2), random_mat(inner, n, random_size(1, 32), 2));
        fmpz_mat_struct *R = window(m, n);
        fmpz *t = scoped_fmpzs(2);
        const slong rank = oracle_rref(R, t, t + 1, A);

        check_nullspace(A, rank);
        assert_int_equal(fmpz_mat_rref(A, t + 1, A), rank);
        assert_true(fmpz_mat_equal(A, R) && fmpz_equal(t, t + 1));
    }
}

/* Modulo the first prime, 2^24 - 3, these have small solutions and relations that are false. */
TEST(congruences_that_are_not_equations)
{
    SCOPE;
    fmpz_mat_struct *X = window(2, 1);
    fmpz *den = scoped_fmpz();

    tuning.mat_fflu_solve = tuning.mat_fflu_words = tuning.mat_fflu_rank = 0;
    assert_true(mat_solve(X, den, MATRIX(2, 2, 8192, 0, 0, 1), MATRIX(2, 1, 3, 1)));
    assert_true(*den == 8192 && fmpz_mat_equal(X, MATRIX(2, 1, 3, 8192)));
    assert_int_equal(fmpz_mat_rank(MATRIX(3, 3, 1, 0, 2048, 0, 1, 2048, 4096, 4096, 3)), 3);
    isa_select(current_isa);
}

TEST(known_cases)
{
    SCOPE;
    fmpz_mat_struct *A = window(5, 5), *huge = random_mat(13, 13, 1100, 1);
    fmpz *t = scoped_fmpz();

    check_square(window(0, 0), &(fmpz){1});
    fmpz_mat_fflu(copy_of(huge), t, NULL, huge, 0);
    fmpz_mat_det(AT(A, 0, 0), huge);
    assert_int_equal(fmpz_cmpabs(t, AT(A, 0, 0)), 0);
    check_square(huge, AT(A, 0, 0));

    /* A right-hand side that is far longer than the inverse. */
    const fmpz_mat_struct *S = random_mat(14, 14, 30, 1), *B = random_mat(14, 1, 20000, 1);

    assert_true(fmpz_mat_solve(A = window(14, 1), t, S, B));
    assert_solution(S, A, t, B);

    A = copy_of(MATRIX(3, 4, 0, 0, 0, 3, 0, 2, 4, 5, 0, 3, 7, 1));
    assert_int_equal(fmpz_mat_find_pivot_any(A, 0, 3, 0), -1);
    assert_int_equal(fmpz_mat_find_pivot_any(A, 0, 3, 1), 1);
    assert_int_equal(fmpz_mat_fflu(A, t, NULL, A, 0), 3);
    assert_true(*t == 6 && fmpz_mat_equal(A, MATRIX(3, 4, 0, 2, 4, 5, 0, 3, 2, -13, 0, 0, 0, 6)));
}

static void wrong_shape(void *which)
{
    SCOPE;
    fmpz_mat_struct *A = window(2, 3), *B = window(4, 1), *S = window(2, 2);
    fmpz *t = scoped_fmpz();

    switch (*(int *)which) {
    case 0:
        fmpz_mat_det(t, A);
        break;
    case 1:
        fmpz_mat_solve(B, t, S, B);
        break;
    case 2:
        fmpz_mat_nullspace(window(3, 2), A);
        break;
    case 3:
        fmpz_mat_minpoly(scoped_fmpz_poly(), A);
        break;
    case 4:
        fmpz_mat_hnf_transform(A, B, A);
        break;
    case 5:
        chert_mat_solve_integer(B, NULL, A, B);
        break;
    case 6:
        fmpz_mat_rref(S, t, A);
        break;
    case 7:
        fmpz_mat_howell_form_mod(S, t);
        break;
    case 8:
        chert_mat_det_residue(t, scoped_fmpz(), S, -1, 1);
        break;
    default:
        fmpz_mat_pow(S, MATRIX(2, 2, 1, 1, 1, 0), UWORD(1) << 50);
    }
}

TEST(errors)
{
    static const char *const messages[][2] = {
        {"fmpz_mat_det", "2 x 3 is not square"},        {"fmpz_mat_solve", "2 x 2 and 4 x 1"},
        {"fmpz_mat_nullspace", "3 x 2, not 3 x 3"},     {"fmpz_mat_minpoly", "2 x 3 is not square"},
        {"fmpz_mat_hnf_transform", "4 x 1, not 2 x 2"}, {"chert_mat_solve_integer", "2 x 3 and 4 x 1"},
        {"fmpz_mat_rref", "2 x 2, not 2 x 3"},          {"fmpz_mat_howell_form_mod", "not positive"},
        {"chert_mat_det_residue", "negative"},          {"fmpz_mat_pow", "overflows"}};

    for (int k = 0; k < COUNT_OF(messages); k++)
        assert_raises(wrong_shape, &k, k < 9 ? CHERT_ERROR_DOMAIN : CHERT_ERROR_TOO_LARGE, messages[k][0],
                      messages[k][1]);
}

TEST_MAIN(cmocka_unit_test(known_cases), cmocka_unit_test(bounds_at_their_edges), cmocka_unit_test(errors),
          cmocka_unit_test(false_fraction), cmocka_unit_test(tiny_systems),
          cmocka_unit_test(tiny_echelon_forms), cmocka_unit_test(congruences_that_are_not_equations),
          cmocka_unit_test(every_tier), cmocka_unit_test(every_thread_count))
