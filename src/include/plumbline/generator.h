// Generators: scene keys that a registry's owner defines, and that stand for ordinary objects,
// lights and materials. They run for each shot, after its overrides.
#ifndef PLUMBLINE_GENERATOR_H
#define PLUMBLINE_GENERATOR_H

#include "plumbline/arena.h"
#include "plumbline/node.h"
#include "plumbline/scene.h"

// One shot in the making. Failures go to nodes, so a generator returns no status, and any call
// below does nothing once one has failed. Calls that take JSON accept NULL as memory that ran out.
typedef struct plumb_making plumb_making;

typedef struct plumb_generator {
    const char *const *keys; // ends at NULL; it runs if the scene has any of them
    // What it returns is kept with the shot, and must be in plumb_making_arena.
    void *(*generate)(plumb_making *making, const plumb_node *scene);
    // Gives members for the object that `inspect` prints, or NULL when memory runs out. Optional.
    json_t *(*describe)(const void *generated);
    // Gives the scene that shows a .png or .design.json file of this name, which is beside it, or
    // NULL when memory runs out. Optional; the first generator that has it is asked.
    json_t *(*preview)(const char *file_name);
} plumb_generator;

// Keeps the pointer, which must outlive the registry. A key that is taken is an error.
plumb_status plumb_registry_add_generator(plumb_registry *registry,
                                          const plumb_generator *generator, plumb_error *err);

// What `generate` returned for this shot, or NULL if it did not run.
const void *plumb_shot_generated(const plumb_shot *shot, const plumb_generator *generator);

// It lasts as long as the shot.
plumb_arena *plumb_making_arena(plumb_making *making);

// Takes some JSON, and gives it back. It lasts as long as the shot; NULL after a failure.
json_t *plumb_making_keep(plumb_making *making, json_t *json);

// The file that a path in the scene means, or NULL after a failure.
const char *plumb_making_path(plumb_making *making, const plumb_node *node, const char *path);

// ---- What a generator adds

// An item of an object's `instances`, with no defaults.
typedef struct plumb_pose {
    plumb_vec3 position, rotation, scale;
    plumb_vec4 color, custom;
} plumb_pose;

// The bulk of an object, which would be slow as JSON. Each part is optional.
typedef struct plumb_bulk {
    // In place of `mesh`: a shape, which need not be registered. The context keeps what it makes
    // under its name and the bytes of `params`, so zero their padding.
    const plumb_shape *shape;
    const void *params;
    plumb_mesh *mesh; // or a mesh for this shot alone, which the call takes
    // In place of `instances`. They must last as long as the shot.
    const plumb_pose *instances;
    size_t instance_count;
} plumb_bulk;

// Each takes its JSON, which is as in a scene file.
void plumb_make_object(plumb_making *making, json_t *object, plumb_bulk bulk);
void plumb_make_light(plumb_making *making, json_t *light);

// Marks the objects of this name as scenery that nobody asked for, which an export leaves out.
// The name must last as long as the shot. A shot has one backdrop at most.
void plumb_make_backdrop(plumb_making *making, const char *name);

// A material that the scene or an earlier call gave this name stays.
void plumb_make_material(plumb_making *making, const char *name, json_t *material);
bool plumb_making_has_material(const plumb_making *making, const char *name);

// For parameters that a generator passes on to its materials: fails at `params`, which may be
// absent, so that a mistake is shown where it was written. Textures are not opened.
void plumb_making_check_params(plumb_making *making, const plumb_shader *shader,
                               const plumb_node *params);

// Gives a section such as "environment" or "camera" those of `members` that it lacks.
void plumb_make_defaults(plumb_making *making, const char *section, json_t *members);

// Puts `value` in place of a whole section. Use it on "lights" only after the last light is made,
// and never on "objects".
void plumb_make_section(plumb_making *making, const char *section, json_t *value);

// ---- What a generator may ask

typedef struct plumb_viewpoint {
    plumb_vec3 position, forward;
    bool orthographic;
} plumb_viewpoint;

typedef struct plumb_timeline {
    int frame;  // the one being made; 0 in a still
    float step; // seconds from one frame to the next; 0 in a still
} plumb_timeline;

plumb_timeline plumb_making_timeline(const plumb_making *making);

// The scene as it stands at a frame from 0 to the one being made, before any generator. What
// depends on earlier frames replays them with this. It lasts until the next call.
const plumb_node *plumb_making_scene_at(plumb_making *making, int frame);

// Where the camera of such a scene is.
plumb_viewpoint plumb_read_viewpoint(const plumb_node *scene);

#endif
