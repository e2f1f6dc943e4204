/// The indexes behind finding objects, held against a plain scan.
#include "support.h"

enum { KNOWN = 200 };

JN_STRUCT(Marker, (int, unused));
JN_COMPONENT(Marker);

static const char *const words[] = {"red", "green", "blue"};

static uint32_t roll(uint32_t *state, uint32_t sides) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 12) % sides;
}

static void change_something(jn_scene *scene, jn_object known[KNOWN], uint32_t *state) {
    jn_object *object = &known[roll(state, KNOWN)];
    jn_object other = known[roll(state, 8)];
    const char *word = words[roll(state, 3)];
    const char *tags = roll(state, 2) ? word : "red blue";
    uint32_t kind = roll(state, 8);
    if (!jn_alive(scene, *object)) {
        *object = jn_spawn(scene, .name = kind ? word : "", .tags = tags);
    } else if (kind == 0) {
        jn_destroy(scene, *object);
    } else if (kind == 1) {
        jn_destroy(scene, jn_find_tagged(scene, word));
    } else if (kind == 2) {
        jn_add_tag(scene, *object, word);
    } else if (kind == 3) {
        jn_remove_tag(scene, *object, word);
    } else if (kind == 4) {
        jn_set_parent(scene, *object, other);
    } else if (kind == 5) {
        jn_remove(scene, jn_find_with(scene, Marker), Marker);
    } else {
        jn_add(scene, *object, Marker);
    }
    jn_take_error(scene); // Many of these are refused.
}

static void assert_as_scanned(jn_scene *scene, const char *word) {
    jn_object named = {0};
    jn_object tagged = jn_find_tagged(scene, word);
    JN_EACH (scene, jn_transform, object) {
        if (!named.id && strcmp(jn_name(scene, object), word) == 0) named = object;
        if (!jn_has_tag(scene, object, word)) continue;
        assert_int_equal(tagged.id, object.id);
        tagged = jn_next_tagged(scene, word, tagged);
    }
    assert_int_equal(tagged.id, 0);
    assert_int_equal(jn_find(scene, word).id, named.id);
}

static void assert_counts_agree(jn_scene *scene) {
    int markers = 0;
    int children = 0;
    JN_EACH (scene, jn_transform, object) {
        markers += jn_has(scene, object, Marker);
        children += jn_parent(scene, object).id != 0;
        for (jn_object child = jn_first_child(scene, object); child.id;
             child = jn_next_sibling(scene, child))
            children -= jn_alive(scene, child) ? 1 : KNOWN;
    }
    JN_EACH (scene, Marker, object)
        markers--;
    assert_int_equal(markers, 0);
    assert_int_equal(children, 0);
}

TEST(names_tags_components_and_children_are_found_as_a_scan_finds_them) {
    jn_scene *scene = start_fake(&empty_game);
    jn_object known[KNOWN] = {0};
    uint32_t state = 1;
    for (int step = 1; step <= 6000; step++) {
        change_something(scene, known, &state);
        assert_as_scanned(scene, step % 4 == 3 ? "" : words[step % 4]);
        if (step % 5 == 0) assert_counts_agree(scene);
        if (step % 70 == 0) run_ticks(scene, 1);
        if (step % 450 != 0) continue;
        jn_snapshot *snapshot = jn_create_snapshot(scene);
        jn_destroy(scene, jn_find(scene, "red"));
        assert_true(jn_restore(scene, snapshot));
        jn_destroy_snapshot(snapshot);
    }
    assert_true(jn_find(scene, "green").id > KNOWN);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_tags_components_and_children_are_found_as_a_scan_finds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
