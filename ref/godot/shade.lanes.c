// From what fragment() says of a surface to its colour, in Godot's order.
#include "godot/sky.h"
#include "godot/steps.h"
#include "godot/terms.h"
#include "plumbline/lane_latitude.h"

static void reset(plumb_fragment *fragments, int count)
{
    const floatw one = splatw(1.0f);
    const floatw half = splatw(0.5f);
    for (int group = 0; group < count; group++) {
        fragments[group].surface = (plumb_surface){
            .albedo = grey3w(one),
            .alpha = one,
            .roughness = one,
            .specular = half,
            .ao = one,
            .normal_map = grey3w(half),
            .normal_map_depth = one,
            .alpha_scissor_threshold = one,
            .alpha_hash_scale = one,
            .premul_alpha_factor = one,
            .anisotropy_flow = {.x = one},
            .bent_normal_map = grey3w(half),
            .fog = {.w = one},
        };
    }
}

static void move_to_light_vertex(const plumb_batch *batch, plumb_fragment *fragments)
{
    if (!(batch->prepared->state.writes & PLUMB_WRITES_LIGHT_VERTEX)) {
        return;
    }
    for (int group = 0; group < batch->count; group++) {
        fragments[group].vertex = fragments[group].surface.light_vertex;
        fragments[group].view = negate3w(normalize3w(fragments[group].vertex));
    }
}

PLUMB_INLINE vec3w final_normal(const plumb_batch *batch, const plumb_fragment *fragment)
{
    return batch->decal_count > 0 ? fragment->decal_normal
                                  : mapped_normal(batch->prepared->state.writes, fragment);
}

// Widens the lobe where the normal turns quickly across the screen (Tokuyoshi and Kaplanyan 2019),
// with Godot's default amount and limit.
PLUMB_INLINE floatw limited_roughness(const plumb_latitude *latitude, vec3w normal,
                                      floatw roughness)
{
    if (allw(roughness == 1.0f)) {
        return roughness;
    }
    const vec3w dx = {dfdx_withinw(latitude, normal.x), dfdx_withinw(latitude, normal.y),
                      dfdx_withinw(latitude, normal.z)};
    const vec3w dy = {dfdy_withinw(latitude, normal.x), dfdy_withinw(latitude, normal.y),
                      dfdy_withinw(latitude, normal.z)};
    const floatw widening = minw(0.5f * (dot3w(dx, dx) + dot3w(dy, dy)), 0.18f);
    return sqrtw(minw(roughness * roughness + widening, 1.0f));
}

// light() runs on whole batches.
static group_set groups_to_light(const plumb_batch *batch, const plumb_fragment *fragments)
{
    const uint32_t writes = batch->prepared->state.writes;
    const uint32_t cuts =
        PLUMB_WRITES_DISCARD | PLUMB_WRITES_ALPHA_SCISSOR | PLUMB_WRITES_ALPHA_HASH;
    if (!(writes & cuts) || (writes & PLUMB_WRITES_LIGHT) || batch->shows_discarded) {
        return first_groups(batch->count);
    }
    group_set kept = 0;
    for (int group = 0; group < batch->count; group++) {
        kept |= (group_set)anyw(fragments[group].covered & ~fragments[group].discarded) << group;
    }
    return kept;
}

static void start_lighting(const plumb_batch *batch, const plumb_fragment *fragments,
                           lit_batch *lit)
{
    const bool limited = !plumb_render_state_is_transparent(&batch->prepared->state);
    lit->groups = groups_to_light(batch, fragments);
    lit->with_turns = 0;
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const plumb_fragment *fragment = &fragments[group];
        plumb_light_sample *sample = &lit->samples[group];
        const vec3w normal = final_normal(batch, fragment);
        const floatw roughness = fragment->surface.roughness;
        lit->positions[group] = fragment->vertex;
        sample->normal = normal;
        sample->roughness =
            limited ? limited_roughness(batch->view->latitude, normal, roughness) : roughness;
        sample->diffuse_light = sample->specular_light = grey3w(splatw(0.0f));
    }
}

static void take_vertex_light(const plumb_batch *batch, const plumb_fragment *fragments,
                              lit_batch *lit)
{
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const plumb_fragment *fragment = &fragments[group];
        lit->samples[group].diffuse_light = fragment->vertex_diffuse;
        lit->samples[group].specular_light =
            mul3w(fragment->vertex_specular, facing_reflectance(&fragment->surface));
    }
    PLUMB_KERNEL(plumb_godot_shadow_vertex_light)(batch, fragments, lit);
}

static void swap_alphas(plumb_fragment *fragments, int count)
{
    for (int group = 0; group < count; group++) {
        const floatw written = fragments[group].surface.alpha;
        fragments[group].surface.alpha = fragments[group].result.w;
        fragments[group].result.w = written;
    }
}

// light() reads and writes ALPHA in the surface, which must be left as fragment() wrote it.
static plumb_status run_shader_light(const plumb_batch *batch, plumb_fragment *fragments,
                                     lit_batch *lit)
{
    // A group that no light has reached yet is still handed to light(), with no lane active.
    for (int group = 0; group < batch->count; group++) {
        lit->samples[group].light = lit->samples[group].normal;
        lit->samples[group].attenuation = splatw(0.0f);
    }
    plumb_status status = PLUMB_OK;
    swap_alphas(fragments, batch->count);
    for (int i = 0; i < batch->light_count && status == PLUMB_OK; i++) {
        const plumb_light *light = batch->lights[i];
        const group_set reached =
            PLUMB_KERNEL(plumb_godot_reach)(light, lit->positions, lit->samples, lit->groups);
        if (reached) {
            PLUMB_KERNEL(plumb_godot_shadow)
            (batch, light, fragments, lit, reached, SHADOW_FOR_SHADER);
            const plumb_light_source source = PLUMB_KERNEL(plumb_godot_source)(light);
            status = batch->kernels->light(batch, &source, fragments, lit->samples);
        }
    }
    swap_alphas(fragments, batch->count);
    return status;
}

static plumb_status sum_lights(const plumb_batch *batch, plumb_fragment *fragments, lit_batch *lit)
{
    const plumb_render_state *state = &batch->prepared->state;
    if (state->modes & PLUMB_MODE_VERTEX_LIGHTING) {
        take_vertex_light(batch, fragments, lit);
    } else if (state->writes & PLUMB_WRITES_LIGHT) {
        return batch->kernels->light ? run_shader_light(batch, fragments, lit) : PLUMB_OK;
    } else if (batch->light_count > 0) {
        PLUMB_KERNEL(plumb_godot_direct_light)(batch, fragments, lit);
    }
    return PLUMB_OK;
}

// Returns NULL, and leaves `room` alone, if all that there is is the environment's ambient colour.
static const indirect_light *gather_indirect(const plumb_batch *batch,
                                             const plumb_fragment *fragments, const lit_batch *lit,
                                             indirect_light *room)
{
    const plumb_render_state *state = &batch->prepared->state;
    const bool varies = batch->view->environment.radiance ||
                        (state->writes & (PLUMB_WRITES_IRRADIANCE | PLUMB_WRITES_RADIANCE));
    if (!varies || (state->modes & PLUMB_MODE_AMBIENT_LIGHT_DISABLED)) {
        return NULL;
    }
    PLUMB_KERNEL(plumb_godot_indirect_light)(batch, fragments, lit, room);
    return room;
}

PLUMB_INLINE vec3w ambient_light(const plumb_batch *batch, const plumb_fragment *fragments,
                                 const indirect_light *indirect, unsigned group)
{
    if (batch->prepared->state.modes & PLUMB_MODE_AMBIENT_LIGHT_DISABLED) {
        return grey3w(splatw(0.0f));
    }
    return scale3w(indirect ? indirect->ambient[group] : splat3w(batch->view->environment.ambient),
                   fragments[group].surface.ao);
}

static void compose(const plumb_batch *batch, plumb_fragment *fragments, const lit_batch *lit,
                    const indirect_light *indirect)
{
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        const plumb_surface *surface = &fragments[group].surface;
        const plumb_light_sample *sample = &lit->samples[group];
        const floatw occlusion = mixw(1.0f, surface->ao, surface->ao_light_affect);
        const vec3w arriving = add3w(ambient_light(batch, fragments, indirect, group),
                                     scale3w(sample->diffuse_light, occlusion));
        const vec3w diffuse = mul3w(scale3w(surface->albedo, 1.0f - surface->metallic), arriving);
        set_color(&fragments[group], add3w(add3w(surface->emission, diffuse),
                                           scale3w(sample->specular_light, occlusion)));
    }
}

// Godot's depth prepass has no lights and keeps all of an opaque surface, so what is cut from it
// afterwards shows the background.
static void cut_late(const plumb_batch *batch, plumb_fragment *fragment, maskw cut)
{
    if (plumb_render_state_is_transparent(&batch->prepared->state)) {
        fragment->discarded |= cut;
    } else {
        const vec3w background = splat3w(batch->view->environment.background);
        set_color(fragment, select3w(cut, background, xyzw(fragment->result)));
    }
}

// Under shadow_to_opacity, a surface is also no more opaque than its ambient light is bright.
static void limit_opacity(const plumb_batch *batch, plumb_fragment *fragments, const lit_batch *lit,
                          const indirect_light *indirect)
{
    const plumb_render_state *state = &batch->prepared->state;
    if (!(state->modes & PLUMB_MODE_SHADOW_TO_OPACITY)) {
        return;
    }
    FOR_EACH_GROUP_IN(lit->groups, group)
    {
        plumb_fragment *fragment = &fragments[group];
        const plumb_surface *surface = &fragment->surface;
        const floatw brightness =
            length3w(mul3w(ambient_light(batch, fragments, indirect, group), surface->albedo));
        fragment->result.w = minw(fragment->result.w, saturatew(brightness));
        if (state->writes & PLUMB_WRITES_ALPHA_SCISSOR) {
            cut_late(batch, fragment, fragment->result.w < surface->alpha_scissor_threshold);
        }
    }
}

static plumb_status shade_lit(const plumb_batch *batch, plumb_fragment *fragments)
{
    lit_batch lit;
    start_lighting(batch, fragments, &lit);
    PLUMB_TRY(sum_lights(batch, fragments, &lit));
    indirect_light room;
    const indirect_light *indirect = gather_indirect(batch, fragments, &lit, &room);
    compose(batch, fragments, &lit, indirect);
    if (indirect && (batch->view->environment.reflects_sky ||
                     (batch->prepared->state.writes & PLUMB_WRITES_RADIANCE))) {
        PLUMB_KERNEL(plumb_godot_reflect)(batch, fragments, &lit, indirect);
    }
    limit_opacity(batch, fragments, &lit, indirect);
    return PLUMB_OK;
}

static void apply_fog_and_premultiply(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_render_state *state = &batch->prepared->state;
    const bool fogged =
        (state->writes & PLUMB_WRITES_FOG) && !(state->modes & PLUMB_MODE_FOG_DISABLED);
    const bool premultiplied = state->writes & PLUMB_WRITES_PREMUL_ALPHA_FACTOR;
    if (batch->view->environment.fog.mode != PLUMB_FOG_NONE && !fogged &&
        !(state->modes & PLUMB_MODE_FOG_DISABLED)) {
        PLUMB_KERNEL(plumb_godot_fog)(batch, fragments);
    }
    for (int group = 0; group < batch->count && (fogged || premultiplied); group++) {
        const plumb_surface *surface = &fragments[group].surface;
        vec3w color = xyzw(fragments[group].result);
        if (fogged) {
            color = mix3w(color, xyzw(surface->fog), surface->fog.w);
        }
        set_color(&fragments[group], scale3w(color, surface->premul_alpha_factor));
    }
}

static plumb_status shade(const plumb_batch *batch, plumb_fragment *fragments)
{
    move_to_light_vertex(batch, fragments);
    PLUMB_KERNEL(plumb_godot_alpha)(batch, fragments);
    if (batch->prepared->state.modes & PLUMB_MODE_UNSHADED) {
        for (plumb_fragment *f = fragments, *end = f + batch->count; f < end; f++) {
            set_color(f, (vec3w){f->surface.albedo.x, f->surface.albedo.y, f->surface.albedo.z});
        }
    } else {
        PLUMB_TRY(shade_lit(batch, fragments));
    }
    apply_fog_and_premultiply(batch, fragments);
    return PLUMB_OK;
}

static void describe(const plumb_batch *batch, plumb_fragment *fragments)
{
    const float roughness_levels = 127.0f; // Godot keeps the eighth bit for a flag
    move_to_light_vertex(batch, fragments);
    PLUMB_KERNEL(plumb_godot_alpha)(batch, fragments);
    for (int group = 0; group < batch->count; group++) {
        plumb_fragment *fragment = &fragments[group];
        const vec3w normal = final_normal(batch, fragment);
        set_color(fragment, add3w(scale3w(normal, 0.5f), grey3w(splatw(0.5f))));
        fragment->value.x =
            roundw(saturatew(fragment->surface.roughness) * roughness_levels) / roughness_levels;
    }
}

extern const plumb_model_kernels PLUMB_KERNEL(plumb_godot_kernels);
const plumb_model_kernels PLUMB_KERNEL(plumb_godot_kernels) = {
    .reset = reset,
    .shade = shade,
    .describe = describe,
    .light_vertices = PLUMB_KERNEL(plumb_godot_light_vertices),
    .backdrop = PLUMB_KERNEL(plumb_godot_backdrop),
    .tonemap = PLUMB_KERNEL(plumb_godot_tonemap),
    .decals = PLUMB_KERNEL(plumb_godot_decals),
};
