#include "app/native/rescue.h"

#include "adapters/files/system.h"
#include "app/native/native.h"

jn_rescue jn_plan_rescue(const jn_run *run, const jn_options *options) {
    bool has_both = options->record && options->replay;
    return (jn_rescue){
        .run = run,
        .record_path = options->record,
        .records_over_replay = has_both && jn_is_same_file(options->record, options->replay),
        .names_object = options->remote,
    };
}

/// A replay that is recorded over itself is not replaced by its own beginning.
static bool writes_record_file(const jn_rescue *rescue) {
    const jn_run *run = rescue->run;
    if (!rescue->record_path || jn_recording_size(&run->recording) == 0) return false;
    return !rescue->records_over_replay || run->recorded_ticks >= run->replay.last_tick;
}

void jn_rescue_crashed_run(const jn_rescue *rescue) {
    jn_report_tick(rescue->run, "The game crashed");
    if (writes_record_file(rescue)) {
        jn_write_run_so_far(rescue->run, rescue->record_path);
    } else {
        jn_leave_replay(rescue->run, true);
    }
    if (rescue->names_object) jn_report_callback(rescue->run);
}

void jn_rescue_stopped_run(const jn_rescue *rescue) {
    if (rescue->record_path) jn_report_tick(rescue->run, "The game was stopped");
    if (writes_record_file(rescue)) jn_write_run_so_far(rescue->run, rescue->record_path);
    if (rescue->names_object) jn_report_callback(rescue->run);
}
