/* Products and row operations on residues in doubles. */
#include "kernel/nmod_mat.h"

typedef float vsingle __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* Tiers with eight lanes have twice the registers. */
#define FIELD_TILE_ROWS (LANES == 8 ? 8 : 4)
#define PANEL_VECTORS (NMOD_MAT_PANEL / LANES)

/* GCC makes one instruction of this loop, and several of __builtin_convertvector. */
FLINT_FORCE_INLINE vdouble load_singles(const float *x)
{
    vdouble wide = {0};

    EACH (lane, LANES)
        wide[lane] = x[lane];
    return wide;
}

FLINT_FORCE_INLINE void field_tile(const nmod_product *p, slong top, slong left, slong rows, slong width)
{
    const slong a_stride = p->a_stride, a_step = p->a_step, b_stride = p->b_stride, c_stride = p->c_stride;
    const double *a = p->a + top * a_stride, *b = p->b + left;
    double *c = p->c + top * c_stride + left;
    vdouble sums[3 * 8];

    EACH (r, rows)
        EACH (v, width) {
            sums[r * width + v] = broadcast(0);
            if (rows == FIELD_TILE_ROWS && v * LANES % NMOD_MAT_UNIT == 0)
                __builtin_prefetch(c + r * c_stride + v * LANES);
        }
    for (slong k = 0, depth = p->depth; k < depth; k++) {
        EACH (r, rows)
            EACH (v, width)
                sums[r * width + v] = mul_add(broadcast(a[k * a_step + r * a_stride]),
                                              ((const vdouble *)(b + k * b_stride))[v], sums[r * width + v]);
    }

    const vdouble sign = broadcast(p->sign);
    const nmod_field *fields = p->fields + top * p->field_step;
    const slong field_step = p->field_step;
    const double keep = p->keep;

    EACH (r, rows) {
        const vmodulus m = modulus_of(fields[r * field_step].p, fields[r * field_step].inverse);
        vdouble *row = (vdouble *)(c + r * c_stride);

        EACH (v, width)
            row[v] = mod_reduce(
                mul_add(sign, sums[r * width + v], keep != 0 ? (vdouble)(keep * row[v]) : broadcast(0)), m);
    }
}

FLINT_FORCE_INLINE void field_strip(const nmod_product *p, slong left, slong width)
{
    slong top = 0;

    for (; top + FIELD_TILE_ROWS <= p->rows; top += FIELD_TILE_ROWS)
        field_tile(p, top, left, FIELD_TILE_ROWS, width);
    EACH (halvings, 3) {
        const slong rows = 4 >> halvings;

        if (rows < FIELD_TILE_ROWS && p->rows & rows) {
            field_tile(p, top, left, rows, width);
            top += rows;
        }
    }
}

static void field_multiply(const nmod_product *p)
{
    slong left = 0, vectors = ceil_div(p->columns, LANES);

    for (; p->rows == 1 && vectors >= 8; vectors -= 8, left += WORD(8) * LANES)
        field_tile(p, 0, left, 1, 8);
    for (; vectors >= 3 && vectors != 4; vectors -= 3, left += WORD(3) * LANES)
        field_strip(p, left, 3);
    for (; vectors >= 2; vectors -= 2, left += WORD(2) * LANES)
        field_strip(p, left, 2);
    if (vectors)
        field_strip(p, left, 1);
}

/* Where a row has few vectors, successive rows have their own sums, so that no product waits. */
FLINT_FORCE_INLINE void panel_part(double *c, double keep, const double *x, const float *panel, slong stride,
                                   slong depth, nmod_field field, slong width)
{
    const slong ways = width >= 8 ? 1 : width >= 4 ? 2 : 4;
    const vmodulus m = modulus_of(field.p, field.inverse);
    vdouble sums[4][PANEL_VECTORS];

    EACH (w, ways)
        EACH (v, width)
            sums[w][v] = w == 0 && keep != 0 ? (vdouble)(((vdouble *)c)[v] * keep) : broadcast(0);
    for (slong k = 0; k < depth;) {
        const slong stop = FLINT_MIN(k + NMOD_MAT_TERMS - 1, depth);

        for (; k + ways <= stop; k += ways)
            EACH (w, ways)
                EACH (v, width)
                    sums[w][v] = mul_add(broadcast(x[k + w]),
                                         load_singles(panel + (k + w) * stride + v * LANES), sums[w][v]);
        for (; k < stop; k++)
            EACH (v, width)
                sums[0][v] =
                    mul_add(broadcast(x[k]), load_singles(panel + k * stride + v * LANES), sums[0][v]);
        EACH (v, width) {
            EACH (w, ways - 1) {
                sums[0][v] += sums[w + 1][v];
                sums[w + 1][v] = broadcast(0);
            }
            sums[0][v] = mod_reduce(sums[0][v], m);
        }
    }
    EACH (v, width)
        ((vdouble *)c)[v] = sums[0][v];
}

static void field_multiply_panel(double *c, double keep, const double *x, const float *panel, slong stride,
                                 slong depth, slong columns, nmod_field field)
{
    if (columns > NMOD_MAT_PANEL / 2)
        panel_part(c, keep, x, panel, stride, depth, field, PANEL_VECTORS);
    else if (columns > NMOD_MAT_PANEL / 4)
        panel_part(c, keep, x, panel, stride, depth, field, PANEL_VECTORS / 2);
    else
        panel_part(c, keep, x, panel, stride, depth, field, PANEL_VECTORS / 4);
}

static void field_combine(double *z, double s, const double *x, double t, const double *y, slong count,
                          nmod_field field)
{
    const vmodulus m = modulus_of(field.p, field.inverse);

    for (slong i = 0; i < count; i += LANES)
        *(vdouble *)(z + i) =
            mod_reduce(mul_add(broadcast(s), *(const vdouble *)(x + i), t * *(const vdouble *)(y + i)), m);
}

static void field_scale_parts(double *z, const double *x, double s, double t, slong split, slong count,
                              nmod_field field)
{
    const vmodulus m = modulus_of(field.p, field.inverse);
    vslong place = {0};

    EACH (lane, LANES)
        place[lane] = lane;
    for (slong i = 0; i < count; i += LANES) {
        const vslong before = place < split - i;
        const vdouble factor = (vdouble)(((vslong)broadcast(s) & before) | ((vslong)broadcast(t) & ~before));

        *(vdouble *)(z + i) = mod_reduce(factor * *(const vdouble *)(x + i), m);
    }
}

static double field_dot(const double *x, const double *y, slong count, nmod_field field)
{
    const vmodulus m = modulus_of(field.p, field.inverse);
    vdouble sum = {0};
    double total = 0;

    for (slong i = 0; i < count; sum = mod_reduce(sum, m))
        for (const slong stop = FLINT_MIN(i + (slong)NMOD_MAT_TERMS * LANES, count); i < stop; i += LANES)
            sum = mul_add(*(const vdouble *)(x + i), *(const vdouble *)(y + i), sum);
    EACH (lane, LANES)
        total += sum[lane];
    return mod_reduce(broadcast(total), m)[0];
}

static bool field_from_words(double *to, const slong *from, slong count, nmod_field field)
{
    const vmodulus m = modulus_of(field.p, field.inverse);
    vulong all = {0};

    for (slong i = 0; i < round_up(count, NMOD_MAT_UNIT); i += LANES) {
        const vslong x = i + LANES <= count ? *(const vslong *)(from + i)
                         : i < count        ? load_first(from + i, count - i)
                                            : (vslong){0};
        const vulong raised = (vulong)x + (UWORD(1) << 50);

        all |= raised;
        *(vdouble *)(to + i) =
            mod_reduce(to_doubles((vslong)(raised & ((UWORD(1) << 51) - 1)) - (WORD(1) << 50)), m);
    }
    return !sign_bits((vslong) - (all >> 51));
}

static void field_from_floats(double *to, const float *from, slong count)
{
    for (slong i = 0; i < count; i += LANES)
        *(vdouble *)(to + i) = load_singles(from + i);
}

static void field_to_floats(float *to, const double *from, slong count)
{
    for (slong i = 0; i < count; i += LANES)
        *(vsingle *)(to + i) = __builtin_convertvector(*(const vdouble *)(from + i), vsingle);
}

/* Interleaved entries are this many vectors apart. */
#define ENTRY_VECTORS (NMOD_MAT_UNIT / LANES)

/* Each of `count` entries, `line` apart, loses the dot product of `shared` and the first `depth` entries of
   its line, which are `step` apart and start `at` steps before it. Those of `shared` are `line` apart. */
FLINT_FORCE_INLINE void crout_tile(vdouble *x, slong count, slong line, slong step, const vdouble *shared,
                                   slong depth, slong at, vmodulus m)
{
    vdouble sums[6];

    EACH (i, count)
        sums[i] = mod_reduce(x[i * line], m);
    for (slong k = 0; k < depth; k++)
        EACH (i, count)
            sums[i] = neg_mul_add(x[i * line + (k - at) * step], shared[k * line], sums[i]);
    EACH (i, count)
        x[i * line] = mod_reduce(sums[i], m);
}

static void crout_line(vdouble *x, slong count, slong line, slong step, const vdouble *shared, slong depth,
                       slong at, const vmodulus *m)
{
    for (; count >= 6; count -= 6, x += 6 * line)
        crout_tile(x, 6, line, step, shared, depth, at, *m);
    for (; count >= 2; count -= 2, x += 2 * line)
        crout_tile(x, 2, line, step, shared, depth, at, *m);
    if (count)
        crout_tile(x, 1, line, step, shared, depth, at, *m);
}

/* x^(p - 2). */
FLINT_FORCE_INLINE vdouble lane_inverse(vdouble x, vmodulus m)
{
    const vulong exponent = (vulong)to_words(m.p) - 2, one = (vulong)broadcast(1);
    vdouble power = broadcast(1);

    for (int bit = 0; bit < NMOD_MAT_BITS; bit++, x = mod_reduce(x * x, m))
        power = mod_reduce(power * (vdouble)(one ^ ((one ^ (vulong)x) & -(exponent >> bit & 1))), m);
    return power;
}

/* Crout's order of elimination finishes each entry with one dot product. */
static void field_eliminate(double *dets, double *entries, slong rows, slong n, slong steps,
                            const nmod_field *fields)
{
    const slong step = ENTRY_VECTORS, line = n * step;

    for (slong part = 0; part < ENTRY_VECTORS; part++) {
        vdouble *a = (vdouble *)entries + part, det = broadcast(1);
        vmodulus m = modulus_of(0, 0);

        for (int lane = 0; lane < LANES; lane++) {
            m.p[lane] = fields[part * LANES + lane].p;
            m.inverse[lane] = fields[part * LANES + lane].inverse;
        }
        for (slong k = 0; k < steps; k++) {
            vdouble *row = a + k * line, *pivot = row + k * step;
            slong below = 0;

            crout_line(pivot, rows - k, line, step, a + k * step, k, k, &m);
            while (k + below + 1 < rows && pivot[below * line][0] == 0)
                below++;
            for (slong j = 0; below && j < line; j += step)
                FLINT_SWAP(vdouble, row[j], row[below * line + j]);
            det = mod_reduce(det * (below ? -*pivot : *pivot), m);
            if (k + 1 == n)
                break;

            const vdouble inverse = lane_inverse(*pivot, m);

            crout_line(pivot + step, n - k - 1, step, line, row, k, k, &m);
            for (slong j = 1; j < n - k; j++)
                pivot[j * step] = mod_reduce(pivot[j * step] * inverse, m);
        }
        for (slong j = steps; j < n; j++)
            crout_line(a + steps * line + j * step, rows - steps, line, step, a + j * step, steps, j, &m);
        ((vdouble *)dets)[part] = det;
    }
}

static slong submul_words(slong *x, const slong *y, slong count, slong q, int bits)
{
    slong i = 0;

    for (; i + NMOD_MAT_UNIT <= count; i += NMOD_MAT_UNIT) {
        vulong *to = (vulong *)(x + i), beyond = {0};
        const vulong *from = (const vulong *)(y + i);

        EACH (v, ENTRY_VECTORS)
            beyond |= (from[v] + (UWORD(1) << bits)) >> (bits + 1) | (to[v] + (UWORD(1) << 61)) >> 62;
        if (sign_bits((vslong)-beyond))
            break;
        EACH (v, ENTRY_VECTORS)
            to[v] -= from[v] * (ulong)q;
    }
    return i;
}

static const nmod_mat_kernel_table field_kernels = {
    field_multiply,   field_multiply_panel, field_combine,   field_scale_parts, field_dot,
    field_from_words, field_from_floats,    field_to_floats, field_eliminate,   submul_words};
