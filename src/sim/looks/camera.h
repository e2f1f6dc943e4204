#ifndef JN_SIM_CAMERA_H
#define JN_SIM_CAMERA_H

#include "sim/world/pools.h"

typedef struct jn_camera_state {
    jn_camera fields;
    jn_camera previous; ///< From before `changed_tick`, for frames to blend from.
    uint32_t changed_tick;
} jn_camera_state;

/// The row of the Camera that steers and is shown; NULL if there is none.
const jn_row *jn_current_camera(const jn_sim *sim);

#endif
