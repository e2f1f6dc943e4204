/// The requests that run ticks.
#include "app/remote/remote.h"
#include "run/scripted_mouse.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "view/controls/controls.h"
#include "view/present.h"

static void advance(jn_remote *remote) {
    jn_advance_timeline(&remote->timeline);
    jn_load_all_files(remote->run->scene);
    jn_send_heartbeat(remote);
}

static bool can_advance(const jn_run *run) {
    return jn_is_replaying(run) && !run->halted && !run->scene->broken;
}

/// Makes a replay's body the input of the run's next ticks. The run borrows the text.
static bool take_input_from(jn_remote *remote, const char *text, size_t size) {
    jn_run *run = remote->run;
    jn_replay script = {.path = "", .text = text, .size = size, .players = run->scene->seat_count};
    jn_string problem = {0};
    if (!jn_check_replay_body(&script, run->scene, &problem)) {
        jn_answer_with_text(remote, "refusal", &problem);
        return false;
    }
    run->replay = script;
    run->cursor = (jn_replay_cursor){0};
    return true;
}

typedef struct Goals {
    const jn_scene *scene;
    int count;
    int met;         ///< The index of the first that holds, or -1.
    jn_string unmet; ///< A line for each that does not hold, which says why.
} Goals;

static void check_goal(void *context, const jn_entry *entry, const jn_reader *reader) {
    (void)reader;
    Goals *goals = context;
    if (entry->kind != JN_ENTRY_EXPECT) return;
    bool holds = jn_meets_expectation(goals->scene, &entry->expectation, &goals->unmet);
    if (holds && goals->met < 0) goals->met = goals->count;
    if (!holds) jn_append(&goals->unmet, "\n");
    goals->count++;
}

static void check_goals(Goals *goals, const jn_replay *script) {
    goals->count = 0;
    goals->met = -1;
    jn_string_truncate(&goals->unmet, 0);
    jn_read_entries(script, &(jn_replay_cursor){0}, goals->scene, 0, check_goal, goals);
}

void jn_remote_step(jn_remote *remote) {
    jn_run *run = remote->run;
    const jn_reader *request = &remote->request;
    if (!take_input_from(remote, request->text + request->offset, request->size - request->offset))
        return;
    const jn_replay script = run->replay;
    Goals goals = {.scene = run->scene, .met = -1};
    if (!can_advance(run)) check_goals(&goals, &script);
    while (goals.met < 0 && can_advance(run)) {
        advance(remote);
        check_goals(&goals, &script);
    }
    run->replay.text = NULL;
    jn_append(&remote->answer, ", \"met\": %d", goals.met);
    jn_answer_with_text(remote, "unmet", &goals.unmet);
}

void jn_remote_resume(jn_remote *remote) {
    uint32_t tick;
    if (!jn_read_request_number(remote, 1, JN_MAX_REPLAY_TICKS, &tick)) return;
    // The run may have gone on past an error, so this does too.
    const jn_run *run = remote->run;
    while (jn_tick(run->scene) < tick && jn_is_replaying(run) && !run->scene->broken)
        advance(remote);
    jn_make_replay_the_future(&remote->timeline);
}

void jn_remote_rewind(jn_remote *remote) {
    const jn_run *run = remote->run;
    uint32_t tick;
    if (!jn_read_request_number(remote, 1, jn_tick(run->scene), &tick)) return;
    jn_seek(&remote->timeline, tick);
    jn_load_all_files(run->scene);
}

/// Runs a tick in which one seat has the actions, the pointer and the text of `wanted`.
static void play_one_tick(jn_remote *remote, uint32_t seat, const jn_input *wanted) {
    jn_run *run = remote->run;
    const jn_input *last = jn_input_of(&run->scene->sim, seat);
    jn_input input = *last;
    memcpy(&input, wanted, offsetof(jn_input, name));
    uint32_t tick = jn_tick(run->scene) + 1;
    jn_string lines = {0};
    jn_write_seat_input(&lines, run->scene, tick, seat, last, &input);
    jn_append(&lines, "%u end\n", tick);
    if (take_input_from(remote, jn_string_text(&lines), lines.bytes.count) && can_advance(run))
        advance(remote);
    run->replay.text = NULL;
    jn_string_free(&lines);
}

/// Plays what the mouse has left in the controls, on top of what the seat holds, and then lets go.
static void play_waiting_input(jn_remote *remote, uint32_t seat) {
    jn_scene *scene = remote->run->scene;
    const jn_input held = *jn_input_of(&scene->sim, seat);
    // A replayed tick empties the controls, so all is taken from them first.
    jn_input ticks[16];
    uint32_t count = 0;
    for (bool waiting = true; waiting && count < JN_LENGTH(ticks); count++) {
        waiting = jn_has_waiting_input(scene);
        ticks[count] = jn_latch_input(scene);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t action = 0; action < scene->action_count; action++) {
            if (ticks[i].actions[action] == 0) ticks[i].actions[action] = held.actions[action];
        }
        play_one_tick(remote, seat, &ticks[i]);
    }
}

static bool read_seat(jn_remote *remote, uint32_t *seat) {
    jn_scene *scene = remote->run->scene;
    if (!jn_read_request_number(remote, 1, JN_MAX_PLAYERS, seat)) return false;
    if (*seat < scene->seat_count && jn_seat_taken(scene, (int)*seat)) return true;
    jn_refuse_request(remote, "nobody has seat %u", *seat);
    return false;
}

/// What the mouse cannot do is the caller's mistake, and no error of the game's.
static void finish_with_mouse(jn_remote *remote, uint32_t seat, bool worked) {
    if (worked) {
        play_waiting_input(remote, seat);
        return;
    }
    jn_skip_waiting_input(remote->run->scene);
    remote->run->halted = false;
    jn_answer_with_text(remote, "refusal", &remote->errors);
}

static bool move_to_share(const jn_scripted_mouse *mouse, const char *const *words) {
    double x = 0;
    double y = 0;
    if (jn_parse_number(words[0], &x) || jn_parse_number(words[1], &y)) return false;
    // No frames have been made to move the camera along, so it jumps to its place.
    jn_cut_cameras(jn_stage_of(mouse->scene));
    jn_present_unseen(mouse->scene);
    jn_vec2 size = jn_controls_of(mouse->scene)->hud_size;
    return jn_move_mouse(mouse, (jn_vec2){(float)x * size.x, (float)y * size.y});
}

void jn_remote_click(jn_remote *remote) {
    const jn_reader *request = &remote->request;
    const jn_scripted_mouse mouse = {remote->run->scene, jn_present_unseen, "click"};
    uint32_t seat;
    if (!read_seat(remote, &seat)) return;
    bool is_in_place = request->word_count != 4 || move_to_share(&mouse, &request->words[2]);
    const char *label = request->word_count == 3 ? request->words[2] : NULL;
    finish_with_mouse(remote, seat, is_in_place && jn_click_on(&mouse, label));
}

void jn_remote_type(jn_remote *remote) {
    const jn_reader *request = &remote->request;
    const jn_scripted_mouse mouse = {remote->run->scene, jn_present_unseen, "type"};
    uint32_t seat;
    if (request->word_count != 4) {
        jn_refuse_request(remote, "expected \"type SEAT LABEL TEXT\"");
    } else if (read_seat(remote, &seat)) {
        finish_with_mouse(remote, seat, jn_type_into(&mouse, request->words[2], request->words[3]));
    }
}
