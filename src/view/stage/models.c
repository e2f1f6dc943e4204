/// Puts Models into a frame.
#include "sim/pose/models.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

static bool add_override(jn_world_stage *world, jn_object object, jn_morph_override morph) {
    uint32_t last = jn_map_get(&world->last_morph_by_object, object.id);
    if (!JN_PUSH(&world->morphs, morph)) return false;
    if (last) {
        world->morphs.items[last - 1].next = world->morphs.count;
    } else if (!jn_map_set(&world->first_morph_by_object, object.id, world->morphs.count)) {
        return false;
    }
    return jn_map_set(&world->last_morph_by_object, object.id, world->morphs.count);
}

void jn_morph(jn_scene *scene, jn_object object, const char *target, float weight) {
    if (!jn_begin_presenting(scene, "jn_morph")) return;
    const jn_object_data *data = jn_begin_object_read(scene, "jn_morph", object);
    if (!data || !jn_require(scene, data, &jn_model_component) ||
        !jn_check_range(scene, "weight", weight, -100, 100)) {
        return;
    }
    jn_morph_override morph = {jn_format(scene, "%s", target ? target : ""), weight, 0};
    if (!add_override(&jn_stage_of(scene)->world, object, morph)) jn_fail_memory(scene);
}

static bool override_weight(jn_pose *pose, const jn_morph_override *morph) {
    bool found = false;
    for (uint32_t i = 0; i < pose->model->node_count; i++) {
        const jn_model_node *node = &pose->model->nodes[i];
        if (node->mesh == JN_MODEL_NONE) continue;
        const jn_model_mesh *mesh = &pose->model->meshes[node->mesh];
        int32_t target = jn_numbered_name(morph->target, mesh->target_count);
        for (uint32_t j = 0; morph->target[0] && j < mesh->target_count; j++) {
            if (strcmp(mesh->target_names[j], morph->target) == 0) target = (int32_t)j;
        }
        if (target == JN_MODEL_NONE) continue;
        pose->weights[node->first_weight + (uint32_t)target] = morph->weight;
        found = true;
    }
    return found;
}

static bool compute_pose(jn_scene *scene, const jn_object_data *object,
                         const jn_model_state *state) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    const jn_asset_data *asset = state->asset;
    const jn_model_asset *model = asset->data;
    float ticks_ago = 1 - jn_stage_of(scene)->blend;
    if (!jn_animate_pose(&scene->sim, object, model->data, ticks_ago, &world->blender))
        return false;
    if (state->edits.count) {
        jn_transform place = jn_blended_transform(scene, object);
        state->apply_edits(&scene->sim, state, &place, ticks_ago, &world->blender.pose);
    }
    for (uint32_t next = jn_map_get(&world->first_morph_by_object, object->handle.id); next;) {
        const jn_morph_override *morph = &world->morphs.items[next - 1];
        next = morph->next;
        if (override_weight(&world->blender.pose, morph)) continue;
        jn_begin_object_read(scene, "jn_morph", object->handle);
        jn_fail(scene, JN_ERR_UNKNOWN_NAME, "%s has no morph target \"%.200s\"", asset->path,
                morph->target);
    }
    jn_pose_update(&world->blender.pose);
    return true;
}

static bool add_matrix(jn_world_stage *world, const jn_mat4 *matrix) {
    const float *m = matrix->m;
    const jn_render_row rows[] = {
        {m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}};
    float first;
    return jn_add_rows(world, rows, sizeof rows, &first);
}

static bool add_morph_weights(jn_world_stage *world, const float *weights, uint32_t count,
                              jn_render_extras *extras) {
    extras->first_morph = (float)world->rows.count;
    for (uint32_t i = 0; i < count; i++) {
        if (weights[i] == 0) continue;
        float first;
        jn_render_row row = {.x = (float)i, .y = weights[i]};
        if (!jn_add_rows(world, &row, sizeof row, &first)) return false;
        extras->morph_count++;
    }
    return true;
}

/// `first_joint_row` is where the rows of the pose's joints start.
static bool pose_node(jn_world_stage *world, const jn_model_asset *model, uint32_t index,
                      uint32_t first_joint_row) {
    const jn_pose *pose = &world->blender.pose;
    const jn_model_node *node = &model->data->nodes[index];
    const jn_model_mesh *mesh = &model->data->meshes[node->mesh];
    jn_render_extras extras = {0};
    if (!add_morph_weights(world, &pose->weights[node->first_weight], mesh->target_count,
                           &extras)) {
        return false;
    }
    extras.first_matrix = (float)world->rows.count;
    if (!add_matrix(world, &pose->worlds[index])) return false;

    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const jn_model_part *part = &model->parts[node->mesh][i];
        if (part->geometry.index_count == 0) continue;
        jn_posed_part posed = {part, jn_bounds_of_part(pose, index, part), extras, false, index};
        const jn_mat4 *matrix = &pose->worlds[index];
        if (node->skin != JN_MODEL_NONE && part->geometry.skinned) {
            uint32_t first_joint = model->data->skins[node->skin].first_joint;
            posed.extras.first_matrix = (float)(first_joint_row + 3 * first_joint);
            posed.extras.skinned = 1;
            matrix = &pose->joints[first_joint];
        }
        posed.mirrored = jn_mat4_determinant(matrix) < 0;
        if (!JN_PUSH(&world->posed_parts, posed)) return false;
    }
    return true;
}

/// Appends the posed parts of the working pose.
static bool pose_parts(jn_world_stage *world, const jn_model_asset *model) {
    const jn_model_data *data = model->data;
    uint32_t first_joint_row = world->rows.count;
    for (uint32_t i = 0; i < data->joint_count; i++) {
        if (!add_matrix(world, &world->blender.pose.joints[i])) return false;
    }
    for (jn_node_walk walk = {0}; jn_walk_nodes(data, data->default_scene, &walk);) {
        bool has_mesh = data->nodes[walk.node].mesh != JN_MODEL_NONE;
        if (has_mesh && !pose_node(world, model, walk.node, first_joint_row)) return false;
    }
    return true;
}

static jn_vec3 in_world(const jn_transform *transform, jn_vec3 point) {
    jn_vec3 turned = jn_quat_rotate(transform->rotation, jn_vec3_mul(point, transform->scale));
    return jn_vec3_add(transform->position, turned);
}

static bool place_light(jn_stage *stage, const jn_model_light *light, const jn_mat4 *matrix,
                        const jn_appearance *look) {
    // glTF's candela and lux, as three.js takes them. Without a range, a light reaches as far as
    // it makes a difference.
    const float faintest = 0.002f;
    float intensity = jn_clamp(light->intensity / JN_PI, 0, 1e6f) * look->opacity;
    float range = light->range > 0 ? light->range : jn_sqrt(intensity / faintest);
    if (intensity == 0) return true;
    // A model that is scaled up looks the same, only larger.
    float size = jn_vec3_greatest(jn_vec3_abs(look->transform.scale));
    if (light->type != JN_MODEL_DIRECTIONAL_LIGHT) intensity *= size * size;
    jn_vec3 position = in_world(&look->transform, jn_mat4_point(matrix, (jn_vec3){0, 0, 0}));
    jn_vec3 ahead = in_world(&look->transform, jn_mat4_point(matrix, (jn_vec3){0, 0, -1}));
    jn_vec3 color = jn_vec3_scale(light->color, intensity);
    jn_render_light placed = {
        .position = position,
        .range = light->type == JN_MODEL_DIRECTIONAL_LIGHT ? 0 : jn_max(range * size, JN_MIN_SIZE),
        .direction = jn_vec3_normalize(jn_vec3_sub(ahead, position)),
        .color = {color.x, color.y, color.z},
        .cos_outer = light->type == JN_MODEL_SPOT_LIGHT ? jn_cos(light->outer_angle) : -2,
        .cos_inner = light->type == JN_MODEL_SPOT_LIGHT ? jn_cos(light->inner_angle) : -1,
    };
    return JN_PUSH(&stage->world.lamps, (jn_lamp){placed, false});
}

static const jn_node_style *style_of_node(const jn_model_state *state, uint32_t node) {
    static const jn_node_style plain;
    return state->styles.count ? &state->styles.items[node] : &plain;
}

static bool place_lights(jn_stage *stage, const jn_model_state *state, const jn_appearance *look) {
    const jn_pose *pose = &stage->world.blender.pose;
    const jn_model_data *data = pose->model;
    for (jn_node_walk walk = {0}; jn_walk_nodes(data, data->default_scene, &walk);) {
        int32_t light = data->nodes[walk.node].light;
        if (light == JN_MODEL_NONE || style_of_node(state, walk.node)->hidden) continue;
        if (!place_light(stage, &data->lights[light], &pose->worlds[walk.node], look)) return false;
    }
    return true;
}

/// All the objects that show a model at rest share one run of posed parts. Any other is posed
/// once in a frame, however many views show it.
static bool find_parts(jn_scene *scene, const jn_object_data *object, const jn_model_state *state,
                       const jn_appearance *look, jn_part_run *run) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    const jn_model_asset *model = state->asset->data;
    bool shines = state->fields.lights && model->data->light_count > 0;
    bool shared = !shines && !state->edits.count &&
                  !jn_data_of(&scene->sim, object, &jn_animator_component) &&
                  !jn_map_get(&world->first_morph_by_object, object->handle.id);
    const uint64_t object_mark = 1ULL << 63;
    uint64_t owner = shared ? (uintptr_t)model : object_mark | object->handle.id;
    uint32_t known = jn_map_get(&world->run_by_owner, owner);
    if (known) {
        *run = world->part_runs.items[known - 1];
        return true;
    }
    *run = (jn_part_run){.first = world->posed_parts.count};
    if (!compute_pose(scene, object, state) || !pose_parts(world, model)) return false;
    run->count = world->posed_parts.count - run->first;
    if (shines && !place_lights(jn_stage_of(scene), state, look)) return false;
    if (!JN_PUSH(&world->part_runs, *run)) return false;
    return jn_map_set(&world->run_by_owner, owner, world->part_runs.count);
}

static const jn_render_material *material_of(jn_scene *scene, const jn_model_part *part,
                                             const jn_model *fields) {
    if (!fields->surface.id && !fields->vertex.id) return &part->material;
    jn_render_material *material = jn_scratch(jn_stage_of(scene), sizeof *material);
    if (!material) return NULL;
    *material = part->material;
    material->function = jn_function_of(&scene->sim, fields->surface);
    material->vertex_function = jn_function_of(&scene->sim, fields->vertex);
    return material;
}

static bool place_part(jn_scene *scene, const jn_object_data *object, const jn_model_state *state,
                       const jn_appearance *look, const jn_posed_part *posed) {
    const jn_model *fields = &state->fields;
    const jn_node_style *style = style_of_node(state, posed->node);
    if (style->hidden) return true;
    jn_world_stage *world = &jn_stage_of(scene)->world;
    const jn_model_part *part = posed->part;
    jn_vec3 scale = look->transform.scale;
    jn_vec3 half = jn_vec3_abs(jn_vec3_mul(posed->box.half, scale));
    if (fields->vertex.id) half = jn_vec3_along(half, (jn_vec3){1, 1, 1}, fields->vertex_reach);
    jn_visibility visibility = jn_visibility_of_box(
        &world->culling, in_world(&look->transform, posed->box.center), look->transform.rotation,
        half, fields->casts_shadow && part->geometry.topology == JN_TRIANGLE_LIST);
    if (jn_is_culled(visibility)) return true;

    jn_render_instance instance = {
        .core = {1, 1, 1},
        .color = {part->color.r * fields->color.r, part->color.g * fields->color.g,
                  part->color.b * fields->color.b},
        .opacity = part->opacity * fields->opacity,
        .roughness = part->roughness,
        .metallic = part->metallic,
        .tiling = {1, 1},
        .glow = fields->glow + style->glow,
        .object_id = object->handle.id,
    };
    instance.color = jn_color_lerp(instance.color, style->tint, style->tint_amount);
    jn_apply_appearance(&instance, look);
    jn_render_extras extras = posed->extras;
    extras.wash = jn_lerp(style->tint_amount, 1, look->style ? look->style->tint_amount : 0);
    extras.custom = jn_styled_custom(fields->custom, look);
    jn_batch_key key = {&part->geometry, material_of(scene, part, fields),
                        posed->mirrored != (scale.x * scale.y * scale.z < 0)};
    if (!key.material || !jn_add_rows(world, &extras, sizeof extras, &instance.row)) return false;
    return jn_add_instance(world, key, &instance, visibility, half);
}

static bool place_placeholder(jn_scene *scene, const jn_object_data *object,
                              const jn_appearance *look) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_render_material *checked = jn_scratch(jn_stage_of(scene), sizeof *checked);
    jn_batch_key key = {jn_primitive_geometry(world, JN_PRIMITIVE_BOX), checked, false};
    if (!checked || !key.geometry) return false;
    *checked = (jn_render_material){
        .maps[JN_COLOR_MAP] = {jn_placeholder_image(), .u_axis = {1, 0}, .v_axis = {0, 1}}};
    jn_render_instance instance = {.core = {1, 1, 1},
                                   .color = {1, 1, 1},
                                   .opacity = 1,
                                   .roughness = 1,
                                   .tiling = {1, 1},
                                   .object_id = object->handle.id};
    jn_apply_appearance(&instance, look);
    instance.scale = jn_vec3_scale(jn_vec3_abs(instance.scale), 0.5f);
    float radius = jn_vec3_length(instance.scale);
    jn_visibility visibility = jn_visibility_of(&world->culling, instance.position, radius, true);
    return jn_add_instance(world, key, &instance, visibility, instance.scale);
}

static bool place_model(jn_scene *scene, const jn_object_data *object, const void *data) {
    const jn_model_state *state = data;
    if (state->fields.hidden || state->withheld || !state->asset || !state->asset->ended)
        return true;
    jn_appearance look = jn_appearance_of(scene, object);
    if (state->fields.opacity * look.opacity == 0) return true;
    bool is_shown = jn_shows_layers(&jn_stage_of(scene)->world.culling, state->fields.view_layers);
    if (!state->asset->data) return !is_shown || place_placeholder(scene, object, &look);

    jn_part_run run;
    if (!find_parts(scene, object, state, &look, &run)) return false;
    for (uint32_t i = 0; is_shown && i < run.count; i++) {
        const jn_posed_part *posed = &jn_stage_of(scene)->world.posed_parts.items[run.first + i];
        if (!place_part(scene, object, state, &look, posed)) return false;
    }
    return true;
}

const jn_presenter jn_model_presenter = {.place = place_model};
