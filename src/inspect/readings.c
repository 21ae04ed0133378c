// The values of the fragments that show in one pixel. The pixel is drawn once for each value.
#include "inspect/history.h"
#include "views/built_in.h"
#include "views/study.h"

#include <stdlib.h>

// Reads one shader's values.
typedef struct reader {
    plumb_history *history;
    const plumb_frame *frame;
    const plumb_shader *shader;
    plumb_reading **rooms; // by fragment; NULL unless it shows and has this shader
    plumb_reading watched; // its name, and its place if that is the original's
    size_t seen;
} reader;

static void see(void *context, const plumb_sighting *sighting)
{
    reader *self = context;
    const size_t index = self->seen++;
    plumb_reading reading = self->watched;
    if (index >= self->history->fragments.count || !self->rooms[index]) {
        return;
    }
    reading.components = plumb_read_watched(sighting, &reading.value);
    const int32_t place = plumb_seen_word(PLUMB_SEEN(sighting, value_place));
    if (place > 0) {
        reading.file = self->shader->files[PLUMB_PLACE_FILE(place)];
        reading.line = PLUMB_PLACE_LINE(place);
    }
    if (reading.components > 0) {
        self->rooms[index][self->history->fragments.items[index].values.count++] = reading;
    }
}

static plumb_reading name_and_place(const char *name, const plumb_value_list *of_original)
{
    plumb_reading reading = {.name = name};
    for (size_t i = 0; of_original && i < of_original->count; i++) {
        if (strcmp(of_original->values[i].name, name) == 0) {
            reading.file = of_original->values[i].file;
            reading.line = of_original->values[i].line;
        }
    }
    return reading;
}

static const plumb_shader *shader_of(const plumb_frame *frame, const plumb_probed_fragment *seen)
{
    return plumb_frame_part_material(frame, seen->id.part)->shader;
}

static bool make_rooms(reader *self)
{
    plumb_history *history = self->history;
    for (size_t i = 0; i < history->fragments.count; i++) {
        plumb_probed_fragment *seen = &history->fragments.items[i];
        self->rooms[i] = NULL;
        if (seen->shown && shader_of(self->frame, seen) == self->shader) {
            seen->values.items = self->rooms[i] =
                PLUMB_NEW(&history->arena, plumb_reading, self->shader->value_count);
            if (!self->rooms[i]) {
                return false;
            }
        }
    }
    return true;
}

static plumb_status read_shader(reader *self, const plumb_subject *pixel, const plumb_shot *shot,
                                const plumb_shot *original, const plumb_probed_fragment *first,
                                plumb_error *err)
{
    self->shader = shader_of(self->frame, first);
    if (!make_rooms(self)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_value_list *list = NULL;
    plumb_value_list *of_original = NULL;
    plumb_status status = plumb_shot_values(shot, first->id.part, &list, err);
    if (status == PLUMB_OK && original && self->shader->original) {
        status = plumb_shot_values(original, first->id.part, &of_original, err);
    }
    const plumb_observer observer = {
        .see = see, .context = self, .unlit = !first->is_pass, .sees_losers = true};
    for (size_t i = 0; status == PLUMB_OK && i < list->count; i++) {
        const plumb_debug_view view = {.name = list->values[i].name, .shader = self->shader};
        self->watched = name_and_place(view.name, of_original);
        self->seen = 0;
        status = plumb_study(pixel, &view, 0, &observer, err);
    }
    free(list);
    free(of_original);
    return status;
}

plumb_status plumb_history_read_values(plumb_history *history, const plumb_subject *pixel,
                                       const plumb_shot *shot, const plumb_shot *original,
                                       plumb_error *err)
{
    const size_t count = history->fragments.count;
    reader self = {.history = history,
                   .frame = &pixel->frame,
                   .rooms = PLUMB_NEW(&history->arena, plumb_reading *, count)};
    if (!self.rooms) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < count; i++) {
        const plumb_probed_fragment *seen = &history->fragments.items[i];
        if (seen->shown && !seen->values.items) {
            PLUMB_TRY(read_shader(&self, pixel, shot, original, seen, err));
        }
    }
    return PLUMB_OK;
}
