/// When a save is written: after a burst, after a failure, and as the player leaves.
#include "visit.h"

JN_STRUCT(Settings, (int32_t, changes), (bool, muted));
JN_STRUCT(Menu, (int32_t, unused));

static void menu_update(jn_scene *scene, jn_object self, Menu *menu) {
    (void)self, (void)menu;
    Settings *settings = jn_saved(scene, Settings);
    if (jn_pressed(scene, "mute")) settings->muted = jn_axis(scene, "mute") > 0;
    if (!jn_pressed(scene, "mute") && !jn_held(scene, "drag")) return;
    settings->changes++;
    jn_write_save(scene);
}

static void menu_present(jn_scene *scene, jn_object self, const Menu *menu) {
    (void)self, (void)menu;
    bool muted = jn_saved(scene, Settings)->muted;
    jn_toggle(scene, &muted, .label = "Mute", .action = "mute");
}
JN_COMPONENT(Menu, .update = menu_update, .present = menu_present);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Menu);
}

static const jn_action actions[] = {
    {.name = "drag", .controls = {JN_KEY_D}}, {.name = "mute"}, {.name = NULL}};
static const jn_game game = {
    .name = "timing", .setup = set_up, .actions = actions, .save = JN_SAVE(Settings)};

static Visit *visit_with(jn_fake_storage *storage) {
    Visit *visit =
        begin_visit((jn_run_desc){.game = &game, .storage = jn_fake_storage_port(storage)});
    show_frames(&visit->screen, 2, 60);
    return visit;
}

static void assert_is_stored(const Visit *visit, const jn_fake_storage *storage) {
    char line[32];
    snprintf(line, sizeof line, "changes %d\n", jn_saved(visit->scene, Settings)->changes);
    assert_contains(storage->text, line);
}

TEST(a_save_on_every_tick_is_written_twice_a_second_and_in_the_end) {
    jn_fake_storage storage = {0};
    Visit *visit = visit_with(&storage);
    work(&visit->screen, JN_KEY_D, 1);
    show_frames(&visit->screen, 610, 60);
    assert_int_in_range(storage.writes, 20, 26);
    work(&visit->screen, JN_KEY_D, 0);
    show_frames(&visit->screen, 31, 60);
    assert_is_stored(visit, &storage);

    work(&visit->screen, JN_KEY_D, 1);
    show_frames(&visit->screen, 10, 60);
    suspend(visit);
    assert_is_stored(visit, &storage);

    visit->screen.loop.last_tick = jn_tick(visit->scene) + 3;
    show_frames(&visit->screen, 4, 60);
    assert_is_stored(visit, &storage);
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

TEST(a_click_that_no_frame_has_seen_is_saved_on_leaving) {
    jn_fake_storage storage = {0};
    Visit *visit = visit_with(&storage);
    uint32_t tick = jn_tick(visit->scene);
    suspend(visit);
    assert_int_equal(jn_tick(visit->scene), tick);
    assert_int_equal(storage.writes, 0);

    tap(&visit->screen, JN_KEY_ENTER);
    suspend(visit);
    assert_int_equal(storage.writes, 1);
    assert_contains(storage.text, "muted true");
    assert_replays(&visit->screen);
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

TEST(a_failed_write_is_retried_ever_less_often_and_on_leaving) {
    jn_fake_storage storage = {.refusal = "no room"};
    Visit *visit = visit_with(&storage);
    tap(&visit->screen, JN_KEY_D);
    show_frames(&visit->screen, 100, 10);
    assert_int_equal(storage.refused, 4); // After 0, 1, 3 and 7 seconds.
    storage.refusal = NULL;
    show_frames(&visit->screen, 60, 10);
    assert_int_equal(storage.writes, 1);
    assert_is_stored(visit, &storage);
    assert_string_equal(notices, "<Saves will not last: save cannot be written: no room><>");

    storage.refusal = "no room";
    tap(&visit->screen, JN_KEY_D);
    show_frames(&visit->screen, 3, 60);
    storage.refusal = NULL;
    suspend(visit);
    assert_is_stored(visit, &storage);
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_on_every_tick_is_written_twice_a_second_and_in_the_end),
        cmocka_unit_test(a_click_that_no_frame_has_seen_is_saved_on_leaving),
        cmocka_unit_test(a_failed_write_is_retried_ever_less_often_and_on_leaving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
