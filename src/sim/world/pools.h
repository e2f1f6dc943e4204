/// Component storage, and how the built-in components plug into it.
#ifndef JN_SIM_POOLS_H
#define JN_SIM_POOLS_H

#include "sim/world/objects.h"

/// What a built-in component has beyond a game's own. Only `check` is required.
typedef struct jn_built_in {
    /// For a component with private state: a `JN_STATE` that begins with the public struct.
    const jn_state_table *state;
    /// The public fields that are only for looks, and so are not hashed: names with spaces between
    /// them, or "*" for all.
    const char *looks;
    /// Reports and refuses a bad value, before it is added or set.
    bool (*check)(jn_scene *scene, jn_object_data *object, const void *value);
    /// The public struct has been written. `before` is its old value, or NULL if it is new.
    void (*changed)(jn_scene *scene, jn_object_data *object, void *data, const void *before);
    /// The component, or its object, has just been removed.
    void (*detach)(jn_scene *scene, jn_object_data *object, void *data);
    /// Optional: how the component is drawn or heard. The view defines the table, and the
    /// simulation cannot look inside. Naming it here links its code into just the games that use
    /// the component.
    const struct jn_presenter *presenter;
} jn_built_in;

/// The field table of a built-in's public struct, under the name that dumps and replays use.
#define JN_DESCRIBE_BUILT_IN(Type, name, ...)                                                    \
    _Static_assert(sizeof(Type) <= JN_MAX_BUILT_IN_SIZE,                                         \
                   "jn_set keeps the old value on the stack");                                   \
    static const jn_field jn_fields_of_##Type[] = {JN_MAP_(JN_FIELD_, Type, __VA_ARGS__)};       \
    static const jn_type jn_type_of_##Type = {                                                   \
        name, JN_KIND_STRUCT, sizeof(Type), JN_LENGTH(jn_fields_of_##Type), jn_fields_of_##Type, \
        NULL}

/// The most bytes in a built-in's public struct.
enum { JN_MAX_BUILT_IN_SIZE = 256 };

static inline jn_row *jn_row_at(const jn_pool *pool, uint32_t index) {
    return jn_chunks_at(&pool->rows, index);
}

static inline void *jn_row_data(const jn_row *row) {
    return (void *)(row + 1);
}

/// Whether callbacks and frames should see the component.
static inline bool jn_row_is_active(const jn_row *row) {
    return row->started && !row->ending;
}

/// NULL if the scene has not used that component.
static inline jn_pool *jn_pool_of(const jn_sim *sim, const jn_component *component) {
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        if (sim->pools.items[i]->component == component) return sim->pools.items[i];
    }
    return NULL;
}

/// NULL if the object has no row in the pool, or if `pool` is NULL.
static inline jn_row *jn_row_of(const jn_pool *pool, jn_slot slot) {
    if (!pool || slot >= pool->row_of_slot.count || !pool->row_of_slot.items[slot]) return NULL;
    return jn_row_at(pool, pool->row_of_slot.items[slot] - 1);
}

static inline void *jn_data_of(const jn_sim *sim, const jn_object_data *object,
                               const jn_component *component) {
    const jn_row *row = jn_row_of(jn_pool_of(sim, component), jn_slot_of(object));
    return row ? jn_row_data(row) : NULL;
}

/// Finds or makes a component's pool, and gives its index.
bool jn_open_pool(jn_scene *scene, const jn_component *component, uint32_t *index);
/// Whether `jn_attach` would accept the component.
bool jn_check_addition(jn_scene *scene, jn_object_data *object, const jn_component *component,
                       const void *value);
/// Adds a component to a living object, within a public call.
void *jn_attach(jn_scene *scene, jn_object_data *object, const jn_component *component,
                const void *value);
/// Sets a component of a living object, within a public call.
bool jn_assign(jn_scene *scene, jn_object_data *object, const jn_component *component,
               const void *value);
/// As `jn_data_of`, but reports a missing component.
void *jn_require(jn_scene *scene, const jn_object_data *object, const jn_component *component);

/// Queues the `on_remove` of one component, or of all that an object has.
void jn_end_row(jn_scene *scene, jn_object_data *object, uint32_t pool_index);
void jn_end_components(jn_scene *scene, jn_object_data *object);
/// Frees the rows that have ended, and closes the gaps once there are many.
void jn_free_ended_rows(jn_sim *sim);
void jn_forget_components(jn_sim *sim, jn_slot slot);

/// As a group with the name of its type.
void jn_visit_component(jn_visitor *visitor, const jn_pool *pool, const jn_row *row);

#endif
