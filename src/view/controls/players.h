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

    /// Has the player join or leave.
    void (*set_present)(jn_scene *scene, uint32_t player, bool present);
    /// Makes `jn_controls_of` give that player's. Go back to player 0 when done.
    void (*act_as)(jn_scene *scene, uint32_t player);

    uint32_t present; ///< A bit for each player who is there.
} jn_players;

/// Starts with that many players there, from 1 up. On failure it reports why.
bool jn_open_players(jn_scene *scene, uint32_t count);

#endif
