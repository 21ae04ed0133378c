// The integration behind ref/godot/dfg_*.inc, in exactly rounded operations alone.
#ifndef PLUMB_TESTS_DFG_INTEGRAL_H
#define PLUMB_TESTS_DFG_INTEGRAL_H

#include "godot/dfg.h"

#include <stdio.h>

void integrate_dfg(uint16_t total[PLUMB_DFG_TEXELS], uint16_t fresnel[PLUMB_DFG_TEXELS]);
plumb_dfg_table pack_dfg(const uint16_t texels[PLUMB_DFG_TEXELS]);

// Writes a table as the text of its .inc file.
void print_dfg(FILE *file, const plumb_dfg_table *table);

#endif
