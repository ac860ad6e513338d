/* The multi-modular driver: a vector of integers from its images modulo primes, which threads share out. */
#ifndef MULTIMOD_MULTIMOD_H
#define MULTIMOD_MULTIMOD_H

#include "flint/fmpz.h"
#include "nmod/primes.h"

#define MULTIMOD_UNBOUNDED (WORD_MAX / 2)
#define MULTIMOD_GROUP 8

typedef struct {
    nmod_t mod;
    ulong *residues; /* room for the problem's length, to be set in [0, n) */
    /* Where some primes are unlucky, `grade` says how good this one is: a rank, say. It starts at 0, and only
       the images of the highest grade seen are combined. They must agree on `length`, which starts as the
       problem's and may be lowered. */
    slong grade, length;
} multimod_image;

/* Values in (-modulus / 2, modulus / 2] that agree with images of that grade. */
typedef struct {
    const fmpz *values, *modulus;
    slong grade, length;
} multimod_candidate;

typedef struct {
    const char *function; /* for errors */
    slong length;
    slong bits; /* every magnitude is below 2^bits; MULTIMOD_UNBOUNDED if only `proves` can tell the grade */
    int primes; /* a sequence of nmod/primes.h */
    slong nanoseconds; /* roughly, for one image on one thread */
    void *job;

    /* Returns false to skip the prime. It runs in a FLOAT_SCOPE of its own, on any thread, beside others. */
    bool (*image)(void *job, multimod_image *image);

    /* Optional: whether the candidate is proved right. It runs on the caller's thread, in a scope of its own,
       when the modulus has at least `least_bits` bits and the values are well below it. */
    bool (*proves)(void *job, const multimod_candidate *candidate);
    slong least_bits;

    /* Optional: runs on the caller's thread before each round, with the number of images after it. What it
       takes from the enclosing scope lasts until the last image. */
    void (*prepare)(void *job, slong images);

    /* Optional: takes up to MULTIMOD_GROUP images at once, and returns a mask of those that it leaves to
     * `image`. Without that, they are skipped. */
    unsigned (*group)(void *job, multimod_image *images, slong count);
    slong group_size; /* optional: a smaller number than MULTIMOD_GROUP */

    slong expected_bits; /* if the first round proves nothing, the second takes the modulus this far */

    /* Optional: where in the sequence to begin. */
    const prime_iterator *start;

    /* Optional, in the place of `proves`: joins the images itself, and returns whether they are enough, as
       they are past the bound. The residues may then be in any form, and the result is not written. */
    bool (*join)(void *job, const multimod_image *images, slong count);
} multimod_problem;

/* Takes primes until their product reaches the bound, or a candidate is proved. Returns the length, and sets
   that many entries of `result`. It writes them between images too, so they must not be among the inputs. */
slong multimod_solve(fmpz *result, const multimod_problem *problem);

#endif
