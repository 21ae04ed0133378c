// What every step of one parse shares: memory, names, and the way out on an error. All memory is
// the arena's, so a failure has nothing to undo and jumps straight back to plumb_gd_parse.
#ifndef PLUMB_GDSHADER_FRONT_CONTEXT_H
#define PLUMB_GDSHADER_FRONT_CONTEXT_H

#include "gdshader/front/limits.h"
#include "gdshader/front/tree.h"
#include "plumbline/arena.h"
#include "plumbline/text.h"

#include <setjmp.h>

typedef enum gd_role {
    GD_ROLE_FREE, // the user may declare it
    GD_ROLE_KEYWORD,
    GD_ROLE_TYPE,
} gd_role;

// A word, stored once, with everything that it means at this point of the source.
typedef struct gd_name {
    const char *text;
    size_t length;
    struct gd_name *next; // in its bucket
    gd_role role;
    const gd_type *type; // a built-in type or a struct
    struct gd_macro *macro;
    struct gd_symbol *symbol;   // the innermost variable
    struct gd_routine *routine; // the latest overload
    bool is_builtin, is_intrinsic;
    gd_builtin builtin;
    gd_intrinsic intrinsic;
    bool is_mode;              // the shader has named it as one
    bool is_included, is_open; // of a file, named by its absolute path
} gd_name;

typedef struct gd_context {
    plumb_arena *arena;
    plumb_error *err;
    plumb_status status;
    jmp_buf failure;
    gd_name **buckets;
    size_t bucket_count, name_count;
} gd_context;

// Ends the parse with "file:line: cause".
_Noreturn void plumb_gd_stop(gd_context *context, plumb_status status, gd_place place,
                             const char *format, ...) PLUMB_PRINTF(4, 5);
#define GD_FAIL(context, place, ...) plumb_gd_stop(context, PLUMB_ERROR_INPUT, place, __VA_ARGS__)
#define GD_FAIL_LIMIT(context, place, ...)                                                         \
    plumb_gd_stop(context, PLUMB_ERROR_LIMIT, place, __VA_ARGS__)

// Ends the parse with the message that is already in context->err.
_Noreturn void plumb_gd_abandon(gd_context *context, plumb_status status);

// Gives back what was just allocated, or ends the parse if that is NULL.
__attribute__((returns_nonnull)) void *plumb_gd_checked(gd_context *context, void *allocated);
#define GD_NEW(context, type, count)                                                               \
    ((type *)plumb_gd_checked(context, PLUMB_NEW((context)->arena, type, count)))
#define GD_FORMAT(context, ...)                                                                    \
    ((char *)plumb_gd_checked(context, plumb_arena_format((context)->arena, __VA_ARGS__)))
#define GD_PUSH(context, list, item)                                                               \
    (*(__typeof__((list)->items))plumb_gd_checked(                                                 \
         context, (void *)PLUMB_APPEND((context)->arena, list)) = (item))

char *plumb_gd_copy(gd_context *context, const char *text, size_t length);

// The one entry for this word; the second gives NULL if there is none yet.
gd_name *plumb_gd_name(gd_context *context, const char *text, size_t length);
gd_name *plumb_gd_find_name(const gd_context *context, const char *text, size_t length);

// "; did you mean 'x'?", or "" if the nearest name is not near.
const char *plumb_gd_advice(gd_context *context, const plumb_suggestion *suggestion);

static inline bool gd_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool gd_is_word_char(char c)
{
    return gd_is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline size_t gd_word_length(const char *text)
{
    size_t length = 0;
    while (gd_is_word_char(text[length])) {
        length++;
    }
    return length;
}

static inline bool gd_is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline const char *gd_skip_spaces(const char *text)
{
    while (gd_is_space(*text)) {
        text++;
    }
    return text;
}

#endif
