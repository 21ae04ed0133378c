// Running a port's original in its place, once their parameters and modes are seen to agree.
#include "base/built_in.h"
#include "scene/binding.h"
#include "scene/json_text.h"

enum {
    MAX_MACROS_BYTES = 1024
};

static bool same_type(const plumb_param *a, const plumb_param *b)
{
    return a->type == b->type && a->scope == b->scope && a->array_length == b->array_length &&
           plumb_param_components(a) == plumb_param_components(b) &&
           (a->columns > 1) == (b->columns > 1) && a->source_color == b->source_color &&
           (a->type != PLUMB_PARAM_SAMPLER || a->texture_kind == b->texture_kind);
}

static bool same_number(const plumb_param *param, double a, double b)
{
    return param->type == PLUMB_PARAM_FLOAT ? (float)a == (float)b : a == b;
}

static plumb_status compare_defaults(const plumb_param *port, const plumb_param *original,
                                     plumb_error *err)
{
    if (port->type == PLUMB_PARAM_SAMPLER) {
        return port->generated_default || port->texture_default == original->texture_default
                   ? PLUMB_OK
                   : PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                                "\"%s\" has another default texture in each", port->name);
    }
    for (size_t i = 0; i < plumb_param_components(port) * plumb_param_elements(port); i++) {
        const double ours = plumb_param_initial(port, i);
        const double theirs = plumb_param_initial(original, i);
        if (!same_number(port, ours, theirs)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "the default of \"%s\" has %s in the port and %s in the original",
                              port->name, plumb_number_quote(ours).text,
                              plumb_number_quote(theirs).text);
        }
    }
    return PLUMB_OK;
}

static plumb_status compare_tables(const plumb_shader *port, const plumb_shader *original,
                                   plumb_error *err)
{
    for (size_t i = 0; i < port->param_count && !port->original_macros; i++) {
        const char *name = port->params[i].name;
        if (!plumb_param_find(original->params, original->param_count, name)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "only the port has \"%s\"", name);
        }
    }
    for (size_t i = 0; i < original->param_count; i++) {
        const plumb_param *theirs = &original->params[i];
        const plumb_param *ours = plumb_param_find(port->params, port->param_count, theirs->name);
        if (!ours) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "only the original has \"%s\"", theirs->name);
        }
        if (!same_type(ours, theirs)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "\"%s\" differs in type, scope or source_color", theirs->name);
        }
        PLUMB_TRY(compare_defaults(ours, theirs, err));
    }
    return PLUMB_OK;
}

// A scene can name a picture or a choice that only the port knows, so those go into `table`.
static void merge_tables(const plumb_shader *port, const plumb_shader *original, plumb_param *table)
{
    for (size_t i = 0; i < original->param_count; i++) {
        const plumb_param *theirs = &original->params[i];
        const plumb_param *ours = plumb_param_find(port->params, port->param_count, theirs->name);
        table[i] = *theirs;
        if (ours && same_type(ours, theirs)) {
            table[i].generated_default = ours->generated_default;
            table[i].choices = theirs->choices ? theirs->choices : ours->choices;
        }
    }
}

static plumb_status state_of(const plumb_shader *shader, const void *params,
                             plumb_render_state *out, plumb_error *err)
{
    plumb_prepared prepared = {0};
    PLUMB_TRY(shader->prepare(shader, params, PLUMB_NO_VALUE, &prepared, err));
    *out = prepared.state;
    if (shader->release) {
        shader->release(prepared.data);
    }
    return PLUMB_OK;
}

static bool same_stencil(const plumb_stencil *a, const plumb_stencil *b)
{
    return a->read == b->read && a->write == b->write &&
           a->write_depth_fail == b->write_depth_fail && a->compare == b->compare &&
           a->reference == b->reference;
}

// A mode such as fog_disabled changes no pixel of most shots, so pictures alone would miss it.
static plumb_status compare_modes(const plumb_shader *port, const void *params,
                                  const plumb_shader *original, plumb_error *err)
{
    plumb_render_state ours, theirs;
    PLUMB_TRY(state_of(port, params, &ours, err));
    PLUMB_TRY(state_of(original, NULL, &theirs, err)); // its text alone decides
    const bool same = ours.blend == theirs.blend && ours.cull == theirs.cull &&
                      ours.depth_draw == theirs.depth_draw &&
                      ours.depth_test == theirs.depth_test && ours.diffuse == theirs.diffuse &&
                      ours.specular == theirs.specular && ours.modes == theirs.modes &&
                      same_stencil(&ours.stencil, &theirs.stencil);
    return same ? PLUMB_OK : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "their render modes differ");
}

static plumb_status check_agreement(const plumb_shader *port, const void *params,
                                    const plumb_shader *original, plumb_error *err)
{
    plumb_status status = compare_tables(port, original, err);
    if (status == PLUMB_OK) {
        status = compare_modes(port, params, original, err);
    }
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "the port \"%s\" disagrees with %s", port->name, port->original);
    }
    return status;
}

// NULL if memory runs out.
static const char *path_of_original(plumb_loading *loading, const plumb_shader *port)
{
    const char *root = loading->assets->originals_root;
    // A built-in file that is read from a source tree goes by its name there.
    const bool resolves = root || plumb_path_is_built_in(port->original);
    const char *real = resolves ? plumb_path_absolute(&loading->scratch, port->original) : NULL;
    if (!real || plumb_path_is_built_in(real)) {
        return port->original;
    }
    return plumb_arena_format(&loading->scratch, "%s%s", root ? root : "", real);
}

static plumb_status switch_to_original(plumb_loading *loading, plumb_bound_material *material,
                                       plumb_error *err)
{
    const plumb_shader *port = material->named_shader;
    if (!port->original) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the shader \"%s\" names no original",
                          port->name);
    }
    char macros[MAX_MACROS_BYTES] = "";
    if (port->original_macros) {
        port->original_macros(material->params, macros, sizeof macros);
    }
    const plumb_shader *original = NULL;
    const char *path = path_of_original(loading, port);
    PLUMB_TRY(path ? plumb_assets_shader(loading->assets, path, NULL, macros[0] ? macros : NULL,
                                         &original, err)
                   : PLUMB_FAIL_MEMORY(err));
    plumb_param *table = PLUMB_NEW(&loading->scratch, plumb_param, original->param_count);
    if (!table) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (!loading->assets->originals_root) {
        PLUMB_TRY(check_agreement(port, material->params, original, err));
    }
    merge_tables(port, original, table);
    material->shader = original;
    material->table = table;
    return PLUMB_OK;
}

void plumb_load_original(plumb_loading *loading, const plumb_node *node,
                         plumb_bound_material *material)
{
    plumb_node_check(node, switch_to_original(loading, material, &node->source->cause));
}
