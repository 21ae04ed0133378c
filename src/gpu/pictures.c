#include "gpu/pictures.h"

#include "base/files.h"
#include "base/folders.h"
#include "plumbline/png_note.h"
#include "plumbline/text.h"
#include "scene/lookup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SKIP_SUFFIX ".godot.skipped"

#define GL_MEANING                                                                                 \
    "this shares Plumbline's scene loading, shader front end and lighting, so it checks the "      \
    "driver and not the model of Godot"
#define GODOT_MEANING                                                                              \
    "this checks the model of Godot 4.6 Forward+; switched off there: vertex compression, mesh "   \
    "LODs, texture compression, and all effects that the scene file does not name"
#define IMAGE_MEANING                                                                              \
    "this checks the picture against the model of Godot 4.6 Forward+; what drew it, and with "     \
    "which settings, is not checked"

plumb_status plumb_pictures_open(plumb_pictures *pictures, const plumb_registry *registry,
                                 plumb_error *err)
{
    switch (pictures->options->with) {
    case PLUMB_GPU_WITH_GL:
        return plumb_gl_open(plumb_registry_lighting(registry), &pictures->gl, err);
    case PLUMB_GPU_WITH_GODOT:
        return plumb_godot_open(pictures->options->godot, registry, &pictures->godot, err);
    default:
        return PLUMB_OK;
    }
}

void plumb_pictures_close(plumb_pictures *pictures)
{
    plumb_gl_close(pictures->gl);
    plumb_godot_close(pictures->godot);
}

static plumb_status take_from_gl(plumb_pictures *pictures, const plumb_shot *shot,
                                 plumb_image **out, plumb_gpu_source *source, plumb_error *err)
{
    const plumb_gl_driver driver = plumb_gl_get_driver(pictures->gl);
    *source = (plumb_gpu_source){.name = "gl",
                                 .versions = plumb_arena_format(pictures->arena,
                                                                "OpenGL %s, %s, %s", driver.version,
                                                                driver.renderer, driver.vendor),
                                 .software = driver.software,
                                 .meaning = GL_MEANING};
    return source->versions ? plumb_gl_draw(pictures->gl, shot, out, err) : PLUMB_FAIL_MEMORY(err);
}

typedef struct stored_paths {
    const char *capture, *skip;
} stored_paths;

static plumb_status find_stored(plumb_pictures *pictures, const plumb_picture_order *order,
                                stored_paths *out, plumb_error *err)
{
    *out =
        (stored_paths){plumb_arena_format(pictures->arena, "%s" PLUMB_CAPTURE_SUFFIX, order->stem),
                       plumb_arena_format(pictures->arena, "%s" SKIP_SUFFIX, order->stem)};
    return out->capture && out->skip ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_pictures_keep_skip(plumb_pictures *pictures, const plumb_picture_order *order,
                                      const char *reason, plumb_error *err)
{
    if (!pictures->options->keep) {
        return PLUMB_OK;
    }
    stored_paths paths;
    PLUMB_TRY(find_stored(pictures, order, &paths, err));
    return plumb_file_kind_of(paths.capture) == PLUMB_FILE_ABSENT
               ? plumb_file_write(paths.skip, reason, strlen(reason), err)
               : PLUMB_OK;
}

static plumb_status take_from_godot(plumb_pictures *pictures, const plumb_picture_order *order,
                                    plumb_image **out, plumb_gpu_source *source, plumb_error *err)
{
    const plumb_godot_build build = plumb_godot_get_build(pictures->godot);
    *source = (plumb_gpu_source){.name = "godot",
                                 .versions = plumb_arena_format(pictures->arena, "Godot %s, %s, %s",
                                                                build.version, build.renderer,
                                                                build.adapter),
                                 .software = build.software,
                                 .meaning = GODOT_MEANING};
    if (!source->versions) {
        return PLUMB_FAIL_MEMORY(err);
    }
    source->unmodelled = !plumb_godot_is_modelled(source->versions);
    if (pictures->options->keep && order->stem) {
        stored_paths paths;
        PLUMB_TRY(find_stored(pictures, order, &paths, err));
        PLUMB_TRY(plumb_godot_save_picture(pictures->godot, order->ticket, paths.capture, err));
        plumb_folder_discard(paths.skip);
    }
    return plumb_godot_get_picture(pictures->godot, order->ticket, out, err);
}

// The program that wrote a PNG, with "?" for all but printable ASCII.
static void read_software(const char *path, char *out, size_t size)
{
    char *note = plumb_png_read_note(path, "Software");
    snprintf(out, size, "%s", note ? note : "");
    free(note);
    for (; *out; out++) {
        *out = (char)(*out >= ' ' && *out <= '~' ? *out : '?');
    }
}

static plumb_status take_from_file(plumb_pictures *pictures, const char *path, plumb_image **out,
                                   plumb_gpu_source *source, plumb_error *err)
{
    char text[256];
    read_software(path, text, sizeof text);
    const bool by_godot = plumb_after_prefix(text, "Godot ");
    *source = (plumb_gpu_source){
        .name = pictures->options->with == PLUMB_GPU_WITH_IMAGE ? "image" : "captures",
        .versions = plumb_arena_format(pictures->arena, "%s",
                                       *text ? text : "the file does not say what drew it"),
        .software = strstr(text, "llvmpipe") || strstr(text, "SwiftShader"),
        .unmodelled = by_godot && !plumb_godot_is_modelled(text),
        .meaning = by_godot ? GODOT_MEANING : IMAGE_MEANING};
    return source->versions ? plumb_image_load(path, out, err) : PLUMB_FAIL_MEMORY(err);
}

static plumb_status take_stored(plumb_pictures *pictures, const plumb_picture_order *order,
                                plumb_image **out, plumb_gpu_source *source, plumb_error *err)
{
    stored_paths paths;
    PLUMB_TRY(find_stored(pictures, order, &paths, err));
    if (plumb_file_kind_of(paths.capture) != PLUMB_FILE_ABSENT) {
        return take_from_file(pictures, paths.capture, out, source, err);
    }
    if (plumb_file_kind_of(paths.skip) == PLUMB_FILE_ABSENT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND,
                          "the capture %s is missing; --with godot --keep makes it", paths.capture);
    }
    plumb_bytes reason;
    PLUMB_TRY(plumb_file_read_text(pictures->arena, paths.skip, &reason, err));
    return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s", reason.data);
}

plumb_status plumb_pictures_take(plumb_pictures *pictures, const plumb_picture_order *order,
                                 const plumb_gpu_shots *shots, plumb_image **out,
                                 plumb_gpu_source *source, plumb_error *err)
{
    *out = NULL;
    switch (pictures->options->with) {
    case PLUMB_GPU_WITH_GL:
        return take_from_gl(pictures, shots->originals, out, source, err);
    case PLUMB_GPU_WITH_GODOT:
        return take_from_godot(pictures, order, out, source, err);
    case PLUMB_GPU_WITH_CAPTURES:
        return take_stored(pictures, order, out, source, err);
    default:
        return take_from_file(pictures, pictures->options->image, out, source, err);
    }
}
