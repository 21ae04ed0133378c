// The frame's size, camera, environment and lights. The defaults are Godot's.
#include "scene/environment.h"
#include "scene/keys.h"
#include "scene/loading.h"
#include "scene/shadows.h"

static const plumb_vec3 origin = {0, 0, 0};

// Each axis of the result is that of `basis`, scaled.
static plumb_mat4 read_basis(const plumb_node *node, plumb_vec3 position, plumb_vec3 scale)
{
    const plumb_node *basis = PLUMB_AT(node, "basis");
    if (json_object_get(node->json, "rotation") || json_object_get(node->json, "look_at")) {
        plumb_node_fail(basis, PLUMB_ERROR_INPUT,
                        "this takes the place of \"rotation\" and \"look_at\"");
    } else if (json_array_size(basis->json) != 3) {
        plumb_node_expected(basis, "a list of three axes");
    }
    plumb_mat4 transform = {.columns[3] = {position.x, position.y, position.z, 1}};
    const float factors[] = {scale.x, scale.y, scale.z};
    for (size_t i = 0; i < PLUMB_COUNT(factors); i++) {
        const plumb_vec3 axis =
            plumb_vec3_scale(plumb_read_vec3(PLUMB_ITEM(basis, i), origin), factors[i]);
        transform.columns[i] = (plumb_vec4){axis.x, axis.y, axis.z, 0};
    }
    return transform;
}

plumb_mat4 plumb_read_transform(const plumb_node *node)
{
    const plumb_vec3 position = plumb_read_vec3(PLUMB_AT(node, "position"), origin);
    const plumb_vec3 rotation = plumb_read_vec3(PLUMB_AT(node, "rotation"), origin);
    const plumb_node *scale = PLUMB_AT(node, "scale");
    const float uniform = json_is_number(scale->json) ? plumb_read_float(scale, 1) : 1;
    const plumb_vec3 uniform_scale = {uniform, uniform, uniform};
    const plumb_vec3 factors =
        json_is_number(scale->json) ? uniform_scale : plumb_read_vec3(scale, uniform_scale);
    return json_object_get(node->json, "basis")
               ? read_basis(node, position, factors)
               : plumb_mat4_from_euler(position, rotation, factors);
}

static void check_is_rotation(const plumb_node *basis, const plumb_mat4 *transform)
{
    const float tolerance = 1e-3f;
    for (int i = 0; i < 3; i++) {
        for (int k = i; k < 3; k++) {
            const float error = plumb_vec3_dot(plumb_vec4_xyz(transform->columns[i]),
                                               plumb_vec4_xyz(transform->columns[k])) -
                                (float)(i == k);
            if (!(error < tolerance && error > -tolerance)) {
                plumb_node_expected(basis, "axes of length 1 at right angles");
            }
        }
    }
}

static plumb_mat4 read_aim(const plumb_node *node)
{
    plumb_mat4 transform = plumb_read_transform(node);
    const plumb_node *look_at = PLUMB_AT(node, "look_at");
    if (json_object_get(node->json, "basis")) {
        check_is_rotation(PLUMB_AT(node, "basis"), &transform);
    }
    if (!look_at->json) {
        return transform;
    }
    if (PLUMB_AT(node, "rotation")->json) {
        plumb_node_fail(look_at, PLUMB_ERROR_INPUT, "give \"look_at\" or \"rotation\", not both");
    }
    const plumb_vec3 position = plumb_vec4_xyz(transform.columns[3]);
    if (!plumb_mat4_look_at(position, plumb_read_vec3(look_at, origin), &transform)) {
        plumb_node_fail(look_at, PLUMB_ERROR_INPUT, "this gives no direction from \"position\"");
    }
    return transform;
}

static plumb_camera read_camera(const plumb_node *node)
{
    plumb_read_object(node, plumb_camera_keys);
    plumb_camera camera = {.transform = read_aim(node)};
    camera.fov_degrees = plumb_read_between(PLUMB_AT(node, "fov"), 0.001, 179, 75);
    camera.ortho_size = plumb_read_positive(PLUMB_AT(node, "ortho_size"), 0);
    const plumb_node *near = PLUMB_AT(node, "near");
    camera.near =
        camera.ortho_size > 0 ? plumb_read_float(near, 0.05f) : plumb_read_positive(near, 0.05f);
    camera.far = plumb_read_positive(PLUMB_AT(node, "far"), 4000);
    if (camera.far <= camera.near) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "\"far\" must be greater than \"near\"");
    }
    return camera;
}

static plumb_vec3 read_linear_color(const plumb_node *node, float fallback_grey)
{
    const plumb_vec4 fallback = {fallback_grey, fallback_grey, fallback_grey, 1};
    return plumb_vec4_xyz(plumb_read_color(node, true, fallback));
}

static plumb_light read_light(const plumb_node *node, plumb_arena *arena)
{
    const plumb_node *type = PLUMB_AT(node, "type");
    plumb_read_object(node, plumb_light_keys);
    plumb_node_require(type);
    const plumb_mat4 transform = read_aim(node);
    const plumb_vec3 color = read_linear_color(PLUMB_AT(node, "color"), 1);
    plumb_light light = {
        .type = (plumb_light_type)plumb_read_choice(type, plumb_light_type_names, 0),
        .position = plumb_vec4_xyz(transform.columns[3]),
        .direction = plumb_vec3_scale(plumb_vec4_xyz(transform.columns[2]), -1),
    };
    light.color = plumb_vec3_scale(color, plumb_read_float(PLUMB_AT(node, "energy"), 1));
    light.specular = plumb_read_float(PLUMB_AT(node, "specular"),
                                      light.type == PLUMB_LIGHT_DIRECTIONAL ? 1 : 0.5f);
    light.range = plumb_read_positive(PLUMB_AT(node, "range"), 5);
    light.attenuation = plumb_read_float(PLUMB_AT(node, "attenuation"), 1);
    light.cos_angle =
        plumb_cos(plumb_radians(plumb_read_between(PLUMB_AT(node, "angle"), 0, 180, 45)));
    light.angle_attenuation = plumb_read_positive(PLUMB_AT(node, "angle_attenuation"), 1);
    light.shadow_settings = plumb_read_shadow(node, &light, &transform, arena);
    return light;
}

static void load_lights(plumb_shot *shot, const plumb_node *list)
{
    const size_t count = plumb_read_list(list);
    plumb_light *lights = plumb_node_need(list, PLUMB_NEW(&shot->arena, plumb_light, count));
    plumb_light_label *labels =
        plumb_node_need(list, PLUMB_NEW(&shot->arena, plumb_light_label, count));
    for (size_t i = 0; lights && labels && i < count && plumb_node_ok(list); i++) {
        const plumb_node *node = PLUMB_ITEM(list, i);
        lights[shot->frame.light_count] = read_light(node, &shot->arena);
        labels[shot->frame.light_count] =
            (plumb_light_label){plumb_read_string(PLUMB_AT(node, "name"), NULL), i};
        shot->frame.light_count += plumb_read_bool(PLUMB_AT(node, "visible"), true);
    }
    shot->frame.lights = lights;
    shot->frame.light_labels = labels;
}

static void read_target(const plumb_node *root, plumb_frame *frame)
{
    const plumb_node *size = PLUMB_AT(root, "size");
    if (size->json && json_array_size(size->json) != 2) {
        plumb_node_expected(size, "[width, height]");
    }
    frame->width = (int)plumb_read_integer(PLUMB_ITEM(size, 0), 1, PLUMB_MAX_IMAGE_SIZE, 640);
    frame->height = (int)plumb_read_integer(PLUMB_ITEM(size, 1), 1, PLUMB_MAX_IMAGE_SIZE, 360);
    const plumb_node *msaa = PLUMB_AT(root, "msaa");
    const double samples = msaa->json ? json_number_value(msaa->json) : 1;
    if (samples != 1 && samples != 4) {
        plumb_node_expected(msaa, "1 or 4");
    }
    frame->samples = samples == 4 ? 4 : 1;
}

void plumb_load_setting(plumb_loading *loading)
{
    const plumb_node *root = loading->root;
    plumb_frame *frame = &loading->shot->frame;
    read_target(root, frame);
    frame->time = (float)((double)plumb_read_float(PLUMB_AT(root, "time"), 0) +
                          plumb_film_seconds(loading->shot->film));
    frame->camera = read_camera(PLUMB_AT(root, "camera"));
    load_lights(loading->shot, PLUMB_AT(root, "lights"));
    plumb_load_environment(loading, PLUMB_AT(root, "environment"));
}

plumb_viewpoint plumb_read_viewpoint(const plumb_node *scene)
{
    const plumb_camera camera = read_camera(PLUMB_AT(scene, "camera"));
    const plumb_vec4 *axes = camera.transform.columns;
    return (plumb_viewpoint){plumb_vec4_xyz(axes[3]), plumb_vec3_scale(plumb_vec4_xyz(axes[2]), -1),
                             camera.ortho_size > 0};
}
