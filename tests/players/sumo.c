/// Tries each move out in the rules, and makes the best; or to lose, walks into the sea.
#include "sumo.h"
#include "player.h"

#include <stdio.h>

enum { TICKS_PER_MOVE = 12, TICKS_AHEAD = 90, MOST_TICKS = 20000 };

static const Director *director_of(jn_scene *scene) {
    return jn_get(scene, jn_find(scene, "director"), Director);
}

/// How well the seat would be doing, if it made this move and then played as the computer does.
static float prospects(Bout bout, int seat, Controls move) {
    float worth = 0;
    for (int tick = 0; tick < TICKS_AHEAD && is_standing(&bout.jellies[seat]); tick++) {
        Controls controls[MOST_JELLIES];
        Effects effects[MOST_JELLIES];
        for (int other = 0; other < MOST_JELLIES; other++)
            controls[other] = bot_controls(&bout, other);
        if (tick < TICKS_PER_MOVE) controls[seat] = move;
        bout.island.age += JN_DT;
        bout_step(&bout, controls, effects);
        worth += 100;
    }
    for (int other = 0; other < MOST_JELLIES; other++) {
        const Jelly *jelly = &bout.jellies[other];
        float danger = is_standing(jelly) ? jn_vec3_length(jelly->position) : 20;
        worth += other == seat ? -3 * danger : danger;
    }
    return worth;
}

static void make_best_move(jn_scene *scene, int seat) {
    int best = 0;
    float most = -1e9f;
    for (int i = 0; i < 18; i++) {
        jn_vec3 way = jn_steer_by(scene, seat, (float)(i % 3 - 1), (float)(i / 3 % 3 - 1));
        float worth = prospects(director_of(scene)->bout, seat, (Controls){way, i >= 9});
        if (worth <= most) continue;
        most = worth;
        best = i;
    }
    hold_of(scene, seat, "move_x", (float)(best % 3 - 1));
    hold_of(scene, seat, "move_y", (float)(best / 3 % 3 - 1));
    hold_of(scene, seat, "dash", best >= 9 ? 1 : 0);
}

/// The seats from `first` to `last` play their best, until that tick or the podium.
static void play_until(jn_scene *scene, uint32_t tick, int first, int last) {
    while (director_of(scene)->phase != PODIUM && jn_tick(scene) < tick) {
        for (int seat = first; seat <= last && director_of(scene)->phase == FIGHTING; seat++)
            make_best_move(scene, seat);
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
    expect(scene, "director Director.phase == PODIUM");
    expect(scene, to_win ? "director Director.winner == 0" : "director Director.winner > 0");
    wait_ticks(scene, JN_TICKS_PER_SECOND);
    if (to_win) return;
    printf("\n# The next match starts by itself.\n");
    wait_ticks(scene, PODIUM_SECONDS * JN_TICKS_PER_SECOND);
    expect(scene, "director Director.phase == COUNTDOWN");
}

/// The first player idles. A third takes over a bot and leaves again, and another drops in.
jn_scene *play_party(void) {
    jn_scene *scene = jn_test_start(jn_main_game, .players = 2);
    printf("players 2\n\n");
    tap(scene, "dash");
    play_until(scene, 200, 1, 1);
    set_seat(scene, 2, true);
    expect(scene, "director Director.bout.jellies[7].stance == ABSENT");
    set_seat(scene, 7, true);
    expect(scene, "director Director.bout.jellies[7].stance == WALKING");
    play_until(scene, 600, 1, 2);
    set_seat(scene, 2, false);
    play_until(scene, MOST_TICKS, 1, 1);
    expect(scene, "director Director.phase == PODIUM");
    expect(scene, "director Director.winner == 1");
    wait_ticks(scene, JN_TICKS_PER_SECOND);
    return scene;
}
