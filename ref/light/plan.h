// The light of each room of a building, from its rooms, stairs, sconces and windows alone.
#ifndef PLUMB_REF_LIGHT_PLAN_H
#define PLUMB_REF_LIGHT_PLAN_H

#include "world/building.h"

#define PLUMB_LAMP_ENERGY 1.6f

enum {
    PLUMB_MOST_ROOM_LIGHTS = 64,
};

// A scene's `interior_light`.
typedef struct plumb_light_rules {
    float day_energy, least_window_share;
    float lamp_energy, lamp_range, lamp_attenuation;
    float borrowed_share, moonlight;
    int lights_per_building, lights_in_world;
    float storey_distance, hand_out_distance, fade_seconds;
    bool shadows;
} plumb_light_rules;

// It ends at NULL.
extern const char *const plumb_light_rule_keys[];

// An absent node gives the defaults.
plumb_light_rules plumb_read_light_rules(const plumb_node *node);

// An omni light, in its building's space.
typedef struct plumb_light_point {
    plumb_vec3 position;
    plumb_vec3 color; // sRGB
    float energy, range, attenuation, specular;
} plumb_light_point;

typedef enum plumb_night_source {
    PLUMB_BY_MOON,
    PLUMB_BY_SCONCE,
    PLUMB_BY_BORROWING,
} plumb_night_source;

typedef struct plumb_room_light {
    int space;                  // the first of the rooms that missing walls join it to
    const plumb_sconce *sconce; // its first, or NULL
    bool lit;                   // whether its sconces burn at night
    float window_share;
    plumb_night_source source;
    int lender; // the room whose lamp it borrows
    plumb_light_point day, night;
} plumb_room_light;

typedef struct plumb_light_plan {
    const plumb_building *building;
    float lamps_lit;         // a share
    plumb_room_light *rooms; // one for each of the building's
} plumb_light_plan;

// `out` keeps the building's address, and uses its arena. False when memory runs out.
bool plumb_plan_lights(const plumb_building *building, const plumb_light_rules *rules,
                       plumb_light_plan *out);

plumb_light_point plumb_room_light_at(const plumb_room_light *room, float darkness);

// Whether the sconces of the room with this middle burn at night. The room need not be listed.
bool plumb_lamp_is_lit(const plumb_building *building, plumb_vec3 room_middle);

// sRGB.
plumb_vec3 plumb_lamp_color(plumb_look look);

#endif
