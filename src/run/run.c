#include "run/run.h"

#include "run/replay/start.h"
#include "run/save/saves.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/state/dump.h"
#include "view/controls/controls.h"

#include <string.h>

#pragma weak jn_read_start // Any game of several players has linked it.

static void note_outcome(jn_run *run, jn_outcome outcome, const char *message) {
    if (run->outcome == JN_PASSED) jn_append(&run->first_failure, "%s", message);
    if (outcome > run->outcome) run->outcome = outcome;
}

void jn_fail_run(jn_run *run, jn_outcome outcome, jn_string *message) {
    const char *text = message->failed ? "there is not enough memory" : jn_string_text(message);
    note_outcome(run, outcome, text);
    jn_report_failure(&run->reporter, text);
    jn_string_free(message);
}

static void on_error(void *context, jn_error error) {
    jn_run *run = context;
    bool is_bad_input = error.code == JN_ERR_BAD_FILE || error.code == JN_ERR_BAD_ASSET;
    run->halted |= error.code != JN_ERR_BAD_ASSET;
    note_outcome(run, is_bad_input ? JN_BAD_INPUT : JN_FAILED, error.message);
    jn_report_error(&run->reporter, error.message);
}

static bool is_checkpoint(const jn_run *run) {
    const jn_sim *sim = &run->scene->sim;
    if (run->desc.hash_interval) return sim->tick % run->desc.hash_interval == 0;
    return sim->tick % JN_TICKS_PER_SECOND == 0 && jn_sim_bytes(sim) <= JN_MAX_CHECKPOINT_BYTES;
}

static bool open_replay_body(jn_run *run, jn_scene *scene, jn_string *problem) {
    if (!jn_check_replay_body(&run->replay, scene, problem)) return false;
    if (&jn_read_start == NULL || scene->seat_count == 1) return true;
    return jn_read_start(scene, &run->replay, problem);
}

static bool open_scene(jn_run *run, jn_string *problem) {
    const jn_run_desc *desc = &run->desc;
    const char *name = desc->scene;
    uint32_t seed = desc->seed;
    jn_session_desc session = {.physics = desc->physics,
                               .files = desc->files,
                               .context = run,
                               .on_error = on_error,
                               .players = desc->players};
    if (!desc->replay_text && !desc->monkey) session.storage = desc->storage;
    if (desc->replay_text) {
        run->replay = (jn_replay){
            .path = desc->replay_path, .text = desc->replay_text, .size = desc->replay_size};
        if (!jn_open_replay(&run->replay, desc->game, problem)) return false;
        name = run->replay.start.name[0] ? run->replay.start.name : NULL;
        seed = run->replay.start.seed;
        run->cursor.mark = run->replay.body;
        session.replay_header =
            (jn_file){desc->replay_path, desc->replay_text, run->replay.body.offset};
    }
    jn_scene *scene = jn_open_session(desc->game, &session);
    if (!scene) return false;
    if (!desc->replay_text) jn_seat_local_players(scene);
    bool fits = !desc->replay_text || open_replay_body(run, scene, problem);
    if (fits && jn_enter_session(scene, name, seed)) {
        run->scene = scene;
        run->recorded_ticks = scene->sim.tick;
        return true;
    }
    jn_destroy_scene(scene);
    return false;
}

void jn_restart_recording(jn_run *run) {
    const jn_scene *scene = run->scene;
    run->recording.spool = run->desc.spool;
    const jn_saves *saves = scene->sim.online ? NULL : jn_saves_of(scene);
    jn_begin_recording(&run->recording, scene, run->desc.build, saves ? &saves->replay_lines : NULL,
                       &jn_session_of(scene)->start_lines);
    if (is_checkpoint(run)) jn_record_hash(&run->recording, scene->sim.tick, jn_hash(scene));
}

bool jn_start_run(jn_run *run, const jn_run_desc *desc) {
    *run = (jn_run){.desc = *desc, .reporter = {.report = desc->report, .context = desc->context}};
    for (uint32_t seat = 0; seat < JN_MAX_PLAYERS; seat++)
        run->monkeys[seat] = jn_make_monkey(desc->monkey_seed, seat);
    jn_string problem = {0};
    if (!open_scene(run, &problem)) {
        if (problem.bytes.count) jn_fail_run(run, JN_BAD_INPUT, &problem);
        run->outcome = JN_BAD_INPUT;
        return false;
    }
    if (desc->record) jn_restart_recording(run);
    if (desc->restamp) jn_restamp_header(&run->restamper, &run->replay, desc->build);
    if (desc->replay_text) jn_verify_tick(run);
    return true;
}

void jn_stop_run(jn_run *run) {
    jn_close_reporter(&run->reporter);
    jn_destroy_scene(run->scene);
    run->scene = NULL;
    jn_string_free(&run->first_failure);
    jn_string_free(&run->restamper.text);
    jn_string_free(&run->recording.tail);
}

void jn_take_local_inputs(jn_run *run, jn_input *inputs) {
    const jn_scene *scene = run->scene;
    if (!run->desc.monkey) {
        jn_latch_inputs(run->scene, inputs);
        return;
    }
    jn_hold_inputs(inputs, scene->seat_count);
    for (uint32_t i = 0; i < scene->seat_count; i++) {
        if (scene->seat_count == 1 || inputs[i].taken)
            jn_monkey_input(&run->monkeys[i], scene, &inputs[i]);
    }
}

static void take_inputs(jn_run *run, jn_input *inputs) {
    if (jn_is_replaying(run)) {
        jn_skip_waiting_input(run->scene);
        jn_replay_inputs(&run->replay, run->cursor, run->scene, inputs);
        return;
    }
    jn_copy_inputs(run->scene, inputs);
    jn_take_local_inputs(run, inputs);
}

static void check_finite(jn_run *run) {
    jn_string message = {0};
    jn_append(&message, "by tick %u, ", run->scene->sim.tick);
    if (jn_append_non_finite(&message, run->scene)) {
        run->halted = true;
        jn_fail_run(run, JN_FAILED, &message);
    }
    jn_string_free(&message);
}

void jn_advance_run(jn_run *run) {
    jn_scene *scene = run->scene;
    bool replaying = jn_is_replaying(run);
    jn_input inputs[JN_MAX_PLAYERS];
    take_inputs(run, inputs);
    // The input is written first, so that the recording holds it even if the tick crashes.
    if (run->desc.record) jn_record_input(&run->recording, scene, inputs);
    run->recorded_ticks = scene->sim.tick + 1;

    if (run->desc.check) {
        jn_run_tick_twice(run, inputs);
    } else {
        jn_advance_scene(scene, inputs);
    }

    uint32_t tick = scene->sim.tick;
    if (run->desc.record && is_checkpoint(run))
        jn_record_hash(&run->recording, tick, jn_hash(scene));
    if (replaying) jn_verify_tick(run);
    // A resumed run is the player's own, so after a rewind the controls play, and not the file.
    if (run->desc.input_only && !jn_is_replaying(run)) run->replay.text = NULL;
    if (run->desc.monkey) jn_monkey_observe(&run->monkeys[0], scene);
    if ((run->desc.monkey || run->desc.check) && tick % JN_TICKS_PER_SECOND == 0) check_finite(run);
}

void jn_append_recording(jn_string *out, const jn_run *run) {
    const jn_scene *scene = run->scene;
    uint32_t ticks = run->recording.playable_ticks;
    jn_append_playable_text(out, &run->recording);
    bool settled = scene->phase == JN_PHASE_IDLE && scene->sim.tick == ticks &&
                   !jn_loads_of(&scene->sim)->mid_way;
    if (settled && !is_checkpoint(run)) jn_write_hash(out, ticks, jn_hash(scene));
    jn_append(out, "%u end\n", ticks);
}
