/// Turns touches between colliders into contacts between objects.
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

#include <stdlib.h>

/// Ids stay below 2^31, which leaves a bit to tell sensors from solids.
static uint64_t key_of(const jn_physics_touch *touch) {
    return ((uint64_t)touch->first.id << 33) | ((uint64_t)touch->second.id << 1) | touch->sensor;
}

static jn_physics_touch older_first(jn_physics_touch touch) {
    if (touch.first.id < touch.second.id) return touch;
    jn_object older = touch.second;
    touch.second = touch.first;
    touch.first = older;
    uint32_t collider = touch.second_collider;
    touch.second_collider = touch.first_collider;
    touch.first_collider = collider;
    touch.normal = jn_vec3_scale(touch.normal, -1);
    return touch;
}

static bool has_contact_callback(const jn_sim *sim, jn_object object) {
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        if (pool->desc.on_contact && jn_row_of(pool, jn_slot_in(object.slot_))) return true;
    }
    return false;
}

/// Counts each pair's touching colliders, and queues a contact for the first and for the last.
static void count_touches(jn_scene *scene, const jn_physics_touch *touches, uint32_t count,
                          bool began) {
    jn_sim *sim = &scene->sim;
    jn_physics *physics = jn_physics_of(sim);
    for (uint32_t i = 0; i < count; i++) {
        if (touches[i].began != began) continue;
        jn_physics_touch touch = older_first(touches[i]);
        uint32_t before = jn_map_get(&physics->touching, key_of(&touch));
        if (!began && before == 0) continue;
        uint32_t after = began ? before + 1 : before - 1;
        if (!jn_map_set(&physics->touching, key_of(&touch), after)) jn_fail_memory(scene);
        if (before > 0 && after > 0) continue;
        scene->sim.contacts_begun += began;
        if (!has_contact_callback(sim, touch.first) && !has_contact_callback(sim, touch.second))
            continue;
        if (!JN_PUSH(&physics->events, touch)) jn_fail_memory(scene);
    }
}

static int compare_touches(const void *first, const void *second) {
    const jn_physics_touch *a = first;
    const jn_physics_touch *b = second;
    if (key_of(a) != key_of(b)) return key_of(a) < key_of(b) ? -1 : 1;
    return (int)b->began - (int)a->began;
}

/// To the port a character stands still and has no end of mass, so its share of an impact is added
/// here.
static void add_character(const jn_sim *sim, jn_object object, jn_vec3 towards,
                          jn_physics_touch *touch) {
    const jn_object_data *data = jn_living(sim, object);
    const jn_body *body = data ? jn_body_of(sim, data) : NULL;
    if (!body || !body->is_character) return;
    touch->speed += jn_max(jn_vec3_dot(body->approach, towards), 0);
    touch->inverse_mass += 1 / body->fields.mass;
}

static float impulse_of(const jn_physics_touch *touch) {
    if (touch->inverse_mass <= 0) return 0;
    return jn_min((1 + touch->bounce) * touch->speed / touch->inverse_mass, JN_MAX_FORCE);
}

static void send_contact(jn_scene *scene, jn_object self, const jn_contact *contact) {
    const jn_sim *sim = &scene->sim;
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        if (!pool->desc.on_contact) continue;
        if (!jn_living(sim, self)) return;
        if (!pool->desc.destroyed_contacts && !jn_living(sim, contact->other)) continue;
        const jn_row *row = jn_row_of(pool, jn_slot_in(self.slot_));
        if (row && jn_row_is_active(row)) {
            scene->running = self;
            pool->desc.on_contact(scene, self, jn_row_data(row), contact);
        }
    }
}

void jn_deliver_contacts(jn_scene *scene, const jn_physics_touch *touches, uint32_t count) {
    jn_physics *physics = jn_physics_of(&scene->sim);
    // Beginnings are counted first, so a collider that is replaced by another never seems to leave.
    count_touches(scene, touches, count, true);
    count_touches(scene, touches, count, false);
    if (physics->events.count == 0) return;
    qsort(physics->events.items, physics->events.count, sizeof *physics->events.items,
          compare_touches);

    for (uint32_t i = 0; i < physics->events.count; i++) {
        jn_physics_touch *touch = &physics->events.items[i];
        jn_vec3 backwards = jn_vec3_scale(touch->normal, -1);
        add_character(&scene->sim, touch->first, touch->normal, touch);
        add_character(&scene->sim, touch->second, backwards, touch);
        jn_contact contact = {
            .other = touch->second,
            .began = touch->began,
            .sensor = touch->sensor,
            .point = touch->point,
            .normal = backwards,
            .speed = touch->speed,
            .impulse = impulse_of(touch),
            .collider = touch->first_collider,
            .other_collider = touch->second_collider,
        };
        send_contact(scene, touch->first, &contact);
        contact.other = touch->first;
        contact.normal = touch->normal;
        contact.collider = touch->second_collider;
        contact.other_collider = touch->first_collider;
        send_contact(scene, touch->second, &contact);
    }
    physics->events.count = 0;
}
