/// The window, its GL context and the pace of its frames.
#include "adapters/sdl/controls.h"
#include "adapters/sdl/sdl.h"
#include "adapters/sdl/text_editor.h"

enum { FALLBACK_REFRESH_RATE = 60, HIDDEN_WAIT_MS = 250 };

#ifdef SDL_PLATFORM_WINDOWS
enum { ON_WINDOWS = true };
#else
enum { ON_WINDOWS = false };
#endif

typedef struct Window {
    SDL_Window *handle;
    SDL_GLContext gl;
    bool wants_pointer_lock;
    jn_sdl_text_editor editor;
    SDL_AtomicInt quit_requested;
    char failure[400];
} Window;

static void destroy_window(Window *window) {
    if (window->gl) SDL_GL_DestroyContext(window->gl);
    if (window->handle) SDL_DestroyWindow(window->handle);
    window->gl = NULL;
    window->handle = NULL;
}

static void close_window(void *context) {
    Window *window = context;
    destroy_window(window);
    window->wants_pointer_lock = false;
    SDL_Quit();
}

/// The renderer writes sRGB itself. A driver may give an sRGB window unasked, and OpenGL ES would
/// then encode each pixel a second time.
static void stop_srgb_encoding(void) {
    enum { FRAMEBUFFER_SRGB = 0x8db9 };
    if (!SDL_GL_ExtensionSupported("GL_EXT_sRGB_write_control")) return;
    void (*disable)(unsigned) = (void (*)(unsigned))SDL_GL_GetProcAddress("glDisable");
    if (disable) disable(FRAMEBUFFER_SRGB);
}

/// Windows and X11 measure a window in pixels, so it has to be enlarged by the player's scale
/// setting, as far as the screen has room. Wayland does that itself, and reports a scale of 1.
static float find_window_scale(const jn_window_desc *desc) {
    const float share_of_screen = 0.9f;
    SDL_DisplayID display = SDL_GetPrimaryDisplay();
    SDL_Rect screen;
    if (!SDL_GetDisplayUsableBounds(display, &screen)) return 1;
    float room =
        jn_min((float)screen.w / (float)desc->width, (float)screen.h / (float)desc->height);
    return jn_max(1, jn_min(SDL_GetDisplayContentScale(display), room * share_of_screen));
}

/// The window comes with the context, because the kind of context can decide its pixel format.
static bool create_window(Window *window, const jn_window_desc *desc, SDL_GLProfile profile) {
    destroy_window(window);
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, profile == SDL_GL_CONTEXT_PROFILE_ES ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE |
                            SDL_WINDOW_HIGH_PIXEL_DENSITY;
    // Offscreen frames go to the renderer's own target, so that window can be tiny.
    float scale = find_window_scale(desc);
    int width = desc->offscreen ? 1 : (int)((float)desc->width * scale);
    int height = desc->offscreen ? 1 : (int)((float)desc->height * scale);
    window->handle = SDL_CreateWindow(desc->title, width, height, flags);
    if (window->handle) window->gl = SDL_GL_CreateContext(window->handle);
    if (window->gl) stop_srgb_encoding();
    return window->gl != NULL;
}

static bool create_any_window(Window *window, const jn_window_desc *desc) {
    // Few Windows drivers have OpenGL ES, and those are better tested without it.
    if (!ON_WINDOWS && create_window(window, desc, SDL_GL_CONTEXT_PROFILE_ES)) return true;
    return create_window(window, desc, SDL_GL_CONTEXT_PROFILE_CORE);
}

/// SDL falls back to these drivers when it finds no display.
static bool is_invisible(const char *driver) {
    return SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0 ||
           SDL_strcmp(driver, "evdev") == 0;
}

static bool start_display_driver(void) {
#ifdef SDL_PLATFORM_LINUX
    // Trying Wayland where it cannot be found prints a misleading error.
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY")) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm", SDL_HINT_DEFAULT);
    }
#endif
    // On Windows, SDL cannot see that the program has its own handler for Ctrl-C.
    if (ON_WINDOWS) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return SDL_Init(SDL_INIT_VIDEO);
}

static const char *fail(Window *window, const char *what, const char *why) {
    (void)SDL_snprintf(window->failure, sizeof window->failure, "%s (%s)", what, why);
    close_window(window);
    return window->failure;
}

static const char *open_offscreen(Window *window, const jn_window_desc *desc) {
    // Nothing reads events offscreen, so signals must keep their usual effect.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO)) {
        if (create_any_window(window, desc)) return NULL;
    }

    // The offscreen driver needs EGL. Without EGL, a hidden window on the display is used.
    char cause[200];
    SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
    destroy_window(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    if (start_display_driver()) {
        if (create_any_window(window, desc)) return NULL;
    }
    if (ON_WINDOWS) SDL_strlcpy(cause, SDL_GetError(), sizeof cause); // It has no offscreen driver.
    return fail(window, "cannot draw offscreen with OpenGL ES 3.0 or OpenGL 3.3", cause);
}

static const char *open_window(void *context, const jn_window_desc *desc) {
    Window *window = context;
    if (desc->offscreen) return open_offscreen(window, desc);

    const char *no_display = "there is no display; check DISPLAY or WAYLAND_DISPLAY";
    if (!start_display_driver()) return fail(window, no_display, SDL_GetError());
    if (is_invisible(SDL_GetCurrentVideoDriver())) {
        return fail(window, no_display, "SDL has only an invisible video driver");
    }
    if (!create_any_window(window, desc)) {
        const char *no_gl = ON_WINDOWS ? "OpenGL 3.3 is missing; update the graphics driver"
                                       : "the display offers neither OpenGL ES 3.0 nor OpenGL 3.3";
        return fail(window, no_gl, SDL_GetError());
    }
    // These subsystems are optional, so failures are ignored.
    SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    SDL_GL_SetSwapInterval(1);
    SDL_ShowWindow(window->handle);
    return NULL;
}

static jn_gl_function find_gl_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}

static uint32_t traits(void *context) {
    (void)context;
    return SDL_IsTablet() || SDL_IsTV() ? JN_DEVICE_IS_MOBILE : 0;
}

static double now(void *context) {
    (void)context;
    return (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND;
}

static jn_window_state state(void *context) {
    const Window *window = context;
    return (jn_window_state){
        .fullscreen = (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0,
        .fullscreen_allowed = true,
        .pointer_locked = SDL_GetWindowRelativeMouseMode(window->handle),
        .touch_first = SDL_IsTablet(),
    };
}

static void set_fullscreen(void *context, bool fullscreen) {
    const Window *window = context;
    SDL_SetWindowFullscreen(window->handle, fullscreen);
}

static void want_pointer_lock(void *context, bool wanted) {
    Window *window = context;
    if (wanted != window->wants_pointer_lock)
        SDL_SetWindowRelativeMouseMode(window->handle, wanted);
    window->wants_pointer_lock = wanted;
}

static void edit_text(void *context, jn_text_edit *edit) {
    Window *window = context;
    jn_sdl_edit_text(&window->editor, window->handle, edit);
}

/// As in a browser, Escape frees the pointer and a click takes it back.
static void update_pointer_lock(const Window *window, const SDL_Event *event) {
    if (!window->wants_pointer_lock) return;
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN) {
        SDL_SetWindowRelativeMouseMode(window->handle, true);
    } else if (event->type == SDL_EVENT_KEY_DOWN && event->key.scancode == SDL_SCANCODE_ESCAPE) {
        SDL_SetWindowRelativeMouseMode(window->handle, false);
    }
}

/// False when the player has left.
static bool pump_events(Window *window, const jn_window_listener *listener) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_EVENT_QUIT) return false;
        if (jn_sdl_take_text_event(&window->editor, &event)) continue;
        update_pointer_lock(window, &event);
        jn_sdl_report_input(window->handle, &event, listener);
    }
    return !SDL_GetAtomicInt(&window->quit_requested);
}

static void request_quit(void *context) {
    Window *window = context;
    SDL_SetAtomicInt(&window->quit_requested, 1);
}

static bool is_hidden(const Window *window) {
    SDL_WindowFlags hidden = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED;
    return (SDL_GetWindowFlags(window->handle) & hidden) != 0;
}

/// Some drivers refuse vsync, and some accept it and then never wait. With vsync the sleep ends a
/// little early, so that it never makes a frame miss the refresh.
static void limit_frame_rate(const Window *window, Uint64 frame_start) {
    const SDL_DisplayMode *mode =
        SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->handle));
    double rate = mode && mode->refresh_rate > 0 ? mode->refresh_rate : FALLBACK_REFRESH_RATE;
    int interval = 0;
    bool synchronised = SDL_GL_GetSwapInterval(&interval) && interval != 0;
    Uint64 shortest = (Uint64)((synchronised ? 0.5 : 1.0) * SDL_NS_PER_SECOND / rate);
    Uint64 spent = SDL_GetTicksNS() - frame_start;
    if (spent < shortest) SDL_DelayNS(shortest - spent);
}

static void run(void *context, const jn_window_listener *listener) {
    Window *window = context;
    jn_sdl_report_layout(listener);
    Uint64 last_frame = SDL_GetTicksNS();
    bool was_hidden = false;
    while (pump_events(window, listener)) {
        int width = 0;
        int height = 0;
        SDL_GetWindowSizeInPixels(window->handle, &width, &height);
        if (is_hidden(window) || width <= 0 || height <= 0) {
            if (!was_hidden) listener->suspend(listener->context);
            SDL_WaitEventTimeout(NULL, HIDDEN_WAIT_MS);
            was_hidden = true;
            continue;
        }
        Uint64 frame_start = SDL_GetTicksNS();
        if (was_hidden) last_frame = frame_start;
        was_hidden = false;
        double seconds = (double)(frame_start - last_frame) / SDL_NS_PER_SECOND;
        last_frame = frame_start;
        if (!listener->frame(listener->context, seconds, width, height)) return;
        SDL_GL_SwapWindow(window->handle);
        limit_frame_rate(window, frame_start);
    }
}

jn_window_port jn_sdl_window(void) {
    static Window window;
    return (jn_window_port){
        .context = &window,
        .open = open_window,
        .find_gl_function = find_gl_function,
        .traits = traits,
        .now = now,
        .run = run,
        .close = close_window,
        .request_quit = request_quit,
        .state = state,
        .set_fullscreen = set_fullscreen,
        .want_pointer_lock = want_pointer_lock,
        .edit_text = edit_text,
    };
}
