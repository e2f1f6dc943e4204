/// The C half of a page's network; library/net.js is the other.
#include "adapters/web/net.h"

#include <emscripten.h>
#include <stdlib.h>

void jn_web_connect(void *context, const char *url);
void jn_web_disconnect(void *context);
jn_link_state jn_web_link_state(void *context);
void jn_web_send(void *context, const uint8_t *bytes, size_t size, bool as_datagram);
void jn_web_remember_room(void *context, const char *code, const char *ticket);
void jn_web_copy_invitation(void *context, const char *code);
size_t jn_web_receive(uint8_t *buffer, size_t capacity, bool *was_datagram);
// Each of these writes a text.
void jn_web_link_problem(char *text, size_t size);
void jn_web_recall_ticket(const char *code, char *text, size_t size);
void jn_web_default_relay(char *text, size_t size);

typedef struct answers {
    char problem[160];
    char ticket[128];
    char relay[512];
} answers;

static size_t receive(void *context, uint8_t *buffer, bool *was_datagram) {
    (void)context;
    return jn_web_receive(buffer, JN_MAX_MESSAGE_BYTES, was_datagram);
}

static const char *problem(void *context) {
    answers *last = context;
    jn_web_link_problem(last->problem, sizeof last->problem);
    return last->problem;
}

static const char *recall_ticket(void *context, const char *code) {
    answers *last = context;
    jn_web_recall_ticket(code, last->ticket, sizeof last->ticket);
    return last->ticket;
}

static const char *default_relay(void *context) {
    answers *last = context;
    jn_web_default_relay(last->relay, sizeof last->relay);
    return last->relay;
}

static double now(void *context) {
    (void)context;
    return emscripten_get_now() / 1000;
}

static void destroy(void *context) {
    jn_web_disconnect(context);
    free(context);
}

bool jn_open_web_network(jn_net_port *port) {
    *port = (jn_net_port){
        .context = calloc(1, sizeof(answers)),
        .connect = jn_web_connect,
        .disconnect = jn_web_disconnect,
        .state = jn_web_link_state,
        .problem = problem,
        .send = jn_web_send,
        .receive = receive,
        .now = now,
        .destroy = destroy,
        .remember_room = jn_web_remember_room,
        .recall_ticket = recall_ticket,
        .copy_invitation = jn_web_copy_invitation,
        .default_relay = default_relay,
    };
    return port->context != NULL;
}
