#include "player.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_RUN = 120 * JN_TICKS_PER_SECOND };

const char *fresh_start = "director Director.match.score == 0";

bool is_over(jn_scene *scene) {
    jn_test_draw(scene);
    return jn_test_drew_text(scene, "Play again") || jn_tick(scene) > LONGEST_RUN;
}

void wait_ticks(jn_scene *scene, int ticks) {
    jn_test_advance(scene, (float)ticks * JN_DT);
}

void hold(jn_scene *scene, const char *action, float value) {
    value = roundf(value * 10) / 10 + 0.0f; // Adding zero turns -0 into 0.
    if (jn_abs(value - jn_axis(scene, action)) < 0.01f) return;
    jn_test_hold(scene, action, value);
    printf("%u input %s %g\n", jn_tick(scene) + 1, action, value);
}

void tap(jn_scene *scene, const char *action) {
    hold(scene, action, 1);
    wait_ticks(scene, 1);
    hold(scene, action, 0);
    wait_ticks(scene, 1);
}

void point_at(jn_scene *scene, jn_vec3 target) {
    jn_vec3 eye = jn_position(scene, jn_find_with(scene, jn_camera));
    jn_vec3 way = jn_vec3_normalize(jn_vec3_sub(target, eye));
    jn_test_point(scene, (jn_ray){eye, way});
    printf("%u pointer %.3f %.3f %.3f %.6f %.6f %.6f\n", jn_tick(scene) + 1, eye.x, eye.y, eye.z,
           way.x, way.y, way.z);
}

void expect(jn_scene *scene, const char *expectation) {
    printf("%u expect %s\n", jn_tick(scene), expectation);
}

int main(int count, char **arguments) {
    bool to_win = count == 2 && strcmp(arguments[1], "win") == 0;
    if (!to_win && (count != 2 || strcmp(arguments[1], "lose") != 0)) {
        fprintf(stderr, "usage: %s win|lose\n", arguments[0]);
        return 2;
    }
    jn_scene *scene = jn_test_start(jn_main_game);
    if (!scene) return 1;
    printf("jounce-replay 1\ngame %s\n\n", jn_main_game->name);
    play(scene, to_win);
    expect(scene, to_win ? "director Director.match.phase == WON"
                         : "director Director.match.phase == LOST");
    if (!to_win) {
        printf("\n# Playing again clears the score, and keeps the best.\n");
        tap(scene, "again");
        expect(scene, "director Director.match.phase != LOST");
        expect(scene, fresh_start);
    }
    expect(scene, "saved.best > 0");
    printf("%u end\n", jn_tick(scene));
    jn_test_stop(scene);
    return 0;
}
