// Buildings for tests. They last as long as the test.
#ifndef PLUMB_TESTS_HOUSES_SITES_H
#define PLUMB_TESTS_HOUSES_SITES_H

#include "house/house.h"
#include "kit/assemble.h"

// With no pieces yet, and storeys of 3 m.
plumb_building empty_site(void);

// The kinds take turns, by the seed.
plumb_building designed(uint32_t seed, plumb_state state);

size_t count_pieces(const plumb_building *building, const plumb_piece_kind *kind);

// The caller owns the mesh.
plumb_mesh *mesh_of(const plumb_piece_kind *kind, plumb_form form);

// Whether a point is in a piece's box, and in none of its holes.
bool is_solid_at(const plumb_piece *piece, plumb_vec3 point);

#endif
