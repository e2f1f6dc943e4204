/// Widgets, worked by each device through the real main loop.
#include "screen.h"

#include "view/present.h"
#include "view/ui/widgets.h"

JN_STRUCT(Form, (bool, closed), (int, picked), (int, picks), (float, speed), (int, mode),
          (bool, on), (int, leaks), (int, pauses), (uint32_t, keys, 8), (int, saves));

static void form_update(jn_scene *scene, jn_object self, Form *form) {
    (void)self;
    if (jn_pressed(scene, "pick")) {
        form->picked = (int)jn_axis(scene, "pick");
        form->picks++;
    }
    form->speed = jn_clamp(form->speed + jn_axis(scene, "speed"), 0, 100);
    form->mode = (int)jn_clamp((float)form->mode + jn_axis(scene, "mode"), 0, 2);
    if (jn_pressed(scene, "on")) form->on = jn_axis(scene, "on") > 0;
    form->leaks +=
        jn_pressed(scene, "jump") + jn_pressed(scene, "fire") + jn_pressed(scene, "steer");
    form->pauses += jn_pressed(scene, "pause");
    form->saves += jn_keep_bindings(scene, "keys", form->keys, 8);
}

/// In the order drawn. The first four are a grid of two by two.
enum { ONE, TWO, THREE, LOCKED, SPEED, MODE, ON, JUMP, COUNTER, BACK };

static void form_present(jn_scene *scene, jn_object self, const Form *form) {
    (void)self;
    if (form->closed) {
        jn_button(scene, .label = "Help", .action = "pick", .value = 9, .pointer_only = true);
        if (jn_widget_focused(scene)) jn_draw_text(scene, .text = "Shows the rules");
        return;
    }
    Form copy = *form;
    int *uses = jn_view(scene, int);
    jn_begin_menu(scene, .title = "Form");
    for (int i = 1; i <= 4; i++)
        jn_button(scene, .action = "pick", .value = (float)i, .columns = 2, .disabled = i == 4);
    jn_slider(scene, &copy.speed, .label = "Speed", .action = "speed", .max = 100, .step = 5);
    jn_choice(scene, &copy.mode, .label = "Mode", .action = "mode", .options = "Low|Mid|High");
    jn_toggle(scene, &copy.on, .label = "On", .action = "on");
    jn_rebinder(scene, .label = "Jump", .action = "jump");
    *uses += jn_button(scene, .label = jn_format(scene, "Used %d", *uses));
    jn_button(scene, .label = "Back", .action = "pick", .value = -1, .back = true);
    jn_end_menu(scene);
}
JN_COMPONENT(Form, .update = form_update, .present = form_present);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Form, .speed = 50);
}

static const jn_action actions[] = {
    {.name = "jump", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "fire", .controls = {JN_KEY_F, JN_MOUSE_LEFT}},
    {"steer", {JN_KEY_RIGHT, JN_PAD_LEFT_Y}, {JN_KEY_DOWN}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE}},
    {.name = "pick"},
    {.name = "speed"},
    {.name = "mode"},
    {.name = "on"},
    {.name = "keys"},
    {.name = NULL},
};
static const jn_game game = {.name = "widgets", .setup = set_up, .actions = actions};

static Form *form_in(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Form), Form);
}

static void settle(Screen *screen) {
    show_frames(screen, 4, 60);
}

static Screen *open_form(void) {
    Screen *screen = open_screen(&game);
    settle(screen);
    return screen;
}

/// The pixel at that share of a widget's width.
static jn_vec2 spot(const Screen *screen, int widget, float share) {
    const jn_stage *stage = jn_stage_of(screen->scene);
    jn_rect rect = jn_hud_of(screen->scene)->widgets->shown.items[widget].rect;
    float scale = jn_hud_scale(stage);
    return (jn_vec2){(rect.position.x + share * rect.size.x) * scale,
                     jn_rect_center(rect).y * scale};
}

static void hover(Screen *screen, int widget, float share) {
    jn_vec2 point = spot(screen, widget, share);
    point_at(screen, point.x, point.y);
}

static void click(Screen *screen, int widget, float share) {
    hover(screen, widget, share);
    tap(screen, JN_MOUSE_LEFT);
    settle(screen);
}

/// Long enough for the next press to be a new one.
static void pause_for_thought(Screen *screen) {
    show_frames(screen, 36, 60);
}

static int focus_after(Screen *screen, jn_control control) {
    tap(screen, control);
    settle(screen);
    jn_widgets *widgets = jn_hud_of(screen->scene)->widgets;
    return (int)(jn_find_widget(&widgets->shown, widgets->focused) - widgets->shown.items);
}

TEST(the_mouse_works_every_widget_and_a_replay_crosses_the_menu) {
    Screen *screen = open_form();
    const Form *form = form_in(screen->scene);
    click(screen, THREE, 0.5f);
    click(screen, LOCKED, 0.5f);
    assert_int_equal(form->picked, 3);
    assert_int_equal(form->picks, 1);
    click(screen, SPEED, 0.1f);
    assert_near(form->speed, 50, 0);
    hover(screen, SPEED, 0.7f);
    work(screen, JN_MOUSE_LEFT, 1);
    point_at(screen, 0, 0);
    work(screen, JN_MOUSE_LEFT, 0);
    settle(screen);
    assert_near(form->speed, 0, 0);
    click(screen, MODE, 0.53f);
    assert_int_equal(form->mode, 2);
    assert_contains(screen->renderer.text, "High");
    click(screen, ON, 0.5f);
    assert_true(form->on);
    assert_int_equal(form->leaks, 0);

    point_at(screen, 5, 5);
    tap(screen, JN_MOUSE_LEFT);
    settle(screen);
    assert_int_equal(form->leaks, 1);
    assert_replays(screen);
    close_screen(screen);
}

TEST(a_press_that_ends_elsewhere_or_loses_focus_does_nothing) {
    Screen *screen = open_form();
    hover(screen, ONE, 0.5f);
    work(screen, JN_MOUSE_LEFT, 1);
    hover(screen, TWO, 0.5f);
    work(screen, JN_MOUSE_LEFT, 0);
    work(screen, JN_MOUSE_LEFT, 1);
    screen->window.listener.release_all(&screen->loop);
    work(screen, JN_MOUSE_LEFT, 0);
    settle(screen);
    assert_int_equal(form_in(screen->scene)->picks, 0);
    close_screen(screen);
}

TEST(keys_and_the_pad_move_the_focus_by_position) {
    enum { UP, DOWN, LEFT, RIGHT, CONFIRM, CANCEL };
    const jn_control devices[2][6] = {
        {JN_KEY_UP, JN_KEY_DOWN, JN_KEY_LEFT, JN_KEY_RIGHT, JN_KEY_SPACE, JN_KEY_ESCAPE},
        {JN_PAD_UP, JN_PAD_DOWN, JN_PAD_LEFT, JN_PAD_RIGHT, JN_PAD_SOUTH, JN_PAD_EAST}};
    for (int i = 0; i < 2; i++) {
        const jn_control *keys = devices[i];
        Screen *screen = open_form();
        const Form *form = form_in(screen->scene);
        assert_int_equal(focus_after(screen, keys[RIGHT]), TWO);
        assert_int_equal(focus_after(screen, keys[RIGHT]), TWO);
        focus_after(screen, keys[CONFIRM]);
        assert_int_equal(form->picked, 2);
        assert_int_equal(focus_after(screen, keys[LEFT]), ONE);
        assert_int_equal(focus_after(screen, keys[DOWN]), THREE);
        assert_int_equal(focus_after(screen, JN_KEY_TAB), SPEED);
        assert_int_equal(focus_after(screen, keys[RIGHT]), SPEED);
        assert_near(form->speed, 55, 0);
        for (int row = 0; row < 3; row++)
            tap(screen, keys[UP]);
        assert_int_equal(focus_after(screen, keys[UP]), COUNTER);
        focus_after(screen, keys[CONFIRM]);
        assert_int_equal(focus_after(screen, keys[CONFIRM]), COUNTER);
        assert_contains(screen->renderer.text, "Used 2");
        focus_after(screen, keys[CANCEL]);
        assert_int_equal(form->picked, -1);
        assert_int_equal(form->leaks + form->pauses, 0);
        close_screen(screen);
    }
}

TEST(a_held_stick_repeats_and_goes_back_to_the_game_with_the_menu) {
    Screen *screen = open_form();
    work(screen, JN_PAD_LEFT_Y, -0.7f);
    work(screen, JN_PAD_LEFT_Y, -1);
    assert_int_equal(focus_after(screen, JN_NO_CONTROL), THREE);
    show_frames(screen, 18, 60);
    assert_int_equal(focus_after(screen, JN_NO_CONTROL), SPEED);
    assert_near(jn_axis(screen->scene, "steer"), 0, 0);
    form_in(screen->scene)->closed = true;
    settle(screen);
    assert_near(jn_axis(screen->scene, "steer"), -1, 0);
    close_screen(screen);
}

TEST(a_slider_ends_the_same_however_frames_and_ticks_fall) {
    const double rates[] = {20, 60, 1000};
    for (int i = 0; i < 3; i++) {
        Screen *screen = open_form();
        hover(screen, SPEED, 0.1f);
        for (int press = 0; press < 7; press++) {
            tap(screen, JN_KEY_LEFT);
            show_frames(screen, 1, rates[i]);
        }
        settle(screen);
        assert_near(form_in(screen->scene)->speed, 15, 0);
        close_screen(screen);
    }
}

TEST(on_a_phone_the_menu_fits_and_takes_taps) {
    for (int turned = 0; turned < 2; turned++) {
        Screen *screen = open_screen(&game);
        screen->width = turned ? 844 : 390;
        screen->height = turned ? 390 : 844;
        settle(screen);
        touch_at(screen, 1, JN_TOUCH_BEGAN, 1, 1);
        settle(screen);
        assert_true(spot(screen, ONE, 0).x > 0 && spot(screen, ONE, 0).y > 0);
        assert_true(spot(screen, BACK, 1).x < screen->width &&
                    spot(screen, BACK, 1).y < screen->height - 15);
        for (int cancelled = 0; cancelled < 2; cancelled++) {
            jn_vec2 point = spot(screen, cancelled ? ONE : TWO, 0.5f);
            touch_at(screen, 2, JN_TOUCH_BEGAN, point.x, point.y);
            touch_at(screen, 2, cancelled ? JN_TOUCH_CANCELLED : JN_TOUCH_ENDED, point.x, point.y);
            settle(screen);
            assert_int_equal(form_in(screen->scene)->picked, 2);
        }
        assert_int_equal(jn_controls_of(screen->scene)->touch.button_count, 0);
        close_screen(screen);
    }
}

TEST(a_pointer_only_button_leaves_the_keys_to_the_game) {
    Screen *screen = open_form();
    Form *form = form_in(screen->scene);
    form->closed = true;
    settle(screen);
    tap(screen, JN_KEY_SPACE);
    tap(screen, JN_KEY_ESCAPE);
    assert_null(strstr(screen->renderer.text, "Shows the rules"));
    click(screen, 0, 0.5f);
    assert_contains(screen->renderer.text, "Shows the rules");
    assert_int_equal(form->picked, 9);
    assert_int_equal(form->leaks, 1);
    assert_int_equal(form->pauses, 1);
    close_screen(screen);
}

TEST(rebinding_swaps_controls_and_reaches_ticks_in_a_form_that_can_be_saved) {
    Screen *screen = open_form();
    Form *form = form_in(screen->scene);
    const jn_action *bindings = jn_controls_of(screen->scene)->bindings;
    click(screen, JUMP, 0.5f);
    focus_after(screen, JN_KEY_ESCAPE);
    assert_int_equal(bindings[0].controls[0], JN_KEY_SPACE);
    assert_int_equal(form->picks + form->pauses, 0);

    click(screen, JUMP, 0.5f);
    focus_after(screen, JN_KEY_F);
    assert_contains(screen->renderer.text, "Jump\nF\n");
    assert_int_equal(bindings[1].controls[0], JN_KEY_SPACE);
    click(screen, JUMP, 0.5f);
    work(screen, JN_PAD_RIGHT_TRIGGER, 0.6f);
    settle(screen);
    work(screen, JN_PAD_RIGHT_TRIGGER, 1);
    settle(screen);
    assert_int_equal(bindings[0].controls[1], JN_PAD_RIGHT_TRIGGER);
    assert_int_equal(form->leaks, 0);
    assert_int_equal(form->saves, 3);
    assert_replays(screen);

    Screen *later = open_screen(&game);
    memcpy(form_in(later->scene)->keys, form->keys, sizeof form->keys);
    settle(later);
    tap(later, JN_KEY_F);
    show_frames(later, 1, 60);
    assert_true(jn_pressed(later->scene, "jump") && !jn_pressed(later->scene, "fire"));
    jn_reset_bindings(later->scene);
    show_frames(later, 10, 60);
    assert_memory_equal(form_in(later->scene)->keys, (uint32_t[8]){0}, sizeof form->keys);
    close_screen(later);
    close_screen(screen);
}

TEST(tests_and_monkeys_work_menus_through_their_actions) {
    jn_scene *scene = start_fake(&game);
    jn_send_action(scene, "pick", 3);
    jn_send_action(scene, "pick", 2);
    run_ticks(scene, 5);
    assert_int_equal(form_in(scene)->picked, 2);
    assert_int_equal(form_in(scene)->picks, 2);
    finish(scene);

    jn_run run;
    assert_true(jn_start_run(&run, &(jn_run_desc){.game = &game, .monkey = true, .check = true}));
    int picked = 0;
    int modes = 0;
    for (int tick = 0; tick < 6000; tick++) {
        jn_advance_run(&run);
        picked |= 1 << (form_in(run.scene)->picked + 1);
        modes |= 1 << form_in(run.scene)->mode;
    }
    assert_int_equal(picked & 0x1d, 0x1d);
    assert_int_equal(modes, 7);
    assert_int_equal(run.outcome, JN_PASSED);
    jn_stop_run(&run);
}

static void misuse(jn_scene *scene, void *context) {
    switch (*(const int *)context) {
    case 0:
        jn_button(scene, .action = "fly");
        break;
    case 1:
        jn_button(scene, .action = "pick", .value = 0);
        break;
    case 2:
        jn_slider(scene, &(float){0}, .min = 1);
        break;
    case 3:
        jn_choice(scene, &(int){2}, .options = "a|b");
        break;
    case 4:
        jn_end_menu(scene);
        break;
    case 5:
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the misuse.
        jn_set_bindings(scene, (jn_action){.name = "jump", .controls = {(jn_control)400}});
        break;
    default:
        for (int i = 0; i <= JN_MAX_WIDGETS; i++)
            jn_button(scene, .label = "Many");
    }
}

TEST(misuse_is_named) {
    const jn_error_code codes[] = {JN_ERR_UNKNOWN_NAME, JN_ERR_BAD_VALUE,   JN_ERR_BAD_VALUE,
                                   JN_ERR_BAD_VALUE,    JN_ERR_WRONG_PHASE, JN_ERR_BAD_VALUE,
                                   JN_ERR_LIMIT};
    jn_scene *scene = start_fake(&game);
    for (int i = 0; i < (int)JN_LENGTH(codes); i++) {
        jn_present(scene, &(jn_frame_request){
                              .width = 64, .height = 64, .draw_over = misuse, .context = &i});
        assert_int_equal(jn_take_error(scene).code, codes[i]);
    }
    assert_false(jn_button(scene, .label = "Outside present"));
    assert_int_equal(jn_take_error(scene).code, JN_ERR_WRONG_PHASE);
    jn_last_device(scene);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_WRONG_PHASE);
    finish(scene);
}

TEST(a_thumb_that_rests_on_one_widget_hides_no_tap_on_another) {
    Screen *screen = open_form();
    jn_vec2 thumb = spot(screen, ONE, 0.5f);
    jn_vec2 finger = spot(screen, THREE, 0.5f);
    touch_at(screen, 1, JN_TOUCH_BEGAN, thumb.x, thumb.y);
    touch_at(screen, 2, JN_TOUCH_BEGAN, finger.x, finger.y);
    touch_at(screen, 2, JN_TOUCH_ENDED, finger.x, finger.y);
    touch_at(screen, 1, JN_TOUCH_ENDED, thumb.x, thumb.y);
    settle(screen);
    assert_int_equal(form_in(screen->scene)->picked, 3);
    assert_int_equal(form_in(screen->scene)->picks, 1);
    close_screen(screen);
}

static void press_at(Screen *screen, bool by_touch, jn_vec2 point) {
    if (by_touch) {
        touch_at(screen, 1, JN_TOUCH_BEGAN, point.x, point.y);
        touch_at(screen, 1, JN_TOUCH_ENDED, point.x, point.y);
    } else {
        point_at(screen, point.x, point.y);
        tap(screen, JN_MOUSE_LEFT);
    }
    settle(screen);
}

TEST(a_double_click_or_tap_never_lands_on_what_appears_next) {
    for (int by_touch = 0; by_touch < 2; by_touch++) {
        Screen *screen = open_form();
        Form *form = form_in(screen->scene);
        jn_vec2 point = spot(screen, THREE, 0.5f);
        press_at(screen, by_touch, point);
        press_at(screen, by_touch, point);
        assert_int_equal(form->picks, 2); // A button that stays takes both.

        form->closed = true;
        settle(screen);
        press_at(screen, by_touch, point);
        press_at(screen, by_touch, point);
        assert_int_equal(form->leaks, 0);
        pause_for_thought(screen);
        press_at(screen, by_touch, point);
        assert_int_equal(form->leaks, !by_touch); // In this game, a tap is no click.

        form->closed = false;
        settle(screen);
        press_at(screen, by_touch, point);
        assert_int_equal(form->picks, 2);
        pause_for_thought(screen);
        press_at(screen, by_touch, point);
        assert_int_equal(form->picks, 3);
        close_screen(screen);
    }
}

TEST(a_hammered_key_neither_skips_a_menu_nor_outlasts_it) {
    Screen *screen = open_form();
    Form *form = form_in(screen->scene);
    form->closed = true;
    show_frames(screen, 60, 60);
    form->closed = false;
    for (int press = 0; press < 6; press++) {
        show_frames(screen, 10, 60);
        tap(screen, JN_KEY_SPACE);
    }
    pause_for_thought(screen);
    assert_int_equal(form->picks + form->leaks, 0);
    focus_after(screen, JN_KEY_SPACE);
    assert_int_equal(form->picks, 1);

    form->closed = true;
    settle(screen);
    tap(screen, JN_KEY_SPACE);
    pause_for_thought(screen);
    assert_int_equal(form->leaks, 0);
    tap(screen, JN_KEY_SPACE);
    settle(screen);
    assert_int_equal(form->leaks, 1);

    // Enter is none of the game's keys, and a player who moves the focus has seen the menu.
    form->closed = false;
    settle(screen);
    focus_after(screen, JN_KEY_ENTER);
    focus_after(screen, JN_KEY_DOWN);
    focus_after(screen, JN_KEY_SPACE);
    assert_int_equal(form->picks, 3);
    close_screen(screen);
}

TEST(a_waiting_rebinder_says_so_and_leaves_other_widgets_their_clicks) {
    Screen *screen = open_form();
    const jn_control *jump = jn_controls_of(screen->scene)->bindings[0].controls;
    click(screen, JUMP, 0.5f);
    click(screen, JUMP, 0.5f);
    assert_contains(screen->renderer.text, "Press a key");
    click(screen, BACK, 0.5f);
    assert_int_equal(form_in(screen->scene)->picked, -1);
    assert_contains(screen->renderer.text, "Jump\nSpace\n");

    click(screen, JUMP, 0.5f);
    pause_for_thought(screen);
    click(screen, JUMP, 0.5f);
    assert_int_equal(jump[0], JN_MOUSE_LEFT);
    close_screen(screen);
}

TEST(a_rebinder_shows_every_key_and_tells_what_it_took) {
    Screen *screen = open_form();
    const jn_control *fire = jn_controls_of(screen->scene)->bindings[1].controls;
    jn_set_bindings(screen->scene, (jn_action){.name = "jump", .controls = {JN_KEY_J, JN_KEY_K}});
    jn_set_bindings(screen->scene, (jn_action){.name = "fire", .controls = {JN_KEY_F, JN_KEY_G}});
    click(screen, JUMP, 0.5f);
    focus_after(screen, JN_KEY_G);
    assert_contains(screen->renderer.text, "Jump\nG, K\n");
    assert_contains(screen->renderer.text, "Took G from fire, which now has F\n");
    assert_int_equal(fire[1], JN_NO_CONTROL);
    show_frames(screen, 5 * 60, 60);
    assert_null(strstr(screen->renderer.text, "Took"));
    close_screen(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_works_every_widget_and_a_replay_crosses_the_menu),
        cmocka_unit_test(a_press_that_ends_elsewhere_or_loses_focus_does_nothing),
        cmocka_unit_test(keys_and_the_pad_move_the_focus_by_position),
        cmocka_unit_test(a_held_stick_repeats_and_goes_back_to_the_game_with_the_menu),
        cmocka_unit_test(a_slider_ends_the_same_however_frames_and_ticks_fall),
        cmocka_unit_test(on_a_phone_the_menu_fits_and_takes_taps),
        cmocka_unit_test(a_pointer_only_button_leaves_the_keys_to_the_game),
        cmocka_unit_test(rebinding_swaps_controls_and_reaches_ticks_in_a_form_that_can_be_saved),
        cmocka_unit_test(tests_and_monkeys_work_menus_through_their_actions),
        cmocka_unit_test(misuse_is_named),
        cmocka_unit_test(a_thumb_that_rests_on_one_widget_hides_no_tap_on_another),
        cmocka_unit_test(a_double_click_or_tap_never_lands_on_what_appears_next),
        cmocka_unit_test(a_hammered_key_neither_skips_a_menu_nor_outlasts_it),
        cmocka_unit_test(a_waiting_rebinder_says_so_and_leaves_other_widgets_their_clicks),
        cmocka_unit_test(a_rebinder_shows_every_key_and_tells_what_it_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
