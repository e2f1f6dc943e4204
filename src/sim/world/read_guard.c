#include "sim/world/read_guard.h"

#include "sim/world/check.h"

/// Up to this size, a second backup is cheaper than looking for the first.
enum { SMALL_BYTES = 128 };

void jn_back_up(jn_scene *scene, void *data, const jn_type *type, uint32_t count) {
    jn_read_guard *guard = &scene->read_guard;
    size_t size = (size_t)type->size * count;
    bool is_large = size > SMALL_BYTES;
    if (size == 0 || (is_large && jn_map_get(&guard->large, (uintptr_t)data))) return;

    size_t backup = guard->backups.count;
    if (!JN_RESERVE(&guard->backups, backup + size) || !JN_MAKE_ROOM(&guard->guarded) ||
        (is_large && !jn_map_set(&guard->large, (uintptr_t)data, 1))) {
        jn_fail_memory(scene);
        return;
    }
    memcpy(guard->backups.items + backup, data, size);
    guard->backups.count += (uint32_t)size;
    guard->guarded.items[guard->guarded.count++] = (jn_guarded){data, size, backup, type->name};
}

void jn_undo_guarded_writes(jn_scene *scene, const char *writer) {
    jn_read_guard *guard = &scene->read_guard;
    const char *written = NULL;
    // Newest first, so that of two backups of one thing, the earlier is put back last.
    while (guard->guarded.count > 0) {
        const jn_guarded *item = &guard->guarded.items[--guard->guarded.count];
        const char *backup = guard->backups.items + item->backup;
        if (memcmp(item->data, backup, item->size) == 0) continue;
        memcpy(item->data, backup, item->size);
        written = item->type_name;
    }
    guard->backups.count = 0;
    jn_map_clear(&guard->large);
    if (!written) return;
    jn_begin_call(scene, "present");
    jn_fail(scene, JN_ERR_READ_ONLY,
            "%s wrote to a %s, to no effect; do that in update, or keep the value in jn_view",
            writer, written);
}

void jn_free_read_guard(jn_read_guard *guard) {
    for (uint32_t i = 0; i < guard->stand_ins.count; i++)
        jn_array_free(&guard->stand_ins.items[i].items);
    JN_FREE(&guard->stand_ins);
    JN_FREE(&guard->guarded);
    JN_FREE(&guard->backups);
    jn_map_free(&guard->large);
}
