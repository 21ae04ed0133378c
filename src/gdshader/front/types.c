#include "gdshader/front/types.h"

#include <stdio.h>

static int write_element_name(gd_type type, char *out, size_t size)
{
    static const char *const scalars[] = {"void", "bool", "int", "uint", "float"};
    static const char *const prefixes[] = {"", "b", "i", "u", ""};
    static const char *const shapes[] = {"2D", "2DArray", "3D", "Cube", "CubeArray", "ExternalOES"};
    if (type.base == GD_STRUCT) {
        return snprintf(out, size, "%.80s", type.structure->name);
    }
    if (type.base == GD_SAMPLER) {
        return snprintf(out, size, "%ssampler%s", prefixes[type.texel], shapes[type.shape]);
    }
    if (type.columns > 1) {
        return snprintf(out, size, "mat%d", type.columns);
    }
    if (type.rows > 1) {
        return snprintf(out, size, "%svec%d", prefixes[type.base], type.rows);
    }
    return snprintf(out, size, "%s", scalars[type.base]);
}

gd_type_text plumb_gd_type_name(gd_type type)
{
    gd_type_text name;
    const int length = write_element_name(type, name.text, sizeof(name.text));
    if (type.array_length > 0) {
        snprintf(name.text + length, sizeof(name.text) - (size_t)length, "[%d]", type.array_length);
    }
    return name;
}
