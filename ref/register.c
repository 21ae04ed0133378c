#include "plumbline/registry.h"

plumb_status plumb_register_reference(plumb_registry *registry, plumb_error *err)
{
    (void)registry;
    (void)err;
    return PLUMB_OK;
}
