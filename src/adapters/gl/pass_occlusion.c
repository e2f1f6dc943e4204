/// Ambient occlusion, from the depths around each pixel, at half the picture's size.
#include "adapters/gl/renderer.h"

// clang-format off
static const char occlusion_fragment[] = JN_GLSL(
    const int SAMPLES = 12;
    // The sampling radius, as a fraction of the view's half height, to suit any scale.
    const float REACH = 0.26;

    out vec4 pixel;

    void main() {
        ivec2 own = ivec2(gl_FragCoord.xy);
        ivec2 texel = within_view(within_view(2 * own + 1) - 2) + 1;
        vec3 point = point_at(texel);
        vec3 normal = normalize(cross(slope_at(texel, point, ivec2(1, 0)),
                                      slope_at(texel, point, ivec2(0, 1))));
        float reach = REACH * half_view_at(-point.z);
        float pixels = REACH * 0.5 * view_rect.w;

        // Each pixel of a 4 x 4 block turns and stretches the spiral its own way.
        int cell = (own.x & 3) * 4 + (own.y & 3);
        float turn = float(cell) * (6.2832 / 16.0);
        float stretch = (float(cell * 7 & 15) + 0.5) / 16.0;
        float sum = 0.0;
        for (int i = 0; i < SAMPLES; i++) {
            float part = (float(i) + stretch) / float(SAMPLES);
            float angle = turn + 2.39996 * float(i);
            ivec2 other = texel + ivec2(vec2(cos(angle), sin(angle)) * (2.0 + pixels * part * part));
            vec3 offset = point_at(within_view(other)) - point;
            float away = max(length(offset), 1e-6);
            float nearness = 1.0 - smoothstep(0.5, 1.5, away / reach);
            sum += max(dot(normal, offset) / away - 0.15, 0.0) * nearness;
        }
        pixel = vec4(min(sum * (4.8 / float(SAMPLES)), 1.0));
    }
);

static const char soften_fragment[] = JN_GLSL(
    uniform sampler2D first_map;
    out vec4 pixel;

    // A depth-aware blur over one block of the noise pattern.
    void main() {
        ivec2 own = ivec2(gl_FragCoord.xy);
        // Where a view has drawn nothing, the one under it keeps its own occlusion.
        if (texelFetch(depth_map, within_view(2 * own), 0).r == 1.0 && USES_ALPHA) discard;
        float depth = depth_at(2 * own);
        float tolerance = 0.15 * half_view_at(depth);
        vec2 sum = vec2(0.0);
        for (int i = 0; i < 16; i++) {
            ivec2 other = within_view(2 * (own + ivec2(i & 3, i >> 2) - 2)) / 2;
            float weight = max(1.0 - abs(depth_at(2 * other) - depth) / tolerance, 0.0);
            sum += vec2(texelFetch(first_map, other, 0).r, 1.0) * weight;
        }
        pixel = vec4(sum.x / sum.y);
    }
);
// clang-format on

const jn_gl_shader jn_gl_occlusion_shader = JN_GL_SCREEN_SHADER(jn_glsl_depth, occlusion_fragment);
const jn_gl_shader jn_gl_soften_shader = JN_GL_SCREEN_SHADER(jn_glsl_depth, soften_fragment);

void jn_gl_draw_occlusion(jn_gl_renderer *renderer) {
    jn_gl_rect whole = renderer->view_rect;
    jn_gl_rect half = {whole.x / 2, whole.y / 2, (whole.x + whole.width + 1) / 2 - whole.x / 2,
                       (whole.y + whole.height + 1) / 2 - whole.y / 2};
    jn_gl_copy_depth(renderer);
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = false});
    jn_gl_draw_on(renderer, JN_GL_RAW_OCCLUSION_CANVAS);
    jn_gl_set_viewport(half);
    jn_gl_draw_fullscreen(renderer, &jn_gl_occlusion_shader);

    jn_gl_draw_on(renderer, JN_GL_OCCLUSION_CANVAS);
    jn_gl_set_viewport(half);
    jn_gl_read_from(renderer, 0, JN_GL_RAW_OCCLUSION_CANVAS);
    jn_gl_features features = JN_GL_WITH(USES_ALPHA, !renderer->view->has_sky);
    if (jn_gl_use_shader(renderer, &jn_gl_soften_shader, features, (jn_gl_game_code){0}))
        jn_gl_cover_viewport(renderer);
}
