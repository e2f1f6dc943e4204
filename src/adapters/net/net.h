/// The desktop's network.
#ifndef JN_ADAPTERS_NET_H
#define JN_ADAPTERS_NET_H

#include "ports/net.h"

/// False if memory runs out.
bool jn_open_desktop_network(jn_net_port *port);

#endif
