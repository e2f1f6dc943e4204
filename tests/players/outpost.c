/// Circles the yard and shoots the nearest trooper in sight; or to lose, blows up a barrel, takes
/// the jump pad to the deck, and waits there.
#include "player.h"

#include <math.h>

enum { TICKS_PER_STEP = 6 };

static const float LOOK_RATE = 0.035f;

static jn_vec3 eye_of(jn_scene *scene) {
    return jn_position(scene, jn_find(scene, "eye"));
}

/// A point of the world, as seen from the eye.
static jn_vec3 seen(jn_scene *scene, jn_vec3 point) {
    jn_quat view = jn_rotation(scene, jn_find(scene, "eye"));
    return jn_quat_rotate(jn_quat_inverse(view), jn_vec3_sub(point, eye_of(scene)));
}

/// Turns towards a point over the next step, and returns the angle that there is to turn.
static float look_at(jn_scene *scene, jn_vec3 point) {
    jn_vec3 way = jn_vec3_normalize(seen(scene, point));
    float right = jn_atan2(way.x, -way.z);
    float up = jn_asin(way.y);
    hold(scene, "look_x", jn_clamp(right / LOOK_RATE / TICKS_PER_STEP, -3, 3));
    hold(scene, "look_y", jn_clamp(up / LOOK_RATE / TICKS_PER_STEP, -1, 1));
    return jn_abs(right) + jn_abs(up);
}

static void walk_to(jn_scene *scene, jn_vec3 goal) {
    jn_vec3 from = jn_position(scene, jn_find(scene, "player"));
    jn_route route = jn_find_route(scene, jn_find_with(scene, jn_navigation), from, goal);
    jn_vec3 next = route.count > 0 ? route.corners[0] : goal;
    next.y = eye_of(scene).y;
    jn_vec3 way = jn_vec3_normalize(seen(scene, next));
    hold(scene, "move_x", roundf(2 * way.x) / 2);
    hold(scene, "move_y", roundf(-2 * way.z) / 2);
}

static void fight(jn_scene *scene) {
    jn_vec3 eye = eye_of(scene);
    jn_vec3 target = {0, 1.6f, -10};
    float nearest = 100;
    JN_EACH (scene, jn_agent, trooper) {
        jn_vec3 chest = jn_position(scene, trooper);
        chest.y += 1.45f * jn_scale(scene, trooper).y;
        jn_vec3 gap = jn_vec3_sub(chest, eye);
        float distance = jn_vec3_length(gap);
        jn_hit cover =
            jn_cast_ray(scene, .origin = eye, .direction = gap, .distance = distance, .mask = 1);
        if (cover.object.id || distance > nearest) continue;
        nearest = distance;
        jn_vec3 drift = jn_vec3_sub(jn_get(scene, trooper, jn_agent)->velocity,
                                    jn_velocity(scene, jn_find(scene, "player")));
        target = jn_vec3_along(chest, drift, TICKS_PER_STEP * JN_DT);
    }
    float error = look_at(scene, target);
    hold(scene, "fire", nearest < 16 && error < 0.2f ? 1 : 0);
    float angle = jn_atan2(eye.x, eye.z - 7) + 0.8f;
    walk_to(scene, (jn_vec3){4.5f * jn_sin(angle), 0, 7 + 4.5f * jn_cos(angle)});
    wait_ticks(scene, TICKS_PER_STEP);
}

static void let_go(jn_scene *scene) {
    const char *const actions[] = {"move_x", "move_y", "look_x", "look_y", "fire"};
    for (int i = 0; i < 5; i++)
        hold(scene, actions[i], 0);
}

static void turn_to(jn_scene *scene, jn_vec3 point) {
    for (int i = 0; i < 4; i++) {
        look_at(scene, point);
        wait_ticks(scene, TICKS_PER_STEP);
    }
    let_go(scene);
}

static void show_the_level(jn_scene *scene) {
    jn_object barrel = jn_find(scene, "barrel");
    turn_to(scene, jn_position(scene, barrel));
    hold(scene, "fire", 1);
    for (int i = 0; i < 60 && jn_alive(scene, barrel); i++)
        wait_ticks(scene, 1);
    let_go(scene);
    wait_ticks(scene, 10);
    expect(scene, "barrel position.x > 0"); // The first is gone, and this is the second.
    expect(scene, "director Director.match.score >= 200"); // The blast has caught a guard.
    expect(scene, "body jn_ragdoll.part_count == 11");

    tap(scene, "pause");
    hold(scene, "move_y", 1);
    wait_ticks(scene, 30);
    expect(scene, "player position.z == 10 within 0.01");
    let_go(scene);
    tap(scene, "pause");

    turn_to(scene, (jn_vec3){0, 1.65f, -20});
    hold(scene, "move_y", 1);
    for (int i = 0; i < 300 && eye_of(scene).z > -12; i++)
        wait_ticks(scene, 1);
    let_go(scene);
    for (int i = 0; i < 3; i++)
        turn_to(scene, (jn_vec3){0, 2, 0});
    expect(scene, "player position.y == 3.9 within 0.1"); // On the deck.
}

void play(jn_scene *scene, bool to_win) {
    wait_ticks(scene, 20);
    expect(scene, "director Director.match.phase == TITLE");
    tap(scene, "start");
    if (!to_win) show_the_level(scene);
    while (!is_over(scene)) {
        if (to_win) fight(scene);
        if (!to_win) wait_ticks(scene, TICKS_PER_STEP);
    }
}
