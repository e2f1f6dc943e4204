#include "assets/gltf/primitives.h"

#include <math.h>
#include <string.h>

typedef struct Flattener {
    jn_gltf *gltf;
    const jn_json *json;
    const uint32_t *indices;
    uint32_t corner_count;
} Flattener;

static void *allocate_corners(const Flattener *flattener, size_t size) {
    return jn_gltf_keep(flattener->gltf, flattener->json, flattener->corner_count, size);
}

/// A copy of an attribute with one element for each corner. NULL stays NULL.
static const void *unindex(const Flattener *flattener, const void *attribute, size_t size) {
    char *copy = attribute ? allocate_corners(flattener, size) : NULL;
    if (!copy) return NULL;
    for (size_t i = 0; i < flattener->corner_count; i++)
        memcpy(copy + i * size, (const char *)attribute + flattener->indices[i] * size, size);
    return copy;
}

/// A triangle with no area faces up, so that shaders can normalise the result.
static jn_vec3 face_normal(const jn_vec3 *corners) {
    jn_vec3 along = jn_vec3_normalize(jn_vec3_sub(corners[1], corners[0]));
    jn_vec3 across = jn_vec3_normalize(jn_vec3_sub(corners[2], corners[0]));
    jn_vec3 normal = jn_vec3_normalize(jn_vec3_cross(along, across));
    float length = jn_vec3_length(normal);
    return isfinite(length) && length > 0 ? normal : (jn_vec3){0, 1, 0};
}

static const jn_vec3 *rest_normals(const Flattener *flattener, const jn_vec3 *positions) {
    jn_vec3 *normals = allocate_corners(flattener, sizeof *normals);
    if (!normals) return NULL;
    for (uint32_t first = 0; first < flattener->corner_count; first += 3) {
        jn_vec3 normal = face_normal(&positions[first]);
        for (uint32_t i = 0; i < 3; i++)
            normals[first + i] = normal;
    }
    return normals;
}

static jn_model_target flatten_target(const Flattener *flattener, const jn_model_primitive *flat,
                                      const jn_model_target *target) {
    const jn_vec3 *offsets = unindex(flattener, target->positions, sizeof *offsets);
    jn_vec3 *turns = offsets ? allocate_corners(flattener, sizeof *turns) : NULL;
    if (!turns) return (jn_model_target){0};
    for (uint32_t first = 0; first < flattener->corner_count; first += 3) {
        jn_vec3 moved[3];
        for (uint32_t i = 0; i < 3; i++)
            moved[i] = jn_vec3_add(flat->positions[first + i], offsets[first + i]);
        jn_vec3 turn = jn_vec3_sub(face_normal(moved), flat->normals[first]);
        for (uint32_t i = 0; i < 3; i++)
            turns[first + i] = turn;
    }
    return (jn_model_target){.positions = offsets, .normals = turns};
}

void jn_gltf_make_flat_normals(jn_gltf *gltf, const jn_json *json, jn_model_primitive *primitive) {
    const Flattener flattener = {gltf, json, primitive->indices, primitive->index_count};
    primitive->vertex_count = primitive->index_count;
    primitive->tangents = NULL;
    primitive->positions = unindex(&flattener, primitive->positions, sizeof(jn_vec3));
    primitive->colors = unindex(&flattener, primitive->colors, sizeof(jn_model_vec4));
    for (int set = 0; set < JN_MODEL_UV_SETS; set++)
        primitive->uvs[set] = unindex(&flattener, primitive->uvs[set], sizeof(jn_vec2));
    primitive->influences = unindex(&flattener, primitive->influences,
                                    primitive->influence_sets * sizeof(jn_model_influences));
    if (!primitive->positions) return;
    primitive->normals = rest_normals(&flattener, primitive->positions);

    uint32_t *indices = allocate_corners(&flattener, sizeof *indices);
    jn_model_target *targets = jn_gltf_keep(gltf, json, primitive->target_count, sizeof *targets);
    if (!primitive->normals || !indices || !targets) return;
    for (uint32_t i = 0; i < primitive->index_count; i++)
        indices[i] = i;
    for (uint32_t i = 0; i < primitive->target_count; i++)
        targets[i] = flatten_target(&flattener, primitive, &primitive->targets[i]);
    primitive->faceted = true;
    primitive->indices = indices;
    primitive->targets = targets;
}
