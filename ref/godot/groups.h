// Sets of the groups of a batch.
//
// A step that skips a group must give the bits that masking its lanes would: which quads share a
// group depends on the lane width.
#ifndef PLUMB_REF_GODOT_GROUPS_H
#define PLUMB_REF_GODOT_GROUPS_H

#include "plumbline/stages.h"

// One bit for each.
typedef uint32_t group_set;
_Static_assert(PLUMB_BATCH_GROUPS <= 32, "a group_set must hold a whole batch");

#define FOR_EACH_GROUP_IN(set, group)                                                              \
    for (group_set left = (set), (group) = 0; left && ((group) = __builtin_ctz(left), true);       \
         left &= left - 1)

PLUMB_INLINE group_set first_groups(int count)
{
    return (group_set)((UINT64_C(1) << count) - 1);
}

#endif
