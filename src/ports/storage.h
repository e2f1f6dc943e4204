/// The storage port: the text in which a game keeps its save, and backups beside that text.
#ifndef JN_PORTS_STORAGE_H
#define JN_PORTS_STORAGE_H

#include "ports/files.h"

/// `ending` is added to `place` to name a backup, and is empty for the save itself. A cause of
/// failure lasts until the next call.
typedef struct jn_storage_port {
    void *context;
    const char *place; ///< Where the save is, in words that a player can follow.
    /// With nothing stored, there are neither bytes nor a problem.
    jn_file_contents (*read)(void *context, const char *ending, size_t limit);
    /// Replaces the text whole or not at all. Returns NULL, or the cause of failure.
    const char *(*write)(void *context, const char *ending, const char *text, size_t size);
    /// Optional: keeps other running copies of the game from writing, or lets them again. Locking
    /// waits for any copy that holds the lock.
    void (*set_locked)(void *context, bool locked);
    /// Optional: the notice to start with, where writes succeed and yet may not last.
    const char *warning;
} jn_storage_port;

#endif
