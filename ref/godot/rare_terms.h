// The terms that a material has to ask for. Each weight is still to be multiplied by the light's
// colour and attenuation.
#ifndef PLUMB_REF_GODOT_RARE_TERMS_H
#define PLUMB_REF_GODOT_RARE_TERMS_H

#include "godot/terms.h"
#include "plumbline/lane_maths.h"

// Times pi. The divisor conserves energy (McAuley 2011). `cosine` is N.L, not clamped.
PLUMB_INLINE floatw wrapped_diffuse(floatw cosine, floatw roughness)
{
    const floatw width = 1.0f + roughness;
    return maxw((cosine + roughness) / (width * width), 0.0f);
}

// Times pi.
PLUMB_INLINE floatw toon_diffuse(floatw cosine, floatw roughness)
{
    return smoothstepw(-roughness, maxw(roughness, 0.01f), cosine);
}

// Godot adds this to the diffuse sum, so it takes the albedo's colour.
PLUMB_INLINE floatw toon_highlight(vec3w normal, vec3w light, vec3w view, floatw roughness)
{
    const floatw alignment = dot3w(mirror_about(light, normal), view);
    const floatw middle = (1.0f - roughness) * (1.0f - roughness);
    const floatw blur = roughness * 0.5f;
    return selectw(roughness > 0.0f, smoothstepw(middle - blur, middle + blur, alignment) * middle,
                   0.0f);
}

// The same for every light, whatever its direction.
PLUMB_INLINE vec3w rim_color(const plumb_surface *surface, floatw n_dot_v, floatw roughness)
{
    const floatw rim = poww(maxw(1.0f - n_dot_v, 1e-4f), maxw((1.0f - roughness) * 16.0f, 0.0f));
    return scale3w(mix3w(grey3w(splatw(1.0f)), surface->albedo, surface->rim_tint),
                   rim * surface->rim);
}

// A second GGX lobe of F0 4% with Kelemen's visibility (2001), on the normal before mapping.
PLUMB_INLINE floatw clearcoat_lobe(const plumb_surface *surface, vec3w coat_normal, halfway half,
                                   floatw n_dot_l)
{
    const floatw l_dot_h = light_dot_half(half);
    const fraction d =
        ggx_distribution(coat_normal, half, mixw(0.001f, 0.1f, surface->clearcoat_roughness));
    const floatw fresnel = mixw(0.04f, 1.0f, schlick_weight(l_dot_h));
    const floatw below = d.below * (l_dot_h * l_dot_h + 1e-4f);
    return surface->clearcoat * fresnel * n_dot_l * d.above * (0.25f * INV_PI) /
           maxw(below, FLT_MIN);
}

// The axes of an anisotropic lobe, with its width along each.
typedef struct grain {
    vec3w tangent, binormal;
    floatw alpha_x, alpha_y;
} grain;

// Godot turns the axes by ANISOTROPY_FLOW, and normalises them, only above an anisotropy of 0.01.
PLUMB_INLINE grain grain_of(const plumb_fragment *fragment, floatw alpha)
{
    const floatw anisotropy = fragment->surface.anisotropy;
    const vec2w flow = fragment->surface.anisotropy_flow;
    const vec3w t = normalize3w(fragment->tangent);
    const vec3w b = normalize3w(fragment->binormal);
    const vec3w along = normalize3w(add3w(scale3w(t, flow.x), scale3w(b, flow.y)));
    const vec3w across = normalize3w(sub3w(scale3w(b, flow.x), scale3w(t, flow.y)));
    const floatw aspect = sqrtw(1.0f - anisotropy * 0.9f);
    const maskw turned = anisotropy > 0.01f;
    return (grain){select3w(turned, along, fragment->tangent),
                   select3w(turned, across, fragment->binormal), alpha / aspect, alpha * aspect};
}

// Burley 2012.
PLUMB_INLINE floatw anisotropic_distribution(const grain *axes, vec3w normal, vec3w unit_half)
{
    const floatw area = axes->alpha_x * axes->alpha_y;
    const vec3w scaled = {axes->alpha_y * dot3w(axes->tangent, unit_half),
                          axes->alpha_x * dot3w(axes->binormal, unit_half),
                          area * saturatew(dot3w(normal, unit_half))};
    const floatw ratio = area / maxw(dot3w(scaled, scaled), FLT_MIN);
    return area * ratio * ratio * INV_PI;
}

PLUMB_INLINE floatw stretched_length(const grain *axes, vec3w direction, floatw cosine)
{
    return length3w((vec3w){axes->alpha_x * dot3w(axes->tangent, direction),
                            axes->alpha_y * dot3w(axes->binormal, direction), cosine});
}

// Heitz 2014.
PLUMB_INLINE floatw anisotropic_visibility(const grain *axes, vec3w light, vec3w view,
                                           floatw n_dot_l, floatw n_dot_v)
{
    return 0.5f / maxw(n_dot_l * stretched_length(axes, view, n_dot_v) +
                           n_dot_v * stretched_length(axes, light, n_dot_l),
                       FLT_MIN);
}

#endif
