/// Copies a finished picture into its render texture, in both of the forms that draws ask for.
#include "adapters/gl/renderer.h"

// clang-format off
static const char copy_fragment[] = JN_GLSL(
    uniform sampler2D first_map;
    uniform vec4 material[1]; // The picture's size in the world; then 1 to write linear light.
    in vec2 screen_point;
    out vec4 pixel;

    void main() {
        vec2 size = material[0].xy;
        vec2 texel = clamp(vec2(screen_point.x, 1.0 - screen_point.y) * size, vec2(0.5), size - 0.5);
        pixel = textureLod(first_map, texel / vec2(textureSize(first_map, 0)), 0.0);
        pixel.a = 1.0 - pixel.a;
        if (material[0].z > 0.0) pixel.rgb = decode_srgb(unpremultiply(pixel).rgb) * pixel.a;
    }
);
// clang-format on

static void copy_as(jn_gl_renderer *renderer, int form) {
    static const jn_gl_shader shader = JN_GL_SCREEN_SHADER(jn_glsl_color, copy_fragment);
    static const jn_sampler sampler;
    const jn_image *image = renderer->view->target;
    const int spare_unit = JN_GL_FIRST_IMAGE_UNIT + 1;
    jn_gl_read_from(renderer, 0, JN_GL_WORLD_CANVAS);
    jn_gl_resource *texture = jn_gl_bind_image(renderer, spare_unit, image, &sampler, form);
    if (!texture) return;
    GLuint *target = &texture->names[JN_GL_IMAGE_TARGET];
    bool is_new = *target == 0;
    if (is_new) GL(GenFramebuffers)(1, target);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, *target);
    if (is_new) {
        GL(FramebufferTexture2D)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 texture->names[0], 0);
        jn_gl_check_target(renderer);
    }
    GL(Viewport)(0, 0, image->width, image->height);

    enum { FRAMEBUFFER_SRGB = 0x8db9 };
    if (renderer->switches_srgb) GL(Enable)(FRAMEBUFFER_SRGB);
    const jn_gl_resource *program = jn_gl_use_shader(renderer, &shader, 0, (jn_gl_game_code){0});
    jn_render_row values = {(float)renderer->picture_size.width,
                            (float)renderer->picture_size.height, (float)form, 0};
    if (program) {
        jn_gl_set_values(program, &values, sizeof values);
        jn_gl_cover_viewport(renderer);
    }
    if (renderer->switches_srgb) GL(Disable)(FRAMEBUFFER_SRGB);
    GL(GenerateMipmap)(GL_TEXTURE_2D);
}

static void draw(jn_gl_renderer *renderer, const jn_render_batch *unused) {
    (void)unused;
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = false});
    copy_as(renderer, 0);
    copy_as(renderer, JN_GL_DECODES_SRGB);
}

const jn_render_technique jn_texture_technique = {.draw = draw};
