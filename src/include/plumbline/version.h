// The release that these headers belong to. The build reads it from here.
#ifndef PLUMBLINE_VERSION_H
#define PLUMBLINE_VERSION_H

#define PLUMB_VERSION "0.1.0"

// It rises with each release that draws any existing scene differently. Goldens record it.
#define PLUMB_RENDER_REVISION 1

#endif
