/// The Camera and Viewport components. A scene without a camera is seen from (0, 5, 12), looking at
/// (0, 1, 0).
#ifndef JOUNCE_CAMERA_H
#define JOUNCE_CAMERA_H

#include <jounce/object.h>

/// Looks along its object's -Z; or, given a `target`, follows that and ignores its Transform.
typedef struct jn_camera {
    float fov; ///< The angle from the bottom of the picture to the top, or across a tall one.
    bool orthographic;
    float view_size; ///< In metres, where `fov` would apply, for an orthographic camera.
    float near_clip;
    float far_clip;
    int32_t priority; ///< The highest is the main camera; of equals, the newest.

    jn_object target;
    jn_vec3 offset; ///< From the target to the point looked at.
    float distance;
    float yaw;         ///< At 0 it looks along -Z; positive turns left.
    float pitch;       ///< Negative looks down.
    jn_vec3 lag;       ///< The seconds by which it trails the target, on each world axis.
    uint32_t blockers; ///< The collider layers that it moves in front of, to keep its view.
    /// It shows what shares a bit with this. Here and in all `view_layers`, 0 counts as 1.
    uint32_t view_layers;
} jn_camera;
#define JN_DEFAULTS_jn_camera                                                                 \
    JN_DEFAULTS_(.fov = JN_DEGREES(50), .view_size = 12, .near_clip = 0.1f, .far_clip = 1000, \
                 .distance = 8, .pitch = JN_DEGREES(-25), .lag = {0.08f, 0.2f, 0.08f},        \
                 .blockers = 1, .view_layers = 1)
JN_BUILT_IN_(jn_camera);

/// A stick's `right` and `forward` as a level direction in the world, as the main camera faces.
/// It is at most 1 long, so diagonals are no faster.
jn_vec3 jn_steer(jn_scene *scene, float right, float forward);

/// Gives its object's Camera a view of its own: for split screen, a minimap, a mirror or a held
/// weapon. Such a camera is never the main one. Views are drawn over the main camera's, in rising
/// order of `priority`.
typedef struct jn_viewport {
    jn_vec2 from; ///< Its corners, from (0, 0) at the picture's top left to (1, 1).
    jn_vec2 to;
    jn_asset texture; ///< From `jn_render_texture`, to draw there and not on the screen.
    bool transparent; ///< It has no sky, so what lies under it shows through.
    bool hidden;
} jn_viewport;
#define JN_DEFAULTS_jn_viewport JN_DEFAULTS_(.to = {1, 1})
JN_BUILT_IN_(jn_viewport);

/// An image for a Viewport to draw into, which can be used wherever a loaded one can. The same
/// name and size give the same image. It is drawn only in frames that show it.
jn_asset jn_render_texture(jn_scene *scene, const char *name, int width, int height);

/// For `present`: where this frame's camera really is, after following, lag, walls and any
/// `jn_restyle` so far. No object means the main camera.
jn_transform jn_camera_pose(jn_scene *scene, jn_object camera);

typedef struct jn_project_desc {
    int defaults_;
    jn_vec3 point;
    jn_object camera;  ///< None means the main camera.
    uint32_t blockers; ///< The collider layers that can hide the point.
    jn_object ignore;  ///< Never hides it, and nor does the camera's target.
} jn_project_desc;
#define JN_PROJECT_DEFAULTS .defaults_ = 1, .blockers = 1
jn_project_desc jn_project_defaults(void);

typedef struct jn_projection {
    /// In the HUD's units from the middle of the picture, as `.anchor = JN_CENTER` takes them. For
    /// a point behind the camera, it lies beyond the edge that the point is nearest to. For a
    /// camera that draws to a texture, it is in that image's pixels from its middle.
    jn_vec2 position;
    float depth;  ///< In metres ahead of the camera; negative behind it.
    bool in_view; ///< Within the camera's rectangle and clips.
    bool hidden;  ///< In view, but behind a collider.
} jn_projection;

/// For `present`: `jn_project(scene, .point = head)` says where a point of the world is on the
/// screen, for a name tag or a marker.
#define jn_project(scene, ...)                                                                   \
    JN_WITH_OPTIONS_(jn_project_desc, jn_project_with(scene, &jn_options_), JN_PROJECT_DEFAULTS, \
                     __VA_ARGS__)
jn_projection jn_project_with(jn_scene *scene, const jn_project_desc *desc);

#endif
