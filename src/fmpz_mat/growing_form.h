/* A Hermite form that the rows of a matrix join one at a time, in place. */
#ifndef FMPZ_MAT_GROWING_FORM_H
#define FMPZ_MAT_GROWING_FORM_H

#include "fmpz_mat/lattice.h"

typedef struct {
    const fmpz_mat_struct *A;
    bool upwards; /* whether the last row of A joins first */
    slong rank;
    fmpz **rows;    /* by the column of their pivot, or NULL */
    bool *heavy;    /* likewise: whether the pivot is not 1 */
    slong *pivots;  /* those columns, rising */
    slong *changed; /* those whose rows this step has changed, rising; with as much room again */
    slong changes;
    fmpz *scratch;
    slong most_bits; /* or WORD_MAX */
    slong bits;      /* roughly, in the last row that changed */
} growing_form;

static inline fmpz *row_in_turn(const growing_form *f, slong turn)
{
    return fmpz_mat_row(f->A, f->upwards ? f->A->r - 1 - turn : turn);
}

/* Adds the row x, and notes the pivots that change. The second takes x as the row for a new pivot j. */
void form_insert(growing_form *f, fmpz *x);
void form_set_row(growing_form *f, fmpz *x, slong j);

/* Makes it a Hermite form again. Returns whether the rows that had changed have at most `most_bits` bits. */
bool form_reduce(growing_form *f);

/* Threads clear the next few rows by the form, side by side, if that is worth it. Returns the turn after
 * those. */
slong form_clear_ahead(const growing_form *f, slong turn);

/* Clears all the rows from that turn on in the columns of the pivots, which are all 1. */
void form_clear_units(const growing_form *f, slong turn);

#endif
