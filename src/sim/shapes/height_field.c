/// A grid of heights as a geometry.
#include "base/mix.h"
#include "sim/shapes/shapes.h"
#include "sim/world/check.h"

#include <stdlib.h>

static bool check_grid(jn_scene *scene, const jn_geometry_desc *desc) {
    if (desc->positions || desc->indices) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "a geometry has heights, or positions and indices, and not both");
    }
    if (desc->columns < 2 || desc->rows < 2) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "a height field needs 2 columns and 2 rows or more; this has %u and %u",
                       desc->columns, desc->rows);
    }
    if ((uint64_t)desc->columns * desc->rows > JN_MAX_VERTICES) {
        return jn_fail(scene, JN_ERR_LIMIT, "a height field may have %d heights; this has %u by %u",
                       JN_MAX_VERTICES, desc->columns, desc->rows);
    }
    uint32_t cells = (desc->columns > desc->rows ? desc->columns : desc->rows) - 1;
    if (!jn_check_range(scene, "spacing", desc->spacing, JN_MIN_SIZE, JN_MAX_SIZE / (float)cells))
        return false;
    for (uint32_t i = 0; i < desc->columns * desc->rows; i++) {
        if (jn_abs(desc->heights[i]) <= JN_MAX_SIZE) continue;
        return jn_fail(scene, JN_ERR_BAD_VALUE, "heights[%u] is %g, and must be within %g of 0", i,
                       desc->heights[i], JN_MAX_SIZE);
    }
    return true;
}

static void lay_out_vertices(const jn_geometry_desc *desc, jn_vec3 *positions, jn_vec2 *uvs) {
    jn_vec2 cells = {(float)(desc->columns - 1), (float)(desc->rows - 1)};
    for (uint32_t row = 0; row < desc->rows; row++) {
        for (uint32_t column = 0; column < desc->columns; column++) {
            uint32_t i = row * desc->columns + column;
            positions[i] = (jn_vec3){((float)column - cells.x / 2) * desc->spacing,
                                     desc->heights[i], ((float)row - cells.y / 2) * desc->spacing};
            uvs[i] = (jn_vec2){(float)column / cells.x, (float)row / cells.y};
        }
    }
}

/// Each cell is cut as `JN_PHYSICS_HEIGHTS` says.
static void lay_out_triangles(const jn_geometry_desc *desc, uint32_t *indices) {
    for (uint32_t row = 0; row + 1 < desc->rows; row++) {
        for (uint32_t column = 0; column + 1 < desc->columns; column++) {
            uint32_t corner = row * desc->columns + column;
            uint32_t below = corner + desc->columns;
            const uint32_t cell[] = {corner, below, corner + 1, below, below + 1, corner + 1};
            memcpy(indices, cell, sizeof cell);
            indices += JN_LENGTH(cell);
        }
    }
}

jn_shared_geometry *jn_make_height_field(jn_scene *scene, const jn_geometry_desc *desc) {
    if (!check_grid(scene, desc)) return NULL;
    jn_geometry_desc triangles = {
        .normals = desc->normals,
        .colors = desc->colors,
        .vertex_count = desc->columns * desc->rows,
        .index_count = (desc->columns - 1) * (desc->rows - 1) * 6,
    };
    jn_vec3 *positions = malloc(triangles.vertex_count * sizeof *positions);
    jn_vec2 *uvs = malloc(triangles.vertex_count * sizeof *uvs);
    uint32_t *indices = malloc(triangles.index_count * sizeof *indices);
    jn_shared_geometry *geometry = NULL;
    if (positions && uvs && indices) {
        lay_out_vertices(desc, positions, uvs);
        lay_out_triangles(desc, indices);
        triangles.positions = positions;
        triangles.uvs = desc->uvs ? desc->uvs : uvs;
        triangles.indices = indices;
        geometry = jn_make_triangles(scene, &triangles);
    } else {
        jn_fail_memory(scene);
    }
    free(positions);
    free(uvs);
    free(indices);
    if (!geometry) return NULL;
    geometry->columns = desc->columns;
    geometry->shape_digest = jn_mix(geometry->shape_digest, desc->columns);
    return geometry;
}
