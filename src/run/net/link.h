/// A client's side of the protocol. It knows nothing of the game but its id.
#ifndef JN_RUN_LINK_H
#define JN_RUN_LINK_H

#include "run/net/changes.h"
#include "run/net/timing.h"
#include "run/wire/room_code.h"

typedef enum jn_link_phase {
    JN_UNLINKED,
    JN_DIALLING, ///< The socket is opening, or is about to be tried again.
    JN_GREETING, ///< The HELLO has been sent.
    JN_LINKED,
} jn_link_phase;

typedef struct jn_roster_seat {
    bool taken;
    uint8_t player;
    uint32_t flags; ///< Of `jn_seat_flag`.
    uint32_t round_trip_ms;
    char name[JN_PLAYER_NAME_SIZE];
} jn_roster_seat;

/// Where a match begins for this client; see `JN_CHECKPOINT`.
typedef struct jn_match_start {
    uint32_t tick;
    uint32_t offset;
    jn_scene_address address;
    jn_byte_array lines;
} jn_match_start;

/// The changes that the log does not have yet, and what has become of them.
typedef struct jn_outbox {
    jn_byte_array changes;
    // Sequence numbers.
    uint32_t first;
    uint32_t end;
    uint32_t received;
    uint32_t sent_reliably;
    double progressed; ///< When `received` last rose, or had nothing to wait for.
    bool has_news;
} jn_outbox;

/// What the relay says that is for the rest of the client. `in` has what follows the kind.
typedef void jn_message_reader(void *context, jn_message_kind kind, jn_bytes in);

typedef struct jn_relay_link {
    // Set these, and leave the rest zero.
    jn_net_port net;
    const char *relay;
    char game[JN_GAME_ID_SIZE];
    uint32_t seat_count;
    jn_scene_address new_room; ///< What a room that this client makes plays.
    bool has_seed;

    jn_link_phase phase;
    char code[JN_ROOM_CODE_SIZE];
    uint64_t ticket;
    bool was_refused;
    char reason[JN_REASON_SIZE]; ///< Why it is unlinked, unless by choice.
    uint32_t links;              ///< Counts the relay's welcomes.
    uint32_t retries_left;
    char drop_cause[100];
    double redial_at; ///< 0 unless a retry is waiting.

    jn_roster_seat seats[JN_MAX_PLAYERS];
    uint32_t spectators;
    uint32_t starts; ///< Counts the relay's STARTs.
    jn_match_start start;
    uint32_t first_clock;
    jn_input_log log;
    jn_outbox outbox;

    jn_timing timing;
    double now; ///< As of the last poll, as are the rest of these times.
    double opened;
    double heard;
    double sent;
    double datagrams_until;
    double missed_log_until;
    uint32_t echoed_ms;
    uint8_t buffer[JN_MAX_MESSAGE_BYTES];
} jn_relay_link;

/// `code` is "" to make a room.
void jn_open_link(jn_relay_link *link, const char *code, uint64_t ticket);
/// Says goodbye, and forgets the room. `reason` may be "".
void jn_close_link(jn_relay_link *link, const char *reason);
/// Takes in all that has arrived, and tries again after a link has dropped.
void jn_poll_link(jn_relay_link *link, jn_message_reader *read, void *context);

/// Begins a message in the link's one buffer, which also holds the message that is being read.
jn_writer jn_begin_link_message(jn_relay_link *link, jn_message_kind kind);
void jn_send_reliably(const jn_relay_link *link, const jn_writer *message);

/// False while the relay is so far behind that no more changes should be made.
bool jn_outbox_has_room(const jn_relay_link *link);
void jn_queue_change(jn_relay_link *link, const jn_change *change);
/// Sends an INPUT if one is due.
void jn_send_input(jn_relay_link *link);
/// Reads a TICKS. `is_fresh` is false if it may have waited long to be read.
bool jn_read_ticks(jn_relay_link *link, jn_bytes in, bool was_datagram, bool is_fresh);

#endif
