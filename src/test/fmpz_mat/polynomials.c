/* Characteristic and minimal polynomials. */
#include "fmpz_poly/scoped.h"
#include "test/fmpz_mat/operands.h"

/* A conjugate of copies of one block, which may be triangular. They may differ by an unlucky number. */
static const fmpz_mat_struct *derogatory_mat(slong n, slong bits)
{
    const slong size = random_size(1, n), triangular = random_between(0, 1);
    const fmpz_mat_struct *block = random_mat(size, size, bits, random_size(1, 4));
    fmpz_mat_struct *A = window(n, n);
    fmpz *x = scoped_fmpz();

    FOR_CELLS(i, j, A)
    if (i / size == j / size && (!triangular || j > i))
        fmpz_set(AT(A, i, j), AT(block, i % size, j % size));
    unlucky_number(x);
    fmpz_addmul_ui(A->entries, x, random_between(0, 1));
    for (slong k = random_between(0, 3); k > 0; k--)
        fmpz_mat_similarity(A, random_between(0, n - 1), &(fmpz){random_between(-2, 2)});
    return A;
}

/* Its value at a random point is a determinant. */
static void check_charpoly(const fmpz_mat_t A)
{
    const slong n = A->r;
    fmpz_poly_struct *f = scoped_fmpz_poly();
    fmpz *t = scoped_fmpz_vec(2), *raw = scoped_fmpz_vec(n + 1);
    const slong x = random_between(WORD(1) << 20, WORD(1) << 21);
    fmpz_mat_struct *shifted = window(n, n);

    fmpz_mat_charpoly(f, A);
    assert_true(f->length == n + 1 && fmpz_is_one(f->coeffs + n));
    _fmpz_mat_charpoly(raw, A);
    assert_true(_fmpz_vec_equal(raw, f->coeffs, n + 1));
    fmpz_mat_charpoly_bound(t + 1, A);
    FOR_CELLS(i, j, A)
    fmpz_sub(AT(shifted, i, j), &(fmpz){i == j ? x : 0}, AT(A, i, j));
    for (slong k = n; k >= 0; k--) {
        assert_true(fmpz_cmpabs(raw + k, t + 1) <= 0);
        fmpz_mul_si(t, t, x);
        fmpz_add(t, t, raw + k);
    }
    fmpz_mat_det(t + 1, shifted);
    assert_true(fmpz_equal(t, t + 1));
}

/* The powers of A up to the degree, as rows, are related by the minimal polynomial and nothing else. */
static void check_polynomials_of(const fmpz_mat_t A)
{
    const slong n = A->r;
    fmpz_poly_struct *f = scoped_fmpz_poly();
    fmpz *raw = scoped_fmpz_vec(n + 1);
    fmpz_mat_struct *powers = scoped_fmpz_mat(n + 1, n * n);

    check_charpoly(A);
    fmpz_mat_minpoly(f, A);
    assert_int_equal(_fmpz_mat_minpoly(raw, A), f->length);
    assert_true(fmpz_is_one(f->coeffs + f->length - 1) && _fmpz_vec_equal(raw, f->coeffs, f->length));
    powers->r = f->length;
    for (slong k = 0; k < f->length; k++)
        fmpz_mat_pow(&(fmpz_mat_struct){fmpz_mat_row(powers, k), n, n, n}, A, k);
    assert_true(fmpz_mat_is_zero(times(&(fmpz_mat_struct){raw, 1, f->length, f->length}, powers)));
    powers->r--;
    assert_int_equal(fmpz_mat_rank(powers), powers->r);
}

static void check_polynomials(void)
{
    for (slong round = test_rounds(16); round > 0; round--) {
        SCOPE;
        const slong n = round % 16 ? random_size(1, 12) : 22, bits = random_size(1, 300 / (n * n) + 2);

        randomise_elimination();
        tuning.mat_modular_max_bits = n > 6 ? NMOD_MAT_MAX_BITS : tuning.mat_modular_max_bits;
        check_polynomials_of(round % 2 ? awkward_mat(n, n, bits) : derogatory_mat(n, bits));
    }
}

/* Large enough to repay giant steps: by squares alone, or by bands too; and of full or low rank. */
static void check_giant_steps(void)
{
    for (slong round = test_rounds(3); round > 0; round--) {
        SCOPE;
        const slong n = random_between(33, 50), rank = round % 3 ? n : n / 2;

        randomise_elimination();
        tuning.mat_modular_max_bits = NMOD_MAT_MAX_BITS;
        tuning.mat_giant_bits = 400;
        tuning.mat_spare_bytes = round % 2 ? 1 : 1 << 22;
        check_charpoly(times(random_mat(n, rank, 10, 1), random_mat(rank, n, 10, 1)));
    }
    check_polynomials();
}

TEST(random_matrices)
{
    on_every_tier(check_giant_steps);
    on_every_thread_count(check_polynomials);
    isa_select(current_isa);
}

/* Large entries with a small answer: a shuffled block triangle with large entries above the blocks, or a
   conjugate of a small matrix. Either has the polynomial of that small matrix. */
TEST(small_answers)
{
    for (slong round = test_rounds(12); round > 0; round--) {
        SCOPE;
        const slong n = random_between(5, 14), size = random_size(1, n), far = random_between(100, 900);
        const fmpz_mat_struct *S = random_mat(n, n, 2, 1), *large = random_mat(n, n, far, 1);
        fmpz_mat_struct *A = window(n, n);
        fmpz *f = scoped_fmpz_vec(2 * n + 3), *g = f + n + 1, *det = g + n + 1;

        FOR_CELLS(i, j, A)
        if (i / size == j / size)
            fmpz_set(AT(A, i, j), round % 3 ? AT(S, i, j) : &(fmpz){i == j ? 1 + (i == 0) : j == i + 1});
        isa_select(current_isa);
        tuning.mat_berkowitz_dimension = n;
        tuning.mat_traces_dimension = 0;
        _fmpz_mat_charpoly(f, A);
        FOR_CELLS(i, j, A)
        if (round % 2 && i / size < j / size)
            fmpz_set(AT(A, i, j), AT(large, i, j));
        for (slong i = 0; i < n; i++) {
            const slong other = random_between(0, i);

            if (round % 2 == 0)
                fmpz_mat_similarity(A, i, i % 4 ? AT(S, 0, i) : AT(large, 0, i));
            fmpz_mat_swap_rows(A, NULL, i, other);
            fmpz_mat_swap_cols(A, NULL, i, other);
        }
        randomise_elimination();
        _fmpz_mat_charpoly(g, A);
        fmpz_mat_det(det, A);
        fmpz_mul_si(det, det, n % 2 ? -1 : 1);
        assert_true(_fmpz_vec_equal(f, g, n + 1) && fmpz_equal(det, f));
    }
    isa_select(current_isa);
}

TEST(known_cases)
{
    SCOPE;
    fmpz_poly_struct *f = scoped_fmpz_poly();
    fmpz_mat_struct *A = window(5, 5);

    fmpz_mat_minpoly(f, A);
    assert_true(f->length == 2 && _fmpz_vec_equal(f->coeffs, (fmpz[]){0, 1}, 2));
    FOR_CELLS(i, j, A)
    *AT(A, i, j) = i + j;
    fmpz_mat_minpoly(f, A);
    assert_true(f->length == 4 && _fmpz_vec_equal(f->coeffs, (fmpz[]){0, -50, -20, 1}, 4));
    check_polynomials_of(window(0, 0));

    /* On both sides of the limit on words. */
    for (slong x = (1 << 19) - 1; x < 1 << 22; x = x * 3 / 2)
        check_polynomials_of(MATRIX(3, 3, -x, x, x, x, -x, x, x, x, -x));

    /* As if there were not primes enough. */
    tuning.mat_modular_max_bits = 0;
    check_polynomials_of(A);
    isa_select(current_isa);
}

TEST_MAIN(cmocka_unit_test(known_cases), cmocka_unit_test(small_answers), cmocka_unit_test(random_matrices))
