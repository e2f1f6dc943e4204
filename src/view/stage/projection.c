/// What `present` may ask of a camera: where it is, and where it shows a point.
#include "sim/looks/camera.h"
#include "sim/physics/world.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

/// A collider this near to a point is what the point lies on, and does not hide it.
static const float SURFACE_MARGIN = 0.02f;

/// The pane that shows the camera, or with no camera the one that stands for the main view; or
/// NULL.
static const jn_pane *find_pane(const jn_stage *stage, const jn_row *camera) {
    const jn_pane *drawn = stage->drawn_pane;
    if (drawn && (!camera || drawn->camera == camera)) return drawn;
    for (uint32_t i = 0; i < stage->pane_count; i++) {
        if (!camera || stage->panes[i].camera == camera) return &stage->panes[i];
    }
    return NULL;
}

static bool find_shot(jn_scene *scene, const char *call, jn_object camera, jn_shot *shot) {
    if (!jn_begin_presenting(scene, call)) return false;
    const jn_row *row = jn_main_camera(&scene->sim);
    if (camera.id) {
        const jn_object_data *object = jn_begin_object_read(scene, call, camera);
        if (!object || !jn_require(scene, object, &jn_camera_component)) return false;
        row = jn_row_of(jn_pool_of(&scene->sim, &jn_camera_component), jn_slot_of(object));
    }
    const jn_pane *pane = find_pane(jn_stage_of(scene), camera.id ? row : NULL);
    *shot = jn_take_shot(scene, pane ? pane->camera : row, pane);
    return true;
}

jn_transform jn_camera_pose(jn_scene *scene, jn_object camera) {
    jn_shot shot = {.camera.rotation = JN_IDENTITY};
    find_shot(scene, "jn_camera_pose", camera, &shot);
    return (jn_transform){shot.camera.position, shot.camera.rotation, {1, 1, 1}};
}

jn_project_desc jn_project_defaults(void) {
    return (jn_project_desc){JN_PROJECT_DEFAULTS};
}

static bool is_hidden(const jn_scene *scene, const jn_shot *shot, const jn_project_desc *desc,
                      float depth) {
    jn_vec3 eye = shot->camera.position;
    if (shot->camera.orthographic) {
        jn_vec3 back = jn_quat_rotate(shot->camera.rotation, (jn_vec3){0, 0, 1});
        eye = jn_vec3_along(desc->point, back, depth);
    }
    jn_physics_query query = {
        .shape = {.kind = JN_PHYSICS_POINT},
        .pose = {eye, JN_IDENTITY},
        .direction = jn_vec3_normalize(jn_vec3_sub(desc->point, eye)),
        .distance = jn_vec3_distance(desc->point, eye) - SURFACE_MARGIN,
        .ignore = {desc->ignore, shot->fields.target},
        .mask = desc->blockers,
        .skip_leaving = true,
    };
    jn_physics_hit hit;
    return jn_physics_world_of(&scene->sim) && query.distance > 0 &&
           scene->host.physics->cast(jn_physics_world_of(&scene->sim), &query, &hit);
}

/// From -1 to 1 across the view, with Y up.
static jn_vec2 place_in_view(const jn_render_camera *camera, jn_vec3 seen) {
    const float just_outside = 1.001f;
    jn_vec2 place = {seen.x / camera->half_view.x, seen.y / camera->half_view.y};
    if (camera->orthographic) return place;
    float reach = jn_max(jn_abs(place.x), jn_abs(place.y));
    if (seen.z >= 0 && reach < JN_MIN_SIZE) return (jn_vec2){0, -just_outside};
    // The limit keeps a point that is level with the camera within what the HUD accepts.
    float divisor = seen.z < 0 ? jn_max(-seen.z, reach / 10) : reach / just_outside;
    return (jn_vec2){place.x / divisor, place.y / divisor};
}

jn_projection jn_project_with(jn_scene *scene, const jn_project_desc *desc) {
    jn_shot shot;
    if (!jn_begin_presenting(scene, "jn_project") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_project_defaults") ||
        !jn_check_vec3(scene, "point", desc->point, JN_MAX_COORDINATE) ||
        !find_shot(scene, "jn_project", desc->camera, &shot)) {
        return (jn_projection){0};
    }
    const jn_render_camera *camera = &shot.camera;
    jn_vec3 seen = jn_quat_rotate(jn_quat_inverse(camera->rotation),
                                  jn_vec3_sub(desc->point, camera->position));
    jn_vec2 place = place_in_view(camera, seen);
    jn_projection result = {.depth = -seen.z};
    result.in_view = result.depth >= camera->near_clip && result.depth <= camera->far_clip &&
                     jn_abs(place.x) <= 1 && jn_abs(place.y) <= 1;
    result.hidden = result.in_view && is_hidden(scene, &shot, desc, result.depth);

    const jn_viewport *viewport = shot.viewport;
    jn_vec2 size = jn_hud_size(scene);
    if (shot.target) size = (jn_vec2){(float)shot.target->width, (float)shot.target->height};
    jn_vec2 share = {jn_lerp(viewport->from.x, viewport->to.x, (1 + place.x) / 2),
                     jn_lerp(viewport->from.y, viewport->to.y, (1 - place.y) / 2)};
    const jn_pane *drawn = jn_stage_of(scene)->drawn_pane;
    if (drawn && !shot.target) share = jn_within_pane(drawn, share);
    result.position = (jn_vec2){(share.x - 0.5f) * size.x, (share.y - 0.5f) * size.y};
    return result;
}
