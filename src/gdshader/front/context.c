#include "gdshader/front/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void plumb_gd_abandon(gd_context *context, plumb_status status)
{
    context->status = status;
    longjmp(context->failure, 1);
}

void plumb_gd_stop(gd_context *context, plumb_status status, gd_place place, const char *format,
                   ...)
{
    plumb_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof(cause.message), format, arguments);
    va_end(arguments);
    plumb_error_set(context->err, "%s:%d: %s", place.file, place.line, cause.message);
    plumb_gd_abandon(context, status);
}

void *plumb_gd_checked(gd_context *context, void *allocated)
{
    if (!allocated) {
        plumb_gd_abandon(context, PLUMB_FAIL_MEMORY(context->err));
    }
    return allocated;
}

char *plumb_gd_copy(gd_context *context, const char *text, size_t length)
{
    return plumb_gd_checked(context, plumb_arena_copy(context->arena, text, length));
}

// FNV-1a.
static gd_name **bucket_of(const gd_context *context, const char *text, size_t length)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    }
    return &context->buckets[(hash ^ (hash >> 16)) & (context->bucket_count - 1)];
}

static void link_name(gd_context *context, gd_name *name)
{
    gd_name **bucket = bucket_of(context, name->text, name->length);
    name->next = *bucket;
    *bucket = name;
}

static void grow_buckets(gd_context *context)
{
    gd_name **old = context->buckets;
    const size_t old_count = context->bucket_count;
    context->bucket_count = old_count > 0 ? old_count * 4 : 1024;
    context->buckets = GD_NEW(context, gd_name *, context->bucket_count);
    for (size_t i = 0; i < old_count; i++) {
        for (gd_name *name = old[i], *next = NULL; name; name = next) {
            next = name->next;
            link_name(context, name);
        }
    }
}

gd_name *plumb_gd_find_name(const gd_context *context, const char *text, size_t length)
{
    gd_name *name = context->bucket_count > 0 ? *bucket_of(context, text, length) : NULL;
    while (name && (name->length != length || memcmp(name->text, text, length) != 0)) {
        name = name->next;
    }
    return name;
}

gd_name *plumb_gd_name(gd_context *context, const char *text, size_t length)
{
    gd_name *name = plumb_gd_find_name(context, text, length);
    if (name) {
        return name;
    }
    if (context->name_count++ == context->bucket_count) {
        grow_buckets(context);
    }
    name = GD_NEW(context, gd_name, 1);
    name->text = plumb_gd_copy(context, text, length);
    name->length = length;
    link_name(context, name);
    return name;
}

const char *plumb_gd_advice(gd_context *context, const plumb_suggestion *suggestion)
{
    if (!suggestion->nearest || suggestion->distance > (strlen(suggestion->typed) + 1) / 3) {
        return "";
    }
    return GD_FORMAT(context, "; did you mean '%s'?", suggestion->nearest);
}
