#include "support/isas.h"

plumb_isa next_available_isa(plumb_isa isa)
{
    do {
        isa++;
    } while (isa < PLUMB_ISA_COUNT && !plumb_isa_available(isa));
    return isa;
}
