// Text that travels in a PNG, ahead of its pixels. All is thread-safe.
#ifndef PLUMBLINE_PNG_NOTE_H
#define PLUMBLINE_PNG_NOTE_H

#include "plumbline/image.h"

// The most bytes in a note's text.
#define PLUMB_MAX_NOTE_SIZE 7000000

typedef struct plumb_png_note {
    const char *key;  // 1 to 79 printable ASCII characters
    const char *text; // ASCII; with NULL there is no note
} plumb_png_note;

// As plumb_image_save_png. The note becomes a tEXt chunk, or zTXt if it is long.
plumb_status plumb_png_save_with_note(const plumb_image *image, plumb_png_note note,
                                      const char *path, plumb_error *err);

// The text under `key`, which the caller frees with free(). NULL if there is none, if the file is
// not a readable PNG, or if memory runs out.
char *plumb_png_read_note(const char *path, const char *key);

#endif
