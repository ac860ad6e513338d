check_PROGRAMS += src/test/fmpz_mat/basic src/test/fmpz_mat/determinants src/test/fmpz_mat/elimination src/test/fmpz_mat/lattices src/test/fmpz_mat/polynomials
EXTRA_DIST += src/test/fmpz_mat/operands.h
