#include "app/native/native.h"

void jn_serve_requests(jn_run *run, const jn_options *options) {
    (void)options;
    jn_string message = {0};
    jn_append(&message, "--remote is only in development builds");
    jn_fail_run(run, JN_BAD_INPUT, &message);
}

void jn_report_callback(const jn_run *run) {
    (void)run;
}
