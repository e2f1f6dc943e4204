/// A form in a panel, and a test that fills it in, as written for 0.2. Never edit this to make a
/// change pass.
#include <jounce/test.h>

#include <cmocka.h>
#include <string.h>

JN_STRUCT(Form, (char, name, JN_TYPED_SIZE), (int32_t, row), (int32_t, shots));

static void form_update(jn_scene *scene, jn_object self, Form *form) {
    (void)self;
    jn_typed(scene, "name", form->name, sizeof form->name);
    if (jn_pressed(scene, "row")) form->row = (int32_t)jn_axis(scene, "row");
    form->shots += jn_pressed(scene, "fire");
}

static void form_present(jn_scene *scene, jn_object self, const Form *form) {
    (void)self;
    Form copy = *form;
    jn_begin_panel(scene, .size = {500, 200});
    jn_text_field(scene, copy.name, sizeof copy.name, .label = "Name", .action = "name");
    for (int i = 1; i <= 9; i++) {
        jn_button(scene, .label = jn_format(scene, "Row %d", i), .action = "row", .value = (float)i,
                  .position.y = 70 * (float)i, .tooltip = "Picks a row", .image = (jn_asset){0});
    }
    jn_end_panel(scene);

    jn_hud_line_desc line = jn_hud_line_defaults();
    line.to = jn_pointer_position(scene);
    jn_draw_hud_line_with(scene, &line);
    jn_draw_hud_line(scene, .anchor = JN_CENTER, .from = {-9, 0}, .to = {9, 0}, .width = 2);
    jn_draw_text(scene, .text = jn_format(scene, "At %.0f, %.0f", line.to.x, line.to.y));
    jn_place_touch_button(scene, .action = "fire", .size = jn_touch_button_defaults().size);
}
JN_COMPONENT(Form, .update = form_update, .present = form_present);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Form);
}

static const jn_action actions[] = {{.name = "fire", .controls = {JN_MOUSE_LEFT}},
                                    {.name = "name"},
                                    {.name = "row"},
                                    {.name = NULL}};
JN_STRUCT(Drawer, (Form, forms, 2));
static const jn_game game = {
    .name = "form", .setup = setup, .actions = actions, .save = JN_SAVE(Drawer, .slots = "forms")};

static void a_test_fills_in_the_form(void **state) {
    (void)state;
    jn_scene *scene = jn_test_start(&game, .record = true);
    assert_true(jn_test_type(scene, "Name", "Зоя"));
    assert_true(jn_test_hover(scene, "Row 1"));
    assert_true(jn_test_drew_text(scene, "Picks a row"));
    jn_test_turn_wheel(scene, -1);
    assert_true(jn_test_click(scene, "Row 9"));
    jn_test_move_pointer(scene, (jn_vec2){900, 400});
    assert_true(jn_test_drew_text(scene, "At 900, 400"));
    jn_test_click(scene, NULL);
    jn_test_advance(scene, 0.5f);

    const Form *form = jn_get(scene, jn_find_with(scene, Form), Form);
    assert_string_equal(form->name, "Зоя");
    assert_int_equal(form->row, 9);
    assert_int_equal(form->shots, 1);
    assert_non_null(strstr(jn_test_replay_text(scene), "\n1 text name \"Зоя\"\n"));
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_test_fills_in_the_form)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
