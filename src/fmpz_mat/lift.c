#include "fmpz_mat/lift.h"

/* The residual is at most |B| + p n |A| / 2, and a little more. */
static slong residual_bits(const factored_mat *F, slong primes)
{
    return F->source.bits + ceil_log2(F->A->r * primes);
}

static double second_primes(const factored_mat *F, slong primes)
{
    return (double)ceil_div(residual_bits(F, primes) + 2, NMOD_MAT_BITS);
}

double lifter_terms(const factored_mat *F, slong primes)
{
    const double n = (double)F->A->r, p = (double)primes;

    return (3 * p - 1) * nmod_lu_terms(F->A->r) +
           (p + second_primes(F, primes)) * n * (n * 30 + (double)F->source.digits);
}

/* A product by a few vectors waits for memory. */
double lifting_step_terms(const factored_mat *F, slong primes, slong columns)
{
    const double p = (double)primes, q = second_primes(F, primes), m = (double)columns;
    const double width = (double)round_up(F->A->r, NMOD_MAT_PANEL);

    return (p + q) * (width * ((double)F->A->r * (m + 1.5) + 12 * m) + 600) + 2 * p * q * width * m + 3000;
}

typedef struct {
    const lifter *L;
    const factored_mat *F;
    slong first, count, batch;
} prepare_job;

static void prepare_batch(void *arg, slong index)
{
    SCOPE;
    const prepare_job *job = arg;
    const lifter *L = job->L;
    const slong from = job->first + index * job->batch;
    const slong count = FLINT_MIN(job->batch, job->first + job->count - from);
    const bool factored = from == 0 && L->p > 0 && count == 1;
    const nmod_mat images =
        factored ? job->F->lu.factors : scoped_nmod_images(&job->F->source, L->fields + from, count);

    for (slong k = from; k < from + count; k++) {
        SCOPE;
        const nmod_mat image = nmod_mat_plane(images, k - from);

        if (k >= L->p) {
            nmod_panels_set(L->panels[k], image, NULL);
            continue;
        }

        const nmod_lu lu = k == 0 ? job->F->lu : scoped_nmod_lu(image, L->fields[k]);

        if ((L->dets[k] = nmod_lu_det(&lu)) != 0)
            nmod_lu_inverse_panels(L->panels[k], &lu);
    }
}

static void prepare(const lifter *L, const factored_mat *F, slong first, slong count)
{
    if (count == 0)
        return;

    const slong ns =
        nmod_mat_ns(first < L->p ? lifter_terms(F, count) : 30.0 * (double)(count * L->n * L->n));
    const slong batch =
        FLINT_MIN(nmod_source_batch(&F->source), ceil_div(count, WORD(2) * parallel_threads(ns) - 1));

    parallel_rounds(prepare_batch, &(prepare_job){L, F, first, count, batch}, ceil_div(count, batch), ns);
}

/* Sets row[k] to the product of all but prime k, and returns that of them all. */
static double cofactors(double *row, const nmod_field *primes, slong count, nmod_field field)
{
    double before = 1, after = 1;

    for (slong k = 0; k < count; k++)
        row[k] = 1;
    for (slong k = 0, mirror = count - 1; k < count; k++, mirror--) {
        row[k] = field_mul(row[k], before, field);
        row[mirror] = field_mul(row[mirror], after, field);
        before = field_mul(before, primes[k].p, field);
        after = field_mul(after, primes[mirror].p, field);
    }
    return before;
}

/* Residues are kept times their scales, which the tables include. to_q also divides by -P. */
static void make_tables(const lifter *L)
{
    const nmod_field *second = L->fields + L->p;

    field_cofactor_inverses(L->scales, L->fields, L->p);
    field_cofactor_inverses(L->scales + L->p, second, L->q);
    for (slong k = 0; k < L->p + L->q; k++)
        L->reciprocals[k] = L->fields[k].inverse;
    fmpz_one(L->P);
    for (slong i = 0; i < L->p; i++, poll_interrupt()) {
        double *row = nmod_mat_row(L->to_p, i);

        row[L->q] = -cofactors(row, second, L->q, L->fields[i]);
        field_scale(row, L->scales[i], L->q + 1, L->fields[i]);
        fmpz_mul_ui(L->P, L->P, (slong)L->fields[i].p);
    }
    for (slong j = 0; j < L->q; j++, poll_interrupt()) {
        double *row = nmod_mat_row(L->to_q, j);

        L->inverses[j] = field_inverse(cofactors(row, L->fields, L->p, second[j]), second[j]);
        field_scale(row, -field_mul(L->inverses[j], L->scales[L->p + j], second[j]), L->p, second[j]);
        row[L->p] = L->scales[L->p + j];
    }
}

lifter *scoped_lifter(factored_mat *F, slong most, slong rhs_bits)
{
    const slong n = F->A->r, least = residual_bits(F, most);

    /* A few more primes in Q cost less than splitting B into digits. */
    const slong bits = rhs_bits <= least + least / 4 + NMOD_MAT_BITS ? FLINT_MAX(least, rhs_bits) : least;
    const slong room = most + bits / (NMOD_MAT_BITS / 2) + 2;

    /* Entries that are residues already are the same modulo every prime. */
    const bool shared = F->source.bits < NMOD_MAT_BITS - 2;
    lifter *L = SCOPED(lifter, 1);
    double covered = 0;

    *L = (lifter){n,
                  round_up(n, NMOD_MAT_PANEL),
                  0,
                  0,
                  SCOPED(nmod_field, room),
                  SCOPED(float *, room),
                  SCOPED(double, room),
                  SCOPED(double, room),
                  SCOPED(double, room),
                  .dets = F->dets ? F->dets : SCOPED(double, most),
                  .P = scoped_fmpz()};
    for (; covered < (double)bits + 1.9; L->q++) {
        L->fields[L->q] = field_next(&F->primes);
        L->panels[L->q] = shared && L->q > 0 ? L->panels[0] : SCOPED(float, nmod_panels_size(n));
        covered += field_bits(L->fields[L->q]);
    }
    prepare(L, F, 0, shared ? 1 : L->q);
    L->rhs_bits = (slong)(covered - 1.9);
    return L;
}

void scoped_widen(lifter *L, factored_mat *F, slong primes)
{
    const slong first = L->p;

    memmove(L->fields + primes, L->fields + first, L->q * sizeof *L->fields);
    memmove(L->panels + primes, L->panels + first, L->q * sizeof *L->panels);
    L->p = primes;
    for (slong k = first; k < primes; k++) {
        L->fields[k] = k == 0 ? F->lu.field : field_next(&F->primes);
        L->panels[k] = SCOPED(float, nmod_panels_size(L->n));
    }

    /* The first prime is factored already. Among few, it would leave its thread idle. */
    const slong apart = first == 0 && primes < NMOD_MAT_UNIT;

    prepare(L, F, first, apart);
    prepare(L, F, first + apart, primes - first - apart);
    for (slong k = first; k < primes; k++) {
        while (L->dets[k] == 0) {
            L->fields[k] = field_next(&F->primes);
            prepare(L, F, k, 1);
        }
    }
    if (F->dets)
        memcpy(F->det_fields, L->fields, (F->det_count = primes) * sizeof *L->fields);
    L->to_p = scoped_nmod_mat(L->p, L->q + 1);
    L->to_q = scoped_nmod_mat(L->q, L->p + 1);
    make_tables(L);
}

static void reduce_rhs(const lifting *run, const fmpz_mat_t B)
{
    SCOPE;
    const lifter *L = run->lifter;
    const nmod_source source = scoped_nmod_source(B, true);

    nmod_source_reduce((nmod_mat){run->b.entries, B->c, B->r, L->width}, run->b.stride, &source, L->fields,
                       L->p + L->q);
}

lifting scoped_empty_lifting(const lifter *L, slong columns)
{
    const slong length = columns * L->width;

    return (lifting){L,
                     columns,
                     .b = scoped_nmod_mat(L->p + L->q, length),
                     .residual = scoped_nmod_mat(L->p, length),
                     .digit = scoped_nmod_mat(L->p + 1, length),
                     .carried = scoped_nmod_mat(L->q, length),
                     .kept = scoped_nmod_mat(L->q + 1, length),
                     .scale = scoped_fmpz(),
                     .digits = {.length = length}};
}

lifting scoped_lifting(const lifter *L, const fmpz_mat_t B, const fmpz_t scale)
{
    lifting run = scoped_empty_lifting(L, B->c);

    if (mat_bits(B) <= L->rhs_bits) {
        fmpz_set(run.scale, scale);
        reduce_rhs(&run, B);
    } else {
        run.rest = scoped_fmpz_mat(B->r, B->c);
        fmpz_mat_scalar_mul_fmpz(run.rest, B, scale);
    }
    return run;
}

/* Takes the next digit of the right-hand side, which is then `b` times the multiple. */
static void take_digit(fmpz_t multiple, lifting *run)
{
    SCOPE;
    const lifter *L = run->lifter;

    if (!run->rest) {
        fmpz_tdiv_qr(run->scale, multiple, run->scale, L->P);
        return;
    }

    fmpz_mat_struct *digits = scoped_fmpz_mat(run->rest->r, run->rest->c);

    for (slong k = 0; k < digits->r * digits->c; k++, poll_interrupt())
        fmpz_tdiv_qr(run->rest->entries + k, digits->entries + k, run->rest->entries + k, L->P);
    reduce_rhs(run, digits);
    fmpz_one(multiple);
    if (fmpz_mat_is_zero(run->rest))
        run->rest = NULL;
}

/* Adds that digit to the rows of a residual, for the primes from number `first` on. */
static void feed(nmod_mat residual, const lifting *run, const fmpz_t multiple, slong first)
{
    const lifter *L = run->lifter;

    for (slong k = first; k < first + residual.r && *multiple; k++) {
        double *row = nmod_mat_row(residual, k - first);
        const nmod_field field = L->fields[k];

        nmod_mat_kernels()->combine(row, 1, row,
                                    field_mul(field_of_fmpz(multiple, field), L->scales[k], field),
                                    nmod_mat_row(run->b, k), run->b.c, field);
    }
}

/* Row k of `to` becomes keeps[k] times itself, plus row k of `from` times the matrix for prime first + k. */
typedef struct {
    const lifting *run;
    nmod_mat to, from;
    slong first;
    const double *keeps;
} panel_job;

static void multiply_panels(void *arg, slong begin, slong end)
{
    const panel_job *job = arg;
    const lifter *L = job->run->lifter;
    const slong m = job->run->columns;

    for (slong left = begin / job->to.r * NMOD_MAT_PANEL, k = begin % job->to.r; begin < end; begin++) {
        nmod_panel_mul(
            (nmod_mat){nmod_mat_row(job->to, k) + left, m, FLINT_MIN(NMOD_MAT_PANEL, L->n - left), L->width},
            job->keeps ? job->keeps[k] : 0, (nmod_mat){nmod_mat_row(job->from, k), m, L->n, L->width},
            L->panels[job->first + k] + left * L->n, L->fields[job->first + k]);
        if (++k == job->to.r) {
            k = 0;
            left += NMOD_MAT_PANEL;
        }
    }
}

static slong matrices_ns(const lifting *run, slong primes)
{
    return nmod_mat_ns((double)(primes * run->lifter->width * run->lifter->n) * ((double)run->columns + 1.5));
}

static void apply_matrices(panel_job job)
{
    parallel_ranges(multiply_panels, &job, job.to.r * job.run->lifter->width / NMOD_MAT_PANEL, 1,
                    matrices_ns(job.run, job.to.r));
}

static void change_base(nmod_mat to, nmod_mat table, nmod_mat from, slong depth, const nmod_field *fields)
{
    nmod_mat_multiply(&(nmod_product){to.entries, to.stride, table.entries, table.stride, 1, from.entries,
                                      from.stride, to.r, depth, to.c, fields, 1, 0, 1});
}

/* A value is the sum of its rows times their cofactors, less the nearest multiple of the product of their
   primes, which goes in the last row. */
static void count_wraps(nmod_mat kept, const double *reciprocals)
{
    double *wraps = nmod_mat_row(kept, kept.r - 1);

    nmod_mat_multiply(&(nmod_product){wraps, 0, reciprocals, 0, 1, kept.entries, kept.stride, 1, kept.r - 1,
                                      kept.c, &REAL_FIELD, .sign = 1});
    for (slong k = 0; k < kept.c; k += NMOD_MAT_UNIT)
        for (slong j = 0; j < NMOD_MAT_UNIT; j++)
            wraps[k + j] = nearest_integer(wraps[k + j]);
}

/* Half a step, for the primes of P or of Q. Each thread takes a group of them if they are many, and otherwise
   the threads share each product. */
typedef struct {
    const lifting *run;
    const fmpz *multiple;
    bool balanced; /* whether the digit has its count of wraps, and is not kept */
    slong group;
} half_step;

static nmod_mat group_rows(nmod_mat A, slong first, slong group, slong primes)
{
    return (nmod_mat){nmod_mat_row(A, first), FLINT_MIN(group, primes - first), A.c, A.stride};
}

static void find_digit(void *arg, slong index)
{
    const half_step *job = arg;
    const lifting *run = job->run;
    const lifter *L = run->lifter;
    const slong first = index * job->group;
    const nmod_mat residual = group_rows(run->residual, first, job->group, L->p),
                   digit = group_rows(run->digit, first, job->group, L->p);

    change_base(residual, group_rows(L->to_p, first, job->group, L->p), run->kept, L->q + (L->q > 1),
                L->fields + first);
    feed(residual, run, job->multiple, first);
    apply_matrices((panel_job){run, digit, residual, first, NULL});
    for (slong k = 0; k < digit.r && !job->balanced; k++)
        nmod_mat_kernels()->to_floats(run->digits.rows[run->steps * L->p + first + k], nmod_mat_row(digit, k),
                                      digit.c);
}

static void update_residual(void *arg, slong index)
{
    const half_step *job = arg;
    const lifting *run = job->run;
    const lifter *L = run->lifter;
    const slong first = index * job->group;
    const nmod_mat kept = group_rows(run->kept, first, job->group, L->q),
                   carried = group_rows(run->carried, first, job->group, L->q);

    feed(kept, run, job->multiple, L->p + first);
    change_base(carried, group_rows(L->to_q, first, job->group, L->q), run->digit, L->p + job->balanced,
                L->fields + L->p + first);
    apply_matrices((panel_job){run, kept, carried, L->p + first, L->inverses + first});
}

static void take_half_step(void (*body)(void *, slong), half_step job, slong primes)
{
    const slong ns = matrices_ns(job.run, primes), threads = parallel_threads(ns);

    job.group = primes < 6 * threads ? primes : ceil_div(primes, threads);
    parallel_for(body, &job, ceil_div(primes, job.group), ns);
}

static void take_step(const lifting *run, const fmpz_t multiple, bool balanced)
{
    const lifter *L = run->lifter;
    const half_step job = {run, multiple, balanced, 0};

    take_half_step(find_digit, job, L->p);
    if (balanced)
        count_wraps(run->digit, L->reciprocals);
    take_half_step(update_residual, job, L->q);
    if (L->q > 1)
        count_wraps(run->kept, L->reciprocals + L->p);
}

bool lifting_replace_rhs(lifting *run)
{
    const lifter *L = run->lifter;
    bool zero = true;

    take_step(run, &(fmpz){1}, true);
    change_base(run->residual, L->to_p, run->kept, L->q + 1, L->fields);
    for (slong k = 0; k < L->p + L->q; k++, poll_interrupt()) {
        const double *row = k < L->p ? nmod_mat_row(run->residual, k) : nmod_mat_row(run->kept, k - L->p);

        nmod_mat_kernels()->combine(nmod_mat_row(run->b, k), field_inverse(L->scales[k], L->fields[k]), row,
                                    0, row, run->b.c, L->fields[k]);
        for (slong j = 0; zero && j < run->b.c; j++)
            zero = row[j] == 0;
    }
    return zero;
}

nmod_join scoped_lift_to(lifting *run, slong bits)
{
    const lifter *L = run->lifter;
    fmpz *multiple = scoped_fmpz();
    double step_bits = 0;

    for (slong k = 0; k < L->p; k++)
        step_bits += field_bits(L->fields[k]);

    const slong steps = (slong)((double)bits / step_bits) + 1;

    for (; run->steps < steps; run->steps++, poll_interrupt()) {
        if (run->rest || *run->scale)
            take_digit(multiple, run);
        else
            fmpz_zero(multiple);
        for (slong k = 0; k < L->p; k++)
            scoped_nmod_row(&run->digits, L->fields[k]);
        take_step(run, multiple, false);
    }
    return scoped_radix_join(&run->digits, L->p, steps);
}
