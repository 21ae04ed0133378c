// Builds small glTF files in the test's folder. JSON is written with ' in place of ".
#ifndef PLUMB_TESTS_GLTF_FIXTURE_H
#define PLUMB_TESTS_GLTF_FIXTURE_H

#include "assets/model.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

// Zeroed, it is empty. Accessor N uses buffer view N.
typedef struct fixture {
    char bytes[4096];
    size_t size;
    int count;
    const char *views, *accessors;
    plumb_model *model; // the last one loaded
} fixture;

// `accessor` and `view` are the members of each, other than where the data lies.
void add_data(fixture *f, const void *data, size_t size, const char *accessor, const char *view);

void add_typed(fixture *f, const void *data, size_t size, int component, size_t count, int width);

#define ADD_ARRAY(f, type, component, width, ...)                                                  \
    add_typed(f, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}), component,      \
              sizeof((const type[]){__VA_ARGS__}) / sizeof(type) / (width), width)
#define ADD_FLOATS(f, width, ...) ADD_ARRAY(f, float, 5126, width, __VA_ARGS__)
#define ADD_BYTES(f, width, ...) ADD_ARRAY(f, uint8_t, 5121, width, __VA_ARGS__)

// Accessor 0 is an anticlockwise triangle in z = 0, and accessor 1 its normals.
fixture with_triangle(void);
#define TRIANGLE "{'attributes':{'POSITION':0,'NORMAL':1}}"
#define TRIANGLE_MESH "'meshes':[{'primitives':[" TRIANGLE "]}]"

// The members of a file that has one node, whose mesh has one primitive.
const char *one_primitive(const char *primitive);

// `members` are the file's, other than its asset and data. Each returns the path.
const char *write_gltf(const fixture *f, const char *members);
const char *write_glb(const fixture *f, const char *members);

// The fixture owns each result until the next load or `finish`.
const plumb_model *load_file(fixture *f, const char *path);
const plumb_model *load(fixture *f, const char *members);
const plumb_mesh *load_mesh(fixture *f, const char *primitive);
void finish(fixture *f);

// The message must name the file and hold `words`.
void expect_model_refusal(const char *path, plumb_status status, const char *words);

#endif
