#include "base/process.h"

#include "base/system.h"
#include "plumbline/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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

// It is made once the folder is locked. So a folder that has it, and is not locked, is abandoned.
#define OWNED_MARK ".plumbline-temporary"

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void plumb_temporary_folder_remove(plumb_temporary_folder folder)
{
    enum {
        OPEN_FOLDERS = 16
    };
    if (folder.path) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): it is safe without FTW_CHDIR
        nftw(folder.path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        close(folder.lock);
    }
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path)
{
    const int lock = open_folder(path);
    struct stat facts;
    if (lock >= 0 && fstat(lock, &facts) == 0 && facts.st_uid == geteuid() &&
        faccessat(lock, OWNED_MARK, F_OK, 0) == 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        plumb_temporary_folder_remove((plumb_temporary_folder){path, lock});
    } else if (lock >= 0) {
        close(lock);
    }
}

static void remove_abandoned(plumb_arena *arena, const char *place)
{
    DIR *stream = opendir(place);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is ours alone
    for (const struct dirent *entry = NULL; stream && (entry = readdir(stream));) {
        const char *path = plumb_after_prefix(entry->d_name, "plumbline-")
                               ? plumb_arena_format(arena, "%s/%s", place, entry->d_name)
                               : NULL;
        if (path) {
            remove_if_abandoned(path);
        }
    }
    if (stream) {
        closedir(stream);
    }
}

plumb_status plumb_temporary_folder_create(plumb_arena *arena, plumb_temporary_folder *out,
                                           plumb_error *err)
{
    *out = (plumb_temporary_folder){0};
    const char *place = plumb_environment_variable("TMPDIR");
    place = place && *place == '/' ? place : "/tmp";
    remove_abandoned(arena, place);
    char *path = plumb_arena_format(arena, "%s/plumbline-XXXXXX", place);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const int lock = mkdtemp(path) ? open_folder(path) : -1;
    if (lock < 0) {
        return plumb_fail_with_errno(path, "make a temporary folder", err);
    }
    *out = (plumb_temporary_folder){path, lock};
    // Where the file system has no locks, the folder goes unmarked, and no other run touches it.
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
        mkdirat(lock, OWNED_MARK, 0700);
    }
    return PLUMB_OK;
}
