/// Turns SDL's input events into controls.
#ifndef JN_ADAPTERS_SDL_CONTROLS_H
#define JN_ADAPTERS_SDL_CONTROLS_H

#include "ports/window.h"

#include <SDL3/SDL.h>

/// Also opens and closes gamepads as they come and go. Other events are ignored.
void jn_sdl_report_input(SDL_Window *window, const SDL_Event *event,
                         const jn_window_listener *listener);
/// Reports the keyboard layout: the label of each letter and punctuation key.
void jn_sdl_report_layout(const jn_window_listener *listener);

#endif
