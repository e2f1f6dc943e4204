/// A game's own vertices.
#include "base/mix.h"
#include "sim/shapes/shapes.h"
#include "sim/world/check.h"

#include <stdlib.h>

static uint32_t index_count_of(const jn_geometry_desc *desc) {
    return desc->indices ? desc->index_count : desc->vertex_count;
}

static bool check_desc(jn_scene *scene, const jn_geometry_desc *desc) {
    uint32_t index_count = index_count_of(desc);
    if (!desc->positions || desc->vertex_count == 0 || index_count == 0 || index_count % 3 != 0) {
        jn_fail(scene, JN_ERR_BAD_VALUE,
                "a geometry needs positions and whole triangles; this has %u corners",
                desc->positions ? index_count : 0);
        return false;
    }
    if (desc->vertex_count > JN_MAX_VERTICES || index_count > JN_MAX_INDICES) {
        return jn_fail(scene, JN_ERR_LIMIT, "a geometry may have %d vertices and %d indices",
                       JN_MAX_VERTICES, JN_MAX_INDICES);
    }
    for (uint32_t i = 0; desc->indices && i < index_count; i++) {
        if (desc->indices[i] < desc->vertex_count) continue;
        return jn_fail(scene, JN_ERR_BAD_VALUE, "indices[%u] is %u, but there are %u vertices", i,
                       desc->indices[i], desc->vertex_count);
    }
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        if (!jn_check_vec3(scene, "a position", desc->positions[i], JN_MAX_SIZE) ||
            (desc->normals && !jn_check_vec3(scene, "a normal", desc->normals[i], JN_MAX_SIZE)) ||
            (desc->uvs &&
             !jn_check_vec3(scene, "a uv", (jn_vec3){desc->uvs[i].x, desc->uvs[i].y, 0},
                            JN_MAX_SIZE)) ||
            (desc->colors && !jn_check_color(scene, "a color", desc->colors[i]))) {
            return false;
        }
    }
    return true;
}

/// Adds each triangle's normal to its corners, weighted by its area.
static void gather_normals(jn_render_geometry *mesh) {
    for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
        jn_render_vertex *a = &mesh->vertices[mesh->indices[i]];
        jn_render_vertex *b = &mesh->vertices[mesh->indices[i + 1]];
        jn_render_vertex *c = &mesh->vertices[mesh->indices[i + 2]];
        jn_vec3 normal = jn_vec3_cross(jn_vec3_sub(b->position, a->position),
                                       jn_vec3_sub(c->position, a->position));
        a->normal = jn_vec3_add(a->normal, normal);
        b->normal = jn_vec3_add(b->normal, normal);
        c->normal = jn_vec3_add(c->normal, normal);
    }
}

static uint64_t digest_of_shape(const jn_render_geometry *mesh) {
    uint64_t digest = mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        digest = jn_mix_floats(digest, &mesh->vertices[i].position, sizeof(jn_vec3));
    for (uint32_t i = 0; i < mesh->index_count; i++)
        digest = jn_mix_quickly(digest, mesh->indices[i]);
    return digest;
}

static void fill(jn_shared_geometry *geometry, const jn_geometry_desc *desc) {
    jn_render_geometry *mesh = &geometry->mesh;
    jn_color given = {1, 1, 1};
    jn_color linear = given;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        jn_render_vertex *vertex = &mesh->vertices[i];
        vertex->position = desc->positions[i];
        if (desc->normals) vertex->normal = desc->normals[i];
        if (desc->uvs) vertex->uv = desc->uvs[i];
        // Neighbours mostly share a colour, and converting one is slow.
        jn_color color = desc->colors ? desc->colors[i] : given;
        if (color.r != given.r || color.g != given.g || color.b != given.b)
            linear = jn_linear(color);
        given = color;
        vertex->color = linear;
        jn_vec3 *extent = &geometry->extent;
        jn_vec3 reach = jn_vec3_abs(vertex->position);
        *extent = (jn_vec3){jn_max(extent->x, reach.x), jn_max(extent->y, reach.y),
                            jn_max(extent->z, reach.z)};
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        mesh->indices[i] = desc->indices ? desc->indices[i] : i;
    }
    if (!desc->normals) gather_normals(mesh);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i].normal = jn_vec3_normalize(mesh->vertices[i].normal);
    }
    geometry->shape_digest = digest_of_shape(mesh);
    mesh->id = jn_mix_bytes(0, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    mesh->id = jn_mix_bytes(mesh->id, mesh->indices, mesh->index_count * sizeof *mesh->indices);
}

void jn_release_geometry(jn_shared_geometry *geometry) {
    if (!geometry || --geometry->references > 0) return;
    jn_free_mesh(&geometry->mesh);
    free(geometry);
}

jn_shared_geometry *jn_make_triangles(jn_scene *scene, const jn_geometry_desc *desc) {
    if (!check_desc(scene, desc)) return NULL;
    jn_shared_geometry *geometry = calloc(1, sizeof *geometry);
    if (geometry) {
        geometry->references = 1;
        geometry->mesh = (jn_render_geometry){
            .vertices = calloc(desc->vertex_count, sizeof(jn_render_vertex)),
            .indices = calloc(index_count_of(desc), sizeof(uint32_t)),
            .vertex_count = desc->vertex_count,
            .index_count = index_count_of(desc),
        };
    }
    if (!geometry || !geometry->mesh.vertices || !geometry->mesh.indices) {
        jn_release_geometry(geometry);
        jn_fail_memory(scene);
        return NULL;
    }
    fill(geometry, desc);
    return geometry;
}

jn_shared_geometry *jn_make_geometry(jn_scene *scene, const jn_geometry_desc *desc) {
    return desc->heights ? jn_make_height_field(scene, desc) : jn_make_triangles(scene, desc);
}

static void visit_list(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_geometries *geometries = JN_OWNER_OF(member, jn_geometries, list);
    visitor->begin(visitor, "geometries", JN_GROUP_LIST);
    for (uint32_t i = 0; i < geometries->list.count; i++) {
        const jn_geometry_slot *slot = &geometries->list.items[i];
        uint64_t digest = jn_mix(slot->geometry ? slot->geometry->shape_digest : 0, slot->id);
        jn_visit(visitor, NULL, JN_TYPE(uint64_t), &digest);
    }
    visitor->end(visitor);
}

static bool unshare_list(void *member) {
    jn_array *list = member;
    bool whole = jn_unshare_list(list, sizeof(jn_geometry_slot));
    const jn_geometry_slot *slots = list->items;
    for (uint32_t i = 0; i < list->count; i++) {
        if (slots[i].geometry) slots[i].geometry->references++;
    }
    return whole;
}

static void release_list(void *member) {
    jn_array *list = member;
    for (uint32_t i = 0; i < list->count; i++)
        jn_release_geometry(((jn_geometry_slot *)list->items)[i].geometry);
    jn_array_free(list);
}

/// Snapshots share a geometry that stays, so only short-lived ones count.
static size_t list_bytes(const void *member) {
    const jn_array *list = member;
    size_t bytes = list->capacity * sizeof(jn_geometry_slot);
    for (uint32_t i = 0; i < list->count; i++) {
        const jn_shared_geometry *geometry = ((const jn_geometry_slot *)list->items)[i].geometry;
        if (!geometry || !geometry->mesh.short_lived) continue;
        bytes += geometry->mesh.vertex_count * sizeof *geometry->mesh.vertices +
                 geometry->mesh.index_count * sizeof *geometry->mesh.indices;
    }
    return bytes;
}

const jn_member_ops jn_geometry_list_ops = {visit_list, unshare_list, release_list, list_bytes};

const jn_subsystem jn_geometry_subsystem = {.name = "geometry", .state = JN_TABLE(jn_geometries)};

/// Returns its id, or 0 after an error.
static uint32_t add_to_scene(jn_scene *scene, jn_shared_geometry *geometry) {
    jn_geometries *geometries = jn_use_subsystem(scene, &jn_geometry_subsystem);
    if (!geometries) return 0;
    if (geometries->free_slots.count > 0 && !geometry->model) {
        uint32_t index = geometries->free_slots.items[--geometries->free_slots.count];
        geometry->mesh.short_lived = true;
        geometries->list.items[index].geometry = geometry;
        return geometries->list.items[index].id;
    }
    uint32_t id = geometries->list.count + 1;
    if (id > JN_MAX_GEOMETRIES) {
        jn_fail(scene, JN_ERR_LIMIT, "a scene may hold %d geometries", JN_MAX_GEOMETRIES);
        return 0;
    }
    if (!JN_MAKE_ROOM(&geometries->list) ||
        (geometry->model && !jn_map_set(&geometries->by_model, (uintptr_t)geometry->model, id))) {
        jn_fail_memory(scene);
        return 0;
    }
    geometries->list.items[geometries->list.count++] = (jn_geometry_slot){id, geometry};
    return id;
}

void jn_unregister_geometry(jn_scene *scene, jn_geometry handle) {
    jn_geometry_slot *slot = jn_geometry_slot_of(&scene->sim, handle);
    // A slot that has run out of ids is not used again.
    if (slot->id <= UINT32_MAX - JN_MAX_GEOMETRIES) {
        uint32_t index = (handle.id - 1) % JN_MAX_GEOMETRIES;
        if (!JN_PUSH(&jn_geometries_of(&scene->sim)->free_slots, index)) {
            jn_fail_memory(scene);
            return;
        }
        slot->id += JN_MAX_GEOMETRIES;
    }
    jn_release_geometry(slot->geometry);
    slot->geometry = NULL;
}

jn_geometry jn_register_geometry(jn_scene *scene, jn_shared_geometry *geometry) {
    uint32_t id = add_to_scene(scene, geometry);
    if (id) return (jn_geometry){id, jn_stamp_slot(&scene->sim, 0)};
    jn_release_geometry(geometry);
    return (jn_geometry){0};
}

jn_geometry jn_find_model_geometry(const jn_sim *sim, const struct jn_asset_data *model) {
    const jn_geometries *geometries = jn_geometries_of(sim);
    uint32_t id = geometries ? jn_map_get(&geometries->by_model, (uintptr_t)model) : 0;
    return id ? (jn_geometry){id, jn_stamp_slot(sim, 0)} : (jn_geometry){0};
}

jn_geometry jn_create_geometry_with(jn_scene *scene, const jn_geometry_desc *desc) {
    if (!jn_begin_change(scene, "jn_create_geometry")) return (jn_geometry){0};
    jn_shared_geometry *geometry = jn_make_geometry(scene, desc);
    return geometry ? jn_register_geometry(scene, geometry) : (jn_geometry){0};
}
