// The files that a file may name. Every format that a scene reaches puts paths in double quotes, so
// each quoted string is a candidate, and no loader's rules are repeated here. One too many costs a
// lookup.
#ifndef PLUMB_JUDGE_REFERENCES_H
#define PLUMB_JUDGE_REFERENCES_H

#include "base/files.h"

typedef struct plumb_reference {
    const char *path;
    size_t offset, length; // of the text between the quotes
} plumb_reference;

typedef PLUMB_LIST(plumb_reference) plumb_references;

// Finds the strings of a text file or a .glb, in order. One is listed again for each way in which
// it may be escaped.
plumb_status plumb_find_references(plumb_arena *arena, plumb_bytes content, plumb_references *out,
                                   plumb_error *err);

#endif
