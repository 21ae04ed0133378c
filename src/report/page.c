// Puts the page together from the files in page/, the run, and the first shots' pictures.
#include "report/report.h"

#include "base/inputs.h"
#include "plumbline/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const plumb_embedded_file plumb_report_page[];

enum {
    // Up to here the page stands alone. Past it, opening would slow, so pictures load on demand.
    INLINE_PICTURE_BYTES = 16 << 20
};

// JSON has "<" only inside strings, where its escape means the same and cannot end the element.
static void put_json(FILE *page, const char *id, const char *json, size_t size)
{
    fprintf(page, "<script type=\"application/json\" id=\"%s\">", id);
    for (const char *end = json + size; json < end;) {
        const char *bracket = memchr(json, '<', (size_t)(end - json));
        fwrite(json, 1, (size_t)((bracket ? bracket : end) - json), page);
        fputs(bracket ? "\\u003c" : "", page);
        json = bracket ? bracket + 1 : end;
    }
    fputs("</script>\n", page);
}

static void put_files(FILE *page, const char *extension, const char *opening, const char *closing)
{
    for (const plumb_embedded_file *file = plumb_report_page; file->name; file++) {
        if (plumb_path_has_extension(file->name, extension)) {
            fprintf(page, "%s%s%s", opening, file->text, closing);
        }
    }
}

static plumb_status put_pictures(FILE *page, plumb_arena *arena, const char *folder, size_t number,
                                 size_t *room, plumb_error *err)
{
    const size_t opening = strlen(PLUMB_PICTURES_OPENING);
    const size_t wrapping = opening + strlen(PLUMB_PICTURES_CLOSING);
    const char *path = plumb_pictures_path(arena, folder, number);
    const char *id = plumb_arena_format(arena, "pictures-%zu", number);
    if (!path || !id) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_bytes script;
    PLUMB_TRY(plumb_file_read(arena, path, &script, err));
    *room = script.size <= *room ? *room - script.size : 0;
    if (*room > 0 && script.size > wrapping) {
        put_json(page, id, script.data + opening, script.size - wrapping);
    }
    return PLUMB_OK;
}

static plumb_status put_page(FILE *page, const json_t *run, const char *folder, plumb_error *err)
{
    char *json = json_dumps(run, JSON_COMPACT);
    if (!json) {
        return PLUMB_FAIL_MEMORY(err);
    }
    put_files(page, ".html", "", "");
    put_files(page, ".css", "<style>\n", "</style>\n");
    put_json(page, "run", json, strlen(json));
    free(json);

    const json_t *shots = json_object_get(run, "shots");
    plumb_arena arena = {0};
    plumb_status status = PLUMB_OK;
    size_t room = INLINE_PICTURE_BYTES;
    for (size_t i = 0; i < json_array_size(shots) && room > 0 && status == PLUMB_OK; i++) {
        const json_t *number = json_object_get(json_array_get(shots, i), "pictures");
        if (json_is_integer(number)) {
            status =
                put_pictures(page, &arena, folder, (size_t)json_integer_value(number), &room, err);
            plumb_arena_reset(&arena);
        }
    }
    plumb_arena_free(&arena);
    put_files(page, ".js", "<script>\n", "</script>\n");
    return status;
}

plumb_status plumb_page_write(const json_t *run, const char *folder, const char *path,
                              plumb_error *err)
{
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    if (!page) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_status status = put_page(page, run, folder, err);
    const bool whole = !ferror(page);
    if (fclose(page) != 0 || !whole) {
        status = PLUMB_FAIL_MEMORY(err);
    }
    status = status == PLUMB_OK ? plumb_file_write(path, text, size, err) : status;
    free(text);
    return status;
}

plumb_status plumb_page_check_replaceable(plumb_arena *arena, const char *path, plumb_error *err)
{
    plumb_bytes old;
    if (plumb_file_read(arena, path, &old, NULL) == PLUMB_OK &&
        !strstr(old.data, "<meta name=\"generator\" content=\"Plumbline\">")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s is not a report, and would be lost; choose another folder", path);
    }
    plumb_inputs_forget(path);
    return PLUMB_OK;
}
