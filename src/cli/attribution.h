// Printing where changed pixels are, for `test` and `judge`.
#ifndef PLUMB_CLI_ATTRIBUTION_H
#define PLUMB_CLI_ATTRIBUTION_H

#include "cli.h"
#include "plumbline/attribution.h"

// An indented line under a shot's first. Prints nothing for a NULL text.
void cli_print_detail(const char *label, const char *text);

// Accepts NULL.
void cli_print_attribution(const plumb_attribution *attribution);

// Adds to the `objects`, `materials` and `roles` of `totals`, making them if need be. NULL stands
// for no pixels. Returns false if memory runs out.
bool cli_json_add_shares(json_t *totals, const plumb_attribution *attribution);

// Those three, and `seen_through`, `untouched`, `regions` and `flip`. NULL if memory runs out.
json_t *cli_json_attribution(const plumb_attribution *attribution);

#endif
