/// Threads, and a way to outlive a game that crashes, for searching and shrinking.
#ifndef JN_PORTS_WORKERS_H
#define JN_PORTS_WORKERS_H

#include <stddef.h>
#include <stdint.h>

typedef void jn_work(void *context);

typedef struct jn_workers_port {
    uint32_t (*count_cores)(void);
    /// Calls `work` on each of the contexts, side by side if it can, and waits for them all.
    void (*run_all)(jn_work *work, void *const *contexts, uint32_t count);
    /// Calls `work`. Returns NULL; or if that crashed, how, as in "a segmentation fault". Some
    /// systems also end work whose `heartbeat` stands still for seconds, and return `JN_HANG`.
    const char *(*guard)(jn_work *work, void *context, const volatile uint32_t *heartbeat);
    /// Calls `work` in a copy of the program, of whose changes only the `size` bytes of the context
    /// come back; nothing does if the copy dies. A system that has no such copies just calls it.
    void (*isolate)(jn_work *work, void *context, size_t size);
} jn_workers_port;

#define JN_HANG "an endless loop"

#endif
