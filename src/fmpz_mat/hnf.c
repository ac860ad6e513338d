/* Hermite forms. One solution of a linear system gives a congruence that the rows satisfy, and for most
   matrices that defines nearly the whole lattice. The rest is found modulo what is left of the determinant.
 */
#include "fmpz_mat/lattice.h"

/* A = W H throughout, and `index` is a multiple of the index of the lattice of W. */
typedef struct {
    fmpz_mat_struct *H, *W, *T;
    fmpz *index;
} peeling;

/* Moves the triangle T, whose lattice contains W's, from W to H, and that factor out of the index. */
static void peel(const peeling *p, const fmpz_t factor)
{
    fmpz_divexact(p->index, p->index, factor);
    triangle_compose(p->H, p->T);
    if (!fmpz_is_one(p->index))
        triangle_divide(p->W, p->T);
}

/* The first rows of W satisfy v x = 0 modulo den, and all of them do modulo some divisor of that. */
static void peel_congruence(const peeling *p, const fmpz_mat_t x, const fmpz_t den)
{
    SCOPE;
    const slong n = p->W->c, others = p->W->r - n;
    fmpz_mat_struct *values = scoped_fmpz_mat(others, 1);
    fmpz *modulus = scoped_fmpz();

    fmpz_mat_mul(values, MAT_WINDOW(p->W, n, 0, others, n), x);
    _fmpz_vec_content_chained(modulus, values->entries, others, den);
    hnf_of_congruence(p->T, x->entries, modulus);
    peel(p, den);
}

/* The exponent of the quotient group is nearly always a divisor of the last denominator times this. */
#define SMOOTH_NUMBER 5040

/* If the lattice with m times every vector is everything, then no prime of m divides the index. */
static void peel_modulo(const peeling *p, const fmpz_t exponent)
{
    SCOPE;
    fmpz *m = scoped_fmpz(), *found = scoped_fmpz();

    fmpz_mul_ui(m, exponent, SMOOTH_NUMBER);
    fmpz_gcd(m, m, p->index);
    if (fmpz_is_one(m) || fmpz_bits(p->index) < FLINT_MAX(2 * fmpz_bits(m), FLINT_BITS / 2 - 2))
        fmpz_set(m, p->index);
    hnf_modulo(p->T, p->W, m);
    triangle_index(found, p->T);
    if (fmpz_equal(m, p->index) || !fmpz_is_one(found)) {
        peel(p, fmpz_equal(m, p->index) ? m : found);
        return;
    }
    for (; !fmpz_is_one(m); fmpz_gcd(m, m, p->index))
        fmpz_divexact(p->index, p->index, m);
}

/* For an A whose first rows are a regular square. */
static void hnf_of_full_rank(fmpz_mat_t H, const fmpz_mat_t A)
{
    SCOPE;
    const slong n = A->c;
    fmpz_mat_struct *x = scoped_fmpz_mat(n, 1);
    fmpz *den = scoped_fmpzs(2);

    if (!mat_det_and_solve(den + 1, x, den, MAT_WINDOW(A, 0, 0, n, n), scoped_probes(n, 1, 0))) {
        hnf_modulo(H, A, den + 1);
        return;
    }

    const peeling p = {H, scoped_fmpz_mat_copy(A), scoped_fmpz_mat(n, n), den + 1};

    fmpz_mat_one(H);
    fmpz_abs(p.index, p.index);
    peel_congruence(&p, x, den);

    /* While a few large invariant factors are all that is left, each is worth another solution. */
    for (ulong seed = 1; A->r == n && COEFF_IS_MPZ(*p.index) && COEFF_IS_MPZ(*den) &&
                         fmpz_bits(p.index) <= (ulong)n / 16 * fmpz_bits(den);
         seed++) {
        SCOPE;

        mat_solve(x, den, p.W, scoped_probes(n, 1, seed));
        peel_congruence(&p, x, den);
    }
    while (!fmpz_is_one(p.index))
        peel_modulo(&p, den);
    triangle_reduce(H);
}

/* The pivot columns determine the others, by the same relations as in A. */
void hnf_by_primes(fmpz_mat_t H, const fmpz_mat_t A)
{
    SCOPE;
    const mat_echelon e = scoped_echelon(A);
    const slong r = e.profile.rank, *columns = e.profile.columns;

    /* Then the columns are in order, and only the rows may have moved. */
    if (r == A->c) {
        fmpz_mat_zero(MAT_WINDOW(H, r, 0, A->r - r, r));
        hnf_of_full_rank(MAT_WINDOW(H, 0, 0, r, r),
                         A->r == r ? A : scoped_mat_select(A, e.profile.rows, A->r, NULL, r, false));
        return;
    }

    fmpz_mat_struct *both = scoped_fmpz_mat(r, A->c);
    fmpz_mat_struct *left = MAT_WINDOW(both, 0, 0, r, r), *right = MAT_WINDOW(both, 0, r, r, A->c - r);

    if (r > 0)
        hnf_of_full_rank(left, scoped_mat_select(A, e.profile.rows, A->r, columns, r, false));
    fmpz_mat_mul(right, left, e.X);
    mat_divide_entries(right, e.den);
    fmpz_mat_zero(H);
    mat_exchange(both, H, NULL, columns);
}

static bool transform_by_insertion(fmpz_mat_t H, fmpz_mat_t U, const fmpz_mat_t A)
{
    SCOPE;
    fmpz_mat_struct *both = scoped_fmpz_mat(A->r, A->c + A->r);
    fmpz_mat_struct *left = MAT_WINDOW(both, 0, 0, A->r, A->c),
                    *right = MAT_WINDOW(both, 0, A->c, A->r, A->r);

    fmpz_mat_set(left, A);
    fmpz_mat_one(right);
    if (!hnf_by_insertion(both, A->c))
        return false;
    fmpz_mat_swap_entrywise(H, left);
    fmpz_mat_swap_entrywise(U, right);
    return true;
}

/* The relations among the rows of -H and of A have the Hermite basis [I U1; 0 U2], where U is U1 above U2.
   The pivot columns are enough to define them. */
static void transform_by_kernel(fmpz_mat_t U, const fmpz_mat_t H, const fmpz_mat_t A)
{
    SCOPE;
    slong *pivots = SCOPED(slong, A->r), r = 0;

    while (r < A->r && (pivots[r] = leading_column(fmpz_mat_row(H, r), A->c)) < A->c)
        r++;

    fmpz_mat_struct *negated = scoped_fmpz_mat(r, r);

    fmpz_mat_neg(negated, scoped_mat_select(H, NULL, r, pivots, r, true));

    const fmpz_mat_struct *K =
        scoped_kernel_rows(scoped_mat_beside(negated, scoped_mat_select(A, NULL, A->r, pivots, r, true)));

    fmpz_mat_swap_entrywise(U, MAT_WINDOW(K, 0, r, A->r, A->r));
}

void mat_hnf(fmpz_mat_t H, fmpz_mat_t U, const fmpz_mat_t A)
{
    if (fmpz_mat_is_empty(A)) {
        if (U)
            fmpz_mat_one(U);
        return;
    }
    if (U && transform_by_insertion(H, U, A))
        return;
    mat_set_apart(H, A);
    if (!hnf_by_insertion(H, A->c))
        hnf_by_primes(H, A);
    if (U)
        transform_by_kernel(U, H, A);
}

void fmpz_mat_hnf(fmpz_mat_t H, const fmpz_mat_t A)
{
    SCOPE;

    mat_check_output(__func__, H, A->r, A->c);
    mat_hnf(H, NULL, scoped_mat_apart(A, H));
}

void fmpz_mat_hnf_transform(fmpz_mat_t H, fmpz_mat_t U, const fmpz_mat_t A)
{
    SCOPE;

    mat_check_output(__func__, H, A->r, A->c);
    mat_check_output(__func__, U, A->r, A->r);
    if (mat_overlap(H, U))
        RAISE(FLINT_DOMERR, "the outputs overlap");
    mat_hnf(H, U, scoped_mat_apart(scoped_mat_apart(A, H), U));
}

typedef enum { HERMITE, STRONG_ECHELON, HOWELL } modular_form;

/* A row whose pivot is m has nothing else, and so is zero modulo m. Returns the number of the others. */
static slong replace_by_form(const char *function, fmpz_mat_t A, const fmpz_t modulus, modular_form form)
{
    SCOPE;
    fmpz *m = scoped_fmpz();
    slong count = 0;

    if (A->r < A->c)
        error_raise(FLINT_DOMERR, function, "incompatible dimensions: %ld x %ld has fewer rows than columns",
                    A->r, A->c);
    if (fmpz_sgn(modulus) <= 0)
        error_raise(FLINT_DOMERR, function, "the modulus is not positive");

    fmpz_mat_struct *H = scoped_fmpz_mat(A->c, A->c);

    fmpz_set(m, modulus);
    hnf_modulo(H, A, m);
    fmpz_mat_zero(A);
    FOR_ROWS (i, H) {
        if (form == HERMITE || !fmpz_equal(fmpz_mat_entry(H, i, i), m)) {
            _fmpz_vec_swap(fmpz_mat_row(A, form == HOWELL ? count : i), fmpz_mat_row(H, i), A->c);
            count++;
        }
    }
    return count;
}

void fmpz_mat_hnf_modular_eldiv(fmpz_mat_t A, const fmpz_t D)
{
    replace_by_form(__func__, A, D, HERMITE);
}

void fmpz_mat_strong_echelon_form_mod(fmpz_mat_t A, const fmpz_t mod)
{
    replace_by_form(__func__, A, mod, STRONG_ECHELON);
}

slong fmpz_mat_howell_form_mod(fmpz_mat_t A, const fmpz_t mod)
{
    return replace_by_form(__func__, A, mod, HOWELL);
}
