/// Gives a vehicle wheels that can be seen: child objects, or a model's nodes.
#include <jounce.h>

#include <string.h>

static bool is_vehicle(jn_scene *scene, const char *call, jn_object object) {
    if (jn_has(scene, object, jn_vehicle)) return true;
    return jn_refuse(scene, JN_ERR_MISSING_COMPONENT, call, "object %u has no jn_vehicle",
                     object.id);
}

static bool add(jn_scene *scene, const char *call, jn_vehicle *vehicle, jn_wheel wheel) {
    if (!(wheel.radius >= 0.001f && wheel.radius <= 100))
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call,
                         "a wheel's radius must be from 0.001 to 100");
    if (vehicle->wheel_count < 0 || vehicle->wheel_count >= JN_MAX_WHEELS)
        return jn_refuse(scene, JN_ERR_LIMIT, call, "a vehicle may have %d wheels", JN_MAX_WHEELS);
    vehicle->wheels[vehicle->wheel_count++] = wheel;
    return true;
}

bool jn_add_wheel(jn_scene *scene, jn_object vehicle, jn_object object, float radius) {
    const char *call = "jn_add_wheel";
    if (!is_vehicle(scene, call, vehicle)) return false;
    if (!jn_alive(scene, object) || !jn_same(jn_parent(scene, object), vehicle))
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call, "the wheel must be the vehicle's child");
    jn_vehicle changed = *jn_get(scene, vehicle, jn_vehicle);
    jn_vec3 position =
        jn_vec3_mul(jn_get(scene, object, jn_transform)->position, jn_scale(scene, vehicle));
    if (!add(scene, call, &changed, (jn_wheel){position, radius, .object = object})) return false;
    return jn_set(scene, vehicle, jn_vehicle, &changed);
}

/// In any case. `word` is in lower case.
static bool mentions(const char *name, const char *word) {
    size_t size = strlen(word);
    for (; *name; name++) {
        size_t same = 0;
        while (same < size && (name[same] | ('a' - 'A')) == word[same])
            same++;
        if (same == size) return true;
    }
    return false;
}

static bool is_wheel(const jn_node *node) {
    return node->has_mesh && mentions(node->name, "wheel") && !mentions(node->name, "steer") &&
           !mentions(node->name, "spare");
}

static jn_wheel wheel_of(jn_scene *scene, jn_object vehicle, jn_object model, int32_t index) {
    jn_node node = jn_get_node(scene, model, index);
    jn_quat to_vehicle = jn_quat_inverse(jn_rotation(scene, vehicle));
    jn_quat rotation = jn_quat_mul(to_vehicle, node.world.rotation);
    jn_vec3 scale = jn_scale(scene, model);
    jn_vec3 pivot = jn_quat_rotate(rotation, jn_vec3_mul(node.center, scale));
    jn_vec3 origin = jn_vec3_sub(node.world.position, jn_position(scene, vehicle));
    return (jn_wheel){
        .position = jn_vec3_add(jn_quat_rotate(to_vehicle, origin), pivot),
        .radius = jn_abs(jn_quat_rotate(rotation, jn_vec3_mul(node.size, scale)).y) / 2,
        .object = model,
        .is_node_ = true,
        .node_ = index,
        .pivot_ = pivot,
        .rotation_ = rotation,
    };
}

int32_t jn_add_model_wheels(jn_scene *scene, jn_object vehicle, jn_object model) {
    const char *call = "jn_add_model_wheels";
    int32_t node_count = is_vehicle(scene, call, vehicle) ? jn_node_count(scene, model) : 0;
    if (node_count == 0) return 0;
    jn_vehicle changed = *jn_get(scene, vehicle, jn_vehicle);
    int32_t added = 0;
    for (int32_t i = 0; i < node_count; i++) {
        jn_node node = jn_get_node(scene, model, i);
        if (!is_wheel(&node)) continue;
        if (!add(scene, call, &changed, wheel_of(scene, vehicle, model, i))) return 0;
        added++;
    }
    if (added == 0) {
        jn_refuse(
            scene, JN_ERR_UNKNOWN_NAME, call,
            "no mesh of the model has \"wheel\" in its name; `jounce inspect` lists its nodes");
    }
    return jn_set(scene, vehicle, jn_vehicle, &changed) ? added : 0;
}
