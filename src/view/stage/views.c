/// `jn_view`. A view belongs to a component by its object and serial number, and not by its place
/// in memory, so it outlasts a rollback.
#include "sim/world/check.h"
#include "view/stage/stage.h"

/// NULL if memory runs out.
static jn_view_store *find_store(jn_stage *stage, size_t size) {
    for (uint32_t i = 0; i < stage->view_stores.count; i++) {
        jn_view_store *store = &stage->view_stores.items[i];
        if (store->component == stage->pool->component) return store;
    }
    jn_view_store added = {.component = stage->pool->component, .size = size};
    if (!JN_PUSH(&stage->view_stores, added)) return NULL;
    return &stage->view_stores.items[stage->view_stores.count - 1];
}

/// NULL if memory runs out.
static void *find_view(jn_view_store *store, const jn_row *row) {
    jn_slot slot = jn_slot_in(row->owner.slot_);
    if (slot >= store->owners.count && !JN_RESIZE(&store->owners, slot + 1)) return NULL;
    jn_view_owner *owner = &store->owners.items[slot];
    if (owner->index == 0) {
        if (!jn_array_resize(&store->views, store->size, store->views.count + 1)) return NULL;
        owner->index = store->views.count;
    }
    void *view = (char *)store->views.items + (owner->index - 1) * store->size;
    if (owner->id != row->owner.id || owner->serial != row->serial) {
        memset(view, 0, store->size);
        owner->id = row->owner.id;
        owner->serial = row->serial;
    }
    return view;
}

void *jn_view_data(jn_scene *scene, size_t size) {
    jn_stage *stage = jn_stage_of(scene);
    if (!jn_begin_presenting(scene, "jn_view") || !stage->pool || size == 0) return NULL;
    jn_view_store *store = find_store(stage, size);
    if (store && store->size != size) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "%s has used another type as its view",
                stage->pool->desc.type->name);
        return NULL;
    }
    void *view = store ? find_view(store, stage->row) : NULL;
    if (!view) jn_fail_memory(scene);
    return view;
}

void jn_free_views(jn_stage *stage) {
    for (uint32_t i = 0; i < stage->view_stores.count; i++) {
        JN_FREE(&stage->view_stores.items[i].owners);
        jn_array_free(&stage->view_stores.items[i].views);
    }
    JN_FREE(&stage->view_stores);
}
