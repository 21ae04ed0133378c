// What the tests of films and displays share.
#ifndef PLUMB_TESTS_FILM_SCENES_H
#define PLUMB_TESTS_FILM_SCENES_H

#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

#define AT_FRAME(number) (&(plumb_shot_options){.at_frame = true, .frame = (number)})

// The text may use ' for ".
static inline void save_scene(const char *name, const char *scene)
{
    char *text = format_text("%s", scene);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    scratch_write(name, text);
}

static inline const uint8_t *texel(const plumb_image *image, int x, int y)
{
    return (const uint8_t *)image->pixels + 4 * ((size_t)y * image->width + x);
}

#endif
