/// The game that `jounce view` runs: one model on a turntable.
#ifndef JOUNCE_VIEWER_H
#define JOUNCE_VIEWER_H

#include <jounce.h>

#include "sim/pose/pose.h"

typedef struct ViewerSettings {
    const char *path;
    const jn_model_data *model;
    jn_pose_extent extent; ///< At rest.
    float lowest;          ///< Where the floor goes.
    int32_t clip;          ///< `JN_MODEL_NONE` for the rest pose.
    float time;
    float yaw;
    float pitch;
    bool still; ///< For a screenshot: nothing moves, and there are no controls.
} ViewerSettings;

/// Fill in these settings before the game starts.
extern ViewerSettings viewer_settings;
extern const jn_game viewer;

#endif
