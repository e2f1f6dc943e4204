/// Threads; signal handlers that jump out of a crashed game; and `fork`.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity.

#include "app/native/tools/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_THREADS = 64,
    /// As a program's first thread has.
    STACK_BYTES = 8 << 20,
    /// A tick that has used this much of its thread's processor time is taken to be endless.
    HANG_SECONDS = 3,
    CHECK_MICROSECONDS = 100000,
};

static const struct {
    int number;
    const char *words;
} crashes[] = {
    {SIGSEGV, "a segmentation fault"},
    {SIGBUS, "a bus error"},
    {SIGFPE, "a division by zero"},
    {SIGILL, "an illegal instruction"},
    {SIGABRT, "a call of abort"},
    {SIGTRAP, "a trap"},
    {SIGVTALRM, JN_HANG},
};

/// A signal handler can be given its context in no other way.
static _Thread_local struct {
    sigjmp_buf *volatile way_out; ///< NULL outside guarded work.
    const volatile uint32_t *heartbeat;
    uint32_t last_beat;
    double beat_time; ///< When `last_beat` was first seen; negative before the first check.
} guarded;

static uint32_t count_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

static bool has_hung(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    double now = (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
    if (guarded.beat_time < 0 || *guarded.heartbeat != guarded.last_beat) {
        guarded.last_beat = *guarded.heartbeat;
        guarded.beat_time = now;
    }
    return now - guarded.beat_time > HANG_SECONDS;
}

static void on_signal(int number) {
    if (number == SIGVTALRM && (!guarded.way_out || !has_hung())) return;
    if (guarded.way_out) siglongjmp(*guarded.way_out, number);
    signal(number, SIG_DFL);
    raise(number);
}

static void install_handlers(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < JN_LENGTH(crashes); i++)
        sigaction(crashes[i].number, &action, NULL);
    // The timer counts the processor time of all threads, and its signal goes to one that is
    // running.
    struct timeval period = {0, CHECK_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}

static const char *words_for(int number) {
    size_t index = 0;
    while (crashes[index].number != number)
        index++;
    return crashes[index].words;
}

static const char *guard(jn_work *work, void *context, const volatile uint32_t *heartbeat) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    // A stack of its own lets the handler outlive a stack overflow.
    char handler_stack[1 << 16];
    stack_t before;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &before);
    guarded.heartbeat = heartbeat;
    guarded.beat_time = -1;
    sigjmp_buf way_out;
    int number = sigsetjmp(way_out, 1);
    if (number == 0) {
        guarded.way_out = &way_out;
        work(context);
    }
    guarded.way_out = NULL;
    sigaltstack(&before, NULL);
    return number ? words_for(number) : NULL;
}

typedef struct Thread {
    pthread_t handle;
    jn_work *work;
    void *context;
} Thread;

static void *run_thread(void *context) {
    const Thread *thread = context;
    thread->work(thread->context);
    return NULL;
}

/// Work for which no thread can be started is done on this one.
static void run_all(jn_work *work, void *const *contexts, uint32_t count) {
    Thread threads[MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    uint32_t started = 0;
    for (; started + 1 < count && started < MAX_THREADS; started++) {
        Thread *thread = &threads[started];
        *thread = (Thread){.work = work, .context = contexts[started]};
        if (pthread_create(&thread->handle, &attributes, run_thread, thread) != 0) break;
    }
    pthread_attr_destroy(&attributes);
    for (uint32_t i = started; i < count; i++)
        work(contexts[i]);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(threads[i].handle, NULL);
}

static void work_in_child(jn_work *work, void *context, size_t size, void *shared) {
    // Ctrl-C is for the parent, and must not look like a crash. The game's own printing is dropped.
    signal(SIGINT, SIG_IGN);
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    work(context);
    memcpy(shared, context, size);
    _exit(0);
}

static void isolate(jn_work *work, void *context, size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared != MAP_FAILED) memcpy(shared, context, size);
    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0) work_in_child(work, context, size, shared);
    if (child < 0) {
        work(context);
    } else {
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
        memcpy(context, shared, size);
    }
    if (shared != MAP_FAILED) munmap(shared, size);
}

const jn_workers_port jn_system_workers = {count_cores, run_all, guard, isolate};
