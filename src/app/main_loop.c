#include "app/main_loop.h"

#include "app/devtools.h"
#include "app/online.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/controls/controls.h"
#include "view/present.h"

/// A driver that never says that its shaders are done holds a game up for no longer than this.
static const float LONGEST_SHADER_WAIT = 10;

void jn_stop_main_loop(jn_main_loop *loop) {
    jn_destroy_devtools(loop->devtools);
    loop->devtools = NULL;
    loop->run = NULL;
}

/// What has been learnt of the player's devices carries over from one run to the next.
static void carry_over_devices(const jn_main_loop *loop, jn_controls *controls) {
    controls->window = loop->window.state(loop->window.context);
    if (controls->window.touch_first) controls->device = JN_TOUCH;
    if (!loop->run) return;
    const jn_controls *earlier = jn_controls_of(loop->run->scene);
    controls->device = earlier->device;
    memmove(controls->key_labels, earlier->key_labels, sizeof controls->key_labels);
}

void jn_start_main_loop(jn_main_loop *loop, jn_run *run) {
    carry_over_devices(loop, jn_controls_of(run->scene));
    jn_stop_main_loop(loop);
    loop->run = run;
    jn_presentation_of(run->scene)->live = true;
    loop->pacer = (jn_pacer){0};
    loop->speed = 1;
    loop->offered_failure = false;
    loop->has_new_materials = true;
    loop->shader_seconds_left = loop->favors_smoothness ? LONGEST_SHADER_WAIT : 0;
    loop->devtools = jn_create_devtools(loop);
    run->scene->read_guard.disabled = !loop->devtools;
    if (!loop->devtools) loop->paused = false; // Nothing could resume the game.
}

static void aim_pointer(jn_scene *scene) {
    jn_controls *controls = jn_controls_of(scene);
    jn_quantize_ray(jn_ray_through(scene, controls->cursor), controls->pointer);
}

void jn_advance_main_loop(jn_main_loop *loop) {
    jn_run *run = loop->run;
    aim_pointer(run->scene);
    if (loop->devtools) {
        jn_advance_devtools(loop->devtools);
    } else {
        jn_advance_run(run);
    }
    if (run->halted && loop->devtools && !loop->offered_failure && loop->offer_replay) {
        loop->offered_failure = true;
        loop->offer_replay(run, true);
    }
}

void jn_fast_forward(jn_main_loop *loop, uint32_t tick) {
    jn_scene *scene = loop->run->scene;
    if (jn_is_in_match(loop->run)) return;
    jn_presentation_of(scene)->live = false;
    while (jn_tick(scene) < tick && !scene->broken && jn_prepare_tick(scene))
        jn_advance_main_loop(loop);
    jn_presentation_of(scene)->live = true;
}

static double now(const jn_main_loop *loop) {
    return loop->window.now(loop->window.context);
}

/// For the overlay's timings. Reading a browser's clock is not free.
static double stopwatch(const jn_main_loop *loop) {
    return loop->devtools ? now(loop) : 0;
}

/// `request` says how smoothness is favoured, if it is.
static void draw(jn_main_loop *loop, double seconds, jn_frame_request request) {
    // After a stall, animations go on by as much as the ticks did and no more.
    const float longest = JN_MAX_TICKS_PER_FRAME * JN_DT;
    jn_scene *scene = loop->run->scene;
    request.width = loop->width;
    request.height = loop->height;
    request.seconds = jn_clamp((float)seconds, 0, longest);
    request.blend = loop->paused ? 1 : (float)loop->pacer.owed;
    request.draw_over = loop->devtools ? jn_draw_devtools : NULL;
    request.context = loop->devtools;
    double start = stopwatch(loop);
    const jn_frame *frame = jn_present(scene, &request);
    double presented = stopwatch(loop);
    jn_render_complaint complaint = loop->renderer.draw(loop->renderer.context, frame);
    if (complaint.path)
        jn_reject_asset(scene, complaint.path, complaint.line, "%s", complaint.cause);
    loop->timings.present = presented - start;
    loop->timings.draw = stopwatch(loop) - presented;
}

void jn_draw_frame(jn_main_loop *loop, double seconds) {
    draw(loop, seconds, (jn_frame_request){0});
}

static void draw_smoothly(jn_main_loop *loop, double seconds, double game_seconds) {
    const jn_scene *scene = loop->run->scene;
    bool is_loading = jn_is_loading(scene);
    if (is_loading && scene->sim.clock == 0) loop->shader_seconds_left = LONGEST_SHADER_WAIT;
    // Loading makes frames slow, but not for want of a better GPU.
    bool is_busy = is_loading || loop->has_new_materials || loop->shader_seconds_left > 0;
    jn_frame_request request = {
        .savings = jn_govern(&loop->governor, loop->adapts && !is_busy ? (float)seconds : 0),
        .allows_stand_ins = true,
        .prepares = loop->has_new_materials || loop->prepared_switches != scene->sim.switches,
        .waits_for_shaders = loop->shader_seconds_left > 0,
    };
    loop->has_new_materials = false;
    loop->prepared_switches = scene->sim.switches;
    draw(loop, game_seconds, request);
    bool is_compiling = loop->renderer.stats(loop->renderer.context).compiling > 0;
    loop->shader_seconds_left = is_compiling ? loop->shader_seconds_left - (float)seconds : 0;
}

void jn_draw_still(jn_main_loop *loop, double seconds) {
    jn_scene *scene = loop->run->scene;
    jn_load_all_files(scene);
    jn_draw_frame(loop, seconds);
    if (!jn_loads_of(&scene->sim)->files_may_be_pending) return;
    // The frame itself has asked for more.
    jn_load_all_files(scene);
    jn_draw_frame(loop, 0);
}

/// Does pieces of a load until there are no more, or the frame's share of time is used up.
static void load_for_a_while(jn_main_loop *loop, bool (*work)(jn_scene *scene)) {
    const double seconds_while_playing = 0.004;
    const double seconds_while_waiting = 0.03;
    jn_scene *scene = loop->run->scene;
    double share = jn_waits_for_loads(scene) ? seconds_while_waiting : seconds_while_playing;
    double deadline = now(loop) + share;
    while (work(scene)) {
        loop->has_new_materials = true;
        if (now(loop) >= deadline) return;
    }
}

static bool is_over(const jn_main_loop *loop) {
    const jn_scene *scene = loop->run->scene;
    uint32_t tick =
        jn_is_in_match(loop->run) ? jn_client_of(loop->run)->match.confirmed.tick : jn_tick(scene);
    return scene->broken || tick >= loop->last_tick;
}

static void sync_text_edit(const jn_main_loop *loop) {
    jn_text_edit *edit = jn_controls_of(loop->run->scene)->requests.text_edit;
    if (loop->window.edit_text) loop->window.edit_text(loop->window.context, edit);
}

static void apply_requests(const jn_main_loop *loop) {
    const jn_window_port *window = &loop->window;
    const jn_controls *controls = jn_controls_of(loop->run->scene);
    const jn_input_requests *requests = &controls->requests;
    bool needs_pointer =
        controls->menu_is_up || controls->device == JN_TOUCH || requests->text_edit;
    window->want_pointer_lock(window->context, requests->pointer_lock && !needs_pointer);
    if (requests->sets_fullscreen) window->set_fullscreen(window->context, requests->fullscreen);
    sync_text_edit(loop);
}

static bool can_tick(const jn_main_loop *loop) {
    return !loop->paused && !is_over(loop) && !jn_is_in_match(loop->run) &&
           !jn_waits_for_loads(loop->run->scene);
}

/// Runs the ticks that end within a frame of that many seconds, and returns how many were due.
static int run_due_ticks(jn_main_loop *loop, double seconds) {
    jn_scene *scene = loop->run->scene;
    double owed = loop->pacer.owed;
    int ticks = jn_pace(&loop->pacer, seconds);
    // These two are the time up to now, in ticks: from the last frame or tick, and from the next.
    double unspent = ticks + loop->pacer.owed - owed;
    for (int i = 0; i < ticks && !is_over(loop); i++) {
        if (jn_waits_for_loads(scene)) load_for_a_while(loop, jn_run_load_job);
        if (jn_waits_for_loads(scene)) break;
        double late = ticks - 1 - i + loop->pacer.owed;
        jn_controls_of(scene)->movement.late_share = late > 0 ? (float)(late / unspent) : 0;
        unspent = late;
        jn_advance_main_loop(loop);
    }
    jn_end_frame_ticks(scene, !can_tick(loop));
    return ticks;
}

/// Returns whether the frame's ticks were the client's to run, as in a match or its lobby.
static bool run_client(jn_main_loop *loop, double seconds) {
    jn_client *client = jn_client_of(loop->run);
    if (!client) return false;
    const jn_online_engine *engine = jn_linked_multiplayer()->engine;
    jn_scene *scene = loop->run->scene;
    uint32_t restarts = client->restarts;
    aim_pointer(scene);
    jn_controls_of(scene)->movement.late_share = 0;
    bool holds_ticks = engine->update_client(client, seconds);
    if (client->restarts != restarts) {
        jn_destroy_devtools(loop->devtools);
        loop->devtools = jn_create_devtools(loop);
        loop->has_new_materials = true;
        loop->speed = 1;
    }
    if (client->is_in_match) {
        loop->paused = false;
        loop->pacer.owed = engine->blend(&client->match);
    }
    if (holds_ticks) jn_end_frame_ticks(scene, client->state != JN_PLAYING);
    return holds_ticks;
}

/// Jobs whose files have arrived have no loading screen, so a frame would show their scene half
/// built.
static void run_ready_jobs(jn_main_loop *loop) {
    jn_scene *scene = loop->run->scene;
    if (loop->paused || is_over(loop)) return;
    while (jn_waits_for_loads(scene) && !jn_is_loading(scene)) {
        jn_run_load_job(scene);
        loop->has_new_materials = true;
    }
}

static bool on_frame(void *context, double seconds, int width, int height) {
    jn_main_loop *loop = context;
    jn_scene *scene = loop->run->scene;
    jn_controls_of(scene)->window = loop->window.state(loop->window.context);
    sync_text_edit(loop);
    double game_seconds = loop->paused || loop->shader_seconds_left > 0 ? 0 : seconds * loop->speed;
    double start = stopwatch(loop);
    int ticks = run_client(loop, seconds) ? 0 : run_due_ticks(loop, game_seconds);
    if (jn_loads_of(&scene->sim)->files_may_be_pending) load_for_a_while(loop, jn_load_one_file);
    run_ready_jobs(loop);
    loop->timings.frame = seconds;
    loop->timings.ticks = stopwatch(loop) - start;
    loop->timings.tick_count = ticks;

    loop->width = width;
    loop->height = height;
    if (loop->favors_smoothness) {
        draw_smoothly(loop, seconds, game_seconds);
    } else {
        jn_draw_frame(loop, game_seconds);
    }
    apply_requests(loop);
    if (loop->after_frame) loop->after_frame(loop, seconds);
    if (!is_over(loop)) return true;
    if (loop->flush_save) loop->flush_save(loop);
    return false;
}

static void run_waiting_input(jn_main_loop *loop) {
    // Enough for "reset controls" in a large game, at two ticks for each binding.
    const int most_ticks = 2 * JN_TICKS_PER_SECOND;
    jn_scene *scene = loop->run->scene;
    const jn_controls *controls = jn_controls_of(scene);
    if (!can_tick(loop) || loop->width == 0) return;
    // Widgets turn a click into an action only when they are next presented.
    if (controls->filter) {
        sync_text_edit(loop);
        jn_present(scene, &(jn_frame_request){loop->width, loop->height, .blend = 1});
    }
    for (int i = 0; i < most_ticks && can_tick(loop) && jn_has_waiting_input(scene); i++)
        jn_advance_main_loop(loop);
}

void jn_suspend_main_loop(jn_main_loop *loop) {
    const jn_run *run = loop->run;
    if (!loop->flush_save || !run->scene->game->save) return;
    if (jn_session_of(run->scene)->storage.write) run_waiting_input(loop);
    loop->flush_save(loop);
}

static void on_suspend(void *context) {
    jn_suspend_main_loop(context);
}

static void on_control(void *context, jn_control control, float value) {
    jn_main_loop *loop = context;
    if (loop->devtools && jn_devtools_take(loop->devtools, control, value)) return;
    if (control == JN_KEY_F8 && value > 0 && loop->offer_replay) {
        loop->offer_replay(loop->run, false);
    }
    jn_feed_control(loop->run->scene, control, value);
}

static void on_pad(void *context, uint32_t pad, jn_control control, float value) {
    const jn_main_loop *loop = context;
    jn_feed_pad(loop->run->scene, pad, control, value);
}

static void on_plug(void *context, uint32_t pad, bool plugged) {
    const jn_main_loop *loop = context;
    jn_plug_pad(loop->run->scene, pad, plugged);
}

static void on_pointer(void *context, jn_vec2 position) {
    const jn_main_loop *loop = context;
    jn_feed_pointer(loop->run->scene, position);
}

static void on_touch(void *context, uint32_t finger, jn_touch_phase phase, jn_vec2 position) {
    const jn_main_loop *loop = context;
    jn_feed_touch(loop->run->scene, finger, phase, position);
    if (phase == JN_TOUCH_ENDED) sync_text_edit(loop);
}

static void on_key_label(void *context, jn_control key, const char *label) {
    const jn_main_loop *loop = context;
    jn_feed_key_label(loop->run->scene, key, label);
}

static void on_release_all(void *context) {
    const jn_main_loop *loop = context;
    jn_release_controls(loop->run->scene);
}

jn_window_listener jn_main_loop_listener(jn_main_loop *loop) {
    return (jn_window_listener){loop,           on_control, on_pointer, on_touch, on_key_label,
                                on_release_all, on_frame,   on_suspend, on_pad,   on_plug};
}
