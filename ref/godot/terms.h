// The terms of the common materials, one function each. All directions are in view space.
#ifndef PLUMB_REF_GODOT_TERMS_H
#define PLUMB_REF_GODOT_TERMS_H

#include "godot/dfg.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/stages.h"

#include <float.h>

#define INV_PI (1.0f / PLUMB_PI)

PLUMB_INLINE vec3w grey3w(floatw value)
{
    return (vec3w){value, value, value};
}

// sum + color * weight
PLUMB_INLINE vec3w add_weighted(vec3w sum, plumb_vec3 color, floatw weight)
{
    return (vec3w){sum.x + color.x * weight, sum.y + color.y * weight, sum.z + color.z * weight};
}

// Kept above zero, since the visibility terms divide by it.
PLUMB_INLINE floatw view_cosine(vec3w normal, vec3w view)
{
    return maxw(dot3w(normal, view), 1e-4f);
}

PLUMB_INLINE vec3w mirror_about(vec3w direction, vec3w normal)
{
    return sub3w(scale3w(normal, 2.0f * dot3w(normal, direction)), direction);
}

// Schlick 1994: (1 - cosine)^5.
PLUMB_INLINE floatw schlick_weight(floatw cosine)
{
    const floatw m = 1.0f - cosine;
    const floatw m2 = m * m;
    return m2 * m2 * m;
}

// F0. SPECULAR 0.5 gives a dielectric its usual 4%.
PLUMB_INLINE vec3w facing_reflectance(const plumb_surface *surface)
{
    const floatw dielectric = 0.16f * surface->specular * surface->specular;
    return mix3w(grey3w(dielectric), surface->albedo, surface->metallic);
}

// F90. No real material has an F0 under 2%, so less is taken for occlusion (Lagarde 2014).
PLUMB_INLINE floatw grazing_reflectance(vec3w f0, floatw metallic)
{
    return clampw((f0.x + f0.y + f0.z) * 16.5f, metallic, 1.0f);
}

// V + L, left at its length: the common terms need no more than its square.
typedef struct halfway {
    vec3w vector;
    floatw length_squared;
} halfway;

PLUMB_INLINE halfway halfway_between(vec3w view, vec3w light)
{
    const vec3w vector = add3w(view, light);
    return (halfway){vector, dot3w(vector, vector)};
}

// Between unit vectors, L.H is half of |V + L|.
PLUMB_INLINE floatw light_dot_half(halfway half)
{
    return minw(0.5f * sqrtw(half.length_squared), 1.0f);
}

// Burley 2012, as a factor on Lambert. 2 (L.H)^2 is half of |V + L|^2.
PLUMB_INLINE floatw burley_factor(halfway half, floatw roughness, floatw view_weight,
                                  floatw n_dot_l)
{
    const floatw fd90_minus_1 = 0.5f * (half.length_squared * roughness - 1.0f);
    return (1.0f + fd90_minus_1 * view_weight) * (1.0f + fd90_minus_1 * schlick_weight(n_dot_l));
}

typedef struct fraction {
    floatw above, below;
} fraction;

// The GGX distribution (Walter 2007) times pi, left undivided so that it can share a division.
PLUMB_INLINE fraction ggx_distribution(vec3w normal, halfway half, floatw alpha)
{
    const floatw along = maxw(dot3w(normal, half.vector), 0.0f);
    const floatw along_squared = along * along;
    const floatw across_squared = maxw(half.length_squared - along_squared, 0.0f);
    const floatw above = alpha * half.length_squared;
    const floatw below = across_squared + alpha * alpha * along_squared;
    return (fraction){above * above, below * below};
}

// Hammon 2017's fit of the height-correlated Smith visibility is 0.5 over this.
PLUMB_INLINE floatw smith_divisor(floatw n_dot_l, floatw n_dot_v, floatw alpha)
{
    return mixw(2.0f * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
}

// D * Vis * N.L, which is 0 for an alpha of 0.
PLUMB_INLINE floatw ggx_lobe(vec3w normal, halfway half, floatw n_dot_l, floatw n_dot_v,
                             floatw alpha)
{
    const fraction d = ggx_distribution(normal, half, alpha);
    const floatw below = d.below * smith_divisor(n_dot_l, n_dot_v, alpha);
    return d.above * n_dot_l * (0.5f * INV_PI) / maxw(below, FLT_MIN);
}

// Four texels of a table, clamped at its edges, and the shares of the right and the lower two.
typedef struct dfg_place {
    intw word;
    floatw across, down;
} dfg_place;

PLUMB_INLINE dfg_place dfg_place_of(floatw n_dot_v, floatw roughness)
{
    const float size = PLUMB_DFG_SIZE;
    const float last = size - 1.0f - 0x1p-16f; // keeps the next texel inside the table
    const floatw x = clampw(n_dot_v * size - 0.5f, 0.0f, last);
    const floatw y = clampw(roughness * size - 0.5f, 0.0f, last);
    const intw column = to_int_in_rangew(x);
    const intw row = to_int_in_rangew(y);
    return (dfg_place){row * PLUMB_DFG_SIZE + column, x - to_floatw(column), y - to_floatw(row)};
}

PLUMB_INLINE floatw dfg_blend(intw left, intw right, floatw share)
{
    return to_floatw(left) + to_floatw(right - left) * share;
}

PLUMB_INLINE floatw dfg_read(const plumb_dfg_table *table, const dfg_place *place)
{
    intw columns[2];
    gather_twow(table->words, (uintw)place->word, columns);
    const floatw upper = dfg_blend(columns[0] & 0xffff, columns[1] & 0xffff, place->across);
    const floatw lower = dfg_blend(columns[0] >> 16, columns[1] >> 16, place->across);
    return (upper + (lower - upper) * place->down) * (1.0f / PLUMB_DFG_ONE);
}

// Gives back the light that a single-scattering lobe loses (Kulla and Conty 2017, as in Filament).
PLUMB_INLINE vec3w energy_compensation(vec3w f0, floatw dfg_total)
{
    const floatw lost = 1.0f / dfg_total - 1.0f;
    return (vec3w){1.0f + f0.x * lost, 1.0f + f0.y * lost, 1.0f + f0.z * lost};
}

#endif
