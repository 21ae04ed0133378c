#include "stage.h"

const char *write_stage(const char *name, const char *shader, const char *objects,
                        const char *members)
{
    char *text = format_text(
        "{'format': 1, 'size': [64, 32], 'environment': {'background': '#000040'},\n"
        "'camera': {'position': [0, 0, 10], 'look_at': [0, 0, 0], 'ortho_size': 32},\n"
        "'materials': {'plaster': {'shader': '%s'},\n"
        " 'wood': {'shader': 'standard', 'params': {'albedo': '#804000', 'unshaded': true}},\n"
        " 'tinted': {'shader': 'standard',\n"
        "  'params': {'albedo': '#00ff0040', 'unshaded': true, 'transparency': 'blend'}}},\n"
        "'objects': [\n"
        " {'name': 'wall', 'mesh': 'quad', 'scale': [20, 10, 1], 'position': [-16, 0, 0],\n"
        "  'material': 'plaster'},\n"
        " {'name': 'crate', 'mesh': 'quad', 'scale': [8, 8, 1], 'position': [16, 0, 0],\n"
        "  'material': 'wood'}%s]%s}",
        shader, objects, members);
    return scratch_write_json(name, text);
}

void write_plain_stage(void)
{
    scratch_write("wall.gdshader", WALL_SHADER);
    write_stage("a.scene.json", "wall.gdshader", "", "");
}

void edit(const char *name, const char *old, const char *replacement)
{
    const char *text = read_test_file(scratch_path(name), NULL);
    const char *found = strstr(text, old);
    cr_assert(found, "%s lacks %s", name, old);
    scratch_write(
        name, format_text("%.*s%s%s", (int)(found - text), text, replacement, found + strlen(old)));
}

void write_color(const char *name, const char *color)
{
    write_flat_scene("color.json", color, NULL);
    cr_assert(run_plumbline("render color.json -o '%s'", scratch_path(name)).status == 0);
}
