/// The GLSL of the sky, which the backdrop, reflections and fog share.
#include "adapters/gl/shaders.h"

// The sky's colours are square roots of linear light until the last step. Mixed that way, blue
// fades to white without passing through violet.

// clang-format off
const char jn_glsl_atmosphere[] = JN_GLSL(
    uniform sampler2D cloud_map;

    // The gradient, and the broad glow around the sun.
    vec3 sky_color(vec3 direction) {
        float nearness = 1.0 - (sqrt(direction.y * direction.y + 0.0009) - 0.03);
        nearness *= nearness;
        vec3 pole = direction.y > 0.0 ? sky_zenith.rgb : sky_nadir.rgb;
        vec3 gradient = mix(pole, sky_horizon.rgb, nearness * (0.35 + 0.65 * nearness * nearness));
        float sunward = max(dot(direction, sun_direction.xyz), 0.0);
        sunward *= sunward;
        sunward *= sunward;
        return gradient + (1.0 - gradient) * min(sun_color.rgb, 1.5) * (0.25 * sunward * sunward);
    }

    // The colour and opacity of the clouds: a layer overhead, and a fuller, fainter sea below.
    vec4 cloud_color(vec3 direction) {
        bool overhead = direction.y > 0.0;
        float height = abs(direction.y);
        vec2 place = direction.xz / (height + 0.34) * (overhead ? 0.3 : 0.42) + cloud_drift;
        place += overhead ? vec2(0.0) : vec2(0.37, 0.61) + camera_position.xz * 0.0015;
        vec3 map = textureLod(cloud_map, place, 0.0).xyz;

        float cover = overhead ? cloud_cover : sqrt(cloud_cover) * 1.1;
        float depth = map.x - mix(0.72, 0.22, cover);
        float opacity = smoothstep(0.0, overhead ? 0.055 : 0.16, depth);
        opacity *= smoothstep(0.01, 0.16, height) * min(cloud_cover * 20.0, 1.0);

        // Lit on the sides that face the sun, and on those that are highest in the picture.
        vec2 lit_side = sun_direction.xz * 0.5 + direction.xz * (overhead ? -0.9 : 0.9);
        float lit = smoothstep(-1.0, 0.9, 0.4 - dot(map.yz, lit_side) - depth * 0.6);
        float daylight = min(dot(sky_horizon.rgb, vec3(0.42)), 1.0);
        vec3 bright = sky_horizon.rgb * 0.45 + sqrt(min(sun_color.rgb, 1.0)) * (0.7 * daylight);
        vec3 shade = mix(overhead ? sky_zenith.rgb : sky_nadir.rgb, sky_horizon.rgb, 0.8);
        return vec4(mix(shade, bright, lit), opacity * (overhead ? 0.96 : 0.55));
    }
);
// clang-format on
