// The shading terms, each as its paper gives it.

// Keeps a divisor above zero.
const float TINY = 1e-37;

// Schlick 1994.
float schlick_weight(float cosine)
{
    float m = 1.0 - cosine;
    return m * m * m * m * m;
}

// McAuley 2011. `cosine` is N.L, not clamped.
float wrapped_diffuse(float cosine, float roughness)
{
    return max((cosine + roughness) / ((1.0 + roughness) * (1.0 + roughness)), 0.0) / PI;
}

float toon_diffuse(float cosine, float roughness)
{
    return smoothstep(-roughness, max(roughness, 0.01), cosine) / PI;
}

// Burley 2012, with the cosine.
float burley_diffuse(float n_dot_l, float n_dot_v, float l_dot_h, float roughness)
{
    float fd90 = 0.5 + 2.0 * l_dot_h * l_dot_h * roughness;
    return mix(1.0, fd90, schlick_weight(n_dot_v)) * mix(1.0, fd90, schlick_weight(n_dot_l)) *
           n_dot_l / PI;
}

// Walter 2007. The cross product gives 1 - (N.H)^2 without cancellation at the peak.
float ggx_distribution(vec3 normal, vec3 halfway, float alpha)
{
    float n_dot_h = max(dot(normal, halfway), 0.0);
    vec3 across = cross(normal, halfway);
    float sine_squared = n_dot_h > 0.0 ? dot(across, across) : 1.0;
    float ratio = alpha / max(sine_squared + alpha * alpha * n_dot_h * n_dot_h, TINY);
    return ratio * ratio / PI;
}

// Hammon 2017's fit of the height-correlated Smith visibility.
float smith_visibility(float n_dot_l, float n_dot_v, float alpha)
{
    return 0.5 / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), TINY);
}

// Kelemen 2001.
float kelemen_visibility(float l_dot_h)
{
    return 0.25 / (l_dot_h * l_dot_h + 1e-4);
}

// Burley 2012. `halfway` is in the frame of the tangent, the binormal and the normal.
float anisotropic_distribution(vec3 halfway, vec2 alpha)
{
    float area = alpha.x * alpha.y;
    vec3 scaled = vec3(alpha.yx, area) * halfway;
    float ratio = area / max(dot(scaled, scaled), TINY);
    return area * ratio * ratio / PI;
}

// Heitz 2014, with both directions in that frame.
float anisotropic_visibility(vec3 light, vec3 view, vec2 alpha)
{
    vec3 stretch = vec3(alpha, 1.0);
    return 0.5 / max(light.z * length(view * stretch) + view.z * length(light * stretch), TINY);
}

// Karis 2013: the share of light that the lobe reflects with no Fresnel term, and with Schlick's
// weight.
vec2 dfg(float n_dot_v, float roughness)
{
    return textureLod(model_table, vec2(n_dot_v, roughness), 0.0).xy;
}

// Kulla and Conty 2017: gives back the light that a single-scattering lobe loses.
vec3 energy_compensation(vec3 f0, float n_dot_v, float roughness)
{
    return 1.0 + f0 * (1.0 / dfg(n_dot_v, roughness).x - 1.0);
}
