/// The programs that draw meshes. Each is compiled when first needed, for just the features that
/// its batch has, so that a plain mesh pays for none of them.
#include "adapters/gl/renderer.h"
#include "adapters/gl/shaders.h"

#include <stdio.h>
#include <stdlib.h>

// Each becomes a `const bool` of the same name. The maps come first, in their own order.
// clang-format off
#define FEATURES(X) \
    X(HAS_COLOR_MAP) X(HAS_ROUGHNESS_MAP) X(HAS_NORMAL_MAP) X(HAS_OCCLUSION_MAP) X(HAS_EMISSION_MAP) \
    X(POSED) X(SKINNED) X(MORPHED) X(HAS_TANGENTS) X(CUTS) X(USES_ALPHA) X(UNLIT) X(TWO_SIDED) \
    X(FACETED) X(HAS_FUNCTION) X(BROKEN) X(HAS_LAMPS) X(CASTING) X(BLENDED) X(TINTING) X(JELLY)
// clang-format on

#define AS_VALUE(name) name,
#define AS_TEXT(name) #name,
enum { FEATURES(AS_VALUE) FEATURE_COUNT };
static const char *const feature_names[] = {FEATURES(AS_TEXT)};

typedef uint32_t Features;

static Features with(int feature, bool wanted) {
    return (Features)wanted << feature;
}

static bool has(Features features, int feature) {
    return features >> feature & 1;
}

static Features features_of(const jn_gl_renderer *renderer, const jn_frame *frame,
                            const jn_render_geometry *geometry, const jn_render_material *material,
                            jn_gl_layer layer) {
    bool casting = layer <= JN_GL_FAR_SHADOW;
    // Shadow maps have no opacity, so a blended material is alpha-tested at 0.5.
    bool cuts = material->alpha == JN_ALPHA_CUTS || (casting && material->alpha == JN_ALPHA_BLENDS);
    Features features = with(POSED, geometry->details) | with(SKINNED, geometry->skinned) |
                        with(MORPHED, geometry->morphs) | with(CASTING, casting);
    if (casting && !cuts) return features;

    const jn_render_function *function = &material->function;
    features |= with(CUTS, cuts) | with(USES_ALPHA, material->alpha != JN_ALPHA_IGNORED) |
                with(HAS_FUNCTION, function->source) |
                with(BROKEN, function->path && !function->source);
    for (int kind = 0; kind < (casting ? 1 : JN_MAP_KINDS); kind++)
        features |= with(HAS_COLOR_MAP + kind, material->maps[kind].image);
    if (casting) return features;

    // A real GPU skips an empty loop for nothing, and is spared a stall when the first lamp
    // appears.
    bool lamps = frame->light_count > 0 || renderer->high_quality;
    return features | with(HAS_TANGENTS, geometry->has_tangents && has(features, HAS_NORMAL_MAP)) |
           with(FACETED, geometry->faceted) | with(UNLIT, material->unlit) |
           with(TWO_SIDED, material->two_sided || layer == JN_GL_JELLY_BODY) |
           with(HAS_LAMPS, lamps && !material->unlit && layer != JN_GL_JELLY_TINT) |
           with(BLENDED, layer == JN_GL_BLENDED) | with(TINTING, layer == JN_GL_JELLY_TINT) |
           with(JELLY, layer == JN_GL_JELLY_BODY);
}

static const char *entry_point(Features features) {
    if (has(features, CASTING)) return jn_glsl_shadow_fragment;
    if (has(features, TINTING)) return jn_glsl_tint_fragment;
    if (has(features, JELLY)) return jn_glsl_jelly_fragment;
    return has(features, BLENDED) ? jn_glsl_blended_fragment : jn_glsl_opaque_fragment;
}

static GLuint build(jn_gl_renderer *renderer, Features features, const char *function) {
    char constants[FEATURE_COUNT * 48];
    size_t used = 0;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        used += (size_t)snprintf(constants + used, sizeof constants - used, "const bool %s = %s;\n",
                                 feature_names[i], has(features, i) ? "true" : "false");
    }
    jn_gl_pieces vertex = {constants, jn_glsl_instance, jn_glsl_atmosphere, jn_glsl_ambient,
                           jn_glsl_surface_vertex};
    jn_gl_pieces fragment = {constants, jn_glsl_color, jn_glsl_material};
    int count = 3;
    if (!has(features, CASTING)) {
        const char *const lit[] = {jn_glsl_world_outputs, jn_glsl_atmosphere, jn_glsl_ambient,
                                   jn_glsl_shadows, jn_glsl_lighting};
        for (size_t i = 0; i < sizeof lit / sizeof *lit; i++)
            fragment[count++] = lit[i];
    }
    fragment[count++] = entry_point(features);
    char *wrapped = has(features, HAS_FUNCTION) ? jn_gl_wrap_function(function, fragment) : NULL;
    fragment[count] = wrapped ? wrapped : "void surface(inout Surface unused) {}\n";
    GLuint program = jn_gl_link(renderer, vertex, fragment);
    free(wrapped);
    return program;
}

static void report_shader_error(jn_gl_renderer *renderer, Features features, const char *path) {
    static char log[JN_GL_LOG_SIZE];
    (void)snprintf(log, sizeof log, "%s", renderer->log);
    renderer->complaint = has(features, HAS_FUNCTION)
                              ? jn_gl_parse_log(log, path)
                              : (jn_render_complaint){"the graphics driver", 0, log};
}

/// Finds or compiles a shader variant. NULL if it does not compile.
static const jn_gl_resource *find_variant(jn_gl_renderer *renderer, Features features,
                                          const jn_render_function *function) {
    uint64_t id = features + (has(features, HAS_FUNCTION) ? function->id << FEATURE_COUNT : 0);
    jn_gl_resource *variant = jn_gl_find_resource(renderer, JN_GL_VARIANT, id);
    if (variant && !variant->names[0] && !variant->refused) {
        variant->names[0] = build(renderer, features, function->source);
        if (variant->names[0]) {
            variant->material_location = GL(GetUniformLocation)(variant->names[0], "material");
        } else if (!renderer->complaint.path) {
            // A frame reports one shader error, so other failed variants are retried next frame.
            variant->refused = true;
            report_shader_error(renderer, features, function->path);
        }
    }
    return variant && variant->names[0] ? variant : NULL;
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
    float cascade;
    float padding[2];
} MaterialUniforms;

bool jn_gl_use_material(jn_gl_renderer *renderer, const jn_frame *frame,
                        const jn_render_batch *batch, jn_gl_layer layer) {
    static const jn_render_material plain;
    const jn_render_material *material = batch->material ? batch->material : &plain;
    Features features = features_of(renderer, frame, batch->geometry, material, layer);
    const jn_gl_resource *variant = find_variant(renderer, features, &material->function);
    if (!variant && has(features, HAS_FUNCTION)) {
        features ^= with(HAS_FUNCTION, true) | with(BROKEN, true);
        variant = find_variant(renderer, features, &material->function);
    }
    if (!variant) return false;

    MaterialUniforms uniforms = {
        .emission = material->emission,
        .cutoff = material->alpha == JN_ALPHA_CUTS ? material->cutoff : 0.5f,
        .vertex_count = (float)batch->geometry->vertex_count,
        .cascade = layer == JN_GL_FAR_SHADOW ? 1.0f : 0.0f,
    };
    for (int kind = 0; kind < JN_MAP_KINDS; kind++) {
        const jn_render_map *map = &material->maps[kind];
        if (!has(features, HAS_COLOR_MAP + kind)) continue;
        uniforms.maps[kind].u_axis = map->u_axis;
        uniforms.maps[kind].v_axis = map->v_axis;
        uniforms.maps[kind].offset = map->offset;
        uniforms.maps[kind].second_uv = map->uses_second_uv ? 1.0f : 0.0f;
        uniforms.maps[kind].strength = map->strength;
        bool srgb = kind == JN_COLOR_MAP || kind == JN_EMISSION_MAP;
        jn_gl_bind_image(renderer, JN_GL_FIRST_IMAGE_UNIT + kind, map->image, &map->sampler, srgb);
    }
    jn_gl_use_program(renderer, variant->names[0]);
    GL(Uniform4fv)(variant->material_location, sizeof uniforms / sizeof(jn_render_row),
                   (const float *)&uniforms);
    return true;
}
