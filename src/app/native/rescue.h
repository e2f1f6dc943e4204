/// What to keep of a run that ends early. Each system's guard calls these from its handlers.
#ifndef JN_APP_RESCUE_H
#define JN_APP_RESCUE_H

#include "app/options.h"

typedef struct jn_rescue {
    const jn_run *run;
    const char *record_path;
    bool records_over_replay;
    bool names_object; ///< For --remote, whose user has no debugger.
} jn_rescue;

/// Borrows `run` and the options' paths.
jn_rescue jn_plan_rescue(const jn_run *run, const jn_options *options);

// These two are safe in a signal handler.
/// Writes the run so far to the file of --record, or else to a new one.
void jn_rescue_crashed_run(const jn_rescue *rescue);
/// Writes the run so far only with --record.
void jn_rescue_stopped_run(const jn_rescue *rescue);

#endif
