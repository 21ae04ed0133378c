#ifndef PLUMB_IMAGE_PNG_TEXT_H
#define PLUMB_IMAGE_PNG_TEXT_H

#include <stddef.h>

// The Software text that comes before a PNG's pixels, with "?" for all but printable ASCII. It is
// empty if there is none, or if the file is not a readable PNG.
void plumb_png_software(const char *path, char *out, size_t size);

#endif
