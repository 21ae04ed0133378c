// Opening a scene, and checking what does not depend on the shot.
#include "scene/scene_file.h"

#include "assets/godot_path.h"
#include "base/files.h"
#include "base/float_mode.h"
#include "plumbline/node.h"
#include "scene/imported.h"
#include "scene/json_text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHOT_NAME_BYTES = 100
};

// The name becomes part of a golden's, on any system.
static bool is_safe_in_file_name(const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)name[i] < ' ' || strchr("\x7f/\\:*?\"<>|", name[i])) {
            return false;
        }
    }
    return length > 0 && length <= MAX_SHOT_NAME_BYTES && !strchr(". ", name[0]) &&
           !strchr(". ", name[length - 1]);
}

// Some file systems would give "Dusk" and "dusk" one golden.
static void check_case_is_not_all(const plumb_node *shot, json_t *lowered_names)
{
    char lowered[MAX_SHOT_NAME_BYTES + 1] = {0};
    for (size_t i = 0; shot->key[i]; i++) {
        lowered[i] = plumb_lower_case(shot->key[i]);
    }
    const char *other = json_string_value(json_object_get(lowered_names, lowered));
    if (other) {
        plumb_node_fail(shot, PLUMB_ERROR_INPUT,
                        "this name differs from \"%s\" only in letter case", other);
    } else if (json_object_set_new(lowered_names, lowered, json_string(shot->key)) != 0) {
        plumb_node_need(shot, NULL);
    }
}

static void read_shot_names(plumb_scene *scene, const plumb_node *shots)
{
    if (!plumb_read_object(shots, NULL)) {
        return;
    }
    scene->shot_names = plumb_node_need(
        shots, PLUMB_NEW(&scene->arena, const char *, json_object_size(shots->json)));
    json_t *lowered_names = plumb_node_need(shots, json_object());
    PLUMB_EACH_KEY (shots, name) {
        const plumb_node *shot = PLUMB_AT(shots, name);
        if (!is_safe_in_file_name(name)) {
            plumb_node_fail(shot, PLUMB_ERROR_INPUT,
                            "a shot's name becomes part of a file name: it takes 1 to %d bytes, "
                            "none of / \\ : * ? \" < > | or a control character, and no dot or "
                            "space at either end",
                            MAX_SHOT_NAME_BYTES);
        } else if (plumb_read_object(shot, NULL)) {
            check_case_is_not_all(shot, lowered_names);
            scene->shot_names[scene->shot_count++] = name;
        }
    }
    json_decref(lowered_names);
}

static plumb_status parse(plumb_scene *scene, plumb_error *err)
{
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status parsed = plumb_json_parse(scene->text, scene->path, &scene->json, err);
    plumb_float_mode_leave(&callers);
    PLUMB_TRY(parsed);

    plumb_source source = {.path = scene->path, .text = scene->text};
    const plumb_node root = {.source = &source, .json = scene->json};
    if (plumb_read_object(&root, NULL)) {
        read_shot_names(scene, PLUMB_AT(&root, "shots"));
        plumb_read_imported(scene, PLUMB_AT(&root, "imported"));
    }
    return plumb_source_result(&source, err);
}

static plumb_status take_text(plumb_scene *scene, const char *text, plumb_error *err)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) {
        text += strlen(byte_order_mark);
    }
    scene->text = plumb_arena_copy(&scene->arena, text, strlen(text));
    return scene->text ? parse(scene, err) : PLUMB_FAIL_MEMORY(err);
}

static const char *advice_for(const char *path)
{
    static const char *const godots[] = {".tscn", ".scn", ".gd", ".godot"};
    for (size_t i = 0; i < PLUMB_COUNT(godots); i++) {
        if (plumb_path_has_extension(path, godots[i])) {
            return "\"plumbline import PROJECT SCENE -o DIR\" makes one of a Godot scene";
        }
    }
    return "give a .scene.json, .gltf, .glb, .gdshader or .tres file";
}

static plumb_status read_file(plumb_scene *scene, plumb_error *err)
{
    // A res:// path starts at the project that holds the working folder.
    PLUMB_TRY(plumb_path_resolve(&scene->arena, ".", scene->path, &scene->path, err));
    if (plumb_preview_accepts(scene->path) &&
        plumb_file_kind_of(scene->path) == PLUMB_FILE_REGULAR) {
        return PLUMB_OK;
    }
    plumb_bytes bytes;
    const plumb_status status = plumb_file_read_text(&scene->arena, scene->path, &bytes, err);
    // A parser's complaint about an .fbx or a .tscn would not name the cause.
    const bool unlike_json = status == PLUMB_OK ? bytes.data[strspn(bytes.data, " \t\r\n")] != '{'
                                                : status == PLUMB_ERROR_INPUT;
    if (unlike_json && !plumb_path_has_extension(scene->path, ".json")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: not a scene; %s", scene->path,
                          advice_for(scene->path));
    }
    PLUMB_TRY(status);
    scene->text = bytes.data;
    return parse(scene, err);
}

static plumb_status create(const char *text, const char *path, plumb_scene **out, plumb_error *err)
{
    *out = NULL;
    plumb_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        return PLUMB_FAIL_MEMORY(err);
    }
    scene->path = plumb_arena_copy(&scene->arena, path, strlen(path));
    plumb_status status = scene->path ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
    if (status == PLUMB_OK) {
        status = text ? take_text(scene, text, err) : read_file(scene, err);
    }
    if (status == PLUMB_OK) {
        *out = scene;
    } else {
        plumb_scene_destroy(scene);
    }
    return status;
}

plumb_status plumb_scene_open(const char *path, plumb_scene **out, plumb_error *err)
{
    return create(NULL, path, out, err);
}

plumb_status plumb_scene_parse(const char *text, const char *path, plumb_scene **out,
                               plumb_error *err)
{
    return create(text, path, out, err);
}

void plumb_scene_destroy(plumb_scene *scene)
{
    if (scene) {
        json_decref(scene->json);
        plumb_arena_free(&scene->arena);
        free(scene);
    }
}

size_t plumb_scene_shot_count(const plumb_scene *scene)
{
    return scene->shot_count;
}

const char *plumb_scene_shot_name(const plumb_scene *scene, size_t index)
{
    return index < scene->shot_count ? scene->shot_names[index] : NULL;
}
