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

void _fmpz_vec_clear(fmpz *vec, slong len)
{
    free_integers(vec, len);
    flint_free(vec);
}

typedef struct {
    fmpz *entries;
    slong len;
} held_vec;

static void release_vec(void *object)
{
    held_vec *held = object;

    free_integers(held->entries, held->len);
}

fmpz *scoped_fmpz_vec(slong len)
{
    held_vec *held = SCOPED(held_vec, 1);

    *held = (held_vec){SCOPED_ZEROS(fmpz, len), len};
    scope_defer(release_vec, held);
    return held->entries;
}
