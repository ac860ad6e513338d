/* Dixon's lifting, in residues throughout. The base P is a product of primes modulo which A is inverted. The
   residual is kept modulo a second product Q, which is large enough to determine it. */
#ifndef FMPZ_MAT_LIFT_H
#define FMPZ_MAT_LIFT_H

#include "fmpz_mat/linear.h"

typedef struct {
    slong n, width;      /* of a vector, and with its padding */
    slong p, q;          /* the numbers of primes in P and in Q */
    nmod_field *fields;  /* those of P, then those of Q */
    float **panels;      /* for each: A^-1, or A */
    double *scales;      /* for each: the inverse of its cofactor in P or Q */
    double *inverses;    /* of P, modulo the primes of Q */
    double *reciprocals; /* of each prime */
    nmod_mat to_p, to_q; /* their last columns take away a multiple of Q, and of P */
    double *dets;        /* of A, modulo the primes of P */
    fmpz *P;
    slong rhs_bits; /* the most that Q allows for in B */
} lifter;

/* For a regular matrix, and right-hand sides of about that many bits. Q allows for up to `most` primes in P,
   which has none at first. Widening it ends any lifting under way. */
lifter *scoped_lifter(factored_mat *F, slong most, slong rhs_bits);
void scoped_widen(lifter *L, factored_mat *F, slong primes);

/* The cost in terms of preparing, and of one step for that many columns. */
double lifter_terms(const factored_mat *F, slong primes);
double lifting_step_terms(const factored_mat *F, slong primes, slong columns);

/* The expansion of A^-1 B scale. Each row of these matrices holds a vector for each column of B. */
typedef struct {
    const lifter *lifter;
    slong columns, steps;
    nmod_mat b, residual, digit, carried, kept;
    fmpz *scale;           /* what has not been fed in yet: B times this, */
    fmpz_mat_struct *rest; /* or this, if B is too large for Q */
    nmod_rows digits;
} lifting;

lifting scoped_lifting(const lifter *L, const fmpz_mat_t B, const fmpz_t scale);

/* For one step alone, on a `b` that the caller sets. That becomes (b - A x) / P for a nearly balanced x, and
   must be within what Q allows for. Returns whether it is zero. */
lifting scoped_empty_lifting(const lifter *L, slong columns);
bool lifting_replace_rhs(lifting *run);

/* Lifts until the precision is at least 2^bits, and returns a join for about that much of it. */
nmod_join scoped_lift_to(lifting *run, slong bits);

#endif
