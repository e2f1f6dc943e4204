/// Memory and strings that last until the end of the frame.
#include "sim/world/check.h"
#include "view/stage/stage.h"

#include <stdio.h>

enum { SCRATCH_BLOCK_SIZE = 16384 };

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

const char *jn_format(jn_scene *scene, const char *format, ...) {
    if (!jn_begin_presenting(scene, "jn_format")) return "";
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = size < 0 ? NULL : jn_scratch(jn_stage_of(scene), (size_t)size + 1);
    if (!text) return "";
    va_start(arguments, format);
    vsnprintf(text, (size_t)size + 1, format, arguments);
    va_end(arguments);
    return text;
}
