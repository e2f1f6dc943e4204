// Clips in layers and blends, with their events and root motion.
#include "rigs.h"

TEST(changing_clip_on_every_tick_never_moves_a_bone_at_once) {
    const char *const clips[] = {"Wave", "Run", "", "Idle", "Walk"};
    for (int layer = 0; layer <= 1; layer++) {
        jn_scene *scene = start_with_models();
        jn_object walker = add_loaded_model(scene, "walker.glb");
        jn_play_clip(scene, walker, .clip = "Wave", .speed = 0);
        run_ticks(scene, 10);
        for (int tick = 0; tick < 120; tick++) {
            jn_vec3 before = place_of(scene, walker, "hand.L");
            if (tick < 60)
                jn_play_clip(scene, walker, .clip = clips[tick % 5], .layer = layer, .fade = 0.5f,
                             .speed = 0);
            assert_same_place(place_of(scene, walker, "hand.L"), before);
            run_ticks(scene, 1);
            // The clips stand still, and each of four fades carries the hand up to 0.05 m a tick.
            assert_near(jn_vec3_distance(place_of(scene, walker, "hand.L"), before), 0, 0.2);
        }
        finish_with_models(scene);
    }
}

TEST(a_masked_layer_moves_its_own_bones_and_fades_out) {
    jn_scene *scene = start_with_models();
    jn_object both = add_loaded_model(scene, "walker.glb");
    jn_object plain = add_loaded_model(scene, "walker.glb");
    jn_play_clip(scene, both, .clip = "Run");
    jn_play_clip(scene, plain, .clip = "Run");
    jn_play_clip(scene, both, .layer = 7, .clip = "Wave", .mask = "arm.L", .loop = false);
    run_ticks(scene, 65);
    assert_true(jn_layer_clip(scene, both, 7).finished);
    assert_true(place_of(scene, both, "hand.L").y > 1.6f);
    // The clip tilts the head too, which is outside the mask.
    assert_near(node_named(scene, both, "head").local.rotation.z, 0, 1e-6);
    assert_same_place(place_of(scene, both, "shin.L"), place_of(scene, plain, "shin.L"));

    jn_play_clip(scene, both, .layer = 7, .clip = "Wave", .weight = 0.5f, .fade = 0);
    assert_near(node_named(scene, both, "head").local.rotation.z, jn_sin(0.15f / 2), 1e-4);
    jn_play_clip(scene, both, .layer = 7, .clip = "");
    run_ticks(scene, 15);
    assert_same_place(place_of(scene, both, "hand.L"), place_of(scene, plain, "hand.L"));
    finish_with_models(scene);
}

TEST(a_blend_mixes_its_neighbours_and_keeps_them_in_step) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    int steps = 0;
    for (int tick = 0; tick < 400; tick++) {
        jn_play_clip(scene, walker, .blend = {{"Idle", 0}, {"Walk", 2}, {"Run", 6}}, .value = 3);
        run_ticks(scene, 1);
        steps += jn_clip_passed(scene, walker, "Walk", 0.2f);
        assert_false(jn_clip_passed(scene, walker, "Run", 0.2f));
    }
    // A quarter of the way from Walk to Run, a cycle takes 0.8 s and the elbow bends by 0.825.
    assert_int_equal(steps, 9);
    assert_near(node_named(scene, walker, "forearm.L").local.rotation.x, -jn_sin(0.825f / 2), 1e-4);
    finish_with_models(scene);
}

TEST(an_event_comes_once_in_each_lap_in_either_direction) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    for (int variant = 0; variant < 12; variant++) {
        bool loop = variant & 1;
        float mark = 0.25f * (float)(variant >> 2);
        jn_play_clip(scene, walker, .clip = "Run", .speed = variant & 2 ? -1.3f : 1.3f,
                     .loop = loop, .restart = true);
        int events = 0;
        for (int tick = 0; tick < 229; tick++) { // Just under ten laps.
            run_ticks(scene, 1);
            events += jn_clip_passed(scene, walker, "Run", mark);
        }
        assert_int_equal(events, loop ? 10 : 1);
    }
    finish_with_models(scene);
}

TEST(root_motion_adds_up_to_the_clips_travel_and_leaves_the_pose) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    jn_set_rotation(scene, walker, jn_quat_euler(JN_PI / 2, 0, 0));
    jn_play_clip(scene, walker, .clip = "Lunge", .root = "hips");
    jn_vec3 travel = {0, 0, 0};
    for (int tick = 0; tick < 105; tick++) {
        run_ticks(scene, 1);
        travel = jn_vec3_along(travel, jn_root_motion(scene, walker), JN_DT);
        assert_at(place_of(scene, walker, "hips"), 0, 0.8f, 0, 1e-5);
    }
    assert_at(travel, 7, 0, 0, 1e-3);
    finish_with_models(scene);
}

TEST(bad_clip_options_are_explained) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    jn_play_clip(scene, walker, .clip = "Run", .layer = JN_MAX_CLIP_LAYERS);
    assert_error(scene, "layer");
    jn_play_clip(scene, walker, .blend = {{"Run", 2}, {"Walk", 1}});
    assert_error(scene, "rising order");
    jn_play_clip(scene, walker, .clip = "Lunge", .layer = 1, .root = "hips");
    assert_error(scene, "only layer 0");
    jn_play_clip(scene, walker, .clip = "Wave", .layer = 1, .mask = "armL");
    run_ticks(scene, 3);
    assert_error(scene, "did you mean \"arm.L\"?");
    jn_clip_passed(scene, walker, "Wolk", 0);
    assert_error(scene, "did you mean \"Walk\"?");
    assert_int_equal(scene->errors.count, 5);
    finish_with_models(scene);
}

static uint64_t play_everything(jn_scene *scene, jn_object walker, float weight) {
    for (int tick = 0; tick < 20; tick++) {
        jn_play_clip(scene, walker, .blend = {{"Walk", 0}, {"Lunge", 30}}, .value = (float)tick,
                     .root = "hips");
        jn_play_clip(scene, walker, .layer = 2, .clip = tick % 2 ? "Wave" : "Run",
                     .weight = weight);
        jn_aim_node(scene, walker, 1, .target = {3, 2, (float)tick});
        jn_reach_node(scene, walker, 7, .target = {0, 1.2f, 0.3f}, .weight = 0.7f);
        run_ticks(scene, 1);
        jn_spawn(scene, .position = jn_vec3_add(place_of(scene, walker, "hand.R"),
                                                jn_root_motion(scene, walker)));
        if (weight == 1) jn_test_draw(scene);
    }
    return jn_hash(scene);
}

TEST(everything_at_once_gives_known_bits_and_the_same_after_a_restore) {
    jn_scene *scene = start_with_models();
    jn_object walker = add_loaded_model(scene, "walker.glb");
    play_everything(scene, walker, 1);
    jn_snapshot *midway = jn_create_snapshot(scene);
    uint64_t hash = play_everything(scene, walker, 1);
    assert_int_equal(hash, 0x8408d3c603dbf97a);
    assert_true(jn_restore(scene, midway));
    assert_int_equal(play_everything(scene, walker, 1), hash);
    assert_true(jn_restore(scene, midway));
    assert_int_not_equal(play_everything(scene, walker, 0.9f), hash);
    jn_destroy_snapshot(midway);
    finish_with_models(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_clip_on_every_tick_never_moves_a_bone_at_once),
        cmocka_unit_test(a_masked_layer_moves_its_own_bones_and_fades_out),
        cmocka_unit_test(a_blend_mixes_its_neighbours_and_keeps_them_in_step),
        cmocka_unit_test(an_event_comes_once_in_each_lap_in_either_direction),
        cmocka_unit_test(root_motion_adds_up_to_the_clips_travel_and_leaves_the_pose),
        cmocka_unit_test(bad_clip_options_are_explained),
        cmocka_unit_test(everything_at_once_gives_known_bits_and_the_same_after_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
