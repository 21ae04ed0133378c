// What the tests of films and displays share.
#ifndef PLUMB_TESTS_FILM_SCENES_H
#define PLUMB_TESTS_FILM_SCENES_H

#include "support/pixels.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

#define AT_FRAME(number) (&(plumb_shot_options){.at_frame = true, .frame = (number)})

#endif
