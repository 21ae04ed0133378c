// A proportional bitmap font: seven dots above the baseline and two below.
#ifndef PLUMB_IMAGE_FONT_H
#define PLUMB_IMAGE_FONT_H

#include <stdint.h>

enum {
    PLUMB_GLYPH_WIDTH = 5, // at most
    PLUMB_GLYPH_HEIGHT = 9
};

typedef struct plumb_glyph {
    int width;
    uint8_t rows[PLUMB_GLYPH_HEIGHT]; // from the top; bit 0 is the leftmost dot
} plumb_glyph;

// Any byte but printable ASCII gives a patterned box.
plumb_glyph plumb_glyph_of(unsigned char character);

#endif
