#include "judge/sources.h"

#include "base/files.h"
#include "base/paths.h"
#include "judge/source_file.h"
#include "judge/words.h"
#include "plumbline/hazards.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RANGES_NAMED = 6
};

const char *plumb_sources_shorten(const plumb_sources *sources, const char *path)
{
    const char *real = strstr(path, "/../") ? plumb_path_absolute(sources->arena, path) : NULL;
    path = real ? real : path;
    const bool within = sources->here && plumb_path_is_within(path, sources->here);
    return within ? path + strlen(sources->here) + 1 : path;
}

// A file has one entry, however its path is spelt. *out is NULL if it does not exist.
static plumb_status find_file(plumb_sources *sources, const char *path, plumb_source_file **out,
                              plumb_error *err)
{
    *out = path ? plumb_cache_find(&sources->files, path, strlen(path)) : NULL;
    const char *real = path && !*out ? plumb_path_absolute(sources->arena, path) : NULL;
    if (!real) {
        return PLUMB_OK;
    }
    *out = plumb_cache_find(&sources->files, real, strlen(real));
    if (!*out) {
        *out = PLUMB_NEW(sources->arena, plumb_source_file, 1);
        if (!*out || !((*out)->path = plumb_arena_copy(sources->arena, path, strlen(path)))) {
            return PLUMB_FAIL_MEMORY(err);
        }
        PLUMB_TRY(plumb_source_file_read(sources->arena, path, *out, err));
        PLUMB_TRY(plumb_cache_add(&sources->files, real, strlen(real), *out, err));
    }
    return strcmp(real, path) == 0
               ? PLUMB_OK
               : plumb_cache_add(&sources->files, path, strlen(path), *out, err);
}

static bool starts_range(const bool *changed, size_t line)
{
    return changed[line] && (line == 0 || !changed[line - 1]);
}

// `changed` ends with a false.
static void add_ranges(plumb_words *words, const bool *changed, size_t count)
{
    size_t ranges = 0, lines = 0;
    for (size_t i = 0; i < count; i++) {
        ranges += starts_range(changed, i);
        lines += changed[i];
    }
    if (ranges > MOST_RANGES_NAMED) {
        plumb_words_add(words, "changed in %zu lines", lines);
        return;
    }
    for (size_t i = 0, named = 0; i < count; i++) {
        if (starts_range(changed, i)) {
            plumb_words_add(words, "%s%s%s%zu", named ? "" : "changed at line",
                            named ? "" : plumb_plural(lines),
                            named ? plumb_words_joint(named, ranges) : " ", i + 1);
            named++;
        } else if (changed[i] && !changed[i + 1]) {
            plumb_words_add(words, " to %zu", i + 1);
        }
    }
}

static plumb_status make_edit(plumb_sources *sources, plumb_source_file *const files[2],
                              plumb_edit *edit, plumb_error *err)
{
    const size_t count = files[1]->lines.count;
    *edit = (plumb_edit){.file = files[1], .changed = PLUMB_NEW(sources->arena, bool, count + 1)};
    if (!edit->changed) {
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t lost = 0;
    PLUMB_TRY(plumb_source_file_diff(files[0] ? files[0] : &(plumb_source_file){0}, files[1],
                                     edit->changed, &lost, err));
    plumb_words words = {.arena = sources->arena};
    if (files[0]) {
        add_ranges(&words, edit->changed, count);
    } else {
        plumb_words_add(&words, "is new");
    }
    if (words.text.count == 0 && lost > 0) {
        plumb_words_add(&words, "lost %zu line%s", lost, plumb_plural(lost));
    }
    edit->summary = words.text.items;
    return words.failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

plumb_status plumb_sources_compare(plumb_sources *sources, const char *before, const char *after,
                                   const plumb_edit **out, plumb_error *err)
{
    plumb_source_file *files[2];
    PLUMB_TRY(find_file(sources, before, &files[0], err));
    PLUMB_TRY(find_file(sources, after, &files[1], err));
    if (!files[1]) {
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND, "%s: the file has gone", after);
    }
    *out = plumb_cache_find(&sources->edits, files, sizeof files);
    if (*out) {
        return PLUMB_OK;
    }
    plumb_edit *edit = PLUMB_NEW(sources->arena, plumb_edit, 1);
    PLUMB_TRY(edit ? make_edit(sources, files, edit, err) : PLUMB_FAIL_MEMORY(err));
    *out = edit;
    return plumb_cache_add(&sources->edits, files, sizeof files, edit, err);
}

plumb_status plumb_sources_watch(plumb_sources *sources, const plumb_edit *edit, plumb_error *err)
{
    plumb_source_file *file = edit->file;
    bool any = false;
    for (size_t i = 0; edit->summary && i < file->lines.count; i++) {
        file->lines.items[i].watched |= edit->changed[i];
        any = any || edit->changed[i];
    }
    if (!any || file->watched) {
        return PLUMB_OK;
    }
    plumb_source_file **slot = PLUMB_APPEND(sources->arena, &sources->watched);
    if (!slot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    file->watched = true;
    *slot = file;
    return PLUMB_OK;
}

static bool is_unrun(const plumb_source_line *line)
{
    return line->watched && line->has_statement && !line->runs;
}

static bool is_in_doubt(const plumb_source_file *file)
{
    bool doubt = !file->traced || file->conditional;
    for (size_t i = 0; !doubt && i < file->lines.count; i++) {
        doubt = is_unrun(&file->lines.items[i]);
    }
    return file->watched && doubt;
}

bool plumb_sources_are_in_doubt(const plumb_sources *sources)
{
    bool doubt = false;
    for (size_t i = 0; !doubt && i < sources->watched.count; i++) {
        doubt = is_in_doubt(sources->watched.items[i]);
    }
    return doubt;
}

static plumb_status has_doubt(plumb_sources *sources, const plumb_frame *frame, bool *out,
                              plumb_error *err)
{
    *out = false;
    for (size_t i = 0; !*out && i < frame->material_count; i++) {
        const char *const *path = frame->materials[i].shader->files;
        for (; !*out && path && *path; path++) {
            plumb_source_file *file = NULL;
            PLUMB_TRY(find_file(sources, *path, &file, err));
            *out = file && is_in_doubt(file);
        }
    }
    return PLUMB_OK;
}

static plumb_status learn(plumb_sources *sources, const plumb_code_line *code, plumb_error *err)
{
    plumb_source_file *file = NULL;
    PLUMB_TRY(find_file(sources, code->file, &file, err));
    if (file && code->line >= 1 && (size_t)code->line <= file->lines.count) {
        file->traced = true;
        file->lines.items[code->line - 1].has_statement = true;
        file->lines.items[code->line - 1].runs |= code->runs;
    }
    return PLUMB_OK;
}

plumb_status plumb_sources_trace(plumb_sources *sources, plumb_context *context,
                                 const plumb_shot *shot, plumb_error *err)
{
    bool doubt = false;
    PLUMB_TRY(has_doubt(sources, &shot->frame, &doubt, err));
    if (!doubt) {
        return PLUMB_OK;
    }
    plumb_code_lines *lines = NULL;
    plumb_status status = plumb_shot_lines(context, shot, &lines, err);
    for (size_t i = 0; status == PLUMB_OK && i < lines->count; i++) {
        status = learn(sources, &lines->lines[i], err);
    }
    free(lines);
    return status;
}

plumb_status plumb_sources_list_unrun(const plumb_sources *sources, plumb_judgement *out,
                                      plumb_error *err)
{
    PLUMB_LIST(plumb_unrun_line) unrun = {0};
    for (size_t i = 0; i < sources->watched.count; i++) {
        const plumb_source_file *file = sources->watched.items[i];
        for (size_t k = 0; k < file->lines.count; k++) {
            if (!is_unrun(&file->lines.items[k])) {
                continue;
            }
            plumb_unrun_line *slot = PLUMB_APPEND(sources->arena, &unrun);
            if (!slot) {
                return PLUMB_FAIL_MEMORY(err);
            }
            *slot = (plumb_unrun_line){plumb_sources_shorten(sources, file->path),
                                       file->lines.items[k].text, (int)k + 1};
        }
    }
    out->unrun_lines = unrun.items;
    out->unrun_count = unrun.count;
    return PLUMB_OK;
}

void plumb_sources_free(plumb_sources *sources)
{
    plumb_cache_free(&sources->files);
    plumb_cache_free(&sources->edits);
}
