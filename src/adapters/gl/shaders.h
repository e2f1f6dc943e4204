/// The pieces of GLSL from which programs.c joins shaders.
#ifndef JN_ADAPTERS_GL_SHADERS_H
#define JN_ADAPTERS_GL_SHADERS_H

/// Makes a string of GLSL, less its comments and indentation. It can hold no preprocessor lines;
/// branches on `HIGH_QUALITY` and the other constants of programs.c compile away instead.
#define JN_GLSL(...) #__VA_ARGS__ "\n"

// Shared declarations and functions.
extern const char jn_glsl_frame[];
extern const char jn_glsl_color[];
extern const char jn_glsl_atmosphere[];
extern const char jn_glsl_world_outputs[];
extern const char jn_glsl_instance[];
extern const char jn_glsl_material[];
extern const char jn_glsl_depth[];
extern const char jn_glsl_shadows[];
extern const char jn_glsl_ambient[];
extern const char jn_glsl_lighting[];

// Entry points.
extern const char jn_glsl_screen_vertex[];
extern const char jn_glsl_shadow_fragment[];
extern const char jn_glsl_surface_vertex[];
extern const char jn_glsl_opaque_fragment[];
extern const char jn_glsl_tint_fragment[];
extern const char jn_glsl_blended_fragment[];
extern const char jn_glsl_jelly_fragment[];
extern const char jn_glsl_sky_fragment[];
extern const char jn_glsl_sprite_vertex[];
extern const char jn_glsl_sprite_fragment[];
extern const char jn_glsl_occlusion_fragment[];
extern const char jn_glsl_soften_fragment[];
extern const char jn_glsl_downsample_fragment[];
extern const char jn_glsl_upsample_fragment[];
extern const char jn_glsl_line_vertex[];
extern const char jn_glsl_line_fragment[];
extern const char jn_glsl_finish_fragment[];
extern const char jn_glsl_hud_vertex[];
extern const char jn_glsl_hud_fragment[];

#endif
