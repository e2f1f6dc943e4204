/// A bot that plays one game to win or to lose, and prints what it does as a replay.
#ifndef PLAYER_H
#define PLAYER_H

#include <jounce/test.h>

/// Each game's bot defines this. It plays until `is_over`, and states what its run should show.
void play(jn_scene *scene, bool to_win);

/// The bot of a game for several also defines this. It starts its own scene, prints the replay's
/// settings, and returns the scene at the end of the run.
__attribute__((weak)) jn_scene *play_party(void);

/// The expectation that shows that playing again has begun afresh. `play` may set another; or NULL,
/// if it has stated all that the ending should show.
extern const char *fresh_start;

/// Whether the game offers to play again, or has gone on for too long.
bool is_over(jn_scene *scene);
void wait_ticks(jn_scene *scene, int ticks);
/// From the next tick on. The value is rounded to tenths.
void hold(jn_scene *scene, const char *action, float value);
void hold_of(jn_scene *scene, int seat, const char *action, float value);
/// A player joins or leaves. It takes a tick.
void set_seat(jn_scene *scene, int seat, bool taken);
/// Takes two ticks.
void tap(jn_scene *scene, const char *action);
void point_at(jn_scene *scene, jn_vec3 target);
/// Prints an expectation about the latest tick.
void expect(jn_scene *scene, const char *expectation);

#endif
