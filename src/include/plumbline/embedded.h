// A text file that the build put into the program, with CMake's plumb_embed.
#ifndef PLUMBLINE_EMBEDDED_H
#define PLUMBLINE_EMBEDDED_H

// A list of these ends at a NULL name.
typedef struct plumb_embedded_file {
    const char *name; // without its folder
    const char *text;
} plumb_embedded_file;

#endif
