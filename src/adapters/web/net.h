#ifndef JN_ADAPTERS_WEB_NET_H
#define JN_ADAPTERS_WEB_NET_H

#include "ports/net.h"

/// A page has one link, so it opens one port at a time. False if memory runs out.
bool jn_open_web_network(jn_net_port *port);

#endif
