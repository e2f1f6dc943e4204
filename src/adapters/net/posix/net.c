/// The network port on libdatachannel. Its threads queue what arrives, and this file polls them.
/// command/relay/link.mjs describes the text frames.
#include "adapters/net/net.h"

#include <rtc/rtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CONNECT_TIMEOUT_MS = 10000, PROBLEM_SIZE = 160 };

/// Each of the library's handles is positive, or 0 for none.
typedef struct network {
    int socket;
    int connection;
    int channel;
    bool has_opened;
    bool is_secure;
    /// Why the link has ended, where the relay or this file says so.
    char problem[PROBLEM_SIZE];
    /// Both channels refuse longer messages. The library ends a text with a zero.
    char message[JN_MAX_MESSAGE_BYTES + 1];
    int waiting_size; ///< Of the socket's message that is in there, if it has yet to be received.
} network;

/// Returns the size of the message that is now in `net->message`: negative for a text, 0 for none.
static int take_message(network *net, int source) {
    while (source) {
        int size = sizeof net->message;
        int result = rtcReceiveMessage(source, net->message, &size);
        if (result == RTC_ERR_TOO_SMALL) {
            size = abs(size);
            char *unwanted = malloc((size_t)size);
            result = unwanted ? rtcReceiveMessage(source, unwanted, &size) : RTC_ERR_FAILURE;
            free(unwanted);
            size = 0;
        }
        if (result != RTC_ERR_SUCCESS) break;
        if (size != 0 && size <= JN_MAX_MESSAGE_BYTES) return size;
    }
    return 0;
}

/// A thread of the library's may be waiting for room in the queue.
static void discard_messages(network *net, int source) {
    while (take_message(net, source) != 0) {
    }
}

static void close_channel(network *net) {
    discard_messages(net, net->channel);
    if (net->channel) rtcDeleteDataChannel(net->channel);
    if (net->connection) rtcDeletePeerConnection(net->connection);
    net->channel = net->connection = 0;
}

static int handle_or_none(int result) {
    return result > 0 ? result : 0;
}

/// If any step fails, the link goes on without datagrams.
static void offer_channel(network *net) {
    net->connection = handle_or_none(rtcCreatePeerConnection(&(rtcConfiguration){
        .disableAutoNegotiation = true, .maxMessageSize = JN_MAX_DATAGRAM_BYTES}));
    if (!net->connection) return;
    rtcDataChannelInit datagrams = {
        .reliability = {.unordered = true, .unreliable = true, .maxRetransmits = 0},
        .negotiated = true,
        .manualStream = true,
        .stream = 0,
    };
    net->channel = handle_or_none(rtcCreateDataChannelEx(net->connection, "", &datagrams));

    char offer[4096] = "offer\n";
    int start = (int)strlen(offer);
    if (!net->channel || rtcSetLocalDescription(net->connection, "offer") < 0 ||
        rtcGetLocalDescription(net->connection, offer + start, (int)sizeof offer - start) < 0) {
        close_channel(net);
        return;
    }
    // The relay needs none of this machine's addresses, which come last.
    char *addresses = strstr(offer, "a=candidate");
    if (addresses) *addresses = 0;
    rtcSendMessage(net->socket, offer, -1);
}

/// What follows the text's first line, if that line is `heading`; or NULL.
static const char *text_under(const char *heading, const char *text) {
    size_t size = strlen(heading);
    return strncmp(text, heading, size) == 0 && text[size] == '\n' ? text + size + 1 : NULL;
}

static void read_text(network *net, const char *text) {
    const char *answer = text_under("answer", text);
    if (answer && net->connection) rtcSetRemoteDescription(net->connection, answer, "answer");
    const char *reason = text_under("closing", text);
    if (reason) snprintf(net->problem, sizeof net->problem, "%.*s", PROBLEM_SIZE - 1, reason);
}

static void disconnect(void *context) {
    network *net = context;
    close_channel(net);
    discard_messages(net, net->socket);
    if (net->socket) rtcDeleteWebSocket(net->socket);
    net->socket = net->waiting_size = 0;
}

static void connect_to(void *context, const char *url) {
    network *net = context;
    disconnect(net);
    net->has_opened = false;
    net->is_secure = strncmp(url, "wss:", 4) == 0;
    net->problem[0] = 0;
    rtcWsConfiguration settings = {.connectionTimeoutMs = CONNECT_TIMEOUT_MS,
                                   .maxOutstandingPings = 2};
    net->socket = handle_or_none(rtcCreateWebSocketEx(url, &settings));
    if (net->socket) return;
    snprintf(net->problem, sizeof net->problem, "the relay's address is not a ws:// or wss:// one");
}

/// Reads the socket's texts up to its next binary message, and returns whether there is one.
/// `rtcGetAvailableAmount` cannot tell: it goes on counting what `rtcReceiveMessage` has taken.
static bool has_waiting_message(network *net) {
    while (net->waiting_size == 0) {
        int size = take_message(net, net->socket);
        if (size == 0) return false;
        if (size < 0) read_text(net, net->message);
        if (size > 0) net->waiting_size = size;
    }
    return true;
}

static jn_link_state state(void *context) {
    network *net = context;
    if (!net->socket) return JN_LINK_CLOSED;
    if (rtcIsClosed(net->socket)) return has_waiting_message(net) ? JN_LINK_OPEN : JN_LINK_CLOSED;
    if (!net->has_opened) {
        if (!rtcIsOpen(net->socket)) return JN_LINK_CONNECTING;
        net->has_opened = true;
        offer_channel(net);
    }
    return net->channel && rtcIsOpen(net->channel) ? JN_LINK_HAS_DATAGRAMS : JN_LINK_OPEN;
}

static const char *problem(void *context) {
    network *net = context;
    if (net->problem[0] || net->has_opened) return net->problem;
    return net->is_secure ? "nothing answers there, or its certificate is not trusted"
                          : "nothing answers there";
}

static void send_message(void *context, const uint8_t *bytes, size_t size, bool as_datagram) {
    network *net = context;
    int target = as_datagram ? net->channel : net->socket;
    if (!target || !rtcIsOpen(target)) return;
    // A datagram that would have to wait is stale by the time that it leaves.
    if (as_datagram && rtcGetBufferedAmount(target) > 0) return;
    rtcSendMessage(target, (const char *)bytes, (int)size);
}

static size_t receive(void *context, uint8_t *buffer, bool *was_datagram) {
    network *net = context;
    *was_datagram = !has_waiting_message(net);
    int size = *was_datagram ? take_message(net, net->channel) : net->waiting_size;
    net->waiting_size = 0;
    if (size <= 0) return 0;
    memcpy(buffer, net->message, (size_t)size);
    return (size_t)size;
}

static double now(void *context) {
    (void)context;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void wait_for(void *context, double seconds) {
    (void)context;
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

static void destroy(void *context) {
    disconnect(context);
    rtcCleanup(); // Waits for the threads, which may still be sending the last messages.
    free(context);
}

bool jn_open_desktop_network(jn_net_port *port) {
    *port = (jn_net_port){
        .context = calloc(1, sizeof(network)),
        .connect = connect_to,
        .disconnect = disconnect,
        .state = state,
        .problem = problem,
        .send = send_message,
        .receive = receive,
        .now = now,
        .wait = wait_for,
        .destroy = destroy,
    };
    return port->context != NULL;
}
