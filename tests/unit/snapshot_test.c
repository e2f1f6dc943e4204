/// Snapshots and rewinding, on Rapier.
#include "support.h"

#include "adapters/fake/fake.h"
#include "run/timeline.h"

#include <stdlib.h>

JN_STRUCT(Calls, (int, starts), (int, removals));
JN_STRUCT(Crate, (int, knocks));

static void crate_start(jn_scene *scene, jn_object self, Crate *crate) {
    (void)self, (void)crate;
    jn_carried(scene, Calls)->starts++;
}

static void crate_on_contact(jn_scene *scene, jn_object self, Crate *crate,
                             const jn_contact *contact) {
    (void)scene, (void)self;
    crate->knocks += contact->began ? 1 : 1000;
}

static void crate_on_remove(jn_scene *scene, jn_object self, Crate *crate) {
    (void)self, (void)crate;
    jn_carried(scene, Calls)->removals++;
}
JN_COMPONENT(Crate, .start = crate_start, .on_contact = crate_on_contact,
             .on_remove = crate_on_remove);

static void drop_crate(jn_scene *scene, float height) {
    float x = jn_random_range(scene, -1, 1);
    float z = jn_random_range(scene, -1, 1);
    jn_object crate =
        jn_spawn(scene, .position = {x, height, z}, .rotation = jn_quat_euler(x, z, 0));
    jn_add_box(scene, crate, .dynamic = true);
    jn_add(scene, crate, Crate);
}

/// Jump throws a crate in, fire destroys the oldest, and a look may switch to the other scene.
JN_STRUCT(Meddler, (int, unused));

static void meddler_update(jn_scene *scene, jn_object self, Meddler *meddler) {
    (void)self, (void)meddler;
    jn_object oldest = jn_find_with(scene, Crate);
    if (jn_pressed(scene, "jump")) drop_crate(scene, 6);
    if (oldest.id) jn_apply_force(scene, oldest, (jn_vec3){jn_axis(scene, "move_x") * 9, 0, 0});
    if (oldest.id && jn_pressed(scene, "fire")) jn_destroy(scene, oldest);
    if (jn_pressed(scene, "look_x") && jn_random(scene) < 0.4f) {
        bool in_pile = strcmp(jn_scene_name(scene), "pile") == 0;
        jn_switch_scene(scene, in_pile ? "bare" : "pile", jn_tick(scene));
    }
}
JN_COMPONENT(Meddler, .update = meddler_update);

static void set_up_bare(jn_scene *scene) {
    jn_add(scene, add_floor(scene, 30), Meddler);
}

static void set_up_pile(jn_scene *scene) {
    set_up_bare(scene);
    for (int i = 0; i < 24; i++)
        drop_crate(scene, 1 + 0.7f * (float)i);
}

static const jn_game game = {
    .name = "pile",
    .scenes =
        JN_SCENES({.name = "pile", .setup = set_up_pile}, {.name = "bare", .setup = set_up_bare}),
};

TEST(a_restore_at_any_tick_of_a_pile_up_has_the_same_future) {
    enum { FIRST = 30, RESTORES = 60, AFTERWARDS = 300 };
    uint64_t hashes[FIRST + RESTORES + AFTERWARDS];
    jn_scene *undisturbed = start_real(&game);
    for (int tick = 0; tick < FIRST + RESTORES + AFTERWARDS; tick++) {
        hashes[tick] = jn_hash(undisturbed);
        run_ticks(undisturbed, 1);
    }
    finish(undisturbed);

    jn_scene *scene = start_real(&game);
    run_ticks(scene, FIRST);
    uint64_t contacts = scene->sim.contacts_begun;
    jn_scene *other = start_real(&game, .scene = "bare");
    for (int tick = FIRST; tick < FIRST + RESTORES; tick++) {
        jn_snapshot *snapshot = jn_create_snapshot(scene);
        assert_true(jn_restore(other, snapshot));
        jn_destroy_snapshot(snapshot);
        for (int later = tick; later <= tick + AFTERWARDS; later++) {
            assert_int_equal(jn_hash(other), hashes[later]);
            run_ticks(other, 1);
        }
        run_ticks(scene, 1);
    }
    assert_true(scene->sim.contacts_begun > contacts + 30);
    finish(other);
    finish(scene);
}

TEST(a_restore_revives_handles_and_runs_no_callback) {
    jn_scene *scene = start_real(&game);
    run_ticks(scene, 40);
    jn_object crate = jn_find_with(scene, Crate);
    jn_vec3 position = jn_position(scene, crate);
    jn_snapshot *snapshot = jn_create_snapshot(scene);
    jn_destroy(scene, crate);
    jn_switch_scene(scene, "bare", 1);
    run_ticks(scene, 5);
    assert_int_equal(jn_carried(scene, Calls)->removals, 24);

    for (int i = 0; i < 2; i++) {
        assert_true(jn_restore(scene, snapshot));
        assert_string_equal(jn_scene_name(scene), "pile");
        assert_int_equal(jn_tick(scene), 40);
        assert_near(jn_vec3_distance(jn_position(scene, crate), position), 0, 0);
        run_ticks(scene, 5);
        assert_int_equal(jn_carried(scene, Calls)->starts, 24);
        assert_int_equal(jn_carried(scene, Calls)->removals, 0);
    }
    finish(scene);
    jn_destroy_snapshot(snapshot);
}

TEST(seeking_anywhere_in_a_run_of_destroys_and_switches_finds_the_same_state) {
    enum { TICKS = 4200 }; // Long enough for the keyframes to be thinned out.
    uint64_t *hashes = calloc(TICKS + 1, sizeof *hashes);
    jn_run run;
    // The recording outgrows its tail, and then the spool too.
    static char spooled[3 * JN_RECORDING_TAIL_BYTES];
    jn_fake_spool spool = {spooled, sizeof spooled};
    jn_run_desc desc = {.game = &game,
                        .physics = jn_real_physics(),
                        .record = true,
                        .hash_interval = 1,
                        .spool = jn_fake_spool_port(&spool),
                        .monkey = true};
    assert_true(jn_start_run(&run, &desc));
    jn_timeline timeline;
    jn_start_timeline(&timeline, &run);
    for (int tick = 0; tick <= TICKS; tick++) {
        if (tick > 0) jn_advance_timeline(&timeline);
        hashes[tick] = jn_hash(run.scene);
    }
    assert_true(run.scene->sim.switches > 5);
    assert_true(run.recording.spooled > 0 && jn_recording_size(&run.recording) > sizeof spooled);
    for (uint32_t i = 0; i < 60; i++) {
        uint32_t tick = i * i * 613 % TICKS;
        for (uint32_t step = 0; step < 2; step++) {
            jn_seek(&timeline, tick + step);
            assert_int_equal(jn_hash(run.scene), hashes[tick + step]);
        }
    }

    // Playing on from the past makes a new future, and a recording that plays.
    jn_seek(&timeline, 1234);
    for (int tick = 0; tick < 200; tick++)
        jn_advance_timeline(&timeline);
    assert_int_not_equal(jn_hash(run.scene), hashes[1434]);
    jn_string text = {0};
    jn_append_recording(&text, &run);
    jn_run again;
    desc = (jn_run_desc){.game = &game,
                         .physics = desc.physics,
                         .replay_path = "again",
                         .replay_text = jn_string_text(&text),
                         .replay_size = text.bytes.count};
    assert_true(jn_start_run(&again, &desc));
    while (jn_is_replaying(&again))
        jn_advance_run(&again);
    assert_string_equal(jn_string_text(&again.first_failure), "");
    assert_int_equal(jn_hash(again.scene), jn_hash(run.scene));

    jn_stop_run(&again);
    jn_string_free(&text);
    jn_stop_timeline(&timeline);
    jn_stop_run(&run);
    free(hashes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_at_any_tick_of_a_pile_up_has_the_same_future),
        cmocka_unit_test(a_restore_revives_handles_and_runs_no_callback),
        cmocka_unit_test(seeking_anywhere_in_a_run_of_destroys_and_switches_finds_the_same_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
