/// Culls instances and gathers them into batches.
///
/// A group's instances are laid out as those only seen, those seen and casting, and those only
/// casting, so that the view and the shadows each draw one range.
#include "view/stage/stage.h"

jn_view_volume jn_view_volume_of(const jn_render_camera *camera) {
    const jn_vec2 none = {0, 0};
    jn_vec2 spread = camera->orthographic ? none : camera->half_view;
    return (jn_view_volume){
        .eye = camera->position,
        .right = jn_quat_rotate(camera->rotation, (jn_vec3){1, 0, 0}),
        .up = jn_quat_rotate(camera->rotation, (jn_vec3){0, 1, 0}),
        .ahead = jn_quat_rotate(camera->rotation, (jn_vec3){0, 0, -1}),
        .spread = spread,
        .opening = camera->orthographic ? camera->half_view : none,
        .slant = {jn_sqrt(1 + spread.x * spread.x), jn_sqrt(1 + spread.y * spread.y)},
        .near_clip = camera->near_clip,
        .far_clip = camera->far_clip,
    };
}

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

bool jn_add_instance(jn_world_stage *world, jn_batch_key key, const jn_render_instance *instance,
                     jn_visibility visibility) {
    bool is_last = world->last_group < world->group_count &&
                   same_key(world->groups.items[world->last_group].key, key);
    if (!is_last && !find_group(world, key)) return false;
    bool blends = instance->opacity < 1 || (key.material && key.material->alpha == JN_ALPHA_BLENDS);
    if (visibility.seen && blends) {
        jn_translucent translucent = {*instance, world->last_group, visibility.depth};
        if (!JN_PUSH(&world->translucents, translucent)) return false;
        visibility.seen = false;
    }
    if (!visibility.seen && !visibility.casting) return true;
    jn_role role = visibility.casting ? JN_SEEN_AND_CASTING : JN_SEEN;
    if (!visibility.seen) role = JN_CASTING;
    jn_instance_list *list = &world->groups.items[world->last_group].instances[role];
    if (!jn_array_push(&list->singles.any, sizeof *instance, instance)) return false;
    list->count++;
    return true;
}

bool jn_add_region(jn_world_stage *world, jn_region *region, bool casting) {
    if (!find_group(world, region->meshes.items[0].key)) return false;
    jn_instance_group *group = &world->groups.items[world->last_group];
    jn_instance_list *list = &group->instances[casting ? JN_SEEN_AND_CASTING : JN_SEEN];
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

/// Adds to the list at the end of the world's batches, for which there is room.
static void add_batch(jn_world_stage *world, jn_render_batches *list, jn_batch_key key,
                      uint32_t first, uint32_t count) {
    if (count == 0) return;
    jn_render_batch *next = &world->batches.items[world->batches.count];
    if (list->count > 0 &&
        same_key(key, (jn_batch_key){next[-1].geometry, next[-1].material, next[-1].mirrored})) {
        next[-1].count += count;
        return;
    }
    if (list->count++ == 0) list->items = next;
    *next = (jn_render_batch){key.geometry, key.material, first, count, key.mirrored};
    world->batches.count++;
}

/// A batch for each group, of its instances in this role and the next.
static void add_solid_batches(jn_world_stage *world, jn_render_batches *list, jn_role role) {
    for (uint32_t i = 0; i < world->group_count; i++) {
        const jn_instance_group *group = &world->groups.items[i];
        uint32_t first = group->first + (role == JN_SEEN ? 0 : group->instances[JN_SEEN].count);
        add_batch(world, list, group->key, first,
                  group->instances[role].count + group->instances[role + 1].count);
    }
}

bool jn_finish_batches(jn_world_stage *world, jn_frame *frame) {
    size_t translucents = world->translucents.count;
    size_t lines = (world->rows.count + JN_RENDER_ROWS_PER_LINE - 1) / JN_RENDER_ROWS_PER_LINE;
    if (!jn_pack_instances(world, frame) ||
        !JN_RESERVE(&world->batches, 2 * (size_t)world->group_count + translucents) ||
        !JN_RESIZE(&world->rows, lines * JN_RENDER_ROWS_PER_LINE)) {
        return false;
    }
    frame->rows = world->rows.items;
    frame->row_count = world->rows.count;
    add_solid_batches(world, &frame->opaque, JN_SEEN);
    add_solid_batches(world, &frame->shadows, JN_SEEN_AND_CASTING);
    for (uint32_t i = 0; i < translucents; i++) {
        jn_batch_key key = world->groups.items[world->translucents.items[i].group].key;
        add_batch(world, &frame->transparent, key,
                  world->instances.count - (uint32_t)translucents + i, 1);
    }
    return true;
}
