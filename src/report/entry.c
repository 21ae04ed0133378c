// An entry as JSON. Jansson takes a NULL, from an allocation that failed, as an error.
#include "report/report.h"

static json_t *box_to_json(plumb_region box)
{
    return json_pack("[iiii]", box.x, box.y, box.width, box.height);
}

static json_t *table_to_json(const char *title, const plumb_shares *shares)
{
    json_t *changed = json_array();
    json_t *untouched = json_array();
    for (size_t i = 0; i < shares->changed; i++) {
        const plumb_share *share = &shares->items[i];
        changed = plumb_json_append(
            changed, json_pack("{so sI sI so}", "name", plumb_json_text(share->name), "pixels",
                               (json_int_t)share->pixels, "visible", (json_int_t)share->visible,
                               "box", box_to_json(share->box)));
    }
    for (size_t i = shares->changed; i < shares->count; i++) {
        untouched = plumb_json_append(untouched, plumb_json_text(shares->items[i].name));
    }
    return json_pack("{ss so so}", "title", title, "shares", changed, "untouched", untouched);
}

static json_t *attribution_to_json(const plumb_attribution *attribution)
{
    if (!attribution) {
        return json_null();
    }
    json_t *tables = json_pack("[oo]", table_to_json("object", &attribution->objects),
                               table_to_json("material", &attribution->materials));
    if (attribution->roles.count > 0) {
        tables = plumb_json_append(tables, table_to_json("role", &attribution->roles));
    }
    json_t *boxes = json_array();
    for (size_t i = 0; i < attribution->patch_count; i++) {
        boxes = plumb_json_append(boxes, box_to_json(attribution->patches[i].box));
    }
    return json_pack("{sf so so}", "flip", attribution->flip, "tables", tables, "boxes", boxes);
}

static json_t *list_to_json(const plumb_report_list *list)
{
    json_t *lines = json_array();
    for (size_t i = 0; i < list->count; i++) {
        lines = plumb_json_append(lines, plumb_json_text(list->lines[i]));
    }
    return json_pack("{so so}", "title", plumb_json_text(list->title), "lines", lines);
}

json_t *plumb_entry_to_json(const plumb_report_entry *entry)
{
    json_t *lists = json_array();
    for (size_t i = 0; i < entry->list_count; i++) {
        if (entry->lists[i].count > 0) {
            lists = plumb_json_append(lists, list_to_json(&entry->lists[i]));
        }
    }
    return json_pack(
        "{so so ss so so so so sn}", "name", plumb_json_text(entry->name), "verdict",
        plumb_json_text(entry->verdict), "outcome", plumb_outcome_names[entry->outcome], "message",
        plumb_json_text(entry->message), "approve", plumb_json_text(entry->approve), "attribution",
        attribution_to_json(entry->attribution), "lists", lists, "pictures");
}
