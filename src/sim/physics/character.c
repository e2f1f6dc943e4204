/// The Character component: gives the controller a velocity, a weight and a body.
#include "sim/physics/bodies.h"
#include "sim/physics/controller.h"
#include "sim/world/check.h"

// clang-format off
JN_STATE(Character,
    JN_PUBLIC(jn_character),
    // Where things stood after the last move, to tell how the ground has moved since.
    JN_HASHED(jn_physics_pose, ground_pose),
    JN_HASHED(jn_vec3, ground_point),
    JN_HASHED_AS("ground_teleports", uint32_t, ground_placements),
    JN_HASHED_AS("own_teleports", uint32_t, own_placements));
// clang-format on

JN_DESCRIBE_BUILT_IN(jn_character, "Character", (float, step_height), (float, max_slope),
                     (float, push_force), (bool, grounded), (bool, stuck), (jn_object, ground),
                     (jn_vec3, ground_normal), (jn_vec3, ground_velocity));

/// Physics cannot keep a light body steady under a much heavier one.
static const float max_weight_ratio = 4;

static const jn_collider *solid_collider(const jn_body *body) {
    for (uint32_t i = 0; i < body->colliders.count; i++) {
        if (!jn_colliders_of(body)[i].sensor) return &jn_colliders_of(body)[i];
    }
    return NULL;
}

static bool check(jn_scene *scene, jn_object_data *object, const void *value) {
    const jn_character *character = value;
    if (!solid_collider(jn_body_of(&scene->sim, object))) {
        return jn_fail(scene, JN_ERR_MISSING_COMPONENT,
                       "Character needs a collider that is not a sensor; add that first");
    }
    return jn_check_range(scene, "step_height", character->step_height, 0, JN_MAX_SIZE) &&
           jn_check_range(scene, "max_slope", character->max_slope, 0, JN_DEGREES(89)) &&
           jn_check_range(scene, "push_force", character->push_force, 0, JN_MAX_FORCE);
}

static void move_characters(jn_scene *scene);

static void changed(jn_scene *scene, jn_object_data *object, void *data, const void *before) {
    jn_character *fields = data;
    jn_character kept = before ? *(const jn_character *)before : (jn_character){0};
    kept.step_height = fields->step_height;
    kept.max_slope = fields->max_slope;
    kept.push_force = fields->push_force;
    *fields = kept;
    if (before) return;

    jn_physics_of(&scene->sim)->steps.move_characters = move_characters;
    jn_body *body = jn_body_of(&scene->sim, object);
    jn_rigid_body kinematic = body->fields;
    kinematic.motion = JN_KINEMATIC;
    body->is_character = true;
    body->guided = false;
    jn_assign(scene, object, &jn_rigid_body_component, &kinematic);
}

static void detach(jn_scene *scene, jn_object_data *object, void *data) {
    (void)data;
    jn_body *body = jn_body_of(&scene->sim, object);
    if (!body) return;
    body->is_character = false;
    object->moves_freely = false;
    jn_send_velocity(scene, body);
}

static void describe(jn_component_desc *desc) {
    static const jn_built_in built_in = {
        .state = JN_TABLE(Character),
        .check = check,
        .changed = changed,
        .detach = detach,

    };
    desc->type = JN_TYPE(jn_character);
    desc->built_in_ = &built_in;
    desc->needs[0] = &jn_rigid_body_component;
}
const jn_component jn_character_component = {describe};

static jn_body *dynamic_body(const jn_sim *sim, jn_object object) {
    const jn_object_data *data = jn_living(sim, object);
    jn_body *body = data ? jn_body_of(sim, data) : NULL;
    return body && body->fields.motion == JN_DYNAMIC ? body : NULL;
}

static bool is_pushable(const void *sim, jn_object object) {
    return dynamic_body(sim, object) != NULL;
}

/// Restores the last move's ground contact, and moves with the ground if that has moved.
static void follow_ground(const jn_sim *sim, const jn_object_data *object, Character *character,
                          jn_controller *controller) {
    jn_character *fields = &character->fields;
    const jn_object_data *ground = jn_living(sim, fields->ground);
    fields->ground_velocity = (jn_vec3){0, 0, 0};
    if (!fields->grounded || !ground || ground->placements != character->ground_placements ||
        object->placements != character->own_placements) {
        return;
    }
    controller->ground_contact =
        (jn_ground_contact){true, fields->ground, fields->ground_normal, character->ground_point};

    const jn_physics_pose *then = &character->ground_pose;
    jn_vec3 motion = jn_vec3_sub(ground->world.position, then->position);
    if (!jn_quat_equal(ground->world.rotation, then->rotation)) {
        jn_quat turn = jn_quat_mul(ground->world.rotation, jn_quat_inverse(then->rotation));
        jn_vec3 feet = controller->body.pose.position;
        feet.y = character->ground_point.y;
        jn_vec3 arm = jn_vec3_sub(feet, then->position);
        motion = jn_vec3_add(motion, jn_vec3_sub(jn_quat_rotate(turn, arm), arm));
    }
    fields->ground_velocity = jn_vec3_scale(motion, JN_TICKS_PER_SECOND);
    jn_move_with_ground(controller, motion);
}

/// Pushes the dynamic bodies that were hit, and removes the velocity that goes into walls.
static void push_walls(jn_scene *scene, const jn_controller *controller, float push_force,
                       jn_vec3 *velocity) {
    for (int i = 0; i < controller->wall_count; i++) {
        jn_vec3 inwards = jn_vec3_scale(controller->walls[i].normal, -1);
        float closing = jn_vec3_dot(*velocity, inwards);
        jn_body *wall = dynamic_body(&scene->sim, controller->walls[i].owner);
        if (wall) {
            float lead = closing - jn_vec3_dot(wall->fields.velocity, inwards);
            float impulse = jn_clamp(lead * wall->fields.mass, 0, push_force * JN_DT);
            jn_push_body(scene, wall, jn_vec3_scale(inwards, impulse), (jn_vec3){0, 0, 0}, NULL);
            closing -= jn_max(jn_vec3_dot(wall->fields.velocity, inwards), 0);
        }
        if (closing > 0) *velocity = jn_vec3_along(*velocity, inwards, -closing);
    }
}

static void apply_weight(jn_scene *scene, const jn_controller *controller, float mass,
                         float gravity) {
    jn_body *ground = dynamic_body(&scene->sim, controller->ground_contact.ground);
    if (!ground) return;
    // Where a flat foot touches is arbitrary, so the weight goes under its middle if it can.
    jn_physics_query ray = controller->body;
    ray.shape = (jn_physics_shape){.kind = JN_PHYSICS_POINT};
    ray.direction = (jn_vec3){0, -1, 0};
    ray.distance = 2 * jn_abs(ray.pose.position.y - controller->ground_contact.point.y);
    jn_physics_hit hit;
    bool centred = controller->physics->cast(controller->world, &ray, &hit) &&
                   jn_same(hit.owner, controller->ground_contact.ground);
    jn_vec3 impulse = {0, jn_min(mass, max_weight_ratio * ground->fields.mass) * gravity * JN_DT,
                       0};
    jn_push_body(scene, ground, impulse, (jn_vec3){0, 0, 0},
                 centred ? &hit.point : &controller->ground_contact.point);
}

static void move_by_velocity(jn_scene *scene, Character *character, jn_body *body,
                             jn_controller *controller) {
    jn_vec3 *velocity = &body->fields.velocity;
    float gravity = scene->sim.gravity.y * body->fields.gravity_scale;
    bool was_grounded = controller->ground_contact.grounded;
    if (was_grounded && (velocity->y > 0 || gravity > 0)) {
        velocity->y += jn_max(character->fields.ground_velocity.y, 0);
        controller->ground_contact = (jn_ground_contact){0};
    }
    body->approach = *velocity;

    jn_move_and_slide(controller, (jn_vec3){velocity->x * JN_DT, 0, velocity->z * JN_DT});
    push_walls(scene, controller, character->fields.push_force, velocity);
    if (controller->ground_contact.grounded) jn_snap_to_ground(controller);
    if (!controller->ground_contact.grounded) {
        // The mean speed over the tick, which makes a jump's height exact.
        jn_move_vertically(controller, (velocity->y + gravity * JN_DT / 2) * JN_DT);
        velocity->y = jn_clamp(velocity->y + gravity * JN_DT, -JN_MAX_SPEED, JN_MAX_SPEED);
    }
    if (controller->ground_contact.grounded || controller->hit_ceiling) velocity->y = 0;
    if (controller->ground_contact.grounded)
        apply_weight(scene, controller, body->fields.mass, gravity);
}

static void remember_ground(const jn_sim *sim, const jn_object_data *object, Character *character,
                            const jn_ground_contact *ground_contact) {
    character->fields.grounded = ground_contact->grounded;
    character->fields.ground = ground_contact->ground;
    character->fields.ground_normal = ground_contact->normal;
    character->ground_point = ground_contact->point;
    character->own_placements = object->placements;
    const jn_object_data *ground = jn_living(sim, ground_contact->ground);
    if (!ground) return;
    character->ground_pose = jn_pose_of(ground);
    character->ground_placements = ground->placements;
}

static void move_character(jn_scene *scene, jn_object_data *object, Character *character) {
    const jn_sim *sim = &scene->sim;
    jn_body *body = jn_body_of(sim, object);
    const jn_collider *collider = solid_collider(body);
    if (!collider) return;
    jn_transform placed = {collider->offset, collider->rotation, {1, 1, 1}};
    placed = jn_compose(&object->world, &placed);
    jn_controller controller = {
        .physics = scene->host.physics,
        .world = jn_physics_world_of(sim),
        .body = {.pose = {placed.position, placed.rotation},
                 .ignore = {object->handle},
                 .layer = collider->layer,
                 .mask = collider->mask},
        .step_height = character->fields.step_height,
        .min_ground_y = jn_cos(character->fields.max_slope) - 1e-4f,
    };
    jn_convex_shape(sim, JN_SHAPE_OF(collider), object->world.scale, &controller.body.shape);

    follow_ground(sim, object, character, &controller);
    character->fields.stuck = !jn_depenetrate(&controller, is_pushable, sim);
    if (character->fields.stuck) {
        body->fields.velocity = (jn_vec3){0, 0, 0};
    } else {
        move_by_velocity(scene, character, body, &controller);
    }
    remember_ground(sim, object, character, &controller.ground_contact);

    jn_vec3 moved = jn_vec3_sub(controller.body.pose.position, placed.position);
    if (jn_vec3_equal(moved, (jn_vec3){0, 0, 0})) return;
    jn_transform world = object->world;
    world.position = jn_vec3_limit(jn_vec3_add(world.position, moved), JN_MAX_COORDINATE);
    jn_move(scene, object, &world, JN_MOVED_BY_PHYSICS);
    jn_solver_set_pose(scene, body->handle, jn_pose_of(object));
}

static void move_characters(jn_scene *scene) {
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_character_component);
    jn_begin_call(scene, "Character");
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (!jn_row_is_active(row)) continue;
        move_character(scene, jn_living(&scene->sim, row->owner), jn_row_data(row));
    }
}

static jn_body *begin_character_change(jn_scene *scene, const char *call, jn_object object) {
    const jn_object_data *data = jn_begin_object_change(scene, call, object);
    if (!data || !jn_require(scene, data, &jn_character_component)) return NULL;
    return jn_body_of(&scene->sim, data);
}

void jn_walk(jn_scene *scene, jn_object object, jn_vec3 velocity) {
    jn_body *body = begin_character_change(scene, "jn_walk", object);
    if (!body || !jn_check_vec3(scene, "velocity", velocity, JN_MAX_SPEED)) return;
    body->fields.velocity.x = velocity.x;
    body->fields.velocity.z = velocity.z;
}

void jn_jump(jn_scene *scene, jn_object object, float height) {
    jn_body *body = begin_character_change(scene, "jn_jump", object);
    if (!body || !jn_check_range(scene, "height", height, 0, JN_MAX_SIZE)) return;
    float gravity = jn_abs(scene->sim.gravity.y * body->fields.gravity_scale);
    body->fields.velocity.y = jn_min(jn_sqrt(2 * gravity * height), JN_MAX_SPEED);
}

bool jn_grounded(jn_scene *scene, jn_object object) {
    const jn_object_data *data = jn_begin_object_read(scene, "jn_grounded", object);
    const jn_character *fields = data ? jn_require(scene, data, &jn_character_component) : NULL;
    return fields && fields->grounded;
}
