/// Opaque and cut-out meshes.
#include "adapters/gl/renderer.h"

// clang-format off
static const char opaque_fragment[] = JN_GLSL(
    void main() {
        Shading shading = shade(read_surface());
        pixel = vec4(show(shading, shading.body + shading.gloss), 0.0);
        if (!HIGH_QUALITY) return;
        // Occlusion mainly darkens ambient light. A little on sunlight grounds objects.
        float glowing = min(dot(shading.emission, vec3(1.0)), 1.0);
        float occludable = UNLIT ? 0.0 : mix(0.35, 1.0, shading.ambient) * (1.0 - glowing);
        effects = vec4(bloom_from(shading), occludable * (1.0 - shading.fog));
    }
);
// clang-format on

void jn_gl_draw_opaque(jn_gl_renderer *renderer) {
    static const jn_gl_shader shader = JN_GL_MESH_SHADER(JN_GLSL_LIGHTING, opaque_fragment);
    jn_gl_draw_solids(renderer, renderer->view->opaque, &(jn_gl_layer){.shader = &shader});
}
