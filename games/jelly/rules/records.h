/// How a level went, and the best that it has ever gone.
#ifndef JELLY_RECORDS_H
#define JELLY_RECORDS_H

#include "progress.h"

JN_STRUCT(Results, (int32_t, ticks), (int32_t, drops), (int32_t, drops_in_level), (bool, has_bonus),
          (Medal, medal));

/// Each best may be from another run. `ticks` is 0 until the level has been finished.
JN_STRUCT(Record, (int32_t, ticks), (int32_t, drops), (bool, has_bonus), (Medal, medal));

typedef struct RecordResult {
    Record state;
    bool fastest;
} RecordResult;

RecordResult record_rule(Record state, Results results);

/// The index of the last unlocked level. Finishing a level unlocks the next.
int32_t furthest_level(const Record *records, int32_t count);

#endif
