/// The Attachment component.
#include "sim/pose/models.h"
#include "sim/world/check.h"

JN_DESCRIBE_BUILT_IN(jn_attachment, "Attachment", (char, bone, JN_MODEL_NAME_SIZE),
                     (jn_vec3, offset), (jn_quat, rotation));

// clang-format off
JN_STATE(Attachment,
    JN_PUBLIC(jn_attachment),
    JN_HASHED(bool, failed)); // After an error, the attachment does nothing until it is set again.
// clang-format on

static const jn_object_data *parent_of(const jn_sim *sim, const jn_object_data *object) {
    return object->parent ? jn_object_at(sim, object->parent) : NULL;
}

static bool check_body(jn_scene *scene, const jn_object_data *object) {
    if (!object->moves_freely) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE,
                   "a bone cannot carry a dynamic body or a Character; make the body kinematic, or "
                   "remove the Attachment to drop it");
}

/// Moves the object to its bone. On failure it reports why.
static bool follow(jn_scene *scene, jn_object_data *object, const jn_attachment *attachment,
                   const jn_asset_data *asset) {
    if (!check_body(scene, object)) return false;
    int32_t node = jn_node_named(jn_model_data_of(asset), attachment->bone);
    if (node == JN_MODEL_NONE) {
        jn_report_unknown_node(scene, asset, "bone", attachment->bone);
        return false;
    }
    const jn_pose *pose = jn_current_pose(scene, parent_of(&scene->sim, object));
    if (!pose) return false;
    jn_trs bone = jn_mat4_to_trs(&pose->worlds[node]);
    jn_transform local = {
        .position =
            jn_vec3_add(bone.translation, jn_quat_rotate(bone.rotation, attachment->offset)),
        .rotation = jn_quat_mul(bone.rotation, attachment->rotation),
        .scale = object->local.scale,
    };
    return jn_assign(scene, object, &jn_transform_component, &local);
}

/// An attachment does nothing while its parent has no Model, so a game may drop what a character
/// holds.
static void late_update(jn_scene *scene, jn_object self, void *data) {
    Attachment *attachment = data;
    jn_object_data *object = jn_begin_object_change(scene, "Attachment", self);
    const jn_object_data *parent = parent_of(&scene->sim, object);
    jn_model_state *model = parent ? jn_model_of(&scene->sim, parent) : NULL;
    if (!model || !jn_require_model_loaded(scene, model) || !model->asset->data) return;
    if (attachment->failed) return;
    attachment->failed = !follow(scene, object, &attachment->fields, model->asset);
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    const jn_attachment *attachment = value;
    const jn_object_data *parent = parent_of(&scene->sim, object);
    if (!parent || !jn_model_of(&scene->sim, parent)) {
        return jn_fail(scene, JN_ERR_MISSING_COMPONENT,
                       "an Attachment needs a parent with a Model");
    }
    return check_body(scene, object) && jn_check_model_name(scene, "bone", attachment->bone) &&
           jn_check_vec3(scene, "offset", attachment->offset, JN_MAX_SIZE) &&
           jn_check_rotation(scene, attachment->rotation);
}

/// Leaves errors to the end of the tick, by when the game may have named another bone.
static void place_early(jn_scene *scene, jn_object_data *object, Attachment *attachment,
                        const jn_asset_data *asset) {
    const jn_model_data *model = jn_model_data_of(asset);
    if (!model || object->moves_freely) return;
    if (jn_node_named(model, attachment->fields.bone) == JN_MODEL_NONE) return;
    attachment->failed = !follow(scene, object, &attachment->fields, asset);
}

/// Places the object as soon as the file is there, so that the first tick finds it on its bone.
static void place_when_loaded(jn_scene *scene, const jn_load_job *job) {
    jn_object_data *object = jn_living(&scene->sim, job->owner);
    const jn_object_data *parent = object ? parent_of(&scene->sim, object) : NULL;
    jn_model_state *model = parent ? jn_model_of(&scene->sim, parent) : NULL;
    if (!model || model->asset != job->asset) return;
    model->awaited = true;
    void *attachment = jn_data_of(&scene->sim, object, &jn_attachment_component);
    jn_begin_object_change(scene, "Attachment", job->owner);
    if (attachment) place_early(scene, object, attachment, model->asset);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    Attachment *attachment = data;
    jn_model_state *model = jn_model_of(&scene->sim, parent_of(&scene->sim, object));
    attachment->failed = false;
    bool is_readable = jn_require_model_loaded(scene, model);
    if (before || !model->asset) return;
    if (!is_readable) {
        jn_load_job job = {
            .asset = model->asset, .apply = place_when_loaded, .owner = object->handle};
        jn_queue_load_job(scene, job);
    } else {
        place_early(scene, object, attachment, model->asset);
    }
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(Attachment), .check = check, .changed = changed};
    desc->type = JN_TYPE(jn_attachment);
    desc->built_in_ = &built_in;
    desc->start = late_update;
    desc->late_update = late_update;
}
const jn_component jn_attachment_component = {describe};
