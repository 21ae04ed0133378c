#include "godot/dfg.h"

// NOLINTBEGIN(readability-duplicate-include)
// clang-format off
const plumb_dfg_table plumb_dfg_total = {
    .even = {
#include "godot/dfg_total.inc"
    },
    .odd = {
#include "godot/dfg_total.inc"
    },
};

const plumb_dfg_table plumb_dfg_fresnel = {
    .even = {
#include "godot/dfg_fresnel.inc"
    },
    .odd = {
#include "godot/dfg_fresnel.inc"
    },
};
// clang-format on
// NOLINTEND(readability-duplicate-include)
