/// Loads a model from the disk, with the files that it names.
#ifndef JOUNCE_MODEL_FILES_H
#define JOUNCE_MODEL_FILES_H

#include "assets/gltf.h"
#include "ports/files.h"

enum { PLACE_PATH_SIZE = 4096 };

typedef struct Place {
    char root[PLACE_PATH_SIZE];
    char path[2 * PLACE_PATH_SIZE]; ///< From the root.
} Place;

/// `root` may be NULL, for the model's own folder. Returns NULL, or the cause of failure.
const char *find_place(const char *path, const char *root, Place *place);
/// Drops a leading "./".
const char *without_dot(const char *path);
/// A files port whose assets are whatever lies below the root.
jn_files_port files_at(const Place *place);

/// Reads nothing outside `root`, even through a link; by default that is the model's own folder.
/// On failure, returns NULL and fills in `error`.
jn_model_data *load_model(const char *path, const char *root, jn_gltf_error *error);

#endif
