/// Decals and trails. Like particles they are only for show: ticks leave them, and never see them
/// again. A new scene or a restored snapshot clears them.
#ifndef JOUNCE_MARKS_H
#define JOUNCE_MARKS_H

#include <jounce/component.h>

typedef struct jn_decal_desc {
    int defaults_;
    jn_vec3 position;
    jn_vec3 normal; ///< Out of the surface, as a contact or a cast gives it.
    jn_vec2 size;
    float depth;    ///< How far it wraps, to each side of `position` along the normal.
    float angle;    ///< Turns it about the normal.
    jn_asset image; ///< None gives a round spot.
    jn_color color;
    float opacity;
    float glow;
    float lifetime;   ///< It fades over the last quarter. 0 keeps it until newer ones push it out.
    jn_object object; ///< Optional: it moves with this, and goes when this does.
    uint32_t view_layers;
} jn_decal_desc;
#define JN_DECAL_DEFAULTS                                                                    \
    .defaults_ = 1, .normal = {0, 1, 0}, .size = {1, 1}, .depth = 0.25f, .color = {1, 1, 1}, \
    .opacity = 1, .lifetime = 10, .view_layers = 1
jn_decal_desc jn_decal_defaults(void);

/// `jn_leave_decal(scene, .position = hit.point, .normal = hit.normal)` paints whatever opaque
/// things are within a box, such as with a bullet hole or a splash.
#define jn_leave_decal(scene, ...)                                                               \
    JN_WITH_OPTIONS_(jn_decal_desc, jn_leave_decal_with(scene, &jn_options_), JN_DECAL_DEFAULTS, \
                     __VA_ARGS__)
void jn_leave_decal_with(jn_scene *scene, const jn_decal_desc *desc);

typedef struct jn_trail_desc {
    int defaults_;
    float width;
    float growth;   ///< Its width in the end, as a multiple of that.
    float lifetime; ///< Of each part, which fades over the second half.
    jn_color color;
    float opacity;
    float glow;
    float softness; ///< Of its sides, from 0 to 1.
    jn_asset image; ///< Repeats along it, once for each `width`.
    bool additive;
    bool flat; ///< It lies along its object's X, as a skid mark does, and does not face the camera.
    uint32_t view_layers;
} jn_trail_desc;
#define JN_TRAIL_DEFAULTS                                                                        \
    .defaults_ = 1, .width = 0.2f, .growth = 1, .lifetime = 1, .color = {1, 1, 1}, .opacity = 1, \
    .view_layers = 1
jn_trail_desc jn_trail_defaults(void);

/// `jn_leave_trail(scene, self)`, on every tick, draws a ribbon behind an object. A tick without
/// the call ends the ribbon, and so does a teleport. What is drawn outlasts the object.
#define jn_leave_trail(scene, object, ...)                                            \
    JN_WITH_OPTIONS_(jn_trail_desc, jn_leave_trail_with(scene, object, &jn_options_), \
                     JN_TRAIL_DEFAULTS, __VA_ARGS__)
void jn_leave_trail_with(jn_scene *scene, jn_object object, const jn_trail_desc *desc);

#endif
