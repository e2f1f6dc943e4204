/// A bot that plays one game to win or to lose, and prints what it does as a replay.
#ifndef PLAYER_H
#define PLAYER_H

#include <jounce/test.h>

/// Each game's bot defines this. It plays until `is_over`, and states what its run should show.
void play(jn_scene *scene, bool to_win);

/// The expectation that shows that playing again has begun afresh. `play` may set another.
extern const char *fresh_start;

/// Whether the game offers to play again, or has gone on for too long.
bool is_over(jn_scene *scene);
void wait_ticks(jn_scene *scene, int ticks);
/// From the next tick on. The value is rounded to tenths.
void hold(jn_scene *scene, const char *action, float value);
/// Takes two ticks.
void tap(jn_scene *scene, const char *action);
void point_at(jn_scene *scene, jn_vec3 target);
/// Prints an expectation about the latest tick.
void expect(jn_scene *scene, const char *expectation);

#endif
