// Drawing a film to files.
#include "plumbline/film.h"

#include "base/folders.h"
#include "image/apng.h"
#include "image/png_bytes.h"
#include "inspect/checks.h"
#include "plumbline/text.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

typedef struct shooting {
    plumb_context *context;
    const plumb_shot *shot;
    const plumb_film_options *options;
    plumb_arena names; // emptied by each frame
    plumb_arena arena;
    // As absolute paths, or NULL if there is none to write over.
    const char *old_animation, *old_frames_start;
    plumb_check_run *runs;
    plumb_apng apng;
    plumb_image *before;
} shooting;

// NULL when memory runs out.
static const char *frame_path(shooting *self, int frame)
{
    plumb_arena_reset(&self->names);
    return plumb_arena_format(&self->names, "%s/frame-%05d.png", self->options->frames_folder,
                              frame);
}

static plumb_status spare_inputs(shooting *self, const plumb_shot *frame, plumb_error *err)
{
    for (size_t i = 0; (self->old_animation || self->old_frames_start) && i < frame->files.count;
         i++) {
        plumb_arena_reset(&self->names);
        const char *input = plumb_path_absolute(&self->names, frame->files.items[i]);
        if (input &&
            ((self->old_animation && strcmp(input, self->old_animation) == 0) ||
             (self->old_frames_start && plumb_after_prefix(input, self->old_frames_start)))) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                              "%s is an input of frame %d; write the film elsewhere",
                              frame->files.items[i], frame->film.frame);
        }
    }
    return PLUMB_OK;
}

static plumb_status spare_all_inputs(shooting *self, plumb_error *err)
{
    for (int i = 0; i < self->shot->film.frame_count; i++) {
        plumb_shot *frame = NULL;
        PLUMB_TRY(plumb_shot_load_frame(self->context, self->shot, i, &frame, err));
        const plumb_status status = spare_inputs(self, frame, err);
        plumb_shot_destroy(frame);
        PLUMB_TRY(status);
    }
    return PLUMB_OK;
}

// A film that stops part way must not seem to go on with an earlier one's frames. None goes until
// it is known that no frame, however late, reads one.
static plumb_status discard_old_frames(shooting *self, plumb_error *err)
{
    bool is_safe = false;
    for (int i = 0; self->old_frames_start && i < self->shot->film.frame_count; i++) {
        const char *path = frame_path(self, i);
        if (path && !is_safe && plumb_file_kind_of(path) != PLUMB_FILE_ABSENT) {
            PLUMB_TRY(spare_all_inputs(self, err));
            is_safe = true;
            path = frame_path(self, i);
        }
        PLUMB_TRY(path ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
        plumb_folder_discard(path);
    }
    return PLUMB_OK;
}

static plumb_status save(shooting *self, const plumb_image *image, int frame, plumb_error *err)
{
    plumb_bytes still = {0};
    plumb_status status = PLUMB_OK;
    if (self->options->frames_folder) {
        const char *path = frame_path(self, frame);
        still.data = (char *)plumb_png_encode(image, &still.size);
        status = path && still.data ? plumb_file_write(path, still.data, still.size, err)
                                    : PLUMB_FAIL_MEMORY(err);
    }
    if (status == PLUMB_OK && self->apng.sink) {
        status = plumb_apng_add(&self->apng, image, self->before, still, err);
    }
    free(still.data);
    return status;
}

static plumb_status take(shooting *self, const plumb_shot *frame, plumb_error *err)
{
    PLUMB_TRY(spare_inputs(self, frame, err));
    for (size_t i = 0; i < self->shot->checks.count; i++) {
        PLUMB_TRY(plumb_check_run_step(self->context, frame, &self->runs[i], err));
    }
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_shot_render(self->context, frame, &image, err));
    const plumb_status status = save(self, image, frame->film.frame, err);
    plumb_image_destroy(self->before);
    self->before = image;
    return status;
}

static plumb_status shoot(void *user, plumb_file_sink *sink, plumb_error *err)
{
    shooting *self = user;
    const plumb_film film = self->shot->film;
    self->apng = (plumb_apng){.sink = sink, .frame_count = film.frame_count, .fps = film.fps};
    for (int i = 0; i < film.frame_count; i++) {
        plumb_shot *frame = NULL;
        PLUMB_TRY(plumb_shot_load_frame(self->context, self->shot, i, &frame, err));
        const plumb_status status = take(self, frame, err);
        plumb_shot_destroy(frame);
        PLUMB_TRY(status);
        if (self->options->progress) {
            self->options->progress(self->options->user, (size_t)i + 1, (size_t)film.frame_count);
        }
    }
    return PLUMB_OK;
}

// A video encoder would take the end of an earlier, longer film for the end of this one.
static plumb_status ready_folder(shooting *self, plumb_error *err)
{
    const char *path = frame_path(self, self->shot->film.frame_count);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (plumb_file_kind_of(path) != PLUMB_FILE_ABSENT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: a longer film's frames are here, and would seem part of this one; "
                          "remove them, or choose another folder",
                          path);
    }
    const char *folder = plumb_path_absolute(&self->arena, self->options->frames_folder);
    self->old_frames_start = folder ? plumb_arena_format(&self->arena, "%s/frame-", folder) : NULL;
    return folder && !self->old_frames_start ? PLUMB_FAIL_MEMORY(err)
                                             : plumb_folder_make_for(path, err);
}

static plumb_status write_files(shooting *self, plumb_error *err)
{
    const plumb_film_options *options = self->options;
    PLUMB_TRY(options->frames_folder ? ready_folder(self, err) : PLUMB_OK);
    PLUMB_TRY(discard_old_frames(self, err));
    self->old_animation =
        options->animation_path ? plumb_path_absolute(&self->arena, options->animation_path) : NULL;
    return options->animation_path ? plumb_file_stream(options->animation_path, shoot, self, err)
                                   : shoot(self, NULL, err);
}

plumb_status plumb_film_write(plumb_context *context, const plumb_shot *shot,
                              const plumb_film_options *options, plumb_check_result *checks,
                              plumb_error *err)
{
    if (shot->film.frame_count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: the scene has no \"film\"; add one, as \"film\": {\"frames\": 60}",
                          shot->path);
    }
    const size_t count = shot->checks.count;
    shooting self = {.context = context,
                     .shot = shot,
                     .options = options,
                     .runs = calloc(count + 1, sizeof(plumb_check_run))};
    if (!self.runs) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < count; i++) {
        self.runs[i].index = i;
    }
    const plumb_status status = write_files(&self, err);
    for (size_t i = 0; i < count; i++) {
        checks[i] = plumb_check_run_end(&self.runs[i], shot);
    }
    free(self.runs);
    plumb_image_destroy(self.before);
    plumb_arena_free(&self.names);
    plumb_arena_free(&self.arena);
    return status;
}
