// Global uniforms, from the scene or else from the Godot project.
#include "scene/binding.h"

#include "assets/tres/tres.h"
#include "scene/imported.h"

// The project is the one that holds the shader, or else the one that holds the scene or that it
// came from.
static json_t *project_globals(plumb_loading *loading, const plumb_node *node,
                               const char *shader_path)
{
    const char *files[] = {shader_path, loading->shot->path,
                           plumb_imported_path(&loading->scratch, loading->shot->path,
                                               loading->root->json, "project.godot")};
    json_t *globals = NULL;
    for (size_t i = 0; i < PLUMB_COUNT(files) && !globals && plumb_node_ok(node); i++) {
        if (files[i]) {
            plumb_node_check(node, plumb_assets_project_globals(loading->assets, files[i], &globals,
                                                                &node->source->cause));
        }
    }
    return globals;
}

static void fail_missing(const plumb_loading *loading, const plumb_node *node, const char *name)
{
    const plumb_node *given = PLUMB_AT(loading->root, "globals");
    plumb_suggestion suggestion = {.typed = name};
    PLUMB_EACH_KEY (given, key) {
        plumb_suggestion_consider(&suggestion, key);
    }
    plumb_node_fail(
        node, PLUMB_ERROR_INPUT,
        "the global uniform \"%s\" has no value in \"globals\" or in a project.godot%s%s", name,
        suggestion.nearest ? "; the nearest in \"globals\" is " : "",
        suggestion.nearest ? suggestion.nearest : "");
}

static void bind_from_project(const plumb_binding *binding, const plumb_param *param,
                              const plumb_node *node, const char *shader_path)
{
    plumb_loading *loading = binding->loading;
    plumb_source source = {.path = "project.godot"};
    const plumb_node project = {.source = &source,
                                .json = project_globals(loading, node, shader_path)};
    const plumb_node *value = PLUMB_AT(&project, param->name);
    const char *refusal = json_string_value(json_object_get(value->json, PLUMB_GLOBAL_REFUSAL));
    if (!value->json) {
        fail_missing(loading, node, param->name);
    } else if (refusal) {
        plumb_node_fail(node, PLUMB_ERROR_UNSUPPORTED, "%s", refusal);
    } else {
        plumb_binding coercing = *binding;
        coercing.coerces = true;
        plumb_bind_value(&coercing, param, value);
        plumb_node_check(node, plumb_source_result(&source, &node->source->cause));
        loading->used_project_globals = project.json;
    }
}

void plumb_bind_globals(const plumb_binding *binding, const plumb_node *node,
                        const char *shader_path)
{
    plumb_loading *loading = binding->loading;
    const plumb_node *given = PLUMB_AT(loading->root, "globals");
    for (size_t i = 0; i < binding->count && plumb_node_ok(node); i++) {
        const plumb_param *param = &binding->table[i];
        if (param->scope != PLUMB_SCOPE_GLOBAL) {
            continue;
        }
        const plumb_node *value = PLUMB_AT(given, param->name);
        if (value->json) {
            plumb_bind_value(binding, param, value);
        } else if (plumb_imported_lacks_global(loading->root->json, param->name)) {
            plumb_node_fail(node, PLUMB_ERROR_INPUT,
                            "a script may set the global uniform \"%s\", and the snapshot lacks "
                            "its value; import again, and give it",
                            param->name);
        } else {
            bind_from_project(binding, param, node, shader_path);
        }
        if (json_object_set_new_nocheck(loading->used_globals, param->name, json_true()) != 0) {
            plumb_node_need(node, NULL);
        }
    }
}

// A scene may list globals that its shaders do not use. But an override that adds one does nothing,
// and a name that the project lacks may be a misspelling that the project's value has covered up.
void plumb_check_globals(plumb_loading *loading)
{
    const plumb_node *given = PLUMB_AT(loading->root, "globals");
    const json_t *written = json_object_get(loading->shot->document.written, "globals");
    const json_t *project = loading->used_project_globals;
    PLUMB_EACH_KEY (given, name) {
        if (json_object_get(loading->used_globals, name) ||
            (json_object_get(written, name) && (!project || json_object_get(project, name)))) {
            continue;
        }
        plumb_known known = {.suggestion.typed = name};
        const plumb_node used = {.source = given->source, .json = loading->used_globals};
        PLUMB_EACH_KEY (&used, used_name) {
            plumb_known_add(&known, used_name);
        }
        plumb_node_unknown(PLUMB_AT(given, name), "global uniform", &known);
    }
}
