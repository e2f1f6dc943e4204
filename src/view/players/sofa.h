/// What stands behind `jn_players`: who has which device, the split screen, notices and easing.
#ifndef JN_VIEW_SOFA_H
#define JN_VIEW_SOFA_H

#include "view/controls/players.h"
#include "view/stage/stage.h"

enum { JN_NOBODY = -1, JN_MAX_NOTICES = 3 };

typedef struct jn_local_player {
    jn_controls *controls; ///< Player 0's belong to the presentation.
    int pad;               ///< An index into `jn_controls.pads`, or `JN_NOBODY`.
    bool is_at_keyboard;   ///< Has played with keys, and so is not waiting for a pad.
    bool has_lent_keys;    ///< Has the engine's right-hand keys, and not keys from the game.
    bool is_unplugged;     ///< Has lost their pad, and gets the next that is free.
    float unplugged_seconds;
    float leaving_seconds; ///< For which they have held the control that leaves.
} jn_local_player;

typedef struct jn_notice {
    char text[JN_PLAYER_NAME_SIZE + 16];
    float seconds_left;
} jn_notice;

typedef struct jn_notices {
    jn_notice items[JN_MAX_NOTICES]; ///< Newest first.
    bool has_roster;
    uint32_t restores;                               ///< The scene's count, at the last frame.
    uint32_t taken;                                  ///< A bit for each seat, at the last frame.
    char names[JN_MAX_PLAYERS][JN_PLAYER_NAME_SIZE]; ///< For a seat that has just been left.
    bool has_seen_input;
    float hint_seconds_left;
} jn_notices;

/// An object's pose before a rollback, or what is left of the error that a rollback corrected.
typedef struct jn_pose_note {
    jn_object object;
    uint32_t placements;
    uint32_t placed_tick;
    jn_slot carrier; ///< The parent in whose space the rest is, or 0 for the world.
    jn_vec3 position;
    jn_quat rotation;
} jn_pose_note;

typedef struct jn_easing {
    uint32_t tick; ///< With the next, the scene's count before the rollback.
    uint32_t restores;
    JN_ARRAY(jn_pose_note) before;
    JN_ARRAY(jn_pose_note) errors; ///< By slot.
} jn_easing;

typedef struct jn_sofa {
    jn_players base;
    jn_local_player players[JN_MAX_PLAYERS];
    uint32_t acting;     ///< The player whom `jn_controls_of` stands for.
    uint32_t menu_stick; ///< The player whose left stick the widgets follow.
    bool menu_was_up;
    jn_pane panes[JN_MAX_PLAYERS];
    jn_notices notices;
    jn_easing easing;
} jn_sofa;

static inline jn_sofa *jn_sofa_of(const jn_scene *scene) {
    return (jn_sofa *)jn_presentation_of(scene)->players;
}

static inline bool jn_is_present(const jn_sofa *sofa, uint32_t player) {
    return sofa->base.present >> player & 1;
}

// players.c. The first two are those of `jn_players`.

void jn_act_as(jn_scene *scene, uint32_t player);
void jn_set_present(jn_scene *scene, uint32_t player, bool present);
/// The first player who could join, or `JN_NOBODY`.
int jn_next_to_join(const jn_scene *scene);
/// Routes a control as that player's.
void jn_feed_player(jn_scene *scene, uint32_t player, jn_control control, float value);

// pads.c

void jn_take_pad(jn_scene *scene, uint32_t pad, jn_control control);
void jn_note_plug(jn_scene *scene, uint32_t pad, bool plugged);
/// Cancels what the player's pad holds, and makes the pad nobody's.
void jn_drop_pad(jn_scene *scene, uint32_t player);
bool jn_has_free_pad(const jn_scene *scene);
/// Gives each left stick to the menu that has come up, or back to the game.
void jn_hand_over_sticks(jn_scene *scene);

// keyboard.c

bool jn_take_key(jn_scene *scene, jn_control control, float value);
/// Gives a player other than 0 the game's pad controls, and the right-hand keys or else none.
void jn_give_default_bindings(jn_scene *scene, uint32_t player, bool lends_keys);
/// A key that would have someone join now, or `JN_NO_CONTROL`.
jn_control jn_join_key(const jn_scene *scene);

// split.c

/// Fills in the viewports of that many panes, which cover a picture of that shape.
void jn_lay_out_panes(jn_pane *panes, uint32_t count, float aspect);
void jn_draw_seats(jn_scene *scene);

// notices.c

/// Shows how to join, for a while.
void jn_offer_to_join(jn_sofa *sofa);
/// As `jn_offer_to_join`, the first time that it is called.
void jn_greet(jn_sofa *sofa);
void jn_draw_notices(jn_scene *scene);

// easing.c

void jn_note_poses(jn_scene *scene);
void jn_note_corrections(jn_scene *scene);
/// Once in each frame, before anything asks for a pose.
void jn_advance_easing(jn_scene *scene);

#endif
