#include "sheet/tables.h"

#include "plumbline/json.h"
#include "sheet/comments.h"
#include "sheet/plan.h"

enum {
    MOST_NUMBERS = 16 // of a default
};

void plumb_words_add_prose(plumb_words *page, const char *text)
{
    for (const char *c = text; c && *c; c++) {
        if (*c == '|' || *c == '\\') { // tables are split into cells before escapes are read
            plumb_words_add(page, "&#%d;", *c);
        } else {
            const bool starts_link =
                strncmp(c, "://", 3) == 0 || (c - text >= 3 && strncmp(c - 3, "www.", 4) == 0);
            const bool special = strchr("`*_[]<>&#~$", *c) || starts_link;
            plumb_words_add(page, "%s%c", special ? "\\" : "", (unsigned char)*c < ' ' ? ' ' : *c);
        }
    }
}

// A bar would end the cell even inside a code span.
static void add_cell_name(plumb_words *page, const char *name)
{
    (strchr(name, '|') ? plumb_words_add_prose : plumb_words_add_name)(page, name);
}

static void add_number(plumb_words *page, double number)
{
    if (!(number > -1e10 && number < 1e10) || number == (double)(int64_t)number) {
        plumb_words_add(page, "%.0f", number);
    } else {
        plumb_words_add_real(page, number, 7);
    }
}

static void add_type(plumb_words *page, const plumb_param *param)
{
    static const char *const scalars[] = {"float", "int", "uint", "bool"};
    static const char *const vectors[] = {"vec", "ivec", "uvec", "bvec"};
    static const char *const samplers[] = {[PLUMB_TEXTURE_2D] = "2D",
                                           [PLUMB_TEXTURE_ARRAY] = "2DArray",
                                           [PLUMB_TEXTURE_3D] = "3D",
                                           [PLUMB_TEXTURE_CUBE] = "Cube",
                                           [PLUMB_TEXTURE_CUBE_ARRAY] = "CubeArray"};
    static const char *const scopes[] = {"", ", per instance", ", global"};
    if (param->type == PLUMB_PARAM_SAMPLER) {
        plumb_words_add(page, "sampler%s", samplers[param->texture_kind]);
    } else if (param->rows > 1) {
        plumb_words_add(page, "%s%d", param->columns > 1 ? "mat" : vectors[param->type],
                        param->rows);
    } else {
        plumb_words_add(page, "%s", scalars[param->type]);
    }
    if (param->array_length > 0) {
        plumb_words_add(page, "\\[%d\\]", param->array_length);
    }
    plumb_words_add(page, "%s%s", param->source_color ? ", sRGB" : "", scopes[param->scope]);
}

static void add_component(plumb_words *page, const plumb_param *param, int index)
{
    const bool is_alpha = param->source_color && param->rows == 4 && index % 4 == 3;
    const double number = param->initial ? param->initial[index] : is_alpha;
    for (const plumb_choice *choice = param->choices; choice && choice->name; choice++) {
        if (choice->value == number) {
            add_cell_name(page, choice->name);
            return;
        }
    }
    if (param->type == PLUMB_PARAM_BOOL) {
        plumb_words_add(page, "%s", number != 0 ? "true" : "false");
    } else {
        add_number(page, number);
    }
}

static void add_default(plumb_words *page, const plumb_param *param)
{
    static const char *const textures[] = {"white", "black", "transparent", "a flat normal",
                                           "no anisotropy"};
    const int count = plumb_greater(param->rows, 1) * plumb_greater(param->columns, 1) *
                      plumb_greater(param->array_length, 1);
    if (param->scope == PLUMB_SCOPE_GLOBAL) {
        plumb_words_add(page, "the project's");
    } else if (param->generated_default) {
        add_cell_name(page, param->generated_default);
    } else if (param->type == PLUMB_PARAM_SAMPLER) {
        plumb_words_add(page, "%s", textures[param->texture_default]);
    } else if (param->columns > 1 && !param->initial) {
        plumb_words_add(page, "identity");
    } else {
        for (int i = 0; i < count && i < MOST_NUMBERS; i++) {
            plumb_words_add(page, "%s", i > 0 ? ", " : "");
            add_component(page, param, i);
        }
        plumb_words_add(page, "%s", count > MOST_NUMBERS ? ", ..." : "");
    }
}

static void add_range(plumb_words *page, const plumb_param *param)
{
    for (const plumb_choice *choice = param->choices; choice && choice->name; choice++) {
        plumb_words_add(page, "%s", choice > param->choices ? ", " : "");
        add_cell_name(page, choice->name);
    }
    if (!param->choices && param->low < param->high) {
        add_number(page, param->low);
        plumb_words_add(page, " to ");
        add_number(page, param->high);
    }
}

plumb_status plumb_tabulate_params(plumb_words *page, const plumb_shader *shader, plumb_error *err)
{
    const char **docs = NULL;
    PLUMB_TRY(plumb_param_docs(page->arena, shader, &docs, err));
    plumb_words_add(page,
                    "| parameter | type | default | range | meaning |\n|---|---|---|---|---|\n");
    for (size_t i = 0; i < shader->param_count; i++) {
        const plumb_param *param = &shader->params[i];
        plumb_words_add(page, "| ");
        add_cell_name(page, param->name);
        plumb_words_add(page, " | ");
        add_type(page, param);
        plumb_words_add(page, " | ");
        add_default(page, param);
        plumb_words_add(page, " | ");
        add_range(page, param);
        plumb_words_add(page, " | ");
        plumb_words_add_prose(page, docs[i]);
        plumb_words_add(page, " |\n");
    }
    return PLUMB_OK;
}

// Leaves the row open for more cells.
static void add_value(plumb_words *page, const char *key, const plumb_value_info *value)
{
    plumb_words_add(page, "| ");
    add_cell_name(page, key);
    plumb_words_add(page, " | %d | ", value->components);
    plumb_words_add_prose(page, value->doc);
    plumb_words_add(page, " |");
}

void plumb_tabulate_values(plumb_words *page, const plumb_shader *shader,
                           const plumb_value_list *list)
{
    plumb_words_add(page, "| view | components | meaning | %s |\n|---|---|---|---|\n",
                    shader->path ? "last assigned" : "number");
    for (const plumb_value_info *value = list->values; value < list->values + list->count;
         value++) {
        if (plumb_value_is_uniform(shader, value->name)) {
            continue;
        }
        add_value(page, value->key, value);
        if (value->file) {
            plumb_words_add(page, " ");
            add_cell_name(page, plumb_file_name(value->file));
            plumb_words_add(page, ", line %d", value->line);
        } else if (value->number > 0) {
            plumb_words_add(page, " %d", value->number);
        }
        plumb_words_add(page, " |\n");
    }
}

void plumb_tabulate_built_ins(plumb_words *page)
{
    plumb_words_add(page, "| view | components | meaning |\n|---|---|---|\n");
    for (size_t i = 0; plumb_built_in_value(i); i++) {
        add_value(page, plumb_built_in_value(i)->name, plumb_built_in_value(i));
        plumb_words_add(page, "\n");
    }
}
