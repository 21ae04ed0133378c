// Godot's tonemappers.

// Reinhard 2002, equation 4.
vec3 reinhard(vec3 x, float white)
{
    return x * (1.0 + x / (white * white)) / (1.0 + x);
}

// Hable 2010, with an exposure bias of 2.
vec3 hable(vec3 color)
{
    const float shoulder = 0.22, linear = 0.3, angle = 0.1, toe = 0.2;
    const float toe_above = 0.01, toe_below = 0.3;
    vec3 x = color * 2.0;
    return (x * (shoulder * x + angle * linear) + toe * toe_above) /
               (x * (shoulder * x + linear) + toe * toe_below) -
           toe_above / toe_below;
}

// Stephen Hill's fit of the ACES reference and output transforms.
vec3 hill(vec3 x)
{
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

vec3 aces(vec3 color, float white)
{
    const float bias = 1.8;
    const mat3 into = mat3(vec3(0.59719, 0.076, 0.0284), vec3(0.35458, 0.90834, 0.13383),
                           vec3(0.04823, 0.01566, 0.83777));
    const mat3 out_of = mat3(vec3(1.60475, -0.10208, -0.00327), vec3(-0.53108, 1.10813, -0.07276),
                             vec3(-0.07367, -0.00605, 1.07602));
    return out_of * hill(into * color * bias) / hill(vec3(white * bias));
}

// Allen Pestaluky's curve: a power toe and a Reinhard shoulder that meet at middle grey.
vec3 agx_curve(vec3 x, float white)
{
    const float grey = 0.18;
    vec3 over = x - grey;
    vec3 rise = environment.contrast * over;
    vec3 share = over / (max(white, 2.0) - grey);
    vec3 shoulder = grey + (1.0 - grey) * (rise + share * share) / (1.0 + rise);
    vec3 power = pow(x / grey, vec3(environment.contrast));
    vec3 toe = power / (power + (1.0 - grey) / grey);
    return min(mix(shoulder, toe, lessThan(x, vec3(grey))), 1.0);
}

vec3 agx(vec3 color, float white)
{
    const mat3 inset =
        mat3(vec3(0.5448147, 0.1404169, 0.0888104), vec3(0.3737874, 0.7541376, 0.1788718),
             vec3(0.0813979, 0.1054455, 0.7323178));
    const mat3 outset =
        mat3(vec3(1.9648874, -0.2993134, -0.1643527), vec3(-0.8559885, 1.326398, -0.238184),
             vec3(-0.1088989, -0.0270846, 1.4025367));
    return outset * agx_curve(inset * color, white);
}

vec3 tonemap(vec3 color)
{
    const float brightest = 1e9; // keeps a square finite
    vec3 exposed = clamp(color * environment.exposure, 0.0, brightest);
    float white = clamp(environment.white, 1.0, brightest);
    switch (environment.tonemap) {
    case TONEMAP_REINHARD:
        return reinhard(exposed, white);
    case TONEMAP_FILMIC:
        return hable(exposed) / hable(vec3(white));
    case TONEMAP_ACES:
        return aces(exposed, white);
    case TONEMAP_AGX:
        return agx(exposed, white);
    }
    return exposed;
}
