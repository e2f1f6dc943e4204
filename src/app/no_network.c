/// For tests, and for wasm under Node.
#include "app/multiplayer.h"

const jn_multiplayer jn_multiplayer_ = {&jn_the_online_engine, NULL, jn_play_netsim};
const jn_multiplayer *const jn_multiplayer_if_linked = &jn_multiplayer_;
