/* Normal forms, integer solutions, and special matrices. */
#include "test/fmpz_mat/operands.h"

static void assert_unimodular(const fmpz_mat_t U)
{
    fmpz *det = scoped_fmpz();

    fmpz_mat_det(det, U);
    assert_true(fmpz_is_pm1(det));
}

/* A form with a unimodular transform is the only one. Returns the rank. */
static slong check_hermite(const fmpz_mat_t A, fmpz_mat_t H, fmpz_mat_t U)
{
    fmpz_mat_struct *alone = copy_of(A);
    slong rank = 0;

    fmpz_mat_hnf(alone, alone);
    fmpz_mat_hnf_transform(H, U, A);
    assert_true(fmpz_mat_equal(H, alone) && fmpz_mat_is_in_hnf(H) &&
                fmpz_mat_is_in_hnf(scoped_mat_beside(H, U)));
    assert_int_equal(fmpz_mat_is_in_hnf(A), fmpz_mat_equal(A, H));
    assert_mat_equal(times(U, A), H);
    assert_unimodular(U);
    while (rank < A->r && !fmpz_mat_is_zero_row(H, rank))
        rank++;
    return rank;
}

static void check_smith(const fmpz_mat_t A, slong rank)
{
    fmpz_mat_struct *S = copy_of(A), *T = copy_of(A), *U = window(A->r, A->r), *V = window(A->c, A->c);
    fmpz_mat_struct *W = window(A->c, A->c);
    fmpz *divisors = scoped_fmpz_vec(FLINT_MIN(A->r, A->c));

    fmpz_mat_snf_transform(S, U, V, S);
    assert_true(fmpz_mat_is_in_snf(S) && fmpz_mat_equal(times(times(U, A), V), S));
    assert_int_equal(fmpz_mat_is_in_snf(A), fmpz_mat_equal(A, S));
    assert_unimodular(U);
    assert_unimodular(V);
    assert_true(FLINT_MAX(mat_bits(U), mat_bits(V)) <= 8 * mat_minor_bits(A) + 64);
    fmpz_mat_snf(T, T);
    assert_mat_equal(S, T);

    /* The transforms are not unique, but the choice depends on nothing but A. */
    randomise_elimination();
    fmpz_mat_snf_transform(T, NULL, W, A);
    assert_true(fmpz_mat_equal(S, T) && fmpz_mat_equal(V, W));
    assert_int_equal(fmpz_mat_elementary_divisors(divisors, A), rank);
    for (slong i = 0; i < rank; i++)
        assert_true(fmpz_equal(divisors + i, AT(S, i, i)));
}

/* The last rows of the transform of A's transpose are the kernel. B can be reached if its columns add
 * nothing. */
static void check_integer_solutions(const fmpz_mat_t rows, const fmpz_mat_t H, const fmpz_mat_t U, slong rank)
{
    const fmpz_mat_struct *A = scoped_transposed_view(rows);
    const slong n = A->c, m = random_between(0, 3);
    fmpz_mat_struct *K = random_mat(n, n, 70, 1), *expected = window(n, n), *X = random_mat(n, m, 70, 1);
    fmpz_mat_struct *B = times(A, X), *both = window(n + m, A->r);

    fmpz_mat_transpose(MAT_WINDOW(expected, 0, 0, n, n - rank), MAT_WINDOW(U, rank, 0, n - rank, n));
    assert_int_equal(chert_mat_integer_kernel(K, A), n - rank);
    assert_mat_equal(K, expected);
    if (random_between(0, 1))
        fmpz_mat_scalar_tdiv_q_2exp(B, B, 1);
    fmpz_mat_hnf(both, scoped_transposed_view(scoped_mat_beside(A, B)));

    const bool solvable = fmpz_mat_equal(MAT_WINDOW(both, 0, 0, n, A->r), H) &&
                          fmpz_mat_is_zero(MAT_WINDOW(both, n, 0, m, A->r));

    assert_int_equal(chert_mat_solve_integer(X, m % 2 ? NULL : K, A, B), solvable ? n - rank : -1);
    assert_true(solvable ? fmpz_mat_equal(times(A, X), B) && fmpz_mat_equal(K, expected)
                         : fmpz_mat_is_zero(X));
}

/* Modulo m, the forms are the Hermite form of A above m times the identity. */
static void check_modular_forms(const fmpz_mat_t A)
{
    const slong n = A->c;
    fmpz_mat_struct *H = window(A->r + n, n), *strong = copy_of(A), *howell = copy_of(A), *whole = copy_of(A);
    fmpz *m = scoped_fmpz();

    fmpz_set_si(m, random_size(1, 5000));
    fmpz_pow_ui(m, m, random_size(1, 8));
    fmpz_mat_set(MAT_WINDOW(H, n, 0, A->r, n), A);
    for (slong i = 0; i < n; i++)
        fmpz_set(AT(H, i, i), m);
    fmpz_mat_hnf(H, H);
    fmpz_mat_hnf_modular_eldiv(whole, m);
    assert_mat_equal(whole, MAT_WINDOW(H, 0, 0, A->r, n));
    fmpz_mat_strong_echelon_form_mod(strong, m);
    fmpz_mat_scalar_mod_fmpz(whole, whole, m);
    assert_mat_equal(strong, whole);

    const slong count = fmpz_mat_howell_form_mod(howell, m);
    slong seen = 0;

    FOR_ROWS (i, strong)
        if (!fmpz_mat_is_zero_row(strong, i))
            assert_true(_fmpz_vec_equal(fmpz_mat_row(strong, i), fmpz_mat_row(howell, seen++), n));
    assert_true(seen == count && fmpz_mat_is_zero(MAT_WINDOW(howell, count, 0, A->r - count, n)));
}

static void check_forms_of(const fmpz_mat_t A)
{
    fmpz_mat_struct *H = random_mat(A->r, A->c, 70, 1), *U = random_mat(A->r, A->r, 70, 1);
    const slong rank = check_hermite(A, H, U);

    assert_true(mat_bits(U) <= mat_minor_bits(A) + ceil_log2(A->r + 1) + 1);
    check_integer_solutions(A, H, U, rank);
    if (A->r >= A->c)
        check_modular_forms(A);
    check_smith(A, rank);
}

static void check_forms(void)
{
    for (slong round = test_rounds(50); round > 0; round--) {
        FLOAT_SCOPE;
        const slong r = random_size(0, 11);

        randomise_elimination();
        check_forms_of(awkward_mat(r, round % 3 ? random_size(0, 11) : r, random_size(1, 80)));
    }
}

TEST(random_forms)
{
    on_every_thread_count(check_forms);
    isa_select(current_isa);
}

/* Boundaries of triangles start by insertion and end by primes. In Hilbert's matrix most rows change several
   pivots, and in Vandermonde's none does. */
static void check_structured_forms(void)
{
    SCOPE;
    const slong vertices = 13, edges = vertices * (vertices - 1) / 2, n = random_between(24, 44);
    fmpz_mat_struct *kinds[] = {window(edges, edges), window(n, n), window(n, n)};
    fmpz *multiple = scoped_fmpz();

    FOR_ROWS (i, kinds[0]) {
        const slong u = random_between(0, vertices - 3), v = random_between(u + 1, vertices - 2),
                    w = random_between(v + 1, vertices - 1);

        *AT(kinds[0], i, v * (v - 1) / 2 + u) = *AT(kinds[0], i, w * (w - 1) / 2 + v) = 1;
        *AT(kinds[0], i, w * (w - 1) / 2 + u) = i < edges - 20 ? -1 : random_between(-99, 99);
    }
    fmpz_one(multiple);
    for (fmpz k = 2; k < 2 * n; k++)
        fmpz_lcm(multiple, multiple, &k);
    FOR_CELLS(i, j, kinds[1])
    {
        fmpz_divexact_si(AT(kinds[1], i, j), multiple, i + j + 1);
        fmpz_ui_pow_ui(AT(kinds[2], i, j), i + 1, j);
    }
    tuning.mat_divisor_percent = random_between(0, 1) * 100;
    for (slong k = 0; k < COUNT_OF(kinds); k++) {
        tuning.mat_churn_dimension = k == 1 ? random_between(0, 1) * n : 0;
        tuning.mat_insertion_bits = k ? 62 : 12;
        check_hermite(kinds[k], window(kinds[k]->r, kinds[k]->c), window(kinds[k]->r, kinds[k]->r));
    }
}

TEST(structured_forms)
{
    on_every_tier(check_structured_forms);
    on_every_thread_count(check_structured_forms);
    isa_select(current_isa);
}

TEST(known_forms)
{
    FLOAT_SCOPE;
    fmpz_mat_struct *S = window(3, 3), *A = window(27, 25), *twice = window(34, 34),
                    *half = random_mat(17, 17, 9, 1);

    fmpz_mat_snf(S, MATRIX(3, 3, 2, 0, 68, 0, 4, 36, 0, 0, 97));
    assert_mat_equal(S, MATRIX(3, 3, 1, 0, 0, 0, 2, 0, 0, 0, 388));
    fmpz_mat_snf_diagonal(S, MATRIX(3, 3, 0, 5, 5, 5, -6, 5, 5, 5, 4));
    assert_mat_equal(S, MATRIX(3, 3, 2, 0, 0, 0, 12, 0, 0, 0, 0));
    assert_false(
        fmpz_mat_is_in_hnf(MATRIX(2, 2, 1, 3, 0, 3)) || fmpz_mat_is_in_hnf(MATRIX(2, 2, 0, 0, 0, 3)) ||
        fmpz_mat_is_in_snf(MATRIX(2, 2, 2, 0, 0, 3)) || fmpz_mat_is_in_snf(MATRIX(2, 2, 0, 0, 0, 3)));
    FOR_CELLS(i, j, A)
    *AT(A, i, j) = random_between(-10, 10);
    check_forms_of(A);

    /* Two large invariant factors; and many that are coprime. */
    fmpz_mat_kronecker_product(twice, MATRIX(2, 2, 1, 1, 0, 1), half);
    isa_select(current_isa);
    check_forms_of(twice);
    FOR_CELLS(i, j, twice)
    fmpz_set_si(AT(twice, i, j), i == j ? i * i + i + 41 : 0);
    check_forms_of(twice);
    isa_select(current_isa);
}

/* Expands along the first row, over the columns not in `used`. */
static void add_permanent(fmpz_t sum, const fmpz_t factor, const fmpz_mat_t A, slong row, ulong used)
{
    SCOPE;
    fmpz *product = scoped_fmpz();

    if (row == A->r)
        fmpz_add(sum, sum, factor);
    for (slong j = 0; j < A->c; j++) {
        if (!(used >> j & 1)) {
            fmpz_mul(product, factor, AT(A, row, j));
            add_permanent(sum, product, A, row + 1, used | UWORD(1) << j);
        }
    }
}

TEST(products_and_properties)
{
    for (slong round = test_rounds(60); round > 0; round--) {
        SCOPE;
        const slong n = random_between(0, 6), e = random_size(0, 20);
        const fmpz_mat_struct *A = awkward_mat(n, n, random_size(1, 70)),
                              *B = random_mat(2, random_between(0, 9), 1, 1);
        fmpz_mat_struct *C = copy_of(A), *D = window(n, n), *K = window(2 * n, B->c * n);
        fmpz *t = scoped_fmpz_vec(2);
        slong part[9], parts = 0;

        add_permanent(t, &(fmpz){1}, A, 0, 0);
        assert_true(fmpz_mat_permanent(t + 1, A) && fmpz_equal(t, t + 1));
        fmpz_mat_pow(C, C, e);
        fmpz_mat_one(D);
        for (slong k = 0; k < e; k++)
            D = times(D, A);
        assert_mat_equal(C, D);
        fmpz_mat_gram(C, A);
        assert_mat_equal(C, times(A, scoped_transposed_view(A)));
        assert_int_equal(fmpz_mat_is_spd(C), oracle_rank(A) == n);
        fmpz_mat_trace(t, C);
        FOR_CELLS(i, j, A)
        fmpz_submul(t, AT(A, i, j), AT(A, i, j));
        assert_true(fmpz_is_zero(t));
        fmpz_mat_kronecker_product(K, B, A);
        FOR_CELLS(i, j, K)
        {
            fmpz_mul(t, AT(B, i / n, j / n), AT(A, i % n, j % n));
            assert_true(fmpz_equal(t, AT(K, i, j)));
        }
        if (n > 0) {
            fmpz_mat_similarity(C = copy_of(A), e % n, &(fmpz){3});
            FOR_CELLS(i, j, D)
            fmpz_set_si(AT(D, i, j), i == j ? 1 : i == e % n ? 3 : 0);
            assert_mat_equal(times(D, C), times(A, D));
        }

        const slong count = fmpz_mat_col_partition(part, B, 0);

        for (slong j = 0; j < B->c; j++) {
            parts += part[j] == parts;
            for (slong k = 0; k < j; k++)
                assert_int_equal(part[j] == part[k], fmpz_mat_equal_col(B, j, k));
        }
        assert_true(count == parts && fmpz_mat_col_partition(part, B, 1) == (count > 2 ? 0 : count));
    }

    SCOPE;
    fmpz_mat_struct *shear = copy_of(MATRIX(2, 2, 1, 1, 0, 1));

    assert_false(fmpz_mat_is_spd(shear) || fmpz_mat_is_spd(MATRIX(2, 2, -1, 0, 0, -1)) ||
                 fmpz_mat_is_diagonal(shear));
    fmpz_mat_pow(shear, shear, COEFF_MAX);
    assert_mat_equal(shear, MATRIX(2, 2, 1, COEFF_MAX, 0, 1));
    assert_false(fmpz_mat_permanent(scoped_fmpz(), window(64, 64)));
}

TEST(hadamard_matrices)
{
    for (slong n = 0; n <= 164; n += n < 12 ? 1 : 4) {
        SCOPE;
        fmpz_mat_struct *H = window(n, n);
        const bool exists = (n < 3 || n % 4 == 0) && n != 92 && n != 116 && n != 156;

        assert_int_equal(fmpz_mat_hadamard(H), exists);
        assert_int_equal(fmpz_mat_is_hadamard(H), exists);
        if (n > 1) {
            *H->entries = -*H->entries;
            assert_false(fmpz_mat_is_hadamard(H));
        }
    }
}

/* Each shape is known by its determinant. */
TEST(random_lattices)
{
    flint_rand_t state;

    flint_rand_init(state);
    for (slong n = 2; n <= 8; n += 2) {
        SCOPE;
        fmpz_mat_struct *A = random_mat(n, n, 70, 1), *R = random_mat(n, n + 1, 70, 1);
        fmpz *t = scoped_fmpz();

        fmpz_set_si(t, n == 4 ? 0 : 720720 * (n - 5));
        fmpz_mat_randdet(A, state, t);
        assert_true(fmpz_equal(t, oracle_det(A)));
        fmpz_mat_randintrel(R, state, 80);
        assert_true(fmpz_mat_is_one(MAT_WINDOW(R, 0, 1, n, n)) && mat_bits(R) == 80);
        fmpz_mat_randsimdioph(A, state, 5, 9);
        assert_true(*oracle_det(A) == WORD(1) << (5 * n + 4) && fmpz_bits(AT(A, 0, 1)) == 5);
        fmpz_mat_randntrulike(A, state, 20, 4);
        assert_true(*oracle_det(A) == 1 << n && *A->entries == 1 &&
                    *AT(A, n / 2 - 1, n / 2) == *AT(A, 0, n - 1));
        fmpz_mat_randntrulike2(A, state, 20, 4);
        assert_true(*oracle_det(A) == 1 << n && *A->entries == 4 && fmpz_bits(AT(A, n - 1, 0)) == 20);
        fmpz_mat_randajtai(A, state, 1);
        FOR_CELLS(i, j, A)
        assert_true(i < j    ? *AT(A, i, j) == 0
                    : i == j ? *AT(A, i, j) >= 1 && *AT(A, i, j) <= 1 << (2 * n - j - 1)
                             : FLINT_ABS(*AT(A, i, j)) < (1 << (2 * n - j)) - 1);
    }
}

TEST_MAIN(cmocka_unit_test(known_forms), cmocka_unit_test(random_forms), cmocka_unit_test(structured_forms),
          cmocka_unit_test(products_and_properties), cmocka_unit_test(hadamard_matrices),
          cmocka_unit_test(random_lattices))
