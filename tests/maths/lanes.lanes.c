// The lane primitives that move data, against plain loops.
#include "maths/kernels.h"

#include "plumbline/lane_gathers.h"
#include "plumbline/lane_halves.h"
#include "plumbline/lane_vectors.h"
#include "plumbline/maths.h"

#include <criterion/criterion.h>

static intw random_words(uint32_t seed)
{
    intw words = {0};
    for (int i = 0; i < PLUMB_LANES; i++) {
        words[i] = (int32_t)plumb_hash(seed, (uint32_t)i);
    }
    return words;
}

static void masks(void)
{
    const intw yes = random_words(1);
    const intw no = random_words(2);
    for (uint32_t bits = 0; bits <= PLUMB_ALL_LANES; bits++) {
        const maskw mask = mask_from_bitsw(bits | ~PLUMB_ALL_LANES);
        const intw chosen = select_intw(mask, yes, no);
        bool right = mask_bitsw(mask) == bits && anyw(mask) == (bits != 0) &&
                     allw(mask) == (bits == PLUMB_ALL_LANES);
        for (int i = 0; i < PLUMB_LANES; i++) {
            right &= chosen[i] == (bits >> i & 1 ? yes[i] : no[i]);
        }
        cr_assert(right, "mask %#x", bits);
    }
}

static void check_halves(intw a, intw b)
{
    int16_t a_halves[2 * PLUMB_LANES];
    int16_t b_halves[2 * PLUMB_LANES];
    memcpy(a_halves, &a, sizeof a);
    memcpy(b_halves, &b, sizeof b);
    const intw dot = dot_halvesw(a, b);
    intw zipped[2];
    zip_halvesw(a, b, zipped);
    for (int i = 0; i < PLUMB_LANES; i++) {
        const int64_t sum = (int64_t)a_halves[2 * i] * b_halves[2 * i] +
                            (int64_t)a_halves[2 * i + 1] * b_halves[2 * i + 1];
        cr_assert_eq((uint32_t)dot[i], (uint32_t)sum);
        for (int part = 0; part < 2; part++) {
            const int from = i / 4 * 8 + 4 * part + i % 4;
            cr_assert_eq((int16_t)zipped[part][i], a_halves[from]);
            cr_assert_eq(zipped[part][i] >> 16, b_halves[from]);
        }
    }
}

static void integers(void)
{
    for (uint32_t seed = 0; seed < 100; seed++) {
        const intw a = random_words(seed);
        const intw b = random_words(seed + 100);
        const intw least = min_intw(a, b);
        const intw most = max_intw(a, b);
        const floatw converted = to_floatw(a);
        const intw excess = excess_halvesw(a, b);
        for (int i = 0; i < PLUMB_LANES; i++) {
            cr_assert_eq(least[i], a[i] < b[i] ? a[i] : b[i]);
            cr_assert_eq(most[i], a[i] > b[i] ? a[i] : b[i]);
            cr_assert_eq(converted[i], (float)a[i]);
            for (int shift = 0; shift < 32; shift += 16) {
                const int over = (uint16_t)(a[i] >> shift) - (uint16_t)(b[i] >> shift);
                cr_assert_eq((uint16_t)(excess[i] >> shift), over > 0 ? over : 0);
            }
        }
        check_halves(a, b);
    }
    const intw lowest = (intw)splat_uintw(0x80008000U);
    check_halves(lowest, lowest);
}

static void gathers(void)
{
    float table[256];
    for (int i = 0; i < 256; i++) {
        table[i] = (float)i;
    }
    for (uint32_t seed = 0; seed < 20; seed++) {
        const intw index = random_words(seed) & 63;
        const floatw single = gatherw(table + 32, index - 32);
        intw two[2];
        gather_twow(table, (uintw)index, two);
        floatw four[4];
        gather_fourw(table, (uintw)index, 3 * sizeof(float), four);
        for (int i = 0; i < PLUMB_LANES; i++) {
            cr_assert_eq(single[i], table[index[i]]);
            cr_assert_eq(((floatw)two[0])[i], table[index[i]]);
            cr_assert_eq(((floatw)two[1])[i], table[index[i] + 1]);
            for (int k = 0; k < 4; k++) {
                cr_assert_eq(four[k][i], table[3 * index[i] + k]);
            }
        }
    }
}

static void quads(void)
{
    const floatw a = to_floatw(random_words(3) >> 12);
    const floatw b = to_floatw(random_words(4) >> 12);
    const floatw shuffled = shuffle_quadsw(a, b, 7, 0, 4, 2);
    for (int i = 0; i < PLUMB_LANES; i++) {
        const int quad = i & ~3;
        const float picked[4] = {b[quad + 3], a[quad], b[quad], a[quad + 2]};
        cr_assert_eq(lane_indexw()[i], i);
        cr_assert_eq(shuffled[i], picked[i % 4]);
        cr_assert_eq(quad_ofw(a, i / 4)[i % 4], a[i]);
        cr_assert_eq(dfdxw(a)[i], a[i | 1] - a[i & ~1]);
        cr_assert_eq(dfdyw(a)[i], a[i | 2] - a[i & ~2]);
        cr_assert_eq(dfdx_coarsew(a)[i], a[quad + 1] - a[quad]);
        cr_assert_eq(dfdy_coarsew(a)[i], a[quad + 2] - a[quad]);
    }
}

static void matrices(void)
{
    const plumb_mat3 scalar = {{{1, 2, 3}, {4, 5, 6}, {7, 8, 10}}};
    const mat3w matrix = splat_mat3w(&scalar);
    const vec3w v = {to_floatw(lane_indexw()), splatw(10.0f), splatw(100.0f)};
    const vec3w product = transform3w(&matrix, v);
    for (int i = 0; i < PLUMB_LANES; i++) {
        cr_assert_eq(product.x[i], (float)(740 + i));
        cr_assert_eq(product.y[i], (float)(850 + 2 * i));
        cr_assert_eq(product.z[i], (float)(1060 + 3 * i));
    }
}

const lane_checks PLUMB_KERNEL(lanes_under_test) = {masks, integers, gathers, quads, matrices};
