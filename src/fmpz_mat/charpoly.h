/* What characteristic and minimal polynomials share. */
#ifndef FMPZ_MAT_CHARPOLY_H
#define FMPZ_MAT_CHARPOLY_H

#include "fmpz_mat/linear.h"

/* Each sets up to n + 1 coefficients, which are no part of A, and returns how many. */
slong mat_charpoly(fmpz *poly, const fmpz_mat_t A);
slong mat_minpoly(fmpz *poly, const fmpz_mat_t A);

/* Whether the characteristic polynomial is found sooner without primes. */
bool mat_prefers_no_primes(const fmpz_mat_t A);
void mat_charpoly_without_primes(fmpz *poly, const fmpz_mat_t A);

/* The traces of A and of its square give two more coefficients of the characteristic polynomial. */
#define TRACES 2

typedef struct {
    const fmpz_mat_struct *A;
    nmod_source source, giant;
    prime_iterator primes; /* those not yet used */
    slong step;
    slong degree;           /* the highest of any recurrence so far */
    _Atomic slong outgrown; /* a higher one that an image has met */
    slong length;           /* the terms to take, or 0 for Hessenberg's form */
    fmpz *traces;           /* NULL, or the sums of the eigenvalues and of their products in pairs */

    /* The last probe, which may serve as an image. */
    double *probe;
    nmod_field probe_field;
    slong probe_degree, probe_length;
} poly_job;

poly_job scoped_poly_job(const fmpz_mat_t A);

/* Raises the degree to that of a recurrence modulo the next prime, which is a lower bound on the minimal one.
 */
void poly_job_probe(poly_job *job);

/* Images of the job's degree, for coefficients below 2^bits, with a giant step that suits `likely_bits`. */
nmod_problem scoped_poly_problem(fmpz *poly, poly_job *job, slong bits, slong likely_bits);

/* The characteristic polynomial, after any probes. */
void mat_charpoly_by_primes(fmpz *poly, poly_job *job);

#endif
