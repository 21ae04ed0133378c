#include "kit/holes.h"
#include "sites.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static int role_at(const plumb_mesh *mesh, uint32_t vertex)
{
    return (int)floorf(mesh->uv2s[vertex].y * 0.9999f);
}

static float crevice_at(const plumb_mesh *mesh, uint32_t vertex)
{
    return mesh->uv2s[vertex].y - (float)role_at(mesh, vertex);
}

static bool is_finite(const plumb_mesh *mesh)
{
    bool finite = true;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const plumb_vec3 sum = plumb_vec3_add(mesh->positions[i], mesh->normals[i]);
        finite &= isfinite(sum.x + sum.y + sum.z + mesh->uv2s[i].x + mesh->uv2s[i].y);
    }
    return finite;
}

Test(kit, any_form_of_any_kind_gives_a_finite_mesh)
{
    static const float lengths[] = {0, 0.01f, 0.7f, 3, 64};
    for (const plumb_piece_kind *const *kind = plumb_kit_kinds; *kind; kind++) {
        for (uint32_t i = 0; i < 125; i++) {
            const plumb_form form = {{lengths[i % 5], lengths[i / 5 % 5], lengths[i / 25]},
                                     (int32_t)plumb_hash(1, i)};
            plumb_mesh *mesh = mesh_of(*kind, form);
            cr_assert(mesh->vertex_count > 0 && is_finite(mesh), "%s %u", (*kind)->name, i);
            plumb_mesh_destroy(mesh);
        }
    }
}

Test(kit, kinds_and_finishes_are_found_by_name)
{
    const plumb_choice *choice = plumb_piece_shape.params[0].choices;
    for (const plumb_piece_kind *const *kind = plumb_kit_kinds; *kind; kind++, choice++) {
        cr_expect_eq(plumb_kit_kind_named((*kind)->name), *kind);
        cr_assert_str_eq(choice->name, (*kind)->name);
        cr_expect_eq(plumb_kit_kinds[choice->value], *kind);
    }
    for (const plumb_paintwork *paint = plumb_paints; paint < plumb_paints + PLUMB_PAINT_COUNT;
         paint++) {
        cr_expect_eq(plumb_kit_finish_named(paint->whole.name), &paint->whole);
        cr_expect_eq(plumb_kit_finish_named(paint->cut.name), &paint->cut);
    }
    cr_expect_null(plumb_kit_kind_named("moat"));
    cr_expect_null(plumb_kit_finish_named("gold"));
}

Test(kit, each_inside_face_has_its_role)
{
    static const struct {
        const plumb_piece_kind *kind;
        plumb_form form;
        unsigned roles; // a bit for each
    } cases[] = {
        {&plumb_lining_piece, {{2, 3, 0.0625f}, PLUMB_LINING_PANELLED}, 1 << 1 | 1 << 2 | 1 << 7},
        {&plumb_ceiling_piece, {{4, 0.125f, 4}, 15}, 1 << 3 | 1 << 7},
        {&plumb_floor_piece, {{4, 0.125f, 4}, 15}, 1 << 4 | 1 << 7},
        {&plumb_gable_lining_piece, {{6, 3, 0.0625f}, 0}, 1 << 5},
        {&plumb_slope_piece, {{1, 1, 1}, 0}, 1 << 6 | 1 << 7},
        {&plumb_window_frame_piece, {{1, 1.5f, 0.25f}, PLUMB_LIGHTS(2, 2)}, 1 << 7},
        {&plumb_cover_piece, {{1, 1, 1}, 0}, 1 << 8},
        {&plumb_facade_piece, {{2, 3, 0.1875f}, 0}, 1 << 0},
        {&plumb_flight_piece, {{1, 3, 3.75f}, 3}, 1 << 3 | 1 << 4 | 1 << 7},
        {&plumb_railing_piece, {{3, 1, 0.0625f}, 0}, 1 << 4 | 1 << 7},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        plumb_mesh *mesh = mesh_of(cases[i].kind, cases[i].form);
        unsigned roles = 0;
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            roles |= 1U << role_at(mesh, vertex);
        }
        cr_expect_eq(roles, cases[i].roles, "%s", cases[i].kind->name);
        plumb_mesh_destroy(mesh);
    }
}

Test(kit, a_linings_crevice_is_full_at_corner_cornice_and_skirting_and_nil_in_the_open)
{
    plumb_mesh *mesh =
        mesh_of(&plumb_lining_piece,
                (plumb_form){{2, 3, 0.0625f}, PLUMB_LINING_PANELLED | PLUMB_LEFT_CORNER});
    int open = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const plumb_vec3 at = mesh->positions[i];
        if (at.x == -1 || at.y == 0 || at.y == 2.75f) {
            cr_expect_gt(crevice_at(mesh, i), 0.99f);
        } else if (at.x >= -0.5f && at.y >= 0.5f && at.y <= 2.25f) {
            cr_expect_lt(crevice_at(mesh, i), 0.01f);
            open++;
        }
    }
    cr_expect_gt(open, 0);
    plumb_mesh_destroy(mesh);
}

// The threshold of the front face's corner at this height, at its left or right end.
static float threshold_beside(const plumb_mesh *mesh, float x, float y)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (mesh->normals[i].z == 1 && mesh->positions[i].x == x &&
            fabsf(mesh->positions[i].y - y) < 0.005f) {
            return mesh->uv2s[i].x;
        }
    }
    return NAN;
}

Test(kit, an_end_face_takes_the_mask_of_its_wall_and_of_any_wall_that_it_meets)
{
    for (int32_t ground = 0; ground < 2; ground++) {
        plumb_mesh *wall = mesh_of(&plumb_facade_piece, (plumb_form){{2, 3, 0.1875f}, ground});
        plumb_mesh *other =
            mesh_of(&plumb_facade_piece, (plumb_form){{2.625f, 3, 0.1875f}, ground});
        int corners = 0;
        for (uint32_t i = 0; i < wall->vertex_count; i++) {
            const float end = wall->normals[i].x, y = wall->positions[i].y;
            if (fabsf(end) == 1) {
                cr_expect_eq(wall->uv2s[i].x, threshold_beside(wall, end, y));
                cr_expect_eq(wall->uv2s[i].x, threshold_beside(other, -1.3125f * end, y));
                cr_expect_eq(role_at(wall, i), PLUMB_ROLE_NONE);
                corners++;
            }
        }
        cr_expect_eq(corners, 2 * 3 * 4);
        plumb_mesh_destroy(wall);
        plumb_mesh_destroy(other);
    }
}

// ---- Holes

static bool wall_is_solid_at(const plumb_building *building, plumb_vec3 point)
{
    bool solid = false;
    for (size_t i = 0; i < building->pieces.count; i++) {
        solid |= is_solid_at(&building->pieces.items[i], point);
    }
    return solid;
}

// Up to eight holes side by side, which is more than two pieces hold unless they are split.
Test(holes, are_cut_at_any_place_in_any_wall_and_nowhere_else)
{
    size_t split = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        plumb_building building = empty_site();
        const plumb_level level = plumb_level_of(&building, 0);
        const plumb_stretch wall = {seed % 4, 1, 0, 4};
        plumb_add_facade(&level, wall, NULL);
        plumb_vec4 holes[8]; // from, to, bottom, top
        for (uint32_t i = 0; i < 8; i++) {
            const float from = 0.45f * (float)i + 0.3f * plumb_random(seed, i),
                        bottom = 2 * plumb_random(seed, 8 + i);
            holes[i] = (plumb_vec4){from, from + 0.3f, bottom, bottom + 0.8f};
            const plumb_vec3 a =
                plumb_stretch_point(plumb_stretch_part(wall, holes[i].x, 0), holes[i].z, -1);
            const plumb_vec3 b =
                plumb_stretch_point(plumb_stretch_part(wall, holes[i].y, 0), holes[i].w, 1);
            cr_assert(plumb_cut_hole(&building, 0,
                                     (plumb_vec3){fminf(a.x, b.x), a.y, fminf(a.z, b.z)},
                                     (plumb_vec3){fmaxf(a.x, b.x), b.y, fmaxf(a.z, b.z)},
                                     plumb_turn((plumb_vec3){0, 0, 1}, 90 * (float)wall.facing)));
        }
        split += building.pieces.count > 2;
        for (uint32_t i = 0; i < 300; i++) {
            const float x = 4 * plumb_random(seed + 99, i), y = 3 * plumb_random(seed + 999, i);
            float depth = -1;
            for (const plumb_vec4 *h = holes; h < holes + 8; h++) {
                depth = fmaxf(depth, fminf(fminf(x - h->x, h->y - x), fminf(y - h->z, h->w - y)));
            }
            const plumb_vec3 point = plumb_stretch_point(plumb_stretch_part(wall, x, 0), y, 0.1f);
            cr_assert(fabsf(depth) < 1 / 512.0f ||
                      wall_is_solid_at(&building, point) == (depth < 0));
        }
    }
    cr_expect_gt(split, 20);
}

Test(holes, a_fourth_above_three_others_is_reported)
{
    plumb_building building = empty_site();
    const plumb_level level = plumb_level_of(&building, 0);
    plumb_add_facade(&level, (plumb_stretch){PLUMB_FACING_FRONT, 0, 0, 2}, NULL);
    for (int i = 0; i < 4; i++) {
        const float y = 0.7f * (float)i;
        cr_expect_eq(plumb_cut_hole(&building, 0, (plumb_vec3){0.5f, y, -1},
                                    (plumb_vec3){1.5f, y + 0.5f, 1}, (plumb_vec3){0, 0, 1}),
                     i < 3);
    }
}

Test(holes, a_window_that_finds_no_room_marks_its_building)
{
    plumb_building building = empty_site();
    const plumb_level level = plumb_level_of(&building, 0);
    const plumb_stretch wall = {PLUMB_FACING_FRONT, 0, 0, 2};
    plumb_add_facade(&level, wall, NULL);
    for (int i = 0; i < 4; i++) {
        plumb_build_window(&level, &(plumb_window_design){.hole = plumb_stretch_part(wall, 1, 1),
                                                          .sill = 0.7f * (float)i,
                                                          .height = 0.5f});
        cr_expect_eq(building.lacks_a_hole, i == 3);
    }
}

static int count_above_grey(const plumb_image *image)
{
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        count += ((const uint8_t *)image->pixels)[4 * i] > 128;
    }
    return count;
}

// A pixel is 1/16 m. The holes are 0.5 x 1, 0.25 x 0.25, and 1 x 0.5 of which half is off the wall.
static const char *wall_scene(const char *camera, const char *rest)
{
    plumb_building building = empty_site();
    const plumb_level level = plumb_level_of(&building, 0);
    plumb_add_facade(&level, (plumb_stretch){PLUMB_FACING_FRONT, 0, -1, 1}, NULL);
    static const plumb_vec4 holes[] = {
        {-0.75f, 0.25f, -0.25f, 1.25f}, {0, 1.5f, 0.25f, 1.75f}, {0.5f, 0.5f, 1.5f, 1}};
    for (const plumb_vec4 *h = holes; h < holes + 3; h++) {
        plumb_cut_hole(&building, 0, (plumb_vec3){h->x, h->y, -1}, (plumb_vec3){h->z, h->w, 1},
                       (plumb_vec3){0, 0, 1});
    }
    const plumb_vec4 a = building.pieces.items[0].color, b = building.pieces.items[0].custom;
    return format_text(
        "{'size': [32, 32], 'camera': {'position': [0, 1, %s], 'ortho_size': 2, 'far': 4},"
        "'objects': [{'mesh': {'shape': 'piece', 'kind': 'facade'}, 'material': {'shader': "
        "'building_cut', 'params': {'shift_patterns': true}}, 'instances': [{'color': [%.0f, %.0f, "
        "%.0f, %.0f],"
        "'custom': [3.5, 6, %.0f, %.0f]}]}%s}",
        camera, a.x, a.y, a.z, a.w, b.z, b.w, rest);
}

Test(holes, show_their_area_in_the_picture_and_in_the_shadow)
{
    const int area = 8 * 16 + 4 * 4 + 8 * 8;
    const char *seen = wall_scene("1", "], 'environment': {'background': '#ffffff'}");
    const char *cast = wall_scene(
        "-0.5", ", {'mesh': {'shape': 'quad', 'size': [2, 2]}, 'position': [0, 1, -1]}],"
                "'lights': [{'type': 'directional', 'shadow': true, 'shadow_blur': 0.1}]");
    for (int original = 0; original < 2; original++) {
        const plumb_shot_options options = {.originals = original};
        cr_expect_eq(count_above_grey(render_shot(load_shot(seen, &options))), area);
        cr_expect_eq(count_above_grey(render_shot(load_shot(cast, &options))), area);
    }
}

Test(holes, only_walls_that_have_one_discard)
{
    const plumb_building house = designed(3, PLUMB_PEAK);
    size_t cut = 0, whole = 0;
    for (const plumb_piece *piece = house.pieces.items;
         piece < house.pieces.items + house.pieces.count; piece++) {
        plumb_hole holes[PLUMB_MOST_HOLES];
        const bool discards = piece->finish && strstr(piece->finish->name, "_cut");
        cr_expect_eq(discards, plumb_piece_holes(piece, holes) > 0);
        cut += discards;
        whole += !discards && piece->kind == &plumb_lining_piece;
    }
    cr_expect(cut > 10 && whole > 10);
}
