/// Meshes, with their primitives' attributes and morph targets.
#include "assets/gltf/primitives.h"

/// An attribute that only affects shading; NULL if it is absent.
static const void *read_shading(jn_gltf *gltf, const jn_json *attributes, const char *key,
                                jn_gltf_shape shape, uint32_t vertex_count) {
    const jn_json *reference = jn_json_member(attributes, key);
    return jn_gltf_lenient_floats(gltf, jn_gltf_accessor_of(gltf, reference, shape, vertex_count));
}

static const jn_model_vec4 *read_colors(jn_gltf *gltf, const jn_json *attributes, uint32_t count) {
    const jn_gltf_accessor *accessor =
        jn_gltf_accessor_at(gltf, jn_json_member(attributes, "COLOR_0"));
    if (!accessor) return NULL;
    if (accessor->shape == JN_GLTF_VEC4) {
        return read_shading(gltf, attributes, "COLOR_0", JN_GLTF_VEC4, count);
    }
    const jn_vec3 *opaque = read_shading(gltf, attributes, "COLOR_0", JN_GLTF_VEC3, count);
    jn_model_vec4 *colors = jn_gltf_keep(gltf, attributes, count, sizeof *colors);
    if (!opaque || !colors) return NULL;
    for (uint32_t i = 0; i < count; i++)
        colors[i] = (jn_model_vec4){opaque[i].x, opaque[i].y, opaque[i].z, 1};
    return colors;
}

static void read_targets(jn_gltf *gltf, const jn_json *json, jn_model_primitive *primitive) {
    const jn_json *list = jn_gltf_member(gltf, json, "targets", JN_JSON_ARRAY);
    if (!list) return;
    if (list->count > JN_GLTF_MAX_MORPH_TARGETS) {
        jn_gltf_fail(gltf, list, "there are more than %d morph targets", JN_GLTF_MAX_MORPH_TARGETS);
    }
    jn_model_target *targets = jn_gltf_keep(gltf, list, list->count, sizeof *targets);
    if (!targets) return;
    uint32_t count = primitive->vertex_count;
    for (uint32_t i = 0; i < list->count; i++) {
        const jn_json *target = jn_gltf_as(gltf, &list->items[i], JN_JSON_OBJECT);
        jn_gltf_accessor *positions =
            jn_gltf_accessor_of(gltf, jn_json_member(target, "POSITION"), JN_GLTF_VEC3, count);
        targets[i].positions = (const jn_vec3 *)jn_gltf_floats(gltf, positions);
        targets[i].normals = read_shading(gltf, target, "NORMAL", JN_GLTF_VEC3, count);
        targets[i].tangents = read_shading(gltf, target, "TANGENT", JN_GLTF_VEC3, count);
    }
    primitive->targets = targets;
    primitive->target_count = list->count;
}

/// A primitive with no positions stays empty, as glTF asks.
static void read_primitive(jn_gltf *gltf, const jn_json *json, void *item) {
    jn_model_primitive *primitive = item;
    primitive->material = jn_gltf_index(gltf, json, "material", gltf->model.material_count);
    jn_gltf_require(gltf, json, "attributes");
    const jn_json *attributes = jn_gltf_member(gltf, json, "attributes", JN_JSON_OBJECT);
    jn_gltf_accessor *positions =
        jn_gltf_accessor_of(gltf, jn_json_member(attributes, "POSITION"), JN_GLTF_VEC3, 0);
    if (!positions) return;
    if (!positions->bytes && jn_gltf_extension(gltf, json, "KHR_draco_mesh_compression")) {
        jn_gltf_refuse_extension(gltf, json, "KHR_draco_mesh_compression");
    }

    uint32_t count = positions->count;
    primitive->vertex_count = count;
    primitive->positions = (const jn_vec3 *)jn_gltf_floats(gltf, positions);
    primitive->normals = read_shading(gltf, attributes, "NORMAL", JN_GLTF_VEC3, count);
    primitive->tangents = read_shading(gltf, attributes, "TANGENT", JN_GLTF_VEC4, count);
    primitive->uvs[0] = read_shading(gltf, attributes, "TEXCOORD_0", JN_GLTF_VEC2, count);
    primitive->uvs[1] = read_shading(gltf, attributes, "TEXCOORD_1", JN_GLTF_VEC2, count);
    primitive->colors = read_colors(gltf, attributes, count);
    jn_gltf_read_influences(gltf, attributes, primitive);
    read_targets(gltf, json, primitive);
    jn_gltf_read_indices(gltf, json, primitive);
    if (!gltf->failed && primitive->topology == JN_MODEL_TRIANGLES && !primitive->normals) {
        jn_gltf_make_flat_normals(gltf, json, primitive);
    }
}

static void count_joints(jn_model_mesh *mesh, const jn_model_primitive *primitive) {
    size_t set_count = (size_t)primitive->vertex_count * primitive->influence_sets;
    for (size_t set = 0; set < set_count; set++) {
        for (int i = 0; i < 4; i++) {
            uint32_t joint = primitive->influences[set].joints[i];
            if (joint >= mesh->joints_needed) mesh->joints_needed = joint + 1;
        }
    }
}

/// Morph target names are an exporters' convention in `extras`, so malformed ones are ignored.
static void read_target_names(jn_gltf *gltf, const jn_json *json, jn_model_mesh *mesh) {
    const jn_json *list = jn_json_member(jn_json_member(json, "extras"), "targetNames");
    const char **names = (const char **)jn_gltf_keep(gltf, json, mesh->target_count, sizeof *names);
    for (uint32_t i = 0; names && i < mesh->target_count; i++) {
        bool named = list && list->kind == JN_JSON_ARRAY && i < list->count &&
                     list->items[i].kind == JN_JSON_STRING;
        names[i] = named ? jn_gltf_keep_text(gltf, list, list->items[i].text) : "";
    }
    mesh->target_names = names;
}

static void read_mesh(jn_gltf *gltf, const jn_json *json, void *item) {
    jn_model_mesh *mesh = item;
    mesh->name = jn_gltf_name(gltf, json);
    jn_gltf_require(gltf, json, "primitives");
    const jn_json *list = jn_json_member(json, "primitives");
    mesh->primitives = jn_gltf_list(gltf, list, jn_gltf_keep, sizeof *mesh->primitives,
                                    read_primitive, &mesh->primitive_count);
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const jn_model_primitive *primitive = &mesh->primitives[i];
        count_joints(mesh, primitive);
        if (mesh->target_count == 0) mesh->target_count = primitive->target_count;
        if (primitive->target_count != 0 && primitive->target_count != mesh->target_count) {
            jn_gltf_fail(gltf, &list->items[i], "it has %u morph targets, but another has %u",
                         primitive->target_count, mesh->target_count);
        }
    }
    if (mesh->target_count == 0) return;
    float *weights = jn_gltf_keep(gltf, json, mesh->target_count, sizeof *weights);
    if (weights) jn_gltf_numbers(gltf, json, "weights", weights, mesh->target_count);
    mesh->weights = weights;
    read_target_names(gltf, json, mesh);
}

void jn_gltf_read_meshes(jn_gltf *gltf) {
    jn_model_data *model = &gltf->model;
    model->meshes = jn_gltf_list(gltf, jn_json_member(gltf->root, "meshes"), jn_gltf_keep,
                                 sizeof *model->meshes, read_mesh, &model->mesh_count);
}
