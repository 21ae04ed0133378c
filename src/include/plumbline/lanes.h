// Lanes: the vector types that kernels and shaders compute in, and their basic operations.
//
// A floatw holds PLUMB_LANES floats. In a fragment they are PLUMB_QUADS quads of 2x2 pixels, each
// ordered top left, top right, bottom left, bottom right. C's operators work lane by lane and
// accept a scalar on either side; a comparison gives a maskw. Everything here returns the same
// bits at every width, on every CPU.
#ifndef PLUMBLINE_LANES_H
#define PLUMBLINE_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(PLUMB_TARGET_AVX512)
#define PLUMB_LANES 16
#define PLUMB_KERNEL(name) name##_avx512
#ifndef PLUMB_EMULATE_AVX512
#define PLUMB_WITH_AVX512
#include <immintrin.h>
#endif
#elif defined(PLUMB_TARGET_AVX2)
#define PLUMB_LANES 8
#define PLUMB_KERNEL(name) name##_avx2
#define PLUMB_WITH_AVX2
#include <immintrin.h>
#elif defined(PLUMB_TARGET_NEON)
#define PLUMB_LANES 4
#define PLUMB_KERNEL(name) name##_neon
#define PLUMB_WITH_NEON
#include <arm_neon.h>
#else
#define PLUMB_LANES 4
#define PLUMB_KERNEL(name) name##_baseline
#ifdef __x86_64__
#define PLUMB_WITH_SSE2
#include <emmintrin.h>
#endif
#endif

#define PLUMB_QUADS (PLUMB_LANES / 4)
#define PLUMB_UNROLL _Pragma("GCC unroll 16")
#ifdef __OPTIMIZE__
#define PLUMB_INLINE static inline __attribute__((always_inline))
#else
#define PLUMB_INLINE static inline
#endif

typedef float floatw __attribute__((vector_size(4 * PLUMB_LANES), may_alias));
typedef int32_t intw __attribute__((vector_size(4 * PLUMB_LANES), may_alias));
typedef uint32_t uintw __attribute__((vector_size(4 * PLUMB_LANES), may_alias));
// Each lane is all ones or all zeros. A cast between lane types keeps the bits.
typedef intw maskw;
// One quad's worth of a floatw.
typedef float floatq __attribute__((vector_size(16), may_alias));

// A scalar in every lane. Given lanes, these return them unchanged, so macros built on them take
// either.
#define splatw(x) ((x) - (floatw){0})
#define splat_intw(x) ((x) - (intw){0})
#define splat_uintw(x) ((x) - (uintw){0})

// PLUMB_EACH_QUAD(f, ...) lists f(first lane, ...) for each quad.
#if PLUMB_LANES == 16
#define PLUMB_EACH_QUAD(f, ...)                                                                    \
    f(0, __VA_ARGS__), f(4, __VA_ARGS__), f(8, __VA_ARGS__), f(12, __VA_ARGS__)
#elif PLUMB_LANES == 8
#define PLUMB_EACH_QUAD(f, ...) f(0, __VA_ARGS__), f(4, __VA_ARGS__)
#else
#define PLUMB_EACH_QUAD(f, ...) f(0, __VA_ARGS__)
#endif
#define PLUMB_PICK(first, i) ((first) + (i) % 4 + (i) / 4 * PLUMB_LANES)
#define PLUMB_PICK_FOUR(first, i, j, k, l)                                                         \
    PLUMB_PICK(first, i), PLUMB_PICK(first, j), PLUMB_PICK(first, k), PLUMB_PICK(first, l)

// Rearranges every quad alike: 0 to 3 pick from that quad of `a`, 4 to 7 from that quad of `b`.
#ifdef __clang__
#define shuffle_quadsw(a, b, i, j, k, l)                                                           \
    __builtin_shufflevector(a, b, PLUMB_EACH_QUAD(PLUMB_PICK_FOUR, i, j, k, l))
#else
#define shuffle_quadsw(a, b, i, j, k, l)                                                           \
    __builtin_shuffle(a, b, (intw){PLUMB_EACH_QUAD(PLUMB_PICK_FOUR, i, j, k, l)})
#endif

// 0, 1, 2, ...
PLUMB_INLINE intw lane_indexw(void)
{
    return (intw){PLUMB_EACH_QUAD(PLUMB_PICK_FOUR, 0, 1, 2, 3)};
}

// ---- Masks

// Bit i is lane i.
PLUMB_INLINE uint32_t mask_bitsw(maskw mask)
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(PLUMB_WITH_AVX2)
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
#elif defined(PLUMB_WITH_SSE2)
    return (uint32_t)_mm_movemask_ps((__m128)mask);
#elif defined(PLUMB_WITH_NEON)
    return vaddvq_u32((uint32x4_t)(mask & (intw){1, 2, 4, 8}));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        bits |= (uint32_t)(mask[lane] & 1) << lane;
    }
    return bits;
#endif
}

// Lane i is bit i; higher bits are ignored.
PLUMB_INLINE maskw mask_from_bitsw(uint32_t bits)
{
    const uintw lane_bit = splat_uintw(1U) << (uintw)lane_indexw();
    return (lane_bit & bits) == lane_bit;
}

#define PLUMB_ALL_LANES ((1U << PLUMB_LANES) - 1)

PLUMB_INLINE bool anyw(maskw mask)
{
    return mask_bitsw(mask) != 0;
}

PLUMB_INLINE bool allw(maskw mask)
{
    return mask_bitsw(mask) == PLUMB_ALL_LANES;
}

PLUMB_INLINE floatw plumb_select(maskw mask, floatw yes, floatw no)
{
#if defined(PLUMB_WITH_AVX2)
    return _mm256_blendv_ps(no, yes, (__m256)mask);
#else
    return (floatw)((mask & (intw)yes) | (~mask & (intw)no));
#endif
}

// mask ? yes : no
#define selectw(mask, yes, no) plumb_select(mask, splatw(yes), splatw(no))
#define select_intw(mask, yes, no)                                                                 \
    ((intw)plumb_select(mask, (floatw)splat_intw(yes), (floatw)splat_intw(no)))

// ---- Arithmetic that needs care to be the same everywhere

PLUMB_INLINE floatw plumb_min(floatw a, floatw b)
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_min_ps(a, b);
#elif defined(PLUMB_WITH_AVX2)
    return _mm256_min_ps(a, b);
#elif defined(PLUMB_WITH_SSE2)
    return _mm_min_ps(a, b);
#else
    return plumb_select(a < b, a, b);
#endif
}

PLUMB_INLINE floatw plumb_max(floatw a, floatw b)
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_max_ps(a, b);
#elif defined(PLUMB_WITH_AVX2)
    return _mm256_max_ps(a, b);
#elif defined(PLUMB_WITH_SSE2)
    return _mm_max_ps(a, b);
#else
    return plumb_select(a > b, a, b);
#endif
}

// a < b ? a : b and a > b ? a : b, so `b` wins against NaN and clampw turns NaN into `low`.
#define minw(a, b) plumb_min(splatw(a), splatw(b))
#define maxw(a, b) plumb_max(splatw(a), splatw(b))
#define clampw(x, low, high) minw(maxw(x, low), high)

PLUMB_INLINE intw min_intw(intw a, intw b)
{
#if defined(PLUMB_WITH_AVX2)
    return (intw)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return select_intw(a < b, a, b);
#endif
}

PLUMB_INLINE intw max_intw(intw a, intw b)
{
#if defined(PLUMB_WITH_AVX2)
    return (intw)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return select_intw(a > b, a, b);
#endif
}

PLUMB_INLINE floatw absw(floatw x)
{
    return (floatw)((intw)x & INT32_MAX);
}

PLUMB_INLINE maskw is_nanw(floatw x)
{
    return ((intw)x & INT32_MAX) > 0x7f800000;
}

// A NaN's sign and payload vary by CPU: pass a value through this before its bits matter.
PLUMB_INLINE floatw canonicalw(floatw x)
{
    return plumb_select(is_nanw(x), (floatw)splat_intw(0x7fc00000), x);
}

PLUMB_INLINE floatw sqrtw(floatw x)
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_sqrt_ps(x);
#elif defined(PLUMB_WITH_AVX2)
    return _mm256_sqrt_ps(x);
#elif defined(PLUMB_WITH_SSE2)
    return _mm_sqrt_ps(x);
#elif defined(PLUMB_WITH_NEON)
    return (floatw)vsqrtq_f32((float32x4_t)x);
#else
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        x[lane] = __builtin_sqrtf(x[lane]);
    }
    return x;
#endif
}

// To the nearest whole number, ties to even.
PLUMB_INLINE floatw roundw(floatw x)
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(PLUMB_WITH_AVX2)
    return _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif defined(PLUMB_WITH_NEON)
    return (floatw)vrndnq_f32((float32x4_t)x);
#else
    // From 2^23 on, floats have no fraction.
    const floatw size = absw(x);
    const floatw rounded = (floatw)((intw)((size + 0x1p23f) - 0x1p23f) | ((intw)x & INT32_MIN));
    return plumb_select(size < 0x1p23f, rounded, x);
#endif
}

PLUMB_INLINE floatw floorw(floatw x)
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif defined(PLUMB_WITH_AVX2)
    return _mm256_floor_ps(x);
#elif defined(PLUMB_WITH_NEON)
    return (floatw)vrndmq_f32((float32x4_t)x);
#else
    const floatw rounded = roundw(x);
    return rounded - (floatw)((rounded > x) & (intw)splatw(1.0f));
#endif
}

PLUMB_INLINE floatw to_floatw(intw x)
{
    return __builtin_convertvector(x, floatw);
}

// Towards zero. Every lane must be a number that an int32_t can hold: CPUs differ on the rest.
PLUMB_INLINE intw to_int_in_rangew(floatw x)
{
    return __builtin_convertvector(x, intw);
}

// Towards zero, saturating; NaN gives 0.
PLUMB_INLINE intw to_intw(floatw x)
{
    const intw clamped = to_int_in_rangew(clampw(x, -0x1p31f, 0x1.fffffep30f));
    return (clamped | ((x >= 0x1p31f) & INT32_MAX)) & ~is_nanw(x);
}

// ---- Memory. No address needs to be aligned.

PLUMB_INLINE floatw loadw(const void *from)
{
    floatw x;
    memcpy(&x, from, sizeof x);
    return x;
}

PLUMB_INLINE void storew(void *to, floatw x)
{
    memcpy(to, &x, sizeof x);
}

PLUMB_INLINE floatq load_quad(const void *from)
{
    floatq x;
    memcpy(&x, from, sizeof x);
    return x;
}

PLUMB_INLINE void store_quad(void *to, floatq x)
{
    memcpy(to, &x, sizeof x);
}

PLUMB_INLINE floatw join_quadsw(const floatq quads[PLUMB_QUADS])
{
#if defined(PLUMB_WITH_AVX512)
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_set_m128(quads[1], quads[0])),
                              _mm256_set_m128(quads[3], quads[2]), 1);
#elif defined(PLUMB_WITH_AVX2)
    return _mm256_set_m128(quads[1], quads[0]);
#else
    return loadw(quads);
#endif
}

PLUMB_INLINE floatq quad_ofw(floatw x, int quad)
{
    const union {
        floatw whole;
        floatq quads[PLUMB_QUADS];
    } parts = {x};
    return parts.quads[quad];
}

// Transposes the 4x4 block that each quad forms across the four vectors.
PLUMB_INLINE void transpose_quadsw(floatw rows[4])
{
    const floatw low01 = shuffle_quadsw(rows[0], rows[1], 0, 4, 1, 5);
    const floatw low23 = shuffle_quadsw(rows[2], rows[3], 0, 4, 1, 5);
    const floatw high01 = shuffle_quadsw(rows[0], rows[1], 2, 6, 3, 7);
    const floatw high23 = shuffle_quadsw(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = shuffle_quadsw(low01, low23, 0, 1, 4, 5);
    rows[1] = shuffle_quadsw(low01, low23, 2, 3, 6, 7);
    rows[2] = shuffle_quadsw(high01, high23, 0, 1, 4, 5);
    rows[3] = shuffle_quadsw(high01, high23, 2, 3, 6, 7);
}

// ---- Derivatives across a quad: GLSL's Fine forms, and the Coarse ones from its top left pixel.

PLUMB_INLINE floatw dfdxw(floatw x)
{
    return shuffle_quadsw(x, x, 1, 1, 3, 3) - shuffle_quadsw(x, x, 0, 0, 2, 2);
}

PLUMB_INLINE floatw dfdyw(floatw x)
{
    return shuffle_quadsw(x, x, 2, 3, 2, 3) - shuffle_quadsw(x, x, 0, 1, 0, 1);
}

PLUMB_INLINE floatw dfdx_coarsew(floatw x)
{
    return shuffle_quadsw(x, x, 1, 1, 1, 1) - shuffle_quadsw(x, x, 0, 0, 0, 0);
}

PLUMB_INLINE floatw dfdy_coarsew(floatw x)
{
    return shuffle_quadsw(x, x, 2, 2, 2, 2) - shuffle_quadsw(x, x, 0, 0, 0, 0);
}

#endif
