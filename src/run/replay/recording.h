/// The text of a run's replay, of which only the newest part stays in memory.
#ifndef JN_RUN_RECORDING_H
#define JN_RUN_RECORDING_H

#include "ports/spool.h"
#include "run/replay/replay.h"

enum { JN_RECORDING_TAIL_BYTES = 16 << 10 };

typedef struct jn_recording {
    jn_spool_port spool;
    size_t spooled; ///< The bytes that come before the tail.
    jn_string tail; ///< Lines are appended here.

    /// The start of the text that makes a replay once it has an "end" line: whole ticks, within
    /// the limits of a replay. The size is 0 if there is none.
    size_t playable_size;
    uint32_t playable_ticks;
    /// Why the playable part has stopped growing, or NULL. The rest still serves for rewinding.
    const char *cut_short;

    /// While this is set, a signal handler must not read the recording.
    volatile bool changing;
} jn_recording;

static inline size_t jn_recording_size(const jn_recording *recording) {
    return recording->spooled + recording->tail.bytes.count;
}

/// Starts the text afresh, for a scene that has just been entered. The lines of its save and of its
/// start may be NULL.
void jn_begin_recording(jn_recording *recording, const jn_scene *scene, const char *build,
                        const jn_string *save_lines, const jn_string *start_lines);
/// Records the input of the scene's next tick, which counts as recorded from then on.
void jn_record_input(jn_recording *recording, const jn_scene *scene, const jn_input *inputs);
/// The same for any tick after the last that was recorded, whose input was `last`.
void jn_record_tick(jn_recording *recording, const jn_scene *scene, uint32_t tick,
                    const jn_input *last, const jn_input *inputs);
/// Records the hash of the last tick whose input has been recorded.
void jn_record_hash(jn_recording *recording, uint32_t tick, uint64_t hash);
/// Appends lines of input as they are, for ticks up to `last_tick` that have not run.
void jn_record_ahead(jn_recording *recording, const char *lines, size_t size, uint32_t last_tick);
/// Brings the whole text back into the tail, and returns whether it could.
bool jn_unspool_recording(jn_recording *recording);

typedef void jn_text_sink(void *context, const char *bytes, size_t size);
/// Passes the playable part to `sink` in pieces, and returns whether it could read all of it. It is
/// safe in a signal handler.
bool jn_read_playable_text(const jn_recording *recording, jn_text_sink *sink, void *context);
void jn_append_playable_text(jn_string *out, const jn_recording *recording);

#endif
