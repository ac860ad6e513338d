/* Copying, negating and adding, entry by entry. */
#include "fmpz_vec/loops.h"

void _fmpz_vec_zero(fmpz *res, slong len)
{
    if (len < 16) {
        for (slong i = 0; i < len; i++)
            fmpz_set_small(res + i, 0);
        return;
    }
    FOR_BLOCKS_UP (at, count, len, NULL) {
        free_integers(res + at, count);
        memset(res + at, 0, count * sizeof *res);
    }
}

void _fmpz_vec_swap(fmpz *a, fmpz *b, slong len)
{
    FOR_ENTRIES (i, len)
        fmpz_swap(a + i, b + i);
}

FLINT_FORCE_INLINE void copy_with(void (*copy)(fmpz *, const fmpz *), fmpz *res, const fmpz *vec, slong len)
{
    slong work = 0;

    FOR_ENTRIES (i, len) {
        if (FLINT_LIKELY(!COEFF_IS_MPZ(res[i]) && !COEFF_IS_MPZ(vec[i]))) {
            res[i] = copy == fmpz_set ? vec[i] : copy == fmpz_neg ? -vec[i] : FLINT_ABS(vec[i]);
        } else {
            copy(res + i, vec + i);
            count_work(&work, fmpz_limb_count(vec[i]));
        }
    }
}

void _fmpz_vec_set(fmpz *res, const fmpz *vec, slong len)
{
    if (res != vec)
        copy_with(fmpz_set, res, vec, len);
}

void _fmpz_vec_neg(fmpz *res, const fmpz *vec, slong len)
{
    copy_with(fmpz_neg, res, vec, len);
}

void _fmpz_vec_scalar_abs(fmpz *res, const fmpz *vec, slong len)
{
    copy_with(fmpz_abs, res, vec, len);
}

FLINT_FORCE_INLINE void add_entry(fmpz *res, const fmpz *a, const fmpz *b, bool subtract, slong *work)
{
    if (FLINT_LIKELY(!COEFF_IS_MPZ(*a) && !COEFF_IS_MPZ(*b))) {
        fmpz_set_si(res, subtract ? *a - *b : *a + *b);
    } else {
        count_work(work, fmpz_limb_count(*a) + fmpz_limb_count(*b));
        (subtract ? fmpz_sub : fmpz_add)(res, a, b);
    }
}

void _fmpz_vec_add(fmpz *res, const fmpz *a, const fmpz *b, slong len)
{
    slong work = 0;

    FOR_ENTRIES (i, len)
        add_entry(res + i, a + i, b + i, false, &work);
}

void _fmpz_vec_sub(fmpz *res, const fmpz *a, const fmpz *b, slong len)
{
    slong work = 0;

    FOR_ENTRIES (i, len)
        add_entry(res + i, a + i, b + i, true, &work);
}

void _fmpz_vec_sum(fmpz_t sum, const fmpz *vec, slong len)
{
    slong work = 0;

    fmpz_zero(sum);
    FOR_ENTRIES (i, len)
        add_entry(sum, sum, vec + i, false, &work);
}
