// The values between a track's keys.
#ifndef PLUMB_SCENE_FILM_BLEND_H
#define PLUMB_SCENE_FILM_BLEND_H

#include <jansson.h>
#include <stdbool.h>

typedef enum plumb_interpolation {
    PLUMB_BETWEEN_LINEAR,
    PLUMB_BETWEEN_SMOOTH,
    PLUMB_BETWEEN_STEP,
} plumb_interpolation;

// A moment between two keys, with the key before and the key after them. At an end of the track,
// the outer key repeats the inner one.
typedef struct plumb_span {
    plumb_interpolation interpolation;
    double times[4], now;
} plumb_span;

// Whether the two have their numbers and colours in the same places.
bool plumb_values_are_alike(json_t *a, json_t *b);

// Blends the numbers and colours of four keys' values, which are alike. The rest is the second's.
// NULL when memory runs out.
json_t *plumb_blend_values(const plumb_span *at, json_t *const values[4]);

#endif
