/// Edits a text field's line with SDL's text input, its input method and the clipboard.
#ifndef JN_ADAPTERS_SDL_TEXT_EDITOR_H
#define JN_ADAPTERS_SDL_TEXT_EDITOR_H

#include "ports/text_edit.h"

#include <SDL3/SDL.h>

/// All zero is closed.
typedef struct jn_sdl_text_editor {
    bool is_open;
    jn_text_edit edit;
} jn_sdl_text_editor;

/// As `edit_text` in `jn_window_port`.
void jn_sdl_edit_text(jn_sdl_text_editor *editor, SDL_Window *window, jn_text_edit *edit);
/// Returns whether the event was the editor's.
bool jn_sdl_take_text_event(jn_sdl_text_editor *editor, const SDL_Event *event);

#endif
