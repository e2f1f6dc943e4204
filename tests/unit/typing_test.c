/// Text fields, typed text in ticks and replays, and the test helper that types.
#include "screen.h"

#include "view/hud/font.h"
#include "view/ui/widgets.h"

JN_STRUCT(Card, (char, name, 8), (char, motto, JN_TYPED_SIZE), (int, entries), (int, leaks),
          (bool, closed));

static void card_update(jn_scene *scene, jn_object self, Card *card) {
    (void)self;
    card->entries += jn_typed(scene, "name", card->name, sizeof card->name);
    card->entries += jn_typed(scene, "motto", card->motto, sizeof card->motto);
    card->leaks += jn_pressed(scene, "fire");
}

enum { NAME, MOTTO };

static void card_present(jn_scene *scene, jn_object self, const Card *card) {
    (void)self;
    if (card->closed) return;
    Card copy = *card;
    jn_begin_menu(scene);
    jn_text_field(scene, copy.name, sizeof copy.name, .label = "Name", .action = "name");
    jn_text_field(scene, copy.motto, sizeof copy.motto, .label = "Motto", .action = "motto",
                  .detail = "None yet");
    jn_button(scene, .label = "Done");
    jn_end_menu(scene);
}
JN_COMPONENT(Card, .update = card_update, .present = card_present);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Card, .name = "Ann");
}

static const jn_action actions[] = {{.name = "fire", .controls = {JN_KEY_F, JN_MOUSE_LEFT}},
                                    {.name = "name"},
                                    {.name = "motto"},
                                    {.name = NULL}};
static const jn_game game = {.name = "typing", .setup = set_up, .actions = actions};

static Card *card_in(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Card), Card);
}

/// Plays the replay, rolling each tick back. Stop the run afterwards.
static void play(jn_run *run, const char *replay) {
    jn_run_desc desc = {.game = &game,
                        .replay_path = "typed",
                        .replay_text = replay,
                        .replay_size = strlen(replay),
                        .check = true};
    if (!jn_start_run(run, &desc)) return;
    while (jn_is_replaying(run))
        jn_advance_run(run);
}

TEST(any_text_reaches_one_tick_whole_and_replays) {
    char longest[JN_TYPED_SIZE] = "";
    memset(longest, '"', sizeof longest - 1);
    const char *texts[] = {"%s%n # \\\" “end” \\", " 猫\u00a0🙂\ufeff ", longest, ""};
    for (size_t i = 0; i < JN_LENGTH(texts); i++) {
        jn_scene *scene = jn_test_start(&game, .physics = NULL, .record = true);
        assert_true(jn_test_type(scene, "Motto", texts[i]));
        jn_test_advance(scene, 1.5f);
        assert_string_equal(card_in(scene)->motto, texts[i]);
        assert_int_equal(card_in(scene)->entries, 1);

        jn_run run;
        play(&run, jn_test_replay_text(scene));
        assert_string_equal(jn_string_text(&run.first_failure), "");
        assert_true(run.has_good_hash);
        assert_int_equal(jn_hash(run.scene), jn_hash(scene));
        jn_stop_run(&run);
        finish(scene);
    }
}

TEST(text_is_cut_between_characters_and_cleaned) {
    jn_scene *scene = start_fake(&game);
    jn_test_type(scene, "Name", "Любовь");
    jn_test_type(scene, "Motto", "a\n2 end\x7f\xff\xc2\x85!");
    assert_true(jn_test_drew_text(scene, "Name\nЛюб\n")); // Before any tick has it.
    run_ticks(scene, 2);
    assert_string_equal(card_in(scene)->name, "Люб");
    assert_string_equal(card_in(scene)->motto, "a2 end!");
    finish(scene);
}

TEST(a_replay_may_send_more_than_fits_and_its_mistakes_are_named) {
    const char *cases[][2] = {
        {"1 text name Любовь\n", ""},
        {"1 text name two words\n", "typed:3: expected \"TICK text ACTION TEXT\""},
        {"1 text nmae x\n", "unknown action \"nmae\""},
        {"1 text name \"a\tb\"\n", "control character"},
        {"1 text name a\n1 text motto b\n", "typed:4: a tick may have one text"},
        {NULL, "text may have 255 bytes"},
    };
    for (size_t i = 0; i < JN_LENGTH(cases); i++) {
        jn_string replay = {0};
        jn_append(&replay, "jounce-replay 1\ngame typing\n");
        if (!cases[i][0]) {
            jn_append(&replay, "1 text name %0256d\n", 0);
        } else {
            jn_append(&replay, "%s", cases[i][0]);
        }
        jn_append(&replay, "2 end\n");
        jn_run run;
        play(&run, jn_string_text(&replay));
        assert_int_equal(run.outcome, i == 0 ? JN_PASSED : JN_BAD_INPUT);
        assert_contains(jn_string_text(&run.first_failure), cases[i][1]);
        if (i == 0) assert_string_equal(card_in(run.scene)->name, "Люб");
        jn_stop_run(&run);
        jn_string_free(&replay);
    }
}

static void settle(Screen *screen) {
    show_frames(screen, 4, 60);
}

static jn_text_edit *edit_of(const Screen *screen) {
    return jn_controls_of(screen->scene)->requests.text_edit;
}

static void write_in(const Screen *screen, const char *text) {
    memcpy(edit_of(screen)->text, text, strlen(text) + 1);
    edit_of(screen)->caret = 0;
}

static void click_field(Screen *screen, int index) {
    jn_vec2 center = jn_rect_center(jn_hud_of(screen->scene)->widgets->shown.items[index].rect);
    point_at(screen, center.x, center.y);
    tap(screen, JN_MOUSE_LEFT);
    settle(screen);
}

TEST(a_press_elsewhere_enters_the_text_and_cancelling_keeps_the_old) {
    Screen *screen = open_screen(&game);
    Card *card = card_in(screen->scene);
    settle(screen);
    click_field(screen, MOTTO);
    write_in(screen, "Onward");
    tap(screen, JN_KEY_F);
    click_field(screen, NAME);
    assert_string_equal(card->motto, "Onward");
    assert_string_equal(edit_of(screen)->text, "Ann");
    assert_int_equal(edit_of(screen)->room, 7);
    write_in(screen, "Bea");
    tap(screen, JN_PAD_EAST);
    settle(screen);
    assert_null(edit_of(screen));
    assert_string_equal(card->name, "Ann");

    tap(screen, JN_KEY_ENTER);
    settle(screen);
    write_in(screen, "Cy");
    point_at(screen, 5, 5);
    tap(screen, JN_MOUSE_LEFT);
    settle(screen);
    assert_string_equal(card->name, "Cy");
    assert_int_equal(card->entries, 2);
    assert_int_equal(card->leaks, 0);
    assert_replays(screen);

    click_field(screen, NAME);
    card->closed = true;
    settle(screen);
    assert_null(edit_of(screen));
    close_screen(screen);
}

TEST(the_mouse_selects_whole_characters_and_long_text_follows_the_caret) {
    Screen *screen = open_screen(&game);
    settle(screen);
    click_field(screen, MOTTO);
    write_in(screen, "Жук");
    const jn_text_edit *edit = edit_of(screen);
    float y = (edit->position.y + edit->size.y / 2) * 720;
    point_at(screen, edit->position.x * 1280 + 20, y);
    work(screen, JN_MOUSE_LEFT, 1);
    settle(screen);
    point_at(screen, 1200, y);
    work(screen, JN_MOUSE_LEFT, 0);
    settle(screen);
    assert_int_equal(edit->anchor, strlen("Ж"));
    assert_int_equal(edit->caret, strlen("Жук"));

    write_in(screen, "Start of a motto that is far too long for its box, to the end");
    edit_of(screen)->caret = (uint32_t)strlen(edit->text);
    memcpy(edit_of(screen)->composing, "ing", sizeof "ing");
    settle(screen);
    assert_contains(screen->renderer.text, "to the ending\n");
    assert_null(strstr(screen->renderer.text, "Start"));
    close_screen(screen);
}

TEST(the_test_helper_names_what_it_cannot_do) {
    jn_scene *scene = start_fake(&game);
    assert_false(jn_test_click(scene, "Quit"));
    jn_error error = jn_take_error(scene);
    assert_contains(error.message,
                    "no widget is labelled \"Quit\"; the frame has: Name, Motto, Done");
    assert_false(jn_test_type(scene, "Done", "x"));
    assert_int_equal(jn_take_error(scene).code, JN_ERR_BAD_VALUE);
    assert_null(jn_test_replay_text(scene));
    error = jn_take_error(scene);
    assert_contains(error.message, ".record = true");
    finish(scene);
}

TEST(the_built_in_font_has_modern_greek_and_cyrillic) {
    const uint32_t ranges[][2] = {{U'Ά', U'Ά'}, {U'Έ', U'Ί'}, {U'Ό', U'Ό'}, {U'Ύ', U'Ρ'},
                                  {U'Σ', U'ώ'}, {U'Ѐ', U'џ'}, {U'Ґ', U'ґ'}};
    for (size_t i = 0; i < JN_LENGTH(ranges); i++) {
        for (uint32_t code = ranges[i][0]; code <= ranges[i][1]; code++)
            assert_true(jn_has_built_in(code));
    }
    assert_false(jn_has_built_in(U'猫'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_reaches_one_tick_whole_and_replays),
        cmocka_unit_test(text_is_cut_between_characters_and_cleaned),
        cmocka_unit_test(a_replay_may_send_more_than_fits_and_its_mistakes_are_named),
        cmocka_unit_test(a_press_elsewhere_enters_the_text_and_cancelling_keeps_the_old),
        cmocka_unit_test(the_mouse_selects_whole_characters_and_long_text_follows_the_caret),
        cmocka_unit_test(the_test_helper_names_what_it_cannot_do),
        cmocka_unit_test(the_built_in_font_has_modern_greek_and_cyrillic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
