/// The vertices of the built-in shapes, each reaching from -1 to 1.
#include "sim/shapes/shapes.h"

#include <stdlib.h>

typedef struct Builder {
    JN_ARRAY(jn_render_vertex) vertices;
    JN_ARRAY(uint32_t) indices;
    bool failed;
} Builder;

static void add_vertex(Builder *builder, jn_vec3 position, jn_vec3 normal, jn_vec2 uv) {
    jn_render_vertex vertex = {position, normal, {1, 1, 1}, uv};
    if (!JN_PUSH(&builder->vertices, vertex)) builder->failed = true;
}

static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    bool added = JN_PUSH(&builder->indices, a) && JN_PUSH(&builder->indices, b) &&
                 JN_PUSH(&builder->indices, c);
    if (!added) builder->failed = true;
}

static void add_quad(Builder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_triangle(builder, a, b, c);
    add_triangle(builder, a, c, d);
}

/// Joins the last vertices as a grid, whose rows go upwards and run rightwards, seen from outside.
static void join_grid(Builder *builder, uint32_t rows, uint32_t columns) {
    uint32_t first = builder->vertices.count - rows * columns;
    for (uint32_t row = 0; row + 1 < rows; row++) {
        uint32_t low = first + row * columns;
        uint32_t high = low + columns;
        for (uint32_t i = 0; i + 1 < columns; i++)
            add_quad(builder, low + i, low + i + 1, high + i + 1, high + i);
    }
}

/// A horizontal unit vector, `steps` of the way round, with `detail` steps to a quarter turn.
static jn_vec3 around(uint32_t steps, uint32_t detail) {
    float angle = JN_PI / 2 * (float)steps / (float)detail;
    return (jn_vec3){jn_sin(angle), 0, jn_cos(angle)};
}

static jn_vec3 tilt(jn_vec3 level, float outwards, float upwards) {
    return (jn_vec3){level.x * outwards, upwards, level.z * outwards};
}

/// Where a column or a row of a face lies.
typedef struct Station {
    float side;  ///< -1 or 1.
    float slant; ///< How far its normal leans that way.
    float part;  ///< How far across the image it is.
} Station;

/// There are `bevel` more at each end, which go half way round the edge.
static Station station_at(uint32_t index, uint32_t bevel) {
    const float bevel_share = 0.05f;
    bool far = index > bevel;
    float side = far ? 1.0f : -1.0f;
    if (bevel == 0) return (Station){side, 0, far ? 1.0f : 0.0f};
    float turn = (float)(far ? index - bevel - 1 : bevel - index) / (float)bevel;
    return (Station){side, side * jn_tan(turn * JN_PI / 4),
                     0.5f + side * (0.5f - bevel_share * (1 - turn))};
}

static void add_face(Builder *builder, jn_vec3 center, jn_vec3 normal, uint32_t bevel) {
    jn_vec3 up = normal.y == 0 ? (jn_vec3){0, 1, 0} : (jn_vec3){0, 0, -normal.y};
    jn_vec3 across = jn_vec3_cross(up, normal);
    uint32_t count = 2 * bevel + 2;
    for (uint32_t i = 0; i < count * count; i++) {
        Station x = station_at(i % count, bevel);
        Station y = station_at(i / count, bevel);
        jn_vec3 position = jn_vec3_along(jn_vec3_along(center, across, x.side), up, y.side);
        jn_vec3 leaning = jn_vec3_along(jn_vec3_along(normal, across, x.slant), up, y.slant);
        add_vertex(builder, position, jn_vec3_normalize(leaning), (jn_vec2){x.part, 1 - y.part});
    }
    join_grid(builder, count, count);
}

static void add_box(Builder *builder, uint32_t bevel) {
    const jn_vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < JN_LENGTH(faces); i++)
        add_face(builder, faces[i], faces[i], bevel);
}

/// How far across an image a step of a turn is. The image's middle is at +Z, where turns start.
static float wrapped_part(uint32_t step, uint32_t steps) {
    return 0.5f + (float)step / (float)steps;
}

/// A sphere in two halves, one at each end of the core, with the gap between them bridged.
static void add_ball(Builder *builder, uint32_t detail) {
    uint32_t rings = 2 * detail + 2;
    for (uint32_t ring = 0; ring < rings; ring++) {
        bool upper = ring > detail;
        jn_vec3 latitude = around(ring - upper, detail);
        float down = 1 - (float)(ring - upper) / (float)(2 * detail);
        for (uint32_t i = 0; i <= 4 * detail; i++) {
            jn_vec3 normal = tilt(around(i % (4 * detail), detail), latitude.x, -latitude.z);
            add_vertex(builder, (jn_vec3){0, upper ? 1.0f : -1.0f, 0}, normal,
                       (jn_vec2){wrapped_part(i, 4 * detail), down});
        }
    }
    join_grid(builder, rings, 4 * detail + 1);
}

/// A band between two circles, each given as a radius and a height.
static void add_band(Builder *builder, uint32_t detail, jn_vec2 from, jn_vec2 to) {
    const jn_vec2 circles[] = {from, to};
    for (int ring = 0; ring < 2; ring++) {
        for (uint32_t i = 0; i <= 4 * detail; i++) {
            jn_vec3 level = around(i % (4 * detail), detail);
            jn_vec3 normal = jn_vec3_normalize(tilt(level, to.y - from.y, from.x - to.x));
            jn_vec3 position = tilt(level, circles[ring].x, circles[ring].y);
            jn_vec2 side = {wrapped_part(i, 4 * detail), (1 - position.y) / 2};
            jn_vec2 lid = {(1 + position.x) / 2, (1 + position.z * position.y) / 2};
            add_vertex(builder, position, normal, from.y == to.y ? lid : side);
        }
    }
    join_grid(builder, 2, 4 * detail + 1);
}

static void add_torus(Builder *builder, uint32_t detail) {
    uint32_t rings = 2 * detail;
    uint32_t steps = 6 * detail;
    for (uint32_t ring = 0; ring <= rings; ring++) {
        jn_vec3 section = around(2 * (ring % rings), detail);
        for (uint32_t i = 0; i <= steps; i++) {
            jn_vec3 level = around(4 * (i % steps), steps);
            add_vertex(builder, level, tilt(level, section.z, section.x),
                       (jn_vec2){wrapped_part(i, steps), 1 - wrapped_part(ring, rings)});
        }
    }
    join_grid(builder, rings + 1, steps + 1);
}

static void add_primitive(Builder *builder, jn_primitive primitive, uint32_t detail) {
    switch (primitive) {
    case JN_PRIMITIVE_ROUNDED_BOX:
        add_box(builder, (detail + 3) / 4);
        break;
    case JN_PRIMITIVE_BALL:
        add_ball(builder, detail);
        break;
    case JN_PRIMITIVE_CYLINDER:
        add_band(builder, detail, (jn_vec2){0, -1}, (jn_vec2){1, -1});
        add_band(builder, detail, (jn_vec2){1, -1}, (jn_vec2){1, 1});
        add_band(builder, detail, (jn_vec2){1, 1}, (jn_vec2){0, 1});
        break;
    case JN_PRIMITIVE_CONE:
        add_band(builder, detail, (jn_vec2){0, -1}, (jn_vec2){1, -1});
        add_band(builder, detail, (jn_vec2){1, -1}, (jn_vec2){0, 1});
        break;
    case JN_PRIMITIVE_PLANE:
        add_face(builder, (jn_vec3){0, 0, 0}, (jn_vec3){0, 1, 0}, 0);
        add_face(builder, (jn_vec3){0, 0, 0}, (jn_vec3){0, -1, 0}, 0);
        break;
    case JN_PRIMITIVE_TORUS:
        add_torus(builder, detail);
        break;
    default:
        add_box(builder, 0);
    }
}

bool jn_build_primitive(jn_primitive primitive, uint32_t detail, jn_render_geometry *mesh) {
    Builder builder = {0};
    add_primitive(&builder, primitive, detail);
    *mesh = (jn_render_geometry){
        .id = detail * JN_PRIMITIVE_COUNT + primitive,
        .vertices = builder.vertices.items,
        .indices = builder.indices.items,
        .vertex_count = builder.vertices.count,
        .index_count = builder.indices.count,
    };
    if (builder.failed) jn_free_mesh(mesh);
    return !builder.failed;
}

void jn_free_mesh(jn_render_geometry *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (jn_render_geometry){0};
}
