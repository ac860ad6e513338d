/* From a solution modulo M to fractions, with a proof by size. */
#ifndef FMPZ_MAT_SOLUTION_H
#define FMPZ_MAT_SOLUTION_H

#include "fmpz_mat/lift.h"

/* A fraction is believed if it has this many bits fewer than the modulus; it is proved afterwards. A
   denominator that is known is expected to lack a factor of at most MISSING_BITS bits. */
#define BELIEF_BITS 16
#define MISSING_BITS 24
#define SLACK_BITS (BELIEF_BITS + MISSING_BITS + 8)

typedef struct {
    fmpz_mat_struct *X;
    fmpz *den;
    slong n;
    slong a_bits, b_bits; /* bounds on the sums of magnitudes in a row of A, and on the entries of B */
    slong minor_bits;
    slong watch; /* the entry that was last found wanting */
} solution;

/* The precision that proves numerators of that size. */
static inline slong precision_for(const solution *s, slong bits)
{
    return bits + FLINT_MAX(s->a_bits + BELIEF_BITS, SLACK_BITS);
}

/* The precision at which Hadamard's bound leaves only the right fraction. */
static inline slong sure_bits(const solution *s)
{
    return 2 * s->minor_bits + s->b_bits + ceil_log2(s->n) + 2;
}

static inline bool is_sure(const solution *s, const fmpz_t M)
{
    return (slong)fmpz_bits(M) > sure_bits(s);
}

/* Finds x modulo M as a fraction that may be an entry. It is the right one if the precision is sure. */
bool solution_fraction(fmpz_t num, fmpz_t den, const fmpz_t x, const fmpz_t M, const solution *s);

/* X is A^-1 B den modulo M. This multiplies both by the factor, and by whatever else makes X small, and
   returns whether they are then so small that the congruence is an equation. `reach` bounds the bits of the
   numerators that called for factors. While those stay below M, each factor was needed, and so den is least.
 */
bool solution_settle(solution *s, const fmpz_t M, const fmpz_t first_factor, slong reach);

/* Completes s, whose denominator lacks little, by lifting to about that many bits. With further equations it
   sets nothing, and returns whether the solution satisfies them. */
bool solution_by_bands(const solution *s, const factored_mat *F, const lifter *L, const fmpz_mat_t B,
                       slong bits, const equations *further);

#endif
