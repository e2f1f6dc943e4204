#include "sim/state/visit.h"

void jn_visit_object(jn_visitor *visitor, const jn_scene *scene, const jn_object_data *object) {
    visitor->scene = scene;
    jn_visit_state(visitor, JN_TABLE(jn_object_data), object);
}

void jn_visit_scene_state(jn_visitor *visitor, const jn_scene *scene) {
    _Static_assert(offsetof(jn_sim, objects) + sizeof(jn_chunks) == sizeof(jn_sim),
                   "the objects come last");
    jn_state_table all_but_objects = *JN_TABLE(jn_sim);
    all_but_objects.count--;
    visitor->scene = scene;
    jn_visit_state(visitor, &all_but_objects, &scene->sim);
}

void jn_visit_scene(jn_visitor *visitor, const jn_scene *scene) {
    visitor->scene = scene;
    jn_visit_state(visitor, JN_TABLE(jn_sim), &scene->sim);
}
