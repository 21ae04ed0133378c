// Godot's procedural and panorama skies, and the backdrop that shows them.
#include "godot/sky.h"

#include "godot/terms.h"
#include "plumbline/lane_latitude.h"
#include "plumbline/lane_maths.h"

#define HALF_PI (0.5f * PLUMB_PI)

// Godot maps a panorama with Eberly's first-degree arccosine. It is up to 0.009 radians out, which
// moves the picture by whole texels.
PLUMB_INLINE floatw rough_acos(floatw x)
{
    const floatw size = minw(absw(x), 1.0f);
    const floatw angle = (HALF_PI - 0.156583f * size) * sqrtw(1.0f - size);
    return selectw(x >= 0.0f, angle, PLUMB_PI - angle);
}

// Likewise his arctangent, from 0 to 2 pi.
PLUMB_INLINE floatw rough_bearing(floatw y, floatw x)
{
    const floatw ratio = minw(absw(x), absw(y)) / maxw(maxw(absw(x), absw(y)), FLT_MIN);
    const floatw squared = ratio * ratio;
    const floatw octant = (1.0f + (0.0872929f * squared - 0.301895f) * squared) * ratio;
    const floatw quadrant = selectw(absw(y) > absw(x), HALF_PI - octant, octant);
    const floatw half = selectw(x < 0.0f, PLUMB_PI - quadrant, quadrant);
    return selectw(y < 0.0f, 2.0f * PLUMB_PI - half, half);
}

static vec4w read_panorama(const plumb_latitude *latitude, const plumb_sampler *image,
                           const vec3w *direction)
{
    plumb_lookup lookup;
    lookup.mode = PLUMB_LOD_IMPLICIT;
    lookup.at = flat_pointw(rough_bearing(direction->x, -direction->z) * (0.5f * INV_PI),
                            rough_acos(direction->y) * INV_PI);
    vec4w texel;
    PLUMB_KERNEL(plumb_sample_within)(latitude, image, &lookup, &texel);
    return texel;
}

static vec3w add_suns(const plumb_sky *sky, const vec3w *direction, vec3w color)
{
    for (const plumb_sun *sun = sky->suns; sun < sky->suns + sky->sun_count; sun++) {
        const floatw cosine = dot3w(*direction, splat3w(sun->towards));
        const maskw glows = cosine > sky->sun_cosine;
        if (anyw(glows)) {
            const floatw nearness = saturatew(1.0f - (1.0f - cosine) / (1.0f - sky->sun_cosine));
            const floatw share = poww(nearness, sky->sun_exponent);
            color = select3w(glows, mix3w(color, splat3w(sun->color), share), color);
        }
    }
    return color;
}

static vec3w procedural_sky(const plumb_latitude *latitude, const plumb_sky *sky,
                            const vec3w *direction)
{
    const maskw above = direction->y >= 0.0f;
    const floatw lowness = poww(maxw(1.0f - absw(direction->y), 0.0f),
                                selectw(above, sky->sky_exponent, sky->ground_exponent));
    const vec3w ground = mix3w(splat3w(sky->ground_bottom), splat3w(sky->ground_horizon), lowness);
    if (!anyw(above)) {
        return ground;
    }
    vec3w color =
        add_suns(sky, direction, mix3w(splat3w(sky->top), splat3w(sky->horizon), lowness));
    if (sky->image.texture) {
        const vec4w cover = read_panorama(latitude, &sky->image, direction);
        color = add3w(color, scale3w(mul3w(xyzw(cover), splat3w(sky->cover_color)), cover.w));
    }
    return select3w(above, color, ground);
}

vec3w PLUMB_KERNEL(plumb_godot_sky)(const plumb_latitude *latitude, const plumb_sky *sky,
                                    const vec3w *direction)
{
    vec3w color = splat3w(sky->top);
    if (sky->kind == PLUMB_SKY_PROCEDURAL) {
        color = procedural_sky(latitude, sky, direction);
    } else if (sky->kind == PLUMB_SKY_PANORAMA) {
        color = xyzw(read_panorama(latitude, &sky->image, direction));
    }
    return scale3w(color, sky->energy);
}

// The backdrop is infinitely far, so density plays no part.
static vec3w fogged_backdrop(const plumb_environment *environment, const vec3w *direction,
                             vec3w color)
{
    const plumb_fog *fog = &environment->fog;
    const plumb_sky *sky = &environment->backdrop;
    vec3w haze = mix3w(splat3w(fog->color), color, fog->aerial_perspective);
    for (int i = 0; fog->sun_scatter > LEAST_SUN_SCATTER && i < sky->sun_count; i++) {
        haze = add_weighted(haze, sky->suns[i].color,
                            scattered_sunlight(fog, *direction, sky->suns[i].towards));
    }
    return mix3w(color, haze, fog->sky_affect);
}

void PLUMB_KERNEL(plumb_godot_backdrop)(const plumb_view *view, const vec2w *fragcoords,
                                        vec3w *colors, int count)
{
    const plumb_environment *environment = &view->environment;
    const plumb_vec2 extent = environment->backdrop_extent;
    const plumb_vec2 per_pixel = {2 / view->viewport_size.x, 2 / view->viewport_size.y};
    const plumb_vec2 shift = view->latitude ? view->latitude->shift : (plumb_vec2){0};
    for (int group = 0; group < count; group++) {
        const vec2w at = fragcoords[group];
        const vec3w ray = {((at.x - shift.x) * per_pixel.x - 1.0f) * extent.x,
                           (1.0f - (at.y - shift.y) * per_pixel.y) * extent.y, splatw(-1.0f)};
        const vec3w direction = normalize3w(transform3w(&environment->view_to_sky, ray));
        vec3w color =
            PLUMB_KERNEL(plumb_godot_sky)(view->latitude, &environment->backdrop, &direction);
        if (environment->fog.mode != PLUMB_FOG_NONE) {
            color = fogged_backdrop(environment, &direction, color);
        }
        colors[group] = debanded(view->latitude, &environment->backdrop, color, at);
    }
}
