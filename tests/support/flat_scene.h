// The least scenes there are, for tests of what surrounds rendering.
#ifndef PLUMB_TESTS_FLAT_SCENE_H
#define PLUMB_TESTS_FLAT_SCENE_H

#include "support/scratch.h"

#define RED "#ff0000"
#define BLUE "#0000ff"
#define DAY_AND_NIGHT "\"day\": {}, \"night\": {\"environment.background\": \"#000000\"}"

// Writes an 8x4 scene of one colour into the scratch folder. `shots` may be NULL.
static inline const char *write_flat_scene(const char *name, const char *colour, const char *shots)
{
    return scratch_write(
        name, format_text("{\"format\": 1, \"size\": [8, 4],\n"
                          "\"camera\": {\"position\": [0, 0, 3], \"look_at\": [0, 0, 0]},\n"
                          "\"environment\": {\"background\": \"%s\"}%s}",
                          colour, shots ? format_text(", \"shots\": {%s}", shots) : ""));
}

#endif
