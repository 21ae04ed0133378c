// Decals, between fragment() and the lights. A lane that a decal misses keeps its bits, so skipping
// a group never shows.
#include "godot/steps.h"
#include "plumbline/decal.h"
#include "plumbline/lane_latitude.h"
#include "plumbline/lane_maths.h"

// A group that has a lane under the decal.
typedef struct hit {
    plumb_fragment *fragment;
    maskw lanes;
    vec2w uv;
    floatw share; // the height in the box; then the fades; once the albedo is laid, the opacity
} hit;

// One decal on one batch.
typedef struct projection {
    const plumb_decal *decal;
    const plumb_latitude *latitude;
    int count;
    hit hits[PLUMB_BATCH_GROUPS];
    vec4w texels[PLUMB_BATCH_GROUPS]; // of the picture in hand, beside `hits`
} projection;

static void sample(projection *p, plumb_decal_slot slot)
{
    const plumb_sampler sampler = {p->decal->textures[slot],
                                   {.wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}}};
    const plumb_texture_rect rect = plumb_texture_get_picture(sampler.texture);
    for (int i = 0; i < p->count; i++) {
        p->texels[i] = flat_pointw(p->hits[i].uv.x * rect.width + rect.u,
                                   p->hits[i].uv.y * rect.height + rect.v);
    }
    if (!varies_sampling(p->latitude)) {
        PLUMB_KERNEL(plumb_sample_many)(&sampler, p->texels, p->count, p->texels);
        return;
    }
    for (vec4w *at = p->texels; at < p->texels + p->count; at++) {
        const plumb_lookup lookup = {.mode = PLUMB_LOD_IMPLICIT, .at = *at};
        PLUMB_KERNEL(plumb_sample_within)(p->latitude, &sampler, &lookup, at);
    }
}

PLUMB_INLINE floatw fade_of(const plumb_decal *decal, floatw height, const plumb_fragment *fragment)
{
    floatw fade = splatw(1.0f);
    if (decal->upper_fade > 0 || decal->lower_fade > 0) {
        fade =
            poww(1.0f - absw(height), selectw(height > 0.0f, decal->upper_fade, decal->lower_fade));
    }
    if (decal->normal_fade > 0) {
        const floatw facing = dot3w(normalize3w(fragment->normal), splat3w(decal->up));
        fade *= smoothstepw(decal->normal_fade, 1.0f, facing * 0.5f + 0.5f);
    }
    return fade;
}

static void find_hits(projection *p, const plumb_batch *batch, plumb_fragment *fragments)
{
    const bool moved = batch->prepared->state.writes & PLUMB_WRITES_LIGHT_VERTEX;
    p->count = 0;
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const vec3w *position = moved ? &f->surface.light_vertex : &f->vertex;
        const vec3w at = transform_pointw(&p->decal->to_box, *position);
        const maskw inside = (at.x >= 0.0f) & (at.x <= 1.0f) & (absw(at.y) <= 1.0f) &
                             (at.z >= 0.0f) & (at.z <= 1.0f);
        if (anyw(inside)) {
            p->hits[p->count++] = (hit){f, inside, {at.x, at.z}, at.y};
        }
    }
}

static void find_fades(projection *p)
{
    for (hit *h = p->hits; h < p->hits + p->count; h++) {
        h->share = fade_of(p->decal, h->share, h->fragment);
    }
}

// Drops the groups where the picture in hand is clear, as most of a decal is.
static void drop_clear(projection *p)
{
    int kept = 0;
    for (int i = 0; i < p->count; i++) {
        const bool shows = anyw(p->hits[i].lanes & (p->texels[i].w != 0.0f));
        p->hits[kept] = p->hits[i];
        p->texels[kept] = p->texels[i];
        kept += shows;
    }
    p->count = kept;
}

// No alpha has a say in it, neither the albedo's nor that of `modulate`.
static void glow(projection *p)
{
    const vec3w tint = splat3w(plumb_vec4_xyz(p->decal->modulate));
    sample(p, PLUMB_DECAL_EMISSION);
    for (int i = 0; i < p->count; i++) {
        const hit *h = &p->hits[i];
        vec3w *emission = &h->fragment->surface.emission;
        const vec3w light =
            scale3w(mul3w(xyzw(p->texels[i]), tint), p->decal->emission_energy * h->share);
        *emission = select3w(h->lanes, add3w(*emission, light), *emission);
    }
}

PLUMB_INLINE void blend(const hit *h, floatw *field, floatw value)
{
    *field = selectw(h->lanes, mixw(*field, value, h->share), *field);
}

static void cover(projection *p)
{
    const plumb_decal *decal = p->decal;
    const vec3w tint = splat3w(plumb_vec4_xyz(decal->modulate));
    for (int i = 0; i < p->count; i++) {
        hit *h = &p->hits[i];
        h->share *= p->texels[i].w * decal->modulate.w;
        h->lanes &= h->share != 0.0f;
        if (decal->channels & PLUMB_CHANNEL_ALBEDO) {
            vec3w *albedo = &h->fragment->surface.albedo;
            const vec3w color = mul3w(xyzw(p->texels[i]), tint);
            *albedo =
                select3w(h->lanes, mix3w(*albedo, color, h->share * decal->albedo_mix), *albedo);
        }
        blend(h, &h->fragment->decal_cover, splatw(1.0f));
    }
}

// The picture's right is the box's x, its up is -z, and it faces y.
static void bend_normals(projection *p)
{
    sample(p, PLUMB_DECAL_NORMAL);
    for (int i = 0; i < p->count; i++) {
        const hit *h = &p->hits[i];
        const floatw x = p->texels[i].x * 2.0f - 1.0f;
        const floatw z = 1.0f - p->texels[i].y * 2.0f;
        const vec3w in_box = {x, sqrtw(maxw(1.0f - (x * x + z * z), 0.0f)), z};
        vec3w *normal = &h->fragment->decal_normal;
        const vec3w bent = mix3w(*normal, transform3w(&p->decal->axes, in_box), h->share);
        *normal = select3w(h->lanes, normalize3w(bent), *normal);
    }
}

static void blend_orm(projection *p)
{
    const uint32_t channels = p->decal->channels;
    sample(p, PLUMB_DECAL_ORM);
    for (int i = 0; i < p->count; i++) {
        const hit *h = &p->hits[i];
        plumb_surface *surface = &h->fragment->surface;
        if (channels & PLUMB_CHANNEL_AO) {
            blend(h, &surface->ao, p->texels[i].x);
        }
        if (channels & PLUMB_CHANNEL_ROUGHNESS) {
            blend(h, &surface->roughness, p->texels[i].y);
        }
        if (channels & PLUMB_CHANNEL_METALLIC) {
            blend(h, &surface->metallic, p->texels[i].z);
        }
    }
}

static void project(projection *p)
{
    const plumb_texture *const *pictures = p->decal->textures;
    if (pictures[PLUMB_DECAL_EMISSION]) {
        find_fades(p);
        glow(p);
    }
    if (!pictures[PLUMB_DECAL_ALBEDO]) {
        return;
    }
    sample(p, PLUMB_DECAL_ALBEDO);
    drop_clear(p);
    if (!pictures[PLUMB_DECAL_EMISSION]) {
        find_fades(p);
    }
    cover(p);
    if (pictures[PLUMB_DECAL_NORMAL]) {
        bend_normals(p);
    }
    if (pictures[PLUMB_DECAL_ORM]) {
        blend_orm(p);
    }
}

void PLUMB_KERNEL(plumb_godot_decals)(const plumb_batch *batch, plumb_fragment *fragments)
{
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        f->decal_normal = mapped_normal(batch->prepared->state.writes, f);
        f->decal_cover = splatw(0.0f);
    }
    projection p;
    p.latitude = batch->view->latitude;
    for (int i = 0; i < batch->decal_count; i++) {
        p.decal = batch->decals[i];
        find_hits(&p, batch, fragments);
        if (p.count > 0) {
            project(&p);
        }
    }
}
