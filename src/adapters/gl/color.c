/// The GLSL that turns linear light into the values of a screen.
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_color[] = JN_GLSL(
    // Dither noise from 0 to 1, evenly spread over any few neighbouring pixels.
    float pixel_noise() {
        return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    }

    // Leaves all but the brightest channels as they are, so a lit colour stays true to its swatch.
    // Far past full brightness it burns out as film does: orange through yellow to white.
    vec3 tone_map(vec3 color) {
        const float KNEE = 0.85;
        float glare = max(max(color.r, color.g), max(color.b, 1.0)) - 1.0;
        color += glare * glare * 0.01;
        vec3 excess = max(color - KNEE, 0.0);
        return min(color, KNEE) + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
    }

    // The sRGB curve to within half a step of 255, fitted with square roots, which are cheap.
    vec3 encode_srgb(vec3 color) {
        vec3 root2 = sqrt(color);
        vec3 root4 = sqrt(root2);
        vec3 curve = 0.83452 * root2 + 0.29813 * root4 - 0.05631 * color - 0.07700;
        return mix(curve, color * 12.92, step(color, vec3(0.0031308)));
    }

    vec4 unpremultiply(vec4 color) {
        return vec4(min(color.rgb / max(color.a, 1e-4), 1.0), color.a);
    }

    vec3 to_display(vec3 light) {
        return encode_srgb(tone_map(max(light * light_exposure, 0.0))) + (pixel_noise() - 0.5) / 255.0;
    }
);

const char jn_glsl_world_outputs[] = JN_GLSL(
    layout(location = 0) out vec4 pixel;
    // What blooms; and how much occlusion may darken the pixel or, when blending, its coverage.
    layout(location = 1) out vec4 effects;

    // Stores sqrt(light / 8), which gives dim values most of the 8 bits.
    vec3 encode_bloom(vec3 emission, vec3 glare) {
        float peak = max(emission.r, max(emission.g, emission.b));
        vec3 light = emission * smoothstep(0.2, 1.5, peak) + 0.25 * clamp(glare - 1.5, 0.0, 6.0);
        return sqrt(max(light, 0.0) / max(8.0, peak));
    }
);
// clang-format on
