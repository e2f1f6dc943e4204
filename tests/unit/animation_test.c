// The Model, Animator and Attachment components, on the robot of the examples.
#include "shelf.h"

#include "sim/pose/models.h"
#include "view/stage/stage.h"

static Shelf shelf;

typedef struct Rig {
    jn_scene *scene;
    jn_object robot;
    jn_object held;
} Rig;

static Rig start_rig(void) {
    shelve_example(&shelf, "robot.glb", "models/robot.glb");
    jn_scene *scene = start_real(&empty_game);
    scene->host.files = shelf_port(&shelf);
    jn_object robot = jn_spawn(scene, .name = "robot");
    jn_add(scene, robot, jn_model, .asset = jn_load(scene, "robot.glb"));
    jn_object held = jn_spawn(scene, .parent = robot);
    jn_add(scene, held, jn_attachment, .bone = "hand.R");
    return (Rig){scene, robot, held};
}

static void finish_rig(Rig rig) {
    finish(rig.scene);
    clear_shelf(&shelf);
}

/// The hand hangs 0.39 m below the shoulder, so this is the angle of the arm's forward swing.
static float arm_angle(Rig rig) {
    return jn_asin(-jn_position(rig.scene, rig.held).z / 0.39f);
}

TEST(a_clip_plays_loops_and_carries_what_is_attached) {
    Rig rig = start_rig();
    run_ticks(rig.scene, 1);
    assert_at(jn_position(rig.scene, rig.held), 0.39f, 0.54f, 0, 1e-5);

    jn_play_clip(rig.scene, rig.robot, .clip = "Walk");
    for (int tick = 1; tick <= 70; tick++) {
        run_ticks(rig.scene, 1);
        // The clip has 16 straight pieces of this wave.
        assert_near(arm_angle(rig), 0.7f * jn_sin(2 * JN_PI * (float)tick / 30), 0.015);
    }
    const jn_animator *animator = jn_get(rig.scene, rig.robot, jn_animator);
    assert_near(animator->time, 10 * JN_DT, 1e-4);
    assert_near(animator->duration, 0.5, 0);
    assert_false(animator->finished);
    finish_rig(rig);
}

TEST(a_clip_that_does_not_loop_stops_at_either_end) {
    Rig rig = start_rig();
    for (int speed = -2; speed <= 2; speed += 4) {
        jn_play_clip(rig.scene, rig.robot, .clip = "2", .loop = false, .speed = (float)speed,
                     .restart = true);
        run_ticks(rig.scene, 35);
        assert_false(jn_get(rig.scene, rig.robot, jn_animator)->finished);
        run_ticks(rig.scene, 2);
        assert_true(jn_get(rig.scene, rig.robot, jn_animator)->finished);
        assert_near(jn_get(rig.scene, rig.robot, jn_animator)->time, speed < 0 ? 0 : 1.2f, 0);
    }
    finish_rig(rig);
}

TEST(a_cross_fade_is_even_and_an_interrupted_one_never_jumps) {
    Rig rig = start_rig();
    jn_add(rig.scene, rig.robot, jn_animator, .clip = "Walk", .time = 0.125f, .speed = 0);
    run_ticks(rig.scene, 1);
    assert_near(arm_angle(rig), 0.7, 1e-4);
    for (int tick = 1; tick <= 30; tick++) {
        jn_play_clip(rig.scene, rig.robot, .clip = "", .fade = 1);
        run_ticks(rig.scene, 1);
        assert_near(arm_angle(rig), 0.7 * (1 - tick / 60.0), 2e-3);
    }
    jn_play_clip(rig.scene, rig.robot, .clip = "Wave", .fade = 1);
    for (int tick = 0; tick < 70; tick++) {
        float before = arm_angle(rig);
        run_ticks(rig.scene, 1);
        assert_near(arm_angle(rig), before, 0.02);
    }
    assert_near(arm_angle(rig), 0, 1e-5);
    finish_rig(rig);
}

TEST(a_snapshot_in_mid_fade_has_the_same_future) {
    Rig rig = start_rig();
    jn_play_clip(rig.scene, rig.robot, .clip = "Walk");
    run_ticks(rig.scene, 10);
    jn_play_clip(rig.scene, rig.robot, .clip = "Idle", .fade = 0.5f);
    run_ticks(rig.scene, 5);
    jn_snapshot *snapshot = jn_create_snapshot(rig.scene);
    uint64_t at_snapshot = jn_hash(rig.scene);
    run_ticks(rig.scene, 10);
    uint64_t later = jn_hash(rig.scene);
    assert_true(jn_restore(rig.scene, snapshot));
    jn_test_draw(rig.scene);
    run_ticks(rig.scene, 10);
    assert_int_equal(jn_hash(rig.scene), later);
    assert_int_not_equal(at_snapshot, later);
    jn_destroy_snapshot(snapshot);
    finish_rig(rig);
}

TEST(frames_between_ticks_show_poses_between_them) {
    Rig rig = start_rig();
    jn_play_clip(rig.scene, rig.robot, .clip = "Walk");
    run_ticks(rig.scene, 1);
    const jn_object_data *robot = jn_living(&rig.scene->sim, rig.robot);
    const jn_model_asset *model = jn_model_of(&rig.scene->sim, robot)->asset->data;
    const int right_arm = 3;
    assert_true(jn_animate_pose(&rig.scene->sim, robot, model->data, 0.25f,
                                &jn_stage_of(rig.scene)->world.blender));
    float shown =
        2 * jn_asin(jn_stage_of(rig.scene)->world.blender.pose.locals[right_arm].rotation.x);
    assert_near(shown, 0.75 * arm_angle(rig), 1e-4);
    finish_rig(rig);
}

static void assert_within_bounds(const jn_model_asset *model, const jn_pose *pose, uint32_t node) {
    int32_t mesh = model->data->nodes[node].mesh;
    if (mesh == JN_MODEL_NONE) return;
    const jn_model_primitive *primitive = &model->data->meshes[mesh].primitives[0];
    jn_bounds box = jn_bounds_of_part(pose, node, &model->parts[mesh][0]);
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        jn_vec3 away =
            jn_vec3_abs(jn_vec3_sub(jn_pose_vertex(pose, node, primitive, i), box.center));
        assert_true(jn_vec3_greatest(jn_vec3_sub(away, box.half)) <= 1e-5f);
    }
    assert_true(jn_vec3_length(box.half) < 1.5f);
}

TEST(culling_bounds_hold_every_vertex_in_every_frame_of_every_clip) {
    Rig rig = start_rig();
    run_ticks(rig.scene, 1);
    const jn_model_asset *model =
        jn_find_asset(&rig.scene->sim, jn_load(rig.scene, "robot.glb"))->data;
    jn_pose *pose = jn_pose_create(model->data);
    assert_int_equal(model->data->clip_count, 3);
    for (const jn_model_clip *clip = model->data->clips; clip < model->data->clips + 3; clip++) {
        for (int frame = 0; (float)frame * JN_DT <= clip->duration; frame++) {
            jn_pose_reset(pose);
            jn_pose_sample(pose, clip, (float)frame * JN_DT);
            // As an export in other units would, this takes the figure far from its rest bounds.
            pose->locals[0].translation.x += 50;
            pose->weights[0] = (float)(frame % 5) - 2;
            jn_pose_update(pose);
            for (uint32_t node = 0; node < model->data->node_count; node++)
                assert_within_bounds(model, pose, node);
        }
    }
    jn_pose_destroy(pose);
    finish_rig(rig);
}

TEST(a_model_is_culled_and_can_be_hidden) {
    Rig rig = start_rig();
    run_ticks(rig.scene, 1);
    jn_test_draw(rig.scene);
    assert_true(jn_test_drew_object(rig.scene, rig.robot));
    jn_set_position(rig.scene, rig.robot, (jn_vec3){0, 0, 40});
    jn_test_draw(rig.scene);
    assert_false(jn_test_drew_object(rig.scene, rig.robot));

    jn_set_position(rig.scene, rig.robot, (jn_vec3){0, 0, 0});
    jn_model hidden = *jn_get(rig.scene, rig.robot, jn_model);
    hidden.hidden = true;
    jn_set(rig.scene, rig.robot, jn_model, &hidden);
    jn_test_draw(rig.scene);
    assert_false(jn_test_drew_object(rig.scene, rig.robot));
    finish_rig(rig);
}

JN_STRUCT(Face, (char, target, 16));

static void face_present(jn_scene *scene, jn_object self, const Face *face) {
    jn_morph(scene, self, face->target, 0.75f);
}
JN_COMPONENT(Face, .present = face_present);

TEST(a_morph_target_is_set_by_name_for_one_frame) {
    Rig rig = start_rig();
    Face *face = jn_add(rig.scene, rig.robot, Face, .target = "blink");
    run_ticks(rig.scene, 1);
    jn_test_draw(rig.scene);
    assert_near(jn_stage_of(rig.scene)->world.blender.pose.weights[0], 0.75, 0);
    *face = (Face){"wink"};
    jn_test_draw(rig.scene);
    assert_near(jn_stage_of(rig.scene)->world.blender.pose.weights[0], 0, 0);
    assert_contains(jn_take_error(rig.scene).message, "robot.glb has no morph target \"wink\"");
    finish_rig(rig);
}

TEST(unknown_names_are_reported_once_with_the_known_ones) {
    Rig rig = start_rig();
    jn_play_clip(rig.scene, rig.robot, .clip = "Run");
    run_ticks(rig.scene, 5);
    assert_contains(jn_take_error(rig.scene).message,
                    "\"robot\": robot.glb has no clip \"Run\"; it has: Idle, Walk, Wave");
    jn_set(rig.scene, rig.held, jn_attachment,
           (&(jn_attachment){.bone = "paw", .rotation = JN_IDENTITY}));
    run_ticks(rig.scene, 5);
    assert_contains(jn_take_error(rig.scene).message, "has no bone \"paw\"; it has: hips, head");
    assert_int_equal(rig.scene->errors.count, 2);

    jn_play_clip(rig.scene, rig.held, .clip = "Walk");
    assert_int_equal(jn_take_error(rig.scene).code, JN_ERR_MISSING_COMPONENT);
    assert_null(jn_add(rig.scene, rig.robot, jn_attachment, .bone = "head"));
    assert_int_equal(jn_take_error(rig.scene).code, JN_ERR_MISSING_COMPONENT);
    finish_rig(rig);
}

TEST(a_models_triangles_leave_its_doorway_open_and_its_hull_fills_it) {
    shelve_example(&shelf, "arch.glb", "models/arch.glb");
    shelve_example(&shelf, "bricks.png", "models/bricks.png");
    for (int hull = 0; hull <= 1; hull++) {
        jn_scene *scene = start_real(&empty_game);
        scene->host.files = shelf_port(&shelf);
        jn_object arch = jn_spawn(scene, .scale = {2, 2, 2});
        jn_add_collider(scene, arch, .shape = hull ? JN_HULL : JN_TRIANGLES,
                        .geometry = jn_model_geometry(scene, jn_load(scene, "arch.glb")));
        jn_object ball = jn_spawn(scene, .position = {0, 9, 0});
        jn_add_sphere(scene, ball, .dynamic = true);
        run_ticks(scene, 120);
        assert_near(jn_position(scene, ball).y, 2 * 3.8 + 0.5, 0.01);
        jn_hit through = jn_cast_ray(scene, .origin = {0, 2, 9}, .direction = {0, 0, -1});
        assert_int_equal(through.object.id, hull ? arch.id : 0);
        finish(scene);
    }
    clear_shelf(&shelf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_plays_loops_and_carries_what_is_attached),
        cmocka_unit_test(a_clip_that_does_not_loop_stops_at_either_end),
        cmocka_unit_test(a_cross_fade_is_even_and_an_interrupted_one_never_jumps),
        cmocka_unit_test(a_snapshot_in_mid_fade_has_the_same_future),
        cmocka_unit_test(frames_between_ticks_show_poses_between_them),
        cmocka_unit_test(culling_bounds_hold_every_vertex_in_every_frame_of_every_clip),
        cmocka_unit_test(a_model_is_culled_and_can_be_hidden),
        cmocka_unit_test(a_morph_target_is_set_by_name_for_one_frame),
        cmocka_unit_test(unknown_names_are_reported_once_with_the_known_ones),
        cmocka_unit_test(a_models_triangles_leave_its_doorway_open_and_its_hull_fills_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
