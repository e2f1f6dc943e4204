/// The renderer's state, and the passes that make a frame.
///
/// Shaders light in linear values and write tone-mapped sRGB, so every target has 8 bits a channel.
/// At high quality they also write what blooms, and how much occlusion may darken the pixel, to a
/// second target. A pass binds its own program and vertex array, and states its own `jn_gl_raster`.
#ifndef JN_ADAPTERS_GL_RENDERER_H
#define JN_ADAPTERS_GL_RENDERER_H

#include "adapters/gl/functions.h"

#include <stddef.h>

/// Each texture stays bound to the unit of the same number.
typedef enum jn_gl_texture {
    JN_GL_SHADOW_TEXTURE,
    JN_GL_CLOUD_TEXTURE,
    JN_GL_GLYPH_TEXTURE,
    JN_GL_WORLD_TEXTURE,
    JN_GL_ROW_TEXTURE,
    JN_GL_TEXTURE_COUNT,
} jn_gl_texture;

enum {
    JN_GL_SHADOW_TARGET,
    JN_GL_WORLD_TARGET,
    JN_GL_RESOLVE_TARGET,   ///< Where multisampling is resolved.
    JN_GL_OFFSCREEN_TARGET, ///< Stands in for the window.
    JN_GL_TARGET_COUNT,
};

enum {
    JN_GL_WORLD_COLOR,
    JN_GL_WORLD_EFFECTS,
    JN_GL_WORLD_DEPTH,
    JN_GL_OFFSCREEN_COLOR,
    JN_GL_RENDERBUFFER_COUNT
};

enum {
    JN_GL_UNIFORM_BUFFER,
    JN_GL_INSTANCE_BUFFER,
    JN_GL_LINE_BUFFER,
    JN_GL_SPRITE_BUFFER,
    JN_GL_QUAD_BUFFER,
    JN_GL_CORNER_BUFFER,
    JN_GL_BUFFER_COUNT,
};

enum {
    JN_GL_SCREEN_ARRAY,
    JN_GL_LINE_ARRAY,
    JN_GL_SPRITE_ARRAY,
    JN_GL_QUAD_ARRAY,
    JN_GL_ARRAY_COUNT
};

typedef enum jn_gl_program {
    JN_GL_SKY_PROGRAM,
    JN_GL_DOT_PROGRAM,
    JN_GL_SPRITE_PROGRAM,
    JN_GL_LINE_PROGRAM,
    JN_GL_OCCLUSION_PROGRAM, ///< This and the next three: high quality only.
    JN_GL_SOFTEN_PROGRAM,
    JN_GL_DOWNSAMPLE_PROGRAM,
    JN_GL_UPSAMPLE_PROGRAM,
    JN_GL_FINISH_PROGRAM,
    JN_GL_HUD_PROGRAM,
    JN_GL_PROGRAM_COUNT,
} jn_gl_program;

enum { JN_GL_CASCADE_COUNT = 2 };

/// The units from this one on are for whatever images a draw needs.
enum {
    JN_GL_FIRST_IMAGE_UNIT = JN_GL_TEXTURE_COUNT,
    JN_GL_MORPH_UNIT = JN_GL_FIRST_IMAGE_UNIT + JN_MAP_KINDS
};

typedef enum jn_gl_resource_kind {
    JN_GL_MESH,
    JN_GL_IMAGE,
    JN_GL_VARIANT, ///< A program for one kind of surface.
    JN_GL_RESOURCE_KINDS,
} jn_gl_resource_kind;

enum {
    JN_GL_MESH_ARRAY,
    JN_GL_MESH_VERTICES,
    JN_GL_MESH_INDICES,
    JN_GL_MESH_DETAILS,
    JN_GL_MESH_NAME_COUNT,
    JN_GL_MESH_BUFFER_COUNT = JN_GL_MESH_NAME_COUNT - 1,
};

typedef struct jn_gl_resource {
    uint64_t id;
    uint32_t last_frame;
    bool short_lived;
    GLuint names[JN_GL_MESH_NAME_COUNT]; ///< 0 until created. Only meshes use several.
    uint32_t first_instance;             ///< Where a mesh's array of vertices reads instances from.
    jn_sampler sampler;                  ///< How an image was last sampled.
    GLint material_location;             ///< For shader variants, as is the next field.
    bool refused;
} jn_gl_resource;

typedef struct jn_gl_resources {
    jn_gl_resource *items; ///< Sorted by id.
    uint32_t count;
    uint32_t capacity;
} jn_gl_resources;

typedef struct jn_gl_size {
    int width;
    int height;
} jn_gl_size;

/// A texture, and the framebuffer that draws into it.
typedef struct jn_gl_canvas {
    GLuint texture;
    GLuint target;
    jn_gl_size size;
} jn_gl_canvas;

enum { JN_GL_BLOOM_LEVELS = 7 };

/// The post-processing canvases, for high quality only.
enum {
    JN_GL_EFFECTS_CANVAS,
    JN_GL_DEPTH_CANVAS,
    JN_GL_RAW_OCCLUSION_CANVAS,
    JN_GL_OCCLUSION_CANVAS,
    JN_GL_DOWNSAMPLED_CANVAS, ///< One for each bloom level; likewise upsampled.
    JN_GL_UPSAMPLED_CANVAS = JN_GL_DOWNSAMPLED_CANVAS + JN_GL_BLOOM_LEVELS,
    JN_GL_CANVAS_COUNT = JN_GL_UPSAMPLED_CANVAS + JN_GL_BLOOM_LEVELS,
};

typedef enum jn_gl_blend {
    JN_GL_REPLACE,
    JN_GL_PREMULTIPLIED,       ///< Premultiplied alpha blending.
    JN_GL_PREMULTIPLIED_COLOR, ///< The same, but adds nothing to the target's alpha.
    JN_GL_MULTIPLY,
} jn_gl_blend;

typedef struct jn_gl_raster {
    bool tests_depth;
    bool writes_depth;
    jn_gl_blend blend;
    GLenum culled; ///< `GL_BACK`, `GL_FRONT` or none.
} jn_gl_raster;

/// A cache of GL state. In a browser, a redundant call costs as much as a change.
typedef struct jn_gl_state {
    jn_gl_raster raster;
    bool clockwise;
    GLuint program;
} jn_gl_state;

enum { JN_GL_LOG_SIZE = 600 };

typedef struct jn_gl_renderer {
    jn_gl_desc desc;
    bool high_quality;
    bool anisotropic;
    bool desktop;    ///< As opposed to OpenGL ES or WebGL.
    bool lost;       ///< A browser has taken the context away, so no failure is the game's fault.
    int samples;     ///< 0 without multisampling.
    int shadow_size; ///< Of one cascade, in texels.
    int largest_side;

    GLuint textures[JN_GL_TEXTURE_COUNT];
    GLuint targets[JN_GL_TARGET_COUNT];
    GLuint renderbuffers[JN_GL_RENDERBUFFER_COUNT];
    GLuint buffers[JN_GL_BUFFER_COUNT];
    GLuint arrays[JN_GL_ARRAY_COUNT];
    GLuint programs[JN_GL_PROGRAM_COUNT];
    jn_gl_canvas canvases[JN_GL_CANVAS_COUNT];
    int bloom_levels;

    jn_gl_resources resources[JN_GL_RESOURCE_KINDS];
    jn_gl_state state;

    bool has_atlas;
    uint64_t atlas_id;
    uint32_t instances_frame;   ///< The number of the packet that is in the instance buffer,
    uint32_t instance_capacity; ///< and how many instances the buffer can hold.

    jn_gl_size screen_size;
    jn_gl_size world_size; ///< The screen's, or less at low quality.
    uint32_t frame_number;
    uint32_t draw_calls;
    uint32_t triangles;
    jn_render_complaint complaint;
    char log[JN_GL_LOG_SIZE];
} jn_gl_renderer;

// state.c

/// Resets GL to match a zeroed `jn_gl_state`.
void jn_gl_reset_state(jn_gl_renderer *renderer);
void jn_gl_set_raster(jn_gl_renderer *renderer, jn_gl_raster raster);
void jn_gl_write_depth(jn_gl_renderer *renderer, bool writes);
void jn_gl_set_winding(jn_gl_renderer *renderer, bool clockwise);
void jn_gl_use_program(jn_gl_renderer *renderer, GLuint program);
/// Makes the texture the one that `glTex` calls change.
void jn_gl_select_texture(const jn_gl_renderer *renderer, jn_gl_texture texture);
/// Selects the texture, and gives it linear filtering.
void jn_gl_prepare_texture(const jn_gl_renderer *renderer, jn_gl_texture texture, GLint wrap);
/// Replaces the contents of a buffer of vertices or instances, and leaves it bound.
void jn_gl_stream(GLuint buffer, const void *data, size_t size);
/// Enables an attribute of the bound vertex array.
void jn_gl_enable_attribute(GLuint location, bool per_instance);
/// Makes an attribute read floats from the bound buffer.
void jn_gl_point_attribute(GLuint location, int floats, size_t stride, size_t offset);

// programs.c

/// A shader's pieces, up to a NULL.
enum { JN_GL_MAX_PIECES = 12 };
typedef const char *jn_gl_pieces[JN_GL_MAX_PIECES];

/// Returns the program; or 0, with the driver's error in the renderer's log.
GLuint jn_gl_link(jn_gl_renderer *renderer, const jn_gl_pieces vertex, const jn_gl_pieces fragment);
/// Builds the programs that every frame may need. Returns false as `jn_gl_link` does.
bool jn_gl_build_programs(jn_gl_renderer *renderer);

// variants.c

typedef enum jn_gl_layer {
    JN_GL_NEAR_SHADOW,
    JN_GL_FAR_SHADOW,
    JN_GL_SOLID,
    JN_GL_BLENDED,
    JN_GL_JELLY_TINT,
    JN_GL_JELLY_BODY,
} jn_gl_layer;

/// Makes current the program, the uniforms and the images for one layer of a batch.
bool jn_gl_use_material(jn_gl_renderer *renderer, const jn_frame *frame,
                        const jn_render_batch *batch, jn_gl_layer layer);

// game_glsl.c

/// A game's GLSL as the last piece of a shader, to be freed; NULL if memory runs out.
char *jn_gl_wrap_function(const char *source, const jn_gl_pieces before);
/// The first error in a driver's log, which it cuts up.
jn_render_complaint jn_gl_parse_log(char *log, const char *path);

// uniforms.c

void jn_gl_upload_uniforms(const jn_gl_renderer *renderer, const jn_frame *frame);

// meshes.c

void jn_gl_upload_instances(jn_gl_renderer *renderer, const jn_frame *frame);
/// Draws with the raster state that the pass has set.
void jn_gl_draw_batch(jn_gl_renderer *renderer, const jn_frame *frame, const jn_render_batch *batch,
                      jn_gl_layer layer);
void jn_gl_draw_solids(jn_gl_renderer *renderer, const jn_frame *frame, jn_render_batches batches,
                       jn_gl_layer layer);

// resources.c

/// Finds or adds a resource. The pointer is valid until the next is added. NULL if memory runs out.
jn_gl_resource *jn_gl_find_resource(jn_gl_renderer *renderer, jn_gl_resource_kind kind,
                                    uint64_t id);
void jn_gl_evict_unused(jn_gl_renderer *renderer);
void jn_gl_destroy_resources(jn_gl_renderer *renderer);
uint32_t jn_gl_count_resources(const jn_gl_renderer *renderer);

// images.c

/// With `srgb`, sampling decodes the image to linear light.
void jn_gl_bind_image(jn_gl_renderer *renderer, int unit, const jn_image *image,
                      const jn_sampler *sampler, bool srgb);

// targets.c

/// Reallocates the targets, if the size has changed.
void jn_gl_fit_targets(jn_gl_renderer *renderer, jn_gl_size size);
void jn_gl_destroy_canvases(jn_gl_renderer *renderer);
/// These bind a canvas as the render target, or as the next draw's `index`th texture.
void jn_gl_draw_on(const jn_gl_renderer *renderer, int canvas);
void jn_gl_read_from(const jn_gl_renderer *renderer, int index, int canvas);
void jn_gl_begin_world(jn_gl_renderer *renderer);
/// Resolves the world into its texture, and at high quality into the canvases.
void jn_gl_end_world(jn_gl_renderer *renderer);
void jn_gl_begin_screen(const jn_gl_renderer *renderer);
void jn_gl_read_screen(const jn_gl_renderer *renderer, uint8_t *pixels);

// screen.c

void jn_gl_prepare_screen(const jn_gl_renderer *renderer);
/// Binds an array whose attribute 0 is a corner of a quad, and whose next `count` are per
/// instance.
void jn_gl_prepare_quads(const jn_gl_renderer *renderer, int array, GLuint count);
/// Points the per-instance attributes at rows of four floats in the bound buffer, from the `first`
/// instance on.
void jn_gl_point_quads(GLuint count, size_t first);
/// Runs a program on every pixel of the current target.
void jn_gl_draw_fullscreen(jn_gl_renderer *renderer, jn_gl_program program);

// The passes, in the order of a frame.

void jn_gl_prepare_shadows(jn_gl_renderer *renderer);
void jn_gl_draw_shadows(jn_gl_renderer *renderer, const jn_frame *frame);

void jn_gl_draw_opaque(jn_gl_renderer *renderer, const jn_frame *frame);

/// False if memory runs out.
bool jn_gl_prepare_clouds(const jn_gl_renderer *renderer);
void jn_gl_draw_sky(jn_gl_renderer *renderer);

void jn_gl_draw_transparent(jn_gl_renderer *renderer, const jn_frame *frame);

void jn_gl_prepare_sprites(const jn_gl_renderer *renderer);
void jn_gl_draw_sprites(jn_gl_renderer *renderer, const jn_frame *frame);

void jn_gl_prepare_lines(const jn_gl_renderer *renderer);
void jn_gl_draw_lines(jn_gl_renderer *renderer, const jn_frame *frame);

void jn_gl_draw_occlusion(jn_gl_renderer *renderer);
void jn_gl_draw_bloom(jn_gl_renderer *renderer);

void jn_gl_draw_finish(jn_gl_renderer *renderer);

void jn_gl_prepare_hud(const jn_gl_renderer *renderer);
void jn_gl_draw_hud(jn_gl_renderer *renderer, const jn_frame *frame);

#endif
