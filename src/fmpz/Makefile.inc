flint_headers += include/flint/fmpz.h
internal_headers += src/fmpz/add.h src/fmpz/limb_loops.h src/fmpz/scoped.h src/fmpz/shift.h
libcore_la_SOURCES += src/fmpz/add.c src/fmpz/addmul.c src/fmpz/bits.c src/fmpz/compare.c src/fmpz/double.c \
	src/fmpz/floats.c src/fmpz/get.c src/fmpz/gmp_room.h src/fmpz/life_cycle.c src/fmpz/limb_loops.c \
	src/fmpz/operands.h src/fmpz/random.c src/fmpz/set.c src/fmpz/shift.c

# Products
internal_headers += src/fmpz/few_limbs.h src/fmpz/fold.h src/fmpz/mul.h src/fmpz/multiplier.h src/fmpz/pairs.h
libcore_la_SOURCES += src/fmpz/columns.h
libcore_la_SOURCES += src/fmpz/few_limbs.c src/fmpz/fold.c src/fmpz/mul.c src/fmpz/multiplier.c src/fmpz/pairs.c \
	src/fmpz/pow.c

# Division and roots
internal_headers += src/fmpz/divide.h src/fmpz/reciprocal.h
libcore_la_SOURCES += src/fmpz/divide.c src/fmpz/divide_large.c src/fmpz/divide_limbs.c src/fmpz/log.c \
	src/fmpz/reciprocal.c src/fmpz/root.c src/fmpz/sqrt.c

# Number theory
internal_headers += src/fmpz/binary_gcd.h src/fmpz/euclid.h src/fmpz/moduli.h src/fmpz/ring.h src/fmpz/sieve.h \
	src/fmpz/word_primes.h src/fmpz/words.h
libcore_la_SOURCES += src/fmpz/binary_gcd.c src/fmpz/crt.c src/fmpz/euclid.c src/fmpz/factorial.c src/fmpz/factors.c \
	src/fmpz/fibonacci.c src/fmpz/gcd.c src/fmpz/modular.c src/fmpz/moduli.c src/fmpz/primes.c \
	src/fmpz/ring.c src/fmpz/sieve.c src/fmpz/word_primes.c src/fmpz/words.c

# Text
internal_headers += src/fmpz/digits.h src/fmpz/text.h
libcore_la_SOURCES += src/fmpz/decimal_words.h src/fmpz/digit_tree.h src/fmpz/digits_read.c \
	src/fmpz/digits_write.c src/fmpz/raw.c src/fmpz/short_decimal.c src/fmpz/text_read.c src/fmpz/text_write.c
