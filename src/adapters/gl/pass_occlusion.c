/// Ambient occlusion, from the depths around each pixel, at half the picture's size.
#include "adapters/gl/renderer.h"
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_depth[] = JN_GLSL(
    uniform highp sampler2D first_map;
    out vec4 pixel;

    // Linear depth, in metres ahead of the camera.
    float depth_at(ivec2 texel) {
        texel = clamp(texel, ivec2(0), textureSize(first_map, 0) - 1);
        float stored = texelFetch(first_map, texel, 0).r;
        // This form avoids `far - near`, which rounds to `far` for a distant far plane.
        float in_perspective = lens.z / (1.0 - stored + stored * lens.z / lens.w);
        return mix(in_perspective, mix(lens.z, lens.w, stored), camera_position.w);
    }

    // Half the height of the view, at that depth.
    float half_view_at(float depth) {
        return lens.y * mix(depth, 1.0, camera_position.w);
    }
);

const char jn_glsl_occlusion_fragment[] = JN_GLSL(
    const int SAMPLES = 12;
    // The sampling radius, as a fraction of the view's half height, to suit any scale.
    const float REACH = 0.2;

    vec3 point_at(ivec2 texel) {
        vec2 size = vec2(textureSize(first_map, 0));
        float depth = depth_at(texel);
        return vec3((2.0 * vec2(texel) + 1.0 - size) / size.y * half_view_at(depth), -depth);
    }

    // The position's derivative, towards the neighbour more likely on the same surface.
    vec3 slope_at(ivec2 texel, vec3 point, ivec2 axis) {
        vec3 ahead = point_at(texel + axis) - point;
        vec3 behind = point - point_at(texel - axis);
        return abs(ahead.z) < abs(behind.z) ? ahead : behind;
    }

    void main() {
        ivec2 size = textureSize(first_map, 0);
        ivec2 own = ivec2(gl_FragCoord.xy);
        ivec2 texel = clamp(2 * own, ivec2(1), size - 2);
        vec3 point = point_at(texel);
        vec3 normal = normalize(cross(slope_at(texel, point, ivec2(1, 0)),
                                      slope_at(texel, point, ivec2(0, 1))));
        float reach = REACH * half_view_at(-point.z);
        float pixels = REACH * 0.5 * float(size.y);

        // Each pixel of a 4 x 4 block turns and stretches the spiral its own way.
        int cell = (own.x & 3) * 4 + (own.y & 3);
        float turn = float(cell) * (6.2832 / 16.0);
        float stretch = (float(cell * 7 & 15) + 0.5) / 16.0;
        float sum = 0.0;
        for (int i = 0; i < SAMPLES; i++) {
            float part = (float(i) + stretch) / float(SAMPLES);
            float angle = turn + 2.39996 * float(i);
            ivec2 other = texel + ivec2(vec2(cos(angle), sin(angle)) * (2.0 + pixels * part * part));
            vec3 offset = point_at(clamp(other, ivec2(0), size - 1)) - point;
            float away = max(length(offset), 1e-6);
            float nearness = 1.0 - smoothstep(0.5, 1.5, away / reach);
            sum += max(dot(normal, offset) / away - 0.15, 0.0) * nearness;
        }
        pixel = vec4(min(sum * (3.4 / float(SAMPLES)), 1.0));
    }
);

const char jn_glsl_soften_fragment[] = JN_GLSL(
    uniform sampler2D second_map;

    // A depth-aware blur over one block of the noise pattern.
    void main() {
        ivec2 own = ivec2(gl_FragCoord.xy);
        ivec2 last = textureSize(second_map, 0) - 1;
        float depth = depth_at(2 * own);
        float tolerance = 0.15 * half_view_at(depth);
        vec2 sum = vec2(0.0);
        for (int i = 0; i < 16; i++) {
            ivec2 other = clamp(own + ivec2(i & 3, i >> 2) - 2, ivec2(0), last);
            float weight = max(1.0 - abs(depth_at(2 * other) - depth) / tolerance, 0.0);
            sum += vec2(texelFetch(second_map, other, 0).r, 1.0) * weight;
        }
        pixel = vec4(sum.x / sum.y);
    }
);
// clang-format on

void jn_gl_draw_occlusion(jn_gl_renderer *renderer) {
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = false});
    jn_gl_read_from(renderer, 0, JN_GL_DEPTH_CANVAS);
    jn_gl_draw_on(renderer, JN_GL_RAW_OCCLUSION_CANVAS);
    jn_gl_draw_fullscreen(renderer, JN_GL_OCCLUSION_PROGRAM);

    jn_gl_read_from(renderer, 1, JN_GL_RAW_OCCLUSION_CANVAS);
    jn_gl_draw_on(renderer, JN_GL_OCCLUSION_CANVAS);
    jn_gl_draw_fullscreen(renderer, JN_GL_SOFTEN_PROGRAM);
}
