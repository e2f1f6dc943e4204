/// What the Model, Animator and Attachment components share.
#ifndef JN_SIM_MODELS_H
#define JN_SIM_MODELS_H

#include "sim/loads/assets.h"
#include "sim/pose/edits.h"
#include "sim/world/pools.h"

extern const jn_member_ops jn_model_file_ops, jn_readable_tick_ops, jn_node_edits_ops;

struct jn_model_state;
/// Applies a Model's edits as they were `ticks_ago`, from 0 to 1, with its object at `place`.
typedef void jn_edit_applier(const jn_sim *sim, const struct jn_model_state *model,
                             const jn_transform *place, float ticks_ago, jn_pose *pose);

// clang-format off
JN_STATE(jn_model_state,
    JN_PUBLIC(jn_model),
    JN_CUSTOM(jn_asset_data *, asset, jn_model_file_ops), // NULL for none.
    // The first tick that waited for the asset, and so may read it; 0 if none has asked.
    JN_CUSTOM(uint32_t, readable_tick, jn_readable_tick_ops),
    JN_DERIVED(bool, awaited),  // A load job has waited for the asset, just before that tick.
    JN_DERIVED(bool, withheld), // Not drawn, since `jn_when_loaded` has yet to call back.
    JN_CUSTOM(JN_ARRAY(jn_node_edit), edits, jn_node_edits_ops),
    JN_DERIVED(jn_edit_applier *, apply_edits), // Set by the first edit, so that others do not link it.
    JN_DERIVED_LIST(jn_node_style, styles));    // Empty, or one for each node.
// clang-format on

static inline jn_model_state *jn_model_of(const jn_sim *sim, const jn_object_data *object) {
    return jn_data_of(sim, object, &jn_model_component);
}

/// NULL if the file failed to load, or has not loaded yet.
static inline const jn_model_data *jn_model_data_of(const jn_asset_data *asset) {
    return asset->data ? ((const jn_model_asset *)asset->data)->data : NULL;
}

static inline bool jn_is_model_readable(const jn_sim *sim, const jn_model_state *model) {
    return model->awaited || (model->readable_tick > 0 && sim->tick >= model->readable_tick);
}

/// Whether this tick may read the asset. If not, the next tick is made to wait for the load.
bool jn_require_model_loaded(jn_scene *scene, jn_model_state *model);
/// The index that a name such as "2" stands for, among `count`; or none.
int32_t jn_numbered_name(const char *name, uint32_t count);
/// The first of that name, or none.
int32_t jn_node_named(const jn_model_data *model, const char *name);
/// By name or by number; NULL if there is none.
const jn_model_clip *jn_clip_named(const jn_model_data *model, const char *name);
/// These list the names that there are, and the nearest. `kind` is what the call takes the node
/// for.
void jn_report_unknown_node(jn_scene *scene, const jn_asset_data *asset, const char *kind,
                            const char *name);
void jn_report_unknown_clip(jn_scene *scene, const jn_asset_data *asset, const char *name);
/// Within a public call: the object's Model, if that node of it can be used now. `object` may be
/// NULL. No node, and a file that failed, give NULL with no further error.
jn_model_state *jn_check_node(jn_scene *scene, const jn_object_data *object, int32_t node);
/// Whether a fixed-size name ends within its field.
bool jn_check_model_name(jn_scene *scene, const char *field, const char name[JN_MODEL_NAME_SIZE]);

/// Sets the blender's pose as the object's Animator, if any, had it `ticks_ago`, from 0 to 1. The
/// pose then needs `jn_pose_update`. False if memory runs out.
bool jn_animate_pose(const jn_sim *sim, const jn_object_data *object, const jn_model_data *model,
                     float ticks_ago, jn_pose_blender *blender);

/// Within a public call: the pose of an object whose Model has loaded, with its clips and edits. It
/// lasts until the scene's working pose is next used. NULL if memory runs out.
const jn_pose *jn_current_pose(jn_scene *scene, const jn_object_data *object);
/// Call on changing anything that a pose is made from, or the scene's working pose.
static inline void jn_forget_current_pose(jn_scene *scene) {
    scene->poses->key.object = 0;
}

extern const struct jn_presenter jn_model_presenter;

#endif
