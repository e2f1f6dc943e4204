/// Refuses each allocation of a short run in turn. Under ASan this also finds what then leaks.
#include "allocator.h"
#include "session.h"

#include <stdio.h>
#include <stdlib.h>

static const char first_save[] = "jounce-save 1\ngame busy\nversion 0\nscenes 7\nend\n";

typedef struct Outcome {
    uint64_t hash;
    char complaint[1024]; ///< The first.
} Outcome;

static void note(void *context, const char *message) {
    Outcome *outcome = context;
    if (!outcome->complaint[0])
        snprintf(outcome->complaint, sizeof outcome->complaint, "%s", message);
}

static void play(Session *session, Outcome *outcome) {
    jn_scene *scene = session->run.scene;
    show_frames(session, 2, 1);
    jn_snapshot *snapshot = jn_create_snapshot(scene);
    show_frames(session, 5, 1);
    if (snapshot) jn_restore(scene, snapshot);
    jn_destroy_snapshot(snapshot);
    show_frames(session, 1, 1);
    outcome->hash = jn_hash(scene);
    note(outcome, jn_saving(scene).notice);
}

static Outcome run_refusing(size_t first, size_t last) {
    Outcome outcome = {0};
    jn_fake_storage storage = {.text = malloc(sizeof first_save)};
    memcpy(storage.text, first_save, sizeof first_save);
    jn_run_desc desc = {
        .storage = jn_fake_storage_port(&storage), .report = note, .context = &outcome};
    Session session;
    allocator = (Allocator){.first_refused = first, .last_refused = last};
    if (open_session(&session, desc)) play(&session, &outcome);
    close_session(&session);
    allocator.last_refused = 0;

    // Whatever went wrong, the save is a whole one, and has lost nothing.
    assert_contains(storage.text, "\nend\n");
    long scenes = strtol(strstr(storage.text, "scenes ") + strlen("scenes "), NULL, 10);
    assert_int_in_range(scenes, 7, 9);
    if (storage.backup) {
        // A run that could not read the save began afresh, and its own count was outvoted.
        assert_string_equal(storage.backup_ending, ".conflict-1");
        assert_int_equal(scenes, 7);
    }
    jn_empty_fake_storage(&storage);
    return outcome;
}

static void refuse_each(bool and_the_rest) {
    Outcome whole = run_refusing(0, 0);
    size_t total = allocator.count;
    assert_string_equal(whole.complaint, "");
    assert_true(total > 200);
    // Every one is tried in the soak.
    size_t stride = getenv("JOUNCE_ROUNDS") ? 1 : 23;
    for (size_t i = 1; i <= total; i += stride) {
        Outcome outcome = run_refusing(i, and_the_rest ? SIZE_MAX : i);
        bool told = strstr(outcome.complaint, "memory") || strstr(outcome.complaint, "MEMORY");
        bool harmless = !outcome.complaint[0] && outcome.hash == whole.hash;
        if (!told && !harmless) fail_msg("allocation %zu: \"%s\"", i, outcome.complaint);
    }
    print_message("%zu allocations\n", total);
}

TEST(one_failure_is_told_or_changes_nothing) {
    refuse_each(false);
}

TEST(so_is_running_out_for_good) {
    refuse_each(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_failure_is_told_or_changes_nothing),
        cmocka_unit_test(so_is_running_out_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
