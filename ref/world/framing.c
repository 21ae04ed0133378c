#include "world/framing.h"

#include "plumbline/json.h"

#include <math.h>
#include <string.h>

#define FRAMING_FOV 40.0f
#define FILLED_SHARE 0.86f // of the picture's width or height
#define GROUND_SIZE 6000.0

// From the front right, nearly level.
static const plumb_vec3 usual_forward = {-0.52f, -0.06f, -0.84f};

enum {
    CORNERS = 8,
};

static plumb_vec3 corner_of(const plumb_building *building, int corner)
{
    const plumb_vec3 size = building->size;
    return plumb_building_to_world(building, (plumb_vec3){(corner & 1 ? 0.5f : -0.5f) * size.x,
                                                          corner & 2 ? size.y : 0,
                                                          (corner & 4 ? 0.5f : -0.5f) * size.z});
}

// The farthest that any building reaches from `origin` in a direction, times its length.
static float extent_along(const plumb_world *world, plumb_vec3 origin, plumb_vec3 direction)
{
    float most = -INFINITY;
    for (size_t i = 0; i < world->buildings.count * CORNERS; i++) {
        const plumb_vec3 corner =
            corner_of(&world->buildings.items[i / CORNERS], (int)(i % CORNERS));
        const float along = plumb_vec3_dot(plumb_vec3_sub(corner, origin), direction);
        most = along > most ? along : most;
    }
    return most;
}

static float middle_along(const plumb_world *world, plumb_vec3 axis)
{
    const plumb_vec3 origin = {0};
    return 0.5f * (extent_along(world, origin, axis) -
                   extent_along(world, origin, plumb_vec3_scale(axis, -1)));
}

float plumb_scene_aspect(const plumb_node *scene)
{
    const plumb_node *size = PLUMB_AT(scene, "size");
    const double width = json_number_value(PLUMB_ITEM(size, 0)->json);
    const double height = json_number_value(PLUMB_ITEM(size, 1)->json);
    return width >= 1 && height >= 1 ? (float)(width / height) : 16.0f / 9;
}

// How far back from `target` the camera must stand for each side of its view to clear everything.
static float framing_distance(const plumb_world *world, const plumb_node *scene, plumb_vec3 target,
                              plumb_vec3 forward)
{
    const float fov =
        plumb_read_between(PLUMB_AT(PLUMB_AT(scene, "camera"), "fov"), 0.001, 179, FRAMING_FOV);
    const float up_slope = FILLED_SHARE * plumb_tan(plumb_radians(0.5f * fov));
    const float slopes[] = {up_slope * plumb_scene_aspect(scene), up_slope};
    plumb_mat4 axes = plumb_mat4_identity();
    plumb_mat4_look_at((plumb_vec3){0}, forward, &axes);
    float distance = 1;
    for (int side = 0; side < 4; side++) {
        const plumb_vec3 outwards = plumb_vec3_scale(plumb_vec4_xyz(axes.columns[side / 2]),
                                                     (side % 2 ? 1.0f : -1.0f) / slopes[side / 2]);
        const float needed = extent_along(world, target, plumb_vec3_sub(outwards, forward));
        distance = needed > distance ? needed : distance;
    }
    return distance;
}

static bool is_framed(const plumb_world *world, const plumb_node *scene)
{
    return world->buildings.count > 0 && !world->visited &&
           !PLUMB_AT(PLUMB_AT(scene, "camera"), "position")->json;
}

static bool is_turned(const plumb_node *camera)
{
    return PLUMB_AT(camera, "rotation")->json || PLUMB_AT(camera, "basis")->json;
}

static plumb_vec3 target_of(const plumb_world *world, const plumb_node *camera)
{
    const plumb_vec3 middle = {middle_along(world, (plumb_vec3){1, 0, 0}),
                               middle_along(world, (plumb_vec3){0, 1, 0}),
                               middle_along(world, (plumb_vec3){0, 0, 1})};
    return plumb_read_vec3(PLUMB_AT(camera, "look_at"), middle);
}

plumb_viewpoint plumb_world_viewpoint(const plumb_world *world, const plumb_node *scene)
{
    if (!is_framed(world, scene)) {
        return world->visited ? world->viewpoint : plumb_read_viewpoint(scene);
    }
    const plumb_node *camera = PLUMB_AT(scene, "camera");
    const plumb_vec3 forward = is_turned(camera) ? plumb_read_viewpoint(scene).forward
                                                 : plumb_vec3_normalize(usual_forward);
    const plumb_vec3 target = target_of(world, camera);
    const float distance = framing_distance(world, scene, target, forward);
    return (plumb_viewpoint){plumb_vec3_sub(target, plumb_vec3_scale(forward, distance)), forward,
                             PLUMB_AT(camera, "ortho_size")->json != NULL};
}

static void make_camera(plumb_making *making, const plumb_node *scene, const plumb_world *world)
{
    const plumb_node *camera = PLUMB_AT(scene, "camera");
    const plumb_viewpoint view = world->viewpoint;
    if (is_framed(world, scene)) {
        plumb_make_defaults(making, "camera",
                            json_pack("{so sf}", "position", plumb_json_vec3(view.position), "fov",
                                      (double)FRAMING_FOV));
    }
    if (is_framed(world, scene) && !is_turned(camera)) {
        plumb_make_defaults(
            making, "camera",
            json_pack("{so}", "look_at", plumb_json_vec3(target_of(world, camera))));
    }
    // An orthographic camera's shadow maps are spread over all its depth.
    if (view.orthographic) {
        const float depth = extent_along(world, view.position, view.forward);
        plumb_make_defaults(making, "camera",
                            json_pack("{sf}", "far", depth > 0 ? 2.0 * (double)depth + 50 : 50));
    }
}

static bool has_own_ground(const plumb_node *scene)
{
    const json_t *objects = PLUMB_AT(scene, "objects")->json;
    bool found = false;
    for (size_t i = 0; i < json_array_size(objects) && !found; i++) {
        found = strcmp(plumb_json_text_at(json_array_get(objects, i), "name"), "ground") == 0;
    }
    return found;
}

static void make_ground(plumb_making *making, const plumb_world *world)
{
    plumb_vec3 position = world->buildings.items[0].position;
    for (size_t i = 1; i < world->buildings.count; i++) {
        const float height = world->buildings.items[i].position.y;
        position.y = height < position.y ? height : position.y;
    }
    position.y += PLUMB_GROUND_HEIGHT;
    plumb_make_material(making, "ground",
                        json_pack("{ss s{ss sf}}", "shader", "standard", "params", "albedo",
                                  "#5c6648", "specular", 0.0));
    plumb_make_object(making,
                      json_pack("{ss s{ss s[ff]} ss so ss}", "name", "ground", "mesh", "shape",
                                "plane", "size", GROUND_SIZE, GROUND_SIZE, "material", "ground",
                                "position", plumb_json_vec3(position), "cast_shadow", "off"),
                      (plumb_bulk){0});
}

void plumb_frame_world(plumb_making *making, const plumb_node *scene, plumb_world *world)
{
    world->viewpoint = plumb_world_viewpoint(world, scene);
    const bool wants_ground = plumb_read_bool(PLUMB_AT(scene, "ground"), !has_own_ground(scene));
    if (world->buildings.count == 0) {
        return;
    }
    make_camera(making, scene, world);
    if (wants_ground) {
        make_ground(making, world);
    }
    if (wants_ground && !PLUMB_AT(scene, "ground")->json) {
        plumb_make_backdrop(making, "ground");
    }
}
