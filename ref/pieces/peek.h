// Peeking into a building: hiding what stands between the camera and one storey's paths.
#ifndef PLUMB_REF_PIECES_PEEK_H
#define PLUMB_REF_PIECES_PEEK_H

#include "pieces/boxes.h"

// Whether some line from the viewpoint to the volume passes through the box on its way.
bool plumb_stands_in_front(const plumb_extent *box, const plumb_extent *volume,
                           const plumb_viewpoint *view);

// Hides pieces, or cuts them down to stumps. `view` is in the world. Unless `grouped`, each piece
// is judged alone. When memory runs out it sets `out_of_memory`.
plumb_peeking plumb_peek(plumb_building *building, int storey, bool grouped, plumb_viewpoint view);

// Applies an entry's `peek`, if it has one. On a street, a building may lack the storey.
void plumb_peek_as_asked(const plumb_node *peek, bool on_street, plumb_building *building,
                         plumb_viewpoint view);

// Adds `peek` to a description, which it takes and gives back.
json_t *plumb_describe_peeking(const plumb_building *building, json_t *description);

#endif
