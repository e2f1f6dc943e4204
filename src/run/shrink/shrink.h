/// Makes a failing replay as small as it can while it fails in the same way.
#ifndef JN_RUN_SHRINK_H
#define JN_RUN_SHRINK_H

#include "ports/workers.h"
#include "run/failures.h"

enum { JN_FAILURE_MESSAGE_SIZE = JN_MESSAGE_SIZE };

typedef enum jn_failure_kind {
    JN_NO_FAILURE,
    JN_FAILED_BY_ERROR,
    JN_FAILED_BY_NON_FINITE, ///< A replay shows it only with `check`.
    JN_FAILED_BY_EXPECTATION,
    JN_FAILED_BY_CRASH,
} jn_failure_kind;

/// How a run went. It is plain data, so that it can come back from another process.
typedef struct jn_failure {
    jn_failure_kind kind;
    uint64_t key;  ///< Equal for failures that are the same.
    uint32_t tick; ///< Of the failure; or with none, the last that was played.
    int line;      ///< Of a failed expectation.
    char message[JN_FAILURE_MESSAGE_SIZE];
} jn_failure;

typedef struct jn_shrink_status {
    jn_failure failure; ///< Of the smallest replay so far.
    uint32_t first_lines;
    uint32_t first_ticks;
    uint32_t lines; ///< Of input.
    uint32_t tries;
    uint64_t ticks_spent;
    bool cut_short; ///< The budget ran out, or the caller stopped it.
} jn_shrink_status;

typedef struct jn_shrink_desc {
    jn_run_desc run; ///< With the replay, and perhaps `check`.
    uint64_t budget; ///< In ticks.
    const jn_workers_port *port;
    /// Called after each try, unless NULL. Returning false stops the shrinking.
    bool (*on_try)(void *context, const jn_shrink_status *status);
    void *context;
} jn_shrink_desc;

/// Appends the smallest replay that it finds. If the replay is bad or does not fail, it appends why
/// to `problem` and returns false.
bool jn_shrink_replay(const jn_shrink_desc *desc, jn_string *out, jn_shrink_status *status,
                      jn_string *problem);

#endif
