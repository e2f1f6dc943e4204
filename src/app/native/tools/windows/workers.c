/// Threads, and handlers that jump out of a crashed game.
#include "app/native/tools/tools.h"

#include <signal.h>
#include <windows.h>

enum { STACK_BYTES = 8 << 20 };

/// A handler can be given its context in no other way.
static _Thread_local struct {
    volatile bool is_active;
    const char *volatile crash;
    CONTEXT way_out;
} guarded;

static uint32_t count_cores(void) {
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    if (!guarded.is_active) return EXCEPTION_CONTINUE_SEARCH;
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
        guarded.crash = "an access violation";
        break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        guarded.crash = "a division by zero";
        break;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        guarded.crash = "an illegal instruction";
        break;
    default:
        return EXCEPTION_CONTINUE_SEARCH;
    }
    *exception->ContextRecord = guarded.way_out;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void on_abort(int number) {
    (void)number;
    if (!guarded.is_active) return;
    guarded.crash = "a call of abort";
    // NOLINTNEXTLINE(bugprone-signal-handler): only a call of abort raises a signal here.
    RtlRestoreContext(&guarded.way_out, NULL);
}

static const char *guard(jn_work *work, void *context, const volatile uint32_t *heartbeat) {
    (void)heartbeat;
    void *volatile handler = AddVectoredExceptionHandler(1, on_exception);
    signal(SIGABRT, on_abort);
    guarded.crash = NULL;
    RtlCaptureContext(&guarded.way_out);
    if (!guarded.crash) {
        guarded.is_active = true;
        work(context);
    }
    guarded.is_active = false;
    RemoveVectoredExceptionHandler(handler);
    return guarded.crash;
}

typedef struct Thread {
    HANDLE handle;
    jn_work *work;
    void *context;
} Thread;

static DWORD WINAPI run_thread(void *context) {
    const Thread *thread = context;
    thread->work(thread->context);
    return 0;
}

/// Work for which no thread can be started is done on this one.
static void run_all(jn_work *work, void *const *contexts, uint32_t count) {
    Thread threads[MAXIMUM_WAIT_OBJECTS];
    uint32_t started = 0;
    for (; started + 1 < count && started < JN_LENGTH(threads); started++) {
        Thread *thread = &threads[started];
        *thread = (Thread){.work = work, .context = contexts[started]};
        thread->handle = CreateThread(NULL, STACK_BYTES, run_thread, thread,
                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!thread->handle) break;
    }
    for (uint32_t i = started; i < count; i++)
        work(contexts[i]);
    for (uint32_t i = 0; i < started; i++) {
        WaitForSingleObject(threads[i].handle, INFINITE);
        CloseHandle(threads[i].handle);
    }
}

static void isolate(jn_work *work, void *context, size_t size) {
    (void)size;
    work(context);
}

const jn_workers_port jn_system_workers = {count_cores, run_all, guard, isolate};
