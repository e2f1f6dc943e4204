/// Under Node there is one thread, and a trap is an exception that JavaScript can catch.
#include "app/native/tools/tools.h"

#include <emscripten.h>

static uint32_t count_cores(void) {
    return 1;
}

static void run_all(jn_work *work, void *const *contexts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        work(contexts[i]);
}

void jn_do_work(jn_work *work, void *context);
EMSCRIPTEN_KEEPALIVE void jn_do_work(jn_work *work, void *context) {
    work(context);
}

// clang-format off
EM_JS_DEPS(jn_workers, "$stackSave,$stackRestore")

/// Returns 0, or an index into the crashes below.
EM_JS(int, jn_try_work, (jn_work *work, void *context), {
    const stack = stackSave();
    const printError = err;
    err = () => {};
    try {
        _jn_do_work(work, context);
        return 0;
    } catch (error) {
        stackRestore(stack);
        ABORT = false;
        const causes = ["Aborted", "out of bounds", "call stack size", "by zero"];
        return 2 + causes.findIndex((cause) => String(error.message).includes(cause));
    } finally {
        err = printError;
    }
})
// clang-format on

static const char *guard(jn_work *work, void *context, const volatile uint32_t *heartbeat) {
    static const char *const crashes[] = {
        NULL,
        "a trap",
        "a failed assertion or a call of abort",
        "an access out of bounds",
        "a stack overflow",
        "a division by zero",
    };
    (void)heartbeat;
    return crashes[jn_try_work(work, context)];
}

static void isolate(jn_work *work, void *context, size_t size) {
    (void)size;
    work(context);
}

const jn_workers_port jn_system_workers = {count_cores, run_all, guard, isolate};
