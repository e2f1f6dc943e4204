/// The last steps of a Look: the game's own effect, grading and the vignette. docs/graphics.md
/// promises `Pixel` and `read_picture` to games.
#include "adapters/gl/renderer.h"

// clang-format off
static const char look_fragment[] = JN_GLSL(
    uniform sampler2D first_map;  // The finished world.
    uniform sampler2D second_map; // The look-up table.
    uniform vec4 material[3];     // Contrast, saturation and vignette; the tint; the custom values.
    in vec2 screen_point;
    out vec4 look_pixel;

    struct Pixel {
        highp vec2 uv;
        highp vec2 size;
        highp float time;
        highp vec3 custom;
        highp vec3 color;
    };

    void effect(inout Pixel p);

    vec3 read_picture(vec2 uv) {
        return textureLod(first_map, vec2(uv.x, 1.0 - uv.y), 0.0).rgb;
    }

    vec3 look_up(vec3 color) {
        vec2 size = vec2(textureSize(second_map, 0));
        vec3 cell = color * (size.y - 1.0);
        float square = min(floor(cell.b), size.y - 2.0);
        vec2 place = (cell.rg + 0.5 + vec2(square * size.y, 0.0)) / size;
        return mix(textureLod(second_map, place, 0.0).rgb,
                   textureLod(second_map, place + vec2(size.y / size.x, 0.0), 0.0).rgb,
                   cell.b - square);
    }

    vec3 grade(vec3 color) {
        color = (color * material[1].rgb - 0.5) * material[0].x + 0.5;
        color = mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, material[0].y);
        color = clamp(color, 0.0, 1.0);
        return HAS_COLOR_MAP ? look_up(color) : color;
    }

    void main() {
        vec2 place = vec2(screen_point.x, 1.0 - screen_point.y);
        Pixel p = Pixel(place, screen_size, scene_time, material[2].xyz, read_picture(place));
        effect(p);
        float darkness = material[0].z * smoothstep(0.25, 0.75, distance(place, vec2(0.5)));
        float dither = (pixel_noise() - 0.5) / 255.0 * min(4.0 * darkness, 1.0);
        look_pixel = vec4(grade(p.color) * (1.0 - darkness) + dither, 1.0);
    }
);
// clang-format on

static const jn_gl_shader shader = {
    .vertex.pieces = {jn_glsl_screen_vertex},
    .fragment = {{jn_glsl_color, look_fragment}, "void effect(inout Pixel p)"},
};

static const jn_gl_resource *use_program(jn_gl_renderer *renderer) {
    const jn_render_look *look = &renderer->frame->look;
    jn_gl_features features =
        JN_GL_WITH(HAS_COLOR_MAP, look->grading) | JN_GL_WITH(HAS_FUNCTION, look->effect.source);
    return jn_gl_use_shader(renderer, &shader, features, (jn_gl_game_code){NULL, &look->effect});
}

static void draw(jn_gl_renderer *renderer, const jn_render_batch *unused) {
    static const jn_sampler sampler = {
        .between_mipmaps = JN_FILTER_NO_MIPMAPS, .wrap_u = JN_WRAP_CLAMP, .wrap_v = JN_WRAP_CLAMP};
    (void)unused;
    const jn_render_look *look = &renderer->frame->look;
    if (!use_program(renderer)) {
        jn_gl_draw_finish(renderer);
        return;
    }
    jn_gl_draw_on(renderer, JN_GL_SPARE_CANVAS);
    jn_gl_draw_finish(renderer);

    jn_gl_draw_on_screen(renderer);
    jn_gl_read_from(renderer, 0, JN_GL_SPARE_CANVAS);
    if (look->grading)
        jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT + 1, look->grading, &sampler, 0);
    const jn_render_row values[] = {
        {look->contrast, look->saturation, look->vignette, 0},
        {look->tint.r, look->tint.g, look->tint.b, 0},
        {look->custom.x, look->custom.y, look->custom.z, 0},
    };
    const jn_gl_resource *program = use_program(renderer);
    if (!program) return;
    jn_gl_set_values(program, values, sizeof values);
    jn_gl_cover_viewport(renderer);
}

const jn_render_technique jn_look_technique = {.draw = draw};
