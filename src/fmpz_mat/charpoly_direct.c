/* Characteristic polynomials without primes: Berkowitz's algorithm, and Newton's identities on the traces of
   powers. */
#include "fmpz_mat/charpoly.h"

/* The polynomial of each leading submatrix is that of the last, times a series in the new row and column.
   Its terms multiply each of those by half of the power, which keeps the vectors short. */
static void charpoly_by_berkowitz(fmpz *poly, const fmpz_mat_t A)
{
    SCOPE;
    const slong n = A->r;
    const fmpz_mat_struct *sides[2] = {A, scoped_transposed_view(A)};
    fmpz *series = scoped_fmpzs(4 * n), *room[2] = {series + n, series + 2 * n}, *next = series + 3 * n;

    fmpz_one(poly + n);
    for (slong k = 0; k < n; k++) {
        const fmpz *vectors[2] = {fmpz_mat_row(sides[1], k), fmpz_mat_row(A, k)};

        fmpz_set(series, vectors[1] + k);
        for (slong power = 1; power <= k; power++, poll_interrupt()) {
            const slong side = power % 2;

            short_dot(series + power, vectors[0], vectors[1], k);
            if (power == k)
                break;
            for (slong i = 0; i < k; i++)
                short_dot(next + i, fmpz_mat_row(sides[side], i), vectors[side], k);
            FLINT_SWAP(fmpz *, room[side], next);
            vectors[side] = room[side];
        }
        fmpz_zero(poly + n - k - 1);
        for (slong i = n - k - 1; i < n; i++) {
            short_dot(next, series, poly + i + 1, n - i);
            fmpz_sub(poly + i, poly + i, next);
        }
    }
}

/* Of the steps that take the fewest products, the longest. */
static slong best_step(slong n)
{
    slong best = 1;

    for (slong step = 2; step < n; step++)
        best = step + ceil_div(n, step) <= best + ceil_div(n, best) ? step : best;
    return best;
}

/* Preparata and Sarwate: the trace of a baby step times a giant step is one dot product. */
static void charpoly_by_traces(fmpz *poly, const fmpz_mat_t A)
{
    SCOPE;
    const slong n = A->r, step = best_step(n), size = n * n;
    fmpz *powers = scoped_fmpz_mat(step, size)->entries, *traces = scoped_fmpzs(n + 1);
    fmpz_mat_struct *giant = &(fmpz_mat_struct){powers + (step - 1) * size, n, n, n};
    const fmpz_mat_struct last = *giant;

    for (slong k = 0; k < step; k++) {
        fmpz_mat_t power = {{powers + k * size, n, n, n}};

        if (k == 0)
            mat_set_apart(power, A);
        else
            fmpz_mat_mul(power, &(fmpz_mat_struct){powers + k / 2 * size, n, n, n},
                         &(fmpz_mat_struct){powers + (k - 1) / 2 * size, n, n, n});
        fmpz_mat_trace(traces + k + 1, power);
    }
    for (slong done = step; done < n; done += step) {
        if (done > step) {
            fmpz_mat_struct *next = scoped_fmpz_mat(n, n);

            fmpz_mat_mul(next, giant, &last);
            giant = next;
        }

        const fmpz *transposed = scoped_transposed_view(giant)->entries;

        for (slong k = 0; k < step && done + k < n; k++)
            _fmpz_vec_dot(traces + done + k + 1, transposed, powers + k * size, size);
    }
    fmpz_one(poly + n);
    for (slong k = 1; k <= n; k++) {
        short_dot(traces, traces + 1, poly + n - k + 1, k);
        fmpz_divexact_si(poly + n - k, traces, -k);
    }
}

/* Powers fill in zeros, and spread a long entry over all the others. */
static bool suits_traces(const fmpz_mat_t A)
{
    slong most = 0, sum = 0;

    if (A->r <= tuning.mat_berkowitz_dimension / 2 + 1 || A->r > tuning.mat_traces_dimension)
        return false;
    for (slong i = 0; i < A->r; i++) {
        for (slong j = 0; j < A->c; j++) {
            const slong bits = entry_bits(*fmpz_mat_entry(A, i, j));

            most = FLINT_MAX(most, bits);
            sum += bits;
        }
    }
    return 5 * sum >= 2 * A->r * A->c * most;
}

bool mat_prefers_no_primes(const fmpz_mat_t A)
{
    const slong most = FLINT_MAX(tuning.mat_berkowitz_dimension, 1);

    return A->r <= most || (A->r < 2 * most && (A->r - most) * 2 * FLINT_BITS < mat_bits(A)) ||
           suits_traces(A);
}

void mat_charpoly_without_primes(fmpz *poly, const fmpz_mat_t A)
{
    (suits_traces(A) ? charpoly_by_traces : charpoly_by_berkowitz)(poly, A);
}
