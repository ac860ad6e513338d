#include "fmpz_mat/lattice.h"
#include "fmpz_vec/loops.h"

/* Sets *x to a sum of products, if that is small and so is the largest of its terms as words. */
static inline bool set_if_small(fmpz *x, int128 sum, fmpz largest)
{
    if (largest > COEFF_MAX || sum != (slong)sum || !fits_small((slong)sum))
        return false;
    *x = (slong)sum;
    return true;
}

FLINT_FORCE_INLINE void submul_entries(fmpz *x, const fmpz *y, slong count, const fmpz_t q, slong *work)
{
    const fmpz factor = *q;
    const bool half_word = is_within(factor, 30);

    for (slong k = 0; k < count; k++) {
        if (half_word && is_within(y[k], 30) && is_within(x[k], 61)) {
            x[k] -= factor * y[k];
        } else if (y[k] && !set_if_small(x + k, x[k] - (int128)factor * y[k],
                                         FLINT_MAX(FLINT_MAX(x[k], y[k]), factor))) {
            fmpz_submul(x + k, y + k, q);
            count_work(work, 16 * fmpz_limb_count(x[k]));
        }
    }
}

/* The kernel takes the runs of a long row in which the products are below 2^60. */
void row_submul(fmpz *x, const fmpz *y, slong count, const fmpz_t q)
{
    const slong run = WORD(2) * NMOD_MAT_UNIT;
    slong work = 0;

    if (*q == 0)
        return;
    for (slong done; count >= run && is_within(*q, 58); x += done, y += done, count -= done) {
        done = nmod_mat_kernels()->submul_words(x, y, count, *q, 60 - bit_length(FLINT_UABS(*q)));
        if (done == 0)
            submul_entries(x, y, done = run, q, &work);
    }
    submul_entries(x, y, count, q, &work);
}

void gcd_transform(fmpz matrix[4], fmpz_t g, const fmpz_t a, const fmpz_t b)
{
    SCOPE;
    fmpz *common = scoped_fmpz();

    fmpz_xgcd(common, matrix, matrix + 1, a, b);
    if (FLINT_MAX(*a, *b) <= COEFF_MAX) {
        fmpz_set_small(matrix + 2, *common == 1 ? -*b : -*b / *common);
        fmpz_set_small(matrix + 3, *common == 1 ? *a : *a / *common);
    } else {
        fmpz_divexact(matrix + 2, b, common);
        fmpz_neg(matrix + 2, matrix + 2);
        fmpz_divexact(matrix + 3, a, common);
    }
    fmpz_swap(g, common);
}

void rows_transform(fmpz *x, fmpz *y, slong count, const fmpz matrix[4])
{
    SCOPE;
    fmpz *first = scoped_fmpz();
    const fmpz a = matrix[0], b = matrix[1], c = matrix[2], d = matrix[3];
    const bool half_words = is_within(a, 30) && is_within(b, 30) && is_within(c, 30) && is_within(d, 30);
    slong work = 0;

    for (slong k = 0; k < count; k++) {
        const fmpz u = x[k], v = y[k];

        if (half_words && is_within(u, 30) && is_within(v, 30)) {
            x[k] = a * u + b * v;
            y[k] = c * u + d * v;
        } else if (u | v) {
            fmpz_fmma(first, matrix, x + k, matrix + 1, y + k);
            fmpz_fmma(y + k, matrix + 3, y + k, matrix + 2, x + k);
            fmpz_swap(x + k, first);
            count_work(&work, 16 * fmpz_limb_count(y[k]));
        }
    }
}

bool row_reduce(fmpz *x, const fmpz *y, slong count, fmpz_t quotient)
{
    if (*x == 0 || (*y <= COEFF_MAX && (ulong)*x < (ulong)*y))
        return false;
    if (*y == 1) {
        fmpz_swap(quotient, x);
        fmpz_zero(x);
    } else if (FLINT_MAX(*x, *y) <= COEFF_MAX) {
        const slong q = *x / *y - (*x % *y < 0);

        *x -= q * *y;
        fmpz_set_small(quotient, q);
    } else {
        fmpz_fdiv_qr(quotient, x, x, y);
    }
    row_submul(x + 1, y + 1, count - 1, quotient);
    return *quotient != 0;
}
