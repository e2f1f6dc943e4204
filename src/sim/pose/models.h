/// The Model component and its relatives, for each other.
#ifndef JN_SIM_MODELS_H
#define JN_SIM_MODELS_H

#include "sim/loads/assets.h"
#include "view/stage/stage.h"

typedef struct jn_model_state {
    jn_model fields;
    jn_asset_data *asset; ///< NULL for none.
    /// The first tick that was held for the asset, and so may read it; 0 if none has asked.
    uint32_t readable_tick;
} jn_model_state;

static inline jn_model_state *jn_model_of(const jn_sim *sim, const jn_object_data *object) {
    return jn_data_of(sim, object, &jn_model_component);
}

/// Whether this tick may read the asset. If not, it is arranged that the next one may.
bool jn_require_model_loaded(jn_scene *scene, jn_model_state *model);
/// The index that a name such as "2" stands for, among `count`; or none.
int32_t jn_numbered_name(const char *name, uint32_t count);
/// Whether a fixed-size name ends within its field.
bool jn_check_model_name(jn_scene *scene, const char *field, const char name[JN_MODEL_NAME_SIZE]);

/// Puts the scene's working pose where the object's Animator, if any, was `ticks_ago`, from 0 to 1.
/// It then needs an update. False if memory runs out.
bool jn_animate_pose(jn_scene *scene, const jn_object_data *object, const jn_model_data *model,
                     float ticks_ago);

/// A box, in the model's space, that holds a part of a node's mesh in this pose.
jn_bounds jn_bounds_of_part(const jn_pose *pose, uint32_t node, const jn_model_part *part);
bool jn_place_model(jn_scene *scene, const jn_object_data *object, const void *data);

#endif
