/// The players at this machine, in a game of several. They count from 0, and player 0 is always
/// there. `jn_presentation.local_seats` says which seat each has.
#ifndef JN_VIEW_PLAYERS_H
#define JN_VIEW_PLAYERS_H

#include "view/controls/controls.h"

/// The rest of the engine calls through these pointers, so that a game of one player links none of
/// this code.
typedef struct jn_players {
    /// Takes the next tick's input of `jn_scene.seat_count` players. It is `taken` for those who
    /// are there, and all zeroes for the rest.
    void (*latch)(jn_scene *scene, jn_input *inputs);
    void (*destroy)(struct jn_players *players);

    /// Call these just before and just after a rollback, to ease the poses that it corrects.
    void (*before_rollback)(jn_scene *scene);
    void (*after_rollback)(jn_scene *scene);

    /// Has the player join or leave.
    void (*set_present)(jn_scene *scene, uint32_t player, bool present);
    /// Makes `jn_controls_of` give that player's. Go back to player 0 when done.
    void (*act_as)(jn_scene *scene, uint32_t player);
    /// As player 0, calls the function as each other player. As any other, does nothing.
    void (*repeat_for_others)(jn_scene *scene, void (*function)(jn_scene *scene));

    /// Returns whether the control is another player's than the one who is acting.
    bool (*take_key)(jn_scene *scene, jn_control control, float value);
    /// `pad` is an index into `jn_controls.pads`, which has the new value already.
    void (*take_pad)(jn_scene *scene, uint32_t pad, jn_control control);
    void (*plug)(jn_scene *scene, uint32_t pad, bool plugged);

    /// The steps of a frame: before the `present` callbacks, after them, and once the HUD is whole.
    void (*draw_seats)(jn_scene *scene);
    void (*draw_notices)(jn_scene *scene);
    void (*end_frame)(jn_scene *scene);

    uint32_t present; ///< A bit for each player who is there.
    uint32_t limit;   ///< A press joins only players below this. It starts as the seat count.
} jn_players;

static inline void jn_repeat_for_others(jn_scene *scene, void (*function)(jn_scene *scene)) {
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players) players->repeat_for_others(scene, function);
}

/// Starts with that many players there, from 1 up. On failure it reports why.
bool jn_open_players(jn_scene *scene, uint32_t count);

/// See `jn_online_engine`.
extern const bool jn_players_anchor;

#endif
