// Loading a scene in a test, with every shader of the project at hand.
#ifndef PLUMB_TESTS_SHOTS_H
#define PLUMB_TESTS_SHOTS_H

#include "plumbline/inspect.h"
#include "scene/shot.h"

// The caller owns it.
plumb_registry *new_registry(void);

// Both last as long as the test. Add to the registry before the context is first used.
plumb_registry *test_registry(void);
plumb_context *test_context(void);

// Scene text may use ' for ". It is saved as scratch_path("test.scene.json"); `options` may be
// NULL. A shot lasts until the next is loaded.

// A failure ends the test.
const plumb_shot *load_shot(const char *text, const plumb_shot_options *options);
const plumb_shot *load_shot_file(const char *path, const plumb_shot_options *options);
const plumb_image *render_shot(const plumb_shot *shot);

// A value over the whole shot. The caller frees it.
plumb_field *field_of(const plumb_shot *shot, const char *key);

// Expects loading to fail with a message that holds `wanted`.
void expect_refusal(const char *text, const plumb_shot_options *options, const char *wanted);
void expect_file_refusal(const char *path, const plumb_shot_options *options, const char *wanted);

#define WITH_SETS(...)                                                                             \
    (&(plumb_shot_options){.sets = (const char *const[]){__VA_ARGS__},                             \
                           .set_count = PLUMB_COUNT(((const char *const[]){__VA_ARGS__}))})

// The material of a draw, and one of its parameters.
const plumb_material *drawn_material(const plumb_shot *shot, size_t draw);
const void *param_of(const plumb_material *material, const char *name);

// Expects the floats at `actual` to be near the listed ones.
#define EXPECT_FLOATS(actual, ...)                                                                 \
    expect_floats(#actual, actual, (const double[]){__VA_ARGS__},                                  \
                  PLUMB_COUNT(((const double[]){__VA_ARGS__})))
void expect_floats(const char *label, const void *actual, const double *wanted, size_t count);

#endif
