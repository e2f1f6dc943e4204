/// Multiplayer as the main loops see it, whether or not the game has linked its code.
#ifndef JN_APP_ONLINE_H
#define JN_APP_ONLINE_H

#include "app/multiplayer.h"

#pragma weak jn_multiplayer_if_linked

/// NULL for a game of one player.
static inline const jn_multiplayer *jn_linked_multiplayer(void) {
    return &jn_multiplayer_if_linked != NULL ? jn_multiplayer_if_linked : NULL;
}

/// NULL unless the run can go online.
static inline jn_client *jn_client_of(const jn_run *run) {
    return jn_session_of(run->scene)->client;
}

/// While this is true, the match alone may run ticks.
static inline bool jn_is_in_match(const jn_run *run) {
    return jn_client_of(run) && jn_client_of(run)->is_in_match;
}

#endif
