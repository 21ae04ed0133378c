#include "assets/tres/tres.h"

plumb_status plumb_tres_load(const char *path, plumb_tres **out, plumb_error *err)
{
    *out = NULL;
    return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s: text resources are not supported", path);
}

const plumb_material_spec *plumb_tres_material(const plumb_tres *resource)
{
    (void)resource;
    return NULL;
}

void plumb_tres_destroy(plumb_tres *resource)
{
    (void)resource;
}

plumb_status plumb_project_load_globals(const char *path, json_t **out, plumb_error *err)
{
    *out = NULL;
    return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s: text resources are not supported", path);
}
