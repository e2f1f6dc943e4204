/// Geometry on the GPU: uploaded when first drawn, and drawn in instances.
#include "adapters/gl/renderer.h"

typedef struct Attribute {
    int floats;
    size_t offset;
} Attribute;

enum { VERTEX_ATTRIBUTES = 4, INSTANCE_ATTRIBUTES = 6, DETAIL_ATTRIBUTES = 4 };

static const Attribute vertex_attributes[VERTEX_ATTRIBUTES] = {
    {3, offsetof(jn_render_vertex, position)},
    {3, offsetof(jn_render_vertex, normal)},
    {3, offsetof(jn_render_vertex, color)},
    {2, offsetof(jn_render_vertex, uv)},
};

static const Attribute instance_attributes[INSTANCE_ATTRIBUTES] = {
    {4, offsetof(jn_render_instance, position)}, {4, offsetof(jn_render_instance, rotation)},
    {4, offsetof(jn_render_instance, scale)},    {4, offsetof(jn_render_instance, color)},
    {4, offsetof(jn_render_instance, core)},     {4, offsetof(jn_render_instance, tiling)},
};

static const Attribute detail_attributes[DETAIL_ATTRIBUTES] = {
    {3, offsetof(jn_render_detail, second_uv)},
    {4, offsetof(jn_render_detail, tangent)},
    {4, offsetof(jn_render_detail, joints)},
    {4, offsetof(jn_render_detail, weights)},
};

static void fill_buffer(GLenum kind, GLuint *name, const void *data, size_t size) {
    GL(GenBuffers)(1, name);
    GL(BindBuffer)(kind, *name);
    GL(BufferData)(kind, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void describe_vertices(GLuint first, const Attribute *attributes, GLuint count,
                              size_t stride) {
    for (GLuint i = 0; i < count; i++) {
        jn_gl_enable_attribute(first + i, false);
        jn_gl_point_attribute(first + i, attributes[i].floats, stride, attributes[i].offset);
    }
}

static void upload(GLuint *names, const jn_render_geometry *geometry) {
    GL(GenVertexArrays)(1, &names[0]);
    GL(BindVertexArray)(names[0]);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, &names[JN_GL_MESH_INDICES], geometry->indices,
                geometry->index_count * sizeof *geometry->indices);
    fill_buffer(GL_ARRAY_BUFFER, &names[JN_GL_MESH_VERTICES], geometry->vertices,
                geometry->vertex_count * sizeof *geometry->vertices);
    describe_vertices(0, vertex_attributes, VERTEX_ATTRIBUTES, sizeof(jn_render_vertex));
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
        jn_gl_enable_attribute(VERTEX_ATTRIBUTES + i, true);
    if (!geometry->details) return;
    fill_buffer(GL_ARRAY_BUFFER, &names[JN_GL_MESH_DETAILS], geometry->details,
                geometry->vertex_count * sizeof *geometry->details);
    describe_vertices(VERTEX_ATTRIBUTES + INSTANCE_ATTRIBUTES, detail_attributes, DETAIL_ATTRIBUTES,
                      sizeof(jn_render_detail));
}

/// Fills the selected texture with floats, for shaders to fetch one texel at a time.
static void fill_data_texture(int floats, const void *data, GLsizei width, GLsizei height) {
    jn_gl_set_sampling(GL_NEAREST, GL_CLAMP_TO_EDGE);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, floats == 4 ? GL_RGBA32F : GL_RGB32F, width, height, 0,
                   floats == 4 ? GL_RGBA : GL_RGB, GL_FLOAT, data);
}

static void bind_morphs(jn_gl_renderer *renderer, const jn_render_geometry *geometry) {
    jn_gl_resource *texture =
        jn_gl_open_texture(renderer, JN_GL_MORPH_UNIT, geometry->id, JN_GL_MORPHS);
    if (!texture || texture->kilobytes > 0) return;
    texture->kilobytes = (uint32_t)(geometry->morph_count * sizeof *geometry->morphs / 1024 + 1);
    fill_data_texture(3, geometry->morphs, 2 * JN_RENDER_MORPHS_PER_LINE,
                      (GLsizei)(geometry->morph_count / JN_RENDER_MORPHS_PER_LINE));
}

/// Updating a buffer that the GPU is reading can stall, so it must at least halve the upload.
static bool is_worth_patching(const jn_gl_renderer *renderer, const jn_frame *frame) {
    uint32_t changed = 0;
    for (uint32_t i = 0; i < frame->change_count; i++)
        changed += frame->changes[i].count;
    return frame->number == renderer->instances_frame + 1 &&
           frame->instance_count <= renderer->instance_capacity &&
           changed < frame->instance_count / 2;
}

void jn_gl_upload_instances(jn_gl_renderer *renderer) {
    const jn_frame *frame = renderer->frame;
    const size_t size = sizeof *frame->instances;
    GLuint buffer = renderer->buffers[JN_GL_INSTANCE_BUFFER];
    if (is_worth_patching(renderer, frame)) {
        GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
        for (uint32_t i = 0; i < frame->change_count; i++) {
            jn_render_range change = frame->changes[i];
            GL(BufferSubData)(GL_ARRAY_BUFFER, (GLintptr)(change.first * size),
                              (GLsizeiptr)(change.count * size), frame->instances + change.first);
        }
    } else {
        jn_gl_stream(buffer, frame->instances, frame->instance_count * size);
        renderer->instance_capacity = frame->instance_count;
    }
    renderer->instances_frame = frame->number;
    if (frame->row_count == 0) return;
    jn_gl_select_texture(renderer, JN_GL_ROW_TEXTURE);
    fill_data_texture(4, frame->rows, JN_RENDER_ROWS_PER_LINE,
                      (GLsizei)(frame->row_count / JN_RENDER_ROWS_PER_LINE));
}

/// These versions of GL cannot start a draw at a given instance, so the attributes move instead.
static void point_at_instances(const jn_gl_renderer *renderer, uint32_t first) {
    const size_t stride = sizeof(jn_render_instance);
    GL(BindBuffer)(GL_ARRAY_BUFFER, renderer->buffers[JN_GL_INSTANCE_BUFFER]);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
        Attribute attribute = instance_attributes[i];
        size_t offset = first * stride + attribute.offset;
        jn_gl_point_attribute(VERTEX_ATTRIBUTES + i, attribute.floats, stride, offset);
    }
}

static uint32_t kilobytes_of(const jn_render_geometry *geometry) {
    size_t vertex = sizeof *geometry->vertices + sizeof *geometry->details;
    size_t indices = geometry->index_count * sizeof *geometry->indices;
    return (uint32_t)((geometry->vertex_count * vertex + indices) / 1024 + 1);
}

void jn_gl_draw_batch(jn_gl_renderer *renderer, const jn_render_batch *batch,
                      const jn_gl_layer *layer) {
    static const GLenum modes[] = {
        [JN_TRIANGLE_LIST] = GL_TRIANGLES, [JN_LINE_LIST] = GL_LINES, [JN_POINT_LIST] = GL_POINTS};
    const jn_render_geometry *geometry = batch->geometry;
    if (geometry->index_count == 0) return;
    bool can_draw = jn_gl_use_material(renderer, batch, layer);
    if (geometry->morphs) bind_morphs(renderer, geometry);
    jn_gl_resource *mesh = jn_gl_find_resource(renderer, JN_GL_MESH, geometry->id);
    if (!mesh) return;
    if (!mesh->names[0]) {
        upload(mesh->names, geometry);
        mesh->first_instance = UINT32_MAX;
        mesh->short_lived = geometry->short_lived;
        mesh->kilobytes = geometry->details ? kilobytes_of(geometry) : 0;
    }
    if (!can_draw) return;

    GL(BindVertexArray)(mesh->names[0]);
    if (mesh->first_instance != batch->first) point_at_instances(renderer, batch->first);
    mesh->first_instance = batch->first;
    jn_gl_set_winding(renderer, batch->mirrored);
    GL(DrawElementsInstanced)(modes[geometry->topology], (GLsizei)geometry->index_count,
                              GL_UNSIGNED_INT, NULL, (GLsizei)batch->count);
    renderer->draw_calls++;
    if (geometry->topology == JN_TRIANGLE_LIST) {
        renderer->triangles += geometry->index_count / 3 * batch->count;
    }
}

void jn_gl_draw_solids(jn_gl_renderer *renderer, jn_render_batches batches,
                       const jn_gl_layer *layer) {
    for (int two_sided = 0; two_sided <= 1; two_sided++) {
        jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = true,
                                                  .writes_depth = true,
                                                  .culled = two_sided ? 0 : GL_BACK});
        for (uint32_t i = 0; i < batches.count; i++) {
            const jn_render_batch *batch = &batches.items[i];
            if ((batch->material && batch->material->two_sided) != two_sided) continue;
            jn_gl_draw_batch(renderer, batch, layer);
        }
    }
}
