/// The desktop's speakers, through SDL3.
#ifndef JN_ADAPTERS_SDL_AUDIO_H
#define JN_ADAPTERS_SDL_AUDIO_H

#include "ports/audio.h"

/// One per process. The first poll opens the device; with no device, the sample rate stays 0.
jn_audio_port jn_sdl_audio(void);
/// Call before closing the window, which shuts SDL down.
void jn_close_sdl_audio(const jn_audio_port *port);

#endif
