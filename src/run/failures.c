#include "run/failures.h"

#include "base/mix.h"
#include "sim/effects/log.h"

void jn_forget_failures(jn_run *run) {
    run->outcome = JN_PASSED;
    run->halted = false;
    jn_string_free(&run->first_failure);
    if (!run->scene) return;
    run->scene->phase = JN_PHASE_IDLE;
    run->scene->broken = false;
    jn_clear_effects(run->scene->effects);
}

uint64_t jn_digest_failure(const char *message) {
    uint64_t digest = 0;
    while (*message) {
        const char *unsigned_part = *message == '-' ? message + 1 : message;
        if (*unsigned_part >= '0' && *unsigned_part <= '9') {
            message += strspn(message, "0123456789.+-e");
        } else {
            digest = jn_mix(digest, (unsigned char)*message++);
        }
    }
    return digest;
}
