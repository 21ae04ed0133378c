// The building shader's description, and the part of its work that is the same for every pixel.
#include "building/building.h"

#include "building/patterns.h"
#include "building/shapes.h"
#include "plumbline/lane_vectors.h"

#include <stdlib.h>

static plumb_vec3 seed_offset(int32_t seed)
{
    uint32_t h = (uint32_t)seed + 1U;
    h = (h ^ (h >> 16)) * 0x7feb352dU;
    h = (h ^ (h >> 15)) * 0x846ca68bU;
    h = h ^ (h >> 16);
    const plumb_vec3 steps = {(float)(h & 1023U), (float)((h >> 10) & 1023U),
                              (float)((h >> 20) & 1023U)};
    return plumb_vec3_scale(steps, 0.0048828125f);
}

enum {
    SIDE = PLUMB_NOISE_CELLS
};

static int next_cell(int at)
{
    return at + 1 < SIDE ? at + 1 : 0;
}

// A cell's near face is the far face of the one before.
static void fill_noise(plumb_noise_cell cells[SIDE * SIDE * SIDE])
{
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const float index = (float)i;
        cells[i].near[0] = fractw(splatw(index * (index * 0.09375f + 0.5322265625f)))[0];
    }
    for (int row = 0; row < SIDE * SIDE; row++) {
        plumb_noise_cell *own = &cells[row * SIDE];
        const plumb_noise_cell *next = own + (next_cell(row % SIDE) - row % SIDE) * SIDE;
        for (int x = 0; x < SIDE; x++) {
            own[x].near[1] = own[next_cell(x)].near[0];
            own[x].near[2] = next[x].near[0];
            own[x].near[3] = next[next_cell(x)].near[0];
        }
    }
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const plumb_noise_cell *far = &cells[(i + SIDE * SIDE) % (SIDE * SIDE * SIDE)];
        storew(cells[i].to_far, loadw(far->near) - loadw(cells[i].near));
    }
}

static plumb_vec4 mix4(plumb_vec4 a, plumb_vec4 b, float t)
{
    const floatw mixed = mixw(((floatw){a.x, a.y, a.z, a.w}), ((floatw){b.x, b.y, b.z, b.w}), t);
    return (plumb_vec4){mixed[0], mixed[1], mixed[2], mixed[3]};
}

static float room_damp(const plumb_building_params *params, float ruin)
{
    if (params->dampness < 0.0f) {
        return params->room == PLUMB_ROOM_WORKS ? 1.0f : ruin;
    }
    return minw(params->dampness, 1.0f)[0];
}

static plumb_palette_row repaint(plumb_palette_row row, plumb_vec3 paint)
{
    if (paint.x + paint.y + paint.z > 0.0f) {
        row.clean = (plumb_vec4){paint.x, paint.y, paint.z, row.clean.w};
        row.worn = (plumb_vec4){paint.x * 0.27f + 0.04f, paint.y * 0.27f + 0.034f,
                                paint.z * 0.24f + 0.022f, row.worn.w};
    }
    return row;
}

static void prepare_role(plumb_building_data *data, const plumb_building_params *params,
                         plumb_role role)
{
    const bool inside = role != PLUMB_ROLE_NONE && role != PLUMB_ROLE_COVER;
    const plumb_pattern pattern = plumb_pattern_of(role, params->room, params->cover);
    const plumb_vec2 picture = params->role_pictures[role].y > 0.0f
                                   ? params->role_pictures[role]
                                   : (plumb_vec2){(float)pattern.picture, pattern.metres};
    const plumb_palette_row row = repaint(*pattern.row, params->role_paints[role]);
    const float ruin = smoothstepw(params->wear_declining, params->wear_decayed, params->wear)[0];
    const float stain = inside ? mixw(params->declining_stain, 1.0f, ruin)[0] : 1.0f;
    data->pictures[role] = (plumb_role_picture){
        .layer = picture.x,
        .tiles_per_metre = 1.0f / picture.y,
        .damp = inside ? room_damp(params, ruin) : minw(room_damp(params, ruin), ruin)[0],
    };
    data->paints[role] = (plumb_role_paint){
        .clean = row.clean,
        .stained = mix4(row.clean, row.worn, stain),
    };
}

static plumb_status prepare(const plumb_shader *shader, const void *block, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)shader;
    (void)watched;
    const plumb_building_params *params = block;
    plumb_building_data *data = malloc(sizeof *data);
    if (!data) {
        return PLUMB_FAIL_MEMORY(err);
    }
    data->seed_offset = seed_offset(params->seed);
    for (plumb_role role = 0; role < PLUMB_ROLE_COUNT; role++) {
        prepare_role(data, params, role);
    }
    fill_noise(data->cells);
    out->data = data;
    out->state.reads = PLUMB_READS_UV2;
    out->state.smooth_varyings = PLUMB_BUILDING_SMOOTH_VARYINGS;
    out->state.flat_varyings = PLUMB_BUILDING_FLAT_VARYINGS;
    return PLUMB_OK;
}

static plumb_status prepare_cut(const plumb_shader *shader, const void *block, int watched,
                                plumb_prepared *out, plumb_error *err)
{
    PLUMB_TRY(prepare(shader, block, watched, out, err));
    out->state.writes = PLUMB_WRITES_DISCARD;
    out->state.flat_varyings += PLUMB_BUILDING_HOLE_VARYINGS;
    return PLUMB_OK;
}

static const plumb_choice inside_masks[] = {{"room", 0}, {"facade", 1}, {0}};
static const plumb_choice cover_layouts[] = {{"slope", 0}, {"axis", 1}, {0}};
static const plumb_choice rooms[] = {{"parlour", PLUMB_ROOM_PARLOUR},
                                     {"office", PLUMB_ROOM_OFFICE},
                                     {"works", PLUMB_ROOM_WORKS},
                                     {"attic", PLUMB_ROOM_ATTIC},
                                     {0}};
static const plumb_choice covers[] = {
    {"corrugated", PLUMB_COVER_CORRUGATED}, {"slate", PLUMB_COVER_SLATE}, {0}};
static const plumb_choice debug_views[] = {{"off", 0}, {"worn", PLUMB_BUILDING_MASK_VIEW}, {0}};

#define PARAM(field, kind, text)                                                                   \
    .name = #field, .doc = (text), .type = PLUMB_PARAM_##kind,                                     \
    .offset = offsetof(plumb_building_params, field)

static const plumb_param params[] = {
    {PARAM(wear, FLOAT, "0 at peak, 1 when dead"), .high = 1},
    {PARAM(dampness, FLOAT, "how damp the rooms are; if negative, room and wear decide"),
     .initial = PLUMB_INITIAL(-1), .low = -1, .high = 1},
    {PARAM(wear_mid, FLOAT, "the wear at which an average inside point turns"),
     .initial = PLUMB_INITIAL(0.42), .high = 1},
    {PARAM(wear_spread, FLOAT, "how far the blotches move that threshold"),
     .initial = PLUMB_INITIAL(0.9), .high = 2},
    {PARAM(wear_soft, FLOAT, "half the width of a stain's edge, in wear"),
     .initial = PLUMB_INITIAL(0.06), .low = 0.001, .high = 0.5},
    {PARAM(wear_crevice_weight, FLOAT, "how much sooner corners wear"),
     .initial = PLUMB_INITIAL(0.3), .high = 1},
    {PARAM(wear_declining, FLOAT, "the wear of a declining building, up to which it is dry"),
     .initial = PLUMB_INITIAL(0.48), .high = 1},
    {PARAM(wear_decayed, FLOAT, "the wear of a decayed building, from which it is wholly damp"),
     .initial = PLUMB_INITIAL(0.65), .high = 1},
    {PARAM(declining_stain, FLOAT, "how far a declining room's stains go towards the worn colour"),
     .initial = PLUMB_INITIAL(0.6), .high = 1},
    {PARAM(seed, INT, "moves the blotches")},
    {PARAM(room, INT, "the kind of room"), .choices = rooms, .high = PLUMB_ROOM_KIND_COUNT - 1,
     .strict_range = true},
    {PARAM(cover, INT, "the kind of roof"), .choices = covers, .high = PLUMB_COVER_KIND_COUNT - 1,
     .strict_range = true},
    {PARAM(inside_mask, INT, "`facade` wears rooms by their corners' thresholds, in bands"),
     .choices = inside_masks},
    {PARAM(cover_layout, INT, "`axis` lays a roof as a wall or a floor is laid"),
     .choices = cover_layouts},
    {PARAM(facade_spread, FLOAT, "how far world noise moves an outside threshold"), .high = 2},
    {PARAM(shift_patterns, BOOL, "moves each instance's pictures by its custom x and y")},
    {PARAM(role_pictures, FLOAT,
           "by role, a layer and its size in metres, in place of the table's"),
     .rows = 2, .array_length = PLUMB_ROLE_COUNT},
    {PARAM(role_paints, FLOAT, "by role, a colour in place of the table's"), .rows = 3,
     .array_length = PLUMB_ROLE_COUNT},
    {PARAM(debug_view, INT, "4 draws the wear mask alone, as emitted light"),
     .choices = debug_views},
    {PARAM(patterns, SAMPLER, "the pictures: red is the damp form, green the clean"),
     .texture_kind = PLUMB_TEXTURE_ARRAY, .source_color = true,
     .generated_default = PLUMB_PATTERNS_NAME},
};

static const plumb_value values[PLUMB_BUILDING_VALUE_COUNT] = {
    [PLUMB_BUILDING_ROLE] = {"role", "what the face is, from 1 to 8, or 0", 1, 0},
    [PLUMB_BUILDING_CREVICE] = {"crevice", "how deep in a corner the point sits", 1, 2},
    [PLUMB_BUILDING_THRESHOLD] = {"threshold", "the wear at which the point turns", 1, 3},
    [PLUMB_BUILDING_WORN] = {"worn", "the wear mask", 1, PLUMB_BUILDING_MASK_VIEW},
    [PLUMB_BUILDING_DAMP] = {"damp", "the share of the picture's damp form", 1, 5},
    [PLUMB_BUILDING_BLOTCH] = {"blotch", "the world noise", 1, 0},
    [PLUMB_BUILDING_PATTERN_UV] = {"pattern_uv", "where the picture is read, in tiles", 2, 0},
    [PLUMB_BUILDING_SHADE] = {"shade", "the picture, in linear light", 1, 0},
    [PLUMB_BUILDING_ALBEDO] = {"albedo", "the paint times the shade", 3, 0},
    [PLUMB_BUILDING_ROLE_COLOR] = {"role_color", "a colour for each role", 3, 1},
    [PLUMB_BUILDING_HOLE] = {"hole", "metres inside the nearest hole, so negative on a wall", 1, 0},
};

const plumb_shader plumb_building_shader = {
    .name = "building",
    .doc = "A building's faces, patterned and worn by the role in UV2.y",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(plumb_building_params),
    .values = values,
    .value_count = PLUMB_BUILDING_HOLE,
    .prepare = prepare,
    .release = free,
    .kernels = PLUMB_KERNEL_TABLE(plumb_building_kernels),
    .original = PLUMB_REF_DIR "/building/building.gdshader",
};

const plumb_shader plumb_building_cut_shader = {
    .name = "building_cut",
    .doc = "The building shader, with up to three holes in each instance",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(plumb_building_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = prepare_cut,
    .release = free,
    .kernels = PLUMB_KERNEL_TABLE(plumb_building_cut_kernels),
    .original = PLUMB_REF_DIR "/building/building_cut.gdshader",
};

plumb_status plumb_register_building(plumb_registry *registry, plumb_error *err)
{
    const plumb_shape *const shapes[] = {&plumb_room_shape, &plumb_attic_shape, &plumb_facade_shape,
                                         &plumb_roof_shape, &plumb_window_frame_shape};
    for (size_t i = 0; i < PLUMB_COUNT(shapes); i++) {
        PLUMB_TRY(plumb_registry_add_shape(registry, shapes[i], err));
    }
    PLUMB_TRY(plumb_registry_add_picture(registry, &plumb_patterns_picture, err));
    PLUMB_TRY(plumb_registry_add_shader(registry, &plumb_building_shader, err));
    return plumb_registry_add_shader(registry, &plumb_building_cut_shader, err);
}
