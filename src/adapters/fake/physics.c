#include "adapters/fake/fake.h"

#include <stdlib.h>
#include <string.h>

typedef struct Body {
    jn_physics_move state; ///< Its owner is none once it has been removed.
    jn_physics_settings settings;
    jn_vec3 force;
} Body;

enum { MAX_BODIES = 4096, MAX_TOUCHES = 256 };

/// One block with no pointers, so that a clone is a copy.
struct jn_physics_world {
    uint32_t body_count;
    uint32_t touch_count;
    uint32_t joint_count;
    Body bodies[MAX_BODIES + 1]; ///< Bodies past the limit share the last, and never move.
    jn_physics_move moves[MAX_BODIES];
    jn_physics_touch touches[MAX_TOUCHES];
};

static jn_physics_world *create(void) {
    return calloc(1, sizeof(jn_physics_world));
}

static jn_physics_world *clone(const jn_physics_world *world) {
    jn_physics_world *copy = malloc(sizeof *copy);
    return copy ? memcpy(copy, world, sizeof *copy) : NULL;
}

static void destroy(jn_physics_world *world) {
    free(world);
}

static jn_physics_body add_body(jn_physics_world *world, const jn_object *owner,
                                const jn_physics_pose *pose, const jn_physics_settings *settings) {
    uint32_t index = 0;
    while (index < world->body_count && world->bodies[index].state.owner.id)
        index++;
    if (index == world->body_count && index < MAX_BODIES) world->body_count++;
    world->bodies[index] = (Body){.state = {.owner = *owner, .pose = *pose}, .settings = *settings};
    return index;
}

static void remove_body(jn_physics_world *world, jn_physics_body body) {
    world->bodies[body] = (Body){0};
}

static void configure(jn_physics_world *world, jn_physics_body body,
                      const jn_physics_settings *settings) {
    world->bodies[body].settings = *settings;
}

static void set_collider(jn_physics_world *world, jn_physics_body body, uint32_t index,
                         const jn_physics_collider *pieces, uint32_t count) {
    (void)world, (void)body, (void)index, (void)pieces, (void)count;
}

static void remove_collider(jn_physics_world *world, jn_physics_body body, uint32_t index) {
    (void)world, (void)body, (void)index;
}

static void center_of_mass(const jn_physics_world *world, jn_physics_body body, jn_vec3 *result) {
    *result = world->bodies[body].settings.mass_offset;
}

static void sweep_from(jn_physics_world *world, jn_physics_body body, const jn_physics_pose *from) {
    (void)world, (void)body, (void)from;
}

static void set_pose(jn_physics_world *world, jn_physics_body body, const jn_physics_pose *pose) {
    world->bodies[body].state.pose = *pose;
}

static void set_velocity(jn_physics_world *world, jn_physics_body body,
                         const jn_physics_velocity *velocity) {
    world->bodies[body].state.velocity = *velocity;
}

static void add_force(jn_physics_world *world, jn_physics_body body, const jn_vec3 *force,
                      const jn_vec3 *torque) {
    (void)torque;
    world->bodies[body].force = jn_vec3_add(world->bodies[body].force, *force);
}

static void apply_impulse(jn_physics_world *world, jn_physics_body body, const jn_vec3 *linear,
                          const jn_vec3 *angular, const jn_vec3 *point,
                          jn_physics_velocity *result) {
    (void)angular, (void)point;
    jn_physics_velocity *velocity = &world->bodies[body].state.velocity;
    velocity->linear =
        jn_vec3_along(velocity->linear, *linear, 1 / world->bodies[body].settings.mass);
    *result = *velocity;
}

static void move(Body *body, jn_vec3 gravity, float seconds) {
    jn_physics_velocity *velocity = &body->state.velocity;
    jn_physics_pose *pose = &body->state.pose;
    if (body->settings.motion == JN_PHYSICS_DYNAMIC) {
        jn_vec3 pull = jn_vec3_scale(gravity, body->settings.gravity_scale);
        pull = jn_vec3_along(pull, body->force, 1 / body->settings.mass);
        velocity->linear = jn_vec3_along(velocity->linear, pull, seconds);
    }
    if (body->state.broken) *velocity = (jn_physics_velocity){0};
    jn_quat turn =
        jn_quat_axis_angle(velocity->angular, jn_vec3_length(velocity->angular) * seconds);
    pose->position = jn_vec3_along(pose->position, velocity->linear, seconds);
    pose->rotation = jn_quat_normalize(jn_quat_mul(turn, pose->rotation));
    body->force = (jn_vec3){0, 0, 0};
}

static void step(jn_physics_world *world, const jn_vec3 *gravity, float seconds,
                 jn_physics_step *result) {
    *result = (jn_physics_step){world->moves, world->touches, 0, world->touch_count};
    world->touch_count = 0;
    for (uint32_t i = 0; i < world->body_count; i++) {
        Body *body = &world->bodies[i];
        if (body->settings.motion == JN_PHYSICS_FIXED) continue;
        move(body, *gravity, seconds);
        world->moves[result->move_count++] = body->state;
        body->state.broken = false;
    }
}

static bool cast(const jn_physics_world *world, const jn_physics_query *query,
                 jn_physics_hit *hit) {
    (void)world, (void)query, (void)hit;
    return false;
}

static void overlap(const jn_physics_world *world, const jn_physics_query *query,
                    void (*report)(void *context, const jn_physics_hit *hit), void *context) {
    (void)world, (void)query, (void)report, (void)context;
}

/// Joints are counted, and hold nothing together.
static jn_physics_joint add_joint(jn_physics_world *world, jn_physics_body body,
                                  const jn_physics_body *other, const jn_physics_joint_def *def) {
    (void)body, (void)other, (void)def;
    return world->joint_count++;
}

static void remove_joint(jn_physics_world *world, jn_physics_joint joint) {
    (void)joint;
    world->joint_count--;
}

uint32_t jn_fake_joint_count(const jn_physics_world *world) {
    return world->joint_count;
}

const jn_physics_port *jn_fake_physics(void) {
    static const jn_physics_port port = {
        create,     clone,        destroy,         add_body,       remove_body,
        configure,  set_collider, remove_collider, center_of_mass, set_pose,
        sweep_from, set_velocity, add_force,       apply_impulse,  step,
        cast,       overlap,      add_joint,       remove_joint,
    };
    return &port;
}

bool jn_fake_touch(jn_physics_world *world, const jn_physics_touch *touch) {
    if (world->touch_count == MAX_TOUCHES) return false;
    world->touches[world->touch_count++] = *touch;
    return true;
}

static int index_of(const jn_physics_world *world, jn_object owner) {
    for (uint32_t i = 0; i < world->body_count; i++) {
        if (world->bodies[i].state.owner.id == owner.id) return (int)i;
    }
    return -1;
}

void jn_fake_break(jn_physics_world *world, jn_object owner) {
    int index = index_of(world, owner);
    if (index >= 0) world->bodies[index].state.broken = true;
}

const jn_physics_settings *jn_fake_settings(const jn_physics_world *world, jn_object owner) {
    int index = index_of(world, owner);
    return index < 0 ? NULL : &world->bodies[index].settings;
}
