#ifndef PLUMB_TESTS_CLI_AGED_H
#define PLUMB_TESTS_CLI_AGED_H

#include "cli/expect.h"
#include "plumbline/png_note.h"
#include "support/pixels.h"

#include <stdlib.h>

#define KEY "Plumbline golden"

// As a release with that revision, which drew one pixel differently, would have left it.
static inline void age_golden(const char *name, int revision)
{
    const char *path = scratch_path(name);
    plumb_image *image = open_image(path);
    ((unsigned char *)image->pixels)[0] ^= 1;
    char *text = plumb_png_read_note(path, KEY);
    json_t *record = json_loads(text, 0, NULL);
    json_object_set_new(record, "revision", json_integer(revision));
    char *aged = revision < 0 ? NULL : json_dumps(record, 0);
    cr_assert_eq(plumb_png_save_with_note(image, (plumb_png_note){KEY, aged}, path, NULL),
                 PLUMB_OK);
    free(aged);
    free(text);
    json_decref(record);
    plumb_image_destroy(image);
}

#endif
