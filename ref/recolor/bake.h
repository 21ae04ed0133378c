// Baking a texture and its mask of sections into what the shader `recolor` reads. Thread-safe.
#ifndef PLUMB_REF_RECOLOR_BAKE_H
#define PLUMB_REF_RECOLOR_BAKE_H

#include "baking/texels.h"
#include "plumbline/maths.h"

enum {
    PLUMB_MOST_SECTIONS = 4,
};

typedef enum plumb_recolor_map {
    PLUMB_MAP_SECTIONS,
    PLUMB_MAP_DELTA,
    PLUMB_MAP_DELTA_FINE,
    PLUMB_RECOLOR_MAP_COUNT,
} plumb_recolor_map;

// Colours are sRGB, as 0xrrggbb.
typedef struct plumb_section {
    uint32_t mask_color, base_color;
    size_t texels;
} plumb_section;

typedef struct plumb_recoloring {
    plumb_section sections[PLUMB_MOST_SECTIONS];
    int section_count;
    uint32_t kept_color; // the base of the texels that are in no section
    // In hundredths, what 127 levels of the delta map stand for. The less it is, the less it
    // matters that mipmaps and some GPUs' filters round to eight bits.
    int delta_range[3];
    plumb_image *maps[PLUMB_RECOLOR_MAP_COUNT];
} plumb_recoloring;

// Each flat colour of `mask` is a section, but for black and transparency, which keep their colour.
// Both images have 8 or 16 bits, and one size. Release *out whatever the status.
plumb_status plumb_bake_recolor(const plumb_image *texture, const plumb_image *mask,
                                plumb_recoloring *out, plumb_error *err);
void plumb_recoloring_release(plumb_recoloring *recoloring);

// ---- Its steps

// Sets the sections' mask colours and texels, and gives each texel a label: 0, or its section
// from 1.
plumb_status plumb_label_sections(const plumb_image *mask, uint8_t *labels, plumb_recoloring *out,
                                  plumb_error *err);

// Sets the base colours and the maps, from a label for each texel. If `delta_range` is set already,
// it and `kept_color` stay, and the range must be enough.
plumb_status plumb_bake_labelled(const plumb_image *texture, const uint8_t *labels,
                                 plumb_recoloring *out, plumb_error *err);

// The channels of 0xrrggbb, from 0 to 255.
static inline plumb_vec3 plumb_levels_of(uint32_t color)
{
    return (plumb_vec3){(float)(color >> 16 & 255), (float)(color >> 8 & 255),
                        (float)(color & 255)};
}

// Colours that agree in the top four bits of each channel share a bin.
#define PLUMB_COLOR_BINS 4096
static inline int plumb_color_bin(uint32_t color)
{
    return (int)((color >> 12 & 0xf00) | (color >> 8 & 0xf0) | (color >> 4 & 0xf));
}

#endif
