#include "adapters/files/files.h"
#include "adapters/files/spool.h"
#include "adapters/files/storage.h"
#include "app/native/console.h"
#include "app/native/native.h"
#include "app/native/tools/tools.h"
#include "app/online.h"
#include "sim/loads/assets.h"
#include "sim/state/dump.h"
#include "view/present.h"

#include <stdio.h>
#include <stdlib.h>

/// Before a screenshot, this many frames are made and not drawn, so that cameras and animations are
/// where a player would see them.
enum { WARM_UP_TICKS = 2 * JN_TICKS_PER_SECOND };

static void report(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
}

static void run_headless(jn_run *run, const jn_options *options) {
    uint32_t last_tick =
        options->replay && !options->has_ticks ? run->replay.last_tick : options->ticks;
    jn_load_all_files(run->scene);
    while (jn_tick(run->scene) < last_tick && !run->halted) {
        jn_presentation_of(run->scene)->live =
            options->screenshot && last_tick - jn_tick(run->scene) <= WARM_UP_TICKS;
        jn_advance_run(run);
        if (jn_presentation_of(run->scene)->live) {
            jn_frame_request request = {options->width, options->height, JN_DT, .blend = 1};
            jn_present(run->scene, &request);
        }
        jn_load_all_files(run->scene);
    }
    if (run->halted) fprintf(stderr, "The run stopped at tick %u.\n", jn_tick(run->scene));
    if (run->halted && run->outcome == JN_FAILED && !options->record) jn_leave_replay(run, true);
    if (options->screenshot) jn_save_screenshot(run, options);
}

static void play_match_headless(jn_run *run, const jn_options *options) {
    jn_client *client = jn_client_of(run);
    if (!client) return;
    const jn_online_engine *engine = jn_linked_multiplayer()->engine;
    const jn_net_port *net = &client->link.net;
    double last_frame = net->now ? net->now(net->context) : 0;
    while (!engine->is_client_done(client) && !run->halted && !run->scene->broken) {
        net->wait(net->context, JN_DT / 2);
        double now = net->now(net->context);
        engine->update_client(client, now - last_frame);
        jn_load_all_files(run->scene);
        last_frame = now;
    }
    if (run->halted && !options->record) jn_leave_replay(run, true);
    if (options->screenshot) jn_save_screenshot(run, options);
}

static void announce_room(const char *code) {
    printf("room %s\n", code);
    fflush(stdout);
}

static void keep_match(const jn_run *run, bool asked) {
    jn_leave_replay(run, !asked && run->outcome != JN_PASSED);
}

/// With --record, a headless run is written there in the end.
static void attach_client(jn_run *run, const jn_options *options) {
    if (options->headless && !options->room && !options->relay) return;
    jn_attach_client(options,
                     (jn_client_desc){
                         .run = run,
                         .room = options->room,
                         .announce_room = announce_room,
                         .keep_replay = options->headless && options->record ? NULL : keep_match,
                     });
}

/// Writes the text to a file, or with no path prints it.
static void write_output(jn_run *run, const char *path, jn_string *text) {
    const char *problem = text->failed ? "there is not enough memory" : NULL;
    if (!problem && path) problem = jn_write_file(path, jn_string_text(text), text->bytes.count);
    if (!problem && !path && (fputs(jn_string_text(text), stdout) < 0 || fflush(stdout) != 0)) {
        problem = "it could not be written";
    }
    jn_string_free(text);
    if (!problem) return;
    jn_append(text, "%s: %s", path ? path : "the output", problem);
    jn_fail_run(run, JN_BAD_INPUT, text);
}

/// Fails the run if its recording lacks any of it.
static void report_cut_recording(jn_run *run, const char *path) {
    const jn_recording *recording = &run->recording;
    if (!recording->cut_short) return;
    jn_string message = {0};
    if (recording->playable_size == 0) {
        jn_append(&message, "%s: this run cannot be recorded", path);
    } else {
        jn_append(&message, "%s: only the first %u ticks are recorded", path,
                  recording->playable_ticks);
    }
    jn_append(&message, ", since %s", recording->cut_short);
    jn_fail_run(run, JN_BAD_INPUT, &message);
}

static void write_restamped(jn_run *run, const char *path) {
    jn_string *text = &run->restamper.text;
    if (run->outcome != JN_PASSED) {
        fprintf(stderr, "%s: left as it was, since it does not pass\n", path);
    } else if (text->bytes.count > JN_MAX_REPLAY_BYTES) {
        jn_string message = {0};
        jn_append(&message, "%s: left as it was, since a replay may have 256 MiB", path);
        jn_fail_run(run, JN_BAD_INPUT, &message);
    } else {
        write_output(run, path, text);
    }
}

static void finish(jn_run *run, const jn_options *options) {
    jn_string text = {0};
    if (options->monkey && !options->room) {
        fprintf(stderr, "monkey: %llu contacts, %.1f m moved\n",
                (unsigned long long)run->scene->sim.contacts_begun, run->monkeys[0].distance);
    }
    if (options->record) {
        jn_append_recording(&text, run);
        write_output(run, options->record, &text);
        report_cut_recording(run, options->record);
    }
    if (options->restamp) write_restamped(run, options->replay);
    if (options->state) jn_append_state_json(&text, run->scene);
    if (options->fields) jn_append_fields(&text, run->scene);
    if (options->state || options->fields) write_output(run, NULL, &text);
}

static jn_outcome play(const jn_options *options, jn_file_contents replay, bool *started) {
    jn_run_desc desc = jn_describe_run(options);
    desc.files = jn_disk_files(&jn_game_bundle);
    desc.replay_text = replay.bytes;
    desc.replay_size = replay.size;
    desc.report = report;
    jn_disk_spool spool = {0};
    desc.spool = jn_disk_spool_port(&spool);
    jn_disk_storage storage;
    if (!options->headless) desc.storage = jn_disk_storage_port(&storage, jn_main_game->name);

    jn_run run = {0};
    jn_guard_against_signals(&run, options);
    *started = jn_start_run(&run, &desc);
    // Found out now, so that no run is played and then lost.
    bool is_refused = *started && options->record && run.recording.cut_short;
    if (is_refused) {
        report_cut_recording(&run, options->record);
    } else if (*started && options->remote) {
        jn_serve_requests(&run, options);
    } else if (*started) {
        attach_client(&run, options);
        if (options->headless && options->room) {
            play_match_headless(&run, options);
        } else if (options->headless) {
            run_headless(&run, options);
        } else {
            jn_play_in_window(&run, options);
        }
        finish(&run, options);
    }
    jn_stop_guarding();
    jn_stop_run(&run);
    jn_close_disk_spool(&spool);
    return run.outcome;
}

static bool is_usable(const char *path, const char *problem) {
    if (problem) fprintf(stderr, "%s: %s\n", path, problem);
    return !problem;
}

static jn_outcome open_files_and_play(const jn_options *options, bool *started) {
    // Found out now, so that no run is played and then lost.
    const char *const outputs[] = {options->record, options->screenshot};
    for (size_t i = 0; i < JN_LENGTH(outputs); i++) {
        if (outputs[i] && !is_usable(outputs[i], jn_check_writable(outputs[i])))
            return JN_BAD_INPUT;
    }
    jn_file_contents replay = {0};
    if (options->replay) {
        jn_files_port files = jn_disk_files(&jn_game_bundle);
        replay = files.read(files.context, JN_ON_DISK, options->replay, JN_MAX_REPLAY_BYTES);
        if (!is_usable(options->replay, replay.problem)) return JN_BAD_INPUT;
    }
    jn_outcome outcome = play(options, replay, started);
    free(replay.bytes);
    return outcome;
}

static jn_outcome simulate_match(const jn_options *options) {
    if (options->record && !is_usable(options->record, jn_check_writable(options->record)))
        return JN_BAD_INPUT;
    jn_netsim_request request = {options->netsim, jn_describe_run(options), options->ticks};
    request.run.files = jn_disk_files(&jn_game_bundle);
    request.run.report = report;
    request.run.record = options->record != NULL;
    jn_string json = {0};
    jn_string replay = {0};
    jn_outcome outcome = jn_linked_multiplayer()->play_netsim(&request, &json, &replay);
    fputs(jn_string_text(&json), stdout);
    if (replay.bytes.count > 0 &&
        !is_usable(options->record,
                   jn_write_file(options->record, replay.bytes.items, replay.bytes.count))) {
        outcome = JN_BAD_INPUT;
    }
    jn_string_free(&json);
    jn_string_free(&replay);
    return outcome;
}

/// A game that has changed too much for the input to fit, as by losing an action, starts afresh.
static jn_outcome resume_or_start(jn_options options) {
    bool started = false;
    if (options.resume) {
        jn_options resuming = jn_resuming_options(&options);
        jn_outcome outcome = open_files_and_play(&resuming, &started);
        if (started || options.headless) return outcome;
        fputs("That run cannot be resumed, so the game starts afresh.\n", stderr);
        options.resume = NULL;
    }
    return open_files_and_play(&options, &started);
}

int main(int count, char **arguments) {
    jn_prepare_console();
    jn_options options;
    jn_string text = {0};
    jn_outcome outcome = JN_PASSED;
    if (!jn_parse_options(&options, count, arguments, &text)) {
        fprintf(stderr, "%s: %s; see --help\n", jn_main_game->name, jn_string_text(&text));
        outcome = JN_BAD_INPUT;
    } else if (options.help) {
        jn_append_usage(&text, jn_main_game);
        fputs(jn_string_text(&text), stdout);
    } else if (options.netsim) {
        outcome = simulate_match(&options);
    } else if (options.search || options.shrink) {
        outcome = jn_run_tool(&options);
    } else {
        outcome = resume_or_start(options);
    }
    jn_string_free(&text);
    return (int)outcome;
}
