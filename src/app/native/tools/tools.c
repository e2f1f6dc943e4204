#include "app/native/tools/tools.h"

#include "adapters/files/files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PROGRESS_SECONDS = 3 };

/// A signal handler can be given its context in no other way.
static volatile sig_atomic_t interrupted;

static void on_interrupt(int number) {
    interrupted = true;
    signal(number, SIG_DFL);
}

static void catch_signal(int number) {
    // A signal that the program was started to ignore stays ignored.
    if (signal(number, on_interrupt) == SIG_IGN) signal(number, SIG_IGN);
}

bool jn_is_interrupted(void) {
    return interrupted;
}

bool jn_is_progress_due(int64_t *last) {
    int64_t now = time(NULL);
    if (*last == 0) *last = now;
    if (now - *last < PROGRESS_SECONDS) return false;
    *last = now;
    return true;
}

static bool is_usable(const char *path, const char *problem) {
    if (problem) fprintf(stderr, "%s: %s\n", path, problem);
    return !problem;
}

bool jn_write_tool_file(const char *path, jn_string *text) {
    const char *problem = text->failed
                              ? "there is not enough memory"
                              : jn_write_file(path, jn_string_text(text), text->bytes.count);
    jn_string_free(text);
    return is_usable(path, problem);
}

static const char *conflict_in(const jn_options *options) {
    if (options->search && options->shrink) return "choose one of --search and --shrink";
    if (options->has_ticks) return "--search and --shrink take --budget, and not --ticks";
    if (options->monkey || options->restamp || options->screenshot || options->state ||
        options->fields)
        return "--search and --shrink only write a replay; play that with the other flags";
    if (options->shrink && !options->replay) return "--shrink needs --replay FILE";
    if (options->shrink && (options->record || options->resume))
        return "--shrink writes its own file; leave out --record and --resume";
    if (options->search && !options->record) return "--search needs --record FILE";
    if (options->search && options->replay)
        return "to search on from a replay's end, use --resume FILE";
    if (options->search && options->check)
        return "play the replay that --search writes with --check";
    return NULL;
}

jn_outcome jn_run_tool(const jn_options *options) {
    const char *conflict = conflict_in(options);
    if (conflict) {
        fprintf(stderr, "%s: %s; see --help\n", jn_main_game->name, conflict);
        return JN_BAD_INPUT;
    }
    // Found out now, so that no work is done and then lost.
    const char *output = options->search ? options->record : options->shrink;
    if (!is_usable(output, jn_check_writable(output))) return JN_BAD_INPUT;

    jn_run_desc run = jn_describe_run(options);
    run.files = jn_disk_files(&jn_game_bundle);
    run.replay_path = options->resume ? options->resume : options->replay;
    jn_file_contents replay = {0};
    if (run.replay_path) {
        replay =
            run.files.read(run.files.context, JN_ON_DISK, run.replay_path, JN_MAX_REPLAY_BYTES);
        if (!is_usable(run.replay_path, replay.problem)) return JN_BAD_INPUT;
    }
    run.replay_text = replay.bytes;
    run.replay_size = replay.size;
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    jn_outcome outcome =
        options->search ? jn_search_and_report(options, &run) : jn_shrink_and_report(options, &run);
    free(replay.bytes);
    return outcome;
}
