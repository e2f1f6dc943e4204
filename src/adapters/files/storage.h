/// The storage port, in the user's data folder.
#ifndef JN_ADAPTERS_STORAGE_H
#define JN_ADAPTERS_STORAGE_H

#include "ports/storage.h"

enum { JN_STORAGE_PATH_SIZE = 4096 };

typedef struct jn_disk_storage {
    char path[JN_STORAGE_PATH_SIZE];
    const char *problem; ///< Why there is no such path, or NULL.
    int lock;            ///< A descriptor, or -1.
} jn_disk_storage;

/// The save is jounce/GAME/save.txt in $XDG_DATA_HOME, or else in ~/.local/share; on Windows it is
/// in %APPDATA%. Nothing is made until it is first written. The port borrows `storage`, and fills
/// it in.
jn_storage_port jn_disk_storage_port(jn_disk_storage *storage, const char *game);

#endif
