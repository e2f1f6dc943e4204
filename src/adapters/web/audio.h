/// The parts of the audio port, on Web Audio. They are in library/audio.js.
#ifndef JN_ADAPTERS_WEB_AUDIO_H
#define JN_ADAPTERS_WEB_AUDIO_H

#include "ports/audio.h"

/// Call it once, at the start, so that it is listening for the player's first key, click or tap.
void jn_web_open_audio(void);
/// These two functions give the fields of a `jn_audio_status`, in order.
uint32_t jn_web_poll_audio(double seconds);
uint32_t jn_web_queued_audio(void);
void jn_web_queue_audio(const float *samples, uint32_t frames);

#endif
