// Shadows against geometry. The camera looks straight down on a floor, and the casters are not
// drawn, so each pixel is a known point of the floor.
#include "raster/pipeline.h"
#include "raster/shadows.h"
#include "scene/context.h"
#include "support/isas.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum {
    SIZE = 96,
    PIXELS = SIZE * SIZE,
};

#define FLOOR_METRES 6.0f
// More than the biases and the filter move an edge by.
#define MARGIN_METRES 0.12f

typedef struct picture {
    uint32_t pixels[PIXELS];
} picture;

static const plumb_shot *load_floor(const char *lights, const char *casters)
{
    return load_shot(
        format_text("{'size': [%d, %d], 'lights': [%s],"
                    " 'camera': {'position': [0, 5, 0], 'look_at': [0, 0, 0], 'ortho_size': 6,"
                    "            'far': 8},"
                    " 'environment': {'ambient': '#ffffff', 'ambient_energy': 0.05},"
                    " 'objects': [{'mesh': {'shape': 'plane', 'size': [9, 9]}}, %s]}",
                    SIZE, SIZE, lights, casters),
        NULL);
}

static picture picture_of(const plumb_image *image)
{
    picture kept;
    memcpy(kept.pixels, image->pixels, sizeof kept.pixels);
    return kept;
}

static picture draw_floor(const char *lights, const char *casters)
{
    return picture_of(render_shot(load_floor(lights, casters)));
}

static int count_differences(const picture *a, const picture *b)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        count += a->pixels[i] != b->pixels[i];
    }
    return count;
}

static plumb_vec3 floor_at(int pixel)
{
    const int row = pixel / SIZE;
    return (plumb_vec3){(((float)(pixel % SIZE) + 0.5f) / SIZE - 0.5f) * FLOOR_METRES, 0,
                        (((float)row + 0.5f) / SIZE - 0.5f) * FLOOR_METRES};
}

static const char *text_of(plumb_vec3 v)
{
    return format_text("[%.9g, %.9g, %.9g]", (double)v.x, (double)v.y, (double)v.z);
}

// Aimed at the middle of the floor.
static const char *light_at(const char *type, plumb_vec3 position, const char *keys)
{
    return format_text("{'type': '%s', 'position': %s, 'look_at': [0, 0, 0], 'range': 15,"
                       " 'angle': 60, %s}",
                       type, text_of(position), keys);
}

static const char *ball_at(plumb_vec3 center)
{
    return format_text("{'mesh': 'sphere', 'position': %s, 'cast_shadow': 'shadows_only'}",
                       text_of(center));
}

static plumb_vec3 towards_light(const char *type, plumb_vec3 position, plumb_vec3 from)
{
    const bool parallel = strcmp(type, "directional") == 0;
    return plumb_vec3_normalize(parallel ? position : plumb_vec3_sub(position, from));
}

// `clearance` is how far each pixel's ray to the light passes from the casters, or is negative.
static void expect_shadow(const char *type, plumb_vec3 position, const char *casters,
                          const float clearance[PIXELS])
{
    const picture lit = draw_floor(light_at(type, position, "'shadow': false"), casters);
    const picture dark = draw_floor("", casters);
    const picture actual = draw_floor(light_at(type, position, "'shadow': true"), casters);
    int clear = 0;
    int blocked = 0;
    for (int i = 0; i < PIXELS; i++) {
        if (fabsf(clearance[i]) < MARGIN_METRES) {
            continue;
        }
        const picture *wanted = clearance[i] > 0 ? &lit : &dark;
        *(clearance[i] > 0 ? &clear : &blocked) += lit.pixels[i] != dark.pixels[i];
        cr_assert_eq(actual.pixels[i], wanted->pixels[i], "%s at %s: pixel %d, %d, clearance %g",
                     type, text_of(position), i % SIZE, i / SIZE, (double)clearance[i]);
    }
    cr_expect(clear > 50 && blocked > 50, "%s: %d clear and %d blocked", type, clear, blocked);
}

static const char *const light_types[] = {"directional", "omni", "spot"};

static float between(uint32_t seed, uint32_t index, float low, float high)
{
    return low + (high - low) * plumb_random(seed, index);
}

Test(shadows, a_ball_shades_the_points_whose_rays_it_blocks)
{
    for (uint32_t seed = 0; seed < 18; seed++) {
        const char *type = light_types[seed % 3];
        const plumb_vec3 light = {between(seed, 0, -2, 2), between(seed, 1, 3, 5),
                                  between(seed, 2, -2, 2)};
        const plumb_vec3 ball = {between(seed, 3, -0.7f, 0.7f), between(seed, 4, 0.9f, 1.3f),
                                 between(seed, 5, -0.7f, 0.7f)};
        float clearance[PIXELS];
        for (int i = 0; i < PIXELS; i++) {
            const plumb_vec3 ray = towards_light(type, light, floor_at(i));
            const plumb_vec3 to_ball = plumb_vec3_sub(ball, floor_at(i));
            clearance[i] = plumb_vec3_length(plumb_vec3_cross(ray, to_ball)) - 0.5f;
        }
        expect_shadow(type, light, ball_at(ball), clearance);
    }
}

Test(shadows, light_comes_through_a_window_only)
{
    // A wall 1 cm thick at x = -3.2, open from y = 1 to 2 and from z = -0.5 to 0.5.
    const char *wall = "{'mesh': 'box', 'position': [-3.2, 0, 0], 'cast_shadow': 'shadows_only',"
                       " 'instances': [{'position': [0, 0, 0], 'scale': [0.01, 2, 40]},"
                       "  {'position': [0, 12, 0], 'scale': [0.01, 20, 40]},"
                       "  {'position': [0, 1.5, 10.5], 'scale': [0.01, 1, 20]},"
                       "  {'position': [0, 1.5, -10.5], 'scale': [0.01, 1, 20]}]}";
    const plumb_vec3 light = {-6, 3.5f, 0.8f};
    for (size_t type = 0; type < PLUMB_COUNT(light_types); type++) {
        float clearance[PIXELS];
        for (int i = 0; i < PIXELS; i++) {
            const plumb_vec3 ray = towards_light(light_types[type], light, floor_at(i));
            const plumb_vec3 on_wall =
                plumb_vec3_add(floor_at(i), plumb_vec3_scale(ray, (-3.2f - floor_at(i).x) / ray.x));
            clearance[i] = 0.5f - fmaxf(fabsf(on_wall.y - 1.5f), fabsf(on_wall.z));
        }
        expect_shadow(light_types[type], light, wall, clearance);
    }
}

static const plumb_vec3 overhead = {1, 4, 0.5f};

static const char *one_of_each(void)
{
    return format_text("%s, %s, %s", light_at("directional", overhead, "'shadow': true"),
                       light_at("omni", (plumb_vec3){-1, 3, 1}, "'shadow': true"),
                       light_at("spot", (plumb_vec3){0, 3, -2}, "'shadow': true"));
}

Test(shadows, opacity_is_the_share_of_the_light_that_is_taken)
{
    const char *ball = ball_at((plumb_vec3){0.25f, 1, 0.125f});
    const int middle = SIZE / 2 * SIZE + SIZE / 2;
    for (size_t i = 0; i < PLUMB_COUNT(light_types); i++) {
        const picture faint = draw_floor(
            light_at(light_types[i], overhead, "'shadow': true, 'shadow_opacity': 0.75"), ball);
        const picture dim = draw_floor(light_at(light_types[i], overhead, "'energy': 0.25"), ball);
        cr_expect_eq(faint.pixels[middle], dim.pixels[middle], "%s", light_types[i]);
    }
}

static picture draw_frame(const plumb_frame *frame, plumb_context_options options)
{
    plumb_error err;
    plumb_context *context = NULL;
    plumb_image *image = NULL;
    cr_assert_eq(plumb_context_create(test_registry(), &options, &context, &err), PLUMB_OK);
    cr_assert_eq(plumb_image_create(SIZE, SIZE, PLUMB_RGBA8, &image, &err), PLUMB_OK);
    cr_assert_eq(plumb_renderer_draw(context->renderer, frame, image, &err), PLUMB_OK, "%s",
                 err.message);
    const picture drawn = picture_of(image);
    plumb_image_destroy(image);
    plumb_context_destroy(context);
    return drawn;
}

static const char *ring_and_lattice(void)
{
    scratch_write("lattice.gdshader", "shader_type spatial;\n"
                                      "void fragment() { if (fract(UV.x * 9.0) < 0.5) discard; }");
    return "{'mesh': 'torus', 'position': [0, 1, 0], 'rotation': [30, 0, 10]},"
           "{'mesh': 'plane', 'position': [-1, 0.7, 1], 'material': {'shader': "
           "'lattice.gdshader'}}";
}

Test(shadows, no_instruction_set_or_thread_count_shows)
{
    const plumb_shot *shot = load_floor(one_of_each(), ring_and_lattice());
    const picture wanted = picture_of(render_shot(shot));
    FOR_EACH_ISA(isa)
    {
        for (int threads = 1; threads <= 5; threads += 4) {
            const picture actual = draw_frame(&shot->frame, (plumb_context_options){threads, isa});
            cr_expect_eq(count_differences(&actual, &wanted), 0, "%s on %d threads",
                         plumb_isa_name(isa), threads);
        }
    }
}

Test(shadows, drawing_whole_maps_gives_what_drawing_the_sampled_tiles_does)
{
    // It lies under the floor, and its triangles are too many to keep for each map.
    const char *ballast = "{'mesh': {'shape': 'plane', 'subdivide_width': 1000,"
                          " 'subdivide_depth': 1000}, 'scale': [3, 1, 3],"
                          " 'position': [0, -0.3, 0], 'cast_shadow': 'shadows_only'}";
    const picture lazy = draw_floor(one_of_each(), ring_and_lattice());
    cr_expect_eq(plumb_shadows_drawn_whole(test_context()->renderer->shadows), 0);
    const picture whole =
        draw_floor(one_of_each(), format_text("%s, %s", ring_and_lattice(), ballast));
    cr_expect_gt(plumb_shadows_drawn_whole(test_context()->renderer->shadows), 0);
    cr_expect_eq(count_differences(&lazy, &whole), 0);
}

Test(shadows, a_light_shown_alone_keeps_the_map_that_it_has_among_the_others)
{
    const char *lights =
        format_text("%s, %s", light_at("directional", overhead, "'shadow': true, 'energy': 0"),
                    light_at("directional", overhead, "'shadow': true"));
    const plumb_shot *shot = load_floor(lights, ring_and_lattice());
    const picture among_others = picture_of(render_shot(shot));
    const plumb_subject alone = plumb_subject_lit_by(&(plumb_subject){.frame = shot->frame}, 1, 1);
    const picture actual = draw_frame(&alone.frame, (plumb_context_options){0});
    cr_expect_eq(count_differences(&actual, &among_others), 0);
}

Test(shadows, a_nudge_moves_a_few_pixels_of_the_edges)
{
    plumb_frame frame = load_floor(one_of_each(), ring_and_lattice())->frame;
    const picture still = draw_frame(&frame, (plumb_context_options){0});
    static const plumb_shadow_nudge nudges[] = {{.casters = {0.1f, -0.1f}},
                                                {.lookup = {0.1f, -0.1f, 1.5f}}};
    for (size_t i = 0; i < PLUMB_COUNT(nudges); i++) {
        frame.shadow_nudge = nudges[i];
        const picture nudged = draw_frame(&frame, (plumb_context_options){0});
        const int moved = count_differences(&still, &nudged);
        cr_expect(moved > 0 && moved < PIXELS / 10, "nudge %zu moved %d", i, moved);
    }
}

Test(shadows, a_shader_that_fails_in_a_shadow_pass_fails_the_frame)
{
    scratch_write(
        "stuck.gdshader",
        "shader_type spatial;\n"
        "void fragment() { float x = UV.x; while (IN_SHADOW_PASS && x < 2.0) { x *= 0.5; }"
        " if (x > 5.0) discard; }");
    const plumb_shot *shot = load_floor(
        one_of_each(),
        "{'mesh': 'plane', 'position': [0, 1, 0], 'material': {'shader': 'stuck.gdshader'}}");
    plumb_error err = {0};
    plumb_image *image = NULL;
    cr_expect_neq(plumb_shot_render(test_context(), shot, &image, &err), PLUMB_OK);
    cr_expect_not_null(strstr(err.message, "stuck.gdshader:2"), "%s", err.message);
}

Test(shadows, a_spot_too_wide_for_a_map_is_refused)
{
    expect_refusal("{'lights': [{'type': 'spot', 'angle': 90, 'shadow': true}]}", NULL,
                   "no shadow map for a spot of 90 degrees or more");
}

Test(shadows, extreme_lights_draw_alike_everywhere)
{
    static const char *const lights[] = {
        "'type': 'spot', 'angle': 0",
        "'type': 'spot', 'angle': 89.999",
        "'type': 'omni', 'range': 0.025",
        "'type': 'omni', 'range': 1e30",
        "'type': 'omni', 'shadow_blur': 0",
        "'type': 'directional', 'directional_shadow_max_distance': 0",
    };
    for (size_t i = 0; i < PLUMB_COUNT(lights); i++) {
        const plumb_shot *shot = load_floor(
            format_text("{%s, 'shadow': true, 'position': [0, 2, 0], 'rotation': [-90, 0, 0]}",
                        lights[i]),
            ring_and_lattice());
        const picture widest = picture_of(render_shot(shot));
        const picture narrowest =
            draw_frame(&shot->frame, (plumb_context_options){1, PLUMB_ISA_BASELINE});
        cr_expect_eq(count_differences(&widest, &narrowest), 0, "%s", lights[i]);
    }
}
