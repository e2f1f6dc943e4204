/// Panels, tooltips, lines and placed touch buttons, through the real main loop.
#include "screen.h"

#include "view/present.h"
#include "view/ui/widgets.h"

enum { LIST, CREDITS, PLAY };
enum { ROWS = 12 };

JN_STRUCT(Shop, (int, page), (int, picked), (int, leaks), (int, jumps));

static void shop_update(jn_scene *scene, jn_object self, Shop *shop) {
    (void)self;
    if (jn_pressed(scene, "pick")) shop->picked = (int)jn_axis(scene, "pick");
    shop->leaks += jn_pressed(scene, "fire") + (jn_axis(scene, "zoom") != 0);
    shop->jumps += jn_pressed(scene, "jump");
}

static void shop_present(jn_scene *scene, jn_object self, const Shop *shop) {
    (void)self;
    if (shop->page == PLAY) {
        jn_begin_panel(scene, .anchor = JN_TOP_RIGHT, .size = {300, 200});
        jn_draw_hud_line(scene, .anchor = JN_CENTER, .from = {0, -30}, .to = {0, 30});
        jn_end_panel(scene);
        jn_place_touch_button(scene, .action = "jump", .anchor = JN_TOP_LEFT, .size = 200);
        return;
    }
    jn_begin_menu(scene, .title = "Shop");
    jn_begin_panel(scene, .size.y = 220);
    for (int i = 1; i <= ROWS; i++) {
        const char *label = jn_format(scene, "Row %d", i);
        if (shop->page == CREDITS) {
            jn_draw_text(scene, .text = label);
        } else {
            jn_button(scene, .label = label, .action = "pick", .value = (float)i,
                      .tooltip = jn_format(scene, "Tip %d.", i));
        }
    }
    jn_end_panel(scene);
    jn_button(scene, .label = "Back", .action = "pick", .value = -1);
    jn_end_menu(scene);
}
JN_COMPONENT(Shop, .update = shop_update, .present = shop_present);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Shop);
}

static const jn_action actions[] = {
    {.name = "jump", .controls = {JN_KEY_SPACE}},
    {.name = "fire", .controls = {JN_MOUSE_LEFT, JN_MOUSE_RIGHT}},
    {.name = "zoom", .controls = {JN_MOUSE_WHEEL}},
    {.name = "pick"},
    {.name = NULL},
};
static const jn_game game = {
    .name = "panels", .setup = set_up, .actions = actions, .uses_pointer = true};

static Shop *shop_in(const Screen *screen) {
    return jn_get(screen->scene, jn_find_with(screen->scene, Shop), Shop);
}

static void settle(Screen *screen) {
    show_frames(screen, 4, 60);
}

static Screen *open_page(int page) {
    Screen *screen = open_screen(&game);
    shop_in(screen)->page = page;
    settle(screen);
    return screen;
}

/// The panel is first, so a row's number is its index.
static const jn_widget *shown(const Screen *screen, int index) {
    return &jn_hud_of(screen->scene)->widgets->shown.items[index];
}

static void point_at_widget(Screen *screen, int index) {
    jn_vec2 center = jn_rect_center(shown(screen, index)->rect);
    point_at(screen, center.x, center.y);
}

static void press(Screen *screen, jn_control control) {
    tap(screen, control);
    settle(screen);
}

TEST(the_wheel_scrolls_to_either_end_and_what_is_clipped_takes_no_click) {
    Screen *screen = open_page(LIST);
    jn_rect panel = shown(screen, 0)->rect;
    point_at_widget(screen, 1);
    work(screen, JN_MOUSE_WHEEL, -2);
    press(screen, JN_MOUSE_LEFT);
    assert_int_equal(shop_in(screen)->picked, 3);
    work(screen, JN_MOUSE_WHEEL, -30);
    settle(screen);
    jn_rect last = shown(screen, ROWS)->rect;
    assert_near(last.position.y + last.size.y, panel.position.y + panel.size.y, 0.01);
    work(screen, JN_MOUSE_WHEEL, 30);
    settle(screen);
    assert_near(shown(screen, 1)->rect.position.y, panel.position.y, 0.01);
    assert_int_equal(shop_in(screen)->leaks, 0);

    point_at_widget(screen, 6);
    press(screen, JN_MOUSE_LEFT);
    assert_int_equal(shop_in(screen)->picked, 3);
    assert_int_equal(shop_in(screen)->leaks, 1);
    assert_replays(screen);
    close_screen(screen);
}

TEST(a_finger_drags_the_list_without_clicking_and_the_mouse_drags_its_bar) {
    Screen *screen = open_page(LIST);
    touch_at(screen, 1, JN_TOUCH_BEGAN, 1, 1);
    touch_at(screen, 1, JN_TOUCH_CANCELLED, 1, 1);
    settle(screen);
    jn_vec2 start = jn_rect_center(shown(screen, 2)->rect);
    touch_at(screen, 1, JN_TOUCH_BEGAN, start.x, start.y);
    touch_at(screen, 1, JN_TOUCH_MOVED, start.x, start.y - 50);
    settle(screen);
    touch_at(screen, 1, JN_TOUCH_ENDED, start.x, start.y - 80);
    settle(screen);
    assert_near(jn_rect_center(shown(screen, 2)->rect).y, start.y - 80, 0.01);
    assert_int_equal(shop_in(screen)->picked, 0);

    press(screen, JN_KEY_A);
    jn_rect panel = shown(screen, 0)->rect;
    point_at(screen, panel.position.x + panel.size.x - 5, panel.position.y + 30);
    work(screen, JN_MOUSE_LEFT, 1);
    point_at(screen, panel.position.x, panel.position.y + panel.size.y);
    work(screen, JN_MOUSE_LEFT, 0);
    settle(screen);
    assert_true(shown(screen, 0)->reach > 2);
    assert_near(shown(screen, 0)->scroll, shown(screen, 0)->reach, 0);
    close_screen(screen);
}

TEST(the_focus_visits_every_row_in_view_and_keys_scroll_a_panel_of_text) {
    Screen *screen = open_page(LIST);
    jn_widgets *widgets = jn_hud_of(screen->scene)->widgets;
    for (int row = 2; row <= ROWS + 1; row++) {
        press(screen, JN_PAD_DOWN);
        assert_int_equal(widgets->focused, shown(screen, row)->id);
        assert_true(jn_is_in_view(&widgets->shown, shown(screen, row)));
    }
    close_screen(screen);

    screen = open_page(CREDITS);
    for (int i = 0; i < 6; i++)
        press(screen, JN_KEY_DOWN);
    assert_true(shown(screen, 0)->scroll > 1);
    press(screen, JN_KEY_ENTER);
    assert_int_equal(shop_in(screen)->picked, -1);
    close_screen(screen);
}

TEST(a_tooltip_waits_for_the_pointer_or_the_focus_to_rest) {
    Screen *screen = open_page(LIST);
    point_at_widget(screen, 2);
    show_frames(screen, 20, 60);
    assert_null(strstr(screen->renderer.text, "Tip"));
    show_frames(screen, 20, 60);
    assert_contains(screen->renderer.text, "Tip 2.");
    press(screen, JN_KEY_DOWN);
    assert_null(strstr(screen->renderer.text, "Tip"));
    show_frames(screen, 40, 60);
    assert_contains(screen->renderer.text, "Tip 3.");
    close_screen(screen);
}

TEST(a_panel_keeps_the_pointer_from_the_world_and_leaves_it_the_keys) {
    Screen *screen = open_page(PLAY);
    for (int outside = 0; outside < 2; outside++) {
        float x = outside ? 900 : 1100;
        point_at(screen, x, 150);
        press(screen, JN_MOUSE_LEFT);
        press(screen, JN_MOUSE_RIGHT);
        press(screen, JN_MOUSE_WHEEL);
        press(screen, JN_KEY_SPACE);
        touch_at(screen, 1, JN_TOUCH_BEGAN, x, 150);
        touch_at(screen, 1, JN_TOUCH_ENDED, x, 150);
        settle(screen);
        assert_int_equal(shop_in(screen)->leaks, 4 * outside);
    }
    assert_int_equal(shop_in(screen)->jumps, 2);
    close_screen(screen);
}

TEST(what_a_panel_holds_is_anchored_and_clipped_to_it_in_pixels) {
    Screen *screen = open_page(PLAY);
    jn_render_hud hud =
        jn_present(screen->scene, &(jn_frame_request){.width = 640, .height = 360})->hud;
    assert_int_equal(hud.quad_count, 2);
    const jn_render_quad *line = &hud.quads[1];
    assert_near(hud.quads[0].clip_size.x, 0, 0);
    assert_near(line->clip_position.x, 490, 0.01);
    assert_near(line->clip_size.y, 100, 0.01);
    assert_near(line->position.x + line->size.x / 2, 565, 0.01);
    assert_near(line->position.y + line->size.y / 2, 50, 0.01);
    assert_near(line->size.x, 32, 0.01);
    assert_near(line->angle, JN_PI / 2, 1e-4);
    close_screen(screen);
}

TEST(a_placed_touch_button_is_there_and_nowhere_else) {
    Screen *screen = open_page(PLAY);
    const jn_vec2 taps[] = {{1150, 570}, {20, 100}};
    for (int i = 0; i < 2; i++) {
        touch_at(screen, 1, JN_TOUCH_BEGAN, taps[i].x, taps[i].y);
        touch_at(screen, 1, JN_TOUCH_ENDED, taps[i].x, taps[i].y);
        settle(screen);
        assert_int_equal(shop_in(screen)->jumps, i);
    }
    close_screen(screen);
}

static void misuse(jn_scene *scene, void *context) {
    switch (*(const int *)context) {
    case 0:
        jn_end_panel(scene);
        break;
    case 1:
        jn_begin_panel(scene, .size.y = 0);
        break;
    case 2:
        jn_draw_hud_line(scene, .width = -1);
        break;
    case 3:
        jn_place_touch_button(scene, .action = "fly");
        break;
    case 4:
        jn_begin_panel(scene);
        jn_begin_panel(scene);
        jn_end_panel(scene);
        break;
    default:
        jn_begin_panel(scene);
        jn_begin_menu(scene);
        jn_end_panel(scene);
    }
}

TEST(misuse_is_named) {
    const char *causes[] = {
        "no panel is open",       "size.y", "width", "no action \"fly\"", "another panel is open",
        "call jn_end_panel first"};
    jn_scene *scene = start_fake(&game);
    for (int i = 0; i < (int)JN_LENGTH(causes); i++) {
        jn_present(scene, &(jn_frame_request){
                              .width = 64, .height = 64, .draw_over = misuse, .context = &i});
        jn_error error = jn_take_error(scene);
        assert_contains(error.message, causes[i]);
    }
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wheel_scrolls_to_either_end_and_what_is_clipped_takes_no_click),
        cmocka_unit_test(a_finger_drags_the_list_without_clicking_and_the_mouse_drags_its_bar),
        cmocka_unit_test(the_focus_visits_every_row_in_view_and_keys_scroll_a_panel_of_text),
        cmocka_unit_test(a_tooltip_waits_for_the_pointer_or_the_focus_to_rest),
        cmocka_unit_test(a_panel_keeps_the_pointer_from_the_world_and_leaves_it_the_keys),
        cmocka_unit_test(what_a_panel_holds_is_anchored_and_clipped_to_it_in_pixels),
        cmocka_unit_test(a_placed_touch_button_is_there_and_nowhere_else),
        cmocka_unit_test(misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
