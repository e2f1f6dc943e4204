/// The renderer's state, and the passes that make a frame.
///
/// Shaders light in linear values and write tone-mapped sRGB, so every target has 8 bits a channel.
/// The world's alpha is how much of the background shows. At high quality shaders also write what
/// blooms, and how much occlusion may darken the pixel, to a second target.
///
/// Every view is drawn into a rectangle of the one world target. A pass binds its own program and
/// vertex array, and states its own `jn_gl_raster`.
#ifndef JN_ADAPTERS_GL_RENDERER_H
#define JN_ADAPTERS_GL_RENDERER_H

#include "adapters/gl/functions.h"
#include "adapters/gl/shaders.h"

#include <stddef.h>

/// Each texture stays bound to the unit of the same number.
typedef enum jn_gl_texture {
    JN_GL_SHADOW_TEXTURE,
    JN_GL_CLOUD_TEXTURE,
    JN_GL_GLYPH_TEXTURE,
    JN_GL_ROW_TEXTURE,
    JN_GL_TEXTURE_COUNT,
} jn_gl_texture;

/// The other units, for whatever images a draw needs.
enum {
    JN_GL_FIRST_IMAGE_UNIT = JN_GL_TEXTURE_COUNT,
    JN_GL_MORPH_UNIT = JN_GL_FIRST_IMAGE_UNIT + JN_MAP_KINDS,
    JN_GL_DEPTH_UNIT,
    JN_GL_PANORAMA_UNIT,
};

enum {
    JN_GL_SHADOW_TARGET,
    JN_GL_WORLD_TARGET,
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

typedef enum jn_gl_resource_kind {
    JN_GL_MESH,
    JN_GL_IMAGE,
    JN_GL_PROGRAM,
    JN_GL_RESOURCE_KINDS,
} jn_gl_resource_kind;

/// What each of a resource's `names` is, after the first: a vertex array, a texture or a program.
enum { JN_GL_MESH_VERTICES = 1, JN_GL_MESH_INDICES, JN_GL_MESH_DETAILS, JN_GL_NAME_COUNT };
enum { JN_GL_IMAGE_TARGET = 1 };
enum { JN_GL_VERTEX_STAGE = 1, JN_GL_FRAGMENT_STAGE }; ///< Until the program has been linked.

/// The textures that one image or geometry can have. The first two are bits, and may be combined.
enum {
    JN_GL_DECODES_SRGB = 1, ///< Sampling gives linear light.
    JN_GL_PREMULTIPLIES = 2,
    JN_GL_MORPHS = 4,
    JN_GL_RADIANCE = 8,
    JN_GL_BLURRED = 12,
    JN_GL_IMAGE_FORMS = 16,
};

typedef struct jn_gl_resource {
    uint64_t id;
    uint32_t last_frame;
    GLuint names[JN_GL_NAME_COUNT]; ///< 0 until created.
    uint32_t kilobytes; ///< If it is an asset's, which stays while there is room; and else 0.
    bool short_lived;
    uint32_t first_instance; ///< Where a mesh's array of vertices reads instances from.
    jn_sampler sampler;      ///< How an image was last sampled.

    // The rest is for programs.
    const jn_gl_shader *shader;
    jn_gl_features features;
    GLint material_location;
    bool has_failed; ///< While nobody was waiting, so the next use finds out why.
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

/// From the bottom left.
typedef struct jn_gl_rect {
    int x, y, width, height;
} jn_gl_rect;

/// A texture, and the framebuffer that draws into it.
typedef struct jn_gl_canvas {
    GLuint texture;
    GLuint target;
    jn_gl_size size;
} jn_gl_canvas;

enum { JN_GL_BLOOM_LEVELS = 7 };

/// Each is made when it is first drawn on.
enum {
    JN_GL_WORLD_CANVAS,
    JN_GL_EFFECTS_CANVAS,
    JN_GL_DEPTH_CANVAS,
    JN_GL_SPARE_CANVAS, ///< For a technique's own use.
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

/// What the driver has refused, and so what the renderer no longer tries.
typedef struct jn_gl_fallback {
    bool low_quality;
    int halvings;       ///< Of the world's pixels.
    bool is_unreported; ///< No frame has said so yet.
    char cause[JN_GL_LOG_SIZE + 128];
} jn_gl_fallback;

typedef enum jn_gl_failure { JN_GL_NO_FAILURE, JN_GL_BAD_TARGET, JN_GL_BAD_SHADER } jn_gl_failure;

typedef struct jn_gl_renderer {
    jn_gl_desc desc;
    jn_gl_fallback fallback;
    bool high_quality;
    bool anisotropic;
    bool compiles_in_parallel;
    bool switches_srgb; ///< What is written to an sRGB texture is encoded only on request.
    bool desktop;       ///< As opposed to OpenGL ES or WebGL.
    int shadow_size;    ///< Of a quarter of the shadow atlas, in texels along its side.
    int largest_side;

    GLuint textures[JN_GL_TEXTURE_COUNT];
    GLuint targets[JN_GL_TARGET_COUNT];
    GLuint renderbuffers[JN_GL_RENDERBUFFER_COUNT];
    GLuint buffers[JN_GL_BUFFER_COUNT];
    GLuint arrays[JN_GL_ARRAY_COUNT];
    jn_gl_canvas canvases[JN_GL_CANVAS_COUNT];
    jn_gl_resources resources[JN_GL_RESOURCE_KINDS];
    jn_gl_state state;

    bool has_atlas;
    uint64_t atlas_id;
    uint32_t instances_frame;   ///< The number of the packet that is in the instance buffer,
    uint32_t instance_capacity; ///< and how many instances the buffer can hold.
    uint32_t sprites_frame;     ///< The `frame_number` at which the sprites were uploaded.

    jn_gl_size screen_size;
    jn_gl_size world_size; ///< The screen's, or less.
    uint32_t frame_number;

    // The rest is of the frame that is being drawn.
    const jn_frame *frame;
    bool has_post_effects;
    bool is_preparing; ///< Draws only start their programs and upload what they need.
    jn_gl_failure failure;
    uint32_t draw_calls;
    uint32_t triangles;
    uint32_t compiling;
    jn_render_complaint complaint;
    char log[JN_GL_LOG_SIZE];

    // And these are of the view.
    const jn_render_view *view;
    jn_gl_size picture_size; ///< How much of the world target its screen or image takes up.
    jn_gl_rect view_rect;
    int cascade_size; ///< In texels.
    bool has_depth_copy;
} jn_gl_renderer;

struct jn_render_technique {
    /// `batch` is NULL, except for sprites.
    void (*draw)(jn_gl_renderer *renderer, const jn_render_batch *batch);
    // The rest is a panorama's.
    void (*begin_frame)(jn_gl_renderer *renderer);
    const char *environment; ///< In place of `jn_glsl_environment`.
};

// state.c

/// Resets GL to match a zeroed `jn_gl_state`.
void jn_gl_reset_state(jn_gl_renderer *renderer);
void jn_gl_set_raster(jn_gl_renderer *renderer, jn_gl_raster raster);
void jn_gl_write_depth(jn_gl_renderer *renderer, bool writes);
void jn_gl_set_winding(jn_gl_renderer *renderer, bool clockwise);
void jn_gl_use_program(jn_gl_renderer *renderer, GLuint program);
/// Makes the texture the one that `glTex` calls change.
void jn_gl_bind_texture(int unit, GLuint texture);
void jn_gl_select_texture(const jn_gl_renderer *renderer, jn_gl_texture texture);
/// Sets how the selected texture is sampled, without mipmaps.
void jn_gl_set_sampling(GLint filter, GLint wrap);
void jn_gl_set_viewport(jn_gl_rect rect);
/// Clears a part of the bound target.
void jn_gl_clear(jn_gl_renderer *renderer, jn_gl_rect rect, GLbitfield buffers);
/// Replaces the contents of a buffer of vertices or instances, and leaves it bound.
void jn_gl_stream(GLuint buffer, const void *data, size_t size);
/// Enables an attribute of the bound vertex array.
void jn_gl_enable_attribute(GLuint location, bool per_instance);
/// Makes an attribute read floats from the bound buffer.
void jn_gl_point_attribute(GLuint location, int floats, size_t stride, size_t offset);
/// Whether a browser has taken the context away, so that no failure is the game's or the driver's.
bool jn_gl_is_lost(const jn_gl_renderer *renderer);

// compiler.c

/// Starts to compile and link the resource's shader, with its features, and waits for nothing.
void jn_gl_start_program(jn_gl_renderer *renderer, jn_gl_resource *program, jn_gl_game_code code);
/// Waits for the driver. On failure, it deletes the program, leaves the driver's error in the
/// renderer's log, and returns the stage at fault; else it returns 0.
int jn_gl_finish_program(jn_gl_renderer *renderer, jn_gl_resource *program);

// programs.c

/// Makes a program current, and returns it; it lasts until the next call. While the one that was
/// asked for is compiling, it gives one with fewer features, or NULL.
const jn_gl_resource *jn_gl_use_shader(jn_gl_renderer *renderer, const jn_gl_shader *shader,
                                       jn_gl_features features, jn_gl_game_code code);
/// Fills the program's uniform `vec4 material[]`.
void jn_gl_set_values(const jn_gl_resource *program, const void *rows, size_t size);
/// Finishes the programs that the driver is done with, and counts the others.
void jn_gl_poll_programs(jn_gl_renderer *renderer);

// variants.c

/// One way to draw a mesh.
typedef struct jn_gl_layer {
    const jn_gl_shader *shader;
    jn_gl_features features;
    jn_render_row values; ///< `material[12]`.
} jn_gl_layer;

/// The features that the frame's lights call for.
jn_gl_features jn_gl_lighting_features(const jn_gl_renderer *renderer);
/// Makes current the program, the uniforms and the images for one layer of a batch.
bool jn_gl_use_material(jn_gl_renderer *renderer, const jn_render_batch *batch,
                        const jn_gl_layer *layer);

// game_glsl.c

/// A game's GLSL as the last piece of a shader, to be freed; NULL if memory runs out.
char *jn_gl_wrap_function(const char *source, const char *const *before, int count);
/// The first error in a driver's log, which it cuts up. `signature` is what the file must define.
jn_render_complaint jn_gl_parse_log(char *log, const char *path, const char *signature);

// uniforms.c

void jn_gl_upload_uniforms(const jn_gl_renderer *renderer);

// meshes.c

void jn_gl_upload_instances(jn_gl_renderer *renderer);
/// Draws with the raster state that the pass has set.
void jn_gl_draw_batch(jn_gl_renderer *renderer, const jn_render_batch *batch,
                      const jn_gl_layer *layer);
void jn_gl_draw_solids(jn_gl_renderer *renderer, jn_render_batches batches,
                       const jn_gl_layer *layer);

// resources.c

/// Finds or adds a resource. The pointer is valid until the next is added. NULL if memory runs out.
jn_gl_resource *jn_gl_find_resource(jn_gl_renderer *renderer, jn_gl_resource_kind kind,
                                    uint64_t id);
void jn_gl_evict_unused(jn_gl_renderer *renderer);
void jn_gl_destroy_resources(jn_gl_renderer *renderer);
uint32_t jn_gl_count_resources(const jn_gl_renderer *renderer);

// images.c

/// Binds one form of an image or a geometry. A new texture has no `kilobytes`, and is the caller's
/// to fill. NULL if memory runs out.
jn_gl_resource *jn_gl_open_texture(jn_gl_renderer *renderer, int unit, uint64_t id, int form);
/// The same, but it uploads the image if need be.
jn_gl_resource *jn_gl_bind_image(jn_gl_renderer *renderer, int unit, const jn_image *image,
                                 const jn_sampler *sampler, int form);
/// Fills the selected texture with texels of four bytes, thinned out if they are too many for it.
void jn_gl_upload_texels(const jn_gl_renderer *renderer, jn_gl_resource *texture,
                         const jn_image *image, int form);

// targets.c

/// Reallocates the targets, if the frame needs another size.
void jn_gl_fit_targets(jn_gl_renderer *renderer);
/// Notes a failure unless the bound framebuffer can be drawn to.
void jn_gl_check_target(jn_gl_renderer *renderer);
void jn_gl_destroy_canvases(jn_gl_renderer *renderer);
jn_gl_size jn_gl_canvas_size(const jn_gl_renderer *renderer, int canvas);
/// These bind a canvas as the render target, or as the next draw's `index`th texture.
void jn_gl_draw_on(jn_gl_renderer *renderer, int canvas);
void jn_gl_read_from(const jn_gl_renderer *renderer, int index, int canvas);
/// Binds the view's part of the world.
void jn_gl_draw_on_view(const jn_gl_renderer *renderer);
/// Lets shaders read the view's depths as they are now, unless that has been done.
void jn_gl_copy_depth(jn_gl_renderer *renderer);
/// Resolves a picture's views into the world's canvas, and its effects too if they will be used.
void jn_gl_end_picture(jn_gl_renderer *renderer);
void jn_gl_draw_on_screen(const jn_gl_renderer *renderer);
void jn_gl_read_screen(const jn_gl_renderer *renderer, uint8_t *pixels);

// screen.c

void jn_gl_prepare_screen(const jn_gl_renderer *renderer);
/// Sets up an array whose attribute 0 is a corner of a quad, and whose next `count` are per
/// instance.
void jn_gl_prepare_quads(const jn_gl_renderer *renderer, int array, GLuint count);
/// Draws a quad for each instance in a buffer, whose instances are `rows` rows of four floats.
void jn_gl_draw_quads(jn_gl_renderer *renderer, GLuint rows, size_t first, uint32_t count);
/// Runs the current program on every pixel of the viewport.
void jn_gl_cover_viewport(jn_gl_renderer *renderer);
/// The same, with a shader that has no features.
void jn_gl_draw_fullscreen(jn_gl_renderer *renderer, const jn_gl_shader *shader);

// frame.c

void jn_gl_draw_frame(jn_gl_renderer *renderer);

// The passes, in the order of a frame.

void jn_gl_prepare_shadows(jn_gl_renderer *renderer);
void jn_gl_draw_shadows(jn_gl_renderer *renderer);

void jn_gl_draw_opaque(jn_gl_renderer *renderer);

/// False if memory runs out.
bool jn_gl_prepare_clouds(const jn_gl_renderer *renderer);
void jn_gl_draw_sky(jn_gl_renderer *renderer);

void jn_gl_draw_transparent(jn_gl_renderer *renderer);
/// Draws a run of the frame's sprites with the current program.
void jn_gl_draw_sprites(jn_gl_renderer *renderer, const jn_render_batch *batch);

void jn_gl_draw_occlusion(jn_gl_renderer *renderer);
void jn_gl_draw_bloom(jn_gl_renderer *renderer);

/// Copies the world to the bound target.
void jn_gl_draw_finish(jn_gl_renderer *renderer);

void jn_gl_prepare_hud(const jn_gl_renderer *renderer);
void jn_gl_upload_atlas(jn_gl_renderer *renderer);
void jn_gl_draw_hud(jn_gl_renderer *renderer);

#endif
