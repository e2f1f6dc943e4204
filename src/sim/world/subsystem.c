#include "sim/world/subsystem.h"

#include "sim/world/check.h"

#include <assert.h>
#include <stdlib.h>

void *jn_use_subsystem(jn_scene *scene, const jn_subsystem *subsystem) {
    void *state = jn_find_subsystem(&scene->sim, subsystem);
    if (state) return state;
    jn_subsystems *list = &scene->sim.subsystems;
    assert(list->count < JN_MAX_SUBSYSTEMS);
    state = calloc(1, subsystem->state->size);
    if (!state) {
        jn_fail_memory(scene);
        return NULL;
    }
    // Sorted, since `present` can attach one too, and must not change the order of the others.
    uint32_t index = list->count++;
    for (; index > 0 && strcmp(list->items[index - 1].subsystem->name, subsystem->name) > 0;
         index--)
        list->items[index] = list->items[index - 1];
    list->items[index] = (struct jn_attached){subsystem, state};
    return state;
}

static void visit(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_subsystems *list = member;
    for (uint32_t i = 0; i < list->count; i++)
        jn_visit_state(visitor, list->items[i].subsystem->state, list->items[i].state);
}

static bool unshare(void *member) {
    jn_subsystems *list = member;
    bool whole = true;
    for (struct jn_attached *each = list->items; each < list->items + list->count; each++) {
        const jn_state_table *table = each->subsystem->state;
        const void *shared = each->state;
        each->state = malloc(table->size);
        if (each->state) memcpy(each->state, shared, table->size);
        if (!each->state || !jn_unshare_state(table, each->state)) whole = false;
    }
    return whole;
}

static void release(void *member) {
    jn_subsystems *list = member;
    for (struct jn_attached *each = list->items; each < list->items + list->count; each++) {
        if (each->state) jn_release_state(each->subsystem->state, each->state);
        free(each->state);
    }
}

static size_t heap_bytes(const void *member) {
    const jn_subsystems *list = member;
    size_t bytes = 0;
    for (const struct jn_attached *each = list->items; each < list->items + list->count; each++) {
        const jn_state_table *table = each->subsystem->state;
        bytes += table->size + jn_state_heap_bytes(table, each->state);
    }
    return bytes;
}

const jn_member_ops jn_subsystems_ops = {visit, unshare, release, heap_bytes};
