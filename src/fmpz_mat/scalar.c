#include "fmpz_vec/scalar.h"
#include "fmpz_mat/shape.h"

typedef struct {
    scalar s;
    const fmpz_mat_struct *B, *A;
} scalar_job;

static void apply_to_rows(void *arg, slong begin, slong end)
{
    const scalar_job *job = arg;

    for (slong i = begin; i < end; i++, poll_interrupt())
        scalar_apply(&job->s, fmpz_mat_row(job->B, i), fmpz_mat_row(job->A, i), job->B->c);
}

static void apply(const char *function, scalar_op op, fmpz_mat_t B, const fmpz_mat_t A, const fmpz *c)
{
    SCOPE;
    scalar_job job = {scoped_scalar(function, op, c, B->entries, mat_span(B)), B, A};

    job.A = scoped_entrywise_input(function, A, B);
    mat_share_rows(apply_to_rows, &job, job.A);
}

void fmpz_mat_scalar_mul_fmpz(fmpz_mat_t B, const fmpz_mat_t A, const fmpz_t c)
{
    apply(__func__, SCALAR_MUL, B, A, c);
}

void fmpz_mat_scalar_mul_si(fmpz_mat_t B, const fmpz_mat_t A, slong c)
{
    apply(__func__, SCALAR_MUL, B, A, FMPZ_OF_SI(c));
}

void fmpz_mat_scalar_mul_ui(fmpz_mat_t B, const fmpz_mat_t A, ulong c)
{
    apply(__func__, SCALAR_MUL, B, A, FMPZ_OF_UI(c));
}

void fmpz_mat_scalar_mul_2exp(fmpz_mat_t B, const fmpz_mat_t A, ulong e)
{
    apply(__func__, SCALAR_MUL_2EXP, B, A, FMPZ_OF_UI(e));
}

void fmpz_mat_scalar_addmul_fmpz(fmpz_mat_t B, const fmpz_mat_t A, const fmpz_t c)
{
    apply(__func__, SCALAR_ADDMUL, B, A, c);
}

void fmpz_mat_scalar_addmul_si(fmpz_mat_t B, const fmpz_mat_t A, slong c)
{
    apply(__func__, SCALAR_ADDMUL, B, A, FMPZ_OF_SI(c));
}

void fmpz_mat_scalar_addmul_ui(fmpz_mat_t B, const fmpz_mat_t A, ulong c)
{
    apply(__func__, SCALAR_ADDMUL, B, A, FMPZ_OF_UI(c));
}

void fmpz_mat_scalar_submul_fmpz(fmpz_mat_t B, const fmpz_mat_t A, const fmpz_t c)
{
    apply(__func__, SCALAR_SUBMUL, B, A, c);
}

void fmpz_mat_scalar_submul_si(fmpz_mat_t B, const fmpz_mat_t A, slong c)
{
    apply(__func__, SCALAR_SUBMUL, B, A, FMPZ_OF_SI(c));
}

void fmpz_mat_scalar_submul_ui(fmpz_mat_t B, const fmpz_mat_t A, ulong c)
{
    apply(__func__, SCALAR_SUBMUL, B, A, FMPZ_OF_UI(c));
}

void fmpz_mat_scalar_divexact_fmpz(fmpz_mat_t B, const fmpz_mat_t A, const fmpz_t c)
{
    apply(__func__, SCALAR_DIVEXACT, B, A, c);
}

void fmpz_mat_scalar_divexact_si(fmpz_mat_t B, const fmpz_mat_t A, slong c)
{
    apply(__func__, SCALAR_DIVEXACT, B, A, FMPZ_OF_SI(c));
}

void fmpz_mat_scalar_divexact_ui(fmpz_mat_t B, const fmpz_mat_t A, ulong c)
{
    apply(__func__, SCALAR_DIVEXACT, B, A, FMPZ_OF_UI(c));
}

void fmpz_mat_scalar_tdiv_q_2exp(fmpz_mat_t B, const fmpz_mat_t A, ulong e)
{
    apply(__func__, SCALAR_TDIV_Q_2EXP, B, A, FMPZ_OF_UI(e));
}

void fmpz_mat_scalar_mod_fmpz(fmpz_mat_t B, const fmpz_mat_t A, const fmpz_t m)
{
    apply(__func__, SCALAR_MOD, B, A, m);
}

void fmpz_mat_scalar_smod(fmpz_mat_t B, const fmpz_mat_t A, const fmpz_t m)
{
    apply(__func__, SCALAR_SMOD, B, A, m);
}
