/// The window port: a GL context, the player's controls, and the pace of frames.
#ifndef JN_PORTS_WINDOW_H
#define JN_PORTS_WINDOW_H

#include <jounce/input.h>

#include "ports/text_edit.h"

typedef enum jn_touch_phase {
    JN_TOUCH_BEGAN,
    JN_TOUCH_MOVED,
    JN_TOUCH_ENDED,
    JN_TOUCH_CANCELLED,
} jn_touch_phase;

/// What a window tells the app, as it happens.
typedef struct jn_window_listener {
    void *context;
    /// A key or a mouse button (0 or 1). For mouse movement, the amount moved.
    void (*control)(void *context, jn_control control, float value);
    /// From (0, 0) at the top left of the picture to (1, 1).
    void (*pointer)(void *context, jn_vec2 position);
    /// A finger, which keeps its number while it is down. It is never also reported as the mouse.
    void (*touch)(void *context, uint32_t finger, jn_touch_phase phase, jn_vec2 position);
    /// What the player's layout prints on a key, in UTF-8.
    void (*key_label)(void *context, jn_control key, const char *label);
    /// Every press is cancelled. If focus was lost, a tap of `JN_FOCUS_LOST` follows.
    void (*release_all)(void *context);
    /// Draw a frame of this many pixels. `seconds` leaves out any time spent hidden. Returns false
    /// to stop.
    bool (*frame)(void *context, double seconds, int width, int height);
    /// The window has been hidden or is closing, so there may never be another frame.
    void (*suspend)(void *context);
    /// A gamepad's button, trigger or stick. `pad` is not 0, and lasts while it is plugged in.
    void (*pad)(void *context, uint32_t pad, jn_control control, float value);
    /// A gamepad has come or gone. One that goes need not report that its controls are at rest.
    void (*plug)(void *context, uint32_t pad, bool plugged);
} jn_window_listener;

typedef struct jn_window_desc {
    const char *title;
    int width;
    int height;
    bool offscreen; ///< Only a GL context is wanted; it needs no display.
} jn_window_desc;

typedef struct jn_window_state {
    bool fullscreen;
    bool fullscreen_allowed;
    bool pointer_locked;
    bool touch_first; ///< A touch screen is the main way to point, as on a phone.
    bool prefers_reduced_motion;
} jn_window_state;

typedef void (*jn_gl_function)(void);

typedef enum jn_device_trait {
    JN_DEVICE_IS_MOBILE = 1,
    JN_DEVICE_HAS_NO_GPU = 2,
    JN_DEVICE_IS_AUTOMATED = 4, ///< A test drives it.
} jn_device_trait;

typedef struct jn_window_port {
    void *context;
    /// Makes a GL context current. Returns NULL, or the cause of failure.
    const char *(*open)(void *context, const jn_window_desc *desc);
    jn_gl_function (*find_gl_function)(const char *name);
    /// The `jn_device_trait`s that are known to hold, once the window is open.
    uint32_t (*traits)(void *context);
    /// Seconds on a steady clock, for measuring.
    double (*now)(void *context);
    /// Returns when the player has left; or at once in a browser, where frames then go on.
    void (*run)(void *context, const jn_window_listener *listener);
    void (*close)(void *context);
    /// Has `run` return as if the player had closed the window. It is safe in a signal handler, and
    /// NULL in a browser.
    void (*request_quit)(void *context);

    jn_window_state (*state)(void *context);
    /// These two are requests, which may be granted later or never.
    void (*set_fullscreen)(void *context, bool fullscreen);
    /// Called after every frame. While it is wanted, a click takes back a lock that was lost.
    void (*want_pointer_lock)(void *context, bool wanted);
    /// Optional: opens an editor or brings it and `edit` into step; with NULL, closes it. Keys that
    /// go down while it is open are not reported. Called before and after every frame, and within a
    /// tap that opens a field, since a phone may show its keyboard only then.
    void (*edit_text)(void *context, jn_text_edit *edit);
} jn_window_port;

#endif
