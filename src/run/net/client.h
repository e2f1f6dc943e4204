/// One machine's online play: it gets into a room, swaps the offline game for the match, and back.
#ifndef JN_RUN_CLIENT_H
#define JN_RUN_CLIENT_H

#include "run/net/desync.h"

typedef struct jn_client_desc {
    jn_run *run;
    jn_net_port net;   ///< The client owns it. Zero in a program with no network.
    const char *relay; ///< NULL for the page's own, or else the game's. The client borrows it.
    const char *room;  ///< A room to join at once, or "new"; or NULL.
    /// If that room is refused or lost, the run fails, unless this is set: a page has no exit
    /// status, and its lobby says why.
    bool outlives_room;
    bool has_seed;      ///< A new room gets the scene's seed, and not a random one.
    bool keeps_matches; ///< Leaving a match gives the player its replay.
    jn_presence presence;
    jn_match_desc match;

    // These are optional.
    /// Fetches every asset, and returns whether all are there: a match cannot wait for one.
    bool (*fetch_assets)(void);
    void (*announce_room)(const char *code);
    /// Gives the player the run's replay. It is not `asked` for when a match goes wrong, or is
    /// left.
    void (*keep_replay)(const jn_run *run, bool asked);
} jn_client_desc;

typedef struct jn_client {
    jn_client_desc desc;
    jn_room_state state;
    jn_relay_link link;
    bool is_in_match; ///< The scene is the match's, which it stays after a disconnection.
    jn_match match;
    jn_desync desync;
    bool has_reported_desync;
    uint32_t restarts; ///< Counts the times that the simulation has been replaced.
    jn_scene_address home;

    // What `present` has asked for, to be done before the next frame.
    bool wants_to_join;
    bool wants_to_leave;
    char wanted_code[JN_ROOM_CODE_SIZE];
    jn_presence presence;

    // What the relay has been told.
    uint32_t told_links;
    uint32_t told_players;
    jn_presence told_presence;
    uint32_t entered_starts;

    bool pause_pressed;
    char notice[JN_REASON_SIZE];
    bool shows_menu; ///< The engine's lobby is up, by the player's choice.
    struct jn_lobby {
        char typed_code[JN_TYPED_SIZE];
        float copied_seconds;
        float notice_seconds;
    } lobby;
} jn_client;

/// Gives the run's scene a client, which it owns. NULL if memory runs out.
jn_client *jn_create_client(const jn_client_desc *desc);
/// Does a frame's work. Returns whether the offline game's ticks are to wait.
bool jn_update_client(jn_client *client, double seconds);
/// Whether the match has reached its last tick, or cannot go on.
bool jn_is_client_done(const jn_client *client);
/// Asks to join. A code that cannot be one leaves a notice instead.
void jn_request_room(jn_client *client, const char *code);

// entering.c

/// Replaces the simulation with the link's match. On failure it appends why.
bool jn_enter_match(jn_client *client, jn_string *problem);
/// Replaces the match with the game's offline start.
void jn_return_offline(jn_client *client);

// lobby.c

void jn_draw_lobby(jn_scene *scene);

#endif
