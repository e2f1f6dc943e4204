/// What the Model, Animator and Attachment components share.
#ifndef JN_SIM_MODELS_H
#define JN_SIM_MODELS_H

#include "sim/loads/assets.h"
#include "sim/pose/pose.h"
#include "sim/world/pools.h"

extern const jn_member_ops jn_model_file_ops, jn_readable_tick_ops;

// clang-format off
JN_STATE(jn_model_state,
    JN_PUBLIC(jn_model),
    JN_CUSTOM(jn_asset_data *, asset, jn_model_file_ops), // NULL for none.
    // The first tick that waited for the asset, and so may read it; 0 if none has asked.
    JN_CUSTOM(uint32_t, readable_tick, jn_readable_tick_ops));
// clang-format on

static inline jn_model_state *jn_model_of(const jn_sim *sim, const jn_object_data *object) {
    return jn_data_of(sim, object, &jn_model_component);
}

/// Whether this tick may read the asset. If not, the next tick is made to wait for the load.
bool jn_require_model_loaded(jn_scene *scene, jn_model_state *model);
/// The index that a name such as "2" stands for, among `count`; or none.
int32_t jn_numbered_name(const char *name, uint32_t count);
/// Whether a fixed-size name ends within its field.
bool jn_check_model_name(jn_scene *scene, const char *field, const char name[JN_MODEL_NAME_SIZE]);

/// Sets the blender's pose as the object's Animator, if any, had it `ticks_ago`, from 0 to 1. The
/// pose then needs `jn_pose_update`. False if memory runs out.
bool jn_animate_pose(const jn_sim *sim, const jn_object_data *object, const jn_model_data *model,
                     float ticks_ago, jn_pose_blender *blender);

extern const struct jn_presenter jn_model_presenter;

#endif
