#include "furniture/catalogue.h"
#include "furniture/space.h"

#include <criterion/criterion.h>
#include <math.h>

static plumb_piece piece_of(const plumb_furniture_model *model, uint32_t seed, plumb_state state)
{
    const plumb_building building = {
        .kind = seed % 2 ? PLUMB_HOTEL : PLUMB_HOUSE, .seed = seed, .state = state};
    return plumb_furniture_piece(&building, &model->kind, seed);
}

static plumb_mesh *mesh_of(const plumb_piece *piece, int part)
{
    plumb_mesh *mesh = NULL;
    if (piece->kind->parts[part].generate(&piece->form, &mesh, NULL) != PLUMB_OK) {
        cr_assert_fail("%s has no mesh", piece->kind->name);
    }
    return mesh;
}

Test(catalogue, kinds_are_found_by_name)
{
    for (size_t i = 0; plumb_models[i]; i++) {
        cr_expect_eq(plumb_furniture_kind(plumb_models[i]->kind.name), &plumb_models[i]->kind);
    }
    cr_expect_null(plumb_furniture_kind("lining"));
}

static bool is_in_box(const plumb_mesh *mesh, plumb_vec3 size)
{
    const float x = size.x / 2 + 1e-4f, z = size.z / 2 + 1e-4f;
    return mesh->low.x >= -x && mesh->high.x <= x && mesh->low.z >= -z && mesh->high.z <= z &&
           mesh->low.y >= -1e-4f && mesh->high.y <= size.y + 1e-4f;
}

Test(catalogue, every_mesh_stays_in_its_box_and_has_a_material)
{
    for (size_t i = 0; plumb_models[i]; i++) {
        bool sound = true;
        for (uint32_t seed = 0; seed < 16; seed++) {
            plumb_piece piece = piece_of(plumb_models[i], seed, PLUMB_PEAK);
            piece.form.variant =
                seed < 12 ? piece.form.variant : (int32_t)plumb_hash(seed, (uint32_t)i);
            for (int part = 0; part < 2; part++) {
                plumb_mesh *mesh = mesh_of(&piece, part);
                const bool empty = mesh->index_count == 0;
                sound &= empty ? part == 1
                               : is_in_box(mesh, piece.form.size) && piece.kind->parts[part].finish;
                plumb_mesh_destroy(mesh);
            }
        }
        cr_expect(sound, "%s", plumb_model_names[i]);
    }
}

Test(catalogue, furniture_fits_the_grid_upright_and_overturned)
{
    for (size_t i = 0; plumb_models[i]; i++) {
        const plumb_furniture_model *model = plumb_models[i];
        const int lying = model->traits & PLUMB_TOPPLES ? model->height : 0;
        cr_expect(model->kind.piece_class != PLUMB_PIECE_FURNITURE ||
                      model->width % 10 + model->depth % 10 + lying % 10 == 0,
                  "%s", model->kind.name);
    }
}

enum {
    SIDE = 48,
};

typedef struct top_picture {
    float heights[SIDE * SIDE];
    plumb_vec3 colors[SIDE * SIDE];
} top_picture;

static void draw_from_above(top_picture *picture, const plumb_mesh *mesh, plumb_vec3 size)
{
    for (const uint32_t *t = mesh->indices; t < mesh->indices + mesh->index_count; t += 3) {
        const plumb_vec3 a = mesh->positions[t[0]], b = plumb_vec3_sub(mesh->positions[t[1]], a);
        const plumb_vec3 c = plumb_vec3_sub(mesh->positions[t[2]], a);
        const float area = b.x * c.z - b.z * c.x;
        for (int i = 0; i < SIDE * SIDE && area > 1e-7f; i++) {
            const int row = i / SIDE;
            const float x = size.x * (((float)(i % SIDE) + 0.5f) / SIDE - 0.5f) - a.x;
            const float z = size.z * (((float)row + 0.5f) / SIDE - 0.5f) - a.z;
            const float u = (x * c.z - z * c.x) / area, v = (b.x * z - b.z * x) / area;
            const float y = a.y + u * b.y + v * c.y;
            if (u >= 0 && v >= 0 && u + v <= 1 && y > picture->heights[i]) {
                picture->heights[i] = y;
                const plumb_vec4 color = mesh->colors[t[0]];
                picture->colors[i] =
                    plumb_vec3_add(plumb_vec3_scale(picture->colors[i], 1 - color.w),
                                   plumb_vec3_scale(plumb_vec4_xyz(color), color.w));
            }
        }
    }
}

// Only faces that are clockwise from above are drawn, so this checks their winding too.
Test(catalogue, the_average_colour_is_that_of_the_mesh_from_above)
{
    for (size_t i = 0; plumb_models[i]; i++) {
        if (plumb_models[i]->traits & PLUMB_WOVEN) {
            continue;
        }
        const plumb_piece piece = piece_of(plumb_models[i], (uint32_t)i, PLUMB_PEAK);
        top_picture picture = {0};
        for (int part = 0; part < 2; part++) {
            plumb_mesh *mesh = mesh_of(&piece, part);
            draw_from_above(&picture, mesh, piece.form.size);
            plumb_mesh_destroy(mesh);
        }
        plumb_vec3 sum = {0};
        float covered = 0;
        for (int j = 0; j < SIDE * SIDE; j++) {
            sum = plumb_vec3_add(sum, picture.colors[j]);
            covered += picture.heights[j] > 0 ? 1.0f : 0.0f;
        }
        const plumb_vec3 stated = plumb_piece_average_color(&piece);
        const plumb_vec3 drawn = {plumb_linear_to_srgb(sum.x / covered),
                                  plumb_linear_to_srgb(sum.y / covered),
                                  plumb_linear_to_srgb(sum.z / covered)};
        const plumb_vec3 off = plumb_vec3_sub(stated, drawn);
        const float most = fmaxf(fabsf(off.x), fmaxf(fabsf(off.y), fabsf(off.z)));
        cr_expect_lt(most, 0.1f, "%s is %g out", piece.kind->name, most);
    }
}

Test(catalogue, colours_dull_with_each_state)
{
    float before = INFINITY;
    for (plumb_state state = PLUMB_PEAK; state <= PLUMB_DEAD; state++) {
        const plumb_piece piece = piece_of(&plumb_model_dumpster, 1, state);
        const plumb_vec3 color = plumb_piece_average_color(&piece);
        cr_expect(color.y > color.x && color.y - color.x < before);
        before = color.y - color.x;
    }
}

Test(catalogue, the_water_stands_at_its_level)
{
    plumb_piece tub = piece_of(&plumb_model_shower_tub, 1, PLUMB_PEAK);
    for (int level = 0; level < 4; level++) {
        tub.form.variant = plumb_style_with(tub.form.variant, PLUMB_STYLE_WATER, level);
        plumb_mesh *water = mesh_of(&tub, 1);
        cr_expect_eq(water->index_count > 0, level > 0);
        cr_expect(level == 0 || fabs(water->high.y - (0.18 + 0.09 * level)) < 1e-5);
        plumb_mesh_destroy(water);
    }
}

static void flood_cell_by_cell(plumb_grid *reached, const plumb_grid *open, int x, int z)
{
    if (plumb_grid_at(open, x, z) && !plumb_grid_at(reached, x, z)) {
        plumb_grid_set(reached, (plumb_places){x, x + 1, z, z + 1}, true);
        for (int way = -1; way <= 1; way += 2) {
            flood_cell_by_cell(reached, open, x + way, z);
            flood_cell_by_cell(reached, open, x, z + way);
        }
    }
}

Test(grid, a_flood_by_words_is_the_flood_by_cells)
{
    plumb_arena arena = {0};
    for (uint32_t seed = 0; seed < 200; seed++) {
        const plumb_places bounds = {-70, (int)(seed % 131), -3, 9}, start = {-9, -8, 2, 3};
        plumb_grid open = plumb_grid_create(&arena, bounds),
                   quick = plumb_grid_create(&arena, bounds);
        plumb_grid slow = plumb_grid_create(&arena, bounds);
        plumb_grid_set(&open, bounds, true);
        for (uint32_t i = 0; i < seed; i++) {
            const int x = (int)(plumb_hash(seed, 2 * i) % 200) - 70;
            const int z = (int)(plumb_hash(seed, 2 * i + 1) % 14) - 5;
            plumb_grid_set(&open, (plumb_places){x, x + (i % 2 ? 9 : 1), z, z + (i % 2 ? 1 : 4)},
                           false);
        }
        plumb_grid_set(&quick, start, true);
        plumb_grid_flood(&quick, &open);
        flood_cell_by_cell(&slow, &open, start.x0, start.z0);
        cr_assert_arr_eq(quick.bits, slow.bits, 12 * sizeof(uint64_t) * open.words, "seed %u",
                         seed);
    }
    plumb_arena_free(&arena);
}
