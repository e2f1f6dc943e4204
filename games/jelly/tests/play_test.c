/// Level 1 on Rapier.
#include <jounce/test.h>

#include "play/play.h"

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static void finish(jn_scene *scene) {
    jn_test_draw(scene);
    assert_string_equal(jn_take_error(scene).message, "");
    jn_test_stop(scene);
}

static int count_drops(jn_scene *scene) {
    int count = 0;
    JN_EACH (scene, Trigger, object)
        count += jn_get(scene, object, Trigger)->kind == TRIGGER_DROP;
    return count;
}

static void visit(jn_scene *scene, jn_object object) {
    jn_vec3 position = jn_position(scene, object);
    position.y += 0.3f;
    jn_teleport(scene, director_of(scene)->cube, position);
    jn_test_advance(scene, 2 * JN_DT);
}

/// With mass 6, and then on the spikes.
static jn_scene *start_hit(void) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    while (director_of(scene)->drops.mass < 6)
        visit(scene, jn_find(scene, "drop"));
    visit(scene, jn_find(scene, "spikes"));
    assert_int_equal(director_of(scene)->drops.mass, 3);
    return scene;
}

TEST(a_press_shows_on_its_own_tick) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    jn_object cube = director_of(scene)->cube;
    jn_test_advance(scene, 0.5f);
    jn_vec3 before = jn_position(scene, cube);
    jn_test_hold(scene, "move_y", 1);
    jn_test_tap(scene, "jump");
    jn_test_advance(scene, JN_DT);
    assert_true(jn_position(scene, cube).y > before.y + 0.1f);
    assert_true(jn_position(scene, cube).z < before.z);
    finish(scene);
}

TEST(shed_drops_fly_as_bodies_and_can_be_caught_again) {
    jn_scene *scene = start_hit();
    jn_object cube = director_of(scene)->cube;
    assert_true(jn_velocity(scene, cube).y > 0);
    jn_test_advance(scene, 0.3f);
    assert_int_equal(director_of(scene)->drops.mass, 3);
    jn_teleport(scene, cube, (jn_vec3){0, 1, 2});
    jn_test_advance(scene, 1);
    jn_object drop = jn_find_with(scene, Stray);
    assert_true(jn_vec3_distance(jn_position(scene, drop),
                                 jn_position(scene, jn_find(scene, "spikes"))) > 1.5f);
    visit(scene, drop);
    assert_int_equal(director_of(scene)->drops.mass, 4);
    finish(scene);
}

TEST(drops_that_fall_or_lie_too_long_come_back_at_the_checkpoint) {
    jn_scene *scene = start_hit();
    int in_world = count_drops(scene);
    jn_vec3 checkpoint = director_of(scene)->progress.respawn_point;
    jn_teleport(scene, director_of(scene)->cube, (jn_vec3){-4, 1, -6});
    jn_teleport(scene, jn_find_with(scene, Stray), (jn_vec3){500, 0, 0});
    jn_object near[8];
    jn_test_advance(scene, 2);
    assert_int_equal(jn_overlap(scene, near, 8, .origin = checkpoint, .size = {4, 3, 4},
                                .mask = LAYER_TRIGGER, .sensors = true),
                     2);
    jn_test_advance(scene, DROP_LIFE_SECONDS);
    // The start's sign is there too.
    assert_int_equal(jn_overlap(scene, near, 8, .origin = checkpoint, .size = {4, 3, 4},
                                .mask = LAYER_TRIGGER, .sensors = true),
                     4);
    JN_EACH (scene, Stray, drop)
        assert_int_equal(jn_get(scene, drop, Stray)->kind, STRAY_WAITING);
    assert_int_equal(count_drops(scene), in_world);
    finish(scene);
}

static bool has_respawned(jn_scene *scene) {
    return director_of(scene)->progress.respawns > 0;
}

static void assert_rescued_from(jn_vec3 place, Trouble trouble) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    jn_object cube = director_of(scene)->cube;
    jn_object checkpoint = jn_find(scene, "checkpoint");
    visit(scene, checkpoint);
    jn_add_collider(scene, jn_spawn(scene, .position = {-200, 0, 0}), .size = {60, 60, 60});
    jn_teleport(scene, cube, place);
    assert_true(jn_test_advance_until(scene, has_respawned, 2));
    assert_int_equal(director_of(scene)->watchdog.last_trouble, trouble);
    jn_test_advance(scene, 0.2f);
    assert_true(jn_grounded(scene, cube));
    assert_true(jn_vec3_distance(jn_position(scene, cube), jn_position(scene, checkpoint)) < 0.5f);
    finish(scene);
}

TEST(the_watchdog_rescues_a_fallen_or_buried_cube) {
    assert_rescued_from((jn_vec3){100, 0, 0}, FELL);
    assert_rescued_from((jn_vec3){-200, 0, 0}, TRAPPED);
}

TEST(a_tree_blocks_the_camera_with_its_crown_and_the_cube_with_its_trunk_alone) {
    jn_scene *scene = jn_test_start(jn_main_game, .scene = "level-1");
    jn_object tree = jn_find(scene, "tree");
    jn_vec3 beside = jn_vec3_add(jn_position(scene, tree), (jn_vec3){1, 5, 0});
    uint32_t blockers = jn_get(scene, jn_find(scene, "camera"), jn_camera)->blockers;
    assert_true(jn_same(jn_cast_ray(scene, .origin = beside, .mask = blockers).object, tree));
    jn_teleport(scene, director_of(scene)->cube, beside);
    jn_test_advance(scene, 1);
    assert_true(feet_of(scene, director_of(scene)->cube).y < 0.1f);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_shows_on_its_own_tick),
        cmocka_unit_test(shed_drops_fly_as_bodies_and_can_be_caught_again),
        cmocka_unit_test(drops_that_fall_or_lie_too_long_come_back_at_the_checkpoint),
        cmocka_unit_test(the_watchdog_rescues_a_fallen_or_buried_cube),
        cmocka_unit_test(a_tree_blocks_the_camera_with_its_crown_and_the_cube_with_its_trunk_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
