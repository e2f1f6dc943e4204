#include "adapters/web/net.h"
#include "app/multiplayer.h"

const jn_multiplayer jn_multiplayer_ = {&jn_the_online_engine, jn_open_web_network, NULL};
const jn_multiplayer *const jn_multiplayer_if_linked = &jn_multiplayer_;
