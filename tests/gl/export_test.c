// The driver must get the very texels that a texture was made from. These need no driver.
#include "image/texture_export.h"
#include "plumbline/maths.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    WIDTH = 37,
    HEIGHT = 19,
    BYTES = WIDTH * HEIGHT * 4,
};

static plumb_texture *texture_of(uint8_t layers[2][BYTES], bool srgb)
{
    const plumb_image *images[] = {&(plumb_image){WIDTH, HEIGHT, PLUMB_RGBA8, layers[0]},
                                   &(plumb_image){WIDTH, HEIGHT, PLUMB_RGBA8, layers[1]}};
    const plumb_texture_options options = {
        .kind = PLUMB_TEXTURE_ARRAY, .srgb = srgb, .mipmaps = true};
    plumb_texture *texture = NULL;
    cr_assert_eq(plumb_texture_create(images, 2, &options, &texture, NULL), PLUMB_OK);
    return texture;
}

Test(export, random_bytes_come_back_and_any_change_shows_in_the_digest)
{
    for (uint32_t seed = 0; seed < 20; seed++) {
        uint8_t layers[2][BYTES];
        for (uint32_t i = 0; i < 2 * BYTES; i++) {
            layers[i / BYTES][i % BYTES] = (uint8_t)plumb_hash(seed, i);
        }
        plumb_texture *texture = texture_of(layers, seed % 2);
        plumb_texture_size size;
        void *texels = plumb_texture_export_level(texture, 0, &size);
        cr_expect_arr_eq(texels, layers, sizeof layers);
        layers[1][plumb_hash(seed, seed) % BYTES] ^= 1;
        plumb_texture *changed = texture_of(layers, seed % 2);
        cr_expect_neq(plumb_texture_summarize(texture).digest,
                      plumb_texture_summarize(changed).digest);
        free(texels);
        plumb_texture_destroy(texture);
        plumb_texture_destroy(changed);
    }
}
