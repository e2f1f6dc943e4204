// corners MODEL [SECONDS]: prints each corner of a model's triangles as JSON [x, y, z, u, v], posed
// by its first clip, with the UV at which its colour is read. peers.test.mjs holds these against
// other programs.
#include "model_files.h"
#include "sim/pose/pose.h"

#include <stdio.h>
#include <stdlib.h>

static jn_vec2 color_uv(const jn_model_data *model, const jn_model_primitive *primitive,
                        uint32_t vertex) {
    if (primitive->material == JN_MODEL_NONE || !primitive->uvs[0]) return (jn_vec2){0, 0};
    const jn_model_texture *map = &model->materials[primitive->material].base_color_texture;
    jn_vec2 uv = primitive->uvs[0][vertex];
    return (jn_vec2){uv.x * map->u_axis.x + uv.y * map->v_axis.x + map->offset.x,
                     uv.x * map->u_axis.y + uv.y * map->v_axis.y + map->offset.y};
}

static void print_corners(const jn_pose *pose, uint32_t node) {
    int32_t mesh = pose->model->nodes[node].mesh;
    if (mesh == JN_MODEL_NONE) return;
    const jn_model_primitive *primitive = &pose->model->meshes[mesh].primitives[0];
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        jn_vec3 at = jn_pose_vertex(pose, node, primitive, primitive->indices[i]);
        jn_vec2 uv = color_uv(pose->model, primitive, primitive->indices[i]);
        printf("[%.9g, %.9g, %.9g, %.9g, %.9g]\n", at.x, at.y, at.z, uv.x, uv.y);
    }
}

int main(int count, char **arguments) {
    jn_gltf_error error = {"usage: corners MODEL [SECONDS]"};
    jn_model_data *model = count > 1 ? load_model(arguments[1], NULL, &error) : NULL;
    jn_pose *pose = model ? jn_pose_create(model) : NULL;
    if (!pose) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    if (count > 2) jn_pose_sample(pose, &model->clips[0], strtof(arguments[2], NULL));
    jn_pose_update(pose);
    for (jn_node_walk walk = {0}; jn_walk_nodes(model, model->default_scene, &walk);)
        print_corners(pose, walk.node);
    jn_pose_destroy(pose);
    jn_model_destroy(model);
    return 0;
}
