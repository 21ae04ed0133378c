// Specialises the back end's programs for one frame, by editing their text. What decides a branch
// becomes a constant, and the loop over lights is unrolled.
#include "bench/peer.h"
#include "gdshader/layout.h"
#include "gdshader/loader.h"
#include "raster/decals.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_UNROLLED_LIGHTS = 12
};

typedef struct editing {
    peer *peer;
    const plumb_pass *pass;
    const peer_batch *batch; // NULL for a program that covers the target
    bool depth_only, resolves;
    char *text;
    size_t size;
    const char *failure;
} editing;

#define FORMAT(...) plumb_arena_format(&e->peer->arena, __VA_ARGS__)

// In every stage.
static void replace(editing *e, const char *old, const char *new)
{
    const char *failure = old;
    char *text = NULL;
    size_t size = 0;
    FILE *out = new ? open_memstream(&text, &size) : NULL;
    for (size_t at = 0, length = strlen(old); out && at < e->size;) {
        const bool found = e->size - at >= length && memcmp(e->text + at, old, length) == 0;
        fwrite(found ? new : e->text + at, 1, found ? strlen(new) : 1, out);
        failure = found ? NULL : failure;
        at += found ? length : 1;
    }
    if (out && fclose(out) == 0) {
        free(e->text);
        e->text = text;
        e->size = size;
    }
    e->failure = e->failure ? e->failure : failure;
}

static void append_to(editing *e, const char *old, const char *more)
{
    replace(e, old, more ? FORMAT("%s\n%s", old, more) : NULL);
}

static void fix_environment(editing *e)
{
    const plumb_environment *is = &e->pass->view.environment;
    append_to(
        e, "uniform Sky sky;",
        FORMAT(
            "Environment fix(Environment e) { e.tonemap = %d; e.exposure = float(%.9g);"
            " e.white = float(%.9g); e.reflects_sky = bool(%d); e.sky_contribution = float(%.9g);"
            " return e; }\n"
            "Fog fix(Fog f) { f.mode = %d; f.sun_scatter = float(%.9g);"
            " f.aerial_perspective = float(%.9g); f.height_density = float(%.9g);"
            " f.depth_curve = float(%.9g); return f; }\n"
            "Sky fix(Sky s) { s.kind = %d; s.has_image = bool(%d); s.sun_count = %d;"
            " s.debanding = float(%.9g); return s; }\n"
            "Environment fixed_environment = fix(environment);\n"
            "Fog fixed_fog = fix(fog);\nSky fixed_sky = fix(sky);\n"
            "#define environment fixed_environment\n#define fog fixed_fog\n#define sky fixed_sky\n",
            (int)is->tonemap, is->exposure, is->white, is->reflects_sky, is->sky_contribution,
            (int)is->fog.mode, is->fog.sun_scatter, is->fog.aerial_perspective,
            is->fog.height_density, is->fog.depth_curve, (int)is->backdrop.kind,
            is->backdrop.image.texture != NULL, is->backdrop.sun_count, is->backdrop.debanding));
}

// The calls that stand for the loop. NULL when memory runs out.
static const char *unrolled_lights(const editing *e)
{
    const char *calls = "";
    for (int i = 0, taken = 0, shadows = 0; calls && i < e->pass->lights.count; i++) {
        const plumb_light *light = e->pass->lights.all[i];
        if (e->batch->lights >> i & 1) {
            calls = FORMAT("%s{ Light light = lights[%d]; light.type = %d; light.shadow = %d;"
                           " take_light(light, compensation); }\n",
                           calls, taken++, (int)light->type, light->shadow ? shadows : -1);
        }
        shadows += light->shadow != NULL;
    }
    return calls;
}

static void fix_lights(editing *e)
{
    const int count = __builtin_popcountll(e->batch->lights);
    if (count <= MOST_UNROLLED_LIGHTS) {
        replace(e,
                "for (int i = 0; i < light_count; i++) {\n"
                "        take_light(lights[i], compensation);\n    }",
                unrolled_lights(e));
    }
    replace(e, "uniform int light_count;", FORMAT("const int light_count = %d;", count));
    replace(e, "i < light_count && lights[i].type == LIGHT_DIRECTIONAL",
            FORMAT("i < %d", e->pass->lights.directional_count));
    if (e->pass->decals) {
        replace(e, "i < decal_count", FORMAT("i < %d", e->pass->decals->count));
    }
}

static bool is_shared(const plumb_frame *frame, const plumb_material *material, size_t offset,
                      size_t size)
{
    for (size_t i = 0; i < frame->material_count; i++) {
        const plumb_material *other = &frame->materials[i];
        if (other->shader == material->shader &&
            memcmp((const char *)other->params + offset, (const char *)material->params + offset,
                   size) != 0) {
            return false;
        }
    }
    return true;
}

// Those on which all the frame's materials of this shader agree.
static void fix_params(editing *e)
{
    const plumb_material *material = e->batch->item.material;
    const gd_layout *layout = plumb_gd_layout_of(material->shader);
    const char *all = "";
    for (size_t i = 0; all && i < layout->shader->uniform_count; i++) {
        const gd_variable *uniform = layout->shader->uniforms[i];
        const gd_type type = uniform->type;
        const size_t first = (size_t)layout->position[uniform->id];
        const int count = gd_type_components(type);
        if (type.base == GD_SAMPLER || type.array_length > 0 ||
            !is_shared(e->peer->frame, material, 4 * first, 4 * (size_t)count)) {
            continue;
        }
        all =
            FORMAT("%s#define gd_variable%d %s(", all, uniform->id, plumb_gd_type_name(type).text);
        for (int k = 0; all && k < count; k++) {
            all = FORMAT("%s%s(%uu)%s", all, type.base == GD_FLOAT ? "uintBitsToFloat" : "",
                         ((const uint32_t *)material->params)[first + k],
                         k + 1 < count ? ", " : ")\n");
        }
    }
    append_to(e, "// a block cannot be empty\n};", all);
}

static void fix_transforms(editing *e)
{
    replace(e, "mat4 MODELVIEW_MATRIX = VIEW_MATRIX * MODEL_MATRIX;",
            "uniform mat4 node_modelview;\n"
            "mat4 MODELVIEW_MATRIX = node_modelview * instance_matrix;");
    replace(e, "mat3 MODELVIEW_NORMAL_MATRIX = mat3(VIEW_MATRIX) * MODEL_NORMAL_MATRIX;",
            "uniform mat3 node_modelview_normal;\n"
            "mat3 MODELVIEW_NORMAL_MATRIX = node_modelview_normal * mat3(instance_matrix);");
    if (!e->batch->item.draw->instances) {
        replace(e, " * instance_matrix", "");
        replace(e, " * mat3(instance_matrix)", "");
        replace(e, " * instance_color", "");
    }
}

// `old` stores `color`, which the target then encodes.
static void tonemap_at_once(editing *e, const char *old, const char *color)
{
    const plumb_environment *environment = &e->pass->view.environment;
    if (e->peer->tactic.target != PEER_SRGB8 ||
        (environment->tonemap == PLUMB_TONEMAP_LINEAR && environment->exposure == 1)) {
        return;
    }
    const plumb_model_glsl *model = e->peer->gl->model;
    for (const plumb_embedded_file *file = model->files; file->name; file++) {
        if (strcmp(file->name, model->tonemap[0]) == 0) {
            append_to(e, "out vec4 result;", file->text);
        }
    }
    replace(e, old, FORMAT("result = vec4(tonemap(%s), 1.0);", color));
}

// 0 for the picture. A shadow map's programs are made as it is recorded.
static size_t pass_number(const peer *self, const plumb_pass *pass)
{
    return pass->kind == PLUMB_PASS_SHADOW ? self->shadow_maps.count : 0;
}

static void edit_batch_program(editing *e)
{
    static const char store[] = "result = IN_SHADOW_PASS ? vec4(0.0) : color;";
    append_to(e, "#version 450 core", FORMAT("// pass %zu", pass_number(e->peer, e->pass)));
    fix_params(e);
    fix_transforms(e);
    if (e->depth_only) {
        replace(e, store, "");
        replace(e, "!DEPTH_ONLY ? shade()", "false ? shade()");
    } else {
        fix_lights(e);
        tonemap_at_once(e, store, "color.rgb");
    }
}

static void edit_cover_program(editing *e)
{
    if (!e->resolves) {
        tonemap_at_once(e, "result = vec4(backdrop(gl_FragCoord.xy), 1.0);",
                        "backdrop(gl_FragCoord.xy)");
        return;
    }
    replace(e, "uniform int samples_taken;",
            FORMAT("const int samples_taken = %d;", e->pass->view.samples));
    replace(e, "uniform bool tonemapped, opaque;", "const bool tonemapped = true, opaque = true;");
    replace(e, "encode_srgb(tonemap(mix(result.rgb, vec3(0.0), isnan(result.rgb))))",
            "tonemap(result.rgb)");
}

static plumb_status edit(void *context, char **text, size_t *size, plumb_error *err)
{
    editing *e = context;
    e->text = *text;
    e->size = *size;
    if (!e->depth_only) {
        fix_environment(e);
    }
    (e->batch ? edit_batch_program : edit_cover_program)(e);
    *text = e->text;
    *size = e->size;
    return e->failure ? PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                                   "the peer cannot replace this in the GLSL: %s", e->failure)
                      : PLUMB_OK;
}

static plumb_status make_program(editing *e, peer_program *out, plumb_error *err)
{
    plumb_gl *gl = e->peer->gl;
    GLuint name = 0;
    plumb_cache_free(&gl->material_programs);
    gl->editor = (plumb_gl_editor){edit, e};
    const plumb_status status = plumb_gl_use_item_program(gl, e->pass, &e->batch->item, &name, err);
    gl->editor = (plumb_gl_editor){0};
    PLUMB_TRY(status);
    plumb_gl_set_view(gl, name, e->pass);
    PFNGLGETUNIFORMLOCATIONPROC find = gl->api.glGetUniformLocation;
    *out = (peer_program){.name = name,
                          .model = find(name, "node_matrix"),
                          .normal = find(name, "node_normal_matrix"),
                          .modelview = find(name, "node_modelview"),
                          .modelview_normal = find(name, "node_modelview_normal"),
                          .has_tangents = find(name, "mesh_has_tangents"),
                          .layers = find(name, "node_layers")};
    return PLUMB_OK;
}

plumb_status peer_batch_program(peer *self, const plumb_pass *pass, const peer_batch *batch,
                                bool depth_only, const peer_program **out, plumb_error *err)
{
    const plumb_item *item = &batch->item;
    const uint64_t key[] = {(uintptr_t)item->material->shader,
                            pass_number(self, pass),
                            item->state->modes,
                            item->state->writes,
                            item->draw->instances != NULL,
                            depth_only,
                            depth_only ? 0 : batch->lights,
                            !depth_only && self->tactic.target == PEER_SRGB8};
    *out = plumb_cache_find(&self->programs, key, sizeof key);
    if (*out) {
        return PLUMB_OK;
    }
    peer_program *made = PLUMB_NEW(&self->arena, peer_program, 1);
    if (!made) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *out = made;
    editing e = {.peer = self, .pass = pass, .batch = batch, .depth_only = depth_only};
    PLUMB_TRY(make_program(&e, made, err));
    return plumb_cache_add(&self->programs, key, sizeof key, made, err);
}

plumb_status peer_cover_programs(peer *self, plumb_error *err)
{
    plumb_gl *gl = self->gl;
    const plumb_pass *pass = &self->picture.pass;
    editing e = {.peer = self, .pass = pass};
    GLint backdrop = 0;
    gl->editor = (plumb_gl_editor){edit, &e};
    // Drawing it once sets its uniforms.
    plumb_status status = plumb_gl_draw_backdrop(gl, pass, err);
    gl->api.glGetIntegerv(GL_CURRENT_PROGRAM, &backdrop);
    self->backdrop_program = pass->view.environment.has_backdrop ? (GLuint)backdrop : 0;
    e.resolves = true;
    status = status ? status
                    : plumb_gl_use_cover_program(gl, pass, "resolve.glsl", gl->model->tonemap,
                                                 &self->resolve_program, err);
    gl->editor = (plumb_gl_editor){0};
    return status;
}
