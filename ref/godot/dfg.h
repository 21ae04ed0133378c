// Godot's table of the GGX lobe integrated over the hemisphere (Karis 2013, split sum).
// tests/lighting/dfg_test.c holds the integration that makes it.
#ifndef PLUMB_REF_GODOT_DFG_H
#define PLUMB_REF_GODOT_DFG_H

#include <stdint.h>

enum {
    PLUMB_DFG_SIZE = 128,
    PLUMB_DFG_TEXELS = PLUMB_DFG_SIZE * PLUMB_DFG_SIZE,
    // The value that stands for 1. Godot stores half floats, which are no finer from 0.25 up.
    PLUMB_DFG_ONE = 4096,
};

// N.V runs along a row and roughness down the rows. A word has its texel in the low half and the
// one below in the high half, so two words hold all four that a lookup blends.
typedef struct plumb_dfg_table {
    uint32_t words[PLUMB_DFG_TEXELS];
} plumb_dfg_table;

static inline uint16_t plumb_dfg_texel(const plumb_dfg_table *table, int index)
{
    return (uint16_t)table->words[index];
}

// The share of light that the lobe reflects with no Fresnel term, and with Schlick's weight.
extern const plumb_dfg_table plumb_dfg_total, plumb_dfg_fresnel;

#endif
