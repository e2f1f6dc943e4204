/// Writes binary glTF.
#include "forge.h"

#include <stdio.h>

enum {
    UNSIGNED_BYTE = 5121,
    UNSIGNED_SHORT = 5123,
    FLOAT = 5126,
    FEWEST_KEYS = 17,
    MOST_KEYS = 129
};

/// Starts the next item of a list.
static jn_string *item(jn_string *list) {
    if (list->bytes.count) jn_append(list, ",");
    return list;
}

static void pad(jn_string *bytes, const char *filler) {
    while (bytes->bytes.count % 4)
        jn_append_bytes(bytes, filler, 1);
}

/// Packs one member of each of `count` items into a view of its own.
static int add_accessor(Glb *glb, const void *first, size_t stride, size_t size, uint32_t count,
                        int component, const char *type, const char *more) {
    jn_append(item(&glb->views), "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%zu}",
              glb->buffer.bytes.count, size * count);
    for (size_t i = 0; i < count; i++)
        jn_append_bytes(&glb->buffer, (const char *)first + i * stride, size);
    pad(&glb->buffer, "");
    jn_append(item(&glb->accessors),
              "{\"bufferView\":%d,\"componentType\":%d,\"count\":%u,\"type\":\"%s\"%s}",
              glb->view_count++, component, count, type, more);
    return glb->accessor_count++;
}

static int add_points(Glb *glb, const jn_vec3 *first, size_t stride, uint32_t count) {
    jn_vec3 low = *first;
    jn_vec3 high = *first;
    for (size_t i = 0; i < count; i++) {
        jn_vec3 at = *(const jn_vec3 *)((const char *)first + i * stride);
        low = (jn_vec3){jn_min(low.x, at.x), jn_min(low.y, at.y), jn_min(low.z, at.z)};
        high = (jn_vec3){jn_max(high.x, at.x), jn_max(high.y, at.y), jn_max(high.z, at.z)};
    }
    char range[160];
    snprintf(range, sizeof range, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", low.x,
             low.y, low.z, high.x, high.y, high.z);
    return add_accessor(glb, first, stride, sizeof *first, count, FLOAT, "VEC3", range);
}

int add_node(Glb *glb, const char *name, int parent, jn_vec3 at) {
    glb->nodes[glb->node_count] = (GlbNode){.name = name, .parent = parent, .at = at};
    return glb->node_count++;
}

static int add_material(Glb *glb, Material material) {
    jn_append(item(&glb->materials),
              "{\"emissiveFactor\":[%g,%g,%g],\"pbrMetallicRoughness\":{\"roughnessFactor\":%g,"
              "\"metallicFactor\":%g%s}}",
              material.emission.r, material.emission.g, material.emission.b, material.roughness,
              material.metallic, material.texture ? ",\"baseColorTexture\":{\"index\":0}" : "");
    if (material.texture) jn_append(item(&glb->images), "{\"uri\":\"%s\"}", material.texture);
    return glb->material_count++;
}

void add_mesh(Glb *glb, int node, MeshBuilder *builder, Material material, const char *morph) {
    const MeshVertex *first = builder->vertices.items;
    const char *normalized = ",\"normalized\":true";
    uint32_t count = builder->vertices.count;
    jn_string *mesh = item(&glb->meshes);
#define ATTRIBUTE(name, member, component, type, more)                                      \
    jn_append(mesh, ",\"" name "\":%d",                                                     \
              add_accessor(glb, &first->member, sizeof *first, sizeof first->member, count, \
                           component, type, more))
    jn_append(mesh, "{\"primitives\":[{\"attributes\":{\"POSITION\":%d",
              add_points(glb, &first->position, sizeof *first, count));
    ATTRIBUTE("NORMAL", normal, FLOAT, "VEC3", "");
    ATTRIBUTE("COLOR_0", color, UNSIGNED_BYTE, "VEC4", normalized);
    if (material.texture) ATTRIBUTE("TEXCOORD_0", uv, FLOAT, "VEC2", "");
    if (glb->nodes[node].skinned) {
        ATTRIBUTE("JOINTS_0", joints, UNSIGNED_BYTE, "VEC4", "");
        ATTRIBUTE("WEIGHTS_0", weights, UNSIGNED_BYTE, "VEC4", normalized);
    }
#undef ATTRIBUTE
    jn_append(mesh, "},\"indices\":%d",
              add_accessor(glb, builder->indices.items, 2, 2, builder->indices.count,
                           UNSIGNED_SHORT, "SCALAR", ""));
    jn_append(mesh, ",\"material\":%d", add_material(glb, material));
    if (morph) {
        jn_append(mesh, ",\"targets\":[{\"POSITION\":%d}]}],\"extras\":{\"targetNames\":[\"%s\"]}}",
                  add_points(glb, builder->morph.items, sizeof(jn_vec3), count), morph);
    } else {
        jn_append(mesh, "}]}");
    }
    glb->nodes[node].mesh = ++glb->mesh_count;
    JN_FREE(&builder->vertices);
    JN_FREE(&builder->morph);
    JN_FREE(&builder->indices);
}

static void add_channel(Glb *glb, int node, float duration, const void *values, int count,
                        bool turns) {
    float times[MOST_KEYS];
    char range[64];
    for (int i = 0; i < count; i++)
        times[i] = duration * (float)i / (float)(count - 1);
    snprintf(range, sizeof range, ",\"min\":[0],\"max\":[%.9g]", duration);
    size_t size = turns ? sizeof(jn_quat) : sizeof(jn_vec3);
    int input = add_accessor(glb, times, sizeof(float), sizeof(float), (uint32_t)count, FLOAT,
                             "SCALAR", range);
    int output =
        add_accessor(glb, values, size, size, (uint32_t)count, FLOAT, turns ? "VEC4" : "VEC3", "");
    jn_append(item(&glb->samplers), "{\"input\":%d,\"output\":%d}", input, output);
    jn_append(item(&glb->channels), "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}",
              glb->channel_count++, node, turns ? "rotation" : "translation");
}

/// How many keyframes a wave needs: at least four for each cycle.
static int keys_for(Wave wave) {
    return (int)jn_clamp(4 * wave.beats + 1, FEWEST_KEYS, MOST_KEYS);
}

static float wave_at(Wave wave, int key) {
    int count = keys_for(wave);
    float beats = wave.beats > 0 ? wave.beats : 1;
    float turn = beats * (float)key / (float)(count - 1) + wave.phase;
    return wave.amount * jn_sin(2 * JN_PI * turn) + wave.bias;
}

static jn_vec3 from_parent(const Glb *glb, int index) {
    const GlbNode *node = &glb->nodes[index];
    if (node->parent == GLB_NO_PARENT) return node->at;
    return jn_vec3_sub(node->at, glb->nodes[node->parent].at);
}

void swing(Glb *glb, int node, float duration, Wave wave) {
    int count = keys_for(wave);
    jn_quat keys[MOST_KEYS];
    for (int i = 0; i < count; i++)
        keys[i] = jn_quat_axis_angle(wave.axis, wave_at(wave, i));
    add_channel(glb, node, duration, keys, count, true);
}

void slide(Glb *glb, int node, float duration, Wave wave) {
    int count = keys_for(wave);
    jn_vec3 keys[MOST_KEYS];
    for (int i = 0; i < count; i++)
        keys[i] = jn_vec3_along(from_parent(glb, node), wave.axis, wave_at(wave, i));
    add_channel(glb, node, duration, keys, count, false);
}

void spin(Glb *glb, int node, float duration, jn_vec3 axis) {
    const int count = FEWEST_KEYS;
    jn_quat keys[MOST_KEYS];
    for (int i = 0; i < count; i++)
        keys[i] = jn_quat_axis_angle(axis, 2 * JN_PI * (float)i / (float)(count - 1));
    add_channel(glb, node, duration, keys, count, true);
}

void end_clip(Glb *glb, const char *name) {
    jn_append(item(&glb->clips), "{\"name\":\"%s\",\"channels\":[%s],\"samplers\":[%s]}", name,
              jn_string_text(&glb->channels), jn_string_text(&glb->samplers));
    jn_string_free(&glb->channels);
    jn_string_free(&glb->samplers);
    glb->channel_count = 0;
}

/// Writes nothing for an empty list, as glTF asks. Frees the list.
static void add_list(jn_string *json, const char *key, jn_string *list) {
    if (list->bytes.count) jn_append(json, ",\"%s\":[%s]", key, jn_string_text(list));
    jn_string_free(list);
}

static void add_children(jn_string *json, const char *key, const Glb *glb, int parent) {
    jn_string children = {0};
    for (int i = 0; i < glb->node_count; i++) {
        if (glb->nodes[i].parent == parent) jn_append(item(&children), "%d", i);
    }
    add_list(json, key, &children);
}

static void add_nodes(jn_string *json, const Glb *glb) {
    jn_string nodes = {0};
    for (int i = 0; i < glb->node_count; i++) {
        const GlbNode *node = &glb->nodes[i];
        jn_vec3 at = from_parent(glb, i);
        jn_append(item(&nodes), "{\"name\":\"%s\",\"translation\":[%g,%g,%g]", node->name, at.x,
                  at.y, at.z);
        if (node->mesh) jn_append(&nodes, ",\"mesh\":%d", node->mesh - 1);
        if (node->skinned) jn_append(&nodes, ",\"skin\":0");
        if (node->extras) jn_append(&nodes, ",\"extras\":%s", node->extras);
        add_children(&nodes, "children", glb, i);
        jn_append(&nodes, "}");
    }
    add_list(json, "nodes", &nodes);
}

static void add_skin(jn_string *json, Glb *glb) {
    float inverse_binds[GLB_MAX_NODES][16] = {0};
    jn_string joints = {0};
    for (int i = 0; i < glb->joint_count; i++) {
        jn_vec3 at = glb->nodes[i].at;
        const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1};
        memcpy(inverse_binds[i], matrix, sizeof matrix);
        jn_append(item(&joints), "%d", i);
    }
    size_t size = sizeof inverse_binds[0];
    jn_append(json, ",\"skins\":[{\"inverseBindMatrices\":%d",
              add_accessor(glb, inverse_binds, size, size, (uint32_t)glb->joint_count, FLOAT,
                           "MAT4", ""));
    add_list(json, "joints", &joints);
    jn_append(json, "}]");
}

static void add_chunk(jn_string *file, const char *kind, jn_string *chunk) {
    uint32_t size = chunk->bytes.count;
    jn_append_bytes(file, (const char *)&size, sizeof size);
    jn_append_bytes(file, kind, 4);
    jn_append_bytes(file, chunk->bytes.items, size);
    jn_string_free(chunk);
}

void save_glb(Glb *glb, const char *path) {
    jn_string json = {0};
    jn_append(&json,
              "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Jounce's forge\"},\"scene\":0,"
              "\"scenes\":[{\"name\":\"scene\"");
    add_children(&json, "nodes", glb, GLB_NO_PARENT);
    jn_append(&json, "}]");
    add_nodes(&json, glb);
    if (glb->joint_count) add_skin(&json, glb);
    if (glb->images.bytes.count) jn_append(&json, ",\"textures\":[{\"source\":0}]");
    add_list(&json, "images", &glb->images);
    add_list(&json, "materials", &glb->materials);
    add_list(&json, "meshes", &glb->meshes);
    add_list(&json, "animations", &glb->clips);
    add_list(&json, "accessors", &glb->accessors);
    add_list(&json, "bufferViews", &glb->views);
    jn_append(&json, ",\"buffers\":[{\"byteLength\":%u}]}", glb->buffer.bytes.count);
    pad(&json, " ");

    const uint32_t framing = 12 + 8 + 8;
    const uint32_t version_and_size[] = {2, framing + json.bytes.count + glb->buffer.bytes.count};
    jn_string file = {0};
    jn_append(&file, "glTF");
    jn_append_bytes(&file, (const char *)version_and_size, sizeof version_and_size);
    add_chunk(&file, "JSON", &json);
    add_chunk(&file, "BIN", &glb->buffer);
    save_file(path, file.bytes.items, file.bytes.count);
    jn_string_free(&file);
}
