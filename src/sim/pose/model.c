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
    return scene->sim.tick >= model->readable_tick;
}

int32_t jn_numbered_name(const char *name, uint32_t count) {
    size_t digits = strspn(name, "0123456789");
    if (digits == 0 || digits > 9 || name[digits]) return JN_MODEL_NONE;
    uint32_t number = 0;
    for (; *name; name++)
        number = 10 * number + (uint32_t)(*name - '0');
    return number < count ? (int32_t)number : JN_MODEL_NONE;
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
