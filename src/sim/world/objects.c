/// Spawning, destroying and the hierarchy.
#include "sim/world/check.h"
#include "sim/world/pools.h"

#include <string.h>

jn_spawn_desc jn_spawn_defaults(void) {
    return (jn_spawn_desc){JN_SPAWN_DEFAULTS};
}

static jn_slot skip_dead_siblings(const jn_sim *sim, jn_slot slot) {
    while (slot && !jn_object_at(sim, slot)->alive)
        slot = jn_object_at(sim, slot)->next_sibling;
    return slot;
}

/// The object, which has a parent, is about to stop being a living child of it.
static void leave_living_children(jn_sim *sim, const jn_object_data *object) {
    jn_object_data *parent = jn_object_at(sim, object->parent);
    if (parent->first_living_child != jn_slot_of(object)) return;
    parent->first_living_child = skip_dead_siblings(sim, object->next_sibling);
}

static void unlink_parent(jn_sim *sim, jn_object_data *object) {
    if (!object->parent) return;
    leave_living_children(sim, object);
    jn_object_data *parent = jn_object_at(sim, object->parent);
    jn_slot before = object->previous_sibling;
    jn_slot after = object->next_sibling;
    *(before ? &jn_object_at(sim, before)->next_sibling : &parent->first_child) = after;
    *(after ? &jn_object_at(sim, after)->previous_sibling : &parent->last_child) = before;
    object->parent = 0;
    object->previous_sibling = 0;
    object->next_sibling = 0;
}

void jn_link_parent(jn_sim *sim, jn_object_data *object, jn_slot parent_slot) {
    unlink_parent(sim, object);
    if (!parent_slot) return;
    jn_object_data *parent = jn_object_at(sim, parent_slot);
    jn_slot last = parent->last_child;
    *(last ? &jn_object_at(sim, last)->next_sibling : &parent->first_child) = jn_slot_of(object);
    parent->last_child = jn_slot_of(object);
    if (!parent->first_living_child) parent->first_living_child = jn_slot_of(object);
    object->parent = parent_slot;
    object->previous_sibling = last;
}

jn_object_data *jn_next_descendant(const jn_sim *sim, const jn_object_data *root,
                                   const jn_object_data *after) {
    if (after->first_child) return jn_object_at(sim, after->first_child);
    for (; after != root; after = jn_object_at(sim, after->parent)) {
        if (after->next_sibling) return jn_object_at(sim, after->next_sibling);
    }
    return NULL;
}

/// The generations from `ancestor` down to `object`; with NULL, from above the roots.
static uint32_t depth_below(const jn_sim *sim, const jn_object_data *ancestor,
                            const jn_object_data *object) {
    uint32_t depth = 0;
    for (; object && object != ancestor; depth++) {
        object = object->parent ? jn_object_at(sim, object->parent) : NULL;
    }
    return depth;
}

bool jn_check_depth(jn_scene *scene, const jn_object_data *parent, uint32_t levels) {
    if (depth_below(&scene->sim, NULL, parent) + levels <= JN_MAX_DEPTH) return true;
    return jn_fail(scene, JN_ERR_LIMIT, "a hierarchy may be %d objects deep", JN_MAX_DEPTH);
}

/// Makes sure that there is a free slot, and room in the indexes for one more object.
static bool reserve_slot(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    if (sim->last_id == INT32_MAX) return jn_fail(scene, JN_ERR_LIMIT, "the scene is out of ids");
    while (!sim->free_slot) {
        if (sim->objects.count > JN_MAX_OBJECTS) {
            return jn_fail(scene, JN_ERR_LIMIT, "a scene may hold %d objects", JN_MAX_OBJECTS);
        }
        if (!JN_RESIZE(&sim->changes, sim->objects.count / JN_BLOCK_SLOTS + 1))
            return jn_fail_memory(scene);
        if (!jn_chunks_push(&sim->objects)) return jn_fail_memory(scene);
        sim->free_slot = sim->objects.count - 1;
    }
    if (!JN_RESERVE(&sim->destroyed, sim->objects.count) || !jn_map_make_room(&sim->names))
        return jn_fail_memory(scene);
    return true;
}

static bool check_name(jn_scene *scene, const char *name) {
    if (strlen(name) < JN_NAME_SIZE) return true;
    return jn_fail(scene, JN_ERR_LIMIT, "the name \"%.60s\" is over %d bytes long", name,
                   JN_NAME_SIZE - 1);
}

jn_object jn_spawn_with(jn_scene *scene, const jn_spawn_desc *desc) {
    const jn_object none = {0};
    jn_sim *sim = &scene->sim;
    const char *name = desc->name ? desc->name : "";
    jn_transform local = {desc->position, desc->rotation, desc->scale};
    if (!jn_begin_change(scene, "jn_spawn") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_spawn_defaults") ||
        !check_name(scene, name) || !jn_check_transform(scene, &local)) {
        return none;
    }
    jn_object_data *parent = NULL;
    if (desc->parent.id) {
        parent = jn_check_alive(scene, "parent", desc->parent);
        if (!parent || !jn_check_depth(scene, parent, 1)) return none;
    }
    uint64_t tags = 0;
    if (!reserve_slot(scene) || !jn_open_tags(scene, desc->tags, &tags)) return none;

    jn_slot slot = sim->free_slot;
    jn_object_data *object = jn_object_at(sim, slot);
    sim->free_slot = object->newer;
    *object = (jn_object_data){
        .handle = {++sim->last_id, jn_stamp_slot(sim, slot)},
        .alive = true,
        .placed_tick = sim->tick,
        .older = sim->newest,
        .tags = tags,
    };
    memcpy(object->name.text, name, strlen(name) + 1);
    *(sim->newest ? &jn_object_at(sim, sim->newest)->newer : &sim->oldest) = slot;
    sim->newest = slot;
    jn_index_name(sim, object);
    jn_index_tags(sim, object);
    if (parent) jn_link_parent(sim, object, jn_slot_of(parent));
    jn_set_local_transform(scene, object, &local);
    return object->handle;
}

void jn_destroy(jn_scene *scene, jn_object object) {
    jn_sim *sim = &scene->sim;
    if (!jn_begin_change(scene, "jn_destroy")) return;
    jn_object_data *root = jn_begin_object_read(scene, "jn_destroy", object);
    for (jn_object_data *next = root; next; next = jn_next_descendant(sim, root, next)) {
        if (!next->alive) continue;
        jn_end_components(scene, next);
        next->alive = false;
        jn_unindex_name(sim, next);
        jn_unindex_tags(sim, next);
        if (next->parent) leave_living_children(sim, next);
        sim->destroyed.items[sim->destroyed.count++] = jn_slot_of(next);
    }
}

void jn_free_destroyed(jn_sim *sim) {
    for (uint32_t i = 0; i < sim->destroyed.count; i++) {
        unlink_parent(sim, jn_object_at(sim, sim->destroyed.items[i]));
    }
    for (uint32_t i = 0; i < sim->destroyed.count; i++) {
        jn_slot slot = sim->destroyed.items[i];
        jn_object_data *object = jn_object_at(sim, slot);
        jn_slot older = object->older;
        jn_slot newer = object->newer;
        *(older ? &jn_object_at(sim, older)->newer : &sim->oldest) = newer;
        *(newer ? &jn_object_at(sim, newer)->older : &sim->newest) = older;
        jn_forget_components(sim, slot);
        *object = (jn_object_data){.newer = sim->free_slot};
        sim->free_slot = slot;
    }
    sim->destroyed.count = 0;
}

bool jn_alive(const jn_scene *scene, jn_object object) {
    return jn_living(&scene->sim, object) != NULL;
}

static bool check_new_parent(jn_scene *scene, const jn_object_data *object,
                             const jn_object_data *parent) {
    const jn_sim *sim = &scene->sim;
    uint32_t levels = 0;
    for (const jn_object_data *next = object; next; next = jn_next_descendant(sim, object, next)) {
        if (next == parent) {
            return jn_fail(scene, JN_ERR_PARENT_CYCLE,
                           "the parent, object %u, is this object or one of its descendants",
                           parent->handle.id);
        }
        uint32_t depth = depth_below(sim, object, next) + 1;
        if (depth > levels) levels = depth;
    }
    return jn_check_depth(scene, parent, levels);
}

void jn_set_parent(jn_scene *scene, jn_object object, jn_object parent) {
    jn_object_data *child = jn_begin_object_change(scene, "jn_set_parent", object);
    if (!child) return;
    if (parent.id == 0) {
        jn_link_parent(&scene->sim, child, 0);
        child->local = child->world;
        return;
    }
    jn_object_data *adopter = jn_check_alive(scene, "parent", parent);
    if (!adopter || !check_new_parent(scene, child, adopter)) return;
    jn_link_parent(&scene->sim, child, jn_slot_of(adopter));
    child->local = jn_relative(&adopter->world, &child->world);
}

jn_object jn_parent(jn_scene *scene, jn_object object) {
    const jn_object_data *child = jn_begin_object_read(scene, "jn_parent", object);
    if (!child || !child->parent) return (jn_object){0};
    return jn_object_at(&scene->sim, child->parent)->handle;
}

static jn_object handle_in(const jn_sim *sim, jn_slot slot) {
    return slot ? jn_object_at(sim, slot)->handle : (jn_object){0};
}

jn_object jn_first_child(jn_scene *scene, jn_object object) {
    const jn_object_data *parent = jn_begin_object_read(scene, "jn_first_child", object);
    return handle_in(&scene->sim, parent ? parent->first_living_child : 0);
}

jn_object jn_next_sibling(jn_scene *scene, jn_object object) {
    const jn_object_data *child = jn_begin_object_read(scene, "jn_next_sibling", object);
    return handle_in(&scene->sim, skip_dead_siblings(&scene->sim, child ? child->next_sibling : 0));
}
