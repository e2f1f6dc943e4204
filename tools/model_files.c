#include "model_files.h"

#include "adapters/files/files.h"
#include "assets/model.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

_Static_assert(PLACE_PATH_SIZE >= PATH_MAX, "realpath needs the room");

/// What follows `root` in `path`, or NULL if that is outside it. Both are real paths.
static const char *below(const char *root, const char *path) {
    size_t size = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (strncmp(path, root, size) != 0) return NULL;
    if (path[size] == 0) return path + size;
    return path[size] == '/' ? path + size + 1 : NULL;
}

static jn_gltf_file read_regular_file(const char *path, size_t limit) {
    // A pipe or a device might never end.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return (jn_gltf_file){.problem = "this is not a regular file"};
    }
    jn_files_port files = jn_disk_files(&jn_game_bundle);
    jn_file_contents contents = files.read(files.context, JN_ON_DISK, path, limit);
    return (jn_gltf_file){contents.bytes, contents.size, contents.problem};
}

static jn_gltf_file read_below_root(void *context, const char *path, size_t limit) {
    const char *root = context;
    char joined[PATH_MAX + JN_GLTF_MAX_PATH_BYTES + 1];
    char real[PATH_MAX];
    snprintf(joined, sizeof joined, "%s/%s", root, path);
    if (!realpath(joined, real)) return (jn_gltf_file){.problem = strerror(errno)};
    if (!below(root, real))
        return (jn_gltf_file){.problem = "a link leads outside the root folder"};
    return read_regular_file(real, limit);
}

const char *without_dot(const char *path) {
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

static jn_file_contents read_asset(const void *context, jn_file_place where, const char *path,
                                   size_t limit) {
    (void)where;
    const Place *place = context;
    char model[3 * PLACE_PATH_SIZE];
    snprintf(model, sizeof model, "%s/%s", place->root, place->path);
    // The model itself is the user's own choice, so it may be a link to anywhere.
    bool is_model = strcmp(without_dot(path), without_dot(place->path)) == 0;
    jn_gltf_file file = is_model ? read_regular_file(model, limit)
                                 : read_below_root((void *)place->root, path, limit);
    return (jn_file_contents){.bytes = file.bytes, .size = file.size, .problem = file.problem};
}

jn_files_port files_at(const Place *place) {
    static const jn_decoder_choice decoders[] = {
        {".glb", &jn_model_decoder}, {".gltf", &jn_model_decoder}, {NULL, NULL}};
    return (jn_files_port){place, read_asset, decoders};
}

const char *find_place(const char *path, const char *root, Place *place) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char given_folder[PATH_MAX];
    char folder[PATH_MAX];
    snprintf(given_folder, sizeof given_folder, "%.*s.", (int)(name - path), path);
    if (!realpath(given_folder, folder)) return strerror(errno);
    if (!realpath(root ? root : folder, place->root)) return "the root folder cannot be found";
    const char *inside = below(place->root, folder);
    if (!inside) return "the model is outside the root folder";
    snprintf(place->path, sizeof place->path, "%s/%s", inside[0] ? inside : ".", name);
    return NULL;
}

jn_model_data *load_model(const char *path, const char *root, jn_gltf_error *error) {
    Place place;
    jn_gltf_file file = read_regular_file(path, JN_GLTF_MAX_FILE_BYTES);
    const char *problem = file.bytes ? find_place(path, root, &place) : file.problem;
    jn_model_data *model = NULL;
    if (problem) {
        snprintf(error->message, sizeof error->message, "%.600s: %s", path, problem);
    } else {
        const jn_gltf_source source = {.bytes = file.bytes,
                                       .size = file.size,
                                       .path = place.path,
                                       .label = path,
                                       .read = read_below_root,
                                       .context = place.root};
        model = jn_gltf_decode(&source, error);
    }
    free(file.bytes);
    return model;
}
