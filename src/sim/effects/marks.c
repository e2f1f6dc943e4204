/// What a game asks of decals and trails.
#include "sim/effects/kinds.h"
#include "sim/world/check.h"

jn_decal_desc jn_decal_defaults(void) {
    return (jn_decal_desc){JN_DECAL_DEFAULTS};
}

jn_trail_desc jn_trail_defaults(void) {
    return (jn_trail_desc){JN_TRAIL_DEFAULTS};
}

static bool check_paint(jn_scene *scene, jn_asset image, jn_color color, float opacity,
                        float glow) {
    return jn_check_asset(scene, "image", image, JN_IMAGE_ASSET) &&
           jn_check_color(scene, "color", color) &&
           jn_check_range(scene, "opacity", opacity, 0, 1) &&
           jn_check_range(scene, "glow", glow, 0, 1000);
}

static bool check_decal(jn_scene *scene, const jn_decal_desc *desc) {
    if (!jn_check_defaults(scene, desc->defaults_, "jn_decal_defaults") ||
        !jn_check_vec3(scene, "normal", desc->normal, JN_MAX_FORCE)) {
        return false;
    }
    if (jn_vec3_length(desc->normal) == 0) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "normal must have a direction, but it is zero");
    }
    return jn_check_vec3(scene, "position", desc->position, JN_MAX_COORDINATE) &&
           jn_check_range(scene, "size.x", desc->size.x, JN_MIN_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "size.y", desc->size.y, JN_MIN_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "depth", desc->depth, JN_MIN_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "angle", desc->angle, -1e6f, 1e6f) &&
           jn_check_range(scene, "lifetime", desc->lifetime, 0, JN_MAX_TIMER_SECONDS) &&
           check_paint(scene, desc->image, desc->color, desc->opacity, desc->glow) &&
           (!desc->object.id || jn_check_alive(scene, "object", desc->object));
}

void jn_leave_decal_with(jn_scene *scene, const jn_decal_desc *desc) {
    jn_begin_call(scene, "jn_leave_decal");
    if (!check_decal(scene, desc)) return;
    jn_quat facing = jn_quat_facing(jn_vec3_scale(jn_vec3_normalize(desc->normal), -1));
    jn_transform pose = {desc->position,
                         jn_quat_mul(facing, jn_quat_euler(0, 0, desc->angle)),
                         {desc->size.x / 2, desc->size.y / 2, desc->depth}};
    const jn_object_data *object = jn_living(&scene->sim, desc->object);
    if (object) {
        // A decal keeps its size, whatever its object's scale.
        jn_transform unscaled = {object->world.position, object->world.rotation, {1, 1, 1}};
        pose = jn_relative(&unscaled, &pose);
    }
    jn_decal_request request = {*desc, pose, jn_time(scene), scene->sim.switches};
    jn_log_effect(scene, &jn_decal_effect, NULL, &request, sizeof request);
}

void jn_leave_trail_with(jn_scene *scene, jn_object object, const jn_trail_desc *desc) {
    if (!jn_begin_object_read(scene, "jn_leave_trail", object) ||
        !jn_check_defaults(scene, desc->defaults_, "jn_trail_defaults") ||
        !jn_check_range(scene, "width", desc->width, JN_MIN_SIZE, JN_MAX_SIZE) ||
        !jn_check_range(scene, "growth", desc->growth, 0, 1000) ||
        !jn_check_range(scene, "lifetime", desc->lifetime, 0.001f, 1000) ||
        !jn_check_range(scene, "softness", desc->softness, 0, 1) ||
        !check_paint(scene, desc->image, desc->color, desc->opacity, desc->glow)) {
        return;
    }
    jn_trail_request request = {*desc, object, scene->sim.switches};
    jn_log_effect(scene, &jn_trail_effect, NULL, &request, sizeof request);
}
