#include "assets/model.h"

#include "assets/blocks.h"
#include "assets/gltf.h"
#include "assets/image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static jn_gltf_file read_sibling(void *context, const char *path, size_t limit) {
    jn_decoding *job = context;
    jn_file_contents file = job->files->read(job->files->context, JN_IN_ASSETS, path, limit);
    if (file.pending) snprintf(job->awaited, sizeof job->awaited, "%s", path);
    return (jn_gltf_file){file.bytes, file.size, file.problem};
}

static void destroy(void *data) {
    jn_model_asset *model = data;
    for (uint32_t i = 0; model->images && i < model->data->image_count; i++) {
        if (model->images[i].pixels != jn_placeholder_image()->pixels) {
            jn_free_image(&model->images[i]);
        }
    }
    jn_model_destroy(model->data);
    jn_blocks_free(model->memory_);
    free(model);
}

/// The model's other images, such as those for extensions that we ignore, may be in any format.
static void mark_used_images(const jn_model_data *data, bool *used) {
    for (uint32_t i = 0; i < data->material_count; i++) {
        const jn_model_material *material = &data->materials[i];
        const int32_t images[] = {
            material->base_color_texture.image, material->metallic_roughness_texture.image,
            material->normal_texture.image,     material->occlusion_texture.image,
            material->emissive_texture.image,
        };
        for (size_t j = 0; j < sizeof images / sizeof *images; j++) {
            if (images[j] != JN_MODEL_NONE) used[images[j]] = true;
        }
    }
}

static void note_bad_image(jn_decoding *job, const jn_model_image *source, uint32_t index,
                           const char *cause) {
    if (job->problem[0]) return;
    if (source->path) {
        snprintf(job->problem, sizeof job->problem, "%.300s: %.400s", source->path, cause);
    } else {
        snprintf(job->problem, sizeof job->problem, "images[%u]: %.400s", index, cause);
    }
}

static bool decode_images(jn_decoding *job, jn_model_asset *model) {
    uint32_t count = model->data->image_count;
    bool *used = jn_blocks_add(&model->memory_, count * sizeof *used);
    model->images = jn_blocks_add(&model->memory_, count * sizeof *model->images);
    if (!used || !model->images) return false;
    mark_used_images(model->data, used);

    size_t room = JN_MODEL_MAX_PIXELS;
    bool gave_up = false;
    for (uint32_t i = 0; i < count; i++) {
        const jn_model_image *source = &model->data->images[i];
        jn_image *image = &model->images[i];
        *image = *jn_placeholder_image();
        if (!used[i] || gave_up) continue;
        char cause[JN_PROBLEM_SIZE];
        size_t most = room < JN_IMAGE_MAX_PIXELS ? room : JN_IMAGE_MAX_PIXELS;
        if (source->problem) {
            note_bad_image(job, source, i, source->problem);
        } else if (jn_decode_image(source->bytes, source->size, most, image, cause)) {
            image->id = job->id + i;
            room -= (size_t)image->width * (size_t)image->height;
        } else {
            // Stop at the first bad image: each can be slow to fail, and there may be thousands.
            gave_up = job->problem[0] != 0;
            note_bad_image(job, source, i, cause);
        }
    }
    return true;
}

static void *decode(jn_decoding *job) {
    jn_gltf_source source = {.bytes = job->bytes,
                             .size = job->size,
                             .path = job->path,
                             .label = "",
                             .read = read_sibling,
                             .context = job};
    jn_gltf_error error;
    jn_model_data *data = jn_gltf_decode(&source, &error);
    if (!data) {
        snprintf(job->problem, sizeof job->problem, "%s", error.message + strlen(": "));
        return NULL;
    }
    jn_model_asset *model = job->awaited[0] ? NULL : calloc(1, sizeof *model);
    const char *problem = "there is not enough memory";
    if (!model) {
        jn_model_destroy(data);
    } else {
        model->data = data;
        if (decode_images(job, model)) {
            problem = jn_build_model_parts(model, job->id + data->image_count);
        }
        if (!problem) return model;
        destroy(model);
    }
    snprintf(job->problem, sizeof job->problem, "%s", problem);
    return NULL;
}

const jn_decoder jn_model_decoder = {JN_GLTF_MAX_FILE_BYTES, decode, destroy};
