/// What contacts and casts tell of colliders and impulses, and where a body's mass is.
#include "sweeps.h"

JN_STRUCT(Counter, (int32_t, inside), (uint32_t, own), (uint32_t, other), (float, impulse));
JN_STRUCT(OldCounter, (int32_t, inside));
JN_STRUCT(Trap, (bool, armed));

static void count(jn_scene *scene, jn_object self, Counter *counter, const jn_contact *contact) {
    (void)scene, (void)self;
    counter->inside += contact->began ? 1 : -1;
    if (!contact->began || counter->impulse > 0) return;
    counter->own = contact->collider;
    counter->other = contact->other_collider;
    counter->impulse = contact->impulse;
}
JN_COMPONENT(Counter, .on_contact = count, .destroyed_contacts = true);

static void count_living(jn_scene *scene, jn_object self, OldCounter *counter,
                         const jn_contact *contact) {
    (void)self;
    assert_true(jn_alive(scene, contact->other));
    counter->inside += contact->began ? 1 : -1;
}
JN_COMPONENT(OldCounter, .on_contact = count_living);

static void spring(jn_scene *scene, jn_object self, Trap *trap, const jn_contact *contact) {
    (void)self;
    if (trap->armed && contact->began) jn_destroy(scene, contact->other);
}
JN_COMPONENT(Trap, .on_contact = spring);

static jn_scene *start_weightless(void) {
    jn_scene *scene = start_real(&empty_game);
    jn_set_gravity(scene, (jn_vec3){0, 0, 0});
    return scene;
}

TEST(a_count_of_occupants_survives_every_way_of_leaving) {
    jn_scene *scene = start_weightless();
    jn_object zone = jn_spawn(scene);
    jn_add_box(scene, zone, .size = {20, 4, 4}, .sensor = true);
    jn_add(scene, zone, Trap);
    jn_add(scene, zone, Counter);
    jn_add(scene, zone, OldCounter);
    jn_object balls[5];
    for (int i = 0; i < 5; i++) {
        balls[i] = jn_spawn(scene, .position = {2 * (float)i, 0, 0});
        jn_add_sphere(scene, balls[i], .dynamic = true);
    }
    run_ticks(scene, 60);
    assert_int_equal(jn_get(scene, zone, Counter)->inside, 5);
    jn_destroy(scene, balls[0]);
    jn_remove_collider(scene, balls[1], 0);
    jn_remove(scene, balls[2], jn_rigid_body);
    jn_set_position(scene, balls[3], (jn_vec3){0, 50, 0});
    run_ticks(scene, 1);
    assert_int_equal(jn_get(scene, zone, Counter)->inside, 1);
    assert_int_equal(jn_get(scene, zone, OldCounter)->inside, 2);

    // This one is destroyed as it enters, before the counter has heard of it.
    jn_get(scene, zone, Trap)->armed = true;
    jn_set_position(scene, balls[3], (jn_vec3){0, 0, 0});
    run_ticks(scene, 3);
    assert_false(jn_alive(scene, balls[3]));
    assert_int_equal(jn_get(scene, zone, Counter)->inside, 1);
    finish(scene);
}

TEST(contacts_and_casts_name_colliders_as_they_are_numbered_now) {
    jn_scene *scene = start_weightless();
    jn_object row = jn_spawn(scene);
    jn_add_collider(scene, row, .shape = JN_TORUS, .rounding = 0.1f);
    for (int i = 1; i < 5; i++)
        jn_add_collider(scene, row, .offset = {3 * (float)i, 0, 0});
    assert_int_equal(jn_cast_ray(scene, .origin = {0.5f, 5, 0}).collider, 0);
    assert_int_equal(jn_cast_ray(scene, .origin = {9, 5, 0}).collider, 3);
    jn_remove_collider(scene, row, 0);
    jn_collider moved = *jn_get_collider(scene, row, 1);
    moved.offset.x = 30;
    jn_set_collider(scene, row, 1, &moved);
    assert_int_equal(jn_cast_ray(scene, .origin = {0.5f, 5, 0}).object.id, 0);
    assert_int_equal(jn_cast_ray(scene, .origin = {6, 5, 0}).object.id, 0);
    assert_int_equal(jn_cast_shape(scene, .origin = {30, 5, 0}).collider, 1);

    jn_object hammer = jn_spawn(scene, .position = {12, 3, 0});
    jn_add(scene, hammer, jn_rigid_body, .velocity = {0, -5, 0});
    jn_add_collider(scene, hammer, .offset = {0, 2, 0});
    jn_add_collider(scene, hammer);
    jn_add(scene, hammer, Counter);
    jn_add(scene, row, Counter);
    run_ticks(scene, 60);
    const Counter *seen = jn_get(scene, hammer, Counter);
    assert_true(seen->own == 1 && seen->other == 3);
    seen = jn_get(scene, row, Counter);
    assert_true(seen->own == 3 && seen->other == 1);
    finish(scene);
}

TEST(a_contacts_impulse_is_the_change_in_momentum) {
    for (uint32_t seed = 0; seed < sweep_count(40); seed++) {
        uint64_t random = seed;
        jn_scene *scene = start_weightless();
        jn_object target = jn_spawn(scene);
        jn_add_box(scene, target, .size = {1, 3, 3}, .dynamic = seed % 2,
                   .mass = pick_magnitude(&random, 1, 100));
        float mass = pick_magnitude(&random, 1, 100);
        float speed = pick_magnitude(&random, 2, 20);
        jn_object body = jn_spawn(scene, .position = {-1.5f, 0, 0});
        jn_add(scene, body, jn_rigid_body, .mass = mass, .velocity = {speed, 0, 0},
               .continuous = true);
        bool is_ball = seed / 2 % 2;
        jn_add_collider(scene, body, .shape = is_ball ? JN_SPHERE : JN_BOX,
                        .bounce = is_ball ? pick_between(&random, 0, 1) : 0);
        jn_add(scene, body, Counter);
        run_ticks(scene, 90);
        float change = mass * (speed - jn_velocity(scene, body).x);
        assert_near(jn_get(scene, body, Counter)->impulse / change, 1, 0.05);
        finish(scene);
    }
}

TEST(a_body_turns_about_its_centre_of_mass) {
    jn_scene *scene = start_weightless();
    jn_object body = jn_spawn(scene, .position = {5, 0, 0});
    jn_add(scene, body, jn_rigid_body, .mass_offset = {0, 0, 0.5f});
    jn_add_collider(scene, body, .offset = {1, 0, 0});
    jn_add_collider(scene, body, .offset = {3, 0, 0});
    assert_at(jn_center_of_mass(scene, body), 7, 0, 0.5f, 1e-5);
    jn_set_angular_velocity(scene, body, (jn_vec3){0, 2, 0});
    run_ticks(scene, 40);
    assert_at(jn_center_of_mass(scene, body), 7, 0, 0.5f, 1e-3);
    assert_at(jn_velocity_at(scene, body, (jn_vec3){8, 0, 0.5f}), 0, 0, -2, 0.01);

    jn_vec3 before = jn_position(scene, body);
    jn_vec3 expected = jn_velocity_at(scene, body, before);
    run_ticks(scene, 1);
    jn_vec3 moved = jn_vec3_scale(jn_vec3_sub(jn_position(scene, body), before), 60);
    assert_near(jn_vec3_distance(moved, expected), 0, 0.1);
    finish(scene);
}

TEST(a_kinematic_body_turns_about_its_position) {
    jn_scene *scene = start_weightless();
    jn_object door = jn_spawn(scene);
    jn_add(scene, door, jn_rigid_body, .motion = JN_KINEMATIC, .angular_velocity = {0, 1, 0});
    jn_add_collider(scene, door, .offset = {1, 0, 0});
    run_ticks(scene, 60);
    assert_at(jn_position(scene, door), 0, 0, 0, 1e-5);
    assert_at(jn_velocity_at(scene, door, (jn_vec3){2, 0, 0}), 0, 0, -2, 1e-5);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_of_occupants_survives_every_way_of_leaving),
        cmocka_unit_test(contacts_and_casts_name_colliders_as_they_are_numbered_now),
        cmocka_unit_test(a_contacts_impulse_is_the_change_in_momentum),
        cmocka_unit_test(a_body_turns_about_its_centre_of_mass),
        cmocka_unit_test(a_kinematic_body_turns_about_its_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
