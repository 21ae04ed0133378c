// What the pipeline must know about a material besides its code: Godot's render modes, and which
// built-ins the code uses. In every enum, zero is Godot's default.
#ifndef PLUMBLINE_RENDER_STATE_H
#define PLUMBLINE_RENDER_STATE_H

#include <stdbool.h>
#include <stdint.h>

// The most 32-bit components of varyings in one shader.
#define PLUMB_MAX_VARYINGS 96

typedef enum plumb_blend {
    PLUMB_BLEND_MIX,
    PLUMB_BLEND_ADD,
    PLUMB_BLEND_SUB,
    PLUMB_BLEND_MUL,
    PLUMB_BLEND_PREMUL_ALPHA,
    PLUMB_BLEND_DISABLED,
} plumb_blend;

typedef enum plumb_cull {
    PLUMB_CULL_BACK,
    PLUMB_CULL_FRONT,
    PLUMB_CULL_DISABLED,
} plumb_cull;

typedef enum plumb_depth_draw {
    PLUMB_DEPTH_DRAW_OPAQUE,
    PLUMB_DEPTH_DRAW_ALWAYS,
    PLUMB_DEPTH_DRAW_NEVER,
} plumb_depth_draw;

typedef enum plumb_depth_test {
    PLUMB_DEPTH_TEST_DEFAULT,
    PLUMB_DEPTH_TEST_DISABLED,
    PLUMB_DEPTH_TEST_INVERTED,
} plumb_depth_test;

typedef enum plumb_diffuse {
    PLUMB_DIFFUSE_LAMBERT,
    PLUMB_DIFFUSE_LAMBERT_WRAP,
    PLUMB_DIFFUSE_BURLEY,
    PLUMB_DIFFUSE_TOON,
} plumb_diffuse;

typedef enum plumb_specular {
    PLUMB_SPECULAR_SCHLICK_GGX,
    PLUMB_SPECULAR_TOON,
    PLUMB_SPECULAR_DISABLED,
} plumb_specular;

// The reference value is on the left of the comparison.
typedef enum plumb_stencil_compare {
    PLUMB_STENCIL_ALWAYS,
    PLUMB_STENCIL_LESS,
    PLUMB_STENCIL_EQUAL,
    PLUMB_STENCIL_LESS_OR_EQUAL,
    PLUMB_STENCIL_GREATER,
    PLUMB_STENCIL_NOT_EQUAL,
    PLUMB_STENCIL_GREATER_OR_EQUAL,
} plumb_stencil_compare;

typedef struct plumb_stencil {
    bool read, write, write_depth_fail;
    plumb_stencil_compare compare;
    int reference;
} plumb_stencil;

static inline bool plumb_stencil_is_used(const plumb_stencil *stencil)
{
    return stencil->read || stencil->write || stencil->write_depth_fail;
}

// The render modes that are switches.
enum {
    PLUMB_MODE_UNSHADED = 1 << 0,
    PLUMB_MODE_WIREFRAME = 1 << 1,
    PLUMB_MODE_DEPTH_PREPASS_ALPHA = 1 << 2,
    PLUMB_MODE_SKIP_VERTEX_TRANSFORM = 1 << 3,
    PLUMB_MODE_WORLD_VERTEX_COORDS = 1 << 4,
    PLUMB_MODE_SHADOWS_DISABLED = 1 << 5,
    PLUMB_MODE_AMBIENT_LIGHT_DISABLED = 1 << 6,
    PLUMB_MODE_SHADOW_TO_OPACITY = 1 << 7,
    PLUMB_MODE_VERTEX_LIGHTING = 1 << 8,
    PLUMB_MODE_ALPHA_TO_COVERAGE = 1 << 9,
    PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE = 1 << 10,
    PLUMB_MODE_FOG_DISABLED = 1 << 11,
    PLUMB_MODE_SPECULAR_OCCLUSION_DISABLED = 1 << 12,
    PLUMB_MODE_DEBUG_SHADOW_SPLITS = 1 << 13, // refused under a directional light's shadow
};

// Inputs that fragment() or light() reads; the others hold rubbish. A lit material always gets
// VERTEX, VIEW and NORMAL. vertex() gets all of its inputs, CUSTOM0 to 3 only on request.
enum {
    PLUMB_READS_VERTEX = 1 << 0, // and VIEW
    PLUMB_READS_NORMAL = 1 << 1,
    PLUMB_READS_TANGENT = 1 << 2, // and BINORMAL
    PLUMB_READS_UV = 1 << 3,
    PLUMB_READS_UV2 = 1 << 4,
    PLUMB_READS_COLOR = 1 << 5,
    PLUMB_READS_FRAGCOORD = 1 << 6,
    PLUMB_READS_POINT_COORD = 1 << 7,
    PLUMB_READS_PLACEMENT = 1 << 8, // MODEL_MATRIX and its kin; a batch then holds one object
    PLUMB_READS_SCREEN_TEXTURE = 1 << 9,
    PLUMB_READS_DEPTH_TEXTURE = 1 << 10,
    PLUMB_READS_NORMAL_ROUGHNESS_TEXTURE = 1 << 11,
    PLUMB_READS_CUSTOM = 1 << 12,
    PLUMB_READS_SCREEN_MIPMAPS = 1 << 13,
    PLUMB_READS_BONES = 1 << 14, // in vertex(); a skinned mesh is refused
};

// Outputs whose mere use changes the pipeline, as in Godot.
enum {
    PLUMB_WRITES_POSITION = 1 << 0,
    PLUMB_WRITES_MODELVIEW = 1 << 1, // MODELVIEW_MATRIX and MODELVIEW_NORMAL_MATRIX
    PLUMB_WRITES_PROJECTION = 1 << 2,
    PLUMB_WRITES_POINT_SIZE = 1 << 3,
    PLUMB_WRITES_Z_CLIP_SCALE = 1 << 4,
    PLUMB_WRITES_VERTEX = 1 << 5, // without it, vertex() must leave `vertex` as it is
    PLUMB_WRITES_DISCARD = 1 << 6,
    PLUMB_WRITES_DEPTH = 1 << 7,
    PLUMB_WRITES_ALPHA = 1 << 8,
    PLUMB_WRITES_ALPHA_SCISSOR = 1 << 9,
    PLUMB_WRITES_ALPHA_HASH = 1 << 10,
    PLUMB_WRITES_ALPHA_ANTIALIASING = 1 << 11,
    PLUMB_WRITES_PREMUL_ALPHA_FACTOR = 1 << 12,
    PLUMB_WRITES_NORMAL_MAP = 1 << 13,
    PLUMB_WRITES_BENT_NORMAL_MAP = 1 << 14,
    PLUMB_WRITES_AO = 1 << 15,
    PLUMB_WRITES_RIM = 1 << 16,
    PLUMB_WRITES_CLEARCOAT = 1 << 17,
    PLUMB_WRITES_ANISOTROPY = 1 << 18,
    PLUMB_WRITES_BACKLIGHT = 1 << 19,
    PLUMB_WRITES_FOG = 1 << 20,
    PLUMB_WRITES_RADIANCE = 1 << 21,
    PLUMB_WRITES_IRRADIANCE = 1 << 22,
    PLUMB_WRITES_LIGHT_VERTEX = 1 << 23,
    PLUMB_WRITES_LIGHT = 1 << 24, // the shader's light() replaces the built-in terms
};

typedef struct plumb_render_state {
    plumb_blend blend;
    plumb_cull cull;
    plumb_depth_draw depth_draw;
    plumb_depth_test depth_test;
    plumb_diffuse diffuse;
    plumb_specular specular;
    plumb_stencil stencil;
    uint32_t modes, reads, writes;
    // The first varyings are interpolated. The next are flat: they come bit for bit from a
    // primitive's first vertex. Any after those carry values from fragment() to light().
    int smooth_varyings, flat_varyings;
} plumb_render_state;

// Whether Godot draws such a material in its sorted, blended pass.
bool plumb_render_state_is_transparent(const plumb_render_state *state);

#endif
