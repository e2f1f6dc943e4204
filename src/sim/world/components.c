/// Adding, reading and removing components.
#include "sim/world/check.h"
#include "sim/world/pools.h"
#include "sim/world/read_guard.h"

#include <string.h>

static jn_component_desc description(const jn_component *component) {
    jn_component_desc desc = {0};
    component->describe(&desc);
    return desc;
}

static const char *name_of(const jn_component *component) {
    return description(component).type->name;
}

static bool has(const jn_sim *sim, const jn_object_data *object, const jn_component *component) {
    return component == &jn_transform_component || jn_data_of(sim, object, component);
}

void *jn_require(jn_scene *scene, const jn_object_data *object, const jn_component *component) {
    void *data = jn_data_of(&scene->sim, object, component);
    if (!data) jn_fail(scene, JN_ERR_MISSING_COMPONENT, "it has no %s", name_of(component));
    return data;
}

bool jn_check_addition(jn_scene *scene, jn_object_data *object, const jn_component *component,
                       const void *value) {
    jn_component_desc desc = description(component);
    if (has(&scene->sim, object, component)) {
        return jn_fail(scene, JN_ERR_DUPLICATE_COMPONENT,
                       "it already has a %s; change that with jn_set", desc.type->name);
    }
    for (size_t i = 0; i < JN_LENGTH(desc.needs); i++) {
        if (!desc.needs[i] || has(&scene->sim, object, desc.needs[i])) continue;
        return jn_fail(scene, JN_ERR_MISSING_COMPONENT, "%s needs a %s; add that first",
                       desc.type->name, name_of(desc.needs[i]));
    }
    return !desc.built_in_ || desc.built_in_->check(scene, object, value);
}

void *jn_attach(jn_scene *scene, jn_object_data *object, const jn_component *component,
                const void *value) {
    jn_sim *sim = &scene->sim;
    uint32_t pool_index;
    if (!jn_check_addition(scene, object, component, value)) return NULL;
    if (!jn_open_pool(scene, component, &pool_index)) return NULL;

    jn_pool *pool = sim->pools.items[pool_index];
    jn_slot slot = jn_slot_of(object);
    bool has_room = JN_MAKE_ROOM(&sim->starting) &&
                    JN_RESERVE(&sim->ending, (size_t)sim->row_count + 1) &&
                    (slot < pool->row_of_slot.count || JN_RESIZE(&pool->row_of_slot, slot + 1));
    jn_row *row = has_room ? jn_chunks_push(&pool->rows) : NULL;
    if (!row) {
        jn_fail_memory(scene);
        return NULL;
    }
    row->owner = object->handle;
    row->serial = ++pool->last_serial;
    pool->row_of_slot.items[slot] = pool->rows.count;
    sim->row_count++;
    sim->starting.items[sim->starting.count++] = (jn_row_ref){pool_index, pool->rows.count - 1};

    void *data = memcpy(jn_row_data(row), value, pool->desc.type->size);
    const jn_built_in *built_in = pool->desc.built_in_;
    if (built_in && built_in->changed) built_in->changed(scene, object, data, NULL);
    return data;
}

static bool check_given(jn_scene *scene, const void *value) {
    if (value) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "the value is NULL");
}

void *jn_add_component(jn_scene *scene, jn_object object, const jn_component *component,
                       const void *value) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_add", object);
    if (!data || !check_given(scene, value)) return NULL;
    return jn_attach(scene, data, component, value);
}

void *jn_get_component(jn_scene *scene, jn_object object, const jn_component *component) {
    jn_object_data *owner = jn_begin_object_read(scene, "jn_get", object);
    if (!owner) return NULL;
    if (component == &jn_transform_component) return &owner->local;
    const jn_pool *pool = jn_pool_of(&scene->sim, component);
    const jn_row *row = jn_row_of(pool, jn_slot_of(owner));
    if (!row) return NULL;
    if (pool->desc.built_in_) return jn_row_data(row);
    return jn_guard_read(scene, jn_row_data(row), pool->desc.type, 1);
}

bool jn_assign(jn_scene *scene, jn_object_data *object, const jn_component *component,
               const void *value) {
    if (component == &jn_transform_component) {
        if (!jn_check_transform(scene, value)) return false;
        jn_set_local_transform(scene, object, value);
        return true;
    }
    void *data = jn_require(scene, object, component);
    if (!data) return false;
    const jn_component_desc *desc = &jn_pool_of(&scene->sim, component)->desc;
    const jn_built_in *built_in = desc->built_in_;
    if (!built_in) {
        memmove(data, value, desc->type->size);
        return true;
    }
    if (!built_in->check(scene, object, value)) return false;
    _Alignas(8) char before[JN_MAX_BUILT_IN_SIZE];
    memcpy(before, data, desc->type->size);
    memmove(data, value, desc->type->size);
    if (built_in->changed) built_in->changed(scene, object, data, before);
    return true;
}

bool jn_set_component(jn_scene *scene, jn_object object, const jn_component *component,
                      const void *value) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_set", object);
    if (!data || !check_given(scene, value)) return false;
    return jn_assign(scene, data, component, value);
}

bool jn_has_component(const jn_scene *scene, jn_object object, const jn_component *component) {
    const jn_object_data *data = jn_readable(&scene->sim, object);
    return data && has(&scene->sim, data, component);
}

static bool check_unneeded(jn_scene *scene, const jn_object_data *object,
                           const jn_component *component) {
    if (component == &jn_transform_component) {
        return jn_fail(scene, JN_ERR_MISSING_COMPONENT, "every object needs its Transform");
    }
    for (uint32_t i = 0; i < scene->sim.pools.count; i++) {
        const jn_pool *pool = scene->sim.pools.items[i];
        for (size_t need = 0; need < JN_LENGTH(pool->desc.needs); need++) {
            if (pool->desc.needs[need] != component) continue;
            if (!jn_row_of(pool, jn_slot_of(object))) continue;
            return jn_fail(scene, JN_ERR_MISSING_COMPONENT, "%s needs its %s; remove %s first",
                           pool->desc.type->name, name_of(component), pool->desc.type->name);
        }
    }
    return true;
}

void jn_remove_component(jn_scene *scene, jn_object object, const jn_component *component) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_remove", object);
    uint32_t pool_index;
    if (!data || !check_unneeded(scene, data, component) || !jn_require(scene, data, component) ||
        !jn_open_pool(scene, component, &pool_index)) {
        return;
    }
    jn_end_row(scene, data, pool_index);
    scene->sim.pools.items[pool_index]->row_of_slot.items[jn_slot_of(data)] = 0;
}

static jn_object next_object(const jn_sim *sim, const jn_object_data *after) {
    jn_slot slot = after ? after->newer : sim->oldest;
    while (slot && !jn_object_at(sim, slot)->alive)
        slot = jn_object_at(sim, slot)->newer;
    return slot ? jn_object_at(sim, slot)->handle : (jn_object){0};
}

/// The index after the object's row, even if the loop's body has just removed that component.
static uint32_t row_after(const jn_sim *sim, const jn_pool *pool, const jn_object_data *object) {
    jn_slot slot = jn_slot_of(object);
    if (jn_row_of(pool, slot)) return pool->row_of_slot.items[slot];
    for (uint32_t i = sim->ending.count; i-- > 0;) {
        jn_row_ref ref = sim->ending.items[i];
        if (sim->pools.items[ref.pool] != pool) continue;
        if (jn_same(jn_row_at(pool, ref.row)->owner, object->handle)) return ref.row + 1;
    }
    return pool->rows.count;
}

jn_object jn_next_with(const jn_scene *scene, const jn_component *component, jn_object after) {
    const jn_sim *sim = &scene->sim;
    const jn_object_data *last = jn_readable(sim, after);
    if (after.id && !last) return (jn_object){0};
    if (component == &jn_transform_component) return next_object(sim, last);
    const jn_pool *pool = jn_pool_of(sim, component);
    if (!pool) return (jn_object){0};
    for (uint32_t i = last ? row_after(sim, pool, last) : pool->first_present; i < pool->rows.count;
         i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (!row->ending) return row->owner;
    }
    return (jn_object){0};
}
