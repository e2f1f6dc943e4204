/// Rewinding and seeking: snapshots along a recorded run, and the recording to fill in between.
#ifndef JN_RUN_TIMELINE_H
#define JN_RUN_TIMELINE_H

#include "run/run.h"

/// When either runs out, every other keyframe is dropped, so that memory is bounded and the whole
/// run can still be reached. The first is kept whatever its size.
enum { JN_MAX_KEYFRAMES = 64, JN_MAX_KEYFRAME_BYTES = 64 << 20 };

typedef struct jn_keyframe {
    jn_snapshot *snapshot;
    uint32_t tick;
    size_t recorded; ///< The size of the recording at that tick.
    size_t bytes;
} jn_keyframe;

typedef struct jn_timeline {
    jn_run *run;
    jn_keyframe keyframes[JN_MAX_KEYFRAMES];
    uint32_t count;
    uint32_t spacing;
    size_t recorded; ///< After a seek, the size of the recording at the current tick.
} jn_timeline;

/// For a run that records, and has just started.
void jn_start_timeline(jn_timeline *timeline, jn_run *run);
void jn_stop_timeline(jn_timeline *timeline);
/// Goes to any tick up to the run's `recorded_ticks`, and keeps the ticks after it. It stops
/// short of a tick that waits for a download.
void jn_seek(jn_timeline *timeline, uint32_t tick);
/// Hands the run to the controls, as if the rest of its replay had been played and then rewound.
/// None of those ticks runs until a seek goes there. For a run that has not been rewound.
void jn_make_replay_the_future(jn_timeline *timeline);
/// Advances the run. After a seek, this first discards the later part of the recording.
void jn_advance_timeline(jn_timeline *timeline);

#endif
