// A floor seen from above, 32 pixels and 4 metres square, under one decal 2 metres square.
#ifndef PLUMB_TESTS_DECALS_FLOOR_H
#define PLUMB_TESTS_DECALS_FLOOR_H

#include "plumbline/image.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <string.h>

// The floor's albedo is 0.2, its roughness 0.8 and its metallic 0.4. `decal` is the members of the
// decal "mark", after which it may close that and open others. In the text, ' stands for ".
static inline char *floor_scene(const char *decal)
{
    return format_text(
        "{'format': 1, 'size': [32, 32], 'environment': {'ambient_energy': 1, 'ambient': "
        "'#ffffff'},"
        " 'camera': {'position': [0, 5, 0], 'look_at': [0, 0, 0], 'ortho_size': 4},"
        " 'objects': [{'name': 'floor', 'mesh': 'plane', 'scale': 2, 'material': {"
        "  'shader': 'standard',"
        "  'params': {'albedo': [0.2, 0.2, 0.2], 'roughness': 0.8, 'metallic': 0.4}}}],"
        " 'decals': [{'name': 'mark', %s}]}",
        decal);
}

// A PNG of one colour, with a texel for each pixel under the decal.
static inline void write_plain(const char *name, uint8_t red, uint8_t green, uint8_t blue,
                               uint8_t alpha)
{
    uint8_t texels[16 * 16][4];
    for (size_t i = 0; i < PLUMB_COUNT(texels); i++) {
        memcpy(texels[i], (uint8_t[]){red, green, blue, alpha}, 4);
    }
    const plumb_image image = {16, 16, PLUMB_RGBA8, texels};
    cr_assert_eq(plumb_image_save_png(&image, scratch_path(name), NULL), PLUMB_OK);
}

#endif
