/// A box for each larger bone, held to its parent's by a ball joint.
#include <jounce.h>

#include <stdio.h>

/// A bone's box takes in all the skin that it moves at all, and so is larger than it looks.
static const float SHRINK = 0.85f;
/// A bone with less than this share of the largest one's volume just follows its parent.
static const float LEAST_SHARE = 0.004f;
/// A joint between very unequal masses is weak, so no part has less than this share of the largest.
static const float LEAST_MASS_SHARE = 0.15f;
static const float TWIST_SHARE = 0.6f; ///< Of the swing.

typedef struct Bone {
    int32_t index;
    int depth;
    float volume;
} Bone;

jn_ragdoll_desc jn_ragdoll_defaults(void) {
    return (jn_ragdoll_desc){JN_RAGDOLL_DEFAULTS};
}

static int depth_of(jn_scene *scene, jn_object object, int32_t node) {
    int depth = 0;
    for (; node >= 0; depth++)
        node = jn_get_node(scene, object, node).parent;
    return depth;
}

/// Lists the largest bones, and returns their count.
static int find_largest_bones(jn_scene *scene, jn_object object, Bone *bones) {
    int count = 0;
    for (int32_t i = 0, nodes = jn_node_count(scene, object); i < nodes; i++) {
        jn_node node = jn_get_node(scene, object, i);
        float volume = node.size.x * node.size.y * node.size.z;
        if (!node.is_bone || !(volume > 0)) continue;
        int place = count < JN_MAX_RAGDOLL_PARTS ? count++ : count;
        for (; place > 0 && bones[place - 1].volume < volume; place--) {
            if (place < count) bones[place] = bones[place - 1];
        }
        if (place < count) bones[place] = (Bone){i, 0, volume};
    }
    while (count > 1 && bones[count - 1].volume < LEAST_SHARE * bones[0].volume)
        count--;
    return count;
}

static void put_parents_first(jn_scene *scene, jn_object object, Bone *bones, int count) {
    for (int i = 0; i < count; i++) {
        Bone bone = bones[i];
        bone.depth = depth_of(scene, object, bone.index);
        int place = i;
        for (; place > 0 && bones[place - 1].depth > bone.depth; place--)
            bones[place] = bones[place - 1];
        bones[place] = bone;
    }
}

/// The part of the nearest ancestor that has one; failing that, the first.
static int32_t find_parent_part(jn_scene *scene, jn_object object, const jn_ragdoll *ragdoll,
                                int32_t node) {
    for (; node >= 0; node = jn_get_node(scene, object, node).parent) {
        for (int32_t i = 0; i < ragdoll->part_count; i++) {
            if (ragdoll->parts[i].node == node) return i;
        }
    }
    return 0;
}

static float at_least_thin(float size) {
    return jn_max(jn_abs(size) * SHRINK, 0.02f);
}

static void add_part(jn_scene *scene, jn_object object, jn_ragdoll *ragdoll, int32_t index,
                     const jn_ragdoll_desc *desc, float mass) {
    jn_node node = jn_get_node(scene, object, index);
    jn_vec3 center = jn_vec3_mul(node.center, jn_scale(scene, object));
    jn_vec3 size = jn_vec3_mul(node.size, jn_scale(scene, object));
    size = (jn_vec3){at_least_thin(size.x), at_least_thin(size.y), at_least_thin(size.z)};
    char name[JN_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s", node.name);
    jn_ragdoll_part part = {
        .node = index,
        .body = jn_spawn(scene, .name = name, .position = node.world.position,
                         .rotation = node.world.rotation),
        .parent_ = find_parent_part(scene, object, ragdoll, node.parent),
        .axis_ = jn_vec3_length(center) > 1e-3f ? jn_vec3_normalize(center) : (jn_vec3){0, 1, 0},
    };
    jn_add(scene, part.body, jn_rigid_body, .mass = mass, .velocity = desc->velocity,
           .damping = 0.1f, .angular_damping = 3);
    jn_add_collider(scene, part.body, .size = size, .offset = center, .friction = 0.8f,
                    .rounding = 0.3f * jn_min(size.x, jn_min(size.y, size.z)), .layer = desc->layer,
                    .mask = ~desc->layer);
    if (ragdoll->part_count > 0) {
        jn_object parent = ragdoll->parts[part.parent_].body;
        jn_add(scene, part.body, jn_joint, .kind = JN_BALL_JOINT, .other = parent,
               .axis = part.axis_, .max = desc->swing);
        part.rotation_ =
            jn_quat_mul(jn_quat_inverse(jn_rotation(scene, parent)), node.world.rotation);
    }
    ragdoll->parts[ragdoll->part_count++] = part;
}

static jn_object topmost(jn_scene *scene, jn_object object) {
    while (jn_parent(scene, object).id)
        object = jn_parent(scene, object);
    return object;
}

static void stop_meeting(jn_scene *scene, jn_object object, uint32_t layer) {
    for (; object.id; object = jn_parent(scene, object)) {
        if (!jn_has(scene, object, jn_rigid_body)) continue;
        for (uint32_t i = 0; jn_get_collider(scene, object, i); i++) {
            jn_collider collider = *jn_get_collider(scene, object, i);
            collider.mask &= ~layer;
            jn_set_collider(scene, object, i, &collider);
        }
    }
}

/// The height of the ground under the hips, or of the hips themselves if there is none near.
static float ground_height(jn_scene *scene, jn_object object, const jn_ragdoll *ragdoll) {
    jn_object hips = ragdoll->parts[0].body;
    jn_vec3 center = jn_center_of_mass(scene, hips);
    jn_hit hit =
        jn_cast_ray(scene, .origin = center, .distance = 3, .ignore = topmost(scene, object),
                    .mask = jn_get_collider(scene, hips, 0)->mask);
    return hit.object.id ? hit.point.y : center.y;
}

static bool check(jn_scene *scene, jn_object object, const jn_ragdoll_desc *desc) {
    const char *call = "jn_start_ragdoll";
    if (!desc->defaults_)
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call, "start from jn_ragdoll_defaults()");
    if (!(desc->mass >= 0.1f && desc->mass <= 1e6f && desc->swing >= 0 && desc->swing <= 3 &&
          jn_vec3_length(desc->velocity) <= 1e4f)) {
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call,
                         "mass must be from 0.1 to 1,000,000, swing from 0 to 3, and the speed at "
                         "most 10 km/s");
    }
    if (jn_has(scene, object, jn_ragdoll) && jn_get(scene, object, jn_ragdoll)->fade_ == 0)
        return jn_refuse(scene, JN_ERR_DUPLICATE_COMPONENT, call, "object %u is limp already",
                         object.id);
    return jn_node_count(scene, object) > 0;
}

bool jn_start_ragdoll_with(jn_scene *scene, jn_object object, const jn_ragdoll_desc *desc) {
    if (!check(scene, object, desc)) return false;
    Bone bones[JN_MAX_RAGDOLL_PARTS];
    int count = find_largest_bones(scene, object, bones);
    if (count == 0) {
        return jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_start_ragdoll",
                         "object %u's model has no skin, and so no bones to let go of", object.id);
    }
    jn_ragdoll ragdoll = {.weight = 1, .twist_ = TWIST_SHARE * desc->swing};
    bool is_added = jn_has(scene, object, jn_ragdoll) ? jn_set(scene, object, jn_ragdoll, &ragdoll)
                                                      : jn_add(scene, object, jn_ragdoll) != NULL;
    if (!is_added) return false;

    float least = LEAST_MASS_SHARE * bones[0].volume;
    float total = 0;
    for (int i = 0; i < count; i++)
        total += jn_max(bones[i].volume, least);
    put_parents_first(scene, object, bones, count);
    for (int i = 0; i < count; i++) {
        float mass = desc->mass * jn_max(bones[i].volume, least) / total;
        add_part(scene, object, &ragdoll, bones[i].index, desc, mass);
    }
    stop_meeting(scene, object, desc->layer);
    // Where the Model's own feet are is taken for the ground.
    ragdoll.height_ = jn_position(scene, topmost(scene, object)).y - jn_position(scene, object).y;
    return jn_set(scene, object, jn_ragdoll, &ragdoll);
}

/// A ball joint lets a bone spin about its own length, which no neck does.
static void limit_twist(jn_scene *scene, const jn_ragdoll *ragdoll, const jn_ragdoll_part *part) {
    const float rate = 8;
    jn_object parent = ragdoll->parts[part->parent_].body;
    if (!jn_alive(scene, parent) || jn_get(scene, part->body, jn_rigid_body)->sleeping) return;
    jn_quat rotation = jn_rotation(scene, part->body);
    jn_quat rest = jn_quat_mul(jn_rotation(scene, parent), part->rotation_);
    jn_quat turn = jn_quat_mul(jn_quat_inverse(rest), rotation);
    float along = jn_vec3_dot((jn_vec3){turn.x, turn.y, turn.z}, part->axis_);
    float twist = jn_wrap_angle(2 * jn_atan2(along, turn.w));
    float excess = twist - jn_clamp(twist, -ragdoll->twist_, ragdoll->twist_);
    if (excess == 0) return;

    jn_vec3 axis = jn_quat_rotate(rotation, part->axis_);
    jn_vec3 spin = jn_get(scene, part->body, jn_rigid_body)->angular_velocity;
    jn_vec3 relative = jn_vec3_sub(spin, jn_get(scene, parent, jn_rigid_body)->angular_velocity);
    float change = -rate * excess - jn_vec3_dot(relative, axis);
    if (change * excess < 0)
        jn_set_angular_velocity(scene, part->body, jn_vec3_along(spin, axis, change));
}

static void follow_bodies(jn_scene *scene, jn_object self, const jn_ragdoll *ragdoll) {
    for (int32_t i = 0; i < ragdoll->part_count; i++) {
        const jn_ragdoll_part *part = &ragdoll->parts[i];
        if (!jn_alive(scene, part->body)) continue;
        if (i > 0) limit_twist(scene, ragdoll, part);
        jn_pose_node(scene, self, part->node, .space = JN_NODE_WORLD,
                     .position = jn_position(scene, part->body),
                     .rotation = jn_rotation(scene, part->body));
    }
}

static void hold_last_pose(jn_scene *scene, jn_object self, const jn_ragdoll *ragdoll,
                           float weight) {
    for (int32_t i = 0; i < ragdoll->part_count; i++) {
        const jn_ragdoll_part *part = &ragdoll->parts[i];
        jn_pose_node(scene, self, part->node, .space = JN_NODE_LOCAL, .position = part->position_,
                     .rotation = part->rotation_, .weight = weight);
    }
}

static void destroy_bodies(jn_scene *scene, jn_ragdoll *ragdoll) {
    for (int32_t i = 0; i < ragdoll->part_count; i++) {
        if (jn_alive(scene, ragdoll->parts[i].body)) jn_destroy(scene, ragdoll->parts[i].body);
        ragdoll->parts[i].body = (jn_object){0};
    }
}

void jn_stop_ragdoll(jn_scene *scene, jn_object object, float fade) {
    const char *call = "jn_stop_ragdoll";
    if (!jn_has(scene, object, jn_ragdoll)) {
        jn_refuse(scene, JN_ERR_MISSING_COMPONENT, call, "object %u is no ragdoll", object.id);
        return;
    }
    if (!(fade >= 0 && fade <= 1000)) {
        jn_refuse(scene, JN_ERR_BAD_VALUE, call, "fade must be from 0 to 1,000");
        return;
    }
    jn_ragdoll ragdoll = *jn_get(scene, object, jn_ragdoll);
    if (ragdoll.fade_ > 0) return;
    if (jn_alive(scene, ragdoll.parts[0].body)) {
        jn_vec3 place = jn_center_of_mass(scene, ragdoll.parts[0].body);
        place.y = ground_height(scene, object, &ragdoll) + ragdoll.height_;
        jn_teleport(scene, topmost(scene, object), place);
    }
    // Blended in their parents' spaces, limbs keep their lengths.
    follow_bodies(scene, object, &ragdoll);
    for (int32_t i = 0; i < ragdoll.part_count; i++) {
        jn_transform local = jn_get_node(scene, object, ragdoll.parts[i].node).local;
        ragdoll.parts[i].position_ = local.position;
        ragdoll.parts[i].rotation_ = local.rotation;
    }
    destroy_bodies(scene, &ragdoll);
    hold_last_pose(scene, object, &ragdoll, 1);
    ragdoll.fade_ = jn_max(fade, JN_DT);
    jn_set(scene, object, jn_ragdoll, &ragdoll);
}

static void ragdoll_late_update(jn_scene *scene, jn_object self, jn_ragdoll *ragdoll) {
    if (ragdoll->fade_ == 0) {
        follow_bodies(scene, self, ragdoll);
        return;
    }
    float weight = ragdoll->weight = jn_approach(ragdoll->weight, 0, JN_DT / ragdoll->fade_);
    hold_last_pose(scene, self, ragdoll, weight * weight * (3 - 2 * weight));
    if (weight == 0) jn_remove(scene, self, jn_ragdoll);
}

static void ragdoll_on_remove(jn_scene *scene, jn_object self, jn_ragdoll *ragdoll) {
    destroy_bodies(scene, ragdoll);
    bool lets_go = jn_has(scene, self, jn_model) && !jn_has(scene, self, jn_ragdoll);
    for (int32_t i = 0; lets_go && ragdoll->weight > 0 && i < ragdoll->part_count; i++)
        jn_pose_node(scene, self, ragdoll->parts[i].node, .weight = 0);
}

JN_COMPONENT(jn_ragdoll, .late_update = ragdoll_late_update, .on_remove = ragdoll_on_remove,
             .needs = {&jn_model_component});
