#ifndef JN_SIM_PARTICLES_H
#define JN_SIM_PARTICLES_H

#include "sim/effects/kinds.h"

// clang-format off
JN_STATE(jn_emitter,
    JN_PUBLIC(jn_particles),
    JN_DERIVED(float, since)); // When it last began to emit, for frames.
// clang-format on

/// The fields that an emitter shares with a burst.
jn_burst_desc jn_particle_look(const jn_particles *fields);

extern const struct jn_presenter jn_particles_presenter;

#endif
