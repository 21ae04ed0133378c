// Two image files, held to a diff's limits.
#ifndef PLUMB_COMPARE_PAIR_H
#define PLUMB_COMPARE_PAIR_H

#include "base/files.h"
#include "plumbline/diff.h"

// The paths in `options` are those of files. A pair with a name gets pictures only if it fails.
plumb_status plumb_diff_files(const char *const paths[2], const plumb_diff_options *options,
                              plumb_diff_pair *out, plumb_error *err);

plumb_color_space plumb_color_space_of(plumb_bytes file);

#endif
