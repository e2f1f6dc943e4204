/// A room's log of events, and the checkpoints from which a newcomer plays it.
#include "run/relay/room.h"

enum {
    TRIM_STEP_BYTES = 4 << 10,
    /// Once all rooms' logs come to this, each may have no more than the next.
    RELAY_LOG_BYTES = 256 << 20,
    CRAMPED_LOG_BYTES = 256 << 10,
};

void jn_log_event(jn_relay_room *room, jn_event_kind kind, int seat, const jn_writer *parts) {
    if (!room->has_started) return;
    jn_writer event = JN_WRITER(8);
    if (room->logged_tick != room->confirmed + 1) {
        jn_put_byte(&event, JN_EVENT_TICK << 4);
        jn_put_number(&event, room->confirmed);
        room->logged_tick = room->confirmed + 1;
    }
    jn_put_byte(&event, (unsigned)kind << 4 | (unsigned)seat);
    room->is_out_of_memory |= !jn_add_bytes(&room->log, event.bytes, event.size) ||
                              (parts && !jn_add_bytes(&room->log, parts->bytes, parts->size));
}

void jn_send_start(jn_member_of_room *member) {
    jn_relay_room *room = member->room;
    const jn_checkpoint *checkpoint = &room->checkpoint;
    if (checkpoint->bytes.count == 0) {
        member->is_leaving = true;
        jn_refuse_peer(room->relay, member->peer,
                       "This scene has gone on for too long to be joined. Try again at the next.");
        return;
    }
    member->exchange.acknowledged = checkpoint->offset;
    member->start_tick = checkpoint->tick;
    jn_writer out = jn_begin_message(room->relay, JN_START);
    jn_put_number(&out, room->first_clock);
    jn_put_raw(&out, checkpoint->bytes.items, checkpoint->bytes.count);
    jn_send_to(member, &out, false);
}

bool jn_read_checkpoint(jn_member_of_room *member, jn_bytes in) {
    jn_relay_room *room = member->room;
    jn_bytes whole = in;
    uint32_t tick = jn_get_number(&in);
    uint32_t offset = jn_get_number(&in);
    if (in.failed || whole.size > JN_MAX_START_BYTES || tick > room->confirmed ||
        offset > jn_log_end(room))
        return false;
    if (tick <= room->checkpoint.tick) return true;

    jn_checkpoint *candidate = &room->candidate;
    if (tick > candidate->tick) {
        candidate->tick = tick;
        candidate->offset = offset;
        candidate->bytes.count = 0;
        room->is_out_of_memory |= !jn_add_bytes(&candidate->bytes, whole.next, whole.size);
    }
    if (candidate->bytes.count == whole.size &&
        memcmp(candidate->bytes.items, whole.next, whole.size) == 0)
        member->vouched_tick = tick;
    return true;
}

/// All who have played through the candidate must have sent the same, so that no one client decides
/// what newcomers are told.
static bool is_candidate_agreed(const jn_relay_room *room) {
    bool is_vouched_for = false;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const jn_member_of_room *member = room->members[i];
        if (member->vouched_tick == room->candidate.tick) {
            is_vouched_for = true;
        } else if (!member->is_away && member->start_tick < room->candidate.tick) {
            return false;
        }
    }
    return is_vouched_for;
}

static void adopt_agreed_candidate(jn_relay_room *room) {
    if (room->candidate.bytes.count == 0 || room->candidate.offset < room->log_start) return;
    if (!is_candidate_agreed(room)) return;
    JN_FREE(&room->checkpoint.bytes);
    room->checkpoint = room->candidate;
    room->candidate = (jn_checkpoint){.tick = room->checkpoint.tick};
}

static void drop_log_before(jn_relay_room *room, uint32_t offset) {
    jn_byte_array rest = {0};
    if (!jn_add_bytes(&rest, room->log.items + (offset - room->log_start),
                      jn_log_end(room) - offset))
        return;
    JN_FREE(&room->log);
    room->log = rest;
    room->log_start = offset;
    if (room->checkpoint.offset < offset) JN_FREE(&room->checkpoint.bytes);
    for (uint32_t i = 0; i < room->member_count; i++) {
        jn_member_of_room *member = room->members[i];
        if (member->peer && member->exchange.acknowledged < offset) jn_send_start(member);
    }
}

void jn_trim_log(jn_relay_room *room) {
    adopt_agreed_candidate(room);
    bool has_checkpoint = room->checkpoint.bytes.count > 0;
    uint32_t needed = room->checkpoint.offset;
    uint32_t limit =
        room->relay->log_bytes > RELAY_LOG_BYTES ? CRAMPED_LOG_BYTES : JN_MAX_LOG_BYTES;
    if (room->log.count > limit) {
        bool is_enough = has_checkpoint && jn_log_end(room) - needed <= limit;
        drop_log_before(room, is_enough ? needed : jn_log_end(room) - limit / 2);
        return;
    }
    if (!has_checkpoint) return;
    for (uint32_t i = 0; i < room->member_count; i++) {
        uint32_t acknowledged = room->members[i]->exchange.acknowledged;
        if (acknowledged >= room->log_start && acknowledged < needed) needed = acknowledged;
    }
    if (needed - room->log_start >= TRIM_STEP_BYTES) drop_log_before(room, needed);
}
