// From what a user typed to a value.
#include "plumbline/text.h"
#include "views/built_in.h"

#include <stdio.h>
#include <stdlib.h>

static int index_of_name(const plumb_shader *shader, const char *name)
{
    for (size_t i = 0; name && i < shader->value_count; i++) {
        if (strcmp(shader->values[i].name, name) == 0) {
            return (int)i;
        }
    }
    return PLUMB_NO_VALUE;
}

// A number is the port's, even while its original runs.
static const char *name_in(const plumb_material *material, const plumb_debug_view *view)
{
    const plumb_shader *shader = material->named_shader;
    for (size_t i = 0; view->number && i < shader->value_count; i++) {
        if (shader->values[i].view == view->number) {
            return shader->values[i].name;
        }
    }
    return view->name;
}

int plumb_debug_view_watched(const plumb_debug_view *view, const plumb_material *material)
{
    if (view->built_in) {
        return view->built_in->watches_mip ? PLUMB_MIP_VALUE : PLUMB_NO_VALUE;
    }
    if (view->shader && view->shader != material->shader) {
        return PLUMB_NO_VALUE;
    }
    return index_of_name(material->shader, name_in(material, view));
}

// Gives -1 for anything but a few digits.
static int as_number(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits < 10 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

static const plumb_built_in *find_built_in(const char *key)
{
    const char *name = plumb_after_prefix(key, PLUMB_LIGHT_PREFIX) ? PLUMB_LIGHT_PREFIX "0" : key;
    const plumb_built_in *each = plumb_built_in_at(0);
    for (size_t i = 1; each && strcmp(each->info.name, name) != 0; i++) {
        each = plumb_built_in_at(i);
    }
    return each;
}

bool plumb_is_built_in_name(const char *name)
{
    return find_built_in(name) != NULL;
}

static plumb_status find_light(const plumb_frame *frame, const char *typed, size_t *out,
                               plumb_error *err)
{
    plumb_known known = {.suggestion.typed = typed};
    for (size_t i = 0; i < frame->light_count; i++) {
        const plumb_light_label *label = &frame->light_labels[i];
        char digits[24];
        snprintf(digits, sizeof digits, "%zu", label->index);
        if (strcmp(digits, typed) == 0 || (label->name && strcmp(label->name, typed) == 0)) {
            *out = i;
            return PLUMB_OK;
        }
        plumb_known_add(&known, label->name ? label->name : digits);
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                      "no visible light has the name or index \"%s\" (known: %s)", typed,
                      known.list[0] ? known.list : "none");
}

static bool is_first_with_its_shader(const plumb_frame *frame, size_t index)
{
    size_t first = 0;
    while (frame->materials[first].named_shader != frame->materials[index].named_shader) {
        first++;
    }
    return first == index;
}

static void list_values(const plumb_shader *shader, plumb_known *known, plumb_suggestion *nearest)
{
    for (const plumb_value *value = shader->values; value < shader->values + shader->value_count;
         value++) {
        char label[128];
        snprintf(label, sizeof label, "%s or %d", value->name, value->view);
        plumb_known_add(known, value->view ? label : value->name);
        plumb_suggestion_consider(nearest, value->name);
    }
}

static plumb_status fail_unknown(const plumb_frame *frame, const char *key, plumb_error *err)
{
    plumb_suggestion suggestion = {.typed = key};
    plumb_known own = {.suggestion.typed = key};
    plumb_known built_in = own;
    for (size_t i = 0; i < frame->material_count; i++) {
        if (is_first_with_its_shader(frame, i)) {
            list_values(frame->materials[i].named_shader, &own, &suggestion);
        }
    }
    for (size_t i = 0; plumb_built_in_value(i); i++) {
        plumb_known_add(&built_in, plumb_built_in_value(i)->name);
        plumb_suggestion_consider(&suggestion, plumb_built_in_value(i)->name);
    }
    char hint[160] = "";
    if (as_number(key) < 0) {
        snprintf(hint, sizeof hint, "; did you mean \"%s\"?", suggestion.nearest);
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                      "no shader in the picture has the view \"%s\"%s (known: %s; built in: %s)",
                      key, hint, own.list[0] ? own.list : "none", built_in.list);
}

// A material that only paints a decal's picture has no pixel of the frame to show a value at.
static plumb_status check_shown(const plumb_frame *frame, const char *key,
                                const plumb_debug_view *view, plumb_error *err)
{
    for (size_t part = 0; part < frame->draw_count + frame->overlay_count; part++) {
        if (plumb_debug_view_watched(view, plumb_frame_part_material(frame, (int32_t)part)) !=
            PLUMB_NO_VALUE) {
            return PLUMB_OK;
        }
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                      "only a material that paints a decal has the view \"%s\"; draw it in "
                      "\"passes\" to see that",
                      key);
}

static plumb_status check_own_value(const plumb_frame *frame, const char *key,
                                    const plumb_debug_view *view, plumb_error *err)
{
    bool found = false;
    for (size_t i = 0; i < frame->material_count; i++) {
        const plumb_material *material = &frame->materials[i];
        const plumb_shader *port = material->named_shader;
        const char *name = name_in(material, view);
        if (plumb_debug_view_watched(view, material) != PLUMB_NO_VALUE) {
            found = true;
        } else if (index_of_name(port, name) != PLUMB_NO_VALUE) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "the port \"%s\" has the value \"%s\", but %s does not", port->name,
                              name, port->original);
        }
    }
    if (found && frame->painting_count > 0) {
        return check_shown(frame, key, view, err);
    }
    return found ? PLUMB_OK : fail_unknown(frame, key, err);
}

plumb_status plumb_debug_view_find(const plumb_frame *frame, const char *key, plumb_debug_view *out,
                                   plumb_error *err)
{
    *out = (plumb_debug_view){.built_in = find_built_in(key)};
    if (out->built_in) {
        const char *light = plumb_after_prefix(key, PLUMB_LIGHT_PREFIX);
        return light ? find_light(frame, light, &out->light, err) : PLUMB_OK;
    }
    const char *own = plumb_after_prefix(key, PLUMB_OWN_VALUE_PREFIX);
    if (as_number(key) > 0) {
        out->number = as_number(key);
    } else {
        out->name = own ? own : key;
    }
    return check_own_value(frame, key, out, err);
}
