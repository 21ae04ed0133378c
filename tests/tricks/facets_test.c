// Faceted UVs and their baker.
#include "tricks/card.h"

// Squares of nine texels. Those that `shift` pushes over an edge come back on the other side.
static uint32_t squares(int x, int y, uint32_t shift)
{
    return 1 + (uint32_t)((x + (int)shift) % 36 / 9 + (y + (int)shift) % 36 / 9 * 4);
}

static uint32_t offset_levels(int x, int y)
{
    return (uint32_t)((128 + 2 * x) << 16 | (128 + 2 * y) << 8);
}

Test(facets, a_texel_holds_its_offset_from_the_centre_even_across_an_edge)
{
    for (int shift = 0; shift < 9; shift += 3) {
        save_image("in.png", 36, 36, squares, (uint32_t)shift);
        bake("facets in.png -o out.png", "with 16 cells");
        plumb_image *baked = open_image(scratch_path("out.png"));
        int wrong = 0;
        for (int i = 0; i < 36 * 36; i++) {
            const int x = i % 36, y = i / 36;
            wrong +=
                color_at(baked, x, y) != offset_levels((x + shift) % 9 - 4, (y + shift) % 9 - 4);
        }
        cr_expect_eq(wrong, 0, "shift %d", shift);
        plumb_image_destroy(baked);
    }
}

static uint32_t bands(int x, int y, uint32_t width)
{
    (void)y;
    return (uint32_t)x / width;
}

Test(facets, black_is_no_cell_and_a_band_right_round_ends_at_the_edges)
{
    save_image("in.png", 15, 7, bands, 5);
    bake("facets in.png -o out.png", "with 2 cells");
    plumb_image *baked = open_image(scratch_path("out.png"));
    cr_expect_eq(color_at(baked, 0, 0), offset_levels(0, 0));
    cr_expect_eq(color_at(baked, 5, 0), offset_levels(-2, -3));
    cr_expect_eq(color_at(baked, 14, 6), offset_levels(2, 3));
    plumb_image_destroy(baked);
}

Test(facets, cells_too_large_for_eight_bits_shrink_the_texture_and_keep_their_centres)
{
    save_image("in.png", 600, 300, bands, 200);
    bake("facets in.png -o out.png", "200x100, with 2 cells; made");
    plumb_image *baked = open_image(scratch_path("out.png"));
    cr_expect_eq(color_at(baked, 70, 0), offset_levels(70 - 100, -50));
    cr_expect_eq(color_at(baked, 199, 99), offset_levels(199 - 166, 49));
    plumb_image_destroy(baked);
}

Test(facets, each_cell_shows_the_texel_at_its_centre)
{
    save_image("in.png", 36, 36, squares, 3);
    save_image("noise.png", 36, 36, speckled, 1);
    bake("facets in.png -o cells.png", "16 cells");
    const char *params = "'albedo_texture': 'noise.png', 'facet_texture': 'cells.png',"
                         " 'facet_tiling': [1, 1], 'facet_strength': ";
    plumb_field *plain = field_of(load_card(36, "faceted", format_text("%s0", params)), "base");
    plumb_field *cells = field_of(load_card(36, "faceted", format_text("%s1", params)), "base");
    int wrong = 0;
    for (int i = 0; i < 36 * 36; i++) {
        const int x = (i % 36 + 3) % 36 / 9 * 9 + 1, y = (i / 36 + 3) % 36 / 9 * 9 + 1;
        wrong += fabsf(cells->values[i].x - plain->values[y * 36 + x].x) > 1e-3f;
    }
    cr_expect_eq(wrong, 0);
    free(plain);
    free(cells);
}

enum {
    VIEW = 160,
    SIZE = PLUMB_FACET_PATTERN_SIZE,
};

// The painted cell that holds all four texels that a pixel mixes, or 0.
static uint32_t cell_under(const plumb_image *painted, int pixel, double tiling)
{
    const int row = pixel / VIEW;
    const int x = (int)floor((pixel % VIEW + 0.5) / VIEW * tiling * SIZE - 0.5) + SIZE;
    const int y = (int)floor((row + 0.5) / VIEW * tiling * SIZE - 0.5) + SIZE;
    const uint32_t cell = color_at(painted, x % SIZE, y % SIZE);
    for (int i = 1; i < 4; i++) {
        if (color_at(painted, (x + i % 2) % SIZE, (y + i / 2) % SIZE) != cell) {
            return 0;
        }
    }
    return cell;
}

static void check_one_colour(plumb_facet_pattern pattern, const char *picture)
{
    plumb_image *painted = NULL;
    cr_assert_eq(plumb_paint_facets(pattern, PLUMB_USUAL_FACETS, 1, &painted, NULL), PLUMB_OK);
    save_image("noise.png", 40, 40, speckled, 2);
    plumb_field *base =
        field_of(load_card(VIEW, "faceted",
                           format_text("'albedo_texture': 'noise.png', 'facet_texture':"
                                       " '%s', 'facet_tiling': [0.23, 0.23]",
                                       picture)),
                 "base");
    int pairs = 0, uneven = 0, borders = 0;
    for (int i = 0; i < VIEW * (VIEW - 1); i++) {
        const uint32_t cell = cell_under(painted, i, 0.23);
        for (int next = i + 1; next <= i + VIEW && (i + 1) % VIEW; next += VIEW - 1) {
            const bool same_cell = cell && cell == cell_under(painted, next, 0.23);
            const bool differs = base->values[i].x != base->values[next].x;
            pairs += same_cell;
            uneven += same_cell && differs;
            borders += differs;
        }
    }
    cr_expect_eq(uneven, 0);
    cr_expect_gt(pairs, VIEW * VIEW);
    cr_expect_gt(borders, 10 * VIEW);
    free(base);
    plumb_image_destroy(painted);
}

Test(facets, a_brush_stroke_is_one_colour_to_the_bit)
{
    check_one_colour(PLUMB_FACET_STROKES, "facet_strokes");
}

Test(facets, a_triangle_is_one_colour_to_the_bit)
{
    check_one_colour(PLUMB_FACET_TRIANGLES, "facet_triangles");
}

Test(facets, triangles_cover_the_picture_for_any_seed_and_count)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        const int across = seed < 2 ? 4 + 60 * (int)seed : 4 + (int)(plumb_hash(9, seed) % 61);
        plumb_image *painted = NULL;
        cr_assert_eq(plumb_paint_facets(PLUMB_FACET_TRIANGLES, across, seed, &painted, NULL),
                     PLUMB_OK);
        int bare = 0;
        for (int i = 0; i < SIZE * SIZE; i++) {
            bare += color_at(painted, i % SIZE, i / SIZE) <= (uint32_t)(across * across);
        }
        cr_expect_eq(bare, 0, "%d across, seed %u", across, seed);
        plumb_image_destroy(painted);
    }
}
