#ifndef JN_SIM_CAMERA_H
#define JN_SIM_CAMERA_H

#include "sim/world/pools.h"

// clang-format off
JN_STATE(jn_camera_state,
    JN_PUBLIC(jn_camera),
    JN_DERIVED(jn_camera, previous), // From before `changed_tick`, for frames to interpolate from.
    JN_DERIVED(uint32_t, changed_tick));
// clang-format on

/// The row of the Camera that steers and fills the screen; NULL if there is none.
const jn_row *jn_main_camera(const jn_sim *sim);
/// Of a living object; NULL if it has none.
const jn_viewport *jn_viewport_of(const jn_sim *sim, jn_object camera);
/// The row of the Camera that the game has given the seat, or NULL.
const jn_row *jn_seat_camera(const jn_sim *sim, uint32_t seat);

#endif
