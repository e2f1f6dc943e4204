/// Keeps the recording and the save when a signal ends the game: a crash, Ctrl-C, `kill`, or a
/// terminal that closes.
#include "app/native/native.h"
#include "app/native/rescue.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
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
    jn_rescue rescue;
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

static void on_crash(int number) {
    guard.ending = true;
    jn_stop_guarding();
    jn_rescue_crashed_run(&guard.rescue);
    raise(number); // To the previous handler: a debugger's, a sanitizer's or the system's.
}

static void stop_now(void) {
    if (guard.rescue.run->recording.changing) {
        set_timer(RETRY_MICROSECONDS);
        return;
    }
    if (atomic_exchange(&guard.ending, true)) return;
    jn_rescue_stopped_run(&guard.rescue);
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
    guard.rescue = jn_plan_rescue(run, options);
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
