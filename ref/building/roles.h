// What a face of a building is, and how a mesh says so in UV2.y.
#ifndef PLUMB_REF_BUILDING_ROLES_H
#define PLUMB_REF_BUILDING_ROLES_H

typedef enum plumb_role {
    PLUMB_ROLE_NONE, // facades and seams
    PLUMB_ROLE_LINING,
    PLUMB_ROLE_WAINSCOT,
    PLUMB_ROLE_CEILING,
    PLUMB_ROLE_FLOOR,
    PLUMB_ROLE_GABLE,
    PLUMB_ROLE_SLOPE,
    PLUMB_ROLE_FRAME,
    PLUMB_ROLE_COVER,
    PLUMB_ROLE_COUNT,
} plumb_role;

// floor(v * 0.9999) takes a crevice under about role * 0.0001 for the role below, and one just over
// 1 for the role above. This margin also clears Godot's vertex compression, which lowers UV2.y by
// up to 0.0003.
#define PLUMB_CREVICE_MARGIN 0.002f

// UV2.y for a corner. The crevice is 0 in the open and 1 deep in a corner; NaN counts as 0.
static inline float plumb_role_encode(plumb_role role, float crevice)
{
    const float low = PLUMB_CREVICE_MARGIN, high = 1.0f - PLUMB_CREVICE_MARGIN;
    const float floored = crevice > low ? crevice : low;
    return (float)role + (floored < high ? floored : high);
}

#endif
