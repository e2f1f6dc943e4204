/// The ways into multiplayer's code. Programs call through this table, so that only a game of
/// several players links any of it.
#ifndef JN_RUN_ENGINE_H
#define JN_RUN_ENGINE_H

#include "run/net/client.h"

typedef struct jn_online_engine {
    jn_client *(*create_client)(const jn_client_desc *desc);
    bool (*update_client)(jn_client *client, double seconds);
    bool (*is_client_done)(const jn_client *client);
    float (*blend)(const jn_match *match);
    /// These link the files whose functions a session finds by weak symbols. Naming those functions
    /// would not: on Windows, a name that any file has as weak is taken from no archive.
    const bool *anchors[2];
} jn_online_engine;

extern const jn_online_engine jn_the_online_engine;

#endif
