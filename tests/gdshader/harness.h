// Runs a loaded shader's stages on chosen lanes, with no rasterizer.
#ifndef PLUMB_TESTS_GDSHADER_HARNESS_H
#define PLUMB_TESTS_GDSHADER_HARNESS_H

#include "plumbline/stages.h"

#include <criterion/criterion.h>

// Compiles "shader_type spatial;", on a line of its own, and then `code`. A failure ends the test.
plumb_shader *load_spatial(const char *code);
plumb_shader *load_unoptimised(const char *code);

// The same for code that must be refused with this status, by a message that holds `message`.
void expect_code_refusal(const char *code, plumb_status status, const char *message);

// A material with its default parameters, and one full batch of zeroed records.
typedef struct bench {
    plumb_shader *shader;
    plumb_prepared prepared;
    plumb_view view;
    plumb_placement placement;
    plumb_batch batch;
    plumb_error err;
    int width; // lanes in a group
    void *params, *vertices, *fragments, *samples;
} bench;

// `watched` names a value, or is NULL. Closing a bench leaves its shader.
bench *open_bench(plumb_shader *shader, plumb_isa isa, const char *watched);
void close_bench(bench *b);

void *param_named(const bench *b, const char *name);

// One lane of a field's first component, or of a later one.
#define LANE(b, records, type, field, component, lane)                                             \
    (*lane_address(b, (b)->records, sizeof(type), offsetof(type, field), component, lane))
#define VERTEX(b, field, component, lane) LANE(b, vertices, plumb_vertex, field, component, lane)
#define FRAGMENT(b, field, component, lane)                                                        \
    LANE(b, fragments, plumb_fragment, field, component, lane)
#define SAMPLE(b, field, component, lane)                                                          \
    LANE(b, samples, plumb_light_sample, field, component, lane)

typedef union lane_word {
    float f;
    uint32_t u;
} lane_word;

lane_word *lane_address(const bench *b, void *records, size_t record_size, size_t offset,
                        int component, int lane);

plumb_status run_vertex(bench *b);
plumb_status run_fragment(bench *b);
plumb_status run_light(bench *b, plumb_light_source source);

// Runs the code, optimised and not, on every instruction set, with UV.x the lane's index. In each
// lane the value `r` must be what `expected` gives.
void expect_lanes(const char *code, float (*expected)(int lane));

#endif
