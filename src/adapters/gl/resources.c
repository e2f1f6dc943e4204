/// The GPU's copies of what packets carry, found by id.
///
/// What a game has generated is dropped when long unused. An asset's copy stays, so that turning
/// round never stalls, until all of them together pass a budget.
#include "adapters/gl/renderer.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES_KEPT_UNUSED = 300, FRAMES_KEPT_SHORT_LIVED = 4, BUDGET_KILOBYTES = 256 << 10 };

/// The index of the resource, or the index at which to insert it.
static uint32_t lower_bound(const jn_gl_resources *list, uint64_t id) {
    uint32_t low = 0;
    uint32_t high = list->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool make_room(jn_gl_resources *list) {
    if (list->count < list->capacity) return true;
    uint32_t capacity = 2 * list->capacity + 16;
    jn_gl_resource *items = realloc(list->items, capacity * sizeof *items);
    if (!items) return false;
    list->items = items;
    list->capacity = capacity;
    return true;
}

jn_gl_resource *jn_gl_find_resource(jn_gl_renderer *renderer, jn_gl_resource_kind kind,
                                    uint64_t id) {
    jn_gl_resources *list = &renderer->resources[kind];
    uint32_t place = lower_bound(list, id);
    if (place == list->count || list->items[place].id != id) {
        if (!make_room(list)) return NULL;
        jn_gl_resource *gap = &list->items[place];
        memmove(gap + 1, gap, (list->count++ - place) * sizeof *gap);
        *gap = (jn_gl_resource){.id = id};
    }
    list->items[place].last_frame = renderer->frame_number;
    return &list->items[place];
}

static void destroy(jn_gl_resource_kind kind, const jn_gl_resource *resource) {
    if (kind == JN_GL_MESH) {
        GL(DeleteVertexArrays)(1, &resource->names[0]);
        GL(DeleteBuffers)(JN_GL_NAME_COUNT - 1, &resource->names[JN_GL_MESH_VERTICES]);
    } else if (kind == JN_GL_IMAGE) {
        GL(DeleteTextures)(1, resource->names);
        GL(DeleteFramebuffers)(1, &resource->names[JN_GL_IMAGE_TARGET]);
    } else {
        GL(DeleteShader)(resource->names[JN_GL_VERTEX_STAGE]);
        GL(DeleteShader)(resource->names[JN_GL_FRAGMENT_STAGE]);
        GL(DeleteProgram)(resource->names[0]);
    }
}

static void keep_recent(jn_gl_renderer *renderer, jn_gl_resource_kind kind, uint32_t frames,
                        bool keeps_assets) {
    jn_gl_resources *list = &renderer->resources[kind];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t unused = renderer->frame_number - list->items[i].last_frame;
        bool is_spent = list->items[i].short_lived && unused >= FRAMES_KEPT_SHORT_LIVED;
        bool is_spared = keeps_assets && list->items[i].kilobytes > 0;
        if (is_spared || (unused < frames && !is_spent)) {
            list->items[kept++] = list->items[i];
        } else {
            destroy(kind, &list->items[i]);
        }
    }
    list->count = kept;
}

void jn_gl_evict_unused(jn_gl_renderer *renderer) {
    // Programs are few and slow to make, so they stay.
    uint64_t kilobytes = 0;
    for (int kind = JN_GL_MESH; kind <= JN_GL_IMAGE; kind++) {
        for (uint32_t i = 0; i < renderer->resources[kind].count; i++)
            kilobytes += renderer->resources[kind].items[i].kilobytes;
    }
    for (int kind = JN_GL_MESH; kind <= JN_GL_IMAGE; kind++)
        keep_recent(renderer, kind, FRAMES_KEPT_UNUSED, kilobytes <= BUDGET_KILOBYTES);
}

void jn_gl_destroy_resources(jn_gl_renderer *renderer) {
    for (int kind = 0; kind < JN_GL_RESOURCE_KINDS; kind++) {
        keep_recent(renderer, kind, 0, false);
        free(renderer->resources[kind].items);
        renderer->resources[kind] = (jn_gl_resources){0};
    }
}

uint32_t jn_gl_count_resources(const jn_gl_renderer *renderer) {
    uint32_t count = 0;
    for (int kind = 0; kind < JN_GL_RESOURCE_KINDS; kind++) {
        const jn_gl_resources *list = &renderer->resources[kind];
        for (uint32_t i = 0; i < list->count; i++) {
            for (int name = 0; name < JN_GL_NAME_COUNT; name++)
                count += list->items[i].names[name] != 0;
        }
    }
    return count;
}
