// Cameras and punctual lights, converted as Godot's import converts them.
#include "assets/gltf/reader.h"

#define GODOT_FAR_PLANE 4000.0f
#define GODOT_NEAR_PLANE 0.05f
#define GODOT_MAX_LIGHT_RANGE 4096.0f

static void expect_that(bool holds, gltf_value value, const char *expected)
{
    if (!holds) {
        GLTF_INVALID(&value, "expected %s", expected);
    }
}

static plumb_vec4 as_direction(plumb_vec3 v)
{
    return (plumb_vec4){v.x, v.y, v.z, 0.0f};
}

// Keeps the position, the line of sight and which way is up.
static plumb_mat4 without_scale(const gltf_value *node, const plumb_mat4 *world)
{
    const plumb_vec3 z = plumb_vec3_normalize(plumb_vec4_xyz(world->columns[2]));
    const plumb_vec3 x =
        plumb_vec3_normalize(plumb_vec3_cross(plumb_vec4_xyz(world->columns[1]), z));
    if (!(plumb_vec3_length(x) > 0.0f)) {
        GLTF_INVALID(node, "a camera that is scaled to nothing has no direction");
    }
    return (plumb_mat4){{as_direction(x), as_direction(plumb_vec3_cross(z, x)), as_direction(z),
                         world->columns[3]}};
}

static void read_perspective(gltf_value lens, plumb_camera *camera)
{
    const gltf_value fov = plumb_gltf_required(lens, "yfov");
    camera->fov_degrees = plumb_gltf_number(fov, 1.0f) * (180.0f / PLUMB_PI);
    expect_that(camera->fov_degrees > 0.0f && camera->fov_degrees < 180.0f, fov,
                "an angle between 0 and pi");
    expect_that(camera->near > 0.0f, plumb_gltf_member(lens, "znear"), "a distance above 0");
    // Godot has no infinite projection: take its default far plane, or its default ratio.
    const float far = camera->near * (GODOT_FAR_PLANE / GODOT_NEAR_PLANE);
    camera->far = plumb_gltf_number(plumb_gltf_member(lens, "zfar"),
                                    far > GODOT_FAR_PLANE ? far : GODOT_FAR_PLANE);
}

static void read_orthographic(gltf_value lens, plumb_camera *camera)
{
    const gltf_value half_height = plumb_gltf_required(lens, "ymag");
    camera->ortho_size = 2.0f * plumb_gltf_number(half_height, 1.0f);
    expect_that(camera->ortho_size > 0.0f, half_height, "a size above 0");
    camera->far = plumb_gltf_number(plumb_gltf_required(lens, "zfar"), GODOT_FAR_PLANE);
}

void plumb_gltf_add_camera(gltf_reader *reader, gltf_value node, const plumb_mat4 *world)
{
    static const char *const types[] = {"perspective", "orthographic", NULL};
    const gltf_value json = plumb_gltf_lookup(reader, plumb_gltf_member(node, "camera"), "cameras");
    plumb_camera *camera = json.json ? GLTF_APPEND(reader, cameras) : NULL;
    if (!camera) {
        return;
    }
    const int type = plumb_gltf_choice(plumb_gltf_required(json, "type"), types);
    const gltf_value lens = plumb_gltf_required(json, types[type]);
    camera->transform = without_scale(&node, world);
    camera->near = plumb_gltf_number(plumb_gltf_required(lens, "znear"), GODOT_NEAR_PLANE);
    if (type == 0) {
        read_perspective(lens, camera);
    } else {
        read_orthographic(lens, camera);
    }
    expect_that(camera->far > camera->near, plumb_gltf_member(lens, "zfar"),
                "a distance beyond znear");
}

static void read_cone(gltf_value spot, plumb_light *light)
{
    const float inner = plumb_gltf_number(plumb_gltf_member(spot, "innerConeAngle"), 0.0f);
    const float outer =
        plumb_gltf_number(plumb_gltf_member(spot, "outerConeAngle"), PLUMB_PI / 4.0f);
    expect_that(inner >= 0.0f && inner <= outer && outer > 0.0f, spot,
                "0 <= innerConeAngle < outerConeAngle");
    light->cos_angle = plumb_cos(outer);
    // Godot's own fit of its falloff to glTF's. Equal angles would make it infinite.
    const float soft_share = 1.0f - inner / outer;
    light->angle_attenuation = 0.2f / (soft_share > 1e-6f ? soft_share : 1e-6f) - 0.1f;
}

void plumb_gltf_add_light(gltf_reader *reader, gltf_value node, const plumb_mat4 *world)
{
    static const char *const types[] = {
        [PLUMB_LIGHT_DIRECTIONAL] = "directional",
        [PLUMB_LIGHT_OMNI] = "point",
        [PLUMB_LIGHT_SPOT] = "spot",
        NULL,
    };
    const gltf_value json = plumb_gltf_follow(
        plumb_gltf_member(plumb_gltf_extension(node, "KHR_lights_punctual"), "light"),
        plumb_gltf_member(plumb_gltf_extension(reader->root, "KHR_lights_punctual"), "lights"));
    plumb_light *light = json.json ? GLTF_APPEND(reader, lights) : NULL;
    if (!light) {
        return;
    }
    plumb_vec3 color = {1.0f, 1.0f, 1.0f};
    plumb_gltf_numbers(plumb_gltf_member(json, "color"), 3, &color);
    const float range = plumb_gltf_number(plumb_gltf_member(json, "range"), GODOT_MAX_LIGHT_RANGE);
    expect_that(range > 0.0f, plumb_gltf_member(json, "range"), "a distance above 0");

    light->type = (plumb_light_type)plumb_gltf_choice(plumb_gltf_required(json, "type"), types);
    light->position = plumb_vec4_xyz(world->columns[3]);
    light->direction =
        plumb_vec3_normalize(plumb_vec3_scale(plumb_vec4_xyz(world->columns[2]), -1.0f));
    light->color =
        plumb_vec3_scale(color, plumb_gltf_number(plumb_gltf_member(json, "intensity"), 1.0f));
    light->specular = light->type == PLUMB_LIGHT_DIRECTIONAL ? 1.0f : 0.5f;
    light->range = range < GODOT_MAX_LIGHT_RANGE ? range : GODOT_MAX_LIGHT_RANGE;
    light->attenuation = 2.0f;
    if (light->type == PLUMB_LIGHT_SPOT) {
        read_cone(plumb_gltf_member(json, "spot"), light);
    }
}
