#include "run/timeline.h"

static void thin_out(jn_timeline *timeline) {
    for (uint32_t i = 0; i < timeline->count; i++) {
        if (i % 2) {
            jn_destroy_snapshot(timeline->keyframes[i].snapshot);
        } else {
            timeline->keyframes[i / 2] = timeline->keyframes[i];
        }
    }
    timeline->count = (timeline->count + 1) / 2;
    if (timeline->spacing < JN_MAX_REPLAY_TICKS) timeline->spacing *= 2;
}

static bool has_room_for(const jn_timeline *timeline, size_t bytes) {
    for (uint32_t i = 0; i < timeline->count; i++)
        bytes += timeline->keyframes[i].bytes;
    return timeline->count < JN_MAX_KEYFRAMES && bytes <= JN_MAX_KEYFRAME_BYTES;
}

static void add_keyframe(jn_timeline *timeline) {
    const jn_run *run = timeline->run;
    size_t bytes = jn_sim_bytes(&run->scene->sim);
    if (timeline->count > 0 && timeline->keyframes[0].bytes + bytes > JN_MAX_KEYFRAME_BYTES) return;
    while (timeline->count > 1 && !has_room_for(timeline, bytes))
        thin_out(timeline);
    jn_keyframe keyframe = {jn_create_snapshot(run->scene), jn_tick(run->scene),
                            jn_recording_size(&run->recording), bytes};
    if (keyframe.snapshot) timeline->keyframes[timeline->count++] = keyframe;
}

void jn_start_timeline(jn_timeline *timeline, jn_run *run) {
    *timeline = (jn_timeline){.run = run, .spacing = JN_TICKS_PER_SECOND};
    add_keyframe(timeline);
}

void jn_stop_timeline(jn_timeline *timeline) {
    while (timeline->count)
        jn_destroy_snapshot(timeline->keyframes[--timeline->count].snapshot);
}

void jn_seek(jn_timeline *timeline, uint32_t tick) {
    jn_run *run = timeline->run;
    jn_scene *scene = run->scene;
    if (tick > run->recorded_ticks) tick = run->recorded_ticks;
    if (timeline->count > 0 && tick < timeline->keyframes[0].tick)
        tick = timeline->keyframes[0].tick;
    if (timeline->count == 0 || tick == jn_tick(scene) || !jn_unspool_recording(&run->recording))
        return;

    const jn_keyframe *keyframe = &timeline->keyframes[timeline->count - 1];
    while (keyframe->tick > tick)
        keyframe--;
    bool on_the_way = jn_tick(scene) >= keyframe->tick && jn_tick(scene) < tick;
    if (!on_the_way && !jn_restore(scene, keyframe->snapshot)) return;

    jn_replay recording = {.text = jn_string_text(&run->recording.tail),
                           .size = run->recording.tail.bytes.count};
    jn_replay_cursor cursor = {.mark.offset = on_the_way ? timeline->recorded : keyframe->recorded};
    bool live = jn_presentation_of(scene)->live;
    jn_presentation_of(scene)->live = false;
    while (jn_tick(scene) < tick && jn_prepare_tick(scene)) {
        jn_input inputs[JN_MAX_PLAYERS];
        jn_replay_inputs(&recording, cursor, scene, inputs);
        jn_advance_scene(scene, inputs);
        jn_read_entries(&recording, &cursor, scene, jn_tick(scene), NULL, NULL);
    }
    jn_presentation_of(scene)->live = live;
    timeline->recorded = cursor.mark.offset;
}

static void record_entry(void *context, const jn_entry *entry, const jn_reader *reader) {
    jn_run *run = context;
    if (!jn_entry_is_input(entry->kind)) return;
    size_t start = run->cursor.mark.offset;
    jn_record_ahead(&run->recording, reader->text + start, reader->offset - start, entry->tick);
}

void jn_make_replay_the_future(jn_timeline *timeline) {
    jn_run *run = timeline->run;
    if (jn_is_replaying(run) && timeline->count > 0 && jn_unspool_recording(&run->recording)) {
        uint32_t last_tick = run->replay.last_tick;
        timeline->recorded = jn_recording_size(&run->recording);
        jn_read_entries(&run->replay, &run->cursor, run->scene, last_tick, record_entry, run);
        jn_record_ahead(&run->recording, "", 0, last_tick);
        run->recorded_ticks = last_tick;
    }
    run->replay.text = NULL;
}

static void forget_future(jn_timeline *timeline) {
    jn_run *run = timeline->run;
    uint32_t tick = jn_tick(run->scene);
    while (timeline->keyframes[timeline->count - 1].tick > tick) {
        jn_destroy_snapshot(timeline->keyframes[--timeline->count].snapshot);
    }
    jn_string_truncate(&run->recording.tail, timeline->recorded); // The seek has unspooled it.
    if (!run->replay.text) return;
    run->cursor = (jn_replay_cursor){.mark = run->replay.body};
    jn_read_entries(&run->replay, &run->cursor, run->scene, tick, NULL, NULL);
}

void jn_advance_timeline(jn_timeline *timeline) {
    jn_run *run = timeline->run;
    if (jn_tick(run->scene) < run->recorded_ticks) forget_future(timeline);
    jn_advance_run(run);
    if (timeline->count > 0 && jn_tick(run->scene) % timeline->spacing == 0) add_keyframe(timeline);
}
