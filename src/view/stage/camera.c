/// Places a camera, with the rig that follows a target.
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
    if (!jn_physics_world_of(&scene->sim) || camera->orthographic || query.distance < JN_MIN_SIZE ||
        !scene->host.physics->cast(jn_physics_world_of(&scene->sim), &query, &hit)) {
        return 1;
    }
    return hit.distance / query.distance;
}

/// The point to swing about: the goal, or short of it if a wall is between it and the target.
static jn_vec3 clear_pivot(const jn_scene *scene, const jn_camera *camera, jn_vec3 goal) {
    const float short_of_contact = 0.98f;
    jn_vec3 start = jn_vec3_sub(goal, camera->offset);
    float clear = clear_share(scene, camera, start, goal);
    return clear < 1 ? jn_vec3_lerp(start, goal, clear * short_of_contact) : goal;
}

static void follow(jn_scene *scene, const jn_camera *camera, jn_quat rotation, jn_camera_rig *rig) {
    float seconds = jn_stage_of(scene)->seconds;
    const jn_object_data *target = jn_living(&scene->sim, camera->target);
    jn_vec3 goal = rig->goal; // A target that is gone leaves the camera where it was.
    if (target) {
        goal = jn_vec3_add(jn_blended_transform(scene, target).position, camera->offset);
        if (!jn_same(rig->target, target->handle) || rig->placements != target->placements) {
            rig->target = target->handle;
            rig->placements = target->placements;
            rig->goal = rig->focus = goal;
            rig->reach = 1;
        }
    }
    rig->focus.x = smooth_towards(rig->focus.x, rig->goal.x, goal.x, camera->lag.x, seconds);
    rig->focus.y = smooth_towards(rig->focus.y, rig->goal.y, goal.y, camera->lag.y, seconds);
    rig->focus.z = smooth_towards(rig->focus.z, rig->goal.z, goal.z, camera->lag.z, seconds);
    rig->goal = goal;

    jn_vec3 back = jn_quat_rotate(rotation, (jn_vec3){0, 0, camera->distance});
    jn_vec3 eye = jn_vec3_add(rig->focus, back);
    jn_vec3 pivot = clear_pivot(scene, camera, goal);
    float clear = clear_share(scene, camera, pivot, eye);
    rig->reach = jn_min(clear, smooth_towards(rig->reach, clear, clear, recovery_lag, seconds));
    rig->eye = jn_vec3_lerp(pivot, eye, rig->reach);
}

/// NULL if memory runs out. A rig that the last frame did not use is free for another camera.
static jn_camera_rig *rig_of(jn_scene *scene, const jn_row *row) {
    jn_stage *stage = jn_stage_of(scene);
    if (row == jn_main_camera(&scene->sim) || !row) return &stage->rig;
    jn_camera_rig *found = NULL;
    for (uint32_t i = 0; i < stage->other_rigs.count; i++) {
        jn_camera_rig *rig = &stage->other_rigs.items[i];
        if (rig->frame + 1 < stage->frame_number) {
            found = rig;
        } else if (jn_same(rig->camera, row->owner)) {
            return rig;
        }
    }
    if (!found && !JN_RESIZE(&stage->other_rigs, stage->other_rigs.count + 1)) return NULL;
    if (!found) found = &stage->other_rigs.items[stage->other_rigs.count - 1];
    *found = (jn_camera_rig){.camera = row->owner};
    return found;
}

static void place(jn_scene *scene, const jn_row *row, jn_shot *shot) {
    const jn_camera *fields = &shot->fields;
    jn_render_camera *camera = &shot->camera;
    jn_appearance look = jn_appearance_of(scene, jn_living(&scene->sim, row->owner));
    camera->position = look.transform.position;
    camera->rotation = look.transform.rotation;
    if (!fields->target.id || !shot->rig) return;
    camera->rotation = jn_quat_euler(fields->yaw, fields->pitch, 0);
    // A frame may ask for a camera several times, but moves it once.
    if (shot->rig->frame != jn_stage_of(scene)->frame_number)
        follow(scene, fields, camera->rotation, shot->rig);
    camera->position = shot->rig->eye;
    if (!look.style) return;
    camera->position = jn_vec3_add(camera->position, look.style->offset);
    camera->rotation = jn_quat_mul(camera->rotation, look.style->rotation);
}

static void set_lens(const jn_scene *scene, jn_shot *shot) {
    const jn_frame *frame = &jn_stage_of(scene)->frame;
    const jn_camera *fields = &shot->fields;
    const jn_viewport *viewport = shot->viewport;
    float width = (float)(shot->target ? shot->target->width : frame->width);
    float height = (float)(shot->target ? shot->target->height : frame->height);
    float aspect = jn_max(width * (viewport->to.x - viewport->from.x), 1) /
                   jn_max(height * (viewport->to.y - viewport->from.y), 1);
    float half = fields->orthographic ? fields->view_size / 2 : jn_tan(fields->fov / 2);
    shot->camera.half_view =
        aspect >= 1 ? (jn_vec2){half * aspect, half} : (jn_vec2){half, half / aspect};
    shot->camera.orthographic = fields->orthographic;
    shot->camera.near_clip = fields->near_clip;
    shot->camera.far_clip = fields->far_clip;
}

jn_shot jn_take_shot(jn_scene *scene, const jn_row *row, const jn_pane *pane) {
    static const jn_viewport whole = {.to = {1, 1}};
    const jn_viewport *viewport = row ? jn_viewport_of(&scene->sim, row->owner) : NULL;
    if (pane) viewport = &pane->viewport;
    jn_shot shot = {
        .camera = {.position = {0, 5, 12}, .rotation = jn_quat_facing((jn_vec3){0, -4, -12})},
        .viewport = viewport ? viewport : &whole,
        .fields = {JN_DEFAULTS(jn_camera)},
        .rig = rig_of(scene, row),
    };
    shot.target = jn_image_of(&scene->sim, shot.viewport->texture);
    if (row) {
        shot.fields = blended_fields(scene, jn_row_data(row));
        place(scene, row, &shot);
    }
    if (shot.rig) shot.rig->frame = jn_stage_of(scene)->frame_number;
    set_lens(scene, &shot);
    return shot;
}

void jn_cut_cameras(jn_stage *stage) {
    stage->rig = (jn_camera_rig){0};
    stage->other_rigs.count = 0;
}
