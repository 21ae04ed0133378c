// Whole files through the command line, with their own camera and light.
#include "fixture.h"
#include "support/pixels.h"
#include "support/program.h"

// The level at the origin of a white, double-sided triangle, 2 m below a camera and a point light.
static int level_with(const char *node)
{
    fixture f = {0};
    ADD_FLOATS(&f, 3, -1, -1, 0, 1, -1, 0, 0, 1, 0);
    const char *path = write_glb(
        &f, format_text(
                "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}],"
                "'materials':[{'doubleSided':true,'pbrMetallicRoughness':{'metallicFactor':0}}],"
                "'nodes':[{'mesh':0,%s},{'camera':0,'translation':[0,0,2],"
                "'extensions':{'KHR_lights_punctual':{'light':0}}}],"
                "'cameras':[{'type':'perspective','perspective':{'yfov':0.1,'znear':1}}],"
                "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}}",
                node));
    const program_run run = run_plumbline("render %s --size 3x3 -o out.png", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    plumb_image *image = open_image(scratch_path("out.png"));
    const int level = ((const uint8_t *)image->pixels)[4 * 4];
    plumb_image_destroy(image);
    return level;
}

Test(picture, one_candela_lights_either_side_to_a_quarter_at_two_metres)
{
    static const char *const nodes[] = {"'scale':[1,1,1]", "'scale':[-1,1,1]", "'scale':[1,1,-1]",
                                        "'rotation':[0,1,0,0]"};
    // sRGB's 137 is a quarter, and the rough highlight adds up to 3%.
    for (size_t i = 0; i < PLUMB_COUNT(nodes); i++) {
        const int level = level_with(nodes[i]);
        cr_expect(level >= 137 && level <= 139, "%s gives %d", nodes[i], level);
    }
}
