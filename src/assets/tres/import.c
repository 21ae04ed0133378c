// Images, as Godot's importer would hand them to a shader.
#include "assets/tres/resource.h"

#include "base/files.h"

#include <string.h>

// The settings that rewrite an image's texels, and the values at which they do not.
static const struct {
    const char *key;
    int neutral;
} rewrites[] = {
    {"process/premult_alpha", 0},       {"process/normal_map_invert_y", 0},
    {"process/size_limit", 0},          {"process/hdr_as_srgb", 0},
    {"process/hdr_clamp_exposure", 0},  {"process/channel_remap/red", 0},
    {"process/channel_remap/green", 1}, {"process/channel_remap/blue", 2},
    {"process/channel_remap/alpha", 3},
};

static plumb_status read_settings(const char *path, const json_t *sections, int *mipmaps,
                                  plumb_error *err)
{
    const plumb_resource remap = {.path = path, .section = plumb_section_find(sections, "remap")};
    const plumb_resource params = {.path = path, .section = plumb_section_find(sections, "params")};
    const char *importer = json_string_value(plumb_section_value(remap.section, "importer"));
    if (importer && strcmp(importer, "texture") != 0) {
        return PLUMB_RESOURCE_FAIL(
            &remap, "importer", err, PLUMB_ERROR_UNSUPPORTED,
            "\"%s\" is not supported; list the layers in the scene's \"params\"", importer);
    }
    for (size_t i = 0; i < PLUMB_COUNT(rewrites); i++) {
        int value = rewrites[i].neutral;
        PLUMB_TRY(plumb_resource_int(&params, rewrites[i].key, 0, INT32_MAX, &value, err));
        if (value != rewrites[i].neutral) {
            return PLUMB_RESOURCE_FAIL(&params, rewrites[i].key, err, PLUMB_ERROR_UNSUPPORTED,
                                       "this import setting is not supported");
        }
    }
    return plumb_resource_int(&params, "mipmaps/generate", 0, 1, mipmaps, err);
}

plumb_status plumb_param_from_image(plumb_arena *arena, const char *path, json_t **out,
                                    plumb_error *err)
{
    const char *settings = plumb_arena_format(arena, "%s.import", path);
    if (!settings) {
        return PLUMB_FAIL_MEMORY(err);
    }
    int mipmaps = 1;
    if (plumb_file_kind_of(settings) != PLUMB_FILE_ABSENT) {
        json_t *sections = NULL;
        PLUMB_TRY(plumb_sections_read(settings, &sections, err));
        const plumb_status status = read_settings(settings, sections, &mipmaps, err);
        json_decref(sections);
        PLUMB_TRY(status);
    }
    *out = json_pack("{sosb}", "image", json_string_nocheck(path), "mipmaps", mipmaps);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
