// A scene in which one unit is one pixel, so that every count is known.
#ifndef PLUMB_TESTS_JUDGE_STAGE_H
#define PLUMB_TESTS_JUDGE_STAGE_H

#include "cli/expect.h"

// `worn` is 1 on the left `wear` of a face. Line 10 runs only if `wear` is over 2.
#define WALL_SHADER                                                                                \
    "shader_type spatial;\n"                                                                       \
    "render_mode unshaded;\n"                                                                      \
    "uniform float wear = 0.0;\n"                                                                  \
    "void fragment() {\n"                                                                          \
    "  float role = UV.y < 0.5 ? 1.0 : 2.0;\n"                                                     \
    "  float threshold = role == 1.0 ? UV.x : 9.0;\n"                                              \
    "  float worn = step(threshold, wear);\n"                                                      \
    "  float dark = 0.5 * worn;\n"                                                                 \
    "  if (wear > 2.0) {\n"                                                                        \
    "    dark = 0.75;\n"                                                                           \
    "  }\n"                                                                                        \
    "  ALBEDO = vec3(1.0 - dark);\n"                                                               \
    "}\n"

// 64x32, with `wall`, 20x10 from (6, 11), and `crate`, 8x8 from (44, 12). `shader` is the wall's;
// `objects` start with a comma, and so do `members`. In them ' stands for ".
const char *write_stage(const char *name, const char *shader, const char *objects,
                        const char *members);

// The stage as a.scene.json, with WALL_SHADER as wall.gdshader.
void write_plain_stage(void);

// Replaces text in a file of the scratch folder, where it must be.
void edit(const char *name, const char *old, const char *replacement);

// A PNG of one colour.
void write_color(const char *name, const char *color);

#endif
