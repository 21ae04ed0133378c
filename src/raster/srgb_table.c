#include "raster/srgb_table.h"

#include "plumbline/maths.h"
#include "plumbline/status.h"

// Where `level` begins, counted as the table counts.
static int32_t start_of(int level)
{
    const float linear = plumb_srgb_to_linear(((float)level - 0.5f) / 255);
    int32_t bits = 0;
    memcpy(&bits, &linear, sizeof bits);
    return level > 255 ? INT32_MAX : bits - PLUMB_SRGB_FIRST_BITS;
}

void plumb_srgb_table_init(plumb_srgb_table *table)
{
    int level = 0;
    int32_t next_start = start_of(1);
    for (int32_t i = 0; i < (int32_t)PLUMB_COUNT(table->entries); i++) {
        table->entries[i] = level << 16;
        if (next_start >> 16 == i) {
            table->entries[i] += 0x10000 - (next_start & 0xffff);
            level++;
            next_start = start_of(level + 1);
        }
    }
}
