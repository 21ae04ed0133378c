#include "scene/preview.h"

#include "base/files.h"
#include "scene/scene_file.h"

#include <string.h>

bool plumb_is_model_path(const char *path)
{
    return plumb_path_has_extension(path, ".gltf") || plumb_path_has_extension(path, ".glb");
}

bool plumb_preview_accepts(const char *path)
{
    return plumb_is_model_path(path) || plumb_path_has_extension(path, ".gdshader") ||
           plumb_path_has_extension(path, ".tres");
}

plumb_status plumb_preview_make(plumb_assets *assets, const char *path, json_t **out,
                                plumb_error *err)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return plumb_is_model_path(path) ? plumb_preview_model(assets, path, name, out, err)
                                     : plumb_preview_material(assets, path, name, out, err);
}
