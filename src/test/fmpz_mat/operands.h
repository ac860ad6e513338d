/* Matrices and tuning tables that lead linear algebra down every path, and an oracle in GMP's fractions. */
#ifndef TEST_FMPZ_MAT_OPERANDS_H
#define TEST_FMPZ_MAT_OPERANDS_H

#include "fmpz_mat/linear.h"
#include "test/harness.h"

#define AT fmpz_mat_entry
/* NOLINTBEGIN(bugprone-macro-parentheses): i and j are names to declare */
#define FOR_CELLS(i, j, A)                                                                                   \
    for (slong i = 0, j = 0; i < (A)->r && (A)->c > 0; j = (j + 1) % (A)->c, i += j == 0)
/* NOLINTEND(bugprone-macro-parentheses) */
#define assert_mat_equal(A, B) assert_true(fmpz_mat_equal(A, B))

static inline void randomise_elimination(void)
{
    slong *const dimensions[] = {&tuning.mat_fflu_solve,          &tuning.mat_fflu_det,
                                 &tuning.mat_fflu_rank,           &tuning.mat_fflu_words,
                                 &tuning.mat_divisor_percent,     &tuning.mat_orthogonal_primes,
                                 &tuning.mat_berkowitz_dimension, &tuning.mat_insertion_dimension,
                                 &tuning.mat_insertion_bits,      &tuning.mat_recurrence_dimension,
                                 &tuning.mat_churn_dimension,     &tuning.mat_fflu_pivots,
                                 &tuning.mat_fflu_minor_bits,     &tuning.mat_unimodular_percent};

    for (slong i = 0; i < COUNT_OF(dimensions); i++)
        *dimensions[i] = random_between(0, 3) ? 0 : random_between(0, 12);
    tuning.mat_divisor_percent *= 100;
    tuning.field_lane_dimension = random_between(0, 30);
    tuning.mat_sparse_dimension = random_size(0, 20);
    tuning.mat_sparse_ratio = random_size(1, 12);
    tuning.field_block_lines = random_size(1, 100);
    tuning.field_head_rows = random_size(1, 200);
    tuning.mat_fflu_limbs = random_between(0, 30);
    tuning.mat_traces_dimension = random_between(0, 2) ? 0 : random_between(0, 30);
    tuning.field_leaf_terms = random_size(1, 127);
    tuning.mat_lifting_percent = random_size(10, 1000);
    tuning.mat_giant_bits = random_size(1, 1000);
    tuning.mat_spare_bytes = random_size(1, 100000);
    tuning.mat_band_columns = random_size(1, 8);
    tuning.mat_blocks_bits = random_size(0, 500);
    tuning.mat_fflu_panel_percent = random_between(100, 300);
    tuning.mat_hnf_panel_percent = random_between(100, 300);
    tuning.mat_modular_max_bits = random_between(0, 15) ? NMOD_MAT_MAX_BITS : 50;
}

/* A zero window, whose parent has other entries around it. */
static inline fmpz_mat_struct *window(slong r, slong c)
{
    fmpz_mat_struct *A = scoped_fmpz_mat(r + 1, c + 2);

    FOR_CELLS(i, j, A)
    *AT(A, i, j) = i == 0 || j == 0 || j > c ? 7 : 0;
    *A = (fmpz_mat_struct){AT(A, 1, 1), r, c, A->stride};
    return A;
}

/* One entry in `sparseness` is not zero. */
static inline fmpz_mat_struct *random_mat(slong r, slong c, slong bits, slong sparseness)
{
    fmpz_mat_struct *A = window(r, c);
    mpz_t z;

    mpz_init(z);
    FOR_CELLS(i, j, A)
    {
        random_mpz(z, bits);
        if (random_between(1, sparseness) == 1)
            fmpz_set_mpz(AT(A, i, j), z);
    }
    mpz_clear(z);
    return A;
}

static inline fmpz_mat_struct *times(const fmpz_mat_t A, const fmpz_mat_t B)
{
    fmpz_mat_struct *C = window(A->r, B->c);

    fmpz_mat_mul(C, A, B);
    return C;
}

static inline fmpz_mat_struct *copy_of(const fmpz_mat_t A)
{
    fmpz_mat_struct *B = window(A->r, A->c);

    fmpz_mat_set(B, A);
    return B;
}

/* Some of the first primes that elimination takes, multiplied. */
static inline void unlucky_number(fmpz_t x)
{
    prime_iterator primes = prime_sequence(NMOD_MAT_BITS);

    fmpz_one(x);
    for (slong count = random_size(1, 12), skipping = random_between(0, 1); count > 0; count--) {
        const ulong p = prime_next(&primes);

        if (!skipping || random_between(0, 1))
            fmpz_mul_ui(x, x, p);
    }
}

/* Dense, sparse, of low rank, with many invariant factors, or with unlucky minors, columns or contents. */
static inline fmpz_mat_struct *awkward_mat(slong r, slong c, slong bits)
{
    const slong kind = random_between(0, 7),
                inner = kind == 2 ? random_between(0, FLINT_MIN(r, c)) : FLINT_MIN(r, c);
    fmpz *x = scoped_fmpz();

    if (kind < 2 || inner == 0)
        return random_mat(r, c, bits, kind ? random_size(1, r + 1) : 1);

    fmpz_mat_struct *left = random_mat(r, inner, kind % 2 ? bits : 2, 1), *middle = window(inner, inner);
    fmpz_mat_struct *right = random_mat(inner, c, random_size(1, bits), 1);

    fmpz_mat_one(middle);
    for (slong k = kind > 2 ? random_size(1, inner) : 0; k > 0; k--) {
        fmpz *entry = AT(middle, k - 1, k - 1);

        if (kind < 5)
            fmpz_set_si(entry, random_size(1, 1000) << random_between(0, 1) * 40);
        else if (k < 4)
            unlucky_number(entry);
    }

    fmpz_mat_struct *A = times(times(left, middle), right);

    if (kind == 7) {
        const slong at = random_size(0, c - 1), count = random_between(0, 3) ? 1 : c - at;

        unlucky_number(x);
        fmpz_mat_scalar_mul_fmpz(MAT_WINDOW(A, 0, at, r, count), MAT_WINDOW(A, 0, at, r, count), x);
    }
    return A;
}

/* Gauss and Jordan's elimination. It sets R / den, and `det` for a square matrix, and returns the rank. */
static inline slong oracle_rref(fmpz_mat_t R, fmpz_t den, fmpz_t det, const fmpz_mat_t A)
{
    const slong n = A->c, count = A->r * n;
    mpq_t *q = SCOPED(mpq_t, count + 3), *t = q + count;
    slong rank = 0;

    for (slong k = 0; k < count + 3; k++)
        mpq_init(q[k]);
    FOR_CELLS(i, j, A)
    fmpz_get_mpz(mpq_numref(q[i * n + j]), AT(A, i, j));
    mpq_set_ui(t[2], 1, 1);
    for (slong j = 0; j < n; j++) {
        mpq_t *top = q + rank * n;
        slong i = rank;

        while (i < A->r && mpq_sgn(q[i * n + j]) == 0)
            i++;
        if (i == A->r)
            continue;
        mpq_mul(t[2], t[2], q[i * n + j]);
        if (i > rank)
            mpq_neg(t[2], t[2]);
        mpq_set(t[0], q[i * n + j]);
        for (slong k = j; k < n; k++) {
            mpq_swap(top[k], q[i * n + k]);
            mpq_div(top[k], top[k], t[0]);
        }
        for (i = 0; i < A->r; i++) {
            for (slong k = n - 1; k >= j && i != rank; k--) {
                mpq_mul(t[1], q[i * n + j], top[k]);
                mpq_sub(q[i * n + k], q[i * n + k], t[1]);
            }
        }
        rank++;
    }
    fmpz_set_mpz(det, mpq_numref(t[2]));
    fmpz_mul_ui(det, det, rank == n);
    mpq_set_ui(t[0], 1, 1);
    for (slong k = 0; k < count; k++)
        mpz_lcm(mpq_numref(t[0]), mpq_numref(t[0]), mpq_denref(q[k]));
    fmpz_set_mpz(den, mpq_numref(t[0]));
    FOR_CELLS(i, j, A)
    {
        mpq_mul(t[1], q[i * n + j], t[0]);
        fmpz_set_mpz(AT(R, i, j), mpq_numref(t[1]));
    }
    for (slong k = 0; k < count + 3; k++)
        mpq_clear(q[k]);
    return rank;
}

static inline slong oracle_rank(const fmpz_mat_t A)
{
    return oracle_rref(window(A->r, A->c), scoped_fmpz(), scoped_fmpz(), A);
}

static inline const fmpz *oracle_det(const fmpz_mat_t A)
{
    fmpz *det = scoped_fmpz();

    oracle_rref(window(A->r, A->c), scoped_fmpz(), det, A);
    return det;
}

#define MATRIX(r, c, ...) (&(fmpz_mat_struct){(fmpz[]){__VA_ARGS__}, r, c, c})

#endif
