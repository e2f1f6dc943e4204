/// What frames show, and that they change nothing.
#include "screen.h"

static const jn_game game = {.name = "frames", .scenes = JN_SCENES({.name = "main"})};

static jn_object add_runner(jn_scene *scene, bool is_character) {
    add_floor(scene, 400);
    jn_object runner = jn_spawn(scene, .position = {0, 0.51f, 0});
    jn_add_sphere(scene, runner, .kinematic = true);
    if (is_character) jn_add(scene, runner, jn_character);
    jn_set_velocity(scene, runner, (jn_vec3){6, 0, 0});
    jn_add(scene, jn_spawn(scene), jn_camera, .target = runner);
    return runner;
}

TEST(motion_is_even_and_the_camera_steady_at_any_frame_rate) {
    const int rates[] = {24, 50, 75, 144};
    for (int run = 0; run < 8; run++) {
        int rate = rates[run % 4];
        Screen *screen = open_screen(&game);
        jn_object runner = add_runner(screen->scene, run / 4);
        show_frames(screen, 2 * rate, rate);
        float last = seen(screen, runner)->position.x;
        for (int frame = 0; frame < 2 * rate; frame++) {
            show_frames(screen, 1, rate);
            float now = seen(screen, runner)->position.x;
            assert_near(now - last, 6.0 / rate, 0.06 / rate);
            assert_near(now - screen->renderer.camera.position.x, 6 * 0.08, 1e-3);
            last = now;
        }
        close_screen(screen);
    }
}

TEST(a_teleport_is_never_shown_on_the_way) {
    Screen *screen = open_screen(&game);
    jn_object runner = add_runner(screen->scene, false);
    show_frames(screen, 61, 120);
    jn_teleport(screen->scene, runner, (jn_vec3){-100, 1, 0});
    show_frames(screen, 1, 1000);
    assert_near(seen(screen, runner)->position.x, -100, 0);
    assert_near(screen->renderer.camera.position.x, -100, 1e-4);
    close_screen(screen);
}

JN_STRUCT(Ferry, (int, ticks));

static void ferry_update(jn_scene *scene, jn_object self, Ferry *ferry) {
    float along = 3 - 3 * jn_cos((float)++ferry->ticks * JN_PI / 120);
    jn_set_position(scene, self, (jn_vec3){along, -0.5f, along / 2});
}
JN_COMPONENT(Ferry, .update = ferry_update);

TEST(a_rider_does_not_drift_and_ends_the_same_at_any_frame_rate) {
    const int rates[] = {30, 60, 144};
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        Screen *screen = open_screen(&game);
        jn_scene *scene = screen->scene;
        screen->width = 300 + 700 * i;
        jn_object ferry = jn_spawn(scene, .position = {0, -0.5f, 0});
        jn_add_box(scene, ferry, .size = {3, 1, 3}, .kinematic = true);
        jn_object rider = jn_spawn(scene, .position = {0.5f, 1.01f, 0});
        jn_add_capsule(scene, rider);
        jn_add(scene, rider, jn_character);
        jn_add(scene, ferry, Ferry);
        for (int second = 0; second < 40; second++) {
            show_frames(screen, rates[i], rates[i]);
            assert_at(jn_vec3_sub(jn_position(scene, rider), jn_position(scene, ferry)), 0.5f,
                      1.51f, 0, 0.01);
        }
        assert_int_equal(jn_tick(scene), 2400);
        hashes[i] = jn_hash(scene);
        assert_int_equal(hashes[i], hashes[0]);
        close_screen(screen);
    }
}

TEST(meshes_of_one_shape_are_one_batch_and_those_out_of_view_are_skipped) {
    Screen *screen = open_screen(&game);
    jn_scene *scene = screen->scene;
    for (int i = 0; i < 1000; i++) {
        jn_object box = jn_spawn(scene, .position = {jn_sin((float)i), 1, i < 600 ? 0.0f : 40.0f});
        jn_add(scene, box, jn_mesh, .size.x = 1 + (float)i / 999,
               .rounding = 0.1f + (float)i / 9999, .color.r = (float)i / 999);
    }
    jn_object grazing = jn_spawn(scene, .position = {40, 0, 0});
    jn_add(scene, grazing, jn_mesh, .size = {70, 1, 1}, .rounding = 0.2f);
    jn_add(scene, jn_spawn(scene, .position = {40, 0, 0}), jn_mesh);
    jn_add(scene, jn_spawn(scene), jn_mesh, .hidden = true);
    show_frames(screen, 1, 60);
    assert_int_equal(screen->renderer.seen_count, 601);
    assert_int_equal(screen->renderer.batch_count, 1);
    close_screen(screen);
}

TEST(see_through_meshes_come_last_and_farthest_first) {
    Screen *screen = open_screen(&game);
    const float depths[] = {2, -5, 0, 4};
    for (int i = 0; i < 4; i++) {
        jn_add(screen->scene, jn_spawn(screen->scene, .position.z = depths[i]), jn_mesh,
               .opacity = i < 3 ? 0.5f : 1);
    }
    show_frames(screen, 1, 60);
    const float order[] = {4, -5, 0, 2};
    for (int i = 0; i < 4; i++)
        assert_near(screen->renderer.seen[i].position.z, order[i], 0);
    close_screen(screen);
}

TEST(the_camera_stays_in_front_of_a_wall_and_backs_away_after) {
    Screen *screen = open_screen(&game);
    jn_scene *scene = screen->scene;
    jn_object target = jn_spawn(scene);
    jn_add_box(scene, target);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = target, .pitch = 0, .yaw = JN_PI / 2);
    jn_object wall = jn_spawn(scene, .position = {4, 0, 0});
    jn_add_box(scene, wall, .size = {1, 9, 9});
    show_frames(screen, 1, 60);
    assert_at(screen->renderer.camera.position, 3.25f, 0, 0, 0.01);
    assert_at(jn_steer(scene, 0, 1), -1, 0, 0, 1e-6);
    jn_destroy(scene, wall);
    show_frames(screen, 1, 60);
    assert_true(screen->renderer.camera.position.x < 4);
    show_frames(screen, 240, 60);
    assert_at(screen->renderer.camera.position, 8, 0, 0, 0.01);
    close_screen(screen);
}

JN_STRUCT(Squash, (int, unused));

static void squash_present(jn_scene *scene, jn_object self, const Squash *squash) {
    (void)squash;
    int *frames = jn_view(scene, int);
    jn_restyle(scene, self, .scale = {2, 0.5f, 2});
    jn_restyle(scene, self, .offset.x = 1, .tint = {0, 0, 0}, .tint_amount = 0.5f);
    jn_draw_text(scene, .text = jn_format(scene, "frame %d", ++*frames));
}
JN_COMPONENT(Squash, .present = squash_present);

TEST(squashing_changes_the_picture_and_not_the_hash) {
    Screen *screens[2];
    for (int i = 0; i < 2; i++) {
        screens[i] = open_screen(&game);
        jn_scene *scene = screens[i]->scene;
        add_floor(scene, 9);
        jn_object jelly = jn_spawn(scene, .name = "jelly", .position = {0, 2, 0});
        jn_add_box(scene, jelly, .dynamic = true);
        jn_add(scene, jelly, Squash);
        jn_add(scene, jn_spawn(scene, .name = "hat", .parent = jelly, .position = {0, 1, 0}),
               jn_mesh);
    }
    Screen *drawn = screens[0];
    show_frames(drawn, 120, 60);
    for (int tick = 0; tick < 120; tick++)
        jn_advance_main_loop(&screens[1]->loop);
    assert_int_equal(jn_hash(drawn->scene), jn_hash(screens[1]->scene));
    assert_at(seen(drawn, jn_find(drawn->scene, "jelly"))->scale, 1, 0.25f, 1, 0);
    assert_near(seen(drawn, jn_find(drawn->scene, "jelly"))->color.r, 0.5, 1e-6);
    assert_at(seen(drawn, jn_find(drawn->scene, "hat"))->position, 1, 1, 0, 0.01);
    assert_string_equal(drawn->renderer.text, "frame 120\n");

    jn_snapshot *snapshot = jn_create_snapshot(drawn->scene);
    jn_restore(drawn->scene, snapshot);
    jn_destroy_snapshot(snapshot);
    show_frames(drawn, 1, 60);
    assert_string_equal(drawn->renderer.text, "frame 1\n");
    close_screen(screens[0]);
    close_screen(screens[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_is_even_and_the_camera_steady_at_any_frame_rate),
        cmocka_unit_test(a_teleport_is_never_shown_on_the_way),
        cmocka_unit_test(a_rider_does_not_drift_and_ends_the_same_at_any_frame_rate),
        cmocka_unit_test(meshes_of_one_shape_are_one_batch_and_those_out_of_view_are_skipped),
        cmocka_unit_test(see_through_meshes_come_last_and_farthest_first),
        cmocka_unit_test(the_camera_stays_in_front_of_a_wall_and_backs_away_after),
        cmocka_unit_test(squashing_changes_the_picture_and_not_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
