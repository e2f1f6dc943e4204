/// The network port on libdatachannel. Its threads queue what arrives, and this file polls them.
/// command/relay/link.mjs describes the text frames.
#include "adapters/net/net.h"

#include <rtc/rtc.h>
#include <stdatomic.h>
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
    /// Set on the library's thread, to a string literal.
    _Atomic(const char *) failure;
    /// Why the link has ended, where the relay or this file says so.
    char problem[PROBLEM_SIZE];
    /// Both channels refuse longer messages. The library ends a text with a zero.
    char message[JN_MAX_MESSAGE_BYTES + 1];
} network;

static void note_failure(int socket, const char *error, void *context) {
    (void)socket;
    network *net = context;
    if (!net || !strstr(error, "TLS")) return;
    net->failure = "the relay's certificate is not trusted, or it does not speak TLS";
}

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
    net->connection = handle_or_none(rtcCreatePeerConnection(
        &(rtcConfiguration){.disableAutoNegotiation = true, .maxMessageSize = JN_MAX_DATAGRAM_BYTES}));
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
    net->socket = 0;
}

static void connect_to(void *context, const char *url) {
    network *net = context;
    disconnect(net);
    net->has_opened = false;
    net->failure = NULL;
    net->problem[0] = 0;
    rtcWsConfiguration settings = {.connectionTimeoutMs = CONNECT_TIMEOUT_MS,
                                   .maxOutstandingPings = 2};
    net->socket = handle_or_none(rtcCreateWebSocketEx(url, &settings));
    if (!net->socket) {
        net->failure = "the relay's address is not a ws:// or wss:// one";
        return;
    }
    rtcSetUserPointer(net->socket, net);
    rtcSetErrorCallback(net->socket, note_failure);
}

static jn_link_state state(void *context) {
    network *net = context;
    if (!net->socket) return JN_LINK_CLOSED;
    // Asked first, so that nothing can arrive between an empty queue and the end of the link.
    bool is_closed = rtcIsClosed(net->socket);
    if (rtcGetAvailableAmount(net->socket) > 0 && !rtcIsOpen(net->socket)) {
        net->has_opened = true;
        return JN_LINK_OPEN;
    }
    if (is_closed) return JN_LINK_CLOSED;
    if (!net->has_opened) {
        if (!rtcIsOpen(net->socket)) return JN_LINK_CONNECTING;
        net->has_opened = true;
        offer_channel(net);
    }
    return net->channel && rtcIsOpen(net->channel) ? JN_LINK_HAS_DATAGRAMS : JN_LINK_OPEN;
}

static const char *problem(void *context) {
    network *net = context;
    if (net->problem[0]) return net->problem;
    const char *failure = net->failure;
    if (failure) return failure;
    return net->has_opened ? "" : "nothing answers at the relay's address";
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
    int size = take_message(net, net->socket);
    for (; size < 0; size = take_message(net, net->socket))
        read_text(net, net->message);
    *was_datagram = size == 0;
    if (size == 0) size = take_message(net, net->channel);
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
    rtcCleanup(); // Joins the threads, which may still be calling `note_failure`.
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
