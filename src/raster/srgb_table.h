// Linear light to 8-bit sRGB by one look-up, rounded to the nearest level.
//
// The top bits of a float pick a range so narrow that the level rises at most once within it. The
// entry is made so that adding the float's low 16 bits carries into the level just there.
#ifndef PLUMB_RASTER_SRGB_TABLE_H
#define PLUMB_RASTER_SRGB_TABLE_H

#include "plumbline/lane_gathers.h"
#include "plumbline/lanes.h"

// The bits of 2^-13, which is still level 0, and of 1.
#define PLUMB_SRGB_FIRST_BITS 0x39000000
#define PLUMB_SRGB_LAST_BITS 0x3f800000

typedef struct plumb_srgb_table {
    int32_t entries[((PLUMB_SRGB_LAST_BITS - PLUMB_SRGB_FIRST_BITS) >> 16) + 1];
} plumb_srgb_table;

void plumb_srgb_table_init(plumb_srgb_table *table);

// NaN gives 0.
PLUMB_INLINE intw plumb_srgb_levelw(const plumb_srgb_table *table, floatw linear)
{
    const intw bits = (intw)clampw(linear, 0x1p-13f, 1.0f) - PLUMB_SRGB_FIRST_BITS;
    return (gather_intw(table->entries, bits >> 16) + (bits & 0xffff)) >> 16;
}

#endif
