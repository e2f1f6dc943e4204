/// Expectations for tools that check one on every tick: quick, and with no word of why it fails.
#ifndef JN_RUN_REPLAY_FIELDS_H
#define JN_RUN_REPLAY_FIELDS_H

#include "run/replay/replay.h"

/// Reads the field that `name` has as its `object` and `field`. False if there is none.
bool jn_read_field(const jn_scene *scene, const jn_expectation *name, jn_scalar *value);
/// As `jn_meets_expectation`.
bool jn_holds(const jn_scene *scene, const jn_expectation *expectation);

#endif
