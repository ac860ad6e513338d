/* Images are taken in rounds. With a proof test, each round adds a fixed fraction of the primes so far, and
   one entry shows whether the values may have settled before all are reconstructed. */
#include "multimod/multimod.h"
#include "base/base.h"
#include "base/float_scope.h"
#include "multimod/join.h"
#include "thread_support/parallel.h"

/* An entry counts as settled when it has this many bits fewer than the modulus. */
#define SETTLED_BITS 8
#define SKIPPED WORD_MIN

typedef struct {
    const multimod_problem *problem;
    prime_iterator primes;
    multimod_image *images; /* all of one grade */
    slong count, added, room;
    slong bits;     /* the modulus is at least 2^bits */
    slong sentinel; /* the entry that was last found unsettled */
} solver;

/* The logarithm of a product of primes, rounded down: it is at least mantissa 2^(bits - 63). */
typedef struct {
    slong bits;
    ulong mantissa;
} product_size;

#define EMPTY_PRODUCT ((product_size){0, UWORD(1) << (FLINT_BITS - 1)})

static product_size times_prime(product_size size, ulong prime)
{
    const uint128 product = (uint128)size.mantissa * prime;
    const int gained = bit_length((ulong)(product >> FLINT_BITS));

    return (product_size){size.bits + gained, (ulong)(product >> gained)};
}

static product_size modulus_size(const solver *s)
{
    product_size size = EMPTY_PRODUCT;

    for (slong k = 0; k < s->count; k++)
        size = times_prime(size, s->images[k].mod.n);
    return size;
}

static void take_image(void *job, slong i)
{
    FLOAT_SCOPE;
    const solver *s = job;
    multimod_image *image = s->images + s->count + i;

    if (!s->problem->image || !s->problem->image(s->problem->job, image))
        image->grade = SKIPPED;
}

static slong group_size(const multimod_problem *problem)
{
    return problem->group_size ? problem->group_size : MULTIMOD_GROUP;
}

static void take_group(void *job, slong group)
{
    FLOAT_SCOPE;
    const solver *s = job;
    const slong size = group_size(s->problem), first = group * size,
                count = FLINT_MIN(size, s->added - first);
    const unsigned left = s->problem->group(s->problem->job, s->images + s->count + first, count);

    for (slong i = 0; i < count; i++)
        if (left >> i & 1)
            take_image(job, first + i);
}

static void append_prime(solver *s, slong at)
{
    const ulong prime = prime_next(&s->primes);

    if (!prime)
        error_raise(FLINT_OVERFLOW, s->problem->function, "the size overflows the supply of primes");
    if (at == s->room) {
        multimod_image *larger = SCOPED(multimod_image, s->room *= 2);

        s->images = memcpy(larger, s->images, at * sizeof *larger);
    }
    s->images[at] = (multimod_image){nmod_of(prime), NULL, 0, s->problem->length};
    poll_interrupt();
}

static void keep_best_images(solver *s, slong end)
{
    for (slong k = s->count; k < end; k++) {
        const multimod_image image = s->images[k];

        if (s->count > 0 && image.grade > s->images->grade)
            s->count = 0;
        if (image.grade != SKIPPED && (s->count == 0 || image.grade == s->images->grade))
            s->images[s->count++] = image;
    }
    s->bits = modulus_size(s).bits;
}

/* Takes primes enough for a modulus of 2^bits, and then up to a multiple of `multiple` within the bound. */
static void run_round(solver *s, slong bits, slong multiple)
{
    const multimod_problem *problem = s->problem;
    product_size size = modulus_size(s);
    slong added = 0;

    for (; size.bits <= problem->bits && (size.bits < bits || added % multiple != 0); added++) {
        append_prime(s, s->count + added);
        size = times_prime(size, s->images[s->count + added].mod.n);
    }

    ulong *residues = SCOPED(ulong, checked_length(problem->function, added, problem->length));
    for (slong k = 0; k < added; k++)
        s->images[s->count + k].residues = residues + k * problem->length;
    if (problem->prepare)
        problem->prepare(problem->job, s->count + added);
    s->added = added;
    parallel_for(problem->group ? take_group : take_image, s,
                 problem->group ? ceil_div(added, group_size(problem)) : added,
                 added * FLINT_MIN(problem->nanoseconds, WORD_MAX / 2 / (added + 1)));
    keep_best_images(s, s->count + added);
}

static bool is_settled(const solver *s, const fmpz *value)
{
    return (slong)fmpz_bits(value) + SETTLED_BITS <= s->bits;
}

/* Whether `result` now holds the answer. */
static bool reconstruct(fmpz *result, solver *s)
{
    FLOAT_SCOPE;
    const multimod_problem *problem = s->problem;

    if (problem->join)
        return problem->join(problem->job, s->images, s->count);

    const joiner plan = scoped_joiner(problem->function, s->images, s->count);
    const slong length = s->images->length;

    if (s->bits > problem->bits) {
        join_columns(result, &plan, 0, length);
        return true;
    }
    if (s->sentinel < length && length > 1) {
        join_columns(result, &plan, s->sentinel, s->sentinel + 1);
        if (!is_settled(s, result + s->sentinel))
            return false;
    }

    /* Sizes often peak in the middle, so the search for an unsettled entry starts there. */
    for (slong done = 0, step = 1; done < length; done += step, step *= 8) {
        const slong begin = (length / 2 + done) % length;

        step = FLINT_MIN(step, FLINT_MIN(length - done, length - begin));
        join_columns(result, &plan, begin, begin + step);
        for (s->sentinel = begin; s->sentinel < begin + step; s->sentinel++)
            if (!is_settled(s, result + s->sentinel))
                return false;
    }
    s->sentinel = length;
    return problem->proves(problem->job,
                           &(multimod_candidate){result, joiner_modulus(&plan), s->images->grade, length});
}

slong multimod_solve(fmpz *result, const multimod_problem *problem)
{
    SCOPE;
    solver s = {problem, problem->start ? *problem->start : prime_sequence(problem->primes),
                SCOPED(multimod_image, 8), .room = 8};
    const slong least = problem->proves || problem->join ? FLINT_MIN(problem->least_bits, problem->bits + 1)
                                                         : problem->bits + 1;

    check_limbs(problem->function, least / FLINT_BITS);
    for (;;) {
        /* One prime often settles the matter, so the first has all the threads to itself. */
        run_round(&s,
                  FLINT_MAX(FLINT_MAX(least, s.count ? problem->expected_bits + SETTLED_BITS : 0),
                            s.bits + s.bits / 4 + 1),
                  s.count == 0 && least < FLINT_BITS ? 1 : parallel_threads(problem->nanoseconds));
        if (s.count > 0 && s.bits >= least && reconstruct(result, &s))
            return s.images->length;
    }
}
