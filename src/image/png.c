// PNG, through libpng and libdeflate. Samples are read and written as they are, with no gamma or
// colour profile.
#include "base/files.h"
#include "base/pages.h"
#include "image/decoders.h"
#include "image/pixel_bytes.h"
#include "image/png_bytes.h"
#include "plumbline/png_note.h"

#include <libdeflate.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Deflate expands a byte to at most 1032, and each of those holds at most 8 pixels.
    MOST_PIXELS_PER_BYTE = 1032 * 8,
    CHUNK_BYTES = 1 << 20,
};

typedef struct unread {
    const unsigned char *next;
    size_t size;
} unread;

static void stop_with_message(png_structp png, png_const_charp message)
{
    plumb_error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep to, size_t size)
{
    unread *input = png_get_io_ptr(png);
    if (size > input->size) {
        png_error(png, PLUMB_CUT_SHORT);
    }
    memcpy(to, input->next, size);
    input->next += size;
    input->size -= size;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "16-bit samples are swapped");

static png_bytep row_of(const plumb_image *image, int y)
{
    return (png_bytep)image->pixels + (size_t)y * image->width * plumb_pixel_bytes(image->format);
}

static void read_rows(png_structp png, png_infop info, const plumb_image *image)
{
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, row_of(image, y), NULL);
        }
    }
    png_read_end(png, NULL);
}

static plumb_status read_image(png_structp png, png_infop info, size_t file_size, plumb_image **out,
                               plumb_error *err)
{
    if (setjmp(png_jmpbuf(png))) {
        plumb_error_prefix(err, "bad PNG");
        return PLUMB_ERROR_INPUT;
    }
    // Skip every chunk but the pixels, palette and transparency, and let none be damaged.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);

    const int width = (int)png_get_image_width(png, info);
    const int height = (int)png_get_image_height(png, info);
    const plumb_pixel_format format =
        png_get_bit_depth(png, info) == 16 ? PLUMB_RGBA16 : PLUMB_RGBA8;
    PLUMB_TRY(plumb_image_check_size(width, height, file_size * MOST_PIXELS_PER_BYTE, err));
    PLUMB_TRY(plumb_image_create(width, height, format, out, err));
    read_rows(png, info, *out);
    return PLUMB_OK;
}

plumb_status plumb_png_decode(const void *bytes, size_t size, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, err, stop_with_message, ignore_warning);
    png_infop info = png_create_info_struct(png);
    unread input = {bytes, size};
    png_set_read_fn(png, &input, read_bytes);
    const plumb_status status =
        info ? read_image(png, info, size, out, err) : PLUMB_FAIL_MEMORY(err);
    png_destroy_read_struct(&png, &info, NULL);
    if (status != PLUMB_OK) {
        plumb_image_destroy(*out);
        *out = NULL;
    }
    return status;
}

static bool is_opaque(const plumb_image *image)
{
    const size_t channel_bytes = image->format == PLUMB_RGBA16 ? 2 : 1;
    const unsigned char *end = row_of(image, image->height);
    unsigned alpha = 0xff;
    for (const unsigned char *pixel = image->pixels; pixel < end; pixel += 4 * channel_bytes) {
        alpha &= pixel[3 * channel_bytes] & pixel[4 * channel_bytes - 1];
    }
    return alpha == 0xff;
}

// The contents of the IDAT chunks.
typedef struct pixel_data {
    bool opaque; // and so stored without alpha
    unsigned char *bytes;
    size_t size;
} pixel_data;

typedef uint8_t pixel_bytes __attribute__((vector_size(8)));
typedef uint16_t pixel_words __attribute__((vector_size(8)));

// Each row as its difference from the one above. It may write an alpha past the last pixel.
static inline __attribute__((always_inline)) void
filter_up(const plumb_image *image, size_t pixel_size, size_t kept, unsigned char *to)
{
    const size_t row_size = image->width * pixel_size;
    for (int y = 0; y < image->height; y++) {
        *to++ = PNG_FILTER_VALUE_UP;
        const unsigned char *pixel = row_of(image, y);
        for (const unsigned char *end = pixel + row_size; pixel < end; pixel += pixel_size) {
            uint64_t own = 0, above = 0;
            memcpy(&own, pixel, pixel_size);
            if (y > 0) {
                memcpy(&above, pixel - row_size, pixel_size);
            }
            pixel_words change = (pixel_words)((pixel_bytes)own - (pixel_bytes)above);
            if (pixel_size == 8) {
                change = change << 8 | change >> 8;
            }
            memcpy(to, &change, pixel_size);
            to += kept;
        }
    }
}

// Writing can take longer than rendering, so it uses one cheap filter, and libdeflate's quickest
// level, which takes less than half of zlib's time. `bytes` is NULL if memory ran out.
static pixel_data compress_pixels(const plumb_image *image)
{
    pixel_data data = {.opaque = is_opaque(image)};
    const size_t kept = (size_t)(data.opaque ? 3 : 4) * (image->format == PLUMB_RGBA16 ? 2 : 1);
    const size_t size = (1 + image->width * kept) * image->height;
    unsigned char *rows = plumb_pages_alloc(size + sizeof(uint16_t));
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    const size_t room = compressor ? libdeflate_zlib_compress_bound(compressor, size) : 0;
    data.bytes = rows && compressor ? plumb_pages_alloc(room) : NULL;
    if (data.bytes) {
        if (image->format == PLUMB_RGBA16) {
            filter_up(image, 8, kept, rows);
        } else {
            filter_up(image, 4, kept, rows);
        }
        data.size = libdeflate_zlib_compress(compressor, rows, size, data.bytes, room);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    return data;
}

static void set_note(png_structp png, png_infop info, plumb_png_note note)
{
    const bool is_long = strlen(note.text) > 4096;
    const png_text text = {
        .compression = is_long ? PNG_TEXT_COMPRESSION_zTXt : PNG_TEXT_COMPRESSION_NONE,
        .key = (char *)note.key,
        .text = (char *)note.text,
    };
    png_set_text(png, info, &text, 1);
}

static plumb_status write_image(png_structp png, png_infop info, const plumb_image *image,
                                const pixel_data *data, plumb_png_note note)
{
    if (setjmp(png_jmpbuf(png))) {
        return PLUMB_ERROR_MEMORY;
    }
    png_set_IHDR(png, info, image->width, image->height, image->format == PLUMB_RGBA16 ? 16 : 8,
                 data->opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (note.text) {
        set_note(png, info, note);
    }
    png_write_info(png, info);
    for (size_t done = 0; done < data->size; done += CHUNK_BYTES) {
        const size_t left = data->size - done;
        png_write_chunk(png, (png_const_bytep) "IDAT", data->bytes + done,
                        left < CHUNK_BYTES ? left : CHUNK_BYTES);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return PLUMB_OK;
}

static bool encode(const plumb_image *image, plumb_png_note note, FILE *stream)
{
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, stop_with_message, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    const pixel_data data = compress_pixels(image);
    const bool encoded =
        info && data.bytes && write_image(png, info, image, &data, note) == PLUMB_OK;
    free(data.bytes);
    png_destroy_write_struct(&png, &info);
    return encoded;
}

static unsigned char *encode_in_memory(const plumb_image *image, plumb_png_note note, size_t *size)
{
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    if (!stream) {
        return NULL;
    }
    const bool encoded = encode(image, note, stream);
    if (fclose(stream) != 0 || !encoded) {
        free(bytes);
        return NULL;
    }
    return (unsigned char *)bytes;
}

unsigned char *plumb_png_encode(const plumb_image *image, size_t *size)
{
    return encode_in_memory(image, (plumb_png_note){0}, size);
}

// Its size, or 0 if it is cut short or damaged.
static size_t check_chunk(const unsigned char *chunk, size_t left)
{
    if (left < PLUMB_PNG_CHUNK_EXTRA || png_get_uint_32(chunk) > left - PLUMB_PNG_CHUNK_EXTRA) {
        return 0;
    }
    const size_t length = png_get_uint_32(chunk);
    const uint32_t sum = png_get_uint_32(chunk + PLUMB_PNG_CHUNK_START + length);
    return libdeflate_crc32(0, chunk + 4, 4 + length) == sum ? length + PLUMB_PNG_CHUNK_EXTRA : 0;
}

static bool is_chunk(const unsigned char *chunk, const char type[4])
{
    return memcmp(chunk + 4, type, 4) == 0;
}

size_t plumb_png_strip(unsigned char *bytes, size_t size)
{
    size_t read = PLUMB_PNG_SIGNATURE_SIZE, kept = read;
    if (size < read || png_sig_cmp(bytes, 0, read) != 0) {
        return 0;
    }
    bool has_pixels = false;
    for (size_t step = 0; (step = check_chunk(bytes + read, size - read)) > 0; read += step) {
        const unsigned char *chunk = bytes + read;
        const bool is_first = read == PLUMB_PNG_SIGNATURE_SIZE;
        if (!is_first && (is_chunk(chunk, "tEXt") || is_chunk(chunk, "zTXt"))) {
            continue;
        }
        const bool ends = has_pixels && is_chunk(chunk, "IEND");
        if (!ends && !is_chunk(chunk, is_first ? "IHDR" : "IDAT")) {
            return 0;
        }
        has_pixels = !is_first;
        memmove(bytes + kept, chunk, step);
        kept += step;
        if (ends) {
            return kept;
        }
    }
    return 0;
}

plumb_status plumb_image_save_png(const plumb_image *image, const char *path, plumb_error *err)
{
    return plumb_png_save_with_note(image, (plumb_png_note){0}, path, err);
}

plumb_status plumb_png_save_with_note(const plumb_image *image, plumb_png_note note,
                                      const char *path, plumb_error *err)
{
    if (note.text && strlen(note.text) > PLUMB_MAX_NOTE_SIZE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "%s: a PNG carries at most %d bytes of text",
                          path, PLUMB_MAX_NOTE_SIZE);
    }
    if (image->format == PLUMB_RGBA_FLOAT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s: a PNG cannot hold floats", path);
    }
    size_t size = 0;
    unsigned char *bytes = encode_in_memory(image, note, &size);
    const plumb_status status =
        bytes ? plumb_file_write(path, bytes, size, err) : PLUMB_FAIL_MEMORY(err);
    free(bytes);
    return status;
}
