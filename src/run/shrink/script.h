/// A replay's input as a list of lines that can be dropped and moved, and runs of such lists.
#ifndef JN_RUN_SHRINK_SCRIPT_H
#define JN_RUN_SHRINK_SCRIPT_H

#include "run/shrink/shrink.h"

typedef struct jn_script_line {
    uint32_t tick;
    jn_entry_kind kind;
    uint32_t seat;
    /// Lines that set the same thing, such as one action of one seat, share a channel.
    uint32_t channel;
    /// Where its text starts in the player's `words`: all but the tick and `value`.
    uint32_t words;
    int16_t value; ///< Of an action.
} jn_script_line;

static inline bool jn_is_seating(jn_script_line line) {
    return line.kind == JN_ENTRY_JOIN || line.kind == JN_ENTRY_LEAVE;
}

/// Its opening is the lines up to the replay's first tick, which seat the players before the scene
/// is set up.
typedef struct jn_script {
    JN_ARRAY(jn_script_line) lines;
    uint32_t last_tick;
} jn_script;

/// What scripts are played on. It must not move once opened.
typedef struct jn_script_player {
    const jn_workers_port *port;
    jn_run run;
    jn_run_desc desc;
    jn_snapshot *start;     ///< NULL if the run could not start.
    uint64_t opening;       ///< The digest of the opening that the run started with.
    jn_string opening_text; ///< The run borrows it.
    jn_replay original;
    jn_string words;
    uint32_t channel_count;
    jn_string text;        ///< Of the script being played.
    jn_string expectation; ///< The one that failed, with no tick; or empty.
    int expectation_line;
    bool looks_for_non_finite;
} jn_script_player;

/// Reads the replay's input into `script`. Close the player whether or not it opened.
bool jn_open_script_player(jn_script_player *player, const jn_shrink_desc *desc, jn_script *script,
                           jn_string *problem);
void jn_close_script_player(jn_script_player *player);

/// Plays the replay as it was given, up to its first failure other than a wrong hash. If that is of
/// an expectation, scripts are held to it, at their last tick.
void jn_play_original(jn_script_player *player, jn_failure *failure);
void jn_play_script(jn_script_player *player, const jn_script *script, jn_failure *failure);
/// The first tick from which, up to the script's last, the expectation holds in a run with no input
/// but the opening's joins. That is past the last tick if it does not hold there.
uint32_t jn_first_idle_pass(jn_script_player *player, const jn_script *script);
/// How many lines the script's opening has.
uint32_t jn_count_opening(const jn_script_player *player, const jn_script *script);
uint64_t jn_digest_lines(const jn_script *script, uint32_t count);
/// Appends the script as a replay.
void jn_append_script(jn_string *out, const jn_script_player *player, const jn_script *script);

#endif
