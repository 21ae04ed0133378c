#include "maths/kernels.h"
#include "support/isas.h"

#include <criterion/criterion.h>

static const lane_checks *const checks[PLUMB_ISA_COUNT] = PLUMB_KERNEL_TABLE(lanes_under_test);

Test(lanes, every_mask_selects_its_own_lanes)
{
    FOR_EACH_ISA(isa)
    {
        checks[isa]->masks();
    }
}

Test(lanes, integer_operations_match_scalar_ones)
{
    FOR_EACH_ISA(isa)
    {
        checks[isa]->integers();
    }
}

Test(lanes, gathers_read_what_indexing_reads)
{
    FOR_EACH_ISA(isa)
    {
        checks[isa]->gathers();
    }
}

Test(lanes, shuffles_and_derivatives_stay_within_a_quad)
{
    FOR_EACH_ISA(isa)
    {
        checks[isa]->quads();
    }
}

Test(lanes, a_splatted_matrix_keeps_its_columns)
{
    FOR_EACH_ISA(isa)
    {
        checks[isa]->matrices();
    }
}
