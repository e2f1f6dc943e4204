/// Keeps the recording and the save when the game ends early: by a crash, by Ctrl-C or Ctrl-Break,
/// or because its console closes.
#include "app/native/native.h"
#include "app/native/rescue.h"

#include <signal.h>
#include <stdatomic.h>
#include <windows.h>

enum {
    /// A window that has not closed by then is taken to be hung.
    QUIT_MILLISECONDS = 2000,
    /// How often, a millisecond or more apart, to look for the game's thread in the game's own
    /// code.
    PAUSE_TRIES = 50,
    /// The stack that the crash handler still has after a stack overflow.
    SPARE_STACK_BYTES = 1 << 16,
};

/// A handler can be given its context in no other way.
static struct {
    /// Windows reports Ctrl-C on a new thread, which holds this to use `rescue` or `window`.
    SRWLOCK lock;
    CONDITION_VARIABLE window_closed;
    jn_rescue rescue;
    const jn_window_port *window;
    HANDLE game_thread;
    bool stop_requested;
    atomic_bool ending; ///< A handler is writing the replay, and will end the program.
    LPTOP_LEVEL_EXCEPTION_FILTER before_exception;
    void (*before_abort)(int);
} guard;

static void rescue_once_after_crash(void) {
    // NOLINTNEXTLINE(bugprone-signal-handler): only a call of abort raises a signal here.
    if (!atomic_exchange(&guard.ending, true)) jn_rescue_crashed_run(&guard.rescue);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    rescue_once_after_crash();
    return guard.before_exception ? guard.before_exception(exception) : EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    (void)number;
    rescue_once_after_crash();
}

/// In a system library, the paused thread might hold a lock that writing a file needs.
static bool is_paused_in_own_code(void) {
    CONTEXT registers = {.ContextFlags = CONTEXT_CONTROL};
    MEMORY_BASIC_INFORMATION memory;
    if (!GetThreadContext(guard.game_thread, &registers)) return false;
    const void *instruction = (const void *)registers.Rip; // NOLINT(performance-no-int-to-ptr)
    if (!VirtualQuery(instruction, &memory, sizeof memory)) return false;
    return memory.AllocationBase == GetModuleHandleW(NULL);
}

/// A thread that stays in a system library is waiting there, which it does with no such lock.
static void pause_game_between_lines(void) {
    for (int tries = 1;; tries++) {
        SuspendThread(guard.game_thread);
        bool holds_no_lock = is_paused_in_own_code() || tries >= PAUSE_TRIES;
        if (holds_no_lock && !guard.rescue.run->recording.changing) return;
        ResumeThread(guard.game_thread);
        Sleep(1);
    }
}

static void stop_now(void) {
    pause_game_between_lines();
    jn_rescue_stopped_run(&guard.rescue);
    TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

/// Gives the window some time to close in the usual way, which also stores the save.
static bool close_window(void) {
    guard.window->request_quit(guard.window->context);
    while (guard.window) {
        if (!SleepConditionVariableSRW(&guard.window_closed, &guard.lock, QUIT_MILLISECONDS, 0))
            break;
    }
    return !guard.window;
}

/// Returning FALSE has Windows end the program.
static BOOL WINAPI on_stop(DWORD event) {
    AcquireSRWLockExclusive(&guard.lock);
    bool is_first = !guard.stop_requested;
    guard.stop_requested = true;
    bool game_will_end = is_first && guard.window && close_window();
    if (!game_will_end && guard.rescue.run) {
        if (!atomic_exchange(&guard.ending, true)) stop_now();
        game_will_end = true; // It has crashed.
    }
    ReleaseSRWLockExclusive(&guard.lock);
    // When the console closes, Windows ends the program as soon as this returns.
    if (game_will_end && event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return game_will_end;
}

void jn_quit_window_on_signal(const jn_window_port *window) {
    AcquireSRWLockExclusive(&guard.lock);
    guard.window = window;
    ReleaseSRWLockExclusive(&guard.lock);
    if (!window) WakeAllConditionVariable(&guard.window_closed);
}

void jn_guard_against_signals(const jn_run *run, const jn_options *options) {
    guard.rescue = jn_plan_rescue(run, options);
    guard.game_thread =
        OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, GetCurrentThreadId());
    SetThreadStackGuarantee(&(ULONG){SPARE_STACK_BYTES});
    guard.before_exception = SetUnhandledExceptionFilter(on_exception);
    guard.before_abort = signal(SIGABRT, on_abort);
    SetConsoleCtrlHandler(on_stop, TRUE);
}

/// `on_stop` stays, since removing a handler waits for it to return.
void jn_stop_guarding(void) {
    AcquireSRWLockExclusive(&guard.lock);
    guard.rescue.run = NULL;
    CloseHandle(guard.game_thread);
    ReleaseSRWLockExclusive(&guard.lock);
    signal(SIGABRT, guard.before_abort);
    SetUnhandledExceptionFilter(guard.before_exception);
}
