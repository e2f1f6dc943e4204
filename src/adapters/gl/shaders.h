/// The pieces of GLSL from which shaders are joined, and the features that vary them.
#ifndef JN_ADAPTERS_GL_SHADERS_H
#define JN_ADAPTERS_GL_SHADERS_H

#include "ports/surface.h"

/// Makes a string of GLSL, less its comments and indentation. It can hold no preprocessor lines;
/// branches on `HIGH_QUALITY` and on the features compile away instead.
#define JN_GLSL(...) #__VA_ARGS__ "\n"

// Each is a `const bool` of the same name in GLSL. The maps come first, in their own order.
// clang-format off
#define JN_GL_FEATURES(X) \
    X(HAS_COLOR_MAP) X(HAS_ROUGHNESS_MAP) X(HAS_NORMAL_MAP) X(HAS_OCCLUSION_MAP) X(HAS_EMISSION_MAP) \
    X(PREMULTIPLIED) X(POSED) X(SKINNED) X(MORPHED) X(HAS_TANGENTS) X(CUTS) X(USES_ALPHA) X(UNLIT) \
    X(TWO_SIDED) X(FACETED) X(HAS_FUNCTION) X(HAS_VERTEX_FUNCTION) X(BROKEN) X(HAS_LAMPS) \
    X(HAS_SPOT_SHADOWS) X(HAS_PANORAMA) X(SILHOUETTE) X(CASTING) X(TINTING) X(JELLY) X(SOFT) X(GLYPHS) \
    X(CLOUDLESS)
// clang-format on

#define JN_GL_FEATURE_NUMBER(name) JN_GL_##name##_BIT,
enum { JN_GL_FEATURES(JN_GL_FEATURE_NUMBER) JN_GL_FEATURE_COUNT };
#undef JN_GL_FEATURE_NUMBER

typedef uint32_t jn_gl_features;
#define JN_GL_FEATURE(name) ((jn_gl_features)1 << JN_GL_##name##_BIT)
#define JN_GL_WITH(name, wanted) ((wanted) ? JN_GL_FEATURE(name) : 0)

enum { JN_GL_MAX_PIECES = 14 };

typedef struct jn_gl_stage {
    const char *pieces[JN_GL_MAX_PIECES]; ///< Up to a NULL.
    const char *function;                 ///< The signature of what a game may supply, or NULL.
} jn_gl_stage;

typedef struct jn_gl_shader {
    jn_gl_stage vertex;
    jn_gl_stage fragment;
    bool is_essential; ///< No frame can do without it, and so each waits for it.
} jn_gl_shader;

/// A game's functions, for the features that say so.
typedef struct jn_gl_game_code {
    const jn_render_function *vertex;
    const jn_render_function *fragment;
} jn_gl_game_code;

extern const char jn_glsl_frame[];
extern const char jn_glsl_color[];
extern const char jn_glsl_world_outputs[];
extern const char jn_glsl_depth[];
extern const char jn_glsl_screen_vertex[];
extern const char jn_glsl_view_ray[];
extern const char jn_glsl_sprite_inputs[];

extern const char jn_glsl_atmosphere[];
extern const char jn_glsl_facet[];
extern const char jn_glsl_environment[];
extern const char jn_glsl_cascades[];
extern const char jn_glsl_shadows[];
extern const char jn_glsl_lighting[];

extern const char jn_glsl_maps[];
extern const char jn_glsl_instance[];
extern const char jn_glsl_surface_vertex[];
extern const char jn_glsl_surface[];
extern const char jn_glsl_material[];

#define JN_GLSL_SKY_LIGHT jn_glsl_atmosphere, jn_glsl_facet, jn_glsl_environment
#define JN_GLSL_LIGHTING \
    jn_glsl_world_outputs, JN_GLSL_SKY_LIGHT, jn_glsl_cascades, jn_glsl_shadows, jn_glsl_lighting

/// A shader for meshes, given the pieces that follow `read_surface`.
#define JN_GL_MESH_SHADER(...)                                                           \
    {                                                                                    \
        .vertex = {{jn_glsl_maps, jn_glsl_instance, JN_GLSL_SKY_LIGHT, jn_glsl_cascades, \
                    jn_glsl_surface_vertex},                                             \
                   "void vertex(inout Vertex v)"},                                       \
        .fragment = {{jn_glsl_color, jn_glsl_maps, jn_glsl_surface, jn_glsl_material,    \
                      __VA_ARGS__},                                                      \
                     "void surface(inout Surface s)"},                                   \
    }

/// A shader for every pixel of a viewport.
#define JN_GL_SCREEN_SHADER(...) {{{jn_glsl_screen_vertex}, NULL}, {{__VA_ARGS__}, NULL}, true}

extern const jn_gl_shader jn_gl_sky_shader, jn_gl_finish_shader, jn_gl_hud_shader;
extern const jn_gl_shader jn_gl_occlusion_shader, jn_gl_soften_shader;
extern const jn_gl_shader jn_gl_downsample_shader, jn_gl_upsample_shader;

#endif
