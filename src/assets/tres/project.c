// The global uniforms of project.godot.
#include "assets/godot_path.h"
#include "assets/tres/resource.h"
#include "base/files.h"

static plumb_status read_texture(plumb_arena *arena, const char *project, const char *written,
                                 json_t **out, plumb_error *err)
{
    if (!written[0]) {
        *out = json_null();
        return PLUMB_OK;
    }
    if (plumb_path_has_extension(written, ".tres") || plumb_path_has_extension(written, ".res")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s is a resource; give an image in the scene's \"globals\"", written);
    }
    const char *path = NULL;
    PLUMB_TRY(plumb_path_resolve(arena, project, written, &path, err));
    return plumb_param_from_image(arena, path, out, err);
}

static plumb_status read_global(const plumb_resource *globals, const char *name, json_t **out,
                                plumb_error *err)
{
    const json_t *entries = json_object_get(plumb_section_value(globals->section, name), "entries");
    json_t *value = json_object_get(entries, "value");
    if (!value) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "expected {\"type\": ..., \"value\": ...}");
    }
    if (!json_is_string(value)) {
        return plumb_param_from_variant(value, out, err);
    }
    plumb_arena arena = {0};
    const plumb_status status =
        read_texture(&arena, globals->path, json_string_value(value), out, err);
    plumb_arena_free(&arena);
    return status;
}

static json_t *value_or_refusal(const plumb_resource *globals, const char *name)
{
    json_t *value = NULL;
    plumb_error reason;
    const plumb_status status = read_global(globals, name, &value, &reason);
    return plumb_resource_blame(globals, name, status, &reason) == PLUMB_OK
               ? value
               : json_pack("{so}", PLUMB_GLOBAL_REFUSAL, json_string_nocheck(reason.message));
}

plumb_status plumb_project_load_globals(const char *path, json_t **out, plumb_error *err)
{
    json_t *sections = NULL;
    PLUMB_TRY(plumb_sections_read(path, &sections, err));
    const plumb_resource globals = {.path = path,
                                    .section = plumb_section_find(sections, "shader_globals")};
    json_t *written = json_object_get(globals.section, "values");
    *out = json_object();
    for (void *it = json_object_iter(written); it && *out;
         it = json_object_iter_next(written, it)) {
        const char *name = json_object_iter_key(it);
        if (json_object_set_new_nocheck(*out, name, value_or_refusal(&globals, name)) != 0) {
            json_decref(*out);
            *out = NULL;
        }
    }
    json_decref(sections);
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
