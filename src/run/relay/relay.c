/// The relay's connections, and the door to its rooms.
#include "run/relay/room.h"

#include <stdio.h>
#include <stdlib.h>

enum { CODE_SECRET, TICKET_SECRET, SEED_SECRET };

bool jn_spend(jn_allowance *allowance, double amount, double rate, double now) {
    const double most = 3 * rate;
    allowance->left += (now - allowance->filled) * rate;
    allowance->filled = now;
    if (allowance->left > most) allowance->left = most;
    if (amount > allowance->left) return false;
    allowance->left -= amount;
    return true;
}

jn_relay *jn_create_relay(const jn_relay_desc *desc) {
    jn_relay *relay = jn_is_relay_name(desc->name) ? calloc(1, sizeof *relay) : NULL;
    if (!relay) return NULL;
    relay->desc = *desc;
    memcpy(relay->name, desc->name, strlen(desc->name));
    return relay;
}

static void remove_room(jn_relay *relay, uint32_t index, const char *reason) {
    jn_destroy_room(relay->rooms.items[index], reason);
    relay->rooms.items[index] = relay->rooms.items[--relay->rooms.count];
}

void jn_destroy_relay(jn_relay *relay) {
    if (!relay) return;
    while (relay->rooms.count > 0)
        remove_room(relay, 0, "The relay is shutting down.");
    JN_FREE(&relay->rooms);
    JN_FREE(&relay->peers);
    free(relay);
}

jn_writer jn_begin_message(jn_relay *relay, jn_message_kind kind) {
    jn_writer out = {.bytes = relay->buffer, .room = sizeof relay->buffer};
    jn_put_byte(&out, kind);
    return out;
}

void jn_send_to(const jn_member_of_room *member, const jn_writer *message, bool as_datagram) {
    const jn_relay_desc *host = &member->room->relay->desc;
    if (!member->peer || message->failed) return;
    host->send(host->context, member->peer->link, message->bytes, message->size, as_datagram);
}

static void part_from_member(jn_peer *peer) {
    if (peer->member) peer->member->peer = NULL;
    peer->member = NULL;
}

static void close_peer(jn_relay *relay, jn_peer *peer) {
    part_from_member(peer);
    peer->is_closed = true;
    relay->desc.close(relay->desc.context, peer->link);
}

void jn_refuse_peer(jn_relay *relay, jn_peer *peer, const char *format, ...) {
    char reason[JN_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    jn_writer out = jn_begin_message(relay, JN_REFUSED);
    jn_put_text(&out, reason);
    relay->desc.send(relay->desc.context, peer->link, out.bytes, out.size, false);
    close_peer(relay, peer);
}

jn_peer *jn_connect_peer(jn_relay *relay, uint32_t link, const uint8_t *secret, double now) {
    jn_peer *peer = JN_MAKE_ROOM(&relay->peers) ? malloc(sizeof *peer) : NULL;
    if (!peer) return NULL;
    *peer = (jn_peer){.link = link,
                      .index = relay->peers.count,
                      .connected = now,
                      .messages = {JN_MAX_MESSAGES_PER_SECOND, now},
                      .bytes = {JN_MAX_BYTES_PER_SECOND, now}};
    memcpy(peer->secrets, secret, sizeof peer->secrets);
    relay->peers.items[relay->peers.count++] = peer;
    return peer;
}

void jn_disconnect_peer(jn_relay *relay, jn_peer *peer, double now) {
    relay->now = now;
    part_from_member(peer);
    jn_peer *last = relay->peers.items[--relay->peers.count];
    last->index = peer->index;
    relay->peers.items[last->index] = last;
    free(peer);
}

static bool has_link(const jn_relay_room *room) {
    for (uint32_t i = 0; i < room->member_count; i++) {
        if (room->members[i]->peer) return true;
    }
    return false;
}

/// So that abandoned rooms can never fill the relay.
static bool evict_an_empty_room(jn_relay *relay) {
    uint32_t oldest = UINT32_MAX;
    for (uint32_t i = 0; i < relay->rooms.count; i++) {
        const jn_relay_room *room = relay->rooms.items[i];
        if (has_link(room)) continue;
        if (oldest == UINT32_MAX || room->occupied < relay->rooms.items[oldest]->occupied)
            oldest = i;
    }
    if (oldest != UINT32_MAX) remove_room(relay, oldest, "");
    return oldest != UINT32_MAX;
}

typedef struct Hello {
    char game[JN_GAME_ID_SIZE];
    uint32_t seat_count;
    char code[JN_ROOM_CODE_SIZE];
    uint64_t ticket;
    uint32_t resumed;
    char scene[JN_SCENE_NAME_SIZE];
    uint64_t seed;
} Hello;

static jn_relay_room *create_room(jn_relay *relay, jn_peer *peer, const Hello *hello) {
    if (relay->rooms.count >= relay->desc.max_rooms && !evict_an_empty_room(relay)) {
        jn_refuse_peer(relay, peer, "The relay is full: it has %u rooms. Try again later.",
                       relay->rooms.count);
        return NULL;
    }
    jn_writer start = JN_WRITER(JN_SCENE_NAME_SIZE + 16);
    jn_put_number(&start, 0);
    jn_put_number(&start, 0);
    jn_put_text(&start, hello->scene);
    jn_put_number(&start, (uint32_t)(hello->seed ? hello->seed - 1 : peer->secrets[SEED_SECRET]));

    jn_relay_room *room = JN_MAKE_ROOM(&relay->rooms) ? calloc(1, sizeof *room) : NULL;
    if (!room || !jn_add_bytes(&room->checkpoint.bytes, start.bytes, start.size)) {
        free(room);
        jn_refuse_peer(relay, peer, "The relay is out of memory.");
        return NULL;
    }
    room->relay = relay;
    room->seat_count = hello->seat_count;
    room->created = room->occupied = room->most_were_unready = relay->now;
    memcpy(room->game, hello->game, sizeof room->game);
    jn_make_room_code(room->code, relay->name, peer->secrets[CODE_SECRET]);
    relay->rooms.items[relay->rooms.count++] = room;
    return room;
}

/// It takes as long however much of the code is right.
static bool is_same_code(const char *a, const char *b) {
    int difference = 0;
    for (int i = 0; i < JN_ROOM_CODE_SIZE; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

static jn_relay_room *find_room(jn_relay *relay, jn_peer *peer, const Hello *hello) {
    for (uint32_t i = 0; i < relay->rooms.count; i++) {
        jn_relay_room *room = relay->rooms.items[i];
        if (!is_same_code(room->code, hello->code)) continue;
        if (strcmp(room->game, hello->game) == 0 && room->seat_count == hello->seat_count)
            return room;
        jn_refuse_peer(relay, peer,
                       "That room plays %s, and this is %s. Everyone needs the same build.",
                       room->game, hello->game);
        return NULL;
    }
    jn_refuse_peer(relay, peer, "There is no room %s. It may have closed; check the code.",
                   hello->code);
    return NULL;
}

static bool read_hello(jn_relay *relay, jn_peer *peer, jn_bytes in) {
    uint32_t version = jn_get_number(&in);
    if (!in.failed && version != JN_PROTOCOL_VERSION) {
        jn_refuse_peer(relay, peer,
                       "The game speaks version %u of the protocol, and the relay version %d.",
                       version, JN_PROTOCOL_VERSION);
        return true;
    }
    Hello hello = {0};
    jn_get_text(&in, hello.game, sizeof hello.game);
    hello.seat_count = jn_get_number(&in);
    jn_get_text(&in, hello.code, sizeof hello.code);
    hello.ticket = jn_get_u64(&in);
    hello.resumed = jn_get_number(&in);
    if (!hello.code[0]) {
        jn_get_text(&in, hello.scene, sizeof hello.scene);
        hello.seed = jn_get_u64(&in);
    }
    if (in.failed || hello.seat_count == 0 || hello.seat_count > JN_MAX_PLAYERS) return false;
    jn_relay_room *room =
        hello.code[0] ? find_room(relay, peer, &hello) : create_room(relay, peer, &hello);
    if (room)
        jn_admit_peer(room, peer, hello.ticket, peer->secrets[TICKET_SECRET] | 1, hello.resumed);
    return true;
}

static bool read_message(jn_relay *relay, jn_peer *peer, jn_bytes in, bool was_datagram) {
    jn_member_of_room *member = peer->member;
    uint8_t kind = jn_get_byte(&in);
    if (was_datagram && (!member || kind != JN_INPUT))
        return true; // It may have overtaken the HELLO.
    if (!member) return kind == JN_HELLO && read_hello(relay, peer, in);
    member->heard = relay->now;
    switch (kind) {
    case JN_PLAYERS:
        return jn_read_players(member, in);
    case JN_INPUT:
        return jn_read_input(member, in, was_datagram);
    case JN_HASH:
        return jn_read_hash(member, in);
    case JN_CHECKPOINT:
        return jn_read_checkpoint(member, in);
    case JN_EVIDENCE:
        jn_pass_on_evidence(member, in);
        return true;
    case JN_GOODBYE:
        member->is_leaving = true;
        close_peer(relay, peer);
        return true;
    default:
        return false;
    }
}

void jn_receive_from_peer(jn_relay *relay, jn_peer *peer, const uint8_t *bytes, size_t size,
                          bool was_datagram, double now) {
    relay->now = now;
    if (peer->is_closed) return;
    jn_member_of_room *member = peer->member;
    if (size > JN_MAX_MESSAGE_BYTES) {
        jn_refuse_peer(relay, peer, "A message may have %d bytes.", JN_MAX_MESSAGE_BYTES);
    } else if (!jn_spend(&peer->messages, 1, JN_MAX_MESSAGES_PER_SECOND, now) ||
               !jn_spend(&peer->bytes, (double)size, JN_MAX_BYTES_PER_SECOND, now)) {
        jn_refuse_peer(relay, peer, "A client may send %d messages and %d KiB a second.",
                       JN_MAX_MESSAGES_PER_SECOND, JN_MAX_BYTES_PER_SECOND >> 10);
    } else if (!read_message(relay, peer, (jn_bytes){.next = bytes, .size = size}, was_datagram)) {
        jn_refuse_peer(relay, peer, "The relay could not read a message.");
    }
    if (member && peer->is_closed) member->is_leaving = true;
}

/// Why the room must close, or NULL.
static const char *reason_to_close(const jn_relay_room *room, double now) {
    const uint32_t most_offset = UINT32_MAX - JN_MAX_LOG_BYTES;
    if (room->is_out_of_memory) return "The relay is out of memory.";
    if (now - room->created > JN_ROOM_LIFETIME) return "A room may last for a day.";
    if (jn_log_end(room) > most_offset) return "A room may pass on 4 GB of input.";
    return now - room->occupied > JN_EMPTY_ROOM_TIMEOUT ? "" : NULL;
}

void jn_update_relay(jn_relay *relay, double now) {
    relay->now = now;
    for (uint32_t i = 0; i < relay->peers.count; i++) {
        jn_peer *peer = relay->peers.items[i];
        if (!peer->member && !peer->is_closed && now - peer->connected > JN_HELLO_TIMEOUT)
            jn_refuse_peer(relay, peer, "The client named no room in time.");
    }
    relay->log_bytes = jn_measure_relay(relay).log_bytes;
    for (uint32_t i = relay->rooms.count; i-- > 0;) {
        jn_relay_room *room = relay->rooms.items[i];
        if (has_link(room)) room->occupied = now;
        const char *reason = reason_to_close(room, now);
        if (reason) {
            remove_room(relay, i, reason);
        } else {
            jn_update_room(room);
        }
    }
}

jn_relay_stats jn_measure_relay(const jn_relay *relay) {
    jn_relay_stats stats = {.rooms = relay->rooms.count, .peers = relay->peers.count};
    for (uint32_t i = 0; i < relay->rooms.count; i++)
        stats.log_bytes += relay->rooms.items[i]->log.count;
    return stats;
}
