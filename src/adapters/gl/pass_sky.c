/// The backdrop. It follows the opaque meshes, so that only uncovered pixels pay for it.
#include "adapters/gl/renderer.h"

// clang-format off
static const char sky_fragment[] = JN_GLSL(
    void main() {
        vec3 direction = view_ray();
        float angle = distance(direction, sun_direction.xyz);
        float halo = 0.9 / (1.0 + 120.0 * angle * angle) * max(1.0 - angle, 0.0);
        float disc = 1.0 - smoothstep(0.024, 0.036, angle);

        vec4 cloud = CLOUDLESS ? vec4(0.0) : cloud_color(direction);
        vec3 paint = mix(sky_color(direction), cloud.rgb, cloud.a);
        paint = mix(paint, vec3(1.15), min(sun_color.rgb * halo, 1.0));
        vec3 light = paint * paint + sun_color.rgb * (12.0 * disc * (1.0 - cloud.a));
        pixel = vec4(to_display(light), 0.0);
        if (HIGH_QUALITY) effects = vec4(encode_bloom(vec3(0.0), light), 0.0);
    }
);
// clang-format on

const jn_gl_shader jn_gl_sky_shader = JN_GL_SCREEN_SHADER(
    jn_glsl_color, jn_glsl_world_outputs, jn_glsl_view_ray, jn_glsl_atmosphere, sky_fragment);

void jn_gl_draw_sky(jn_gl_renderer *renderer) {
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = true});
    const jn_render_technique *panorama = renderer->frame->techniques.panorama;
    // A software rasteriser shades even the hidden pixels of the sky.
    bool is_plain = renderer->desc.software && renderer->frame->sky.clouds == 0;
    if (panorama) {
        panorama->draw(renderer, NULL);
    } else if (jn_gl_use_shader(renderer, &jn_gl_sky_shader, JN_GL_WITH(CLOUDLESS, is_plain),
                                (jn_gl_game_code){0})) {
        jn_gl_cover_viewport(renderer);
    }
}
