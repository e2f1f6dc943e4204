/// Lines in the world, as strips of an even width on the screen, with round ends.
#include "adapters/gl/renderer.h"

// clang-format off
static const char line_vertex[] = JN_GLSL(
    layout(location = 0) in vec2 corner;
    layout(location = 1) in vec4 from_width;
    layout(location = 2) in vec4 to_on_top;
    layout(location = 3) in vec4 color_opacity;
    out vec2 line_point; // In pixels, along the line and across it.
    flat out vec2 line_size;
    flat out vec4 line_color;

    // Clips one end of the line to the near plane.
    vec4 clip_end(vec4 end, vec4 other) {
        float depth = end.z + end.w;
        return depth >= 0.0 ? end : mix(end, other, min(depth / (depth - other.z - other.w), 1.0));
    }

    void main() {
        vec4 start = view_projection * vec4(from_width.xyz - camera_position.xyz, 1.0);
        vec4 end = view_projection * vec4(to_on_top.xyz - camera_position.xyz, 1.0);
        bool hidden = max(start.z + start.w, end.z + end.w) < 0.0;
        vec4 seen_start = clip_end(start, end);
        vec4 seen_end = clip_end(end, start);
        vec3 from = seen_start.xyz / seen_start.w;
        vec3 to = seen_end.xyz / seen_end.w;

        vec2 span = (to.xy - from.xy) * view_size * 0.5;
        line_size = vec2(length(span), from_width.w);
        vec2 along = line_size.x > 1e-3 ? span / line_size.x : vec2(1.0, 0.0);
        vec2 margin = (corner * 2.0 - 1.0) * (0.5 * from_width.w + 1.0);
        line_point = vec2(corner.x * line_size.x, 0.0) + margin;
        line_color = color_opacity;

        vec3 point = mix(from, to, corner.x);
        point.xy += (along * margin.x + vec2(-along.y, along.x) * margin.y) * 2.0 / view_size;
        point.z = mix(max(point.z, -1.0), -1.0, to_on_top.w);
        gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(point, 1.0);
    }
);

static const char line_fragment[] = JN_GLSL(
    in vec2 line_point;
    flat in vec2 line_size;
    flat in vec4 line_color;

    void main() {
        float away = distance(line_point, vec2(clamp(line_point.x, 0.0, line_size.x), 0.0));
        float coverage = clamp(0.5 * line_size.y + 0.5 - away, 0.0, min(line_size.y, 1.0));
        pixel = vec4(line_color.rgb, 1.0) * (line_color.a * coverage);
        effects = vec4(0.0, 0.0, 0.0, pixel.a);
    }
);
// clang-format on

static void draw(jn_gl_renderer *renderer, const jn_render_batch *batch) {
    enum { LINE_ROWS = sizeof(jn_render_line) / sizeof(jn_render_row) };
    static const jn_gl_shader shader = {
        .vertex.pieces = {line_vertex},
        .fragment.pieces = {jn_glsl_world_outputs, line_fragment},
    };
    (void)batch;
    const jn_frame *frame = renderer->frame;
    if (!jn_gl_use_shader(renderer, &shader, 0, (jn_gl_game_code){0})) return;
    jn_gl_prepare_quads(renderer, JN_GL_LINE_ARRAY, LINE_ROWS);
    jn_gl_stream(renderer->buffers[JN_GL_LINE_BUFFER], frame->lines,
                 frame->line_count * sizeof *frame->lines);
    jn_gl_set_raster(renderer,
                     (jn_gl_raster){.tests_depth = true, .blend = JN_GL_PREMULTIPLIED_COLOR});
    jn_gl_draw_quads(renderer, LINE_ROWS, 0, frame->line_count);
}

const jn_render_technique jn_line_technique = {.draw = draw};
