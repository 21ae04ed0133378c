#include "hazards/kinds.h"

// clang-format off
static const plumb_hazard_kind kinds[GD_HAZARD_KIND_COUNT] = {
    [GD_HAZARD_NAN] = {"nan",
        "a NaN arises here; keep the arguments within the operation's domain", GD_TRIALS},
    [GD_HAZARD_INFINITY] = {"infinity",
        "an infinity arises here; keep divisors from zero and results in range", GD_TRIALS},
    [GD_HAZARD_POW_NEGATIVE] = {"pow_negative",
        "pow() of a negative number; use abs() or max(), or multiply", GD_TRIALS},
    [GD_HAZARD_POW_ZERO] = {"pow_zero",
        "pow() of zero with an exponent that is not positive; keep either above zero", GD_TRIALS},
    [GD_HAZARD_NORMALIZE_ZERO] = {"normalize_zero",
        "a vector with no length is normalised; test the length first", GD_TRIALS},
    [GD_HAZARD_ATAN_ZERO] = {"atan_zero",
        "atan() of two zeros has no angle; test for them first", GD_TRIALS},
    [GD_HAZARD_SMOOTHSTEP_REVERSED] = {"smoothstep_reversed",
        "smoothstep() needs its first edge below its second; write 1.0 - smoothstep(low, high, x)",
        GD_UNIT_TRIALS},
    [GD_HAZARD_CLAMP_REVERSED] = {"clamp_reversed",
        "clamp() has its least value above its greatest; put them in order", GD_TRIALS},
    [GD_HAZARD_UNINITIALISED] = {"uninitialised",
        "a value that was never assigned is used; give it one on every path", GD_TRIALS},
    [GD_HAZARD_BAD_INDEX] = {"bad_index",
        "an index lies outside its array, vector or texture; clamp it", GD_TRIALS},
    [GD_HAZARD_BAD_DIVISION] = {"bad_division",
        "an integer is divided by zero, or % has a negative side", GD_TRIALS},
    [GD_HAZARD_BAD_SHIFT] = {"bad_shift",
        "a shift or a bit field reaches outside the 32 bits", GD_TRIALS},
    [GD_HAZARD_BAD_CONVERSION] = {"bad_conversion",
        "a float does not fit its int or uint; for a negative one, write uint(int(x))", GD_TRIALS},
    [GD_HAZARD_DIVERGENT_DERIVATIVE] = {"divergent_derivative",
        "a derivative or mip level is taken where only part of a 2x2 quad runs; take it before the "
        "branch or discard, or use textureLod() or textureGrad()", GD_TRIALS},
    [GD_HAZARD_SINE_HASH] = {"sine_hash",
        "this hangs on the last digits of a sine, which differ between GPUs; hash integers instead",
        GD_UNIT_TRIALS},
    [GD_HAZARD_UV_COMPRESSION] = {"uv_compression",
        "Godot's 16-bit compression of UV and UV2 moves this across a boundary; store the number "
        "away from it, or import the mesh with compression off", 1},
};
// clang-format on

const plumb_hazard_kind *plumb_hazard_kind_of(gd_hazard_kind kind)
{
    return &kinds[kind];
}
