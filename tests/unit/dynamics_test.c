/// Sleep, energy and the stiffness of joints, with no tuning.
#include "sweeps.h"

static jn_object add_body(jn_scene *scene, Piece piece, float radius, jn_vec3 position) {
    jn_object body = jn_spawn(scene, .position = position);
    jn_add(scene, body, jn_rigid_body);
    jn_collider collider = make_piece(scene, piece, radius);
    jn_add_collider_with(scene, body, &collider);
    return body;
}

TEST(a_slow_motor_keeps_turning_and_sliding) {
    for (uint32_t seed = 0; seed < sweep_count(16); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        jn_object body = add_body(scene, BOX, pick_magnitude(&random, 0.05f, 2), (jn_vec3){0});
        float speed = seed ? pick_magnitude(&random, 0.002f, 0.1f) : 0.02f;
        jn_add(scene, body, jn_joint, .kind = seed % 2 ? JN_SLIDER_JOINT : JN_HINGE_JOINT,
               .axis = {1, 0, 0}, .motor_speed = speed, .motor_force = 100);
        run_ticks(scene, 1800);
        assert_near(jn_get(scene, body, jn_joint)->position / (30 * speed), 1, 0.01);
        finish(scene);
    }
}

TEST(what_drifts_or_turns_slowly_stays_awake) {
    for (uint32_t seed = 0; seed < sweep_count(2 * PIECE_COUNT); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        jn_set_gravity(scene, (jn_vec3){0, 0, 0});
        float radius = pick_magnitude(&random, 0.05f, 2);
        jn_object body = add_body(scene, seed / 2 % PIECE_COUNT, radius, (jn_vec3){0});
        jn_vec3 slow = {pick_magnitude(&random, 0.006f, 0.1f), 0, 0};
        (seed % 2 ? jn_set_velocity : jn_set_angular_velocity)(scene, body, slow);
        run_ticks(scene, 600);
        assert_false(jn_get(scene, body, jn_rigid_body)->sleeping);
        if (seed % 2) assert_near(jn_position(scene, body).x / (10 * slow.x), 1, 0.01);
        finish(scene);
    }
}

TEST(a_slow_platform_keeps_carrying_its_load) {
    jn_scene *scene = start_real(&empty_game);
    jn_object platform = add_floor(scene, 4);
    jn_rigid_body moving = *jn_get(scene, platform, jn_rigid_body);
    moving.motion = JN_KINEMATIC;
    moving.velocity.x = 0.01f;
    jn_set(scene, platform, jn_rigid_body, &moving);
    jn_object load = add_body(scene, BOX, 0.25f, (jn_vec3){0, 0.25f, 0});
    run_ticks(scene, 1200);
    assert_at(jn_position(scene, load), 0.2f, 0.25f, 0, 0.005);
    finish(scene);
}

TEST(what_has_come_to_rest_sleeps) {
    enum { COUNT = 60 };
    for (uint32_t seed = 0; seed < sweep_count(3); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        add_floor(scene, 200);
        jn_object bodies[COUNT];
        for (int i = 0; i < COUNT; i++) {
            jn_vec3 at = {pick_between(&random, -1, 1), 1 + (float)i, 0};
            bodies[i] = add_body(scene, (Piece)(i % (HULL + 1)), 0.25f, at);
            jn_set_rotation(scene, bodies[i], pick_rotation(&random));
        }
        run_ticks(scene, 900);
        for (int i = 0; i < COUNT; i++)
            assert_true(jn_get(scene, bodies[i], jn_rigid_body)->sleeping);
        finish(scene);
    }
}

TEST(a_bounce_keeps_the_energy_that_it_should) {
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < sweep_count(40); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        float gravity = seed ? pick_between(&random, 2, 30) : 9.81f;
        float drop = seed ? pick_magnitude(&random, 0.5f, 20) : 2;
        float radius = pick_magnitude(&random, 0.05f, 1);
        float bounce = seed % 4 == 3 ? pick_between(&random, 0.6f, 0.9f) : 1;
        int wanted = bounce < 1 ? 1 : 20;
        jn_set_gravity(scene, (jn_vec3){0, -gravity, 0});
        jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {10, 1, 10},
                   .bounce = seed % 2 ? bounce : 0);
        jn_object ball = jn_spawn(scene, .position = {0, drop + radius, 0});
        jn_add_sphere(scene, ball, .radius = radius, .dynamic = true,
                      .bounce = seed % 2 ? 0 : bounce);
        int peaks = 0;
        for (int tick = 0; tick < 20000 && peaks < wanted; tick++) {
            bool was_rising = jn_velocity(scene, ball).y > 0;
            run_ticks(scene, 1);
            peaks += was_rising && jn_velocity(scene, ball).y <= 0;
        }
        float share = (jn_position(scene, ball).y - radius) / (drop * bounce * bounce);
        if (jn_abs(share - 1) > 0.05f) {
            printf("seed %u: from %.1f m at gravity %.0f and bounce %.2f, it peaks at %.0f%%\n",
                   seed, drop, gravity, bounce, 100 * share);
            failures++;
        }
        finish(scene);
    }
    assert_int_equal(failures, 0);
}

TEST(a_slow_landing_does_not_sink_into_the_floor) {
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < sweep_count(30 * PIECE_COUNT); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_real(&empty_game);
        jn_set_gravity(scene, (jn_vec3){0, -pick_magnitude(&random, 1, 30), 0});
        jn_object floor = jn_spawn(scene, .position = {0, -0.5f, 0});
        if (seed / PIECE_COUNT % 2) {
            jn_add_collider(scene, floor, .shape = JN_TRIANGLES,
                            .geometry = make_box_geometry(scene, (jn_vec3){10, 1, 10}));
        } else {
            jn_add_collider(scene, floor, .size = {10, 1, 10});
        }
        float radius = pick_magnitude(&random, 0.1f, 1);
        float drop = pick_between(&random, 0.02f, 0.1f);
        jn_object body =
            add_body(scene, seed % PIECE_COUNT, radius, (jn_vec3){2, radius + drop, 0});
        jn_set_velocity(scene, body, (jn_vec3){0, -pick_between(&random, 0, 1), 0});
        float depth = 0;
        for (int tick = 0; tick < 40; tick++) {
            run_ticks(scene, 1);
            depth = jn_max(depth, radius - jn_position(scene, body).y);
        }
        if (depth > 0.002f) {
            printf("seed %u: a %s sinks %.1f mm\n", seed, piece_names[seed % PIECE_COUNT],
                   1000 * depth);
            failures++;
        }
        finish(scene);
    }
    assert_int_equal(failures, 0);
}

/// The most that a chain of 1 kg links grows, as a share of its length, in swinging from level.
static float swing_chain(jn_joint_kind kind, int links, float length, float load) {
    enum { MOST = 32 };
    jn_scene *scene = start_real(&empty_game);
    jn_object bodies[MOST] = {0};
    for (int i = 1; i <= links + 1; i++) {
        bodies[i] = jn_spawn(scene, .position = {((float)i - 0.5f) * length, 0, 0});
        float girth = i <= links ? length / 5 : length;
        jn_add_box(scene, bodies[i], .size = {length, girth, girth}, .dynamic = true,
                   .mass = i <= links ? 1 : load, .mask = 0);
        jn_add(scene, bodies[i], jn_joint, .kind = kind, .other = bodies[i - 1],
               .anchor = {-length / 2, 0, 0}, .axis = {0, 0, 1});
    }
    float most = 0;
    for (int tick = 0; tick < 300; tick++) {
        run_ticks(scene, 1);
        float gaps = 0;
        jn_vec3 end = {0, 0, 0};
        for (int i = 1; i <= links + 1; i++) {
            jn_vec3 half =
                jn_quat_rotate(jn_rotation(scene, bodies[i]), (jn_vec3){length / 2, 0, 0});
            gaps += jn_vec3_distance(end, jn_vec3_sub(jn_position(scene, bodies[i]), half));
            end = jn_vec3_add(jn_position(scene, bodies[i]), half);
        }
        most = jn_max(most, gaps / ((float)links * length));
    }
    finish(scene);
    return most;
}

TEST(a_chain_stretches_by_under_a_twentieth) {
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < sweep_count(24); seed++) {
        uint64_t random = seed;
        int links = seed < 2 ? 10 : (int)pick_between(&random, 3, 30);
        float length = seed < 2 ? 0.5f : pick_magnitude(&random, 0.2f, 1);
        float load = seed < 2 ? 100 : pick_magnitude(&random, 1, 1000);
        float stretch = swing_chain(seed % 2 ? JN_HINGE_JOINT : JN_BALL_JOINT, links, length, load);
        if (stretch < 0.05f) continue;
        printf("seed %u: %d links of %.2f m swinging %.0f kg stretch %.1f%%\n", seed, links, length,
               load, 100 * stretch);
        failures++;
    }
    assert_int_equal(failures, 0);
}

typedef enum Parting { NEVER_JOINED, JOINT_REMOVED, LOAD_DESTROYED, STILL_JOINED } Parting;

/// How far a light body falls in a second. That depends a little on its number of substeps.
static float fall_after(Parting parting) {
    jn_scene *scene = start_real(&empty_game);
    jn_set_gravity(scene, (jn_vec3){0, 0, 0});
    jn_object light = add_body(scene, BOX, 0.5f, (jn_vec3){0, 0, 0});
    jn_object load = jn_spawn(scene, .position = {2, 0, 0});
    jn_add_box(scene, load, .dynamic = true, .mass = 100);
    if (parting != NEVER_JOINED) jn_add(scene, load, jn_joint, .other = light);
    run_ticks(scene, 5);
    if (parting == JOINT_REMOVED) jn_remove(scene, load, jn_joint);
    if (parting == LOAD_DESTROYED) jn_destroy(scene, load);
    run_ticks(scene, 1);
    jn_set_gravity(scene, (jn_vec3){0, -10, 0});
    run_ticks(scene, 60);
    float fall = -jn_position(scene, light).y;
    finish(scene);
    return fall;
}

TEST(a_joint_takes_its_extra_substeps_with_it) {
    float usual = fall_after(NEVER_JOINED);
    assert_near(fall_after(JOINT_REMOVED), usual, 0);
    assert_near(fall_after(LOAD_DESTROYED), usual, 0);
    assert_true(jn_abs(fall_after(STILL_JOINED) - usual) > 0.01f);
}

/// A wall that is all but upright, and reaches a little way into a body over the origin.
static jn_object add_leaning_wall(jn_scene *scene, uint64_t *random) {
    float overlap = pick_magnitude(random, 0.001f, 0.1f);
    float lean = pick_magnitude(random, 1e-5f, 0.005f);
    if (jn_next_fraction(random) < 0.5f) lean = -lean;
    jn_object wall = jn_spawn(scene, .position = {1.5f - overlap, 3, pick_between(random, -1, 1)},
                              .rotation = jn_quat_axis_angle((jn_vec3){0, 0, 1}, lean));
    jn_add_collider(scene, wall, .size = {2, 20, 4}, .bounce = jn_next_fraction(random));
    return wall;
}

static void lock_sideways(jn_scene *scene, jn_object body, Piece piece) {
    jn_rigid_body locked = *jn_get(scene, body, jn_rigid_body);
    locked.locks = JN_LOCK_X | JN_LOCK_Z | (piece == BALL ? 0 : JN_LOCK_TURNING);
    locked.velocity = (jn_vec3){0, 0, 0};
    jn_set(scene, body, jn_rigid_body, &locked);
}

TEST(a_wall_neither_throws_nor_holds_up_a_body_whose_locks_keep_it_there) {
    for (uint32_t seed = 0; seed < sweep_count(16 * PIECE_COUNT); seed++) {
        uint64_t random = seed;
        Piece piece = seed % PIECE_COUNT;
        jn_scene *scene = start_real(&empty_game);
        add_floor(scene, 20);
        add_leaning_wall(scene, &random);
        jn_object body = add_body(scene, piece, 0.5f, (jn_vec3){0, 3, 0});
        if (seed / PIECE_COUNT % 2) run_ticks(scene, 1); // The contact is older than the locks.

        lock_sideways(scene, body, piece);
        float start = jn_position(scene, body).y;
        for (int tick = 1; tick <= 30; tick++) {
            run_ticks(scene, 1);
            float seconds = (float)tick * JN_DT;
            float fallen = start - jn_position(scene, body).y;
            if (jn_abs(fallen - 9.81f / 2 * seconds * seconds) < 0.1f) continue;
            fail_msg("seed %u: a %s fell %g m in %d ticks", seed, piece_names[piece], fallen, tick);
        }
        finish(scene);
    }
}

/// Moves time on, and fails if any tick moves the body by over half a metre.
static void run_without_a_throw(jn_scene *scene, jn_object body, int ticks, uint32_t seed) {
    for (int tick = 0; tick < ticks; tick++) {
        float before = jn_position(scene, body).y;
        run_ticks(scene, 1);
        float rise = jn_position(scene, body).y - before;
        if (jn_abs(rise) > 0.5f) fail_msg("seed %u: it rose %g m in a tick", seed, rise);
    }
}

TEST(a_wall_that_arrives_or_begins_to_lean_does_not_throw_a_locked_body) {
    for (uint32_t seed = 0; seed < sweep_count(16 * PIECE_COUNT); seed++) {
        uint64_t random = seed;
        Piece piece = seed % PIECE_COUNT;
        jn_scene *scene = start_real(&empty_game);
        add_floor(scene, 20);
        jn_object body = add_body(scene, piece, 0.5f, (jn_vec3){0, 3, 0});
        lock_sideways(scene, body, piece);
        run_ticks(scene, 2);
        jn_object wall = add_leaning_wall(scene, &random);
        if (seed / PIECE_COUNT % 2) {
            jn_quat leaning = jn_rotation(scene, wall);
            jn_set_rotation(scene, wall, (jn_quat){0, 0, 0, 1});
            run_without_a_throw(scene, body, 2, seed);
            jn_set_rotation(scene, wall, leaning);
        }
        run_without_a_throw(scene, body, 150, seed);
        if (jn_position(scene, body).y > 0.6f) fail_msg("seed %u: it was held up", seed);
        finish(scene);
    }
}

TEST(a_slope_holds_up_a_body_whose_locks_keep_it_there) {
    jn_scene *scene = start_real(&empty_game);
    jn_object slope =
        jn_spawn(scene, .rotation = jn_quat_axis_angle((jn_vec3){0, 0, 1}, JN_DEGREES(80)));
    jn_add_collider(scene, slope, .size = {40, 1, 4});
    jn_object ball = jn_spawn(scene, .position = {0, 6, 0});
    jn_add(scene, ball, jn_rigid_body, .locks = JN_LOCK_X | JN_LOCK_Z | JN_LOCK_TURNING);
    jn_add_collider(scene, ball, .shape = JN_SPHERE, .radius = 0.5f);
    run_ticks(scene, 120);
    assert_at(jn_position(scene, ball), 0, 1 / jn_cos(JN_DEGREES(80)), 0, 0.05);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_motor_keeps_turning_and_sliding),
        cmocka_unit_test(what_drifts_or_turns_slowly_stays_awake),
        cmocka_unit_test(a_slow_platform_keeps_carrying_its_load),
        cmocka_unit_test(what_has_come_to_rest_sleeps),
        cmocka_unit_test(a_bounce_keeps_the_energy_that_it_should),
        cmocka_unit_test(a_slow_landing_does_not_sink_into_the_floor),
        cmocka_unit_test(a_chain_stretches_by_under_a_twentieth),
        cmocka_unit_test(a_joint_takes_its_extra_substeps_with_it),
        cmocka_unit_test(a_wall_neither_throws_nor_holds_up_a_body_whose_locks_keep_it_there),
        cmocka_unit_test(a_wall_that_arrives_or_begins_to_lean_does_not_throw_a_locked_body),
        cmocka_unit_test(a_slope_holds_up_a_body_whose_locks_keep_it_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
