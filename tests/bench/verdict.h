#ifndef PLUMB_BENCH_VERDICT_H
#define PLUMB_BENCH_VERDICT_H

#include "plumbline/status.h"

// Prints the time from saving an edit of the building shader to the failing verdict of
// `plumbline test` on one 480x270 shot, in a new process each time.
plumb_status time_verdict(plumb_error *err);

#endif
