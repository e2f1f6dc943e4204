/// Floors that break under a heavy cube, and mend.
#include "play/machines.h"

/// A floor never closes over the cube, at any height, or around a drop that the cube has left.
static bool is_obstructed(jn_scene *scene, jn_object floor, jn_object cube) {
    jn_vec3 half = jn_vec3_scale(jn_get_collider(scene, floor, 0)->size, 0.5f);
    jn_vec3 middle = jn_position(scene, floor);
    JN_EACH (scene, Stray, drop) {
        jn_vec3 gap = jn_vec3_sub(jn_position(scene, drop), middle);
        if (jn_abs(gap.x) < half.x && jn_abs(gap.y) < half.y && jn_abs(gap.z) < half.z) return true;
    }
    jn_vec3 gap = jn_vec3_sub(jn_position(scene, cube), middle);
    return jn_abs(gap.x) < half.x + MEND_CLEARANCE && jn_abs(gap.z) < half.z + MEND_CLEARANCE;
}

static void set_solid(jn_scene *scene, jn_object floor, bool solid) {
    jn_collider collider = *jn_get_collider(scene, floor, 0);
    collider.layer = solid ? LAYER_PROP : 0;
    jn_set_collider(scene, floor, 0, &collider);
}

static void brittle_update(jn_scene *scene, jn_object self, Brittle *brittle) {
    const Director *director = director_of(scene);
    BrittlePhase before = brittle->state.phase;
    BrittleEvent event = {
        .load = cube_stands_on(scene, self) ? director->drops.mass : 0,
        .breaking_mass = brittle->mass,
        .obstructed = before == BRITTLE_BROKEN && is_obstructed(scene, self, director->cube),
    };
    brittle->state = brittle_rule(brittle->state, event);
    BrittlePhase phase = brittle->state.phase;
    if (phase == before) return;
    if (phase == BRITTLE_CRACKED) {
        announce(scene, EVENT_CRACK, jn_position(scene, self));
        return;
    }
    bool mended = phase == BRITTLE_WHOLE;
    set_solid(scene, self, mended);
    announce(scene, mended ? EVENT_MEND : EVENT_SHATTER, jn_position(scene, self));
}
JN_COMPONENT(Brittle, .update = brittle_update, .needs = {&jn_rigid_body_component});

void make_brittle(jn_scene *scene, jn_object floor, const Thing *thing) {
    jn_teleport(scene, floor, jn_vec3_add(thing->at, (jn_vec3){0, -thing->depth / 2, 0}));
    jn_add_collider(scene, floor, .size = {thing->size.x, thing->depth, thing->size.y},
                    .layer = LAYER_PROP);
    jn_add(scene, floor, Brittle, .mass = thing->mass);
}
