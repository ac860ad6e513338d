/* The binary gcd of a few limbs, which is faster there than Lehmer's: it needs no divisions. */
#ifndef FMPZ_BINARY_GCD_H
#define FMPZ_BINARY_GCD_H

#include "base/common.h"
#include "flint/fmpz.h"

#define BINARY_GCD_LIMBS 128

/* For large f and g of at most that many limbs. d may hold either. */
void gcd_by_halving(fmpz *d, fmpz f, fmpz g);

#endif
