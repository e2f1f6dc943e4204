/// Checks that the nodes form trees, orders them, and reads the scenes that hold their roots.
#include "assets/gltf/fields.h"

static void link_parents(jn_gltf *gltf, const jn_json *list) {
    for (uint32_t parent = 0; parent < list->count; parent++) {
        const jn_json *children =
            jn_gltf_member(gltf, &list->items[parent], "children", JN_JSON_ARRAY);
        for (uint32_t i = 0; children && i < children->count; i++) {
            int32_t child = jn_gltf_as_index(gltf, &children->items[i], list->count);
            if (child == JN_MODEL_NONE) return;
            jn_model_node *node = &gltf->nodes[child];
            if (node->parent != JN_MODEL_NONE) {
                jn_gltf_fail(gltf, &children->items[i], "nodes[%d] is already a child of nodes[%d]",
                             child, node->parent);
            }
            node->parent = (int32_t)parent;
        }
    }
}

/// Returns how many nodes the roots lead to. It keeps its own stack, as chains can be very long.
static uint32_t walk_depth_first(jn_gltf *gltf, const jn_json *list, uint32_t *order,
                                 uint32_t *stack) {
    uint32_t waiting = 0;
    for (uint32_t i = list->count; i-- > 0;) {
        if (gltf->nodes[i].parent == JN_MODEL_NONE) stack[waiting++] = i;
    }
    uint32_t visited = 0;
    while (waiting > 0) {
        uint32_t index = stack[--waiting];
        gltf->nodes[index].first_in_order = visited;
        gltf->nodes[index].subtree_size = 1;
        order[visited++] = index;
        const jn_json *children = jn_json_member(&list->items[index], "children");
        for (uint32_t i = children ? children->count : 0; i-- > 0;)
            stack[waiting++] = (uint32_t)children->items[i].number;
    }
    return visited;
}

/// A node that no root leads to is in a cycle or below one, so following parents finds the cycle.
static void report_cycle(jn_gltf *gltf, const jn_json *list) {
    uint32_t index = 0;
    while (gltf->nodes[index].subtree_size != 0)
        index++;
    for (uint32_t i = 0; i < list->count; i++)
        index = (uint32_t)gltf->nodes[index].parent;
    jn_gltf_fail(gltf, &list->items[index], "it is its own ancestor; the nodes form a cycle");
}

static void order_nodes(jn_gltf *gltf, const jn_json *list) {
    uint32_t *order = jn_gltf_keep(gltf, list, list->count, sizeof *order);
    uint32_t *stack = jn_gltf_scratch(gltf, list, list->count, sizeof *stack);
    if (!order || !stack) return;
    if (walk_depth_first(gltf, list, order, stack) < list->count) {
        report_cycle(gltf, list);
        return;
    }
    for (uint32_t i = list->count; i-- > 0;) {
        const jn_model_node *node = &gltf->nodes[order[i]];
        if (node->parent == JN_MODEL_NONE) continue;
        gltf->nodes[node->parent].subtree_size += node->subtree_size;
    }
    gltf->model.order = order;
}

static void read_scene(jn_gltf *gltf, const jn_json *json, void *item) {
    jn_model_scene *scene = item;
    scene->name = jn_gltf_name(gltf, json);
    const jn_json *list = jn_gltf_member(gltf, json, "nodes", JN_JSON_ARRAY);
    uint32_t *roots = list ? jn_gltf_keep(gltf, list, list->count, sizeof *roots) : NULL;
    if (!roots) return;
    for (uint32_t i = 0; i < list->count; i++) {
        int32_t root = jn_gltf_as_index(gltf, &list->items[i], gltf->model.node_count);
        if (root == JN_MODEL_NONE) return;
        if (gltf->nodes[root].parent != JN_MODEL_NONE) {
            jn_gltf_fail(gltf, &list->items[i], "nodes[%d] is no root, but a child of nodes[%d]",
                         root, gltf->nodes[root].parent);
        }
        roots[i] = (uint32_t)root;
    }
    scene->roots = roots;
    scene->root_count = list->count;
}

static void refuse_repeated_roots(jn_gltf *gltf, const jn_json *list) {
    const jn_model_data *model = &gltf->model;
    uint32_t *last_seen_in = jn_gltf_scratch(gltf, list, model->node_count, sizeof *last_seen_in);
    if (!last_seen_in) return;
    for (uint32_t scene = 0; scene < model->scene_count; scene++) {
        for (uint32_t i = 0; i < model->scenes[scene].root_count; i++) {
            uint32_t root = model->scenes[scene].roots[i];
            if (last_seen_in[root] == scene + 1) {
                jn_gltf_fail(gltf, &list->items[scene], "it lists nodes[%u] twice", root);
            }
            last_seen_in[root] = scene + 1;
        }
    }
}

void jn_gltf_read_hierarchy(jn_gltf *gltf) {
    jn_model_data *model = &gltf->model;
    const jn_json *nodes = jn_json_member(gltf->root, "nodes");
    if (nodes) {
        link_parents(gltf, nodes);
        order_nodes(gltf, nodes);
    }
    const jn_json *scenes = jn_json_member(gltf->root, "scenes");
    model->scenes = jn_gltf_list(gltf, scenes, jn_gltf_keep, sizeof *model->scenes, read_scene,
                                 &model->scene_count);
    if (scenes) refuse_repeated_roots(gltf, scenes);
    model->default_scene = jn_gltf_index(gltf, gltf->root, "scene", model->scene_count);
    if (model->default_scene == JN_MODEL_NONE && model->scene_count > 0) model->default_scene = 0;
}
