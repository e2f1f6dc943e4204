/// What the seeded sweeps over shapes, speeds and directions share.
#ifndef TESTS_SWEEPS_H
#define TESTS_SWEEPS_H

#include "base/array.h"
#include "base/mix.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

/// How many cases a sweep tries: `usual`, times `JOUNCE_SWEEPS` if that is set.
static inline uint32_t sweep_count(uint32_t usual) {
    const char *factor = getenv("JOUNCE_SWEEPS");
    return usual * (factor ? (uint32_t)strtoul(factor, NULL, 10) : 1);
}

static inline float pick_between(uint64_t *random, float low, float high) {
    return low + (high - low) * jn_next_fraction(random);
}

/// Each factor of ten is as likely as the next.
static inline float pick_magnitude(uint64_t *random, float low, float high) {
    return low * jn_pow(high / low, jn_next_fraction(random));
}

static inline jn_quat pick_rotation(uint64_t *random) {
    float yaw = pick_between(random, -JN_PI, JN_PI);
    float pitch = pick_between(random, -JN_PI, JN_PI);
    float roll = pick_between(random, -JN_PI, JN_PI);
    return jn_quat_euler(yaw, pitch, roll);
}

/// A closed box, as a model would give it.
static inline jn_geometry make_box_geometry(jn_scene *scene, jn_vec3 size) {
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    jn_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        jn_vec3 side = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
        corners[i] = jn_vec3_mul(side, size);
    }
    return jn_create_geometry(scene, .positions = corners, .vertex_count = 8, .indices = indices,
                              .index_count = JN_LENGTH(indices));
}

typedef enum Piece { BOX, ROUNDED_BOX, HULL, DRUM, CONE, BALL, CAPSULE, WHEEL, PIECE_COUNT } Piece;

static const char *const piece_names[] = {"box",  "rounded box", "hull",    "drum",
                                          "cone", "ball",        "capsule", "wheel"};

/// A collider that reaches `radius` down from its middle. Capsules and wheels lie along Z.
static inline jn_collider make_piece(jn_scene *scene, Piece piece, float radius) {
    static const jn_shape shapes[] = {JN_BOX,  JN_BOX,    JN_HULL,    JN_CYLINDER,
                                      JN_CONE, JN_SPHERE, JN_CAPSULE, JN_CYLINDER};
    jn_collider collider = jn_collider_defaults();
    collider.shape = shapes[piece];
    collider.size = (jn_vec3){2 * radius, 2 * radius, 2 * radius};
    collider.radius = radius;
    collider.height = piece == CAPSULE ? 4 * radius : 2 * radius;
    if (piece == ROUNDED_BOX) collider.rounding = radius / 5;
    if (piece == HULL) collider.geometry = make_box_geometry(scene, collider.size);
    if (piece == CAPSULE || piece == WHEEL)
        collider.rotation = jn_quat_axis_angle((jn_vec3){1, 0, 0}, JN_PI / 2);
    return collider;
}

#endif
