#include "point.h"

#include "building/pictures.h"
#include "plumbline/stages.h"

#include <criterion/criterion.h>

point point_with(plumb_role role, float crevice, plumb_vec3 position)
{
    return (point){
        .position = position, .normal = {0, 0, 1}, .uv2 = {0.5f, plumb_role_encode(role, crevice)}};
}

plumb_vec3 random_position(uint32_t index)
{
    return (plumb_vec3){40 * plumb_random(1, index) - 20, 40 * plumb_random(2, index) - 20,
                        40 * plumb_random(3, index) - 20};
}

static const plumb_texture *flat_pictures(void)
{
    static plumb_texture *texture;
    if (!texture) {
        uint8_t texels[PLUMB_PICTURE_COUNT][4] = {0};
        plumb_image images[PLUMB_PICTURE_COUNT];
        const plumb_image *layers[PLUMB_PICTURE_COUNT];
        for (int layer = 0; layer < PLUMB_PICTURE_COUNT; layer++) {
            texels[layer][0] = (uint8_t)DAMP_BYTE(layer);
            texels[layer][1] = (uint8_t)CLEAN_BYTE(layer);
            images[layer] = (plumb_image){1, 1, PLUMB_RGBA8, texels[layer]};
            layers[layer] = &images[layer];
        }
        const plumb_texture_options options = {.kind = PLUMB_TEXTURE_ARRAY, .srgb = true};
        cr_assert_eq(plumb_texture_create(layers, PLUMB_PICTURE_COUNT, &options, &texture, NULL),
                     PLUMB_OK);
    }
    return texture;
}

plumb_building_params default_params(void)
{
    plumb_building_params params = {.patterns.texture = flat_pictures()};
    for (size_t i = 0; i < plumb_building_shader.param_count; i++) {
        const plumb_param *param = &plumb_building_shader.params[i];
        if (param->initial) {
            cr_assert_eq(param->type, PLUMB_PARAM_FLOAT);
            const float initial = (float)param->initial[0];
            memcpy((char *)&params + param->offset, &initial, sizeof initial);
        }
    }
    return params;
}

plumb_vec4 vector_at(const plumb_building_params *params, point at, int value)
{
    const plumb_shader *shader = &plumb_building_shader;
    plumb_prepared prepared = {0};
    plumb_status status = shader->prepare(shader, params, value, &prepared, NULL);
    const plumb_placement placement = {
        .model_matrix = plumb_mat4_from_euler(at.piece_at, (plumb_vec3){0}, (plumb_vec3){1, 1, 1})};
    const plumb_batch batch = {.count = 1,
                               .params = params,
                               .prepared = &prepared,
                               .kernels = shader->kernels[PLUMB_ISA_BASELINE],
                               .placement = &placement,
                               .watched = value};
    plumb_vertex vertex = {.vertex = splat3w(at.position),
                           .normal = splat3w(at.normal),
                           .uv2 = {splatw(at.uv2.x), splatw(at.uv2.y)}};
    status = status == PLUMB_OK ? batch.kernels->vertex(&batch, &vertex) : status;
    plumb_fragment fragment = {.uv2 = {vertex.uv2.x, vertex.uv2.y + at.overshoot}};
    memcpy(fragment.varyings, vertex.varyings, sizeof fragment.varyings);
    status = status == PLUMB_OK ? batch.kernels->fragment(&batch, &fragment) : status;
    shader->release(prepared.data);
    if (status != PLUMB_OK) {
        cr_assert_fail("the shader failed");
    }
    const vec4w noted = fragment.value;
    return (plumb_vec4){noted.x[0], noted.y[0], noted.z[0], noted.w[0]};
}

float value_at(const plumb_building_params *params, point at, int value)
{
    return vector_at(params, at, value).x;
}
