#include "plumbline/inspect.h"

#include "cli.h"

#include <stdio.h>
#include <stdlib.h>

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void print_part(const json_t *part)
{
    printf("  %-20s %-16s %8lld x %-6lld %s%s\n", plumb_json_text_at(part, "object"),
           plumb_json_text_at(part, "material"), number_at(part, "primitives"),
           number_at(part, "instances"), plumb_json_text_at(part, "shader"),
           json_is_true(json_object_get(part, "transparent")) ? ", transparent" : "");
}

static void print_entry(const json_t *entry)
{
    fputs("  ", stdout);
    json_dumpf(entry, stdout, JSON_REAL_PRECISION(7));
    putchar('\n');
}

static void print_value(const json_t *value)
{
    const char *shader = plumb_json_text_at(value, "shader");
    printf("  %-20s %s: %s", plumb_json_text_at(value, "name"), *shader ? shader : "built in",
           plumb_json_text_at(value, "doc"));
    if (number_at(value, "number")) {
        printf(" (view %lld)", number_at(value, "number"));
    }
    putchar('\n');
}

static void print_list(const char *title, const json_t *list, void (*print)(const json_t *))
{
    printf("\n%s%s\n", title, json_array_size(list) ? "" : ": none");
    for (size_t i = 0; i < json_array_size(list); i++) {
        print(json_array_get(list, i));
    }
}

// Whether it holds an object, and so needs lines of its own.
static bool is_nested(const json_t *value)
{
    return json_is_object(value) || json_is_object(json_array_get(value, 0));
}

// An object's plain members on one line, and each of the others beneath.
static void print_tree(json_t *value, int indent)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        printf("\n%*s%zu:", indent, "", i);
        print_tree(json_array_get(value, i), indent + 2);
    }
    for (int nested = 0; nested < 2; nested++) {
        const char *key = NULL, *joint = " ";
        json_t *member = NULL;
        json_object_foreach(value, key, member)
        {
            if (nested && is_nested(member)) {
                printf("\n%*s%s:", indent, "", key);
                print_tree(member, indent + 2);
            } else if (!nested && !is_nested(member)) {
                printf("%s%s ", joint, key);
                json_dumpf(member, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
                joint = ", ";
            }
        }
    }
}

// What generators say, under their own keys.
static void print_other_sections(json_t *all)
{
    static const char *const usual[] = {"size",  "msaa",   "objects", "lights",
                                        "parts", "decals", "values"};
    for (size_t i = 0; i < PLUMB_COUNT(usual); i++) {
        json_object_del(all, usual[i]);
    }
    const char *key = NULL;
    json_t *section = NULL;
    json_object_foreach(all, key, section)
    {
        if (json_is_array(section) && json_array_size(section) == 0) {
            continue;
        }
        printf("\n%s:", key);
        if (is_nested(section)) {
            print_tree(section, 2);
        } else {
            putchar(' ');
            json_dumpf(section, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
        }
        putchar('\n');
    }
}

static plumb_status describe(const plumb_call *call, const plumb_shot *shot, plumb_error *err)
{
    char *text = NULL;
    PLUMB_TRY(plumb_shot_describe(shot, &text, err));
    json_t *all = json_loads(text, 0, NULL);
    free(text);
    if (call->json || !all) {
        return cli_json_merge(call->json, all, err);
    }
    const plumb_region bounds = plumb_shot_bounds(shot);
    printf("%dx%d, msaa %lld\n", bounds.width, bounds.height, number_at(all, "msaa"));
    print_list("Parts (object, material, primitives x instances, shader)",
               json_object_get(all, "parts"), print_part);
    print_list("Lights", json_object_get(all, "lights"), print_entry);
    if (json_array_size(json_object_get(all, "decals")) > 0) {
        print_list("Decals", json_object_get(all, "decals"), print_entry);
    }
    print_list("Values, for --view and --value", json_object_get(all, "values"), print_value);
    print_other_sections(all);
    json_decref(all);
    return PLUMB_OK;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_loaded_shot loaded;
    plumb_status status =
        plumb_call_load_shot(call, plumb_call_operand(call, 0),
                             plumb_call_value(call, &plumb_option_originals) != NULL, &loaded, err);
    if (status == PLUMB_OK) {
        status = describe(call, loaded.shot, err);
    }
    plumb_unload_shot(&loaded);
    return status;
}

const plumb_command cli_inspect = {
    .name = "inspect",
    .operands = "SCENE",
    .operand_count = 1,
    .summary = "list a shot's objects, lights and values",
    .details = "Prints the shot as it was resolved, with every change applied. Draws nothing.",
    .options = (const plumb_option *const[]){PLUMB_SHOT_OPTIONS, &plumb_option_originals,
                                             PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
