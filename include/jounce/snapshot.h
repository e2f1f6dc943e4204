/// The whole simulation as a value: to compare, and to go back to. For tests and tools, between
/// ticks; callbacks cannot take or restore a snapshot.
#ifndef JOUNCE_SNAPSHOT_H
#define JOUNCE_SNAPSHOT_H

#include <jounce/error.h>

/// Covers all that later ticks depend on, so equal hashes at one tick have equal futures. It leaves
/// out what is only looks, such as a Mesh's fields; docs/replays.md has the list. Within one
/// release it is the same on every platform.
uint64_t jn_hash(const jn_scene *scene);

typedef struct jn_snapshot jn_snapshot;

/// A copy in memory, physics included; NULL on error.
jn_snapshot *jn_create_snapshot(jn_scene *scene);
void jn_destroy_snapshot(jn_snapshot *snapshot);

/// Puts the scene back as it was, across scene switches too, so that the same input gives the
/// same future. Handles from then are valid again, and no callback runs. A snapshot can be
/// restored many times, into any scene of the same game.
bool jn_restore(jn_scene *scene, const jn_snapshot *snapshot);

#endif
