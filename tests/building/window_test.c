#include "render.h"
#include "support/pixels.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <math.h>

// The red byte in the middle of a pane, seen from the origin. The batch's own node faces away and
// stands elsewhere, so a test made with its matrix gives the wrong answer.
static int pane(const char *view, double distance, double turn, const char *house)
{
    const char *text = format_text(
        "{\"format\": 1, \"size\": [9, 9],"
        "\"camera\": {\"position\": [0, 0, 0], \"look_at\": [0, 0, -1], \"fov\": 2},"
        "\"materials\": {\"pane\": {\"shader\": \"window\"}},"
        "\"objects\": [{\"mesh\": \"quad\", \"material\": \"pane\", \"params\": {%s},"
        "\"position\": [0, 0, -2], \"rotation\": [0, 180, 0], \"instances\": ["
        "{\"position\": [40, 0, 0]},"
        "{\"position\": [0, 0, %g], \"rotation\": [0, %g, 0], \"color\": [0.5, 1, 1, 1]}]}]}",
        house, distance - 2, turn - 180);
    plumb_image *image = render_scene(text, (plumb_shot_options){.view = view});
    const int red = red_at(image, 4, 4);
    plumb_image_destroy(image);
    return red;
}

Test(window, the_glow_fades_in_from_9_to_18_metres)
{
    for (int distance = 3; distance <= 21; distance++) {
        const double t = fmin(fmax((distance - 9) / 9.0, 0), 1);
        cr_expect_eq(pane("glow", distance, 0, ""), lround(255 * t * t * (3 - 2 * t)), "%d m",
                     distance);
    }
}

Test(window, each_instance_glows_on_its_own_outer_side_alone)
{
    cr_expect_eq(pane("glow", 20, 75, ""), 255);
    cr_expect_eq(pane("glow", 20, -75, ""), 255);
    cr_expect_eq(pane("glow", 20, 105, ""), 0);
    cr_expect_eq(pane("glow", 20, 180, ""), 0);
    cr_expect_eq(pane("fade", 20, 180, ""), 255, "the pane is drawn from behind too");
}

Test(window, the_glow_is_emitted_in_the_instances_colour)
{
    cr_expect_eq(pane(NULL, 20, 0, ""), lround(255 * encode_srgb(0.5)));
    cr_expect_eq(pane(NULL, 5, 0, ""), 0);
}

static int glow_in_house(const char *position, int yaw)
{
    return pane(
        "glow", 20, 0,
        format_text("\"house_position\": [%s], \"house_size\": [4, 3, 30], \"house_yaw\": %d",
                    position, yaw));
}

Test(window, there_is_no_glow_in_the_house_that_the_camera_stands_in)
{
    cr_expect_eq(glow_in_house("1.9, -2.9, -14.9", 0), 0);
    cr_expect_eq(glow_in_house("2.1, -1, -10", 0), 255, "beside it");
    cr_expect_eq(glow_in_house("0, -1, -15.1", 0), 255, "before it");
    cr_expect_eq(glow_in_house("0, -3.1, -10", 0), 255, "above it");
    cr_expect_eq(glow_in_house("0, 0.1, -10", 0), 255, "below it");
}

// A turn of 45 degrees takes the house's +z to the world's +x and +z.
Test(window, the_house_turns_as_a_node_does)
{
    cr_expect_eq(glow_in_house("-7, -1, -7", 45), 0);
    cr_expect_eq(glow_in_house("-7, -1, -7", -45), 255);
}
