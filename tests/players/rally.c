/// Drives as the computer does; or to lose, first turns round, then leaves the road, and never
/// drifts.
#include "player.h"
#include "race/race.h"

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
