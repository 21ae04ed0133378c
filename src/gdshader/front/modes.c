// render_mode and stencil_mode.
#include "gdshader/front/parser.h"

typedef enum mode_group {
    // The modes of each of these exclude each other.
    BLEND,
    DEPTH_DRAW,
    DEPTH_TEST,
    CULL,
    DIFFUSE,
    SPECULAR,
    COMPARE,
    // Switches.
    PIPELINE,
    OTHER, // sets nothing
    STENCIL_READ,
    STENCIL_WRITE,
    STENCIL_WRITE_DEPTH_FAIL,
} mode_group;

// Where a mode may be named.
enum {
    SPATIAL = 1,
    CANVAS = 2,
    BOTH = SPATIAL | CANVAS,
    STENCIL = 4,
};

typedef struct mode {
    const char *name;
    unsigned lists;
    mode_group group;
    unsigned value;
} mode;

static const mode modes[] = {
    {"blend_mix", BOTH, BLEND, PLUMB_BLEND_MIX},
    {"blend_add", BOTH, BLEND, PLUMB_BLEND_ADD},
    {"blend_sub", BOTH, BLEND, PLUMB_BLEND_SUB},
    {"blend_mul", BOTH, BLEND, PLUMB_BLEND_MUL},
    {"blend_premul_alpha", BOTH, BLEND, PLUMB_BLEND_PREMUL_ALPHA},
    {"blend_disabled", CANVAS, BLEND, PLUMB_BLEND_DISABLED},
    {"depth_draw_opaque", SPATIAL, DEPTH_DRAW, PLUMB_DEPTH_DRAW_OPAQUE},
    {"depth_draw_always", SPATIAL, DEPTH_DRAW, PLUMB_DEPTH_DRAW_ALWAYS},
    {"depth_draw_never", SPATIAL, DEPTH_DRAW, PLUMB_DEPTH_DRAW_NEVER},
    {"depth_test_default", SPATIAL, DEPTH_TEST, PLUMB_DEPTH_TEST_DEFAULT},
    {"depth_test_disabled", SPATIAL, DEPTH_TEST, PLUMB_DEPTH_TEST_DISABLED},
    {"depth_test_inverted", SPATIAL, DEPTH_TEST, PLUMB_DEPTH_TEST_INVERTED},
    {"cull_back", SPATIAL, CULL, PLUMB_CULL_BACK},
    {"cull_front", SPATIAL, CULL, PLUMB_CULL_FRONT},
    {"cull_disabled", SPATIAL, CULL, PLUMB_CULL_DISABLED},
    {"diffuse_lambert", SPATIAL, DIFFUSE, PLUMB_DIFFUSE_LAMBERT},
    {"diffuse_lambert_wrap", SPATIAL, DIFFUSE, PLUMB_DIFFUSE_LAMBERT_WRAP},
    {"diffuse_burley", SPATIAL, DIFFUSE, PLUMB_DIFFUSE_BURLEY},
    {"diffuse_toon", SPATIAL, DIFFUSE, PLUMB_DIFFUSE_TOON},
    {"specular_schlick_ggx", SPATIAL, SPECULAR, PLUMB_SPECULAR_SCHLICK_GGX},
    {"specular_toon", SPATIAL, SPECULAR, PLUMB_SPECULAR_TOON},
    {"specular_disabled", SPATIAL, SPECULAR, PLUMB_SPECULAR_DISABLED},
    {"unshaded", BOTH, PIPELINE, PLUMB_MODE_UNSHADED},
    {"skip_vertex_transform", BOTH, PIPELINE, PLUMB_MODE_SKIP_VERTEX_TRANSFORM},
    {"world_vertex_coords", BOTH, PIPELINE, PLUMB_MODE_WORLD_VERTEX_COORDS},
    {"wireframe", SPATIAL, PIPELINE, PLUMB_MODE_WIREFRAME},
    {"depth_prepass_alpha", SPATIAL, PIPELINE, PLUMB_MODE_DEPTH_PREPASS_ALPHA},
    {"shadows_disabled", SPATIAL, PIPELINE, PLUMB_MODE_SHADOWS_DISABLED},
    {"ambient_light_disabled", SPATIAL, PIPELINE, PLUMB_MODE_AMBIENT_LIGHT_DISABLED},
    {"shadow_to_opacity", SPATIAL, PIPELINE, PLUMB_MODE_SHADOW_TO_OPACITY},
    {"vertex_lighting", SPATIAL, PIPELINE, PLUMB_MODE_VERTEX_LIGHTING},
    {"alpha_to_coverage", SPATIAL, PIPELINE, PLUMB_MODE_ALPHA_TO_COVERAGE},
    {"alpha_to_coverage_and_one", SPATIAL, PIPELINE, PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE},
    {"fog_disabled", SPATIAL, PIPELINE, PLUMB_MODE_FOG_DISABLED},
    {"specular_occlusion_disabled", SPATIAL, PIPELINE, PLUMB_MODE_SPECULAR_OCCLUSION_DISABLED},
    {"ensure_correct_normals", SPATIAL, OTHER, 0},
    {"particle_trails", SPATIAL, OTHER, 0},
    {"sss_mode_skin", SPATIAL, OTHER, 0},
    {"debug_shadow_splits", SPATIAL, PIPELINE, PLUMB_MODE_DEBUG_SHADOW_SPLITS},
    {"light_only", CANVAS, OTHER, 0},
    {"read", STENCIL, STENCIL_READ, 0},
    {"write", STENCIL, STENCIL_WRITE, 0},
    {"write_depth_fail", STENCIL, STENCIL_WRITE_DEPTH_FAIL, 0},
    {"compare_always", STENCIL, COMPARE, PLUMB_STENCIL_ALWAYS},
    {"compare_less", STENCIL, COMPARE, PLUMB_STENCIL_LESS},
    {"compare_equal", STENCIL, COMPARE, PLUMB_STENCIL_EQUAL},
    {"compare_less_or_equal", STENCIL, COMPARE, PLUMB_STENCIL_LESS_OR_EQUAL},
    {"compare_greater", STENCIL, COMPARE, PLUMB_STENCIL_GREATER},
    {"compare_not_equal", STENCIL, COMPARE, PLUMB_STENCIL_NOT_EQUAL},
    {"compare_greater_or_equal", STENCIL, COMPARE, PLUMB_STENCIL_GREATER_OR_EQUAL},
};

static void apply_mode(gd_shader *shader, const mode *named)
{
    plumb_render_state *state = &shader->state;
    switch (named->group) {
    case BLEND:
        state->blend = (plumb_blend)named->value;
        break;
    case DEPTH_DRAW:
        state->depth_draw = (plumb_depth_draw)named->value;
        break;
    case DEPTH_TEST:
        state->depth_test = (plumb_depth_test)named->value;
        break;
    case CULL:
        state->cull = (plumb_cull)named->value;
        break;
    case DIFFUSE:
        state->diffuse = (plumb_diffuse)named->value;
        break;
    case SPECULAR:
        state->specular = (plumb_specular)named->value;
        break;
    case COMPARE:
        state->stencil.compare = (plumb_stencil_compare)named->value;
        break;
    case PIPELINE:
        state->modes |= named->value;
        break;
    case OTHER:
        break;
    case STENCIL_READ:
        state->stencil.read = true;
        break;
    case STENCIL_WRITE:
        state->stencil.write = true;
        break;
    case STENCIL_WRITE_DEPTH_FAIL:
        state->stencil.write_depth_fail = true;
        break;
    }
}

// NULL for a word that merely starts with the name of a switch: Godot accepts and ignores it.
static const mode *find_mode(gd_parser *parser, const gd_token *word, unsigned list)
{
    plumb_suggestion suggestion = {.typed = word->text};
    bool extends_switch = false;
    for (const mode *known = modes; known < modes + PLUMB_COUNT(modes); known++) {
        if (!(known->lists & list)) {
            continue;
        }
        if (gd_is(word, known->name)) {
            return known;
        }
        extends_switch |=
            known->group >= PIPELINE && strncmp(word->text, known->name, strlen(known->name)) == 0;
    }
    if (extends_switch) {
        return NULL;
    }
    for (const mode *known = modes; known < modes + PLUMB_COUNT(modes); known++) {
        if (known->lists & list) {
            plumb_suggestion_consider(&suggestion, known->name);
        }
    }
    GD_REJECT(parser, word->place, "unknown %s mode '%s'%s", list == STENCIL ? "stencil" : "render",
              word->text, plumb_gd_advice(parser->context, &suggestion));
}

static gd_mode parse_mode(gd_parser *parser, unsigned list)
{
    const gd_token word = plumb_gd_expect_name(parser);
    const mode *named = find_mode(parser, &word, list);
    if (word.name->is_mode) {
        GD_REJECT(parser, word.place, "the mode '%s' is named twice", word.text);
    }
    word.name->is_mode = true;
    if (named && named->group < PIPELINE) {
        const char **chosen = &parser->chosen_modes[named->group];
        if (*chosen) {
            GD_REJECT(parser, word.place, "'%s' contradicts '%s'", word.text, *chosen);
        }
        *chosen = word.text;
    }
    if (named) {
        apply_mode(parser->shader, named);
    }
    return (gd_mode){word.text, word.place};
}

void plumb_gd_parse_render_modes(gd_parser *parser)
{
    do {
        const gd_mode named =
            parse_mode(parser, parser->shader->kind == PLUMB_SHADER_SPATIAL ? SPATIAL : CANVAS);
        GD_PUSH(parser->context, &parser->modes, named);
    } while (gd_accept(parser, ","));
    plumb_gd_expect(parser, ";");
}

static void parse_stencil_reference(gd_parser *parser)
{
    const gd_token number = plumb_gd_advance(parser);
    if (number.base == GD_FLOAT || number.value.u > 255 || parser->has_stencil_reference) {
        GD_REJECT(parser, number.place, "stencil_mode takes one reference value, from 0 to 255");
    }
    parser->has_stencil_reference = true;
    parser->shader->state.stencil.reference = number.value.i;
}

void plumb_gd_parse_stencil_modes(gd_parser *parser)
{
    do {
        if (parser->token.kind == GD_TOKEN_NUMBER) {
            parse_stencil_reference(parser);
        } else if (parser->shader->kind == PLUMB_SHADER_SPATIAL) {
            parse_mode(parser, STENCIL);
        } else {
            GD_REJECT(parser, parser->token.place, "only a spatial shader has stencil modes");
        }
    } while (gd_accept(parser, ","));
    plumb_gd_expect(parser, ";");
}
