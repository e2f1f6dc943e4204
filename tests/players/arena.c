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

static void fight(jn_scene *scene) {
    jn_vec3 knight = jn_position(scene, jn_find(scene, "knight"));
    jn_vec3 threat = nearest_threat(scene, knight);
    float distance = jn_vec3_length(threat);
    jn_vec3 way = {0, 0, 0};
    if (distance < 1.6f) way = jn_vec3_scale(threat, -1);
    // In the end it closes in, since the last slime may be stuck just out of reach.
    float near_enough = jn_time(scene) > 50 ? 2.4f : 3;
    if (distance > near_enough && distance < 50) way = threat;
    run(scene, way);
    if (distance < 2.4f) tap(scene, "spin");
    wait_ticks(scene, 4);
}

void play(jn_scene *scene, bool to_win) {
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
