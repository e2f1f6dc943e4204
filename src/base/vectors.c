#include <jounce/maths.h>

#include <math.h>

float jn_vec3_length(jn_vec3 v) {
    return sqrtf(jn_vec3_dot(v, v));
}

float jn_vec3_distance(jn_vec3 a, jn_vec3 b) {
    return jn_vec3_length(jn_vec3_sub(a, b));
}

jn_vec3 jn_vec3_normalize(jn_vec3 v) {
    // Doubles, so that tiny and huge vectors neither vanish nor overflow when squared.
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (length == 0) return v;
    return (jn_vec3){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length)};
}

jn_vec3 jn_vec3_approach(jn_vec3 from, jn_vec3 to, float step) {
    float distance = jn_vec3_distance(from, to);
    if (distance <= step || distance == 0) return to;
    return jn_vec3_lerp(from, to, step / distance);
}

jn_quat jn_quat_axis_angle(jn_vec3 axis, float angle) {
    if (axis.x == 0 && axis.y == 0 && axis.z == 0) return (jn_quat)JN_IDENTITY;
    jn_vec3 v = jn_vec3_scale(jn_vec3_normalize(axis), jn_sin(angle / 2));
    return (jn_quat){v.x, v.y, v.z, jn_cos(angle / 2)};
}

jn_quat jn_quat_euler(float yaw, float pitch, float roll) {
    jn_quat turn = {0, jn_sin(yaw / 2), 0, jn_cos(yaw / 2)};
    if (pitch == 0 && roll == 0) return turn;
    jn_quat look = {jn_sin(pitch / 2), 0, 0, jn_cos(pitch / 2)};
    jn_quat lean = {0, 0, jn_sin(roll / 2), jn_cos(roll / 2)};
    return jn_quat_mul(jn_quat_mul(turn, look), lean);
}

jn_quat jn_quat_facing(jn_vec3 direction) {
    jn_vec3 unit = jn_vec3_normalize(direction);
    float level = sqrtf(unit.x * unit.x + unit.z * unit.z);
    return jn_quat_euler(jn_atan2(-unit.x, -unit.z), jn_atan2(unit.y, level), 0);
}

jn_quat jn_quat_mul(jn_quat a, jn_quat b) {
    return (jn_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

jn_quat jn_quat_inverse(jn_quat q) {
    return (jn_quat){-q.x, -q.y, -q.z, q.w};
}

static float quat_dot(jn_quat a, jn_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

jn_quat jn_quat_normalize(jn_quat q) {
    float squared = quat_dot(q, q);
    // A quaternion that is already of unit length keeps its bits, so reading and writing back is
    // harmless.
    if (fabsf(squared - 1) < 5e-7f) return q;
    if (squared < 1e-30f) return (jn_quat)JN_IDENTITY;
    float length = sqrtf(squared);
    return (jn_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

jn_quat jn_quat_slerp(jn_quat from, jn_quat to, float part) {
    float cosine = quat_dot(from, to);
    float keep = 1 - part;
    float take = part;
    if (fabsf(cosine) < 0.999f) {
        float angle = jn_acos(fabsf(cosine));
        keep = jn_sin(keep * angle);
        take = jn_sin(take * angle);
    }
    if (cosine < 0) take = -take;
    return jn_quat_normalize((jn_quat){from.x * keep + to.x * take, from.y * keep + to.y * take,
                                       from.z * keep + to.z * take, from.w * keep + to.w * take});
}

jn_vec3 jn_quat_rotate(jn_quat q, jn_vec3 v) {
    jn_vec3 axis = {q.x, q.y, q.z};
    jn_vec3 twice = jn_vec3_scale(jn_vec3_cross(axis, v), 2);
    return jn_vec3_add(jn_vec3_along(v, twice, q.w), jn_vec3_cross(axis, twice));
}
