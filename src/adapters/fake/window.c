#include "adapters/fake/fake.h"

static const char *open_window(void *context, const jn_window_desc *desc) {
    (void)context, (void)desc;
    return NULL;
}

static jn_gl_function find_gl_function(const char *name) {
    (void)name;
    return NULL;
}

static uint32_t traits(void *context) {
    (void)context;
    return JN_DEVICE_IS_AUTOMATED;
}

static double now(void *context) {
    const jn_fake_window *window = context;
    return window->now;
}

static void run(void *context, const jn_window_listener *listener) {
    jn_fake_window *window = context;
    window->listener = *listener;
}

static void close_window(void *context) {
    jn_fake_window *window = context;
    window->listener = (jn_window_listener){0};
}

/// It grants no request, as some pages do not.
static jn_window_state state(void *context) {
    const jn_fake_window *window = context;
    return window->state;
}

static void deny(void *context, bool wanted) {
    (void)context, (void)wanted;
}

jn_window_port jn_fake_window_port(jn_fake_window *window) {
    return (jn_window_port){
        .context = window,
        .open = open_window,
        .find_gl_function = find_gl_function,
        .traits = traits,
        .now = now,
        .run = run,
        .close = close_window,
        .state = state,
        .set_fullscreen = deny,
        .want_pointer_lock = deny,
    };
}
