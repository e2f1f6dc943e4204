/// The parts of the storage port, on the browser's localStorage.
#ifndef JN_ADAPTERS_WEB_STORAGE_H
#define JN_ADAPTERS_WEB_STORAGE_H

#include "ports/storage.h"

typedef struct jn_web_storage {
    char key[256];
    char problem[JN_PROBLEM_SIZE];
    const char *warning; ///< For the port.
} jn_web_storage;

void jn_web_open_storage(jn_web_storage *storage, const char *game);
jn_file_contents jn_web_read_save(jn_web_storage *storage, const char *ending, size_t limit);
const char *jn_web_write_save(jn_web_storage *storage, const char *ending, const char *text,
                              size_t size);

/// Shows a line over the game, without stopping it, for a while or until it is clicked. An empty
/// one takes the last away.
void jn_web_show_notice(const char *notice);

#endif
