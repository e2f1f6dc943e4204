/// How objects are visited, copied and freed.
#include "sim/world/pools.h"

static void visit_name(jn_visitor *visitor, const char *name, const void *member) {
    jn_visit_text(visitor, name, ((const jn_name_text *)member)->text);
}

const jn_member_ops jn_name_ops = {.visit = visit_name};

static void visit_tag_bits(jn_visitor *visitor, const char *name, const void *member) {
    const jn_tags *tags = &visitor->scene->sim.tags;
    uint64_t bits = *(const uint64_t *)member;
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < tags->count; i++) {
        if (bits >> i & 1) jn_visit_text(visitor, NULL, tags->items[i].text);
    }
    visitor->end(visitor);
}

const jn_member_ops jn_tag_bits_ops = {.visit = visit_tag_bits};

/// As the id of the object in that slot.
static void visit_slot(jn_visitor *visitor, const char *name, const void *member) {
    jn_slot slot = *(const jn_slot *)member;
    jn_object object = slot ? jn_object_at(&visitor->scene->sim, slot)->handle : (jn_object){0};
    jn_visit(visitor, name, JN_TYPE(jn_object), &object);
}

const jn_member_ops jn_slot_ops = {.visit = visit_slot};

static void visit_placed_tick(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    bool is_this_tick = *(const uint32_t *)member == visitor->scene->sim.tick;
    jn_visit(visitor, "just_placed", JN_TYPE(bool), &is_this_tick);
}

const jn_member_ops jn_placed_tick_ops = {.visit = visit_placed_tick};

static void visit_world_transform(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_transform *world = member;
    jn_visit(visitor, "position", JN_TYPE(jn_vec3), &world->position);
    jn_visit(visitor, "rotation", JN_TYPE(jn_quat), &world->rotation);
    jn_visit(visitor, "scale", JN_TYPE(jn_vec3), &world->scale);
}

const jn_member_ops jn_world_transform_ops = {.visit = visit_world_transform};

static void visit_components(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_object_data *object = JN_OWNER_OF(member, jn_object_data, local);
    const jn_pools *pools = &visitor->scene->sim.pools;
    jn_component_desc transform = {0};
    jn_transform_component.describe(&transform);
    visitor->begin(visitor, "components", JN_GROUP_STRUCT);
    jn_visit(visitor, transform.type->name, transform.type, &object->local);
    for (uint32_t i = 0; i < pools->count; i++) {
        const jn_row *row = jn_row_of(pools->items[i], jn_slot_of(object));
        if (row) jn_visit_component(visitor, pools->items[i], row);
    }
    visitor->end(visitor);
}

const jn_member_ops jn_components_ops = {.visit = visit_components};

static void visit_object_in(jn_visitor *visitor, jn_slot slot) {
    visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
    jn_visit_state(visitor, JN_TABLE(jn_object_data), jn_object_at(&visitor->scene->sim, slot));
    visitor->end(visitor);
}

static void visit_objects(jn_visitor *visitor, const char *name, const void *member) {
    const jn_sim *sim = JN_OWNER_OF(member, jn_sim, objects);
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        if (jn_object_at(sim, slot)->alive) visit_object_in(visitor, slot);
    }
    visitor->end(visitor);
}

static bool unshare_objects(void *member) {
    jn_chunks shared = *(jn_chunks *)member;
    return jn_chunks_copy(member, &shared);
}

static void release_objects(void *member) {
    jn_chunks_free(member);
}

static size_t objects_bytes(const void *member) {
    return ((const jn_chunks *)member)->count * sizeof(jn_object_data);
}

const jn_member_ops jn_objects_ops = {visit_objects, unshare_objects, release_objects,
                                      objects_bytes};

/// There are some between ticks only if a test has destroyed them. `on_remove` can still read them.
static void visit_destroyed(jn_visitor *visitor, const char *name, const void *member) {
    const jn_array *slots = member;
    if (slots->count == 0) return;
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < slots->count; i++)
        visit_object_in(visitor, ((const jn_slot *)slots->items)[i]);
    visitor->end(visitor);
}

static bool unshare_destroyed(void *member) {
    return jn_unshare_list(member, sizeof(jn_slot));
}

static void release_destroyed(void *member) {
    jn_array_free(member);
}

static size_t destroyed_bytes(const void *member) {
    return ((const jn_array *)member)->capacity * sizeof(jn_slot);
}

const jn_member_ops jn_destroyed_ops = {visit_destroyed, unshare_destroyed, release_destroyed,
                                        destroyed_bytes};
