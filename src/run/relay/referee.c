/// Compares the hashes that members report. The relay cannot tell who is right, so it puts no one
/// out: it tells the room once, and lets the first two who differ find the field between them.
#include "run/relay/room.h"

enum { EVIDENCE_MESSAGES = 3 };

static jn_member_of_room *member_with_id(const jn_relay_room *room, uint32_t id) {
    for (uint32_t i = 0; i < room->member_count; i++) {
        if (room->members[i]->id == id) return room->members[i];
    }
    return NULL;
}

/// The member's first seat plus 1, or 0 for a spectator.
static uint32_t seat_number_of(const jn_member_of_room *member) {
    for (int i = 0; i < JN_MAX_PLAYERS; i++) {
        if (member->guests[i].seat >= 0) return (uint32_t)member->guests[i].seat + 1;
    }
    return 0;
}

static void announce_desync(jn_member_of_room *first, jn_member_of_room *second, uint32_t tick) {
    jn_relay_room *room = first->room;
    room->has_desynced = true;
    first->partner = second->id;
    second->partner = first->id;
    first->evidence_left = second->evidence_left = EVIDENCE_MESSAGES;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const jn_member_of_room *member = room->members[i];
        jn_writer out = jn_begin_message(room->relay, JN_DESYNC);
        jn_put_number(&out, tick);
        jn_put_number(&out, member == first ? 1 : 2 * (member == second));
        jn_put_number(&out, seat_number_of(first));
        jn_put_number(&out, seat_number_of(second));
        jn_send_to(member, &out, false);
    }
}

bool jn_read_hash(jn_member_of_room *member, jn_bytes in) {
    jn_relay_room *room = member->room;
    uint32_t tick = jn_get_number(&in);
    uint64_t hash = jn_get_u64(&in);
    if (in.failed || tick > room->confirmed) return false;
    jn_reported_hash *report = &room->hashes[tick % JN_REPORTED_HASHES];
    if (room->has_desynced || tick < report->tick) return true;

    jn_member_of_room *first = report->tick == tick ? member_with_id(room, report->member) : NULL;
    if (!first || first == member) {
        *report = (jn_reported_hash){hash, tick, member->id};
    } else if (hash != report->hash) {
        bool is_in_order = first->id < member->id;
        announce_desync(is_in_order ? first : member, is_in_order ? member : first, tick);
    }
    return true;
}

void jn_pass_on_evidence(jn_member_of_room *member, jn_bytes in) {
    const jn_member_of_room *partner = member_with_id(member->room, member->partner);
    if (!partner || member->evidence_left == 0) return;
    member->evidence_left--;
    jn_writer out = jn_begin_message(member->room->relay, JN_EVIDENCE);
    jn_put_raw(&out, in.next, in.size);
    jn_send_to(partner, &out, false);
}
