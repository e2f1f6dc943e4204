/// Keeps `present` from changing the simulation through a pointer.
#include "sim/world/check.h"
#include "view/stage/stage.h"

#include <string.h>

enum { SCRATCH_BLOCK_SIZE = 16384, RECENT_LOANS = 8 };

void *jn_scratch(jn_stage *stage, size_t size) {
    size = (size + 15) / 16 * 16;
    for (;; stage->scratch_block++) {
        uint32_t index = stage->scratch_block;
        if (index == stage->scratch.count && !JN_RESIZE(&stage->scratch, index + 1)) return NULL;
        jn_array *block = &stage->scratch.items[index];
        // Nothing points into an empty block, so that one may move as it grows.
        size_t wanted = size > SCRATCH_BLOCK_SIZE ? size : SCRATCH_BLOCK_SIZE;
        if (block->count == 0 && !jn_array_reserve(block, 1, wanted)) return NULL;
        if (block->capacity - block->count < size) continue;
        block->count += (uint32_t)size;
        return (char *)block->items + block->count - size;
    }
}

void *jn_lend(jn_scene *scene, void *data, const jn_type *type, uint32_t count) {
    if (scene->phase != JN_PHASE_PRESENT || count == 0) return data;
    jn_stage *stage = scene->stage;
    size_t size = (size_t)type->size * count;
    for (uint32_t age = 1; data && age <= RECENT_LOANS && age <= stage->loans.count; age++) {
        const jn_loan *loan = &stage->loans.items[stage->loans.count - age];
        if (loan->original == data) return (void *)loan->copy;
    }

    void *copy = jn_scratch(stage, data ? size : 2 * size);
    if (copy && !data) data = memset((char *)copy + size, 0, size);
    if (!copy || !JN_PUSH(&stage->loans, (jn_loan){data, copy, size, type->name})) {
        jn_fail_memory(scene);
        return NULL;
    }
    return memcpy(copy, data, size);
}

void jn_recall_loans(jn_scene *scene, const char *borrower) {
    jn_stage *stage = scene->stage;
    for (uint32_t i = 0; i < stage->loans.count; i++) {
        const jn_loan *loan = &stage->loans.items[i];
        if (memcmp(loan->original, loan->copy, loan->size) == 0) continue;
        jn_begin_call(scene, "present");
        jn_fail(scene, JN_ERR_READ_ONLY,
                "%s wrote to a %s, to no effect; do that in update, or keep the value in jn_view",
                borrower, loan->type_name);
    }
    stage->loans.count = 0;
}
