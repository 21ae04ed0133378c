// The built-in variables, with the values that Godot 4.6's Forward+ renderer starts them at.
#include "gdshader/lower/bindings.h"

#include "gdshader/lower/intrinsics.h"
#include "plumbline/stages.h"

static void screen_uv(lowering *l, ir_value *out)
{
    ir_function *ir = l->ir;
    ir_value size[2];
    plumb_lower_load(ir, OF_VIEW(viewport_size), 2, size);
    plumb_lower_load(ir, OF_FRAGMENT(fragcoord), 2, out);
    out[0] = OP(DIV, out[0], size[0]);
    out[1] = OP(DIV, out[1], size[1]);
}

static void point_coord(lowering *l, ir_value *out)
{
    out[0] = out[1] = ir_float(l->ir, 0.5f);
    if (l->layout->shader->mentioned[GD_VAR_POINT_SIZE]) {
        plumb_lower_load(l->ir, OF_FRAGMENT(point_coord), 2, out);
    }
}

// ---- canvas_item: one untransformed rectangle over the whole frame

static void identity(lowering *l, ir_value *out)
{
    out[0] = out[5] = out[10] = out[15] = ir_float(l->ir, 1.0f);
}

static void invert_two(ir_function *ir, ir_value *values)
{
    values[0] = OP(DIV, FLOAT(1.0f), values[0]);
    values[1] = OP(DIV, FLOAT(1.0f), values[1]);
}

static void screen_pixel_size(lowering *l, ir_value *out)
{
    plumb_lower_load(l->ir, OF_VIEW(viewport_size), 2, out);
    invert_two(l->ir, out);
}

// From pixels to clip space.
static void screen_matrix(lowering *l, ir_value *out)
{
    ir_function *ir = l->ir;
    ir_value pixel[2];
    screen_pixel_size(l, pixel);
    identity(l, out);
    out[0] = OP(MUL, FLOAT(2.0f), pixel[0]);
    out[5] = OP(MUL, FLOAT(2.0f), pixel[1]);
    out[12] = out[13] = FLOAT(-1.0f);
}

static void texture_pixel_size(lowering *l, ir_value *out)
{
    ir_function *ir = l->ir;
    const ir_value size = OP(TEXTURE_SIZE, WORD(GD_SAMPLER_OF_CANVAS), IR_TRUE);
    out[0] = OP(INT_TO_FLOAT, size + 1);
    out[1] = OP(INT_TO_FLOAT, size + 2);
    invert_two(ir, out);
}

static void textured_color(lowering *l, ir_value *out)
{
    ir_function *ir = l->ir;
    ir_value uv[2];
    ir_value texel[4];
    plumb_lower_load(ir, OF_FRAGMENT(uv), 2, uv);
    plumb_lower_load(ir, OF_FRAGMENT(color), 4, out);
    plumb_lower_sample(l, WORD(GD_SAMPLER_OF_CANVAS), uv, texel);
    for (int i = 0; i < 4; i++) {
        out[i] = OP(MUL, out[i], texel[i]);
    }
}

static void flat_vertex(lowering *l, ir_value *out)
{
    plumb_lower_load(l->ir, OF_FRAGMENT(uv2), 2, out);
}

// clang-format off
#define V GD_IN_VERTEX
#define F GD_IN_FRAGMENT
#define L GD_IN_LIGHT
#define ALL (V | F | L)
#define THROUGH(address) .from = (address), .to = (address)
#define ROW(name, in_stages, ...) {.builtin = GD_VAR_##name, .stages = (in_stages), __VA_ARGS__}
#define ZERO .initial = {0}

static const lower_binding common[] = {
    ROW(TIME, ALL, .from = OF_VIEW(time)),
    ROW(PI, ALL, .initial = {PLUMB_PI}),
    ROW(TAU, ALL, .initial = {2 * PLUMB_PI}),
    ROW(E, ALL, .initial = {2.71828182845904524f}),
    ROW(UV, V, THROUGH(OF_VERTEX(uv))),
    ROW(COLOR, V, THROUGH(OF_VERTEX(color))),
    ROW(VERTEX_ID, V, .from = OF_VERTEX(vertex_id)),
    ROW(UV, F | L, .from = OF_FRAGMENT(uv), .reads = PLUMB_READS_UV),
    ROW(FRAGCOORD, F | L, .from = OF_FRAGMENT(fragcoord), .reads = PLUMB_READS_FRAGCOORD),
    ROW(SCREEN_UV, F | L, .compute = screen_uv, .reads = PLUMB_READS_FRAGCOORD),
};

static const lower_binding spatial[] = {
    ROW(EXPOSURE, ALL, .initial = {1}),
    ROW(CLIP_SPACE_FAR, ALL, ZERO),
    ROW(OUTPUT_IS_SRGB, ALL, ZERO),
    ROW(IN_SHADOW_PASS, ALL, .from = OF_VIEW(in_shadow_pass)),
    ROW(IS_MULTIVIEW, ALL, ZERO),
    ROW(EYE_OFFSET, ALL, ZERO),
    ROW(VIEW_INDEX, ALL, ZERO),
    ROW(VIEW_MONO_LEFT, ALL, ZERO),
    ROW(VIEW_RIGHT, ALL, .initial = {1}),
    ROW(CAMERA_VISIBLE_LAYERS, ALL, .initial = {0xfffff}),
    ROW(VIEWPORT_SIZE, ALL, .from = OF_VIEW(viewport_size)),
    ROW(VIEW_MATRIX, ALL, .from = OF_VIEW(view_matrix)),
    ROW(INV_VIEW_MATRIX, ALL, .from = OF_VIEW(inv_view_matrix)),
    ROW(MAIN_CAM_INV_VIEW_MATRIX, ALL, .from = OF_VIEW(main_cam_inv_view_matrix)),
    ROW(INV_PROJECTION_MATRIX, ALL, .from = OF_VIEW(inv_projection_matrix)),
    ROW(PROJECTION_MATRIX, F | L, .from = OF_VIEW(projection_matrix)),
    ROW(CAMERA_POSITION_WORLD, ALL, .from = OF_VIEW(inv_view_matrix.columns[3])),
    ROW(CAMERA_DIRECTION_WORLD, ALL, .from = OF_VIEW(inv_view_matrix.columns[2])),
    ROW(MODEL_MATRIX, ALL, .from = OF_PLACEMENT(model_matrix), .reads = PLUMB_READS_PLACEMENT),
    ROW(MODEL_NORMAL_MATRIX, ALL, .from = OF_PLACEMENT(model_normal_matrix),
        .reads = PLUMB_READS_PLACEMENT),
    ROW(NODE_POSITION_WORLD, ALL, .from = OF_PLACEMENT(model_matrix.columns[3]),
        .reads = PLUMB_READS_PLACEMENT),
    ROW(NODE_POSITION_VIEW, ALL, .from = OF_PLACEMENT(modelview_matrix.columns[3]),
        .reads = PLUMB_READS_PLACEMENT),

    ROW(VERTEX, V, THROUGH(OF_VERTEX(vertex)), .writes = PLUMB_WRITES_VERTEX,
        .writes_only_if_assigned = true),
    ROW(NORMAL, V, THROUGH(OF_VERTEX(normal))),
    ROW(TANGENT, V, THROUGH(OF_VERTEX(tangent))),
    ROW(BINORMAL, V, THROUGH(OF_VERTEX(binormal))),
    ROW(UV2, V, THROUGH(OF_VERTEX(uv2))),
    ROW(ROUGHNESS, V, THROUGH(OF_VERTEX(roughness))),
    ROW(INSTANCE_ID, V, .from = OF_PLACEMENT(instance_id)),
    ROW(INSTANCE_CUSTOM, V, .from = OF_PLACEMENT(instance_custom)),
    ROW(CUSTOM0, V, .from = OF_VERTEX(custom[0]), .reads = PLUMB_READS_CUSTOM),
    ROW(CUSTOM1, V, .from = OF_VERTEX(custom[1]), .reads = PLUMB_READS_CUSTOM),
    ROW(CUSTOM2, V, .from = OF_VERTEX(custom[2]), .reads = PLUMB_READS_CUSTOM),
    ROW(CUSTOM3, V, .from = OF_VERTEX(custom[3]), .reads = PLUMB_READS_CUSTOM),
    ROW(BONE_INDICES, V, .reads = PLUMB_READS_BONES),
    ROW(BONE_WEIGHTS, V, .reads = PLUMB_READS_BONES),
    ROW(POSITION, V, .initial = {1, 1, 1, 1}, .to = OF_VERTEX(position),
        .writes = PLUMB_WRITES_POSITION),
    ROW(POINT_SIZE, V, .initial = {1}, .to = OF_VERTEX(point_size),
        .writes = PLUMB_WRITES_POINT_SIZE),
    ROW(Z_CLIP_SCALE, V, .initial = {1}, .to = OF_VERTEX(z_clip_scale),
        .writes = PLUMB_WRITES_Z_CLIP_SCALE),
    ROW(MODELVIEW_MATRIX, V, .from = OF_PLACEMENT(modelview_matrix),
        .to = OF_VERTEX(modelview_matrix), .writes = PLUMB_WRITES_MODELVIEW,
        .writes_only_if_assigned = true),
    ROW(MODELVIEW_NORMAL_MATRIX, V, .from = OF_PLACEMENT(modelview_normal_matrix),
        .to = OF_VERTEX(modelview_normal_matrix), .writes = PLUMB_WRITES_MODELVIEW,
        .writes_only_if_assigned = true),
    ROW(PROJECTION_MATRIX, V, .from = OF_VIEW(projection_matrix),
        .to = OF_VERTEX(projection_matrix), .writes = PLUMB_WRITES_PROJECTION,
        .writes_only_if_assigned = true),

    ROW(VERTEX, F, .from = OF_FRAGMENT(vertex), .reads = PLUMB_READS_VERTEX),
    ROW(VIEW, F | L, .from = OF_FRAGMENT(view), .reads = PLUMB_READS_VERTEX),
    ROW(UV2, F | L, .from = OF_FRAGMENT(uv2), .reads = PLUMB_READS_UV2),
    ROW(COLOR, F, .from = OF_FRAGMENT(color), .reads = PLUMB_READS_COLOR),
    ROW(FRONT_FACING, F, .from = OF_FRAGMENT(front_facing)),
    ROW(POINT_COORD, F, .compute = point_coord, .reads = PLUMB_READS_POINT_COORD,
        .writes = PLUMB_WRITES_POINT_SIZE),
    ROW(NORMAL, F, THROUGH(OF_FRAGMENT(normal)), .reads = PLUMB_READS_NORMAL),
    ROW(TANGENT, F, THROUGH(OF_FRAGMENT(tangent)), .reads = PLUMB_READS_TANGENT),
    ROW(BINORMAL, F, THROUGH(OF_FRAGMENT(binormal)), .reads = PLUMB_READS_TANGENT),
    ROW(LIGHT_VERTEX, F, .from = OF_FRAGMENT(vertex), .to = OF_SURFACE(light_vertex),
        .reads = PLUMB_READS_VERTEX, .writes = PLUMB_WRITES_LIGHT_VERTEX),
    ROW(DEPTH, F, .from = OF_FRAGMENT(fragcoord.z), .to = OF_SURFACE(depth),
        .reads = PLUMB_READS_FRAGCOORD, .writes = PLUMB_WRITES_DEPTH),
    ROW(ALBEDO, F, .initial = {1, 1, 1}, .to = OF_SURFACE(albedo)),
    ROW(ALPHA, F, .initial = {1}, .to = OF_SURFACE(alpha), .writes = PLUMB_WRITES_ALPHA),
    ROW(METALLIC, F, .to = OF_SURFACE(metallic)),
    ROW(ROUGHNESS, F, .initial = {1}, .to = OF_SURFACE(roughness)),
    ROW(SPECULAR, F, .initial = {0.5f}, .to = OF_SURFACE(specular)),
    ROW(EMISSION, F, .to = OF_SURFACE(emission)),
    ROW(AO, F, .initial = {1}, .to = OF_SURFACE(ao), .writes = PLUMB_WRITES_AO),
    ROW(AO_LIGHT_AFFECT, F, .to = OF_SURFACE(ao_light_affect), .writes = PLUMB_WRITES_AO),
    ROW(NORMAL_MAP, F, .initial = {0.5f, 0.5f, 0.5f}, .to = OF_SURFACE(normal_map),
        .reads = PLUMB_READS_TANGENT, .writes = PLUMB_WRITES_NORMAL_MAP),
    ROW(NORMAL_MAP_DEPTH, F, .initial = {1}, .to = OF_SURFACE(normal_map_depth),
        .reads = PLUMB_READS_TANGENT, .writes = PLUMB_WRITES_NORMAL_MAP),
    ROW(BENT_NORMAL_MAP, F, .initial = {0.5f, 0.5f, 0.5f}, .to = OF_SURFACE(bent_normal_map),
        .reads = PLUMB_READS_TANGENT, .writes = PLUMB_WRITES_BENT_NORMAL_MAP),
    ROW(ALPHA_SCISSOR_THRESHOLD, F, .initial = {1}, .to = OF_SURFACE(alpha_scissor_threshold),
        .writes = PLUMB_WRITES_ALPHA_SCISSOR),
    ROW(ALPHA_HASH_SCALE, F, .initial = {1}, .to = OF_SURFACE(alpha_hash_scale),
        .reads = PLUMB_READS_VERTEX | PLUMB_READS_PLACEMENT, .writes = PLUMB_WRITES_ALPHA_HASH),
    ROW(ALPHA_ANTIALIASING_EDGE, F, .to = OF_SURFACE(alpha_antialiasing_edge),
        .writes = PLUMB_WRITES_ALPHA_ANTIALIASING),
    ROW(ALPHA_TEXTURE_COORDINATE, F, .to = OF_SURFACE(alpha_texture_coordinate),
        .writes = PLUMB_WRITES_ALPHA_ANTIALIASING),
    ROW(PREMUL_ALPHA_FACTOR, F, .initial = {1}, .to = OF_SURFACE(premul_alpha_factor),
        .writes = PLUMB_WRITES_PREMUL_ALPHA_FACTOR),
    ROW(RIM, F, .to = OF_SURFACE(rim), .writes = PLUMB_WRITES_RIM),
    ROW(RIM_TINT, F, .to = OF_SURFACE(rim_tint), .writes = PLUMB_WRITES_RIM),
    ROW(CLEARCOAT, F, .to = OF_SURFACE(clearcoat), .writes = PLUMB_WRITES_CLEARCOAT),
    ROW(CLEARCOAT_ROUGHNESS, F, .to = OF_SURFACE(clearcoat_roughness),
        .writes = PLUMB_WRITES_CLEARCOAT),
    ROW(ANISOTROPY, F, .to = OF_SURFACE(anisotropy), .reads = PLUMB_READS_TANGENT,
        .writes = PLUMB_WRITES_ANISOTROPY),
    ROW(ANISOTROPY_FLOW, F, .initial = {1, 0}, .to = OF_SURFACE(anisotropy_flow),
        .reads = PLUMB_READS_TANGENT, .writes = PLUMB_WRITES_ANISOTROPY),
    ROW(BACKLIGHT, F, .to = OF_SURFACE(backlight), .writes = PLUMB_WRITES_BACKLIGHT),
    ROW(FOG, F, .initial = {0, 0, 0, 1}, .to = OF_SURFACE(fog), .writes = PLUMB_WRITES_FOG),
    ROW(RADIANCE, F, .to = OF_SURFACE(radiance), .writes = PLUMB_WRITES_RADIANCE),
    ROW(IRRADIANCE, F, .to = OF_SURFACE(irradiance), .writes = PLUMB_WRITES_IRRADIANCE),
    ROW(SSS_STRENGTH, F, ZERO),
    ROW(SSS_TRANSMITTANCE_COLOR, F, .initial = {0, 0, 0, 1}),
    ROW(SSS_TRANSMITTANCE_DEPTH, F, ZERO),
    ROW(SSS_TRANSMITTANCE_BOOST, F, ZERO),

    ROW(NORMAL, L, .from = OF_SAMPLE(normal)),
    ROW(ROUGHNESS, L, .from = OF_SAMPLE(roughness)),
    ROW(LIGHT, L, .from = OF_SAMPLE(light)),
    ROW(ATTENUATION, L, .from = OF_SAMPLE(attenuation)),
    ROW(DIFFUSE_LIGHT, L, THROUGH(OF_SAMPLE(diffuse_light))),
    ROW(SPECULAR_LIGHT, L, THROUGH(OF_SAMPLE(specular_light))),
    ROW(LIGHT_COLOR, L, .from = OF_SOURCE(light_color)),
    ROW(SPECULAR_AMOUNT, L, .from = OF_SOURCE(specular_amount)),
    ROW(LIGHT_IS_DIRECTIONAL, L, .from = OF_SOURCE(light_is_directional)),
    ROW(ALBEDO, L, .from = OF_SURFACE(albedo)),
    ROW(METALLIC, L, .from = OF_SURFACE(metallic)),
    ROW(BACKLIGHT, L, .from = OF_SURFACE(backlight), .writes = PLUMB_WRITES_BACKLIGHT),
    ROW(ALPHA, L, THROUGH(OF_SURFACE(alpha)), .writes = PLUMB_WRITES_ALPHA),
};

// UV2 carries VERTEX to fragment(). With no 2D lights, normals and shadows have no effect.
static const lower_binding canvas[] = {
    ROW(AT_LIGHT_PASS, V | F, ZERO),
    ROW(TEXTURE_PIXEL_SIZE, V | F, .compute = texture_pixel_size),
    ROW(VERTEX, V, .from = OF_VERTEX(vertex), .to = OF_VERTEX(uv2), .writes = PLUMB_WRITES_POSITION),
    ROW(MODEL_MATRIX, V, .compute = identity),
    ROW(CANVAS_MATRIX, V, .compute = identity),
    ROW(SCREEN_MATRIX, V, .compute = screen_matrix),
    ROW(POINT_SIZE, V, .initial = {1}),
    ROW(INSTANCE_ID, V, ZERO),
    ROW(INSTANCE_CUSTOM, V, ZERO),
    ROW(CUSTOM0, V, ZERO),
    ROW(CUSTOM1, V, ZERO),

    ROW(COLOR, F, .compute = textured_color, .to = OF_SURFACE(albedo), .writes = PLUMB_WRITES_ALPHA),
    ROW(VERTEX, F, .compute = flat_vertex, .reads = PLUMB_READS_UV2),
    ROW(SHADOW_VERTEX, F, .compute = flat_vertex, .reads = PLUMB_READS_UV2),
    ROW(LIGHT_VERTEX, F, .compute = flat_vertex, .reads = PLUMB_READS_UV2),
    ROW(TEXTURE, F, .initial = {GD_SAMPLER_OF_CANVAS}),
    ROW(NORMAL_TEXTURE, F, .initial = {GD_SAMPLER_OF_CANVAS_NORMAL}),
    ROW(SPECULAR_SHININESS_TEXTURE, F, .initial = {GD_SAMPLER_OF_CANVAS_SPECULAR}),
    ROW(SPECULAR_SHININESS, F, .initial = {1, 1, 1, 1}),
    ROW(SCREEN_PIXEL_SIZE, F, .compute = screen_pixel_size),
    ROW(REGION_RECT, F, .initial = {0, 0, 1, 1}),
    ROW(POINT_COORD, F, ZERO),
    ROW(NORMAL, F, .initial = {0, 0, 1}),
    ROW(NORMAL_MAP, F, .initial = {0, 0, 1}),
    ROW(NORMAL_MAP_DEPTH, F, .initial = {1}),
};
// clang-format on

_Static_assert(OF_SURFACE(alpha) == OF_SURFACE(albedo) + 3, "a canvas COLOR is stored over both");

static const lower_binding *find_in(const lower_binding *table, size_t count, gd_stage stage,
                                    gd_builtin builtin)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].builtin == builtin && (table[i].stages >> stage & 1)) {
            return &table[i];
        }
    }
    return NULL;
}

const lower_binding *plumb_lower_find_binding(plumb_shader_kind kind, gd_stage stage,
                                              gd_builtin builtin)
{
    const lower_binding *found = kind == PLUMB_SHADER_SPATIAL
                                     ? find_in(spatial, PLUMB_COUNT(spatial), stage, builtin)
                                     : find_in(canvas, PLUMB_COUNT(canvas), stage, builtin);
    return found ? found : find_in(common, PLUMB_COUNT(common), stage, builtin);
}

static void flag_binding(const gd_shader *shader, gd_stage stage, const lower_binding *binding,
                         plumb_render_state *state)
{
    // vertex() always has its placement.
    state->reads |= binding->reads & ~(stage == GD_STAGE_VERTEX ? PLUMB_READS_PLACEMENT : 0U);
    if (!binding->writes_only_if_assigned || (shader->written[binding->builtin] >> stage & 1)) {
        state->writes |= binding->writes;
    }
}

void plumb_lower_flag_bindings(const gd_shader *shader, plumb_render_state *state)
{
    for (gd_stage stage = 0; stage < GD_STAGE_COUNT; stage++) {
        for (gd_builtin builtin = 0; builtin < GD_VAR_COUNT; builtin++) {
            const lower_binding *binding =
                shader->mentioned[builtin] >> stage & 1
                    ? plumb_lower_find_binding(shader->kind, stage, builtin)
                    : NULL;
            if (binding) {
                flag_binding(shader, stage, binding, state);
            }
        }
    }
}
