/* Reading and writing an fmpz as limbs, whichever way it is stored. */
#ifndef BASE_LIMB_ACCESS_H
#define BASE_LIMB_ACCESS_H

#include "base/limbs.h"
#include "base/scope.h"

/* The magnitude and sign of an integer. `size` is 0 for zero, and otherwise the top limb is not zero. */
typedef struct {
    const ulong *limbs;
    slong size;
    bool negative;
} limb_view;

/* A small value is spelt out in *word, which must outlive the view. */
static inline limb_view fmpz_view(fmpz f, ulong *word)
{
    if (COEFF_IS_MPZ(f)) {
        mpz_srcptr z = COEFF_TO_PTR(f);

        return (limb_view){z->_mp_d, FLINT_ABS((slong)z->_mp_size), z->_mp_size < 0};
    }
    *word = FLINT_UABS(f);
    return (limb_view){word, f != 0, f < 0};
}

/* For COEFF_MIN <= value <= COEFF_MAX. */
static inline void fmpz_set_small(fmpz *f, slong value)
{
    if (COEFF_IS_MPZ(*f))
        mpz_cache_put(COEFF_TO_PTR(*f));
    *f = value;
}

/* Frees the large integers, and leaves all of them unset. A run of small ones takes one test. */
static inline void free_integers(const fmpz *vec, slong len)
{
    const slong run = 8;
    slong i = 0;

    for (; i + run <= len; i += run) {
        ulong tags = 0;

#pragma GCC unroll 8
        for (slong k = 0; k < run; k++)
            tags |= (ulong)vec[i + k] + COEFF_MAX + 1;
        for (slong k = i; (slong)tags < 0 && k < i + run; k++)
            if (COEFF_IS_MPZ(vec[k]))
                mpz_cache_put(COEFF_TO_PTR(vec[k]));
    }
    for (; i < len; i++)
        if (COEFF_IS_MPZ(vec[i]))
            mpz_cache_put(COEFF_TO_PTR(vec[i]));
}

/* Makes *f a GMP integer with room for `size` limbs, and returns them. If it was one already, its value
   stays, though its limbs may move. If this fails, *f is unchanged; otherwise *f is not valid until
   fmpz_finish_limbs, and nothing that polls or can fail may come in between. */
static inline ulong *fmpz_begin_limbs(fmpz *f, slong size)
{
    if (COEFF_IS_MPZ(*f))
        return limbs_reserve(COEFF_TO_PTR(*f), size);

    mpz_ptr z = mpz_cache_take(size);

    *f = PTR_TO_COEFF(z);
    return z->_mp_d;
}

/* Gives *f the value of its first `size` limbs, of which the top ones may be zero. */
static inline void fmpz_finish_limbs(fmpz *f, slong size, bool negative)
{
    mpz_ptr z = COEFF_TO_PTR(*f);
    const ulong *limbs = z->_mp_d;

    while (size > 0 && limbs[size - 1] == 0)
        size--;
    if (size > 1 || (size == 1 && limbs[0] > COEFF_MAX)) {
        z->_mp_size = (int)(negative ? -size : size);
        return;
    }

    slong value = size ? (slong)limbs[0] : 0;

    *f = negative ? -value : value;
    mpz_cache_put(z);
}

static inline void zero_if_unfinished(void *f)
{
    if (COEFF_IS_MPZ(*(fmpz *)f) && COEFF_TO_PTR(*(fmpz *)f)->_mp_size == 0)
        fmpz_set_small(f, 0);
}

/* fmpz_begin_limbs for work that may poll or fail: *f becomes 0 if the scope ends before it is finished. */
static inline ulong *scoped_begin_limbs(fmpz *f, slong size)
{
    scope_defer(zero_if_unfinished, f);

    ulong *limbs = fmpz_begin_limbs(f, size);
    COEFF_TO_PTR(*f)->_mp_size = 0;
    return limbs;
}

#endif
