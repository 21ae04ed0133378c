// Lettering, and the plain coloured boards behind it.
#ifndef PLUMB_REF_CITY_SIGNS_H
#define PLUMB_REF_CITY_SIGNS_H

#include "kit/assemble.h"

// A letter's variant is its character. A board is a box of its piece's `color`.
extern const plumb_piece_kind plumb_letter_piece, plumb_board_piece;

// For letters and boards that no light changes.
extern const plumb_finish plumb_map_letter_finish, plumb_map_finish;

// From one letter to the next, as a share of a capital's height.
#define PLUMB_LETTER_PITCH (6.0f / 7)

// Adds a line of letters, digits and spaces. `like` has the middle of the line's foot, its yaw,
// colour, finish, storey and room. `height` is a capital's.
void plumb_add_text(plumb_building *building, plumb_piece like, const char *text, float height);

// A board of `size` whose back has its foot at like.position, with one line of text in its middle.
void plumb_add_plate(plumb_building *building, plumb_piece like, plumb_vec3 size, const char *text,
                     plumb_vec4 ink);

// A white H on blue, over the word "Hospital". It is as high as a person.
void plumb_add_hospital_sign(plumb_building *building, plumb_vec3 foot, float yaw);

#define PLUMB_HOSPITAL_BLUE ((plumb_vec4){0.01f, 0.09f, 0.55f, 1})

// A mesh of one box with the form's size.
plumb_status plumb_generate_board(const plumb_form *form, plumb_mesh **out, plumb_error *err);

#endif
