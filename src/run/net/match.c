#include "run/net/match.h"

#include "sim/loads/assets.h"
#include "view/controls/players.h"
#include "view/present.h"

#include <math.h>

enum {
    /// Ticks further behind than this make no sounds or particles.
    LIVE_TICKS = 30,
    TRIM_STEP_BYTES = 64 << 10,
};
/// What a frame may spend on catching up.
static const double catch_up_seconds = 0.2;

static double now(const jn_match *match) {
    return match->link->net.now(match->link->net.context);
}

static uint32_t check_index(const jn_match *match, uint32_t tick) {
    uint32_t interval = match->desc.check_interval;
    return tick / interval % (JN_CHECKED_TICKS / interval);
}

const jn_check *jn_find_check(const jn_match *match, uint32_t tick) {
    const jn_check *check = &match->checks[check_index(match, tick)];
    return check->snapshot && check->tick == tick && tick <= match->confirmed.tick ? check : NULL;
}

static void take_check(jn_match *match) {
    jn_scene *scene = match->run->scene;
    uint32_t tick = scene->sim.tick;
    if (tick % match->desc.check_interval != 0) return;
    jn_check *check = &match->checks[check_index(match, tick)];
    if (match->keeps_checks && check->snapshot && check->tick != tick) return;
    // Even if none takes its place, since it may be of a guess at this same tick.
    jn_destroy_snapshot(check->snapshot);
    *check = (jn_check){.tick = tick};
    if (tick + JN_CHECKED_TICKS <= match->link->log.confirmed) return; // No one would compare it.
    check->hash = jn_hash(scene);
    check->snapshot = jn_create_snapshot(scene);
}

static void note_switch(jn_match *match) {
    const jn_scene *scene = match->run->scene;
    jn_session *session = jn_session_of(scene);
    if (match->switch_tick >= scene->sim.tick) match->switch_tick = 0; // It has been rolled back.
    if (session->start_tick != scene->sim.tick) return;
    session->start_tick = UINT32_MAX;
    match->switch_tick = scene->sim.tick;
    jn_writer address = JN_WRITER(JN_SCENE_NAME_SIZE + 16);
    jn_put_text(&address, scene->sim.address.name);
    jn_put_number(&address, scene->sim.address.seed);
    jn_string_truncate(&match->switch_start, 0);
    jn_append_bytes(&match->switch_start, (const char *)address.bytes, address.size);
    jn_append(&match->switch_start, "%s", jn_string_text(&session->start_lines));
    match->switch_start.failed |= session->start_lines.failed;
}

/// Any run of a tick may turn out to be its last, so each leaves what its confirmation will need.
static void after_tick(void *context) {
    jn_match *match = context;
    match->ticks_run++;
    take_check(match);
    note_switch(match);
}

static void report_check(jn_match *match) {
    uint32_t tick = match->confirmed.tick;
    if (!jn_find_check(match, tick)) return;
    jn_check *check = &match->checks[check_index(match, tick)];
    check->offset = match->confirmed.offset;
    jn_writer out = jn_begin_link_message(match->link, JN_HASH);
    jn_put_number(&out, tick);
    jn_put_u64(&out, check->hash);
    if (match->link->phase == JN_LINKED) jn_send_reliably(match->link, &out);
}

static void offer_checkpoint(jn_match *match) {
    const jn_string *start = &match->switch_start;
    bool is_recent = match->switch_tick + JN_CHECKED_TICKS > match->link->log.confirmed;
    if (match->switch_tick != match->confirmed.tick || start->failed || !is_recent) return;
    jn_writer out = jn_begin_link_message(match->link, JN_CHECKPOINT);
    jn_put_number(&out, match->confirmed.tick);
    jn_put_number(&out, match->confirmed.offset);
    jn_put_raw(&out, start->bytes.items, start->bytes.count);
    if (out.size <= JN_MAX_START_BYTES && match->link->phase == JN_LINKED)
        jn_send_reliably(match->link, &out);
}

void jn_begin_match(jn_match *match, const jn_match_desc *desc, jn_run *run, jn_relay_link *link,
                    uint32_t offset) {
    jn_scene *scene = run->scene;
    *match = (jn_match){
        .desc = *desc,
        .run = run,
        .link = link,
        .rollback = {.scene = scene, .after_tick = after_tick, .context = match},
        .confirmed = {.tick = scene->sim.tick, .offset = offset},
        .input_tick = scene->sim.tick,
    };
    if (!desc->check_interval) match->desc.check_interval = JN_CHECK_INTERVAL;
    jn_copy_inputs(scene, match->confirmed.inputs);
    take_check(match);
    report_check(match);
}

void jn_end_match(jn_match *match) {
    jn_free_rollback(&match->rollback);
    for (size_t i = 0; i < JN_LENGTH(match->checks); i++)
        jn_destroy_snapshot(match->checks[i].snapshot);
    jn_string_free(&match->switch_start);
    memset(match->checks, 0, sizeof match->checks);
}

/// Walks through the ticks after the last confirmed one.
typedef struct Guess {
    jn_log_cursor cursor;
    jn_bytes own_changes;
} Guess;

static void guess_next_tick(const jn_match *match, Guess *guess) {
    const jn_scene *scene = match->run->scene;
    jn_log_cursor *cursor = &guess->cursor;
    if (++cursor->tick <= match->link->log.confirmed) {
        jn_read_logged_tick(scene, &match->link->log, &cursor->offset, cursor->tick,
                            cursor->inputs);
        return;
    }
    jn_hold_inputs(cursor->inputs, scene->seat_count);
    uint32_t edges = 0;
    jn_change change;
    while (jn_take_due_change(&guess->own_changes, cursor->tick, &edges, &change)) {
        int8_t seat = jn_presentation_of(scene)->local_seats[change.player];
        if (seat >= 0) jn_apply_change(scene, &cursor->inputs[seat], change.data);
    }
}

/// Moves past a tick that has been run with the input that the log has for it.
static void confirm_next_tick(jn_match *match) {
    jn_run *run = match->run;
    jn_log_cursor *cursor = &match->confirmed;
    jn_input last[JN_MAX_PLAYERS];
    memcpy(last, cursor->inputs, run->scene->seat_count * sizeof *last);
    cursor->tick++;
    match->known_seats &= ~jn_read_logged_tick(run->scene, &match->link->log, &cursor->offset,
                                               cursor->tick, cursor->inputs);
    if (run->desc.record)
        jn_record_tick(&run->recording, run->scene, cursor->tick, last, cursor->inputs);
    run->recorded_ticks = cursor->tick;
    const jn_check *check = jn_find_check(match, cursor->tick);
    if (check && run->desc.record) jn_record_hash(&run->recording, cursor->tick, check->hash);
    report_check(match);
    offer_checkpoint(match);
}

static bool roll_back(jn_match *match, uint32_t tick) {
    jn_scene *scene = match->run->scene;
    const jn_players *players = jn_presentation_of(scene)->players;
    uint32_t depth = scene->sim.tick + 1 - tick;
    match->stats.rollbacks++;
    match->stats.rolled_back += depth;
    if (depth > match->stats.deepest) match->stats.deepest = depth;
    bool is_shown = jn_presentation_of(scene)->live;
    if (is_shown && players->before_rollback) players->before_rollback(scene);
    bool is_final = tick <= match->link->log.confirmed;
    bool is_done = is_final ? jn_roll_back_and_confirm(&match->rollback, tick)
                            : jn_roll_back(&match->rollback, tick);
    if (is_shown && players->after_rollback) players->after_rollback(scene);
    return is_done;
}

/// Brings the ticks that have been run into line with what is known now. False if memory runs out.
static bool correct_ticks(jn_match *match, Guess *guess) {
    uint32_t latest = match->run->scene->sim.tick;
    uint32_t first_wrong = 0;
    while (guess->cursor.tick < latest) {
        guess_next_tick(match, guess);
        bool was_wrong =
            jn_correct_input(&match->rollback, guess->cursor.tick, guess->cursor.inputs);
        if (was_wrong && !first_wrong) first_wrong = guess->cursor.tick;
    }
    if (first_wrong && !roll_back(match, first_wrong)) return false;
    while (match->confirmed.tick < latest && match->confirmed.tick < match->link->log.confirmed)
        confirm_next_tick(match);
    jn_confirm_ticks(&match->rollback, match->confirmed.tick);
    return true;
}

static void run_confirmed_ticks(jn_match *match, Guess *guess, uint32_t goal) {
    jn_scene *scene = match->run->scene;
    jn_presentation *presentation = jn_presentation_of(scene);
    uint32_t last = goal < match->link->log.confirmed ? goal : match->link->log.confirmed;
    bool live = presentation->live;
    double deadline = now(match) + catch_up_seconds;
    while (scene->sim.tick < last && !scene->broken && now(match) < deadline) {
        presentation->live = live && goal - scene->sim.tick <= LIVE_TICKS;
        guess_next_tick(match, guess);
        jn_advance_scene(scene, guess->cursor.inputs);
        after_tick(match);
        confirm_next_tick(match);
    }
    presentation->live = live;
    match->ticks_behind = last > scene->sim.tick ? last - scene->sim.tick : 0;
}

static void predict_ticks(jn_match *match, Guess *guess, uint32_t goal) {
    const jn_scene *scene = match->run->scene;
    uint32_t limit = jn_prediction_limit(&match->link->timing);
    while (scene->sim.tick < goal && match->rollback.count < limit && !scene->broken) {
        guess_next_tick(match, guess);
        if (!jn_advance_unconfirmed(&match->rollback, guess->cursor.inputs)) return;
    }
}

static void trim_log(jn_match *match) {
    jn_input_log *log = &match->link->log;
    uint32_t needed = match->confirmed.offset;
    if (needed - log->start < TRIM_STEP_BYTES) return;
    for (size_t i = 0; i < JN_LENGTH(match->checks); i++) {
        const jn_check *check = &match->checks[i];
        if (check->snapshot && check->tick <= match->confirmed.tick && check->offset < needed)
            needed = check->offset;
    }
    JN_DROP_FIRST(&log->bytes, needed - log->start);
    log->start = needed;
}

/// The latest tick that is due to be shown.
static uint32_t due_tick(const jn_match *match) {
    double position = match->link->timing.position;
    uint32_t last =
        match->desc.last_tick < JN_MAX_REPLAY_TICKS ? match->desc.last_tick : JN_MAX_REPLAY_TICKS;
    if (position >= last) return last;
    return position > 0 ? (uint32_t)position : 0;
}

void jn_advance_match(jn_match *match, double seconds) {
    jn_relay_link *link = match->link;
    jn_scene *scene = match->run->scene;
    jn_timing *timing = &link->timing;
    uint32_t was_due = due_tick(match);
    if (match->desc.tick_cost > 0) timing->tick_cost = match->desc.tick_cost;
    if (!match->desc.has_no_delay) jn_choose_delay(timing, link->now);
    if (timing->delay > match->stats.longest_delay) match->stats.longest_delay = timing->delay;
    jn_pace_match(timing, link->now, seconds, link->first_clock);
    uint32_t goal = due_tick(match);
    if (timing->position > 0) jn_send_local_input(match, goal + timing->delay);
    jn_send_input(link);

    double started = now(match);
    match->ticks_run = 0;
    Guess guess = {match->confirmed, jn_bytes_of(&link->outbox.changes)};
    if (!correct_ticks(match, &guess)) {
        scene->broken = true;
        return;
    }
    run_confirmed_ticks(match, &guess, goal);
    if (match->ticks_behind == 0) predict_ticks(match, &guess, goal);
    jn_time_ticks(timing, now(match) - started, match->ticks_run);
    trim_log(match);

    if (match->ticks_behind > 0 || scene->sim.tick >= goal || was_due == 0) return;
    match->stats.stalled_ticks += goal - (was_due > scene->sim.tick ? was_due : scene->sim.tick);
}

float jn_match_blend(const jn_match *match) {
    double ahead = match->link->timing.position - match->run->scene->sim.tick;
    return jn_clamp((float)ahead, 0, 1);
}
