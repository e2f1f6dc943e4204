/// Lays a model's primitives out as the renderer takes them, and computes their bounds for culling.
#include "assets/blocks.h"
#include "assets/model.h"

#include <math.h>
#include <string.h>

typedef struct Builder {
    jn_model_asset *model;
    uint64_t bytes_left;
    const char *problem;
} Builder;

static void *allocate(Builder *builder, uint64_t count, size_t size) {
    if (builder->problem) return NULL;
    if (count * size > builder->bytes_left) {
        builder->problem = "the model needs more than the limit of 512 MiB of memory to be drawn; "
                           "simplify or split it";
        return NULL;
    }
    builder->bytes_left -= count * size;
    void *memory = jn_blocks_add(&builder->model->memory_, (size_t)count * size);
    if (!memory) builder->problem = "there is not enough memory";
    return memory;
}

static float to_srgb(float light) {
    light = jn_clamp(light, 0, 1);
    return light <= 0.0031308f ? light * 12.92f : 1.055f * jn_pow(light, 1 / 2.4f) - 0.055f;
}

static jn_render_map map_of(const jn_model_asset *model, const jn_model_texture *texture,
                            float strength) {
    if (texture->image == JN_MODEL_NONE) return (jn_render_map){0};
    return (jn_render_map){
        .image = &model->images[texture->image],
        .sampler = texture->sampler,
        .u_axis = texture->u_axis,
        .v_axis = texture->v_axis,
        .offset = texture->offset,
        .uses_second_uv = texture->uv_set == 1,
        .strength = strength,
    };
}

static void apply_material(const jn_model_asset *model, const jn_model_material *from,
                           jn_model_part *part) {
    static const jn_alpha_use alpha_uses[] = {
        [JN_MODEL_OPAQUE] = JN_ALPHA_IGNORED,
        [JN_MODEL_MASK] = JN_ALPHA_CUTS,
        [JN_MODEL_BLEND] = JN_ALPHA_BLENDS,
    };
    // An unlit material's emission is only for viewers that would light it.
    jn_vec3 emission = jn_vec3_scale(from->emissive, from->unlit ? 0 : from->emissive_strength);
    jn_model_vec4 base = from->base_color;
    part->material = (jn_render_material){
        .maps =
            {
                [JN_COLOR_MAP] = map_of(model, &from->base_color_texture, 1),
                [JN_ROUGHNESS_MAP] = map_of(model, &from->metallic_roughness_texture, 1),
                [JN_NORMAL_MAP] = map_of(model, &from->normal_texture, from->normal_scale),
                [JN_OCCLUSION_MAP] =
                    map_of(model, &from->occlusion_texture, from->occlusion_strength),
                [JN_EMISSION_MAP] = map_of(model, &from->emissive_texture, 1),
            },
        .emission = {emission.x, emission.y, emission.z},
        .alpha = alpha_uses[from->alpha],
        .cutoff = from->alpha_cutoff,
        .unlit = from->unlit,
        .two_sided = from->double_sided,
    };
    part->color = (jn_color){to_srgb(base.x), to_srgb(base.y), to_srgb(base.z)};
    part->roughness = jn_clamp(from->roughness, 0, 1);
    part->metallic = jn_clamp(from->metallic, 0, 1);
    float alpha = jn_clamp(base.w, 0, 1);
    part->opacity = from->alpha == JN_MODEL_BLEND ? alpha : 1;
    // There is no refraction, so transmission only lowers opacity.
    part->opacity *= 1 - 0.7f * jn_clamp(from->transmission, 0, 1);
    // An alpha-tested material is opaque, so its alpha factor only changes the cutoff.
    if (from->alpha == JN_MODEL_MASK) part->material.cutoff /= jn_max(alpha, 1e-6f);
}

static void keep_strongest_joints(const jn_model_influences *sets, uint32_t set_count,
                                  jn_render_detail *detail) {
    for (uint32_t i = 0; i < 4 * set_count; i++) {
        int weakest = 0;
        for (int slot = 1; slot < 4; slot++) {
            if (detail->weights[slot] < detail->weights[weakest]) weakest = slot;
        }
        const jn_model_influences *set = &sets[i / 4];
        float weight = set->weights[i % 4];
        if (weight <= detail->weights[weakest]) continue;
        detail->weights[weakest] = weight;
        detail->joints[weakest] = set->joints[i % 4];
    }
    float *weights = detail->weights;
    float sum = weights[0] + weights[1] + weights[2] + weights[3];
    for (int slot = 0; sum > 0 && slot < 4; slot++)
        weights[slot] /= sum;
}

static void copy_vertex(const jn_model_primitive *from, size_t i, jn_render_geometry *geometry) {
    jn_model_vec4 color = from->colors ? from->colors[i] : (jn_model_vec4){1, 1, 1, 1};
    jn_render_vertex *vertex = &geometry->vertices[i];
    jn_render_detail *detail = &geometry->details[i];
    vertex->position = from->positions[i];
    vertex->normal = from->normals ? from->normals[i] : (jn_vec3){0, 1, 0};
    vertex->color = (jn_color){color.x, color.y, color.z};
    detail->alpha = color.w;
    if (from->uvs[0]) vertex->uv = from->uvs[0][i];
    if (from->uvs[1]) detail->second_uv = from->uvs[1][i];
    if (from->tangents) memcpy(detail->tangent, &from->tangents[i], sizeof detail->tangent);
    if (from->influence_sets == 0) return;
    keep_strongest_joints(&from->influences[i * from->influence_sets], from->influence_sets,
                          detail);
}

/// While a box is growing, `center` holds its minimum corner and `half` its maximum.
static const jn_bounds empty_box = {{INFINITY, INFINITY, INFINITY},
                                    {-INFINITY, -INFINITY, -INFINITY}};

static void grow(jn_bounds *box, jn_vec3 point) {
    jn_vec3 low = box->center;
    jn_vec3 high = box->half;
    box->center = (jn_vec3){jn_min(low.x, point.x), jn_min(low.y, point.y), jn_min(low.z, point.z)};
    box->half =
        (jn_vec3){jn_max(high.x, point.x), jn_max(high.y, point.y), jn_max(high.z, point.z)};
}

static jn_bounds to_center_and_half(jn_bounds box) {
    if (box.center.x > box.half.x) return (jn_bounds){.half = {-1, -1, -1}};
    jn_vec3 half = jn_vec3_scale(jn_vec3_sub(box.half, box.center), 0.5f);
    return (jn_bounds){jn_vec3_add(box.center, half), half};
}

static void box_joints(Builder *builder, const jn_model_primitive *from, uint32_t joint_count,
                       jn_model_part *part) {
    jn_bounds *boxes = allocate(builder, joint_count, sizeof *boxes);
    if (!boxes) return;
    for (uint32_t joint = 0; joint < joint_count; joint++)
        boxes[joint] = empty_box;
    for (size_t set = 0; set < (size_t)from->vertex_count * from->influence_sets; set++) {
        for (int i = 0; i < 4; i++) {
            if (from->influences[set].weights[i] == 0) continue;
            grow(&boxes[from->influences[set].joints[i]],
                 from->positions[set / from->influence_sets]);
        }
    }
    for (uint32_t joint = 0; joint < joint_count; joint++)
        boxes[joint] = to_center_and_half(boxes[joint]);
    part->joint_boxes = boxes;
}

static void copy_morphs(Builder *builder, const jn_model_primitive *from, jn_model_part *part) {
    uint64_t count = (uint64_t)from->target_count * from->vertex_count;
    count += JN_RENDER_MORPHS_PER_LINE - 1 - (count - 1) % JN_RENDER_MORPHS_PER_LINE;
    if (count > JN_RENDER_MAX_MORPHS) {
        builder->problem = "a mesh's vertices times its morph targets are more than the limit of "
                           "4,194,304; simplify or split it";
    }
    jn_render_morph *morphs = allocate(builder, count, sizeof *morphs);
    float *reach = allocate(builder, from->target_count, sizeof *reach);
    if (!morphs || !reach) return;
    part->geometry.morphs = morphs;
    part->geometry.morph_count = (uint32_t)count;
    part->morph_reach = reach;
    for (uint32_t target = 0; target < from->target_count; target++) {
        const jn_model_target *offsets = &from->targets[target];
        for (uint32_t i = 0; i < from->vertex_count; i++, morphs++) {
            if (offsets->positions) morphs->position = offsets->positions[i];
            if (offsets->normals) morphs->normal = offsets->normals[i];
            reach[target] = jn_max(reach[target], jn_vec3_length(morphs->position));
        }
    }
}

static void build_part(Builder *builder, const jn_model_mesh *mesh, const jn_model_primitive *from,
                       jn_model_part *part) {
    static const jn_topology topologies[] = {
        [JN_MODEL_POINTS] = JN_POINT_LIST,
        [JN_MODEL_LINES] = JN_LINE_LIST,
        [JN_MODEL_TRIANGLES] = JN_TRIANGLE_LIST,
    };
    // glTF's default material.
    *part = (jn_model_part){.color = {1, 1, 1}, .opacity = 1, .roughness = 1, .metallic = 1};
    if (from->material != JN_MODEL_NONE) {
        apply_material(builder->model, &builder->model->data->materials[from->material], part);
    }
    part->material.unlit |= !from->normals;
    part->geometry = (jn_render_geometry){
        .vertices = allocate(builder, from->vertex_count, sizeof(jn_render_vertex)),
        .details = allocate(builder, from->vertex_count, sizeof(jn_render_detail)),
        .indices = (uint32_t *)from->indices,
        .vertex_count = from->vertex_count,
        .index_count = from->index_count,
        .topology = topologies[from->topology],
        .skinned = from->influence_sets > 0,
        .has_tangents = from->tangents != NULL,
        .faceted = from->faceted && (from->influence_sets > 0 || from->target_count > 0),
    };
    if (builder->problem) return;
    jn_bounds box = empty_box;
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        copy_vertex(from, i, &part->geometry);
        grow(&box, from->positions[i]);
    }
    part->box = to_center_and_half(box);
    if (from->influence_sets) box_joints(builder, from, mesh->joints_needed, part);
    if (from->target_count && from->vertex_count) copy_morphs(builder, from, part);
}

const char *jn_build_model_parts(jn_model_asset *model, uint64_t first_id) {
    Builder builder = {model, JN_MODEL_MAX_PART_BYTES, NULL};
    const jn_model_data *data = model->data;
    model->parts = (jn_model_part **)allocate(&builder, data->mesh_count, sizeof *model->parts);
    for (uint32_t i = 0; !builder.problem && i < data->mesh_count; i++) {
        const jn_model_mesh *mesh = &data->meshes[i];
        jn_model_part *parts = allocate(&builder, mesh->primitive_count, sizeof *parts);
        model->parts[i] = parts;
        for (uint32_t j = 0; !builder.problem && j < mesh->primitive_count; j++) {
            build_part(&builder, mesh, &mesh->primitives[j], &parts[j]);
            parts[j].geometry.id = first_id++;
        }
    }
    return builder.problem;
}
