// What the C side knows, as constants for the GLSL. The driver drops the code that they rule out.
#include "gdshader/layout.h"
#include "gdshader/loader.h"
#include "gpu/gl/state.h"
#include "plumbline/decal.h"
#include "plumbline/shadow.h"
#include "raster/projection.h"

typedef struct constant {
    const char *name;
    int value;
} constant;

// clang-format off
#define OURS(name) {#name, name}
#define SHARED(name) {#name, (int)PLUMB_##name}

static const constant numbers[] = {
    OURS(PARAMS_BINDING), OURS(LIGHTS_BINDING), OURS(SHADOWS_BINDING),
    OURS(MODEL_TABLE_UNIT), OURS(RESOLVED_UNIT), OURS(SKY_IMAGE_UNIT), OURS(RADIANCE_UNIT),
    OURS(SUN_ATLAS_UNIT), OURS(LAMP_ATLAS_UNIT), OURS(FIRST_SAMPLER_UNIT),
    OURS(DECALS_BINDING), OURS(DECAL_COLORS_UNIT), OURS(DECAL_DATA_UNIT),
    SHARED(DECAL_ALBEDO), SHARED(DECAL_NORMAL), SHARED(DECAL_ORM), SHARED(DECAL_EMISSION),
    SHARED(DECAL_SLOTS), SHARED(CHANNEL_ALBEDO), SHARED(CHANNEL_AO), SHARED(CHANNEL_ROUGHNESS),
    SHARED(CHANNEL_METALLIC),
    SHARED(ATLAS_SIZE), SHARED(MAX_SPLITS),
    SHARED(MAX_POINT_SIZE), SHARED(MAX_SUNS), SHARED(RADIANCE_LAYERS), SHARED(RADIANCE_LEVELS),
    SHARED(PASS_COLOR), SHARED(PASS_VALUES), SHARED(PASS_SHADOW),
    SHARED(CULL_BACK), SHARED(CULL_FRONT),
    SHARED(LIGHT_DIRECTIONAL), SHARED(LIGHT_OMNI), SHARED(LIGHT_SPOT),
    SHARED(DIFFUSE_LAMBERT_WRAP), SHARED(DIFFUSE_BURLEY), SHARED(DIFFUSE_TOON),
    SHARED(SPECULAR_SCHLICK_GGX), SHARED(SPECULAR_TOON), SHARED(SPECULAR_DISABLED),
    SHARED(TONEMAP_REINHARD), SHARED(TONEMAP_FILMIC), SHARED(TONEMAP_ACES), SHARED(TONEMAP_AGX),
    SHARED(FOG_NONE), SHARED(FOG_DEPTH), SHARED(SKY_PROCEDURAL), SHARED(SKY_PANORAMA),
};

static const constant modes[] = {
    SHARED(MODE_UNSHADED), SHARED(MODE_SKIP_VERTEX_TRANSFORM), SHARED(MODE_WORLD_VERTEX_COORDS),
    SHARED(MODE_SHADOWS_DISABLED), SHARED(MODE_AMBIENT_LIGHT_DISABLED),
    SHARED(MODE_SHADOW_TO_OPACITY), SHARED(MODE_VERTEX_LIGHTING),
    SHARED(MODE_ALPHA_TO_COVERAGE_AND_ONE), SHARED(MODE_FOG_DISABLED),
    SHARED(MODE_SPECULAR_OCCLUSION_DISABLED),
};

static const constant writes[] = {
    SHARED(WRITES_POSITION), SHARED(WRITES_Z_CLIP_SCALE), SHARED(WRITES_ALPHA_SCISSOR),
    SHARED(WRITES_ALPHA_HASH), SHARED(WRITES_ALPHA_ANTIALIASING), SHARED(WRITES_NORMAL_MAP),
    SHARED(WRITES_BENT_NORMAL_MAP), SHARED(WRITES_RIM), SHARED(WRITES_CLEARCOAT),
    SHARED(WRITES_ANISOTROPY), SHARED(WRITES_BACKLIGHT), SHARED(WRITES_FOG),
    SHARED(WRITES_RADIANCE), SHARED(WRITES_LIGHT),
};
// clang-format on

static void define(FILE *out, const char *name, int value)
{
    fprintf(out, "#define %s %d\n", name, value);
}

static void define_switch(FILE *out, const char *name, bool on)
{
    fprintf(out, "const bool %s = %s;\n", name, on ? "true" : "false");
}

static void define_switches(FILE *out, const constant *bits, size_t count, uint32_t set)
{
    for (size_t i = 0; i < count; i++) {
        define_switch(out, bits[i].name, set & (uint32_t)bits[i].value);
    }
}

void plumb_gl_write_constants(FILE *out, const plumb_gl *gl)
{
    // Mesa's warnings would crowd its errors out of a message. Other drivers ignore the pragma.
    fputs("#version 450 core\n#pragma warning(off)\n", out);
    for (size_t i = 0; i < PLUMB_COUNT(numbers); i++) {
        define(out, numbers[i].name, numbers[i].value);
    }
    define(out, "MAX_LIGHTS", gl->max_lights);
    define(out, "MAX_SHADOWS", gl->max_shadows);
    define(out, "MAX_DECALS", gl->max_decals);
}

// An array cannot be empty.
static int vectors_for(int words)
{
    return words == 0 ? 1 : (words + 3) / 4;
}

static void write_material_constants(FILE *out, const plumb_render_state *state)
{
    define_switches(out, modes, PLUMB_COUNT(modes), state->modes);
    define_switches(out, writes, PLUMB_COUNT(writes), state->writes);
    define_switch(out, "IS_TRANSPARENT", plumb_render_state_is_transparent(state));
    define_switch(out, "SHOWS_BACK_FACES", state->cull != PLUMB_CULL_BACK);
    define(out, "DIFFUSE_MODE", (int)state->diffuse);
    define(out, "SPECULAR_MODE", (int)state->specular);
    define(out, "REPLACES_DEPTH", (state->writes & PLUMB_WRITES_DEPTH) != 0);
}

void plumb_gl_write_item_constants(FILE *out, const plumb_pass *pass, const plumb_item *item,
                                   int watched)
{
    const plumb_material *material = item->material;
    const bool depth_only = item->phase == PLUMB_PHASE_DEPTH_ONLY;
    const uint32_t to_coverage =
        PLUMB_MODE_ALPHA_TO_COVERAGE | PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE;
    const gd_layout *layout = plumb_gd_layout_of(material->shader);
    write_material_constants(out, item->state);
    // The code names all its varyings, even in a pass whose state has dropped them.
    define(out, "SMOOTH_VECTORS", vectors_for(layout->state.smooth_varyings));
    define(out, "FLAT_VECTORS", vectors_for(layout->state.flat_varyings));
    define_switch(out, "HAS_FOG", pass->view.environment.fog.mode != PLUMB_FOG_NONE);
    define_switch(out, "HAS_RADIANCE", pass->view.environment.radiance);
    define_switch(out, "HAS_SHADOWS", pass->lights.have_shadows);
    define(out, "HAS_DECALS", pass->decals && pass->kind == PLUMB_PASS_COLOR);
    define(out, "PASS_KIND", (int)pass->kind);
    define_switch(out, "DEPTH_ONLY", depth_only);
    define_switch(out, "HAS_POINT_COORD", layout->shader->mentioned[GD_VAR_POINT_SIZE]);
    define(out, "ALPHA_TO_COVERAGE", !depth_only && (item->state->modes & to_coverage));
    define(out, "WATCHED_COMPONENTS",
           watched == PLUMB_NO_VALUE ? 1 : material->shader->values[watched].components);
    define(out, "VERTEX_COUNT", (int)item->topology);
}
