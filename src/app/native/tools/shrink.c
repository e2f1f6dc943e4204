/// --shrink: progress goes to standard error, and the summary to standard output.
#include "run/shrink/shrink.h"

#include "app/native/tools/tools.h"

#include <stdio.h>

enum { DEFAULT_BUDGET = 2000000 };

static bool show_progress(void *context, const jn_shrink_status *status) {
    if (jn_is_progress_due(context)) {
        fprintf(stderr, "shrink: %u input lines and %u ticks, after %u tries\n", status->lines,
                status->failure.tick, status->tries);
    }
    return !jn_is_interrupted();
}

static void report(const jn_shrink_status *status, const jn_options *options) {
    const jn_failure *failure = &status->failure;
    printf("%s: shrunk from %u input lines and %u ticks to %u and %u, in %u tries\n",
           options->shrink, status->first_lines, status->first_ticks, status->lines, failure->tick,
           status->tries);
    printf("It fails at tick %u%s: %s%s\n", failure->tick,
           options->check || failure->kind == JN_FAILED_BY_NON_FINITE ? ", with --check" : "",
           failure->kind == JN_FAILED_BY_CRASH ? "the game runs into " : "", failure->message);
    if (status->cut_short)
        printf("It was cut short. Shrink it again, or give a larger --budget.\n");
}

jn_outcome jn_shrink_and_report(const jn_options *options, const jn_run_desc *run) {
    int64_t last_progress = 0;
    jn_shrink_desc desc = {
        .run = *run,
        .budget = options->has_budget ? options->budget : DEFAULT_BUDGET,
        .port = &jn_system_workers,
        .on_try = show_progress,
        .context = &last_progress,
    };
    jn_string text = {0};
    jn_string problem = {0};
    jn_shrink_status status;
    bool shrunk = jn_shrink_replay(&desc, &text, &status, &problem);
    if (!shrunk) fprintf(stderr, "%s\n", jn_string_text(&problem));
    bool written = shrunk && jn_write_tool_file(options->shrink, &text);
    if (written) report(&status, options);
    jn_string_free(&text);
    jn_string_free(&problem);
    return written ? JN_PASSED : JN_BAD_INPUT;
}
