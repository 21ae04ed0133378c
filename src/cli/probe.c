#include "plumbline/probe.h"

#include "numbers.h"

#include <stdio.h>

// Each of these gives NULL when memory runs out.

static json_t *readings_to_json(plumb_readings readings, bool places)
{
    json_t *object = json_object();
    for (size_t i = 0; i < readings.count; i++) {
        const plumb_reading *each = &readings.items[i];
        if (places && !each->file) {
            continue;
        }
        json_t *member =
            places ? json_pack("{so si}", "file", plumb_json_text(each->file), "line", each->line)
                   : cli_json_vector(&each->value, each->components);
        if (json_object_set_new(object, each->name, member) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

// What the top level has of the winner, and `fragments` of each. NULL is the background.
static json_t *surface_to_json(const plumb_shot *shot, const plumb_probed_fragment *seen)
{
    if (!seen) {
        return json_pack("{sn sn s{}}", "object", "material", "values");
    }
    const plumb_part part = plumb_shot_part(shot, seen->id.part);
    return json_pack(
        "{so so so sI sI so so so so}", "object", plumb_json_text(part.object), "material",
        plumb_json_text(part.material), "shader", plumb_json_text(part.shader), "instance",
        (json_int_t)seen->id.instance, "triangle", (json_int_t)seen->id.triangle, "inputs",
        readings_to_json(seen->inputs, false), "values", readings_to_json(seen->values, false),
        "lines", readings_to_json(seen->values, true), "outputs",
        readings_to_json(seen->outputs, false));
}

static json_t *fragment_to_json(const plumb_shot *shot, const plumb_probed_fragment *seen)
{
    json_t *object = json_pack("{ss sb sb so si si ss? so}", "fate", plumb_fate_name(seen->fate),
                               "pass", seen->is_pass, "front_facing", seen->front_facing, "depth",
                               cli_json_vector(&seen->depth, !seen->is_pass), "samples_covered",
                               __builtin_popcount(seen->covered), "samples_shown",
                               __builtin_popcount(seen->shown), "blend", seen->blend, "color",
                               cli_json_vector(&seen->color, seen->shown ? 4 : 0));
    if (cli_json_merge(object, surface_to_json(shot, seen), NULL) != PLUMB_OK) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *decals_to_json(const plumb_probe *probe)
{
    json_t *decals = json_array();
    for (size_t i = 0; i < probe->decal_count; i++) {
        const plumb_decal_share *share = &probe->decals[i];
        decals = plumb_json_append(
            decals, json_pack("{sI ss? so}", "index", (json_int_t)share->index, "name", share->name,
                              "opacity", cli_json_vector(&share->opacity, 1)));
    }
    return decals;
}

static plumb_status fill_json(json_t *out, const plumb_shot *shot, const plumb_probe *probe,
                              plumb_error *err)
{
    PLUMB_TRY(cli_json_merge(out, surface_to_json(shot, probe->winner), err));
    json_t *fragments = json_array();
    json_t *lights = json_array();
    for (size_t i = 0; i < probe->fragment_count; i++) {
        fragments = plumb_json_append(fragments, fragment_to_json(shot, &probe->fragments[i]));
    }
    for (size_t i = 0; i < probe->light_count; i++) {
        const plumb_light_share *share = &probe->lights[i];
        lights = plumb_json_append(lights, json_pack("{sI ss? so}", "index",
                                                     (json_int_t)share->index, "name", share->name,
                                                     "color", cli_json_vector(&share->color, 3)));
    }
    json_t *rest =
        json_pack("{so so so so so s[iii]}", "fragments", fragments, "decals",
                  decals_to_json(probe), "lights", lights, "unlit",
                  cli_json_vector(&probe->unlit, 3), "linear", cli_json_vector(&probe->linear, 3),
                  "color", probe->color[0], probe->color[1], probe->color[2]);
    return cli_json_merge(out, rest, err);
}

static void print_fragment(const plumb_shot *shot, const plumb_probed_fragment *seen)
{
    const plumb_part part = plumb_shot_part(shot, seen->id.part);
    printf("  %-8s ", plumb_fate_name(seen->fate));
    if (seen->is_pass) {
        printf("pass %s", part.material);
    } else {
        printf("%s (%s), instance %u, triangle %u, %.6g m", part.object, part.material,
               seen->id.instance, seen->id.triangle, (double)seen->depth);
    }
    if (seen->shown && seen->blend) {
        printf(", blend_%s of %s", seen->blend, cli_format_vector(&seen->color, 4).text);
    }
    putchar('\n');
}

static void print_readings(const char *title, plumb_readings readings)
{
    for (size_t i = 0; i < readings.count; i++) {
        const plumb_reading *each = &readings.items[i];
        const cli_vector_text value = cli_format_vector(&each->value, each->components);
        printf("  %-8s %-18s %-*s", i == 0 ? title : "", each->name, each->file ? 32 : 0,
               value.text);
        if (each->file) {
            printf(" %s:%d", each->file, each->line);
        }
        putchar('\n');
    }
}

static void print_surface(const plumb_shot *shot, const plumb_probe *probe,
                          const plumb_probed_fragment *seen)
{
    const plumb_part part = plumb_shot_part(shot, seen->id.part);
    printf("\n%s: %s, material %s, shader %s\n", seen == probe->winner ? "Winner" : "Also shown",
           part.object, part.material, part.shader);
    print_readings("inputs", seen->inputs);
    print_readings("values", seen->values);
    for (size_t i = 0; seen == probe->winner && i < probe->decal_count; i++) {
        const plumb_decal_share *share = &probe->decals[i];
        printf("  decal %-2zu %-18s opacity %s\n", share->index, share->name ? share->name : "",
               cli_format_vector(&share->opacity, 1).text);
    }
    print_readings("outputs", seen->outputs);
}

static void print_light(const plumb_probe *probe)
{
    puts("\nLinear light");
    size_t dark = 0;
    for (size_t i = 0; i < probe->light_count; i++) {
        const plumb_light_share *share = &probe->lights[i];
        if (share->color.x == 0 && share->color.y == 0 && share->color.z == 0) {
            dark++;
            continue;
        }
        printf("  light %-2zu %-18s %s\n", share->index, share->name ? share->name : "",
               cli_format_vector(&share->color, 3).text);
    }
    if (dark > 0) {
        printf("  (%zu of %zu lights add nothing)\n", dark, probe->light_count);
    }
    printf("  %-27s %s\n", "with no light", cli_format_vector(&probe->unlit, 3).text);
    printf("  %-27s %s\n", "in all", cli_format_vector(&probe->linear, 3).text);
}

static void print_probe(const plumb_shot *shot, const plumb_probe *probe)
{
    puts(probe->fragment_count ? "Fragments, in drawing order" : "No fragment touches this pixel.");
    for (size_t i = 0; i < probe->fragment_count; i++) {
        print_fragment(shot, &probe->fragments[i]);
    }
    if (probe->winner) {
        print_surface(shot, probe, probe->winner);
    }
    for (size_t i = 0; i < probe->fragment_count; i++) {
        if (probe->fragments[i].shown && &probe->fragments[i] != probe->winner) {
            print_surface(shot, probe, &probe->fragments[i]);
        }
    }
    print_light(probe);
    const uint8_t *color = probe->color;
    printf("\nColour: #%02x%02x%02x (%d, %d, %d)\n", color[0], color[1], color[2], color[0],
           color[1], color[2]);
}

static plumb_status report(const plumb_call *call, const plumb_loaded_shot *loaded,
                           const plumb_shot *original, const int at[2], plumb_error *err)
{
    plumb_probe *probe = NULL;
    PLUMB_TRY(plumb_shot_probe(loaded->context, loaded->shot, original, at[0], at[1], &probe, err));
    plumb_status status = PLUMB_OK;
    if (call->json) {
        status = fill_json(call->json, loaded->shot, probe, err);
    } else {
        print_probe(loaded->shot, probe);
    }
    plumb_probe_destroy(probe);
    return status;
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    int at[2];
    if (!cli_read_whole_numbers(plumb_call_operand(call, 1), 1, &at[0]) ||
        !cli_read_whole_numbers(plumb_call_operand(call, 2), 1, &at[1])) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s %s: expected X Y, whole numbers from 0 at the top left",
                          plumb_call_operand(call, 1), plumb_call_operand(call, 2));
    }
    plumb_loaded_shot loaded;
    plumb_shot *original = NULL;
    plumb_status status =
        plumb_call_load_shot(call, plumb_call_operand(call, 0),
                             plumb_call_value(call, &plumb_option_originals) != NULL, &loaded, err);
    if (status == PLUMB_OK) {
        // Without its original, a port's values only go without lines.
        loaded.options.originals = true;
        loaded.options.view = "0";
        plumb_shot_load(loaded.context, loaded.scene, &loaded.options, &original, NULL);
        status = report(call, &loaded, original, at, err);
    }
    plumb_shot_destroy(original);
    plumb_unload_shot(&loaded);
    return status;
}

const plumb_command cli_probe = {
    .name = "probe",
    .operands = "SCENE X Y",
    .operand_count = 3,
    .summary = "tell one pixel's history",
    .details = "Lists every fragment that touched the pixel and why it lost. For those that show,\n"
               "gives the inputs and every value with its source line; then each light's share,\n"
               "and the colour. X and Y count from 0 at the top left.",
    .options = (const plumb_option *const[]){PLUMB_SHOT_OPTIONS, &plumb_option_originals,
                                             PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
