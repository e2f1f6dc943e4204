/// From a batch's material to the features, uniforms and images of its draw. A plain mesh pays for
/// none of the features.
#include "adapters/gl/renderer.h"

#include <string.h>

jn_gl_features jn_gl_lighting_features(const jn_gl_renderer *renderer) {
    const jn_frame *frame = renderer->frame;
    // A GPU skips an empty loop for nothing, and so needs no new programs for the first lamp.
    return JN_GL_WITH(HAS_LAMPS, frame->has_lamps || !renderer->desc.software) |
           JN_GL_WITH(HAS_SPOT_SHADOWS, frame->has_spot_shadows) |
           JN_GL_WITH(HAS_PANORAMA, frame->techniques.panorama);
}

/// Filtering straight alpha lets the colour of clear pixels seep into their neighbours. But a
/// function that reads the image itself may keep other things than opacity in its alpha.
static bool premultiplies(const jn_render_material *material) {
    const char *source = material->function.source;
    const jn_image *image = material->maps[JN_COLOR_MAP].image;
    return image && (image->has_alpha || !image->pixels) && material->alpha != JN_ALPHA_IGNORED &&
           !(source && strstr(source, "read_texture"));
}

static bool is_unreadable(const jn_render_function *function) {
    return function->path && !function->source;
}

static jn_gl_features features_of(const jn_gl_renderer *renderer,
                                  const jn_render_geometry *geometry,
                                  const jn_render_material *material, jn_gl_features features) {
    bool silhouette = features & JN_GL_FEATURE(SILHOUETTE);
    // A silhouette has no opacity, so a blended material is alpha-tested at 0.5.
    bool cuts =
        material->alpha == JN_ALPHA_CUTS || (silhouette && material->alpha == JN_ALPHA_BLENDS);
    features |= JN_GL_WITH(POSED, geometry->details) | JN_GL_WITH(SKINNED, geometry->skinned) |
                JN_GL_WITH(MORPHED, geometry->morphs) |
                JN_GL_WITH(HAS_VERTEX_FUNCTION, material->vertex_function.source);
    if (silhouette && !cuts) return features;

    features |= JN_GL_WITH(CUTS, cuts) |
                JN_GL_WITH(USES_ALPHA, material->alpha != JN_ALPHA_IGNORED) |
                JN_GL_WITH(HAS_FUNCTION, material->function.source) |
                JN_GL_WITH(PREMULTIPLIED, premultiplies(material));
    for (int kind = 0; kind < (silhouette ? 1 : JN_MAP_KINDS); kind++)
        features |= JN_GL_WITH(HAS_COLOR_MAP, material->maps[kind].image) << kind;
    if (silhouette) return features;

    jn_gl_features lighting = jn_gl_lighting_features(renderer);
    if (material->unlit) lighting &= JN_GL_FEATURE(HAS_PANORAMA);
    if (features & JN_GL_FEATURE(TINTING)) lighting = 0;
    bool is_broken =
        is_unreadable(&material->function) || is_unreadable(&material->vertex_function);
    return features | lighting | JN_GL_WITH(BROKEN, is_broken) |
           JN_GL_WITH(HAS_TANGENTS, geometry->has_tangents && material->maps[JN_NORMAL_MAP].image) |
           JN_GL_WITH(FACETED, geometry->faceted) | JN_GL_WITH(UNLIT, material->unlit) |
           JN_GL_WITH(TWO_SIDED, material->two_sided);
}

/// Matches the `material` uniform in the GLSL.
typedef struct MaterialUniforms {
    struct {
        jn_vec2 u_axis, v_axis, offset;
        float second_uv;
        float strength;
    } maps[JN_MAP_KINDS];
    jn_color emission;
    float cutoff;
    float vertex_count;
    float padding[3];
    jn_render_row layer;
} MaterialUniforms;

bool jn_gl_use_material(jn_gl_renderer *renderer, const jn_render_batch *batch,
                        const jn_gl_layer *layer) {
    static const jn_render_material plain;
    const jn_render_material *material = batch->material ? batch->material : &plain;
    jn_gl_features features = features_of(renderer, batch->geometry, material, layer->features);
    MaterialUniforms uniforms = {
        .emission = material->emission,
        .cutoff = material->alpha == JN_ALPHA_CUTS ? material->cutoff : 0.5f,
        .vertex_count = (float)batch->geometry->vertex_count,
        .layer = layer->values,
    };
    for (int kind = 0; kind < JN_MAP_KINDS; kind++) {
        const jn_render_map *map = &material->maps[kind];
        if (!(features & JN_GL_FEATURE(HAS_COLOR_MAP) << kind)) continue;
        uniforms.maps[kind].u_axis = map->u_axis;
        uniforms.maps[kind].v_axis = map->v_axis;
        uniforms.maps[kind].offset = map->offset;
        uniforms.maps[kind].second_uv = map->uses_second_uv ? 1.0f : 0.0f;
        uniforms.maps[kind].strength = map->strength;
        int form = kind == JN_COLOR_MAP || kind == JN_EMISSION_MAP ? JN_GL_DECODES_SRGB : 0;
        if (kind == JN_COLOR_MAP && (features & JN_GL_FEATURE(PREMULTIPLIED)))
            form |= JN_GL_PREMULTIPLIES;
        jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT + kind, map->image, &map->sampler, form);
    }
    jn_gl_game_code code = {&material->vertex_function, &material->function};
    const jn_gl_resource *program = jn_gl_use_shader(renderer, layer->shader, features, code);
    if (program) jn_gl_set_values(program, &uniforms, sizeof uniforms);
    return program != NULL;
}
