/// How components are visited, copied and freed.
#include "sim/world/pools.h"

#include <stdlib.h>

void jn_visit_component(jn_visitor *visitor, const jn_pool *pool, const jn_row *row) {
    const jn_type *type = pool->desc.type;
    jn_begin_named_group(visitor, type->name, JN_GROUP_STRUCT);
    jn_visit_fields(visitor, type, jn_row_data(row), visitor->hashing ? pool->looks : 0);
    if (pool->state) jn_visit_state(visitor, pool->state, jn_row_data(row));
    visitor->end(visitor);
}

/// The components themselves are visited with their objects. This is the order in which they run.
static void visit_order(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_pools *pools = member;
    visitor->begin(visitor, "order", JN_GROUP_STRUCT);
    for (uint32_t i = 0; i < pools->count; i++) {
        const jn_pool *pool = pools->items[i];
        jn_begin_named_group(visitor, pool->desc.type->name, JN_GROUP_LIST);
        for (uint32_t index = 0; index < pool->rows.count; index++) {
            const jn_row *row = jn_row_at(pool, index);
            if (!row->ending) jn_visit(visitor, NULL, JN_TYPE(jn_object), &row->owner);
        }
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

/// The members to go through, in each row, for memory of their own. Most pools have none.
static jn_state_table members_with_memory(const jn_pool *pool) {
    return pool->state ? jn_trim_to_memory(pool->state) : (jn_state_table){0};
}

static bool unshare_pool(jn_pool *pool) {
    jn_chunks shared_rows = pool->rows;
    bool whole = jn_chunks_copy(&pool->rows, &shared_rows);
    whole &= jn_unshare_list(&pool->row_of_slot.any, sizeof(uint32_t));
    const jn_state_table owners = members_with_memory(pool);
    for (uint32_t i = 0; owners.count > 0 && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (row->owner.id) whole &= jn_unshare_state(&owners, jn_row_data(row));
    }
    return whole;
}

static bool unshare_pools(void *member) {
    jn_pools *pools = member;
    bool whole = true;
    for (uint32_t i = 0; i < pools->count; i++) {
        jn_pool *copy = malloc(sizeof *copy);
        if (copy) *copy = *pools->items[i];
        if (!copy || !unshare_pool(copy)) whole = false;
        pools->items[i] = copy;
    }
    return whole;
}

static void free_pool(jn_pool *pool) {
    const jn_state_table owners = members_with_memory(pool);
    for (uint32_t i = 0; owners.count > 0 && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (row->owner.id) jn_release_state(&owners, jn_row_data(row));
    }
    jn_chunks_free(&pool->rows);
    JN_FREE(&pool->row_of_slot);
    free(pool);
}

static void release_pools(void *member) {
    jn_pools *pools = member;
    for (uint32_t i = 0; i < pools->count; i++) {
        if (pools->items[i]) free_pool(pools->items[i]);
    }
}

static size_t pools_bytes(const void *member) {
    const jn_pools *pools = member;
    size_t bytes = 0;
    for (uint32_t i = 0; i < pools->count; i++) {
        const jn_pool *pool = pools->items[i];
        bytes += (size_t)pool->rows.count * pool->rows.item_size;
        bytes += pool->row_of_slot.any.capacity * sizeof(uint32_t);
        const jn_state_table owners = members_with_memory(pool);
        for (uint32_t index = 0; owners.count > 0 && index < pool->rows.count; index++) {
            const jn_row *row = jn_row_at(pool, index);
            if (row->owner.id) bytes += jn_state_heap_bytes(&owners, jn_row_data(row));
        }
    }
    return bytes;
}

const jn_member_ops jn_pools_ops = {visit_order, unshare_pools, release_pools, pools_bytes};

/// There are some between ticks only if a test has added or removed components.
static void visit_row_refs(jn_visitor *visitor, const char *name, const void *member) {
    const jn_row_refs *refs = member;
    if (refs->count == 0) return;
    jn_begin_named_group(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < refs->count; i++) {
        const jn_pool *pool = visitor->scene->sim.pools.items[refs->items[i].pool];
        const jn_row *row = jn_row_at(pool, refs->items[i].row);
        visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
        jn_visit(visitor, "object", JN_TYPE(jn_object), &row->owner);
        if (row->owner.id) jn_visit_component(visitor, pool, row);
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

static bool unshare_row_refs(void *member) {
    return jn_unshare_list(member, sizeof(jn_row_ref));
}

static void release_row_refs(void *member) {
    jn_array_free(member);
}

static size_t row_refs_bytes(const void *member) {
    return ((const jn_array *)member)->capacity * sizeof(jn_row_ref);
}

const jn_member_ops jn_row_refs_ops = {visit_row_refs, unshare_row_refs, release_row_refs,
                                       row_refs_bytes};
