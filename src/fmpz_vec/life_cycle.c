#include "fmpz_vec/loops.h"
#include "fmpz_vec/scoped.h"

fmpz *_fmpz_vec_init(slong len)
{
    return flint_calloc(checked_length(__func__, len, 1), sizeof(fmpz));
}

void vec_release_entries(fmpz *vec, slong len)
{
    /* An entry that is 0 is not written, so that pages never touched stay unmapped. */
    for (slong i = 0; i < len; i++)
        if (vec[i])
            fmpz_set_small(vec + i, 0);
}

/* Frees the large entries, and leaves all of them unset. A run of small ones takes one test. */
static void free_entries(const fmpz *vec, slong len)
{
    const slong run = 8;

    for (slong i = 0; i < len; i += run) {
        ulong tags = i + run <= len ? 0 : UWORD_MAX;

        for (slong k = 0; k < run && i + run <= len; k++)
            tags |= (ulong)vec[i + k] + COEFF_MAX + 1;
        for (slong k = i; (slong)tags < 0 && k < FLINT_MIN(i + run, len); k++)
            if (COEFF_IS_MPZ(vec[k]))
                mpz_cache_put(COEFF_TO_PTR(vec[k]));
    }
}

void _fmpz_vec_clear(fmpz *vec, slong len)
{
    free_entries(vec, len);
    flint_free(vec);
}

typedef struct {
    fmpz *entries;
    slong len;
} held_vec;

static void release_vec(void *object)
{
    held_vec *held = object;

    free_entries(held->entries, held->len);
}

fmpz *scoped_fmpz_vec(slong len)
{
    held_vec *held = SCOPED(held_vec, 1);

    *held = (held_vec){SCOPED_ZEROS(fmpz, len), len};
    scope_defer(release_vec, held);
    return held->entries;
}
