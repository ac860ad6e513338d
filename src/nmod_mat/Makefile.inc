internal_headers += src/kernel/nmod_mat.h src/nmod_mat/integers.h src/nmod_mat/lu.h src/nmod_mat/nmod_mat.h
libcore_la_SOURCES += src/nmod_mat/field.c src/nmod_mat/images.c src/nmod_mat/join.c src/nmod_mat/lanes.c \
	src/nmod_mat/lu.c src/nmod_mat/mul.c src/nmod_mat/polynomials.c src/nmod_mat/reduce.c \
	src/nmod_mat/divide.c src/nmod_mat/panel.c
