/// Lists a frame's views: the main camera's, and one for each Viewport whose picture can be seen.
#include "sim/looks/camera.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

/// The cameras that have a Viewport, in rising order of priority.
typedef struct Cameras {
    const jn_row *rows[JN_MAX_VIEWS];
    uint32_t count;
    bool has_backdrop; ///< One of them draws a sky on the screen.
} Cameras;

static int32_t priority_of(const jn_row *row) {
    return ((const jn_camera *)jn_row_data(row))->priority;
}

static Cameras list_cameras(jn_scene *scene) {
    Cameras cameras = {0};
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_camera_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        const jn_viewport *viewport = row->ending ? NULL : jn_viewport_of(&scene->sim, row->owner);
        if (!viewport || viewport->hidden) continue;
        if (cameras.count == JN_MAX_VIEWS) {
            jn_fail(scene, JN_ERR_LIMIT, "a frame may show %d viewports; hide some", JN_MAX_VIEWS);
            break;
        }
        uint32_t place = cameras.count++;
        for (; place > 0 && priority_of(cameras.rows[place - 1]) > priority_of(row); place--)
            cameras.rows[place] = cameras.rows[place - 1];
        cameras.rows[place] = row;
        cameras.has_backdrop |= !viewport->texture.id && !viewport->transparent;
    }
    return cameras;
}

static bool add_view(jn_scene *scene, const jn_row *row, const jn_pane *pane, uint32_t index) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_shot shot = jn_take_shot(scene, row, pane);
    uint32_t layers = jn_view_layers(shot.fields.view_layers);
    const jn_render_camera *free_camera = jn_stage_of(scene)->free_camera;
    jn_render_view view = {
        .camera = free_camera ? *free_camera : shot.camera,
        .target = shot.target,
        .from = shot.viewport->from,
        .to = shot.viewport->to,
        .has_sky = !shot.viewport->transparent,
        .has_lines = layers & 1,
    };
    if (!shot.rig || !jn_gather_view(scene, &view, layers, &shot.rig->shadows) ||
        !JN_MAKE_ROOM(&world->views)) {
        return false;
    }
    jn_render_view *gap = &world->views.items[index];
    memmove(gap + 1, gap, (world->views.count++ - index) * sizeof *gap);
    *gap = view;
    return true;
}

static const jn_image *target_of(const jn_sim *sim, const jn_row *row) {
    return jn_image_of(sim, jn_viewport_of(sim, row->owner)->texture);
}

/// Adds the views of one target, from that index on, and takes their cameras off the list.
static bool add_views_of(jn_scene *scene, Cameras *cameras, const jn_image *target,
                         uint32_t index) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cameras->count; i++) {
        const jn_row *row = cameras->rows[i];
        if (target_of(&scene->sim, row) != target) {
            cameras->rows[kept++] = row;
        } else if (!add_view(scene, row, NULL, index++)) {
            return false;
        }
    }
    cameras->count = kept;
    return true;
}

static bool add_main_views(jn_scene *scene, bool has_backdrop) {
    jn_stage *stage = jn_stage_of(scene);
    for (uint32_t i = 0; i < stage->pane_count; i++) {
        jn_pane *pane = &stage->panes[i];
        if (!add_view(scene, pane->camera, pane, i)) return false;
        pane->placed = stage->world.views.items[i].camera;
    }
    const jn_row *main_camera = jn_main_camera(&scene->sim);
    if (stage->pane_count > 0 || (!main_camera && has_backdrop)) return true;
    return add_view(scene, main_camera, NULL, 0);
}

bool jn_place_views(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    if (stage->free_camera) return add_view(scene, NULL, NULL, 0);
    Cameras cameras = list_cameras(scene);
    if (!add_main_views(scene, cameras.has_backdrop)) return false;
    if (!add_views_of(scene, &cameras, NULL, stage->world.views.count)) return false;
    stage->listener = stage->world.views.items[0].camera;

    // A texture's views go before those that show it, and may show further textures.
    for (uint32_t i = 0; i < cameras.count;) {
        const jn_render_target *target = (const void *)target_of(&scene->sim, cameras.rows[i++]);
        if (!target->is_shown(stage, &target->image)) continue;
        stage->frame.techniques.textures = target->technique;
        if (!add_views_of(scene, &cameras, &target->image, 0)) return false;
        i = 0;
    }
    return true;
}

static bool holds(const jn_render_view *view, jn_vec2 point) {
    return !view->target && view->has_sky && point.x >= view->from.x && point.x < view->to.x &&
           point.y >= view->from.y && point.y < view->to.y;
}

jn_ray jn_ray_through(const jn_scene *scene, jn_vec2 point) {
    const jn_stage *stage = jn_stage_of(scene);
    const jn_render_camera *camera = &stage->listener;
    for (uint32_t i = stage->frame.view_count; i-- > 0;) {
        const jn_render_view *view = &stage->frame.views[i];
        // On a split screen the ray is from the mouse's own pane, even beyond its edges.
        bool is_own = !view->target && (i == 0 || view[-1].target);
        if (stage->pane_count > 1 ? !is_own : !holds(view, point)) continue;
        camera = &view->camera;
        point = (jn_vec2){(point.x - view->from.x) / (view->to.x - view->from.x),
                          (point.y - view->from.y) / (view->to.y - view->from.y)};
        break;
    }
    jn_vec3 across = {(2 * point.x - 1) * camera->half_view.x,
                      (1 - 2 * point.y) * camera->half_view.y, 0};
    jn_vec3 ahead = jn_quat_rotate(camera->rotation, (jn_vec3){0, 0, -1});
    across = jn_quat_rotate(camera->rotation, across);
    if (camera->orthographic) return (jn_ray){jn_vec3_add(camera->position, across), ahead};
    return (jn_ray){camera->position, jn_vec3_normalize(jn_vec3_add(ahead, across))};
}
