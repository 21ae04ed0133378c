#include "base/process.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): POSIX puts it in no header

static size_t length_of(const char *const *list)
{
    size_t length = 0;
    while (list && list[length]) {
        length++;
    }
    return length;
}

static bool is_set(const char *setting)
{
    const size_t name_length = strcspn(setting, "=") + 1;
    for (char **inherited = environ; inherited && *inherited; inherited++) {
        if (strncmp(*inherited, setting, name_length) == 0) {
            return true;
        }
    }
    return false;
}

// The caller frees the list, but not its strings.
static const char **environment_with(const char *const *settings)
{
    size_t count = length_of((const char *const *)environ);
    const char **all = calloc(count + length_of(settings) + 1, sizeof *all);
    for (size_t i = 0; all && i < count; i++) {
        all[i] = environ[i];
    }
    for (; all && settings && *settings; settings++) {
        if (!is_set(*settings)) {
            all[count++] = *settings;
        }
    }
    return all;
}

static int redirect(posix_spawn_file_actions_t *actions, int stream, const char *path)
{
    const int flags = stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    return posix_spawn_file_actions_addopen(actions, stream, path ? path : "/dev/null", flags,
                                            0666);
}

// Returns an errno value.
static int spawn(const plumb_process *process, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code != 0) {
        return code;
    }
    const char **environment = environment_with(process->settings);
    code = environment ? redirect(&actions, STDIN_FILENO, process->input) : ENOMEM;
    code = code ? code : redirect(&actions, STDOUT_FILENO, process->output);
    code = code ? code : redirect(&actions, STDERR_FILENO, process->errors);
    code = code ? code
                : posix_spawnp(child, process->arguments[0], &actions, NULL,
                               (char *const *)process->arguments, (char *const *)environment);
    free(environment);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

plumb_status plumb_process_run(const plumb_process *process, int *exit_status, plumb_error *err)
{
    pid_t child = 0;
    const int code = spawn(process, &child);
    if (code != 0) {
        errno = code;
        return plumb_fail_with_errno(process->arguments[0], "run", err);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return plumb_fail_with_errno(process->arguments[0], "wait for it", err);
        }
    }
    *exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return PLUMB_OK;
}

void plumb_sleep(int milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

plumb_status plumb_temporary_folder_create(plumb_arena *arena, const char **out, plumb_error *err)
{
    *out = NULL;
    const char *place = plumb_environment_variable("TMPDIR");
    char *path =
        plumb_arena_format(arena, "%s/plumbline-XXXXXX", place && *place == '/' ? place : "/tmp");
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (!mkdtemp(path)) {
        return plumb_fail_with_errno(path, "make a temporary folder", err);
    }
    *out = path;
    return PLUMB_OK;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void plumb_temporary_folder_remove(const char *path)
{
    enum {
        OPEN_FOLDERS = 16
    };
    if (path) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): it is safe without FTW_CHDIR
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}
