/// A body's list of colliders, and the shortcut that adds a mesh with them.
#include "sim/physics/bodies.h"
#include "sim/world/check.h"

#include <stdlib.h>
#include <string.h>

JN_DESCRIBE_BUILT_IN(jn_collider, "Collider", JN_SHAPE_ROWS, (float, friction), (float, bounce),
                     (uint32_t, layer), (uint32_t, mask), (bool, sensor), (jn_vec3, offset),
                     (jn_quat, rotation));

static void visit_list(jn_visitor *visitor, const char *name, const void *member) {
    const jn_collider_list *list = member;
    jn_visit_list(visitor, name, JN_TYPE(jn_collider), list->many ? list->many : list->few,
                  list->count);
}

static size_t list_bytes(const void *member) {
    const jn_collider_list *list = member;
    return list->many ? list->count * sizeof *list->many : 0;
}

static bool unshare_list(void *member) {
    jn_collider_list *list = member;
    const jn_collider *shared = list->many;
    if (!shared) return true;
    size_t size = list_bytes(list);
    list->many = malloc(size);
    if (list->many) memcpy(list->many, shared, size);
    return list->many != NULL;
}

static void release_list(void *member) {
    free(((jn_collider_list *)member)->many);
}

const jn_member_ops jn_collider_list_ops = {visit_list, unshare_list, release_list, list_bytes};

jn_collider jn_collider_defaults(void) {
    return (jn_collider){JN_COLLIDER_DEFAULTS};
}

jn_solid_desc jn_solid_defaults(void) {
    return (jn_solid_desc){JN_SOLID_DEFAULTS};
}

static bool check_collider(jn_scene *scene, const jn_collider *collider) {
    if (!collider) return jn_fail(scene, JN_ERR_BAD_VALUE, "the collider is NULL");
    return jn_check_defaults(scene, collider->defaults_, "jn_collider_defaults") &&
           jn_check_shape(scene, JN_SHAPE_OF(collider)) &&
           jn_check_range(scene, "friction", collider->friction, 0, 1000) &&
           jn_check_range(scene, "bounce", collider->bounce, 0, 1) &&
           jn_check_vec3(scene, "offset", collider->offset, JN_MAX_SIZE) &&
           jn_check_rotation(scene, collider->rotation);
}

static bool append(jn_scene *scene, const jn_object_data *object, jn_body *body,
                   jn_collider collider) {
    uint32_t index = body->colliders.count;
    if (index == JN_MAX_COLLIDERS) {
        return jn_fail(scene, JN_ERR_LIMIT, "a body may have %d colliders", JN_MAX_COLLIDERS);
    }
    if (index >= JN_FEW_COLLIDERS) {
        jn_collider *many = realloc(body->colliders.many, (index + 1) * sizeof *many);
        if (!many) return jn_fail_memory(scene);
        if (!body->colliders.many) memcpy(many, body->colliders.few, sizeof body->colliders.few);
        body->colliders.many = many;
    }
    collider.rotation = jn_quat_normalize(collider.rotation);
    body->colliders.count++;
    jn_colliders_of(body)[index] = collider;
    jn_send_collider(scene, object, body, index);
    return true;
}

bool jn_add_collider_with(jn_scene *scene, jn_object object, const jn_collider *collider) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_add_collider", object);
    if (!data || !check_collider(scene, collider)) return false;
    jn_body *body = jn_body_of(&scene->sim, data);
    if (!body) {
        jn_rigid_body fixed = {JN_DEFAULTS(jn_rigid_body)};
        fixed.motion = JN_FIXED;
        body = jn_attach(scene, data, &jn_rigid_body_component, &fixed);
    }
    if (!body) return false;
    return append(scene, data, body, *collider);
}

const jn_collider *jn_get_collider(jn_scene *scene, jn_object object, uint32_t index) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_get_collider", object);
    const jn_body *body = data ? jn_data_of(&scene->sim, data, &jn_rigid_body_component) : NULL;
    return body && index < body->colliders.count ? &jn_colliders_of(body)[index] : NULL;
}

static jn_body *body_with_collider(jn_scene *scene, const jn_object_data *object, uint32_t index) {
    jn_body *body = object ? jn_require(scene, object, &jn_rigid_body_component) : NULL;
    if (!body || index < body->colliders.count) return body;
    jn_fail(scene, JN_ERR_BAD_VALUE, "index is %u, but the body has %u colliders", index,
            body->colliders.count);
    return NULL;
}

bool jn_set_collider(jn_scene *scene, jn_object object, uint32_t index,
                     const jn_collider *collider) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_set_collider", object);
    jn_body *body = body_with_collider(scene, data, index);
    if (!body || !check_collider(scene, collider)) return false;
    jn_collider value = *collider;
    value.rotation = jn_quat_normalize(value.rotation);
    jn_colliders_of(body)[index] = value;
    jn_send_collider(scene, data, body, index);
    return true;
}

void jn_remove_collider(jn_scene *scene, jn_object object, uint32_t index) {
    const jn_object_data *data = jn_begin_object_change(scene, "jn_remove_collider", object);
    jn_body *body = body_with_collider(scene, data, index);
    if (!body) return;
    jn_collider *gap = &jn_colliders_of(body)[index];
    memmove(gap, gap + 1, (--body->colliders.count - index) * sizeof *gap);
    if (body->colliders.count == JN_FEW_COLLIDERS) {
        memcpy(body->colliders.few, body->colliders.many, sizeof body->colliders.few);
        free(body->colliders.many);
        body->colliders.many = NULL;
    }
    jn_solver_remove_collider(scene, body->handle, index);
}

bool jn_add_solid_with(jn_scene *scene, jn_object object, const jn_solid_desc *desc) {
    jn_object_data *data = jn_begin_object_change(scene, "jn_add_solid", object);
    if (!data || !jn_check_defaults(scene, desc->defaults_, "jn_solid_defaults")) return false;
    if (desc->dynamic && desc->kinematic) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "a body cannot be both dynamic and kinematic");
    }
    jn_mesh mesh = {
        JN_SHAPE_FROM(desc),
        .color = desc->color,
        .opacity = desc->opacity,
        .roughness = desc->roughness,
        .metallic = desc->metallic,
        .glow = desc->glow,
        .texture = desc->texture,
        .normal_map = desc->normal_map,
        .tiling = desc->tiling,
        .surface = desc->surface,
        .view_layers = desc->view_layers ? desc->view_layers : 1,
        .vertex_reach = 1,
        .custom = desc->custom,
        .pixelated = desc->pixelated,
        .cut_out = desc->cut_out,
        .jelly = desc->jelly,
        .unlit = desc->unlit,
        .two_sided = desc->two_sided,
        .casts_shadow = desc->casts_shadow,
    };
    jn_collider collider = {
        .defaults_ = 1,
        JN_SHAPE_FROM(desc),
        .friction = desc->friction,
        .bounce = desc->bounce,
        .layer = desc->layer,
        .mask = desc->mask,
        .sensor = desc->sensor,
        .rotation = JN_IDENTITY,
    };
    jn_rigid_body fields = {JN_DEFAULTS(jn_rigid_body)};
    fields.mass = desc->mass;
    if (!desc->dynamic) fields.motion = desc->kinematic ? JN_KINEMATIC : JN_FIXED;

    if (!check_collider(scene, &collider) ||
        !jn_check_addition(scene, data, &jn_mesh_component, &mesh)) {
        return false;
    }
    jn_body *body = jn_attach(scene, data, &jn_rigid_body_component, &fields);
    if (!body || !append(scene, data, body, collider)) return false;
    return jn_attach(scene, data, &jn_mesh_component, &mesh) != NULL;
}
