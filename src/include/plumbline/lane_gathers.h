// Reading each lane from an address of its own.
#ifndef PLUMBLINE_LANE_GATHERS_H
#define PLUMBLINE_LANE_GATHERS_H

#include "plumbline/lanes.h"

// Lane i is the 32-bit word table[index[i]].
PLUMB_INLINE intw gather_intw(const void *table, intw index)
{
#if defined(PLUMB_WITH_AVX512) && defined(__OPTIMIZE__)
    return (intw)_mm512_i32gather_epi32((__m512i)index, table, 4);
#elif defined(PLUMB_WITH_AVX2)
    return (intw)_mm256_i32gather_epi32(table, (__m256i)index, 4);
#else
    intw words = {0};
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        int32_t word;
        memcpy(&word, (const char *)table + (int64_t)index[lane] * 4, sizeof word);
        words[lane] = word;
    }
    return words;
#endif
}

PLUMB_INLINE floatw gatherw(const float *table, intw index)
{
    return (floatw)gather_intw(table, index);
}

// Reads two adjacent words for each lane: lane i of out[k] is table[index[i] + k].
PLUMB_INLINE void gather_twow(const void *table, uintw index, intw out[2])
{
    typedef double two_pairs __attribute__((vector_size(16)));
    floatw halves[2];
    PLUMB_UNROLL
    for (int half = 0; half < 2; half++) {
        floatq quads[PLUMB_QUADS];
        PLUMB_UNROLL
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            double pairs[2];
            memcpy(&pairs[0], (const uint32_t *)table + index[4 * quad + 2 * half], sizeof *pairs);
            memcpy(&pairs[1], (const uint32_t *)table + index[4 * quad + 2 * half + 1],
                   sizeof *pairs);
            quads[quad] = (floatq)(two_pairs){pairs[0], pairs[1]};
        }
        halves[half] = join_quadsw(quads);
    }
    out[0] = (intw)shuffle_quadsw(halves[0], halves[1], 0, 2, 4, 6);
    out[1] = (intw)shuffle_quadsw(halves[0], halves[1], 1, 3, 5, 7);
}

// Reads four adjacent words for each lane: lane i of out[k] is word k at base + index[i] * unit.
// Much quicker than four gathers.
PLUMB_INLINE void gather_fourw(const void *base, uintw index, size_t unit_bytes, floatw out[4])
{
    PLUMB_UNROLL
    for (int row = 0; row < 4; row++) {
        floatq quads[PLUMB_QUADS];
        PLUMB_UNROLL
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            quads[quad] = load_quad((const char *)base + index[4 * quad + row] * unit_bytes);
        }
        out[row] = join_quadsw(quads);
    }
    transpose_quadsw(out);
}

#endif
