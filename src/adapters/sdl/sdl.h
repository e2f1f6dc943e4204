/// The desktop's window, keyboard, mouse and gamepads, through SDL3.
#ifndef JN_ADAPTERS_SDL_H
#define JN_ADAPTERS_SDL_H

#include "ports/window.h"

/// A process has one window. Its context is OpenGL ES 3.0, or failing that OpenGL 3.3 core. On
/// Windows it is always the latter.
jn_window_port jn_sdl_window(void);

#endif
