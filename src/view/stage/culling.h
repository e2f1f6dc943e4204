/// Which things a view sees, and which of the sun's shadow maps they fall into.
#ifndef JN_VIEW_CULLING_H
#define JN_VIEW_CULLING_H

#include "ports/render.h"

/// A camera's frustum.
typedef struct jn_view_volume {
    jn_vec3 eye, right, up, ahead;
    jn_vec2 spread;  ///< How much the half size grows for each metre of depth.
    jn_vec2 opening; ///< The half size at the eye, for an orthographic camera.
    jn_vec2 slant;   ///< Scales a sphere's radius, for the slope of the sides.
    float near_clip, far_clip;
} jn_view_volume;

/// In metres ahead of a camera. It is empty unless `farthest` is the greater.
typedef struct jn_depth_range {
    float nearest;
    float farthest;
} jn_depth_range;

typedef struct jn_culling {
    jn_view_volume view;
    uint32_t layers;
    bool is_spot; ///< The view is a spot light's, which wants only what casts a shadow.

    jn_vec3 sun_right, sun_up;
    jn_vec3 sunlight; ///< The way that it travels.
    uint32_t cascade_count;
    struct jn_cascade_square {
        float x, y; ///< Of its middle, along `sun_right` and `sun_up`.
        float half_width;
    } cascades[JN_RENDER_MAX_CASCADES];
    float shadow_margin; ///< How far a shadow's blur may reach.
    float shadow_depth;  ///< Nothing farther ahead than this shows a shadow.

    jn_depth_range seen; ///< Of all that has been seen so far.
} jn_culling;

enum { JN_NO_CASCADE = JN_RENDER_MAX_CASCADES };

typedef struct jn_visibility {
    bool seen;
    uint8_t cascade; ///< The first that it casts a shadow in; it is drawn into the later ones too.
    jn_vec3 center;
    float radius;
} jn_visibility;

jn_view_volume jn_view_volume_of(const jn_render_camera *camera);

static inline uint32_t jn_view_layers(uint32_t layers) {
    return layers ? layers : 1;
}

static inline bool jn_shows_layers(const jn_culling *culling, uint32_t layers) {
    return (culling->layers & jn_view_layers(layers)) != 0;
}

/// Whether any of a sphere is in view.
static inline bool jn_in_view(const jn_view_volume *view, jn_vec3 center, float radius) {
    jn_vec3 offset = jn_vec3_sub(center, view->eye);
    float depth = jn_vec3_dot(offset, view->ahead);
    float across = jn_abs(jn_vec3_dot(offset, view->right)) - view->spread.x * depth;
    float above = jn_abs(jn_vec3_dot(offset, view->up)) - view->spread.y * depth;
    return depth + radius >= view->near_clip && depth - radius <= view->far_clip &&
           across <= view->opening.x + radius * view->slant.x &&
           above <= view->opening.y + radius * view->slant.y;
}

jn_visibility jn_visibility_of(const jn_culling *culling, jn_vec3 center, float radius,
                               bool casts_shadow);
/// Slower and tighter, for things of many triangles. `half` is along the box's own axes.
jn_visibility jn_visibility_of_box(const jn_culling *culling, jn_vec3 center, jn_quat rotation,
                                   jn_vec3 half, bool casts_shadow);

static inline bool jn_is_culled(jn_visibility visibility) {
    return !visibility.seen && visibility.cascade == JN_NO_CASCADE;
}

/// Widens `seen` by a box that is in view. `half` is its half size along its own axes.
void jn_note_seen(jn_culling *culling, jn_visibility visibility, jn_quat rotation, jn_vec3 half);

// cascades.c

/// Fits the view's cascades around that part of it, and tells `culling` of them.
void jn_fit_cascades(jn_culling *culling, jn_render_view *view, jn_quat sun, jn_depth_range range);
/// The range that shadows should cover, given what was seen. It is `current` while that will do,
/// since each change makes the edges of shadows jump.
jn_depth_range jn_shadow_range(const jn_culling *culling, jn_depth_range current);

#endif
