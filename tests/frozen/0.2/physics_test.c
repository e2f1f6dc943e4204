/// A game with terrain that changes, as written for 0.2. Never edit this to make a change pass.
#include <jounce/test.h>

#include <cmocka.h>

JN_STRUCT(Log, (int32_t, touching), (float, impulse), (uint32_t, own), (uint32_t, other));

static void log_contact(jn_scene *scene, jn_object self, Log *log, const jn_contact *contact) {
    (void)scene, (void)self;
    log->touching += contact->began ? 1 : -1;
    if (contact->began)
        *log = (Log){log->touching, contact->impulse, contact->collider, contact->other_collider};
}
JN_COMPONENT(Log, .on_contact = log_contact, .destroyed_contacts = true);

static const jn_game game = {.name = "terrain", .scenes = JN_SCENES({.name = "empty"})};

static void a_ball_lands_on_ground_that_was_raised(void **state) {
    (void)state;
    const float low[6] = {0};
    const float high[6] = {1, 1, 1, 1, 1, 1};
    jn_scene *scene = jn_test_start(&game);
    jn_geometry field =
        jn_create_geometry(scene, .heights = low, .columns = 3, .rows = 2, .spacing = 4);
    jn_object ground = jn_spawn(scene);
    jn_add_solid(scene, ground, .shape = JN_TRIANGLES, .geometry = field);
    assert_true(
        jn_set_geometry(scene, field, .heights = high, .columns = 3, .rows = 2, .spacing = 4));
    jn_hit hit = jn_cast_ray(scene, .origin = {1, 5, 1});
    assert_true(hit.collider == 0 && jn_abs(hit.distance - 4) < 1e-3f);

    jn_object ball = jn_spawn(scene, .position = {1, 3, 1});
    jn_add(scene, ball, jn_rigid_body, .mass_offset = {0, -0.25f, 0});
    jn_add_collider(scene, ball, .shape = JN_SPHERE);
    jn_add(scene, ball, Log);
    jn_test_advance(scene, 2);
    const Log *log = jn_get(scene, ball, Log);
    assert_true(log->touching == 1 && log->impulse > 5 && log->own == 0 && log->other == 0);
    assert_true(jn_abs(jn_center_of_mass(scene, ball).y - 1.25f) < 0.01f);
    assert_true(jn_vec3_length(jn_velocity_at(scene, ball, hit.point)) < 0.1f);

    jn_destroy(scene, ground);
    jn_destroy_geometry(scene, field);
    jn_test_advance(scene, JN_DT);
    assert_int_equal(jn_get(scene, ball, Log)->touching, 0);
    assert_int_equal(jn_take_error(scene).code, JN_OK);
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ball_lands_on_ground_that_was_raised)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
