// The names of a shot's values, in the order in which they are computed.
#include "scene/shot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ranked {
    int order;
    size_t index;
} ranked;

typedef struct lister {
    plumb_value_list *list;
    char *keys; // free room after the list
    ranked *ranks;
    json_t *names; // a set of what has been listed
} lister;

enum {
    KEY_ROOM = 32 // for the prefix and the name of any built-in
};

static int compare_ranks(const void *left, const void *right)
{
    const ranked *a = left;
    const ranked *b = right;
    return a->order != b->order ? a->order - b->order
                                : (a->index > b->index) - (a->index < b->index);
}

static int number_of(const plumb_shader *port, const char *name)
{
    for (size_t i = 0; !port->origins && i < port->value_count; i++) {
        if (strcmp(port->values[i].name, name) == 0) {
            return port->values[i].view;
        }
    }
    return 0;
}

static void add_value(lister *self, const plumb_material *material, size_t index)
{
    const plumb_shader *shader = material->shader;
    const plumb_value *value = &shader->values[index];
    plumb_value_info *info = &self->list->values[self->list->count++];
    *info = (plumb_value_info){.name = value->name,
                               .key = value->name,
                               .doc = value->doc ? value->doc : "",
                               .components = value->components,
                               .number = number_of(material->named_shader, value->name),
                               .shader = material->named_shader->name};
    if (plumb_is_built_in_name(value->name)) {
        snprintf(self->keys, KEY_ROOM, PLUMB_OWN_VALUE_PREFIX "%s", value->name);
        info->key = self->keys;
        self->keys += KEY_ROOM;
    }
    const int32_t place = shader->origins ? shader->origins[index].place : PLUMB_NO_PLACE;
    if (place > 0) {
        info->file = shader->files[PLUMB_PLACE_FILE(place)];
        info->line = PLUMB_PLACE_LINE(place);
    }
}

// Returns false if memory runs out.
static bool add_material(lister *self, const plumb_material *material)
{
    const plumb_shader *shader = material->shader;
    for (size_t i = 0; i < shader->value_count; i++) {
        self->ranks[i] = (ranked){shader->origins ? shader->origins[i].order : 0, i};
    }
    qsort(self->ranks, shader->value_count, sizeof *self->ranks, compare_ranks);
    for (const ranked *rank = self->ranks; rank < self->ranks + shader->value_count; rank++) {
        const char *name = shader->values[rank->index].name;
        if (json_object_get(self->names, name)) {
            continue;
        }
        if (json_object_set_new_nocheck(self->names, name, json_true()) != 0) {
            return false;
        }
        add_value(self, material, rank->index);
    }
    return true;
}

static bool repeats_shader(const plumb_material *materials, size_t index)
{
    return index > 0 && materials[index].shader == materials[index - 1].shader;
}

plumb_status plumb_shot_values(const plumb_shot *shot, int32_t part, plumb_value_list **out,
                               plumb_error *err)
{
    const plumb_frame *frame = &shot->frame;
    const bool all = part == PLUMB_NO_PART;
    const plumb_material *materials =
        all ? frame->materials : plumb_frame_part_material(frame, part);
    const size_t count = all ? frame->material_count : 1;
    size_t most = 1;
    for (size_t i = 0; i < count; i++) {
        most += repeats_shader(materials, i) ? 0 : materials[i].shader->value_count;
    }
    lister self = {
        .list = calloc(1, sizeof *self.list + most * (sizeof(plumb_value_info) + KEY_ROOM)),
        .ranks = calloc(most, sizeof *self.ranks),
        .names = json_object(),
    };
    bool ok = self.list && self.ranks && self.names;
    self.keys = ok ? (char *)&self.list->values[most] : NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = repeats_shader(materials, i) || add_material(&self, &materials[i]);
    }
    free(self.ranks);
    json_decref(self.names);
    if (!ok) {
        free(self.list);
    }
    *out = ok ? self.list : NULL;
    return ok ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
