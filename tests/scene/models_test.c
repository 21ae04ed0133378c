#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>

// One triangle in a red material, under a node that is moved and mirrored; then `extras`.
static const char *write_model(const char *more_nodes, const char *roots, const char *extras)
{
    static const float corners[] = {0, 0, 0, 2, 0, 0, 0, 2, 0};
    scratch_write_bytes("model.bin", corners, sizeof corners);
    char *text = format_text(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [%s]}],"
        " 'nodes': [{'name': 'sail', 'mesh': 0, 'translation': [10, 0, 0], 'scale': [-1, 1, 1]}%s],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        " 'materials': [{'name': 'red', 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1], "
        "'metallicFactor': 0}}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', "
        "'min': [0, 0, 0], 'max': [2, 2, 0]}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'model.bin', "
        "'byteLength': 36}]%s}",
        roots, more_nodes, extras);
    return scratch_write_json("model.gltf", text);
}

static size_t count_red(const plumb_image *image)
{
    const uint8_t *pixels = image->pixels;
    size_t count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        count += pixels[4 * i] > pixels[4 * i + 1] + 60;
    }
    return count;
}

Test(models, keep_their_materials_and_names_unless_the_object_gives_its_own)
{
    write_model("", "0", "");
    const plumb_shot *shot =
        load_shot("{'materials': {'m': 'standard'}, 'objects': [{'mesh': 'model.gltf', 'position': "
                  "[0, 1, 0]},"
                  " {'name': 'mine', 'mesh': './model.gltf', 'material': 'm'}]}",
                  NULL);
    const plumb_draw *draws = shot->frame.draws;
    cr_expect_str_eq(drawn_material(shot, 0)->name, "red");
    cr_expect_str_eq(drawn_material(shot, 1)->name, "m");
    cr_expect_str_eq(draws[0].name, "sail");
    cr_expect_str_eq(draws[1].name, "mine");
    cr_expect_eq(draws[0].mesh, draws[1].mesh);
    EXPECT_FLOATS(&draws[0].sort_center, 9, 2, 0);
    EXPECT_FLOATS(&draws[0].sort_extent, 1, 1, 0);
}

Test(models, an_instance_places_the_whole_model_as_an_object_would)
{
    write_model("", "0", "");
    const char *scene = "{'size': [64, 64], 'camera': {'position': [0, 0, 3]},"
                        " 'environment': {'ambient': '#ffffff', 'ambient_energy': 1}, 'objects': "
                        "[{'mesh': 'model.gltf'}]}";
    const size_t alone = count_red(render_shot(
        load_shot(scene, WITH_SETS("objects.0.position=[-4.5,0,0]", "objects.0.scale=0.5"))));
    const size_t batched = count_red(render_shot(load_shot(
        scene, WITH_SETS("objects.0.instances=[{\"position\": [-4.5,0,0], \"scale\": 0.5}]"))));
    cr_expect(alone > 50 && batched == alone, "%zu and %zu", alone, batched);
    cr_expect_eq(load_shot(scene, WITH_SETS("objects.0.instances=[]"))->frame.draw_count, 0);
}

Test(models, one_opened_alone_is_framed_and_lit)
{
    const plumb_image *image = render_shot(load_shot_file(write_model("", "0", ""), NULL));
    const size_t pixels = (size_t)image->width * image->height;
    cr_expect(count_red(image) > pixels / 10 && count_red(image) < pixels / 3);
}

Test(models, lights_in_physical_units_are_dimmed_together)
{
    const char *path = write_model(", {'extensions': {'KHR_lights_punctual': {'light': 0}}}, "
                                   "{'extensions': {'KHR_lights_punctual': {'light': 1}}}",
                                   "0, 1, 2",
                                   ", 'extensionsUsed': ['KHR_lights_punctual'], 'extensions': "
                                   "{'KHR_lights_punctual': {'lights':"
                                   " [{'type': 'directional', 'intensity': 1000}, {'type': "
                                   "'directional', 'intensity': 250}]}}");
    const plumb_frame *frame = &load_shot_file(path, NULL)->frame;
    EXPECT_FLOATS(&frame->lights[0].color, 2);
    EXPECT_FLOATS(&frame->lights[1].color, 0.5);
}

Test(models, one_opened_alone_keeps_its_camera_and_lights)
{
    // The rotation is a third of a turn about (1, 1, 1): X to Y, Y to Z, and Z to X.
    const char *path =
        write_model(", {'camera': 0, 'translation': [1, 2, 3], 'rotation': [0.5, 0.5, 0.5, 0.5], "
                    "'extensions': {'KHR_lights_punctual': {'light': 0}}}",
                    "0, 1",
                    ", 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5235988, "
                    "'znear': 0.5, 'zfar': 9}}],"
                    " 'extensionsUsed': ['KHR_lights_punctual'], 'extensions': "
                    "{'KHR_lights_punctual': {'lights':"
                    " [{'type': 'spot', 'color': [1, 0.5, 0], 'range': 7, 'spot': "
                    "{'outerConeAngle': 1.0471976}}]}}");
    const plumb_frame *frame = &load_shot_file(path, WITH_SETS("lights.0.energy=2"))->frame;
    EXPECT_FLOATS(&frame->camera.transform, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 2, 3, 1);
    EXPECT_FLOATS(&frame->camera.fov_degrees, 30, 0, 0.5, 9);
    cr_assert_eq(frame->light_count, 1);
    EXPECT_FLOATS(&frame->lights[0].position, 1, 2, 3, -1, 0, 0, 2, 1, 0);
    EXPECT_FLOATS(&frame->lights[0].cos_angle, 0.5);
}
