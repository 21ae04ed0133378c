#include "plumbline/png_note.h"

#include "base/system.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_NOTES = 32, // each may inflate to 8 MB
};

static void stop(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static const char *text_under(png_structp png, png_infop info, const char *key)
{
    png_textp texts = NULL;
    for (int i = png_get_text(png, info, &texts, NULL) - 1; i >= 0; i--) {
        if (strcmp(texts[i].key, key) == 0) {
            return texts[i].text;
        }
    }
    return NULL;
}

static const char *find_note(png_structp png, png_infop info, FILE *file, const char *key)
{
    if (setjmp(png_jmpbuf(png))) {
        return NULL;
    }
    png_init_io(png, file);
    png_set_chunk_cache_max(png, MOST_NOTES);
    png_read_info(png, info);
    if (!text_under(png, info, key)) {
        // Some editors move text behind the pixels.
        png_start_read_image(png);
        png_read_end(png, info);
    }
    return text_under(png, info, key);
}

char *plumb_png_read_note(const char *path, const char *key)
{
    FILE *file = plumb_stream_open(path);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, stop, ignore);
    png_infop info = png_create_info_struct(png);
    const char *found = file && info ? find_note(png, info, file, key) : NULL;
    char *text = found ? strdup(found) : NULL;
    png_destroy_read_struct(&png, &info, NULL);
    if (file) {
        fclose(file);
    }
    return text;
}
