#include "support/scratch.h"

#include "plumbline/arena.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static plumb_arena memory;
static const char *folder;

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

__attribute__((destructor)) static void clean_up(void)
{
    if (folder) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): the process is ending
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    plumb_arena_free(&memory);
}

static char *new_text(size_t length)
{
    char *text = PLUMB_NEW(&memory, char, length + 1);
    if (!text) {
        abort();
    }
    return text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = new_text(length);
    va_start(arguments, format);
    vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

const char *repeated(const char *piece, int count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    cr_assert(stream);
    for (int i = 0; i < count; i++) {
        for (const char *c = piece; *c; c++) {
            if (*c == '$' || *c == '^') {
                fprintf(stream, "%d", i + (*c == '^'));
            } else {
                fputc(*c, stream);
            }
        }
    }
    fclose(stream);
    const char *kept = format_text("%s", text);
    free(text);
    return kept;
}

const char *scratch_folder(void)
{
    if (!folder) {
        folder = mkdtemp(format_text("%s/plumbline-test-XXXXXX", P_tmpdir));
        cr_assert_not_null(folder, "cannot make a temporary folder");
    }
    return folder;
}

const char *scratch_path(const char *name)
{
    char *path = format_text("%s/%s", scratch_folder(), name);
    char *slash = path + strlen(scratch_folder());
    while ((slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        cr_assert(mkdir(path, 0777) == 0 || errno == EEXIST, "cannot make %s", path);
        *slash = '/';
    }
    return path;
}

const char *scratch_write_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot create %s", path);
    const bool written = fwrite(bytes, 1, size, file) == size;
    cr_assert(fclose(file) == 0 && written, "cannot write %s", path);
    return path;
}

const char *scratch_write(const char *name, const char *text)
{
    return scratch_write_bytes(name, text, strlen(text));
}

char *with_double_quotes(const char *text)
{
    char *copy = format_text("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

const char *scratch_write_json(const char *name, const char *text)
{
    return scratch_write(name, with_double_quotes(text));
}

const char *scratch_copy(const char *name, const char *source_path)
{
    size_t size = 0;
    const char *bytes = read_test_file(source_path, &size);
    return scratch_write_bytes(name, bytes, size);
}

bool scratch_has(const char *name)
{
    struct stat info;
    return lstat(format_text("%s/%s", scratch_folder(), name), &info) == 0;
}

char *read_test_file(const char *path, size_t *size)
{
    struct stat info;
    cr_assert(stat(path, &info) == 0, "%s does not exist", path);
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot open %s", path);
    char *bytes = new_text((size_t)info.st_size);
    const size_t count = fread(bytes, 1, (size_t)info.st_size, file);
    fclose(file);
    cr_assert(count == (size_t)info.st_size, "cannot read %s", path);
    if (size) {
        *size = count;
    }
    return bytes;
}
