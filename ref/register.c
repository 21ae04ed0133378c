#include "plumbline/registry.h"

#include "godot/model.h"
#include "standard/standard.h"

plumb_status plumb_register_reference(plumb_registry *registry, plumb_error *err)
{
    plumb_registry_set_lighting(registry, &plumb_godot_lighting);
    PLUMB_TRY(plumb_register_standard(registry, err));
    return PLUMB_OK;
}
