/* Runs the multi-modular driver on 24-bit primes, with residues as floats. */
#include "multimod/multimod.h"
#include "nmod_mat/integers.h"
#include "thread_support/parallel.h"

_Static_assert(NMOD_MAT_UNIT <= MULTIMOD_GROUP, "a batch is one group");

static unsigned take_batch(void *job, multimod_image *images, slong count)
{
    const nmod_problem *problem = job;
    nmod_field fields[NMOD_MAT_UNIT];
    float *rows[NMOD_MAT_UNIT];

    for (slong k = 0; k < count; k++) {
        fields[k] = field_of(images[k].mod.n);
        rows[k] = (float *)images[k].residues;
        memset(rows[k] + problem->length, 0, NMOD_MAT_UNIT * sizeof(float));
    }
    return problem->images(problem->job, rows, fields, count);
}

static bool join_images(void *job, const multimod_image *images, slong count)
{
    const nmod_problem *problem = job;
    const slong known = problem->known.count, all = known + count;
    const nmod_rows list = {problem->length, all, all, SCOPED(float *, all), SCOPED(nmod_field, all)};

    for (slong k = 0; k < all; k++) {
        list.rows[k] = k < known ? problem->known.rows[k] : (float *)images[k - known].residues;
        list.fields[k] = k < known ? problem->known.fields[k] : field_of(images[k - known].mod.n);
    }

    nmod_join join = scoped_crt_join(&list);

    if (problem->result)
        nmod_join_matrix(&(fmpz_mat_struct){problem->result, 1, list.length, list.length}, &join, 0, 0,
                         false);
    return !problem->accepts || problem->accepts(problem->job, &join) ||
           entry_bits(*join.modulus) > problem->bits + 2;
}

/* A join is only nearly balanced, so it takes a bit more than the sign's. */
void nmod_solve(const nmod_problem *problem)
{
    SCOPE;
    double known = 0;

    for (slong k = 0; k < problem->known.count; k++)
        known += field_bits(problem->known.fields[k]);

    const slong bits = problem->bits + 1 - (slong)known;
    const slong least = problem->accepts ? problem->least_bits : bits + 1, count = least / NMOD_MAT_BITS + 1;
    const slong threads =
        parallel_threads(count * FLINT_MIN(problem->nanoseconds, WORD_MAX / 2 / FLINT_MAX(count, 1)));

    if (bits < 0) {
        join_images((void *)problem, NULL, 0);
        return;
    }
    multimod_solve(
        NULL, &(multimod_problem){.function = "elimination",
                                  .length = (problem->length + NMOD_MAT_UNIT + 1) / 2,
                                  .bits = bits,
                                  .primes = NMOD_MAT_BITS,
                                  .nanoseconds = problem->nanoseconds,
                                  .job = (void *)problem,
                                  .least_bits = least,
                                  .group = take_batch,
                                  .group_size = threads == 1 || problem->whole_batches
                                                    ? problem->batch
                                                    : FLINT_MIN(problem->batch, ceil_div(count, 4 * threads)),
                                  .start = problem->primes,
                                  .join = join_images});
}
