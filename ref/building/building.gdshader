// A building's faces, with no holes and so no discard.
shader_type spatial;

#include "building.gdshaderinc"
