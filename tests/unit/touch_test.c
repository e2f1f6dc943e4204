/// On-screen controls, labels, and what a game asks of the window.
#include "screen.h"

#include "view/controls/controls.h"

JN_STRUCT(Pilot, (float, looked), (int, aways), (bool, menu));

static void pilot_update(jn_scene *scene, jn_object self, Pilot *pilot) {
    (void)self;
    pilot->looked += jn_axis(scene, "look");
    pilot->aways += jn_pressed(scene, "away");
}

static void pilot_present(jn_scene *scene, jn_object self, const Pilot *pilot) {
    (void)self;
    jn_lock_pointer(scene);
    if (pilot->menu) jn_button(scene, .label = "Resume");
    jn_draw_text(scene, .text = jn_format(scene, "[%s] [%s]", jn_action_label(scene, "walk"),
                                          jn_action_label(scene, "high_jump")));
}
JN_COMPONENT(Pilot, .update = pilot_update, .present = pilot_present);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Pilot);
}

static const jn_action actions[] = {
    {"walk", {JN_KEY_W, JN_PAD_LEFT_Y}, {JN_KEY_S}},
    {"strafe", {JN_KEY_D}, {JN_KEY_A}},
    {.name = "look", .controls = {JN_MOUSE_DRAG_X}},
    {.name = "high_jump", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "cheat", .controls = {JN_KEY_C}},
    {.name = "away", .controls = {JN_FOCUS_LOST}},
    {.name = NULL},
};
static const jn_game game = {.name = "touch", .setup = set_up, .actions = actions};

static Pilot *pilot_of(const Screen *screen) {
    return jn_get(screen->scene, jn_find_with(screen->scene, Pilot), Pilot);
}

enum { THUMB = 7, FINGER = 8, JUMP_X = 1150, JUMP_Y = 570 };

static void expect(Screen *screen, float walk, float jump) {
    show_frames(screen, 2, 60);
    assert_near(jn_axis(screen->scene, "walk"), walk, 0);
    assert_near(jn_axis(screen->scene, "high_jump"), jump, 0);
}

static Screen *hold_stick_and_jump(void) {
    Screen *screen = open_screen(&game);
    show_frames(screen, 1, 60);
    touch_at(screen, THUMB, JN_TOUCH_BEGAN, 200, 500);
    touch_at(screen, THUMB, JN_TOUCH_MOVED, 200, 300);
    touch_at(screen, FINGER, JN_TOUCH_BEGAN, JUMP_X, JUMP_Y);
    expect(screen, 1, 1);
    return screen;
}

TEST(each_finger_keeps_its_role_until_it_lifts_or_is_cancelled) {
    for (int run = 0; run < 4; run++) {
        bool thumb_first = run % 2;
        jn_touch_phase end = run / 2 ? JN_TOUCH_CANCELLED : JN_TOUCH_ENDED;
        Screen *screen = hold_stick_and_jump();
        touch_at(screen, FINGER, JN_TOUCH_MOVED, 200, 700);
        expect(screen, 1, 1);
        touch_at(screen, thumb_first ? THUMB : FINGER, end, 0, 0);
        expect(screen, thumb_first ? 0 : 1, thumb_first ? 1 : 0);
        touch_at(screen, thumb_first ? FINGER : THUMB, end, 0, 0);
        expect(screen, 0, 0);
        assert_near(pilot_of(screen)->looked, 0, 0);
        assert_replays(screen);
        close_screen(screen);
    }
}

TEST(a_third_finger_looks_around_and_the_stick_serves_keys_too) {
    Screen *screen = hold_stick_and_jump();
    touch_at(screen, 9, JN_TOUCH_BEGAN, 700, 200);
    touch_at(screen, 9, JN_TOUCH_MOVED, 770, 200);
    touch_at(screen, THUMB, JN_TOUCH_MOVED, 0, 500);
    expect(screen, 0, 1);
    assert_near(pilot_of(screen)->looked, 5, 1e-3);
    assert_near(jn_axis(screen->scene, "strafe"), -1, 0);
    close_screen(screen);
}

TEST(buttons_are_labelled_or_left_out_and_go_with_a_menu_or_a_key) {
    Screen *screen = hold_stick_and_jump();
    assert_string_equal(screen->renderer.text, "[Stick] [High jump]\nHigh jump\nCheat\n");
    jn_set_touch_label(screen->scene, "high_jump", "Hop");
    jn_set_touch_label(screen->scene, "cheat", NULL);
    expect(screen, 1, 1);
    assert_string_equal(screen->renderer.text, "[Stick] [Hop]\nHop\n");
    pilot_of(screen)->menu = true;
    expect(screen, 0, 0);
    assert_string_equal(screen->renderer.text, "Resume\n[Stick] [Hop]\n");
    pilot_of(screen)->menu = false;
    tap(screen, JN_KEY_Q);
    expect(screen, 0, 0);
    assert_string_equal(screen->renderer.text, "[S/W] [Space]\n");
    close_screen(screen);
}

static void set_up_nothing(jn_scene *scene) {
    (void)scene;
}

TEST(of_the_default_actions_only_those_that_are_read_get_buttons) {
    static const jn_game pointing = {
        .name = "pointing", .setup = set_up_nothing, .uses_pointer = true};
    Screen *screen = open_screen(&pointing);
    show_frames(screen, 1, 60);
    assert_false(jn_held(screen->scene, "jump") || jn_held(screen->scene, "fire"));
    touch_at(screen, THUMB, JN_TOUCH_BEGAN, 100, 600);
    show_frames(screen, 1, 60);
    assert_string_equal(screen->renderer.text, "Jump\n");
    assert_true(jn_pressed(screen->scene, "fire"));
    assert_true(jn_pointer_ray(screen->scene).direction.x < -0.3f);
    close_screen(screen);
}

TEST(labels_follow_the_device_and_the_layout) {
    Screen *screen = open_screen(&game);
    screen->window.listener.key_label(&screen->loop, JN_KEY_W, "Z");
    screen->window.listener.key_label(&screen->loop, JN_KEY_S, "Ы");
    work(screen, JN_PAD_LEFT_X, 0.1f);
    show_frames(screen, 1, 60);
    assert_string_equal(screen->renderer.text, "[S/Z] [Space]\n");
    tap(screen, JN_PAD_NORTH);
    show_frames(screen, 1, 60);
    assert_string_equal(screen->renderer.text, "[Left stick] [A]\n");
    close_screen(screen);
}

TEST(other_bindings_give_the_same_hash_for_the_same_actions) {
    uint64_t hashes[3];
    for (int run = 0; run < 3; run++) {
        Screen *screen = open_screen(&game);
        if (run > 0)
            jn_set_bindings(screen->scene, (jn_action){.name = "look", .controls = {JN_KEY_L}});
        work(screen, JN_MOUSE_RIGHT, 1);
        work(screen, run == 1 ? JN_KEY_L : JN_MOUSE_X, 1);
        show_frames(screen, 1, 60);
        hashes[run] = jn_hash(screen->scene);
        close_screen(screen);
    }
    assert_int_equal(hashes[1], hashes[0]);
    assert_int_not_equal(hashes[2], hashes[0]);
}

static bool locked;

static void grant_lock(void *context, bool wanted) {
    (void)context;
    locked = wanted;
}

static jn_window_state report_lock(void *context) {
    (void)context;
    return (jn_window_state){.pointer_locked = locked};
}

TEST(a_locked_pointer_looks_without_a_button_and_a_menu_frees_it) {
    Screen *screen = open_screen(&game);
    show_frames(screen, 2, 60);
    work(screen, JN_MOUSE_X, 2);
    screen->loop.window.want_pointer_lock = grant_lock;
    screen->loop.window.state = report_lock;
    show_frames(screen, 2, 60);
    work(screen, JN_MOUSE_X, 3);
    pilot_of(screen)->menu = true;
    show_frames(screen, 1, 60);
    assert_near(pilot_of(screen)->looked, 3, 0);
    assert_false(locked);
    close_screen(screen);
}

TEST(lost_focus_is_recorded_input) {
    Screen *screen = hold_stick_and_jump();
    screen->window.listener.release_all(&screen->loop);
    tap(screen, JN_FOCUS_LOST);
    expect(screen, 0, 0);
    assert_int_equal(pilot_of(screen)->aways, 1);
    assert_replays(screen);
    close_screen(screen);
}

/// Throws are counted by the side of the picture that they are aimed at.
JN_STRUCT(Thrower, (int, presses), (int, left), (int, right));

static void thrower_update(jn_scene *scene, jn_object self, Thrower *thrower) {
    (void)self;
    thrower->presses += jn_pressed(scene, "fire");
    if (!jn_released(scene, "fire") || jn_cancelled(scene, "fire")) return;
    *(jn_pointer_ray(scene).direction.x < 0 ? &thrower->left : &thrower->right) += 1;
}
JN_COMPONENT(Thrower, .update = thrower_update);

static void set_up_thrower(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Thrower);
}

static Screen *rest_thumb_on_the_left(void) {
    static const jn_game throwing = {
        .name = "throwing", .setup = set_up_thrower, .uses_pointer = true};
    Screen *screen = open_screen(&throwing);
    show_frames(screen, 1, 60);
    touch_at(screen, THUMB, JN_TOUCH_BEGAN, 100, 600);
    show_frames(screen, 2, 60);
    return screen;
}

static void expect_throws(Screen *screen, int presses, int left, int right) {
    show_frames(screen, 4, 60);
    const Thrower *thrower = jn_get(screen->scene, jn_find_with(screen->scene, Thrower), Thrower);
    assert_int_equal(thrower->presses, presses);
    assert_int_equal(thrower->left, left);
    assert_int_equal(thrower->right, right);
    assert_replays(screen);
}

TEST(a_touch_that_lifts_throws_and_one_that_is_cancelled_does_not) {
    for (int lifts = 0; lifts < 2; lifts++) {
        Screen *screen = rest_thumb_on_the_left();
        touch_at(screen, THUMB, lifts ? JN_TOUCH_ENDED : JN_TOUCH_CANCELLED, 100, 600);
        expect_throws(screen, 1, lifts, 0);
        close_screen(screen);
    }
}

TEST(a_resting_thumb_hides_no_tap_and_throws_nothing) {
    Screen *screen = rest_thumb_on_the_left();
    for (int taps = 1; taps <= 2; taps++) {
        touch_at(screen, FINGER, JN_TOUCH_BEGAN, 900, 300);
        touch_at(screen, THUMB, JN_TOUCH_MOVED, 110, 600);
        touch_at(screen, FINGER, JN_TOUCH_ENDED, 900, 300);
        expect_throws(screen, 1 + taps, 0, taps);
    }
    touch_at(screen, THUMB, JN_TOUCH_ENDED, 110, 600);
    expect_throws(screen, 3, 0, 2);
    close_screen(screen);
}

TEST(a_finger_that_slides_takes_the_pointer_back_from_one_that_has_come_to_rest) {
    Screen *screen = rest_thumb_on_the_left();
    touch_at(screen, FINGER, JN_TOUCH_BEGAN, 900, 300);
    touch_at(screen, THUMB, JN_TOUCH_MOVED, 200, 400);
    touch_at(screen, THUMB, JN_TOUCH_ENDED, 200, 400);
    expect_throws(screen, 2, 1, 0);
    touch_at(screen, FINGER, JN_TOUCH_ENDED, 900, 300);
    expect_throws(screen, 2, 1, 0);
    close_screen(screen);
}

TEST(either_of_two_fingers_on_the_picture_looks_around) {
    Screen *screen = open_screen(&game);
    show_frames(screen, 1, 60);
    touch_at(screen, THUMB, JN_TOUCH_BEGAN, 700, 200);
    touch_at(screen, FINGER, JN_TOUCH_BEGAN, 800, 100);
    touch_at(screen, FINGER, JN_TOUCH_MOVED, 870, 100);
    touch_at(screen, THUMB, JN_TOUCH_MOVED, 714, 200);
    show_frames(screen, 1, 20);
    assert_near(jn_axis(screen->scene, "look"), 2, 1e-3);
    assert_near(pilot_of(screen)->looked, 6, 1e-3);
    close_screen(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_finger_keeps_its_role_until_it_lifts_or_is_cancelled),
        cmocka_unit_test(a_third_finger_looks_around_and_the_stick_serves_keys_too),
        cmocka_unit_test(buttons_are_labelled_or_left_out_and_go_with_a_menu_or_a_key),
        cmocka_unit_test(of_the_default_actions_only_those_that_are_read_get_buttons),
        cmocka_unit_test(labels_follow_the_device_and_the_layout),
        cmocka_unit_test(other_bindings_give_the_same_hash_for_the_same_actions),
        cmocka_unit_test(a_locked_pointer_looks_without_a_button_and_a_menu_frees_it),
        cmocka_unit_test(lost_focus_is_recorded_input),
        cmocka_unit_test(a_touch_that_lifts_throws_and_one_that_is_cancelled_does_not),
        cmocka_unit_test(a_resting_thumb_hides_no_tap_and_throws_nothing),
        cmocka_unit_test(
            a_finger_that_slides_takes_the_pointer_back_from_one_that_has_come_to_rest),
        cmocka_unit_test(either_of_two_fingers_on_the_picture_looks_around),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
