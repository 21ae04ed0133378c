// `bake detail`, `bake atlas`, `bake facets` and `bake picture`.
#include "baking/import_file.h"
#include "plumbline/command.h"
#include "plumbline/text.h"
#include "tricks/bake.h"
#include "tricks/tricks.h"

static const plumb_option output = {.name = "--output",
                                    .alias = "-o",
                                    .value = "OUT.png",
                                    .help = "the image to write, beside Godot's import settings"};
static const plumb_option tile = {
    .name = "--tile",
    .value = "TEXELS",
    .help = "a tile's side, a power of two; by default the least that holds the largest image"};
static const plumb_option across = {.name = "--across",
                                    .value = "N",
                                    .help = "a pattern's cells from side to side: 4 to 64, or 16"};
static const plumb_option seed = {
    .name = "--seed", .value = "N", .help = "another pattern of the same kind; 1 by default"};

typedef struct job {
    const plumb_call *call;
    const char *path;
    plumb_arena arena;
    plumb_image *source, *baked;
    int layer_count;
    const char *summary; // for the user, as `facts` is for --json
    json_t *facts;
} job;

// Names the operand in the message of a failure.
static plumb_status of_operand(const char *operand, plumb_status status, plumb_error *err)
{
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s", operand);
    }
    return status;
}

static plumb_status load_source(job *self, const char *path, plumb_error *err)
{
    plumb_image_destroy(self->source);
    return plumb_image_load(path, &self->source, err);
}

static plumb_status finish(job *self, plumb_error *err)
{
    const plumb_image *baked = self->baked;
    PLUMB_TRY(self->summary && self->facts ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    PLUMB_TRY(plumb_image_save_png(baked, self->path, err));
    PLUMB_TRY(plumb_write_import_file(&self->arena, self->path, self->layer_count, err));
    self->call->say(self->call, "%s: %dx%d, %s\n", self->path, baked->width, baked->height,
                    self->summary);
    json_t *json = self->call->json;
    const bool failed =
        json &&
        (json_object_set_new(json, "output", plumb_json_text(self->path)) ||
         json_object_set_new(json, "size", json_pack("[ii]", baked->width, baked->height)) ||
         json_object_update(json, self->facts));
    return failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static plumb_status run_baker(const plumb_call *call, plumb_status (*bake)(job *, plumb_error *),
                              plumb_error *err)
{
    job self = {.call = call, .path = plumb_call_value(call, &output)};
    if (!self.path) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s needs an image to write: -o OUT.png",
                          call->command->name);
    }
    PLUMB_TRY(plumb_check_png_name(self.path, err));
    plumb_status status = bake(&self, err);
    if (status == PLUMB_OK) {
        status = finish(&self, err);
    }
    json_decref(self.facts);
    plumb_image_destroy(self.source);
    plumb_image_destroy(self.baked);
    plumb_arena_free(&self.arena);
    return status;
}

// ---- bake detail

static plumb_status bake_detail(job *self, plumb_error *err)
{
    const char *path = plumb_call_operand(self->call, 0);
    plumb_detail_facts facts;
    PLUMB_TRY(load_source(self, path, err));
    PLUMB_TRY(of_operand(path, plumb_bake_detail(self->source, &self->baked, &facts, err), err));
    self->summary = plumb_arena_format(&self->arena, "about a mean of #%06x; clipped texels: %zu",
                                       facts.mean, facts.clipped);
    self->facts = json_pack("{so sI}", "mean", json_sprintf("#%06x", facts.mean), "clipped",
                            (json_int_t)facts.clipped);
    return PLUMB_OK;
}

static plumb_status run_detail(plumb_call *call, plumb_error *err)
{
    return run_baker(call, bake_detail, err);
}

// ---- bake atlas

// Images are read again for the atlas, since sixteen large ones would be too much to keep.
static plumb_status fit_tile(job *self, const char *const *paths, size_t count, int *size,
                             plumb_error *err)
{
    *size = PLUMB_LEAST_TILE;
    for (size_t i = 0; i < count; i++) {
        PLUMB_TRY(load_source(self, paths[i], err));
        while (*size < PLUMB_MOST_TILE &&
               (*size < self->source->width || *size < self->source->height)) {
            *size *= 2;
        }
    }
    return PLUMB_OK;
}

static plumb_status bake_atlas(job *self, plumb_error *err)
{
    size_t count = 0;
    const char *const *paths = plumb_call_values(self->call, NULL, &count);
    if (count > PLUMB_ATLAS_CELLS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "an atlas holds at most %d images, not %zu",
                          PLUMB_ATLAS_CELLS, count);
    }
    int size = 0;
    PLUMB_TRY(plumb_call_numbers(self->call, &tile, 0, PLUMB_MOST_TILE, 1, &size, err));
    PLUMB_TRY(size ? PLUMB_OK : fit_tile(self, paths, count, &size, err));
    PLUMB_TRY(plumb_atlas_create(size, &self->baked, err));
    self->summary = plumb_arena_format(&self->arena, "in tiles of %d", size);
    json_t *cells = json_array();
    self->facts = json_pack("{si so}", "tile", size, "cells", cells);
    for (size_t i = 0; i < count && self->summary && self->facts; i++) {
        PLUMB_TRY(load_source(self, paths[i], err));
        PLUMB_TRY(
            of_operand(paths[i], plumb_atlas_put(self->baked, (int)i, self->source, err), err));
        self->summary =
            plumb_arena_format(&self->arena, "%s\n%4zu  %s", self->summary, i, paths[i]);
        if (json_array_append_new(cells, plumb_json_text(paths[i]))) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

static plumb_status run_atlas(plumb_call *call, plumb_error *err)
{
    return run_baker(call, bake_atlas, err);
}

// ---- bake facets

// As in a scene, a name with no dot or slash in it is not a path.
static plumb_status load_cells(job *self, const char *name, plumb_error *err)
{
    static const char *const patterns[] = {
        [PLUMB_FACET_STROKES] = "strokes", [PLUMB_FACET_TRIANGLES] = "triangles"};
    int cells = PLUMB_USUAL_FACETS, number = 1;
    if (strpbrk(name, "./")) {
        return plumb_call_value(self->call, &across) || plumb_call_value(self->call, &seed)
                   ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                                "--across and --seed are for strokes and triangles, not an image")
                   : load_source(self, name, err);
    }
    PLUMB_TRY(plumb_call_numbers(self->call, &across, 0, PLUMB_MOST_FACETS, 1, &cells, err));
    PLUMB_TRY(plumb_call_numbers(self->call, &seed, 0, INT32_MAX, 1, &number, err));
    plumb_known known = {.suggestion.typed = name};
    for (size_t i = 0; i < PLUMB_COUNT(patterns); i++) {
        if (strcmp(name, patterns[i]) == 0) {
            return plumb_paint_facets((plumb_facet_pattern)i, cells, (uint32_t)number,
                                      &self->source, err);
        }
        plumb_known_add(&known, patterns[i]);
    }
    plumb_known_describe(&known, "pattern", err);
    return PLUMB_ERROR_INPUT;
}

static plumb_status bake_facets(job *self, plumb_error *err)
{
    const char *name = plumb_call_operand(self->call, 0);
    size_t cells = 0;
    PLUMB_TRY(load_cells(self, name, err));
    PLUMB_TRY(of_operand(name, plumb_bake_facets(self->source, &self->baked, &cells, err), err));
    const bool shrunk = self->baked->width != self->source->width;
    self->summary =
        plumb_arena_format(&self->arena, "with %zu cell%s%s", cells, plumb_plural(cells),
                           shrunk ? "; made smaller, so that the largest fits" : "");
    self->facts = json_pack("{sI}", "cells", (json_int_t)cells);
    return PLUMB_OK;
}

static plumb_status run_facets(plumb_call *call, plumb_error *err)
{
    return run_baker(call, bake_facets, err);
}

// ---- bake picture

static plumb_status bake_picture(job *self, plumb_error *err)
{
    const char *name = plumb_call_operand(self->call, 0);
    plumb_known known = {.suggestion.typed = name};
    const plumb_picture *picture = NULL;
    for (size_t i = 0; (picture = plumb_registry_picture(self->call->registry, i)); i++) {
        if (strcmp(picture->name, name) == 0) {
            self->layer_count = picture->layer_count > 1 ? picture->layer_count : 1;
            self->summary = plumb_arena_format(&self->arena, "in %d layer%s", self->layer_count,
                                               plumb_plural(self->layer_count));
            self->facts = json_pack("{si}", "layers", self->layer_count);
            return of_operand(name, plumb_bake_picture(picture, &self->baked, err), err);
        }
        plumb_known_add(&known, picture->name);
    }
    plumb_known_describe(&known, "picture", err);
    return PLUMB_ERROR_INPUT;
}

static plumb_status list_pictures(const plumb_call *call, plumb_error *err)
{
    json_t *list = json_array();
    const plumb_picture *picture = NULL;
    for (size_t i = 0; (picture = plumb_registry_picture(call->registry, i)); i++) {
        call->say(call, "%-20s %s\n", picture->name, picture->doc ? picture->doc : "");
        list = plumb_json_append(list, json_pack("{so so}", "name", plumb_json_text(picture->name),
                                                 "doc", plumb_json_text(picture->doc)));
    }
    const bool failed = call->json && json_object_set(call->json, "pictures", list);
    json_decref(list);
    return failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static plumb_status run_picture(plumb_call *call, plumb_error *err)
{
    size_t count = 0;
    plumb_call_values(call, NULL, &count);
    if (count) {
        return run_baker(call, bake_picture, err);
    }
    return plumb_call_value(call, &output)
               ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                            "bake picture needs a picture's name; with no -o it lists them")
               : list_pictures(call, err);
}

static const plumb_command commands[] = {
    {
        .name = "bake detail",
        .operands = "IMAGE -o OUT.png",
        .operand_count = 1,
        .summary = "make a detail map of an image",
        .details =
            "Writes the image's mean colour less the image, plus mid-grey. The image should\n"
            "tile. Join such maps with `bake atlas`, for the shaders detail and detail_multi.",
        .options = (const plumb_option *const[]){&output, NULL},
        .run = run_detail,
    },
    {
        .name = "bake atlas",
        .operands = "IMAGE... -o OUT.png",
        .operand_count = 1,
        .last_operand_repeats = true,
        .summary = "join up to 16 images that tile",
        .details = "Puts each in a cell of a 4x4 atlas, from cell 0, inside a border in which it\n"
                   "repeats. atlas_texture() then tiles one with no seam and no mip bleeding.",
        .options = (const plumb_option *const[]){&output, &tile, NULL},
        .run = run_atlas,
    },
    {
        .name = "bake facets",
        .operands = "IMAGE|strokes|triangles -o OUT.png",
        .operand_count = 1,
        .summary = "make a texture of cells for faceted UVs",
        .details = "Each patch of one colour but black is a cell. Writes each texel's offset from\n"
                   "its cell's centre, for the shader faceted.",
        .options = (const plumb_option *const[]){&output, &across, &seed, NULL},
        .run = run_facets,
    },
    {
        .name = "bake picture",
        .operands = "[NAME -o OUT.png]",
        .operand_count = 1,
        .optional_operands = 1,
        .summary = "write a generated picture, for use in a game",
        .details = "Its layers go one below another, and Godot imports them as an array. With no\n"
                   "NAME, lists the pictures.",
        .options = (const plumb_option *const[]){&output, NULL},
        .run = run_picture,
    },
};

plumb_status plumb_register_trick_commands(plumb_registry *registry, plumb_error *err)
{
    for (size_t i = 0; i < PLUMB_COUNT(commands); i++) {
        PLUMB_TRY(plumb_registry_add_command(registry, &commands[i], err));
    }
    return PLUMB_OK;
}
