/// Shows a model in a window, or draws it into a file.
#include "view.h"
#include "viewer/viewer.h"

#include "app/native/native.h"

#include <stdio.h>

static void report(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
}

jn_outcome show_model(const Place *place, const jn_options *options) {
    jn_run_desc desc = {.game = &viewer, .files = files_at(place), .report = report};
    jn_run run = {0};
    if (jn_start_run(&run, &desc)) {
        if (options->screenshot) {
            jn_save_screenshot(&run, options);
        } else {
            jn_play_in_window(&run, options);
        }
    }
    jn_stop_run(&run);
    return run.outcome;
}
