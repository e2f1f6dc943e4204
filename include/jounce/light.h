/// The Light, Sky and Panorama components.
#ifndef JOUNCE_LIGHT_H
#define JOUNCE_LIGHT_H

#include <jounce/component.h>

typedef enum jn_light_kind {
    /// Shines along its object's -Z. The oldest is the sun: it casts shadows, shows in the sky, and
    /// replaces the default sun.
    JN_DIRECTIONAL_LIGHT,
    JN_POINT_LIGHT,
    JN_SPOT_LIGHT,    ///< A point light, in a cone along its object's -Z.
    JN_AMBIENT_LIGHT, ///< From all sides. Any replaces the light that the sky gives.
} jn_light_kind;

/// A frame uses the sun and the 16 other lights in view that are nearest to the camera.
typedef struct jn_light {
    jn_light_kind kind;
    jn_color color;
    /// At 1, a white surface that faces it looks white; for a point or a spot, from a metre away.
    float intensity;
    float range;       ///< Where a point or a spot has faded to nothing.
    float angle;       ///< From a spot's axis to its edge.
    float softness;    ///< The share of that angle over which it fades.
    bool casts_shadow; ///< For a spot. In each view, the nearest four with this do.
} jn_light;
#define JN_DEFAULTS_jn_light                                                              \
    JN_DEFAULTS_(.kind = JN_POINT_LIGHT, .color = {1, 1, 1}, .intensity = 1, .range = 10, \
                 .angle = JN_DEGREES(30), .softness = 0.3f)
JN_BUILT_IN_(jn_light);

/// The backdrop, which also lights the scene and shows in reflections. The newest is used; a scene
/// without one gets these defaults.
typedef struct jn_sky {
    jn_color zenith;
    jn_color horizon;
    jn_color nadir;
    float clouds;       ///< How much of the sky they cover, from 0 to 1.
    float fog_distance; ///< Where things have nearly faded into the sky; 0 for no fog.
    /// More light from it, as a share: at 1 there is twice as much, as under a bright haze.
    float light_boost;
} jn_sky;
#define JN_DEFAULTS_jn_sky                                                \
    JN_DEFAULTS_(.zenith = JN_RGB(0x3f8fe8), .horizon = JN_RGB(0xcfe6f7), \
                 .nadir = JN_RGB(0x7fb0e0), .clouds = 0.35f)
JN_BUILT_IN_(jn_sky);

/// A picture of all directions in place of the Sky's colours and clouds. It also lights the scene,
/// shows in reflections and colours the fog. The newest is used.
typedef struct jn_panorama {
    jn_asset image; ///< Equirectangular, twice as wide as high. Its middle lies towards -Z.
    float yaw;      ///< Positive turns it to the left.
    float brightness;
    float light_boost; ///< As a Sky's.
} jn_panorama;
#define JN_DEFAULTS_jn_panorama JN_DEFAULTS_(.brightness = 1)
JN_BUILT_IN_(jn_panorama);

#endif
