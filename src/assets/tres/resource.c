#include "assets/tres/resource.h"

#include "assets/godot_path.h"
#include "base/files.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_BAKED_TEXELS = 1 << 26
};

typedef struct id_text {
    char digits[24];
} id_text;

// Older files number their resources.
static const char *id_of(const json_t *id, id_text *room)
{
    snprintf(room->digits, sizeof room->digits, "%" JSON_INTEGER_FORMAT, json_integer_value(id));
    return json_is_string(id) ? json_string_value(id) : room->digits;
}

static json_t *index_by_id(const json_t *sections, const char *tag)
{
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(sections); i++) {
        json_t *section = json_array_get(sections, i);
        const json_t *id = json_object_get(json_object_get(section, "attributes"), "id");
        if (strcmp(json_string_value(json_object_get(section, "tag")), tag) == 0 &&
            json_object_set_nocheck(index, id_of(id, &(id_text){0}), section) != 0) {
            json_decref(index);
            return NULL;
        }
    }
    return index;
}

static plumb_status read_file(plumb_tres *owner, const char *path, plumb_error *err)
{
    json_t *sections = NULL;
    PLUMB_TRY(plumb_sections_read(path, &sections, err));
    json_t *inside = index_by_id(sections, "sub_resource");
    json_t *outside = index_by_id(sections, "ext_resource");
    json_t *file =
        json_pack("{sososo}", "sections", sections, "SubResource", inside, "ExtResource", outside);
    return json_object_set_new_nocheck(owner->files, path, file) == 0 ? PLUMB_OK
                                                                      : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_resource_open(plumb_tres *owner, const char *path, plumb_resource *out,
                                 plumb_error *err)
{
    if (!json_object_get(owner->files, path)) {
        PLUMB_TRY(read_file(owner, path, err));
    }
    const json_t *sections = json_object_get(json_object_get(owner->files, path), "sections");
    const json_t *header = plumb_section_find(sections, "gd_resource");
    *out = (plumb_resource){owner, path, plumb_section_attribute(header, "type"),
                            plumb_section_find(sections, "resource")};
    if (!header || !out->section) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: a text resource needs a [%s] section", path,
                          header ? "resource" : "gd_resource");
    }
    const json_t *format = json_object_get(json_object_get(header, "attributes"), "format");
    if (format && json_integer_value(format) < 3) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "%s:%d: this format is from before Godot 4; save the file in Godot 4",
                          path, plumb_section_line(header, ""));
    }
    return PLUMB_OK;
}

plumb_status plumb_resource_blame(const plumb_resource *resource, const char *key,
                                  plumb_status status, plumb_error *err)
{
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s:%d: %s", resource->path,
                           plumb_section_line(resource->section, key), key);
    }
    return status;
}

bool plumb_is_reference(const json_t *value)
{
    return plumb_call_args(value, "SubResource") || plumb_call_args(value, "ExtResource");
}

static plumb_status open_external(const plumb_resource *from, const json_t *link,
                                  plumb_resource *out, plumb_error *err)
{
    const char *written = plumb_section_attribute(link, "path");
    const char *uid = plumb_section_attribute(link, "uid");
    plumb_arena *arena = &from->owner->arena;
    *out = (plumb_resource){.owner = from->owner, .type = plumb_section_attribute(link, "type")};
    PLUMB_TRY(plumb_path_resolve(arena, from->path, written[0] ? written : uid, &out->path, err));
    // Godot follows a moved file by its uid, and corrects the path only when it next saves.
    const char *moved = NULL;
    if (uid[0] && plumb_file_kind_of(out->path) == PLUMB_FILE_ABSENT &&
        plumb_path_resolve(arena, from->path, uid, &moved, NULL) == PLUMB_OK) {
        out->path = moved;
    }
    if (plumb_path_has_extension(out->path, ".res")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s is a binary resource; save it as .tres",
                          written);
    }
    return plumb_path_has_extension(out->path, ".tres")
               ? plumb_resource_open(from->owner, out->path, out, err)
               : PLUMB_OK;
}

plumb_status plumb_resource_follow(const plumb_resource *from, const char *key, const json_t *value,
                                   plumb_resource *out, plumb_error *err)
{
    *out = (plumb_resource){.owner = from->owner, .type = "null"};
    if (!value || json_is_null(value)) {
        return PLUMB_OK;
    }
    if (!plumb_is_reference(value)) {
        return PLUMB_RESOURCE_FAIL(from, key, err, PLUMB_ERROR_INPUT,
                                   "expected ExtResource(...) or SubResource(...)");
    }
    const char *kind = plumb_call_name(value);
    id_text room;
    const char *id = id_of(json_array_get(plumb_call_args(value, kind), 0), &room);
    const json_t *file = json_object_get(from->owner->files, from->path);
    const json_t *section = json_object_get(json_object_get(file, kind), id);
    if (!section) {
        return PLUMB_RESOURCE_FAIL(from, key, err, PLUMB_ERROR_INPUT,
                                   "this file has no %s with the id \"%s\"", kind, id);
    }
    if (plumb_call_args(value, "ExtResource")) {
        return plumb_resource_blame(from, key, open_external(from, section, out, err), err);
    }
    *out = (plumb_resource){from->owner, from->path, plumb_section_attribute(section, "type"),
                            section};
    return PLUMB_OK;
}

plumb_status plumb_resource_child(const plumb_resource *from, const char *key, const char *type,
                                  plumb_resource *out, plumb_error *err)
{
    PLUMB_TRY(plumb_resource_follow(from, key, plumb_section_value(from->section, key), out, err));
    if (out->path && (!out->section || strcmp(out->type, type) != 0)) {
        return PLUMB_RESOURCE_FAIL(from, key, err, PLUMB_ERROR_UNSUPPORTED,
                                   "this is a %s; only a %s, saved as text, is supported",
                                   out->type, type);
    }
    return PLUMB_OK;
}

plumb_status plumb_resource_int(const plumb_resource *resource, const char *key, int low, int high,
                                int *inout, plumb_error *err)
{
    const json_t *value = plumb_section_value(resource->section, key);
    const double number = json_is_true(value) ? 1 : json_number_value(value);
    if (!value) {
        return PLUMB_OK;
    }
    if (!(json_is_number(value) || json_is_boolean(value)) || number < low || number > high) {
        return PLUMB_RESOURCE_FAIL(resource, key, err, PLUMB_ERROR_INPUT,
                                   "expected a number from %d to %d", low, high);
    }
    *inout = (int)number;
    return PLUMB_OK;
}

float plumb_float_at(const json_t *list, size_t index)
{
    return (float)json_number_value(json_array_get(list, index));
}

bool plumb_all_floats(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_number(json_array_get(list, i)) || !isfinite(plumb_float_at(list, i))) {
            return false;
        }
    }
    return json_is_array(list);
}

plumb_status plumb_resource_vec2(const plumb_resource *resource, const char *key, plumb_vec2 *inout,
                                 plumb_error *err)
{
    const json_t *value = plumb_section_value(resource->section, key);
    const json_t *args = plumb_call_args(value, "Vector2");
    if (!value) {
        return PLUMB_OK;
    }
    if (json_array_size(args) != 2 || !plumb_all_floats(args)) {
        return PLUMB_RESOURCE_FAIL(resource, key, err, PLUMB_ERROR_INPUT, "expected Vector2(x, y)");
    }
    *inout = (plumb_vec2){plumb_float_at(args, 0), plumb_float_at(args, 1)};
    return PLUMB_OK;
}

plumb_status plumb_resource_new_image(const plumb_resource *resource, int width, int height,
                                      plumb_pixel_format format, plumb_image **out,
                                      plumb_error *err)
{
    plumb_tres *owner = resource->owner;
    owner->baked_texels += (size_t)width * height;
    if (owner->baked_texels > MAX_BAKED_TEXELS) {
        return PLUMB_RESOURCE_FAIL(resource, "width", err, PLUMB_ERROR_LIMIT,
                                   "a material's baked textures have at most %d texels in all",
                                   MAX_BAKED_TEXELS);
    }
    plumb_image **image = PLUMB_APPEND(&owner->arena, &owner->baked);
    if (!image) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_image_create(width, height, format, image, err));
    *out = *image;
    return PLUMB_OK;
}
