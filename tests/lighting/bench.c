#include "lighting/bench.h"

PLUMB_DECLARE_KERNELS(bench, lighting_bench);

const bench *bench_for(plumb_isa isa)
{
    static const bench *const benches[PLUMB_ISA_COUNT] = PLUMB_KERNEL_TABLE(lighting_bench);
    return benches[isa == PLUMB_ISA_BEST ? plumb_isa_best() : isa];
}

point plain_point(void)
{
    return (point){
        .vertex = {0, 0, -2},
        .normal = {0, 0, 1},
        .tangent = {1, 0, 0},
        .binormal = {0, 1, 0},
        .albedo = {1, 1, 1},
        .anisotropy_flow = {1, 0},
        .alpha = 1,
        .roughness = 1,
        .specular = 0.5f,
        .ao = 1,
        .normal_map_depth = 1,
        .alpha_hash_scale = 1,
        .premul_alpha_factor = 1,
    };
}

outcome shade_point(const setup *with, const point *at)
{
    const point quad[4] = {*at, *at, *at, *at};
    outcome outcomes[4];
    bench_for(PLUMB_ISA_BEST)->run(with, quad, 4, outcomes);
    return outcomes[0];
}
