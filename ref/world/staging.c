// A building's pieces, as instanced objects.
#include "plumbline/json.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

// All that a part's mesh depends on.
typedef struct part_request {
    const plumb_piece_part *part;
    plumb_form form;
} part_request;

static plumb_status generate_part(const void *params, plumb_mesh **out, plumb_error *err)
{
    const part_request *request = params;
    return request->part->generate(&request->form, out, err);
}

static const plumb_shape part_shape = {
    .name = "(part of a piece)", .params_size = sizeof(part_request), .generate = generate_part};

static const plumb_finish *finish_of(const plumb_piece *piece, int part)
{
    return part == 0 && piece->finish ? piece->finish : piece->kind->parts[part].finish;
}

static int compare_floats(float a, float b)
{
    return (a > b) - (a < b);
}

// By what pieces are and never by their addresses, since the order of drawing shows in pixels.
static int compare_batches(const plumb_piece *a, const plumb_piece *b)
{
    int order = a->kind == b->kind ? 0 : strcmp(a->kind->name, b->kind->name);
    if (order == 0 && finish_of(a, 0) != finish_of(b, 0)) {
        order = strcmp(finish_of(a, 0)->name, finish_of(b, 0)->name);
    }
    order = order ? order : compare_floats(a->form.size.x, b->form.size.x);
    order = order ? order : compare_floats(a->form.size.y, b->form.size.y);
    order = order ? order : compare_floats(a->form.size.z, b->form.size.z);
    return order ? order
                 : (a->form.variant > b->form.variant) - (a->form.variant < b->form.variant);
}

static int compare_pieces(const void *first, const void *second)
{
    const plumb_piece *a = *(const plumb_piece *const *)first;
    const plumb_piece *b = *(const plumb_piece *const *)second;
    const int order = compare_batches(a, b);
    return order ? order : (a > b) - (a < b);
}

static void stage_part(plumb_making *making, const plumb_node *entry,
                       const plumb_building *building, const plumb_piece *piece, int part,
                       plumb_bulk bulk)
{
    const plumb_finish *finish = finish_of(piece, part);
    const char *material =
        finish->shared ? finish->name
                       : plumb_node_need(entry, plumb_arena_format(building->arena, "%s/%s",
                                                                   building->name, finish->name));
    if (!material || !plumb_node_ok(entry)) {
        return;
    }
    if (!plumb_making_has_material(making, material)) {
        plumb_make_material(making, material, finish->material(finish, building));
    }
    json_t *object = json_pack(
        "{so ss so so ss so}", "name", json_sprintf("%s/%s", building->name, piece->kind->name),
        "material", material, "position", plumb_json_vec3(building->position), "rotation",
        plumb_json_vec3((plumb_vec3){0, building->yaw, 0}), "cast_shadow",
        finish->casts_no_shadow ? "off" : "on", "params",
        finish->instance_uniforms ? finish->instance_uniforms(building) : json_object());
    const part_request request = {&piece->kind->parts[part], piece->form};
    bulk.shape = &part_shape;
    bulk.params = &request;
    plumb_make_object(making, object, bulk);
}

void plumb_stage_building(plumb_making *making, const plumb_node *entry,
                          const plumb_building *building)
{
    const plumb_piece **shown =
        PLUMB_NEW(building->arena, const plumb_piece *, building->pieces.count);
    plumb_pose *places = PLUMB_NEW(building->arena, plumb_pose, building->pieces.count);
    if (!shown || !places || building->out_of_memory) {
        plumb_node_need(entry, NULL);
        return;
    }
    if (building->lacks_a_hole) {
        plumb_node_fail(entry, PLUMB_ERROR_LIMIT,
                        "a wall of \"%s\" has no room for another door or window", building->name);
    }
    size_t count = 0;
    for (size_t i = 0; i < building->pieces.count; i++) {
        shown[count] = &building->pieces.items[i];
        count += !building->pieces.items[i].hidden;
    }
    qsort(shown, count, sizeof(const plumb_piece *), compare_pieces);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && compare_batches(shown[first], shown[end]) == 0; end++) {
            const plumb_piece *piece = shown[end];
            places[end] = (plumb_pose){
                piece->position, {0, piece->yaw, 0}, {1, 1, 1}, piece->color, piece->custom};
        }
        const plumb_bulk bulk = {.instances = places + first, .instance_count = end - first};
        for (int part = 0; part < PLUMB_MOST_PARTS && finish_of(shown[first], part); part++) {
            stage_part(making, entry, building, shown[first], part, bulk);
        }
    }
}
