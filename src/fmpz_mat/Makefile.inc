flint_headers += include/flint/fmpz_mat.h
internal_headers += src/fmpz_mat/scoped.h src/fmpz_mat/shape.h
libcore_la_SOURCES += src/fmpz_mat/add.c src/fmpz_mat/compare.c src/fmpz_mat/life_cycle.c \
	src/fmpz_mat/rearrange.c src/fmpz_mat/shape.c
internal_headers += src/fmpz_mat/text.h
libcore_la_SOURCES += src/fmpz_mat/random.c src/fmpz_mat/scalar.c src/fmpz_mat/text.c
libcore_la_SOURCES += src/fmpz_mat/hadamard.c src/fmpz_mat/pow.c src/fmpz_mat/properties.c \
	src/fmpz_mat/random_lattice.c

# Elimination
internal_headers += src/fmpz_mat/bareiss.h src/fmpz_mat/charpoly.h src/fmpz_mat/lift.h src/fmpz_mat/linear.h \
	src/fmpz_mat/solution.h
libcore_la_SOURCES += src/fmpz_mat/bareiss.c src/fmpz_mat/charpoly_direct.c src/fmpz_mat/dependence.c \
	src/fmpz_mat/solve_bands.c
libcore_la_SOURCES += src/fmpz_mat/blocks.c src/fmpz_mat/bounds.c src/fmpz_mat/charpoly.c src/fmpz_mat/det.c \
	src/fmpz_mat/echelon.c src/fmpz_mat/echelon_words.c src/fmpz_mat/fflu.c src/fmpz_mat/lift.c \
	src/fmpz_mat/linear.c src/fmpz_mat/minors.c src/fmpz_mat/minpoly.c src/fmpz_mat/recurrence.c \
	src/fmpz_mat/solution.c src/fmpz_mat/solve.c src/fmpz_mat/solve_modular.c src/fmpz_mat/units.c \
	src/fmpz_mat/unimodular.c

# Lattices
internal_headers += src/fmpz_mat/growing_form.h src/fmpz_mat/lattice.h
libcore_la_SOURCES += src/fmpz_mat/growing_form.c
libcore_la_SOURCES += src/fmpz_mat/hnf.c src/fmpz_mat/hnf_insertion.c src/fmpz_mat/kernel.c \
	src/fmpz_mat/hnf_modular.c src/fmpz_mat/lattice.c src/fmpz_mat/snf.c src/fmpz_mat/triangle.c

# Products
internal_headers += src/fmpz_mat/mul.h src/fmpz_mat/mul_tiny.h
libcore_la_SOURCES += src/fmpz_mat/mul.c src/fmpz_mat/mul_skewed.c src/fmpz_mat/mul_vector.c
