#include "run/net/engine.h"

#include "run/replay/start.h"
#include "view/controls/players.h"

const jn_online_engine jn_the_online_engine = {
    .create_client = jn_create_client,
    .update_client = jn_update_client,
    .is_client_done = jn_is_client_done,
    .blend = jn_match_blend,
    .anchors = {&jn_players_anchor, &jn_start_anchor},
};
