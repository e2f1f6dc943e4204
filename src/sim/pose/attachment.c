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

static int32_t find_node(const jn_model_data *model, const char *name) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0) return (int32_t)i;
    }
    return JN_MODEL_NONE;
}

static void report_unknown_bone(jn_scene *scene, const jn_asset_data *asset, const char *name) {
    const jn_model_data *model = ((const jn_model_asset *)asset->data)->data;
    jn_string known = {0};
    for (uint32_t i = 0; i < model->node_count; i++) {
        const char *each = model->nodes[i].name;
        if (each[0]) jn_append(&known, "%s%s", known.bytes.count ? ", " : "", each);
    }
    jn_fail_unknown_name(scene, name, &known, "%s has no bone \"%s\"; it has", asset->path, name);
}

/// Moves the object to its bone. On failure it reports why.
static bool follow(jn_scene *scene, jn_object_data *object, const jn_attachment *attachment,
                   const jn_asset_data *asset) {
    const jn_model_data *model = ((const jn_model_asset *)asset->data)->data;
    jn_pose *pose = &scene->poses->pose;
    int32_t node = find_node(model, attachment->bone);
    if (node == JN_MODEL_NONE) {
        report_unknown_bone(scene, asset, attachment->bone);
        return false;
    }
    if (!jn_animate_pose(&scene->sim, parent_of(&scene->sim, object), model, 0, scene->poses)) {
        return jn_fail_memory(scene);
    }
    jn_pose_update(pose);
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
    return jn_check_model_name(scene, "bone", attachment->bone) &&
           jn_check_vec3(scene, "offset", attachment->offset, JN_MAX_SIZE) &&
           jn_check_rotation(scene, attachment->rotation);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)before;
    ((Attachment *)data)->failed = false;
    jn_require_model_loaded(scene, jn_model_of(&scene->sim, parent_of(&scene->sim, object)));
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
