/// The stage: what is kept from frame to frame, and the packet of the frame that is being made.
#ifndef JN_VIEW_STAGE_H
#define JN_VIEW_STAGE_H

#include "sim/shapes/shapes.h"
#include "view/presentation/presentation.h"
#include "view/stage/world.h"

/// Says whose view is at an index of `jn_view_store.views`.
typedef struct jn_view_owner {
    uint32_t index; ///< One more than that index; 0 for none.
    uint32_t id;
    uint32_t serial;
} jn_view_owner;

/// The `jn_view` structs of one type of component.
typedef struct jn_view_store {
    const jn_component *component;
    size_t size;
    JN_ARRAY(jn_view_owner) owners; ///< By slot.
    jn_array views;
} jn_view_store;

typedef struct jn_styled {
    uint32_t frame; ///< The style holds in this frame only.
    jn_style style;
} jn_styled;

/// What a camera remembers from frame to frame. All zeroes is a new one.
typedef struct jn_camera_rig {
    jn_object
        camera;     ///< None for the main camera's, which any camera that becomes that takes over.
    uint32_t frame; ///< The last that used it.
    jn_depth_range shadows;

    jn_object target; ///< None makes the next frame cut.
    uint32_t placements;
    jn_vec3 goal;
    jn_vec3 focus;
    float reach; ///< The share of the camera's distance that is clear of walls.
    jn_vec3 eye;
} jn_camera_rig;

/// A part of the screen that shows a seat's camera in place of the main one.
typedef struct jn_pane {
    const jn_row *camera; ///< NULL for the one that a scene has by default.
    jn_viewport viewport;
    jn_render_camera placed; ///< Where the camera was, once the frame is made.
} jn_pane;

/// From shares of the picture to shares of the pane.
static inline jn_vec2 jn_within_pane(const jn_pane *pane, jn_vec2 point) {
    jn_vec2 from = pane->viewport.from;
    jn_vec2 to = pane->viewport.to;
    return (jn_vec2){(point.x - from.x) / (to.x - from.x), (point.y - from.y) / (to.y - from.y)};
}

typedef struct jn_stage {
    jn_frame frame;
    uint32_t frame_number;
    float seconds;
    float blend; ///< How far the frame is from the tick before last to the last.

    // The simulation's counts when the stage last looked.
    uint32_t switches;
    uint32_t restores;
    uint32_t rollbacks;

    const jn_pool *pool; ///< Of the component whose `present` is running, as is `row`.
    const jn_row *row;
    JN_ARRAY(jn_view_store) view_stores;
    JN_ARRAY(jn_array) scratch; ///< Blocks that are reused in every frame.
    uint32_t scratch_block;

    JN_ARRAY(jn_styled) styles; ///< By slot.
    jn_camera_rig rig;
    JN_ARRAY(jn_camera_rig) other_rigs;
    jn_render_camera listener; ///< Of the last frame's first view on the screen.
    /// For tools: while this is set, a frame has only this one view.
    const jn_render_camera *free_camera;

    // Only in a game of several players.
    jn_pane *panes; ///< The mouse's player has the first. With none, the main camera is shown.
    uint32_t pane_count;
    const jn_pane *drawn_pane; ///< While `draw_seat` runs.
    /// While any object is easing to a corrected pose: where this one is shown.
    jn_transform (*ease)(const jn_scene *scene, const jn_object_data *object);

    jn_world_stage world;
} jn_stage;

/// Notices what has happened to the simulation. After a switch or a restore, it forgets the views,
/// particles and camera smoothing; after a rollback, it keeps them.
void jn_sync_stage(jn_scene *scene);
/// Empties the packet. `blend` and `seconds` must be set.
void jn_begin_stage_frame(jn_scene *scene, int width, int height);
void jn_free_stage(jn_stage *stage);
void jn_free_views(jn_stage *stage);

/// Memory that lasts until the end of the frame; NULL on failure.
void *jn_scratch(jn_stage *stage, size_t size);

/// As `jn_quat_slerp`, but quick for the small turns that a tick mostly makes.
static inline jn_quat jn_blend_rotations(jn_quat from, jn_quat to, float part) {
    if (jn_quat_equal(from, to)) return to;
    float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    if (cosine < 0.999f) return jn_quat_slerp(from, to, part);
    // So near to unit length, one step of Newton's method normalises it.
    float stretch = 1 + part * (1 - part) * (1 - cosine);
    float keep = (1 - part) * stretch;
    float take = part * stretch;
    return (jn_quat){from.x * keep + to.x * take, from.y * keep + to.y * take,
                     from.z * keep + to.z * take, from.w * keep + to.w * take};
}

/// Whether this frame shows the object between its last two poses.
static inline bool jn_is_interpolated(const jn_scene *scene, const jn_object_data *object) {
    uint32_t tick = scene->sim.tick;
    return object->moved_tick == tick && object->placed_tick != tick &&
           jn_stage_of(scene)->blend < 1;
}

/// Between the object's last two poses, as far as this frame is.
jn_transform jn_interpolated_transform(const jn_scene *scene, const jn_object_data *object);
/// Where this frame shows an object, without styles.
jn_transform jn_blended_transform(const jn_scene *scene, const jn_object_data *object);

typedef struct jn_appearance {
    jn_transform transform;
    float opacity;
    const jn_style *style; ///< The object's own, or NULL.
    bool restyled;         ///< The object or an ancestor has a style.
} jn_appearance;
/// As `jn_blended_transform`, with the object's style and its ancestors'.
jn_appearance jn_appearance_of(const jn_scene *scene, const jn_object_data *object);
/// Places an instance that has its material, and restyles it.
static inline void jn_apply_appearance(jn_render_instance *instance, const jn_appearance *look) {
    instance->position = look->transform.position;
    instance->rotation = look->transform.rotation;
    instance->scale = look->transform.scale;
    instance->opacity *= look->opacity;
    if (!look->style) return;
    instance->color = jn_color_lerp(instance->color, look->style->tint, look->style->tint_amount);
    instance->glow += look->style->glow;
}
jn_vec3 jn_styled_custom(jn_vec3 custom, const jn_appearance *look);

/// Fills in the packet's sun and sky, and lists the lamps.
void jn_place_lights(jn_scene *scene);

// camera.c

/// A camera as this frame has it.
typedef struct jn_shot {
    jn_render_camera camera;
    const jn_viewport *viewport; ///< Fills the screen, if the object has none.
    const jn_image *target;      ///< NULL for the screen.
    jn_camera fields;
    jn_camera_rig *rig; ///< Lasts until the next shot. NULL if memory has run out.
} jn_shot;

/// `row` is a Camera's, or NULL for the one that a scene has by default. `pane` may be NULL.
jn_shot jn_take_shot(jn_scene *scene, const jn_row *row, const jn_pane *pane);
/// Makes every camera jump to its place, and fit its shadows anew.
void jn_cut_cameras(jn_stage *stage);

// viewports.c

/// The `data` of a render texture's asset.
typedef struct jn_render_target {
    jn_image image;
    const jn_render_technique *technique;
    /// Whether the HUD, or a view that has been listed, shows the image.
    bool (*is_shown)(const jn_stage *stage, const jn_image *image);
} jn_render_target;

/// Lists and fills in the frame's views. False if memory runs out.
bool jn_place_views(jn_scene *scene);

/// Through a point of the last frame, from (0, 0) at the top left to (1, 1).
jn_ray jn_ray_through(const jn_scene *scene, jn_vec2 point);

enum { JN_HUD_UNITS = 720 };

/// The pixels in one unit of the HUD.
static inline float jn_hud_scale(const jn_stage *stage) {
    return jn_min((float)stage->frame.width, (float)stage->frame.height) / JN_HUD_UNITS;
}

#endif
