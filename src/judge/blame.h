// Which surface answers for each changed pixel.
#ifndef PLUMB_JUDGE_BLAME_H
#define PLUMB_JUDGE_BLAME_H

#include "judge/words.h"
#include "plumbline/attribution.h"
#include "views/views.h"

enum {
    PLUMB_BEFORE,
    PLUMB_AFTER,
    PLUMB_NO_ROLE = -1,
    PLUMB_ROLE_LIMIT = 256,
};

typedef struct plumb_side {
    const plumb_shot *shot; // NULL where there is only a picture
    const plumb_image *image;
    // At part + 1, whether what that part is made from has changed. NULL if that is not known.
    bool *suspects;
} plumb_side;

// What both sides show at each pixel.
typedef struct plumb_survey {
    const plumb_side *sides;
    int width, height;
    uint8_t *changed;
    uint8_t *starts_run; // whether a pixel may be blamed otherwise than the one to its left
    plumb_arena arena;
    plumb_scan scans[2]; // zeroed for a side with no shot; after's field, if any, is of roles
    // At part + 1: a bit for each role, modulo 64, with which the part has a changed pixel that
    // can be no other's.
    uint64_t *evidence;
    int32_t suspect_pass; // a part, or PLUMB_NO_PART
} plumb_survey;

// The two pictures have one size. Release *out whatever the status.
plumb_status plumb_survey_make(plumb_context *context, const plumb_side sides[2], plumb_survey *out,
                               plumb_error *err);
void plumb_survey_release(plumb_survey *survey);

// How many pixels of a row, from this one on, are alike in all that blame depends on.
int plumb_survey_run(const plumb_survey *survey, int x, int y);

// The role of one of after's parts at a pixel.
int plumb_survey_role(const plumb_survey *survey, size_t pixel, int32_t part);

typedef struct plumb_blame {
    int side;
    int32_t part;
    int role;
    int rank; // how strong the case against it is
} plumb_blame;

plumb_blame plumb_survey_blame(const plumb_survey *survey, int x, int y);

// Fills *out, all of which lies in the arena.
plumb_status plumb_survey_attribute(plumb_context *context, const plumb_survey *survey,
                                    plumb_arena *arena, plumb_attribution *out, plumb_error *err);

// Steps of that.
plumb_status plumb_find_patches(const plumb_survey *survey, plumb_attribution *out,
                                plumb_error *err);
plumb_status plumb_attribution_word(plumb_arena *arena, plumb_attribution *attribution,
                                    plumb_error *err);

// "`a`, `b` and 7 other objects", and "roles 0 and 8". Neither adds anything if there is none.
void plumb_add_untouched_objects(plumb_words *words, const plumb_shares *objects, size_t most);
void plumb_add_untouched_roles(plumb_words *words, const plumb_shares *roles);

// The part of after that stands in front of the pixel all round it, or PLUMB_NO_PART.
int32_t plumb_find_opening(const plumb_survey *survey, int x, int y);

// The least box that holds both. One with no width holds nothing.
plumb_region plumb_region_union(plumb_region a, plumb_region b);

#endif
