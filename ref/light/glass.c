#include "light/glass.h"

#include "light/clock.h"
#include "plumbline/json.h"

#define GLASS_ENERGY 3.0f

static json_t *pane_material(const plumb_finish *finish, const plumb_building *building)
{
    (void)finish;
    (void)building;
    return json_pack("{ss s{ss ss sf}}", "shader", "clear_window", "params", "glass_color",
                     "#34424f", "glow_color", "#ffe8c8", "glow_energy", 1.8);
}

static json_t *pane_uniforms(const plumb_building *building)
{
    return json_pack("{so so sf}", "house_position", plumb_json_vec3(building->position),
                     "house_size", plumb_json_vec3(building->size), "house_yaw",
                     (double)building->yaw);
}

const plumb_finish plumb_pane_finish = {.name = "pane",
                                        .shared = true,
                                        .casts_no_shadow = true,
                                        .material = pane_material,
                                        .instance_uniforms = pane_uniforms};

static json_t *glass_material(float glow)
{
    return json_pack("{ss s{ss sf ss sf}}", "shader", "standard", "params", "albedo", "#d8ccb4",
                     "roughness", 0.4, "emission", "#ffd9a0", "emission_energy",
                     (double)(GLASS_ENERGY * glow));
}

static json_t *dark_glass_material(const plumb_finish *finish, const plumb_building *building)
{
    (void)finish;
    (void)building;
    return glass_material(0);
}

const plumb_finish plumb_lamp_glass_finish = {
    .name = "lamp_glass", .shared = true, .casts_no_shadow = true, .material = dark_glass_material};

// Its material depends on the hour, and so is made before staging would ask for it.
static const plumb_finish lit_glass_finish = {.name = "lit_lamp_glass",
                                              .shared = true,
                                              .casts_no_shadow = true,
                                              .material = dark_glass_material};

// As a share of a full lamp.
static float lamp_behind(const plumb_light_plan *plan, const plumb_piece *pane)
{
    if (pane->room == PLUMB_OUTDOORS) {
        return plan->lamps_lit;
    }
    const plumb_room_light *room = &plan->rooms[pane->room];
    return room->source == PLUMB_BY_MOON ? 0 : room->night.energy / PLUMB_LAMP_ENERGY;
}

static void light_panes(plumb_building *building, const plumb_light_plan *plan, float darkness)
{
    const plumb_vec3 srgb = plumb_lamp_color(building->look);
    const plumb_vec3 lamp = {plumb_srgb_to_linear(srgb.x), plumb_srgb_to_linear(srgb.y),
                             plumb_srgb_to_linear(srgb.z)};
    for (size_t i = 0; i < building->pieces.count; i++) {
        plumb_piece *piece = &building->pieces.items[i];
        if (piece->kind->parts[0].finish == &plumb_pane_finish) {
            const plumb_vec3 glow = plumb_vec3_scale(lamp, darkness * lamp_behind(plan, piece));
            const plumb_vec4 tint = piece->color;
            piece->color = (plumb_vec4){tint.x * glow.x, tint.y * glow.y, tint.z * glow.z, tint.w};
        }
    }
}

void plumb_light_glass(plumb_making *making, plumb_building *building, const plumb_light_plan *plan,
                       float darkness)
{
    light_panes(building, plan, darkness);
    for (size_t i = 0; darkness > 0 && i < building->sconces.count; i++) {
        const plumb_sconce *sconce = &building->sconces.items[i];
        if (!plan->rooms[sconce->room].lit) {
            continue;
        }
        building->pieces.items[sconce->piece].finish = &lit_glass_finish;
        if (!plumb_making_has_material(making, lit_glass_finish.name)) {
            plumb_make_material(making, lit_glass_finish.name, glass_material(darkness));
        }
    }
}
