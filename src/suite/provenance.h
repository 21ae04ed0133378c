// What a golden was made from: the render revision, and a digest of each input. It explains a
// failure, and never decides one.
#ifndef PLUMB_SUITE_PROVENANCE_H
#define PLUMB_SUITE_PROVENANCE_H

#include "plumbline/json.h"
#include "plumbline/suite.h"

// `digests` is an object that spares later calls from reading a file again. On PLUMB_OK the caller
// owns *out.
plumb_status plumb_provenance_of(const plumb_shot *shot, json_t *digests, json_t **out,
                                 plumb_error *err);

// The record in a PNG, which the caller owns. NULL if it has none that can be understood.
json_t *plumb_provenance_read(const char *path);

plumb_status plumb_provenance_save(const plumb_image *image, const json_t *record, const char *path,
                                   plumb_error *err);

// Whether the inputs are the same, as far as can be told. If not, `names` lists the others.
bool plumb_provenance_same_inputs(const json_t *recorded, const json_t *present,
                                  plumb_error *names);

// Says in `words` what changed. `recorded` may be NULL.
plumb_change plumb_provenance_compare(const json_t *recorded, const json_t *present,
                                      plumb_error *words);

#endif
