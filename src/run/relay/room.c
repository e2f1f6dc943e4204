/// A room's members, their seats, and its clock.
#include "run/relay/room.h"

#include <stdlib.h>

enum {
    START_DELAY_TICKS = 30, ///< Time for every machine to set the scene up.
    ROSTER_GAP_TICKS = 6,
    ROSTER_REFRESH_TICKS = 2 * JN_TICKS_PER_SECOND,
    LONGEST_ROUND_TRIP_MS = 9999,
};

static jn_member_of_room *add_member(jn_relay_room *room, uint64_t ticket) {
    jn_member_of_room *member = calloc(1, sizeof *member);
    if (!member) return NULL;
    member->room = room;
    member->ticket = ticket;
    member->id = ++room->last_member_id;
    member->logging = (jn_allowance){JN_MAX_LOGGED_BYTES_PER_SECOND, room->relay->now};
    for (int i = 0; i < JN_MAX_PLAYERS; i++)
        member->guests[i].seat = -1;
    room->members[room->member_count++] = member;
    return member;
}

static void free_member(jn_member_of_room *member) {
    JN_FREE(&member->exchange.queue);
    free(member);
}

static jn_member_of_room *find_member(const jn_relay_room *room, uint64_t ticket) {
    for (uint32_t i = 0; i < room->member_count; i++) {
        jn_member_of_room *member = room->members[i];
        if (member->ticket == ticket && !member->is_leaving) return member;
    }
    return NULL;
}

void jn_admit_peer(jn_relay_room *room, jn_peer *peer, uint64_t ticket, uint64_t new_ticket,
                   uint32_t resumed) {
    jn_relay *relay = room->relay;
    jn_member_of_room *member = find_member(room, ticket);
    if (!member && room->member_count < JN_MAX_MEMBERS) member = add_member(room, new_ticket);
    if (!member) {
        jn_refuse_peer(relay, peer, "The room is full: %u machines are in it.", room->member_count);
        return;
    }
    if (member->peer)
        jn_refuse_peer(relay, member->peer, "This seat is now played from elsewhere.");
    JN_FREE(&member->exchange.queue);
    member->exchange = (jn_exchange){0};
    member->peer = peer;
    member->linked = relay->now;
    member->heard = relay->now;
    peer->member = member;
    room->roster_changed = true;

    jn_writer out = jn_begin_message(relay, JN_WELCOME);
    jn_put_text(&out, room->code);
    jn_put_u64(&out, member->ticket);
    jn_send_to(member, &out, false);
    if (!room->has_started) return;
    if (resumed > room->log_start && resumed - 1 <= jn_log_end(room)) {
        member->exchange.acknowledged = resumed - 1;
    } else {
        jn_send_start(member);
    }
}

bool jn_read_players(jn_member_of_room *member, jn_bytes in) {
    member->is_ready = jn_get_number(&in) != 0;
    for (int i = 0; i < JN_MAX_PLAYERS; i++)
        member->guests[i].wants_seat = false;
    for (int count = 0; in.size > 0; count++) {
        uint32_t player = jn_get_number(&in);
        if (player >= JN_MAX_PLAYERS || count == JN_MAX_PLAYERS_OF_A_MEMBER) return false;
        jn_guest *guest = &member->guests[player];
        char name[JN_PLAYER_NAME_SIZE];
        jn_get_text(&in, name, sizeof name);
        // A page that has been reloaded has forgotten its name.
        if (name[0] && strcmp(name, guest->name) != 0) {
            memcpy(guest->name, name, sizeof name);
            guest->was_renamed = true;
        }
        jn_bytes shared = jn_get_blob(&in);
        if (shared.size > sizeof guest->shared) return false;
        if (shared.size > 0) memcpy(guest->shared, shared.next, shared.size);
        guest->shared_size = (uint8_t)shared.size;
        guest->wants_seat = true;
    }
    member->room->roster_changed = true;
    return !in.failed;
}

static void log_join(jn_relay_room *room, jn_guest *guest) {
    jn_writer parts = JN_WRITER(sizeof *guest);
    jn_put_text(&parts, guest->name);
    jn_put_blob(&parts, guest->shared, guest->shared_size);
    jn_log_event(room, JN_EVENT_JOIN, guest->seat, &parts);
    guest->was_renamed = false;
}

static void give_seats(jn_member_of_room *member) {
    jn_relay_room *room = member->room;
    for (jn_guest *guest = member->guests; guest < member->guests + JN_MAX_PLAYERS; guest++) {
        uint32_t free_seat = (uint32_t)__builtin_ctz(~room->taken_seats);
        bool is_due = guest->seat < 0 ? free_seat < room->seat_count : guest->was_renamed;
        if (!guest->wants_seat || !is_due) continue;
        if (!jn_spend(&member->logging, sizeof *guest, JN_MAX_LOGGED_BYTES_PER_SECOND,
                      room->relay->now))
            return;
        if (guest->seat < 0) guest->seat = (int8_t)free_seat;
        room->taken_seats |= 1U << guest->seat;
        room->roster_changed = true;
        log_join(room, guest);
    }
}

/// Frees the seats that the member no longer wants, and lets go of its controls if it is away.
static void take_back_seats(jn_member_of_room *member) {
    jn_relay_room *room = member->room;
    bool is_away = !member->peer || room->relay->now - member->heard > JN_RELEASE_TIMEOUT;
    for (jn_guest *guest = member->guests; guest < member->guests + JN_MAX_PLAYERS; guest++) {
        if (guest->seat < 0) continue;
        if (!guest->wants_seat || member->is_leaving) {
            jn_log_event(room, JN_EVENT_LEAVE, guest->seat, NULL);
            room->taken_seats &= ~(1U << guest->seat);
            room->roster_changed = true;
            guest->seat = -1;
        } else if (is_away && !member->is_away) {
            jn_log_event(room, JN_EVENT_RELEASE, guest->seat, NULL);
        }
    }
    room->roster_changed |= is_away != member->is_away;
    member->is_away = is_away;
}

static void check_silence(jn_member_of_room *member) {
    jn_relay *relay = member->room->relay;
    double silence = relay->now - member->heard;
    if (member->peer && silence > JN_SILENCE_TIMEOUT)
        jn_refuse_peer(relay, member->peer, "You were away for more than %d minutes.",
                       JN_SILENCE_TIMEOUT / 60);
    if (member->peer) member->linked = relay->now;
    member->is_leaving |= relay->now - member->linked > JN_SEAT_TIMEOUT;
}

/// Seats are given before any are freed, so each stays empty for a tick between two players.
static void run_members(jn_relay_room *room) {
    for (uint32_t i = 0; i < room->member_count; i++) {
        jn_member_of_room *member = room->members[i];
        check_silence(member);
        if (member->peer) give_seats(member);
        jn_log_due_changes(member);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        jn_member_of_room *member = room->members[i];
        take_back_seats(member);
        if (member->is_leaving) {
            room->roster_changed = true;
            free_member(member);
        } else {
            room->members[kept++] = member;
        }
    }
    room->member_count = kept;
}

static bool has_seat(const jn_member_of_room *member) {
    for (int i = 0; i < JN_MAX_PLAYERS; i++) {
        if (member->guests[i].seat >= 0) return true;
    }
    return false;
}

/// When all are ready, or most have been for a while: no one may keep the rest waiting for ever.
static bool is_time_to_start(jn_relay_room *room) {
    uint32_t ready = 0;
    uint32_t unready = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const jn_member_of_room *member = room->members[i];
        if (!member->peer || !has_seat(member)) continue;
        ready += member->is_ready;
        unready += !member->is_ready;
    }
    if (ready <= unready) room->most_were_unready = room->relay->now;
    return ready > 0 &&
           (unready == 0 || room->relay->now - room->most_were_unready > JN_READY_TIMEOUT);
}

static void start_match(jn_relay_room *room) {
    room->has_started = true;
    room->first_clock = room->clock + START_DELAY_TICKS;
    for (uint32_t i = 0; i < room->member_count; i++) {
        jn_member_of_room *member = room->members[i];
        for (int player = 0; player < JN_MAX_PLAYERS; player++) {
            if (member->guests[player].seat >= 0) log_join(room, &member->guests[player]);
        }
        if (member->peer) jn_send_start(member);
    }
}

static void put_seats(jn_writer *out, const jn_member_of_room *member, bool is_recipient) {
    unsigned flags = (is_recipient ? JN_SEAT_IS_YOURS : 0) |
                     (member->is_ready ? JN_SEAT_IS_READY : 0) |
                     (member->is_away ? JN_SEAT_IS_AWAY : 0);
    for (uint32_t player = 0; player < JN_MAX_PLAYERS; player++) {
        const jn_guest *guest = &member->guests[player];
        if (guest->seat < 0) continue;
        jn_put_number(out, (uint32_t)guest->seat);
        jn_put_number(out, flags);
        jn_put_number(out, member->round_trip_ms < LONGEST_ROUND_TRIP_MS ? member->round_trip_ms
                                                                         : LONGEST_ROUND_TRIP_MS);
        jn_put_number(out, player);
        jn_put_text(out, guest->name);
    }
}

static void send_roster(jn_relay_room *room) {
    uint32_t spectators = 0;
    for (uint32_t i = 0; i < room->member_count; i++)
        spectators += room->members[i]->peer && !has_seat(room->members[i]);
    for (uint32_t i = 0; i < room->member_count; i++) {
        if (room->members[i]->is_away) continue;
        jn_writer out = jn_begin_message(room->relay, JN_ROSTER);
        jn_put_number(&out, spectators);
        for (uint32_t other = 0; other < room->member_count; other++)
            put_seats(&out, room->members[other], other == i);
        jn_send_to(room->members[i], &out, false);
    }
    room->roster_changed = false;
    room->roster_clock = room->clock;
}

void jn_update_room(jn_relay_room *room) {
    uint32_t clock = (uint32_t)((room->relay->now - room->created) * JN_TICKS_PER_SECOND);
    if (clock <= room->clock) return;
    room->clock = clock;
    if (!room->has_started) {
        run_members(room);
        if (is_time_to_start(room)) start_match(room);
    }
    while (room->has_started && room->first_clock + room->confirmed < clock) {
        room->confirmed++;
        run_members(room);
    }
    jn_trim_log(room);
    uint32_t roster_wait = room->roster_changed ? ROSTER_GAP_TICKS : ROSTER_REFRESH_TICKS;
    if (clock - room->roster_clock >= roster_wait) send_roster(room);
    for (uint32_t i = 0; i < room->member_count; i++)
        jn_send_ticks(room->members[i]);
}

void jn_destroy_room(jn_relay_room *room, const char *reason) {
    for (uint32_t i = 0; i < room->member_count; i++) {
        jn_member_of_room *member = room->members[i];
        if (member->peer) jn_refuse_peer(room->relay, member->peer, "%s", reason);
        free_member(member);
    }
    JN_FREE(&room->log);
    JN_FREE(&room->checkpoint.bytes);
    JN_FREE(&room->candidate.bytes);
    free(room);
}
