// A scene of one quad that fills the frame, with UV from 0 to 1.
#ifndef PLUMB_TESTS_TRICKS_CARD_H
#define PLUMB_TESTS_TRICKS_CARD_H

#include "plumbline/inspect.h"
#include "support/program.h"
#include "support/shots.h"
#include "tricks/images.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Runs a baker, which must say `wanted`. Gives all that it said.
static inline const char *bake(const char *arguments, const char *wanted)
{
    const program_run run = run_plumbline("bake %s", arguments);
    cr_assert(run.status == 0 && strstr(run.out, wanted), "%s: %s%s", arguments, run.out, run.err);
    return run.out;
}

static inline const plumb_shot *load_card(int size, const char *shader, const char *params)
{
    return load_shot(format_text("{'format': 1, 'size': [%d, %d], 'camera': {'position': [0, 0, 1],"
                                 " 'ortho_size': 1}, 'objects': [{'mesh': 'quad', 'material':"
                                 " {'shader': '%s', 'params': {%s}}}]}",
                                 size, size, shader, params),
                     NULL);
}

// A user's shader, card.gdshader, beside a copy of the helpers.
static inline void write_shader(const char *uniforms, const char *body)
{
    scratch_copy("helpers.gdshaderinc", PLUMB_SOURCE_DIR "/ref/tricks/helpers.gdshaderinc");
    scratch_write("card.gdshader",
                  format_text("shader_type spatial;\n#include \"helpers.gdshaderinc\"\n%s\n"
                              "void fragment() {\n%s\n}\n",
                              uniforms, body));
}

#endif
