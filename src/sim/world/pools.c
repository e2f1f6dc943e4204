#include "sim/world/pools.h"

#include "sim/world/check.h"

#include <stdlib.h>
#include <string.h>

/// Whether a list of names with spaces between them has this one.
static bool lists_name(const char *list, const char *name) {
    for (size_t size; *list; list += size + (list[size] == ' ')) {
        size = strcspn(list, " ");
        if (strncmp(list, name, size) == 0 && name[size] == 0) return true;
    }
    return false;
}

static uint32_t bits_of_looks(const jn_type *type, const char *looks) {
    if (!looks) return 0;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        if (lists_name(looks, "*") || lists_name(looks, type->fields[i].name)) bits |= 1U << i;
    }
    return bits;
}

bool jn_open_pool(jn_scene *scene, const jn_component *component, uint32_t *index) {
    jn_sim *sim = &scene->sim;
    for (*index = 0; *index < sim->pools.count; ++*index) {
        if (sim->pools.items[*index]->component == component) return true;
    }
    if (sim->pools.count == JN_MAX_COMPONENT_TYPES) {
        return jn_fail(scene, JN_ERR_LIMIT, "a scene may use %d types of component",
                       JN_MAX_COMPONENT_TYPES);
    }
    jn_pool *pool = calloc(1, sizeof *pool);
    if (!pool) return jn_fail_memory(scene);
    pool->component = component;
    component->describe(&pool->desc);
    const jn_built_in *built_in = pool->desc.built_in_;
    if (built_in) {
        pool->state = built_in->state;
        pool->looks = bits_of_looks(pool->desc.type, built_in->looks);
    }
    uint32_t size = pool->state ? pool->state->size : pool->desc.type->size;
    pool->rows.item_size = (uint32_t)sizeof(jn_row) + (size + 7) / 8 * 8;
    sim->pools.items[sim->pools.count++] = pool;
    return true;
}

void jn_end_row(jn_scene *scene, jn_object_data *object, uint32_t pool_index) {
    jn_sim *sim = &scene->sim;
    jn_pool *pool = sim->pools.items[pool_index];
    jn_row *row = jn_row_of(pool, jn_slot_of(object));
    if (!row || row->ending) return;
    row->ending = true;
    while (pool->first_present < pool->rows.count && jn_row_at(pool, pool->first_present)->ending)
        pool->first_present++;
    uint32_t row_index = pool->row_of_slot.items[jn_slot_of(object)] - 1;
    sim->ending.items[sim->ending.count++] = (jn_row_ref){pool_index, row_index};
    const jn_built_in *built_in = pool->desc.built_in_;
    if (built_in && built_in->detach) built_in->detach(scene, object, jn_row_data(row));
}

void jn_end_components(jn_scene *scene, jn_object_data *object) {
    for (uint32_t i = 0; i < scene->sim.pools.count; i++)
        jn_end_row(scene, object, i);
}

void jn_forget_components(jn_sim *sim, jn_slot slot) {
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        jn_pool *pool = sim->pools.items[i];
        if (slot < pool->row_of_slot.count) pool->row_of_slot.items[slot] = 0;
    }
}

static void release_row(const jn_pool *pool, jn_row *row) {
    if (row->owner.id && pool->state) jn_release_state(pool->state, jn_row_data(row));
    row->owner = (jn_object){0};
}

/// Compacts the pool. The order is kept, so the game cannot tell when this happens.
static void close_gaps(jn_pool *pool) {

    uint32_t kept = 0;

    for (uint32_t i = 0; i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (!row->owner.id) continue;
        pool->row_of_slot.items[jn_slot_in(row->owner.slot_)] = kept + 1;
        memmove(jn_row_at(pool, kept), row, pool->rows.item_size);

        kept++;
    }
    pool->rows.count = kept;

    pool->freed_rows = 0;
    pool->first_present = 0;
}

void jn_free_ended_rows(jn_sim *sim) {
    if (sim->ending.count == 0) return;
    for (uint32_t i = 0; i < sim->ending.count; i++) {
        jn_pool *pool = sim->pools.items[sim->ending.items[i].pool];
        release_row(pool, jn_row_at(pool, sim->ending.items[i].row));
        pool->freed_rows++;
    }
    sim->row_count -= sim->ending.count;
    sim->ending.count = 0;
    if (sim->starting.count > 0) return; // The waiting starts refer to rows by index.
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        jn_pool *pool = sim->pools.items[i];
        if (pool->freed_rows > pool->rows.count / 4) close_gaps(pool);
    }
}
