// Pictures of text, in the built-in font.
#ifndef PLUMB_IMAGE_LETTERING_H
#define PLUMB_IMAGE_LETTERING_H

#include "plumbline/image.h"
#include "plumbline/maths.h"

// It holds the last line's descenders.
#define PLUMB_LEAST_MARGIN 2

typedef enum plumb_alignment {
    PLUMB_ALIGN_CENTER,
    PLUMB_ALIGN_LEFT,
    PLUMB_ALIGN_RIGHT,
} plumb_alignment;

typedef enum plumb_letter_style {
    PLUMB_LETTERS_SQUARE, // each of the font's dots is a square
    PLUMB_LETTERS_DOTS,   // a disc
    PLUMB_LETTERS_ROUND,  // strokes join them
} plumb_letter_style;

typedef struct plumb_lettering {
    const char *text;
    plumb_vec4 color, background;  // as they are to be stored
    int width, height;             // 0 to fit the text
    int scale;                     // pixels to a dot; 0 for the most that fits, or else a default
    int margin;                    // in dots; at least PLUMB_LEAST_MARGIN
    plumb_alignment align, valign; // "left" is the top
    plumb_letter_style style;
    bool monospace;
} plumb_lettering;

// Settles the size and the scale. Text that does not fit, or that has a character which the font
// lacks, is an error.
plumb_status plumb_lettering_fit(plumb_lettering *lettering, plumb_error *err);

// Draws a lettering that has been fitted. On PLUMB_OK the caller owns *out, an 8-bit image.
plumb_status plumb_lettering_draw(const plumb_lettering *lettering, plumb_image **out,
                                  plumb_error *err);

#endif
