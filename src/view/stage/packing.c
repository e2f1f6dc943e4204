/// Lays a frame's instances out in its packet, and lists where that differs from the last one. A
/// region that has not changed, and goes where it went before, costs neither a copy nor an upload.
#include "view/stage/stage.h"

#include <stdlib.h>

/// Changes with fewer instances between them than this are joined, since each costs an upload.
enum { SMALLEST_GAP = 4 * JN_BLOCK_SLOTS };

/// Adds to the end of the packet's instances. There is room for these, and for their change.
static void write_instances(jn_world_stage *world, const jn_render_instance *instances,
                            uint32_t count) {
    uint32_t first = world->instances.count;
    memcpy(world->instances.items + first, instances, count * sizeof *instances);
    world->instances.count += count;

    jn_render_range *next = &world->changes.items[world->changes.count];
    if (world->changes.count > 0 && first - (next[-1].first + next[-1].count) < SMALLEST_GAP) {
        next[-1].count = first + count - next[-1].first;
    } else {
        *next = (jn_render_range){first, count};
        world->changes.count++;
    }
}

static void pack_region(jn_world_stage *world, jn_region *region, uint32_t frame_number) {
    bool is_in_place = region->packed_frame != 0 && region->packed_frame + 1 == frame_number &&
                       region->packed_first == world->instances.count;
    region->packed_frame = frame_number;
    region->packed_first = world->instances.count;
    if (is_in_place) {
        world->instances.count += region->instances.count;
    } else {
        write_instances(world, region->instances.items, region->instances.count);
    }
}

static void pack_singles(jn_world_stage *world, const jn_instance_list *list, uint32_t first,
                         uint32_t end) {
    if (first < end) write_instances(world, list->singles.items + first, end - first);
}

static void pack_list(jn_world_stage *world, const jn_instance_list *list, uint32_t frame_number) {
    uint32_t singles_packed = 0;
    for (uint32_t i = 0; i < list->regions.count; i++) {
        jn_whole_region whole = list->regions.items[i];
        pack_singles(world, list, singles_packed, whole.singles_before);
        singles_packed = whole.singles_before;
        pack_region(world, whole.region, frame_number);
    }
    pack_singles(world, list, singles_packed, list->singles.count);
}

static int compare_depths(const void *first, const void *second) {
    const jn_translucent *a = first;
    const jn_translucent *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    if (a->instance.object_id != b->instance.object_id) {
        return a->instance.object_id < b->instance.object_id ? -1 : 1;
    }
    return (a->instance.row > b->instance.row) - (a->instance.row < b->instance.row);
}

static void pack_translucents(jn_world_stage *world) {
    if (world->translucents.count > 1) {
        qsort(world->translucents.items, world->translucents.count, sizeof(jn_translucent),
              compare_depths);
    }
    for (uint32_t i = 0; i < world->translucents.count; i++)
        write_instances(world, &world->translucents.items[i].instance, 1);
}

bool jn_pack_instances(jn_world_stage *world, uint32_t frame_number) {
    size_t total = (size_t)world->instances.count + world->translucents.count;
    for (uint32_t i = 0; i < world->group_count; i++) {
        for (int role = 0; role < JN_ROLE_COUNT; role++)
            total += world->groups.items[i].instances[role].count;
    }
    if (!JN_RESERVE(&world->instances, total) ||
        !JN_RESERVE(&world->changes, total / SMALLEST_GAP + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < world->group_count; i++) {
        jn_instance_group *group = &world->groups.items[i];
        for (int role = 0; role < JN_ROLE_COUNT; role++) {
            group->starts[role] = world->instances.count;
            pack_list(world, &group->instances[role], frame_number);
        }
        group->starts[JN_ROLE_COUNT] = world->instances.count;
    }
    pack_translucents(world);
    return true;
}
