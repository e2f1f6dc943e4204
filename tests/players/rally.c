/// Drives as the computer does; or to lose, first turns round, then leaves the road, and never
/// drifts.
#include "player.h"
#include "race/race.h"

#include <stdio.h>

static void turn_round(jn_scene *scene, jn_object kart) {
    hold(scene, "steer", -1);
    while (jn_quat_rotate(jn_rotation(scene, kart), (jn_vec3){0, 0, -1}).z < 0.95f &&
           !is_over(scene))
        wait_ticks(scene, 1);
    hold(scene, "steer", 0);
}

static void drive_on_until_rescued(jn_scene *scene, jn_object kart, const char *trouble) {
    while (jn_get(scene, kart, Racer)->marshal.seconds < RESCUE_SECONDS - 0.1f && !is_over(scene))
        wait_ticks(scene, 1);
    expect(scene, trouble);
    wait_ticks(scene, 12);
    expect(scene, "player Racer.marshal.trouble == NO_TROUBLE");
}

void play(jn_scene *scene, bool to_win) {
    fresh_start = "player Racer.progress.laps == 0";
    wait_ticks(scene, 30);
    tap(scene, "again");
    wait_ticks(scene, COUNTDOWN_SECONDS * JN_TICKS_PER_SECOND - 10);
    expect(scene, "player jn_vehicle.speed == 0 within 0.1");
    expect(scene, "player Racer.place == 4");
    jn_object kart = jn_find(scene, "player");
    if (!to_win) {
        turn_round(scene, kart);
        drive_on_until_rescued(scene, kart, "player Racer.marshal.trouble == WRONG_WAY");
        drive_on_until_rescued(scene, kart, "player Racer.marshal.trouble == OFF_COURSE");
        expect(scene, "player Racer.marshal.rescues == 2");
    }
    while (!is_over(scene)) {
        Controls controls = autopilot(scene, kart);
        hold(scene, "steer", controls.steering);
        hold(scene, "drift", to_win && controls.drift ? 1 : 0);
        wait_ticks(scene, 6);
    }
    expect(scene, to_win ? "player Racer.place == 1" : "player Racer.place > 1");
    expect(scene, "player Racer.progress.laps == 3");
    expect(scene, "Hopper Racer.marshal.rescues == 0");
    expect(scene, "saved.races[0].name == Player");
}

static void drive_seats(jn_scene *scene) {
    const Director *director = jn_get(scene, jn_find(scene, "director"), Director);
    for (int seat = 0; seat < RACERS; seat++) {
        if (!jn_seat_taken(scene, seat)) continue;
        Controls controls = autopilot(scene, director->karts[seat]);
        hold_of(scene, seat, "steer", controls.steering);
        hold_of(scene, seat, "drift", seat == 1 && controls.drift ? 1 : 0);
    }
    wait_ticks(scene, 6);
}

/// An online race, in which only the second player drifts. A third leaves, and a fourth joins.
jn_scene *play_party(void) {
    // A test is never online, but its race is the same one.
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "race", .players = 3);
    printf("players 3\nonline\n\n");
    wait_ticks(scene, 1);
    expect(scene, "director Director.match.phase == COUNTDOWN");
    while (jn_tick(scene) < 600)
        drive_seats(scene);
    set_seat(scene, 2, false);
    set_seat(scene, 3, true);
    expect(scene, "Bruno Racer.is_player == false");
    expect(scene, "Hopper Racer.is_player == true");
    while (!is_over(scene))
        drive_seats(scene);
    expect(scene, "director Director.match.phase == WON");
    expect(scene, "Violet Racer.place == 1");
    expect(scene, "Hopper Racer.set_record == false");
    printf("\n# The next race starts by itself.\n");
    wait_ticks(scene, RESULTS_SECONDS * JN_TICKS_PER_SECOND);
    expect(scene, "director Director.match.phase == COUNTDOWN");
    return scene;
}
