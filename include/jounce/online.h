/// Rooms, for a game that draws its own lobby with `jn_game.draw_lobby`. Other games need none of
/// this: the engine's lobby is built on it. All of it is for `present` alone.
#ifndef JOUNCE_ONLINE_H
#define JOUNCE_ONLINE_H

#include <jounce/players.h>

typedef enum jn_room_state {
    JN_OFFLINE,
    JN_CONNECTING,
    JN_WAITING, ///< In a room, whose match starts when all its players are ready.
    JN_PLAYING,
    JN_DISCONNECTED, ///< Refused, or cut off. The game stands still until `jn_leave_room`.
} jn_room_state;

/// What this machine tells its room.
typedef struct jn_presence {
    char name[JN_PLAYER_NAME_SIZE]; ///< Of its first player.
    bool ready;
    bool watches; ///< It takes no seat, even if one is free.
} jn_presence;

typedef struct jn_room_seat {
    const char *name; ///< NULL for an empty seat.
    bool local;
    bool ready;
    bool away; ///< The player's tab is hidden, or their link is down.
    int ping;  ///< The round trip to the relay, in milliseconds.
} jn_room_seat;

/// Its strings last until the end of the frame.
typedef struct jn_room {
    jn_room_state state;
    bool has_relay;     ///< Without one, there is no playing online.
    const char *code;   ///< "" until the relay has answered.
    const char *notice; ///< For the player: why it is disconnected, or what has gone wrong; or "".
    /// An online match cannot pause, so its "pause" action reaches no tick. This is true in the
    /// frame after each press.
    bool pause_pressed;
    jn_presence presence;
    jn_room_seat seats[JN_MAX_PLAYERS];
    int spectators;
    int ping;
    int input_delay; ///< In ticks.
} jn_room;

jn_room jn_room_status(jn_scene *scene);
/// Joins a room by its code or its link, or with "new" makes one. The offline game stands still.
void jn_join_room(jn_scene *scene, const char *code);
/// Goes offline. After a match, the game starts afresh.
void jn_leave_room(jn_scene *scene);
void jn_set_presence(jn_scene *scene, jn_presence presence);
/// Puts the room's link on the clipboard, or on the desktop its code.
void jn_copy_invitation(jn_scene *scene);
/// Gives the player the match so far, as a download or a file in the current folder.
void jn_save_match(jn_scene *scene);

#endif
