/* Rational solutions and inverses. */
#include "fmpz_mat/linear.h"

/* Whether the first prime alone gives the answer. One column shows cheaply that it does not. */
static bool solve_at_once(fmpz_mat_t X, fmpz_t den, const factored_mat *F, const fmpz_mat_t B)
{
    for (slong columns = 1;; columns = B->c) {
        SCOPE;
        const nmod_mat image = scoped_unset_nmod_mat(B->r, columns);

        nmod_mat_set(image, MAT_WINDOW(B, 0, 0, B->r, columns), F->lu.field);

        const nmod_mat residues = scoped_nmod_solve(&F->lu, image);

        if (!mat_small_fractions(MAT_WINDOW(X, 0, 0, B->r, columns), den, residues, F->lu.field))
            return false;
        if (columns == B->c)
            return mat_is_within_prime(X, den, X->r, FLINT_MAX(mat_bits(F->A), mat_bits(B)), F->lu.field) ||
                   mat_solves(F->A, X, den, B);
    }
}

static bool solve_by_primes(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B)
{
    FLOAT_SCOPE;
    factored_mat F;

    if (!scoped_factor_regular(&F, A))
        return false;
    if (B->c == 0) {
        fmpz_one(den);
    } else if (!solve_at_once(X, den, &F, B)) {
        F.source = scoped_nmod_source(A, false);
        mat_solve_factored(X, den, &F, B);
    }
    return true;
}

bool mat_solve(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B)
{
    SCOPE;
    mat_fflu small;

    if (!scoped_fflu(&small, A, B, A->c, tuning.mat_fflu_solve))
        return solve_by_primes(X, den, A, B);
    if (small.profile.rank == A->c)
        mat_back_substitute(X, den, &small, true);
    return small.profile.rank == A->c;
}

static int finish(fmpz_mat_t X, fmpz_t den, fmpz_t found_den, bool solved)
{
    if (!solved) {
        fmpz_mat_zero(X);
        fmpz_zero(found_den);
    }
    fmpz_swap(den, found_den);
    return solved;
}

static int checked_solve(const char *function, fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A,
                         const fmpz_mat_t B)
{
    SCOPE;
    fmpz *found = scoped_fmpz();

    mat_check_inputs(function, A, B, A->r == A->c && A->r == B->r);
    mat_check_output(function, X, B->r, B->c);
    if (A->r == 0) {
        fmpz_one(den);
        return 1;
    }
    return finish(X, den, found, mat_solve(X, found, scoped_mat_apart(A, X), scoped_mat_apart(B, X)));
}

static inline bool is_tiny_system(const fmpz_mat_t X, const fmpz_mat_t A, const fmpz_mat_t B)
{
    return (A->r == 2 || A->r == 3) && A->c == A->r && B->r == A->r && X->r == A->r && X->c == B->c;
}

int fmpz_mat_solve(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B)
{
    return is_tiny_system(X, A, B) ? mat_solve_by_minors(X, den, A, B)
                                   : checked_solve(__func__, X, den, A, B);
}

int fmpz_mat_inv(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A)
{
    if (is_tiny_system(X, A, A))
        return mat_solve_by_minors(X, den, A, NULL);

    SCOPE;

    mat_check_square(__func__, A);

    fmpz_mat_struct *identity = scoped_fmpz_mat(A->r, A->r);

    for (slong i = 0; i < A->r; i++)
        *fmpz_mat_entry(identity, i, i) = 1;
    return checked_solve(__func__, X, den, A, identity);
}

/* Modulo M = den 2^k + 1, the inverse of den is -2^k. */
int fmpz_mat_solve_dixon(fmpz_mat_t X, fmpz_t M, const fmpz_mat_t A, const fmpz_mat_t B)
{
    SCOPE;
    fmpz *modulus = scoped_fmpz();
    const bool solved = checked_solve(__func__, X, modulus, A, B);

    if (solved) {
        const slong den_bits = (slong)fmpz_bits(modulus), bits = mat_bits(X);
        const slong k = 2 * FLINT_MAX(bits, den_bits) + 2 - den_bits;

        fmpz_mul_2exp(modulus, modulus, k);
        fmpz_add_ui(modulus, modulus, 1);
        fmpz_mat_scalar_mul_2exp(X, X, k);
        fmpz_mat_neg(X, X);
        fmpz_mat_scalar_mod_fmpz(X, X, modulus);
    }
    return finish(X, M, modulus, solved);
}

/* Only a regular part of A is solved for, so a kernel costs no more than proving which columns that has. */
static bool solve_any(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B)
{
    SCOPE;
    const mat_profile p = scoped_profile(A);
    const slong r = p.rank, others = A->r - r;
    fmpz_mat_struct *Y = scoped_fmpz_mat(r, B->c);

    mat_solve(Y, den, scoped_mat_select(A, p.rows, r, p.columns, r, false),
              scoped_mat_select(B, p.rows, r, NULL, B->c, false));
    if (!mat_solves(scoped_mat_select(A, p.rows + r, others, p.columns, r, false), Y, den,
                    scoped_mat_select(B, p.rows + r, others, NULL, B->c, false)))
        return false;
    fmpz_mat_zero(X);
    FOR_ROWS (i, Y)
        _fmpz_vec_swap(fmpz_mat_row(X, p.columns[i]), fmpz_mat_row(Y, i), Y->c);
    return true;
}

int fmpz_mat_can_solve(fmpz_mat_t X, fmpz_t den, const fmpz_mat_t A, const fmpz_mat_t B)
{
    SCOPE;
    fmpz *found = scoped_fmpz();

    mat_check_inputs(__func__, A, B, A->r == B->r);
    mat_check_output(__func__, X, A->c, B->c);
    if (fmpz_mat_is_empty(A) || B->c == 0) {
        const bool solved = fmpz_mat_is_zero(B);

        fmpz_mat_zero(X);
        fmpz_set_ui(den, solved);
        return solved;
    }
    return finish(X, den, found, solve_any(X, found, A, B));
}
