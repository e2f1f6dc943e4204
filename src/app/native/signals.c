/// Keeps the recording and the save when a signal ends the game: a crash, Ctrl-C, `kill`, or a
/// terminal that closes.
#include "app/native/native.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/time.h>

enum {
    /// A window that has not closed by then is taken to be hung.
    QUIT_MICROSECONDS = 2000000,
    /// Long enough to finish appending a line to the recording.
    RETRY_MICROSECONDS = 200,
};

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
/// SIGALRM is from `set_timer`.
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM};

/// A signal handler can be given its context in no other way.
static struct {
    const jn_run *run;
    const char *record_path;
    bool records_over_replay;
    const jn_window_port *_Atomic window;
    atomic_int stop_signal; ///< The first that came, or 0.
    atomic_bool ending;     ///< A handler is writing the replay, and will end the program.
    struct sigaction before_crash[JN_LENGTH(crash_signals)];
    struct sigaction before_stop[JN_LENGTH(stop_signals)];
} guard;

/// 0 cancels the timer.
static void set_timer(int microseconds) {
    struct timeval delay = {microseconds / 1000000, microseconds % 1000000};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = delay}, NULL);
}

/// A replay that is recorded over itself is not replaced by its own beginning.
static bool writes_record_file(void) {
    const jn_run *run = guard.run;
    if (!guard.record_path || jn_recording_size(&run->recording) == 0) return false;
    return !guard.records_over_replay || run->recorded_ticks >= run->replay.last_tick;
}

static void on_crash(int number) {
    const jn_run *run = guard.run;
    guard.ending = true;
    jn_stop_guarding();
    jn_report_tick(run, "The game crashed");
    if (writes_record_file()) {
        jn_write_run_so_far(run, guard.record_path);
    } else {
        jn_leave_replay(run, true);
    }
    raise(number); // To the previous handler: a debugger's, a sanitizer's or the system's.
}

static void stop_now(void) {
    if (guard.run->recording.changing) {
        set_timer(RETRY_MICROSECONDS);
        return;
    }
    if (atomic_exchange(&guard.ending, true)) return;
    if (guard.record_path) jn_report_tick(guard.run, "The game was stopped");
    if (writes_record_file()) jn_write_run_so_far(guard.run, guard.record_path);
    jn_stop_guarding();
    raise(guard.stop_signal);
}

/// A window gets some time to close in the usual way, which also stores the save. A second signal
/// or the timer ends that time.
static void on_stop(int number) {
    int saved_errno = errno;
    const jn_window_port *window = guard.window;
    bool is_first = guard.stop_signal == 0;
    if (is_first) guard.stop_signal = number;
    if (is_first && window) {
        window->request_quit(window->context);
        set_timer(QUIT_MICROSECONDS);
    } else {
        stop_now();
    }
    errno = saved_errno;
}

void jn_quit_window_on_signal(const jn_window_port *window) {
    guard.window = window;
    if (!window) set_timer(0);
}

static bool is_same_file(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    if (!first_path || !second_path) return false;
    if (stat(first_path, &first) != 0 || stat(second_path, &second) != 0) return false;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/// A stack of its own lets the handler outlive a stack overflow. A sanitizer brings one.
static void give_handlers_a_stack(void) {
#ifndef __EMSCRIPTEN__
    static char spare_stack[1 << 16];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    }
#endif
}

void jn_guard_against_signals(const jn_run *run, const jn_options *options) {
    guard.run = run;
    guard.record_path = options->record;
    guard.records_over_replay = is_same_file(options->record, options->replay);
    give_handlers_a_stack();

    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < JN_LENGTH(stop_signals); i++)
        sigaddset(&action.sa_mask, stop_signals[i]);
    for (size_t i = 0; i < JN_LENGTH(crash_signals); i++)
        sigaction(crash_signals[i], &action, &guard.before_crash[i]);

    action.sa_handler = on_stop;
    for (size_t i = 0; i < JN_LENGTH(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &guard.before_stop[i]);
        // A signal that the program was started to ignore, as by nohup, stays ignored.
        bool is_ignored = guard.before_stop[i].sa_handler == SIG_IGN;
        if (!is_ignored || stop_signals[i] == SIGALRM) sigaction(stop_signals[i], &action, NULL);
    }
}

void jn_stop_guarding(void) {
    if (guard.stop_signal) set_timer(0);
    for (size_t i = 0; i < JN_LENGTH(crash_signals); i++)
        sigaction(crash_signals[i], &guard.before_crash[i], NULL);
    for (size_t i = 0; i < JN_LENGTH(stop_signals); i++)
        sigaction(stop_signals[i], &guard.before_stop[i], NULL);
}
