// Changes to JSON that keep it JSON, since few changes of bytes get past its syntax.
#ifndef PLUMB_TESTS_FUZZ_JSON_MUTATOR_H
#define PLUMB_TESTS_FUZZ_JSON_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

// Writes `text` to `out` with one change, which may be a part of `donor`. The three may overlap.
// Gives the new size, or 0 if `text` is not JSON or the result does not fit.
size_t mutate_json(const uint8_t *text, size_t size, const uint8_t *donor, size_t donor_size,
                   uint32_t seed, uint8_t *out, size_t room);

#endif
