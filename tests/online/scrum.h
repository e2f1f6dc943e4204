/// A game for testing online play, in which any press changes what a rollback must put right.
#ifndef TESTS_SCRUM_H
#define TESTS_SCRUM_H

#include <jounce.h>

enum { SCRUM_SEATS = 4, MOST_CRATES = 6 };

JN_STRUCT(Badge, (int32_t, cheers), (float, size));
JN_STRUCT(Locker, (Badge, badge), (int32_t, secret));

/// What has happened in the whole match.
JN_STRUCT(Tally, (uint32_t, spawns), (uint32_t, removals), (uint32_t, joints), (uint32_t, switches),
          (uint32_t, cheers), (uint32_t, tunes), (uint32_t, pauses), (uint32_t, last_cheer_tick),
          (uint32_t, left_tick));

extern const jn_game scrum;

/// This scene's ticks, from the 100th on, read a static counter.
extern const jn_scene *scene_with_static_counter;

jn_asset cheer_sound(jn_scene *scene);
/// The music after that many changes of tune.
jn_asset tune_sound(jn_scene *scene, uint32_t tunes);

#endif
