#include "one.gdshaderinc"
float two() { return one() + 1.0; }
