/// Several players at one machine: who gets which device, and how they come and go.
#include "screen.h"

#include "view/controls/players.h"

#include <stdio.h>

static bool shows_menu;
static char jump_labels[4][16];

static void draw_seat(jn_scene *scene, int seat) {
    snprintf(jump_labels[seat], sizeof jump_labels[seat], "%s", jn_action_label(scene, "jump"));
}

JN_STRUCT(Menu, (int32_t, unused));

static void menu_present(jn_scene *scene, jn_object self, const Menu *menu) {
    (void)self, (void)menu;
    if (!shows_menu) return;
    float value = 0;
    jn_begin_menu(scene, .title = "Menu");
    jn_button(scene, .label = "Fire", .action = "fire");
    jn_slider(scene, &value, .label = "Look", .action = "look_x", .step = 0.25f);
    jn_end_menu(scene);
}
JN_COMPONENT(Menu, .present = menu_present);

static void setup(jn_scene *scene) {
    shows_menu = false;
    jn_add(scene, jn_spawn(scene), Menu);
}

JN_GAME(party, .setup = setup, .players = 4, .draw_seat = draw_seat);

static void work_pad(Screen *screen, uint32_t pad, jn_control control, float value) {
    screen->window.listener.pad(&screen->loop, pad, control, value);
}

static void tap_pad(Screen *screen, uint32_t pad, jn_control control) {
    work_pad(screen, pad, control, 1);
    work_pad(screen, pad, control, 0);
}

static void plug(Screen *screen, uint32_t pad, bool plugged) {
    screen->window.listener.plug(&screen->loop, pad, plugged);
}

static void wait_for(Screen *screen, float seconds) {
    show_frames(screen, (int)(seconds * 60), 60);
}

/// Runs one tick, and gives a bit for each seat that is then taken.
static uint32_t seats_after_tick(Screen *screen) {
    jn_advance_main_loop(&screen->loop);
    uint32_t taken = 0;
    for (int seat = 0; seat < party.players; seat++)
        taken |= (uint32_t)jn_seat_taken(screen->scene, seat) << seat;
    return taken;
}

static Screen *open_with_pads(uint32_t count) {
    Screen *screen = open_screen(&party);
    for (uint32_t pad = 1; pad <= count; pad++)
        tap_pad(screen, pad, JN_PAD_SOUTH);
    wait_for(screen, 0.1f);
    return screen;
}

TEST(four_pads_are_four_players_even_if_a_key_started_the_game) {
    Screen *screen = open_screen(&party);
    tap(screen, JN_KEY_SPACE);
    wait_for(screen, 0.1f);
    for (uint32_t pad = 1; pad <= 5; pad++)
        work_pad(screen, pad, JN_PAD_SOUTH, 1);
    assert_int_equal(seats_after_tick(screen), 0xf);
    assert_true(jn_pressed_of(screen->scene, 0, "jump"));
    assert_false(jn_held_of(screen->scene, 1, "jump")); // That press only joined.

    work_pad(screen, 3, JN_PAD_LEFT_X, -1);
    work_pad(screen, 5, JN_PAD_LEFT_X, 1); // There was no seat for this one.
    seats_after_tick(screen);
    for (int seat = 0; seat < 4; seat++)
        assert_near(jn_axis_of(screen->scene, seat, "move_x"), seat == 2 ? -1 : 0, 0);
    wait_for(screen, 0.1f);
    assert_contains(screen->renderer.text, "Player 4 joined");
    assert_replays(screen);
    close_screen(screen);
}

TEST(a_pad_joins_someone_who_is_at_the_keyboard) {
    Screen *screen = open_screen(&party);
    tap(screen, JN_KEY_W);
    work_pad(screen, 1, JN_PAD_LEFT_X, 1);
    wait_for(screen, 0.1f);
    assert_int_equal(seats_after_tick(screen), 1);
    assert_near(jn_axis(screen->scene, "move_x"), 0, 0);
    assert_contains(screen->renderer.text, "Press A on a pad, or Enter, to join");
    tap_pad(screen, 1, JN_PAD_START);
    wait_for(screen, 0.1f);
    assert_int_equal(seats_after_tick(screen), 3);
    assert_string_equal(jump_labels[0], "Space");
    assert_string_equal(jump_labels[1], "A");
    close_screen(screen);
}

TEST(holding_select_leaves_and_a_tap_does_not) {
    Screen *screen = open_with_pads(3);
    tap_pad(screen, 3, JN_PAD_SELECT);
    work_pad(screen, 2, JN_PAD_LEFT_X, 1);
    work_pad(screen, 2, JN_PAD_SELECT, 1);
    wait_for(screen, 1);
    assert_contains(screen->renderer.text, "Player 2: keep holding to leave");
    wait_for(screen, 1);
    assert_int_equal(seats_after_tick(screen), 5);
    assert_contains(screen->renderer.text, "Player 2 left");

    tap_pad(screen, 4, JN_PAD_SOUTH);
    assert_int_equal(seats_after_tick(screen), 7);
    assert_near(jn_axis_of(screen->scene, 1, "move_x"), 0, 0); // Nothing of the last player's.
    assert_replays(screen);
    close_screen(screen);
}

TEST(an_unplugged_pad_keeps_its_seat_for_a_while) {
    Screen *screen = open_with_pads(2);
    work_pad(screen, 2, JN_PAD_SOUTH, 1);
    seats_after_tick(screen);
    plug(screen, 2, false);
    assert_int_equal(seats_after_tick(screen), 3);
    assert_true(jn_cancelled_of(screen->scene, 1, "jump"));
    wait_for(screen, 9);
    assert_contains(screen->renderer.text, "Player 2: reconnect your pad");

    plug(screen, 7, true);
    wait_for(screen, 9);
    work_pad(screen, 7, JN_PAD_SOUTH, 1);
    assert_int_equal(seats_after_tick(screen), 3);
    assert_true(jn_pressed_of(screen->scene, 1, "jump"));

    plug(screen, 1, false);
    plug(screen, 7, false);
    wait_for(screen, 11);
    assert_int_equal(seats_after_tick(screen), 1);
    close_screen(screen);
}

TEST(enter_splits_the_keyboard_until_its_player_leaves) {
    Screen *screen = open_screen(&party);
    jn_scene *scene = screen->scene;
    work(screen, JN_KEY_RIGHT, 1);
    tap(screen, JN_KEY_ENTER);
    assert_int_equal(seats_after_tick(screen), 3);
    assert_near(jn_axis_of(scene, 0, "move_x"), 1, 0);
    work(screen, JN_KEY_RIGHT, 0); // It has changed hands, and must not stick.
    work(screen, JN_KEY_LEFT, 1);
    work(screen, JN_KEY_W, 1);
    tap(screen, JN_KEY_ENTER);
    assert_int_equal(seats_after_tick(screen), 3);
    assert_near(jn_axis_of(scene, 0, "move_x"), 0, 0);
    assert_near(jn_axis_of(scene, 1, "move_x"), -1, 0);
    assert_near(jn_axis_of(scene, 1, "move_y"), 0, 0);
    assert_true(jn_pressed_of(scene, 1, "jump"));
    wait_for(screen, 0.1f);
    assert_string_equal(jump_labels[1], "Enter");

    screen->window.listener.release_all(&screen->loop);
    seats_after_tick(screen);
    assert_true(jn_cancelled_of(scene, 1, "move_x"));
    work(screen, JN_KEY_BACKSPACE, 1);
    wait_for(screen, 2);
    work(screen, JN_KEY_RIGHT, 1);
    assert_int_equal(seats_after_tick(screen), 1);
    assert_near(jn_axis_of(scene, 0, "move_x"), 1, 0);
    close_screen(screen);
}

TEST(two_players_from_the_start_can_play_on_one_keyboard) {
    jn_scene *scene = start_fake(&party, .players = 2);
    jn_feed_control(scene, JN_KEY_A, 1);
    jn_feed_control(scene, JN_KEY_RIGHT, 1);
    run_ticks(scene, 1);
    assert_near(jn_axis_of(scene, 0, "move_x"), -1, 0);
    assert_near(jn_axis_of(scene, 1, "move_x"), 1, 0);
    finish(scene);
}

TEST(a_game_may_share_out_the_keys_itself) {
    Screen *screen = open_screen(&party);
    jn_set_bindings_of(screen->scene, 2, (jn_action){.name = "jump", .controls = {JN_KEY_K}});
    tap(screen, JN_KEY_X);
    wait_for(screen, 0.1f);
    assert_contains(screen->renderer.text, "Press K to join");
    tap(screen, JN_KEY_ENTER);
    assert_int_equal(seats_after_tick(screen), 1);
    tap(screen, JN_KEY_K);
    assert_int_equal(seats_after_tick(screen), 5);
    tap(screen, JN_KEY_K);
    seats_after_tick(screen);
    assert_true(jn_pressed_of(screen->scene, 2, "jump"));
    jn_set_bindings_of(screen->scene, 4, (jn_action){.name = "jump"});
    expect_failure(screen, "there is no seat 4");
    close_screen(screen);
}

TEST(nobody_joins_past_the_limit) {
    Screen *screen = open_screen(&party);
    jn_presentation_of(screen->scene)->players->limit = 2;
    for (uint32_t pad = 1; pad <= 20; pad++)
        tap_pad(screen, pad, JN_PAD_SOUTH);
    tap(screen, JN_KEY_ENTER);
    assert_int_equal(seats_after_tick(screen), 3);
    close_screen(screen);
}

TEST(a_widgets_action_goes_to_whoever_worked_it) {
    Screen *screen = open_with_pads(3);
    jn_scene *scene = screen->scene;
    work_pad(screen, 2, JN_PAD_LEFT_X, 1);
    shows_menu = true;
    wait_for(screen, 2);
    assert_near(jn_axis_of(scene, 1, "move_x"), 0, 0);

    tap_pad(screen, 3, JN_PAD_SOUTH);
    tap_pad(screen, 1, JN_PAD_DOWN);
    tap_pad(screen, 2, JN_PAD_RIGHT);
    jn_draw_frame(&screen->loop, 0);
    seats_after_tick(screen);
    for (int seat = 0; seat < 3; seat++) {
        assert_int_equal(jn_pressed_of(scene, seat, "fire"), seat == 2);
        assert_near(jn_axis_of(scene, seat, "look_x"), seat == 1 ? 0.25 : 0, 0);
    }

    shows_menu = false;
    wait_for(screen, 0.1f);
    assert_near(jn_axis_of(scene, 0, "move_x"), 0, 0);
    assert_near(jn_axis_of(scene, 1, "move_x"), 1, 0);
    close_screen(screen);
}

TEST(a_test_is_told_of_an_empty_seat) {
    jn_scene *scene = start_fake(&party);
    jn_test_tap_of(scene, 2, "jump");
    assert_contains(jn_take_error(scene).message, "seat 2 is empty");
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_pads_are_four_players_even_if_a_key_started_the_game),
        cmocka_unit_test(a_pad_joins_someone_who_is_at_the_keyboard),
        cmocka_unit_test(holding_select_leaves_and_a_tap_does_not),
        cmocka_unit_test(an_unplugged_pad_keeps_its_seat_for_a_while),
        cmocka_unit_test(enter_splits_the_keyboard_until_its_player_leaves),
        cmocka_unit_test(two_players_from_the_start_can_play_on_one_keyboard),
        cmocka_unit_test(a_game_may_share_out_the_keys_itself),
        cmocka_unit_test(nobody_joins_past_the_limit),
        cmocka_unit_test(a_widgets_action_goes_to_whoever_worked_it),
        cmocka_unit_test(a_test_is_told_of_an_empty_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
