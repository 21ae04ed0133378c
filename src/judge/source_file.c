#include "judge/source_file.h"

#include "base/files.h"

#include <stdint.h>
#include <string.h>

// Past this, all lines from the first change to the last count as changed.
#define MAX_TABLE_CELLS ((size_t)1 << 24)

static const char spaces[] = " \t\r";

static bool is_in_word(char c)
{
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' ||
           c == '.';
}

// Whether `next` would mean something else with no space between it and the code so far.
static bool needs_space(const char *code, const char *end, char next)
{
    static const char define[] = "#define ";
    if (end == code) {
        return false;
    }
    if (next == '(' && strncmp(code, define, strlen(define)) == 0) {
        // After a macro's name alone, it would start a list of parameters.
        const char *name = code + strlen(define);
        while (is_in_word(*name)) {
            name++;
        }
        return name == end;
    }
    const char last = end[-1];
    return (is_in_word(last) && is_in_word(next)) || (last == next && strchr("+-<>&|^#", last)) ||
           (next == '=' && strchr("+-*/%<>&|^!=", last));
}

// `code` is zeroed, and has room for the whole line.
static void strip(const char *text, char *code, bool *in_comment)
{
    char *end = code;
    for (bool in_string = false, spaced = false; *text; text++) {
        if (*in_comment) {
            *in_comment = strncmp(text, "*/", 2) != 0;
            text += !*in_comment;
        } else if (!in_string && strncmp(text, "//", 2) == 0) {
            return;
        } else if (!in_string && strncmp(text, "/*", 2) == 0) {
            *in_comment = true;
            text++;
        } else if (!in_string && strchr(spaces, *text)) {
            spaced = true;
        } else {
            if (spaced && needs_space(code, end, *text)) {
                *end++ = ' ';
            }
            spaced = false;
            in_string = in_string != (*text == '"');
            *end++ = *text;
        }
    }
}

plumb_status plumb_source_file_read(plumb_arena *arena, const char *path, plumb_source_file *out,
                                    plumb_error *err)
{
    plumb_bytes bytes;
    PLUMB_TRY(plumb_file_read_text(arena, path, &bytes, err));
    bool in_comment = false;
    for (char *start = bytes.data, *next = NULL; *start; start = next) {
        size_t length = strcspn(start, "\n");
        next = start + length + (start[length] != '\0');
        while (length > 0 && strchr(spaces, start[length - 1])) {
            length--;
        }
        start[length] = '\0';
        char *code = PLUMB_NEW(arena, char, length + 1);
        plumb_source_line *line = code ? PLUMB_APPEND(arena, &out->lines) : NULL;
        if (!line) {
            return PLUMB_FAIL_MEMORY(err);
        }
        strip(start, code, &in_comment);
        *line = (plumb_source_line){.text = start + strspn(start, spaces), .code = code};
        out->conditional = out->conditional || strncmp(code, "#if", 3) == 0;
    }
    return PLUMB_OK;
}

// The lines that have code.
typedef struct sequence {
    const plumb_source_line **lines;
    size_t count;
} sequence;

static sequence sequence_of(plumb_arena *arena, const plumb_source_file *file)
{
    sequence all = {PLUMB_NEW(arena, const plumb_source_line *, file->lines.count + 1), 0};
    for (size_t i = 0; all.lines && i < file->lines.count; i++) {
        if (*file->lines.items[i].code) {
            all.lines[all.count++] = &file->lines.items[i];
        }
    }
    return all;
}

static bool match(sequence a, size_t i, sequence b, size_t k)
{
    return strcmp(a.lines[i]->code, b.lines[k]->code) == 0;
}

static void drop_common_ends(sequence *a, sequence *b)
{
    while (a->count > 0 && b->count > 0 && match(*a, 0, *b, 0)) {
        *a = (sequence){a->lines + 1, a->count - 1};
        *b = (sequence){b->lines + 1, b->count - 1};
    }
    while (a->count > 0 && b->count > 0 && match(*a, a->count - 1, *b, b->count - 1)) {
        a->count--;
        b->count--;
    }
}

// Each cell is the length of the longest common sequence from that pair of lines on.
static void fill_table(sequence a, sequence b, uint16_t *table)
{
    const size_t stride = b.count + 1;
    for (size_t i = a.count; i-- > 0;) {
        for (size_t k = b.count; k-- > 0;) {
            uint16_t *cell = &table[i * stride + k];
            const uint16_t skipping = cell[1] > cell[stride] ? cell[1] : cell[stride];
            *cell = match(a, i, b, k) ? (uint16_t)(cell[stride + 1] + 1) : skipping;
        }
    }
}

static plumb_status diff(plumb_arena *scratch, const plumb_source_file *before,
                         const plumb_source_file *after, bool *changed, size_t *lost,
                         plumb_error *err)
{
    sequence a = sequence_of(scratch, before), b = sequence_of(scratch, after);
    if (!a.lines || !b.lines) {
        return PLUMB_FAIL_MEMORY(err);
    }
    drop_common_ends(&a, &b);
    *lost = a.count;
    for (size_t k = 0; k < b.count; k++) {
        changed[b.lines[k] - after->lines.items] = true;
    }
    const size_t stride = b.count + 1;
    if (a.count + 1 > MAX_TABLE_CELLS / stride) {
        return PLUMB_OK;
    }
    uint16_t *table = PLUMB_NEW(scratch, uint16_t, (a.count + 1) * stride);
    if (!table) {
        return PLUMB_FAIL_MEMORY(err);
    }
    fill_table(a, b, table);
    *lost -= table[0];
    for (size_t i = 0, k = 0; i < a.count && k < b.count;) {
        if (match(a, i, b, k)) {
            changed[b.lines[k++] - after->lines.items] = false;
            i++;
        } else if (table[(i + 1) * stride + k] >= table[i * stride + k + 1]) {
            i++;
        } else {
            k++;
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_source_file_diff(const plumb_source_file *before, const plumb_source_file *after,
                                    bool *changed, size_t *lost, plumb_error *err)
{
    plumb_arena scratch = {0};
    const plumb_status status = diff(&scratch, before, after, changed, lost, err);
    plumb_arena_free(&scratch);
    return status;
}
