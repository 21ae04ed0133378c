// The .import file that keeps a baked image exact in Godot.
#ifndef PLUMB_REF_BAKING_IMPORT_FILE_H
#define PLUMB_REF_BAKING_IMPORT_FILE_H

#include "plumbline/files.h"

#include <string.h>

// Left alone, Godot's editor compresses a texture once it is used in 3D, and repaints it under low
// alpha. An image of several layers has them one below another. Settings that are there already
// stay: they are the user's to change, and Godot adds its ids to them.
static inline plumb_status plumb_write_import_file(plumb_arena *arena, const char *image_path,
                                                   int layer_count, plumb_error *err)
{
    const char *path = plumb_arena_format(arena, "%s.import", image_path);
    const char *text =
        layer_count > 1
            ? plumb_arena_format(arena,
                                 "[remap]\n\nimporter=\"2d_array_texture\"\n"
                                 "type=\"CompressedTexture2DArray\"\n\n[params]\n\n"
                                 "compress/mode=0\nmipmaps/generate=true\n"
                                 "slices/horizontal=1\nslices/vertical=%d\n",
                                 layer_count)
            : "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n"
              "compress/mode=0\nmipmaps/generate=true\n"
              "process/fix_alpha_border=false\ndetect_3d/compress_to=0\n";
    if (!path || !text) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return plumb_file_kind_of(path) == PLUMB_FILE_ABSENT
               ? plumb_file_write(path, text, strlen(text), err)
               : PLUMB_OK;
}

#endif
