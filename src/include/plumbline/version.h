// The release that these headers belong to. The build reads it from here.
#ifndef PLUMBLINE_VERSION_H
#define PLUMBLINE_VERSION_H

#define PLUMB_VERSION "0.1.0"

#endif
