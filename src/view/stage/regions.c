/// Puts Meshes into a frame, a region at a time; see `jn_region`.
#include "view/stage/stage.h"

#include <math.h>

const jn_render_geometry *jn_primitive_geometry(jn_world_stage *world, jn_primitive primitive) {
    jn_render_geometry *mesh = &world->primitives[primitive];
    if (mesh->vertices) return mesh;
    return jn_build_primitive(primitive, JN_PRIMITIVE_DETAIL, mesh) ? mesh : NULL;
}

void jn_mark_all_dirty(jn_world_stage *world) {
    for (uint32_t i = 0; i < world->regions.count; i++)
        world->regions.items[i].state = JN_REGION_DIRTY;
}

/// Fills in all but the material. False if there is nothing to show.
static inline bool describe(jn_scene *scene, const jn_object_data *object, const jn_mesh *mesh,
                            const jn_appearance *look, jn_cached_mesh *shown,
                            jn_render_instance *instance) {
    const jn_shared_geometry *own =
        jn_uses_geometry(mesh->shape) ? jn_geometry_at(&scene->sim, mesh->geometry) : NULL;
    jn_fit fit = {JN_PRIMITIVE_BOX, jn_vec3_scale(mesh->size, 0.5f), 0};
    if (own) {
        fit.core = (jn_vec3){1, 1, 1};
    } else if (mesh->shape != JN_BOX || mesh->rounding > 0) {
        fit = jn_fit_shape(JN_SHAPE_OF(mesh));
    }
    jn_vec3 scale = look->transform.scale;
    jn_vec3 extent = jn_vec3_mul(own ? own->extent : fit.core, scale);
    float margin = fit.rounding * jn_vec3_greatest(jn_vec3_abs(scale));
    if (mesh->vertex.id) margin += mesh->vertex_reach;
    shown->radius = sqrtf(jn_vec3_dot(extent, extent)) + margin;
    shown->half = jn_vec3_along(jn_vec3_abs(extent), (jn_vec3){1, 1, 1}, margin);
    if (mesh->hidden || shown->radius == 0 || mesh->opacity * look->opacity == 0) return false;

    shown->slot = jn_slot_of(object);
    shown->layers = jn_view_layers(mesh->view_layers);
    shown->casts_shadow = mesh->casts_shadow;
    shown->key = (jn_batch_key){
        .geometry =
            own ? &own->mesh : jn_primitive_geometry(&jn_stage_of(scene)->world, fit.primitive),
        .mirrored = scale.x * scale.y * scale.z < 0,
    };
    *instance = (jn_render_instance){
        .core = fit.core,
        .rounding = fit.rounding,
        .color = mesh->color,
        .opacity = mesh->opacity,
        .roughness = mesh->roughness,
        .metallic = mesh->metallic,
        .tiling = mesh->tiling,
        .glow = mesh->glow,
        .object_id = object->handle.id,
    };
    jn_apply_appearance(instance, look);
    if (fit.rounding == 0) {
        // As a scale, the stretch also bends the normals.
        instance->scale = jn_vec3_mul(scale, fit.core);
        instance->core = (jn_vec3){1, 1, 1};
    }
    return shown->key.geometry != NULL;
}

/// Shows one mesh as it is in this frame. Clears `clean` if the next frame might differ in more
/// than its pose.
static bool place_uncached(jn_scene *scene, const jn_row *row, jn_slot slot, bool *clean) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    if (!jn_row_is_active(row)) {
        *clean = false;
        return true;
    }
    const jn_object_data *object = jn_object_at(&scene->sim, slot);
    const jn_mesh *mesh = jn_row_data(row);
    jn_appearance look = jn_appearance_of(scene, object);
    bool is_scaling = object->moved_tick == scene->sim.tick &&
                      !jn_vec3_equal(object->previous.scale, object->world.scale);
    if (look.restyled || is_scaling) *clean = false;
    jn_cached_mesh shown;
    jn_render_instance instance;
    if (!describe(scene, object, mesh, &look, &shown, &instance)) return true;
    jn_visibility visibility =
        jn_visibility_of(&world->culling, instance.position, shown.radius, shown.casts_shadow);
    if (jn_is_culled(visibility) || !jn_shows_layers(&world->culling, shown.layers)) return true;

    if (jn_has_material(mesh) && !jn_material_of_mesh(scene, mesh, &shown.key.material))
        return false;
    if (mesh->surface.id || mesh->vertex.id) {
        jn_render_extras extras = {.custom = jn_styled_custom(mesh->custom, &look)};
        if (!jn_add_rows(world, &extras, sizeof extras, &instance.row)) return false;
    }
    return jn_add_instance(world, shown.key, &instance, visibility, shown.half);
}

static bool place_dirty(jn_scene *scene, const jn_pool *pool, jn_region *region, jn_slot first) {
    bool clean = true;
    for (jn_slot slot = first; slot < first + JN_BLOCK_SLOTS; slot++) {
        const jn_row *row = jn_row_of(pool, slot);
        if (row && !place_uncached(scene, row, slot, &clean)) return false;
    }
    if (clean) region->state = JN_REGION_CLEAN;
    return true;
}

static bool are_alike(const jn_cached_mesh *a, const jn_cached_mesh *b) {
    return a->key.geometry == b->key.geometry && a->key.mirrored == b->key.mirrored &&
           a->casts_shadow == b->casts_shadow && a->layers == b->layers;
}

static bool fill_cache(jn_scene *scene, const jn_pool *pool, jn_region *region, jn_slot first) {
    region->meshes.count = 0;
    region->instances.count = 0;
    region->alike = true;
    for (jn_slot slot = first; slot < first + JN_BLOCK_SLOTS; slot++) {
        const jn_row *row = jn_row_of(pool, slot);
        if (!row) continue;
        const jn_object_data *object = jn_object_at(&scene->sim, slot);
        jn_appearance look = jn_appearance_of(scene, object);
        jn_cached_mesh shown;
        jn_render_instance instance;
        if (!describe(scene, object, jn_row_data(row), &look, &shown, &instance)) continue;
        if (jn_has_material(jn_row_data(row))) shown.key.geometry = NULL;
        if (!JN_PUSH(&region->meshes, shown) || !JN_PUSH(&region->instances, instance))
            return false;
        region->alike &=
            shown.key.geometry && instance.opacity == 1 && are_alike(&shown, region->meshes.items);
    }
    region->state = JN_REGION_CACHED;
    region->moving = true;
    region->posed_frame = 0;
    return true;
}

/// Brings the poses and the bounds up to this frame. The region must have meshes.
static void update_poses(const jn_scene *scene, jn_region *region) {
    float blend = jn_stage_of(scene)->blend;
    jn_vec3 low = {INFINITY, INFINITY, INFINITY};
    jn_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    float radius = 0;
    bool moving = false;
    for (uint32_t i = 0; i < region->meshes.count; i++) {
        const jn_cached_mesh *mesh = &region->meshes.items[i];
        const jn_object_data *object = jn_object_at(&scene->sim, mesh->slot);
        jn_vec3 position = object->world.position;
        jn_quat rotation = object->world.rotation;
        if (jn_is_interpolated(scene, object)) {
            position = jn_vec3_lerp(object->previous.position, position, blend);
            rotation = jn_blend_rotations(object->previous.rotation, rotation, blend);
        }
        moving |= object->moved_tick == scene->sim.tick;
        region->instances.items[i].position = position;
        region->instances.items[i].rotation = rotation;
        low = (jn_vec3){jn_min(low.x, position.x), jn_min(low.y, position.y),
                        jn_min(low.z, position.z)};
        high = (jn_vec3){jn_max(high.x, position.x), jn_max(high.y, position.y),
                         jn_max(high.z, position.z)};
        radius = jn_max(radius, mesh->radius);
    }
    region->moving = moving;
    region->posed_frame = jn_stage_of(scene)->frame_number;
    region->packed_frame = 0;
    region->low = low;
    region->high = high;
    region->radius = radius;
}

static bool is_wholly_in_view(const jn_view_volume *view, const jn_region *region) {
    for (int i = 0; i < 8; i++) {
        jn_vec3 corner = {(i & 1 ? region->low : region->high).x,
                          (i & 2 ? region->low : region->high).y,
                          (i & 4 ? region->low : region->high).z};
        if (!jn_in_view(view, corner, 0)) return false;
    }
    return true;
}

static bool place_one_by_one(jn_scene *scene, const jn_pool *pool, const jn_region *region) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    for (uint32_t i = 0; i < region->meshes.count; i++) {
        const jn_cached_mesh *mesh = &region->meshes.items[i];
        const jn_render_instance *instance = &region->instances.items[i];
        jn_visibility visibility =
            jn_visibility_of(&world->culling, instance->position, mesh->radius, mesh->casts_shadow);
        if (jn_is_culled(visibility) || !jn_shows_layers(&world->culling, mesh->layers)) continue;
        bool clean;
        bool placed = mesh->key.geometry
                          ? jn_add_instance(world, mesh->key, instance, visibility, mesh->half)
                          : place_uncached(scene, jn_row_of(pool, mesh->slot), mesh->slot, &clean);
        if (!placed) return false;
    }
    return true;
}

static bool place_cached(jn_scene *scene, const jn_pool *pool, jn_region *region) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    if (region->meshes.count == 0) return true;
    if (region->moving && region->posed_frame != jn_stage_of(scene)->frame_number)
        update_poses(scene, region);
    const jn_cached_mesh *first = region->meshes.items;
    jn_vec3 center = jn_vec3_lerp(region->low, region->high, 0.5f);
    float radius = jn_vec3_distance(center, region->high) + region->radius;
    jn_visibility any =
        jn_visibility_of(&world->culling, center, radius, first->casts_shadow || !region->alike);
    if (jn_is_culled(any)) return true;
    if (region->alike && !jn_shows_layers(&world->culling, first->layers)) return true;
    if (!region->alike || !any.seen || !is_wholly_in_view(&world->culling.view, region))
        return place_one_by_one(scene, pool, region);
    return jn_add_region(world, region, any);
}

bool jn_place_meshes(jn_scene *scene) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_mesh_component);
    uint32_t frame_number = jn_stage_of(scene)->frame_number;
    uint32_t count = pool ? (pool->row_of_slot.count + JN_BLOCK_SLOTS - 1) / JN_BLOCK_SLOTS : 0;
    if (count > world->regions.count && !JN_RESIZE(&world->regions, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        jn_region *region = &world->regions.items[i];
        jn_slot first = i * JN_BLOCK_SLOTS;
        jn_block_changes changes = scene->sim.changes.items[i];
        if (changes.looks != region->seen.looks) region->state = JN_REGION_DIRTY;
        if (changes.poses != region->seen.poses) region->moving = true;
        if (region->state == JN_REGION_DIRTY) region->dirty_frame = frame_number;
        region->seen = changes;
        bool has_settled = region->state == JN_REGION_CLEAN && region->dirty_frame != frame_number;
        if (has_settled && !fill_cache(scene, pool, region, first)) return false;
        bool placed = region->state == JN_REGION_CACHED ? place_cached(scene, pool, region)
                                                        : place_dirty(scene, pool, region, first);
        if (!placed) return false;
    }
    return true;
}
