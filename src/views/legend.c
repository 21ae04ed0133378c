// What a view's colours mean, worked out by painting its stops.
#include "base/float_mode.h"
#include "views/built_in.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_ENTRIES = 24
};

static void add_entry(plumb_legend *legend, const plumb_built_in *style,
                      const plumb_palette *palette, plumb_stop stop)
{
    struct plumb_legend_entry *entry = &legend->entries[legend->count];
    size_t length = strnlen(stop.label, sizeof entry->label - 1);
    while (length > 0 && (stop.label[length] & 0xc0) == 0x80) {
        length--; // a long name is cut between two UTF-8 characters
    }
    snprintf(entry->label, length + 1, "%s", stop.label);
    for (size_t i = 0; i < legend->count; i++) {
        if (strcmp(legend->entries[i].label, entry->label) == 0) {
            return;
        }
    }
    plumb_paint_pixel(style, (plumb_painted){stop.label, palette}, stop.value, entry->color);
    legend->count++;
}

static const plumb_built_in *describe(const plumb_frame *frame, const plumb_debug_view *view,
                                      plumb_legend *legend)
{
    if (view->built_in) {
        legend->name = view->built_in->info.name;
        legend->doc = view->built_in->info.doc;
        return view->built_in;
    }
    const plumb_material *material = frame->materials;
    while (plumb_debug_view_watched(view, material) == PLUMB_NO_VALUE) {
        material++;
    }
    const plumb_value *value = &material->shader->values[plumb_debug_view_watched(view, material)];
    legend->name = value->name;
    legend->doc = value->doc;
    return plumb_own_value_style(value->components);
}

plumb_status plumb_debug_view_legend(const plumb_frame *frame, const plumb_debug_view *view,
                                     plumb_legend **out, plumb_error *err)
{
    plumb_legend *legend = calloc(1, sizeof *legend + MOST_ENTRIES * sizeof *legend->entries);
    if (!legend) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_built_in *style = describe(frame, view, legend);
    legend->continuous = style->continuous;
    const plumb_palette palette = plumb_palette_of(frame);
    const fenv_t callers = plumb_float_mode_enter();
    for (const plumb_stop *stop = style->stops; stop && stop->label; stop++) {
        add_entry(legend, style, &palette, *stop);
    }
    for (size_t i = 0; !style->stops && i < frame->draw_count && legend->count < MOST_ENTRIES;
         i++) {
        add_entry(legend, style, &palette, (plumb_stop){.label = frame->draws[i].name});
    }
    plumb_float_mode_leave(&callers);
    *out = legend;
    return PLUMB_OK;
}
