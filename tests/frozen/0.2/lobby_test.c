/// Written against 0.2: a lobby of the game's own. A test has no network, so it stays offline.
#include <jounce/test.h>

#include <cmocka.h>

static void draw_lobby(jn_scene *scene) {
    jn_room room = jn_room_status(scene);
    jn_presence presence = room.presence;
    presence.ready = !presence.watches && !presence.name[0];
    jn_set_presence(scene, presence);
    jn_join_room(scene, "new");
    jn_copy_invitation(scene);
    jn_save_match(scene);
    if (room.state == JN_DISCONNECTED || room.pause_pressed) jn_leave_room(scene);
    const jn_room_seat *seat = &room.seats[JN_MAX_PLAYERS - 1];
    bool is_empty = !seat->name && !seat->local && !seat->ready && !seat->away && seat->ping == 0;
    bool is_quiet = room.spectators + room.ping + room.input_delay == 0;
    if (room.state != JN_OFFLINE || room.has_relay || !is_empty || !is_quiet) return;
    jn_draw_text(scene, .text = jn_format(scene, "offline [%s%s]", room.code, room.notice));
}

static void setup(jn_scene *scene) {
    jn_spawn(scene);
}

JN_GAME(meeting, .setup = setup, .players = 2, .relay = "wss://relay.example.com",
        .draw_lobby = draw_lobby);

static void a_test_is_offline(void **unused) {
    (void)unused;
    jn_scene *scene = jn_test_start(&meeting);
    jn_test_draw(scene);
    assert_true(jn_test_drew_text(scene, "offline []"));
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_test_is_offline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
