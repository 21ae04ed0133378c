#include "plumbline/render_state.h"

bool plumb_render_state_is_transparent(const plumb_render_state *state)
{
    const bool cut_out = (state->writes & (PLUMB_WRITES_ALPHA_SCISSOR | PLUMB_WRITES_ALPHA_HASH)) &&
                         !(state->writes & PLUMB_WRITES_ALPHA_ANTIALIASING);
    const uint32_t earlier_passes = PLUMB_READS_SCREEN_TEXTURE | PLUMB_READS_DEPTH_TEXTURE |
                                    PLUMB_READS_NORMAL_ROUGHNESS_TEXTURE;
    const uint32_t to_coverage =
        PLUMB_MODE_ALPHA_TO_COVERAGE | PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE;
    return ((state->writes & PLUMB_WRITES_ALPHA) && !cut_out) || (state->reads & earlier_passes) ||
           (state->modes & to_coverage) || state->blend != PLUMB_BLEND_MIX ||
           state->depth_draw == PLUMB_DEPTH_DRAW_NEVER ||
           state->depth_test != PLUMB_DEPTH_TEST_DEFAULT;
}
