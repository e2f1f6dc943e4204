/// Presentation: everything between the simulation and a frame's packet. No tick can see any of it.
#ifndef JN_VIEW_STAGE_H
#define JN_VIEW_STAGE_H

#include "sim/shapes/shapes.h"
#include "sim/world/pools.h"
#include "view/hud/hud.h"
#include "view/stage/world.h"

/// A copy of simulation data that `present` was given, to be compared when it returns.
typedef struct jn_loan {
    const void *original;
    const void *copy;
    size_t size;
    const char *type_name;
} jn_loan;

typedef struct jn_styled {
    uint32_t frame; ///< The style holds in this frame only.
    jn_style style;
} jn_styled;

/// What the follow rig remembers from frame to frame.
typedef struct jn_camera_rig {
    jn_object target; ///< None makes the next frame cut.
    uint32_t placements;
    jn_vec3 goal;
    jn_vec3 focus;
    float reach; ///< The share of its distance that walls leave it.
} jn_camera_rig;

typedef struct jn_stage {
    jn_frame frame;
    uint32_t frame_number;
    float seconds;
    float blend; ///< How far the frame is from the tick before last to the last.

    jn_pool *pool; ///< Of the component whose `present` is running, as is `row`.
    uint32_t row;
    JN_ARRAY(jn_loan) loans;
    JN_ARRAY(jn_array) scratch; ///< Blocks that are reused in every frame.
    uint32_t scratch_block;

    JN_ARRAY(jn_styled) styles; ///< By slot.
    jn_camera_rig rig;
    float focus_distance;

    jn_world_stage world;
    jn_hud hud;
} jn_stage;

typedef struct jn_frame_request {
    int width;
    int height;
    float seconds; ///< Since the last frame.
    float blend;
    /// Optional: draws over the game, as a `present` would.
    void (*draw_over)(jn_scene *scene, void *context);
    void *context;
} jn_frame_request;

/// Runs every `present` and makes the packet, which lasts until the scene next changes.
const jn_frame *jn_present(jn_scene *scene, const jn_frame_request *request);
/// Forgets what was shown before, after a switch or a restore.
void jn_reset_stage(jn_stage *stage);
void jn_destroy_stage(jn_stage *stage);
/// Begins a public call that only `present` may make.
bool jn_begin_presenting(jn_scene *scene, const char *call);

/// Outside `present`, just `data`. Inside, a copy, so that a write is caught and harmless; NULL
/// data is then lent as zeroes.
void *jn_lend(jn_scene *scene, void *data, const jn_type *type, uint32_t count);
/// Reports any loan that was written to.
void jn_recall_loans(jn_scene *scene, const char *borrower);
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

/// Whether this frame shows it short of where the last tick left it.
static inline bool jn_is_interpolated(const jn_scene *scene, const jn_object_data *object) {
    uint32_t tick = scene->sim.tick;
    return object->moved_tick == tick && object->placed_tick != tick && scene->stage->blend < 1;
}

/// Where this frame shows an object, without styles.
jn_transform jn_blended_transform(const jn_scene *scene, const jn_object_data *object);

typedef struct jn_appearance {
    jn_transform transform;
    float opacity;
    const jn_style *style; ///< The object's own, or NULL.
    bool restyled;         ///< It or an ancestor has a style.
} jn_appearance;
/// The same, with its style and its ancestors'.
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

/// Each fills in its part of the packet, in this order.
void jn_place_camera(jn_scene *scene);
void jn_place_lights(jn_scene *scene);

/// Through a point of the last frame, from (0, 0) at the top left to (1, 1).
jn_ray jn_ray_through(const jn_scene *scene, jn_vec2 point);

/// The pixels in one unit of the HUD.
float jn_hud_scale(const jn_stage *stage);

#endif
