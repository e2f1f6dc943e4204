#include "adapters/files/draft.h"
#include "adapters/files/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_GUESS = 65536 };

/// Reads to the end, since a pipe has no size to ask for.
static jn_file_contents read_stream(FILE *file, size_t expected, size_t limit) {
    jn_file_contents contents = {.problem = "the file is too large"};
    for (size_t capacity = expected + 1; contents.size <= limit; capacity *= 2) {
        if (capacity > limit) capacity = limit + 1;
        char *bytes = realloc(contents.bytes, capacity);
        if (!bytes) {
            contents.problem = "there is not enough memory";
            break;
        }
        contents.bytes = bytes;
        contents.size += fread(bytes + contents.size, 1, capacity - contents.size, file);
        if (ferror(file)) {
            contents.problem = strerror(errno);
            break;
        }
        if (contents.size < capacity) {
            // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the test above is the bound.
            bytes[contents.size] = 0;
            return (jn_file_contents){.bytes = bytes, .size = contents.size};
        }
    }
    free(contents.bytes);
    return (jn_file_contents){.problem = contents.problem};
}

static jn_file_contents read_file(const void *context, jn_file_place place, const char *path,
                                  size_t limit) {
    if (place == JN_IN_ASSETS) return jn_bundle_files(context).read(context, place, path, limit);
    struct stat status;
    if (stat(path, &status) != 0) return (jn_file_contents){.problem = strerror(errno)};
    if (S_ISDIR(status.st_mode)) return (jn_file_contents){.problem = "this is a folder"};
    if (status.st_size > (off_t)limit)
        return (jn_file_contents){.problem = "the file is too large"};
    FILE *file = fopen(path, "rb");
    if (!file) return (jn_file_contents){.problem = strerror(errno)};
    size_t expected = status.st_size > 0 ? (size_t)status.st_size : FIRST_GUESS;
    jn_file_contents contents = read_stream(file, expected, limit);
    fclose(file);
    return contents;
}

jn_files_port jn_disk_files(const jn_bundle *bundle) {
    return (jn_files_port){bundle, read_file, bundle->decoders};
}

const char *jn_write_file(const char *path, const void *bytes, size_t size) {
    jn_draft draft;
    jn_begin_draft(&draft, path);
    jn_append_to_draft(&draft, bytes, size);
    int error = jn_commit_draft(&draft);
    return error ? strerror(error) : NULL;
}

const char *jn_check_writable(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) return "this is a folder";
    if (jn_is_stream(path)) return NULL; // Opening and closing a pipe would end its reader.
    jn_draft draft;
    jn_begin_draft(&draft, path);
    jn_discard_draft(&draft);
    return draft.error ? strerror(draft.error) : NULL;
}
