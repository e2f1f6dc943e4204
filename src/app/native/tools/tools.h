/// --search and --shrink. A shipped game links `absent.c` instead, and has neither.
#ifndef JN_APP_TOOLS_H
#define JN_APP_TOOLS_H

#include "app/options.h"
#include "ports/workers.h"

/// Runs whichever of the two the options ask for.
jn_outcome jn_run_tool(const jn_options *options);

// The rest is for this folder.

/// Each system's folder defines it.
extern const jn_workers_port jn_system_workers;

jn_outcome jn_search_and_report(const jn_options *options, const jn_run_desc *run);
jn_outcome jn_shrink_and_report(const jn_options *options, const jn_run_desc *run);

/// Whether Ctrl-C or SIGTERM has come. A tool then writes what it has; a second one ends it at
/// once.
bool jn_is_interrupted(void);
/// Whether it is time for another line of progress. `last` is for this function, and starts as 0.
bool jn_is_progress_due(int64_t *last);
/// Writes the text to a file and frees it. A failure is reported on standard error.
bool jn_write_tool_file(const char *path, jn_string *text);

#endif
