/// The network port on WinHTTP, which checks certificates as the rest of Windows does. It has no
/// datagrams. WinHTTP's calls block, so each link has a thread that receives and one that sends.
/// command/relay/link.mjs describes the text frames.
#include "adapters/net/net.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <winhttp.h>

enum {
    CONNECT_TIMEOUT_MS = 10000,
    FAREWELL_MS = 500,
    MAX_QUEUED_BYTES = 16 << 20,
    MAX_URL = 2048,
    PROBLEM_SIZE = 160,
};

typedef struct message {
    struct message *next;
    size_t size;
    uint8_t bytes[];
} message;

typedef struct queue {
    message *first;
    message *last;
    size_t bytes;
} queue;

/// The game and the link's threads each let go of it when they are done, and the last one frees it.
typedef struct link {
    LONG users;
    WCHAR url[MAX_URL];
    HINTERNET session, connection, socket;

    SRWLOCK lock; ///< Guards the rest.
    CONDITION_VARIABLE has_work;
    jn_link_state state;
    bool is_abandoned;
    queue incoming, outgoing;
    char problem[PROBLEM_SIZE];
} link;

typedef struct network {
    link *link;
    HANDLE sender; ///< The thread of the latest link.
    char problem[PROBLEM_SIZE];
} network;

static bool push(queue *list, const uint8_t *bytes, size_t size) {
    if (list->bytes + size > MAX_QUEUED_BYTES) return false;
    message *added = malloc(sizeof *added + size);
    if (!added) return false;
    added->next = NULL;
    added->size = size;
    memcpy(added->bytes, bytes, size);
    *(list->first ? &list->last->next : &list->first) = added;
    list->last = added;
    list->bytes += size;
    return true;
}

/// The caller frees the message. NULL if there is none.
static message *pop(queue *list) {
    message *first = list->first;
    if (!first) return NULL;
    list->first = first->next;
    list->bytes -= first->size;
    return first;
}

static void let_go(link *self) {
    if (InterlockedDecrement(&self->users) > 0) return;
    while (self->incoming.first)
        free(pop(&self->incoming));
    while (self->outgoing.first)
        free(pop(&self->outgoing));
    free(self);
}

/// Only the first reason is kept.
static void end_link(link *self, const char *reason) {
    AcquireSRWLockExclusive(&self->lock);
    if (self->state != JN_LINK_CLOSED) {
        snprintf(self->problem, sizeof self->problem, "%.*s", PROBLEM_SIZE - 1, reason);
    }
    self->state = JN_LINK_CLOSED;
    ReleaseSRWLockExclusive(&self->lock);
    WakeConditionVariable(&self->has_work);
}

/// Returns NULL, or why the socket did not open.
static const char *open_socket(link *self) {
    WCHAR host[256];
    URL_COMPONENTS parts = {.dwStructSize = sizeof parts,
                            .lpszHostName = host,
                            .dwHostNameLength = ARRAYSIZE(host),
                            .dwUrlPathLength = (DWORD)-1};
    if (!WinHttpCrackUrl(self->url, 0, 0, &parts)) {
        return "the relay's address is not a ws:// or wss:// one";
    }
    self->session = WinHttpOpen(L"Jounce", WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY, NULL, NULL, 0);
    WinHttpSetTimeouts(self->session, CONNECT_TIMEOUT_MS, CONNECT_TIMEOUT_MS, CONNECT_TIMEOUT_MS,
                       CONNECT_TIMEOUT_MS);
    self->connection = WinHttpConnect(self->session, host, parts.nPort, 0);
    DWORD flags = parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0;
    HINTERNET request =
        WinHttpOpenRequest(self->connection, L"GET", parts.lpszUrlPath, NULL, NULL, NULL, flags);
    WinHttpSetOption(request, WINHTTP_OPTION_UPGRADE_TO_WEB_SOCKET, NULL, 0);
    if (WinHttpSendRequest(request, NULL, 0, NULL, 0, 0, 0) &&
        WinHttpReceiveResponse(request, NULL)) {
        self->socket = WinHttpWebSocketCompleteUpgrade(request, 0);
    }
    DWORD error = GetLastError();
    WinHttpCloseHandle(request);
    if (self->socket) return NULL;
    if (error != ERROR_WINHTTP_SECURE_FAILURE) return "nothing answers there";
    return "the relay's certificate is not trusted, or it does not speak TLS";
}

/// Reads a whole message, which comes in pieces, and ends it with a zero. One that is too long is
/// given as empty. False once the socket has closed.
static bool read_message(link *self, uint8_t buffer[JN_MAX_MESSAGE_BYTES + 1], size_t *size,
                         bool *is_text) {
    bool is_too_long = false;
    for (*size = 0;;) {
        DWORD count = 0;
        WINHTTP_WEB_SOCKET_BUFFER_TYPE type;
        DWORD room = (DWORD)(JN_MAX_MESSAGE_BYTES + 1 - *size);
        if (WinHttpWebSocketReceive(self->socket, buffer + *size, room, &count, &type) !=
                NO_ERROR ||
            type == WINHTTP_WEB_SOCKET_CLOSE_BUFFER_TYPE) {
            return false;
        }
        *size += count;
        if (*size > JN_MAX_MESSAGE_BYTES) is_too_long = true;
        if (is_too_long) *size = 0;
        buffer[*size] = 0;
        *is_text = type == WINHTTP_WEB_SOCKET_UTF8_MESSAGE_BUFFER_TYPE;
        if (*is_text || type == WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE) return true;
    }
}

static DWORD WINAPI keep_receiving(void *context) {
    static const char closing[] = "closing\n";
    link *self = context;
    uint8_t buffer[JN_MAX_MESSAGE_BYTES + 1];
    size_t size;
    bool is_text;
    while (read_message(self, buffer, &size, &is_text)) {
        const char *text = (const char *)buffer;
        if (is_text && strncmp(text, closing, strlen(closing)) == 0) {
            end_link(self, text + strlen(closing));
        }
        if (is_text || size == 0) continue;
        AcquireSRWLockExclusive(&self->lock);
        bool fits = push(&self->incoming, buffer, size);
        ReleaseSRWLockExclusive(&self->lock);
        if (fits) continue;
        end_link(self, "the game has fallen too far behind");
        break;
    }
    end_link(self, "");
    let_go(self);
    return 0;
}

/// Waits for a message. NULL once there will be no more.
static message *next_outgoing(link *self) {
    AcquireSRWLockExclusive(&self->lock);
    while (!self->outgoing.first && self->state != JN_LINK_CLOSED && !self->is_abandoned)
        SleepConditionVariableSRW(&self->has_work, &self->lock, INFINITE, 0);
    message *next = pop(&self->outgoing);
    ReleaseSRWLockExclusive(&self->lock);
    return next;
}

/// Starts a thread that is one more user of the link. NULL if it cannot.
static HANDLE start_thread(link *self, LPTHREAD_START_ROUTINE run) {
    InterlockedIncrement(&self->users);
    HANDLE thread = CreateThread(NULL, 0, run, self, 0, NULL);
    if (thread) return thread;
    InterlockedDecrement(&self->users);
    end_link(self, "there is not enough memory");
    return NULL;
}

static void keep_sending(link *self) {
    AcquireSRWLockExclusive(&self->lock);
    self->state = JN_LINK_OPEN;
    ReleaseSRWLockExclusive(&self->lock);
    HANDLE receiver = start_thread(self, keep_receiving);
    for (message *next = next_outgoing(self); next; next = next_outgoing(self)) {
        WinHttpWebSocketSend(self->socket, WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE,
                             next->bytes, (DWORD)next->size);
        free(next);
    }
    WinHttpWebSocketShutdown(self->socket, WINHTTP_WEB_SOCKET_SUCCESS_CLOSE_STATUS, NULL, 0);
    if (receiver) WaitForSingleObject(receiver, FAREWELL_MS);
    if (receiver) CloseHandle(receiver);
    WinHttpCloseHandle(self->socket); // Ends a receive that is still waiting.
}

static DWORD WINAPI run_link(void *context) {
    link *self = context;
    const char *failure = open_socket(self);
    if (failure) {
        end_link(self, failure);
    } else {
        keep_sending(self);
    }
    WinHttpCloseHandle(self->connection);
    WinHttpCloseHandle(self->session);
    let_go(self);
    return 0;
}

static void disconnect(void *context) {
    network *net = context;
    if (!net->link) return;
    AcquireSRWLockExclusive(&net->link->lock);
    net->link->is_abandoned = true;
    ReleaseSRWLockExclusive(&net->link->lock);
    WakeConditionVariable(&net->link->has_work);
    let_go(net->link);
    net->link = NULL;
}

static void connect_to(void *context, const char *url) {
    network *net = context;
    disconnect(net);
    if (net->sender) CloseHandle(net->sender);
    net->sender = NULL;
    net->link = calloc(1, sizeof *net->link);
    if (!net->link) return;
    net->link->users = 1;
    net->link->state = JN_LINK_CONNECTING;
    // WinHTTP knows ws:// as http://, and wss:// as https://.
    char address[MAX_URL] = "";
    if (_strnicmp(url, "ws", 2) == 0) snprintf(address, sizeof address, "http%s", url + 2);
    MultiByteToWideChar(CP_UTF8, 0, address, -1, net->link->url, MAX_URL);
    net->sender = start_thread(net->link, run_link);
}

static jn_link_state state(void *context) {
    network *net = context;
    if (!net->link) return JN_LINK_CLOSED;
    AcquireSRWLockExclusive(&net->link->lock);
    jn_link_state current = net->link->incoming.first ? JN_LINK_OPEN : net->link->state;
    ReleaseSRWLockExclusive(&net->link->lock);
    return current;
}

static const char *problem(void *context) {
    network *net = context;
    if (!net->link) return "";
    AcquireSRWLockExclusive(&net->link->lock);
    memcpy(net->problem, net->link->problem, sizeof net->problem);
    ReleaseSRWLockExclusive(&net->link->lock);
    return net->problem;
}

static void send_message(void *context, const uint8_t *bytes, size_t size, bool as_datagram) {
    network *net = context;
    if (!net->link || as_datagram) return;
    AcquireSRWLockExclusive(&net->link->lock);
    bool is_open = net->link->state == JN_LINK_OPEN;
    bool overflows = is_open && !push(&net->link->outgoing, bytes, size);
    ReleaseSRWLockExclusive(&net->link->lock);
    WakeConditionVariable(&net->link->has_work);
    if (overflows) end_link(net->link, "the relay has stopped listening");
}

static size_t receive(void *context, uint8_t *buffer, bool *was_datagram) {
    network *net = context;
    *was_datagram = false;
    if (!net->link) return 0;
    AcquireSRWLockExclusive(&net->link->lock);
    message *first = pop(&net->link->incoming);
    ReleaseSRWLockExclusive(&net->link->lock);
    if (!first) return 0;
    size_t size = first->size;
    memcpy(buffer, first->bytes, size);
    free(first);
    return size;
}

static double now(void *context) {
    (void)context;
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

static void wait_for(void *context, double seconds) {
    (void)context;
    Sleep(1 + (DWORD)(seconds * 1000));
}

static void destroy(void *context) {
    network *net = context;
    disconnect(net);
    // The program may be about to end, which would end the thread with its last messages unsent.
    if (net->sender) WaitForSingleObject(net->sender, FAREWELL_MS);
    if (net->sender) CloseHandle(net->sender);
    free(net);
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
