// The vehicle module, with its defaults, over a range of sizes and masses.
#include "support.h"

typedef struct Car {
    jn_scene *scene;
    jn_object object;
} Car;

static const struct Build {
    jn_vec3 size;
    float mass;
} builds[] = {{{1.2f, 0.4f, 1.8f}, 1}, {{1.8f, 1, 4}, 1200}, {{2.5f, 2.5f, 7}, 20000}};
#define EACH_BUILD(build) for (const struct Build *build = builds; (build) < builds + 3; (build)++)

static Car start_on(const struct Build *build, float slope, float friction) {
    jn_scene *scene = start_real(&empty_game);
    jn_quat tilt = jn_quat_euler(0, slope, slope / 2);
    jn_add_box(
        scene,
        jn_spawn(scene, .position = jn_quat_rotate(tilt, (jn_vec3){0, -1, 0}), .rotation = tilt),
        .size = {2000, 2, 2000}, .friction = friction);
    jn_vec3 above = {0, build->size.y / 2 + build->size.z / 8 + 0.3f, 0};
    jn_object car = jn_spawn(scene, .position = jn_quat_rotate(tilt, above), .rotation = tilt);
    jn_add_box(scene, car, .size = build->size, .mass = build->mass, .dynamic = true);
    jn_add(scene, car, jn_vehicle);
    run_ticks(scene, 120);
    return (Car){scene, car};
}

static jn_vehicle *state(Car car) {
    return jn_get(car.scene, car.object, jn_vehicle);
}

static void drive(Car car, float throttle, float steering, bool drifting, int ticks) {
    state(car)->throttle = throttle;
    state(car)->steering = steering;
    state(car)->drifting = drifting;
    run_ticks(car.scene, ticks);
}

static float uprightness(Car car) {
    return jn_quat_rotate(jn_rotation(car.scene, car.object), (jn_vec3){0, 1, 0}).y;
}

static float turn_rate(Car car) {
    return jn_get(car.scene, car.object, jn_rigid_body)->angular_velocity.y;
}

TEST(it_rests_on_its_wheels_and_stays_put_on_a_slope) {
    EACH_BUILD(build) {
        for (int i = 0; i < 2; i++) {
            Car car = start_on(build, 0.3f * (float)i, 0.5f);
            jn_vec3 parked = jn_position(car.scene, car.object);
            run_ticks(car.scene, 600);
            assert_true(jn_vec3_distance(jn_position(car.scene, car.object), parked) < 0.02f);
            assert_near(state(car)->wheels[0].lift, 0, i ? 0.02 : 0.002);
            finish(car.scene);
        }
    }
}

TEST(it_reaches_its_top_speed_in_a_straight_line_and_brakes_and_reverses) {
    EACH_BUILD(build) {
        Car car = start_on(build, 0, 0.5f);
        drive(car, 1, 0, false, 60);
        assert_near(state(car)->speed, 10.3, 0.5);
        drive(car, 1, 0, false, 540);
        assert_near(state(car)->speed, 24, 0.1);
        assert_near(jn_position(car.scene, car.object).x, 0, 0.1);
        drive(car, -1, 0, false, 60);
        assert_near(state(car)->speed, 6, 0.6);
        drive(car, -1, 0, false, 300);
        assert_near(state(car)->speed, -8, 0.1);
        drive(car, 0, 0, false, 300);
        assert_near(state(car)->speed, 0, 0.01);
        finish(car.scene);
    }
}

TEST(a_corner_is_gripped_and_a_drift_is_held_and_left) {
    EACH_BUILD(build) {
        Car car = start_on(build, 0, 0.5f);
        drive(car, 1, 0, false, 240);
        drive(car, 1, 1, false, 240);
        assert_true(turn_rate(car) * state(car)->speed < -15);
        assert_true(jn_abs(state(car)->slip_angle) < 0.2f && state(car)->speed > 18);
        assert_false(state(car)->wheels[2].skidding);

        drive(car, 1, 1, true, 180);
        assert_near(state(car)->slip_angle, JN_DEGREES(-30), 0.12);
        assert_true(state(car)->wheels[2].skidding && turn_rate(car) * state(car)->speed < -18);
        drive(car, 1, 0, false, 90);
        assert_near(state(car)->slip_angle, 0, 0.02);
        assert_near(turn_rate(car), 0, 0.02);
        finish(car.scene);
    }
}

TEST(no_driving_rolls_it_over_or_spins_it_round) {
    EACH_BUILD(build) {
        Car car = start_on(build, 0, 0.5f);
        for (int i = 0; i < 300; i++) {
            float throttle = jn_random_range(car.scene, -0.5f, 2);
            float steering = (float)jn_random_int(car.scene, -1, 1);
            drive(car, throttle, steering, jn_random(car.scene) < 0.4f, 20);
            assert_true(uprightness(car) > 0.98f && jn_abs(state(car)->slip_angle) < 0.9f);
        }
        finish(car.scene);
    }
}

TEST(it_slides_on_ice_and_lands_on_its_wheels_after_a_jump) {
    Car ice = start_on(builds, 0, 0.05f);
    drive(ice, 1, 0, false, 60);
    assert_near(state(ice)->speed, 1.96, 0.1);
    finish(ice.scene);

    EACH_BUILD(build) {
        Car car = start_on(build, 0, 0.5f);
        // It meets the ramp with the wheels of one side alone.
        jn_add_box(
            car.scene,
            jn_spawn(car.scene, .position = {2, 0, -60}, .rotation = jn_quat_euler(0, 0.2f, 0)),
            .size = {4, 0.1f, 12});
        bool has_flown = false;
        for (int tick = 0; tick < 480; tick++) {
            drive(car, 1, 0, false, 1);
            has_flown |= !state(car)->grounded;
        }
        assert_true(has_flown && uprightness(car) > 0.99f && state(car)->speed > 15);
        finish(car.scene);
    }
}

TEST(a_wheels_object_steers_and_rolls_and_misuse_is_named) {
    Car car = start_on(builds, 0, 0.5f);
    jn_scene *scene = car.scene;
    jn_object wheel = jn_spawn(scene, .parent = car.object, .position = {0, -0.2f, -0.7f});
    assert_true(jn_add_wheel(scene, car.object, wheel, 0.225f));
    drive(car, 0, -1, false, 30);
    jn_vec3 axle = jn_quat_rotate(jn_get(scene, wheel, jn_transform)->rotation, (jn_vec3){1, 0, 0});
    assert_near(axle.z, -jn_sin(JN_DEGREES(32)), 1e-3);
    drive(car, 1, 0, false, 8);
    assert_true(jn_quat_rotate(jn_get(scene, wheel, jn_transform)->rotation, (jn_vec3){0, 1, 0}).z <
                -0.1f);

    assert_false(jn_add_wheel(scene, car.object, jn_spawn(scene), 1));
    assert_contains(jn_take_error(scene).message, "must be the vehicle's child");
    drive(car, NAN, 0, false, 1);
    assert_contains(jn_take_error(scene).message, "throttle must be from");
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rests_on_its_wheels_and_stays_put_on_a_slope),
        cmocka_unit_test(it_reaches_its_top_speed_in_a_straight_line_and_brakes_and_reverses),
        cmocka_unit_test(a_corner_is_gripped_and_a_drift_is_held_and_left),
        cmocka_unit_test(no_driving_rolls_it_over_or_spins_it_round),
        cmocka_unit_test(it_slides_on_ice_and_lands_on_its_wheels_after_a_jump),
        cmocka_unit_test(a_wheels_object_steers_and_rolls_and_misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
