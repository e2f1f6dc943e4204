#include "sim/shapes/shapes.h"

#include "sim/world/check.h"

static bool check_size(jn_scene *scene, const char *name, float size, bool used) {
    return jn_check_range(scene, name, size, used ? JN_MIN_SIZE : 0, JN_MAX_SIZE);
}

bool jn_check_geometry(jn_scene *scene, jn_geometry geometry) {
    const jn_sim *sim = &scene->sim;
    const jn_geometries *geometries = jn_geometries_of(sim);
    if (!geometries || geometry.id == 0 || geometry.slot_ != jn_stamp_slot(sim, 0) ||
        (geometry.id - 1) % JN_MAX_GEOMETRIES >= geometries->list.count) {
        return jn_fail(scene, JN_ERR_STALE_HANDLE,
                       "this shape needs a geometry from jn_create_geometry, made in this scene");
    }
    const jn_geometry_slot *slot = jn_geometry_slot_of(sim, geometry);
    if (slot->geometry && slot->id == geometry.id) return true;
    return jn_fail(scene, JN_ERR_STALE_HANDLE, "the geometry has been destroyed");
}

bool jn_check_shape(jn_scene *scene, const jn_shape_def *def) {
    jn_shape shape = def->shape;
    if (!jn_check_choice(scene, "shape", (int)shape, JN_TYPE(jn_shape))) return false;
    bool flat = shape == JN_BOX || shape == JN_PLANE;
    bool tall = shape == JN_CAPSULE || shape == JN_CYLINDER || shape == JN_CONE;
    bool round = tall || shape == JN_SPHERE || shape == JN_TORUS;
    if (!check_size(scene, "size.x", def->size.x, flat) ||
        !check_size(scene, "size.y", def->size.y, shape == JN_BOX) ||
        !check_size(scene, "size.z", def->size.z, flat) ||
        !check_size(scene, "radius", def->radius, round) ||
        !check_size(scene, "height", def->height, tall) ||
        !check_size(scene, "rounding", def->rounding, shape == JN_TORUS)) {
        return false;
    }
    if (shape == JN_CAPSULE && def->height < 2 * def->radius) {
        return jn_fail(scene, JN_ERR_BAD_VALUE,
                       "height is %g; a capsule of radius %g is at least %g from tip to tip",
                       def->height, def->radius, 2 * def->radius);
    }
    return !jn_uses_geometry(shape) || jn_check_geometry(scene, def->geometry);
}

jn_fit jn_fit_shape(const jn_shape_def *def) {
    jn_vec3 half = jn_vec3_scale(def->size, 0.5f);
    jn_vec3 upright = {def->radius, def->height / 2, def->radius};
    switch (def->shape) {
    case JN_SPHERE:
        return (jn_fit){JN_PRIMITIVE_BALL, {0, 0, 0}, def->radius};
    case JN_CAPSULE:
        return (jn_fit){JN_PRIMITIVE_BALL, {0, upright.y - def->radius, 0}, def->radius};
    case JN_CYLINDER:
        return (jn_fit){JN_PRIMITIVE_CYLINDER, upright, 0};
    case JN_CONE:
        return (jn_fit){JN_PRIMITIVE_CONE, upright, 0};
    case JN_PLANE:
        return (jn_fit){JN_PRIMITIVE_PLANE, {half.x, JN_MIN_SIZE, half.z}, 0};
    case JN_TORUS:
        return (jn_fit){JN_PRIMITIVE_TORUS, {def->radius, 0, def->radius}, def->rounding};
    default:
        break;
    }
    if (def->rounding == 0) return (jn_fit){JN_PRIMITIVE_BOX, half, 0};
    float rounding = jn_min(def->rounding, jn_vec3_least(half));
    jn_vec3 core = jn_vec3_sub(half, (jn_vec3){rounding, rounding, rounding});
    return (jn_fit){JN_PRIMITIVE_ROUNDED_BOX, core, rounding};
}

static float linear_part(float part) {
    return part <= 0.04045f ? jn_max(part, 0) / 12.92f : jn_pow((part + 0.055f) / 1.055f, 2.4f);
}

jn_color jn_linear(jn_color color) {
    return (jn_color){linear_part(color.r), linear_part(color.g), linear_part(color.b)};
}
