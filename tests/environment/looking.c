#include "environment/looking.h"

#include "raster/renderer.h"
#include "scene/lookup.h"

plumb_vec3 light_along(plumb_vec3 towards, const char *rest)
{
    const plumb_shot *shot = load_shot(
        format_text("{'size': [1, 1], 'camera': {'look_at': [%.9g, %.9g, %.9g], 'fov': 0.1,"
                    " 'near': 1, 'far': 101}, %s}",
                    towards.x, towards.y, towards.z, rest),
        NULL);
    plumb_vec4 pixel;
    plumb_image target = {1, 1, PLUMB_RGBA_FLOAT, &pixel};
    plumb_renderer *renderer = NULL;
    plumb_error err;
    cr_assert(!plumb_renderer_create(plumb_registry_lighting(test_registry()), PLUMB_ISA_BEST, 1,
                                     &renderer, &err) &&
                  !plumb_renderer_draw(renderer, &shot->frame, &target, &err),
              "%s", err.message);
    plumb_renderer_destroy(renderer);
    return plumb_vec4_xyz(pixel);
}

void expect_within(double actual, double expected, double tolerance, int line)
{
    cr_expect(fabs(actual - expected) <= tolerance, "line %d: got %.7g, expected %.7g", line,
              actual, expected);
}
