/// Backs away from the nearest slime and spins; or to lose, runs into the wall and soon gives up.
#include "player.h"

/// From the knight to the nearest slime.
static jn_vec3 nearest_threat(jn_scene *scene, jn_vec3 knight) {
    jn_vec3 nearest = {100, 0, 0};
    JN_EACH (scene, jn_animator, object) {
        if (!jn_has(scene, object, jn_rigid_body)) continue;
        jn_vec3 gap = jn_vec3_sub(jn_position(scene, object), knight);
        if (jn_vec3_length(gap) < jn_vec3_length(nearest)) nearest = gap;
    }
    return nearest;
}

static void run(jn_scene *scene, jn_vec3 way) {
    way = jn_vec3_normalize((jn_vec3){way.x, 0, way.z});
    hold(scene, "move_x", way.x);
    hold(scene, "move_y", -way.z);
}

/// Away from all the slimes, the nearer the more, and from the wall.
static jn_vec3 way_to_safety(jn_scene *scene, jn_vec3 knight) {
    float out = jn_vec3_length(knight);
    jn_vec3 way = jn_vec3_scale(knight, out > 5.5f ? -0.02f * (out - 5.5f) : 0);
    JN_EACH (scene, jn_animator, object) {
        if (!jn_has(scene, object, jn_rigid_body)) continue;
        jn_vec3 gap = jn_vec3_sub(knight, jn_position(scene, object));
        way = jn_vec3_along(way, gap, 2 / jn_pow(jn_vec3_length(gap), 3));
    }
    return way;
}

static void fight(jn_scene *scene) {
    jn_vec3 knight = jn_position(scene, jn_find(scene, "knight"));
    jn_vec3 threat = nearest_threat(scene, knight);
    float distance = jn_vec3_length(threat);
    jn_vec3 way = {0, 0, 0};
    if (distance < 1.9f) way = way_to_safety(scene, knight);
    if (distance > 3.5f && distance < 50)
        way = jn_vec3_scale(knight, jn_vec3_length(knight) > 2 ? -1 : 0);
    run(scene, way);
    if (distance < 2.4f) tap(scene, "spin");
    wait_ticks(scene, 2);
}

void play(jn_scene *scene, bool to_win) {
    tap(scene, "start");
    if (!to_win) {
        run(scene, (jn_vec3){0, 0, -1});
        wait_ticks(scene, 150);
        expect(scene, "knight position.z == -9 within 0.2"); // Against the model's wall.
        expect(scene, "sword position.x > 0");
        for (int i = 0; i < 3; i++) {
            tap(scene, "spin");
            wait_ticks(scene, 9);
            // Half a turn has taken the hand, and so the sword, to the knight's left.
            if (i == 0) expect(scene, "sword position.x < -1");
            wait_ticks(scene, 39);
        }
    }
    while (!is_over(scene)) {
        if (to_win) fight(scene);
        wait_ticks(scene, 1);
    }
}
