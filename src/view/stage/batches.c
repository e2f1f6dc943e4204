/// Gathers the instances that culling has left into batches.
#include "view/stage/stage.h"

static bool same_key(jn_batch_key a, jn_batch_key b) {
    return a.geometry == b.geometry && a.material == b.material && a.mirrored == b.mirrored;
}

/// The table's entry for the key, which is 0 if it has no group yet.
static uint32_t *entry_for(const jn_world_stage *world, jn_batch_key key) {
    uint32_t mask = world->group_table.count - 1;
    uint32_t mixed = (uint32_t)(key.geometry->id + (uintptr_t)key.material + key.mirrored);
    for (uint32_t i = mixed * 0x9e3779b1U >> 8;; i++) {
        uint32_t *entry = &world->group_table.items[i & mask];
        if (!*entry || same_key(world->groups.items[*entry - 1].key, key)) return entry;
    }
}

static bool grow_table(jn_world_stage *world) {
    size_t size = world->group_table.count ? 4 * (size_t)world->group_table.count : 128;
    world->group_table.count = 0;
    if (!JN_RESIZE(&world->group_table, size)) return false;
    for (uint32_t i = 0; i < world->group_count; i++)
        *entry_for(world, world->groups.items[i].key) = i + 1;
    return true;
}

/// Finds or adds the key's group, and leaves its index in `last_group`.
static bool find_group(jn_world_stage *world, jn_batch_key key) {
    if (2 * world->group_count >= world->group_table.count && !grow_table(world)) return false;
    uint32_t *entry = entry_for(world, key);
    if (!*entry) {
        uint32_t index = world->group_count;
        if (index == world->groups.count && !JN_RESIZE(&world->groups, index + 1)) return false;
        jn_instance_group *group = &world->groups.items[index];
        group->key = key;
        for (int role = 0; role < JN_ROLE_COUNT; role++) {
            jn_instance_list *list = &group->instances[role];
            list->count = list->singles.count = list->regions.count = 0;
        }
        *entry = ++world->group_count;
    }
    world->last_group = *entry - 1;
    return true;
}

/// The last group's list for the instances of that visibility.
static jn_instance_list *list_for(jn_world_stage *world, jn_visibility visibility) {
    int role =
        JN_FIRST_SEEN_ROLE + (visibility.seen ? visibility.cascade : -1 - visibility.cascade);
    return &world->groups.items[world->last_group].instances[role];
}

bool jn_add_instance(jn_world_stage *world, jn_batch_key key, const jn_render_instance *instance,
                     jn_visibility visibility, jn_vec3 half) {
    bool is_last = world->last_group < world->group_count &&
                   same_key(world->groups.items[world->last_group].key, key);
    if (!is_last && !find_group(world, key)) return false;
    if (visibility.seen) jn_note_seen(&world->culling, visibility, instance->rotation, half);
    bool blends = instance->opacity < 1 || (key.material && key.material->alpha == JN_ALPHA_BLENDS);
    if (visibility.seen && blends) {
        jn_vec3 offset = jn_vec3_sub(visibility.center, world->culling.view.eye);
        jn_translucent translucent = {
            *instance, world->last_group, jn_vec3_dot(offset, offset), {visibility.center, half}};
        if (!JN_PUSH(&world->translucents, translucent)) return false;
        visibility.seen = false;
    }
    if (jn_is_culled(visibility)) return true;
    jn_instance_list *list = list_for(world, visibility);
    if (!jn_array_push(&list->singles.any, sizeof *instance, instance)) return false;
    list->count++;
    return true;
}

bool jn_add_region(jn_world_stage *world, jn_region *region, jn_visibility visibility) {
    if (!find_group(world, region->meshes.items[0].key)) return false;
    jn_vec3 half = jn_vec3_along(jn_vec3_sub(region->high, visibility.center), (jn_vec3){1, 1, 1},
                                 region->radius);
    jn_note_seen(&world->culling, visibility, (jn_quat)JN_IDENTITY, half);
    jn_instance_list *list = list_for(world, visibility);
    if (!JN_PUSH(&list->regions, (jn_whole_region){region, list->singles.count})) return false;
    list->count += region->instances.count;
    return true;
}

bool jn_add_rows(jn_world_stage *world, const void *rows, size_t size, float *first) {
    uint32_t start = world->rows.count;
    size_t end = start + size / sizeof(jn_render_row);
    if (end > JN_RENDER_MAX_ROWS || !JN_RESERVE(&world->rows, end)) return false;
    memcpy(world->rows.items + start, rows, size);
    world->rows.count = (uint32_t)end;
    *first = (float)start;
    return true;
}

bool jn_begin_batches(jn_scene *scene, jn_render_batches *list, size_t room) {
    *list =
        (jn_render_batches){jn_scratch(jn_stage_of(scene), (room + 1) * sizeof *list->items), 0};
    return list->items != NULL;
}

static bool can_join(const jn_render_batch *a, const jn_render_batch *b) {
    return a->first + a->count == b->first && a->geometry == b->geometry &&
           a->material == b->material && a->mirrored == b->mirrored &&
           a->paint.image == b->paint.image && a->paint.glyphs == b->paint.glyphs &&
           a->paint.pixelated == b->paint.pixelated && a->paint.repeats == b->paint.repeats;
}

void jn_add_batch(jn_render_batches *list, jn_render_batch batch) {
    if (batch.count == 0) return;
    jn_render_batch *next = (jn_render_batch *)list->items + list->count;
    if (list->count > 0 && can_join(next - 1, &batch)) {
        next[-1].count += batch.count;
    } else {
        *next = batch;
        list->count++;
    }
}

static jn_render_batch batch_of(jn_batch_key key, uint32_t first, uint32_t count) {
    return (jn_render_batch){key.geometry, key.material, first, count, .mirrored = key.mirrored};
}

bool jn_list_roles(jn_scene *scene, jn_render_batches *list, int first_role, int last_role) {
    const jn_world_stage *world = &jn_stage_of(scene)->world;
    if (!jn_begin_batches(scene, list, world->group_count)) return false;
    for (uint32_t i = 0; i < world->group_count; i++) {
        const jn_instance_group *group = &world->groups.items[i];
        uint32_t first = group->starts[first_role];
        jn_add_batch(list, batch_of(group->key, first, group->starts[last_role + 1] - first));
    }
    return true;
}

jn_render_batch jn_translucent_batch(const jn_world_stage *world, uint32_t index) {
    jn_batch_key key = world->groups.items[world->translucents.items[index].group].key;
    return batch_of(key, world->instances.count - world->translucents.count + index, 1);
}
