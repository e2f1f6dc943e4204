/// Joints, on Rapier unless a test says otherwise.
#include "support.h"

#include "adapters/fake/fake.h"
#include "sim/physics/world.h"
#include "sim/world/scene.h"

#include <stdlib.h>

static jn_object add_block(jn_scene *scene, float x, float y) {
    jn_object block = jn_spawn(scene, .position = {x, y, 0});
    jn_add_box(scene, block, .size = {1, 0.4f, 0.4f}, .dynamic = true);
    return block;
}

static float position_of(jn_scene *scene, jn_object joint) {
    return jn_get(scene, joint, jn_joint)->position;
}

TEST(a_fixed_joint_holds_a_body_to_the_world_or_to_another) {
    jn_scene *scene = start_real(&empty_game);
    jn_object first = add_block(scene, 3, 5);
    jn_object second = add_block(scene, 3.5f, 5); // They overlap, and must not push apart.
    jn_add(scene, first, jn_joint);
    jn_add(scene, second, jn_joint, .other = first);
    run_ticks(scene, 120);
    assert_at(jn_position(scene, second), 3.5f, 5, 0, 0.01);
    jn_remove(scene, second, jn_joint);
    jn_teleport(scene, second, (jn_vec3){9, 5, 0});
    run_ticks(scene, 60);
    assert_true(jn_position(scene, second).y < 1);
    finish(scene);
}

TEST(a_hinge_stops_at_each_of_its_limits_whatever_its_axis) {
    const float limits[][2] = {{-0.5f, 0.5f}, {0.3f, 1.2f}, {-2.9f, -2}, {-0.1f, 3}, {1, 1}};
    const jn_vec3 axes[] = {{0, 0, 1}, {-1, 0, 0}, {1, 2, 3}, {-5, 0.01f, 0}, {0, -1, 0}};
    for (int i = 0; i < 5; i++) {
        jn_scene *scene = start_real(&empty_game);
        jn_object arm = add_block(scene, 2, 3);
        jn_add(scene, arm, jn_joint, .kind = JN_HINGE_JOINT, .axis = axes[i], .min = limits[i][0],
               .max = limits[i][1], .motor_force = 20);
        for (int end = 0; end < 2; end++) {
            jn_joint joint = *jn_get(scene, arm, jn_joint);
            joint.motor_speed = end ? 2 : -2;
            jn_set(scene, arm, jn_joint, &joint);
            run_ticks(scene, 180);
            assert_near(position_of(scene, arm), limits[i][end], 0.02);
        }
        jn_vec3 probe = {0.3f, 0.5f, 0.8f};
        jn_vec3 turned = jn_quat_rotate(jn_quat_axis_angle(axes[i], limits[i][1]), probe);
        assert_at(jn_quat_rotate(jn_rotation(scene, arm), probe), turned.x, turned.y, turned.z,
                  0.03);
        finish(scene);
    }
}

TEST(a_motor_lifts_what_its_force_allows) {
    const float forces[] = {9, 11}; // The block weighs 9.81 N.
    for (int strong = 0; strong < 2; strong++) {
        jn_scene *scene = start_real(&empty_game);
        jn_object lift = add_block(scene, 0, 0);
        jn_add(scene, lift, jn_joint, .kind = JN_SLIDER_JOINT, .min = -1, .motor_speed = 0.5f,
               .motor_force = forces[strong]);
        jn_apply_impulse(scene, lift, (jn_vec3){3, 0, 0});
        run_ticks(scene, 240);
        assert_near(jn_velocity(scene, lift).y, strong ? 0.5 : 0, 0.01);
        assert_near(position_of(scene, lift), strong ? 1.9 : -1, 0.03);
        assert_at(jn_position(scene, lift), 0, position_of(scene, lift), 0, 0.01);
        finish(scene);
    }
}

TEST(a_spring_stretches_by_hookes_law_and_max_makes_a_rope) {
    jn_scene *scene = start_real(&empty_game);
    jn_object sprung = add_block(scene, 0, 3);
    jn_object roped = add_block(scene, 5, 3);
    jn_add(scene, sprung, jn_joint, .kind = JN_SPRING_JOINT, .other_anchor = {0, 5, 0}, .rest = 1,
           .stiffness = 20, .damping = 4);
    jn_add(scene, roped, jn_joint, .kind = JN_SPRING_JOINT, .other_anchor = {5, 5, 0}, .max = 3);
    assert_near(position_of(scene, sprung), 2, 1e-5);
    run_ticks(scene, 300);
    assert_near(position_of(scene, sprung), 1 + 9.81 / 20, 0.02);
    assert_at(jn_position(scene, roped), 5, 2, 0, 0.02);
    finish(scene);
}

TEST(a_ball_joint_swings_within_its_cone) {
    jn_scene *scene = start_real(&empty_game);
    jn_object bob = add_block(scene, 0, 0);
    jn_add(scene, bob, jn_joint, .kind = JN_BALL_JOINT, .anchor = {0, 2, 0}, .max = 0.5f);
    jn_apply_impulse(scene, bob, (jn_vec3){3, 0, 3});
    float widest = 0;
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(scene, 1);
        widest = jn_max(widest, position_of(scene, bob));
        assert_near(jn_vec3_distance(jn_position(scene, bob), (jn_vec3){0, 2, 0}), 2, 0.02);
    }
    assert_near(widest, 0.5, 0.03);
    finish(scene);
}

TEST(a_character_tips_a_sprung_hinge_by_its_weight) {
    for (int mass = 2; mass <= 4; mass += 2) {
        jn_scene *scene = start_real(&empty_game);
        jn_object plank = jn_spawn(scene);
        jn_add_box(scene, plank, .size = {8, 0.2f, 2}, .dynamic = true, .mass = 10);
        jn_add(scene, plank, jn_joint, .kind = JN_HINGE_JOINT, .axis = {0, 0, 1}, .stiffness = 600,
               .damping = 300);
        jn_object walker = jn_spawn(scene, .position = {-3, 1.2f, 0});
        jn_add_capsule(scene, walker, .mass = (float)mass);
        jn_add(scene, walker, jn_character);
        run_ticks(scene, 300);
        assert_near(position_of(scene, plank), mass * 9.81 * 3 / 600, 0.02);
        finish(scene);
    }
}

static void hang_from_moving_beam(bool kinematic) {
    jn_scene *scene = start_real(&empty_game);
    jn_object beam = jn_spawn(scene, .position = {0, 5, 0});
    jn_add_box(scene, beam, .kinematic = kinematic);
    jn_object seat = add_block(scene, 0, 3);
    for (int side = -1; side <= 1; side += 2) {
        jn_object rope = jn_spawn(scene, .position = {0.5f * (float)side, 3, 0});
        jn_add(scene, rope, jn_joint, .kind = JN_SPRING_JOINT, .body = seat, .other = beam,
               .other_anchor = {0.5f * (float)side, 0, 0}, .max = 2);
    }
    run_ticks(scene, 300);
    assert_true(jn_get(scene, seat, jn_rigid_body)->sleeping);
    jn_set_position(scene, beam, (jn_vec3){0, 4, 0});
    run_ticks(scene, 120);
    assert_at(jn_position(scene, seat), 0, 2, 0, 0.03);
    finish(scene);
}

TEST(a_body_hangs_from_two_joints_and_follows_a_moved_support_out_of_sleep) {
    hang_from_moving_beam(false);
    hang_from_moving_beam(true);
}

TEST(a_joint_breaks_when_a_body_goes_and_can_be_joined_anew) {
    for (int way = 0; way < 4; way++) {
        jn_scene *scene = start_fake(&empty_game);
        jn_object bodies[] = {add_block(scene, 0, 0), add_block(scene, 2, 0)};
        jn_object link = jn_spawn(scene);
        jn_add(scene, link, jn_joint, .body = bodies[0], .other = bodies[1]);
        assert_int_equal(jn_fake_joint_count(jn_physics_world_of(&scene->sim)), 1);
        if (way < 2) {
            jn_destroy(scene, bodies[way]);
        } else {
            jn_remove(scene, bodies[way % 2], jn_rigid_body);
        }
        run_ticks(scene, 2);
        jn_joint joint = *jn_get(scene, link, jn_joint);
        assert_true(joint.broken);
        joint.collide = true;
        assert_true(jn_set(scene, link, jn_joint, &joint));
        assert_int_equal(jn_fake_joint_count(jn_physics_world_of(&scene->sim)), 0);

        joint.body = bodies[1 - way % 2];
        joint.other = (jn_object){0};
        assert_true(jn_set(scene, link, jn_joint, &joint));
        assert_false(jn_get(scene, link, jn_joint)->broken);
        assert_int_equal(jn_fake_joint_count(jn_physics_world_of(&scene->sim)), 1);
        jn_destroy(scene, link);
        assert_int_equal(jn_fake_joint_count(jn_physics_world_of(&scene->sim)), 0);
        finish(scene);
    }
}

#define assert_refused(cause, ...)                                \
    do {                                                          \
        assert_null(jn_add(scene, block, jn_joint, __VA_ARGS__)); \
        assert_contains(jn_take_error(scene).message, cause);     \
        assert_int_equal(jn_hash(scene), hash);                   \
    } while (0)

TEST(a_joints_position_follows_whichever_body_the_game_moves_after_a_long_rest) {
    jn_scene *scene = start_real(&empty_game);
    jn_object ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = jn_spawn(scene, .position = {2 * (float)i, 0, 0});
        jn_add_box(scene, ends[i]);
    }
    jn_add(scene, ends[0], jn_joint, .kind = JN_SPRING_JOINT, .other = ends[1]);
    for (int i = 0; i < 2; i++) {
        run_ticks(scene, 60);
        jn_set_position(scene, ends[i], (jn_vec3){i ? 5 : -1, 0, 0});
        run_ticks(scene, 1);
        assert_near(position_of(scene, ends[0]), i ? 6 : 3, 1e-6);
    }
    finish(scene);
}

TEST(bad_values_are_refused_by_name) {
    jn_scene *scene = start_real(&empty_game);
    jn_object block = add_block(scene, 0, 0);
    jn_object bare = jn_spawn(scene);
    jn_object gone = add_block(scene, 2, 0);
    jn_destroy(scene, gone);
    uint64_t hash = jn_hash(scene);
    assert_refused("to itself", .other = block);
    assert_refused("other has no RigidBody", .other = bare);
    assert_refused("JN_ERR_STALE_OBJECT", .body = gone);
    assert_refused("axis is zero", .axis = {0, 0, 0});
    assert_refused("JN_ERR_NOT_FINITE", .anchor = {NAN, 0, 0});
    assert_refused("JN_ERR_NOT_FINITE", .kind = JN_SLIDER_JOINT, .max = INFINITY);
    assert_refused("greater than max", .kind = JN_SLIDER_JOINT, .min = 2, .max = 1);
    assert_refused("radians", .kind = JN_HINGE_JOINT, .min = -45, .max = 45);
    assert_refused("both min and max", .kind = JN_HINGE_JOINT, .max = 1);
    assert_refused("has a min", .kind = JN_BALL_JOINT, .min = 0);
    assert_refused("has a motor", .kind = JN_SPRING_JOINT, .motor_force = 1);
    assert_refused("not both", .kind = JN_HINGE_JOINT, .motor_force = 1, .stiffness = 1);
    assert_refused("stiffness", .kind = JN_SLIDER_JOINT, .stiffness = -1);
    assert_refused("no limits", .max = 1);
    finish(scene);
}

static float extreme(jn_scene *scene) {
    static const float values[] = {0, 0, 0, 1e-30f, 0.01f, 1, -1, 3, 1e4f, -1e5f, 1e12f};
    return values[jn_random_int(scene, 0, 10)];
}

static jn_joint random_joint(jn_scene *scene, jn_object other) {
    jn_joint joint = {JN_DEFAULTS(jn_joint)};
    float *const numbers[] = {&joint.anchor.x,    &joint.axis.x, &joint.other_anchor.y,
                              &joint.min,         &joint.max,    &joint.motor_speed,
                              &joint.motor_force, &joint.rest,   &joint.stiffness,
                              &joint.damping};
    joint.kind = (jn_joint_kind)jn_random_int(scene, 0, JN_SPRING_JOINT);
    joint.other = other;
    joint.collide = jn_random(scene) < 0.5f;
    for (int i = 0; i < 3; i++) {
        float *number = numbers[jn_random_int(scene, 0, 9)];
        *number = extreme(scene);
    }
    return joint;
}

static void meddle(jn_scene *scene, jn_object *blocks, int count) {
    jn_object *block = &blocks[jn_random_int(scene, 0, count - 1)];
    int other = jn_random_int(scene, 0, count);
    jn_joint joint = random_joint(scene, other < count ? blocks[other] : (jn_object){0});
    jn_rigid_body body = {JN_DEFAULTS(jn_rigid_body)};
    body.motion = (jn_motion)jn_random_int(scene, JN_FIXED, JN_DYNAMIC);
    int choice = jn_random_int(scene, 0, 9);
    if (choice == 0) {
        jn_destroy(scene, *block);
        *block = add_block(scene, (float)other, 1);
    } else if (choice == 1) {
        jn_set(scene, *block, jn_rigid_body, &body);
    } else if (jn_has(scene, *block, jn_joint)) {
        jn_set(scene, *block, jn_joint, &joint);
    } else {
        jn_add_component(scene, *block, &jn_joint_component, &joint);
    }
    jn_take_error(scene);
}

/// $JOUNCE_ROUNDS sets how many scenes.
TEST(extreme_joints_stay_finite_and_repeat_from_a_snapshot) {
    enum { BLOCKS = 6 };
    const char *rounds = getenv("JOUNCE_ROUNDS");
    int joints_seen = 0;
    for (uint32_t seed = 0; seed < (rounds ? strtoul(rounds, NULL, 10) : 200); seed++) {
        jn_scene *scene = start_real(&empty_game, .seed = seed);
        jn_object blocks[BLOCKS];
        add_floor(scene, 20);
        for (int i = 0; i < BLOCKS; i++)
            blocks[i] = add_block(scene, (float)i, 1);
        for (int i = 0; i < 60; i++) {
            meddle(scene, blocks, BLOCKS);
            run_ticks(scene, i % 3);
        }
        jn_snapshot *snapshot = jn_create_snapshot(scene);
        run_ticks(scene, 20);
        uint64_t hash = jn_hash(scene);
        jn_restore(scene, snapshot);
        run_ticks(scene, 20);
        if (jn_hash(scene) != hash) fail_msg("seed %u differs after a restore", seed);
        JN_EACH (scene, jn_joint, block) {
            if (!isfinite(position_of(scene, block) + jn_position(scene, block).y))
                fail_msg("seed %u is not finite", seed);
            joints_seen++;
        }
        jn_destroy_snapshot(snapshot);
        finish(scene);
    }
    assert_true(joints_seen > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_joint_holds_a_body_to_the_world_or_to_another),
        cmocka_unit_test(a_hinge_stops_at_each_of_its_limits_whatever_its_axis),
        cmocka_unit_test(a_motor_lifts_what_its_force_allows),
        cmocka_unit_test(a_spring_stretches_by_hookes_law_and_max_makes_a_rope),
        cmocka_unit_test(a_ball_joint_swings_within_its_cone),
        cmocka_unit_test(a_character_tips_a_sprung_hinge_by_its_weight),
        cmocka_unit_test(a_body_hangs_from_two_joints_and_follows_a_moved_support_out_of_sleep),
        cmocka_unit_test(a_joint_breaks_when_a_body_goes_and_can_be_joined_anew),
        cmocka_unit_test(a_joints_position_follows_whichever_body_the_game_moves_after_a_long_rest),
        cmocka_unit_test(bad_values_are_refused_by_name),
        cmocka_unit_test(extreme_joints_stay_finite_and_repeat_from_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
