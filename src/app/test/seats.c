/// A test's input for each seat. A test is offline, so each player has the seat of their number.
#include <jounce/test.h>

#include "sim/input/seats.h"
#include "sim/world/check.h"
#include "view/controls/players.h"

/// Gives the action each of the values in turn.
static void feed(jn_scene *scene, int seat, const char *action, const float *values, int count) {
    int index = jn_check_seat(scene, seat) ? jn_check_action(scene, action) : -1;
    if (index < 0) return;
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players && !(players->present >> seat & 1)) {
        jn_fail(scene, JN_ERR_BAD_VALUE,
                "seat %d is empty; start with .players = %d, or call jn_test_set_seat", seat,
                seat + 1);
        return;
    }
    if (players) players->act_as(scene, (uint32_t)seat);
    for (int i = 0; i < count; i++)
        jn_feed_action(scene, index, values[i]);
    if (players) players->act_as(scene, 0);
}

void jn_test_hold_of(jn_scene *scene, int seat, const char *action, float value) {
    jn_begin_call(scene, "jn_test_hold_of");
    if (jn_check_range(scene, "value", value, -JN_MAX_ACTION_VALUE, JN_MAX_ACTION_VALUE))
        feed(scene, seat, action, &value, 1);
}

void jn_test_tap_of(jn_scene *scene, int seat, const char *action) {
    jn_begin_call(scene, "jn_test_tap_of");
    feed(scene, seat, action, (const float[]){1, 0}, 2);
}

void jn_test_set_seat(jn_scene *scene, int seat, bool taken) {
    jn_begin_call(scene, "jn_test_set_seat");
    if (!jn_check_seat(scene, seat)) return;
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players) {
        players->set_present(scene, (uint32_t)seat, taken);
    } else if (!taken) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "in a game of one player, the seat is always taken");
    }
}
