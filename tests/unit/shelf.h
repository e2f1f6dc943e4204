/// A files port whose files take a scripted number of requests to arrive.
#ifndef TESTS_SHELF_H
#define TESTS_SHELF_H

#include "support.h"

#include "assets/image.h"
#include "assets/model.h"
#include "sim/loads/assets.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHELF_SIZE = 32, NEVER = 1 << 30 };

typedef struct ShelvedFile {
    char path[64];
    char *bytes;
    size_t size;
    int delay; ///< The requests that it has yet to put off.
    int reads;
} ShelvedFile;

typedef struct Shelf {
    ShelvedFile files[SHELF_SIZE];
    int count;
} Shelf;

static inline ShelvedFile *shelve(Shelf *shelf, const char *path, const void *bytes, size_t size) {
    ShelvedFile *file = &shelf->files[shelf->count++];
    *file = (ShelvedFile){.bytes = malloc(size + 1), .size = size};
    snprintf(file->path, sizeof file->path, "%s", path);
    memcpy(file->bytes, bytes, size);
    return file;
}

/// Shelves one of the files in examples/assets.
static inline ShelvedFile *shelve_example(Shelf *shelf, const char *path, const char *source) {
    static char bytes[1 << 18];
    char place[1024];
    snprintf(place, sizeof place, "%s/examples/assets/%s", JOUNCE_SOURCE_DIR, source);
    FILE *file = fopen(place, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) fclose(file);
    assert_int_in_range(size, 1, sizeof bytes - 1);
    return shelve(shelf, path, bytes, size);
}

static inline void clear_shelf(Shelf *shelf) {
    while (shelf->count > 0)
        free(shelf->files[--shelf->count].bytes);
}

static inline jn_file_contents read_shelf(const void *context, jn_file_place place,
                                          const char *path, size_t limit) {
    (void)place;
    Shelf *shelf = (Shelf *)context;
    for (ShelvedFile *file = shelf->files; file < shelf->files + shelf->count; file++) {
        if (strcmp(file->path, path) != 0) continue;
        if (file->size > limit) return (jn_file_contents){.problem = "the file is too large"};
        if (file->delay-- > 0) return (jn_file_contents){.pending = true, .arrived = 0.5f};
        file->reads++;
        char *bytes = calloc(file->size + 1, 1);
        return (jn_file_contents){.bytes = memcpy(bytes, file->bytes, file->size),
                                  .size = file->size};
    }
    return (jn_file_contents){.problem = "there is no such file"};
}

static inline jn_files_port shelf_port(const Shelf *shelf) {
    static const jn_decoder_choice decoders[] = {{".glb", &jn_model_decoder},
                                                 {".gltf", &jn_model_decoder},
                                                 {".png", &jn_image_decoder},
                                                 {0}};
    return (jn_files_port){shelf, read_shelf, decoders};
}

#endif
