/// Where and how a frame shows an object: between two ticks, and restyled.
#include "sim/world/check.h"
#include "view/stage/stage.h"

jn_style jn_style_defaults(void) {
    return (jn_style){JN_STYLE_DEFAULTS};
}

jn_transform jn_interpolated_transform(const jn_scene *scene, const jn_object_data *object) {
    if (!jn_is_interpolated(scene, object)) return object->world;
    float blend = jn_stage_of(scene)->blend;
    return (jn_transform){
        .position = jn_vec3_lerp(object->previous.position, object->world.position, blend),
        .rotation = jn_blend_rotations(object->previous.rotation, object->world.rotation, blend),
        .scale = jn_vec3_lerp(object->previous.scale, object->world.scale, blend),
    };
}

jn_transform jn_blended_transform(const jn_scene *scene, const jn_object_data *object) {
    const jn_stage *stage = jn_stage_of(scene);
    return stage->ease ? stage->ease(scene, object) : jn_interpolated_transform(scene, object);
}

jn_vec3 jn_frame_position(jn_scene *scene, jn_object object) {
    const char *call = "jn_frame_position";
    const jn_object_data *data =
        jn_begin_presenting(scene, call) ? jn_begin_object_read(scene, call, object) : NULL;
    return data ? jn_blended_transform(scene, data).position : (jn_vec3){0, 0, 0};
}

static const jn_style *style_of(const jn_stage *stage, jn_slot slot) {
    bool styled =
        slot < stage->styles.count && stage->styles.items[slot].frame == stage->frame_number;
    return styled ? &stage->styles.items[slot].style : NULL;
}

static bool has_styled_ancestor(const jn_scene *scene, const jn_object_data *object) {
    for (jn_slot slot = object->parent; slot; slot = jn_object_at(&scene->sim, slot)->parent) {
        if (style_of(jn_stage_of(scene), slot)) return true;
    }
    return false;
}

jn_appearance jn_appearance_of(const jn_scene *scene, const jn_object_data *object) {
    jn_appearance look = {jn_blended_transform(scene, object), 1,
                          style_of(jn_stage_of(scene), jn_slot_of(object)), false};
    look.restyled = look.style != NULL;
    if (object->parent && has_styled_ancestor(scene, object)) {
        look.restyled = true;
        const jn_object_data *parent = jn_object_at(&scene->sim, object->parent);
        jn_transform plain = jn_blended_transform(scene, parent);
        jn_transform local = jn_relative(&plain, &look.transform);
        jn_appearance styled = jn_appearance_of(scene, parent);
        look.transform = jn_compose(&styled.transform, &local);
        look.opacity = styled.opacity;
    }
    if (look.style) {
        look.transform.position = jn_vec3_add(look.transform.position, look.style->offset);
        look.transform.rotation = jn_quat_mul(look.transform.rotation, look.style->rotation);
        look.transform.scale = jn_vec3_mul(look.transform.scale, look.style->scale);
        look.opacity *= look.style->opacity;
    }
    return look;
}

jn_vec3 jn_styled_custom(jn_vec3 custom, const jn_appearance *look) {
    return look->style ? jn_vec3_add(custom, look->style->custom) : custom;
}

static bool check_style(jn_scene *scene, const jn_style *style) {
    return jn_check_defaults(scene, style->defaults_, "jn_style_defaults") &&
           jn_check_vec3(scene, "offset", style->offset, JN_MAX_COORDINATE) &&
           jn_check_rotation(scene, style->rotation) &&
           jn_check_vec3(scene, "scale", style->scale, JN_MAX_SCALE) &&
           jn_check_color(scene, "tint", style->tint) &&
           jn_check_range(scene, "tint_amount", style->tint_amount, 0, 1) &&
           jn_check_range(scene, "opacity", style->opacity, 0, 1) &&
           jn_check_range(scene, "glow", style->glow, 0, 1000) &&
           jn_check_vec3(scene, "custom", style->custom, JN_MAX_FORCE);
}

void jn_restyle_with(jn_scene *scene, jn_object object, const jn_style *style) {
    jn_stage *stage = jn_stage_of(scene);
    if (!jn_begin_presenting(scene, "jn_restyle")) return;
    const jn_object_data *data = jn_begin_object_read(scene, "jn_restyle", object);
    if (!data || !check_style(scene, style)) return;
    jn_slot slot = jn_slot_of(data);
    if (slot >= stage->styles.count && !JN_RESIZE(&stage->styles, slot + 1)) {
        jn_fail_memory(scene);
        return;
    }
    jn_styled *styled = &stage->styles.items[slot];
    for (const jn_object_data *next = data; next;
         next = jn_next_descendant(&scene->sim, data, next))
        jn_mark_dirty(&stage->world, jn_slot_of(next));
    if (!style_of(stage, slot)) *styled = (jn_styled){stage->frame_number, {JN_STYLE_DEFAULTS}};

    jn_style *sum = &styled->style;
    sum->offset = jn_vec3_add(sum->offset, style->offset);
    sum->rotation = jn_quat_mul(sum->rotation, jn_quat_normalize(style->rotation));
    sum->scale = jn_vec3_mul(sum->scale, style->scale);
    sum->opacity *= style->opacity;
    sum->glow += style->glow;
    sum->custom = jn_vec3_add(sum->custom, style->custom);
    if (style->tint_amount > 0) {
        sum->tint_amount = jn_lerp(sum->tint_amount, 1, style->tint_amount);
        sum->tint = jn_color_lerp(sum->tint, style->tint, style->tint_amount / sum->tint_amount);
    }
}
