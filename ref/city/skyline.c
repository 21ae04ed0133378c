// A city's streets and far buildings, as a few instanced draws.
#include "city/build.h"
#include "city/city.h"
#include "city/facade.h"
#include "city/signs.h"
#include "light/clock.h"
#include "plumbline/json.h"

#include <math.h>

#define ROAD_LEVEL (-0.171875f)
#define PAVEMENT_LEVEL (-0.0625f)
#define MARKED_BLOCKS 150.0f // road markings are drawn this far from the camera

// ---- The shader

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)shader;
    (void)params;
    (void)watched;
    (void)err;
    out->state.smooth_varyings = PLUMB_FACADE_WALL;
    out->state.flat_varyings = PLUMB_FACADE_VARYINGS - PLUMB_FACADE_WALL;
    return PLUMB_OK;
}

#define PARAM(field, text)                                                                         \
    .name = #field, .doc = (text), .offset = offsetof(plumb_facade_params, field)

static const plumb_param params[] = {
    {PARAM(glass_color, "the windows' albedo"), .rows = 3, .source_color = true,
     .initial = PLUMB_INITIAL(0.2, 0.26, 0.31)},
    {PARAM(glow_color, "the lamps' colour"), .rows = 3, .source_color = true,
     .initial = PLUMB_INITIAL(1, 0.77, 0.5)},
    {PARAM(glow_energy, "the brightness of a window with no curtain"), .high = 8},
};

static const plumb_value values[PLUMB_FACADE_VALUE_COUNT] = {
    [PLUMB_FACADE_GLASS] = {"glass", "the share of the pixel that is window", 1, 0},
    [PLUMB_FACADE_GLOW] = {"glow", "the share of the lamp that the pixel shows", 1, 0},
};

const plumb_shader plumb_facade_shader = {
    .name = "facade",
    .doc = "A far building on one box, with windows that glow at night",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(plumb_facade_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = prepare,
    .kernels = PLUMB_KERNEL_TABLE(plumb_facade_kernels),
    .original = PLUMB_REF_DIR "/city/facade.gdshader",
};

// ---- Far buildings

static plumb_status generate_box(const void *form, plumb_mesh **out, plumb_error *err)
{
    return plumb_generate_board(form, out, err);
}

static const plumb_shape box_shape = {
    .name = "(far building)", .params_size = sizeof(plumb_form), .generate = generate_box};

// `foot` is in the building's space.
static plumb_pose box_pose(const plumb_plan *plan, plumb_vec3 foot, plumb_vec3 size,
                           plumb_vec4 color, float phase)
{
    const float turn = plan->turned ? -1 : 1;
    return (plumb_pose){{plan->x + turn * foot.x, foot.y, plan->z + turn * foot.z},
                        {0, plan->turned ? 180 : 0, 0},
                        size,
                        color,
                        {size.x, size.y, size.z, phase}};
}

// Gives how many boxes it took: one for each part and walkway.
static size_t add_boxes(const plumb_plan *plan, float lamps, plumb_pose *poses)
{
    const plumb_vec3 wall = plumb_facade_styles[plan->style].far_color;
    size_t count = 0;
    for (const plumb_plan_part *part = plan->parts; part < plan->parts + plan->part_count; part++) {
        const plumb_plot plot = plumb_part_plot(plan, part);
        // A lower part's parapet would lie in the plane of the upper part's walls.
        const float parapet = part + 1 < plan->parts + plan->part_count ? 0 : PLUMB_PARAPET;
        poses[count++] =
            box_pose(plan,
                     (plumb_vec3){0.5f * (plot.x0 + plot.x1),
                                  PLUMB_FLOOR_HEIGHT * (float)part->first_storey, 0},
                     (plumb_vec3){plot.x1 - plot.x0 + 2 * PLUMB_FACADE_DEPTH,
                                  PLUMB_FLOOR_HEIGHT * (float)part->storeys + parapet,
                                  plot.z1 - plot.z0 + 2 * PLUMB_FACADE_DEPTH},
                     (plumb_vec4){wall.x, wall.y, wall.z, lamps}, plumb_curtain_phase(plan, part));
    }
    for (int row = 0; row < 2; row++) {
        const plumb_walkway *walkway = &plan->walkways[row];
        const float z = (float)plan->half_depth + 0.5f * walkway->length;
        if (walkway->storeys > 0) {
            poses[count++] = box_pose(
                plan,
                (plumb_vec3){plumb_bay_x(plan, (float)walkway->bay + 0.5f),
                             PLUMB_FLOOR_HEIGHT * (float)walkway->first_storey, row ? -z : z},
                (plumb_vec3){2.5f, PLUMB_FLOOR_HEIGHT * (float)walkway->storeys, walkway->length},
                (plumb_vec4){0.68f, 0.66f, 0.6f, 0.5f * lamps}, 0);
        }
    }
    return count;
}

// The share of lamps that burn in the city's state.
static float lamps_lit(const plumb_building *site)
{
    enum {
        SAMPLES = 256,
    };
    int lit = 0;
    for (int i = 0; i < SAMPLES; i++) {
        lit += plumb_lamp_is_lit(site, (plumb_vec3){(float)i, 0, 0});
    }
    return (float)lit / SAMPLES;
}

static void stage_far(plumb_making *making, const plumb_node *scene, const plumb_district *district,
                      const bool *near)
{
    const plumb_building *site = &district->site;
    size_t most = 0, count = 0;
    for (const plumb_plan *plan = district->plans; plan < district->plans + district->count;
         plan++) {
        most += (size_t)plan->part_count + (plan->walkways[0].storeys > 0) +
                (plan->walkways[1].storeys > 0);
    }
    plumb_pose *poses = plumb_node_need(scene, PLUMB_NEW(site->arena, plumb_pose, most));
    const float lamps = lamps_lit(site);
    for (size_t i = 0; poses && i < district->count; i++) {
        count += near[i] ? 0 : add_boxes(&district->plans[i], lamps * lamps, poses + count);
    }
    if (count == 0) {
        return;
    }
    const double glow = 1.8 * (double)plumb_darkness(plumb_read_hour(scene));
    plumb_make_material(making, "facade",
                        json_pack("{ss s{sf}}", "shader", "facade", "params", "glow_energy", glow));
    const plumb_form unit = {{1, 1, 1}, 0};
    plumb_make_object(
        making,
        json_pack("{so ss so so}", "name", json_sprintf("%s/far", site->name), "material", "facade",
                  "position", plumb_json_vec3(site->position), "rotation",
                  plumb_json_vec3((plumb_vec3){0, site->yaw, 0})),
        (plumb_bulk){
            .shape = &box_shape, .params = &unit, .instances = poses, .instance_count = count});
}

// ---- Streets

#define GROUND(name, picture, metres, ...)                                                         \
    static const plumb_paintwork name##_paint = PLUMB_PAINTWORK(                                   \
        name##_paint, #name,                                                                       \
        PLUMB_LOOK_PARLOUR, [PLUMB_ROLE_NONE] = {PLUMB_PICTURE_##picture, metres, {__VA_ARGS__}}); \
    static const plumb_finish name##_finish = {#name, .casts_no_shadow = true,                     \
                                               .material = plumb_paintwork_material,               \
                                               .context = &name##_paint};                          \
    static const plumb_piece_kind name##_piece = {                                                 \
        #name, PLUMB_PIECE_FLOOR, {{&name##_finish, plumb_generate_board}}, {0.4f, 0.4f, 0.4f}}

GROUND(road, PLASTER, 1.5f, 0.085f, 0.085f, 0.09f);
GROUND(pavement, TILE, 8, 0.4f, 0.385f, 0.36f);
GROUND(alley, SLATE, 1.5f, 0.2f, 0.195f, 0.19f);
GROUND(marking, PLASTER, 1, 0.8f, 0.78f, 0.66f);

static void pave(plumb_building *ground, const plumb_piece_kind *kind, float x, float z,
                 plumb_vec3 size)
{
    size.y -= PLUMB_FOOTING;
    plumb_add_piece(ground, (plumb_piece){.kind = kind,
                                          .form.size = size,
                                          .position = {x, PLUMB_FOOTING, z},
                                          .room = PLUMB_OUTDOORS});
}

// Dashes down the middle of the streets in front of a block and on its right.
static void mark_streets(plumb_building *ground, plumb_vec2 middle)
{
    const float top = ROAD_LEVEL + 0.0078125f, pitch = 6;
    for (int i = -9; i <= 9; i++) {
        pave(ground, &marking_piece, middle.x + pitch * (float)i,
             middle.y + 0.5f * PLUMB_BLOCK_PITCH_Z, (plumb_vec3){3, top, 0.1875f});
    }
    for (int i = -4; i <= 4; i++) {
        pave(ground, &marking_piece, middle.x + 0.5f * PLUMB_BLOCK_PITCH_X,
             middle.y + pitch * (float)i, (plumb_vec3){0.1875f, top, 3});
    }
}

static void stage_streets(plumb_making *making, const plumb_node *scene,
                          const plumb_district *district, plumb_vec3 camera)
{
    const float width = PLUMB_BLOCK_PITCH_X - 2 * PLUMB_HALF_STREET;
    const float depth = PLUMB_BLOCK_PITCH_Z - 2 * PLUMB_HALF_STREET;
    plumb_building ground = district->site;
    ground.params = NULL;
    const plumb_vec3 eye = plumb_building_from_world(&ground, camera);
    plumb_vec2 reach = {0};
    for (size_t block = 0; block * PLUMB_IN_A_BLOCK < district->count; block++) {
        const plumb_vec2 at = plumb_block_middle(block);
        reach = (plumb_vec2){plumb_greater_float(reach.x, fabsf(at.x)),
                             plumb_greater_float(reach.y, fabsf(at.y))};
        pave(&ground, &pavement_piece, at.x, at.y, (plumb_vec3){width, PAVEMENT_LEVEL, depth});
        if (plumb_vec3_length(plumb_vec3_sub((plumb_vec3){at.x, 0, at.y}, eye)) < MARKED_BLOCKS) {
            pave(&ground, &alley_piece, at.x, at.y,
                 (plumb_vec3){width - 0.5f, PAVEMENT_LEVEL + 0.0078125f, 2 * PLUMB_HALF_ALLEY});
            mark_streets(&ground, at);
        }
    }
    pave(&ground, &road_piece, 0, 0,
         (plumb_vec3){2 * (reach.x + PLUMB_BLOCK_PITCH_X), ROAD_LEVEL,
                      2 * (reach.y + PLUMB_BLOCK_PITCH_Z)});
    plumb_stage_building(making, scene, &ground);
}

void plumb_stage_skyline(plumb_making *making, const plumb_node *scene,
                         const plumb_district *district, const bool *near, plumb_vec3 camera)
{
    stage_streets(making, scene, district, camera);
    stage_far(making, scene, district, near);
}
