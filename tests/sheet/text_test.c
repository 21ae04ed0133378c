#include "image/font.h"
#include "plumbline/maths.h"
#include "sheet/paint.h"
#include "sheets.h"

Test(text, every_character_has_a_shape_of_its_own)
{
    for (int a = ' '; a <= 0x7f; a++) {
        for (int b = ' '; b < a; b++) {
            const plumb_glyph one = plumb_glyph_of((unsigned char)a);
            const plumb_glyph other = plumb_glyph_of((unsigned char)b);
            cr_expect(memcmp(one.rows, other.rows, sizeof one.rows) != 0, "%c and %c", a, b);
        }
    }
}

Test(text, letters_are_at_their_codes)
{
    const uint8_t ell[] = {1, 1, 1, 1, 1, 1, 15, 0, 0}, bar[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    const plumb_glyph glyphs[] = {plumb_glyph_of('L'), plumb_glyph_of('|')};
    cr_expect(glyphs[0].width == 4 && memcmp(glyphs[0].rows, ell, sizeof ell) == 0);
    cr_expect(glyphs[1].width == 1 && memcmp(glyphs[1].rows, bar, sizeof bar) == 0);
}

Test(text, any_bytes_stay_within_the_box_that_was_measured)
{
    enum {
        SIDE = 200,
        INSET = 10
    };
    const plumb_pen pen = {{255, 255, 255}, 2, 4};
    plumb_image *image = NULL;
    cr_assert(plumb_image_create(SIDE, SIDE, PLUMB_RGBA8, &image, NULL) == PLUMB_OK);
    for (uint32_t seed = 0; seed < 300; seed++) {
        char text[80] = "";
        for (uint32_t i = 0; i <= seed % (sizeof text - 1); i++) {
            const uint32_t random = plumb_hash(seed, i);
            text[i] = (char)(i > 0 && random % 7 == 0 ? ' ' : '!' + random % (seed % 2 ? 94 : 223));
        }
        const int width = 30 + (int)(plumb_hash(seed, 999) % 140);
        memset(image->pixels, 0, (size_t)SIDE * SIDE * 4);
        const int height = plumb_paint_text(NULL, &pen, 0, 0, width, text);
        plumb_paint_text(image, &pen, INSET, INSET, width, text);
        int inside = 0, outside = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE - INSET, y = i / SIDE - INSET;
            const bool within = x >= 0 && x < width && y >= 0 && y < height;
            *(within ? &inside : &outside) += color_at(image, i % SIDE, i / SIDE) != 0;
        }
        cr_expect(inside > 0 && outside == 0, "seed %u", seed);
    }
    plumb_image_destroy(image);
}
