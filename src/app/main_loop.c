#include "app/main_loop.h"

#include "app/dev/devtools.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/controls/controls.h"
#include "view/stage/stage.h"

void jn_stop_player(jn_player *player) {
    jn_destroy_devtools(player->devtools);
    player->devtools = NULL;
    player->run = NULL;
}

/// What has been learnt of the player's devices carries over from one run to the next.
static void meet_devices(const jn_player *player, jn_controls *controls) {
    controls->window = player->window.state(player->window.context);
    if (controls->window.touch_first) controls->device = JN_TOUCH;
    if (!player->run) return;
    const jn_controls *earlier = player->run->scene->controls;
    controls->device = earlier->device;
    memmove(controls->key_labels, earlier->key_labels, sizeof controls->key_labels);
}

void jn_start_player(jn_player *player, jn_run *run) {
    meet_devices(player, run->scene->controls);
    jn_stop_player(player);
    player->run = run;
    run->scene->live = true;
    player->pacer = (jn_pacer){0};
    player->speed = 1;
    player->offered_failure = false;
    player->devtools = jn_create_devtools(player);
    if (!player->devtools) player->paused = false; // Nothing could resume it.
}

void jn_advance_player(jn_player *player) {
    jn_run *run = player->run;
    jn_controls *controls = run->scene->controls;
    jn_quantize_ray(jn_ray_through(run->scene, controls->cursor), controls->pointer);
    if (player->devtools) {
        jn_advance_devtools(player->devtools);
    } else {
        jn_advance_run(run);
    }
    if (run->halted && !player->offered_failure && player->offer_replay) {
        player->offered_failure = true;
        player->offer_replay(run, true);
    }
}

void jn_fast_forward(jn_player *player, uint32_t tick) {
    jn_scene *scene = player->run->scene;
    scene->live = false;
    while (jn_tick(scene) < tick && !scene->broken)
        jn_advance_player(player);
    scene->live = true;
}

static double now(const jn_player *player) {
    return player->window.now(player->window.context);
}

/// For the overlay's timings. Reading a browser's clock is not free.
static double stopwatch(const jn_player *player) {
    return player->devtools ? now(player) : 0;
}

void jn_draw_player(jn_player *player, double seconds) {
    // After a stall, animations go on by as much as the ticks did and no more.
    const float longest = JN_MAX_TICKS_PER_FRAME * JN_DT;
    jn_scene *scene = player->run->scene;
    jn_frame_request request = {
        .width = player->width,
        .height = player->height,
        .seconds = jn_clamp((float)seconds, 0, longest),
        .blend = player->paused ? 1 : (float)player->pacer.owed,
        .draw_over = player->devtools ? jn_draw_devtools : NULL,
        .context = player->devtools,
    };
    double start = stopwatch(player);
    const jn_frame *frame = jn_present(scene, &request);
    double presented = stopwatch(player);
    jn_render_complaint complaint = player->renderer.draw(player->renderer.context, frame);
    if (complaint.path)
        jn_reject_asset(scene, complaint.path, complaint.line, "%s", complaint.cause);
    player->timings.present = presented - start;
    player->timings.draw = stopwatch(player) - presented;
}

void jn_draw_still(jn_player *player, double seconds) {
    jn_scene *scene = player->run->scene;
    jn_load_all_files(scene);
    jn_draw_player(player, seconds);
    if (!scene->sim.loads.files_may_be_pending) return;
    // The frame itself has asked for more.
    jn_load_all_files(scene);
    jn_draw_player(player, 0);
}

/// Does pieces of a load until there are no more, or the frame's share of time is used up.
static void load_for_a_while(const jn_player *player, bool (*work)(jn_scene *scene)) {
    const double seconds_while_playing = 0.004;
    const double seconds_while_waiting = 0.03;
    jn_scene *scene = player->run->scene;
    double share = jn_is_held(scene) ? seconds_while_waiting : seconds_while_playing;
    double deadline = now(player) + share;
    bool busy = true;
    while (busy)
        busy = work(scene) && now(player) < deadline;
}

static bool is_over(const jn_player *player) {
    const jn_scene *scene = player->run->scene;
    return scene->broken || jn_tick(scene) >= player->last_tick;
}

static void grant_wishes(const jn_player *player) {
    const jn_window_port *window = &player->window;
    const jn_controls *controls = player->run->scene->controls;
    const jn_input_wishes *wishes = &controls->wishes;
    bool needs_pointer = controls->menu_is_up || controls->device == JN_TOUCH;
    window->want_pointer_lock(window->context, wishes->pointer_lock && !needs_pointer);
    if (wishes->sets_fullscreen) window->set_fullscreen(window->context, wishes->fullscreen);
}

static bool on_frame(void *context, double seconds, int width, int height) {
    jn_player *player = context;
    jn_scene *scene = player->run->scene;
    scene->controls->window = player->window.state(player->window.context);
    double game_seconds = player->paused ? 0 : seconds * player->speed;
    int ticks = jn_pace(&player->pacer, game_seconds);
    double start = stopwatch(player);
    for (int i = 0; i < ticks && !is_over(player); i++) {
        if (jn_is_held(scene)) load_for_a_while(player, jn_work_towards_tick);
        if (jn_is_held(scene)) break;
        jn_advance_player(player);
    }
    if (scene->sim.loads.files_may_be_pending) load_for_a_while(player, jn_load_one_file);
    player->timings.frame = seconds;
    player->timings.ticks = stopwatch(player) - start;
    player->timings.tick_count = ticks;

    player->width = width;
    player->height = height;
    jn_draw_player(player, game_seconds);
    grant_wishes(player);
    if (player->after_frame) player->after_frame(player, seconds);
    return !is_over(player);
}

static void on_control(void *context, jn_control control, float value) {
    jn_player *player = context;
    if (player->devtools && jn_devtools_take(player->devtools, control, value)) return;
    if (control == JN_KEY_F8 && value > 0 && player->offer_replay) {
        player->offer_replay(player->run, false);
    }
    jn_feed_control(player->run->scene, control, value);
}

static void on_pointer(void *context, jn_vec2 position) {
    const jn_player *player = context;
    jn_feed_pointer(player->run->scene, position);
}

static void on_touch(void *context, uint32_t finger, jn_touch_phase phase, jn_vec2 position) {
    const jn_player *player = context;
    jn_feed_touch(player->run->scene, finger, phase, position);
}

static void on_key_label(void *context, jn_control key, const char *label) {
    const jn_player *player = context;
    jn_feed_key_label(player->run->scene, key, label);
}

static void on_release_all(void *context) {
    const jn_player *player = context;
    jn_release_controls(player->run->scene);
}

jn_window_listener jn_player_listener(jn_player *player) {
    return (jn_window_listener){player,       on_control,     on_pointer, on_touch,
                                on_key_label, on_release_all, on_frame};
}
