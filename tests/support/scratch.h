// Files for tests. Each test runs in its own process and has its own temporary folder, which goes
// when the test ends. So do the strings returned here: free none. A failure ends the test.
#ifndef PLUMB_TESTS_SCRATCH_H
#define PLUMB_TESTS_SCRATCH_H

#include "plumbline/status.h"

#include <stdbool.h>
#include <stddef.h>

// The absolute path of this test's folder.
const char *scratch_folder(void);

// The path of `name` in it. Makes the folders that `name` passes through, but not the file.
const char *scratch_path(const char *name);

// These write scratch_path(name), and return that path.
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_write_json(const char *name, const char *text); // with ' for "
const char *scratch_copy(const char *name, const char *source_path);

bool scratch_has(const char *name);

// Any file's content, followed by a zero byte. `size` may be NULL.
char *read_test_file(const char *path, size_t *size);

// printf to a new string.
char *format_text(const char *format, ...) PLUMB_PRINTF(1, 2);

// `count` copies of `piece`, in which '$' becomes the copy's number and '^' the next.
const char *repeated(const char *piece, int count);

// A copy with " for each '.
char *with_double_quotes(const char *text);

#endif
