#include "play/play.h"

JN_COMPONENT(EventQueue, .needs = {&Director_component});

void announce(jn_scene *scene, EventKind kind, jn_vec3 position) {
    jn_object object = jn_find_with(scene, Director);
    Director *director = jn_get(scene, object, Director);
    director->announced[kind]++;

    EventQueue *queue = jn_get(scene, object, EventQueue);
    if (!queue) queue = jn_add(scene, object, EventQueue);
    if (!queue || queue->count == MAX_QUEUED_EVENTS) return;
    queue->events[queue->count++] = (Event){(int32_t)kind, position, director->drops.mass};
}
