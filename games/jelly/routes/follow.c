/// Plays a level along a route, by input alone, and prints the replay.
///
///     jelly-follow SCENE ROUTE [--all | --back]
///
/// With --back, a bare cube starts beside the exit and must end at the start, and nothing is
/// printed.
///
/// A route only says where to go. For each leg the follower tries waits and jumps from a snapshot
/// until one arrives unhurt, and where none does it plays the leg before in another way. So it
/// still works after the tuning or the engine has changed.
#include <jounce/test.h>

#include "play/machines.h"
#include "routes/route.h"

#include <stdio.h>
#include <string.h>

/// All but the last of these limits are in ticks.
enum {
    MAX_WAIT = 600,
    WAIT_STEP = 12,
    LATEST_JUMP = 150,
    JUMP_STEP = 4,
    JUMP_HOLD = 28,
    MAX_LEG = 600,
    MAX_BOARDING = 110,
    MAX_STALL = 45,
    HASH_INTERVAL = 120,
    NO_JUMP = -JUMP_STEP,
    MAX_RETREATS = 12,
};

/// How to play one leg.
typedef struct Plan {
    int wait;
    int jump;
} Plan;

/// What the cube does on one tick of a leg.
typedef struct Intent {
    jn_vec3 direction;
    jn_vec3 goal;
    bool sheds;
    bool arrived;
} Intent;

static void hold(jn_scene *scene, const char *action, float value, bool prints) {
    bool changes = jn_abs(jn_axis(scene, action) - value) > 0.001f;
    if (prints && changes) printf("%u input %s %g\n", jn_tick(scene) + 1, action, value);
    jn_test_hold(scene, action, value);
}

static void play_tick(jn_scene *scene, Intent intent, bool jumps, bool prints) {
    // Steering in tenths keeps the replay short and readable.
    hold(scene, "move_x", (float)(int)(intent.direction.x * 10.9f) / 10, prints);
    hold(scene, "move_y", (float)(int)(-intent.direction.z * 10.9f) / 10, prints);
    hold(scene, "jump", jumps, prints);
    hold(scene, "shed", intent.sheds, prints);
    jn_test_advance(scene, JN_DT);
    if (prints && jn_tick(scene) % HASH_INTERVAL == 0) {
        printf("%u hash %016llx\n", jn_tick(scene), (unsigned long long)jn_hash(scene));
    }
}

/// The stick's position: full, until the cube is near enough to overshoot the goal.
static jn_vec3 towards(jn_vec3 from, jn_vec3 goal) {
    jn_vec3 gap = {goal.x - from.x, 0, goal.z - from.z};
    return jn_vec3_approach((jn_vec3){0, 0, 0}, jn_vec3_scale(gap, 1.4f), 1);
}

/// Pushes along one axis, and keeps behind the crate's middle.
static Intent push(jn_scene *scene, const Stop *stop, jn_vec3 feet) {
    jn_vec3 crate = underside_of_crate(scene, stop->object);
    jn_vec3 lead = jn_vec3_sub(stop->point, feet);
    jn_vec3 axis =
        jn_abs(lead.x) > jn_abs(lead.z) ? (jn_vec3){lead.x, 0, 0} : (jn_vec3){0, 0, lead.z};
    axis = jn_vec3_normalize(axis);
    jn_vec3 aside = jn_vec3_sub(crate, feet);
    aside = jn_vec3_along((jn_vec3){aside.x, 0, aside.z}, axis, -jn_vec3_dot(aside, axis));
    bool far_enough = jn_vec3_dot(jn_vec3_sub(stop->point, crate), axis) < 0.4f;
    return (Intent){.direction = far_enough ? (jn_vec3){0, 0, 0}
                                            : jn_vec3_normalize(jn_vec3_add(axis, aside)),
                    .goal = stop->point,
                    .arrived = far_enough && jn_abs(crate.y - stop->point.y) < 0.2f};
}

static Intent choose_input(jn_scene *scene, const Stop *stop, int tick) {
    const Director *director = director_of(scene);
    jn_vec3 feet = feet_of(scene, director->cube);
    jn_object object = stop->kind == STOP_GATHER ? jn_find_with(scene, Stray) : stop->object;
    Intent intent = {.goal = object.id ? jn_position(scene, object) : stop->point};
    if (stop->kind == STOP_SHED || stop->kind == STOP_WAIT) intent.goal = feet;
    float distance = horizontal_distance(feet, intent.goal);
    float rise = intent.goal.y - feet.y;
    intent.direction = towards(feet, intent.goal);
    switch (stop->kind) {
    case STOP_TO:
        intent.arrived =
            distance < 0.5f && jn_abs(rise) < 0.4f && jn_grounded(scene, director->cube);
        break;
    case STOP_THROUGH:
        intent.arrived = distance < 0.6f && jn_abs(rise) < 0.6f;
        break;
    case STOP_ONTO:
        intent.arrived = distance < 0.6f && cube_stands_on(scene, object);
        break;
    case STOP_ABOVE:
        intent.arrived = distance < 1 && -rise >= stop->number;
        break;
    case STOP_RIDE:
        intent.arrived = distance < 1 && jn_vec3_distance(intent.goal, stop->point) < 1;
        break;
    case STOP_PUSH:
        return push(scene, stop, feet);
    case STOP_SHED:
        intent.sheds = true;
        intent.arrived = (float)director->drops.mass <= stop->number;
        break;
    case STOP_GATHER:
        intent.arrived = object.id == 0;
        break;
    case STOP_WAIT:
        intent.arrived = (float)tick * JN_DT >= stop->number;
        break;
    default:
        intent.arrived = director->progress.finished;
        break;
    }
    return intent;
}

static bool has_failed(jn_scene *scene) {
    const Progress *progress = &director_of(scene)->progress;
    return progress->hits > 0 || progress->respawns > 0;
}

static bool play_leg(jn_scene *scene, const Stop *stop, Plan plan, bool prints) {
    jn_object cube = director_of(scene)->cube;
    bool stands_still = stop->kind == STOP_SHED || stop->kind == STOP_WAIT;
    float start_height = feet_of(scene, cube).y;
    int stalled = 0;
    // A long walk onto something that is not there yet is better done after a longer wait.
    for (int tick = 0; tick < (stop->kind == STOP_ONTO ? MAX_BOARDING : MAX_LEG); tick++) {
        Intent intent = choose_input(scene, stop, tick);
        jn_vec3 before = feet_of(scene, cube);
        if (has_failed(scene) || before.y < jn_min(start_height, intent.goal.y) - 2) break;
        if (intent.arrived) return true;
        bool jumps = plan.jump != NO_JUMP && tick >= plan.jump && tick < plan.jump + JUMP_HOLD;
        play_tick(scene, intent, jumps, prints);
        stalled = jn_vec3_distance(before, feet_of(scene, cube)) < 0.005f ? stalled + 1 : 0;
        if (stalled > MAX_STALL && !stands_still && tick > plan.jump) break;
    }
    return false;
}

static void stand(jn_scene *scene, int ticks, bool prints) {
    for (int i = 0; i < ticks; i++)
        play_tick(scene, (Intent){0}, false, prints);
}

/// Plays the leg by the first plan that works, from `*plan` on. If none does, nothing changes.
static bool search(jn_scene *scene, const Stop *stop, Plan *plan) {
    jn_snapshot *start = jn_create_snapshot(scene);
    bool found = false;
    stand(scene, plan->wait, false);
    while (!found && plan->wait <= MAX_WAIT && !has_failed(scene)) {
        jn_snapshot *waited = jn_create_snapshot(scene);
        while (plan->jump <= LATEST_JUMP) {
            found = play_leg(scene, stop, *plan, false);
            if (found) break;
            jn_restore(scene, waited);
            plan->jump += JUMP_STEP;
        }
        jn_destroy_snapshot(waited);
        if (found) break;
        stand(scene, WAIT_STEP, false);
        *plan = (Plan){plan->wait + WAIT_STEP, NO_JUMP};
    }
    if (!found) jn_restore(scene, start);
    jn_destroy_snapshot(start);
    return found;
}

static void replay_legs(jn_scene *scene, const Route *route, const Plan *plans, int count,
                        bool prints) {
    for (int i = 0; i < count; i++) {
        stand(scene, plans[i].wait, prints);
        play_leg(scene, &route->stops[i], plans[i], prints);
    }
}

/// Fills in a plan for each leg. `start` is the scene as it began.
static bool plan_route(jn_scene *scene, const jn_snapshot *start, const char *path,
                       const Route *route, Plan *plans) {
    int furthest = 0;
    int retreats = 0;
    plans[0] = (Plan){0, NO_JUMP};
    for (int leg = 0; leg < route->count;) {
        if (search(scene, &route->stops[leg], &plans[leg])) {
            plans[++leg] = (Plan){0, NO_JUMP};
            if (leg > furthest) retreats = 0;
            if (leg > furthest) furthest = leg;
            continue;
        }
        if (retreats == 0) {
            jn_vec3 feet = feet_of(scene, director_of(scene)->cube);
            fprintf(stderr,
                    "%s:%d: no way there from %.1f %.1f %.1f with mass %d; going back a leg\n",
                    path, route->stops[leg].line, feet.x, feet.y, feet.z,
                    director_of(scene)->drops.mass);
        }
        if (leg == 0 || ++retreats > MAX_RETREATS) {
            fprintf(stderr, "%s:%d: no way there was found\n", path, route->stops[furthest].line);
            return false;
        }
        leg--;
        plans[leg] = (Plan){plans[leg].wait + WAIT_STEP * retreats, NO_JUMP};
        jn_restore(scene, start);
        replay_legs(scene, route, plans, leg, false);
    }
    return true;
}

/// The expectations say what the run is for, not what it happened to do.
static void print_expectations(jn_scene *scene, bool all) {
    uint32_t tick = jn_tick(scene);
    printf("%u expect director Director.progress.finished == true\n", tick);
    printf("%u expect director Director.progress.ticks >= %d\n", tick, 45 * JN_TICKS_PER_SECOND);
    if (all) {
        printf("%u expect drop gone\n", tick);
        printf("%u expect director Flow.results.drops == %d\n", tick,
               director_of(scene)->drops.drop_count);
        printf("%u expect director Flow.results.has_bonus == true\n", tick);
    } else {
        printf("%u expect director Flow.results.medal == GOLD_MEDAL\n", tick);
    }
    printf("%u end\n", tick);
}

static bool play_route(jn_scene *scene, const char *path, bool all) {
    static Route route;
    static Plan plans[MAX_STOPS + 1];
    if (!read_route(scene, path, all, &route)) return false;
    jn_snapshot *start = jn_create_snapshot(scene);
    bool planned = plan_route(scene, start, path, &route, plans);
    if (planned) {
        jn_restore(scene, start);
        printf("jounce-replay 1\ngame jelly\nscene %s\nseed 1\n\n", jn_scene_name(scene));
        replay_legs(scene, &route, plans, route.count, true);
        print_expectations(scene, all);
    }
    jn_destroy_snapshot(start);
    return planned && director_of(scene)->progress.finished;
}

/// The cube is as it would be had it come through the level, and then shed everything.
static bool play_route_back(jn_scene *scene, const char *path) {
    static Route route;
    static Plan plans[MAX_STOPS + 1];
    if (!read_route(scene, path, false, &route)) return false;
    const Director *director = director_of(scene);
    jn_vec3 entrance = director->progress.respawn_point;
    jn_vec3 exit = jn_position(scene, jn_find(scene, "exit"));
    put_cube_at(scene, director->cube, jn_vec3_add(exit, (jn_vec3){0, -EXIT_HEIGHT, 2}));
    JN_EACH (scene, Door, door)
        jn_get(scene, door, Door)->state.passed = true;
    jn_snapshot *start = jn_create_snapshot(scene);
    bool planned = plan_route(scene, start, path, &route, plans);
    jn_destroy_snapshot(start);
    return planned && jn_vec3_distance(feet_of(scene, director_of(scene)->cube), entrance) < 1;
}

int main(int count, char **arguments) {
    bool all = count == 4 && strcmp(arguments[3], "--all") == 0;
    bool back = count == 4 && strcmp(arguments[3], "--back") == 0;
    if (count != 3 && !all && !back) {
        fprintf(stderr, "usage: jelly-follow SCENE ROUTE [--all | --back]\n");
        return 2;
    }
    jn_scene *scene = jn_test_start(jn_main_game, .scene = arguments[1]);
    if (!scene) return 1;
    bool finished =
        back ? play_route_back(scene, arguments[2]) : play_route(scene, arguments[2], all);
    jn_test_stop(scene);
    return finished ? 0 : 1;
}
