// A texture's texels as a GPU takes them. Thread-safe.
#ifndef PLUMB_IMAGE_TEXTURE_EXPORT_H
#define PLUMB_IMAGE_TEXTURE_EXPORT_H

#include "plumbline/texture.h"

#include <stdint.h>

// It has no padding, so it can serve as a key.
typedef struct plumb_texture_summary {
    uint64_t digest; // of the texels of every level
    plumb_texture_size size;
    plumb_texture_kind kind;
    plumb_pixel_format format; // that of its images
    uint64_t srgb; // whether its bytes are still to be decoded; other formats are linear
} plumb_texture_summary;

plumb_texture_summary plumb_texture_summarize(const plumb_texture *texture);

// One level in that format: its layers in order, with no padding. The caller frees it. NULL if
// memory runs out.
void *plumb_texture_export_level(const plumb_texture *texture, int level,
                                 plumb_texture_size *out_size);

#endif
