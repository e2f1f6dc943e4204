/// Copying and freeing a whole simulation.
#ifndef JN_SIM_SNAPSHOT_H
#define JN_SIM_SNAPSHOT_H

#include "sim/world/scene.h"

/// `copy` is overwritten; on failure it is left empty.
bool jn_copy_sim(jn_sim *copy, const jn_sim *sim);
void jn_free_sim(jn_sim *sim);

/// As `jn_restore`, for ticks that are about to be run again. Presentation is left as it is, and
/// the assets that have been loaded since the snapshot are kept until `jn_end_rollback`. To
/// `consume` the snapshot saves a copy: it becomes the scene's state, and `*snapshot` becomes NULL.
bool jn_begin_rollback(jn_scene *scene, jn_snapshot **snapshot, bool consume);
/// `same_scene` says whether the ticks have led to the scene that was being shown before.
void jn_end_rollback(jn_scene *scene, bool same_scene);

#endif
