/// Outlines. The outlined meshes are drawn flat into a mask, and the pixels that lie near the mask
/// but outside it take its colour. So hard edges leave no gaps, as they do in an inflated hull.
#include "adapters/gl/renderer.h"

// clang-format off
static const char mask_fragment[] = JN_GLSL(
    out vec4 pixel;

    // `material[12]` has the colour, and 1 if nothing hides it.
    void main() {
        float own = linear_depth(gl_FragCoord.z);
        float slack = 2.0 * fwidth(own) + 0.002 * own;
        if (CUTS) read_surface();
        if (material[12].w == 0.0 && own > depth_at(ivec2(gl_FragCoord.xy)) + slack) discard;
        pixel = vec4(material[12].rgb, 1.0);
    }
);

static const char edge_fragment[] = JN_GLSL(
    uniform sampler2D first_map;
    uniform vec4 material[1]; // x: the width, in the mask's texels

    vec4 mask_at(vec2 offset) {
        vec2 place = clamp(gl_FragCoord.xy + offset, view_rect.xy + 0.5,
                           view_rect.xy + view_rect.zw - 0.5);
        return textureLod(first_map, place / vec2(textureSize(first_map, 0)), 0.0);
    }

    void main() {
        vec4 sum = vec4(0.0);
        for (int i = 0; i < 16; i++) {
            float angle = float(i) * (6.2832 / 12.0) + (i < 12 ? 0.0 : float(i) * 1.0472);
            sum += mask_at(vec2(cos(angle), sin(angle)) * material[0].x * (i < 12 ? 1.0 : 0.5));
        }
        // Four texels around the pixel's own, which softens the inner edge.
        float inside = 0.5 * (mask_at(vec2(0.4, 0.2)).a + mask_at(vec2(-0.4, -0.2)).a);
        float coverage = min(sum.a * 0.7, 1.0) * (1.0 - inside);
        pixel = vec4(sum.rgb / max(sum.a, 1e-4), 1.0) * coverage;
        effects = vec4(0.0, 0.0, 0.0, coverage);
    }
);
// clang-format on

static const jn_gl_shader mask_shader = JN_GL_MESH_SHADER(jn_glsl_depth, mask_fragment);
static const jn_gl_shader edge_shader = {
    .vertex.pieces = {jn_glsl_screen_vertex},
    .fragment.pieces = {jn_glsl_world_outputs, edge_fragment},
};

static void draw_mask(jn_gl_renderer *renderer, float width) {
    const jn_render_view *view = renderer->view;
    jn_gl_draw_on(renderer, JN_GL_SPARE_CANVAS);
    jn_gl_set_viewport(renderer->view_rect);
    GL(ClearColor)(0, 0, 0, 0);
    jn_gl_clear(renderer, renderer->view_rect, GL_COLOR_BUFFER_BIT);
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = false});
    for (uint32_t i = 0; i < view->outline_count; i++) {
        const jn_render_outline *outline = &view->outlines[i];
        jn_color color = outline->color;
        jn_gl_layer layer = {&mask_shader,
                             JN_GL_FEATURE(SILHOUETTE),
                             {color.r, color.g, color.b, outline->on_top ? 1.0f : 0.0f}};
        if (outline->width == width) jn_gl_draw_batch(renderer, &outline->batch, &layer);
    }
}

static void draw_edge(jn_gl_renderer *renderer, float width) {
    const jn_image *target = renderer->view->target;
    int whole_width = target ? target->width : renderer->frame->width;
    jn_render_row values = {.x = width * (float)renderer->picture_size.width / (float)whole_width};
    jn_gl_draw_on_view(renderer);
    jn_gl_read_from(renderer, 0, JN_GL_SPARE_CANVAS);
    jn_gl_set_raster(renderer, (jn_gl_raster){.blend = JN_GL_PREMULTIPLIED_COLOR});
    const jn_gl_resource *program =
        jn_gl_use_shader(renderer, &edge_shader, 0, (jn_gl_game_code){0});
    if (!program) return;
    jn_gl_set_values(program, &values, sizeof values);
    jn_gl_cover_viewport(renderer);
}

/// The least width that is above the given one; 0 if there is none.
static float next_width(const jn_render_view *view, float done) {
    float next = 0;
    for (uint32_t i = 0; i < view->outline_count; i++) {
        float width = view->outlines[i].width;
        if (width > done && (next == 0 || width < next)) next = width;
    }
    return next;
}

static void draw(jn_gl_renderer *renderer, const jn_render_batch *unused) {
    (void)unused;
    jn_gl_copy_depth(renderer);
    float width = next_width(renderer->view, 0);
    while (width > 0) {
        draw_mask(renderer, width);
        draw_edge(renderer, width);
        width = next_width(renderer->view, width);
    }
}

const jn_render_technique jn_outline_technique = {.draw = draw};
