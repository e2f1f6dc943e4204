/// The files port, on the assets built into the program and on the disk.
#ifndef JN_ADAPTERS_FILES_H
#define JN_ADAPTERS_FILES_H

#include "ports/files.h"

#include <stdbool.h>

typedef struct jn_bundled_file {
    const char *path;
    const unsigned char *bytes; ///< NULL if it lies beside the page instead.
    size_t size;
} jn_bundled_file;

/// What the build generates for each game.
typedef struct jn_bundle {
    const char *build;            ///< Names the sources and assets that decide the game's hashes.
    const jn_bundled_file *files; ///< Up to one with no path.
    const jn_decoder_choice *decoders;
} jn_bundle;

/// Empty in a program that has no game of its own.
extern const jn_bundle jn_game_bundle;

/// NULL if there is none.
const jn_bundled_file *jn_find_bundled_file(const jn_bundle *bundle, const char *path);
/// Reads a bundle's assets and nothing else. With a bundle of its own, this is a test's fake.
jn_files_port jn_bundle_files(const jn_bundle *bundle);
/// Reads the disk as well.
jn_files_port jn_disk_files(const jn_bundle *bundle);

/// Replaces a file whole or not at all, as draft.h describes. Returns NULL, or the cause of
/// failure.
const char *jn_write_file(const char *path, const void *bytes, size_t size);
/// Whether `jn_write_file` is likely to work, found without touching the file.
const char *jn_check_writable(const char *path);

#endif
