// Scenes whose answers can be worked out by hand: 16x8 pixels, one for each square metre, seen
// from 10 m. A quad at `x` and `z` with a width of `w` covers whole columns of pixels.
#ifndef PLUMB_TESTS_INSPECT_STAGE_H
#define PLUMB_TESTS_INSPECT_STAGE_H

#include "support/scratch.h"

#include <string.h>

#define FLAT(color) "{'shader': 'standard', 'params': {'unshaded': true, 'albedo': '" color "'}}"
#define GLASS(color)                                                                               \
    "{'shader': 'standard', 'params': {'unshaded': true, 'transparency': 'blend', 'albedo': "      \
    "'" color "'}}"
#define MATTE "{'shader': 'standard', 'params': {'specular': 0, 'diffuse_mode': 'lambert'}}"
#define SHADER(file) "{'shader': '" file "'}"

#define QUAD(name, material, x, z, w)                                                              \
    "{'name': '" name "', 'mesh': 'quad', 'material': " material ", 'position': [" #x ", 0, " #z   \
    "], 'scale': [" #w ", 8, 1]}"

// `more` is empty, or further keys after a comma. The text has ' for ".
static inline char *stage(const char *objects, const char *more)
{
    return format_text("{'size': [16, 8], 'camera': {'position': [0, 0, 10], 'ortho_size': 8, "
                       "'far': 20},\n'environment': {'background': '#000000'},\n"
                       "'objects': [%s]%s}",
                       objects, more);
}

// Writes it as a.scene.json.
static inline void write_stage(const char *objects, const char *more)
{
    char *text = stage(objects, more);
    scratch_write_json("a.scene.json", text);
}

// On a quad that fills the picture, `column` is a pixel's x, and `role` is column / 4.
static inline void write_columns_shader(void)
{
    scratch_write("columns.gdshader", "shader_type spatial;\n"
                                      "render_mode unshaded;\n"
                                      "uniform float gain = 1.0;\n"
                                      "void fragment() {\n"
                                      "    float shade;\n"
                                      "    float column = floor(UV.x * 16.0);\n"
                                      "    int role = int(column) / 4;\n"
                                      "    float rare;\n"
                                      "    if (role == 3) {\n"
                                      "        rare = 0.25;\n"
                                      "        shade = 1.0;\n"
                                      "    } else {\n"
                                      "        shade = gain * column / 16.0;\n"
                                      "    }\n"
                                      "    float depth = 1.0 / column;\n"
                                      "    ALBEDO = vec3(shade);\n"
                                      "}\n");
}

#define COLUMNS QUAD("wall", SHADER("columns.gdshader"), 0, 0, 16)

#endif
