/// Transparent meshes and sprites, farthest first. A jelly has three layers: its tint on what lies
/// behind, its far side, and its near side. The tint keeps its colour rich, and the far side gives
/// it volume.
#include "adapters/gl/renderer.h"

// clang-format off
static const char blended_fragment[] = JN_GLSL(
    void main() {
        Surface s = read_surface();
        Shading shading = shade(s);
        pixel = vec4(show(shading, shading.body + shading.gloss), 1.0) * s.opacity;
        effects = vec4(bloom_from(shading), 1.0) * s.opacity;
    }
);

static const char tint_fragment[] = JN_GLSL(
    void main() {
        Surface s = read_surface();
        vec3 color = max(s.color, 0.0) + 1e-3;
        vec3 hue = sqrt(color / max(color.r, max(color.g, color.b)));
        pixel = vec4(mix(vec3(1.0), hue, s.opacity * (1.0 - fog_at(surface_position))), 1.0);
        effects = pixel;
    }
);

static const char jelly_fragment[] = JN_GLSL(
    void main() {
        Surface s = read_surface();
        Shading shading = shade(s);
        // Highlights fade out too as opacity nears 0.
        float presence = smoothstep(0.0, 0.12, s.opacity);

        // Towards the outline the eye looks through more of the body, and light gathers there.
        float edge = (1.0 - shading.facing) * (1.0 - shading.facing) * clearness();
        float polish = 1.0 - s.roughness;
        float alpha = mix(s.opacity, 1.0, 0.6 * edge * presence);
        vec3 body = shading.body * (1.0 + 0.5 * edge * polish);
        vec3 gloss = shading.gloss * (1.0 + clearness() * polish) * presence;
        if (!gl_FrontFacing) {
            body *= 0.7;
            alpha *= 0.5;
            gloss *= 0.3;
        }

        // Opacity scales only diffuse light. Specular light is added at full strength.
        vec3 matte = show(shading, body);
        vec3 glossy = show(shading, body + gloss);
        float glint = min(max(gloss.r, max(gloss.g, gloss.b)), 1.0) * (1.0 - shading.fog);
        alpha = mix(alpha, 1.0, glint);
        pixel = vec4(mix(matte * alpha + (glossy - matte), glossy * alpha, glint), alpha);
        effects = vec4(bloom_from(shading), 1.0) * alpha;
    }
);
// clang-format on

static const jn_gl_shader blended_shader = JN_GL_MESH_SHADER(JN_GLSL_LIGHTING, blended_fragment);
static const jn_gl_shader tint_shader = JN_GL_MESH_SHADER(jn_glsl_world_outputs, tint_fragment);
static const jn_gl_shader jelly_shader = JN_GL_MESH_SHADER(JN_GLSL_LIGHTING, jelly_fragment);

static const jn_gl_layer blended = {.shader = &blended_shader};
static const jn_gl_layer jelly_tint = {.shader = &tint_shader, .features = JN_GL_FEATURE(TINTING)};
static const jn_gl_layer jelly_body = {.shader = &jelly_shader,
                                       .features = JN_GL_FEATURE(JELLY) | JN_GL_FEATURE(TWO_SIDED)};

static void draw_layer(jn_gl_renderer *renderer, const jn_render_batch *batch,
                       const jn_gl_layer *layer, GLenum culled) {
    jn_gl_blend blend = layer == &jelly_tint ? JN_GL_MULTIPLY : JN_GL_PREMULTIPLIED_COLOR;
    // A jelly's near side hides the lines that are within it or behind it.
    bool hides = layer == &jelly_body && culled == GL_BACK;
    jn_gl_set_raster(renderer, (jn_gl_raster){.tests_depth = true,
                                              .writes_depth = hides,
                                              .blend = blend,
                                              .culled = culled});
    jn_gl_draw_batch(renderer, batch, layer);
}

static void draw_meshes(jn_gl_renderer *renderer, const jn_render_batch *batch) {
    bool jelly = batch->material && batch->material->jelly;
    bool two_sided = batch->material && batch->material->two_sided &&
                     batch->geometry->topology == JN_TRIANGLE_LIST;
    const jn_gl_layer *body = jelly ? &jelly_body : &blended;
    if (jelly) draw_layer(renderer, batch, &jelly_tint, GL_BACK);
    if (jelly || two_sided) draw_layer(renderer, batch, body, GL_FRONT);
    draw_layer(renderer, batch, body, GL_BACK);
}

void jn_gl_draw_transparent(jn_gl_renderer *renderer) {
    jn_render_batches batches = renderer->view->transparent;
    for (uint32_t i = 0; i < batches.count; i++) {
        if (batches.items[i].geometry) {
            draw_meshes(renderer, &batches.items[i]);
        } else {
            renderer->frame->techniques.sprites->draw(renderer, &batches.items[i]);
        }
    }
}
