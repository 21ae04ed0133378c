// How much of a long sweep a test runs.
#ifndef PLUMB_TESTS_EFFORT_H
#define PLUMB_TESTS_EFFORT_H

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED 1
#endif
#endif
#ifndef SANITIZED
#define SANITIZED 0
#endif

// The plain build checks every case. A sanitizer needs each path, not each case, and takes one in
// so many.
enum {
    SWEEP_THINNING = SANITIZED ? 5 : 1
};

#endif
