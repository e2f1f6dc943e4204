/// The lobby, worked by mouse and keyboard through the real main loop.
#include "../unit/screen.h"
#include "party.h"

#include "app/online.h"
#include "view/ui/widgets.h"

typedef struct Seat {
    jn_netsim *party;
    Screen *screen;
    jn_client *client;
} Seat;

static void wait_frames(const Seat *seat, int count) {
    for (int i = 0; i < count; i++) {
        jn_run_netsim(seat->party, JN_DT - 0.001);
        show_frames(seat->screen, 1, 1 / 0.016);
    }
}

static Seat sit_down(const jn_game *game, const char *relay) {
    Seat seat = {.party = jn_create_netsim(1), .screen = open_screen(game)};
    jn_simulated_link *link =
        jn_add_simulated_link(&seat.party->network, &(jn_simulated_link){.round_trip = 0.04});
    seat.client = jn_create_client(&(jn_client_desc){.run = &seat.screen->run,
                                                     .net = jn_simulated_port(link),
                                                     .relay = relay,
                                                     .match.last_tick = UINT32_MAX,
                                                     .keep_replay = count_kept_replay});
    wait_frames(&seat, 5);
    return seat;
}

static void get_up(const Seat *seat) {
    close_screen(seat->screen);
    jn_destroy_netsim(seat->party);
}

static const char *shown_text(const Seat *seat) {
    return jn_string_text(&jn_hud_of(seat->screen->scene)->text);
}

static void click(const Seat *seat, const char *label) {
    const jn_hud *hud = jn_hud_of(seat->screen->scene);
    for (uint32_t i = 0; hud->widgets && i < hud->widgets->shown.count; i++) {
        const jn_widget *widget = &hud->widgets->shown.items[i];
        if (strcmp(widget->label, label) != 0) continue;
        jn_vec2 center = jn_rect_center(widget->rect);
        point_at(seat->screen, center.x / hud->size.x * 1280, center.y / hud->size.y * 720);
        wait_frames(seat, 1);
        tap(seat->screen, JN_MOUSE_LEFT);
        wait_frames(seat, 30);
        return;
    }
    fail_msg("there is no \"%s\" in: %s", label, shown_text(seat));
}

static void enter_code(const Seat *seat, const char *code) {
    click(seat, "Play online");
    jn_copy_utf8(seat->client->lobby.typed_code, sizeof seat->client->lobby.typed_code, code);
    wait_frames(seat, 1);
    click(seat, "Join");
}

static void make_room_and_play(const Seat *seat) {
    click(seat, "Play online");
    click(seat, "Make a room");
    click(seat, "Ready");
    wait_frames(seat, 60);
    assert_true(jn_online(seat->screen->scene));
}

TEST(a_game_with_no_relay_offers_no_online_play) {
    Seat seat = sit_down(&scrum, NULL);
    assert_null(strstr(shown_text(&seat), "online"));
    get_up(&seat);
}

TEST(a_room_shows_its_code_and_who_is_ready_and_leaving_it_goes_back_to_the_game) {
    Seat seat = sit_down(&scrum, "ws://netsim");
    click(&seat, "Play online");
    uint32_t tick = jn_tick(seat.screen->scene);
    click(&seat, "Make a room");
    assert_contains(shown_text(&seat), seat.client->link.code);
    jn_machine *friend =
        arrive(seat.party, .room = seat.client->link.code, .round_trip = 0.12, .name = "%s<i>");
    friend->client->presence.ready = true;
    wait_frames(&seat, 180);
    assert_contains(shown_text(&seat), "Player 1 (you)");
    assert_contains(shown_text(&seat), "%s<i>\nReady\n1");
    assert_int_equal(jn_tick(seat.screen->scene), tick);

    click(&seat, "Leave");
    assert_int_in_range(jn_tick(seat.screen->scene), tick + 20, tick + 30);
    wait_frames(&seat, 60);
    assert_true(is_playing(friend));
    get_up(&seat);
}

TEST(keys_play_the_match_and_pause_opens_its_menu_while_it_goes_on) {
    Seat seat = sit_down(&scrum, "ws://netsim");
    jn_scene *scene = seat.screen->scene;
    make_room_and_play(&seat);
    jn_machine *friend = arrive(seat.party, .room = seat.client->link.code, .is_still = true);
    wait_frames(&seat, 5);
    tap(seat.screen, JN_KEY_5);
    tap(seat.screen, JN_KEY_ESCAPE);
    uint32_t tick = jn_tick(scene);
    wait_frames(&seat, 60);
    assert_int_equal(tally_of(friend).cheers, 1);
    assert_int_equal(tally_of(friend).pauses, 0);
    assert_int_in_range(jn_tick(scene), tick + 55, tick + 62);
    replays_kept = 0;
    click(&seat, "Save the replay");
    assert_int_equal(replays_kept, 1);
    tap(seat.screen, JN_KEY_ESCAPE);
    wait_frames(&seat, 20);
    assert_null(strstr(shown_text(&seat), "Resume"));

    click(&seat, "Room");
    click(&seat, "Leave");
    assert_false(jn_online(scene));
    assert_int_in_range(jn_tick(scene), 20, 30);
    assert_false(jn_seat_taken(friend->run.scene, 0));
    get_up(&seat);
}

TEST(the_overlay_cannot_pause_or_rewind_a_match) {
    Seat seat = sit_down(&scrum, "ws://netsim");
    make_room_and_play(&seat);
    jn_machine *friend = arrive(seat.party, .room = seat.client->link.code);
    const jn_control keys[] = {JN_KEY_F1, JN_KEY_F2, JN_KEY_F3, JN_KEY_F4, JN_KEY_F7};
    for (size_t i = 0; i < JN_LENGTH(keys); i++) {
        tap(seat.screen, keys[i]);
        wait_frames(&seat, 30);
    }
    assert_near(jn_tick(seat.screen->scene), jn_tick(friend->run.scene), 4);
    assert_int_equal(friend->run.outcome, JN_PASSED);
    get_up(&seat);
}

TEST(a_mistyped_code_is_explained_and_can_be_tried_again) {
    Seat seat = sit_down(&scrum, "ws://netsim");
    jn_machine *host = arrive(seat.party, .is_still = true);
    enter_code(&seat, "hello");
    assert_contains(shown_text(&seat), "That is not a room's code");
    click(&seat, "Back");
    click(&seat, "Back");
    enter_code(&seat, "sim 0000 0000 0000");
    assert_contains(shown_text(&seat), "There is no room SIM-0000-0000-0000.");
    click(&seat, "Back");
    click(&seat, "Back");
    enter_code(&seat, host->client->link.code);
    assert_contains(shown_text(&seat), "Player 2 (you)");
    get_up(&seat);
}

TEST(a_player_whose_relay_has_died_can_save_the_replay_and_play_on_offline) {
    Seat seat = sit_down(&scrum, "ws://netsim");
    make_room_and_play(&seat);
    jn_stop_simulated_relay(&seat.party->network);
    wait_frames(&seat, 30);
    assert_contains(shown_text(&seat), "Reconnecting");
    wait_frames(&seat, 240);
    assert_contains(shown_text(&seat), "The link was lost");
    replays_kept = 0;
    click(&seat, "Save the replay");
    assert_int_equal(replays_kept, 1);
    click(&seat, "Back");
    assert_false(jn_online(seat.screen->scene));
    assert_true(jn_tick(seat.screen->scene) > 20);
    get_up(&seat);
}

static void draw_own_lobby(jn_scene *scene) {
    jn_room room = jn_room_status(scene);
    if (room.state == JN_OFFLINE && jn_button(scene, .label = "Host")) jn_join_room(scene, "new");
    if (room.state == JN_WAITING)
        jn_set_presence(scene, (jn_presence){.name = "Ada", .ready = true});
    if (room.state == JN_PLAYING) jn_draw_text(scene, .text = room.seats[0].name);
}

TEST(a_game_can_draw_a_lobby_of_its_own) {
    jn_game game = scrum;
    game.draw_lobby = draw_own_lobby;
    Seat seat = sit_down(&game, "ws://netsim");
    assert_null(strstr(shown_text(&seat), "Play online"));
    click(&seat, "Host");
    wait_frames(&seat, 30);
    assert_string_equal(shown_text(&seat), "Ada\n");
    assert_string_equal(jn_seat_name(seat.screen->scene, 0), "Ada");
    get_up(&seat);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_no_relay_offers_no_online_play),
        cmocka_unit_test(
            a_room_shows_its_code_and_who_is_ready_and_leaving_it_goes_back_to_the_game),
        cmocka_unit_test(keys_play_the_match_and_pause_opens_its_menu_while_it_goes_on),
        cmocka_unit_test(the_overlay_cannot_pause_or_rewind_a_match),
        cmocka_unit_test(a_mistyped_code_is_explained_and_can_be_tried_again),
        cmocka_unit_test(a_player_whose_relay_has_died_can_save_the_replay_and_play_on_offline),
        cmocka_unit_test(a_game_can_draw_a_lobby_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
