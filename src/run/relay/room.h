/// What the relay's files share.
#ifndef JN_RUN_RELAY_ROOM_H
#define JN_RUN_RELAY_ROOM_H

#include "run/relay/relay.h"
#include "run/wire/protocol.h"
#include "run/wire/room_code.h"

/// A token bucket.
typedef struct jn_allowance {
    double left;
    double filled; ///< When it was last topped up.
} jn_allowance;

/// Takes from an allowance that refills at `rate` a second, and holds up to three seconds' worth.
bool jn_spend(jn_allowance *allowance, double amount, double rate, double now);

typedef struct jn_guest {
    bool wants_seat;
    bool was_renamed;
    int8_t seat; ///< -1 for none.
    uint8_t shared_size;
    char name[JN_PLAYER_NAME_SIZE];
    uint8_t shared[JN_SHARED_SAVE_SIZE];
} jn_guest;

/// What has gone each way on a member's present link.
typedef struct jn_exchange {
    jn_byte_array queue; ///< Changes that no tick has taken yet.
    uint32_t received;   ///< A count of changes, as is the next.
    uint32_t queued;

    // Offsets in the log.
    uint32_t acknowledged;
    uint32_t sent_reliably;
    uint32_t sent_before[2]; ///< Where the log ended at the last two sendings, the latest first.
    uint32_t sent_tick;      ///< Of the room's clock.

    uint32_t client_ms; ///< From the last INPUT, which arrived at the time after this.
    double arrived;
    double datagrams_until; ///< Unless another is heard by then, the relay stops sending them.
    double repeats_until;   ///< Each datagram has all that is unacknowledged until then.
    bool hears_datagrams;
} jn_exchange;

/// One machine in a room. It outlasts its link for a while, so that a reload finds its seats.
typedef struct jn_member_of_room {
    struct jn_relay_room *room;
    jn_peer *peer; ///< NULL while it has no link.
    uint64_t ticket;
    uint32_t id;
    double heard;
    double linked; ///< When it last had a link.
    bool is_ready;
    bool is_away; ///< Its controls have been let go.
    bool is_leaving;
    uint32_t round_trip_ms;
    uint32_t start_tick;    ///< That it began from. It can vouch only for later checkpoints.
    uint32_t vouched_tick;  ///< Of the last candidate checkpoint that it agreed with.
    uint32_t partner;       ///< The id of the other party to its desync, or 0.
    uint32_t evidence_left; ///< Messages.
    jn_allowance logging;
    jn_exchange exchange;
    jn_guest guests[JN_MAX_PLAYERS];
} jn_member_of_room;

/// The bytes of a start, as protocol.h has them. Empty for none.
typedef struct jn_checkpoint {
    uint32_t tick;
    uint32_t offset;
    jn_byte_array bytes;
} jn_checkpoint;

/// The first hash that was reported for a tick.
typedef struct jn_reported_hash {
    uint64_t hash;
    uint32_t tick;
    uint32_t member;
} jn_reported_hash;

enum { JN_REPORTED_HASHES = 251 }; ///< A prime, so that any interval uses them all.

typedef struct jn_relay_room {
    jn_relay *relay;
    char code[JN_ROOM_CODE_SIZE];
    char game[JN_GAME_ID_SIZE];
    uint32_t seat_count;
    uint32_t taken_seats; ///< A bit for each.
    jn_member_of_room *members[JN_MAX_MEMBERS];
    uint32_t member_count;
    uint32_t last_member_id;

    double created;
    double occupied;          ///< When it last had a member with a link.
    uint32_t clock;           ///< Ticks since it was created.
    double most_were_unready; ///< When that was last so.
    bool has_started;
    uint32_t first_clock; ///< The match's tick 0.
    uint32_t confirmed;
    bool roster_changed;
    uint32_t roster_clock;

    jn_byte_array log;
    uint32_t log_start;   ///< The offset of the first byte that is kept.
    uint32_t logged_tick; ///< One more than that of the last event.
    bool is_out_of_memory;
    jn_checkpoint checkpoint;
    jn_checkpoint candidate;

    bool has_desynced;
    jn_reported_hash hashes[JN_REPORTED_HASHES];
} jn_relay_room;

struct jn_peer {
    uint32_t link;
    uint32_t index; ///< In `jn_relay.peers`.
    uint64_t secrets[JN_RELAY_SECRET_BYTES / sizeof(uint64_t)];
    double connected;
    bool is_closed;
    jn_allowance messages;
    jn_allowance bytes;
    jn_member_of_room *member; ///< NULL until its HELLO.
};

struct jn_relay {
    jn_relay_desc desc;
    char name[JN_RELAY_NAME_SIZE];
    double now;
    JN_ARRAY(jn_peer *) peers;
    JN_ARRAY(jn_relay_room *) rooms;
    size_t log_bytes; ///< In all rooms, at the last update.
    uint8_t buffer[JN_MAX_MESSAGE_BYTES];
};

// relay.c

/// Begins a message in the relay's one buffer.
jn_writer jn_begin_message(jn_relay *relay, jn_message_kind kind);
void jn_send_to(const jn_member_of_room *member, const jn_writer *message, bool as_datagram);
/// Tells the peer why, and closes its link. Its member, if any, is left without one.
void jn_refuse_peer(jn_relay *relay, jn_peer *peer, const char *format, ...) JN_PRINTF_(3);

// room.c

/// Gives a peer the member whose ticket it has, or else a new one. `resumed` is as in the HELLO.
void jn_admit_peer(jn_relay_room *room, jn_peer *peer, uint64_t ticket, uint64_t new_ticket,
                   uint32_t resumed);
/// Returns whether the message was well formed, as do the other readers.
bool jn_read_players(jn_member_of_room *member, jn_bytes in);
void jn_update_room(jn_relay_room *room);
/// Refuses whoever is still there.
void jn_destroy_room(jn_relay_room *room, const char *reason);

// log.c

static inline uint32_t jn_log_end(const jn_relay_room *room) {
    return room->log_start + room->log.count;
}
/// Appends an event to the tick that is being confirmed. `parts` may be NULL.
void jn_log_event(jn_relay_room *room, jn_event_kind kind, int seat, const jn_writer *parts);
/// Has the member play from the checkpoint, or refuses it if there is none.
void jn_send_start(jn_member_of_room *member);
bool jn_read_checkpoint(jn_member_of_room *member, jn_bytes in);
/// Drops what neither a member nor a newcomer needs, and what is past the limit.
void jn_trim_log(jn_relay_room *room);

// exchange.c

bool jn_read_input(jn_member_of_room *member, jn_bytes in, bool was_datagram);
/// Logs the member's changes for the tick that is being confirmed.
void jn_log_due_changes(jn_member_of_room *member);
void jn_send_ticks(jn_member_of_room *member);

// referee.c

bool jn_read_hash(jn_member_of_room *member, jn_bytes in);
void jn_pass_on_evidence(jn_member_of_room *member, jn_bytes in);

#endif
