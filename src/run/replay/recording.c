#include "run/replay/recording.h"

#include "sim/input/seats.h"

/// Room for the last hash and the "end" line.
enum { ENDING_BYTES = 64 };

/// The fences keep the compiler from moving the text's changes past the flag's.
static void set_changing(jn_recording *recording, bool changing) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    recording->changing = changing;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

/// Takes the text so far as playable, if a replay may hold it.
static void mark_playable(jn_recording *recording, uint32_t ticks) {
    size_t size = jn_recording_size(recording);
    if (recording->tail.failed) {
        recording->cut_short = "there is not enough memory";
    } else if (size > JN_MAX_REPLAY_BYTES - ENDING_BYTES) {
        recording->cut_short = "a replay may have 256 MiB";
    } else if (ticks > JN_MAX_REPLAY_TICKS) {
        recording->cut_short = "a replay may have 100000000 ticks";
    } else {
        recording->cut_short = NULL;
        recording->playable_size = size;
        recording->playable_ticks = ticks;
    }
}

/// A scene named after a file can have a name that no line of text can hold.
static bool header_reads_back(const jn_string *header, const jn_scene *scene) {
    jn_replay replay = {.path = "", .text = jn_string_text(header), .size = header->bytes.count};
    jn_string problem = {0};
    bool opened = jn_open_replay(&replay, scene->game, &problem);
    jn_string_free(&problem);
    return opened && strcmp(replay.start.name, scene->sim.address.name) == 0;
}

static void append_lines(jn_string *tail, const jn_string *lines) {
    if (!lines) return;
    jn_append_bytes(tail, jn_string_text(lines), lines->bytes.count);
    tail->failed |= lines->failed;
}

void jn_begin_recording(jn_recording *recording, const jn_scene *scene, const char *build,
                        const jn_string *save_lines, const jn_string *start_lines) {
    jn_string *tail = &recording->tail;
    set_changing(recording, true);
    jn_string_truncate(tail, 0);
    recording->spooled = recording->playable_size = 0;
    jn_write_replay_header(tail, scene->game, build, &scene->sim.address);
    append_lines(tail, save_lines);
    append_lines(tail, start_lines);
    if (tail->failed || header_reads_back(tail, scene)) {
        mark_playable(recording, scene->sim.tick);
    } else {
        recording->cut_short = "a replay needs the scene's name as one line of UTF-8";
    }
    set_changing(recording, false);
}

/// Makes room in the tail for the next tick's lines. If the spool fails, the tail grows instead.
static void spool_tail(jn_recording *recording) {
    const jn_spool_port *spool = &recording->spool;
    jn_string *tail = &recording->tail;
    if (!JN_RESERVE(&tail->bytes, 2 * (size_t)JN_RECORDING_TAIL_BYTES)) return;
    if (tail->bytes.count < JN_RECORDING_TAIL_BYTES || !spool->write || tail->failed) return;
    if (!spool->write(spool->context, recording->spooled, tail->bytes.items, tail->bytes.count)) {
        recording->spool.write = NULL;
        return;
    }
    recording->spooled += tail->bytes.count;
    jn_string_truncate(tail, 0);
}

void jn_record_tick(jn_recording *recording, const jn_scene *scene, uint32_t tick,
                    const jn_input *last, const jn_input *inputs) {
    set_changing(recording, true);
    spool_tail(recording);
    for (uint32_t seat = 0; seat < scene->seat_count; seat++)
        jn_write_seat_input(&recording->tail, scene, tick, seat, &last[seat], &inputs[seat]);
    if (recording->playable_size > 0) mark_playable(recording, tick);
    set_changing(recording, false);
}

void jn_record_input(jn_recording *recording, const jn_scene *scene, const jn_input *inputs) {
    jn_input last[JN_MAX_PLAYERS];
    jn_copy_inputs(scene, last);
    jn_record_tick(recording, scene, scene->sim.tick + 1, last, inputs);
}

void jn_record_hash(jn_recording *recording, uint32_t tick, uint64_t hash) {
    set_changing(recording, true);
    jn_write_hash(&recording->tail, tick, hash);
    if (recording->playable_size > 0) mark_playable(recording, tick);
    set_changing(recording, false);
}

void jn_record_ahead(jn_recording *recording, const char *lines, size_t size, uint32_t last_tick) {
    set_changing(recording, true);
    jn_append_bytes(&recording->tail, lines, size);
    if (recording->playable_size > 0) mark_playable(recording, last_tick);
    set_changing(recording, false);
}

static bool read_text(const jn_recording *recording, size_t size, jn_text_sink *sink,
                      void *context) {
    const jn_spool_port *spool = &recording->spool;
    size_t spooled = size < recording->spooled ? size : recording->spooled;
    char piece[4096];
    for (size_t done = 0; done < spooled; done += sizeof piece) {
        size_t left = spooled - done;
        size_t piece_size = left < sizeof piece ? left : sizeof piece;
        if (!spool->read(spool->context, done, piece, piece_size)) return false;
        sink(context, piece, piece_size);
    }
    sink(context, jn_string_text(&recording->tail), size - spooled);
    return true;
}

bool jn_read_playable_text(const jn_recording *recording, jn_text_sink *sink, void *context) {
    // Playing on after a rewind shortens the text just before the next tick is recorded.
    size_t size = jn_recording_size(recording);
    if (recording->playable_size < size) size = recording->playable_size;
    return size > 0 && read_text(recording, size, sink, context);
}

static void append_piece(void *out, const char *bytes, size_t size) {
    jn_append_bytes(out, bytes, size);
}

void jn_append_playable_text(jn_string *out, const jn_recording *recording) {
    if (!jn_read_playable_text(recording, append_piece, out)) out->failed = true;
}

bool jn_unspool_recording(jn_recording *recording) {
    if (recording->tail.failed) return false;
    if (recording->spooled == 0) return true;
    jn_string whole = {0};
    if (!read_text(recording, jn_recording_size(recording), append_piece, &whole) || whole.failed) {
        jn_string_free(&whole);
        return false;
    }
    set_changing(recording, true);
    jn_string_free(&recording->tail);
    recording->tail = whole;
    recording->spooled = 0;
    set_changing(recording, false);
    return true;
}
