// Parses shader text for a test. The trees last until the test ends.
#ifndef PLUMB_TESTS_FRONT_PARSED_H
#define PLUMB_TESTS_FRONT_PARSED_H

#include "gdshader/front/parse.h"

typedef struct parsed {
    plumb_status status;
    plumb_error err;
    const gd_shader *shader;
} parsed;

parsed parse_source(gd_source source);

// `text` follows a first line "shader_type spatial;" in the file "a.gdshader".
parsed parse_spatial(const char *text);

// The same, ending the test if the shader is refused.
const gd_shader *valid_spatial(const char *text);

#endif
