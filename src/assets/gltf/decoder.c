/// Runs the stages, and keeps their errors and memory.
#include "assets/gltf/decoder.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// Roughly what the allocator adds, so that many tiny blocks count towards the memory limit.
enum { BLOCK_OVERHEAD = 32 };

static void append(jn_gltf_error *error, const char *text) {
    size_t used = strlen(error->message);
    // Control characters from the file must not reach a terminal or break the line.
    for (; *text && used + 1 < sizeof error->message; text++)
        error->message[used++] = (char)((unsigned char)*text < ' ' ? '?' : *text);
    error->message[used] = 0;
}

static void append_path(jn_gltf_error *error, const jn_json *value) {
    const jn_json *parent = value->parent;
    if (parent->parent) append_path(error, parent);
    char step[80];
    if (value->key) {
        snprintf(step, sizeof step, "%s%.64s", parent->parent ? "." : "", value->key);
    } else {
        snprintf(step, sizeof step, "[%td]", value - parent->items);
    }
    append(error, step);
}

bool jn_gltf_fail(jn_gltf *gltf, const jn_json *where, const char *format, ...) {
    if (gltf->failed) return false;
    gltf->failed = true;
    char cause[sizeof gltf->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    // A long file name is cut from the front, to leave room for the cause.
    const size_t longest_name = 256;
    const char *name = gltf->source->label ? gltf->source->label : gltf->source->path;
    if (strlen(name) > longest_name) name += strlen(name) - longest_name;
    append(gltf->error, name);
    append(gltf->error, ": ");
    if (where && where->parent) {
        append_path(gltf->error, where);
        append(gltf->error, ": ");
    }
    append(gltf->error, cause);
    return false;
}

static void *allocate(jn_gltf *gltf, jn_block **list, const jn_json *where, uint64_t count,
                      size_t size) {
    if (gltf->failed) return NULL;
    size_t left = gltf->memory_limit - gltf->memory_used;
    if (left < BLOCK_OVERHEAD || count > (left - BLOCK_OVERHEAD) / size) {
        jn_gltf_fail(gltf, where,
                     "the model needs more than the limit of %zu MiB of memory; simplify or "
                     "split it",
                     gltf->memory_limit >> 20);
        return NULL;
    }
    gltf->memory_used += (size_t)count * size + BLOCK_OVERHEAD;
    void *memory = jn_blocks_add(list, (size_t)count * size);
    if (!memory) jn_gltf_fail(gltf, where, "there is not enough memory");
    return memory;
}

void *jn_gltf_keep(jn_gltf *gltf, const jn_json *where, uint64_t count, size_t size) {
    return allocate(gltf, &gltf->kept, where, count, size);
}

void *jn_gltf_scratch(jn_gltf *gltf, const jn_json *where, uint64_t count, size_t size) {
    return allocate(gltf, &gltf->scratch, where, count, size);
}

const char *jn_gltf_keep_text(jn_gltf *gltf, const jn_json *where, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = jn_gltf_keep(gltf, where, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

jn_model_data *jn_gltf_decode(const jn_gltf_source *source, jn_gltf_error *error) {
    void (*const stages[])(jn_gltf *) = {
        jn_gltf_read_container, jn_gltf_read_requirements, jn_gltf_read_buffers,
        jn_gltf_read_accessors, jn_gltf_read_textures,     jn_gltf_read_materials,
        jn_gltf_read_lights,    jn_gltf_read_meshes,       jn_gltf_read_skins,
        jn_gltf_read_nodes,     jn_gltf_read_hierarchy,    jn_gltf_read_animations,
    };
    jn_gltf gltf = {.source = source, .error = error, .memory_limit = source->memory_limit};
    if (gltf.memory_limit == 0) gltf.memory_limit = JN_GLTF_DEFAULT_MEMORY_BYTES;
    error->message[0] = 0;
    for (size_t i = 0; i < sizeof stages / sizeof *stages && !gltf.failed; i++)
        stages[i](&gltf);

    jn_model_data *model = jn_gltf_keep(&gltf, NULL, 1, sizeof *model);
    jn_blocks_free(gltf.scratch);
    if (!model) {
        jn_blocks_free(gltf.kept);
        return NULL;
    }
    *model = gltf.model;
    model->memory_ = gltf.kept;
    return model;
}

void jn_model_destroy(jn_model_data *model) {
    if (model) jn_blocks_free(model->memory_);
}
