/// Replacing and destroying a geometry, which meshes and colliders may be using.
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

static bool uses(jn_shape shape, jn_geometry used, jn_geometry geometry) {
    return jn_uses_geometry(shape) && used.id == geometry.id;
}

static bool is_drawn_with(const jn_sim *sim, const jn_object_data *object, jn_geometry geometry) {
    const jn_mesh *mesh = jn_data_of(sim, object, &jn_mesh_component);
    return mesh && uses(mesh->shape, mesh->geometry, geometry);
}

/// The index of the body's next collider with that geometry, from `index` on; or their count.
static uint32_t next_collider(const jn_body *body, jn_geometry geometry, uint32_t index) {
    const jn_collider *colliders = jn_colliders_of(body);
    while (index < body->colliders.count &&
           !uses(colliders[index].shape, colliders[index].geometry, geometry)) {
        index++;
    }
    return index;
}

void jn_replace_geometry(jn_scene *scene, jn_geometry handle, jn_shared_geometry *geometry) {
    jn_sim *sim = &scene->sim;
    jn_release_geometry(jn_geometry_at(sim, handle));
    jn_geometry_slot_of(sim, handle)->geometry = geometry;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (is_drawn_with(sim, object, handle)) jn_note_new_look(sim, object);
        const jn_body *body = jn_body_of(sim, object);
        if (!body) continue;
        for (uint32_t i = next_collider(body, handle, 0); i < body->colliders.count;
             i = next_collider(body, handle, i + 1)) {
            jn_send_collider(scene, object, body, i);
        }
    }
}

static bool begin_geometry_change(jn_scene *scene, const char *call, jn_geometry geometry) {
    if (!jn_begin_change(scene, call) || !jn_check_geometry(scene, geometry)) return false;
    if (!jn_geometry_at(&scene->sim, geometry)->model) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE,
                   "this is a model's geometry, which stays as it is until the scene is switched");
}

bool jn_set_geometry_with(jn_scene *scene, jn_geometry geometry, const jn_geometry_desc *desc) {
    if (!begin_geometry_change(scene, "jn_set_geometry", geometry)) return false;
    jn_shared_geometry *replacement = jn_make_geometry(scene, desc);
    if (!replacement) return false;
    replacement->mesh.short_lived = true;
    jn_replace_geometry(scene, geometry, replacement);
    return true;
}

void jn_destroy_geometry(jn_scene *scene, jn_geometry geometry) {
    if (!begin_geometry_change(scene, "jn_destroy_geometry", geometry)) return;
    const jn_sim *sim = &scene->sim;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (!jn_living(sim, object->handle)) continue;
        const jn_body *body = jn_body_of(sim, object);
        bool collides = body && next_collider(body, geometry, 0) < body->colliders.count;
        if (!collides && !is_drawn_with(sim, object, geometry)) continue;
        jn_fail(scene, JN_ERR_BAD_VALUE,
                "the %s of object %u still uses the geometry; destroy or change that first",
                collides ? "collider" : "Mesh", object->handle.id);
        return;
    }
    jn_unregister_geometry(scene, geometry);
}
