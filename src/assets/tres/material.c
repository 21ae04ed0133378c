// A ShaderMaterial or a StandardMaterial3D, as a material spec.
#include "assets/tres/resource.h"
#include "plumbline/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct pass {
    const plumb_resource *resource;
    plumb_material_spec *spec;
    const char *param; // the one that is being read
    PLUMB_LIST(plumb_texture_spec) textures;
} pass;

static bool is_type(const plumb_resource *resource, const char *type)
{
    return strcmp(resource->type, type) == 0;
}

static bool is_standard(const plumb_resource *resource)
{
    return is_type(resource, "StandardMaterial3D");
}

// The uniform that a property sets, or NULL. Godot still reads the older prefixes.
static const char *uniform_of(const char *key)
{
    static const char *const prefixes[] = {"shader_parameter/", "shader_param/", "shader_uniform/",
                                           "param/"};
    for (size_t i = 0; i < PLUMB_COUNT(prefixes); i++) {
        const char *name = plumb_after_prefix(key, prefixes[i]);
        if (name) {
            return name;
        }
    }
    return NULL;
}

static plumb_status bake(const plumb_resource *texture, plumb_image **out, plumb_error *err)
{
    if (is_type(texture, "GradientTexture1D") || is_type(texture, "GradientTexture2D")) {
        return plumb_bake_gradient(texture, out, err);
    }
    if (is_type(texture, "CurveTexture") || is_type(texture, "CurveXYZTexture")) {
        return plumb_bake_curves(texture, out, err);
    }
    if (is_type(texture, "NoiseTexture2D") || is_type(texture, "NoiseTexture3D")) {
        return PLUMB_FAIL(
            err, PLUMB_ERROR_UNSUPPORTED,
            "a %s is made by Godot itself; `plumbline import` bakes it, from a scene that uses it",
            texture->type);
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "a %s is not supported", texture->type);
}

// An image file becomes *out. A baked texture joins the pass's own, and *out is null.
static plumb_status read_texture(pass *self, const char *key, size_t element, const json_t *value,
                                 json_t **out, plumb_error *err)
{
    plumb_arena *arena = &self->resource->owner->arena;
    plumb_resource texture;
    PLUMB_TRY(plumb_resource_follow(self->resource, key, value, &texture, err));
    if (texture.path && !texture.section) {
        return plumb_resource_blame(self->resource, key,
                                    plumb_param_from_image(arena, texture.path, out, err), err);
    }
    *out = json_null();
    plumb_image *image = NULL;
    if (texture.path) {
        PLUMB_TRY(plumb_resource_blame(self->resource, key, bake(&texture, &image, err), err));
    }
    if (!image) {
        return PLUMB_OK;
    }
    plumb_texture_spec *spec = PLUMB_APPEND(arena, &self->textures);
    if (!spec) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *spec = (plumb_texture_spec){.param = self->param, .image = image, .element = element};
    return PLUMB_OK;
}

static bool holds_references(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (plumb_is_reference(json_array_get(list, i))) {
            return true;
        }
    }
    return false;
}

static plumb_status read_texture_list(pass *self, const char *key, const json_t *list, json_t *out,
                                      plumb_error *err)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = NULL;
        PLUMB_TRY(read_texture(self, key, i, json_array_get(list, i), &item, err));
        if (json_array_append_new(out, item) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static plumb_status read_param(pass *self, const char *key, json_t *value, plumb_error *err)
{
    const bool texture_list = holds_references(value);
    json_t *param = texture_list ? json_array() : NULL;
    if (plumb_is_reference(value)) {
        PLUMB_TRY(read_texture(self, key, 0, value, &param, err));
    } else if (!texture_list) {
        PLUMB_TRY(plumb_resource_blame(self->resource, key,
                                       plumb_param_from_variant(value, &param, err), err));
    }
    if (json_object_set_new_nocheck(self->spec->params, self->param, param) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return texture_list ? read_texture_list(self, key, value, param, err) : PLUMB_OK;
}

static plumb_status read_params(pass *self, plumb_error *err)
{
    self->spec->params = json_object();
    if (json_array_append_new(self->resource->owner->params, self->spec->params) != 0) {
        return PLUMB_FAIL_MEMORY(err);
    }
    json_t *values = json_object_get(self->resource->section, "values");
    for (void *it = json_object_iter(values); it; it = json_object_iter_next(values, it)) {
        const char *key = json_object_iter_key(it);
        json_t *value = json_object_iter_value(it);
        self->param = uniform_of(key);
        if (is_standard(self->resource)) {
            PLUMB_TRY(plumb_standard_param_of(self->resource, key, &self->param, &value, err));
        }
        if (self->param) {
            PLUMB_TRY(read_param(self, key, value, err));
        }
    }
    self->spec->textures = self->textures.items;
    self->spec->texture_count = self->textures.count;
    return PLUMB_OK;
}

// Blank lines go before inline code, so that its errors give the lines of the file that holds it.
static plumb_status read_inline_code(const plumb_resource *shader, plumb_material_spec *spec,
                                     plumb_error *err)
{
    const json_t *code = plumb_section_value(shader->section, "code");
    if (!json_is_string(code)) {
        return PLUMB_RESOURCE_FAIL(shader, "code", err, PLUMB_ERROR_INPUT,
                                   "the Shader has no code");
    }
    const size_t blank_lines = (size_t)plumb_section_line(shader->section, "code") - 1;
    char *text = PLUMB_NEW(&shader->owner->arena, char, blank_lines + json_string_length(code) + 1);
    if (!text) {
        return PLUMB_FAIL_MEMORY(err);
    }
    memset(text, '\n', blank_lines);
    memcpy(text + blank_lines, json_string_value(code), json_string_length(code));
    spec->shader_text = text;
    return PLUMB_OK;
}

static plumb_status read_shader(const plumb_resource *material, plumb_material_spec *spec,
                                plumb_error *err)
{
    if (is_standard(material)) {
        spec->shader = "standard";
        return PLUMB_OK;
    }
    plumb_resource shader;
    PLUMB_TRY(plumb_resource_follow(
        material, "shader", plumb_section_value(material->section, "shader"), &shader, err));
    if (!shader.path) {
        return PLUMB_RESOURCE_FAIL(material, "shader", err, PLUMB_ERROR_INPUT,
                                   "the material has no shader");
    }
    if (!is_type(&shader, "Shader")) {
        return PLUMB_RESOURCE_FAIL(material, "shader", err, PLUMB_ERROR_UNSUPPORTED,
                                   "a %s is not supported; convert it to a Shader in Godot",
                                   shader.type);
    }
    spec->shader = shader.path;
    return shader.section ? read_inline_code(&shader, spec, err) : PLUMB_OK;
}

static plumb_status read_pass(const plumb_resource *material, int number,
                              const plumb_material_spec **out, plumb_error *err)
{
    plumb_material_spec *spec = PLUMB_NEW(&material->owner->arena, plumb_material_spec, 1);
    if (!spec) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *spec = (plumb_material_spec){.name = material->path, .saved_by_godot = true};
    *out = spec;
    PLUMB_TRY(read_shader(material, spec, err));
    PLUMB_TRY(read_params(&(pass){.resource = material, .spec = spec}, err));
    PLUMB_TRY(plumb_resource_int(material, "render_priority", PLUMB_MIN_PRIORITY,
                                 PLUMB_MAX_PRIORITY, &spec->priority, err));
    plumb_resource next;
    PLUMB_TRY(plumb_resource_child(material, "next_pass", "ShaderMaterial", &next, err));
    if (next.path && number == PLUMB_MAX_PASSES) {
        return PLUMB_RESOURCE_FAIL(material, "next_pass", err, PLUMB_ERROR_LIMIT,
                                   "these passes form a loop, or a chain of more than %d",
                                   PLUMB_MAX_PASSES);
    }
    return next.path ? read_pass(&next, number + 1, &spec->next_pass, err) : PLUMB_OK;
}

static plumb_status load(plumb_tres *owner, const char *path, plumb_error *err)
{
    owner->files = json_object();
    owner->params = json_array();
    const char *kept_path = plumb_arena_copy(&owner->arena, path, strlen(path));
    if (!owner->files || !owner->params || !kept_path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_resource material;
    PLUMB_TRY(plumb_resource_open(owner, kept_path, &material, err));
    if (!is_type(&material, "ShaderMaterial") && !is_standard(&material)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s: this is a %s, not a ShaderMaterial or a StandardMaterial3D", path,
                          material.type);
    }
    return read_pass(&material, 1, &owner->material, err);
}

plumb_status plumb_tres_load(const char *path, plumb_tres **out, plumb_error *err)
{
    *out = calloc(1, sizeof **out);
    const plumb_status status = *out ? load(*out, path, err) : PLUMB_FAIL_MEMORY(err);
    if (status != PLUMB_OK) {
        plumb_tres_destroy(*out);
        *out = NULL;
    }
    return status;
}

const plumb_material_spec *plumb_tres_material(const plumb_tres *resource)
{
    return resource->material;
}

void plumb_tres_destroy(plumb_tres *resource)
{
    if (!resource) {
        return;
    }
    for (size_t i = 0; i < resource->baked.count; i++) {
        plumb_image_destroy(resource->baked.items[i]);
    }
    json_decref(resource->files);
    json_decref(resource->params);
    plumb_arena_free(&resource->arena);
    free(resource);
}
