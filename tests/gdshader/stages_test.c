// What a loaded shader tells the pipeline, and what its stages read and write.
#include "gdshader/harness.h"
#include "gdshader/loader.h"
#include "support/isas.h"
#include "support/scratch.h"

static plumb_prepared prepared_for(const char *code)
{
    plumb_shader *shader = load_spatial(code);
    bench *b = open_bench(shader, PLUMB_ISA_BASELINE, NULL);
    const plumb_prepared prepared = b->prepared;
    close_bench(b);
    shader->destroy(shader);
    return prepared;
}

Test(stages, a_mention_sets_a_flag_even_in_dead_code)
{
    const plumb_render_state state =
        prepared_for(
            "render_mode cull_disabled, unshaded; uniform sampler2D depth : hint_depth_texture;"
            "uniform sampler2D unused : hint_screen_texture;"
            "void vertex() { UV = (MODELVIEW_MATRIX * MODEL_MATRIX * vec4(VERTEX, 1.0)).xy; }"
            "void fragment() { if (false) { ALBEDO.x = ALPHA + texture(depth, UV).x; } }")
            .state;
    cr_expect_eq(state.cull, PLUMB_CULL_DISABLED);
    cr_expect_eq(state.modes, PLUMB_MODE_UNSHADED);
    cr_expect_eq(state.reads, PLUMB_READS_UV | PLUMB_READS_DEPTH_TEXTURE);
    cr_expect_eq(state.writes, PLUMB_WRITES_ALPHA);
}

Test(stages, a_vertex_function_that_changes_nothing_is_skipped)
{
    cr_expect(prepared_for("void vertex() { vec3 v = VERTEX; VERTEX = v; }").skips_vertex);
    cr_expect_not(prepared_for("void vertex() { UV.x = 1.0; }").skips_vertex);
}

Test(stages, uniforms_become_parameters)
{
    plumb_shader *shader =
        load_spatial("uniform bool on = true; uniform sampler2DArray maps[2] : source_color, "
                     "filter_nearest, repeat_disable;"
                     "uniform sampler2D screen : hint_screen_texture; instance uniform ivec2 cell "
                     "= ivec2(-1, 2);"
                     "uniform float size : hint_range(1, 4); uniform mat3 turn;");
    cr_assert_eq(shader->param_count, 5);
    const plumb_param *p = shader->params;
    cr_expect(p[0].type == PLUMB_PARAM_BOOL && p[0].initial[0] == 1);
    cr_expect(p[1].type == PLUMB_PARAM_SAMPLER && p[1].array_length == 2 && p[1].source_color);
    cr_expect(p[1].texture_kind == PLUMB_TEXTURE_ARRAY &&
              p[1].texture_default == PLUMB_DEFAULT_WHITE);
    cr_expect(p[1].sampler.magnify == PLUMB_FILTER_NEAREST && p[1].sampler.mip == PLUMB_MIP_NONE);
    cr_expect_eq(p[1].sampler.wrap[1], PLUMB_WRAP_CLAMP);
    cr_expect_eq(p[1].offset % _Alignof(plumb_sampler), 0);
    cr_expect_eq(p[2].offset, p[1].offset + 2 * sizeof(plumb_sampler));
    cr_expect(p[2].scope == PLUMB_SCOPE_INSTANCE && p[2].initial[0] == -1 && p[2].initial[1] == 2);
    cr_expect(p[3].low == 1 && p[3].high == 4 && !p[3].strict_range && !p[3].initial);
    cr_expect_eq(shader->params_size, p[4].offset + 9 * sizeof(float));
    shader->destroy(shader);
}

Test(stages, every_variable_that_fragment_reaches_is_a_value)
{
    plumb_shader *shader =
        load_spatial("uniform float k; float unused(float a) { return a; }"
                     "vec2 helper(vec2 p) { float d = p.x; { vec3 d = vec3(k); } return p; }"
                     "void vertex() { float elsewhere; }"
                     "void fragment() { mat2 m; int d; { int d; } helper(UV); }");
    const char *names = "";
    for (size_t i = 0; i < shader->value_count; i++) {
        names =
            format_text("%s%s:%d ", names, shader->values[i].name, shader->values[i].components);
    }
    cr_expect_str_eq(names, "UV:2 d:1 helper.d:1 helper.d.3:3 k:1 p:2 ");
    shader->destroy(shader);
}

Test(stages, varyings_pass_from_stage_to_stage)
{
    plumb_shader *shader = load_spatial(
        "varying flat int id; varying vec2 pair[2]; varying float for_light; varying float unread;"
        "void vertex() { id = VERTEX_ID + INSTANCE_ID; pair[1] = UV; unread = 1.0; }"
        "void fragment() { for_light = pair[1].y + float(id); ALBEDO = vec3(0.5); }"
        "void light() { DIFFUSE_LIGHT += for_light * ALBEDO * LIGHT_COLOR; }");
    FOR_EACH_ISA(isa)
    {
        bench *b = open_bench(shader, isa, NULL);
        cr_assert(b->prepared.state.smooth_varyings == 4 && b->prepared.state.flat_varyings == 1);
        b->placement.instance_id = 100;
        VERTEX(b, vertex_id, 0, 77).u = 5;
        VERTEX(b, uv, 1, 77).f = 3.0f;
        cr_assert_eq(run_vertex(b), PLUMB_OK);
        for (int i = 0; i < 5; i++) {
            FRAGMENT(b, varyings, i, 77) = FRAGMENT(b, varyings, i, 78) =
                VERTEX(b, varyings, i, 77);
        }
        cr_assert_eq(run_fragment(b), PLUMB_OK);
        SAMPLE(b, active, 0, 77).u = UINT32_MAX;
        cr_assert_eq(run_light(b, (plumb_light_source){.light_color = {0, 2, 0}}), PLUMB_OK);
        cr_assert_eq(run_light(b, (plumb_light_source){.light_color = {0, 4, 0}}), PLUMB_OK);
        cr_expect_eq(SAMPLE(b, diffuse_light, 1, 77).f, 108 * 0.5f * (2 + 4));
        cr_expect_eq(SAMPLE(b, diffuse_light, 1, 78).f, 0, "the lights do not reach this lane");
        close_bench(b);
    }
    shader->destroy(shader);
}

Test(stages, hoisted_work_is_redone_for_a_fresh_batch_alone)
{
    plumb_shader *shader = load_spatial(
        "uniform float weights[3]; void fragment() { float r = weights[int(TIME)] + UV.x; }");
    bench *b = open_bench(shader, plumb_isa_best(), "r");
    memcpy(param_named(b, "weights"), (float[]){10, 20, 30}, 3 * sizeof(float));
    const struct {
        bool fresh;
        float time, expected;
    } batches[] = {{true, 1, 20}, {false, 0, 21}, {true, 9, 32}};
    for (size_t i = 0; i < PLUMB_COUNT(batches); i++) {
        b->batch.fresh = batches[i].fresh;
        b->view.time = batches[i].time;
        FRAGMENT(b, uv, 0, 9).f = (float)i;
        cr_assert_eq(run_fragment(b), PLUMB_OK);
        cr_expect_eq(FRAGMENT(b, value, 0, 9).f, batches[i].expected);
    }
    close_bench(b);
    shader->destroy(shader);
}

Test(stages, a_canvas_item_maps_pixels_to_clip_space_and_its_colour_to_the_surface)
{
    const gd_source source = {.path = "test.gdshader",
                              .text =
                                  "shader_type canvas_item; void vertex() { VERTEX.x += 100.0; }"
                                  "void fragment() { COLOR.gb = VERTEX * SCREEN_PIXEL_SIZE; }"};
    plumb_shader *shader = NULL;
    cr_assert_eq(plumb_gd_load(&source, true, &shader, NULL), PLUMB_OK);
    bench *b = open_bench(shader, plumb_isa_best(), NULL);
    b->view.viewport_size = (plumb_vec2){512, 256};
    VERTEX(b, vertex, 0, 5).f = 28.0f;
    VERTEX(b, vertex, 1, 5).f = 256.0f;
    cr_assert_eq(run_vertex(b), PLUMB_OK);
    cr_expect_eq(VERTEX(b, position, 0, 5).f, -0.5f);
    cr_expect_eq(VERTEX(b, position, 1, 5).f, 1.0f);
    for (int i = 0; i < 2; i++) {
        FRAGMENT(b, uv2, i, 5) = VERTEX(b, uv2, i, 5);
    }
    FRAGMENT(b, color, 3, 5).f = 0.75f;
    cr_assert_eq(run_fragment(b), PLUMB_OK);
    cr_expect_eq(FRAGMENT(b, surface.albedo, 1, 5).f, 0.25f);
    cr_expect_eq(FRAGMENT(b, surface.alpha, 0, 5).f, 0.75f);
    close_bench(b);
    shader->destroy(shader);
}
