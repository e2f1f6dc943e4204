/// The Model component.
#include "sim/pose/models.h"
#include "sim/world/check.h"

JN_DESCRIBE_BUILT_IN(jn_model, "Model", (jn_asset, asset), (jn_color, color), (float, opacity),
                     (float, glow), (jn_asset, surface), (jn_vec3, custom), (bool, casts_shadow),
                     (bool, lights), (bool, hidden), (uint32_t, view_layers), (jn_asset, vertex),
                     (float, vertex_reach));

bool jn_require_model_loaded(jn_scene *scene, jn_model_state *model) {
    if (!model->asset) return false;
    if (model->readable_tick == 0) {
        model->readable_tick = scene->sim.tick + 1;
        if (!model->asset->ended) jn_queue_load_job(scene, (jn_load_job){.asset = model->asset});
    }
    return jn_is_model_readable(&scene->sim, model);
}

bool jn_check_model_name(jn_scene *scene, const char *field, const char name[JN_MODEL_NAME_SIZE]) {
    if (memchr(name, 0, JN_MODEL_NAME_SIZE)) return true;
    return jn_fail(scene, JN_ERR_LIMIT, "%s may have %d bytes", field, JN_MODEL_NAME_SIZE - 1);
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_model *model = value;
    return jn_check_asset(scene, "asset", model->asset, JN_MODEL_ASSET) &&
           jn_check_color(scene, "color", model->color) &&
           jn_check_range(scene, "opacity", model->opacity, 0, 1) &&
           jn_check_range(scene, "glow", model->glow, 0, 1000) &&
           jn_check_asset(scene, "surface", model->surface, JN_SURFACE_ASSET) &&
           jn_check_vec3(scene, "custom", model->custom, JN_MAX_FORCE) &&
           jn_check_asset(scene, "vertex", model->vertex, JN_SURFACE_ASSET) &&
           jn_check_range(scene, "vertex_reach", model->vertex_reach, 0, JN_MAX_SIZE);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)object;
    (void)before;
    jn_model_state *model = data;
    jn_asset_data *asset = jn_find_asset(&scene->sim, model->fields.asset);
    if (asset == model->asset) return;
    jn_forget_current_pose(scene);
    model->edits.count = model->styles.count = 0;
    model->awaited = model->withheld = false;
    bool was_claimed = model->readable_tick > 0;
    model->asset = asset;
    model->readable_tick = 0;
    if (was_claimed) jn_require_model_loaded(scene, model);
}

static void visit_file(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_asset_data *asset = *(const jn_asset_data *const *)member;
    if (!visitor->hashing) jn_visit_text(visitor, "file", asset ? asset->path : "");
}

const jn_member_ops jn_model_file_ops = {.visit = visit_file};

static void visit_readable_tick(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    uint32_t tick = *(const uint32_t *)member;
    const char *status = tick > visitor->scene->sim.tick ? "next tick" : "now";
    jn_visit_text(visitor, "readable", tick ? status : "never asked");
}

const jn_member_ops jn_readable_tick_ops = {.visit = visit_readable_tick};

JN_DESCRIBE_(jn_edit_goal, (jn_vec3, point), (jn_quat, rotation), (jn_vec3, direction),
             (float, limit), (float, weight));
JN_DESCRIBE_(jn_node_edit, (uint32_t, node), (uint32_t, kind), (uint32_t, space),
             (jn_edit_goal, goal));

static void visit_edits(jn_visitor *visitor, const char *name, const void *member) {
    const jn_array *edits = member;
    if (edits->count)
        jn_visit_list(visitor, name, JN_TYPE(jn_node_edit), edits->items, edits->count);
}

static bool unshare_edits(void *member) {
    return jn_unshare_list(member, sizeof(jn_node_edit));
}

static void release_edits(void *member) {
    jn_array_free(member);
}

static size_t edits_bytes(const void *member) {
    return ((const jn_array *)member)->capacity * sizeof(jn_node_edit);
}

const jn_member_ops jn_node_edits_ops = {visit_edits, unshare_edits, release_edits, edits_bytes};

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(jn_model_state),
        .looks = "color opacity glow surface custom casts_shadow lights hidden view_layers vertex "
                 "vertex_reach",
        .check = check,
        .changed = changed,

        .presenter = &jn_model_presenter,
    };
    desc->type = JN_TYPE(jn_model);
    desc->built_in_ = &built_in;
}
const jn_component jn_model_component = {describe};
