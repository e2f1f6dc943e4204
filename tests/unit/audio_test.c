/// What comes out of the mixer, measured sample by sample.
#include "listening.h"

/// A sine of 400 Hz at half scale bends by 0.0014 at most; cutting one off bends by up to 0.5.
static const double smooth = 0.004;

static jn_asset steady(jn_scene *scene, float hertz) {
    return jn_tone(scene, .frequency = hertz, .seconds = 1, .attack = 0, .release = 0);
}

static void add_music(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "band"), jn_sound, .sound = steady(scene, 400),
           .group = JN_SOUND_MUSIC);
}

static void add_other_music(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = steady(scene, 300), .fade = 0.2f);
}

JN_STRUCT(Drummer, (int, hits));

static void drummer_update(jn_scene *scene, jn_object self, Drummer *drummer) {
    (void)self;
    if (jn_tick(scene) % 10 != 0) return;
    drummer->hits++;
    jn_play_sound(scene, .sound = steady(scene, 100), .volume = 0.1f);
}
JN_COMPONENT(Drummer, .update = drummer_update);

static void add_drummer(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Drummer);
}

static const jn_game game = {
    .name = "band",
    .scenes = JN_SCENES(
        {.name = "quiet"}, {.name = "one", .setup = add_music}, {.name = "two", .setup = add_music},
        {.name = "other", .setup = add_other_music}, {.name = "drums", .setup = add_drummer}),
};

/// With the camera at the origin, looking along -Z.
static Room *open_with_camera(void) {
    Room *room = open_room(&game);
    jn_add(room->scene, jn_spawn(room->scene, .name = "camera"), jn_camera);
    return room;
}

static Room *open_at(const char *name) {
    Room *room = open_room(&game);
    jn_switch_scene(room->scene, name, 1);
    wait_for(room, 0.2);
    return room;
}

TEST(a_silent_game_never_asks_for_a_device) {
    Room *room = open_at("quiet");
    assert_int_equal(room->audio.polls, 0);
    assert_null(jn_mixer_of(room->scene));
    close_room(room);
}

TEST(an_effect_has_its_pitch_level_and_length_at_any_rate) {
    const uint32_t rates[] = {22050, 44100, 48000, 96000};
    for (size_t i = 0; i < JN_LENGTH(rates); i++) {
        Room *room = open_room(&game);
        room->audio.rate = rates[i];
        jn_play_sound(room->scene, .sound = steady(room->scene, 400), .volume = 0.5f,
                      .pitch = 1.5f);
        Heard heard = listen(room, 1);
        Heard sounding = {heard.samples, (size_t)(0.66 * rates[i]), rates[i]};
        assert_near(frequency_of(sounding), 600, 0.05);
        assert_near(level_at(sounding, 600), 0.25, 0.002);
        assert_near(level_of(right_of(sounding)), 0.25, 0.002);
        assert_near(level_of(heard_since(room, (uint32_t)(0.67 * rates[i]), LEFT)), 0, 0);
        assert_int_equal(jn_count_voices(room->scene), 0);
        close_room(room);
    }
}

TEST(groups_and_the_master_scale_their_sounds_without_a_click) {
    Room *room = open_at("one");
    uint32_t start = room->audio.frames;
    jn_add(room->scene, jn_spawn(room->scene), jn_sound, .sound = steady(room->scene, 100));
    jn_set_volume(room->scene, JN_SOUND_MUSIC, 0.2f);
    wait_for(room, 0.1);
    Heard heard = listen(room, 0.5);
    assert_near(level_at(heard, 400), 0.1, 0.002);
    assert_near(level_at(heard, 100), 0.5, 0.002);

    jn_set_volume(room->scene, JN_SOUND_MASTER, 0.5f);
    wait_for(room, 0.1);
    heard = listen(room, 0.5);
    assert_near(level_at(heard, 400), 0.05, 0.002);
    assert_near(level_at(heard, 100), 0.25, 0.002);
    assert_true(roughness_of(heard_since(room, start, LEFT)) < smooth);
    close_room(room);
}

TEST(a_placed_sound_is_heard_from_the_camera) {
    Room *room = open_with_camera();
    jn_scene *scene = room->scene;
    jn_object bee = jn_spawn(scene, .position = {0, 0, -10});
    jn_add(scene, bee, jn_sound, .sound = steady(scene, 400), .range = 20);
    wait_for(room, 0.1);
    Heard heard = listen(room, 0.1);
    assert_near(level_of(heard), 0.5 / 4, 0.002);
    assert_near(level_of(right_of(heard)), 0.5 / 4, 0.002);

    jn_set_position(scene, bee, (jn_vec3){10, 0, 0});
    wait_for(room, 0.1);
    heard = listen(room, 0.1);
    assert_true(level_of(right_of(heard)) > 5 * level_of(heard));
    assert_near(hypot(level_of(heard), level_of(right_of(heard))), sqrt(2) * 0.5 / 4, 0.002);

    jn_set_rotation(scene, jn_find(scene, "camera"), jn_quat_euler(JN_PI, 0, 0));
    wait_for(room, 0.1);
    heard = listen(room, 0.1);
    assert_true(level_of(heard) > 5 * level_of(right_of(heard)));

    jn_set_position(scene, bee, (jn_vec3){21, 0, 0});
    wait_for(room, 0.1);
    assert_near(level_of(listen(room, 0.1)), 0, 0);
    assert_int_equal(jn_count_voices(scene), 0);
    assert_true(roughness_of(heard_since(room, 0, LEFT)) < smooth);
    close_room(room);
}

TEST(an_effect_follows_its_object_and_outlasts_it) {
    Room *room = open_with_camera();
    jn_object bird = jn_spawn(room->scene, .position = {-5, 0, 0});
    jn_play_sound(room->scene, .sound = steady(room->scene, 400), .object = bird, .range = 50);
    Heard heard = listen(room, 0.1);
    assert_true(level_of(heard) > 5 * level_of(right_of(heard)));
    jn_set_position(room->scene, bird, (jn_vec3){5, 0, 0});
    wait_for(room, 0.1);
    jn_destroy(room->scene, bird);
    heard = listen(room, 0.1);
    assert_true(level_of(right_of(heard)) > 5 * level_of(heard));
    close_room(room);
}

TEST(music_carries_on_across_loops_switches_and_restores) {
    Room *room = open_at("one");
    uint32_t start = room->audio.frames;
    jn_snapshot *snapshot = jn_create_snapshot(room->scene);
    for (int i = 0; i < 100; i++) {
        jn_switch_scene(room->scene, i % 2 ? "one" : "two", 1);
        wait_for(room, 2.0 / 60);
        assert_int_equal(jn_count_voices(room->scene), 1);
    }
    jn_restore(room->scene, snapshot);
    wait_for(room, 0.2);
    // One jump in phase, or one dip, would lower this.
    assert_near(level_at(heard_since(room, start, LEFT), 400), 0.5, 0.0005);
    assert_true(roughness_of(heard_since(room, start, LEFT)) < 0.0016);
    jn_destroy_snapshot(snapshot);
    close_room(room);
}

TEST(other_music_fades_across_and_a_restore_brings_back_the_first) {
    Room *room = open_at("one");
    jn_snapshot *snapshot = jn_create_snapshot(room->scene);
    jn_switch_scene(room->scene, "other", 1);
    assert_near(level_at(listen(room, 0.2), 300), 0.25, 0.03);
    Heard heard = listen(room, 0.2);
    assert_near(level_at(heard, 300), 0.5, 0.005);
    assert_near(level_at(heard, 400), 0, 0.005);
    assert_int_equal(jn_count_voices(room->scene), 1);
    assert_true(roughness_of(heard_since(room, 0, LEFT)) < smooth);

    Room *fresh = open_room(&game);
    jn_restore(fresh->scene, snapshot);
    wait_for(fresh, 0.1);
    assert_near(level_at(listen(fresh, 0.2), 400), 0.5, 0.005);
    jn_destroy_snapshot(snapshot);
    close_room(fresh);
    close_room(room);
}

TEST(a_pause_holds_all_loops_but_music) {
    Room *room = open_at("one");
    jn_add(room->scene, jn_spawn(room->scene), jn_sound, .sound = steady(room->scene, 100));
    wait_for(room, 0.1);
    jn_set_paused(room->scene, true);
    wait_for(room, 0.1);
    Heard heard = listen(room, 0.2);
    assert_near(level_at(heard, 400), 0.5, 0.005);
    assert_near(level_at(heard, 100), 0, 0.005);
    jn_set_paused(room->scene, false);
    wait_for(room, 0.1);
    assert_near(level_at(listen(room, 0.2), 100), 0.5, 0.005);
    close_room(room);
}

TEST(ogg_files_play_in_stereo_and_long_ones_loop_as_they_stream) {
    Room *room = open_room(&game);
    jn_play_sound(room->scene, .sound = jn_load(room->scene, "short.ogg"));
    Heard heard = listen(room, 0.3);
    heard.frames = RATE / 4;
    assert_near(level_at(heard, 440), 0.5, 0.02);
    assert_near(level_at(right_of(heard), 880), 0.5, 0.02);

    jn_asset music = jn_load(room->scene, "long.ogg");
    jn_add(room->scene, jn_spawn(room->scene), jn_sound, .sound = music, .pitch = 8);
    wait_for(room, 0.1);
    assert_null(((const jn_samples *)jn_find_asset(&room->scene->sim, music)->data)->whole);
    // This passes the seam twice. A single frame lost there would shift it by 0.004 Hz.
    heard = listen(room, 3);
    assert_near(frequency_of(heard), 2400, 0.002);
    assert_near(level_at(heard, 2400), level_of(heard), 0.001);
    assert_near(level_of(heard), 0.5, 0.02);
    close_room(room);
}

static jn_file_contents still_on_its_way(const void *context, jn_file_place place, const char *path,
                                         size_t limit) {
    (void)context, (void)place, (void)path, (void)limit;
    return (jn_file_contents){.pending = true};
}

TEST(a_late_file_starts_its_loop_and_fresh_effects_but_no_stale_ones) {
    Room *room = open_room(&game);
    jn_scene *scene = room->scene;
    scene->host.files.read = still_on_its_way;
    jn_add(scene, jn_spawn(scene), jn_sound, .sound = jn_load(scene, "long.ogg"));
    jn_play_sound(scene, .sound = jn_load(scene, "short.ogg"));
    assert_near(level_of(listen(room, 0.5)), 0, 0);
    jn_play_sound(scene, .sound = jn_load(scene, "short.ogg"), .volume = 0.2f);
    wait_for(room, 0.1);
    scene->host.files = jn_bundle_files(&room->bundle);
    wait_for(room, 0.1);
    Heard heard = listen(room, 0.1);
    assert_near(level_at(heard, 300), 0.5, 0.02);
    assert_near(level_at(heard, 440), 0.1, 0.02);
    close_room(room);
}

TEST(a_late_device_gets_the_music_and_no_old_effects) {
    Room *room = open_room(&game);
    room->audio.rate = 0;
    jn_switch_scene(room->scene, "one", 1);
    for (int i = 0; i < 20; i++) {
        jn_play_sound(room->scene, .sound = steady(room->scene, 100));
        wait_for(room, JN_DT);
    }
    assert_int_equal(room->audio.frames, 0);
    room->audio.rate = RATE;
    wait_for(room, 0.1);
    assert_near(level_at(listen(room, 0.2), 400), 0.5, 0.005);
    assert_int_equal(jn_count_voices(room->scene), 1);
    close_room(room);
}

TEST(effects_are_dropped_when_skipping_and_never_alter_the_hash) {
    Room *skipped = open_at("drums");
    Room *heard = open_at("drums");
    assert_int_equal(jn_count_voices(skipped->scene), 1);
    jn_fast_forward(&skipped->screen->loop, 50);
    while (jn_tick(heard->scene) < 50)
        wait_for(heard, JN_DT);
    assert_true(jn_hash(skipped->scene) == jn_hash(heard->scene));
    wait_for(skipped, JN_DT);
    assert_int_equal(jn_count_voices(skipped->scene), 1);
    assert_int_equal(jn_count_voices(heard->scene), 5);

    // Running each tick twice must not play anything twice.
    heard->screen->run.desc.check = true;
    while (jn_tick(heard->scene) < 61)
        wait_for(heard, JN_DT);
    assert_int_equal(jn_count_voices(heard->scene), 6);
    close_room(skipped);
    close_room(heard);
}

TEST(a_storm_of_effects_neither_clips_nor_displaces_the_music) {
    Room *room = open_at("one");
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < 200; i++)
            jn_play_sound(room->scene, .sound = steady(room->scene, 60));
        wait_for(room, JN_DT);
        assert_true(jn_count_voices(room->scene) >= JN_MAX_SOUNDS);
    }
    // Clipped, it would be nearly a square wave, whose level is 1.4.
    assert_near(level_of(listen(room, 0.1)), 0.95, 0.15);
    wait_for(room, 1.6);
    assert_int_equal(jn_count_voices(room->scene), 1);
    assert_near(level_at(listen(room, 0.1), 400), 0.5, 0.005);
    close_room(room);
}

TEST(the_queue_is_short_at_speed_and_lasts_through_slow_frames) {
    Room *room = open_at("one");
    assert_near((room->audio.frames - room->audio.played) / RATE, 0.05, 0.005);
    show_frames(room->screen, 100, 144);
    show_frames(room->screen, 30, 30);
    assert_int_equal(room->audio.dry_spells, 0);
    show_frames(room->screen, 20, 8);
    assert_int_equal(room->audio.dry_spells, 1);
    close_room(room);
}

static Heard part_of(Heard heard, double from, double to) {
    return (Heard){heard.samples + 2 * lround(from * RATE), (size_t)lround((to - from) * RATE),
                   RATE};
}

TEST(waves_have_their_overtones) {
    const double pi = JN_PI;
    const double heights[][3] = {
        [JN_SINE_WAVE] = {1, 0, 0},
        [JN_TRIANGLE_WAVE] = {8 / pi / pi, 0, 8 / pi / pi / 9},
        [JN_SQUARE_WAVE] = {4 / pi, 0, 4 / pi / 3},
        [JN_SAW_WAVE] = {2 / pi, 1 / pi, 2 / pi / 3},
        [JN_NOISE_WAVE] = {0, 0, 0},
    };
    for (jn_wave wave = JN_SINE_WAVE; wave <= JN_NOISE_WAVE; wave++) {
        Room *room = open_room(&game);
        jn_play_sound(room->scene, .sound = jn_tone(room->scene, .wave = wave, .frequency = 200,
                                                    .seconds = 1, .attack = 0, .release = 0));
        Heard heard = part_of(listen(room, 1), 0, 1);
        double tolerance = wave == JN_NOISE_WAVE ? 0.05 : 0.002;
        for (int i = 0; i < 3; i++)
            assert_near(level_at(heard, 200 * (i + 1)), heights[wave][i] / 2, tolerance);
        assert_true(level_of(heard) > 0.25);
        close_room(room);
    }
}

TEST(tones_have_notes_sweeps_and_envelopes) {
    Room *room = open_room(&game);
    jn_scene *scene = room->scene;
    jn_play_sound(scene, .sound = jn_tone(scene, .notes = " a4 C#5 -  . Bb2", .seconds = 0.1f));
    Heard heard = listen(room, 0.6);
    assert_near(frequency_of(part_of(heard, 0, 0.08)), 440, 0.1);
    assert_near(frequency_of(part_of(heard, 0.11, 0.28)), 554.37, 0.1);
    assert_near(level_of(part_of(heard, 0.301, 0.399)), 0, 0);
    assert_near(frequency_of(part_of(heard, 0.41, 0.48)), 116.54, 0.1);
    assert_true(roughness_of(heard) < 2 * smooth);

    jn_play_sound(scene, .sound = jn_tone(scene, .frequency = 500, .sweep = 2, .seconds = 1,
                                          .attack = 0.2f, .release = 0.4f, .volume = 0.8f));
    heard = listen(room, 1.1);
    assert_near(frequency_of(part_of(heard, 0.49, 0.51)), 1000, 2);
    assert_near(level_of(part_of(heard, 0.09, 0.11)), 0.4, 0.01);
    assert_near(level_of(part_of(heard, 0.3, 0.5)), 0.8, 0.01);
    assert_near(level_of(part_of(heard, 0.79, 0.81)), 0.2, 0.01);
    close_room(room);
}

#define assert_refused(call, part)                           \
    do {                                                     \
        call;                                                \
        assert_contains(jn_take_error(scene).message, part); \
    } while (0)

TEST(misuse_is_named_and_plays_nothing) {
    jn_scene *scene = start_fake(&game);
    jn_asset beep = jn_tone(scene);
    jn_object gone = jn_spawn(scene);
    jn_destroy(scene, gone);
    run_ticks(scene, 1);
    assert_refused(jn_play_sound(scene, .volume = 1), "the sound is none");
    assert_refused(jn_play_sound(scene, .sound = beep, .pitch = 0), "pitch");
    assert_refused(jn_play_sound(scene, .sound = beep, .volume = NAN), "JN_ERR_NOT_FINITE");
    assert_refused(jn_play_sound(scene, .sound = beep, .position = {1, 0, 0}), "needs a range");
    assert_refused(jn_play_sound(scene, .sound = beep, .object = gone, .range = 9), "destroyed");
    assert_refused(jn_play_sound_with(scene, &(jn_play_desc){.sound = beep}), "jn_play_defaults");
    assert_refused(jn_add(scene, jn_spawn(scene), jn_sound, .sound = beep, .fade = -1), "fade");
    assert_refused(jn_set_volume(scene, JN_SOUND_MUSIC, 5), "volume");
    assert_refused(jn_tone(scene, .notes = "C4 H4"), "\"H4\" is not a note");
    assert_refused(jn_tone(scene, .notes = "- C4"), "\"-\" is not a note");
    assert_refused(jn_tone(scene, .notes = "C4 - -", .seconds = 21), "JN_ERR_LIMIT");
    assert_refused(jn_play_sound(scene, .sound = jn_load(scene, "a.png")), "is an image");
    assert_int_equal(jn_test_heard(scene, beep), 0);
    finish(scene);
}

TEST(a_games_test_can_ask_what_was_heard) {
    jn_scene *scene = start_fake(&game, .scene = "drums");
    run_ticks(scene, 2000);
    assert_int_equal(jn_test_heard(scene, steady(scene, 100)), 200);
    assert_int_equal(jn_test_heard(scene, steady(scene, 100)), 0);
    assert_int_equal(jn_test_heard(scene, steady(scene, 400)), 0);
    add_music(scene);
    assert_int_equal(jn_test_heard(scene, steady(scene, 400)), 1);
    finish(scene);
}

static double seconds_queued(const Room *room) {
    return (room->audio.frames - room->audio.played) / room->audio.rate;
}

TEST(the_queue_grows_until_it_feeds_a_device_that_takes_large_blocks) {
    Room *room = open_at("one");
    room->audio.block = 4096;
    wait_for(room, 1);
    uint32_t dry_spells = room->audio.dry_spells;
    assert_true(dry_spells >= 1 && dry_spells <= 3);
    wait_for(room, 10);
    assert_int_equal(room->audio.dry_spells, dry_spells);
    assert_true(seconds_queued(room) < 0.13);
    close_room(room);
}

TEST(the_queue_grows_for_hitches_that_recur_and_shrinks_once_they_stop) {
    Room *room = open_at("one");
    show_frames(room->screen, 1, 1); // A stall adds nothing that lasts.
    wait_for(room, 4);
    assert_near(seconds_queued(room), 0.05, 0.005);
    for (int hitch = 0; hitch < 6; hitch++) {
        show_frames(room->screen, 1, 12);
        wait_for(room, 3);
    }
    assert_int_equal(room->audio.dry_spells, 1 + 2);
    room->audio.rate = 1000; // Less to mix.
    wait_for(room, 300);
    assert_near(seconds_queued(room), 0.05, 0.005);
    close_room(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_silent_game_never_asks_for_a_device),
        cmocka_unit_test(an_effect_has_its_pitch_level_and_length_at_any_rate),
        cmocka_unit_test(groups_and_the_master_scale_their_sounds_without_a_click),
        cmocka_unit_test(a_placed_sound_is_heard_from_the_camera),
        cmocka_unit_test(an_effect_follows_its_object_and_outlasts_it),
        cmocka_unit_test(music_carries_on_across_loops_switches_and_restores),
        cmocka_unit_test(other_music_fades_across_and_a_restore_brings_back_the_first),
        cmocka_unit_test(a_pause_holds_all_loops_but_music),
        cmocka_unit_test(ogg_files_play_in_stereo_and_long_ones_loop_as_they_stream),
        cmocka_unit_test(a_late_file_starts_its_loop_and_fresh_effects_but_no_stale_ones),
        cmocka_unit_test(a_late_device_gets_the_music_and_no_old_effects),
        cmocka_unit_test(effects_are_dropped_when_skipping_and_never_alter_the_hash),
        cmocka_unit_test(a_storm_of_effects_neither_clips_nor_displaces_the_music),
        cmocka_unit_test(the_queue_is_short_at_speed_and_lasts_through_slow_frames),
        cmocka_unit_test(waves_have_their_overtones),
        cmocka_unit_test(tones_have_notes_sweeps_and_envelopes),
        cmocka_unit_test(misuse_is_named_and_plays_nothing),
        cmocka_unit_test(a_games_test_can_ask_what_was_heard),
        cmocka_unit_test(the_queue_grows_until_it_feeds_a_device_that_takes_large_blocks),
        cmocka_unit_test(the_queue_grows_for_hitches_that_recur_and_shrinks_once_they_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
