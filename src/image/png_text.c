#include "image/png_text.h"

#include "base/system.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

static void stop(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static const char *find_software(png_structp png, png_infop info, FILE *file)
{
    if (setjmp(png_jmpbuf(png))) {
        return "";
    }
    png_init_io(png, file);
    png_read_info(png, info);
    png_textp texts = NULL;
    for (int i = png_get_text(png, info, &texts, NULL) - 1; i >= 0; i--) {
        if (strcmp(texts[i].key, "Software") == 0) {
            return texts[i].text;
        }
    }
    return "";
}

void plumb_png_software(const char *path, char *out, size_t size)
{
    FILE *file = plumb_stream_open(path);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, stop, stop);
    png_infop info = png_create_info_struct(png);
    snprintf(out, size, "%s", file && info ? find_software(png, info, file) : "");
    png_destroy_read_struct(&png, &info, NULL);
    if (file) {
        fclose(file);
    }
    for (; *out; out++) {
        *out = (char)(*out >= ' ' && *out <= '~' ? *out : '?');
    }
}
