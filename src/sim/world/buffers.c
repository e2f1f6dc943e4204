/// Data that belongs to no object: buffers, and what is carried from scene to scene.
#include "sim/world/check.h"
#include "sim/world/plain_copy.h"
#include "sim/world/read_guard.h"

#include <string.h>

bool jn_same_type(const jn_type *a, const jn_type *b) {
    if (a->kind == JN_KIND_BOOL) return b->kind == JN_KIND_BOOL;
    return a == b || (a->size == b->size && strcmp(a->name, b->name) == 0);
}

/// The first struct of that type from index `first` on, or NULL.
static void *find_struct(jn_typed_arrays *list, uint32_t first, const jn_type *type) {
    for (uint32_t i = first; i < list->count; i++) {
        if (!jn_same_type(list->items[i].type, type)) continue;
        list->items[i].type = type; // It may have been opaque.
        return list->items[i].items.items;
    }
    return NULL;
}

static void *add_struct(jn_scene *scene, jn_typed_arrays *list, const jn_type *type) {
    jn_typed_array added = {.id = list->count + 1, .type = type};
    if (!JN_MAKE_ROOM(list) || !jn_array_resize(&added.items, type->size, 1)) {
        jn_fail_memory(scene);
        return NULL;
    }
    list->items[list->count++] = added;
    return added.items.items;
}

void *jn_add_carried(jn_scene *scene, const jn_type *type) {
    return add_struct(scene, &scene->sim.carried, type);
}

void *jn_carried_data(jn_scene *scene, const jn_type *type) {
    jn_begin_call(scene, "jn_carried");
    void *data = find_struct(&scene->sim.carried, scene->game->save ? 1 : 0, type);
    if (!data && scene->phase != JN_PHASE_PRESENT) return jn_add_carried(scene, type);

    jn_typed_arrays *stand_ins = &scene->read_guard.stand_ins;
    if (!data) data = find_struct(stand_ins, 0, type);
    if (!data) data = add_struct(scene, stand_ins, type);
    return data ? jn_guard_read(scene, data, type, 1) : NULL;
}

jn_buffer jn_create_buffer_of(jn_scene *scene, const jn_type *type) {
    jn_sim *sim = &scene->sim;
    if (!jn_begin_change(scene, "jn_create_buffer")) return (jn_buffer){0};
    uint32_t slot = sim->first_free_buffer;
    while (slot < sim->buffers.count && sim->buffers.items[slot].id)
        slot++;
    sim->first_free_buffer = slot;
    if (slot == JN_MAX_BUFFERS) {
        jn_fail(scene, JN_ERR_LIMIT, "a scene may hold %d buffers", JN_MAX_BUFFERS);
        return (jn_buffer){0};
    }
    if (slot == sim->buffers.count && !JN_RESIZE(&sim->buffers, slot + 1)) {
        jn_fail_memory(scene);
        return (jn_buffer){0};
    }
    sim->buffers.items[slot] = (jn_typed_array){.id = ++sim->last_buffer_id, .type = type};
    return (jn_buffer){sim->last_buffer_id, jn_stamp_slot(sim, slot)};
}

static jn_typed_array *check_buffer(jn_scene *scene, jn_buffer buffer) {
    jn_sim *sim = &scene->sim;
    uint32_t slot = jn_slot_in(buffer.slot_);
    if (buffer.id && slot < sim->buffers.count && sim->buffers.items[slot].id == buffer.id &&
        buffer.slot_ == jn_stamp_slot(sim, slot)) {
        return &sim->buffers.items[slot];
    }
    jn_fail(scene, JN_ERR_STALE_HANDLE, "the buffer is none, or was destroyed");
    return NULL;
}

void jn_destroy_buffer(jn_scene *scene, jn_buffer buffer) {
    if (!jn_begin_change(scene, "jn_destroy_buffer")) return;
    jn_typed_array *list = check_buffer(scene, buffer);
    if (!list) return;
    jn_array_free(&list->items);
    list->id = 0;
    uint32_t slot = jn_slot_in(buffer.slot_);
    if (slot < scene->sim.first_free_buffer) scene->sim.first_free_buffer = slot;
}

bool jn_resize_buffer(jn_scene *scene, jn_buffer buffer, uint32_t count) {
    if (!jn_begin_change(scene, "jn_resize_buffer")) return false;
    jn_typed_array *list = check_buffer(scene, buffer);
    if (!list) return false;
    if (count > JN_MAX_BUFFER_BYTES / list->type->size) {
        return jn_fail(scene, JN_ERR_LIMIT, "%u items are more than a buffer's %d MiB", count,
                       JN_MAX_BUFFER_BYTES >> 20);
    }
    if (jn_array_resize(&list->items, list->type->size, count)) return true;
    return jn_fail_memory(scene);
}

uint32_t jn_buffer_count(jn_scene *scene, jn_buffer buffer) {
    jn_begin_call(scene, "jn_buffer_count");
    const jn_typed_array *list = check_buffer(scene, buffer);
    return list ? list->items.count : 0;
}

void *jn_buffer_data(jn_scene *scene, jn_buffer buffer, const jn_type *type) {
    jn_begin_call(scene, "jn_buffer_items");
    const jn_typed_array *list = check_buffer(scene, buffer);
    if (!list) return NULL;
    if (!jn_same_type(list->type, type)) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "the buffer holds %s, not %s", list->type->name,
                type->name);
        return NULL;
    }
    return jn_guard_read(scene, list->items.items, type, list->items.count);
}

static bool unshare_arrays(void *member) {
    jn_typed_arrays *list = member;
    bool whole = jn_unshare_list(&list->any, sizeof(jn_typed_array));
    for (uint32_t i = 0; i < list->count; i++) {
        jn_typed_array *array = &list->items[i];
        jn_array shared = array->items;
        whole &= jn_array_copy(&array->items, &shared, array->type->size);
    }
    return whole;
}

static void release_arrays(void *member) {
    jn_typed_arrays *list = member;
    for (uint32_t i = 0; i < list->count; i++)
        jn_array_free(&list->items[i].items);
    JN_FREE(list);
}

static size_t arrays_bytes(const void *member) {
    const jn_typed_arrays *list = member;
    size_t bytes = list->any.capacity * sizeof(jn_typed_array);
    for (uint32_t i = 0; i < list->count; i++)
        bytes += (size_t)list->items[i].items.count * list->items[i].type->size;
    return bytes;
}

static void visit_carried(jn_visitor *visitor, const char *name, const void *member) {
    const jn_typed_arrays *list = member;
    bool saves = visitor->scene->game->save != NULL;
    if (saves) jn_visit(visitor, "saved", list->items[0].type, list->items[0].items.items);
    visitor->begin(visitor, name, JN_GROUP_STRUCT);
    for (uint32_t i = saves ? 1 : 0; i < list->count; i++) {
        const jn_typed_array *carried = &list->items[i];
        if (visitor->hashing) jn_visit_text(visitor, NULL, carried->type->name);
        if (visitor->hashing && visitor->scene->seat_count > 1) {
            // A player who has joined late has the bytes, and may not know the fields yet.
            uint64_t digest = jn_digest_plain(carried->type, carried->items.items);
            jn_visit(visitor, NULL, JN_TYPE(uint64_t), &digest);
        } else {
            jn_visit(visitor, carried->type->name, carried->type, carried->items.items);
        }
    }
    visitor->end(visitor);
}

const jn_member_ops jn_carried_ops = {visit_carried, unshare_arrays, release_arrays, arrays_bytes};

static void visit_buffers(jn_visitor *visitor, const char *name, const void *member) {
    const jn_typed_arrays *list = member;
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < list->count; i++) {
        const jn_typed_array *buffer = &list->items[i];
        if (!buffer->id) continue;
        visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
        jn_visit(visitor, "id", JN_TYPE(uint32_t), &buffer->id);
        // C23 spells `_Bool` as `bool`.
        jn_visit_text(visitor, "type",
                      buffer->type->kind == JN_KIND_BOOL ? "bool" : buffer->type->name);
        jn_visit_list(visitor, "items", buffer->type, buffer->items.items, buffer->items.count);
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

const jn_member_ops jn_buffers_ops = {visit_buffers, unshare_arrays, release_arrays, arrays_bytes};
