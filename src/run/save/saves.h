/// A run's dealings with storage. The saved struct itself is the first of `jn_sim.carried`.
#ifndef JN_RUN_SAVES_H
#define JN_RUN_SAVES_H

#include "run/session/session.h"

/// Leaves room in a notice for the words before the cause.
enum { JN_SAVE_CAUSE_SIZE = JN_MESSAGE_SIZE - 32 };

/// None of this is in a snapshot.
typedef struct jn_saves {
    jn_string replay_lines; ///< What the run read, for the header of its recording.
    jn_string unknown;      ///< The stored lines for fields that this build lacks.
    bool failing;
    char notice[JN_MESSAGE_SIZE];
    char failure_cause[JN_SAVE_CAUSE_SIZE]; ///< Of the last failure to read or write, or "".
    char unread_cause[JN_SAVE_CAUSE_SIZE];  ///< Why the run began without the stored save, or "".

    bool due;             ///< `requested` has not been stored yet.
    double write_debt;    ///< In seconds: each write adds to it, and time takes from it.
    double retry_delay;   ///< In seconds; 0 unless the last write failed.
    double since_attempt; ///< In seconds.
    int conflict_number;  ///< Of this run's backup of `outvoted`; 0 until there is one.

    // Each of these is a struct of the saved type, in `room`.
    char *requested; ///< As it was at the last `jn_write_save`.
    char *base;      ///< As this run last read it, or last requested it with success.
    char *stored;    ///< As it is in storage, where another copy of the game may have changed it.
    char *merged;
    char *outvoted; ///< See `jn_save_merge`.
    _Alignas(8) char room[];
} jn_saves;

/// Reads the stored save into the simulation's struct, and returns whether there was one to use.
/// Trouble ends up in the notice.
bool jn_load_save(jn_scene *scene);
/// Merges `requested` with what is stored and writes the result. Returns whether that worked.
bool jn_store_save(jn_scene *scene);

#endif
