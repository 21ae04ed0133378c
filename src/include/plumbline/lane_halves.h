// Lanes as pairs of 16-bit halves, which are signed unless stated.
#ifndef PLUMBLINE_LANE_HALVES_H
#define PLUMBLINE_LANE_HALVES_H

#include "plumbline/lanes.h"

// a.low * b.low + a.high * b.high, wrapping.
PLUMB_INLINE intw dot_halvesw(intw a, intw b)
{
#if defined(PLUMB_WITH_AVX512)
    return (intw)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(PLUMB_WITH_AVX2)
    return (intw)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(PLUMB_WITH_SSE2)
    return (intw)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(PLUMB_WITH_NEON)
    const int32x4_t first = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
    return (intw)vpaddq_s32(first, vmull_high_s16((int16x8_t)a, (int16x8_t)b));
#else
    const intw low = ((intw)((uintw)a << 16) >> 16) * ((intw)((uintw)b << 16) >> 16);
    return (intw)((uintw)low + (uintw)((a >> 16) * (b >> 16)));
#endif
}

// How far each half of `a` exceeds that of `b`, or else 0, with both taken as unsigned.
PLUMB_INLINE intw excess_halvesw(intw a, intw b)
{
#if defined(PLUMB_WITH_AVX512)
    return (intw)_mm512_subs_epu16((__m512i)a, (__m512i)b);
#elif defined(PLUMB_WITH_AVX2)
    return (intw)_mm256_subs_epu16((__m256i)a, (__m256i)b);
#elif defined(PLUMB_WITH_SSE2)
    return (intw)_mm_subs_epu16((__m128i)a, (__m128i)b);
#elif defined(PLUMB_WITH_NEON)
    return (intw)vqsubq_u16((uint16x8_t)a, (uint16x8_t)b);
#else
    const intw high = max_intw((intw)((uintw)a >> 16) - (intw)((uintw)b >> 16), splat_intw(0));
    return max_intw((a & 0xffff) - (b & 0xffff), splat_intw(0)) | (intw)((uintw)high << 16);
#endif
}

// Pairs each of a quad's eight halves in `a` with the same one in `b`, which goes above it. The
// first four pairs make that quad of out[0], and the rest that of out[1].
PLUMB_INLINE void zip_halvesw(intw a, intw b, intw out[2])
{
#if defined(PLUMB_WITH_AVX512)
    out[0] = (intw)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
    out[1] = (intw)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
#elif defined(PLUMB_WITH_AVX2)
    out[0] = (intw)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
    out[1] = (intw)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
#elif defined(PLUMB_WITH_SSE2)
    out[0] = (intw)_mm_unpacklo_epi16((__m128i)a, (__m128i)b);
    out[1] = (intw)_mm_unpackhi_epi16((__m128i)a, (__m128i)b);
#elif defined(PLUMB_WITH_NEON)
    out[0] = (intw)vzip1q_s16((int16x8_t)a, (int16x8_t)b);
    out[1] = (intw)vzip2q_s16((int16x8_t)a, (int16x8_t)b);
#else
    const intw lows = (intw)(((uintw)a & 0xffffU) | (uintw)b << 16);
    const intw highs = (intw)((uintw)a >> 16 | ((uintw)b & 0xffff0000U));
    out[0] = shuffle_quadsw(lows, highs, 0, 4, 1, 5);
    out[1] = shuffle_quadsw(lows, highs, 2, 6, 3, 7);
#endif
}

#endif
