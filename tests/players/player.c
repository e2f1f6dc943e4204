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

void hold_of(jn_scene *scene, int seat, const char *action, float value) {
    value = roundf(value * 10) / 10 + 0.0f; // Adding zero turns -0 into 0.
    if (jn_abs(value - jn_axis_of(scene, seat, action)) < 0.01f) return;
    jn_test_hold_of(scene, seat, action, value);
    printf("%u ", jn_tick(scene) + 1);
    if (seat > 0) printf("seat %d ", seat);
    printf("input %s %g\n", action, value);
}

void hold(jn_scene *scene, const char *action, float value) {
    hold_of(scene, 0, action, value);
}

void set_seat(jn_scene *scene, int seat, bool taken) {
    jn_test_set_seat(scene, seat, taken);
    printf("%u seat %d %s\n", jn_tick(scene) + 1, seat, taken ? "join" : "leave");
    wait_ticks(scene, 1);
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

static jn_scene *play_alone(bool to_win) {
    jn_scene *scene = jn_test_start(jn_main_game);
    if (!scene) return NULL;
    printf("\n");
    play(scene, to_win);
    if (!fresh_start) return scene;
    expect(scene, to_win ? "director Director.match.phase == WON"
                         : "director Director.match.phase == LOST");
    if (!to_win) {
        printf("\n# Playing again clears the score, and keeps the best.\n");
        tap(scene, "again");
        expect(scene, "director Director.match.phase != LOST");
        expect(scene, fresh_start);
    }
    expect(scene, "saved.best > 0");
    return scene;
}

int main(int count, char **arguments) {
    const char *goal = count == 2 ? arguments[1] : "";
    bool to_win = strcmp(goal, "win") == 0;
    bool is_party = play_party && strcmp(goal, "party") == 0;
    if (!to_win && !is_party && strcmp(goal, "lose") != 0) {
        fprintf(stderr, "usage: %s win|lose%s\n", arguments[0], play_party ? "|party" : "");
        return 2;
    }
    printf("jounce-replay %d\ngame %s\n", jn_main_game->players > 1 ? 2 : 1, jn_main_game->name);
    jn_scene *scene = is_party ? play_party() : play_alone(to_win);
    if (!scene) return 1;
    printf("%u end\n", jn_tick(scene));
    jn_test_stop(scene);
    return 0;
}
