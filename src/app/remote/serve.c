/// Reads requests and writes answers.
#include "app/native/native.h"
#include "app/remote/remote.h"
#include "sim/loads/assets.h"
#include "sim/state/dump.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

/// Sets the engine's lines apart from what the game prints.
#define MARK "\x1e"

static void do_nothing(jn_remote *remote) {
    (void)remote;
}

static const struct {
    const char *name;
    void (*carry_out)(jn_remote *remote);
} requests[] = {
    {"status", do_nothing},       {"step", jn_remote_step},   {"resume", jn_remote_resume},
    {"rewind", jn_remote_rewind}, {"click", jn_remote_click}, {"type", jn_remote_type},
    {"about", jn_remote_about},   {"hud", jn_remote_hud},     {"state", jn_remote_state},
    {"fields", jn_remote_fields}, {"draw", jn_remote_draw},   {"recording", jn_remote_recording},
};

void jn_answer_with_text(jn_remote *remote, const char *name, jn_string *text) {
    jn_append(&remote->answer, ", \"%s\": ", name);
    jn_append_json_string(&remote->answer, jn_string_text(text), text->bytes.count);
    remote->answer.failed |= text->failed;
    jn_string_free(text);
}

void jn_refuse_request(jn_remote *remote, const char *format, ...) {
    jn_string cause = {0};
    va_list arguments;
    va_start(arguments, format);
    jn_append_list(&cause, format, arguments);
    va_end(arguments);
    jn_answer_with_text(remote, "refusal", &cause);
}

bool jn_read_request_number(jn_remote *remote, int word, uint32_t limit, uint32_t *number) {
    const jn_reader *request = &remote->request;
    if (word < request->word_count && jn_read_whole(request->words[word], limit, number))
        return true;
    jn_refuse_request(remote, "%s takes a whole number from 0 to %u", request->words[0], limit);
    return false;
}

void jn_send_heartbeat(jn_remote *remote) {
    int64_t now = time(NULL);
    if (now == remote->last_heartbeat) return;
    remote->last_heartbeat = now;
    fputs(MARK "\n", stdout);
    fflush(stdout);
}

static void collect_error(void *context, const char *message) {
    jn_remote *remote = context;
    jn_append(&remote->errors, "tick %u: %s\n", jn_tick(remote->run->scene), message);
}

/// False once the input has ended.
static bool read_request(jn_string *text) {
    jn_string_free(text);
    for (int byte = getchar(); byte != EOF; byte = getchar()) {
        if (byte == 0) return true;
        if (text->bytes.count >= JN_MAX_REPLAY_BYTES) text->failed = true;
        jn_append_bytes(text, &(char){(char)byte}, 1);
    }
    return false;
}

static void carry_out(jn_remote *remote, const jn_string *text) {
    jn_reader *request = &remote->request;
    *request = (jn_reader){.text = jn_string_text(text), .size = text->bytes.count};
    if (text->failed || !jn_read_line(request)) {
        jn_refuse_request(remote, "%s",
                          request->problem ? request->problem : "the request is empty or too long");
        return;
    }
    for (size_t i = 0; i < JN_LENGTH(requests); i++) {
        if (!jn_word_is(request->words[0], requests[i].name)) continue;
        requests[i].carry_out(remote);
        return;
    }
    jn_refuse_request(remote, "there is no request \"%s\"", request->words[0]);
}

static void send_answer(jn_remote *remote) {
    jn_run *run = remote->run;
    // This also makes the reporter forget, so that an error is told again after a rewind.
    jn_close_reporter(&run->reporter);
    jn_answer_with_text(remote, "errors", &remote->errors);
    if (remote->answer.failed) {
        jn_string_free(&remote->answer);
        jn_refuse_request(remote, "there is not enough memory");
    }
    printf(MARK "{\"tick\": %u, \"hash\": \"%016" PRIx64 "\"%s}\n", jn_tick(run->scene),
           jn_hash(run->scene), jn_string_text(&remote->answer));
    fflush(stdout);
    jn_string_free(&remote->answer);
    run->halted = false;
}

void jn_serve_requests(jn_run *run, const jn_options *options) {
    // A crash would lose what the game has printed, if that waited in a buffer.
    setvbuf(stdout, NULL, _IONBF, 0);
    jn_remote remote = {.run = run, .options = options};
    jn_close_reporter(&run->reporter);
    run->reporter = (jn_reporter){.report = collect_error, .context = &remote};
    run->desc.input_only = true;
    jn_load_all_files(run->scene);
    jn_start_timeline(&remote.timeline, run);

    jn_string text = {0};
    while (read_request(&text)) {
        carry_out(&remote, &text);
        send_answer(&remote);
    }
    jn_string_free(&text);
    jn_stop_timeline(&remote.timeline);
    jn_close_reporter(&run->reporter);
    run->reporter = (jn_reporter){0};
    jn_string_free(&remote.errors);
}
