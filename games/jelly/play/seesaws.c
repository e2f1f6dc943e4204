/// See-saws. The hinge's motor is a brake that lets go under a heavy cube, whose weight does the
/// rest.
#include "play/machines.h"

static void seesaw_update(jn_scene *scene, jn_object self, Seesaw *seesaw) {
    const Director *director = director_of(scene);
    SeesawEvent event = {cube_stands_on(scene, self) ? director->drops.mass : 0, seesaw->mass};
    SeesawResult result = seesaw_rule(seesaw->state, event);
    seesaw->state = result.state;

    jn_joint hinge = *jn_get(scene, self, jn_joint);
    hinge.motor_force = result.effect == SEESAW_SWINGS ? 0 : SEESAW_BRAKE;
    bool is_home = jn_abs(hinge.position) < SEESAW_RETURN_SPEED * JN_DT;
    bool returns = result.effect == SEESAW_RETURNS && !is_home;
    hinge.motor_speed = returns ? seesaw->way_back * SEESAW_RETURN_SPEED : 0;
    jn_set(scene, self, jn_joint, &hinge);

    if (result.struck) {
        jn_vec3 blow = {0, -SEESAW_LANDING_SPEED * (float)event.load, 0};
        jn_apply_impulse_at(scene, self, blow, feet_of(scene, director->cube));
    }
    float spin = jn_vec3_length(jn_get(scene, self, jn_rigid_body)->angular_velocity);
    bool swinging = result.effect == SEESAW_SWINGS && !result.struck && spin > SEESAW_RETURN_SPEED;
    if (swinging && !seesaw->swinging) announce(scene, EVENT_TIP, jn_position(scene, self));
    seesaw->swinging = swinging;
}
JN_COMPONENT(Seesaw, .update = seesaw_update, .needs = {&jn_joint_component});

void make_seesaw(jn_scene *scene, jn_object plank, const Thing *thing) {
    jn_vec3 span = jn_vec3_sub(thing->to, thing->at);
    float length = jn_vec3_length(span);
    float tipped = -2 * jn_asin(span.y / length);
    jn_teleport(scene, plank, jn_vec3_lerp(thing->at, thing->to, 0.5f));
    jn_set_rotation(scene, plank, jn_quat_facing(span));
    jn_add(scene, plank, jn_rigid_body, .mass = SEESAW_BODY_MASS, .gravity_scale = 0,
           .angular_damping = SEESAW_DAMPING);
    jn_add_collider(scene, plank, .size = {thing->width, SEESAW_DEPTH, length},
                    .offset.y = -SEESAW_DEPTH / 2, .layer = LAYER_PROP,
                    .mask = LAYER_CUBE | LAYER_DROP);
    jn_add(scene, plank, jn_joint, .kind = JN_HINGE_JOINT, .axis = {1, 0, 0},
           .min = jn_min(tipped, 0), .max = jn_max(tipped, 0), .motor_force = SEESAW_BRAKE);
    jn_add(scene, plank, Seesaw, .mass = thing->mass, .way_back = tipped < 0 ? 1.0f : -1.0f);
}
