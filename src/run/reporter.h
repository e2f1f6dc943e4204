/// Passes a run's failures on, and keeps a storm of errors from filling a disk.
#ifndef JN_RUN_REPORTER_H
#define JN_RUN_REPORTER_H

#include "base/map.h"

/// Errors are of one kind if they have the same code, and name the same function or file.
enum { JN_MAX_ERRORS_OF_A_KIND = 64 };

/// Set the first two, which may be NULL, and leave the rest zero.
typedef struct jn_reporter {
    /// Gets each message, as a line with no newline.
    void (*report)(void *context, const char *message);
    void *context;
    jn_map shown; ///< By the digest of a message.
    jn_map kinds; ///< How many errors of each have come.
    uint64_t hidden_count;
} jn_reporter;

/// Shows a message, unless it has been shown before.
void jn_report_failure(jn_reporter *reporter, const char *message);
/// The same for an engine error. Past the limit for its kind, a line says that the rest are left
/// out.
void jn_report_error(jn_reporter *reporter, const char *message);
/// Says how many were left out, if any were.
void jn_close_reporter(jn_reporter *reporter);

#endif
