#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct port_params {
    float wear;
    int32_t room;
    plumb_sampler pattern;
} port_params;

static const plumb_param table[] = {
    {.name = "wear", .offset = offsetof(port_params, wear), .initial = PLUMB_INITIAL(0.42)},
    {.name = "room",
     .type = PLUMB_PARAM_INT,
     .offset = offsetof(port_params, room),
     .choices = (const plumb_choice[]){{"parlour", 0}, {"attic", 3}, {0}}},
    {.name = "pattern",
     .type = PLUMB_PARAM_SAMPLER,
     .offset = offsetof(port_params, pattern),
     .generated_default = "test_card"},
};

static void list_macros(const void *params, char *out, size_t size)
{
    snprintf(out, size, "ROOM_%d", ((const port_params *)params)->room);
}

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)params, (void)watched, (void)err;
    out->state.cull = shader->original_macros ? PLUMB_CULL_FRONT : PLUMB_CULL_BACK;
    return PLUMB_OK;
}

static const plumb_shot_options originals = {.originals = true};

// Registers a port of `code`, and gives a scene that uses it.
static const char *port_of(const char *code, bool has_macros)
{
    static plumb_shader ports[16];
    static int count;
    plumb_shader *port = &ports[count++];
    const char *name = format_text("port%d", count);
    *port = (plumb_shader){
        .name = name,
        .params = table,
        .param_count = PLUMB_COUNT(table),
        .params_size = sizeof(port_params),
        .prepare = prepare,
        .original = scratch_write(format_text("%s.gdshader", name),
                                  format_text("shader_type spatial;\n%s\n", code)),
        .original_macros = has_macros ? list_macros : NULL,
    };
    cr_assert_eq(plumb_registry_add_shader(test_registry(), port, NULL), PLUMB_OK);
    return format_text("{'objects': [{'mesh': 'quad', 'material': {'shader': '%s', 'params': "
                       "{'room': 'attic'}}}]}",
                       name);
}

#define WEAR "uniform float wear = 0.42;"
#define ROOM "uniform int room;"
#define PATTERN "uniform sampler2D pattern;"

Test(originals, get_the_scenes_values_and_the_ports_pictures_but_keep_their_own_hints)
{
    const char *scene = port_of("uniform sampler2D pattern : repeat_disable;" ROOM WEAR, false);
    const plumb_material *material = drawn_material(load_shot(scene, &originals), 0);
    const plumb_sampler *pattern = param_of(material, "pattern");
    cr_expect_not_null(material->shader->path);
    cr_expect_eq(*(const int32_t *)param_of(material, "room"), 3);
    cr_expect_eq(plumb_texture_get_size(pattern->texture).width, 640);
    cr_expect_eq(pattern->state.wrap[0], PLUMB_WRAP_CLAMP);
}

Test(originals, a_parameter_may_become_a_macro)
{
    const char *scene =
        port_of(WEAR PATTERN "\n#ifdef ROOM_3\nrender_mode cull_front;\n#endif", true);
    cr_expect_eq(drawn_material(load_shot(scene, &originals), 0)->prepared.state.cull,
                 PLUMB_CULL_FRONT);
}

Test(originals, tables_or_modes_that_disagree_are_refused)
{
    static const char *const cases[][2] = {
        {"render_mode fog_disabled;" WEAR ROOM PATTERN, "their render modes differ"},
        {WEAR PATTERN, "only the port has \"room\""},
        {WEAR ROOM PATTERN "uniform float damp;", "only the original has \"damp\""},
        {"uniform float wear = 0.44;" ROOM PATTERN,
         "the default of \"wear\" has 0.42 in the port and 0.4"},
        {WEAR "uniform float room;" PATTERN, "\"room\" differs in type"},
        {WEAR "instance uniform int room;" PATTERN, "\"room\" differs"},
        {WEAR ROOM "uniform sampler2D pattern : source_color;", "\"pattern\" differs"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_refusal(port_of(cases[i][0], false), &originals, cases[i][1]);
    }
}

Test(originals, a_registered_name_cannot_be_taken_again)
{
    plumb_error err;
    cr_assert_eq(
        plumb_registry_add_shader(test_registry(), &(plumb_shader){.name = "standard"}, &err),
        PLUMB_ERROR_INPUT);
    cr_expect(strstr(err.message, "already registered"));
}
