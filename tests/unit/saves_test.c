/// Saves in a run, in its replays, and on a disk that lets them down.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "visit.h"

#include "adapters/files/files.h"
#include "adapters/files/storage.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

JN_STRUCT(Progress, (int32_t, jumps), (int16_t, ghost, 5000), (char, name, 256));
JN_STRUCT(Keeper, (int32_t, found));

static void keeper_update(jn_scene *scene, jn_object self, Keeper *keeper) {
    (void)self, (void)keeper;
    if (!jn_pressed(scene, "jump")) return;
    jn_saved(scene, Progress)->jumps++;
    jn_write_save(scene);
}
JN_COMPONENT(Keeper, .update = keeper_update);

static void set_up(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "keeper"), Keeper, jn_saved(scene, Progress)->jumps);
}

static void migrate(void *saved, uint32_t version) {
    ((Progress *)saved)->jumps += 100 * (int32_t)(2 - version);
}

static const jn_game game = {
    .name = "keep", .setup = set_up, .save = JN_SAVE(Progress, .version = 2, .migrate = migrate)};

#define SAVE(version, body) "jounce-save 1\ngame keep\nversion " #version "\n" body "\nend\n"

static Visit *visit_with(jn_storage_port storage) {
    return begin_visit((jn_run_desc){.game = &game, .storage = storage});
}

static void jump(Visit *visit) {
    tap(&visit->screen, JN_KEY_SPACE);
    show_frames(&visit->screen, 3, 60);
}

static int32_t jumps_in(jn_storage_port storage) {
    Visit *visit = visit_with(storage);
    int32_t jumps = jn_saved(visit->scene, Progress)->jumps;
    end_visit(visit);
    return jumps;
}

TEST(a_save_is_written_once_and_read_before_the_next_setup) {
    jn_fake_storage storage = {0};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    jump(visit);
    assert_int_equal(storage.writes, 1);
    tap(&visit->screen, JN_KEY_SPACE);
    jn_fast_forward(&visit->screen.loop, 10);
    jn_switch_scene(visit->scene, "main", 1);
    show_frames(&visit->screen, 3, 60);
    assert_int_equal(jn_saved(visit->scene, Progress)->jumps, 2);
    assert_int_equal(storage.writes, 1);
    assert_int_equal(jn_carried(visit->scene, Progress)->jumps, 0);
    assert_string_equal(notices, "");
    end_visit(visit);

    visit = visit_with(jn_fake_storage_port(&storage));
    assert_int_equal(jn_get(visit->scene, jn_find(visit->scene, "keeper"), Keeper)->found, 1);
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

TEST(an_older_save_is_migrated_and_a_newer_one_is_left_alone) {
    const char *const texts[] = {SAVE(3, "jumps 5"), "jounce-save 2\nwho knows"};
    for (size_t i = 0; i < JN_LENGTH(texts); i++) {
        jn_fake_storage storage = {.text = strdup(texts[i])};
        Visit *visit = visit_with(jn_fake_storage_port(&storage));
        jump(visit);
        assert_int_equal(jn_saved(visit->scene, Progress)->jumps, 1);
        assert_true(jn_saving(visit->scene).failing);
        assert_contains(notices,
                        "<Saves will not last: save is left as it is, since it is from a new");
        assert_string_equal(storage.text, texts[i]);
        end_visit(visit);
        jn_empty_fake_storage(&storage);
    }
    jn_fake_storage storage = {.text = strdup(SAVE(1, "jumps 5"))};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    jump(visit);
    end_visit(visit);
    assert_int_equal(jumps_in(jn_fake_storage_port(&storage)), 106);
    jn_empty_fake_storage(&storage);
}

TEST(a_failure_is_told_once_and_withdrawn_when_it_ends) {
    jn_fake_storage storage = {.refusal = "no room"};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    jump(visit);
    jump(visit);
    assert_true(jn_saving(visit->scene).failing);
    storage.refusal = NULL;
    jump(visit);
    assert_false(jn_saving(visit->scene).failing);
    assert_string_equal(notices, "<Saves will not last: save cannot be written: no room><>");
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

TEST(a_damaged_save_is_not_overwritten_until_it_is_backed_up) {
    jn_fake_storage storage = {.text = strdup("junk"), .refusal = "read-only"};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    jump(visit);
    assert_contains(notices, "could not be backed up: read-only");
    assert_int_equal(storage.refused, 2); // Both were for the backup.
    storage.refusal = NULL;
    jump(visit);
    assert_string_equal(storage.backup, "junk");
    assert_contains(storage.text, "jumps 2");
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

TEST(what_was_read_of_a_damaged_save_is_migrated_and_recorded) {
    jn_fake_storage storage = {.text = strdup(SAVE(1, "ghost[0] x\njumps 5"))};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    jump(visit);
    assert_contains(storage.text, "jumps 106");
    assert_replays(&visit->screen);
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

TEST(a_save_that_no_longer_fits_is_backed_up_before_it_is_replaced) {
    const char text[] = SAVE(2, "ghost[4999] 1 2");
    jn_fake_storage storage = {.text = strdup(text)};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    assert_null(storage.backup);
    jump(visit);
    assert_string_equal(storage.backup_ending, ".old-1");
    assert_string_equal(storage.backup, text);
    assert_string_equal(notices, "");
    end_visit(visit);
    jn_empty_fake_storage(&storage);
}

static jn_outcome play_replay(jn_run *run, const char *text, bool restamp) {
    jn_run_desc desc = {.game = &game,
                        .build = "new",
                        .replay_path = "a.replay",
                        .replay_text = text,
                        .replay_size = strlen(text),
                        .restamp = restamp};
    for (bool started = jn_start_run(run, &desc); started && jn_is_replaying(run);)
        jn_advance_run(run);
    return run->outcome;
}

TEST(a_replay_carries_what_its_run_read_through_rewinds_and_restamps) {
    jn_fake_storage storage = {0};
    Visit *visit = visit_with(jn_fake_storage_port(&storage));
    for (int i = 0; i < 5000; i++)
        jn_saved(visit->scene, Progress)->ghost[i] = (int16_t)(i % 3);
    memset(jn_saved(visit->scene, Progress)->name, '\n', 255);
    jump(visit);
    end_visit(visit);

    visit = visit_with(jn_fake_storage_port(&storage));
    jump(visit);
    tap(&visit->screen, JN_KEY_F1);
    tap(&visit->screen, JN_KEY_F7);
    assert_int_equal(jn_saved(visit->scene, Progress)->jumps, 1);
    tap(&visit->screen, JN_KEY_F2);
    jump(visit);
    jump(visit);
    jn_string text = {0};
    jn_append_recording(&text, &visit->screen.run);
    end_visit(visit);

    jn_run stamped;
    jn_run run;
    assert_int_equal(play_replay(&stamped, jn_string_text(&text), true), JN_PASSED);
    assert_int_equal(play_replay(&run, jn_string_text(&stamped.restamper.text), false), JN_PASSED);
    assert_int_equal(jn_saved(run.scene, Progress)->jumps, 3);
    jn_stop_run(&run);
    assert_int_equal(play_replay(&run, jn_string_text(&text), false), JN_PASSED);
    jn_stop_run(&run);
    strstr(text.bytes.items, "save jumps 1")[11] = '7';
    assert_int_equal(play_replay(&run, jn_string_text(&text), false), JN_FAILED);
    jn_stop_run(&run);
    jn_stop_run(&stamped);
    jn_string_free(&text);
    jn_empty_fake_storage(&storage);
}

#define REPLAY(jumps)                                                                  \
    "jounce-replay 1\nsave jounce-save 1\nsave game keep\ngame keep\nSAVE version 1\n" \
    "save jumps " #jumps "\nsave end\n0 expect saved.jumps == 104\n1 input jump 1\n2 end\n"

TEST(replays_and_monkeys_leave_the_players_save_alone) {
    jn_fake_storage storage = {.text = strdup(SAVE(2, "jumps 5000"))};
    const jn_run_desc descs[] = {
        {.replay_text = REPLAY(4), .replay_size = sizeof REPLAY(4) - 1},
        {.monkey = true, .monkey_seed = 1},
    };
    for (size_t i = 0; i < JN_LENGTH(descs); i++) {
        jn_run_desc desc = descs[i];
        desc.game = &game;
        desc.storage = jn_fake_storage_port(&storage);
        Visit *visit = begin_visit(desc);
        show_frames(&visit->screen, 600, 60);
        assert_int_in_range(jn_saved(visit->scene, Progress)->jumps, 1, 1000);
        end_visit(visit);
    }
    assert_int_equal(storage.writes, 0);
    jn_empty_fake_storage(&storage);

    jn_run run;
    assert_int_equal(play_replay(&run, REPLAY(x), false), JN_BAD_INPUT);
    assert_contains(jn_string_text(&run.first_failure),
                    "a.replay:6: its save: jumps: \"x\" is not");
    jn_stop_run(&run);
}

JN_STRUCT(Meddler, (int, unused));

static void meddler_update(jn_scene *scene, jn_object self, Meddler *meddler) {
    (void)self, (void)meddler;
    jn_saving(scene);
}

static void meddler_present(jn_scene *scene, jn_object self, const Meddler *meddler) {
    (void)self, (void)meddler;
    jn_saved(scene, Progress)->jumps = 9;
}
JN_COMPONENT(Meddler, .update = meddler_update, .present = meddler_present);

JN_STRUCT(Pointing, (jn_object, friend));

TEST(misuse_is_named) {
    jn_scene *scene = start_fake(&game);
    jn_add(scene, jn_spawn(scene), Meddler);
    run_ticks(scene, 1);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_WRONG_PHASE);
    jn_test_draw(scene);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_READ_ONLY);
    assert_int_equal(jn_saved(scene, Progress)->jumps, 0);
    assert_null(jn_saved(scene, Keeper));
    assert_contains(jn_take_error(scene).message, "saves a Progress, not a Keeper");
    finish(scene);

    scene = start_fake(&empty_game);
    jn_write_save(scene);
    assert_contains(jn_take_error(scene).message, ".save = JN_SAVE(Type)");
    finish(scene);

    jn_run run;
    const jn_game pointing = {.name = "point", .setup = set_up, .save = JN_SAVE(Pointing)};
    assert_false(jn_start_run(&run, &(jn_run_desc){.game = &pointing}));
    assert_contains(jn_string_text(&run.first_failure), "Pointing.friend is a jn_object");
    jn_stop_run(&run);
}

static char home[] = "/tmp/jounce-saves-XXXXXX";

static jn_storage_port disk_in(jn_disk_storage *disk, const char *folder) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", home, folder);
    setenv("XDG_DATA_HOME", path, 1);
    return jn_disk_storage_port(disk, "keep");
}

static void visit_and_jump(jn_storage_port storage) {
    Visit *visit = visit_with(storage);
    jump(visit);
    end_visit(visit);
}

static void assert_file_holds(const char *path, const char *ending, const char *text) {
    char whole[JN_STORAGE_PATH_SIZE + 32];
    snprintf(whole, sizeof whole, "%s%s", path, ending);
    jn_file_contents file = jn_disk_files(&jn_game_bundle).read(NULL, JN_ON_DISK, whole, 1000);
    assert_string_equal(file.bytes ? file.bytes : file.problem, text);
    free(file.bytes);
}

TEST(the_folder_is_the_users) {
    jn_disk_storage disk;
    assert_contains(disk_in(&disk, "data").place, "/data/jounce/keep/save.txt");
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_contains(jn_disk_storage_port(&disk, "keep").place,
                    "/.local/share/jounce/keep/save.txt");
    assert_contains(disk.path, home);
    unsetenv("HOME");
    visit_and_jump(jn_disk_storage_port(&disk, "keep"));
    assert_contains(notices, "neither XDG_DATA_HOME nor HOME");
}

TEST(each_damaged_file_is_backed_up_once_under_a_name_of_its_own) {
    jn_disk_storage disk;
    jn_storage_port storage = disk_in(&disk, "damage");
    storage.write(&disk, "", "first", 5);
    assert_int_equal(jumps_in(storage), 0);
    visit_and_jump(storage);
    storage.write(&disk, "", "\nsecond", 7);
    visit_and_jump(storage);
    assert_contains(notices, "keep/save.txt:2: expected a line such as");
    assert_contains(notices, "keep/save.txt.damaged-2>");
    assert_file_holds(disk.path, ".damaged-1", "first");
    assert_file_holds(disk.path, ".damaged-2", "\nsecond");
    assert_int_equal(jumps_in(storage), 1);
}

static void add_jumps(void *merged, const void *base, const void *ours, const void *theirs) {
    int32_t gained = ((const Progress *)ours)->jumps - ((const Progress *)base)->jumps;
    ((Progress *)merged)->jumps = ((const Progress *)theirs)->jumps + gained;
}

static _Noreturn void jump_and_store(jn_storage_port storage, int times) {
    const jn_game adding = {.name = "keep",
                            .setup = set_up,
                            .save = JN_SAVE(Progress, .version = 2, .merge = add_jumps)};
    Visit *visit = begin_visit((jn_run_desc){.game = &adding, .storage = storage});
    for (int i = 0; i < times; i++) {
        jump(visit);
        suspend(visit);
    }
    _exit(0);
}

TEST(programs_that_save_at_the_same_time_lose_nothing) {
    enum { PROGRAMS = 4, JUMPS = 25 };
    jn_disk_storage disk;
    jn_storage_port storage = disk_in(&disk, "race");
    for (int i = 0; i < PROGRAMS; i++) {
        if (fork() == 0) jump_and_store(storage, JUMPS);
    }
    for (int i = 0; i < PROGRAMS; i++)
        assert_true(wait(NULL) > 0);
    assert_int_equal(jumps_in(storage), PROGRAMS * JUMPS);
}

/// Runs `spoil` and then a visit in another process, and returns how that ended. It exits with 0 if
/// the player was told `expected`.
static int visit_apart(jn_storage_port storage, void (*spoil)(void), const char *expected) {
    pid_t child = fork();
    if (child == 0) {
        spoil();
        visit_and_jump(storage);
        _exit(strstr(notices, expected) ? 0 : 1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

/// The system kills the process as it writes the twenty-first byte.
static void die_mid_write(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, 20});
}

/// That write fails instead, as on a full disk.
static void run_out_of_room(void) {
    signal(SIGXFSZ, SIG_IGN);
    die_mid_write();
}

/// Permissions do not hold for root.
static void be_an_ordinary_user(void) {
    const uid_t nobody = 65534;
    if (getuid() == 0 && setuid(nobody) != 0) _exit(2);
}

TEST(the_last_good_save_outlasts_a_full_disk_a_kill_and_a_locked_folder) {
    jn_disk_storage disk;
    jn_storage_port storage = disk_in(&disk, "trouble");
    visit_and_jump(storage);
    assert_int_equal(visit_apart(storage, run_out_of_room, "cannot be written: File too large"), 0);
    assert_int_equal(jumps_in(storage), 1);
    assert_true(WIFSIGNALED(visit_apart(storage, die_mid_write, "")));
    assert_int_equal(jumps_in(storage), 1);

    char folder[JN_STORAGE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", disk.path);
    chmod(folder, 0644);
    for (char *slash; strcmp(folder, home) != 0 && (slash = strrchr(folder, '/'));) {
        *slash = 0;
        chmod(folder, 0555);
    }
    assert_int_equal(visit_apart(storage, be_an_ordinary_user, "written: Permission denied"), 0);
    assert_int_equal(jumps_in(storage), 1);
}

static int unlock(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return chmod(path, 0700);
}

static int erase(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int make_home(void **state) {
    (void)state;
    return mkdtemp(home) ? setenv("HOME", home, 1) : -1;
}

static int erase_home(void **state) {
    (void)state;
    return nftw(home, unlock, 8, FTW_PHYS) || nftw(home, erase, 8, FTW_PHYS | FTW_DEPTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_is_written_once_and_read_before_the_next_setup),
        cmocka_unit_test(an_older_save_is_migrated_and_a_newer_one_is_left_alone),
        cmocka_unit_test(a_failure_is_told_once_and_withdrawn_when_it_ends),
        cmocka_unit_test(a_damaged_save_is_not_overwritten_until_it_is_backed_up),
        cmocka_unit_test(what_was_read_of_a_damaged_save_is_migrated_and_recorded),
        cmocka_unit_test(a_save_that_no_longer_fits_is_backed_up_before_it_is_replaced),
        cmocka_unit_test(a_replay_carries_what_its_run_read_through_rewinds_and_restamps),
        cmocka_unit_test(replays_and_monkeys_leave_the_players_save_alone),
        cmocka_unit_test(misuse_is_named),
        cmocka_unit_test(the_folder_is_the_users),
        cmocka_unit_test(each_damaged_file_is_backed_up_once_under_a_name_of_its_own),
        cmocka_unit_test(programs_that_save_at_the_same_time_lose_nothing),
        cmocka_unit_test(the_last_good_save_outlasts_a_full_disk_a_kill_and_a_locked_folder),
    };
    return cmocka_run_group_tests(tests, make_home, erase_home);
}
