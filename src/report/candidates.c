#include "report/candidates.h"

#include "report/report.h"

#include <string.h>

const char *plumb_candidate_path(plumb_arena *arena, const char *folder, const char *name)
{
    return plumb_arena_format(arena, "%s/%s" PLUMB_CANDIDATE_SUFFIX, folder, name);
}

// NULL unless approving would mend the shot. A report may come from anywhere, so a name that leads
// out of its folder counts as none.
static const char *candidate_name(const json_t *shot)
{
    const char *name = plumb_json_text_at(shot, "name");
    const bool climbs = strncmp(name, "../", 3) == 0 || strstr(name, "/../");
    return json_is_string(json_object_get(shot, "approve")) && !climbs ? name : NULL;
}

plumb_status plumb_report_candidates(plumb_arena *arena, const char *folder, plumb_path_list *out,
                                     plumb_error *err)
{
    json_t *run = NULL;
    PLUMB_TRY(plumb_report_read(arena, folder, &run, err));
    const json_t *shots = json_object_get(run, "shots");
    plumb_status status = PLUMB_OK;
    for (size_t i = 0; i < json_array_size(shots) && status == PLUMB_OK; i++) {
        const char *name = candidate_name(json_array_get(shots, i));
        if (name) {
            status = plumb_path_list_add(arena, out, plumb_arena_format(arena, "%s", name), err);
        }
    }
    json_decref(run);
    plumb_path_list_sort(out);
    return status;
}

plumb_status plumb_candidate_copy(plumb_arena *arena, const json_t *shot, const char *from,
                                  const char *to, plumb_error *err)
{
    const char *name = candidate_name(shot);
    if (!name) {
        return PLUMB_OK;
    }
    const char *source = plumb_candidate_path(arena, from, name);
    const char *target = plumb_candidate_path(arena, to, name);
    PLUMB_TRY(source && target ? PLUMB_OK : PLUMB_FAIL_MEMORY(err));
    // The page does not need it, and an earlier run's must not stand in for it.
    if (plumb_file_kind_of(source) != PLUMB_FILE_REGULAR) {
        plumb_folder_discard(target);
        return PLUMB_OK;
    }
    plumb_bytes bytes;
    PLUMB_TRY(plumb_file_read(arena, source, &bytes, err));
    PLUMB_TRY(plumb_folder_make_for(target, err));
    return plumb_file_write(target, bytes.data, bytes.size, err);
}
