/// Finds out what each action does, by holding it and comparing the result with a run of no input.
#include "sim/input/actions.h"
#include "run/search/survey.h"
#include "sim/looks/camera.h"

#include <math.h>

enum {
    PROBE_TICKS = 36,
    SETTLE_TICKS = 20,
    /// If nothing responds at first, the actions are tried again after this, as after a countdown.
    WAIT_TICKS = 4 * JN_TICKS_PER_SECOND,
};

/// Less than this, in metres, is no movement.
static const float noise = 0.05f;

typedef struct Prober {
    jn_survey *survey;
    jn_run *run;
    jn_snapshot *start;
    JN_ARRAY(jn_vec3) idle; ///< Where each original ends up with no input.
    uint32_t ticks;
} Prober;

typedef struct Probe {
    jn_vec3 moved; ///< By the player, beyond where it goes with no input.
    float highest; ///< Above where it began.
    float speed;   ///< In the last tick.
    bool paused;
} Probe;

static jn_vec3 player_position(const Prober *prober) {
    const jn_object_data *player = jn_find_player(prober->survey, prober->run->scene);
    return player ? player->world.position : (jn_vec3){0, 0, 0};
}

static Probe hold(Prober *prober, int action, uint32_t ticks) {
    jn_run *run = prober->run;
    const jn_sim *sim = &run->scene->sim;
    Probe probe = {0};
    if (!jn_restore_run(run, prober->start)) return probe;
    jn_input input = jn_held_input(run->scene);
    memset(input.actions, 0, sizeof input.actions);
    if (action != JN_NO_ACTION) input.actions[action] = JN_ACTION_UNIT;
    bool was_paused = sim->pause_wanted;
    uint32_t switches = sim->switches;
    probe.moved = player_position(prober);
    float start_height = probe.moved.y;
    for (uint32_t i = 0; i < ticks && !run->halted && !probe.paused; i++, prober->ticks++) {
        jn_play_input(run, &input, true);
        jn_vec3 step = jn_vec3_sub(player_position(prober), probe.moved);
        probe.moved = player_position(prober);
        probe.speed = jn_vec3_length((jn_vec3){step.x, 0, step.z}) * JN_TICKS_PER_SECOND;
        probe.highest = jn_max(probe.highest, probe.moved.y - start_height);
        probe.paused = (sim->pause_wanted && !was_paused) || sim->switches != switches;
    }
    return probe;
}

/// Makes the root object that has strayed furthest from its idle course the responder. A camera
/// counts for little, so that it is chosen only where it is itself the player.
static void find_responder(Prober *prober, float *furthest) {
    const jn_sim *sim = &prober->run->scene->sim;
    for (uint32_t i = 0; i < prober->idle.count; i++) {
        const jn_original *original = &prober->survey->originals.items[i];
        const jn_object_data *object = jn_find_original(sim, original);
        if (!object || object->parent) continue;
        float distance = jn_vec3_distance(object->world.position, prober->idle.items[i]);
        if (distance > noise && jn_data_of(sim, object, &jn_camera_component))
            distance = 1.01f * noise;
        if (!(distance > *furthest)) continue;
        *furthest = distance;
        prober->survey->responder = *original;
    }
}

/// Looks for two axes that move the player about equally, and at right angles.
static void find_walk(Prober *prober, const Probe *probes) {
    jn_survey *survey = prober->survey;
    jn_scene *scene = prober->run->scene;
    if (!jn_restore_run(prober->run, prober->start)) return;
    jn_vec3 right = jn_steer(scene, 1, 0);
    jn_vec3 forward = jn_steer(scene, 0, 1);
    float best = 4 * noise * noise;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        for (uint32_t j = i + 1; j < scene->action_count; j++) {
            if (!jn_is_axis(&scene->actions[i]) || !jn_is_axis(&scene->actions[j])) continue;
            jn_vec2 a = {jn_vec3_dot(probes[i].moved, right),
                         jn_vec3_dot(probes[i].moved, forward)};
            jn_vec2 b = {jn_vec3_dot(probes[j].moved, right),
                         jn_vec3_dot(probes[j].moved, forward)};
            float area = a.x * b.y - a.y * b.x;
            float a_size = jn_sqrt(a.x * a.x + a.y * a.y);
            float b_size = jn_sqrt(b.x * b.x + b.y * b.y);
            float longer = jn_max(a_size, b_size);
            if (!(jn_abs(area) > best && jn_abs(area) > 0.3f * longer * longer)) continue;
            best = jn_abs(area);
            survey->walk[0] = (int)i;
            survey->walk[1] = (int)j;
            survey->to_stick[0] = (jn_vec2){a.x / a_size, a.y / a_size};
            survey->to_stick[1] = (jn_vec2){b.x / b_size, b.y / b_size};
            float speed = jn_max(jn_max(probes[i].speed, probes[j].speed), noise);
            survey->lag = jn_clamp(PROBE_TICKS * JN_DT - longer / speed, 0, 0.5f);
        }
    }
}

static void try_each_action(Prober *prober) {
    jn_survey *survey = prober->survey;
    const jn_scene *scene = prober->run->scene;
    Probe idle = hold(prober, JN_NO_ACTION, PROBE_TICKS);
    for (uint32_t i = 0; i < prober->idle.count; i++) {
        const jn_object_data *object = jn_find_original(&scene->sim, &survey->originals.items[i]);
        prober->idle.items[i] = object ? object->world.position : (jn_vec3){0, 0, 0};
    }
    float furthest = noise;
    for (int i = 0; i < (int)scene->action_count; i++) {
        if (!jn_is_bound(&scene->actions[i])) continue;
        if (!hold(prober, i, PROBE_TICKS).paused) {
            find_responder(prober, &furthest);
        } else if (!idle.paused && scene->sim.pause_wanted) {
            survey->pausing |= 1ULL << i;
        }
    }
    if (!survey->responder.id) return;

    // Now that the player is known, each action is tried again to see how that moves.
    Probe probes[JN_MAX_ACTIONS] = {0};
    idle = hold(prober, JN_NO_ACTION, PROBE_TICKS);
    float highest = idle.highest + 4 * noise;
    float speed = 0;
    for (int i = 0; i < (int)scene->action_count; i++) {
        if (!jn_is_bound(&scene->actions[i])) continue;
        Probe probe = hold(prober, i, PROBE_TICKS);
        if (probe.paused) continue;
        probe.moved = jn_vec3_sub(probe.moved, idle.moved);
        probes[i] = probe;
        speed = jn_max(speed, probe.speed);
        if (jn_is_axis(&scene->actions[i]) || !(probe.highest > highest)) continue;
        highest = probe.highest;
        survey->jump = i;
    }
    if (isfinite(speed)) survey->spacing = jn_clamp(0.38f * speed, 1, 20);
    find_walk(prober, probes);
}

/// Lets time pass, and tries the actions from there. False if the game did not run on that long.
static bool try_after(Prober *prober, uint32_t ticks) {
    if (hold(prober, JN_NO_ACTION, ticks).paused || prober->run->halted) return false;
    jn_destroy_snapshot(prober->start);
    prober->start = jn_create_snapshot(prober->run->scene);
    if (prober->start) try_each_action(prober);
    return prober->start != NULL;
}

uint32_t jn_try_actions(jn_survey *survey, jn_run *run) {
    Prober prober = {.survey = survey, .run = run, .start = jn_create_snapshot(run->scene)};
    bool goes_on = prober.start && JN_RESIZE(&prober.idle, survey->originals.count);
    if (goes_on) goes_on = try_after(&prober, SETTLE_TICKS);
    if (goes_on && !survey->responder.id) goes_on = try_after(&prober, WAIT_TICKS);
    // A countdown that ended within the probes has left a walker too little time to show as one.
    if (goes_on && survey->responder.id && survey->walk[0] == JN_NO_ACTION)
        try_after(&prober, PROBE_TICKS);
    jn_destroy_snapshot(prober.start);
    JN_FREE(&prober.idle);
    return prober.ticks;
}

/// Holds each action in turn, with a wait after each, and returns whether the player has moved off.
static bool moves_off(Prober *prober, uint32_t wait) {
    jn_run *run = prober->run;
    const jn_scene *scene = run->scene;
    jn_vec3 start = player_position(prober);
    uint32_t switches = scene->sim.switches;
    for (uint32_t action = 0; action < scene->action_count; action++) {
        if (prober->survey->pausing >> action & 1 || !jn_is_bound(&scene->actions[action]))
            continue;
        for (uint32_t i = 0; i < PROBE_TICKS + wait && !run->halted; i++, prober->ticks++) {
            jn_input input = jn_held_input(scene);
            memset(input.actions, 0, sizeof input.actions);
            if (i < PROBE_TICKS) input.actions[action] = JN_ACTION_UNIT;
            jn_play_input(run, &input, true);
            jn_vec3 way = jn_vec3_sub(player_position(prober), start);
            way.y = 0;
            if (jn_vec3_length(way) > prober->survey->spacing / 2) return true;
            if (scene->sim.switches != switches) return true;
        }
    }
    return false;
}

bool jn_can_be_freed(jn_survey *survey, jn_run *run, uint64_t *ticks) {
    Prober prober = {.survey = survey, .run = run};
    bool is_free = moves_off(&prober, WAIT_TICKS) || moves_off(&prober, 0);
    *ticks += prober.ticks;
    return is_free;
}
