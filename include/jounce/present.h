/// For `present` callbacks alone: what changes the picture and never the simulation.
#ifndef JOUNCE_PRESENT_H
#define JOUNCE_PRESENT_H

#include <jounce/error.h>

/// The seconds since the last frame.
float jn_frame_seconds(jn_scene *scene);
/// `jn_time` at the moment that this frame shows, which lies between the last two ticks.
float jn_frame_time(jn_scene *scene);
/// Where this frame shows the object, before any `jn_restyle`.
jn_vec3 jn_frame_position(jn_scene *scene, jn_object object);

/// A pointer to this component's own `Type`, any plain struct, which lasts from frame to frame.
/// It starts as zeroes, and does so again after a snapshot is restored.
#define jn_view(scene, Type) ((Type *)jn_view_data(scene, sizeof(Type)))
void *jn_view_data(jn_scene *scene, size_t size);

typedef enum jn_quality {
    JN_QUALITY_AUTO, ///< Low on a phone, a software rasteriser or under test, and otherwise high.
    JN_QUALITY_LOW,
    JN_QUALITY_HIGH, ///< Adds ambient occlusion, bloom, multisampling and softer shadows.
} jn_quality;

/// Asks for a quality from this frame on, as a settings menu does. `--quality` overrules it.
void jn_set_quality(jn_scene *scene, jn_quality quality);

/// Whether the player's system asks for less motion, as for no shaking or flashing. It may change
/// in any frame. Only a browser tells, so on the desktop it is false.
bool jn_prefers_reduced_motion(jn_scene *scene);

typedef struct jn_line_desc {
    int defaults_;
    jn_vec3 from;
    jn_vec3 to;
    jn_color color;
    float opacity;
    float width; ///< In the HUD's units, however far away it is.
    bool on_top; ///< Nothing hides it.
} jn_line_desc;
#define JN_LINE_DEFAULTS .defaults_ = 1, .color = {1, 1, 1}, .opacity = 1, .width = 3
jn_line_desc jn_line_defaults(void);

/// `jn_draw_line(scene, .from = hand, .to = target)` draws a line in the world, in this frame.
#define jn_draw_line(scene, ...)                                                             \
    JN_WITH_OPTIONS_(jn_line_desc, jn_draw_line_with(scene, &jn_options_), JN_LINE_DEFAULTS, \
                     __VA_ARGS__)
void jn_draw_line_with(jn_scene *scene, const jn_line_desc *desc);

typedef struct jn_style {
    int defaults_;
    jn_vec3 offset;   ///< In world space.
    jn_quat rotation; ///< In the object's own space.
    jn_vec3 scale;
    jn_color tint;     ///< Mixed into a Mesh's `color`, or over all of a Model's colours,
    float tint_amount; ///< by this share.
    float opacity;     ///< Multiplies the mesh's; 0 hides it.
    float glow;        ///< Added to the mesh's, as is the next.
    jn_vec3 custom;
} jn_style;
#define JN_STYLE_DEFAULTS .defaults_ = 1, .rotation = JN_IDENTITY, .scale = {1, 1, 1}, .opacity = 1
jn_style jn_style_defaults(void);

/// `jn_restyle(scene, self, .scale = squash)` changes how an object looks in this frame only. Its
/// descendants follow the offset, rotation, scale and opacity. Several calls add up.
#define jn_restyle(scene, object, ...)                                                          \
    JN_WITH_OPTIONS_(jn_style, jn_restyle_with(scene, object, &jn_options_), JN_STYLE_DEFAULTS, \
                     __VA_ARGS__)
void jn_restyle_with(jn_scene *scene, jn_object object, const jn_style *style);

#endif
