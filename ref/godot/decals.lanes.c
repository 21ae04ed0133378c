// Decals, between fragment() and the lights. A lane outside a box keeps its bits.
#include "godot/steps.h"
#include "plumbline/decal.h"
#include "plumbline/lane_latitude.h"
#include "plumbline/lane_maths.h"

// One decal on one group.
typedef struct projection {
    const plumb_decal *decal;
    const plumb_latitude *latitude;
    maskw inside;
    vec3w at, dx, dy; // in the box
    floatw fade;
} projection;

static vec4w sample(const projection *p, plumb_decal_slot slot)
{
    const plumb_sampler sampler = {p->decal->textures[slot],
                                   {.wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}}};
    const plumb_texture_rect rect = plumb_texture_get_picture(sampler.texture);
    const plumb_lookup lookup = {
        .mode = PLUMB_LOD_GRADIENTS,
        .at = {.x = p->at.x * rect.width + rect.u, .y = p->at.z * rect.height + rect.v},
        .dx = {.x = p->dx.x * rect.width, .y = p->dx.z * rect.height},
        .dy = {.x = p->dy.x * rect.width, .y = p->dy.z * rect.height},
    };
    vec4w texel;
    if (varies_sampling(p->latitude)) {
        PLUMB_KERNEL(plumb_sample_within)(p->latitude, &sampler, &lookup, &texel);
    } else {
        PLUMB_KERNEL(plumb_sample)(&sampler, &lookup, &texel);
    }
    return texel;
}

static floatw fade_of(const projection *p, const plumb_fragment *fragment)
{
    const plumb_decal *decal = p->decal;
    floatw fade =
        poww(1.0f - absw(p->at.y), selectw(p->at.y > 0.0f, decal->upper_fade, decal->lower_fade));
    if (decal->normal_fade > 0) {
        const floatw facing = dot3w(normalize3w(fragment->normal), splat3w(decal->up));
        fade *= smoothstepw(decal->normal_fade, 1.0f, facing * 0.5f + 0.5f);
    }
    return fade;
}

PLUMB_INLINE void blend(const projection *p, uint32_t channel, floatw *field, floatw value,
                        floatw share)
{
    if (p->decal->channels & channel) {
        *field = selectw(p->inside, mixw(*field, value, share), *field);
    }
}

// The picture's right is the box's x, its up is -z, and it faces y.
static void bend_normal(const projection *p, plumb_fragment *fragment, floatw opacity)
{
    const vec4w texel = sample(p, PLUMB_DECAL_NORMAL);
    const floatw x = texel.x * 2.0f - 1.0f;
    const floatw z = 1.0f - texel.y * 2.0f;
    const vec3w in_box = {x, sqrtw(maxw(1.0f - (x * x + z * z), 0.0f)), z};
    const vec3w bent =
        normalize3w(mix3w(fragment->decal_normal, transform3w(&p->decal->axes, in_box), opacity));
    fragment->decal_normal = select3w(p->inside, bent, fragment->decal_normal);
}

static void cover(const projection *p, plumb_fragment *fragment)
{
    const plumb_decal *decal = p->decal;
    plumb_surface *surface = &fragment->surface;
    const vec4w texel = sample(p, PLUMB_DECAL_ALBEDO);
    const floatw opacity = texel.w * decal->modulate.w * p->fade;
    const floatw share = opacity * decal->albedo_mix;
    blend(p, PLUMB_CHANNEL_ALBEDO, &surface->albedo.x, texel.x * decal->modulate.x, share);
    blend(p, PLUMB_CHANNEL_ALBEDO, &surface->albedo.y, texel.y * decal->modulate.y, share);
    blend(p, PLUMB_CHANNEL_ALBEDO, &surface->albedo.z, texel.z * decal->modulate.z, share);
    blend(p, PLUMB_ALL_CHANNELS, &fragment->decal_cover, splatw(1.0f), opacity);
    if (decal->textures[PLUMB_DECAL_NORMAL]) {
        bend_normal(p, fragment, opacity);
    }
    if (decal->textures[PLUMB_DECAL_ORM]) {
        const vec4w orm = sample(p, PLUMB_DECAL_ORM);
        blend(p, PLUMB_CHANNEL_AO, &surface->ao, orm.x, opacity);
        blend(p, PLUMB_CHANNEL_ROUGHNESS, &surface->roughness, orm.y, opacity);
        blend(p, PLUMB_CHANNEL_METALLIC, &surface->metallic, orm.z, opacity);
    }
}

// No alpha has a say in it, neither the albedo's nor that of `modulate`.
static void glow(const projection *p, plumb_surface *surface)
{
    const vec3w tint = splat3w(plumb_vec4_xyz(p->decal->modulate));
    const vec3w light = scale3w(mul3w(xyzw(sample(p, PLUMB_DECAL_EMISSION)), tint),
                                p->decal->emission_energy * p->fade);
    surface->emission = select3w(p->inside, add3w(surface->emission, light), surface->emission);
}

static void project(const plumb_decal *decal, const plumb_latitude *latitude, const vec3w *position,
                    plumb_fragment *fragment)
{
    const vec3w at = transform_pointw(&decal->to_box, *position);
    const maskw inside =
        (at.x >= 0.0f) & (at.x <= 1.0f) & (absw(at.y) <= 1.0f) & (at.z >= 0.0f) & (at.z <= 1.0f);
    if (!anyw(inside)) {
        return;
    }
    const vec3w dx = {dfdx_withinw(latitude, position->x), dfdx_withinw(latitude, position->y),
                      dfdx_withinw(latitude, position->z)};
    const vec3w dy = {dfdy_withinw(latitude, position->x), dfdy_withinw(latitude, position->y),
                      dfdy_withinw(latitude, position->z)};
    projection p = {.decal = decal,
                    .latitude = latitude,
                    .inside = inside,
                    .at = at,
                    .dx = transform3w(&decal->to_box, dx),
                    .dy = transform3w(&decal->to_box, dy)};
    p.fade = fade_of(&p, fragment);
    if (decal->textures[PLUMB_DECAL_ALBEDO]) {
        cover(&p, fragment);
    }
    if (decal->textures[PLUMB_DECAL_EMISSION]) {
        glow(&p, &fragment->surface);
    }
}

void PLUMB_KERNEL(plumb_godot_decals)(const plumb_batch *batch, plumb_fragment *fragments)
{
    const uint32_t writes = batch->prepared->state.writes;
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const vec3w *position =
            writes & PLUMB_WRITES_LIGHT_VERTEX ? &f->surface.light_vertex : &f->vertex;
        f->decal_normal = mapped_normal(writes, f);
        f->decal_cover = splatw(0.0f);
        for (int i = 0; i < batch->decal_count; i++) {
            project(batch->decals[i], batch->view->latitude, position, f);
        }
    }
}
