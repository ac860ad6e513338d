#include "fmpz/limb_loops.h"
#include "fmpz/operands.h"
#include "fmpz/scoped.h"

mpz_ptr _fmpz_new_mpz(void)
{
    mpz_ptr z = mpz_cache_take(MPZ_MIN_ALLOC);

    z->_mp_size = 0;
    return z;
}

void _fmpz_clear_mpz(fmpz f)
{
    mpz_cache_put(COEFF_TO_PTR(f));
}

mpz_ptr _fmpz_promote(fmpz_t f)
{
    return _fmpz_promote_val(f);
}

mpz_ptr _fmpz_promote_val(fmpz_t f)
{
    slong value = *f;

    if (!COEFF_IS_MPZ(value)) {
        fmpz_begin_limbs(f, 1)[0] = FLINT_UABS(value);
        COEFF_TO_PTR(*f)->_mp_size = FLINT_SGN(value);
    }
    return COEFF_TO_PTR(*f);
}

void _fmpz_demote_val(fmpz_t f)
{
    if (COEFF_IS_MPZ(*f))
        fmpz_finish_mpz(f);
}

int _fmpz_is_canonical(const fmpz_t f)
{
    if (!COEFF_IS_MPZ(*f))
        return *f >= COEFF_MIN;

    slong size = fmpz_limb_count(*f);

    return size > 0 && COEFF_TO_PTR(*f)->_mp_d[size - 1] > (size == 1 ? (ulong)COEFF_MAX : 0);
}

void fmpz_init_set_readonly(fmpz_t f, const mpz_t z)
{
    operand store;

    *f = *borrow_limbs(&store, z->_mp_d, FLINT_ABS((slong)z->_mp_size), z->_mp_size < 0);
    if (COEFF_IS_MPZ(*f))
        *f = PTR_TO_COEFF(z);
}

void fmpz_clear_readonly(fmpz_t f)
{
    *f = 0;
}

/* Only a small value needs a limb of its own. Otherwise _mp_alloc = 0, and mpz_clear frees nothing. */
void flint_mpz_init_set_readonly(mpz_t z, const fmpz_t f)
{
    mpz_init(z);
    if (COEFF_IS_MPZ(*f))
        mpz_roinit_n(z, COEFF_TO_PTR(*f)->_mp_d, COEFF_TO_PTR(*f)->_mp_size);
    else
        fmpz_get_mpz(z, f);
}

void flint_mpz_clear_readonly(mpz_t z)
{
    mpz_clear(z);
}

void _fmpz_cleanup(void)
{
    if (current_thread)
        mpz_cache_release(current_thread);
}

void _fmpz_cleanup_mpz_content(void)
{
    _fmpz_cleanup();
}

typedef struct {
    scope_action action;
    slong count;
    fmpz values[];
} held_integers;

static void release_integers(void *object)
{
    held_integers *held = object;

    free_integers(held->values, held->count);
}

fmpz *scoped_fmpzs(slong count)
{
    thread_state *self = current_thread;
    held_integers *held = scoped_alloc(1, sizeof *held + round_up(count, 4) * sizeof(fmpz));

    for (slong i = 0; i < count; i += 4)
        memset(held->values + i, 0, 4 * sizeof(fmpz));
    held->count = count;
    held->action = (scope_action){self->actions, release_integers, held};
    self->actions = &held->action;
    return held->values;
}

fmpz *scoped_fmpz(void)
{
    return scoped_fmpzs(1);
}

void check_room(const char *function, uint128 bits)
{
    const ulong limbs = (ulong)FLINT_MIN(bits / FLINT_BITS, UWORD_MAX);

    check_limbs(function, limbs);
    if (limbs > POLL_LIMBS)
        flint_free(flint_malloc(limbs * sizeof(ulong)));
}
