#include "plumbline/registry.h"

#include "godot/model.h"

plumb_status plumb_register_reference(plumb_registry *registry, plumb_error *err)
{
    (void)err;
    plumb_registry_set_lighting(registry, &plumb_godot_lighting);
    return PLUMB_OK;
}
