/// What the parts of the glTF decoder share.
///
/// The first failure is kept, and sets `failed`. After one, functions still return harmless values
/// (a fallback, none or NULL), so a reader may take several fields and then check once.
#ifndef JN_ASSETS_GLTF_DECODER_H
#define JN_ASSETS_GLTF_DECODER_H

#include "assets/blocks.h"
#include "assets/gltf.h"
#include "assets/gltf/json.h"

#include <jounce/macros.h>

typedef struct jn_gltf_bytes {
    const uint8_t *bytes;
    size_t size;
} jn_gltf_bytes;

typedef struct jn_gltf_view {
    jn_gltf_bytes data;
    uint32_t stride; ///< 0 if its elements are packed.
} jn_gltf_view;

typedef struct jn_gltf {
    const jn_gltf_source *source;
    jn_gltf_error *error;
    bool failed;
    jn_block *kept, *scratch;
    size_t memory_limit, memory_used;
    uint32_t files_read;

    const jn_json *root;
    jn_gltf_bytes binary_chunk;
    const jn_gltf_bytes *buffers;
    const jn_gltf_view *views;
    struct jn_gltf_accessor *accessors;
    const jn_sampler *samplers;
    const jn_model_texture *textures;
    uint32_t buffer_count, view_count, accessor_count, sampler_count, texture_count;

    jn_model_data model;
    jn_model_node *nodes; ///< The model's, while they can still be written.
} jn_gltf;

/// Reports a failure at a value's path, or of the whole file if `where` is NULL. Returns false.
bool jn_gltf_fail(jn_gltf *gltf, const jn_json *where, const char *format, ...) JN_PRINTF_(3);

/// Zeroed memory that lasts as long as the model. Both kinds count towards the limit, and since
/// decoding does little work for each byte that it allocates, the limit bounds its time too.
void *jn_gltf_keep(jn_gltf *gltf, const jn_json *where, uint64_t count, size_t size);
/// Zeroed memory that lasts until decoding ends.
void *jn_gltf_scratch(jn_gltf *gltf, const jn_json *where, uint64_t count, size_t size);
const char *jn_gltf_keep_text(jn_gltf *gltf, const jn_json *where, const char *text);
typedef void *jn_gltf_allocator(jn_gltf *gltf, const jn_json *where, uint64_t count, size_t size);

const jn_json *jn_gltf_parse_json(jn_gltf *gltf, jn_gltf_bytes text);

/// What a URI holds or points to.
typedef struct jn_gltf_resource {
    jn_gltf_bytes data;
    const char *path;    ///< Of an external file.
    const char *problem; ///< Why that file could not be read; the caller decides if that is fatal.
} jn_gltf_resource;

jn_gltf_resource jn_gltf_fetch(jn_gltf *gltf, const jn_json *uri, jn_gltf_allocator *allocate);

/// The stages, in order. Each may rely on those before it having succeeded.
void jn_gltf_read_container(jn_gltf *gltf);
void jn_gltf_read_requirements(jn_gltf *gltf);
void jn_gltf_read_buffers(jn_gltf *gltf);
void jn_gltf_read_accessors(jn_gltf *gltf);
void jn_gltf_read_textures(jn_gltf *gltf);
void jn_gltf_read_materials(jn_gltf *gltf);
void jn_gltf_read_lights(jn_gltf *gltf);
void jn_gltf_read_meshes(jn_gltf *gltf);
void jn_gltf_read_skins(jn_gltf *gltf);
void jn_gltf_read_nodes(jn_gltf *gltf);
void jn_gltf_read_hierarchy(jn_gltf *gltf);
void jn_gltf_read_animations(jn_gltf *gltf);

void jn_gltf_read_extras(jn_gltf *gltf, const jn_json *json, jn_model_node *node);

/// Refuses the model for needing an extension, and says how to convert it.
void jn_gltf_refuse_extension(jn_gltf *gltf, const jn_json *where, const char *name);

#endif
