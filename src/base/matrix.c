#include "ports/matrix.h"

#include <stddef.h>

static jn_vec3 column(const jn_mat4 *matrix, size_t index) {
    const float *top = &matrix->m[4 * index];
    return (jn_vec3){top[0], top[1], top[2]};
}

static jn_mat4 from_columns(jn_vec3 x, jn_vec3 y, jn_vec3 z, jn_vec3 origin) {
    return (jn_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

static jn_vec3 transform_direction(const jn_mat4 *matrix, jn_vec3 direction) {
    jn_vec3 sum = jn_vec3_scale(column(matrix, 0), direction.x);
    sum = jn_vec3_along(sum, column(matrix, 1), direction.y);
    return jn_vec3_along(sum, column(matrix, 2), direction.z);
}

jn_mat4 jn_mat4_identity(void) {
    return (jn_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

jn_mat4 jn_mat4_from_trs(const jn_trs *trs) {
    jn_vec3 x = jn_quat_rotate(trs->rotation, (jn_vec3){trs->scale.x, 0, 0});
    jn_vec3 y = jn_quat_rotate(trs->rotation, (jn_vec3){0, trs->scale.y, 0});
    jn_vec3 z = jn_quat_rotate(trs->rotation, (jn_vec3){0, 0, trs->scale.z});
    return from_columns(x, y, z, trs->translation);
}

/// Each case is the quaternion times one of its own components, chosen to be far from zero.
static jn_quat rotation_to_axes(jn_vec3 x, jn_vec3 y, jn_vec3 z) {
    jn_quat scaled;
    if (x.x + y.y + z.z > 0) {
        scaled = (jn_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x > y.y && x.x > z.z) {
        scaled = (jn_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    } else if (y.y > z.z) {
        scaled = (jn_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    } else {
        scaled = (jn_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    }
    return jn_quat_normalize(scaled);
}

jn_trs jn_mat4_to_trs(const jn_mat4 *matrix) {
    jn_vec3 x = column(matrix, 0);
    jn_vec3 y = column(matrix, 1);
    jn_vec3 z = column(matrix, 2);
    float sign = jn_mat4_determinant(matrix) < 0 ? -1.0f : 1.0f;
    return (jn_trs){
        .translation = column(matrix, 3),
        .rotation = rotation_to_axes(jn_vec3_normalize(jn_vec3_scale(x, sign)),
                                     jn_vec3_normalize(y), jn_vec3_normalize(z)),
        .scale = {sign * jn_vec3_length(x), jn_vec3_length(y), jn_vec3_length(z)},
    };
}

jn_mat4 jn_mat4_mul(const jn_mat4 *a, const jn_mat4 *b) {
    return from_columns(transform_direction(a, column(b, 0)), transform_direction(a, column(b, 1)),
                        transform_direction(a, column(b, 2)), jn_mat4_point(a, column(b, 3)));
}

jn_vec3 jn_mat4_point(const jn_mat4 *matrix, jn_vec3 point) {
    return jn_vec3_add(transform_direction(matrix, point), column(matrix, 3));
}

float jn_mat4_determinant(const jn_mat4 *matrix) {
    return jn_vec3_dot(column(matrix, 0), jn_vec3_cross(column(matrix, 1), column(matrix, 2)));
}
