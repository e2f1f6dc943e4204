/// The steady traffic with one member: its changes come in, and the log goes out.
#include "run/relay/room.h"

enum {
    /// Up to this much of the log that is unacknowledged is repeated in every datagram. More is
    /// repeated once, unless the member has lately missed some.
    CHEAP_REPEAT_BYTES = 96,
    DATAGRAM_LOG_BYTES = JN_MAX_DATAGRAM_BYTES - 40,
    MESSAGE_LOG_BYTES = 16 << 10,
    WINDOW_BYTES = 256 << 10, ///< The most that is sent ahead of a slow reader.
    IDLE_GAP_TICKS = 2,
};
static const double datagram_timeout = 0.3;
static const double missed_log_memory = 2;

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/// Changes that do not fit are left unacknowledged, and so come again.
static bool queue_changes(jn_member_of_room *member, jn_bytes in) {
    jn_exchange *exchange = &member->exchange;
    for (uint32_t number = jn_get_number(&in); in.size > 0 && number <= exchange->received;
         number++) {
        const uint8_t *start = in.next;
        jn_get_change(&in);
        if (in.failed || number < exchange->received) continue;
        size_t size = (size_t)(in.next - start);
        if (exchange->queue.count + size > JN_MAX_QUEUED_BYTES ||
            !jn_spend(&member->logging, (double)size, JN_MAX_LOGGED_BYTES_PER_SECOND,
                      member->room->relay->now) ||
            !jn_add_bytes(&exchange->queue, start, size)) {
            break;
        }
        exchange->received++;
        exchange->queued++;
    }
    return !in.failed;
}

bool jn_read_input(jn_member_of_room *member, jn_bytes in, bool was_datagram) {
    jn_exchange *exchange = &member->exchange;
    double now = member->room->relay->now;
    uint32_t flags = jn_get_number(&in);
    uint32_t client_ms = jn_get_number(&in);
    uint32_t round_trip_ms = jn_get_number(&in);
    uint32_t acknowledged = jn_get_number(&in);
    if (in.failed || acknowledged > jn_log_end(member->room)) return false;

    exchange->acknowledged = larger(exchange->acknowledged, acknowledged);
    if (was_datagram) exchange->datagrams_until = now + datagram_timeout;
    if (flags & JN_HAS_MISSED_LOG) exchange->repeats_until = now + missed_log_memory;
    if (client_ms > exchange->client_ms) {
        exchange->client_ms = client_ms;
        exchange->arrived = now;
        exchange->hears_datagrams = flags & JN_HEARS_DATAGRAMS;
        member->round_trip_ms = round_trip_ms;
    }
    return queue_changes(member, in);
}

void jn_log_due_changes(jn_member_of_room *member) {
    jn_exchange *exchange = &member->exchange;
    if (!member->peer) return;
    jn_bytes queue = jn_bytes_of(&exchange->queue);
    uint32_t edges = 0;
    jn_change change;
    while (jn_take_due_change(&queue, member->room->confirmed, &edges, &change)) {
        exchange->queued--;
        int8_t seat = member->guests[change.player].seat;
        if (seat < 0) continue;
        jn_writer parts = JN_WRITER(JN_MAX_CHANGE_BYTES + 4);
        jn_put_blob(&parts, change.data.next, change.data.size);
        jn_log_event(member->room, JN_EVENT_CHANGE, seat, &parts);
    }
    if (queue.size < exchange->queue.count)
        JN_DROP_FIRST(&exchange->queue, exchange->queue.count - (uint32_t)queue.size);
}

static void send_log(const jn_member_of_room *member, uint32_t from, uint32_t to,
                     bool as_datagram) {
    jn_relay_room *room = member->room;
    const jn_exchange *exchange = &member->exchange;
    bool is_complete = room->has_started && to == jn_log_end(room);
    jn_writer out = jn_begin_message(room->relay, JN_TICKS);
    jn_put_number(&out, exchange->client_ms);
    jn_put_number(&out, (uint32_t)((exchange->arrived - room->created) * 1000));
    jn_put_number(&out, (uint32_t)((room->relay->now - exchange->arrived) * 1000));
    jn_put_number(&out, exchange->received);
    jn_put_number(&out, exchange->queued);
    jn_put_number(&out, is_complete ? room->confirmed + 1 : 0);
    jn_put_number(&out, from);
    if (to > from) jn_put_raw(&out, room->log.items + (from - room->log_start), to - from);
    jn_send_to(member, &out, as_datagram);
}

/// Returns how far it got.
static uint32_t send_reliably(jn_member_of_room *member, uint32_t from) {
    uint32_t end = jn_log_end(member->room);
    do {
        bool has_room = from - member->exchange.acknowledged < WINDOW_BYTES;
        uint32_t to = end - from > MESSAGE_LOG_BYTES ? from + MESSAGE_LOG_BYTES : end;
        send_log(member, from, has_room ? to : from, false);
        if (!has_room) break;
        from = to;
    } while (from < end);
    member->exchange.sent_reliably = from;
    return from;
}

void jn_send_ticks(jn_member_of_room *member) {
    const jn_relay_room *room = member->room;
    jn_exchange *exchange = &member->exchange;
    double now = room->relay->now;
    if (!member->peer || member->is_away || exchange->client_ms == 0) return;
    uint32_t end = jn_log_end(room);
    uint32_t from = larger(exchange->acknowledged, exchange->sent_reliably);
    if (from == end && room->clock - exchange->sent_tick < IDLE_GAP_TICKS) return;

    // Datagrams are relied on only while both sides hear them.
    bool gets_datagrams = now < exchange->datagrams_until;
    if (!gets_datagrams || !exchange->hears_datagrams || end - from > DATAGRAM_LOG_BYTES)
        from = send_reliably(member, from);
    if (gets_datagrams && end - from <= DATAGRAM_LOG_BYTES) {
        bool repeats_all = end - from <= CHEAP_REPEAT_BYTES || now < exchange->repeats_until;
        send_log(member, repeats_all ? from : larger(from, exchange->sent_before[1]), end, true);
    }
    exchange->sent_tick = room->clock;
    exchange->sent_before[1] = exchange->sent_before[0];
    exchange->sent_before[0] = end;
}
