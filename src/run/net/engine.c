#include "run/net/engine.h"

#include "run/replay/start.h"
#include "view/controls/players.h"

const jn_online_engine jn_the_online_engine = {jn_open_players, jn_read_start};
