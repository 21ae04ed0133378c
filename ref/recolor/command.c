// `bake recolor`: the maps as files, with a material that Godot and scenes both read.
#include "plumbline/command.h"
#include "baking/import_file.h"
#include "plumbline/files.h"
#include "plumbline/text.h"
#include "recolor/recolor.h"

#include <string.h>

static const char *const map_names[PLUMB_RECOLOR_MAP_COUNT] = {"sections", "delta", "delta_fine"};

static const plumb_option output = {.name = "--output",
                                    .alias = "-o",
                                    .value = "OUT.tres",
                                    .help = "the material to write; its other files go beside it"};

typedef struct baking {
    plumb_arena arena;
    const char *stem; // the output without its extension
    plumb_image *texture, *mask;
    plumb_recoloring baked;
} baking;

static plumb_status write_text(const char *path, const char *text, plumb_error *err)
{
    return path && text ? plumb_file_write(path, text, strlen(text), err) : PLUMB_FAIL_MEMORY(err);
}

// The shader is the user's to change.
static plumb_status write_if_absent(const char *path, const char *text, plumb_error *err)
{
    return path && plumb_file_kind_of(path) != PLUMB_FILE_ABSENT ? PLUMB_OK
                                                                 : write_text(path, text, err);
}

static plumb_status write_map(baking *self, int map, plumb_error *err)
{
    const char *path = plumb_arena_format(&self->arena, "%s.%s.png", self->stem, map_names[map]);
    PLUMB_TRY(path ? plumb_image_save_png(self->baked.maps[map], path, err)
                   : PLUMB_FAIL_MEMORY(err));
    return plumb_write_import_file(&self->arena, path, 1, err);
}

// A level as a share of 255 with six decimals, which printf would write by the locale.
#define SHARE(level) (level) / 255, ((level) % 255 * 1000000 + 127) / 255
#define HUNDREDTHS(count) (count) / 100, (count) % 100

static const char *material_text(baking *self)
{
    plumb_arena *arena = &self->arena;
    const char *name = plumb_file_name(self->stem);
    const char *text =
        plumb_arena_format(arena, "[gd_resource type=\"ShaderMaterial\" format=3]\n\n"
                                  "[ext_resource type=\"Shader\" path=\"recolor.gdshader\" "
                                  "id=\"shader\"]\n");
    const char *values = "\n[resource]\nshader = ExtResource(\"shader\")\n";
    for (int map = 0; map < PLUMB_RECOLOR_MAP_COUNT && text && values; map++) {
        const char *id = map_names[map];
        text = plumb_arena_format(
            arena, "%s[ext_resource type=\"Texture2D\" path=\"%s.%s.png\" id=\"%s\"]\n", text, name,
            id, id);
        values = plumb_arena_format(arena, "%sshader_parameter/%s = ExtResource(\"%s\")\n", values,
                                    id, id);
    }
    static const char *const colors[] = {"kept_color", "color_1", "color_2", "color_3", "color_4"};
    const plumb_recoloring *baked = &self->baked;
    for (int i = 0; i <= baked->section_count && values; i++) {
        const uint32_t color = i ? baked->sections[i - 1].base_color : baked->kept_color;
        values = plumb_arena_format(
            arena, "%sshader_parameter/%s = Color(%u.%06u, %u.%06u, %u.%06u, 1)\n", values,
            colors[i], SHARE(color >> 16), SHARE(color >> 8 & 255), SHARE(color & 255));
    }
    const int *range = baked->delta_range;
    return text && values
               ? plumb_arena_format(
                     arena,
                     "%s%sshader_parameter/delta_range = Vector3(%d.%02d, %d.%02d, %d.%02d)\n",
                     text, values, HUNDREDTHS(range[0]), HUNDREDTHS(range[1]), HUNDREDTHS(range[2]))
               : NULL;
}

static plumb_status write_files(baking *self, const char *path, plumb_error *err)
{
    for (int map = 0; map < PLUMB_RECOLOR_MAP_COUNT; map++) {
        PLUMB_TRY(write_map(self, map, err));
    }
    plumb_bytes shader;
    PLUMB_TRY(plumb_file_read_text(&self->arena, plumb_recolor_shader.original, &shader, err));
    const int folder_length = (int)(plumb_file_name(path) - path);
    PLUMB_TRY(write_if_absent(
        plumb_arena_format(&self->arena, "%.*srecolor.gdshader", folder_length, path), shader.data,
        err));
    return write_text(path, material_text(self), err);
}

static plumb_status report(const plumb_call *call, const plumb_recoloring *baked, const char *path,
                           plumb_error *err)
{
    json_t *sections = json_array();
    for (int i = 0; i < baked->section_count; i++) {
        const plumb_section *section = &baked->sections[i];
        call->say(call, "color_%d: #%06x, for the %zu texels masked #%06x\n", i + 1,
                  section->base_color, section->texels, section->mask_color);
        sections = plumb_json_append(
            sections, json_pack("{so so so sI}", "param", json_sprintf("color_%d", i + 1), "base",
                                json_sprintf("#%06x", section->base_color), "mask",
                                json_sprintf("#%06x", section->mask_color), "texels",
                                (json_int_t)section->texels));
    }
    json_t *facts = json_pack("{so so so s[fff]}", "output", plumb_json_text(path), "sections",
                              sections, "kept_color", json_sprintf("#%06x", baked->kept_color),
                              "delta_range", baked->delta_range[0] / 100.0,
                              baked->delta_range[1] / 100.0, baked->delta_range[2] / 100.0);
    const bool failed = call->json && json_object_update(call->json, facts) != 0;
    json_decref(facts);
    return failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

static plumb_status bake(const plumb_call *call, baking *self, const char *path, plumb_error *err)
{
    const char *texture = plumb_call_operand(call, 0), *mask = plumb_call_operand(call, 1);
    self->stem = plumb_arena_copy(&self->arena, path, strlen(path) - strlen(".tres"));
    PLUMB_TRY(self->stem ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    for (int map = 0; map < PLUMB_RECOLOR_MAP_COUNT; map++) {
        const char *name = plumb_arena_format(&self->arena, "%s.%s.png",
                                              plumb_file_name(self->stem), map_names[map]);
        if (name && (plumb_same_name(name, plumb_file_name(texture)) ||
                     plumb_same_name(name, plumb_file_name(mask)))) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "%s: one of its maps would be named %s, as an input is", path, name);
        }
    }
    PLUMB_TRY(plumb_image_load(texture, &self->texture, err));
    PLUMB_TRY(plumb_image_load(mask, &self->mask, err));
    const plumb_status status = plumb_bake_recolor(self->texture, self->mask, &self->baked, err);
    if (status != PLUMB_OK) {
        plumb_error_prefix(err, "%s with %s", texture, mask);
        return status;
    }
    PLUMB_TRY(write_files(self, path, err));
    return report(call, &self->baked, path, err);
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    const char *path = plumb_call_value(call, &output);
    if (!path || !plumb_path_has_extension(path, ".tres")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "bake recolor needs a material to write: -o OUT.tres");
    }
    if (strpbrk(plumb_file_name(path), "\"\\:\n")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: Godot takes no \" \\ : or line break in a file's name", path);
    }
    baking self = {0};
    const plumb_status status = bake(call, &self, path, err);
    plumb_recoloring_release(&self.baked);
    plumb_image_destroy(self.texture);
    plumb_image_destroy(self.mask);
    plumb_arena_free(&self.arena);
    return status;
}

const plumb_command plumb_bake_recolor_command = {
    .name = "bake recolor",
    .operands = "TEXTURE MASK -o OUT.tres",
    .operand_count = 2,
    .summary = "make a texture's sections recolourable",
    .details =
        "Finds a base colour for each flat colour of MASK but black, and writes each texel's\n"
        "distance from it in Oklab. OUT.tres is a material, for Godot or a scene, that gives\n"
        "back TEXTURE until its color_1 to color_4 are changed.",
    .options = (const plumb_option *const[]){&output, NULL},
    .run = run,
};
