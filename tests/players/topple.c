/// Frees the wrecking ball and then blasts the thickest heaps; or to lose, chips at the top.
#include "player.h"
#include "rules/tuning.h"

static int count_neighbours(jn_scene *scene, jn_vec3 place) {
    int count = 0;
    JN_EACH_TAGGED (scene, "breakable", brick) {
        jn_vec3 other = jn_position(scene, brick);
        count += jn_abs(other.x - place.x) < 2 && other.y > place.y - 1;
    }
    return count;
}

/// Of the bricks at the front of a tower, the one with the most above it, or with the least.
static jn_vec3 choose_brick(jn_scene *scene, bool most) {
    jn_vec3 chosen = {0, 0, 0};
    int best = -1000;
    JN_EACH_TAGGED (scene, "breakable", brick) {
        jn_vec3 place = jn_position(scene, brick);
        if (place.z < 1 || place.y < BRICK_HEIGHT) continue;
        int worth = most ? count_neighbours(scene, place) : -count_neighbours(scene, place);
        if (worth <= best) continue;
        best = worth;
        chosen = place;
    }
    return chosen;
}

void play(jn_scene *scene, bool to_win) {
    tap(scene, "again");
    wait_ticks(scene, 30);
    if (to_win) {
        expect(scene, "wrecker position.x < -8.5");
        point_at(scene, jn_position(scene, jn_find(scene, "latch")));
        tap(scene, "plant");
        wait_ticks(scene, 150);
        expect(scene, "latch gone");
        expect(scene, "wrecker position.x > -4"); // Only its chain can have swung it there.
        wait_ticks(scene, 60);
    }
    while (!is_over(scene)) {
        point_at(scene, choose_brick(scene, to_win));
        tap(scene, "plant");
        wait_ticks(scene, to_win ? 90 : 45);
    }
}
