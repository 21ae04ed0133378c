// That each texture function hands the sampler what GLSL says. tests/texture checks the sampler.
#include "gdshader/harness.h"
#include "support/isas.h"
#include "support/scratch.h"

enum {
    WIDTH = 8,
    HEIGHT = 4,
    LAYERS = 2
};

// Red is x + 10 y + 100 layer, and green is 1000 more.
static plumb_texture *make_ramp(plumb_texture_kind kind, int first_layer, int layer_count)
{
    float texels[LAYERS][HEIGHT * WIDTH][4] = {0};
    plumb_image images[LAYERS];
    for (int layer = 0; layer < LAYERS; layer++) {
        for (int i = 0; i < HEIGHT * WIDTH; i++) {
            const int red = i % WIDTH + 10 * (i / WIDTH) + 100 * layer;
            texels[layer][i][0] = (float)red;
            texels[layer][i][1] = (float)red + 1000;
        }
        images[layer] = (plumb_image){WIDTH, HEIGHT, PLUMB_RGBA_FLOAT, texels[layer]};
    }
    const plumb_image *layers[] = {&images[0], &images[1]};
    plumb_texture *texture = NULL;
    const plumb_texture_options options = {.kind = kind, .mipmaps = true};
    cr_assert_eq(plumb_texture_create(layers + first_layer, layer_count, &options, &texture, NULL),
                 PLUMB_OK);
    return texture;
}

// UV steps by one texel across each quad. The top right pixels are checked.
static void expect_read(const char *expression, const float expected[4])
{
    plumb_texture *textures[] = {make_ramp(PLUMB_TEXTURE_2D, 0, 1),
                                 make_ramp(PLUMB_TEXTURE_2D, 1, 1),
                                 make_ramp(PLUMB_TEXTURE_ARRAY, 0, 2)};
    plumb_shader *shader =
        load_spatial(format_text("uniform sampler2D maps[2]; uniform sampler2DArray stack; uniform "
                                 "sampler2D depth : hint_depth_texture;"
                                 "vec4 through(sampler2D map, vec2 at) { return texture(map, at); }"
                                 "void fragment() { vec4 r = %s; }",
                                 expression));
    FOR_EACH_ISA(isa)
    {
        bench *b = open_bench(shader, isa, "r");
        for (size_t i = 0; i < PLUMB_COUNT(textures); i++) {
            ((plumb_sampler *)param_named(b, "maps"))[i].texture = textures[i];
        }
        b->view.depth_texture = textures[1];
        for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
            FRAGMENT(b, uv, 0, lane).f = (lane & 1 ? 3.5f : 2.5f) / WIDTH;
            FRAGMENT(b, uv, 1, lane).f = (lane & 2 ? 2.5f : 1.5f) / HEIGHT;
        }
        cr_assert_eq(run_fragment(b), PLUMB_OK);
        for (int i = 0; i < 4; i++) {
            const float got = FRAGMENT(b, value, i, PLUMB_BATCH_LANES - 3).f;
            cr_expect_float_eq(got, expected[i], 1e-3, "%s: component %d is %g", expression, i,
                               got);
        }
        close_bench(b);
    }
    shader->destroy(shader);
    for (size_t i = 0; i < PLUMB_COUNT(textures); i++) {
        plumb_texture_destroy(textures[i]);
    }
}

#define EXPECT_READ(expression, ...) expect_read(expression, (const float[4]){__VA_ARGS__})

Test(textures, coordinates_pick_a_texel_and_a_layer)
{
    EXPECT_READ("through(maps[0], UV)", 13, 1013);
    EXPECT_READ("texture(stack, vec3(UV, 1.0))", 113, 1113);
    EXPECT_READ("texture(depth, UV)", 113, 1113);
    EXPECT_READ("textureProj(maps[0], vec3(UV * 4.0, 4.0))", 13, 1013);
    EXPECT_READ("textureProj(maps[0], vec4(UV * 4.0, 9.0, 4.0))", 13, 1013);
    EXPECT_READ("texelFetch(stack, ivec3(5, 2, 1), 0)", 125, 1125);
    EXPECT_READ("texelFetch(maps[0], ivec2(-1, 0), 0)", 0);
    EXPECT_READ("textureGather(maps[0], UV + 0.05, 1)", 1023, 1024, 1014, 1013);
}

Test(textures, lanes_may_pick_different_samplers)
{
    EXPECT_READ("texture(maps[int(UV.x * 8.0) - 2], UV)", 113, 1113);
    EXPECT_READ("texture(maps[int(UV.x * -800.0)], UV)", 13, 1013);
}

// The last level is the mean of all texels: 3.5 + 10 * 1.5.
Test(textures, each_way_to_give_a_level_reaches_it)
{
    EXPECT_READ("textureLod(maps[0], UV, 3.0)", 18.5f, 1018.5f);
    EXPECT_READ("texture(maps[0], UV, 3.0)", 18.5f, 1018.5f);
    EXPECT_READ("textureGrad(maps[0], UV, vec2(1.0, 0.0), vec2(0.0))", 18.5f, 1018.5f);
    EXPECT_READ("textureProjLod(maps[0], vec3(UV, 1.0), 3.0)", 18.5f, 1018.5f);
    EXPECT_READ("texelFetch(maps[0], ivec2(0), 3)", 18.5f, 1018.5f);
    EXPECT_READ("vec4(textureQueryLod(maps[0], UV * 4.0), 0.0, 0.0)", 2, 2);
}

Test(textures, sizes_halve_but_layers_do_not)
{
    EXPECT_READ("vec4(vec3(textureSize(stack, 2)), float(textureQueryLevels(stack)))", 2, 1, 2, 4);
}
