// The ports in ref/display, against answers worked out here.
#include "film/scenes.h"
#include "plumbline/film.h"

#include <math.h>

// The mean of a value's first component over a region of the shot.
static double mean_of(const plumb_shot *shot, const char *value, plumb_region region)
{
    plumb_stats *stats = NULL;
    plumb_error err;
    const plumb_stats_query query = {.value = value, .region = region};
    cr_assert_eq(plumb_shot_stats(test_context(), shot, &query, &stats, &err), PLUMB_OK, "%s",
                 err.message);
    const double mean = stats->all.of[0].mean;
    plumb_stats_destroy(stats);
    return mean;
}

Test(ghosting, decays_by_its_factor_all_the_way_to_black)
{
    const double factors[] = {0.5, 0.7, 0.95};
    for (size_t i = 0; i < PLUMB_COUNT(factors); i++) {
        const char *scene =
            format_text("{'size': [2, 2], 'passes': [{'material': {'shader': 'ghosting', 'params':"
                        " {'previous': 'previous_frame', 'persistence': %g}}}],"
                        " 'film': {'frames': 80, 'fps': 1, 'tracks': {'environment.background':"
                        " [[0, '#ffffff'], [1, '#000000']]}}}",
                        factors[i]);
        int level = pixel_at(render_shot(load_shot(scene, NULL)), 0, 0)[0];
        cr_assert_eq(level, 255);
        for (int frame = 1; level > 0; frame++) {
            const int next = pixel_at(render_shot(load_shot(scene, AT_FRAME(frame))), 0, 0)[0];
            cr_assert(next <= level * factors[i] && next >= level * factors[i] - 1.001,
                      "%d after %d", next, level);
            level = next;
        }
    }
}

// A board of fine print 6 m away, where a pixel spans 6 of its texels, and a camera that drifts by
// an eighth of a pixel a frame. Gives the root mean square change of a pixel from frame to frame.
static double shimmer(double blur_growth)
{
    enum {
        SIDE = 24,
        FRAMES = 9
    };
    const char *print = "";
    for (int line = 0; line < 22; line++) {
        print = format_text("%s%.36s\\n", print,
                            &"Pack my box with five dozen liquor jugs, and 0123456789 more"[line]);
    }
    const char *scene = format_text(
        "{'size': [24, 24], 'camera': {'position': [0, 0, 6], 'fov': 7.153},"
        " 'objects': [{'mesh': 'quad', 'scale': 1.25, 'material': {'shader': 'display', 'params': {"
        "  'picture': {'text': '%s', 'size': [240, 240], 'monospace': true},"
        "  'blur_start': 0, 'blur_growth': %g}}}],"
        " 'film': {'frames': 9, 'fps': 8, 'tracks': {'camera.position.0': [[0, 0], [1, "
        "0.03125]]}}}",
        print, blur_growth);
    double sum = 0, before[SIDE * SIDE] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        const plumb_image *image = render_shot(load_shot(scene, AT_FRAME(frame)));
        for (int i = 0; i < SIDE * SIDE; i++) {
            const double level = pixel_at(image, i, 0)[0];
            sum += frame ? (level - before[i]) * (level - before[i]) : 0;
            before[i] = level;
        }
    }
    return sqrt(sum / ((FRAMES - 1) * SIDE * SIDE));
}

Test(display, blur_cuts_shimmer_at_a_distance)
{
    const double sharp = shimmer(0), blurred = shimmer(1);
    cr_log_info("shimmer: %.1f levels sharp, %.1f blurred", sharp, blurred);
    cr_expect(sharp > 40 && blurred < sharp / 2, "%g, then %g", sharp, blurred);
}

static const char *facing(const char *shader, const char *params)
{
    return format_text("{'size': [64, 64], 'camera': {'position': [0, 0, 3], 'ortho_size': 1},"
                       " 'film': {'frames': 99, 'fps': 10}, 'objects': [{'mesh': 'quad',"
                       " 'material': {'shader': '%s', 'params': {%s}}}]}",
                       shader, params);
}

Test(display, spread_grows_with_depth_up_to_its_limit)
{
    const char *scene = facing("display", "'blur_start': 1, 'blur_growth': 3, 'blur_limit': 10");
    const double depths[] = {0.5, 3, 9}, spreads[] = {0, 6, 10};
    for (size_t i = 0; i < PLUMB_COUNT(depths); i++) {
        const char *set = format_text("camera.position.2=%g", depths[i]);
        cr_expect_float_eq(mean_of(load_shot(scene, WITH_SETS(set)), "spread", (plumb_region){0}),
                           spreads[i], 1e-4);
    }
}

Test(display, blur_keeps_the_pictures_light)
{
    // The L has 10 dots of 4x4 texels.
    const char *scene = facing("display", "'picture': {'text': 'L', 'size': [64, 64], 'scale': 4}");
    cr_expect_float_eq(mean_of(load_shot(scene, NULL), "blurred", (plumb_region){0}),
                       10.0 * 16 / (64 * 64), 1e-4);
}

static plumb_region row(int y)
{
    return (plumb_region){0, y, 64, 1};
}

Test(terminal, odd_and_even_lines_take_turns)
{
    // Five pixels to a line, so rows 2, 7 and 12 are the middles of lines 0, 1 and 2.
    const char *scene = facing("terminal", "'curvature': 0, 'line_count': 12.8, 'field_rate': 10");
    for (int field = 0; field < 3; field++) {
        const plumb_shot *shot = load_shot(scene, AT_FRAME(field));
        for (int line = 0; line < 3; line++) {
            cr_expect_float_eq(mean_of(shot, "lines", row(2 + 5 * line)), (line + field + 1) % 2,
                               1e-4);
        }
    }
}

Test(terminal, lines_finer_than_pixels_fade_to_their_mean)
{
    const plumb_shot *shot = load_shot(facing("terminal", "'line_count': 100"), NULL);
    cr_expect_float_eq(mean_of(shot, "lines", row(30)), 0.5, 1e-6);
}

Test(terminal, the_retrace_rolls_down_at_its_rate)
{
    const char *scene = facing("terminal", "'curvature': 0, 'retrace_rate': 0.5");
    const int frames[] = {5, 10, 35}, beam_rows[] = {16, 32, 48};
    for (size_t i = 0; i < PLUMB_COUNT(frames); i++) {
        const plumb_shot *shot = load_shot(scene, AT_FRAME(frames[i]));
        cr_expect_gt(mean_of(shot, "retrace", row(beam_rows[i] - 2)), 0.75);
        cr_expect_lt(mean_of(shot, "retrace", row(beam_rows[i])), 0.001);
    }
}

Test(projector, the_image_grows_with_distance_and_dims_by_its_square)
{
    static const plumb_region middle = {31, 31, 2, 2};
    for (int distance = 1; distance <= 2; distance++) {
        const plumb_shot *shot =
            load_shot(facing("projector", format_text("'lens': [0, 0, %d], 'target': [0, 0, %d],"
                                                      " 'throw_ratio': 2.5, 'picture': 'test_card'",
                                                      distance, distance - 1)),
                      NULL);
        // The frame's soft edge is half lit at 0.49 of its size.
        const double width = 0.98 * distance / 2.5;
        cr_expect_float_eq(mean_of(shot, "gate", (plumb_region){0}), width * width * 360 / 640,
                           0.006);
        cr_expect_float_eq(mean_of(shot, "beam", middle), 1.0 / (distance * distance), 1e-3);
        // The card's red rises to the right, and its green downwards.
        const plumb_image *image = render_shot(shot);
        cr_expect_gt(pixel_at(image, 40, 32)[0], pixel_at(image, 24, 32)[0]);
        cr_expect_gt(pixel_at(image, 32, 36)[1], pixel_at(image, 32, 28)[1]);
    }
}

Test(projector, lights_nothing_behind_its_lens)
{
    const plumb_shot *shot = load_shot(facing("projector", "'target': [0, 0, 5]"), NULL);
    cr_expect_eq(mean_of(shot, "beam", (plumb_region){0}), 0);
}
