// A 32x16 frame that one quad fills, drawn with a shader that a test writes.
#ifndef PLUMB_TESTS_HAZARDS_PLANTED_H
#define PLUMB_TESTS_HAZARDS_PLANTED_H

#include "cli/expect.h"

#define QUAD "{'mesh': 'quad', 'scale': [4, 2, 1], 'material': 'planted'}"

// In front of the 12 columns at the left.
#define WALL                                                                                       \
    "{'mesh': 'quad', 'position': [-1.25, 0, 0.5], 'scale': [1.5, 2, 1], 'material': 'wall'}"

// `objects` and `more` have ' for ". `more` is further keys, each after a comma.
static inline void write_planted(const char *shader, const char *objects, const char *more)
{
    char *scene =
        format_text("{'format': 1, 'size': [32, 16],"
                    " 'camera': {'position': [0, 0, 3], 'look_at': [0, 0, 0], 'ortho_size': 2},"
                    " 'materials': {'planted': {'shader': 'planted.gdshader'},"
                    " 'wall': {'shader': '../wall.gdshader'}}, 'objects': [%s]%s}",
                    objects, more);
    scratch_write_json("suite/a.scene.json", scene);
    scratch_write("suite/planted.gdshader", shader);
    scratch_write("wall.gdshader", "shader_type spatial; render_mode unshaded;");
}

// Line 2 is `top`, and fragment() goes on from line 4 with `body`. It shows `v`, and `x` is the
// pixel's column.
static inline const char *unshaded(const char *top, const char *body)
{
    return format_text("shader_type spatial; render_mode unshaded;\n%s\n"
                       "void fragment() { float x = floor(FRAGCOORD.x), v = 0.5; int n = int(x);\n"
                       "%s\nALBEDO = vec3(v); }\n",
                       top, body);
}

#endif
