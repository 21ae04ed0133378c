#include "base/inputs.h"

#include "base/files.h"
#include "plumbline/system.h"

#include <string.h>

// A stamp tells a file by any of its names, and from a later one that has its inode.
struct plumb_inputs {
    plumb_lock *lock;
    plumb_arena arena;
    PLUMB_LIST(plumb_file_stamp) stamps;
};

// As with a file observer, loaders and writers have no other reason to know the job.
static _Thread_local plumb_inputs *this_threads_inputs;

plumb_inputs *plumb_inputs_of_thread(void)
{
    return this_threads_inputs;
}

void plumb_inputs_adopt(plumb_inputs *inputs)
{
    this_threads_inputs = inputs;
}

plumb_status plumb_spare_inputs(plumb_status (*job)(void *user, plumb_error *err), void *user,
                                plumb_error *err)
{
    if (this_threads_inputs) {
        return job(user, err);
    }
    plumb_inputs inputs = {0};
    PLUMB_TRY(plumb_lock_create(&inputs.lock, err));
    this_threads_inputs = &inputs;
    const plumb_status status = job(user, err);
    this_threads_inputs = NULL;
    plumb_lock_destroy(inputs.lock);
    plumb_arena_free(&inputs.arena);
    return status;
}

plumb_status plumb_inputs_add(const char *path, plumb_error *err)
{
    plumb_inputs *inputs = this_threads_inputs;
    if (!inputs) {
        return PLUMB_OK;
    }
    const plumb_file_stamp stamp = plumb_file_stamp_of(path);
    plumb_lock_take(inputs->lock);
    plumb_file_stamp *added = PLUMB_APPEND(&inputs->arena, &inputs->stamps);
    if (added) {
        *added = stamp;
    }
    plumb_lock_release(inputs->lock);
    return added ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

void plumb_inputs_forget(const char *path)
{
    plumb_inputs *inputs = this_threads_inputs;
    if (!inputs) {
        return;
    }
    const plumb_file_stamp stamp = plumb_file_stamp_of(path);
    plumb_lock_take(inputs->lock);
    size_t kept = 0;
    for (size_t i = 0; i < inputs->stamps.count; i++) {
        if (memcmp(&inputs->stamps.items[i], &stamp, sizeof stamp) != 0) {
            inputs->stamps.items[kept++] = inputs->stamps.items[i];
        }
    }
    inputs->stamps.count = kept;
    plumb_lock_release(inputs->lock);
}

plumb_status plumb_inputs_check_output(const char *path, plumb_error *err)
{
    plumb_inputs *inputs = this_threads_inputs;
    if (!inputs || plumb_file_kind_of(path) != PLUMB_FILE_REGULAR) {
        return PLUMB_OK;
    }
    const plumb_file_stamp stamp = plumb_file_stamp_of(path);
    bool is_input = false;
    plumb_lock_take(inputs->lock);
    for (size_t i = 0; !is_input && i < inputs->stamps.count; i++) {
        is_input = memcmp(&inputs->stamps.items[i], &stamp, sizeof stamp) == 0;
    }
    plumb_lock_release(inputs->lock);
    return is_input ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                                 "%s is an input, which the output would replace; give that "
                                 "another name",
                                 path)
                    : PLUMB_OK;
}
