// Textures: their images, samplers and coordinates.
#include "assets/gltf/reader.h"

#include <string.h>

// glTF uses OpenGL's constants.
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
    REPEAT = 10497,
};

static plumb_wrap read_wrap(gltf_value value)
{
    const uint32_t wrap = plumb_gltf_whole(value, REPEAT);
    if (wrap == CLAMP_TO_EDGE) {
        return PLUMB_WRAP_CLAMP;
    }
    if (wrap == MIRRORED_REPEAT) {
        return PLUMB_WRAP_MIRROR;
    }
    if (wrap != REPEAT) {
        GLTF_INVALID(&value, "%u is no wrap mode", wrap);
    }
    return PLUMB_WRAP_REPEAT;
}

typedef struct filter {
    uint32_t code;
    plumb_filter texels;
    plumb_mip_filter levels;
} filter;

static filter read_filter(gltf_value value)
{
    static const filter filters[] = {
        {LINEAR_MIPMAP_LINEAR, PLUMB_FILTER_LINEAR, PLUMB_MIP_LINEAR},
        {NEAREST_MIPMAP_LINEAR, PLUMB_FILTER_NEAREST, PLUMB_MIP_LINEAR},
        {LINEAR_MIPMAP_NEAREST, PLUMB_FILTER_LINEAR, PLUMB_MIP_NEAREST},
        {NEAREST_MIPMAP_NEAREST, PLUMB_FILTER_NEAREST, PLUMB_MIP_NEAREST},
        {LINEAR, PLUMB_FILTER_LINEAR, PLUMB_MIP_NONE},
        {NEAREST, PLUMB_FILTER_NEAREST, PLUMB_MIP_NONE},
    };
    const uint32_t code = plumb_gltf_whole(value, LINEAR_MIPMAP_LINEAR);
    for (size_t i = 0; i < PLUMB_COUNT(filters); i++) {
        if (filters[i].code == code) {
            return filters[i];
        }
    }
    GLTF_INVALID(&value, "%u is no filter", code);
    return filters[0];
}

static plumb_sampler_state read_sampler(gltf_value sampler)
{
    const filter minify = read_filter(plumb_gltf_member(sampler, "minFilter"));
    plumb_sampler_state state = {.minify = minify.texels, .mip = minify.levels};
    state.magnify = read_filter(plumb_gltf_member(sampler, "magFilter")).texels;
    state.wrap[0] = read_wrap(plumb_gltf_member(sampler, "wrapS"));
    state.wrap[1] = read_wrap(plumb_gltf_member(sampler, "wrapT"));
    return state;
}

void plumb_gltf_texture(gltf_reader *reader, gltf_value info, plumb_texture_spec *out)
{
    const gltf_value texture =
        plumb_gltf_lookup(reader, plumb_gltf_required(info, "index"), "textures");
    out->has_sampler = true;
    out->sampler =
        read_sampler(plumb_gltf_lookup(reader, plumb_gltf_member(texture, "sampler"), "samplers"));
    out->mipmaps = out->sampler.mip != PLUMB_MIP_NONE;
    plumb_gltf_want_image(reader, plumb_gltf_required(texture, "source"), &out->image);
}

uint32_t plumb_gltf_uv_set(gltf_value info)
{
    const gltf_value transform = plumb_gltf_extension(info, "KHR_texture_transform");
    const uint32_t set = plumb_gltf_whole(plumb_gltf_member(transform, "texCoord"),
                                          plumb_gltf_whole(plumb_gltf_member(info, "texCoord"), 0));
    if (set > 1) {
        plumb_gltf_fail(&info, PLUMB_ERROR_UNSUPPORTED,
                        "a map can use TEXCOORD_0 or TEXCOORD_1, but not TEXCOORD_%u", set);
    }
    return set;
}

bool plumb_gltf_uv_transform(gltf_value info, float columns[9])
{
    const gltf_value transform = plumb_gltf_extension(info, "KHR_texture_transform");
    plumb_vec2 offset = {0.0f, 0.0f};
    plumb_vec2 scale = {1.0f, 1.0f};
    plumb_gltf_numbers(plumb_gltf_member(transform, "offset"), 2, &offset);
    plumb_gltf_numbers(plumb_gltf_member(transform, "scale"), 2, &scale);
    const float angle = plumb_gltf_number(plumb_gltf_member(transform, "rotation"), 0.0f);
    const float sine = plumb_sin(angle);
    const float cosine = plumb_cos(angle);
    // The rotation is anticlockwise as the picture is seen, with v downwards.
    const plumb_mat3 matrix = {{{cosine * scale.x, -sine * scale.x, 0.0f},
                                {sine * scale.y, cosine * scale.y, 0.0f},
                                {offset.x, offset.y, 1.0f}}};
    memcpy(columns, &matrix, sizeof matrix);
    return transform.json;
}
