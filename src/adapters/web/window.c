/// The C half of the browser's window; library/ has the other.
#include "adapters/web/web.h"

#include <emscripten.h>

// In library/window.js, as are the functions of web.h that this file lacks.
bool jn_web_create_context(void);
uint32_t jn_web_device_traits(void);
void jn_web_start_frames(void);
void jn_web_stop_frames(void);

// In library/modes.js.
bool jn_web_is_fullscreen(void);
bool jn_web_allows_fullscreen(void);
bool jn_web_is_pointer_locked(void);
bool jn_web_is_touch_first(void);
bool jn_web_prefers_reduced_motion(void);
void jn_web_set_fullscreen(bool fullscreen);
void jn_web_want_pointer_lock(bool wanted);

// Called from library/.
EMSCRIPTEN_KEEPALIVE void jn_web_report_touch(uint32_t finger, jn_touch_phase phase, float x,
                                              float y);
EMSCRIPTEN_KEEPALIVE void jn_web_report_key_label(jn_control key, const char *label);
EMSCRIPTEN_KEEPALIVE void jn_web_report_control(jn_control control, float value);
EMSCRIPTEN_KEEPALIVE void jn_web_report_pad(uint32_t pad, jn_control control, float value);
EMSCRIPTEN_KEEPALIVE void jn_web_report_plug(uint32_t pad, bool plugged);
EMSCRIPTEN_KEEPALIVE void jn_web_report_pointer(float x, float y);
EMSCRIPTEN_KEEPALIVE void jn_web_report_release(void);
EMSCRIPTEN_KEEPALIVE bool jn_web_report_frame(double seconds, int width, int height);
EMSCRIPTEN_KEEPALIVE void jn_web_report_suspend(void);
EMSCRIPTEN_KEEPALIVE void jn_web_report_restored(void);

// library/input.js has these numbers written out.
_Static_assert(JN_MOUSE_LEFT == 256 && JN_PAD_SOUTH == 272 && JN_PAD_LEFT_X == 288 &&
                   JN_MOUSE_X == 304 && JN_MOUSE_WHEEL == 308 && JN_FOCUS_LOST == 270 &&
                   JN_TOUCH_CANCELLED == 3,
               "library/input.js must agree with jn_control and jn_touch_phase");

static jn_window_listener listener;
static void (*on_context_restored)(void);

void jn_web_report_control(jn_control control, float value) {
    listener.control(listener.context, control, value);
}

void jn_web_report_pad(uint32_t pad, jn_control control, float value) {
    listener.pad(listener.context, pad, control, value);
}

void jn_web_report_plug(uint32_t pad, bool plugged) {
    listener.plug(listener.context, pad, plugged);
}

void jn_web_report_pointer(float x, float y) {
    listener.pointer(listener.context, (jn_vec2){x, y});
}

void jn_web_report_touch(uint32_t finger, jn_touch_phase phase, float x, float y) {
    listener.touch(listener.context, finger, phase, (jn_vec2){x, y});
}

void jn_web_report_key_label(jn_control key, const char *label) {
    listener.key_label(listener.context, key, label);
}

void jn_web_report_release(void) {
    listener.release_all(listener.context);
}

bool jn_web_report_frame(double seconds, int width, int height) {
    return listener.frame(listener.context, seconds, width, height);
}

void jn_web_report_suspend(void) {
    listener.suspend(listener.context);
}

void jn_web_report_restored(void) {
    if (on_context_restored) on_context_restored();
}

void jn_web_on_context_restored(void (*callback)(void)) {
    on_context_restored = callback;
}

static const char *open_window(void *context, const jn_window_desc *desc) {
    (void)context;
    (void)desc;
    if (jn_web_create_context()) return NULL;
    return "This game needs WebGL 2, which this browser lacks or has turned off. Try another "
           "browser, or turn on hardware acceleration in its settings.";
}

/// GL is linked directly, so there is never anything to look up.
static jn_gl_function find_gl_function(const char *name) {
    (void)name;
    return NULL;
}

static uint32_t traits(void *context) {
    (void)context;
    return jn_web_device_traits();
}

static double now(void *context) {
    (void)context;
    return emscripten_get_now() / 1000;
}

static void run(void *context, const jn_window_listener *new_listener) {
    (void)context;
    listener = *new_listener;
    jn_web_start_frames();
}

static void close_window(void *context) {
    (void)context;
    jn_web_stop_frames();
}

static jn_window_state state(void *context) {
    (void)context;
    return (jn_window_state){
        .fullscreen = jn_web_is_fullscreen(),
        .fullscreen_allowed = jn_web_allows_fullscreen(),
        .pointer_locked = jn_web_is_pointer_locked(),
        .touch_first = jn_web_is_touch_first(),
        .prefers_reduced_motion = jn_web_prefers_reduced_motion(),
    };
}

static void set_fullscreen(void *context, bool fullscreen) {
    (void)context;
    jn_web_set_fullscreen(fullscreen);
}

static void want_pointer_lock(void *context, bool wanted) {
    (void)context;
    jn_web_want_pointer_lock(wanted);
}

jn_window_port jn_web_window(void) {
    return (jn_window_port){
        .open = open_window,
        .find_gl_function = find_gl_function,
        .traits = traits,
        .now = now,
        .run = run,
        .close = close_window,
        .state = state,
        .set_fullscreen = set_fullscreen,
        .want_pointer_lock = want_pointer_lock,
    };
}
