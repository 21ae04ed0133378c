// What travels from vertices to fragments: the members of the block `carried`.

#define CARRIED_BLOCK                                                                              \
    Carried                                                                                        \
    {                                                                                              \
        vec4 color;                                                                                \
        vec3 vertex, normal, tangent, binormal, diffuse_light, specular_light;                     \
        vec2 uv, uv2, sun_shares;                                                                  \
        vec2 point; /* the size at a vertex, POINT_COORD at the corners of a point */              \
        vec4 smooth_words[SMOOTH_VECTORS];                                                         \
        flat uvec4 flat_words[FLAT_VECTORS];                                                       \
    }
