// A shader or a material, alone. docs/scenes.md has this layout, and goldens depend on it.
#include "base/files.h"
#include "plumbline/json.h"
#include "scene/binding.h"
#include "scene/json_text.h"
#include "scene/lookup.h"
#include "scene/preview.h"

static const char stage[] =
    "{\"format\": 1, \"size\": [640, 360],"
    " \"camera\": {\"position\": [0, 0, 2.2], \"fov\": 40},"
    " \"environment\": {\"background\": \"#20242c\", \"ambient\": \"#ffffff\","
    "   \"ambient_energy\": 0.15},"
    " \"lights\": ["
    "  {\"name\": \"key\", \"type\": \"directional\", \"rotation\": [-35, -30, 0]},"
    "  {\"name\": \"fill\", \"type\": \"omni\", \"position\": [1.5, -0.5, 1.5],"
    "   \"color\": \"#a0c0ff\", \"energy\": 0.6}],"
    " \"materials\": {\"preview\": {}},"
    " \"objects\": ["
    "  {\"name\": \"sphere\", \"mesh\": \"sphere\", \"position\": [-0.65, 0, 0]},"
    "  {\"name\": \"quad\", \"mesh\": \"quad\", \"position\": [0.65, 0, 0]}],"
    " \"globals\": {}}";

// A sampler's null stands for its default texture.
static json_t *zero_for(const plumb_param *param)
{
    if (param->type == PLUMB_PARAM_SAMPLER) {
        return json_null();
    }
    const size_t count = plumb_param_components(param) * plumb_param_elements(param);
    if (count == 1 && !param->array_length) {
        return json_integer(0);
    }
    json_t *zeros = json_array();
    for (size_t i = 0; i < count; i++) {
        zeros = plumb_json_append(zeros, json_integer(0));
    }
    return zeros;
}

static plumb_status zero_missing_globals(plumb_assets *assets, const plumb_shader *shader,
                                         json_t *globals, plumb_error *err)
{
    for (size_t i = 0; i < shader->param_count; i++) {
        const plumb_param *param = &shader->params[i];
        if (param->scope != PLUMB_SCOPE_GLOBAL) {
            continue;
        }
        json_t *project = NULL;
        PLUMB_TRY(plumb_assets_project_globals(assets, shader->path, &project, err));
        if (!json_object_get(project, param->name) &&
            json_object_set_new(globals, param->name, zero_for(param)) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static bool apply_material(json_t *scene, const char *name, plumb_shader_kind kind)
{
    json_t *material = json_object_get(json_object_get(scene, "materials"), "preview");
    int failures = json_object_set_new(material, "shader", json_string_nocheck(name));
    if (kind == PLUMB_SHADER_CANVAS_ITEM) {
        failures |= json_object_set_new(
            scene, "passes", json_pack("[{ssss}]", "material", "preview", "image", "test_card"));
        return !failures;
    }
    const json_t *objects = json_object_get(scene, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        failures |=
            json_object_set_new(json_array_get(objects, i), "material", json_string("preview"));
    }
    return !failures;
}

plumb_status plumb_preview_material(plumb_assets *assets, const char *path, const char *name,
                                    json_t **out, plumb_error *err)
{
    const plumb_material_spec shader_alone = {.shader = path};
    const plumb_material_spec *first = &shader_alone;
    if (plumb_path_has_extension(path, ".tres")) {
        PLUMB_TRY(plumb_assets_material(assets, path, &first, err));
    }
    PLUMB_TRY(plumb_json_parse(stage, path, out, err));
    for (const plumb_material_spec *pass = first; pass; pass = pass->next_pass) {
        const plumb_shader *shader =
            plumb_registry_find(assets->registry, PLUMB_ENTRY_SHADER, pass->shader);
        if (!shader) {
            PLUMB_TRY(
                plumb_assets_shader(assets, pass->shader, pass->shader_text, NULL, &shader, err));
        }
        PLUMB_TRY(zero_missing_globals(assets, shader, json_object_get(*out, "globals"), err));
        if (pass == first && !apply_material(*out, name, shader->kind)) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}
