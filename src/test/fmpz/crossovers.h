/* Tuning under which short integers take the methods for long ones. tuning_load undoes it. */
#ifndef TEST_FMPZ_CROSSOVERS_H
#define TEST_FMPZ_CROSSOVERS_H

#include "test/harness.h"

/* For limbs >= 2. */
static inline void lower_integer_crossovers(slong limbs)
{
    tuning.divide_newton_limbs = tuning.power_gmp_limbs = tuning.root_gmp_limbs = limbs;
    tuning.gcd_gmp_limbs = tuning.xgcd_gmp_limbs = tuning.euclid_recursion_limbs = limbs;
    tuning.gcd_binary_limbs = limbs;
    tuning.residual_wrap_limbs = tuning.montgomery_limbs = limbs;
    tuning.digits_gmp_limbs = tuning.factorial_gmp_factors = tuning.product_leaf_limbs = limbs - 1;
    tuning.digits_leaf_limbs = limbs - 1;
    tuning.divide_block_limbs = 3 * limbs - 3;
    tuning.power_mod_gmp_pairs = 0;
    tuning.product_unrolled_limbs = limbs;
}

static inline bool next_round(slong round, slong last)
{
    if (round == last)
        tuning_load(current_isa);
    else if (2 * round >= last)
        lower_integer_crossovers(random_between(2, 6));
    return round < last;
}

/* Runs the statement that follows for each `round`: half with the usual crossovers, and half with low ones.
 */
#define FOR_ROUNDS(count) for (slong round = 0, last = test_rounds(count); next_round(round, last); round++)

#endif
