/// From a path to plain data.
#include "base/mix.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"

#include <stdlib.h>
#include <string.h>

static void *keep_bytes(jn_decoding *job) {
    char *bytes = job->bytes;
    job->bytes = NULL;
    return bytes;
}

/// NULL if the program has none.
static const jn_decoder *decoder_for(const jn_files_port *files, const jn_asset_data *asset) {
    static const jn_decoder as_it_is = {JN_MAX_SCENE_FILE_BYTES, keep_bytes, free};
    if (asset->kind == JN_DATA_ASSET || asset->kind == JN_SURFACE_ASSET) return &as_it_is;
    const char *ending = strrchr(asset->path, '.');
    for (const jn_decoder_choice *next = files->decoders; next && next->ending; next++) {
        if (ending && jn_word_is(ending, next->ending)) return next->decoder;
    }
    return NULL;
}

static bool end_load(jn_scene *scene, jn_asset_data *asset, const char *problem) {
    asset->ended = true;
    asset->faulty = problem != NULL;
    if (problem) jn_reject_asset(scene, asset->path, 0, "%s", problem);
    return true;
}

static bool still_awaits_a_file(const jn_files_port *files, jn_asset_data *asset) {
    if (!asset->awaited) return false;
    jn_file_contents other = files->read(files->context, JN_IN_ASSETS, asset->awaited, SIZE_MAX);
    if (other.pending) return true;
    free(other.bytes);
    free(asset->awaited);
    asset->awaited = NULL;
    return false;
}

static bool decode(jn_scene *scene, jn_asset_data *asset, const jn_decoder *decoder,
                   jn_file_contents file) {
    jn_decoding job = {
        .path = asset->path,
        .bytes = file.bytes,
        .size = file.size,
        .id = jn_scramble(jn_mix_bytes(asset->handle.id, file.bytes, file.size)),
        .files = &scene->host.files,
    };
    void *data = decoder->decode(&job);
    free(job.bytes);
    if (job.awaited[0]) {
        if (data) decoder->destroy(data);
        size_t size = strlen(job.awaited) + 1;
        asset->awaited = malloc(size);
        if (!asset->awaited) return end_load(scene, asset, "there is not enough memory");
        memcpy(asset->awaited, job.awaited, size);
        return false;
    }
    asset->data = data;
    asset->destroy = decoder->destroy;
    asset->digest = job.id;
    asset->size = data ? file.size : 0;
    return end_load(scene, asset, job.problem[0] || !data ? job.problem : NULL);
}

bool jn_try_to_load(jn_scene *scene, jn_asset_data *asset) {
    const jn_files_port *files = &scene->host.files;
    if (asset->ended) return true;
    if (!files->read) return end_load(scene, asset, "this program cannot read files");
    if (still_awaits_a_file(files, asset)) return false;

    const jn_decoder *decoder = decoder_for(files, asset);
    size_t limit = decoder ? decoder->max_file_bytes : SIZE_MAX;
    jn_file_contents file = files->read(files->context, JN_IN_ASSETS, asset->path, limit);
    asset->arrived = file.pending ? file.arrived : 1;
    if (file.pending) return false;
    if (!file.bytes) return end_load(scene, asset, file.problem);
    if (decoder) return decode(scene, asset, decoder, file);
    free(file.bytes);
    return end_load(scene, asset, "this program has no decoder for such files");
}
