#include "assets/sound.h"

#include <stdarg.h>
#include <stdio.h>

bool jn_refuse_sound(jn_decoding *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->problem, sizeof job->problem, format, arguments);
    va_end(arguments);
    return false;
}

bool jn_check_sound_format(jn_decoding *job, uint32_t channels, uint32_t rate, uint64_t frames) {
    if (channels < 1 || channels > 2) {
        return jn_refuse_sound(job, "the sound has %u channels; make it mono or stereo", channels);
    }
    if (rate < JN_SOUND_MIN_RATE || rate > JN_SOUND_MAX_RATE) {
        return jn_refuse_sound(job, "the sound's rate is %u Hz, but must be from %d to %d", rate,
                               JN_SOUND_MIN_RATE, JN_SOUND_MAX_RATE);
    }
    if (frames > (uint64_t)rate * JN_SOUND_MAX_SECONDS) {
        return jn_refuse_sound(job, "the sound is longer than %d seconds", JN_SOUND_MAX_SECONDS);
    }
    if (frames == 0) return jn_refuse_sound(job, "the sound is empty");
    return true;
}
