/// A built-in component with private state and a subsystem, made as docs/architecture.md says, with
/// no change to any file of the engine.
#include "support.h"

#include "sim/state/dump.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"
#include "sim/world/subsystem.h"

typedef struct jn_sail {
    float area;
    jn_color color;
} jn_sail;
JN_BUILT_IN_(jn_sail);

JN_DESCRIBE_BUILT_IN(jn_sail, "Sail", (float, area), (jn_color, color));

JN_STATE(Sail, JN_PUBLIC(jn_sail), JN_HASHED(float, strain));
JN_STATE(Wind, JN_HASHED_LIST(float, gusts));

static void blow(jn_scene *scene);
static const jn_subsystem wind = {.name = "wind", .state = JN_TABLE(Wind), .before_updates = blow};

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_sail *sail = value;
    if (!jn_check_range(scene, "area", sail->area, 0, 1000)) return false;
    return jn_use_subsystem(scene, &wind) != NULL;
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {.state = JN_TABLE(Sail), .looks = "color", .check = check};
    desc->type = JN_TYPE(jn_sail);
    desc->built_in_ = &built_in;
}
const jn_component jn_sail_component = {describe};

static void blow(jn_scene *scene) {
    Wind *state = jn_find_subsystem(&scene->sim, &wind);
    float gust = jn_random(scene);
    assert_true(JN_PUSH(&state->gusts, gust));
    JN_EACH (scene, jn_sail, object) {
        Sail *sail = jn_get_component(scene, object, &jn_sail_component);
        sail->strain += gust * sail->fields.area;
    }
}

TEST(its_state_is_snapshotted_hashed_dumped_and_freed_with_no_code_for_that) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object boat = jn_spawn(scene);
    jn_add(scene, boat, jn_sail, .area = 2);
    run_ticks(scene, 3);
    jn_snapshot *snapshot = jn_create_snapshot(scene);
    uint64_t hash = jn_hash(scene);

    Sail *sail = jn_get_component(scene, boat, &jn_sail_component);
    sail->fields.color.r = 1;
    assert_int_equal(jn_hash(scene), hash);
    sail->strain++;
    assert_int_not_equal(jn_hash(scene), hash);
    assert_true(jn_restore(scene, snapshot));
    ((Wind *)jn_find_subsystem(&scene->sim, &wind))->gusts.items[2]++;
    assert_int_not_equal(jn_hash(scene), hash);
    assert_true(jn_restore(scene, snapshot));
    assert_int_equal(jn_hash(scene), hash);

    jn_string fields = {0};
    jn_append_fields(&fields, scene);
    assert_contains(jn_string_text(&fields), "\tSail.strain\t");
    assert_contains(jn_string_text(&fields), "the scene\tgusts[2]\t");
    jn_string_free(&fields);

    jn_switch_scene(scene, "two", 1);
    run_ticks(scene, 1);
    assert_null(jn_find_subsystem(&scene->sim, &wind));
    jn_destroy_snapshot(snapshot);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_state_is_snapshotted_hashed_dumped_and_freed_with_no_code_for_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
