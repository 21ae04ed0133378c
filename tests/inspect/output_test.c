// `inspect`, and the formats that `render` saves.
#include "cli/expect.h"
#include "inspect/stage.h"
#include "plumbline/image.h"
#include "support/pixels.h"

#include <stdint.h>

static plumb_image *rendered(const char *name, const char *arguments, plumb_pixel_format format)
{
    expect_output(run_plumbline("render a.scene.json -o %s %s", name, arguments), 0, "");
    plumb_image *image = open_image(scratch_path(name));
    cr_assert_eq(image->format, format);
    return image;
}

Test(render, saves_a_value_as_data_in_every_format)
{
    write_columns_shader();
    write_stage(COLUMNS, "");
    plumb_image *bytes = rendered("a.png", "--view shade", PLUMB_RGBA8);
    plumb_image *words = rendered("b.png", "--view rare --linear", PLUMB_RGBA16);
    plumb_image *floats = rendered("c.hdr", "--view column", PLUMB_RGBA_FLOAT);
    for (size_t x = 0; x < 16; x++) {
        const uint16_t *word = (uint16_t *)words->pixels + 4 * x;
        cr_expect_eq(((uint8_t *)bytes->pixels)[4 * x], x < 12 ? (255 * x + 8) / 16 : 255);
        cr_expect(x < 12 ? word[1] == 0 && word[3] == 0 : word[1] == 16384 && word[3] == 65535);
        cr_expect_eq(((float *)floats->pixels)[4 * x + 2], (float)x);
    }
    plumb_image_destroy(bytes);
    plumb_image_destroy(words);
    plumb_image_destroy(floats);
}

Test(render, saves_linear_light_before_the_tonemap)
{
    write_stage(QUAD("lamp",
                     "{'shader': 'standard', 'params': {'emission': '#ff0000',"
                     " 'emission_energy': 12}}",
                     0, 0, 16),
                "");
    plumb_image *image = rendered("a.HDR", "--set environment.tonemap=aces", PLUMB_RGBA_FLOAT);
    cr_expect_eq(((float *)image->pixels)[0], 12.0f);
    plumb_image_destroy(image);
}

Test(inspect, lists_the_shot_with_its_changes)
{
    write_columns_shader();
    write_stage(COLUMNS, ", 'lights': [{'type': 'omni'}]");
    expect_json(run_plumbline("inspect a.scene.json --json --set lights.0.energy=2"), 0,
                "'objects': [{'name': 'wall', 'rotation': [0, 0, 0]}], 'buildings': [],"
                "'lights': [{'type': 'omni', 'energy': 2, 'range': 5}],"
                "'parts': [{'object': 'wall', 'shader': 'columns.gdshader', 'primitives': 2}]");
    expect_output(run_plumbline("inspect a.scene.json"), 0, "value:depth");
}

Test(inspect, fills_in_the_defaults_that_the_loader_uses)
{
    write_stage("{'mesh': 'sphere'}, " QUAD("wall", MATTE, 0, -2, 16),
                ", 'lights': [{'type': 'spot'}, {'type': 'omni', 'position': [1, 1, 1]}]");
    json_t *listed = json_loads(run_plumbline("inspect a.scene.json --json").out, 0, NULL);
    json_t *scene = json_load_file(scratch_path("a.scene.json"), 0, NULL);
    json_object_set(scene, "objects", json_object_get(listed, "objects"));
    json_object_set(scene, "lights", json_object_get(listed, "lights"));
    cr_assert_eq(json_dump_file(scene, scratch_path("b.scene.json"), 0), 0);
    expect_json(run_plumbline("render a.scene.json -o a.png --json"), 0, "'blank': false");
    expect_output(run_plumbline("render b.scene.json -o b.png"), 0, "");
    cr_expect_eq(run_plumbline("diff a.png b.png").status, 0);
    json_decref(listed);
    json_decref(scene);
}
