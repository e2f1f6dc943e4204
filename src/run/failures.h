/// For tools that make one run fail again and again.
#ifndef JN_RUN_FAILURES_H
#define JN_RUN_FAILURES_H

#include "run/run.h"

/// Readies a run that has met an error, or has crashed in a tick, for a snapshot to be restored.
void jn_forget_failures(jn_run *run);
/// Equal for two messages that differ only in their numbers.
uint64_t jn_digest_failure(const char *message);

#endif
