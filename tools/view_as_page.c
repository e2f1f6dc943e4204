/// For the npm package, which has no window: prints as JSON what command/commands/view.mjs needs in
/// order to build the viewer as a page.
#include "view.h"
#include "viewer/viewer.h"

#include "sim/state/dump.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Listing {
    jn_files_port files;
    jn_string *out;
} Listing;

static void append_text(jn_string *out, const char *before, const char *text) {
    jn_append(out, "%s", before);
    jn_append_json_string(out, text, strlen(text));
}

static jn_gltf_file read_and_list(void *context, const char *path, size_t limit) {
    const Listing *listing = context;
    jn_file_contents file = listing->files.read(listing->files.context, JN_IN_ASSETS, path, limit);
    if (file.bytes) append_text(listing->out, ", ", path);
    return (jn_gltf_file){file.bytes, file.size, file.problem};
}

/// Decodes the model once more, to see which files it reads.
static void append_files(jn_string *out, const Place *place) {
    Listing listing = {files_at(place), out};
    append_text(out, ", \"files\": [", place->path);
    jn_gltf_file file = read_and_list(&listing, place->path, JN_GLTF_MAX_FILE_BYTES);
    const jn_gltf_source source = {.bytes = file.bytes,
                                   .size = file.size,
                                   .path = place->path,
                                   .label = place->path,
                                   .read = read_and_list,
                                   .context = &listing};
    jn_gltf_error error;
    jn_model_destroy(jn_gltf_decode(&source, &error));
    free(file.bytes);
    jn_append(out, "]");
}

static void append_settings(jn_string *out, const ViewerSettings *settings) {
    append_text(out, ", \"path\": ", settings->path);
    jn_append(out, ", \"clips\": [");
    for (uint32_t i = 0; i < settings->clip_count; i++) {
        append_text(out, i > 0 ? ", {\"name\": " : "{\"name\": ", settings->clips[i].name);
        jn_append(out, ", \"duration\": %.9g}", settings->clips[i].duration);
    }
    jn_append(out, "], \"numbers\": {\"clip_count\": %u, \"triangles\": %u, \"clip\": %d",
              settings->clip_count, settings->triangles, settings->clip);
    jn_append(out, ", \"min\": [%.9g, %.9g, %.9g], \"max\": [%.9g, %.9g, %.9g]", settings->min.x,
              settings->min.y, settings->min.z, settings->max.x, settings->max.y, settings->max.z);
    jn_append(out, ", \"lowest\": %.9g, \"time\": %.9g, \"yaw\": %.9g, \"pitch\": %.9g",
              settings->lowest, settings->time, settings->yaw, settings->pitch);
    jn_append(out, ", \"still\": %d}", settings->still);
}

jn_outcome show_model(const Place *place, const jn_options *options) {
    const char *quality = options->quality == JN_QUALITY_LOW ? "low" : "";
    if (options->quality == JN_QUALITY_HIGH) quality = "high";
    jn_string out = {0};
    append_text(&out, "{\"root\": ", place->root);
    append_files(&out, place);
    append_settings(&out, &viewer_settings);
    append_text(&out, ", \"screenshot\": ", options->screenshot ? options->screenshot : "");
    append_text(&out, ", \"quality\": ", quality);
    printf("%s, \"size\": \"%dx%d\"}\n", jn_string_text(&out), options->width, options->height);
    jn_string_free(&out);
    return JN_PASSED;
}
