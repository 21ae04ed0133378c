// Holds the lighting model to ref/godot's .gdshader originals. Those use GLSL's plain order of
// operations, and integrate what the port looks up, so a pixel may round the other way.
#include "godot/agreement.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

#define ORIGINALS PLUMB_SOURCE_DIR "/ref/godot/"

static plumb_image *render(const char *environment, const char *materials, const char *more_objects)
{
    const char *text = format_text(
        "{\"format\": 1, \"size\": [48, 48],"
        " \"camera\": {\"position\": [0, 0, 2], \"look_at\": [0, 0, 0], \"fov\": 30},"
        " \"environment\": {\"ambient\": \"#8090a0\", \"ambient_energy\": 0.1 %s},"
        " \"lights\": [{\"type\": \"directional\", \"position\": [2, 1, 1], \"look_at\": [0, 0, "
        "0]},"
        "  {\"type\": \"omni\", \"position\": [-1.5, 0, -0.5], \"color\": \"#4080ff\"}],"
        " \"materials\": {%s},"
        " \"objects\": [{\"name\": \"ball\", \"mesh\": \"sphere\", \"material\": \"ball\"} %s]}",
        environment, materials, more_objects);
    plumb_error err;
    plumb_scene *scene = NULL;
    plumb_image *image = NULL;
    cr_assert(plumb_scene_parse(text, scratch_path("a.scene.json"), &scene, &err) == PLUMB_OK &&
                  plumb_scene_render(test_context(), scene, NULL, &image, &err) == PLUMB_OK,
              "%s", err.message);
    plumb_scene_destroy(scene);
    return image;
}

static void expect_alike(plumb_image *port, plumb_image *original, const char *name)
{
    const agreement found = measure_agreement(port, original);
    cr_expect(found.max <= 1 && found.mean < 0.02, "%s: mean %.4f, max %d", name, found.mean,
              found.max);
    plumb_image_destroy(port);
    plumb_image_destroy(original);
}

static plumb_image *render_ball(const char *shader, const char *params)
{
    return render(
        "", format_text("\"ball\": {\"shader\": \"%s\", \"params\": {%s}}", shader, params), "");
}

// The original with no light(), so that the port lights it.
static const char *built_in_twin(const char *diffuse, const char *specular)
{
    char *text = read_test_file(ORIGINALS "lights.gdshader", NULL);
    *strstr(text, "void light()") = '\0';
    return scratch_write(
        format_text("%s-%s.gdshader", diffuse, specular),
        format_text("%srender_mode diffuse_%s, specular_%s;\n", text, diffuse, specular));
}

Test(originals, the_port_lights_as_the_light_function_does)
{
    static const char *const diffuse[] = {"lambert", "lambert_wrap", "burley", "toon"};
    static const char *const specular[] = {"schlick_ggx", "toon", "disabled"};
    for (size_t d = 0; d < PLUMB_COUNT(diffuse); d++) {
        for (size_t s = 0; s < PLUMB_COUNT(specular); s++) {
            const char *common = format_text(
                "\"diffuse_mode\": \"%s\", \"specular_mode\": \"%s\", \"metallic\": 0.6,"
                " \"albedo\": \"#d0a060\", \"roughness\": 0.6",
                diffuse[d], specular[s]);
            expect_alike(render_ball("standard", common),
                         render_ball(ORIGINALS "lights.gdshader", common), common);
            const char *rare =
                format_text("%s, \"rim\": 0.7, \"rim_tint\": 0.3, \"clearcoat\": 1,"
                            " \"clearcoat_roughness\": 1, \"backlight\": \"#208040\"",
                            common);
            expect_alike(render_ball(built_in_twin(diffuse[d], specular[s]), rare),
                         render_ball(ORIGINALS "lights.gdshader", rare), rare);
        }
    }
}

Test(originals, the_port_tonemaps_as_the_screen_shader_does)
{
    static const char *const curves[] = {"linear", "reinhard", "filmic", "aces", "agx"};
    const char *ball = "\"ball\": {\"shader\": \"standard\", \"params\": {\"roughness\": 0.4}}";
    const char *settings = "\"exposure\": 2.5, \"white\": 4";
    for (size_t i = 0; i < PLUMB_COUNT(curves); i++) {
        const char *materials = format_text("%s, \"curve\": {\"shader\": \"" ORIGINALS
                                            "tonemap.gdshader\", \"params\": {\"curve\": %zu, %s}}",
                                            ball, i, settings);
        expect_alike(
            render(format_text(", \"tonemap\": \"%s\", \"agx_white\": 4, %s", curves[i], settings),
                   ball, ""),
            render("", materials,
                   ", {\"name\": \"screen\", \"mesh\": \"quad\", \"material\": \"curve\"}"),
            curves[i]);
    }
}
