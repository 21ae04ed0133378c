#include "cycle.gdshaderinc"
