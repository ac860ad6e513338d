/* From rows of residues to integers. A leaf of the tree multiplies its rows by the digits of their weights,
   and any other node adds multiples of its halves. */
#include "fmpz/moduli.h"
#include "fmpz/mul.h"
#include "fmpz/signed_limbs.h"
#include "fmpz_vec/scoped.h"
#include "nmod_mat/integers.h"
#include "ntt/digits.h"
#include "thread_support/parallel.h"

/* The integers that go through the tree together. */
#define JOIN_BLOCK 32

typedef struct join_node {
    slong terms;
    const fmpz *product; /* of the primes of its rows */
    const struct join_node *halves[2];
    const fmpz *factors[2]; /* the first is NULL for 1 */
    nmod_mat weights;       /* at a leaf: their digits, and then those of minus the product */
    double *fractions;      /* the weights over the product */
    slong nanoseconds;
} join_node;

float *scoped_nmod_row(nmod_rows *list, nmod_field field)
{
    if (list->count == list->room) {
        const slong room = 2 * list->room + 16;
        float **rows = SCOPED(float *, room);
        nmod_field *fields = SCOPED(nmod_field, room);

        for (slong k = 0; k < list->count; k++) {
            rows[k] = list->rows[k];
            fields[k] = list->fields[k];
        }
        *list = (nmod_rows){list->length, list->count, room, rows, fields};
    }

    float *row = SCOPED(float, list->length + NMOD_MAT_UNIT);

    memset(row + list->length, 0, NMOD_MAT_UNIT * sizeof *row);
    list->fields[list->count] = field;
    return list->rows[list->count++] = row;
}

/* `steps` digits of `primes` rows each. The table has room for the sums' own top digits. */
static const join_node *scoped_leaf(const nmod_field *fields, slong primes, slong steps)
{
    join_node *node = SCOPED(join_node, 1);
    fmpz *product = scoped_fmpz_vec(2), *weight = product + 1;
    const slong terms = primes * steps;

    *node = (join_node){terms, product, .weights = scoped_unset_nmod_mat(terms + 1, terms + 1),
                        .fractions = SCOPED(double, terms),
                        .nanoseconds = 30 + terms + nmod_mat_ns((double)(terms * terms))};

    SCOPE;
    const slong size = (terms + 1) * node->weights.stride;
    float *digits = SCOPED_ZEROS(float, size);

    fmpz_one(product);
    for (slong first = 0; first < terms; first += primes) {
        for (slong k = 0; k < primes; k++)
            fmpz_mul_ui(product, product, (slong)fields[k].p);
        for (slong k = 0; k < primes; k++) {
            fmpz_divexact_ui(weight, product, (slong)fields[k].p);
            integer_digits(digits + (first + k) * node->weights.stride, 1, weight);
        }
    }
    fmpz_neg(weight, product);
    integer_digits(digits + terms * node->weights.stride, 1, weight);

    /* A digit counts P times less than the next. Tiny fractions are left out. */
    double step = 1;

    for (slong k = 0; k < primes; k++)
        step = step < 0x1p-100 ? 0 : step * fields[k].inverse;
    for (slong k = terms - 1; k >= 0; k--)
        node->fractions[k] = k + primes >= terms                      ? fields[k % primes].inverse
                             : node->fractions[k + primes] < 0x1p-100 ? 0
                                                                      : node->fractions[k + primes] * step;
    nmod_mat_kernels()->from_floats(node->weights.entries, digits, size);
    return node;
}

static join_node *scoped_branch(const join_node *low, const join_node *high, const fmpz *low_factor)
{
    join_node *node = SCOPED(join_node, 1);
    fmpz *product = scoped_fmpz();
    const slong limbs = (slong)fmpz_size(low->product);

    fmpz_mul(product, low->product, high->product);
    *node =
        (join_node){low->terms + high->terms,
                    product,
                    {low, high},
                    {low_factor, low->product},
                    .nanoseconds = low->nanoseconds + high->nanoseconds + limbs_mul_cost(limbs, limbs) / 600};
    return node;
}

/* A leaf takes as long to make as to use for as many integers as it has terms. */
static const join_node *scoped_crt_tree(const nmod_field *fields, slong count, slong integers)
{
    poll_interrupt();
    if (count <= FLINT_MIN(FLINT_MIN(tuning.field_leaf_terms, NMOD_MAT_TERMS), 32 + integers / 4))
        return scoped_leaf(fields, count, 1);

    const join_node *low = scoped_crt_tree(fields, count / 2, integers);
    const join_node *high = scoped_crt_tree(fields + count / 2, count - count / 2, integers);

    return scoped_branch(low, high, high->product);
}

/* Both halves are the same node, and the tree may have room for a few more steps. */
static const join_node *scoped_radix_tree(const nmod_field *fields, slong primes, slong steps)
{
    if (steps == 1 || primes * steps <= FLINT_MIN(tuning.field_leaf_terms, NMOD_MAT_TERMS))
        return scoped_leaf(fields, primes, steps);

    const join_node *half = scoped_radix_tree(fields, primes, (steps + 1) / 2);

    return scoped_branch(half, half, NULL);
}

/* Modulo each prime, the sum of all the cofactors is its own. */
static void cofactors_by_tree(double *cofactors, const nmod_field *fields, slong count)
{
    SCOPE;
    const join_node *tree = scoped_crt_tree(fields, count, 1);
    float one[NMOD_MAT_UNIT] = {1};
    const nmod_rows ones = {1, count, count, SCOPED(float *, count), NULL};
    ulong *words = SCOPED(ulong, count);
    fmpz *sum = scoped_fmpz();

    for (slong k = 0; k < count; k++) {
        ones.rows[k] = one;
        words[k] = (slong)fields[k].p;
    }
    nmod_join_matrix(&(fmpz_mat_struct){sum, 1, 1, 1},
                     &(nmod_join){&ones, count, tree, NULL, tree->product, 0}, 0, 0, false);
    moduli_reduce(words, sum, scoped_word_moduli("elimination", words, count));
    for (slong k = 0; k < count; k++)
        cofactors[k] = (double)(slong)words[k];
}

void field_cofactor_inverses(double *inverses, const nmod_field *fields, slong count)
{
    if (count > 2 * tuning.field_leaf_terms) {
        cofactors_by_tree(inverses, fields, count);
    } else {
        for (slong k = 0; k < count; k++)
            inverses[k] = 1;
        for (slong j = 0; j < count; j++)
            for (slong k = 0; k < count; k++)
                inverses[k] = j == k ? inverses[k] : field_mul(inverses[k], fields[j].p, fields[k]);
    }
    for (slong k = 0; k < count; k++, poll_interrupt())
        inverses[k] = field_inverse(inverses[k], fields[k]);
}

nmod_join scoped_crt_join(const nmod_rows *list)
{
    const join_node *tree = scoped_crt_tree(list->fields, list->count, list->length);
    double *scales = SCOPED(double, list->count);

    field_cofactor_inverses(scales, list->fields, list->count);
    return (nmod_join){list, list->count, tree, scales, tree->product, tree->nanoseconds};
}

void nmod_join_multiply(nmod_join *join, const fmpz *factor)
{
    for (slong k = 0; !fmpz_is_one(factor) && k < join->terms; k++, poll_interrupt()) {
        const nmod_field field = join->list->fields[k];

        join->scales[k] = field_mul(join->scales[k], field_of_fmpz(factor, field), field);
    }
}

nmod_join scoped_radix_join(const nmod_rows *list, slong primes, slong steps)
{
    const join_node *tree = scoped_radix_tree(list->fields, primes, steps);
    fmpz *modulus = scoped_fmpz();

    fmpz_one(modulus);
    for (slong k = 0; k < primes && tree->terms > primes * steps; k++)
        fmpz_mul_ui(modulus, modulus, (slong)list->fields[k].p);
    fmpz_pow_ui(modulus, modulus, steps);
    return (nmod_join){list,
                       primes * steps,
                       tree,
                       NULL,
                       tree->terms > primes * steps ? modulus : tree->product,
                       tree->nanoseconds};
}

/* Eight digits make three limbs. */
static void carry_digits(fmpz *x, const double *digits, slong count)
{
    const slong groups = ceil_div(count, 8);
    ulong few[4] = {0}, *limbs = groups == 1 ? few : fmpz_begin_limbs(x, 3 * groups + 1);
    int128 sum = 0;

    for (slong g = 0; g < groups; g++, digits += 8) {
        _Pragma("GCC unroll 8") for (int k = 0; k < 8; k++)
        {
            sum += (int128)(slong)digits[k] * (WORD(1) << NMOD_MAT_BITS * k % FLINT_BITS);
            if (k == 2 || k == 5 || k == 7) {
                limbs[3 * g + k / 3] = (ulong)sum;
                sum >>= FLINT_BITS;
            }
        }
    }
    limbs[3 * groups] = (ulong)sum;
    if (groups == 1)
        fmpz_set_signed_limbs(x, few, 4);
    else
        finish_signed_limbs(x, limbs, 3 * groups + 1);
}

/* The weighted sums of rows [row, row + terms), in `count` columns from `column` on. */
static void join_block(fmpz *sums, const nmod_join *join, const join_node *node, slong row, slong terms,
                       slong column, slong count)
{
    SCOPE;

    poll_interrupt();
    if (node->halves[0]) {
        const slong low = FLINT_MIN(terms, node->halves[0]->terms);
        fmpz *high = scoped_fmpz_vec(count);

        join_block(sums, join, node->halves[0], row, low, column, count);
        if (low < terms)
            join_block(high, join, node->halves[1], row + low, terms - low, column, count);
        for (slong i = 0; i < count; i++, poll_interrupt()) {
            if (node->factors[0])
                fmpz_mul(sums + i, sums + i, node->factors[0]);
            fmpz_addmul(sums + i, high + i, node->factors[1]);
        }
        return;
    }

    const nmod_mat W = node->weights;
    double *residues = SCOPED(double, (terms + 1) * JOIN_BLOCK), *digits = SCOPED(double, count *W.stride);

    for (slong k = 0; k < terms; k++) {
        double *to = residues + k * JOIN_BLOCK;

        nmod_mat_kernels()->from_floats(to, join->list->rows[row + k] + column, count);
        if (join->scales)
            field_scale(to, join->scales[row + k], count, join->list->fields[row + k]);
    }

    /* A leaf that is the whole tree takes away the nearest multiple of its product, as one more row. */
    double *quotients = residues + terms * JOIN_BLOCK;
    const bool whole = node == join->tree;

    if (whole)
        nmod_mat_kernels()->multiply(&(nmod_product){quotients, 0, node->fractions, 0, 1, residues,
                                                     JOIN_BLOCK, 1, terms, count, &REAL_FIELD, .sign = 1});
    for (slong i = 0; whole && i < count; i++)
        quotients[i] = nearest_integer(quotients[i]);

    /* The weights past the last whole unit of columns are zeros. */
    nmod_mat_kernels()->multiply(&(nmod_product){digits, W.stride, residues, 1, JOIN_BLOCK, W.entries,
                                                 W.stride, count, terms + whole,
                                                 round_up(terms + 1, NMOD_MAT_UNIT), &REAL_FIELD, .sign = 1});
    for (slong i = 0; i < count; i++)
        carry_digits(sums + i, digits + i * W.stride, terms + 1);
}

/* x without the limbs below the top two of `size`. */
static inline double leading_limbs(limb_view x, slong size)
{
    double value = 0;

    for (slong k = x.size - 1; k >= FLINT_MAX(size - 2, 0); k--)
        value = value * 0x1p64 + (double)x.limbs[k];
    return x.negative ? -value : value;
}

void reduce_nearly(fmpz *x, const fmpz *M)
{
    ulong words[2];
    const limb_view m = fmpz_view(*M, words);

    fmpz_submul_si(
        x, M,
        (slong)nearest_integer(leading_limbs(fmpz_view(*x, words + 1), m.size) / leading_limbs(m, m.size)));
}

typedef struct {
    const nmod_join *join;
    fmpz *entries;
    slong first, row_step, columns, out_row_step, out_step;
} join_job;

static void join_range(void *arg, slong begin, slong end)
{
    SCOPE;
    const join_job *job = arg;
    const nmod_join *join = job->join;
    fmpz *sums = scoped_fmpzs(FLINT_MIN(end - begin, JOIN_BLOCK));

    while (begin < end) {
        const slong i = begin / job->columns, j = begin % job->columns;
        const slong count = FLINT_MIN(FLINT_MIN(end - begin, job->columns - j), JOIN_BLOCK);

        join_block(sums, join, join->tree, 0, join->terms, job->first + i * job->row_step + j, count);
        for (slong k = 0; k < count; k++) {
            if (join->tree->halves[0])
                reduce_nearly(sums + k, join->modulus);
            fmpz_swap(job->entries + i * job->out_row_step + (j + k) * job->out_step, sums + k);
        }
        begin += count;
    }
}

void nmod_join_matrix(fmpz_mat_t X, const nmod_join *join, slong first, slong row_step, bool transposed)
{
    join_job job = transposed ? (join_job){join, X->entries, first, row_step, X->r, 1, X->stride}
                              : (join_job){join, X->entries, first, row_step, X->c, X->stride, 1};

    parallel_ranges(join_range, &job, X->r * X->c, NMOD_MAT_UNIT, X->r * X->c * join->nanoseconds);
}
