// By the PNG specification, third edition, 11.3.6. libpng knows no animation, so it encodes each
// frame as a still, whose chunks are then wrapped anew.
#include "image/apng.h"

#include "image/png_bytes.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    HEADER_END = 33,  // the signature and IHDR
    CONTROL_SIZE = 22 // of an fcTL, after its sequence number
};

static plumb_status put_chunk(plumb_apng *apng, const char type[4], const png_byte *data,
                              size_t size, plumb_error *err)
{
    const bool numbered = type[0] == 'f';
    const size_t head_size = PLUMB_PNG_CHUNK_START + (numbered ? 4 : 0);
    png_byte head[PLUMB_PNG_CHUNK_START + 4], tail[4];
    png_save_uint_32(head, (png_uint_32)(size + head_size - PLUMB_PNG_CHUNK_START));
    memcpy(head + 4, type, 4);
    png_save_uint_32(head + PLUMB_PNG_CHUNK_START, apng->sequence);
    apng->sequence += numbered;
    png_save_uint_32(tail, (png_uint_32)crc32_z(crc32_z(0, head + 4, head_size - 4), data, size));
    PLUMB_TRY(plumb_file_put(apng->sink, head, head_size, err));
    PLUMB_TRY(plumb_file_put(apng->sink, data, size, err));
    return plumb_file_put(apng->sink, tail, sizeof tail, err);
}

// The frame replaces its region and stays, which is what zeros for dispose_op and blend_op say.
static plumb_status put_control(plumb_apng *apng, plumb_region region, plumb_error *err)
{
    png_byte control[CONTROL_SIZE] = {0};
    const int place[] = {region.width, region.height, region.x, region.y};
    for (size_t i = 0; i < PLUMB_COUNT(place); i++) {
        png_save_uint_32(control + 4 * i, (png_uint_32)place[i]);
    }
    // The delay is a ratio of 16-bit numbers.
    unsigned seconds = 1000;
    while (apng->fps * seconds > UINT16_MAX) {
        seconds /= 10;
    }
    png_save_uint_16(control + 16, seconds);
    png_save_uint_16(control + 18, (unsigned)(apng->fps * seconds + 0.5));
    return put_chunk(apng, "fcTL", control, sizeof control, err);
}

static plumb_status put_still(plumb_apng *apng, const png_byte *still, size_t size,
                              plumb_region region, plumb_error *err)
{
    const bool first = apng->frames_written == 0;
    if (first) {
        png_byte animation[8] = {0}; // 0 plays is for ever
        png_save_uint_32(animation, (png_uint_32)apng->frame_count);
        PLUMB_TRY(plumb_file_put(apng->sink, still, HEADER_END, err));
        PLUMB_TRY(put_chunk(apng, "acTL", animation, sizeof animation, err));
    }
    PLUMB_TRY(put_control(apng, region, err));
    const bool last = ++apng->frames_written == apng->frame_count;
    for (const png_byte *chunk = still + HEADER_END; chunk < still + size;) {
        const size_t length = png_get_uint_32(chunk);
        if (memcmp(chunk + 4, "IDAT", 4) == 0) {
            PLUMB_TRY(put_chunk(apng, first ? "IDAT" : "fdAT", chunk + PLUMB_PNG_CHUNK_START,
                                length, err));
        }
        chunk += length + PLUMB_PNG_CHUNK_EXTRA;
    }
    return last ? put_chunk(apng, "IEND", still, 0, err) : PLUMB_OK;
}

// A frame needs at least one pixel.
static plumb_region changed_region(const plumb_image *frame, const plumb_image *before)
{
    int left = frame->width, right = 0, top = frame->height, bottom = 0;
    const uint32_t *now = frame->pixels, *then = before->pixels;
    for (int y = 0; y < frame->height; y++, now += frame->width, then += frame->width) {
        int first = 0, end = frame->width;
        while (first < end && now[first] == then[first]) {
            first++;
        }
        while (first < end && now[end - 1] == then[end - 1]) {
            end--;
        }
        if (first < end) {
            left = first < left ? first : left;
            right = end > right ? end : right;
            top = y < top ? y : top;
            bottom = y + 1;
        }
    }
    return right ? (plumb_region){left, top, right - left, bottom - top}
                 : (plumb_region){0, 0, 1, 1};
}

plumb_status plumb_apng_add(plumb_apng *apng, const plumb_image *frame, const plumb_image *before,
                            plumb_bytes whole, plumb_error *err)
{
    const plumb_region region =
        before ? changed_region(frame, before) : (plumb_region){0, 0, frame->width, frame->height};
    if (whole.data && region.width == frame->width && region.height == frame->height) {
        return put_still(apng, (const png_byte *)whole.data, whole.size, region, err);
    }
    plumb_image *part = NULL;
    PLUMB_TRY(plumb_image_create(region.width, region.height, PLUMB_RGBA8, &part, err));
    for (int y = 0; y < region.height; y++) {
        memcpy((uint32_t *)part->pixels + (size_t)y * region.width,
               (const uint32_t *)frame->pixels + (size_t)(region.y + y) * frame->width + region.x,
               region.width * sizeof(uint32_t));
    }
    size_t size = 0;
    png_byte *still = plumb_png_encode(part, &size);
    plumb_image_destroy(part);
    const plumb_status status =
        still ? put_still(apng, still, size, region, err) : PLUMB_FAIL_MEMORY(err);
    free(still);
    return status;
}
