/// The steady traffic with the relay: changes go out, and the log comes in.
#include "run/net/link.h"
#include "run/replay/replay.h"

enum { DATAGRAM_CHANGE_BYTES = JN_MAX_DATAGRAM_BYTES - 32, MOST_LOG_BYTES = 4 * JN_MAX_LOG_BYTES };
static const double datagram_timeout = 0.3;
static const double repeat_seconds = 0.012;
static const double idle_seconds = 0.045;
/// The relay drops changes that are past its limits, even from the WebSocket.
static const double resend_seconds = 1;

bool jn_outbox_has_room(const jn_relay_link *link) {
    return link->phase == JN_LINKED && link->outbox.changes.count < JN_MAX_QUEUED_BYTES;
}

void jn_queue_change(jn_relay_link *link, const jn_change *change) {
    jn_outbox *outbox = &link->outbox;
    jn_writer out = JN_WRITER(JN_MAX_CHANGE_BYTES + 16);
    jn_put_change(&out, change);
    if (out.failed || !jn_add_bytes(&outbox->changes, out.bytes, out.size)) return;
    outbox->end++;
    outbox->has_news = true;
}

static jn_bytes changes_from(const jn_outbox *outbox, uint32_t number) {
    jn_bytes rest = jn_bytes_of(&outbox->changes);
    for (uint32_t skipped = outbox->first; skipped < number; skipped++)
        jn_get_change(&rest);
    return rest;
}

static uint32_t milliseconds(double seconds) {
    return seconds > 0 && seconds < JN_ROOM_LIFETIME * 2 ? (uint32_t)(seconds * 1000) : 0;
}

/// Sends the changes from that one on, as many as fit, and returns the number of the next.
static uint32_t send_changes(jn_relay_link *link, uint32_t number, bool as_datagram) {
    jn_writer out = jn_begin_link_message(link, JN_INPUT);
    jn_put_number(&out, (link->now < link->datagrams_until ? JN_HEARS_DATAGRAMS : 0) |
                            (link->now < link->missed_log_until ? JN_HAS_MISSED_LOG : 0));
    jn_put_number(&out, milliseconds(link->net.now(link->net.context) - link->opened) + 1);
    jn_put_number(&out, milliseconds(link->timing.round_trip));
    jn_put_number(&out, jn_input_log_end(&link->log));
    jn_put_number(&out, number);
    jn_bytes rest = changes_from(&link->outbox, number);
    for (size_t header = out.size; rest.size > 0; number++) {
        const uint8_t *change = rest.next;
        jn_get_change(&rest);
        size_t size = (size_t)(rest.next - change);
        if (as_datagram && out.size - header + size > DATAGRAM_CHANGE_BYTES) break;
        jn_put_raw(&out, change, size);
    }
    link->net.send(link->net.context, out.bytes, out.size, as_datagram);
    return number;
}

void jn_send_input(jn_relay_link *link) {
    if (link->phase != JN_LINKED) return;
    jn_outbox *outbox = &link->outbox;
    bool has_channel = link->net.state(link->net.context) == JN_LINK_HAS_DATAGRAMS;
    bool is_waiting = outbox->received < outbox->end;
    if (!is_waiting) outbox->progressed = link->now;
    double gap = has_channel && is_waiting ? repeat_seconds : idle_seconds;
    if (!outbox->has_news && link->now - link->sent < gap) return;
    outbox->has_news = false;
    link->sent = link->now;

    if (has_channel) send_changes(link, outbox->received, true);
    // The relay sends datagrams only while it hears them, so hearing one proves both ways.
    if (has_channel && link->now < link->datagrams_until) return;
    if (outbox->sent_reliably < outbox->received ||
        link->now - outbox->progressed > resend_seconds) {
        outbox->sent_reliably = outbox->received;
        outbox->progressed = link->now;
    }
    outbox->sent_reliably = send_changes(link, outbox->sent_reliably, false);
}

/// Returns whether the log now has all up to the end of these bytes.
static bool extend_log(jn_input_log *log, uint32_t offset, jn_bytes bytes) {
    uint32_t end = jn_input_log_end(log);
    if (offset > end) return false;
    if (end - offset >= bytes.size) return true;
    jn_get_raw(&bytes, end - offset);
    return jn_add_bytes(&log->bytes, bytes.next, bytes.size);
}

static void drop_logged_changes(jn_outbox *outbox, uint32_t logged) {
    if (logged <= outbox->first) return;
    JN_DROP_FIRST(&outbox->changes,
                  outbox->changes.count - (uint32_t)changes_from(outbox, logged).size);
    outbox->first = logged;
}

bool jn_read_ticks(jn_relay_link *link, jn_bytes in, bool was_datagram, bool is_fresh) {
    uint32_t echoed_ms = jn_get_number(&in);
    double arrived = jn_get_number(&in) / 1000.0;
    double held = jn_get_number(&in) / 1000.0;
    uint32_t received = jn_get_number(&in);
    uint32_t queued = jn_get_number(&in);
    uint32_t ticks = jn_get_number(&in);
    uint32_t offset = jn_get_number(&in);
    jn_outbox *outbox = &link->outbox;
    jn_input_log *log = &link->log;
    if (in.failed || received > outbox->end || queued > received || ticks > JN_MAX_REPLAY_TICKS ||
        offset > UINT32_MAX - JN_MAX_MESSAGE_BYTES || log->bytes.count > MOST_LOG_BYTES) {
        return false;
    }
    if (was_datagram) link->datagrams_until = link->now + datagram_timeout;
    if (echoed_ms > link->echoed_ms || link->timing.samples == 0) {
        double sent = link->opened + (echoed_ms - 1.0) / 1000;
        if (is_fresh || link->timing.samples == 0)
            jn_time_message(&link->timing, sent, arrived, link->now - sent - held);
        link->echoed_ms = echoed_ms;
    }
    if (received > outbox->received) {
        outbox->received = received;
        outbox->progressed = link->now;
    }
    if (link->starts == 0) return true;
    if (!extend_log(log, offset, in)) {
        if (was_datagram) link->missed_log_until = link->now + datagram_timeout;
    } else if (ticks > log->confirmed) {
        log->confirmed = ticks - 1;
        log->is_confirmed = true;
        drop_logged_changes(outbox, received - queued);
    }
    return true;
}
