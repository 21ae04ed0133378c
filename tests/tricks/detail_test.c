// Detail maps and their atlas.
#include "tricks/card.h"

static uint32_t srgb_levels(plumb_vec4 linear)
{
    const double channels[] = {linear.x, linear.y, linear.z};
    uint32_t color = 0;
    for (int c = 0; c < 3; c++) {
        color = color << 8 | (uint32_t)lround(255 * encode_srgb(channels[c]));
    }
    return color;
}

static uint32_t four_texels(int x, int y, uint32_t seed)
{
    (void)seed;
    return (const uint32_t[]){0x0a6400, 0x146400, 0x1e6400, 0x6464fc}[2 * y + x];
}

Test(detail, a_map_is_the_mean_less_the_image_plus_mid_grey)
{
    save_image("in.png", 2, 2, four_texels, 0);
    bake("detail in.png -o out.png", "#28643f; clipped texels: 1\n");
    plumb_image *map = open_image(scratch_path("out.png"));
    cr_expect_eq(color_at(map, 0, 0), (128 + 40 - 10) << 16 | 128 << 8 | (128 + 63));
    cr_expect_eq(color_at(map, 1, 1), (128 + 40 - 100) << 16 | 128 << 8);
    plumb_image_destroy(map);
}

Test(detail, transparent_texels_have_no_say_and_get_no_detail)
{
    const uint16_t texels[] = {2570, 0, 0, 65535, 7710, 0, 0, 65535, 65535, 65535, 65535, 0};
    plumb_image *map = NULL;
    plumb_detail_facts facts;
    cr_assert_eq(
        plumb_bake_detail(&(plumb_image){3, 1, PLUMB_RGBA16, (void *)texels}, &map, &facts, NULL),
        PLUMB_OK);
    cr_expect_eq(facts.mean, 20 << 16);
    cr_expect_eq(color_at(map, 2, 0), 0x808080);
    plumb_image_destroy(map);
}

Test(detail, over_the_mean_colour_the_shader_gives_back_the_baked_image)
{
    save_image("in.png", 32, 32, speckled, 7);
    const char *mean = strchr(bake("detail in.png -o map.png", "#"), '#');
    save_image("other.png", 32, 32, flat, 0xff0000);
    bake("atlas other.png map.png -o atlas.png", "1  map.png");
    plumb_field *albedo = field_of(
        load_card(32, "detail",
                  format_text("'albedo': '%.7s', 'detail_atlas': 'atlas.png', 'detail_index': 1,"
                              " 'detail_tiling': [1, 1]",
                              mean)),
        "albedo");
    int wrong = 0;
    for (int i = 0; i < 32 * 32; i++) {
        wrong += srgb_levels(albedo->values[i]) != speckled(i % 32, i / 32, 7);
    }
    cr_expect_eq(wrong, 0);
    free(albedo);
}

// How many pixels have another albedo than `base`.
static int count_detailed(const plumb_shot *shot)
{
    plumb_field *albedo = field_of(shot, "albedo"), *base = field_of(shot, "base");
    int count = 0;
    for (int i = 0; i < albedo->region.width * albedo->region.height; i++) {
        const plumb_vec4 a = albedo->values[i], b = base->values[i];
        count += a.x != b.x || a.y != b.y || a.z != b.z;
    }
    free(albedo);
    free(base);
    return count;
}

Test(detail, a_mid_grey_map_changes_no_bit_and_nor_does_one_that_is_far_away)
{
    save_image("grey.png", 64, 64, flat, 0x808080);
    save_image("near.png", 64, 64, flat, 0x818181);
    bake("atlas grey.png near.png -o atlas.png", "288x288");
    const char *common = "'albedo_texture': 'carpet', 'detail_atlas': 'atlas.png',"
                         " 'detail_strength': 4";
    const struct {
        double tiling;
        int index, detailed;
    } cases[] = {{0.3, 0, 0}, {2.7, 0, 0}, {2.7, 9, 0}, {2.7, 1, 32 * 32}, {9, 1, 0}};
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        const char *params = format_text("%s, 'detail_index': %d, 'detail_tiling': [%f, 1]", common,
                                         cases[i].index, cases[i].tiling);
        cr_expect_eq(count_detailed(load_card(32, "detail", params)), cases[i].detailed, "%zu", i);
    }
}

static uint32_t every_grey(int x, int y, uint32_t seed)
{
    (void)seed;
    return (uint32_t)(16 * y + x) * 0x010101;
}

Test(detail, the_mask_picks_by_its_thresholds_and_black_picks_nothing)
{
    save_image("mask.png", 16, 16, every_grey, 0);
    save_image("a.png", 16, 16, flat, 0x708080);
    save_image("b.png", 16, 16, flat, 0x807080);
    save_image("c.png", 16, 16, flat, 0x808070);
    bake("atlas c.png a.png b.png -o atlas.png", "72x72");
    plumb_field *albedo =
        field_of(load_card(48, "detail_multi",
                           "'albedo': '#404040', 'detail_mask': 'mask.png', 'detail_atlas':"
                           " 'atlas.png', 'detail_index_1': 1, 'detail_index_2': 2,"
                           " 'detail_index_3': 0"),
                 "albedo");
    int wrong = 0;
    for (int i = 0; i < 48 * 48; i++) {
        const int level = i / 48 / 3 * 16 + i % 48 / 3;
        const uint32_t lighter = level * 10 <= 3 * 255   ? 0x100000
                                 : level * 10 <= 6 * 255 ? 0x001000
                                                         : 0x000010;
        wrong += srgb_levels(albedo->values[i]) != 0x404040 + (level ? lighter : 0);
    }
    cr_expect_eq(wrong, 0);
    free(albedo);
}

// ---- Atlases

// Blue is 0 in one tile, so any blue there is a neighbour's.
static void bake_lone_tile(int cell)
{
    save_image("blue.png", 64, 64, flat, 0x0000ff);
    plumb_image *tile = make_image(64, 64, speckled, 3);
    for (int i = 0; i < 64 * 64; i++) {
        plumb_set_texel(tile, (size_t)i, plumb_texel_at(tile, (size_t)i) & 0xffff00);
    }
    cr_assert_eq(plumb_image_save_png(tile, scratch_path("tile.png"), NULL), PLUMB_OK);
    plumb_image_destroy(tile);
    const char *names = "";
    for (int i = 0; i < PLUMB_ATLAS_CELLS; i++) {
        names = format_text("%s %s", names, i == cell ? "tile.png" : "blue.png");
    }
    bake(format_text("atlas %s -o atlas.png", names), "288x288");
    write_shader("uniform sampler2D atlas; uniform sampler2D tile; uniform float repeats;"
                 " uniform float cell;",
                 "vec2 uv = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8)) * (UV - 0.5) * repeats;"
                 " vec3 tiled = atlas_texture(atlas, uv, cell).rgb;"
                 " float error = length(tiled - texture(tile, uv).rgb);"
                 " float bled = tiled.b;"
                 " float naive = texture(atlas, atlas_tile(uv, cell, vec2(4.0), 1.0 / 18.0)).b;");
}

static float greatest(int cell, double repeats, const char *value)
{
    plumb_field *field =
        field_of(load_card(32, "card.gdshader",
                           format_text("'atlas': 'atlas.png', 'tile': 'tile.png', 'repeats': %f,"
                                       " 'cell': %d",
                                       repeats, cell)),
                 value);
    float most = 0;
    for (int i = 0; i < 32 * 32; i++) {
        most = fmaxf(most, field->values[i].x);
    }
    free(field);
    return most;
}

static void check_cell(int cell)
{
    bake_lone_tile(cell);
    // From magnified to level 2, the last whose texels line up with the lone tile's.
    const double near[] = {0.05, 0.5, 0.8, 1.3, 2}, far[] = {3, 4, 7.7, 100};
    for (size_t i = 0; i < PLUMB_COUNT(near); i++) {
        cr_expect_lt(greatest(cell, near[i], "error"), 0.25 / 255, "at %g", near[i]);
    }
    for (size_t i = 0; i < PLUMB_COUNT(far); i++) {
        cr_expect_eq(greatest(cell, far[i], "bled"), 0, "at %g", far[i]);
    }
    cr_expect_gt(greatest(cell, 2, "naive"), 0.1);
}

Test(atlas, an_inner_cell_tiles_as_a_texture_of_its_own_does)
{
    check_cell(6);
}

Test(atlas, so_does_the_last_cell)
{
    check_cell(15);
}

static uint32_t red_wave(int x, int y, uint32_t width)
{
    (void)y;
    return (uint32_t)lround(128 + 100 * sin(2 * PLUMB_PI * (x + 0.5) / width)) << 16;
}

Test(atlas, an_image_of_any_size_is_scaled_to_the_tile_and_still_wraps)
{
    const int widths[] = {24, 32, 33, 100, 257};
    plumb_image *atlas = NULL;
    cr_assert_eq(plumb_atlas_create(32, &atlas, NULL), PLUMB_OK);
    for (size_t i = 0; i < PLUMB_COUNT(widths); i++) {
        plumb_image *image = make_image(widths[i], 1 + 20 * (int)i, red_wave, (uint32_t)widths[i]);
        cr_assert_eq(plumb_atlas_put(atlas, 0, image, NULL), PLUMB_OK);
        for (int x = 0; x < 36; x++) {
            const int wanted = (int)(red_wave(x - 2, 0, 32) >> 16);
            cr_expect_leq(abs((int)(color_at(atlas, x, x) >> 16) - wanted), 1, "%d", widths[i]);
        }
        plumb_image_destroy(image);
    }
    plumb_image_destroy(atlas);
}

Test(atlas, the_built_in_maps_all_differ_and_average_mid_grey)
{
    bake("picture detail_atlas -o atlas.png", "576x576");
    plumb_image *atlas = open_image(scratch_path("atlas.png"));
    double spreads[PLUMB_ATLAS_CELLS] = {0};
    for (int cell = 0; cell < PLUMB_ATLAS_CELLS; cell++) {
        double mean = 0;
        for (int i = 0; i < 128 * 128; i++) {
            const int level =
                (int)(color_at(atlas, cell % 4 * 144 + i % 128, cell / 4 * 144 + i / 128) & 255);
            mean += level / 16384.0;
            spreads[cell] += abs(level - 128) / 16384.0;
        }
        cr_expect_float_eq(mean, 128, 0.5);
        cr_expect_gt(spreads[cell], 1);
        for (int earlier = 0; earlier < cell; earlier++) {
            cr_expect_neq(spreads[cell], spreads[earlier]);
        }
    }
    plumb_image_destroy(atlas);
}
