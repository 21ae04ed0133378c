// A plumb_environment. plumbline/environment.h says what each field means.

struct Fog {
    int mode;
    vec3 color;
    float density, sun_scatter, aerial_perspective, sky_affect;
    float height, height_density;
    float depth_curve, depth_begin, depth_end;
    float near, far;
};

struct Sun {
    vec3 towards, color;
};

struct Sky {
    int kind;
    bool has_image;
    float energy;
    vec3 top, horizon, ground_horizon, ground_bottom, cover_color;
    float sky_exponent, ground_exponent, sun_exponent, sun_cosine, debanding;
    int sun_count;
    Sun suns[MAX_SUNS];
};

struct Environment {
    vec3 background, ambient;
    int tonemap;
    float exposure, white, contrast;
    vec2 backdrop_extent;
    mat3 view_to_sky;
    float sky_light_energy, sky_contribution;
    bool reflects_sky;
};

uniform Environment environment;
uniform Fog fog;
uniform Sky sky; // the backdrop
layout(binding = SKY_IMAGE_UNIT) uniform sampler2D sky_image;

// The radiance maps stand one below the other. For each layer and level: its top row and its size.
layout(binding = RADIANCE_UNIT) uniform sampler2D radiance_atlas;
uniform float radiance_border;
uniform vec2 radiance_maps[RADIANCE_LAYERS * RADIANCE_LEVELS];
