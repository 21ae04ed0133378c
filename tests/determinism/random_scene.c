#include "determinism/random_scene.h"

#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>

// `tiny` is denormal, and shows in the picture only if denormals are kept.
static const char shader[] =
    "shader_type spatial;\n"
    "uniform float tiny = 1.0;\n"
    "void vertex() { VERTEX += NORMAL * 0.05 * sin(VERTEX.y * 9.0); }\n"
    "void fragment() {\n"
    "    float chaos = fract(sin(dot(UV, vec2(12.9898, 78.233))) * 43758.5453);\n"
    "    if (chaos < 0.1) { discard; }\n"
    "    ALBEDO = vec3(chaos, fwidth(UV.x) * 9.0, (UV.y * tiny) * 1e30 * 1e10);\n"
    "}\n";

static const char materials[] =
    "\"m0\": {\"shader\": \"standard\", \"params\": {\"albedo\": \"#d8a070\", \"roughness\": "
    "0.35}},"
    "\"m1\": {\"shader\": \"standard\", \"params\": {\"metallic\": 0.8, \"roughness\": 0.45}},"
    "\"m2\": {\"shader\": \"standard\","
    "         \"params\": {\"albedo\": \"#40a0ff80\", \"transparency\": \"blend\"}},"
    "\"m3\": {\"shader\": \"chaos.gdshader\", \"params\": {\"tiny\": 1e-40}},"
    "\"wall\": {\"shader\": \"building\", \"params\": {\"wear\": 0.47}}";

// A number from `low` to `high` hundredths, written without the locale's help.
static const char *number(uint32_t *state, int low, int high)
{
    *state = *state * 1664525U + 1013904223U;
    return format_text("%d.0e-2", low + (int)((*state >> 8) % (uint32_t)(high - low + 1)));
}

static const char *vector(uint32_t *state, int low, int high)
{
    const char *x = number(state, low, high);
    const char *y = number(state, low, high);
    return format_text("[%s, %s, %s]", x, y, number(state, low, high));
}

const char *random_scene(uint32_t seed)
{
    static const char *const tonemaps[] = {"linear", "reinhard", "filmic", "aces"};
    scratch_write("chaos.gdshader", shader);
    uint32_t state = seed;
    const char *objects =
        "{\"mesh\": \"room\", \"material\": \"wall\", \"position\": [0, -1.5, 0]}";
    for (int i = 0; i < 12; i++) {
        const char *position = vector(&state, -120, 80);
        const char *rotation = vector(&state, 0, 36000);
        objects = format_text("%s, {\"mesh\": \"%s\", \"material\": \"m%d\", \"position\": %s,"
                              " \"rotation\": %s, \"scale\": %s}",
                              objects, i % 3 ? "box" : "sphere", i % 4, position, rotation,
                              vector(&state, 20, 80));
    }
    const char *lamp = vector(&state, -140, 140);
    return format_text("{\"format\": 1, \"size\": [151, 99], \"msaa\": %d,"
                       " \"camera\": {\"position\": [0.3, 0.2, 1.9], \"look_at\": %s},"
                       " \"environment\": {\"ambient\": \"#8090c0\", \"ambient_energy\": 0.3, "
                       "\"tonemap\": \"%s\"},"
                       " \"lights\": [{\"type\": \"omni\", \"position\": %s, \"range\": 4.5},"
                       "   {\"type\": \"spot\", \"position\": [1, 1, 1.5], \"look_at\": [0, 0, 0], "
                       "\"angle\": 33.3}],"
                       " \"materials\": {%s}, \"objects\": [%s]}",
                       seed % 2 ? 4 : 1, vector(&state, -20, 20), tonemaps[seed % 4], lamp,
                       materials, objects);
}

plumb_image *draw_scene_text(const char *text, plumb_context_options options)
{
    plumb_registry *registry = new_registry();
    plumb_context *context = NULL;
    plumb_scene *scene = NULL;
    plumb_image *image = NULL;
    plumb_error err;
    cr_assert(plumb_context_create(registry, &options, &context, &err) == PLUMB_OK &&
                  plumb_scene_parse(text, scratch_path("a.scene.json"), &scene, &err) == PLUMB_OK &&
                  plumb_scene_render(context, scene, NULL, &image, &err) == PLUMB_OK,
              "%s", err.message);
    plumb_scene_destroy(scene);
    plumb_context_destroy(context);
    plumb_registry_destroy(registry);
    return image;
}
