/// The rendering port: one frame is one packet. A renderer keeps copies of geometry and images by
/// their ids, and may drop them at any time, since every packet carries all that it needs.
///
/// Unless it says otherwise, a colour in a packet is linear light.
#ifndef JN_PORTS_RENDER_H
#define JN_PORTS_RENDER_H

#include <jounce/present.h>

#include "ports/hud.h"
#include "ports/surface.h"

/// A part of a renderer that only some games need. The code that asks for one puts its address in
/// the packet, so that other games do not link it. In a program with no renderer these are NULL.
typedef struct jn_render_technique jn_render_technique;
#ifndef JN_TECHNIQUE_LINKAGE
#define JN_TECHNIQUE_LINKAGE __attribute__((weak))
#endif
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_sprite_technique;
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_line_technique;
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_decal_technique;
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_outline_technique;
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_panorama_technique;
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_texture_technique;
extern const jn_render_technique JN_TECHNIQUE_LINKAGE jn_look_technique;

typedef struct jn_render_techniques {
    const jn_render_technique *sprites, *lines, *decals, *outlines, *panorama, *textures, *look;
} jn_render_techniques;

/// A vertex is drawn at `(position * core + normal * rounding) * scale`, rotated and moved. So one
/// geometry serves rounded boxes, capsules or rings of every proportion.
typedef struct jn_render_instance {
    jn_vec3 position;
    float roughness;
    jn_quat rotation;
    jn_vec3 scale;
    float metallic;
    jn_color color; ///< sRGB, which is cheaper to convert on the GPU.
    float opacity;
    jn_vec3 core;
    float rounding;
    jn_vec2 tiling;
    float glow;
    float row; ///< Where its `jn_render_extras` start, if it is posed or has a function.
    uint32_t object_id;
} jn_render_instance;

/// Data for shaders to look up. Indices are floats too, as befits a row of a texture.
typedef struct jn_render_row {
    float x, y, z, w;
} jn_render_row;

/// A frame's rows are a whole number of lines of this many.
enum { JN_RENDER_ROWS_PER_LINE = 1024, JN_RENDER_MAX_ROWS = 2048 * JN_RENDER_ROWS_PER_LINE };

/// Takes up two rows.
typedef struct jn_render_extras {
    jn_vec3 custom;
    float wash; ///< How far its colour map and vertex colours fade to white, leaving its `color`.
    float first_matrix; ///< Its node's, or its skin's joints'. Each is the top three rows of one.
    float first_morph;  ///< A row for each, whose `x` is a target and whose `y` is its weight.
    float morph_count;
    float skinned; ///< 1 if those matrices are joints, and else 0.
} jn_render_extras;

/// A run of the frame's instances or, if it has no geometry, of the frame's sprites.
typedef struct jn_render_batch {
    const jn_render_geometry *geometry;
    const jn_render_material *material; ///< NULL for a plain one.
    uint32_t first;
    uint32_t count;
    bool mirrored; ///< The instances' scales turn the triangles inside out.
    struct jn_render_paint {
        const jn_image *image; ///< NULL for dots, ribbons and glyphs.
        bool glyphs;           ///< From the HUD's atlas.
        bool pixelated;
        bool repeats;
    } paint; ///< Of sprites.
} jn_render_batch;

typedef struct jn_render_batches {
    const jn_render_batch *items;
    uint32_t count;
} jn_render_batches;

typedef struct jn_render_range {
    uint32_t first;
    uint32_t count;
} jn_render_range;

typedef struct jn_render_camera {
    jn_vec3 position;
    jn_quat rotation;
    bool orthographic;
    jn_vec2 half_view; ///< Half the picture's width and height, one metre ahead.
    float near_clip;
    float far_clip;
} jn_render_camera;

enum { JN_RENDER_MAX_LIGHTS = 16, JN_RENDER_MAX_CASCADES = 3, JN_RENDER_MAX_SPOT_SHADOWS = 4 };

/// A spot; a point if its cone takes in everything; directional if its range is 0.
typedef struct jn_render_light {
    jn_vec3 position;
    float range;
    jn_vec3 direction;
    float cos_outer;
    jn_color color;
    float cos_inner;
} jn_render_light;

typedef struct jn_render_sun {
    jn_quat rotation; ///< It shines along -Z.
    jn_color color;
} jn_render_sun;

typedef struct jn_render_sky {
    jn_color zenith;
    jn_color horizon;
    jn_color nadir;
    float clouds;
    float fog_distance;
    bool lights_scene; ///< If not, `ambient` does.
    jn_color ambient;
    float light; ///< Multiplies what the sky or the panorama gives.

    const jn_image *panorama; ///< NULL for none. The rest is as in `jn_panorama`.
    float yaw, brightness;
} jn_render_sky;

/// As `jn_look`, with the tint in sRGB.
typedef struct jn_render_look {
    float exposure; ///< A factor.
    float occlusion, bloom, contrast, saturation, vignette;
    jn_color tint;
    jn_vec3 custom;
    const jn_image *grading;
    jn_render_function effect;
} jn_render_look;

typedef struct jn_render_line {
    jn_vec3 from;
    float width; ///< In pixels.
    jn_vec3 to;
    float on_top;   ///< 0 or 1.
    jn_color color; ///< sRGB.
    float opacity;
} jn_render_line;

/// A flat shape with four corners: a particle, a sprite, a glyph or a piece of a trail. A decal is
/// one too, whose box reaches along `bottom_right` to each side.
typedef struct jn_render_sprite {
    jn_vec3 position; ///< Of its middle.
    float opacity;
    jn_vec3 up; ///< To the middle of its top edge.
    float bottom_opacity;
    jn_vec3 top_right; ///< From the middle of that edge to its end, as is the next.
    float glow;
    jn_vec3 bottom_right;
    float softness; ///< Of a dot's edge; for a glyph, the texels by which it is grown.
    jn_color color; ///< sRGB.
    float additive; ///< 0 or 1, as are `unlit` and `ribbon`.
    jn_vec2 uv;     ///< Of its top left. A glyph's are in texels.
    jn_vec2 uv_size;
    float unlit;
    float ribbon;     ///< Without an image, only its sides are rounded off.
    float fade_depth; ///< It fades out within this distance of what is behind it.
    float unused;
} jn_render_sprite;

typedef struct jn_render_outline {
    jn_render_batch batch;
    jn_color color; ///< sRGB.
    float width;    ///< In pixels.
    bool on_top;
} jn_render_outline;

/// What a light sees, for a shadow map.
typedef struct jn_render_shadow {
    jn_render_camera camera;
    jn_render_batches casters;
} jn_render_shadow;

/// A cascade's camera stands in the middle of a cube. It sees this many half widths towards the
/// sun, and away from it.
enum { JN_RENDER_CASCADE_HEIGHT = 12, JN_RENDER_CASCADE_DEPTH = 2 };

/// What one camera shows, in a rectangle of the screen or of an image.
typedef struct jn_render_view {
    jn_render_camera camera;
    const jn_image *target; ///< NULL for the screen.
    jn_vec2 from, to;       ///< From (0, 0) at the target's top left to (1, 1).
    bool has_sky;
    bool has_lines;

    jn_render_light lights[JN_RENDER_MAX_LIGHTS];
    uint32_t light_count;
    jn_render_shadow cascades[JN_RENDER_MAX_CASCADES]; ///< The sun's, sharpest first.
    uint32_t cascade_count;
    jn_render_shadow spot_shadows[JN_RENDER_MAX_SPOT_SHADOWS]; ///< Of the first lights.
    uint32_t spot_shadow_count;

    jn_render_batches opaque;
    jn_render_batches decals;
    jn_render_batches transparent; ///< Meshes and sprites, farthest first.
    const jn_render_outline *outlines;
    uint32_t outline_count;
} jn_render_view;

/// What a frame gives up for speed. All zeroes is nothing.
typedef struct jn_render_savings {
    uint8_t resolution_steps; ///< Each leaves four fifths of the world's width and height.
    bool no_post_effects;     ///< No occlusion and no bloom.
    bool low_quality;
} jn_render_savings;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it reads best so.
typedef struct jn_frame {
    uint32_t number; ///< A scene counts its frames from 1.
    int width;       ///< In pixels.
    int height;
    float time;
    jn_quality quality; ///< What the game would like.
    jn_render_savings savings;
    /// While a shader is compiling, the frame may do with a simpler one, and not wait.
    bool allows_stand_ins;
    jn_render_techniques techniques;

    jn_render_sun sun;
    jn_render_sky sky;
    jn_render_look look;
    bool has_lamps; ///< Somewhere in the scene, as for the next.
    bool has_spot_shadows;

    /// In the order of drawing. Those of one target follow each other, and the screen's are last.
    const jn_render_view *views;
    uint32_t view_count;
    /// Optional: a view of all that the scene holds. It is not drawn, only prepared for.
    const jn_render_view *upcoming;

    const jn_render_instance *instances;
    uint32_t instance_count;
    /// In order. Outside these, the instances are those of the scene's last frame.
    const jn_render_range *changes;
    uint32_t change_count;
    const jn_render_row *rows;
    uint32_t row_count;
    const jn_render_sprite *sprites;
    uint32_t sprite_count;
    const jn_render_line *lines;
    uint32_t line_count;

    jn_render_hud hud;
} jn_frame;

typedef struct jn_render_stats {
    const char *quality;
    uint32_t draw_calls; ///< Of the last frame, as is the next.
    uint32_t triangles;
    uint32_t resources; ///< Objects that the renderer holds on the GPU.
    uint32_t compiling; ///< Shaders that the last frame wanted, and did not wait for.
    int world_width;    ///< The pixels in which it drew the world.
    int world_height;
} jn_render_stats;

/// Why a game's function is drawn as a placeholder, or why the renderer has fallen back.
typedef struct jn_render_complaint {
    const char *path; ///< NULL if there is no complaint.
    int line;         ///< 0 if it is not known.
    const char *cause;
} jn_render_complaint;

typedef struct jn_render_port {
    void *context;
    /// Returns the first complaint that is new in this frame, which lasts as long as the packet.
    jn_render_complaint (*draw)(void *context, const jn_frame *frame);
    /// Copies the frame just drawn as RGBA, top row first.
    void (*read_pixels)(void *context, uint8_t *pixels);
    jn_render_stats (*stats)(const void *context);
    void (*destroy)(void *context);
} jn_render_port;

#endif
