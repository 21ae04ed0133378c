#include "plumbline/registry.h"

#include "building/building.h"
#include "city/facade.h"
#include "decal/decal.h"
#include "display/displays.h"
#include "furniture/scenes.h"
#include "generator/generator.h"
#include "godot/model.h"
#include "kit/catalog.h"
#include "kit/holes.h"
#include "recolor/recolor.h"
#include "standard/standard.h"
#include "tricks/tricks.h"
#include "window/window.h"

plumb_status plumb_register_reference(plumb_registry *registry, plumb_error *err)
{
    plumb_registry_set_lighting(registry, &plumb_godot_lighting);
    PLUMB_TRY(plumb_register_standard(registry, err));
    PLUMB_TRY(plumb_register_building(registry, err));
    PLUMB_TRY(plumb_registry_add_shape(registry, &plumb_piece_shape, err));
    PLUMB_TRY(plumb_register_decals(registry, err));
    PLUMB_TRY(plumb_register_displays(registry, err));
    PLUMB_TRY(plumb_register_recolor(registry, err));
    PLUMB_TRY(plumb_register_tricks(registry, err));
    PLUMB_TRY(plumb_registry_add_cutter(registry, &plumb_wall_cutter, err));
    PLUMB_TRY(plumb_registry_add_command(registry, &plumb_house_save_command, err));
    PLUMB_TRY(plumb_registry_add_shader(registry, &plumb_window_shader, err));
    PLUMB_TRY(plumb_registry_add_shader(registry, &plumb_clear_window_shader, err));
    PLUMB_TRY(plumb_registry_add_shader(registry, &plumb_facade_shader, err));
    PLUMB_TRY(plumb_registry_add_generator(registry, &plumb_world_generator, err));
    PLUMB_TRY(plumb_registry_add_generator(registry, &plumb_showroom_generator, err));
    return PLUMB_OK;
}
