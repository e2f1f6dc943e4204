/// Getting into a room, and staying there.
#include "run/net/link.h"

#include <stdio.h>

enum { RETRIES = 3 };
static const double retry_seconds = 1;
static const double silence_seconds = 6;
/// A longer time between two polls was spent hidden, and says nothing about the link.
static const double longest_frame = 0.5;

jn_writer jn_begin_link_message(jn_relay_link *link, jn_message_kind kind) {
    jn_writer out = {.bytes = link->buffer, .room = sizeof link->buffer};
    jn_put_byte(&out, kind);
    return out;
}

void jn_send_reliably(const jn_relay_link *link, const jn_writer *message) {
    if (link->phase >= JN_GREETING && !message->failed)
        link->net.send(link->net.context, message->bytes, message->size, false);
}

/// The path names the relay and not the room, which keeps codes out of a proxy's log.
static void dial(jn_relay_link *link) {
    char path[JN_ROOM_CODE_SIZE] = "";
    for (size_t i = 0; link->code[i] && link->code[i] != '-'; i++)
        path[i] = (char)(link->code[i] >= 'A' ? link->code[i] | 0x20 : link->code[i]);
    size_t size = strlen(link->relay);
    while (size > 0 && link->relay[size - 1] == '/')
        size--;
    jn_string url = {0};
    jn_append(&url, "%.*s/%s", (int)size, link->relay, path[0] ? path : "new");
    link->net.connect(link->net.context, jn_string_text(&url));
    jn_string_free(&url);
    link->phase = JN_DIALLING;
    link->redial_at = 0;
    link->heard = link->now;
}

static void forget_room(jn_relay_link *link) {
    JN_FREE(&link->log.bytes);
    JN_FREE(&link->start.lines);
    JN_FREE(&link->outbox.changes);
    link->log = (jn_input_log){0};
    link->timing = (jn_timing){0};
    link->starts = link->spectators = link->retries_left = 0;
    link->was_refused = false;
    memset(link->seats, 0, sizeof link->seats);
}

void jn_open_link(jn_relay_link *link, const char *code, uint64_t ticket) {
    forget_room(link);
    snprintf(link->code, sizeof link->code, "%s", code);
    link->ticket = ticket;
    link->reason[0] = link->drop_cause[0] = 0;
    link->now = link->opened = link->net.now(link->net.context);
    dial(link);
}

static void hang_up(jn_relay_link *link) {
    if (link->phase != JN_UNLINKED) link->net.disconnect(link->net.context);
    link->phase = JN_UNLINKED;
}

void jn_close_link(jn_relay_link *link, const char *reason) {
    snprintf(link->reason, sizeof link->reason, "%s", reason);
    if (link->phase == JN_LINKED) {
        jn_writer out = jn_begin_link_message(link, JN_GOODBYE);
        jn_send_reliably(link, &out);
    }
    hang_up(link);
    forget_room(link);
}

static void send_hello(jn_relay_link *link) {
    jn_writer out = jn_begin_link_message(link, JN_HELLO);
    jn_put_number(&out, JN_PROTOCOL_VERSION);
    jn_put_text(&out, link->game);
    jn_put_number(&out, link->seat_count);
    jn_put_text(&out, link->code);
    jn_put_u64(&out, link->ticket);
    jn_put_number(&out, link->starts > 0 ? jn_input_log_end(&link->log) + 1 : 0);
    if (!link->code[0]) {
        jn_put_text(&out, link->new_room.name);
        jn_put_u64(&out, link->has_seed ? (uint64_t)link->new_room.seed + 1 : 0);
    }
    link->phase = JN_GREETING;
    jn_send_reliably(link, &out);
}

static bool read_welcome(jn_relay_link *link, jn_bytes in) {
    char code[JN_ROOM_CODE_SIZE];
    jn_get_text(&in, code, sizeof code);
    link->ticket = jn_get_u64(&in);
    if (in.failed || !jn_read_room_code(link->code, code)) return false;
    JN_FREE(&link->outbox.changes);
    link->outbox = (jn_outbox){0};
    link->phase = JN_LINKED;
    link->links++;
    link->retries_left = RETRIES;
    link->drop_cause[0] = 0;
    return true;
}

static bool read_roster(jn_relay_link *link, jn_bytes in) {
    memset(link->seats, 0, sizeof link->seats);
    link->spectators = jn_get_number(&in) % (JN_MAX_MEMBERS + 1);
    while (in.size > 0) {
        jn_roster_seat *seat = &link->seats[jn_get_number(&in) % link->seat_count];
        seat->taken = true;
        seat->flags = jn_get_number(&in);
        seat->round_trip_ms = jn_get_number(&in) % 10000;
        seat->player = (uint8_t)(jn_get_number(&in) % link->seat_count);
        jn_get_text(&in, seat->name, sizeof seat->name);
    }
    return !in.failed;
}

static bool read_start(jn_relay_link *link, jn_bytes in) {
    jn_match_start *start = &link->start;
    link->first_clock = jn_get_number(&in);
    start->tick = jn_get_number(&in);
    start->offset = jn_get_number(&in);
    jn_get_text(&in, start->address.name, sizeof start->address.name);
    start->address.seed = jn_get_number(&in);
    start->lines.count = 0;
    JN_FREE(&link->log.bytes);
    link->log = (jn_input_log){.start = start->offset, .confirmed = start->tick};
    link->starts++;
    return !in.failed && jn_add_bytes(&start->lines, in.next, in.size);
}

static void read_refusal(jn_relay_link *link, jn_bytes in) {
    jn_get_text(&in, link->reason, sizeof link->reason);
    if (!link->reason[0]) snprintf(link->reason, sizeof link->reason, "The room has closed.");
    link->was_refused = true;
    hang_up(link);
}

static void receive_all(jn_relay_link *link, bool is_fresh, jn_message_reader *read,
                        void *context) {
    while (link->phase >= JN_GREETING) {
        bool was_datagram = false;
        jn_bytes in = {.next = link->buffer};
        in.size = link->net.receive(link->net.context, link->buffer, &was_datagram);
        if (in.size == 0) return;
        link->heard = link->now;
        jn_message_kind kind = (jn_message_kind)jn_get_byte(&in);
        bool is_sound = true;
        if (kind == JN_REFUSED) {
            read_refusal(link, in);
        } else if (link->phase == JN_GREETING) {
            is_sound = was_datagram || (kind == JN_WELCOME && read_welcome(link, in));
        } else if (kind == JN_TICKS) {
            is_sound = jn_read_ticks(link, in, was_datagram, is_fresh);
        } else if (kind == JN_ROSTER) {
            is_sound = read_roster(link, in);
        } else if (kind == JN_START) {
            is_sound = read_start(link, in);
        } else {
            read(context, kind, in);
        }
        if (is_sound) continue;
        snprintf(link->reason, sizeof link->reason, "The relay sent what this game cannot read.");
        hang_up(link);
    }
}

static void handle_drop(jn_relay_link *link, const char *problem) {
    // Why it first dropped says more than why the tries after that have failed.
    if (!link->drop_cause[0]) snprintf(link->drop_cause, sizeof link->drop_cause, "%s", problem);
    if (link->retries_left == 0) {
        snprintf(link->reason, sizeof link->reason, "%s %.200s%s%s.",
                 link->timing.samples > 0 ? "The link was lost to the relay at"
                                          : "There is no answer from the relay at",
                 link->relay, link->drop_cause[0] ? ": " : "", link->drop_cause);
        hang_up(link);
        return;
    }
    link->net.disconnect(link->net.context);
    link->phase = JN_DIALLING;
    link->redial_at = link->now + (link->retries_left-- == RETRIES ? 1e-3 : retry_seconds);
}

void jn_poll_link(jn_relay_link *link, jn_message_reader *read, void *context) {
    const jn_net_port *net = &link->net;
    double now = net->now(net->context);
    bool is_fresh = now - link->now < longest_frame;
    // As shaders compile, say. The relay may have tired of waiting for the HELLO.
    bool has_dawdled = link->phase == JN_DIALLING && now - link->now > JN_HELLO_TIMEOUT / 2.0;
    if (!is_fresh) link->heard += now - link->now - longest_frame;
    link->now = now;
    if (link->phase == JN_UNLINKED) return;
    if (link->redial_at > 0 || has_dawdled) {
        if (now >= link->redial_at) dial(link);
        return;
    }
    if (link->phase == JN_DIALLING && net->state(net->context) >= JN_LINK_OPEN) send_hello(link);
    receive_all(link, is_fresh, read, context);
    if (link->phase == JN_UNLINKED) return;
    if (net->state(net->context) == JN_LINK_CLOSED) {
        handle_drop(link, net->problem(net->context));
    } else if (now - link->heard > silence_seconds) {
        handle_drop(link, "it has gone silent");
    }
}
