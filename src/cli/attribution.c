#include "attribution.h"

#include "numbers.h"

#include <stdio.h>

void cli_print_detail(const char *label, const char *text)
{
    if (text) {
        printf("  %-11s%s\n", label, text);
    }
}

void cli_print_attribution(const plumb_attribution *attribution)
{
    for (size_t i = 0; attribution && i < attribution->line_count; i++) {
        char label[32];
        snprintf(label, sizeof label, "%s:", attribution->lines[i].label);
        cli_print_detail(label, attribution->lines[i].text);
    }
}

static bool add_counts(json_t *totals, const char *kind, const plumb_shares *shares)
{
    bool whole =
        json_object_get(totals, kind) || json_object_set_new(totals, kind, json_object()) == 0;
    json_t *counts = json_object_get(totals, kind);
    for (size_t i = 0; whole && i < shares->changed; i++) {
        json_t *name = plumb_json_text(shares->items[i].name);
        const char *key = json_string_value(name);
        const json_int_t sum =
            json_integer_value(json_object_get(counts, key)) + (json_int_t)shares->items[i].pixels;
        whole = json_object_set_new(counts, key, json_integer(sum)) == 0;
        json_decref(name);
    }
    return whole;
}

bool cli_json_add_shares(json_t *totals, const plumb_attribution *attribution)
{
    const plumb_attribution *all = attribution ? attribution : &(const plumb_attribution){0};
    return add_counts(totals, "objects", &all->objects) &&
           add_counts(totals, "materials", &all->materials) &&
           add_counts(totals, "roles", &all->roles);
}

static json_t *list_untouched(const plumb_shares *shares)
{
    json_t *names = json_array();
    for (size_t i = shares->changed; i < shares->count; i++) {
        names = plumb_json_append(names, plumb_json_text(shares->items[i].name));
    }
    return names;
}

static json_t *list_sights(const plumb_shares *objects)
{
    json_t *sights = json_array();
    for (size_t i = 0; i < objects->changed; i++) {
        const plumb_share *object = &objects->items[i];
        if (object->through || object->opening) {
            sights = plumb_json_append(
                sights, json_pack("{so so so}", "object", plumb_json_text(object->name),
                                  "transparent", plumb_json_text(object->through), "opening",
                                  plumb_json_text(object->opening)));
        }
    }
    return sights;
}

static json_t *list_patches(const plumb_attribution *all)
{
    json_t *patches = json_array();
    for (size_t i = 0; i < all->patch_count; i++) {
        const plumb_region box = all->patches[i].box;
        patches = plumb_json_append(
            patches, json_pack("{si si si si sI}", "x", box.x, "y", box.y, "width", box.width,
                               "height", box.height, "pixels", (json_int_t)all->patches[i].pixels));
    }
    return patches;
}

json_t *cli_json_attribution(const plumb_attribution *attribution)
{
    json_t *object = json_object();
    const bool counted = cli_json_add_shares(object, attribution);
    json_t *rest = json_pack(
        "{so s{so so so} so sf}", "seen_through", list_sights(&attribution->objects), "untouched",
        "objects", list_untouched(&attribution->objects), "materials",
        list_untouched(&attribution->materials), "roles", list_untouched(&attribution->roles),
        "regions", list_patches(attribution), "flip", attribution->flip);
    if (json_object_update_new(object, rest) != 0 || !counted) {
        json_decref(object);
        return NULL;
    }
    return object;
}
