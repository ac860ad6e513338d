/* Ranks and echelon forms. A prime gives a regular submatrix, and so a lower bound on the rank. Expressing
   the other columns by its columns, exactly, proves the rest. */
#include "fmpz_mat/linear.h"

static factored_mat scoped_unfactored(const fmpz_mat_t A)
{
    return (factored_mat){A, .primes = prime_sequence(NMOD_MAT_BITS)};
}

/* Moves on to the next prime, in the memory of the last. */
static void scoped_factor_next(factored_mat *F)
{
    const nmod_field field = field_next(&F->primes);
    const nmod_mat image = F->lu.factors.entries ? F->lu.factors : scoped_unset_nmod_mat(F->A->r, F->A->c);

    nmod_mat_set(image, F->A, field);
    F->lu = scoped_nmod_lu(image, field);
}

/* Whether the rest costs less without primes, now that the rank is nearly sure. */
static bool is_nearly_trivial(const factored_mat *F)
{
    const slong n = FLINT_MIN(F->A->r, F->A->c);

    return n <= tuning.mat_fflu_words &&
           F->lu.rank * mat_bits(F->A) * FLINT_MAX(FLINT_MAX(F->A->r, F->A->c), 8) <=
               8 * tuning.mat_fflu_minor_bits;
}

/* -1 if primes are sooner. */
static slong rank_by_fflu(const fmpz_mat_t A, slong largest_dimension)
{
    SCOPE;
    mat_fflu F;

    return scoped_fflu(&F, A, NULL, 0, largest_dimension) ? F.profile.rank : -1;
}

/* One prime may show a full rank, but costs as much as one more row of words. */
static slong largest_for_rank(const fmpz_mat_t A)
{
    return tuning.mat_fflu_rank + (!fmpz_mat_is_empty(A) && !COEFF_IS_MPZ(*A->entries));
}

bool scoped_factor_regular(factored_mat *F, const fmpz_mat_t A)
{
    for (*F = scoped_unfactored(A);;) {
        scoped_factor_next(F);
        if (F->lu.rank == A->r)
            return true;
        if (is_nearly_trivial(F) ? rank_by_fflu(A, WORD_MAX) < A->r : mat_proves_dependence(F, 1, 1))
            return false;
    }
}

/* Factors a few more rows than there are columns, if A has many more, and returns whether they have full
   rank. */
static inline bool scoped_factor_top(factored_mat *F, const fmpz_mat_t A, bool transposed)
{
    const slong n = FLINT_MIN(A->r, A->c), rows = n + n / 8 + 2;

    if ((transposed ? A->c : A->r) < 3 * rows)
        return false;
    scoped_default_float_modes();
    *F = scoped_unfactored(transposed ? scoped_mat_select(A, NULL, n, NULL, rows, true)
                                      : scoped_mat_select(A, NULL, rows, NULL, n, false));
    scoped_factor_next(F);
    return F->lu.rank == n;
}

static slong rank_of_dense(const fmpz_mat_t A)
{
    if (fmpz_mat_is_empty(A))
        return 0;

    const slong n = FLINT_MIN(A->r, A->c), largest = largest_for_rank(A);
    const bool small = n <= FLINT_MAX(largest, tuning.mat_fflu_words);
    factored_mat F;
    slong rank = scoped_factor_top(&F, A, A->c > A->r) ? n : small ? rank_by_fflu(A, largest) : -1;

    if (rank >= 0)
        return rank;

    FLOAT_SCOPE;

    /* With no more columns than rows, there are fewer relations among the columns. */
    for (F = scoped_unfactored(A->c > A->r ? scoped_transposed_view(A) : A);;) {
        scoped_factor_next(&F);

        const slong r = F.lu.rank;
        const bool trivial = is_nearly_trivial(&F);

        if (r < n && (trivial || !small) && (rank = rank_by_fflu(A, trivial ? WORD_MAX : 0)) >= 0)
            return rank;
        if (r == n || mat_proves_dependence(&F, n - r, F.A->r - r))
            return r;
    }
}

slong fmpz_mat_rank(const fmpz_mat_t A)
{
    SCOPE;
    const unit_elimination units = scoped_without_units(A, FLINT_BITS);

    return units.count + rank_of_dense(units.rest);
}

/* At an unlucky prime the pivots may be too late, and then some column is expressed by later ones. */
static bool uses_only_earlier_columns(const fmpz_mat_t X, const slong *columns)
{
    FOR_ROWS (i, X)
        for (slong j = 0; j < X->c && columns[X->r + j] < columns[i]; j++)
            if (*fmpz_mat_entry(X, i, j))
                return false;
    return true;
}

typedef enum { PROFILE_ALONE, ANY_TERMS, LOWEST_TERMS } relations_wanted;

static bool takes_lowest_terms(relations_wanted wanted, const fmpz_mat_t X)
{
    return wanted == LOWEST_TERMS || X->c == 1;
}

/* Returns false if it is not worth the primes. */
static bool relate_by_primes(mat_echelon *e, const fmpz_mat_t A, relations_wanted wanted)
{
    FLOAT_SCOPE;
    const bool whole = wanted != PROFILE_ALONE;

    for (factored_mat F = scoped_unfactored(A);;) {
        scoped_factor_next(&F);

        /* If every row has a pivot, the columns after the last one need no proof. */
        const slong r = e->profile.rank = F.lu.rank;
        const slong width = whole || r < A->r || r == 0 ? A->c : F.lu.columns[r - 1] + 1;

        if (width > r && is_nearly_trivial(&F))
            return false;
        memcpy(e->profile.rows, F.lu.rows, A->r * sizeof(slong));
        memcpy(e->profile.columns, F.lu.columns, A->c * sizeof(slong));
        mat_reshape(e->X, r, width - r);
        fmpz_one(e->den);
        if (width == r || (mat_relate_columns(e->X, e->den, &F, takes_lowest_terms(wanted, e->X)) &&
                           uses_only_earlier_columns(e->X, F.lu.columns)))
            return true;
    }
}

/* Whether the first rows show that every column has a pivot. */
static bool relate_by_top(mat_echelon *e, const fmpz_mat_t A)
{
    factored_mat top;

    if (A->c <= tuning.mat_fflu_rank || !scoped_factor_top(&top, A, false))
        return false;
    e->profile = (mat_profile){A->c, SCOPED(slong, A->r), top.lu.columns, false};
    for (slong i = 0; i < A->r; i++)
        e->profile.rows[i] = i < top.A->r ? top.lu.rows[i] : i;
    e->X = scoped_fmpz_mat(A->c, 0);
    return true;
}

static mat_echelon scoped_relations(const fmpz_mat_t A, relations_wanted wanted)
{
    const bool whole = wanted != PROFILE_ALONE;
    mat_echelon e = {.den = scoped_fmpz()};
    mat_fflu F;

    *e.den = 1;
    if (relate_by_top(&e, A))
        return e;
    if (!scoped_fflu(&F, A, NULL, 0, A->c > A->r ? tuning.mat_fflu_solve : largest_for_rank(A))) {
        e.profile = (mat_profile){0, SCOPED(slong, A->r), SCOPED(slong, A->c), false};
        e.X = scoped_shapeless_mat();
        if (relate_by_primes(&e, A, wanted))
            return e;
        fmpz_one(e.den);
        scoped_fflu(&F, A, NULL, 0, WORD_MAX);
    }
    e.profile = F.profile;
    e.X = scoped_fmpz_mat(e.profile.rank, whole ? A->c - e.profile.rank : 0);
    if (e.X->c > 0)
        mat_back_substitute(e.X, e.den, &F, takes_lowest_terms(wanted, e.X));
    return e;
}

mat_echelon scoped_echelon(const fmpz_mat_t A)
{
    return scoped_relations(A, LOWEST_TERMS);
}

mat_profile scoped_profile(const fmpz_mat_t A)
{
    return scoped_relations(A, PROFILE_ALONE).profile;
}

slong fmpz_mat_rref(fmpz_mat_t B, fmpz_t den, const fmpz_mat_t A)
{
    SCOPE;

    if (B->r != A->r || B->c != A->c)
        mat_check_output(__func__, B, A->r, A->c);
    if (fmpz_mat_is_empty(A)) {
        fmpz_one(den);
        return 0;
    }

    const slong rank = tuning.mat_fflu_words ? mat_rref_by_words(B, den, A) : -1;

    if (rank >= 0)
        return rank;

    const mat_echelon e = scoped_echelon(A);
    const slong r = e.profile.rank, *columns = e.profile.columns;

    fmpz_mat_zero(B);
    for (slong i = 0; i < r; i++, poll_interrupt())
        fmpz_set(fmpz_mat_entry(B, i, columns[i]), e.den);
    mat_exchange(e.X, B, NULL, columns + r);
    fmpz_swap(den, e.den);
    return r;
}

typedef struct {
    fmpz_mat_struct *B;
    const mat_echelon *e;
    const fmpz *multiple; /* of the content of every vector; it divides den */
} basis_job;

/* One gcd serves all the vectors, if it is of the product of an entry from each. A zero column has the
   content den, and is left out. */
static void common_multiple(fmpz_t multiple, const mat_echelon *e)
{
    fmpz_one(multiple);
    for (slong j = 0; j < e->X->c; j++, poll_interrupt()) {
        slong i = 0;

        while (i < e->X->r && *fmpz_mat_entry(e->X, i, j) == 0)
            i++;
        if (i < e->X->r) {
            fmpz_mul(multiple, multiple, fmpz_mat_entry(e->X, i, j));
            fmpz_mod(multiple, multiple, e->den);
        }
    }
    fmpz_gcd(multiple, multiple, e->den);
}

static void make_primitive_vectors(void *arg, slong begin, slong end)
{
    SCOPE;
    const basis_job *job = arg;
    const mat_echelon *e = job->e;
    const slong r = e->profile.rank, *columns = e->profile.columns;
    fmpz *x = scoped_fmpzs(r + 2), *content = x + r + 1;

    for (slong j = begin; j < end; j++, poll_interrupt()) {
        for (slong i = 0; i < r; i++) {
            fmpz_swap(x + i, fmpz_mat_entry(e->X, i, j));
            if (!fmpz_is_negative(*e->den))
                fmpz_neg(x + i, x + i);
        }
        fmpz_abs(x + r, _fmpz_vec_is_zero(x, r) ? &(fmpz){1} : e->den);
        if (!fmpz_is_one(job->multiple) && !fmpz_is_one(x + r)) {
            _fmpz_vec_content_chained(content, x, r, job->multiple);
            if (!fmpz_is_one(content))
                _fmpz_vec_scalar_divexact_fmpz(x, x, r + 1, content);
        }
        for (slong i = 0; i <= r; i++)
            fmpz_swap(fmpz_mat_entry(job->B, columns[i < r ? i : r + j], j), x + i);
    }
}

slong fmpz_mat_nullspace(fmpz_mat_t B, const fmpz_mat_t A)
{
    SCOPE;

    mat_check_output(__func__, B, A->c, FLINT_MAX(B->c, A->c - A->r));

    const slong nullity = tuning.mat_fflu_words ? mat_nullspace_by_words(B, A) : -1;

    if (nullity >= 0)
        return nullity;

    const mat_echelon e = scoped_relations(A, ANY_TERMS);
    fmpz *multiple = scoped_fmpz();

    /* A single vector is in lowest terms already. */
    if (e.X->c > 1 && COEFF_IS_MPZ(*e.den))
        common_multiple(multiple, &e);
    else
        *multiple = e.X->c > 1 ? FLINT_ABS(*e.den) : 1;
    mat_prepare_basis(__func__, B, e.X->r + e.X->c, e.X->c);
    parallel_ranges(make_primitive_vectors, &(basis_job){B, &e, multiple}, e.X->c, 1,
                    e.X->c * (e.X->r + 1) *
                        (fmpz_is_one(multiple) ? 3 : product_ns(entry_bits(*e.den), entry_bits(*multiple))));
    return e.X->c;
}
