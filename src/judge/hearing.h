// Judging one shot that both sides have.
#ifndef PLUMB_JUDGE_HEARING_H
#define PLUMB_JUDGE_HEARING_H

#include "judge/blame.h"
#include "judge/sources.h"
#include "raster/frame.h"

// What lasts from shot to shot. Free `sources` and `textures` at the end.
typedef struct plumb_court {
    plumb_context *context;
    plumb_arena *arena; // for results
    plumb_sources sources;
    plumb_cache textures; // their summaries, by address
    const char *mirror;   // what a revision puts before absolute paths, or NULL
} plumb_court;

// Fills all of *out but its name. The sides have shots and images.
plumb_status plumb_hear(plumb_court *court, const plumb_side sides[2], plumb_judged_shot *out,
                        plumb_error *err);

// Counts the outcomes, and words the summary.
plumb_status plumb_judgement_sum_up(plumb_arena *arena, plumb_judgement *out, plumb_error *err);

// ---- The steps of a hearing

typedef struct plumb_hearing {
    plumb_court *court;
    plumb_arena scratch;
    plumb_side sides[2];
    PLUMB_LIST(plumb_changed_input) inputs;
    // A set of the paths of those, of each of their leading parts, and of their last names after
    // "*.".
    json_t *mentioned;
    json_t *moved_parameters; // a set of names
    bool *renamed;     // by part: it has another name, but one index, mesh and place on both sides
    bool view_changed; // the camera or the time, which any value may follow
    bool regenerated;  // a generator was given something else, so what it made follows from that
    PLUMB_LIST(plumb_moved_value) values;
} plumb_hearing;

// Close it whatever the status, while the sides' shots live.
plumb_status plumb_hearing_open(plumb_court *court, const plumb_side sides[2], plumb_hearing *out,
                                plumb_error *err);
void plumb_hearing_close(plumb_hearing *hearing);

// Adds the differences between the two scene documents.
plumb_status plumb_hearing_compare_documents(plumb_hearing *hearing, plumb_error *err);

// Adds all those that lie in other files, by the steps below.
plumb_status plumb_hearing_compare_loaded(plumb_hearing *hearing, plumb_error *err);

// Those inside the scenes that textures show.
plumb_status plumb_hearing_compare_displays(plumb_hearing *hearing, plumb_error *err);

// Those of the frames. It also sets each side's suspects.
plumb_status plumb_hearing_compare_frames(plumb_hearing *hearing, plumb_error *err);

// Adds the pictures of decals that differ, and the materials that paint them.
plumb_status plumb_hearing_compare_decals(plumb_hearing *hearing, plumb_error *err);

// Adds what differs between two materials.
plumb_status plumb_hearing_compare_materials(plumb_hearing *hearing,
                                             const plumb_material *const materials[2], bool *differ,
                                             plumb_error *err);

// Adds a change that the documents did not show: `mention` is what they would have said.
plumb_status plumb_hearing_add_hidden(plumb_hearing *hearing, const char *mention, const char *path,
                                      const char *const texts[2], const char *verb,
                                      plumb_error *err);

bool plumb_same_light(const plumb_light *a, const plumb_light *b);

// Either texture may be NULL.
plumb_status plumb_court_compare_textures(plumb_court *court, const plumb_texture *a,
                                          const plumb_texture *b, bool *differ, plumb_error *err);

plumb_status plumb_hearing_find_values(plumb_hearing *hearing, const plumb_survey *survey,
                                       const plumb_attribution *attribution, plumb_error *err);

#endif
