/// Menus, settings, records and ghosts.
#include <jounce/test.h>

#include "play/play.h"

#include <cmocka.h>
#include <string.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static void finish(jn_scene *scene) {
    jn_test_draw(scene);
    assert_string_equal(jn_take_error(scene).message, "");
    jn_test_stop(scene);
}

static void send(jn_scene *scene, const char *action, float value) {
    jn_test_hold(scene, action, value);
    jn_test_advance(scene, JN_DT);
    jn_test_hold(scene, action, 0);
    jn_test_advance(scene, JN_DT);
}

static bool shows(jn_scene *scene, const char *text) {
    jn_test_draw(scene);
    return jn_test_drew_text(scene, text);
}

/// Ends the program's run, and starts another from what it saved.
static jn_scene *reopen(jn_scene *scene, const char *name) {
    assert_non_null(jn_test_save_text(scene));
    jn_scene *next = jn_test_start(jn_main_game, .scene = name, .save = jn_test_save_text(scene));
    finish(scene);
    return next;
}

static void visit(jn_scene *scene, const char *name) {
    jn_vec3 position = jn_position(scene, jn_find(scene, name));
    position.y += 0.3f;
    jn_teleport(scene, director_of(scene)->cube, position);
    jn_test_advance(scene, 2 * JN_DT);
}

/// Runs ahead for a second, dawdles, and then cheats its way out.
static void win(jn_scene *scene, float dawdle) {
    jn_test_hold(scene, "move_y", 1);
    jn_test_advance(scene, 1);
    jn_test_hold(scene, "move_y", 0);
    jn_test_advance(scene, dawdle);
    while (director_of(scene)->drops.mass < director_of(scene)->progress.mass_needed)
        visit(scene, "drop");
    visit(scene, "exit");
    assert_true(director_of(scene)->progress.finished);
    jn_test_advance(scene, RESULTS_DELAY_TICKS * JN_DT);
}

TEST(the_title_leads_through_a_level_to_the_next_and_progress_is_kept) {
    jn_scene *scene = jn_test_start(jn_main_game);
    send(scene, "menu", CHOOSE_LEVELS);
    assert_true(shows(scene, "Locked"));
    send(scene, "level", 2);
    assert_string_equal(jn_scene_name(scene), "title");
    send(scene, "level", 1);
    assert_string_equal(jn_scene_name(scene), "level-1");

    visit(scene, "bonus");
    win(scene, 0.5f);
    assert_true(shows(scene, "Gold medal") && shows(scene, "Drops 11 / ") &&
                shows(scene, "found the star"));
    send(scene, "menu", CHOOSE_ONWARDS);
    assert_string_equal(jn_scene_name(scene), "level-2");

    scene = reopen(scene, "title");
    assert_true(shows(scene, "Continue"));
    send(scene, "menu", CHOOSE_ONWARDS);
    assert_string_equal(jn_scene_name(scene), "level-2");
    finish(scene);
}

TEST(the_results_remember_a_star_from_an_earlier_run) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    win(scene, 0);
    assert_true(shows(scene, "No star yet"));
    send(scene, "menu", CHOOSE_RESTART);
    visit(scene, "bonus");
    win(scene, 0);
    send(scene, "menu", CHOOSE_RESTART);
    win(scene, 0);
    assert_true(shows(scene, "★ Star found earlier"));
    finish(scene);
}

TEST(a_ghost_is_offered_only_if_it_will_run_to_the_end) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    jn_test_advance(scene, 1);
    director_of(scene)->progress.ticks = TRAIL_MOST_TICKS;
    win(scene, 0);
    assert_true(shows(scene, "Your best yet") && !shows(scene, "ghost"));
    send(scene, "menu", CHOOSE_RESTART);
    jn_test_hold(scene, "move_y", 1);
    jn_test_advance(scene, 0.6f);
    jn_test_draw(scene);
    assert_false(jn_test_drew_object(scene, jn_find(scene, "ghost")));
    win(scene, 0);
    assert_true(shows(scene, "Race its ghost"));
    finish(scene);
}

TEST(the_menu_has_each_levels_own_title) {
    for (int i = 0; i < LEVEL_COUNT; i++) {
        jn_scene *scene = jn_test_start(jn_main_game, .scene = level_names[i].scene);
        assert_string_equal(director_of(scene)->title, level_names[i].title);
        finish(scene);
    }
}

TEST(the_pause_stops_the_clock_and_can_restart_or_quit) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    send(scene, "menu", CHOOSE_QUIT);
    assert_string_equal(jn_scene_name(scene), "level-1");
    send(scene, "away", 1);
    send(scene, "away", 1);
    jn_test_advance(scene, 1);
    assert_true(shows(scene, "Paused") && shows(scene, "0:00.0"));
    send(scene, "menu", CHOOSE_SETTINGS);
    send(scene, "menu", CHOOSE_BACK);
    assert_true(jn_paused(scene));
    send(scene, "menu", CHOOSE_RESTART);
    assert_false(jn_paused(scene));
    assert_int_equal(director_of(scene)->progress.ticks, 1);
    send(scene, "pause", 1);
    send(scene, "menu", CHOOSE_QUIT);
    assert_string_equal(jn_scene_name(scene), "title");
    finish(scene);
}

TEST(settings_are_kept_and_change_nothing_about_the_play) {
    jn_scene *scene = jn_test_start(jn_main_game);
    send(scene, "menu", CHOOSE_SETTINGS);
    send(scene, "music", -9);
    send(scene, "quality", 1);
    send(scene, "reduced_motion", 1);
    send(scene, "menu", CHOOSE_BACK);
    scene = reopen(scene, "level-1");
    assert_true(settings_of(scene)->music == 0 && settings_of(scene)->reduced_motion);
    assert_int_equal(settings_of(scene)->quality, JN_QUALITY_LOW);

    jn_scene *plain = jn_test_start(jn_main_game, .scene = "level-1");
    win(scene, 0);
    win(plain, 0);
    assert_memory_equal(&flow_of(scene)->trail, &flow_of(plain)->trail, sizeof(Trail));
    finish(scene);
    finish(plain);
}

TEST(a_hint_names_the_keys_that_the_player_has_now) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    jn_test_advance(scene, 0.5f);
    assert_true(shows(scene, "Move with W A S D") && shows(scene, "Esc to pause"));
    jn_set_bindings(scene, (jn_action){"move_y", {JN_KEY_I}, {JN_KEY_K}});
    assert_true(shows(scene, "Move with I A K D"));
    finish(scene);
}

TEST(the_ghost_retraces_the_fastest_run) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    jn_test_advance(scene, 1);
    jn_test_draw(scene);
    assert_false(jn_test_drew_object(scene, jn_find(scene, "ghost")));
    finish(scene);

    scene = jn_test_start(jn_main_game, .scene = "level-1");
    win(scene, 1);
    int32_t best = flow_of(scene)->results.ticks;
    send(scene, "menu", CHOOSE_RESTART);
    win(scene, 2);
    assert_true(shows(scene, "Best 0:02"));

    scene = reopen(scene, "level-1");
    const Profile *profile = jn_saved(scene, Profile);
    assert_int_equal(profile->records[0].ticks, best);
    jn_test_hold(scene, "move_y", 1);
    for (int tick = 1; tick < 55; tick++) {
        jn_test_advance(scene, JN_DT);
        jn_vec3 cube = jn_position(scene, director_of(scene)->cube);
        assert_true(
            jn_vec3_distance(follow_trail(&profile->ghosts[0], (float)tick).position, cube) < 0.1f);
    }
    jn_test_hold(scene, "move_y", -1);
    jn_test_advance(scene, 0.6f);
    jn_test_draw(scene);
    assert_true(jn_test_drew_object(scene, jn_find(scene, "ghost")));
    finish(scene);
}

TEST(a_trails_text_keeps_its_meaning) {
    static Trail trail;
    extend_trail(&trail, (Footprint){{1.5f, -0.02f, -200}, 12});
    extend_trail(&trail, (Footprint){{2.5f, -0.02f, -200}, 12});
    assert_string_equal(trail.pages[0].steps, "W2MV_-R7WCW3wV_-R7WC");
    Footprint between = follow_trail(&trail, TRAIL_STEP_TICKS / 2.0f);
    assert_true(jn_vec3_distance(between.position, (jn_vec3){2, -0.02f, -200}) < 1e-4f);
    assert_int_equal(between.mass, 12);

    // Whatever an edited save holds is safe.
    trail.step_count = INT32_MAX;
    assert_int_equal(follow_trail(&trail, 1e9f).mass, 0);
    extend_trail(&trail, between);
    trail.step_count = -5;
    assert_int_equal(follow_trail(&trail, 0).mass, 0);
}

TEST(two_copies_keep_each_best_and_the_ghost_of_the_faster_time) {
    static Profile base, fast, thorough, merged;
    fast.records[0] = (Record){900, 3, false, GOLD_MEDAL};
    extend_trail(&fast.ghosts[0], (Footprint){{1, 0, 0}, 1});
    thorough.records[0] = (Record){950, 9, true, SILVER_MEDAL};
    thorough.records[1] = (Record){.ticks = 2000};
    for (int step = 0; step < 100; step++)
        extend_trail(&thorough.ghosts[0], (Footprint){{2, 0, 0}, 1});
    fast.settings.music = 0.1f;
    thorough.settings.music = 0.9f;

    for (int order = 0; order < 2; order++) {
        const Profile *ours = order ? &fast : &thorough;
        merged = base;
        jn_main_game->save->merge(&merged, &base, ours, order ? &thorough : &fast);
        Record record = merged.records[0];
        assert_true(record.ticks == 900 && record.drops == 9 && record.has_bonus);
        assert_int_equal(record.medal, GOLD_MEDAL);
        assert_memory_equal(&merged.ghosts[0], &fast.ghosts[0], sizeof(Trail));
        assert_int_equal(merged.records[1].ticks, 2000);
        assert_true(merged.settings.music == ours->settings.music);
    }
}

TEST(each_best_is_kept_on_its_own) {
    Record record = record_rule((Record){0}, (Results){900, 3, 9, true, SILVER_MEDAL}).state;
    RecordResult slower = record_rule(record, (Results){950, 9, 9, false, BRONZE_MEDAL});
    assert_false(slower.fastest);
    assert_true(slower.state.ticks == 900 && slower.state.drops == 9 && slower.state.has_bonus);
    assert_int_equal(slower.state.medal, SILVER_MEDAL);
    assert_true(record_rule(record, (Results){.ticks = 899}).fastest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_leads_through_a_level_to_the_next_and_progress_is_kept),
        cmocka_unit_test(the_results_remember_a_star_from_an_earlier_run),
        cmocka_unit_test(a_ghost_is_offered_only_if_it_will_run_to_the_end),
        cmocka_unit_test(the_menu_has_each_levels_own_title),
        cmocka_unit_test(the_pause_stops_the_clock_and_can_restart_or_quit),
        cmocka_unit_test(settings_are_kept_and_change_nothing_about_the_play),
        cmocka_unit_test(a_hint_names_the_keys_that_the_player_has_now),
        cmocka_unit_test(the_ghost_retraces_the_fastest_run),
        cmocka_unit_test(a_trails_text_keeps_its_meaning),
        cmocka_unit_test(two_copies_keep_each_best_and_the_ghost_of_the_faster_time),
        cmocka_unit_test(each_best_is_kept_on_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
