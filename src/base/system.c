#include "base/system.h"

#include "base/float_mode.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct plumb_lock {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

plumb_status plumb_lock_create(plumb_lock **out, plumb_error *err)
{
    *out = malloc(sizeof **out);
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    **out = (plumb_lock){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return PLUMB_OK;
}

void plumb_lock_destroy(plumb_lock *lock)
{
    if (lock) {
        pthread_cond_destroy(&lock->condition);
        pthread_mutex_destroy(&lock->mutex);
        free(lock);
    }
}

void plumb_lock_take(plumb_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void plumb_lock_release(plumb_lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

void plumb_lock_wait(plumb_lock *lock)
{
    pthread_cond_wait(&lock->condition, &lock->mutex);
}

void plumb_lock_wake_all(plumb_lock *lock)
{
    pthread_cond_broadcast(&lock->condition);
}

double plumb_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool plumb_standard_error_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}

// Nothing is unloaded: drivers leave threads and exit handlers behind, and registries point into
// plug-ins.
plumb_status plumb_library_function(const char *library, const char *name, void (**out)(void),
                                    plumb_error *err)
{
    // Loading a library that was linked with -ffast-math turns denormals off.
    const fenv_t callers = plumb_float_mode_enter();
    void *handle = dlopen(library, RTLD_NOW);
    plumb_float_mode_leave(&callers);
    void *symbol = handle ? dlsym(handle, name) : NULL;
    if (!symbol) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): it is kept for each thread
        return PLUMB_FAIL(err, PLUMB_ERROR_NOT_FOUND, "%s", dlerror());
    }
    memcpy(out, &symbol, sizeof *out);
    return PLUMB_OK;
}

FILE *plumb_stream_open(const char *path)
{
    return fopen(path, "rbe");
}

const char *plumb_environment_variable(const char *name)
{
    return getenv(name); // NOLINT(concurrency-mt-unsafe): nothing here sets one
}

bool plumb_glob_matches(const char *glob, const char *text)
{
    return fnmatch(glob, text, 0) == 0;
}

const char *plumb_shell_word(plumb_arena *arena, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
    static const char quote[] = "'\\''";
    if (*text && text[strspn(text, plain)] == '\0') {
        return text;
    }
    char *word = PLUMB_NEW(arena, char, strlen(text) * strlen(quote) + sizeof "''");
    if (!word) {
        return NULL;
    }
    char *end = stpcpy(word, "'");
    for (; *text; text++) {
        end = stpcpy(end, *text == '\'' ? quote : (const char[]){*text, '\0'});
    }
    *end = '\'';
    return word;
}
