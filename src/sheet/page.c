// A Markdown page about the shaders of one shot, with a sheet of each one's views.
#include "base/paths.h"
#include "plumbline/text.h"
#include "scene/shot.h"
#include "sheet/plan.h"
#include "sheet/tables.h"

#include <stdlib.h>

enum {
    VIEWS_ON_A_SHEET = 24
};

typedef struct writer {
    plumb_context *context;
    const plumb_sheet_options *options;
    const char *path;
    void (*written)(void *user, const char *path);
    void *user;
    plumb_scene *scene;
    plumb_shot *shot;
    plumb_words page;
    PLUMB_LIST(const plumb_shader *) shaders; // those that have a section
    int sheet_count;
} writer;

// RFC 3986's unreserved characters mean nothing to Markdown either.
static void add_address(plumb_words *page, const char *path)
{
    for (const unsigned char *c = (const unsigned char *)path; *c; c++) {
        const bool plain = ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z') || (*c >= '0' && *c <= '9') ||
                           strchr("-._/", *c);
        plumb_words_add(page, plain ? "%c" : "%%%02X", *c);
    }
}

// PAGE.NAME.png, from the page. It is NULL, as `name` may be, if memory ran out.
static const char *address_of(const writer *self, const char *name)
{
    const char *folder = self->options->picture_folder ? self->options->picture_folder : "";
    const char *stem = plumb_file_name(self->path);
    const char *file = name ? plumb_arena_format(self->page.arena, "%.*s.%s.png",
                                                 (int)(strlen(stem) - strlen(".md")), stem, name)
                            : NULL;
    return file ? plumb_path_join(self->page.arena, folder, file) : NULL;
}

static const char *path_of(const writer *self, const char *address)
{
    return address ? plumb_path_beside(self->page.arena, self->path, address) : NULL;
}

static const char *next_sheet_name(writer *self)
{
    return plumb_arena_format(self->page.arena, "views-%d", ++self->sheet_count);
}

// Those that an earlier, longer page of this name had.
static plumb_status discard_old_sheets(writer *self, plumb_error *err)
{
    const char *path = path_of(self, address_of(self, next_sheet_name(self)));
    while (path && plumb_file_kind_of(path) == PLUMB_FILE_REGULAR) {
        plumb_folder_discard(path);
        path = path_of(self, address_of(self, next_sheet_name(self)));
    }
    return path ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

// Saves the picture and shows it.
static plumb_status add_picture(writer *self, const plumb_image *image, const char *name,
                                const char *description, plumb_error *err)
{
    const char *address = address_of(self, name);
    const char *path = path_of(self, address);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_folder_make_for(path, err));
    PLUMB_TRY(plumb_image_save_png(image, path, err));
    if (self->written) {
        self->written(self->user, path);
    }
    plumb_words_add(&self->page, "\n![%s](", description);
    add_address(&self->page, address);
    plumb_words_add(&self->page, ")\n");
    return PLUMB_OK;
}

static plumb_status add_sheets(writer *self, const plumb_shader *shader, const plumb_steps *views,
                               plumb_error *err)
{
    const plumb_sheet_options options = {.shot = self->options->shot,
                                         .across = self->options->across};
    plumb_plan plan = {.options = &options, .scene = self->scene, .shader = shader};
    for (size_t first = 0; first < views->count; first += VIEWS_ON_A_SHEET) {
        const size_t rest = views->count - first;
        plan.columns.items = views->items + first;
        plan.columns.count = rest < VIEWS_ON_A_SHEET ? rest : VIEWS_ON_A_SHEET;
        plumb_sheet *sheet = NULL;
        PLUMB_TRY(plumb_plan_draw(self->context, &plan, &sheet, err));
        const char *name = next_sheet_name(self);
        const plumb_status status =
            add_picture(self, sheet->image, name, "The views, with their legends", err);
        plumb_sheet_destroy(sheet);
        PLUMB_TRY(status);
    }
    return PLUMB_OK;
}

static plumb_status add_values(writer *self, const plumb_shader *shader, int32_t part,
                               plumb_error *err)
{
    plumb_steps views = {0};
    PLUMB_TRY(plumb_steps_add_values(self->page.arena, self->shot, part, &views, err));
    if (views.count == 0) {
        return PLUMB_OK;
    }
    if (views.count > PLUMB_SHEET_MAX_CELLS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "%s has %zu values, and a page's limit is %d",
                          shader->name, views.count, PLUMB_SHEET_MAX_CELLS);
    }
    plumb_value_list *list = NULL;
    PLUMB_TRY(plumb_shot_values(self->shot, part, &list, err));
    plumb_words_add(
        &self->page,
        "\n### Values\n\nEach is a view, shown as data, clamped to 0 to 1: one component as "
        "grey, more as red, green and blue.\n\n");
    plumb_tabulate_values(&self->page, shader, list);
    free(list);
    return add_sheets(self, shader, &views, err);
}

static plumb_status add_shader(writer *self, const plumb_shader *shader, int32_t part,
                               plumb_error *err)
{
    plumb_words *page = &self->page;
    plumb_words_add(page, "\n## ");
    plumb_words_add_name(page, plumb_file_name(shader->name));
    plumb_words_add(page, "\n\nA %s shader%s.",
                    shader->kind == PLUMB_SHADER_SPATIAL ? "spatial" : "`canvas_item`",
                    shader->path ? "" : ", ported to C");
    if (shader->doc && *shader->doc) {
        plumb_words_add(page, " ");
        plumb_words_add_prose(page, shader->doc);
        plumb_words_add(page, "%s", plumb_path_has_extension(shader->doc, ".") ? "" : ".");
    }
    plumb_words_add(page, "\n");
    if (shader->param_count > 0) {
        plumb_words_add(page, "\n### Parameters\n\n");
        PLUMB_TRY(plumb_tabulate_params(page, shader, err));
    }
    return add_values(self, shader, part, err);
}

static const plumb_material *material_of(const writer *self, size_t part)
{
    return plumb_frame_part_material(&self->shot->frame, (int32_t)part);
}

static bool is_chosen(const writer *self, size_t part)
{
    const char *only = self->options->shader;
    const char *name = material_of(self, part)->named_shader->name;
    return !only || strcmp(plumb_file_name(only), plumb_file_name(name)) == 0;
}

static plumb_status check_choice(const writer *self, plumb_error *err)
{
    plumb_known known = {.suggestion.typed = self->options->shader};
    for (size_t part = 0; part < plumb_shot_part_count(self->shot); part++) {
        if (is_chosen(self, part)) {
            return PLUMB_OK;
        }
        const char *name = plumb_file_name(material_of(self, part)->named_shader->name);
        if (!strstr(known.list, name)) {
            plumb_known_add(&known, name);
        }
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND, "%s: nothing has the shader \"%s\" (known: %s)",
                      self->shot->path, self->options->shader, *known.list ? known.list : "none");
}

static plumb_status add_shaders(writer *self, plumb_error *err)
{
    for (size_t part = 0; part < plumb_shot_part_count(self->shot); part++) {
        const plumb_material *material = material_of(self, part);
        bool wanted = is_chosen(self, part);
        for (size_t i = 0; wanted && i < self->shaders.count; i++) {
            wanted = self->shaders.items[i] != material->named_shader;
        }
        if (wanted) {
            const plumb_shader **slot = PLUMB_APPEND(self->page.arena, &self->shaders);
            if (!slot) {
                return PLUMB_FAIL_MEMORY(err);
            }
            *slot = material->named_shader;
            PLUMB_TRY(add_shader(self, material->shader, (int32_t)part, err));
        }
    }
    return PLUMB_OK;
}

static plumb_status add_opening(writer *self, const char *scene_path, plumb_error *err)
{
    plumb_words *page = &self->page;
    plumb_words_add(page, "# ");
    plumb_words_add_prose(page, self->options->title ? self->options->title : "Debug views");
    plumb_words_add(page, "\n\nMade by `plumbline sheet` from ");
    plumb_words_add_name(page, plumb_file_name(scene_path));
    if (self->options->shot.shot) {
        plumb_words_add(page, ", shot ");
        plumb_words_add_name(page, self->options->shot.shot);
    }
    for (size_t i = 0; i < self->options->shot.set_count; i++) {
        plumb_words_add(page, "%s", i == 0 ? ", with " : ", ");
        plumb_words_add_name(page, self->options->shot.sets[i]);
    }
    plumb_words_add(page,
                    ".\nTo draw one view, give its name or number to `plumbline render --view`.\n");
    plumb_image *picture = NULL;
    PLUMB_TRY(plumb_shot_render(self->context, self->shot, &picture, err));
    const plumb_status status = add_picture(self, picture, "picture", "The picture", err);
    plumb_image_destroy(picture);
    return status;
}

static plumb_status write_page(writer *self, const char *scene_path, plumb_error *err)
{
    PLUMB_TRY(plumb_scene_open(scene_path, &self->scene, err));
    PLUMB_TRY(plumb_shot_load(self->context, self->scene, &self->options->shot, &self->shot, err));
    PLUMB_TRY(self->options->shader ? check_choice(self, err) : PLUMB_OK);
    PLUMB_TRY(add_opening(self, scene_path, err));
    PLUMB_TRY(add_shaders(self, err));
    plumb_words_add(&self->page, "\n## Built-in views\n\nThese work with every shader.\n\n");
    plumb_tabulate_built_ins(&self->page);
    plumb_steps views = {0};
    PLUMB_TRY(plumb_steps_add_built_ins(self->page.arena, self->shot, &views, err));
    PLUMB_TRY(add_sheets(self, NULL, &views, err));
    const char *text = plumb_words_text(&self->page);
    PLUMB_TRY(text ? plumb_file_write(self->path, text, strlen(text), err)
                   : PLUMB_FAIL_MEMORY(err));
    return discard_old_sheets(self, err);
}

plumb_status plumb_sheet_write_page(plumb_context *context, const char *scene_path,
                                    const plumb_sheet_options *options, const char *page_path,
                                    void (*written)(void *user, const char *path), void *user,
                                    plumb_error *err)
{
    if (!plumb_path_has_extension(page_path, ".md")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: a page's name ends in .md", page_path);
    }
    if (options->picture_folder && *options->picture_folder == '/') {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: the folder of a page's pictures is given relative to the page",
                          options->picture_folder);
    }
    plumb_arena arena = {0};
    writer self = {.context = context,
                   .options = options,
                   .path = page_path,
                   .written = written,
                   .user = user,
                   .page.arena = &arena};
    const plumb_status status = write_page(&self, scene_path, err);
    plumb_shot_destroy(self.shot);
    plumb_scene_destroy(self.scene);
    plumb_arena_free(&arena);
    return status;
}
