#include "scene/preview.h"

#include "base/files.h"
#include "plumbline/generator.h"
#include "scene/lookup.h"
#include "scene/scene_file.h"

#include <string.h>

bool plumb_is_model_path(const char *path)
{
    return plumb_path_has_extension(path, ".gltf") || plumb_path_has_extension(path, ".glb");
}

static bool is_for_generator(const char *path)
{
    return plumb_path_has_extension(path, ".png") || plumb_path_has_extension(path, ".design.json");
}

static plumb_status ask_generator(const plumb_registry *registry, const char *path, json_t **out,
                                  plumb_error *err)
{
    const plumb_generator *generator = NULL;
    for (size_t i = 0; (generator = plumb_registry_at(registry, PLUMB_ENTRY_GENERATOR, i)); i++) {
        if (generator->preview) {
            *out = generator->preview(plumb_file_name(path));
            return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: not a scene, and no generator opens it", path);
}

bool plumb_preview_accepts(const char *path)
{
    return plumb_is_model_path(path) || plumb_path_has_extension(path, ".gdshader") ||
           plumb_path_has_extension(path, ".tres") || is_for_generator(path);
}

plumb_status plumb_preview_make(plumb_assets *assets, const char *path, json_t **out,
                                plumb_error *err)
{
    if (is_for_generator(path)) {
        return ask_generator(assets->registry, path, out, err);
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return plumb_is_model_path(path) ? plumb_preview_model(assets, path, name, out, err)
                                     : plumb_preview_material(assets, path, name, out, err);
}
