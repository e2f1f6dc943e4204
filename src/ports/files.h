/// The files port: where a game's data comes from, and what turns it into plain data.
#ifndef JN_PORTS_FILES_H
#define JN_PORTS_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum jn_file_place {
    JN_IN_ASSETS, ///< Shipped with the game.
    JN_ON_DISK,   ///< A path that the player gave.
} jn_file_place;

typedef struct jn_file_contents {
    char *bytes; ///< With a zero after the last. The caller frees it. NULL on failure.
    size_t size;
    const char *problem; ///< The cause of a failure.
    /// The file is on its way, so ask again. That always ends, and happens only for the kinds of
    /// asset that need a decoder, and for the buffers of models.
    bool pending;
    float arrived; ///< How much of a pending file has arrived, from 0 to 1.
} jn_file_contents;

enum { JN_MAX_PATH_BYTES = 1024, JN_PROBLEM_SIZE = 768 };

/// One file that is being decoded.
typedef struct jn_decoding {
    const char *path;
    char *bytes; ///< A decoder that keeps them sets this to NULL, and frees them in the end.
    size_t size;
    /// Stands for the path and the bytes. The parts of an asset count their ids up from it.
    uint64_t id;
    const struct jn_files_port *files; ///< For the other assets that the file names.

    /// Set if one of those is pending. The result is then dropped, and decoded again later.
    char awaited[JN_MAX_PATH_BYTES + 1];
    /// Why it failed, without the path; or, beside a result, what part of it is a placeholder.
    char problem[JN_PROBLEM_SIZE];
} jn_decoding;

typedef struct jn_decoder {
    size_t max_file_bytes;
    /// Returns the plain data that the file's kind of asset has, or NULL.
    void *(*decode)(jn_decoding *job);
    void (*destroy)(void *data);
} jn_decoder;

typedef struct jn_decoder_choice {
    const char *ending; ///< Such as ".png".
    const jn_decoder *decoder;
} jn_decoder_choice;

typedef struct jn_files_port {
    const void *context;
    /// Refuses a file of more than `limit` bytes.
    jn_file_contents (*read)(const void *context, jn_file_place place, const char *path,
                             size_t limit);
    /// Up to one with no ending. A game links only those that its assets need.
    const jn_decoder_choice *decoders;
} jn_files_port;

#endif
