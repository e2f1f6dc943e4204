#ifndef JN_SIM_PARTICLES_H
#define JN_SIM_PARTICLES_H

#include "sim/effects/kinds.h"

typedef struct jn_emitter {
    jn_particles fields;
    float since; ///< When it last began to give off particles.
} jn_emitter;

/// The fields that an emitter shares with a burst.
jn_burst_desc jn_particle_look(const jn_particles *fields);

extern const struct jn_presenter jn_particles_presenter;

#endif
