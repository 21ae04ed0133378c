#include "lighting/bench.h"

#include "plumbline/stages.h"

extern const plumb_model_kernels PLUMB_KERNEL(plumb_godot_kernels);
static const plumb_model_kernels *const model = &PLUMB_KERNEL(plumb_godot_kernels);

static void set_lane(void *lanes, int lane, const void *scalars, size_t size)
{
    for (size_t i = 0; i < size / sizeof(float); i++) {
        ((floatw *)lanes)[i][lane] = ((const float *)scalars)[i];
    }
}

static void place_point(plumb_fragment *fragment, int lane, const point *at)
{
#define GEOMETRY(field) set_lane(&fragment->field, lane, &at->field, sizeof at->field)
#define SURFACE(field) set_lane(&fragment->surface.field, lane, &at->field, sizeof at->field)
    GEOMETRY(vertex), GEOMETRY(normal), GEOMETRY(tangent), GEOMETRY(binormal);
    SURFACE(albedo), SURFACE(emission), SURFACE(normal_map), SURFACE(bent_normal_map);
    SURFACE(backlight), SURFACE(light_vertex), SURFACE(fog), SURFACE(radiance);
    SURFACE(irradiance), SURFACE(anisotropy_flow), SURFACE(alpha_texture_coordinate);
    SURFACE(alpha), SURFACE(metallic), SURFACE(roughness), SURFACE(specular), SURFACE(ao);
    SURFACE(ao_light_affect), SURFACE(normal_map_depth), SURFACE(alpha_scissor_threshold);
    SURFACE(alpha_hash_scale), SURFACE(alpha_antialiasing_edge), SURFACE(premul_alpha_factor);
    SURFACE(rim), SURFACE(rim_tint), SURFACE(clearcoat), SURFACE(clearcoat_roughness);
    SURFACE(anisotropy);
}

static plumb_status light(const plumb_batch *batch, const plumb_light_source *source,
                          plumb_fragment *fragments, plumb_light_sample *samples)
{
    for (int group = 0; group < batch->count; group++) {
        plumb_light_sample *s = &samples[group];
        const vec3w diffuse = scale3w(splat3w(source->light_color), s->attenuation);
        const vec3w specular = scale3w(s->light, source->specular_amount);
        s->diffuse_light = select3w(s->active, add3w(s->diffuse_light, diffuse), s->diffuse_light);
        s->specular_light =
            select3w(s->active, add3w(s->specular_light, specular), s->specular_light);
        fragments[group].surface.alpha *= selectw(s->active, 0.5f, 1.0f);
    }
    return PLUMB_OK;
}

static void finish_fragment(const plumb_batch *batch, plumb_fragment *fragment)
{
    fragment->view = negate3w(normalize3w(fragment->vertex));
    fragment->covered = splat_intw(-1);
    fragment->discarded = splat_intw(0);
    fragment->value.x = splatw(0.0f);
    if (batch->prepared->state.modes & PLUMB_MODE_VERTEX_LIGHTING) {
        const plumb_vertex vertex = {.vertex = fragment->vertex,
                                     .normal = fragment->normal,
                                     .roughness = fragment->surface.roughness};
        model->light_vertices(batch, &vertex, &fragment->vertex_diffuse, &fragment->vertex_specular,
                              &fragment->vertex_sun_shares);
    }
}

static void run_batch(bool describe, plumb_batch *batch, const point *points, int count,
                      outcome *outcomes)
{
    plumb_fragment fragments[PLUMB_BATCH_GROUPS];
    batch->count = (count + PLUMB_LANES - 1) / PLUMB_LANES;
    model->reset(fragments, batch->count);
    for (int group = 0; group < batch->count; group++) {
        for (int lane = 0; lane < PLUMB_LANES; lane++) {
            place_point(&fragments[group], lane, &points[(group * PLUMB_LANES + lane) % count]);
        }
        finish_fragment(batch, &fragments[group]);
    }
    if (describe) {
        model->describe(batch, fragments);
    } else {
        model->shade(batch, fragments);
    }
    for (int i = 0; i < count; i++) {
        const plumb_fragment *f = &fragments[i / PLUMB_LANES];
        const int lane = i % PLUMB_LANES;
        outcomes[i] = (outcome){
            .color = {canonicalw(f->result.x)[lane], canonicalw(f->result.y)[lane],
                      canonicalw(f->result.z)[lane]},
            .alpha = canonicalw(f->result.w)[lane],
            .roughness = f->value.x[lane],
            .discarded = f->discarded[lane] != 0,
        };
    }
}

static void run(const setup *with, const point *points, int count, outcome *outcomes)
{
    const plumb_light *lights[MAX_BENCH_LIGHTS];
    for (int i = 0; i < MAX_BENCH_LIGHTS; i++) {
        lights[i] = &with->lights[i];
    }
    plumb_batch batch = {
        .prepared = &(plumb_prepared){.state = with->state},
        .kernels = &(plumb_shader_kernels){.light = light},
        .shows_discarded = !with->skips_discarded,
        .view = &(plumb_view){.environment.ambient = with->ambient},
        .placement = &(plumb_placement){.modelview_matrix = plumb_mat4_identity()},
        .lights = lights,
        .light_count = with->light_count,
    };
    for (int first = 0; first < count; first += PLUMB_BATCH_LANES) {
        const int left = count - first;
        run_batch(with->describe, &batch, points + first,
                  left < PLUMB_BATCH_LANES ? left : PLUMB_BATCH_LANES, outcomes + first);
    }
}

static plumb_vec3 tonemap(const plumb_environment *environment, plumb_vec3 color)
{
    vec3w lanes = splat3w(color);
    model->tonemap(environment, &lanes, 1);
    return (plumb_vec3){lanes.x[0], lanes.y[0], lanes.z[0]};
}

extern const bench PLUMB_KERNEL(lighting_bench);
const bench PLUMB_KERNEL(lighting_bench) = {run, tonemap};
