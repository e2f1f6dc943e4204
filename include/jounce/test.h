/// Plays a game from a C test: no window, no clock, and any test framework. Link `Jounce::test`.
#ifndef JOUNCE_TEST_H
#define JOUNCE_TEST_H

#include <jounce.h>

typedef const struct jn_physics_port *jn_physics_choice(void);
/// Rapier.
jn_physics_choice jn_real_physics;
/// Bodies move at their velocity and fall, nothing collides, and `jn_test_touch` scripts contacts.
jn_physics_choice jn_fake_physics;

typedef struct jn_test_desc {
    const char *scene; ///< By default the game's first.
    uint32_t seed;
    jn_physics_choice *physics;
    bool quiet;       ///< Don't print errors, as when a test expects them.
    const char *save; ///< The text of a save to start from. Storage is in memory.
    bool record;      ///< Keep a replay of the run, for `jn_test_replay_text`.
    uint32_t players; ///< How many seats are taken from the start; by default 1.
} jn_test_desc;
#define JN_TEST_DEFAULTS .seed = 1, .physics = jn_real_physics

/// `jn_test_start(&game, .scene = "level-1")` sets a scene up; NULL if that fails.
#define jn_test_start(...) JN_TEST_START_(__VA_ARGS__, )
#define JN_TEST_START_(game, ...)                                                            \
    JN_WITH_OPTIONS_(jn_test_desc, jn_test_start_with(game, &jn_options_), JN_TEST_DEFAULTS, \
                     __VA_ARGS__)
jn_scene *jn_test_start_with(const jn_game *game, const jn_test_desc *desc);
void jn_test_stop(jn_scene *scene);

/// Holds an action at `value` from the next tick on; 0 lets go.
void jn_test_hold(jn_scene *scene, const char *action, float value);
/// Presses an action on the next tick, and lets go on the one after.
void jn_test_tap(jn_scene *scene, const char *action);
/// The same two, for a seat that is taken.
void jn_test_hold_of(jn_scene *scene, int seat, const char *action, float value);
void jn_test_tap_of(jn_scene *scene, int seat, const char *action);
/// Has a player join or leave the seat in the next tick.
void jn_test_set_seat(jn_scene *scene, int seat, bool taken);
/// Points along a ray in the world, from the next tick on.
void jn_test_point(jn_scene *scene, jn_ray ray);
/// On fake physics, makes two bodies begin or stop touching in the next tick.
void jn_test_touch(jn_scene *scene, jn_object first, jn_object second, bool began);

/// Runs the nearest whole number of ticks; `JN_DT` is one.
void jn_test_advance(jn_scene *scene, float seconds);
/// Runs until `done` is true, or for `seconds` at most. Returns whether it came true.
bool jn_test_advance_until(jn_scene *scene, bool (*done)(jn_scene *scene), float seconds);

/// Runs `present` and makes a frame of the latest tick, with no GL. The next two ask about it.
void jn_test_draw(jn_scene *scene);
/// Whether the object's mesh was in any view.
bool jn_test_drew_object(const jn_scene *scene, jn_object object);
/// Whether any text on the HUD contained this.
bool jn_test_drew_text(const jn_scene *scene, const char *text);

// These work the HUD as a player's mouse and keyboard would, on a picture of 1280 by 720. Each
// draws the frames that it needs and runs no tick, so the next tick gets whatever was sent.

/// Moves the mouse to a point on the HUD, and rests there long enough for a tooltip.
void jn_test_move_pointer(jn_scene *scene, jn_vec2 position);
/// The same, to the middle of the first widget with this label, which is scrolled into view. If
/// there is none, that is an error that lists the labels, and the result is false.
bool jn_test_hover(jn_scene *scene, const char *label);
/// Hovers and clicks. With a NULL `label`, it clicks where the mouse is.
bool jn_test_click(jn_scene *scene, const char *label);
/// Turns the wheel where the mouse is. Up is positive.
void jn_test_turn_wheel(jn_scene *scene, float notches);
/// Clicks a text field, types this in place of its text, and presses Enter.
bool jn_test_type(jn_scene *scene, const char *label, const char *text);

/// A replay of the run so far, until the next call; NULL after an error. The test must have set
/// `record`. It holds input alone, so it diverges if the test itself has changed the scene.
const char *jn_test_replay_text(jn_scene *scene);

/// How often the sound has been played since the last time that this was asked, plus the Sound
/// components that have it now.
uint32_t jn_test_heard(jn_scene *scene, jn_asset sound);
/// The text that is in storage, until the next tick; NULL if there is none.
const char *jn_test_save_text(jn_scene *scene);

#endif
