#include "sim/world/state.h"

static void *member_of(const void *state, const jn_member *member) {
    return (char *)state + member->offset;
}

static bool has_own_memory_ops(const jn_member *member) {
    return member->ops && member->ops->unshare;
}

void jn_visit_state(jn_visitor *visitor, const jn_state_table *table, const void *state) {
    for (const jn_member *member = table->members; member < table->members + table->count;
         member++) {
        const void *data = member_of(state, member);
        if (member->ops) {
            member->ops->visit(visitor, member->name, data);
        } else if (member->type && member->item_size) {
            const jn_array *list = data;
            jn_visit_list(visitor, member->name, member->type, list->items, list->count);
        } else if (member->type) {
            jn_visit(visitor, member->name, member->type, data);
        }
    }
}

bool jn_unshare_list(jn_array *list, size_t item_size) {
    jn_array shared = *list;
    *list = (jn_array){0};
    if (!jn_array_reserve(list, item_size, shared.capacity)) return false;
    if (shared.count > 0) memcpy(list->items, shared.items, shared.count * item_size);
    list->count = shared.count;
    return true;
}

bool jn_unshare_state(const jn_state_table *table, void *state) {
    // Every member is attempted even after a failure, so that none is left sharing memory.
    bool whole = true;
    for (const jn_member *member = table->members; member < table->members + table->count;
         member++) {
        void *data = member_of(state, member);
        if (member->item_size) whole &= jn_unshare_list(data, member->item_size);
        if (has_own_memory_ops(member)) whole &= member->ops->unshare(data);
    }
    return whole;
}

void jn_release_state(const jn_state_table *table, void *state) {
    for (const jn_member *member = table->members; member < table->members + table->count;
         member++) {
        void *data = member_of(state, member);
        if (member->item_size) jn_array_free(data);
        if (has_own_memory_ops(member)) member->ops->release(data);
    }
}

size_t jn_state_heap_bytes(const jn_state_table *table, const void *state) {
    size_t bytes = 0;
    for (const jn_member *member = table->members; member < table->members + table->count;
         member++) {
        const void *data = member_of(state, member);
        if (member->item_size)
            bytes += (size_t)((const jn_array *)data)->capacity * member->item_size;
        if (has_own_memory_ops(member)) bytes += member->ops->heap_bytes(data);
    }
    return bytes;
}

static bool owns_memory(const jn_member *member) {
    return member->item_size || has_own_memory_ops(member);
}

jn_state_table jn_trim_to_memory(const jn_state_table *table) {
    jn_state_table trimmed = *table;
    while (trimmed.count > 0 && !owns_memory(&trimmed.members[trimmed.count - 1]))
        trimmed.count--;
    for (; trimmed.count > 0 && !owns_memory(trimmed.members); trimmed.count--)
        trimmed.members++;
    return trimmed;
}

void jn_visit_nothing(jn_visitor *visitor, const char *name, const void *member) {
    (void)visitor;
    (void)name;
    (void)member;
}

static bool unshare_map(void *member) {
    jn_map *map = member;
    return jn_unshare_list(&map->entries.any, sizeof(jn_map_entry));
}

static void release_map(void *member) {
    jn_map_free(member);
}

static size_t map_bytes(const void *member) {
    return ((const jn_map *)member)->entries.count * sizeof(jn_map_entry);
}

const jn_member_ops jn_derived_map_ops = {jn_visit_nothing, unshare_map, release_map, map_bytes};
