/// Two copies of a game that share one save.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "visit.h"

#include "view/controls/controls.h"

JN_ENUM(Medal, NO_MEDAL, BRONZE, SILVER, GOLD);
JN_STRUCT(Level, (int32_t, score), (Medal, medal));
JN_STRUCT(Progress, (int32_t, best), (float, time), (int32_t, coins), (uint32_t, unlocks),
          (float, volume), (int64_t, debt), (char, name, 16), (jn_vec3, home), (Level, levels, 3),
          (uint32_t, bindings, 4));
JN_STRUCT(Keeper, (int32_t, unused));

static void keeper_update(jn_scene *scene, jn_object self, Keeper *keeper) {
    (void)self, (void)keeper;
    uint32_t *bindings = jn_saved(scene, Progress)->bindings;
    if (jn_keep_bindings(scene, "bindings", bindings, 4)) jn_write_save(scene);
}
JN_COMPONENT(Keeper, .update = keeper_update);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Keeper);
}

static const jn_action actions[] = {
    {.name = "jump", .controls = {JN_KEY_SPACE}},
    {.name = "fire", .controls = {JN_KEY_F}},
    {.name = "bindings"},
    {.name = NULL},
};

static void add_up(void *merged, const void *base, const void *ours, const void *theirs) {
    const Progress *before = base;
    const Progress *our = ours;
    const Progress *their = theirs;
    ((Progress *)merged)->coins = their->coins + our->coins - before->coins;
    ((Progress *)merged)->unlocks = their->unlocks | our->unlocks;
}

static const Progress newcomer = {.volume = 0.5f};
static const jn_game silent = {.name = "two",
                               .setup = set_up,
                               .actions = actions,
                               .save = JN_SAVE(Progress, .defaults = &newcomer)};
static const jn_game adding = {.name = "two",
                               .setup = set_up,
                               .actions = actions,
                               .save = JN_SAVE(Progress, .defaults = &newcomer, .merge = add_up)};

#define SAVE(body) "jounce-save 1\ngame two\nversion 0\n" body "\nend\n"

static jn_fake_storage storage;
static Visit *first;
static Visit *second;

static Visit *open_copy(const jn_game *game) {
    return begin_visit((jn_run_desc){.game = game, .storage = jn_fake_storage_port(&storage)});
}

static void open_both(const jn_game *game, const char *text) {
    storage.text = text ? strdup(text) : NULL;
    first = open_copy(game);
    second = open_copy(game);
}

static void close_both(void) {
    end_visit(first);
    end_visit(second);
    jn_empty_fake_storage(&storage);
}

static void store(Visit *visit) {
    jn_write_save(visit->scene);
    suspend(visit);
}

#define STORE(visit, change) (jn_saved((visit)->scene, Progress)->change, store(visit))

static Progress read_text(const char *text) {
    assert_non_null(text);
    jn_scene *scene = start_fake(&silent, .save = text);
    Progress progress = *jn_saved(scene, Progress);
    finish(scene);
    return progress;
}

static Progress stored(void) {
    return read_text(storage.text);
}

static void replace_stored(const char *text) {
    free(storage.text);
    storage.text = text ? strdup(text) : NULL;
}

TEST(a_stale_copy_keeps_the_fields_that_it_has_not_changed) {
    open_both(&silent, NULL);
    STORE(second, levels[1].medal = GOLD);
    STORE(second, best = 14);
    for (int write = 1; write <= 3; write++) {
        STORE(first, levels[0].score = write);
        assert_true(stored().levels[0].score == write && stored().levels[1].medal == GOLD);
        assert_int_equal(stored().best, 14);
    }
    STORE(second, volume = 0.25f);
    assert_int_equal(stored().levels[0].score, 3);
    assert_int_equal(jn_saved(first->scene, Progress)->best, 0);
    assert_null(storage.backup);
    assert_string_equal(notices, "");
    close_both();
}

TEST(one_copy_alone_stores_exactly_what_it_has) {
    open_both(&silent, SAVE("best 14\ntime nan\ncoins 9"));
    STORE(first, best = 3);
    STORE(first, time = -NAN);
    STORE(first, time = 0);
    STORE(first, coins = 0);
    assert_true(stored().best == 3 && stored().time == 0 && stored().coins == 0);
    assert_null(storage.backup);
    close_both();
}

TEST(by_default_the_value_that_went_further_wins_in_either_order) {
    const Progress better = {.best = 14, .time = 30, .debt = -9, .levels[2].medal = GOLD};
    const Progress worse = {.best = 3, .time = 40, .debt = -2, .levels[2].medal = SILVER};
    for (int order = 0; order < 2; order++) {
        open_both(&silent, SAVE("best 1\ntime 50\ndebt 5\nlevels[2].medal BRONZE"));
        *jn_saved(first->scene, Progress) = better;
        *jn_saved(second->scene, Progress) = worse;
        store(order ? first : second);
        store(order ? second : first);
        assert_true(stored().best == 14 && stored().time == 30 && stored().debt == -9);
        assert_int_equal(stored().levels[2].medal, GOLD);

        STORE(second, best = 5);
        assert_int_equal(stored().best, 14);
        STORE(second, best = 20);
        assert_int_equal(stored().best, 20);
        close_both();
    }
}

TEST(changes_that_go_both_ways_keep_the_coins_and_the_latest_setting) {
    open_both(&silent, SAVE("coins 10"));
    *jn_saved(second->scene, Progress) =
        (Progress){.coins = 50, .volume = 0.9f, .name = "Bea", .home = {9, 9, 0}};
    *jn_saved(first->scene, Progress) =
        (Progress){.coins = 5, .volume = 0.1f, .name = "Al", .home = {1, 0, 1}};
    store(second);
    store(first);
    Progress result = stored();
    assert_true(result.coins == 50 && result.volume == 0.1f);
    assert_string_equal(result.name, "Al");
    assert_true(result.home.x == 1 && result.home.y == 0 && result.home.z == 1);
    close_both();
}

TEST(the_values_that_lose_are_kept_in_a_backup_and_the_player_is_told_once) {
    open_both(&silent, NULL);
    STORE(second, unlocks = 4);
    STORE(second, time = 30);
    STORE(first, unlocks = 1);
    STORE(first, time = 40);
    assert_true(stored().unlocks == 4 && stored().time == 40);
    assert_true(read_text(storage.backup).unlocks == 1 && read_text(storage.backup).time == 30);
    assert_string_equal(notices, "<Two copies of the game changed the same saved value. "
                                 "The one not used is kept in save.conflict-1>");
    close_both();
}

TEST(a_conflict_with_a_save_that_could_not_be_read_at_first_names_that_cause) {
    open_both(&silent, "jounce-save 1\ngame two\nversion 9\nend\n");
    free(storage.text);
    storage.text = strdup(SAVE("best 70"));
    STORE(first, best = 5);
    assert_true(stored().best == 70 && read_text(storage.backup).best == 5);
    assert_contains(notices, "<The game began afresh, and changed a value that was saved. "
                             "The one not used is kept in save.conflict-1. "
                             "At the start: save is left as it is, since it is from a newer");
    close_both();
}

TEST(a_game_says_how_its_fields_merge) {
    open_both(&adding, SAVE("coins 10"));
    STORE(second, coins += 40);
    STORE(second, unlocks = 4);
    STORE(second, best = 14);
    STORE(first, coins -= 5);
    STORE(first, unlocks = 1);
    storage.refusal = "no room";
    STORE(first, coins += 2);
    storage.refusal = NULL;
    suspend(first);
    store(first);
    STORE(second, coins += 100);
    assert_true(stored().coins == 147 && stored().unlocks == 5 && stored().best == 14);
    assert_null(storage.backup);
    close_both();
}

TEST(a_reset_erases_what_its_copy_has_seen_and_a_stale_copy_does_not_undo_it) {
    open_both(&silent, SAVE("best 14\ntime 40\ncoins 9"));
    STORE(second, time = 35);
    *jn_saved(first->scene, Progress) = newcomer;
    store(first);
    STORE(second, volume = 1);
    assert_true(stored().best == 0 && stored().coins == 0 && stored().time == 35);
    STORE(second, best = 15);
    assert_int_equal(stored().best, 15);
    close_both();
}

static void rebind(Visit *visit, const char *action, jn_control control) {
    show_frames(&visit->screen, 2, 60);
    jn_set_bindings(visit->scene, (jn_action){.name = action, .controls = {control}});
    suspend(visit);
}

static void assert_bound(jn_control jump, jn_control fire) {
    Visit *visit = open_copy(&silent);
    show_frames(&visit->screen, 2, 60);
    assert_int_equal(jn_controls_of(visit->scene)->bindings[0].controls[0], jump);
    assert_int_equal(jn_controls_of(visit->scene)->bindings[1].controls[0], fire);
    end_visit(visit);
}

TEST(bindings_merge_control_by_control) {
    open_both(&silent, NULL);
    rebind(second, "jump", JN_KEY_J);
    rebind(first, "fire", JN_KEY_K);
    assert_bound(JN_KEY_J, JN_KEY_K);
    rebind(first, "jump", JN_KEY_A);
    assert_bound(JN_KEY_A, JN_KEY_K);
    rebind(second, "jump", JN_KEY_SPACE);
    assert_bound(JN_KEY_SPACE, JN_KEY_K);
    assert_null(storage.backup);
    assert_replays(&first->screen);
    close_both();
}

TEST(what_appears_in_storage_meanwhile_is_respected) {
    open_both(&silent, SAVE("best 7\nhat 1"));
    replace_stored(SAVE("hat 2\ncape 3"));
    STORE(first, coins = 1);
    assert_contains(storage.text, "\nhat 2\ncape 3\nend\n");
    assert_int_equal(stored().best, 7);

    replace_stored(NULL);
    STORE(first, coins = 2);
    assert_true(stored().best == 7 && stored().coins == 2);

    replace_stored(SAVE("best seven\ntime 30"));
    STORE(first, coins = 3);
    assert_true(stored().best == 7 && stored().time == 30 && stored().coins == 3);
    assert_contains(storage.backup, "best seven");

    const char newer[] = "jounce-save 1\ngame two\nversion 1\nbest 99\nend\n";
    replace_stored(newer);
    STORE(first, coins = 4);
    assert_string_equal(storage.text, newer);
    assert_true(jn_saving(first->scene).failing);
    close_both();
}

TEST(a_slot_is_never_a_mix_of_two_versions) {
    const jn_game slotted = {.name = "two",
                             .setup = set_up,
                             .actions = actions,
                             .save = JN_SAVE(Progress, .defaults = &newcomer, .slots = "levels")};
    open_both(&slotted, NULL);
    STORE(first, levels[0].score = 90);
    STORE(first, levels[1].score = 70);
    STORE(second, levels[2].score = 50);
    assert_string_equal(jn_saving(second->scene).notice, "");
    STORE(second, levels[0].medal = BRONZE);
    Progress result = stored();
    const Level expected[] = {{0, BRONZE}, {70, NO_MEDAL}, {50, NO_MEDAL}};
    assert_memory_equal(result.levels, expected, sizeof expected);
    assert_contains(jn_saving(second->scene).notice, "conflict-1");
    close_both();

    jn_game mistaken = slotted;
    mistaken.save = JN_SAVE(Progress, .slots = "bindings");
    jn_run run;
    assert_false(jn_start_run(&run, &(jn_run_desc){.game = &mistaken}));
    assert_contains(jn_string_text(&run.first_failure), "no array of structs named \"bindings\"");
    jn_stop_run(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_is_never_a_mix_of_two_versions),
        cmocka_unit_test(a_stale_copy_keeps_the_fields_that_it_has_not_changed),
        cmocka_unit_test(one_copy_alone_stores_exactly_what_it_has),
        cmocka_unit_test(by_default_the_value_that_went_further_wins_in_either_order),
        cmocka_unit_test(changes_that_go_both_ways_keep_the_coins_and_the_latest_setting),
        cmocka_unit_test(the_values_that_lose_are_kept_in_a_backup_and_the_player_is_told_once),
        cmocka_unit_test(a_conflict_with_a_save_that_could_not_be_read_at_first_names_that_cause),
        cmocka_unit_test(a_game_says_how_its_fields_merge),
        cmocka_unit_test(a_reset_erases_what_its_copy_has_seen_and_a_stale_copy_does_not_undo_it),
        cmocka_unit_test(bindings_merge_control_by_control),
        cmocka_unit_test(what_appears_in_storage_meanwhile_is_respected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
