/// What `JN_GAME` links into a game of several players. Each kind of program defines its own
/// `jn_multiplayer_`, with the network that it has, alone in a file of an archive.
#ifndef JN_APP_MULTIPLAYER_H
#define JN_APP_MULTIPLAYER_H

#include "run/net/engine.h"
#include "run/net/netsim.h"

typedef struct jn_multiplayer {
    const jn_online_engine *engine;
    /// NULL in a program with no network. False if memory runs out.
    bool (*open_network)(jn_net_port *port);
    /// `jn_play_netsim`, or NULL in a page.
    jn_outcome (*play_netsim)(const jn_netsim_request *request, jn_string *json, jn_string *replay);
} jn_multiplayer;

/// The same table, defined beside it, under a name that main loops may make weak. Were its own name
/// weak, Windows's linker would take it from no archive.
extern const jn_multiplayer *const jn_multiplayer_if_linked;

#endif
