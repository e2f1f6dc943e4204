/// The assets that lie beside the page; library/files.js fetches them.
#include "adapters/web/files.h"

#include <stdlib.h>

/// Starts the download if it is new. Returns how much has arrived, which is 1 only when all has,
/// and negative on failure.
double jn_web_fetch(const char *path, size_t size);
/// These copy out a finished download's bytes, or its error message.
void jn_web_copy_fetched(const char *path, char *bytes);
void jn_web_copy_fetch_problem(const char *path, char *text, size_t size);

static jn_file_contents read_file(const void *context, jn_file_place place, const char *path,
                                  size_t limit) {
    static char problem[JN_PROBLEM_SIZE];
    const jn_bundled_file *file = jn_find_bundled_file(context, path);
    if (place != JN_IN_ASSETS || !file || file->bytes || file->size > limit) {
        return jn_bundle_files(context).read(context, place, path, limit);
    }
    double arrived = jn_web_fetch(path, file->size);
    if (arrived < 0) {
        jn_web_copy_fetch_problem(path, problem, sizeof problem);
        return (jn_file_contents){.problem = problem};
    }
    if (arrived < 1) return (jn_file_contents){.pending = true, .arrived = (float)arrived};
    char *bytes = calloc(file->size + 1, 1);
    if (!bytes) return (jn_file_contents){.problem = "there is not enough memory"};
    jn_web_copy_fetched(path, bytes);
    return (jn_file_contents){.bytes = bytes, .size = file->size};
}

jn_files_port jn_web_files(const jn_bundle *bundle) {
    return (jn_files_port){bundle, read_file, bundle->decoders};
}

bool jn_web_fetch_all(const jn_bundle *bundle) {
    bool ended = true;
    for (const jn_bundled_file *file = bundle->files; file->path; file++) {
        double arrived = file->bytes ? 1 : jn_web_fetch(file->path, file->size);
        if (arrived >= 0 && arrived < 1) ended = false;
    }
    return ended;
}
