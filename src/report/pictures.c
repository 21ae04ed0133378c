// An entry's pictures, and who drew each pixel, as JSON.
#include "report/report.h"

#include "image/png_bytes.h"
#include "plumbline/inspect.h"

#include <stdlib.h>

static json_t *base64_of(const unsigned char *bytes, size_t size)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    enum {
        PADDING = 64
    };
    const size_t length = (size + 2) / 3 * 4;
    char *text = malloc(length + 1);
    for (size_t from = 0, to = 0; text && from < size; from += 3) {
        const size_t left = size - from;
        const uint32_t word = (uint32_t)bytes[from] << 16 | (left > 1 ? bytes[from + 1] << 8 : 0) |
                              (left > 2 ? bytes[from + 2] : 0);
        for (size_t i = 0; i < 4; i++) {
            text[to++] = digits[i <= left ? word >> (18 - 6 * i) & 63 : PADDING];
        }
    }
    json_t *string = text ? json_stringn_nocheck(text, length) : NULL;
    free(text);
    return string;
}

// Takes `base64`.
static plumb_status put_picture(json_t *all, const char *key, const char *label, json_t *base64,
                                plumb_error *err)
{
    json_t *sent = json_pack("{so so}", "label", plumb_json_text(label), "png", base64);
    return json_object_set_new(all, key, sent) == 0 ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// NULL unless the file is a plain PNG, as ours are.
static json_t *base64_of_plain_file(const char *path)
{
    plumb_arena arena = {0};
    plumb_bytes file = {0};
    const size_t size = plumb_file_read(&arena, path, &file, NULL) == PLUMB_OK
                            ? plumb_png_strip((unsigned char *)file.data, file.size)
                            : 0;
    json_t *base64 = size > 0 ? base64_of((unsigned char *)file.data, size) : NULL;
    plumb_arena_free(&arena);
    return base64;
}

// Any other file is encoded afresh, since a browser would apply a colour profile in it.
static plumb_status add_picture(json_t *all, const char *key, const plumb_report_picture *picture,
                                plumb_error *err)
{
    plumb_image *loaded = NULL;
    if (!picture->image && picture->path) {
        json_t *plain = base64_of_plain_file(picture->path);
        if (plain) {
            return put_picture(all, key, picture->label, plain, err);
        }
        plumb_image_load(picture->path, &loaded, NULL);
    }
    const plumb_image *image = picture->image ? picture->image : loaded;
    plumb_status status = PLUMB_OK;
    if (image && image->format != PLUMB_RGBA_FLOAT) {
        size_t size = 0;
        unsigned char *png = plumb_png_encode(image, &size);
        status = put_picture(all, key, picture->label, png ? base64_of(png, size) : NULL, err);
        free(png);
    }
    plumb_image_destroy(loaded);
    return status;
}

static json_t *name_of_part(const plumb_shot *shot, int32_t index)
{
    const plumb_part part = plumb_shot_part(shot, index);
    plumb_error line;
    plumb_error_set(&line, "%s (material %s)", part.object, part.material);
    return plumb_json_text(index == PLUMB_NO_PART ? part.object : line.message);
}

// Only the parts in view are named; `places` holds each one's place in the names, from 1.
static json_t *ids_to_json(const plumb_shot *shot, const plumb_ids *ids, size_t *places)
{
    json_t *names = json_array();
    json_t *runs = json_array();
    const size_t count = (size_t)ids->region.width * ids->region.height;
    for (size_t start = 0, end = 0; start < count; start = end) {
        const int32_t part = ids->top[start].part;
        while (end < count && ids->top[end].part == part) {
            end++;
        }
        size_t *place = &places[part - PLUMB_NO_PART];
        if (*place == 0) {
            names = plumb_json_append(names, name_of_part(shot, part));
            *place = json_array_size(names);
        }
        runs = plumb_json_append(runs, json_integer((json_int_t)*place - 1));
        runs = plumb_json_append(runs, json_integer((json_int_t)(end - start)));
    }
    return json_pack("{si so so}", "width", ids->region.width, "names", names, "runs", runs);
}

static plumb_status add_ids(json_t *all, const plumb_report_entry *entry, plumb_error *err)
{
    plumb_ids *ids = NULL;
    PLUMB_TRY(
        plumb_shot_ids(entry->context, entry->shot, plumb_shot_bounds(entry->shot), &ids, err));
    size_t *places = calloc(plumb_shot_part_count(entry->shot) + 1, sizeof *places);
    const bool added =
        places && json_object_set_new(all, "ids", ids_to_json(entry->shot, ids, places)) == 0;
    free(places);
    free(ids);
    return added ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status add_all(json_t *all, const plumb_report_entry *entry, plumb_error *err)
{
    PLUMB_TRY(add_picture(all, "before", &entry->before, err));
    PLUMB_TRY(add_picture(all, "after", &entry->after, err));
    PLUMB_TRY(add_picture(all, "map", &entry->map, err));
    return entry->shot && json_object_size(all) > 0 ? add_ids(all, entry, err) : PLUMB_OK;
}

plumb_status plumb_pictures_to_json(const plumb_report_entry *entry, json_t **out, plumb_error *err)
{
    *out = json_object();
    const plumb_status status = *out ? add_all(*out, entry, err) : PLUMB_FAIL_MEMORY(err);
    if (status != PLUMB_OK || json_object_size(*out) == 0) {
        json_decref(*out);
        *out = NULL;
    }
    return status;
}
