/// Copies a replay as it plays, with this build's name and hashes. All else is kept to the byte.
#ifndef JN_RUN_RESTAMP_H
#define JN_RUN_RESTAMP_H

#include "run/replay/replay.h"

typedef struct jn_restamper {
    jn_string text;
    size_t copied;      ///< How much of the original has been dealt with.
    uint32_t hashed_by; ///< One more than the tick of the last hash written.
} jn_restamper;

void jn_restamp_header(jn_restamper *restamper, const jn_replay *replay, const char *build);
/// For each entry, once its tick has run. The copy is whole after the last.
void jn_restamp_entry(jn_restamper *restamper, const jn_replay *replay, const jn_scene *scene,
                      const jn_entry *entry, const jn_reader *reader);

#endif
