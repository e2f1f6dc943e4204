#ifndef JN_ADAPTERS_SDL_CLIPBOARD_H
#define JN_ADAPTERS_SDL_CLIPBOARD_H

/// A network port's `copy_invitation`, for a game that has a window.
void jn_sdl_copy_invitation(void *context, const char *code);

#endif
