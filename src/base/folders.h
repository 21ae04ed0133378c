// Listing and making folders. Thread-safe.
#ifndef PLUMB_BASE_FOLDERS_H
#define PLUMB_BASE_FOLDERS_H

#include "plumbline/arena.h"

typedef PLUMB_LIST(const char *) plumb_path_list;

// Keeps the pointer. A NULL `path`, from an allocation that failed, is an error.
plumb_status plumb_path_list_add(plumb_arena *arena, plumb_path_list *list, const char *path,
                                 plumb_error *err);

// Into byte order.
void plumb_path_list_sort(plumb_path_list *list);

// Whether a sorted list holds `path`, and where.
bool plumb_path_list_find(const plumb_path_list *list, const char *path, size_t *index);

// Lists all but the folders in `folder`, and below it if `deep`, as paths relative to it in byte
// order. Links are followed, but no folder is entered twice. One that cannot be read is an error.
plumb_status plumb_folder_list(plumb_arena *arena, const char *folder, bool deep,
                               plumb_path_list *out, plumb_error *err);

// Makes each missing folder that `path` names before a slash.
plumb_status plumb_folder_make_for(const char *path, plumb_error *err);

// Makes a symbolic link at `path`.
plumb_status plumb_folder_link(const char *target, const char *path, plumb_error *err);

// Removes a file or a link, if it is there and can be removed.
void plumb_folder_discard(const char *path);

#endif
