/// How the whole picture is finished, and outlines around chosen objects.
#ifndef JOUNCE_LOOK_H
#define JOUNCE_LOOK_H

#include <jounce/component.h>

/// The newest is used; a scene without one gets these defaults. It leaves the HUD as it is.
typedef struct jn_look {
    float exposure;  ///< In stops: 1 doubles the light, and -1 halves it.
    float occlusion; ///< Multiplies the shade in creases, at high quality.
    float bloom;     ///< Multiplies the halo around what glows, at high quality.

    float contrast;   ///< 1 leaves it as it is, as for the next.
    float saturation; ///< 0 is grey.
    jn_color tint;    ///< Multiplies every colour.
    /// A colour look-up table: a strip of N squares of N pixels, such as 256 x 16. Red rises to the
    /// right within each, green downwards, and blue from square to square.
    jn_asset grading;
    float vignette; ///< How dark the corners are, from 0 to 1.

    jn_asset effect; ///< A full-screen effect; docs/graphics.md says how to write one.
    jn_vec3 custom;  ///< For that effect to read.
} jn_look;
#define JN_DEFAULTS_jn_look \
    JN_DEFAULTS_(.occlusion = 1, .bloom = 1, .contrast = 1, .saturation = 1, .tint = {1, 1, 1})
JN_BUILT_IN_(jn_look);

typedef struct jn_outline_desc {
    int defaults_;
    jn_color color;
    float width; ///< In the HUD's units, up to 16.
    bool on_top; ///< It also goes around the parts that are hidden.
} jn_outline_desc;
#define JN_OUTLINE_DEFAULTS .defaults_ = 1, .color = {1, 1, 1}, .width = 4
jn_outline_desc jn_outline_defaults(void);

/// For `present`: `jn_draw_outline(scene, self)` draws a line around the Meshes and Models of an
/// object and its descendants, in this frame.
#define jn_draw_outline(scene, object, ...)                                              \
    JN_WITH_OPTIONS_(jn_outline_desc, jn_draw_outline_with(scene, object, &jn_options_), \
                     JN_OUTLINE_DEFAULTS, __VA_ARGS__)
void jn_draw_outline_with(jn_scene *scene, jn_object object, const jn_outline_desc *desc);

#endif
