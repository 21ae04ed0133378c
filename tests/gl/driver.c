#include "gl/driver.h"

#include "scene/lookup.h"

#include <stdlib.h>

// Each test is a process of its own.
static struct {
    plumb_gl *gl;
    plumb_image *image;
    int shader_count;
} held;

static void release(void)
{
    plumb_image_destroy(held.image);
    plumb_gl_close(held.gl);
}

void skip_without(const char *reason)
{
    cr_assert_null(getenv("CI"), "%s", reason); // NOLINT(concurrency-mt-unsafe): nothing sets it
    cr_log_warn("skipped: %s", reason);
    cr_skip_test();
}

plumb_gl *test_gl(void)
{
    if (!held.gl) {
        plumb_error err;
        const plumb_status status =
            plumb_gl_open(plumb_registry_lighting(test_registry()), &held.gl, &err);
        if (status == PLUMB_ERROR_NOT_FOUND) {
            skip_without(err.message);
        }
        cr_assert_eq(status, PLUMB_OK, "%s", err.message);
        cr_assert_eq(atexit(release), 0);
    }
    return held.gl;
}

const plumb_image *draw_with_gl(const plumb_shot *shot)
{
    plumb_error err;
    plumb_image_destroy(held.image);
    cr_assert_eq(plumb_gl_draw(test_gl(), shot, &held.image, &err), PLUMB_OK, "%s", err.message);
    return held.image;
}

// The context takes a file not to change, so each shader gets a new one.
const char *pixel_scene(const char *shader, const char *quad, const char *more)
{
    const char *name = format_text("%d.gdshader", held.shader_count++);
    scratch_write(name, format_text("shader_type spatial;\n%s", shader));
    return format_text(
        "{'format': 1, 'size': [16, 8], 'camera': {'position': [0, 0, 3], 'ortho_size': 8}, %s"
        "'environment': {'background': '#000000'}, 'materials': {'it': {'shader': '%s'}},"
        "'objects': [{'name': 'it', 'mesh': 'quad', 'material': 'it', %s}]}",
        more, name, quad);
}

int count_apart(const plumb_image *a, const plumb_image *b, int levels)
{
    cr_assert(a->width == b->width && a->height == b->height);
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        bool apart = false;
        for (int channel = 0; channel < 4; channel++) {
            apart |= abs(pixel_at(a, i, 0)[channel] - pixel_at(b, i, 0)[channel]) > levels;
        }
        count += apart;
    }
    return count;
}
