/// Bodies, colliders, contacts and queries, on Rapier.
#include "support.h"

#include <stdlib.h>

static jn_scene *start_weightless(void) {
    jn_scene *scene = start_real(&empty_game);
    jn_set_gravity(scene, (jn_vec3){0, 0, 0});
    return scene;
}

static jn_object add_ball(jn_scene *scene, jn_vec3 position) {
    jn_object ball = jn_spawn(scene, .name = "ball", .position = position);
    jn_add_sphere(scene, ball, .dynamic = true);
    return ball;
}

static jn_geometry make_cube(jn_scene *scene) {
    const uint32_t indices[] = {1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3,
                                0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1};
    jn_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (jn_vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
    return jn_create_geometry(scene, .positions = corners, .vertex_count = 8, .indices = indices,
                              .index_count = 36);
}

TEST(every_shape_comes_to_rest_at_its_own_height) {
    const float heights[] = {[JN_BOX] = 0.5f,      [JN_SPHERE] = 0.5f,    [JN_CAPSULE] = 0.6f,
                             [JN_CYLINDER] = 0.6f, [JN_CONE] = 0.6f,      [JN_PLANE] = 0.1f,
                             [JN_TORUS] = 0.2f,    [JN_TRIANGLES] = 0.5f, [JN_HULL] = 0.5f};
    for (jn_shape shape = JN_BOX; shape <= JN_HULL; shape++) {
        for (int stretch = 1; stretch <= 2; stretch++) {
            if (shape == JN_PLANE && stretch == 2) continue;
            jn_scene *scene = start_real(&empty_game);
            add_floor(scene, 20);
            jn_object body =
                jn_spawn(scene, .position = {0, 2, 0}, .scale = {1, (float)stretch, 1});
            jn_add(scene, body, jn_rigid_body, .locks = JN_LOCK_TURNING);
            jn_add_collider(scene, body, .shape = shape, .height = 1.2f, .rounding = 0.2f,
                            .geometry = make_cube(scene));
            jn_test_advance(scene, 4);
            assert_near(jn_position(scene, body).y, heights[shape] * (float)stretch, 0.06);
            assert_true(jn_get(scene, body, jn_rigid_body)->sleeping);
            finish(scene);
        }
    }
}

TEST(a_compound_rests_on_all_of_its_parts) {
    jn_scene *scene = start_real(&empty_game);
    add_floor(scene, 20);
    jn_object table = jn_spawn(scene, .position = {0, 2, 0});
    jn_add(scene, table, jn_rigid_body);
    jn_add_collider(scene, table, .size = {3, 0.2f, 1});
    jn_add_collider(scene, table, .offset = {-1, -0.6f, 0});
    jn_add_collider(scene, table, .offset = {1, -0.6f, 0});
    jn_test_advance(scene, 3);
    assert_at(jn_position(scene, table), 0, 1.1f, 0, 0.02);
    assert_near(jn_get_collider(scene, table, 2)->offset.x, 1, 0);
    jn_remove_collider(scene, table, 1);
    jn_remove_collider(scene, table, 1);
    assert_null(jn_get_collider(scene, table, 1));
    jn_test_advance(scene, 3);
    assert_at(jn_position(scene, table), 0, 0.1f, 0, 0.02);
    finish(scene);
}

TEST(an_impulse_meets_a_mass_changed_in_the_same_tick) {
    jn_scene *scene = start_weightless();
    jn_object ball = add_ball(scene, (jn_vec3){0, 0, 0});
    run_ticks(scene, 1);
    jn_set_mass(scene, ball, 4);
    jn_apply_impulse(scene, ball, (jn_vec3){8, 0, 0});
    assert_at(jn_velocity(scene, ball), 2, 0, 0, 1e-5);
    run_ticks(scene, 60);
    assert_at(jn_position(scene, ball), 2, 0, 0, 1e-3);
    finish(scene);
}

TEST(forces_last_one_step_and_can_hold_a_body_up) {
    jn_scene *scene = start_real(&empty_game);
    jn_object ball = add_ball(scene, (jn_vec3){0, 5, 0});
    for (int tick = 0; tick < 60; tick++) {
        jn_apply_force(scene, ball, (jn_vec3){0, 9.81f, 0});
        jn_apply_torque(scene, ball, (jn_vec3){0, 0.1f, 0});
        run_ticks(scene, 1);
    }
    assert_at(jn_position(scene, ball), 0, 5, 0, 1e-3);
    // A ball of 1 kg and 0.5 m has an inertia of 0.1.
    assert_at(jn_get(scene, ball, jn_rigid_body)->angular_velocity, 0, 1, 0, 1e-3);
    run_ticks(scene, 60);
    assert_at(jn_velocity(scene, ball), 0, -9.81f, 0, 1e-2);
    jn_apply_angular_impulse(scene, ball, (jn_vec3){0, -0.1f, 0});
    jn_apply_impulse_at(scene, ball, (jn_vec3){1, 0, 0},
                        jn_vec3_add(jn_position(scene, ball), (jn_vec3){0, 0.5f, 0}));
    assert_at(jn_get(scene, ball, jn_rigid_body)->angular_velocity, 0, 0, -5, 1e-2);
    finish(scene);
}

static float slide_distance(float friction, float damping) {
    jn_scene *scene = start_real(&empty_game);
    add_floor(scene, 100);
    jn_object box = jn_spawn(scene, .position = {0, 0.5f, 0});
    jn_add(scene, box, jn_rigid_body, .velocity = {4, 0, 0}, .damping = damping);
    jn_add_collider(scene, box, .friction = friction);
    jn_test_advance(scene, 5);
    float distance = jn_position(scene, box).x;
    finish(scene);
    return distance;
}

TEST(friction_and_damping_slow_a_slide_and_a_written_zero_is_zero) {
    assert_near(slide_distance(0, 0), 20, 0.01);
    assert_near(slide_distance(0.5f, 0), 16 / 9.81, 0.1);
    assert_near(slide_distance(0, 2), 2, 0.1);
}

TEST(a_ball_bounces_by_its_own_bounce) {
    jn_scene *scene = start_real(&empty_game);
    add_floor(scene, 20);
    jn_object ball = jn_spawn(scene, .position = {0, 4.5f, 0});
    jn_add_sphere(scene, ball, .dynamic = true, .bounce = 0.8f);
    jn_test_advance(scene, 1);
    float top = 0;
    for (int tick = 0; tick < 80; tick++) {
        run_ticks(scene, 1);
        top = jn_max(top, jn_position(scene, ball).y);
    }
    assert_near(top - 0.5f, 4 * 0.64, 0.2);
    finish(scene);
}

TEST(a_lock_stops_what_is_moving_and_what_is_set) {
    jn_scene *scene = start_real(&empty_game);
    jn_object box = jn_spawn(scene);
    jn_add(scene, box, jn_rigid_body, .velocity = {1, 0, 1}, .angular_velocity = {0, 1, 0},
           .gravity_scale = 0, .locks = JN_LOCK_X | JN_LOCK_TURNING);
    jn_add_collider(scene, box);
    jn_test_advance(scene, 1);
    jn_set_velocity(scene, box, (jn_vec3){5, 2, 0});
    assert_at(jn_velocity(scene, box), 0, 2, 0, 0);
    jn_test_advance(scene, 1);
    assert_at(jn_position(scene, box), 0, 2, 1, 1e-3);
    assert_near(jn_rotation(scene, box).w, 1, 0);
    finish(scene);
}

TEST(locks_and_layers_hold) {
    jn_scene *scene = start_real(&empty_game);
    add_floor(scene, 20);
    jn_object ghost = jn_spawn(scene, .position = {3, 1, 0});
    jn_add_sphere(scene, ghost, .dynamic = true, .layer = 2, .mask = 2);
    jn_object bead = jn_spawn(scene, .position = {0, 3, 0});
    jn_add(scene, bead, jn_rigid_body, .locks = JN_LOCK_Y | JN_LOCK_Z | JN_LOCK_TURNING);
    jn_add_collider(scene, bead);
    jn_apply_impulse_at(scene, bead, (jn_vec3){1, 1, 1}, (jn_vec3){0.5f, 3.5f, 0});
    jn_test_advance(scene, 1);
    assert_true(jn_position(scene, ghost).y < -3);
    assert_at(jn_position(scene, bead), 1, 3, 0, 1e-3);
    assert_near(jn_rotation(scene, bead).w, 1, 1e-6);
    finish(scene);
}

static bool tunnels(bool continuous) {
    jn_scene *scene = start_weightless();
    jn_add_box(scene, jn_spawn(scene, .position = {11.5f, 0, 0}), .size = {0.05f, 9, 9},
               .dynamic = true, .mass = 1e6f);
    jn_object bullet = jn_spawn(scene);
    jn_add(scene, bullet, jn_rigid_body, .velocity = {200, 0, 0}, .continuous = continuous);
    jn_add_collider(scene, bullet, .shape = JN_SPHERE, .radius = 0.05f);
    run_ticks(scene, 20);
    bool passed = jn_position(scene, bullet).x > 12;
    finish(scene);
    return passed;
}

TEST(continuous_collision_stops_a_bullet) {
    assert_true(tunnels(false));
    assert_false(tunnels(true));
}

TEST(a_platform_that_the_game_moves_carries_a_crate_with_no_lag) {
    jn_scene *scene = start_real(&empty_game);
    jn_object platform = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add_box(scene, platform, .size = {6, 1, 6}, .kinematic = true);
    jn_object crate = jn_spawn(scene, .position = {0, 0.5f, 0});
    jn_add_box(scene, crate, .dynamic = true);
    jn_test_advance(scene, 3);
    for (int tick = 0; tick < 400; tick++) {
        float travel = 2 - 2 * jn_cos((float)tick * JN_DT);
        jn_set_position(scene, platform, (jn_vec3){travel, travel - 0.5f, 0});
        assert_at(jn_position(scene, crate), travel, travel + 0.5f, 0, 0.02);
        run_ticks(scene, 1);
        assert_at(jn_position(scene, platform), travel, travel - 0.5f, 0, 0);
    }
    jn_teleport(scene, platform, (jn_vec3){50, 0, 0});
    run_ticks(scene, 2);
    assert_true(jn_vec3_length(jn_velocity(scene, crate)) < 2);
    finish(scene);
}

JN_STRUCT(Listener, (int, begun), (int, ended), (int, collected), (jn_object, other),
          (jn_vec3, point), (jn_vec3, normal), (float, speed));

static void listener_on_contact(jn_scene *scene, jn_object self, Listener *listener,
                                const jn_contact *contact) {
    (void)self;
    ++*(contact->began ? &listener->begun : &listener->ended);
    if (!contact->began) return;
    listener->other = contact->other;
    listener->point = contact->point;
    listener->normal = contact->normal;
    listener->speed = contact->speed;
    if (!jn_has_tag(scene, contact->other, "drop")) return;
    listener->collected++;
    jn_destroy(scene, contact->other);
    jn_destroy(scene, contact->other);
}
JN_COMPONENT(Listener, .on_contact = listener_on_contact);

TEST(a_contact_says_where_and_how_hard_to_both_sides) {
    jn_scene *scene = start_weightless();
    jn_object ball = add_ball(scene, (jn_vec3){2, 1.5f, 0});
    jn_object floor = add_floor(scene, 20);
    const Listener *upper = jn_add(scene, ball, Listener);
    const Listener *lower = jn_add(scene, floor, Listener);
    jn_set_velocity(scene, ball, (jn_vec3){0, -1, 0});
    jn_test_advance(scene, 1.5f);
    assert_true(jn_same(upper->other, floor) && jn_same(lower->other, ball));
    assert_at(upper->point, 2, 0, 0, 0.03);
    assert_at(upper->normal, 0, 1, 0, 1e-3);
    assert_at(lower->normal, 0, -1, 0, 1e-3);
    assert_near(upper->speed, 1, 1e-3);
    jn_set_velocity(scene, ball, (jn_vec3){0, 1, 0});
    jn_test_advance(scene, 0.5f);
    assert_int_equal(upper->begun, 1);
    assert_int_equal(upper->ended, 1);
    finish(scene);
}

TEST(a_body_is_one_contact_however_its_colliders_change) {
    jn_scene *scene = start_weightless();
    jn_object zone = jn_spawn(scene);
    jn_add_box(scene, zone, .size = {9, 9, 9}, .sensor = true);
    const Listener *listener = jn_add(scene, zone, Listener);
    jn_object ball = add_ball(scene, (jn_vec3){0, 0, 0});
    jn_add_collider(scene, ball, .offset = {1, 0, 0});
    run_ticks(scene, 3);
    jn_set_scale(scene, ball, (jn_vec3){2, 2, 2});
    jn_set_scale(scene, ball, (jn_vec3){1.5f, 1.5f, 1.5f});
    run_ticks(scene, 3);
    assert_int_equal(listener->begun, 1);
    assert_int_equal(listener->ended, 0);
    jn_remove(scene, ball, jn_rigid_body);
    run_ticks(scene, 2);
    assert_int_equal(listener->ended, 1);
    finish(scene);
}

TEST(two_players_touch_one_drop_and_it_is_collected_once) {
    jn_scene *scene = start_weightless();
    jn_object drop = jn_spawn(scene, .tags = "drop");
    jn_add_sphere(scene, drop, .sensor = true);
    const Listener *players[2];
    for (int i = 0; i < 2; i++) {
        float side = i ? 1.0f : -1.0f;
        jn_object player = add_ball(scene, (jn_vec3){2 * side, 0, 0});
        jn_set_velocity(scene, player, (jn_vec3){-side, 0, 0});
        players[i] = jn_add(scene, player, Listener);
    }
    jn_test_advance(scene, 1.25f);
    assert_int_equal(players[0]->collected + players[1]->collected, 1);
    assert_int_equal(players[0]->ended + players[1]->ended, 0);
    jn_spawn(scene);
    assert_false(jn_alive(scene, drop));
    finish(scene);
}

static bool ray_hits(jn_scene *scene, float x, jn_object object) {
    jn_hit hit = jn_cast_ray(scene, .origin = {x, 10, 0});
    return hit.object.id && jn_same(hit.object, object);
}

static uint64_t play_with_queries(bool asks) {
    jn_scene *scene = start_real(&empty_game);
    add_floor(scene, 40);
    jn_object box = jn_spawn(scene, .position = {5, 3, 0});
    jn_add_box(scene, box, .dynamic = true);
    assert_true(!asks || ray_hits(scene, 5, box));
    run_ticks(scene, 10);
    jn_set_position(scene, box, (jn_vec3){-5, 3, 0});
    assert_true(!asks || (ray_hits(scene, -5, box) && !ray_hits(scene, 5, box)));

    jn_snapshot *snapshot = jn_create_snapshot(scene);
    jn_destroy(scene, box);
    assert_true(!asks || !ray_hits(scene, -5, box));
    run_ticks(scene, 10);
    jn_restore(scene, snapshot);
    jn_destroy_snapshot(snapshot);
    assert_true(!asks || ray_hits(scene, -5, box));
    jn_test_advance(scene, 2);
    uint64_t hash = jn_hash(scene);
    finish(scene);
    return hash;
}

TEST(queries_see_changes_at_once_and_leave_no_trace) {
    assert_int_equal(play_with_queries(true), play_with_queries(false));
}

TEST(queries_measure_and_filter) {
    jn_scene *scene = start_real(&empty_game);
    assert_int_equal(jn_cast_ray(scene, .origin = {0, 10, 0}).object.id, 0);
    jn_object floor = add_floor(scene, 40);
    jn_object box = jn_spawn(scene, .position = {0, 2, 0});
    jn_add_box(scene, box, .layer = 2, .mask = 0);
    jn_add_collider(scene, box, .offset = {0.2f, 0, 0}, .layer = 2);
    jn_object zone = jn_spawn(scene, .position = {0, 5, 0});
    jn_add_sphere(scene, zone, .sensor = true);

    jn_hit hit = jn_cast_ray(scene, .origin = {-0.4f, 10, 0}, .direction = {0, -7, 0});
    assert_true(jn_same(hit.object, box));
    assert_near(hit.distance, 7.5, 1e-4);
    assert_at(hit.point, -0.4f, 2.5f, 0, 1e-4);
    assert_at(hit.normal, 0, 1, 0, 1e-4);
    assert_true(jn_same(jn_cast_ray(scene, .origin = {0, 10, 0}, .sensors = true).object, zone));
    assert_true(jn_same(jn_cast_ray(scene, .origin = {0, 10, 0}, .mask = 1).object, floor));
    assert_true(jn_same(jn_cast_ray(scene, .origin = {0, 10, 0}, .ignore = box).object, floor));
    assert_int_equal(jn_cast_ray(scene, .origin = {0, 10, 0}, .distance = 7).object.id, 0);

    hit = jn_cast_shape(scene, .shape = JN_SPHERE, .origin = {-5, 2, 0}, .direction = {1, 0, 0});
    assert_near(hit.distance, 4, 1e-3);
    assert_at(hit.normal, -1, 0, 0, 1e-3);

    jn_object found[4];
    assert_int_equal(
        jn_overlap(scene, found, 4, .origin = {0, 2, 0}, .size = {1, 9, 1}, .sensors = true), 3);
    assert_true(jn_same(found[0], floor) && jn_same(found[1], box) && jn_same(found[2], zone));
    assert_int_equal(jn_overlap(scene, found, 1, .origin = {0, 2, 0}, .size = {1, 9, 1}), 1);
    assert_true(jn_same(found[0], floor));
    assert_int_equal(jn_overlap(scene, found, 4, .shape = JN_SPHERE, .origin = {5, 0.6f, 0}), 0);
    finish(scene);
}

TEST(a_parents_scale_applies_once) {
    jn_scene *scene = start_real(&empty_game);
    jn_object parent = jn_spawn(scene, .position = {10, 0, 0}, .scale = {2, 2, 2});
    jn_object child = jn_spawn(scene, .parent = parent, .position = {1, 0, 0});
    jn_add_box(scene, child);
    run_ticks(scene, 100);
    assert_at(jn_position(scene, child), 12, 0, 0, 0);
    assert_at(jn_get(scene, child, jn_transform)->position, 1, 0, 0, 0);
    assert_near(jn_cast_ray(scene, .direction = {1, 0, 0}).distance, 11, 1e-4);
    jn_set_position(scene, parent, (jn_vec3){20, 0, 0});
    assert_near(jn_cast_ray(scene, .direction = {1, 0, 0}).distance, 21, 1e-4);
    finish(scene);
}

TEST(a_body_under_an_uneven_scale_keeps_its_shape_while_it_tumbles) {
    jn_scene *scene = start_weightless();
    jn_object rod = jn_spawn(scene, .parent = jn_spawn(scene, .scale = {2, 0.2f, 0.2f}));
    jn_add_box(scene, rod, .dynamic = true);
    jn_set_angular_velocity(scene, rod, (jn_vec3){0, 1, 2});
    for (int tick = 0; tick < 90; tick++) {
        run_ticks(scene, 1);
        jn_vec3 along = jn_quat_rotate(jn_rotation(scene, rod), (jn_vec3){1, 0, 0});
        assert_at(jn_scale(scene, rod), 2, 0.2f, 0.2f, 0);
        assert_near(
            jn_cast_ray(scene, .origin = jn_vec3_scale(along, -5), .direction = along).distance, 4,
            1e-3);
    }
    assert_true(jn_abs(jn_rotation(scene, rod).w) < 0.9f);
    finish(scene);
}

/// From the smallest to the largest that the limits allow, in any sign.
static float extreme(jn_scene *scene, float smallest, float largest, bool is_signed) {
    float size = jn_exp(jn_random_range(scene, jn_log(smallest), jn_log(largest)));
    const float choices[] = {smallest, largest, 1, 1, 2, size, size, is_signed ? 0 : size};
    size = jn_clamp(choices[jn_random_int(scene, 0, 7)], is_signed ? 0 : smallest, largest);
    return is_signed && jn_random(scene) < 0.5f ? -size : size;
}

static jn_vec3 extreme_vec3(jn_scene *scene, float smallest, float largest, bool is_signed) {
    jn_vec3 v;
    v.x = extreme(scene, smallest, largest, is_signed);
    v.y = extreme(scene, smallest, largest, is_signed);
    v.z = extreme(scene, smallest, largest, is_signed);
    return v;
}

static void add_extreme_body(jn_scene *scene) {
    jn_vec3 points[12];
    float heights[12];
    for (int i = 0; i < 12; i++) {
        points[i] = extreme_vec3(scene, 1e-6f, 1e5f, true);
        heights[i] = points[i].y;
    }
    jn_collider collider = jn_collider_defaults();
    collider.shape = (jn_shape)jn_random_int(scene, JN_BOX, JN_HULL);
    collider.size = extreme_vec3(scene, 1e-3f, 1e5f, false);
    collider.radius = extreme(scene, 1e-3f, 4e4f, false);
    collider.height = 2 * collider.radius + extreme(scene, 1e-3f, 1e4f, false);
    collider.rounding = extreme(scene, 1e-3f, 1e5f, false);
    collider.geometry = jn_create_geometry(
        scene, .positions = points, .vertex_count = (uint32_t)(3 * jn_random_int(scene, 1, 4)));
    if (collider.shape == JN_TRIANGLES && jn_random(scene) < 0.5f) {
        jn_set_geometry(scene, collider.geometry, .heights = heights, .columns = 4, .rows = 3,
                        .spacing = extreme(scene, 1e-3f, 3e4f, false));
    }
    collider.bounce = jn_random(scene);
    jn_object object = jn_spawn(scene, .position = extreme_vec3(scene, 1e-3f, 1e6f, true));
    if (jn_random(scene) < 0.5f)
        jn_set_scale(scene, object, extreme_vec3(scene, 1e-4f, 1e4f, true));
    jn_rigid_body body = {JN_DEFAULTS(jn_rigid_body)};
    body.motion = (jn_motion)jn_random_int(scene, JN_FIXED, JN_DYNAMIC);
    body.mass = extreme(scene, 1e-4f, 1e9f, false);
    body.velocity = extreme_vec3(scene, 1e-3f, 1e4f, true);
    body.angular_velocity = extreme_vec3(scene, 1e-3f, 1e4f, true);
    body.continuous = jn_random(scene) < 0.5f;
    if (jn_random(scene) < 0.3f) body.mass_offset = extreme_vec3(scene, 1e-3f, 1e5f, true);
    jn_add_component(scene, object, &jn_rigid_body_component, &body);
    jn_add_collider_with(scene, object, &collider);
    if (jn_random(scene) < 0.2f) jn_add(scene, object, jn_character);
    jn_vec3 impulse = extreme_vec3(scene, 1e-3f, 1e12f, true);
    jn_apply_impulse_at(scene, object, impulse, extreme_vec3(scene, 1e-3f, 1e6f, true));
}

static unsigned long rounds(void) {
    const char *setting = getenv("JOUNCE_ROUNDS");
    return setting ? strtoul(setting, NULL, 10) : 150;
}

TEST(no_legal_value_makes_rapier_panic_or_a_pose_non_finite) {
    for (uint32_t seed = 1; seed <= rounds(); seed++) {
        jn_scene *scene = start_real(&empty_game, .seed = seed);
        for (int i = 0; i < 5; i++)
            add_extreme_body(scene);
        run_ticks(scene, 8);
        jn_cast_shape(scene, .size = extreme_vec3(scene, 1e-3f, 1e5f, false), .distance = 1e6f);
        JN_EACH (scene, jn_rigid_body, object) {
            assert_true(isfinite(jn_vec3_length(jn_position(scene, object)) +
                                 jn_rotation(scene, object).w +
                                 jn_vec3_length(jn_velocity(scene, object))));
        }
        finish(scene);
    }
}

/// Flat, thin, gridded or round, and then nudged by next to nothing: a hull's hardest cases.
static jn_vec3 awkward_point(jn_scene *scene, uint32_t kind, float nudge) {
    jn_vec3 point;
    point.x = jn_random_range(scene, -3, 3);
    point.y = jn_random_range(scene, -3, 3);
    point.z = jn_random_range(scene, -3, 3);
    if (kind == 0) return (jn_vec3){point.x, point.y * nudge, point.z};
    if (kind == 1) return (jn_vec3){point.x, point.y * nudge, point.z * nudge};
    jn_vec3 corner = {floorf(point.x), floorf(point.y), floorf(point.z)};
    return jn_vec3_along(kind == 2 ? corner : jn_vec3_normalize(corner), point, nudge);
}

TEST(no_cloud_of_points_makes_a_hull_panic) {
    for (uint32_t seed = 1; seed <= rounds(); seed++) {
        jn_scene *scene = start_real(&empty_game, .seed = seed);
        jn_quat turn = jn_quat_euler((float)(seed % 5), (float)(seed % 3), 0);
        float nudge = jn_exp(jn_random_range(scene, -20, -3));
        jn_vec3 points[150];
        for (int i = 0; i < 150; i++)
            points[i] = jn_quat_rotate(turn, awkward_point(scene, seed % 4, nudge));
        jn_object hull = jn_spawn(scene);
        jn_add_solid(scene, hull, .shape = JN_HULL, .dynamic = true,
                     .geometry =
                         jn_create_geometry(scene, .positions = points, .vertex_count = 150));
        run_ticks(scene, 2);
        assert_true(jn_position(scene, hull).y < 0);
        finish(scene);
    }
}

TEST(the_hull_of_a_very_smooth_ball_rests_on_the_floor) {
    enum { COUNT = 33000 };
    static jn_vec3 points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        double height = 1 - (2.0 * i + 1) / COUNT;
        double radius = sqrt(1 - height * height);
        double angle = 2.3999632 * i;
        points[i] =
            (jn_vec3){(float)(radius * cos(angle)), (float)height, (float)(radius * sin(angle))};
    }
    jn_scene *scene = start_real(&empty_game);
    add_floor(scene, 20);
    // Tilted, so that a box around the points would stand taller.
    jn_object ball =
        jn_spawn(scene, .position = {0, 1.1f, 0}, .rotation = jn_quat_euler(0, JN_PI / 4, 0));
    jn_add_solid(scene, ball, .shape = JN_HULL, .dynamic = true,
                 .geometry = jn_create_geometry(scene, .positions = points, .vertex_count = COUNT));
    run_ticks(scene, 20);
    assert_near(jn_position(scene, ball).y, 1, 0.02);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_comes_to_rest_at_its_own_height),
        cmocka_unit_test(a_compound_rests_on_all_of_its_parts),
        cmocka_unit_test(an_impulse_meets_a_mass_changed_in_the_same_tick),
        cmocka_unit_test(forces_last_one_step_and_can_hold_a_body_up),
        cmocka_unit_test(friction_and_damping_slow_a_slide_and_a_written_zero_is_zero),
        cmocka_unit_test(a_ball_bounces_by_its_own_bounce),
        cmocka_unit_test(a_lock_stops_what_is_moving_and_what_is_set),
        cmocka_unit_test(locks_and_layers_hold),
        cmocka_unit_test(continuous_collision_stops_a_bullet),
        cmocka_unit_test(a_platform_that_the_game_moves_carries_a_crate_with_no_lag),
        cmocka_unit_test(a_contact_says_where_and_how_hard_to_both_sides),
        cmocka_unit_test(a_body_is_one_contact_however_its_colliders_change),
        cmocka_unit_test(two_players_touch_one_drop_and_it_is_collected_once),
        cmocka_unit_test(queries_see_changes_at_once_and_leave_no_trace),
        cmocka_unit_test(queries_measure_and_filter),
        cmocka_unit_test(a_parents_scale_applies_once),
        cmocka_unit_test(a_body_under_an_uneven_scale_keeps_its_shape_while_it_tumbles),
        cmocka_unit_test(no_legal_value_makes_rapier_panic_or_a_pose_non_finite),
        cmocka_unit_test(no_cloud_of_points_makes_a_hull_panic),
        cmocka_unit_test(the_hull_of_a_very_smooth_ball_rests_on_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
