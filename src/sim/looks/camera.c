/// The Camera component, whose yaw steers movement, and the Viewport component.
#include "sim/looks/camera.h"

#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"

JN_DESCRIBE_BUILT_IN(jn_camera, "Camera", (float, fov), (bool, orthographic), (float, view_size),
                     (float, near_clip), (float, far_clip), (int32_t, priority),
                     (jn_object, target), (jn_vec3, offset), (float, distance), (float, yaw),
                     (float, pitch), (jn_vec3, lag), (uint32_t, blockers), (uint32_t, view_layers));
JN_DESCRIBE_BUILT_IN(jn_viewport, "Viewport", (jn_vec2, from), (jn_vec2, to), (jn_asset, texture),
                     (bool, transparent), (bool, hidden));

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    (void)object;
    const jn_camera *camera = value;
    return jn_check_range(scene, "fov", camera->fov, 0.001f, 3.1f) &&
           jn_check_range(scene, "view_size", camera->view_size, JN_MIN_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "near_clip", camera->near_clip, JN_MIN_SIZE, JN_MAX_SIZE) &&
           jn_check_range(scene, "far_clip", camera->far_clip, camera->near_clip * 1.01f, 1e7f) &&
           jn_check_vec3(scene, "offset", camera->offset, JN_MAX_SIZE) &&
           jn_check_range(scene, "distance", camera->distance, 0, JN_MAX_SIZE) &&
           jn_check_range(scene, "yaw", camera->yaw, -1e6f, 1e6f) &&
           jn_check_range(scene, "pitch", camera->pitch, -JN_PI, JN_PI) &&
           jn_check_range(scene, "lag.x", camera->lag.x, 0, 60) &&
           jn_check_range(scene, "lag.y", camera->lag.y, 0, 60) &&
           jn_check_range(scene, "lag.z", camera->lag.z, 0, 60);
}

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    (void)object;
    jn_camera_state *camera = data;
    if (before && camera->changed_tick == scene->sim.tick) return;
    camera->previous = before ? *(const jn_camera *)before : camera->fields;
    camera->changed_tick = scene->sim.tick;
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(jn_camera_state),
        .looks = "fov orthographic view_size near_clip far_clip offset distance lag blockers "
                 "view_layers",
        .check = check,
        .changed = changed,
    };
    desc->type = JN_TYPE(jn_camera);
    desc->built_in_ = &built_in;
}

const jn_component jn_camera_component = {describe};

static bool check_viewport(jn_scene *scene, jn_object_data *object, const void *value) {
    const jn_viewport *viewport = value;
    if (!jn_require(scene, object, &jn_camera_component) ||
        !jn_check_range(scene, "from.x", viewport->from.x, 0, 1) ||
        !jn_check_range(scene, "from.y", viewport->from.y, 0, 1) ||
        !jn_check_range(scene, "to.x", viewport->to.x, viewport->from.x, 1) ||
        !jn_check_range(scene, "to.y", viewport->to.y, viewport->from.y, 1) ||
        !jn_check_asset(scene, "texture", viewport->texture, JN_IMAGE_ASSET)) {
        return false;
    }
    const jn_asset_data *texture = jn_find_asset(&scene->sim, viewport->texture);
    if (!texture || texture->is_render_texture) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "texture must come from jn_render_texture");
}

static void describe_viewport(jn_component_desc *desc) {
    static const jn_built_in built_in = {.looks = "*", .check = check_viewport};
    desc->type = JN_TYPE(jn_viewport);
    desc->built_in_ = &built_in;
}

const jn_component jn_viewport_component = {describe_viewport};

const jn_viewport *jn_viewport_of(const jn_sim *sim, jn_object camera) {
    const jn_pool *pool = jn_pool_of(sim, &jn_viewport_component);
    const jn_row *row = jn_row_of(pool, jn_slot_in(camera.slot_));
    return row && !row->ending ? jn_row_data(row) : NULL;
}

static bool is_a_seats(const jn_sim *sim, jn_object camera) {
    for (uint32_t i = 0; i < sim->seats.count; i++) {
        if (jn_same(sim->seats.items[i].camera, camera)) return true;
    }
    return false;
}

const jn_row *jn_seat_camera(const jn_sim *sim, uint32_t seat) {
    if (seat >= sim->seats.count || !jn_living(sim, sim->seats.items[seat].camera)) return NULL;
    const jn_pool *pool = jn_pool_of(sim, &jn_camera_component);
    const jn_row *row = jn_row_of(pool, jn_slot_in(sim->seats.items[seat].camera.slot_));
    return row && !row->ending ? row : NULL;
}

void jn_set_camera_of(jn_scene *scene, int seat, jn_object camera) {
    if (!jn_begin_change(scene, "jn_set_camera_of") || !jn_check_seat(scene, seat)) return;
    if (scene->seat_count == 1) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "give JN_GAME the option .players, with 2 or more");
        return;
    }
    if (camera.id) {
        jn_object_data *object = jn_begin_object_change(scene, "jn_set_camera_of", camera);
        if (!object || !jn_require(scene, object, &jn_camera_component)) return;
    }
    scene->sim.seats.items[seat].camera = camera;
}

const jn_row *jn_main_camera(const jn_sim *sim) {
    const jn_pool *pool = jn_pool_of(sim, &jn_camera_component);
    const jn_row *best = NULL;
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (row->ending || jn_viewport_of(sim, row->owner) || is_a_seats(sim, row->owner)) continue;
        const jn_camera *camera = jn_row_data(row);
        if (!best || camera->priority >= ((const jn_camera *)jn_row_data(best))->priority)
            best = row;
    }
    return best;
}

static jn_vec3 steer(jn_scene *scene, int seat, float right, float forward) {
    if (!jn_check_seat(scene, seat) || !jn_check_range(scene, "right", right, -1e6f, 1e6f) ||
        !jn_check_range(scene, "forward", forward, -1e6f, 1e6f)) {
        return (jn_vec3){0, 0, 0};
    }
    jn_vec3 stick = {right, 0, -forward};
    if (jn_vec3_length(stick) > 1) stick = jn_vec3_normalize(stick);
    const jn_row *row = jn_seat_camera(&scene->sim, (uint32_t)seat);
    if (!row) row = jn_main_camera(&scene->sim);
    if (!row) return stick;

    const jn_camera *camera = jn_row_data(row);
    float yaw = camera->yaw;
    if (camera->target.id == 0) {
        // The camera's right stays level even when it looks straight down.
        jn_quat rotation = jn_living(&scene->sim, row->owner)->world.rotation;
        jn_vec3 side = jn_quat_rotate(rotation, (jn_vec3){1, 0, 0});
        yaw = jn_atan2(-side.z, side.x);
    }
    return jn_quat_rotate(jn_quat_euler(yaw, 0, 0), stick);
}

jn_vec3 jn_steer(jn_scene *scene, float right, float forward) {
    jn_begin_call(scene, "jn_steer");
    return steer(scene, 0, right, forward);
}

jn_vec3 jn_steer_by(jn_scene *scene, int seat, float right, float forward) {
    jn_begin_call(scene, "jn_steer_by");
    return steer(scene, seat, right, forward);
}
