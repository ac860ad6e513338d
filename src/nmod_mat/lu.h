/* What the parts of elimination share. */
#ifndef NMOD_MAT_LU_H
#define NMOD_MAT_LU_H

#include "nmod_mat/nmod_mat.h"

/* The columns that are eliminated one by one. */
#define PANEL_COLUMNS (WORD(2) * NMOD_MAT_UNIT)

/* Factors up to that many columns from `left` on, below row `top`, and returns their rank. Their pivots come
   first. */
slong nmod_lu_factor_panel(nmod_lu *lu, slong top, slong left, slong width);

/* Takes the columns from left + half to left + width through the `first` pivots from that corner on. */
void nmod_lu_update(const nmod_lu *lu, slong top, slong left, slong first, slong half, slong width);

/* Entry j of each of `rows` rows of words becomes what entry order[j] was. */
void nmod_permute_columns(void *words, slong stride, slong rows, const slong *order, slong count);

/* The same for the columns of the factors from `left` on. */
void nmod_lu_reorder(const nmod_lu *lu, slong left, const slong *order, slong count);

#endif
