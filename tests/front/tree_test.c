// What the tree says of a valid shader.
#include "parsed.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

static const gd_expr *initialiser(const char *declaration)
{
    const gd_shader *shader = valid_spatial(format_text("void fragment() { %s }", declaration));
    return shader->stages[GD_STAGE_FRAGMENT]->body->variable->initial;
}

Test(tree, integer_literals_arrive_converted)
{
    const gd_expr *call = initialiser("float x = pow(UV.x, -2);");
    cr_assert(call->kind == GD_EXPR_INTRINSIC && call->intrinsic == GD_FN_POW);
    const gd_expr *exponent = call->operands[1];
    cr_expect(exponent->kind == GD_EXPR_LITERAL && exponent->type.base == GD_FLOAT);
    cr_expect(exponent->literal.f == -2.0f);
}

Test(tree, atan_is_told_apart_by_its_arguments)
{
    cr_expect(initialiser("float x = atan(UV.x);")->intrinsic == GD_FN_ATAN);
    cr_expect(initialiser("float x = atan(UV.x, 1);")->intrinsic == GD_FN_ATAN2);
}

Test(tree, only_tiny_literals_lose_bits)
{
    cr_expect(initialiser("float x = 0.1;")->literal.f == 0.1f);
    cr_expect(initialiser("float x = 0.00001;")->literal.f == 0.00001f);
    cr_expect(initialiser("float x = 1.26e-13;")->literal.f == 1.3e-13f);
    cr_expect(initialiser("float x = 1e-20;")->literal.f == 0.0f);
}

Test(tree, a_uniform_keeps_its_hints_and_default)
{
    const gd_shader *shader = valid_spatial(
        "group_uniforms A.B;\n"
        "uniform float a : hint_range(-1, 2.0 * 4.0) = 3;\n"
        "group_uniforms;\n"
        "uniform mat2 b = mat2(0.5);\n"
        "instance uniform int c : hint_enum(\"X\", \"Y:5\", \"Z\"), instance_index(4);\n"
        "global uniform sampler2D d : hint_normal, filter_nearest, repeat_disable;");
    cr_assert(shader->uniform_count == 4);
    const gd_uniform *a = &shader->uniforms[0]->uniform, *b = &shader->uniforms[1]->uniform;
    const gd_uniform *c = &shader->uniforms[2]->uniform, *d = &shader->uniforms[3]->uniform;
    cr_expect(a->has_range && a->low == -1 && a->high == 8 && a->initial->f == 3.0f);
    cr_expect(strcmp(a->group, "A.B") == 0 && !b->group);
    cr_expect(b->initial[0].f == 0.5f && b->initial[1].f == 0 && b->initial[2].f == 0 &&
              b->initial[3].f == 0.5f);
    cr_expect(c->scope == PLUMB_SCOPE_INSTANCE && c->instance_index == 4 && !c->initial);
    cr_expect(c->choices[0].value == 0 && c->choices[1].value == 5 && c->choices[2].value == 6);
    cr_expect(strcmp(c->choices[1].name, "Y") == 0 && !c->choices[3].name);
    cr_expect(d->scope == PLUMB_SCOPE_GLOBAL && d->content == GD_CONTENT_NORMAL &&
              d->filter == GD_FILTER_NEAREST && d->repeat == GD_REPEAT_DISABLE);
}

Test(tree, modes_become_render_state)
{
    const gd_shader *shader =
        valid_spatial("render_mode blend_sub, cull_front, wireframe, sss_mode_skin;\n"
                      "stencil_mode write, compare_less, 7;");
    const plumb_render_state *state = &shader->state;
    cr_expect(state->blend == PLUMB_BLEND_SUB && state->cull == PLUMB_CULL_FRONT);
    cr_expect(state->modes == PLUMB_MODE_WIREFRAME && shader->mode_count == 4);
    cr_expect(state->stencil.write && !state->stencil.read && state->stencil.reference == 7 &&
              state->stencil.compare == PLUMB_STENCIL_LESS);
    cr_expect(!valid_spatial("stencil_mode write;")->state.stencil.write);
}

Test(tree, a_helper_counts_for_each_stage_that_reaches_it)
{
    const gd_shader *shader = valid_spatial("uniform float used; uniform float spare;\n"
                                            "varying float passed;\n"
                                            "float inner() { return used * TIME; }\n"
                                            "float outer() { return inner(); }\n"
                                            "float idle() { return spare * EXPOSURE; }\n"
                                            "void fill(out float x) { discard; }\n"
                                            "void vertex() { passed = outer(); }\n"
                                            "void fragment() { fill(ALBEDO.x); }\n"
                                            "void light() { ALPHA = inner() + passed; }");
    const unsigned both = GD_IN_VERTEX | GD_IN_LIGHT;
    cr_expect(shader->functions[0]->stages == both && shader->functions[2]->stages == 0);
    cr_expect(shader->uniforms[0]->mentioned == both && shader->uniforms[1]->mentioned == 0);
    cr_expect(shader->mentioned[GD_VAR_TIME] == both && shader->mentioned[GD_VAR_EXPOSURE] == 0);
    cr_expect(shader->varyings[0]->written == GD_IN_VERTEX &&
              shader->varyings[0]->mentioned == both);
    cr_expect(shader->written[GD_VAR_ALBEDO] == GD_IN_FRAGMENT);
    cr_expect(shader->stages[GD_STAGE_FRAGMENT]->discards &&
              !shader->stages[GD_STAGE_LIGHT]->discards);
}

Test(tree, members_are_laid_out_without_padding)
{
    const gd_struct *outer =
        valid_spatial("struct A { vec3 a; bool b; }; struct B { mat2 m; A list[3]; int n; };")
            ->structs[1];
    cr_expect(outer->members[1].offset == 4 && outer->members[2].offset == 16);
    cr_expect(outer->components == 17);
}

Test(tree, macros_can_be_predefined)
{
    const parsed result = parse_source(
        (gd_source){"a.gdshader", "shader_type spatial;\n#ifdef ON\nconst int n = COUNT;\n#endif",
                    " ON COUNT=3"});
    cr_assert(result.status == PLUMB_OK && result.shader->constant_count == 1);
    cr_expect(result.shader->constants[0]->initial->literal.i == 3);
}
