#include "godot/dfg.h"

const plumb_dfg_table plumb_dfg_total = {{
#include "godot/dfg_total.inc"
}};

const plumb_dfg_table plumb_dfg_fresnel = {{
#include "godot/dfg_fresnel.inc"
}};
