// A building's faces, less up to three holes that each instance carries in its colour and custom data.
shader_type spatial;

#define CUT_HOLES
#include "building.gdshaderinc"
