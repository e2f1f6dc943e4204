/// Places the frame's camera, with the rig that follows a target.
#include "sim/looks/camera.h"
#include "sim/physics/world.h"
#include "view/stage/stage.h"

/// The radius of the sphere that the camera sweeps against walls.
static const float lens_radius = 0.25f;
/// The seconds that the camera takes to back away again once a wall has gone.
static const float recovery_lag = 0.35f;

static jn_camera blended_fields(const jn_scene *scene, const jn_camera_state *camera) {
    jn_camera now = camera->fields;
    const jn_camera *then = &camera->previous;
    float blend = jn_stage_of(scene)->blend;
    if (camera->changed_tick != scene->sim.tick || !jn_same(now.target, then->target)) return now;
    now.yaw = then->yaw + jn_wrap_angle(now.yaw - then->yaw) * blend;
    now.pitch = jn_lerp(then->pitch, now.pitch, blend);
    now.distance = jn_lerp(then->distance, now.distance, blend);
    now.offset = jn_vec3_lerp(then->offset, now.offset, blend);
    now.fov = jn_lerp(then->fov, now.fov, blend);
    now.view_size = jn_lerp(then->view_size, now.view_size, blend);
    return now;
}

/// Smooths towards a goal that moved steadily during the frame. This is the exact solution, so the
/// distance by which it trails does not depend on the frame rate.
static float smooth_towards(float value, float old_goal, float goal, float lag, float seconds) {
    if (lag <= 0) return goal;
    if (seconds < 1e-5f) return value + goal - old_goal;
    float behind = (goal - old_goal) / seconds * lag;
    return goal - behind + (value - old_goal + behind) * jn_exp(-seconds / lag);
}

/// The share of the way from `goal` to `eye` that is clear of walls.
static float clear_share(const jn_scene *scene, const jn_camera *camera, jn_vec3 goal,
                         jn_vec3 eye) {
    jn_physics_query query = {
        .shape = {.kind = JN_PHYSICS_SPHERE, .radius = lens_radius},
        .pose = {goal, JN_IDENTITY},
        .direction = jn_vec3_normalize(jn_vec3_sub(eye, goal)),
        .distance = jn_vec3_distance(eye, goal),
        .ignore = {camera->target},
        .mask = camera->blockers,
        .skip_dynamic = true,
        .skip_leaving = true,
    };
    jn_physics_hit hit;
    if (!jn_physics_world_of(&scene->sim) || camera->orthographic || query.distance < lens_radius ||
        !scene->host.physics->cast(jn_physics_world_of(&scene->sim), &query, &hit)) {
        return 1;
    }
    return hit.distance / query.distance;
}

static void follow(jn_scene *scene, const jn_camera *camera, jn_render_camera *view) {
    jn_camera_rig *rig = &jn_stage_of(scene)->rig;
    float seconds = jn_stage_of(scene)->seconds;
    const jn_object_data *target = jn_living(&scene->sim, camera->target);
    jn_vec3 goal = rig->goal; // A target that is gone leaves the camera where it was.
    if (target) {
        goal = jn_vec3_add(jn_blended_transform(scene, target).position, camera->offset);
        if (!jn_same(rig->target, target->handle) || rig->placements != target->placements) {
            *rig = (jn_camera_rig){target->handle, target->placements, goal, goal, 1};
        }
    }
    rig->focus.x = smooth_towards(rig->focus.x, rig->goal.x, goal.x, camera->lag.x, seconds);
    rig->focus.y = smooth_towards(rig->focus.y, rig->goal.y, goal.y, camera->lag.y, seconds);
    rig->focus.z = smooth_towards(rig->focus.z, rig->goal.z, goal.z, camera->lag.z, seconds);
    rig->goal = goal;

    view->rotation = jn_quat_euler(camera->yaw, camera->pitch, 0);
    jn_vec3 back = jn_quat_rotate(view->rotation, (jn_vec3){0, 0, camera->distance});
    jn_vec3 eye = jn_vec3_add(rig->focus, back);
    float clear = clear_share(scene, camera, goal, eye);
    rig->reach = jn_min(clear, smooth_towards(rig->reach, clear, clear, recovery_lag, seconds));
    view->position = jn_vec3_lerp(goal, eye, rig->reach);
}

/// How far ahead the camera's view meets the ground plane, which is where the action tends to be.
static float distance_to_ground(const jn_render_camera *view) {
    float descent = -jn_quat_rotate(view->rotation, (jn_vec3){0, 0, -1}).y;
    return descent > 0.2f ? jn_clamp(view->position.y / descent, 6, 400) : 10;
}

void jn_place_camera(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    jn_render_camera *view = &stage->frame.camera;
    const jn_row *row = jn_current_camera(&scene->sim);
    jn_camera camera = {JN_DEFAULTS(jn_camera)};
    view->position = (jn_vec3){0, 5, 12};
    view->rotation = jn_quat_facing((jn_vec3){0, -4, -12});
    if (row) {
        camera = blended_fields(scene, jn_row_data(row));
        jn_appearance look = jn_appearance_of(scene, jn_living(&scene->sim, row->owner));
        view->position = look.transform.position;
        view->rotation = look.transform.rotation;
        if (camera.target.id) follow(scene, &camera, view);
        if (camera.target.id && look.style) {
            view->position = jn_vec3_add(view->position, look.style->offset);
            view->rotation = jn_quat_mul(view->rotation, look.style->rotation);
        }
    }
    stage->focus_distance = camera.target.id ? camera.distance : distance_to_ground(view);

    float half = camera.orthographic ? camera.view_size / 2 : jn_tan(camera.fov / 2);
    float aspect = (float)stage->frame.width / (float)stage->frame.height;
    view->half_view = aspect >= 1 ? (jn_vec2){half * aspect, half} : (jn_vec2){half, half / aspect};
    view->orthographic = camera.orthographic;
    view->near_clip = camera.near_clip;
    view->far_clip = camera.far_clip;
}

jn_ray jn_ray_through(const jn_scene *scene, jn_vec2 point) {
    const jn_render_camera *view = &jn_stage_of(scene)->frame.camera;
    jn_vec3 across = {(2 * point.x - 1) * view->half_view.x, (1 - 2 * point.y) * view->half_view.y,
                      0};
    jn_vec3 ahead = jn_quat_rotate(view->rotation, (jn_vec3){0, 0, -1});
    across = jn_quat_rotate(view->rotation, across);
    if (view->orthographic) return (jn_ray){jn_vec3_add(view->position, across), ahead};
    return (jn_ray){view->position, jn_vec3_normalize(jn_vec3_add(ahead, across))};
}
