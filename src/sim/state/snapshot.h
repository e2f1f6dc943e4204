/// Copying and freeing a whole simulation.
#ifndef JN_SIM_SNAPSHOT_H
#define JN_SIM_SNAPSHOT_H

#include "sim/world/scene.h"

/// `copy` is overwritten; on failure it is left empty.
bool jn_copy_sim(jn_sim *copy, const jn_sim *sim);
void jn_free_sim(jn_sim *sim);

#endif
