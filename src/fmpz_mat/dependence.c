/* Proving that the lines without a pivot modulo a prime depend on those with one. */
#include "fmpz_mat/linear.h"

/* In `count` rows from number `top` on: the pivot columns, and that many of the others. */
static equations scoped_equations(const factored_mat *F, slong top, slong count, slong others)
{
    const slong r = F->lu.rank, *rows = F->lu.rows + top, *columns = F->lu.columns;

    return (equations){scoped_mat_select(F->A, rows, count, columns, r, false),
                       scoped_mat_select(F->A, rows, count, columns + r, others, false)};
}

/* Whether X / den expresses the columns after the pivots, in the rows from `top` on. */
static bool expresses(const factored_mat *F, const fmpz_mat_t X, const fmpz_t den, slong top)
{
    SCOPE;
    const equations e = scoped_equations(F, top, F->A->r - top, X->c);

    return mat_solves(e.A, X, den, e.B);
}

/* Whether the first prime alone finds those relations. */
static bool relate_columns_at_once(fmpz_mat_t X, fmpz_t den, const factored_mat *F)
{
    SCOPE;
    const nmod_mat residues = scoped_nmod_mat(X->r, X->c);

    FOR_ROWS (i, X)
        memcpy(nmod_mat_row(residues, i), nmod_mat_row(F->lu.factors, i) + X->r, X->c * sizeof(double));
    nmod_lu_divide(residues, &F->lu, NMOD_UPPER);
    return mat_small_fractions(X, den, residues, F->lu.field) &&
           (mat_is_within_prime(X, den, X->r, mat_bits(F->A), F->lu.field) || expresses(F, X, den, 0));
}

/* The same for the `count` rows after the pivots. */
static bool relate_rows_at_once(const factored_mat *F, slong count)
{
    SCOPE;
    const slong r = F->lu.rank, *rows = F->lu.rows;
    const nmod_mat residues = scoped_nmod_mat(r, count);
    fmpz_mat_struct *Y = scoped_fmpz_mat(r, count);
    fmpz *den = scoped_fmpz();

    for (slong j = 0; j < count; j++, poll_interrupt())
        for (slong i = 0; i < r; i++)
            nmod_mat_row(residues, i)[j] = nmod_mat_row(F->lu.factors, r + j)[i];
    nmod_lu_divide(residues, &F->lu, NMOD_LOWER | NMOD_TRANSPOSED);
    return mat_small_fractions(Y, den, residues, F->lu.field) &&
           (mat_is_within_prime(Y, den, r, mat_bits(F->A), F->lu.field) ||
            mat_solves(scoped_transposed_view(Y), scoped_mat_select(F->A, rows, r, NULL, F->A->c, false), den,
                       scoped_mat_select(F->A, rows + r, count, NULL, F->A->c, false)));
}

/* The square in which the pivots meet. */
static factored_mat scoped_pivot_square(const factored_mat *F, const fmpz_mat_t square)
{
    factored_mat S = {square, scoped_nmod_source(square, false), F->lu, .primes = F->primes};

    S.lu.factors.r = S.lu.factors.c = square->r;
    S.lu.rows = SCOPED(slong, square->r);
    append_others(S.lu.rows, 0, square->r);
    return S;
}

/* Solves the pivot rows without fractions, unless they are too many for that. In a matrix of low rank
   the minors tend to have a large common factor, which each column pays for here, and lifting does not. */
static bool solve_few(fmpz_mat_t X, fmpz_t den, const equations *top, bool lowest)
{
    SCOPE;
    const slong largest = 3 * X->c <= X->r ? tuning.mat_fflu_solve : tuning.mat_fflu_pivots;
    mat_fflu small;

    if (!scoped_fflu(&small, top->A, top->B, top->A->r, largest))
        return false;
    mat_back_substitute(X, den, &small, lowest);
    return true;
}

/* Solves for the relations in the pivot rows, and checks the others. */
static bool relate_columns(fmpz_mat_t X, fmpz_t den, const factored_mat *F, bool lowest)
{
    {
        SCOPE;
        const equations top = scoped_equations(F, 0, X->r, X->c);

        if (!solve_few(X, den, &top, lowest)) {
            factored_mat S = scoped_pivot_square(F, top.A);

            mat_solve_factored(X, den, &S, top.B);
        }
    }
    return expresses(F, X, den, X->r);
}

/* The same for relations that are only a proof. */
static bool columns_depend(const factored_mat *F, slong columns)
{
    SCOPE;
    const slong r = F->lu.rank;

    if (r <= tuning.mat_fflu_solve)
        return relate_columns(scoped_fmpz_mat(r, columns), scoped_fmpz(), F, false);

    const equations top = scoped_equations(F, 0, r, columns),
                    rest = scoped_equations(F, r, F->A->r - r, columns);
    factored_mat S = scoped_pivot_square(F, top.A);

    return mat_solution_extends(&S, top.B, &rest);
}

static bool columns_depend_at_once(const factored_mat *F, slong columns)
{
    SCOPE;

    return relate_columns_at_once(scoped_fmpz_mat(F->lu.rank, columns), scoped_fmpz(), F);
}

/* The next minors vanish if they do modulo more than their bound. A few batches of primes cost less than the
   least lifting. Returns false if it would take more. */
static bool depend_modulo_primes(const factored_mat *F, slong columns)
{
    const slong r = F->lu.rank, batches = columns > 2 ? 4 : 2,
                most = batches * NMOD_MAT_UNIT * (NMOD_MAT_BITS - 1);

    if (F->A->r > tuning.field_lane_dimension ||
        r * entry_bits(*fmpz_mat_entry(F->A, F->lu.rows[0], F->lu.columns[0])) > most)
        return false;

    SCOPE;
    const fmpz_mat_struct *S =
        scoped_mat_select(F->A, F->lu.rows, F->A->r, F->lu.columns, r + columns, false);
    const slong bits = mat_order_bits(S, r + 1);

    if (bits > most)
        return false;

    const nmod_source source = scoped_nmod_source(S, false);
    prime_iterator primes = F->primes;

    for (double covered = field_bits(F->lu.field); covered < (double)bits;) {
        nmod_field fields[NMOD_MAT_UNIT];
        slong count = 0;

        for (; count < NMOD_MAT_UNIT && covered < (double)bits; count++)
            covered += field_bits(fields[count] = field_next(&primes));
        if (!nmod_source_ranks_at_most(&source, r, fields, count))
            return false;
    }
    return true;
}

/* With so few, solving for the relations costs no more than trying other ways. */
static bool has_few_pivots(const factored_mat *F)
{
    return F->lu.rank <= tuning.mat_fflu_pivots && F->A->r <= tuning.mat_fflu_words;
}

bool mat_proves_dependence(const factored_mat *F, slong columns, slong rows)
{
    if (has_few_pivots(F))
        return columns_depend(F, columns);
    return (columns_depend_at_once(F, 1) && (columns == 1 || columns_depend_at_once(F, columns))) ||
           depend_modulo_primes(F, columns) ||
           (relate_rows_at_once(F, 1) && (rows == 1 || relate_rows_at_once(F, rows))) ||
           columns_depend(F, columns);
}

bool mat_relate_columns(fmpz_mat_t X, fmpz_t den, const factored_mat *F, bool lowest)
{
    return (!has_few_pivots(F) && relate_columns_at_once(X, den, F)) || relate_columns(X, den, F, lowest);
}
