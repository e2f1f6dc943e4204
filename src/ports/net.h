/// The network port: one link to a relay. It is a WebSocket, and beside that an unreliable channel
/// of datagrams whenever one can be opened. Nothing here blocks but `wait`.
#ifndef JN_PORTS_NET_H
#define JN_PORTS_NET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { JN_MAX_MESSAGE_BYTES = 20 << 10, JN_MAX_DATAGRAM_BYTES = 1100 };

typedef enum jn_link_state {
    JN_LINK_CLOSED,
    JN_LINK_CONNECTING,
    JN_LINK_OPEN,
    JN_LINK_HAS_DATAGRAMS, ///< The unreliable channel is open too.
} jn_link_state;

typedef struct jn_net_port {
    void *context;
    /// Begins a link to a ws:// or wss:// address, in place of any other.
    void (*connect)(void *context, const char *url);
    /// Closes the link, once what has been sent is on its way.
    void (*disconnect)(void *context);
    /// A link that the other side has closed counts as open until all it sent has been received.
    jn_link_state (*state)(void *context);
    /// Why the link closed or never opened, in a few words; "" if that is not known.
    const char *(*problem)(void *context);
    /// Sends one message. It is dropped if its channel is not open.
    void (*send)(void *context, const uint8_t *bytes, size_t size, bool as_datagram);
    /// Takes the oldest message that has arrived, and returns its size; 0 if there is none. The
    /// buffer has `JN_MAX_MESSAGE_BYTES`, and longer messages and empty ones are dropped.
    size_t (*receive)(void *context, uint8_t *buffer, bool *was_datagram);
    /// Seconds on a steady clock, which also runs while a page is hidden.
    double (*now)(void *context);
    /// Sleeps, for a run with no window. NULL in a page.
    void (*wait)(void *context, double seconds);
    void (*destroy)(void *context);

    // The rest is optional.

    /// Keeps the room's code in the page's address, and the seat's ticket for a reload of this tab
    /// alone. Both are "" once the player has left.
    void (*remember_room)(void *context, const char *code, const char *ticket);
    /// The ticket that this tab had for the room before it was reloaded, or "".
    const char *(*recall_ticket)(void *context, const char *code);
    /// Puts on the clipboard what a friend needs: a page's link to the room, or else the code.
    void (*copy_invitation)(void *context, const char *code);
    /// The address of the relay that serves alongside the page, as `jounce run`'s does, or "".
    const char *(*default_relay)(void *context);
} jn_net_port;

#endif
