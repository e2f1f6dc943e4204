/// Keeps to the middle with a dash charged for whoever comes near; or to lose, walks into the sea.
#include "sumo.h"
#include "player.h"

#include <stdio.h>

enum { TICKS_PER_MOVE = 10, MOST_TICKS = 20000 };

static void make_move(jn_scene *scene, jn_object self) {
    const Jelly *jelly = jn_get(scene, self, Jelly);
    jn_vec3 here = jn_position(scene, self);
    jn_vec3 aim = {100, 0, 0};
    JN_EACH (scene, Jelly, other) {
        jn_vec3 way = jn_vec3_sub(jn_position(scene, other), here);
        if (!jn_same(other, self) && jn_vec3_length(way) < jn_vec3_length(aim)) aim = way;
    }
    bool is_near = jn_vec3_length(aim) < 2.8f;
    bool faces_it = jn_vec3_dot(jn_vec3_normalize(aim), jelly->stance.facing) > 0.93f;
    bool has_strayed = jn_vec3_length(here) > 2.2f && !(is_near && jelly->stance.charge > 0);
    bool lets_go = is_near && faces_it && jelly->stance.charge > 0.5f;
    jn_vec3 move = jn_vec3_normalize(has_strayed ? jn_vec3_scale(here, -1) : aim);
    if (!has_strayed && !is_near) move = jn_vec3_scale(move, 0.3f);
    hold_of(scene, jelly->seat, "move_x", move.x);
    hold_of(scene, jelly->seat, "move_y", -move.z);
    hold_of(scene, jelly->seat, "dash",
            lets_go || (has_strayed && jelly->stance.charge == 0) ? 0 : 1);
}

/// The seats from `first` to `last` play their best, until that tick or the match's end.
static void play_until(jn_scene *scene, uint32_t tick, int first, int last) {
    while (director_of(scene)->phase != CROWNED && jn_tick(scene) < tick) {
        JN_EACH (scene, Jelly, jelly) {
            int seat = jn_get(scene, jelly, Jelly)->seat;
            if (seat >= first && seat <= last && director_of(scene)->phase == FIGHTING)
                make_move(scene, jelly);
        }
        wait_ticks(scene, TICKS_PER_MOVE);
    }
}

void play(jn_scene *scene, bool to_win) {
    fresh_start = NULL;
    wait_ticks(scene, 30);
    expect(scene, "director Director.phase == WAITING");
    tap(scene, "dash");
    if (!to_win) hold(scene, "move_y", -1);
    play_until(scene, MOST_TICKS, 0, to_win ? 0 : -1);
    expect(scene, "director Director.phase == CROWNED");
    expect(scene, to_win ? "director Director.winner == 0" : "director Director.winner > 0");
    wait_ticks(scene, JN_TICKS_PER_SECOND);
    if (to_win) return;
    printf("\n# The next match starts by itself.\n");
    wait_ticks(scene, 2 * CHEER_SECONDS * JN_TICKS_PER_SECOND);
    expect(scene, "director Director.phase == COUNTDOWN");
}

/// The first player idles. A third takes over a bot and leaves again, and another drops in.
jn_scene *play_party(void) {
    jn_scene *scene = jn_test_start(jn_main_game, .players = 2);
    printf("players 2\n\n");
    tap(scene, "dash");
    play_until(scene, 200, 1, 1);
    set_seat(scene, 2, true);
    expect(scene, "director Director.seats == 4");
    set_seat(scene, 4, true);
    expect(scene, "director Director.seats == 5");
    play_until(scene, 600, 1, 2);
    set_seat(scene, 2, false);
    play_until(scene, 1500, 1, 1);
    expect(scene, "director Director.seats == 7");
    return scene;
}
