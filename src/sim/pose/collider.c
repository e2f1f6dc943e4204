/// A model's triangles, or one node's, as a geometry.
#include "sim/physics/bodies.h"
#include "sim/pose/models.h"
#include "sim/world/check.h"

#include <stdlib.h>

typedef struct Corner {
    jn_vec3 position;
    uint32_t index;
} Corner;

typedef JN_ARRAY(Corner) Corners;

static bool add_node(Corners *corners, const jn_pose *pose, uint32_t node) {
    int32_t mesh_index = pose->model->nodes[node].mesh;
    if (mesh_index == JN_MODEL_NONE) return true;
    const jn_model_mesh *mesh = &pose->model->meshes[mesh_index];
    bool mirrored = jn_mat4_determinant(&pose->worlds[node]) < 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const jn_model_primitive *primitive = &mesh->primitives[i];
        if (primitive->topology != JN_MODEL_TRIANGLES) continue;
        for (uint32_t j = 0; j < primitive->index_count; j++) {
            uint32_t vertex = primitive->indices[mirrored ? primitive->index_count - 1 - j : j];
            Corner corner = {jn_pose_vertex(pose, node, primitive, vertex), corners->count};
            if (!JN_PUSH(corners, corner)) return false;
        }
    }
    return true;
}

static int compare_corners(const void *first, const void *second) {
    return memcmp(first, second, sizeof(jn_vec3));
}

/// Files split vertices wherever shading differs, but a collider needs to know its neighbours.
static jn_shared_geometry *weld(jn_scene *scene, Corners *corners) {
    if (corners->count == 0) return NULL;
    jn_vec3 *positions = malloc(corners->count * sizeof *positions);
    uint32_t *indices = malloc(corners->count * sizeof *indices);
    jn_shared_geometry *geometry = NULL;
    if (positions && indices) {
        jn_geometry_desc desc = {
            .positions = positions, .indices = indices, .index_count = corners->count};
        qsort(corners->items, corners->count, sizeof(Corner), compare_corners);
        for (uint32_t i = 0; i < corners->count; i++) {
            const Corner *corner = &corners->items[i];
            if (i == 0 || compare_corners(corner, corner - 1) != 0) {
                positions[desc.vertex_count++] = corner->position;
            }
            indices[corner->index] = desc.vertex_count - 1;
        }
        geometry = jn_make_geometry(scene, &desc);
    } else {
        jn_fail_memory(scene);
    }
    free(positions);
    free(indices);
    return geometry;
}

static bool gather_model(jn_scene *scene, const jn_asset_data *asset, Corners *corners) {
    const jn_model_data *model = ((const jn_model_asset *)asset->data)->data;
    jn_pose *pose = &scene->poses->pose;
    jn_forget_current_pose(scene);
    if (!jn_pose_bind(pose, model)) return jn_fail_memory(scene);
    jn_pose_update(pose);
    jn_pose_extent extent = jn_pose_measure(pose, model->default_scene);
    if (extent.triangles == 0 || extent.triangles > JN_MAX_INDICES / 3 || extent.overflowed) {
        jn_reject_asset(scene, asset->path, 0,
                        "a collider needs from 1 to %d triangles of finite size, and this has %u",
                        JN_MAX_INDICES / 3, extent.triangles);
        return false;
    }
    for (jn_node_walk walk = {0}; jn_walk_nodes(model, model->default_scene, &walk);) {
        if (!add_node(corners, pose, walk.node)) return jn_fail_memory(scene);
    }
    return true;
}

/// The same cube that is drawn in place of a model that failed.
static bool gather_placeholder(jn_scene *scene, Corners *corners) {
    jn_render_geometry box;
    corners->count = 0;
    if (!jn_build_primitive(JN_PRIMITIVE_BOX, JN_PRIMITIVE_DETAIL, &box))
        return jn_fail_memory(scene);
    bool has_room = JN_RESIZE(corners, box.index_count);
    for (uint32_t i = 0; i < corners->count; i++) {
        corners->items[i] = (Corner){jn_vec3_scale(box.vertices[box.indices[i]].position, 0.5f), i};
    }
    jn_free_mesh(&box);
    if (has_room) return true;
    return jn_fail_memory(scene);
}

static void fill_in(jn_scene *scene, const jn_load_job *job) {
    jn_begin_call(scene, "jn_model_geometry");
    Corners corners = {0};
    bool gathered = job->asset->data && gather_model(scene, job->asset, &corners);
    if (!gathered) gathered = gather_placeholder(scene, &corners);
    jn_shared_geometry *whole = gathered ? weld(scene, &corners) : NULL;
    JN_FREE(&corners);
    if (!whole) return;

    whole->model = job->asset;
    jn_replace_geometry(scene, jn_find_model_geometry(&scene->sim, job->asset), whole);
}

jn_geometry jn_model_geometry(jn_scene *scene, jn_asset model) {
    const jn_geometry none = {0};
    if (!jn_begin_change(scene, "jn_model_geometry") ||
        !jn_check_asset(scene, "the asset", model, JN_MODEL_ASSET)) {
        return none;
    }
    jn_asset_data *asset = jn_find_asset(&scene->sim, model);
    if (!asset) {
        jn_fail(scene, JN_ERR_STALE_HANDLE, "the asset is none");
        return none;
    }
    jn_geometry handle = jn_find_model_geometry(&scene->sim, asset);
    if (handle.id) return handle;

    jn_loads *loads = jn_find_subsystem(&scene->sim, &jn_loads_subsystem);
    jn_shared_geometry *empty = JN_MAKE_ROOM(&loads->jobs) ? calloc(1, sizeof *empty) : NULL;
    if (!empty) {
        jn_fail_memory(scene);
        return none;
    }
    *empty =
        (jn_shared_geometry){.references = 1, .model = asset, .shape_digest = asset->hashed_as};
    handle = jn_register_geometry(scene, empty);
    if (handle.id) jn_queue_load_job(scene, (jn_load_job){.asset = asset, .apply = fill_in});
    return handle;
}

static bool gather_node(jn_scene *scene, const jn_pose *pose, uint32_t node, Corners *corners) {
    const jn_model_node *source = &pose->model->nodes[node];
    const jn_model_mesh *mesh =
        source->mesh == JN_MODEL_NONE ? NULL : &pose->model->meshes[source->mesh];
    uint64_t count = 0;
    for (uint32_t i = 0; mesh && i < mesh->primitive_count; i++) {
        const jn_model_primitive *primitive = &mesh->primitives[i];
        if (primitive->topology == JN_MODEL_TRIANGLES) count += primitive->index_count;
    }
    if (count == 0 || count > JN_MAX_INDICES) {
        return jn_fail(scene, count ? JN_ERR_LIMIT : JN_ERR_BAD_VALUE,
                       "a collider needs from 1 to %d triangles, and \"%.95s\" has %u of its own",
                       JN_MAX_INDICES / 3, source->name, (uint32_t)(count / 3));
    }
    if (!add_node(corners, pose, node)) return jn_fail_memory(scene);
    jn_transform frame = jn_transform_of_trs(jn_mat4_to_trs(&pose->worlds[node]));
    jn_quat back = jn_quat_inverse(frame.rotation);
    for (uint32_t i = 0; i < corners->count; i++) {
        jn_vec3 *position = &corners->items[i].position;
        *position = jn_quat_rotate(back, jn_vec3_sub(*position, frame.position));
    }
    return true;
}

jn_geometry jn_node_geometry(jn_scene *scene, jn_object object, int32_t node) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_node_geometry", object);
    const jn_pose *pose = jn_check_node(scene, data, node) ? jn_current_pose(scene, data) : NULL;
    Corners corners = {0};
    bool gathered = pose && gather_node(scene, pose, (uint32_t)node, &corners);
    jn_shared_geometry *geometry = gathered ? weld(scene, &corners) : NULL;
    JN_FREE(&corners);
    return geometry ? jn_register_geometry(scene, geometry) : (jn_geometry){0};
}
