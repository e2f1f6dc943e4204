/// What clients and the relay say to each other.
///
/// Only changes of input travel. The relay puts each in a tick, and appends it to the room's log,
/// which every client reads. A tick with no change repeats the last one's input, so the relay never
/// waits for anyone. The relay cannot read a change, and serves any game.
///
/// A message is its kind's byte, and then the parts listed here, which are numbers unless named as
/// something else; see bytes.h. Only INPUT and TICKS may be datagrams.
#ifndef JN_RUN_PROTOCOL_H
#define JN_RUN_PROTOCOL_H

#include <jounce/players.h>

#include "ports/net.h"
#include "run/wire/bytes.h"
#include "sim/world/limits.h"

enum {
    JN_PROTOCOL_VERSION = 1,

    JN_MAX_MEMBERS = 32, ///< Machines in a room, spectators included.
    JN_MAX_PLAYERS_OF_A_MEMBER = 8,
    JN_MAX_CHANGE_BYTES = 640,
    JN_MAX_QUEUED_BYTES = 4 << 10, ///< Of one member's changes that no tick has taken yet.
    JN_MAX_START_BYTES = 16 << 10,
    JN_MAX_LOG_BYTES = 8 << 20, ///< Since the last checkpoint. Past it, no one else can join.
    JN_MAX_MESSAGES_PER_SECOND = 300,
    JN_MAX_BYTES_PER_SECOND = 128 << 10,
    JN_MAX_LOGGED_BYTES_PER_SECOND = 8 << 10, ///< For each member. The excess waits.
    JN_GAME_ID_SIZE = 160,
    JN_REASON_SIZE = 400,

    // In seconds.
    JN_HELLO_TIMEOUT = 5,
    JN_READY_TIMEOUT = 30,    ///< For which a majority that is ready waits for the rest.
    JN_RELEASE_TIMEOUT = 1,   ///< Of silence, after which a member's controls are let go.
    JN_SEAT_TIMEOUT = 20,     ///< For which a member who has lost their link keeps their seats.
    JN_SILENCE_TIMEOUT = 600, ///< For which a hidden tab may stay.
    JN_EMPTY_ROOM_TIMEOUT = 300,
    JN_ROOM_LIFETIME = 24 * 3600,
};

typedef enum jn_message_kind {
    // To the relay.

    /// The version; the game's id, a text; its seats; the room's code, a text; a ticket, a u64 or
    /// 0;
    /// how much of the log the client has, plus 1, or 0. An empty code makes a room, and is
    /// followed
    /// by its scene, a text; and its seed plus 1, a u64, or 0 for any.
    JN_HELLO = 1,
    /// Whether ready; then for each player who wants a seat, their number on that machine, their
    /// name, a text, and their shared save, a blob.
    JN_PLAYERS,
    /// `jn_input_flag`s; the client's time in ms; its round trip in ms; how much of the log it has;
    /// the sequence number of the first change; then changes.
    JN_INPUT,
    /// A confirmed tick; its hash, a u64.
    JN_HASH,
    /// A start: a tick that switched scenes; where the log goes on after it; the scene, a text; the
    /// seed; then a replay's lines for all that outlasted the switch. If all agree on one, the
    /// relay
    /// drops the log before it.
    JN_CHECKPOINT,
    /// Bytes for the other party to a desync. It goes both ways.
    JN_EVIDENCE,
    JN_GOODBYE,

    // To a client.

    /// Why, a text. The relay then closes the link.
    JN_REFUSED = 64,
    /// The code, a text; a ticket, a u64.
    JN_WELCOME,
    /// The count of spectators; then for each taken seat, its number, `jn_seat_flag`s, the round
    /// trip
    /// in ms, the player's number on their machine, and the name, a text.
    JN_ROSTER,
    /// The tick of the room's clock that is the match's tick 0; then a start. The first has no
    /// lines,
    /// since its seats are in the log.
    JN_START,
    /// The time in the last INPUT; the room's clock when that arrived, in ms; the ms since then;
    /// how
    /// many changes have been received, and how many of those are still to be logged; the confirmed
    /// tick plus 1, or 0 if the log goes on past this message; an offset; then the log from there.
    JN_TICKS,
    /// The tick; 1 or 2 if this client is the first or the second of the two that differ, else 0;
    /// the
    /// seat of each plus 1, or 0 for a spectator.
    JN_DESYNC,
} jn_message_kind;

typedef enum jn_input_flag {
    JN_HEARS_DATAGRAMS = 1,
    JN_HAS_MISSED_LOG = 2, ///< A datagram began past what the client has.
} jn_input_flag;

typedef enum jn_seat_flag {
    JN_SEAT_IS_YOURS = 1,
    JN_SEAT_IS_READY = 2,
    JN_SEAT_IS_AWAY = 4
} jn_seat_flag;

/// An event in the log is a byte, with its kind in the upper half and a seat in the lower.
typedef enum jn_event_kind {
    JN_EVENT_TICK, ///< The tick of the events that follow.
    JN_EVENT_JOIN, ///< The name, a text; the shared save, a blob. On a taken seat, a new name.
    JN_EVENT_LEAVE,
    JN_EVENT_RELEASE, ///< All the seat's actions go to 0.
    JN_EVENT_CHANGE,  ///< A blob.
} jn_event_kind;

/// How one player's input differs from their last. It names no seat, so it cannot be another's.
typedef struct jn_change {
    uint32_t tick; ///< The earliest that may take it.
    uint8_t player;
    bool is_edge; ///< It has a press or a release, which must last for a tick.
    jn_bytes data;
} jn_change;

void jn_put_change(jn_writer *out, const jn_change *change);
jn_change jn_get_change(jn_bytes *in);
/// Takes the first change of a queue, if that tick gets it. Changes that have come late catch up
/// together, but for edges: `edges` starts each tick as 0, and notes the players who have had one.
bool jn_take_due_change(jn_bytes *queue, uint32_t tick, uint32_t *edges, jn_change *change);

#endif
