#include "adapters/sdl/clipboard.h"

#include <SDL3/SDL.h>

void jn_sdl_copy_invitation(void *context, const char *code) {
    (void)context;
    SDL_SetClipboardText(code);
}
