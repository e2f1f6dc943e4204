#include "run/reporter.h"

#include "base/mix.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t digest_of(const char *message) {
    return jn_mix_bytes(0, message, strlen(message));
}

void jn_report_failure(jn_reporter *reporter, const char *message) {
    if (!reporter->report || jn_map_get(&reporter->shown, digest_of(message))) return;
    jn_map_set(&reporter->shown, digest_of(message), 1); // Without memory, it is only shown again.
    reporter->report(reporter->context, message);
}

/// The length of the "JN_ERR_NAME: function" with which an error begins.
static size_t size_of_kind(const char *message) {
    const char *after_code = strstr(message, ": ");
    const char *after_place = after_code ? strstr(after_code + 1, ": ") : NULL;
    return after_place ? (size_t)(after_place - message) : strlen(message);
}

void jn_report_error(jn_reporter *reporter, const char *message) {
    if (!reporter->report || jn_map_get(&reporter->shown, digest_of(message))) return;
    size_t kind_size = size_of_kind(message);
    uint64_t kind = jn_mix_bytes(0, message, kind_size);
    uint32_t count = jn_map_get(&reporter->kinds, kind);
    if (count <= JN_MAX_ERRORS_OF_A_KIND) jn_map_set(&reporter->kinds, kind, count + 1);
    if (count < JN_MAX_ERRORS_OF_A_KIND) {
        jn_report_failure(reporter, message);
        return;
    }
    reporter->hidden_count++;
    if (count > JN_MAX_ERRORS_OF_A_KIND) return;
    jn_string notice = {0};
    jn_append(&notice, "%.*s: there have been %d such errors, so more are counted and not shown",
              (int)kind_size, message, JN_MAX_ERRORS_OF_A_KIND);
    reporter->report(reporter->context, jn_string_text(&notice));
    jn_string_free(&notice);
}

void jn_close_reporter(jn_reporter *reporter) {
    if (reporter->hidden_count > 0) {
        char line[64];
        snprintf(line, sizeof line, "Errors that were not shown: %" PRIu64, reporter->hidden_count);
        reporter->report(reporter->context, line);
    }
    jn_map_free(&reporter->shown);
    jn_map_free(&reporter->kinds);
    reporter->hidden_count = 0;
}
