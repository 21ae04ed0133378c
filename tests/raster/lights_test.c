#include "raster/stage.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    LIGHTS = 40,
    WIDTH = 150,
    HEIGHT = 90,
};

// Godot's omni light with no falloff but its range, on a matte white wall at z = -5.
static double diffuse_on_wall(const plumb_light *light, int x, int y)
{
    const double dx = light->position.x - (x + 0.5 - 0.5 * WIDTH) * 10 / HEIGHT;
    const double dy = light->position.y - (0.5 * HEIGHT - y - 0.5) * 10 / HEIGHT;
    const double dz = light->position.z + 5;
    const double distance = sqrt(dx * dx + dy * dy + dz * dz);
    return pow(fmax(1 - pow(distance / light->range, 4), 0), 2) * dz / distance;
}

Test(lights, culling_drops_no_light_that_reaches_a_pixel)
{
    dice d = {5, 0};
    plumb_light lights[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) {
        lights[i] = (plumb_light){.type = PLUMB_LIGHT_OMNI, .color = {1, 1, 1}};
        lights[i].position.x = roll(&d, -10, 10);
        lights[i].position.y = roll(&d, -6, 6);
        lights[i].position.z = roll(&d, -4.9f, -4);
        lights[i].range = roll(&d, 0.3f, 3);
    }
    stage *s = stage_create(WIDTH, HEIGHT);
    s->frame.lights = lights;
    s->frame.light_count = LIGHTS;
    const actor wall = stage_add_rectangle(s, (plumb_vec2){-10, 10}, (plumb_vec2){10, -10}, -5,
                                           (plumb_vec4){1, 1, 1, 1});
    place_in_world(wall);
    wall.state->modes = 0;
    wall.state->specular = PLUMB_SPECULAR_DISABLED;
    stage_draw(s);
    double worst = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double expected = 0;
        for (int k = 0; k < LIGHTS; k++) {
            expected += diffuse_on_wall(&lights[k], i % WIDTH, i / WIDTH);
        }
        worst = fmax(worst, fabs(stage_pixel(s, i, 0).x - expected));
    }
    cr_expect_gt(stage_total(s), 1000);
    cr_expect_lt(worst, 1e-4);
    stage_destroy(s);
}
