/// Turns colliders into the port's shapes, at their object's scale.
#include "base/mix.h"
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

#include <stdlib.h>

enum { TORUS_PIECES = 16, HULL_DETAIL = 3 };

/// The port needs a plane to have some depth, which it gets below its surface.
static const float plane_depth = 0.1f;

static float sane_half(float half) {
    return jn_clamp(half, JN_MIN_SIZE / 2, JN_MAX_SIZE / 2);
}

static jn_vec3 sane_halves(jn_vec3 half) {
    return (jn_vec3){sane_half(half.x), sane_half(half.y), sane_half(half.z)};
}

static bool alike(float a, float b) {
    return jn_abs(a - b) <= 1e-4f * jn_max(a, b);
}

static bool is_even(jn_vec3 size) {
    return alike(size.x, size.y) && alike(size.x, size.z);
}

bool jn_convex_shape(const jn_sim *sim, const jn_shape_def *def, jn_vec3 scale,
                     jn_physics_shape *shape) {
    jn_vec3 size = jn_vec3_abs(scale);
    if (jn_uses_geometry(def->shape)) {
        jn_vec3 half = jn_vec3_mul(jn_geometry_at(sim, def->geometry)->extent, size);
        *shape = (jn_physics_shape){.kind = JN_PHYSICS_BOX, .half = sane_halves(half)};
        return false;
    }
    jn_fit fit = jn_fit_shape(def);
    jn_vec3 outer = jn_vec3_add(fit.core, (jn_vec3){fit.rounding, fit.rounding, fit.rounding});
    jn_vec3 half = sane_halves(jn_vec3_mul(outer, size));
    *shape = (jn_physics_shape){.kind = JN_PHYSICS_BOX, .half = half};

    if (def->shape == JN_BOX) {
        shape->radius = jn_min(fit.rounding * jn_vec3_least(size), 0.99f * jn_vec3_least(half));
        shape->half = jn_vec3_along(half, (jn_vec3){1, 1, 1}, -shape->radius);
        return true;
    }
    if (fit.primitive == JN_PRIMITIVE_BALL && is_even(size)) {
        bool is_long = half.y - half.x >= JN_MIN_SIZE;
        shape->kind = is_long ? JN_PHYSICS_CAPSULE : JN_PHYSICS_SPHERE;
        shape->half.y -= half.x;
    } else if ((def->shape == JN_CYLINDER || def->shape == JN_CONE) && alike(size.x, size.z)) {
        shape->kind = def->shape == JN_CONE ? JN_PHYSICS_CONE : JN_PHYSICS_CYLINDER;
    } else {
        return false;
    }
    shape->radius = half.x;
    return true;
}

/// One collider that is being converted.
typedef struct Job {
    jn_scene *scene;
    const jn_body *body;
    uint32_t index;
    const jn_collider *collider;
    jn_vec3 scale;
} Job;

static void send_pieces(const Job *job, jn_physics_collider *pieces, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        pieces[i].friction = job->collider->friction;
        pieces[i].bounce = job->collider->bounce;
        pieces[i].layer = job->collider->layer;
        pieces[i].mask = job->collider->mask;
        pieces[i].sensor = job->collider->sensor;
    }
    jn_solver_set_collider(job->scene, job->body->handle, job->index, pieces, count);
}

/// From the collider's own space to its body's.
static jn_vec3 place(const Job *job, jn_vec3 point) {
    jn_vec3 moved =
        jn_vec3_add(jn_quat_rotate(job->collider->rotation, point), job->collider->offset);
    return jn_vec3_limit(jn_vec3_mul(moved, job->scale), JN_MAX_SIZE);
}

static bool send_vertices(const Job *job, const jn_render_geometry *mesh, jn_fit fit, bool hollow) {
    jn_vec3 *points = malloc(mesh->vertex_count * sizeof *points);
    if (!points) return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        jn_vec3 inner = jn_vec3_mul(mesh->vertices[i].position, fit.core);
        points[i] = place(job, jn_vec3_along(inner, mesh->vertices[i].normal, fit.rounding));
    }
    jn_physics_collider piece = {
        .shape = {.kind = hollow ? JN_PHYSICS_TRIANGLES : JN_PHYSICS_HULL,
                  .scale = {1, 1, 1},
                  .points = points,
                  .stride = sizeof *points,
                  .point_count = mesh->vertex_count,
                  .indices = mesh->indices,
                  .index_count = mesh->index_count},
        .pose = {.rotation = JN_IDENTITY},
    };
    send_pieces(job, &piece, 1);
    free(points);
    return true;
}

/// Sends a hull or a mesh, for a built-in shape whose uneven scale the port has no shape for.
static bool send_distorted(const Job *job) {
    jn_fit fit = jn_fit_shape(JN_SHAPE_OF(job->collider));
    jn_render_geometry mesh;
    if (!jn_build_primitive(fit.primitive, HULL_DETAIL, &mesh)) return false;
    bool hollow = fit.primitive == JN_PRIMITIVE_TORUS || fit.primitive == JN_PRIMITIVE_PLANE;
    bool sent = send_vertices(job, &mesh, fit, hollow);
    jn_free_mesh(&mesh);
    return sent;
}

static void send_ring_of_capsules(const Job *job) {
    const jn_collider *torus = job->collider;
    const float step = 2 * JN_PI / TORUS_PIECES;
    jn_physics_collider pieces[TORUS_PIECES];
    for (int i = 0; i < TORUS_PIECES; i++) {
        float angle = step * (float)i;
        jn_vec3 center = {torus->radius * jn_sin(angle), 0, torus->radius * jn_cos(angle)};
        jn_quat lying = jn_quat_euler(angle, 0, JN_PI / 2);
        pieces[i] = (jn_physics_collider){
            .shape = {.kind = JN_PHYSICS_CAPSULE,
                      .half.y = sane_half(torus->radius * job->scale.x * step / 2),
                      .radius = sane_half(torus->rounding * job->scale.x)},
            .pose = {place(job, center), jn_quat_mul(torus->rotation, lying)},
        };
    }
    send_pieces(job, pieces, TORUS_PIECES);
}

/// Sends the geometry's own vertices and a scale, which lets colliders share one collision tree.
static void send_shared(const Job *job, const jn_shared_geometry *geometry) {
    const jn_render_geometry *mesh = &geometry->mesh;
    jn_physics_shape shape = {
        .kind = job->collider->shape == JN_HULL ? JN_PHYSICS_HULL : JN_PHYSICS_TRIANGLES,
        .half = jn_vec3_mul(geometry->extent, job->scale),
        .scale = job->scale,
        .columns = geometry->columns,
        .points = &mesh->vertices->position,
        .stride = sizeof *mesh->vertices,
        .point_count = mesh->vertex_count,
        .indices = mesh->indices,
        .index_count = mesh->index_count,
    };
    bool is_upright = jn_vec3_least(job->scale) > 0;
    if (shape.kind == JN_PHYSICS_TRIANGLES && geometry->columns && is_upright &&
        jn_min(shape.half.x, shape.half.z) >= JN_MIN_SIZE) {
        shape.kind = JN_PHYSICS_HEIGHTS;
    }
    uint64_t key = jn_mix(geometry->shape_digest, shape.kind);
    shape.key = jn_scramble(jn_mix_floats(key, &job->scale, sizeof job->scale)) | 1;
    jn_physics_collider piece = {.shape = shape,
                                 .pose = {place(job, (jn_vec3){0, 0, 0}), job->collider->rotation}};
    send_pieces(job, &piece, 1);
}

static bool send_geometry(const Job *job, bool is_sheared) {
    const jn_shared_geometry *geometry = jn_geometry_at(&job->scene->sim, job->collider->geometry);
    jn_vec3 extent = jn_vec3_mul(geometry->extent, jn_vec3_abs(job->scale));
    if (geometry->mesh.vertex_count == 0) { // A model that has yet to load.
        send_pieces(job, NULL, 0);
    } else if (is_sheared || jn_vec3_greatest(extent) > JN_MAX_SIZE) {
        return send_vertices(job, &geometry->mesh, (jn_fit){.core = {1, 1, 1}},
                             job->collider->shape == JN_TRIANGLES);
    } else {
        send_shared(job, geometry);
    }
    return true;
}

static bool send_collider(const Job *job) {
    const jn_sim *sim = &job->scene->sim;
    const jn_collider *collider = job->collider;
    bool plain_scale = is_even(jn_vec3_abs(job->scale)) && jn_vec3_least(job->scale) > 0;
    bool turned = !jn_quat_equal(collider->rotation, (jn_quat)JN_IDENTITY);
    if (jn_uses_geometry(collider->shape)) return send_geometry(job, turned && !plain_scale);
    bool upended = collider->shape == JN_CONE && job->scale.y < 0;
    if ((turned || upended) && !plain_scale) return send_distorted(job);
    if (collider->shape == JN_TORUS && plain_scale) {
        send_ring_of_capsules(job);
        return true;
    }

    jn_physics_collider piece = {.pose = {place(job, (jn_vec3){0, 0, 0}), collider->rotation}};
    bool exact = jn_convex_shape(sim, JN_SHAPE_OF(collider), job->scale, &piece.shape);
    if (collider->shape == JN_PLANE) {
        jn_vec3 down = jn_quat_rotate(collider->rotation, (jn_vec3){0, -plane_depth / 2, 0});
        piece.shape.half.y = plane_depth / 2;
        piece.pose.position = jn_vec3_add(piece.pose.position, down);
    } else if (!exact) {
        return send_distorted(job);
    }
    send_pieces(job, &piece, 1);
    return true;
}

void jn_send_collider(jn_scene *scene, const jn_object_data *object, const jn_body *body,
                      uint32_t index) {
    Job job = {scene, body, index, &jn_colliders_of(body)[index], object->world.scale};
    if (!send_collider(&job)) jn_fail_memory(scene);
}
