#include "judge/git.h"

#include "base/lfs.h"
#include "base/process.h"
#include "judge/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 20,
    SHA256_DIGITS = 64,
};

static plumb_status fail_with_output(const plumb_git *git, const char *errors, plumb_error *err)
{
    plumb_bytes said;
    PLUMB_TRY(plumb_file_read(git->arena, errors, &said, err));
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "git: %.*s", (int)strcspn(said.data, "\n"),
                      said.data);
}

// `command` ends at NULL; `input` is a file or NULL.
static plumb_status run(const plumb_git *git, const char *folder, const char *const *command,
                        const char *input, plumb_bytes *out, plumb_error *err)
{
    // A hook runs with these set, and they would overrule the folder.
    const char *arguments[MAX_ARGUMENTS] = {"env", "-uGIT_DIR", "-uGIT_WORK_TREE",
                                            "git", "-C",        folder};
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    for (; *command; command++) {
        arguments[count++] = *command;
    }
    const plumb_process process = {
        .arguments = arguments,
        .input = input,
        .output = plumb_arena_format(git->arena, "%s/output", git->scratch),
        .errors = plumb_arena_format(git->arena, "%s/errors", git->scratch)};
    if (!process.output || !process.errors) {
        return PLUMB_FAIL_MEMORY(err);
    }
    int exit_status = 0;
    PLUMB_TRY(plumb_process_run(&process, &exit_status, err));
    return exit_status == 0 ? plumb_file_read(git->arena, process.output, out, err)
                            : fail_with_output(git, process.errors, err);
}

static plumb_status parse_revision(const plumb_git *git, const char *folder, const char *option,
                                   const char *operand, const char **out, plumb_error *err)
{
    plumb_bytes line;
    PLUMB_TRY(run(git, folder, (const char *const[]){"rev-parse", option, operand, NULL}, NULL,
                  &line, err));
    line.data[line.size - (line.size > 0)] = '\0';
    *out = line.data;
    return PLUMB_OK;
}

plumb_status plumb_git_open(plumb_git *git, const char *folder, plumb_error *err)
{
    const char *top = NULL, *common = NULL;
    PLUMB_TRY(parse_revision(git, folder, "--show-toplevel", NULL, &top, err));
    git->top = plumb_path_absolute(git->arena, top);
    if (!git->top) {
        return plumb_fail_with_errno(top, "find", err);
    }
    PLUMB_TRY(parse_revision(git, top, "--git-common-dir", NULL, &common, err));
    git->top = strcmp(git->top, "/") == 0 ? "" : git->top;
    git->store =
        plumb_arena_format(git->arena, "%s/%s/lfs/objects", *common == '/' ? "" : git->top, common);
    return git->store ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_git_find_commit(const plumb_git *git, const char *revision, const char **out,
                                   plumb_error *err)
{
    const char *peeled = plumb_arena_format(git->arena, "%s^{commit}", revision);
    if (!peeled) {
        return PLUMB_FAIL_MEMORY(err);
    }
    // Git would take a leading dash for an option, and a leading caret for "not".
    const plumb_status status = strchr("-^", *revision)
                                    ? PLUMB_ERROR_INPUT
                                    : parse_revision(git, git->top, "--verify", peeled, out, err);
    return status != PLUMB_ERROR_INPUT
               ? status
               : PLUMB_FAIL(err, status, "%s has no commit \"%s\"; %s", git->top, revision,
                            strcmp(revision, "HEAD") == 0 ? "commit the suite first"
                                                          : "a shallow clone may need `git fetch`");
}

static plumb_git_kind kind_of(const char *mode)
{
    switch (strtol(mode, NULL, 8)) {
    case 0040000:
        return PLUMB_GIT_FOLDER;
    case 0120000:
        return PLUMB_GIT_LINK;
    case 0160000:
        return PLUMB_GIT_SUBMODULE;
    default:
        return PLUMB_GIT_FILE;
    }
}

plumb_status plumb_git_list(const plumb_git *git, const char *commit, plumb_git_listing *out,
                            plumb_error *err)
{
    plumb_bytes all;
    PLUMB_TRY(run(git, git->top, (const char *const[]){"ls-tree", "-r", "-t", "-z", commit, NULL},
                  NULL, &all, err));
    // Each is "MODE TYPE ID\tPATH".
    for (char *record = all.data; record < all.data + all.size;) {
        char *tab = strchr(record, '\t');
        if (!tab || !memchr(record, ' ', (size_t)(tab - record))) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "git: cannot read the listing of %s", commit);
        }
        plumb_git_entry *entry = PLUMB_APPEND(git->arena, out);
        if (!entry) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *tab = '\0';
        *entry = (plumb_git_entry){kind_of(record), strrchr(record, ' ') + 1, tab + 1};
        record = tab + 1 + strlen(tab + 1) + 1;
    }
    return PLUMB_OK;
}

plumb_status plumb_git_read(const plumb_git *git, const char *const *ids, size_t count,
                            plumb_bytes *contents, plumb_error *err)
{
    plumb_words list = {.arena = git->arena};
    for (size_t i = 0; i < count; i++) {
        plumb_words_add(&list, "%s\n", ids[i]);
    }
    const char *input = plumb_arena_format(git->arena, "%s/input", git->scratch);
    if (!input || list.failed) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_bytes all;
    PLUMB_TRY(plumb_file_write(input, list.text.items, list.text.count, err));
    PLUMB_TRY(
        run(git, git->top, (const char *const[]){"cat-file", "--batch", NULL}, input, &all, err));
    // Each is "ID blob SIZE\nCONTENT\n".
    char *cursor = all.data;
    for (size_t i = 0; i < count; i++) {
        static const char type[] = " blob ";
        char *field = cursor + strcspn(cursor, " "), *end = field;
        const size_t size =
            strncmp(field, type, strlen(type)) == 0 ? strtoull(field + strlen(type), &end, 10) : 0;
        if (*end != '\n' || size >= (size_t)(all.data + all.size - end - 1)) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "git: %s lacks the object %s", git->top,
                              ids[i]);
        }
        contents[i] = (plumb_bytes){end + 1, size};
        contents[i].data[size] = '\0';
        cursor = contents[i].data + size + 1;
    }
    return PLUMB_OK;
}

plumb_status plumb_git_follow_pointer(const plumb_git *git, plumb_bytes *content, plumb_error *err)
{
    static const char key[] = "\noid sha256:";
    const char *line =
        plumb_is_lfs_pointer(content->data, content->size) ? strstr(content->data, key) : NULL;
    const char *id = line ? line + strlen(key) : "";
    if (strspn(id, "0123456789abcdef") != SHA256_DIGITS) {
        return PLUMB_OK;
    }
    const char *path = plumb_arena_format(git->arena, "%s/%.2s/%.2s/%.*s", git->store, id, id + 2,
                                          SHA256_DIGITS, id);
    plumb_bytes stored;
    PLUMB_TRY(path ? plumb_file_read(git->arena, path, &stored, err) : PLUMB_FAIL_MEMORY(err));
    *content = stored;
    return PLUMB_OK;
}
