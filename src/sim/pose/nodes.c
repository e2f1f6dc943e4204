/// Reads a Model's nodes, and sets their looks.
#include "sim/pose/models.h"
#include "sim/world/check.h"

static void call_when_loaded(jn_scene *scene, const jn_load_job *job) {
    const jn_object_data *object = jn_living(&scene->sim, job->owner);
    jn_model_state *model = object ? jn_model_of(&scene->sim, object) : NULL;
    if (!model || model->asset != job->asset) return;
    model->awaited = true;
    model->withheld = false;
    if (!job->ready) return;
    scene->running = job->owner;
    job->ready(scene, job->owner);
    jn_run_starts_and_removals(scene);
}

void jn_when_loaded(jn_scene *scene, jn_object object, jn_model_ready *ready) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_when_loaded", object);
    jn_model_state *model = data ? jn_require(scene, data, &jn_model_component) : NULL;
    if (!model) return;
    if (!model->asset) {
        jn_fail(scene, JN_ERR_STALE_HANDLE, "its Model has no asset");
        return;
    }
    if (jn_loads_of(&scene->sim)->jobs.count >= JN_MAX_LOAD_SLICES) {
        jn_fail(scene, JN_ERR_LIMIT, "a tick may wait for %d loads", JN_MAX_LOAD_SLICES);
        return;
    }
    bool is_readable = jn_require_model_loaded(scene, model);
    jn_load_job job = {
        .asset = model->asset, .apply = call_when_loaded, .owner = object, .ready = ready};
    if (jn_queue_load_job(scene, job) && !is_readable) model->withheld = true;
}

/// NULL after an error, and with no error if there is no file to read.
static jn_model_state *readable_model(jn_scene *scene, const jn_object_data *object) {
    jn_model_state *model = object ? jn_require(scene, object, &jn_model_component) : NULL;
    if (!model || !model->asset) return NULL;
    if (scene->phase != JN_PHASE_PRESENT && !jn_is_model_readable(&scene->sim, model)) {
        jn_fail(scene, JN_ERR_WRONG_PHASE,
                "%.200s may still be on its way; call jn_when_loaded first, and use its nodes in "
                "that callback or in later ticks",
                model->asset->path);
        return NULL;
    }
    return model->asset->data ? model : NULL;
}

jn_model_state *jn_check_node(jn_scene *scene, const jn_object_data *object, int32_t node) {
    jn_model_state *model = node == JN_MODEL_NONE ? NULL : readable_model(scene, object);
    if (!model) return NULL;
    uint32_t count = jn_model_data_of(model->asset)->node_count;
    if ((uint32_t)node < count) return model;
    jn_fail(scene, JN_ERR_BAD_VALUE, "%.200s has %u nodes, and so no node %d", model->asset->path,
            count, node);
    return NULL;
}

int32_t jn_node_count(jn_scene *scene, jn_object object) {
    const jn_model_state *model =
        readable_model(scene, jn_begin_object_read(scene, "jn_node_count", object));
    return model ? (int32_t)jn_model_data_of(model->asset)->node_count : 0;
}

int32_t jn_find_node(jn_scene *scene, jn_object object, const char *name) {
    const jn_model_state *model =
        readable_model(scene, jn_begin_object_read(scene, "jn_find_node", object));
    if (!model) return JN_MODEL_NONE;
    if (!name) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "the name is NULL");
        return JN_MODEL_NONE;
    }
    int32_t node = jn_node_named(jn_model_data_of(model->asset), name);
    if (node == JN_MODEL_NONE) jn_report_unknown_node(scene, model->asset, "node", name);
    return node;
}

static void measure_mesh(const jn_model_asset *asset, int32_t mesh, jn_node *node) {
    jn_vec3 low = {INFINITY, INFINITY, INFINITY};
    jn_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < asset->data->meshes[mesh].primitive_count; i++) {
        const jn_model_part *part = &asset->parts[mesh][i];
        if (part->geometry.index_count == 0) continue;
        jn_vec3 from = jn_vec3_sub(part->box.center, part->box.half);
        jn_vec3 to = jn_vec3_add(part->box.center, part->box.half);
        low = (jn_vec3){jn_min(low.x, from.x), jn_min(low.y, from.y), jn_min(low.z, from.z)};
        high = (jn_vec3){jn_max(high.x, to.x), jn_max(high.y, to.y), jn_max(high.z, to.z)};
    }
    if (low.x > high.x) return;
    node->has_mesh = true;
    node->center = jn_vec3_mul(jn_vec3_lerp(low, high, 0.5f), node->model.scale);
    node->size = jn_vec3_abs(jn_vec3_mul(jn_vec3_sub(high, low), node->model.scale));
}

jn_node jn_get_node(jn_scene *scene, jn_object object, int32_t node) {
    const jn_transform still = {.rotation = JN_IDENTITY, .scale = {1, 1, 1}};
    const jn_object_data *data = jn_begin_object_read(scene, "jn_get_node", object);
    const jn_model_state *model = jn_check_node(scene, data, node);
    const jn_pose *pose = model ? jn_current_pose(scene, data) : NULL;
    if (!pose) {
        return (jn_node){.name = "",
                         .parent = JN_MODEL_NONE,
                         .rest = still,
                         .local = still,
                         .model = still,
                         .world = still};
    }
    const jn_model_node *source = &pose->model->nodes[node];
    jn_node result = {
        .name = source->name,
        .parent = source->parent,
        .is_bone = source->is_joint,
        .rest = jn_transform_of_trs(source->rest),
        .local = jn_transform_of_trs(pose->locals[node]),
        .model = jn_transform_of_trs(jn_mat4_to_trs(&pose->worlds[node])),
        .extras = source->extras,
        .extra_count = source->extra_count,
    };
    result.world = jn_compose(&data->world, &result.model);
    if (source->mesh != JN_MODEL_NONE) measure_mesh(model->asset->data, source->mesh, &result);
    return result;
}

jn_extra jn_find_extra(const jn_node *node, const char *key) {
    for (uint32_t i = 0; node && key && i < node->extra_count; i++) {
        if (strcmp(node->extras[i].key, key) == 0) return node->extras[i];
    }
    return (jn_extra){.text = ""};
}

jn_node_style jn_node_style_defaults(void) {
    return (jn_node_style){JN_NODE_STYLE_DEFAULTS};
}

void jn_style_node_with(jn_scene *scene, jn_object object, int32_t node,
                        const jn_node_style *style) {
    jn_model_state *model =
        jn_check_node(scene, jn_begin_object_change(scene, "jn_style_node", object), node);
    if (!model || !jn_check_defaults(scene, style->defaults_, "jn_node_style_defaults") ||
        !jn_check_color(scene, "tint", style->tint) ||
        !jn_check_range(scene, "tint_amount", style->tint_amount, 0, 1) ||
        !jn_check_range(scene, "glow", style->glow, 0, 1000)) {
        return;
    }
    const jn_model_data *data = jn_model_data_of(model->asset);
    if (!JN_RESIZE(&model->styles, data->node_count)) {
        jn_fail_memory(scene);
        return;
    }
    const jn_model_node *top = &data->nodes[node];
    for (uint32_t i = 0; i < top->subtree_size; i++)
        model->styles.items[data->order[top->first_in_order + i]] = *style;
}
