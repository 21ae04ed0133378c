// What is seen of a near building from the street.
#include "building/kit.h"
#include "city/build.h"
#include "city/facade.h"
#include "city/signs.h"
#include "furniture/furniture.h"

#include <math.h>

#define PROUD                                                                                      \
    (PLUMB_FACADE_DEPTH + 0.0625f) // plinths and roofs reach this far from the wall's line
#define PAVEMENT_LEVEL (-0.0625f)

void plumb_adopt_plan(plumb_building *building, const plumb_plan *plan)
{
    building->kind = plan->kind;
    building->seed = plan->seed;
    building->storeys = plumb_plan_storeys(plan);
    building->storey_height = PLUMB_FLOOR_HEIGHT;
    building->size = (plumb_vec3){PLUMB_BAY * (float)plan->bays + 2 * PROUD,
                                  PLUMB_FLOOR_HEIGHT * (float)building->storeys + PLUMB_PARAPET,
                                  2 * ((float)plan->half_depth + PROUD)};
}

// ---- Windows

static bool has_door(const plumb_floor *floor, plumb_stretch hole)
{
    // The doors to the outside come last.
    for (int i = floor->door_count - 1; floor->doors[i].rooms[1] == PLUMB_OUTDOORS; i--) {
        const plumb_stretch door = floor->doors[i].hole;
        if (door.facing == hole.facing && door.from < hole.to && hole.from < door.to) {
            return true;
        }
    }
    return false;
}

int plumb_list_windows(const plumb_plan *plan, int storey, const plumb_floor *floor,
                       plumb_bay_window windows[PLUMB_MOST_WINDOWS])
{
    const plumb_plan_part *part = plumb_part_at(plan, storey);
    int count = 0;
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        const plumb_stretch wall = plumb_outer_side(plumb_part_plot(plan, part), side);
        for (int bay = 0; bay < (int)((wall.to - wall.from) / PLUMB_BAY); bay++) {
            const plumb_stretch hole = plumb_stretch_part(
                wall, wall.from + PLUMB_BAY * ((float)bay + 0.5f), PLUMB_WINDOW_WIDTH);
            if (has_door(floor, hole)) {
                continue;
            }
            const int room = plumb_floor_room_behind(floor, hole);
            const plumb_room_use use = floor->rooms[room].use;
            const float open = plumb_curtain((float)bay, (float)(storey - part->first_storey),
                                             plumb_curtain_phase(plan, part));
            windows[count++] =
                (plumb_bay_window){hole,
                                   room,
                                   use == PLUMB_USE_BATHROOM || use == PLUMB_USE_RESTROOM,
                                   {open, open, open, 1}};
        }
    }
    return count;
}

static void add_flat(plumb_kit *kit, float half_width, float low, float high, float z)
{
    plumb_kit_add_quad(kit, &(plumb_kit_quad){{{{-half_width, low, z}, 0, 1},
                                               {{-half_width, high, z}, 0, 1},
                                               {{half_width, high, z}, 0, 1},
                                               {{half_width, low, z}, 0, 1}},
                                              PLUMB_ROLE_FRAME});
}

// A sheet behind the pane, and a glazing bar in front of it.
static plumb_status generate_flat_window(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const float casing = 0.08f, half = 0.5f * form->size.z;
    plumb_kit kit = {0};
    add_flat(&kit, 0.5f * form->size.x + casing, -casing, form->size.y + casing, -half);
    add_flat(&kit, 0.016f, 0, form->size.y, half);
    return plumb_kit_finish(&kit, out, err);
}

static const plumb_finish flat_frame_finish = {.name = "flat_frame",
                                               .casts_no_shadow = true,
                                               .material = plumb_paintwork_material,
                                               .context = PLUMB_PAINT(PLAIN)};

static const plumb_piece_kind flat_window_piece = {"flat_window",
                                                   PLUMB_PIECE_FITTING,
                                                   {{&flat_frame_finish, generate_flat_window}},
                                                   {0.8f, 0.77f, 0.7f}};

// The kit's pane as it is from afar, whatever the distance.
static json_t *blind_pane_material(const plumb_finish *finish, const plumb_building *building)
{
    json_t *material = plumb_pane_finish.material(finish, building);
    if (json_object_set_new(material, "shader", json_string("window")) != 0 ||
        json_object_update_new(json_object_get(material, "params"),
                               json_pack("{si si}", "fade_start", 0, "fade_end", 1)) != 0) {
        json_decref(material);
        return NULL;
    }
    return material;
}

static const plumb_finish blind_pane_finish = {
    .name = "blind_pane", .shared = true, .casts_no_shadow = true, .material = blind_pane_material};

// A piece that lies on the facade, `out` from it.
static plumb_piece on_facade(const plumb_level *level, const plumb_piece_kind *kind,
                             plumb_stretch hole, float lift, plumb_vec2 height_and_depth, float out)
{
    plumb_piece piece = plumb_piece_along(level, kind, hole, lift, height_and_depth);
    piece.position = plumb_stretch_point(hole, piece.position.y, PLUMB_FACADE_DEPTH + out);
    piece.custom = (plumb_vec4){0};
    return piece;
}

static void add_flat_window(const plumb_level *level, const plumb_bay_window *window,
                            plumb_plot room)
{
    const plumb_vec3 middle = {0.5f * (room.x0 + room.x1),
                               level->base + 0.5f * level->height - PLUMB_SLAB_DEPTH,
                               0.5f * (room.z0 + room.z1)};
    const float out = 0.03125f;
    plumb_level_add(level,
                    on_facade(level, &flat_window_piece, window->hole, PLUMB_SILL,
                              (plumb_vec2){PLUMB_WINDOW_HEIGHT, out}, out),
                    NULL);
    plumb_piece pane = on_facade(level, &plumb_pane_piece, window->hole, PLUMB_SILL,
                                 (plumb_vec2){PLUMB_WINDOW_HEIGHT, 0}, out);
    pane.finish = window->obscured ? &plumb_glass_block_finish : &blind_pane_finish;
    pane.color =
        plumb_lamp_is_lit(level->building, middle) ? window->tint : (plumb_vec4){0, 0, 0, 1};
    plumb_level_add(level, pane, NULL);
}

void plumb_build_shell(plumb_building *building, const plumb_plan *plan, int storey)
{
    const plumb_level level = plumb_level_of(building, storey);
    for (plumb_facing side = 0; side < PLUMB_FACING_COUNT; side++) {
        plumb_stretch wall =
            plumb_outer_side(plumb_part_plot(plan, plumb_part_at(plan, storey)), side);
        wall.from -= PLUMB_FACADE_DEPTH;
        wall.to += PLUMB_FACADE_DEPTH;
        plumb_piece piece = plumb_piece_along(&level, &plumb_facade_piece, wall, 0,
                                              (plumb_vec2){level.height, PLUMB_FACADE_DEPTH});
        piece.form.variant = storey == 0 ? PLUMB_FACADE_ON_GROUND : 0;
        plumb_level_add(&level, piece, plumb_facade_styles[plan->style].paint);
    }
    plumb_floor floor;
    plumb_lay_out_floor(plan, storey, &floor);
    plumb_bay_window windows[PLUMB_MOST_WINDOWS];
    const int count = plumb_list_windows(plan, storey, &floor, windows);
    for (int i = 0; i < count; i++) {
        add_flat_window(&level, &windows[i], floor.rooms[windows[i].room].plot);
    }
    for (int i = 0; i < floor.door_count; i++) {
        if (floor.doors[i].rooms[1] == PLUMB_OUTDOORS) {
            plumb_level_add(&level,
                            on_facade(&level, &plumb_door_piece, floor.doors[i].hole, 0,
                                      (plumb_vec2){2.125f, 0.05f}, 0.025f),
                            NULL);
        }
    }
}

// ---- Plinth, roofs and walkways

static void add_block(const plumb_level *level, const plumb_piece_kind *kind, plumb_plot plot,
                      float low, float high, const plumb_paintwork *paint)
{
    const plumb_piece piece = {
        .kind = kind,
        .form.size = {fabsf(plot.x1 - plot.x0), high - low, fabsf(plot.z1 - plot.z0)},
        .position = {0.5f * (plot.x0 + plot.x1), level->base + low, 0.5f * (plot.z0 + plot.z1)},
        .room = PLUMB_OUTDOORS};
    plumb_level_add(level, piece, paint);
}

static plumb_plot grown(plumb_plot plot, float by)
{
    return (plumb_plot){plot.x0 - by, plot.z0 - by, plot.x1 + by, plot.z1 + by};
}

static void add_roof(plumb_building *building, const plumb_plan_part *part, plumb_plot plot)
{
    const plumb_level top = plumb_level_of(building, part->first_storey + part->storeys - 1);
    add_block(&top, &plumb_roof_trim_piece, plot, top.height, top.height + PLUMB_PARAPET, NULL);
}

static void add_roofs(plumb_building *building, const plumb_plan *plan)
{
    const plumb_plan_part *lower = plan->parts, *top = &plan->parts[plan->part_count - 1];
    const plumb_plot whole = grown(plumb_part_plot(plan, lower), PROUD);
    const plumb_plot upper = plumb_part_plot(plan, top);
    add_roof(building, top, grown(upper, PROUD));
    if (top->first_bay > 0) {
        add_roof(building, lower, (plumb_plot){whole.x0, whole.z0, upper.x0, whole.z1});
    }
    if (top->first_bay + top->bays < plan->bays) {
        add_roof(building, lower, (plumb_plot){upper.x1, whole.z0, whole.x1, whole.z1});
    }
}

// Glass between posts, over a parapet. The building's end is at `start`.
static void add_walkway_side(const plumb_level *level, plumb_facing side, float x, float start,
                             float end)
{
    const float thickness = side == PLUMB_FACING_RIGHT ? 0.125f : -0.125f, head = 2.5f;
    const plumb_plot wall = {x, start, x + thickness, end};
    add_block(level, &plumb_trim_piece, wall, 0, PLUMB_SILL, PLUMB_PAINT(WHITE));
    add_block(level, &plumb_trim_piece, wall, head, level->height - 2 * PLUMB_SLAB_DEPTH,
              PLUMB_PAINT(WHITE));
    const int lights = (int)ceilf(fabsf(end - start) / PLUMB_BAY);
    const float pitch = (end - start) / (float)lights, post = copysignf(0.0625f, pitch);
    for (int i = 0; i < lights; i++) {
        const float near = start + pitch * (float)i, far = near + pitch;
        add_block(level, &plumb_trim_piece, (plumb_plot){x, near, wall.x1, near + post}, PLUMB_SILL,
                  head, PLUMB_PAINT(WHITE));
        add_block(level, &plumb_trim_piece, (plumb_plot){x, far - post, wall.x1, far}, PLUMB_SILL,
                  head, PLUMB_PAINT(WHITE));
        const plumb_stretch light = {side, x + 0.5f * thickness, plumb_lesser_float(near, far),
                                     plumb_greater_float(near, far)};
        plumb_piece pane = plumb_piece_along(level, &plumb_pane_piece, light, PLUMB_SILL,
                                             (plumb_vec2){head - PLUMB_SILL, 0});
        pane.color = (plumb_vec4){0.4f, 0.4f, 0.4f, 1};
        plumb_level_add(level, pane, NULL);
    }
}

static void add_walkway(plumb_building *building, const plumb_plan *plan, int row)
{
    const plumb_walkway *walkway = &plan->walkways[row];
    const float away = row ? -1 : 1, x = plumb_bay_x(plan, (float)walkway->bay + 0.5f);
    const float start = away * ((float)plan->half_depth + PLUMB_FACADE_DEPTH);
    const float end = away * ((float)plan->half_depth + walkway->length);
    const plumb_plot deck = {x - PLUMB_HALF_HALLWAY - 0.1875f, start,
                             x + PLUMB_HALF_HALLWAY + 0.1875f, end};
    for (int i = 0; i < walkway->storeys; i++) {
        const plumb_level level = plumb_level_of(building, walkway->first_storey + i);
        add_block(&level, &plumb_paving_piece, deck, -2 * PLUMB_SLAB_DEPTH, 0, NULL);
        add_walkway_side(&level, PLUMB_FACING_LEFT, x - PLUMB_HALF_HALLWAY, start, end);
        add_walkway_side(&level, PLUMB_FACING_RIGHT, x + PLUMB_HALF_HALLWAY, start, end);
        if (i + 1 == walkway->storeys) {
            add_block(&level, &plumb_roof_trim_piece, deck, level.height - 2 * PLUMB_SLAB_DEPTH,
                      level.height, NULL);
        }
    }
}

// ---- Props

static void add_prop(plumb_building *building, const plumb_prop *prop, uint32_t seed)
{
    const plumb_vec3 foot = {prop->x, PAVEMENT_LEVEL, prop->z};
    const float yaw = 90 * (float)prop->facing;
    if (prop->kind == PLUMB_PROP_SIGN) {
        plumb_add_hospital_sign(building, foot, yaw);
        return;
    }
    plumb_piece piece = {.kind = &plumb_tree_piece,
                         .form = {{3, 5, 3}, (int32_t)(seed % 4)},
                         .room = PLUMB_OUTDOORS};
    if (prop->kind == PLUMB_PROP_DUMPSTER) {
        piece = plumb_furniture_piece(building, plumb_furniture_kind("dumpster"), seed);
    }
    piece.position = foot;
    piece.yaw = yaw;
    plumb_add_piece(building, piece);
}

static void add_name(plumb_building *building, const plumb_plan *plan)
{
    const char *name = plumb_hospital_name(building->arena, plan->seed);
    const plumb_stretch door = plumb_street_door(plan, PLUMB_FACING_FRONT);
    const plumb_piece like = {.position = plumb_stretch_point(door, 2.625f, PLUMB_FACADE_DEPTH),
                              .color = PLUMB_HOSPITAL_BLUE,
                              .room = PLUMB_OUTDOORS};
    building->out_of_memory |= !name;
    if (name) {
        plumb_add_plate(building, like, (plumb_vec3){6.25f, 0.75f, 0.125f}, name,
                        (plumb_vec4){1, 1, 1, 1});
    }
}

void plumb_build_outside(plumb_building *building, const plumb_plan *plan)
{
    const plumb_level ground = plumb_level_of(building, 0);
    add_block(&ground, &plumb_paving_piece, grown(plumb_part_plot(plan, plan->parts), PROUD),
              PLUMB_FOOTING, -0.015625f, PLUMB_PAINT(STONE));
    add_roofs(building, plan);
    add_walkway(building, plan, 0);
    add_walkway(building, plan, 1);
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        add_prop(building, &plan->props[i], plumb_hash(plan->seed, i));
    }
    if (plan->kind == PLUMB_HOSPITAL) {
        add_name(building, plan);
    }
}
