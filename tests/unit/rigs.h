/// What the tests of nodes and of clip layers share: models that are slow to arrive.
#ifndef TESTS_RIGS_H
#define TESTS_RIGS_H

#include "shelf.h"

static Shelf shelf;

static inline jn_scene *start_with_models(void) {
    shelve_example(&shelf, "walker.glb", "rigs/walker.glb")->delay = 3;
    shelve_example(&shelf, "yard.glb", "rigs/yard.glb")->delay = 3;
    jn_scene *scene = start_real(&empty_game);
    scene->host.files = shelf_port(&shelf);
    return scene;
}

static inline void finish_with_models(jn_scene *scene) {
    finish(scene);
    clear_shelf(&shelf);
}

static inline jn_object add_model(jn_scene *scene, const char *file) {
    jn_object object = jn_spawn(scene);
    jn_add(scene, object, jn_model, .asset = jn_load(scene, file));
    return object;
}

/// Takes a tick.
static inline jn_object add_loaded_model(jn_scene *scene, const char *file) {
    jn_object object = add_model(scene, file);
    jn_when_loaded(scene, object, NULL);
    run_ticks(scene, 1);
    return object;
}

static inline jn_node node_named(jn_scene *scene, jn_object object, const char *name) {
    return jn_get_node(scene, object, jn_find_node(scene, object, name));
}

static inline jn_vec3 place_of(jn_scene *scene, jn_object object, const char *name) {
    return node_named(scene, object, name).world.position;
}

#define assert_same_place(a, b) assert_near(jn_vec3_distance(a, b), 0, 1e-4)
#define assert_error(scene, part) assert_contains(jn_take_error(scene).message, part)

#endif
