#include "look/mesh_builder.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIDES = 64, MAX_CORNERS = 900000 };

float builder_random(MeshBuilder *builder, float low, float high) {
    builder->seed = builder->seed * 747796405U + 2891336453U;
    uint32_t bits = (builder->seed ^ (builder->seed >> 15)) * 2246822519U;
    return jn_lerp(low, high, (float)(bits >> 8) / (float)(1 << 24));
}

static bool make_room(MeshBuilder *builder) {
    if (builder->count + 3 <= builder->capacity) return true;
    uint32_t capacity = builder->capacity ? 2 * builder->capacity : 768;
    jn_vec3 *positions = realloc(builder->positions, capacity * sizeof *positions);
    if (positions) builder->positions = positions;
    jn_color *colors = realloc(builder->colors, capacity * sizeof *colors);
    if (colors) builder->colors = colors;
    if (positions && colors) builder->capacity = capacity;
    return positions && colors;
}

void add_triangle(MeshBuilder *builder, jn_vec3 a, jn_vec3 b, jn_vec3 c, jn_color color) {
    // A huge level goes without the last of its decoration, and still plays.
    if (builder->count == MAX_CORNERS || !make_room(builder)) return;
    const jn_vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        builder->positions[builder->count] = corners[i];
        builder->colors[builder->count++] = color;
    }
}

static jn_vec3 lathe_point(MeshBuilder *builder, const Lathe *lathe, Ring ring, int side) {
    float angle = 2 * JN_PI * (float)side / (float)lathe->sides;
    jn_vec3 point = {jn_sin(angle), 0, jn_cos(angle)};
    if (lathe->square) point = jn_vec3_scale(point, 1 / jn_max(jn_abs(point.x), jn_abs(point.z)));
    point = jn_vec3_scale(point, ring.radius);
    point.y = ring.height;
    point = jn_vec3_mul(point, lathe->scale);
    if (ring.radius > 0 && lathe->roughness > 0) {
        point.x += builder_random(builder, -lathe->roughness, lathe->roughness);
        point.y += builder_random(builder, -lathe->roughness, lathe->roughness);
        point.z += builder_random(builder, -lathe->roughness, lathe->roughness);
    }
    return jn_vec3_add(lathe->origin, jn_quat_rotate(jn_quat_normalize(lathe->rotation), point));
}

void add_lathe(MeshBuilder *builder, Lathe lathe, const Ring *rings, int count) {
    jn_vec3 low[MAX_SIDES] = {{0}};
    jn_vec3 high[MAX_SIDES];
    if (lathe.sides > MAX_SIDES) lathe.sides = MAX_SIDES;
    for (int ring = 0; ring < count; ring++) {
        for (int side = 0; side < lathe.sides; side++) {
            high[side] = lathe_point(builder, &lathe, rings[ring], side);
        }
        for (int side = 0; ring > 0 && side < lathe.sides; side++) {
            int next = (side + 1) % lathe.sides;
            jn_color color = rings[ring - 1].color;
            if (rings[ring - 1].radius > 0)
                add_triangle(builder, low[side], low[next], high[next], color);
            if (rings[ring].radius > 0)
                add_triangle(builder, low[side], high[next], high[side], color);
        }
        memcpy(low, high, (size_t)lathe.sides * sizeof *low);
    }
}

void add_block(MeshBuilder *builder, jn_vec3 center, jn_quat rotation, jn_vec3 size,
               jn_color color) {
    static const int faces[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                    {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    jn_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        jn_vec3 corner = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
        corners[i] = jn_vec3_add(center, jn_quat_rotate(rotation, jn_vec3_mul(corner, size)));
    }
    for (int i = 0; i < 6; i++) {
        const int *face = faces[i];
        add_triangle(builder, corners[face[0]], corners[face[1]], corners[face[2]], color);
        add_triangle(builder, corners[face[0]], corners[face[2]], corners[face[3]], color);
    }
}

void add_bar(MeshBuilder *builder, jn_vec3 from, jn_vec3 to, float thickness, jn_color color) {
    jn_vec3 size = {thickness, thickness, jn_vec3_distance(from, to) + thickness * 0.7f};
    add_block(builder, jn_vec3_lerp(from, to, 0.5f), jn_quat_facing(jn_vec3_sub(to, from)), size,
              color);
}

jn_geometry finish_mesh(MeshBuilder *builder) {
    jn_geometry geometry =
        jn_create_geometry(builder->scene, .positions = builder->positions,
                           .colors = builder->colors, .vertex_count = builder->count);
    free(builder->positions);
    free(builder->colors);
    *builder = (MeshBuilder){.scene = builder->scene};
    return geometry;
}
