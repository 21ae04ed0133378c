// How every fallible call reports: a status, and a message with file, place and cause.
#ifndef PLUMBLINE_STATUS_H
#define PLUMBLINE_STATUS_H

typedef enum plumb_status {
    PLUMB_OK,
    PLUMB_ERROR_INPUT,       // malformed or contradictory input
    PLUMB_ERROR_NOT_FOUND,   // no such file
    PLUMB_ERROR_IO,          // any other failure to read or write
    PLUMB_ERROR_UNSUPPORTED, // valid input that needs something Plumbline lacks
    PLUMB_ERROR_LIMIT,       // input past a documented limit
    PLUMB_ERROR_MEMORY,
} plumb_status;

// Wherever a plumb_error pointer is taken it may be NULL. It is written only on failure.
typedef struct plumb_error {
    char message[2048];
} plumb_error;

#define PLUMB_PRINTF(format_index, first_argument)                                                 \
    __attribute__((format(printf, format_index, first_argument)))

// Replaces the message.
void plumb_error_set(plumb_error *err, const char *format, ...) PLUMB_PRINTF(2, 3);

// Puts the formatted place and ": " before the message.
void plumb_error_prefix(plumb_error *err, const char *format, ...) PLUMB_PRINTF(2, 3);

// Each of these sets the message and evaluates to the status.
#define PLUMB_FAIL(err, status, ...) (plumb_error_set(err, __VA_ARGS__), (status))
#define PLUMB_FAIL_MEMORY(err) PLUMB_FAIL(err, PLUMB_ERROR_MEMORY, "out of memory")

// Returns from the calling function if `call` fails.
#define PLUMB_TRY(call)                                                                            \
    do {                                                                                           \
        const plumb_status plumb_tried = (call);                                                   \
        if (plumb_tried != PLUMB_OK) {                                                             \
            return plumb_tried;                                                                    \
        }                                                                                          \
    } while (0)

#define PLUMB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
