#include "import/copy.h"

#include "assets/godot_uid.h"
#include "base/folders.h"
#include "base/system.h"
#include "gpu/godot/launch.h"
#include "plumbline/files.h"
#include "plumbline/text.h"

#include <string.h>

enum {
    MOST_COPIED_BYTES = 1 << 22
};

// Later keys win. A game's saves and settings must neither shape the snapshot nor be touched.
static const char settings[] = "\n[application]\n"
                               "config/use_custom_user_dir=true\n"
                               "config/custom_user_dir_name=\"" PLUMB_USER_FOLDER "\"\n"
                               "[debug]\n"
                               "file_logging/enable_file_logging.pc=false\n"
                               "[display]\n"
                               "window/size/mode=0\n"
                               "window/vsync/vsync_mode=0\n"
                               "[rendering]\n"
                               "rendering_device/fallback_to_opengl3=false\n";

// What Godot's editor has imported before spares it the work.
static bool is_cache(const char *name)
{
    return plumb_after_prefix(name, ".godot/imported/") || plumb_after_prefix(name, ".godot/mono/");
}

static bool is_left_out(const char *name)
{
    return plumb_after_prefix(name, PLUMB_ADD_ON_FOLDER) || plumb_after_prefix(name, ".git/") ||
           (plumb_after_prefix(name, ".godot/") && !is_cache(name)) ||
           plumb_path_has_extension(name, ".golden.png") ||
           plumb_path_has_extension(name, ".godot.png");
}

// Starting the editor takes seconds, and a game finds these files without it, unless they name a
// class, or a file by its uid alone.
static bool runs_without_editor(const char *name, const char *text)
{
    static const char *const data[] = {".gdshader", ".gdshaderinc", ".uid", ".json",
                                       ".cfg",      ".md",          ".txt"};
    for (size_t i = 0; i < PLUMB_COUNT(data); i++) {
        if (plumb_path_has_extension(name, data[i])) {
            return !strstr(text, "uid://") || plumb_path_has_extension(name, ".uid");
        }
    }
    return (plumb_path_has_extension(name, ".gd") || plumb_path_has_extension(name, ".tscn") ||
            plumb_path_has_extension(name, ".tres") || plumb_path_has_extension(name, ".godot")) &&
           !strstr(text, "uid://") && !strstr(text, "class_name") && !strstr(text, "Plumbline.");
}

static bool is_large(const char *path)
{
    FILE *stream = plumb_stream_open(path);
    const bool large =
        stream && fseek(stream, MOST_COPIED_BYTES, SEEK_SET) == 0 && fgetc(stream) != EOF;
    if (stream) {
        fclose(stream);
    }
    return large;
}

// Godot only reads a large asset, so a link will do for that.
static plumb_status copy_file(plumb_arena *scratch, const char *name, const char *from,
                              const char *to, bool *plain, plumb_error *err)
{
    *plain = false;
    PLUMB_TRY(plumb_folder_make_for(to, err));
    if (!is_cache(name) && is_large(from)) {
        return plumb_folder_link(from, to, err);
    }
    plumb_bytes bytes;
    PLUMB_TRY(plumb_file_read(scratch, from, &bytes, err));
    *plain = runs_without_editor(name, bytes.data);
    if (strcmp(name, "project.godot") == 0) {
        bytes.data = plumb_arena_format(scratch, "%s%s", bytes.data, settings);
        if (!bytes.data) {
            return PLUMB_FAIL_MEMORY(err);
        }
        bytes.size = strlen(bytes.data);
    }
    return plumb_file_write(to, bytes.data, bytes.size, err);
}

plumb_status plumb_project_copy(plumb_arena *arena, const char *project, const char *copy,
                                bool *needs_editor, plumb_error *err)
{
    *needs_editor = false;
    plumb_path_list names = {0};
    PLUMB_TRY(plumb_folder_list(arena, project, true, &names, err));
    plumb_arena scratch = {0};
    plumb_status status = PLUMB_OK;
    for (size_t i = 0; i < names.count && status == PLUMB_OK; i++) {
        const char *name = names.items[i];
        const char *from = plumb_arena_format(&scratch, "%s/%s", project, name);
        const char *to = plumb_arena_format(&scratch, "%s/%s", copy, name);
        bool plain = true;
        if (!from || !to) {
            status = PLUMB_FAIL_MEMORY(err);
        } else if (!is_left_out(name) && plumb_file_kind_of(from) == PLUMB_FILE_REGULAR) {
            status = copy_file(&scratch, name, from, to, &plain, err);
        }
        *needs_editor = *needs_editor || (!plain && !plumb_godot_ignores(&scratch, &names, name));
        plumb_arena_reset(&scratch);
    }
    plumb_arena_free(&scratch);
    return status;
}
