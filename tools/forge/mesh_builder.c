#include "forge.h"

static uint8_t to_byte(float part) {
    return (uint8_t)(part * 255 + 0.5f);
}

void add_primitive_with(MeshBuilder *builder, const Primitive *primitive) {
    jn_fit fit = jn_fit_shape(JN_SHAPE_OF(primitive));
    jn_render_geometry mesh;
    if (!jn_build_primitive(fit.primitive, primitive->detail, &mesh)) return;
    for (uint32_t i = 0; i < mesh.index_count; i++)
        JN_PUSH(&builder->indices, (uint16_t)(builder->vertices.count + mesh.indices[i]));

    jn_color color = jn_linear(primitive->color);
    jn_vec3 stretch = fit.rounding > 0 ? primitive->scale : jn_vec3_mul(primitive->scale, fit.core);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const jn_render_vertex *from = &mesh.vertices[i];
        jn_vec3 local =
            jn_vec3_along(jn_vec3_mul(from->position, fit.core), from->normal, fit.rounding);
        local = jn_vec3_mul(local, primitive->scale);
        jn_vec3 normal = {from->normal.x / stretch.x, from->normal.y / stretch.y,
                          from->normal.z / stretch.z};
        MeshVertex vertex = {
            .position = jn_vec3_add(primitive->at, jn_quat_rotate(primitive->rotation, local)),
            .normal = jn_quat_rotate(primitive->rotation, jn_vec3_normalize(normal)),
            .uv = from->uv,
            .color = {to_byte(color.r), to_byte(color.g), to_byte(color.b), 255},
            .joints = {(uint8_t)primitive->joint},
            .weights = {255},
        };
        jn_vec3 moved = jn_vec3_sub(jn_vec3_mul(local, primitive->morph_scale), local);
        JN_PUSH(&builder->vertices, vertex);
        JN_PUSH(&builder->morph, jn_quat_rotate(primitive->rotation, moved));
    }
    jn_free_mesh(&mesh);
}
