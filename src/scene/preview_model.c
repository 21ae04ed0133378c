// A glTF file, with its own camera and lights or with ones that suit it.
#include "plumbline/json.h"
#include "scene/bounds.h"
#include "scene/keys.h"
#include "scene/preview.h"

#include <math.h>

#define FOV_DEGREES 30.0f
#define WIDTH_OVER_HEIGHT (16.0f / 9.0f)
#define MARGIN 1.1f

// The strongest light's energy where it reaches the model.
#define BURNS_OUT 8.0f
#define WELL_LIT 2.0f

static float degrees(float radians)
{
    return radians * (180 / PLUMB_PI);
}

// The rotation with no roll that turns +Z to `back`.
static plumb_vec3 rotation_towards(plumb_vec3 back)
{
    const float level = sqrtf(back.x * back.x + back.z * back.z);
    return (plumb_vec3){degrees(plumb_atan2(-back.y, level)),
                        level > 0 ? degrees(plumb_atan2(back.x, back.z)) : 0, 0};
}

static plumb_vec3 rotation_of(const plumb_mat4 *transform)
{
    plumb_vec3 rotation = rotation_towards(plumb_vec4_xyz(transform->columns[2]));
    const plumb_mat4 unrolled =
        plumb_mat4_from_euler((plumb_vec3){0}, rotation, (plumb_vec3){1, 1, 1});
    const plumb_vec3 right = plumb_vec4_xyz(transform->columns[0]);
    rotation.z = degrees(plumb_atan2(plumb_vec3_dot(right, plumb_vec4_xyz(unrolled.columns[1])),
                                     plumb_vec3_dot(right, plumb_vec4_xyz(unrolled.columns[0]))));
    return rotation;
}

static json_t *camera_json(const plumb_camera *camera)
{
    const bool orthographic = camera->ortho_size > 0;
    return json_pack("{sososfsfsf}", "position",
                     plumb_json_vec3(plumb_vec4_xyz(camera->transform.columns[3])), "rotation",
                     plumb_json_vec3(rotation_of(&camera->transform)),
                     orthographic ? "ortho_size" : "fov",
                     (double)(orthographic ? camera->ortho_size : camera->fov_degrees), "near",
                     (double)camera->near, "far", (double)camera->far);
}

static plumb_bounds bounds_of(const plumb_model *model)
{
    plumb_bounds bounds = {0};
    for (size_t i = 0; i < model->part_count; i++) {
        const plumb_model_part *part = &model->parts[i];
        plumb_bounds local = {0};
        plumb_bounds_add_mesh(&local, part->mesh, part->instances, part->instance_count);
        plumb_bounds_add_box(&bounds, &local, &part->transform);
    }
    return bounds;
}

// From the front, which is +Z in glTF, a little above and to the right, and just far enough.
static json_t *framing_camera_json(const plumb_model *model)
{
    const plumb_bounds bounds = bounds_of(model);
    const plumb_vec3 center = plumb_bounds_center(&bounds);
    const plumb_vec3 half = plumb_bounds_extent(&bounds);
    const float radius = plumb_vec3_length(half) > 0 ? plumb_vec3_length(half) : 1;
    const plumb_mat4 turned =
        plumb_mat4_from_euler(center, (plumb_vec3){-15, 20, 0}, (plumb_vec3){1, 1, 1});
    const plumb_vec3 back = plumb_vec4_xyz(turned.columns[2]);
    const float slope = plumb_tan(plumb_radians(FOV_DEGREES / 2)) / MARGIN;
    float distance = MARGIN * radius;
    for (int i = 0; i < 8; i++) {
        const plumb_vec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                   i & 4 ? half.z : -half.z};
        const float across = fabsf(plumb_vec3_dot(corner, plumb_vec4_xyz(turned.columns[0])));
        const float up = fabsf(plumb_vec3_dot(corner, plumb_vec4_xyz(turned.columns[1])));
        distance = plumb_greater_float(
            distance, plumb_vec3_dot(corner, back) +
                          plumb_greater_float(across / WIDTH_OVER_HEIGHT, up) / slope);
    }
    return json_pack("{sososfsfsf}", "position",
                     plumb_json_vec3(plumb_vec3_add(center, plumb_vec3_scale(back, distance))),
                     "look_at", plumb_json_vec3(center), "fov", (double)FOV_DEGREES, "near",
                     (double)(radius / 100), "far", (double)(radius * 100));
}

static float brightest_channel(const plumb_light *light)
{
    return plumb_greater_float(light->color.x, plumb_greater_float(light->color.y, light->color.z));
}

// Exporters write physical intensities, which as energies would burn the picture out.
static float dimming_for(const plumb_model *model)
{
    const plumb_bounds bounds = bounds_of(model);
    const float radius = plumb_vec3_length(plumb_bounds_extent(&bounds));
    float strongest = 0;
    for (size_t i = 0; i < model->light_count; i++) {
        const plumb_light *light = &model->lights[i];
        const plumb_vec3 offset = plumb_vec3_sub(light->position, plumb_bounds_center(&bounds));
        const float distance = light->type == PLUMB_LIGHT_DIRECTIONAL
                                   ? 1
                                   : plumb_greater_float(plumb_vec3_length(offset), radius);
        strongest = plumb_greater_float(
            strongest, distance > 0 ? brightest_channel(light) / (distance * distance) : 0);
    }
    return strongest > BURNS_OUT ? WELL_LIT / strongest : 1;
}

static json_t *light_json(const plumb_light *light, float dimming)
{
    const float brightest = brightest_channel(light);
    const float energy = brightest > 0 ? brightest : 1;
    json_t *json = json_pack(
        "{sssosososfsf}", "type", plumb_light_type_names[light->type], "position",
        plumb_json_vec3(light->position), "rotation",
        plumb_json_vec3(rotation_towards(plumb_vec3_scale(light->direction, -1))), "color",
        plumb_json_vec3((plumb_vec3){light->color.x / energy, light->color.y / energy,
                                     light->color.z / energy}),
        "energy", (double)(energy * dimming), "specular", (double)light->specular);
    int failures = 0;
    if (light->type != PLUMB_LIGHT_DIRECTIONAL) {
        failures |=
            json_object_update_new(json, json_pack("{sfsf}", "range", (double)light->range,
                                                   "attenuation", (double)light->attenuation));
    }
    if (light->type == PLUMB_LIGHT_SPOT) {
        failures |= json_object_update_new(
            json, json_pack("{sfsf}", "angle", (double)degrees(plumb_acos(light->cos_angle)),
                            "angle_attenuation", (double)light->angle_attenuation));
    }
    if (failures) {
        json_decref(json);
        return NULL;
    }
    return json;
}

static json_t *lights_json(const plumb_model *model)
{
    if (model->light_count == 0) {
        return json_pack("[{sssss[iii]sf}{sssss[iii]sf}{sssss[iii]sf}]", "name", "key", "type",
                         "directional", "rotation", -35, -15, 0, "energy", 0.75, "name", "fill",
                         "type", "directional", "rotation", -5, 70, 0, "energy", 0.3, "name", "rim",
                         "type", "directional", "rotation", -40, 190, 0, "energy", 0.4);
    }
    const float dimming = dimming_for(model);
    json_t *lights = json_array();
    for (size_t i = 0; i < model->light_count; i++) {
        lights = plumb_json_append(lights, light_json(&model->lights[i], dimming));
    }
    return lights;
}

plumb_status plumb_preview_model(plumb_assets *assets, const char *path, const char *name,
                                 json_t **out, plumb_error *err)
{
    const plumb_model *model = NULL;
    PLUMB_TRY(plumb_assets_model(assets, path, &model, err));
    *out = json_pack("{sis[ii]sos{sssf}sos[{so}]}", "format", 1, "size", 640, 360, "camera",
                     model->camera_count ? camera_json(model->cameras) : framing_camera_json(model),
                     "environment", "ambient", "#ffffff", "ambient_energy",
                     model->light_count && model->camera_count ? 0.0 : 0.2, "lights",
                     lights_json(model), "objects", "mesh", json_string_nocheck(name));
    return *out ? PLUMB_OK
                : PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                             "%s: its bounds, camera or lights are not finite", path);
}
