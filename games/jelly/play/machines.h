/// The things in a level that react to mass. Each gathers facts for its rule in rules/machines.h,
/// and carries out the answer.
#ifndef JELLY_PLAY_MACHINES_H
#define JELLY_PLAY_MACHINES_H

#include "play/play.h"
#include "rules/machines.h"

/// Slides for a cube of at least its `mass`. `flight` is its horizontal velocity after a pad.
JN_STRUCT(Crate, (int32_t, mass), (jn_vec3, home), (int32_t, respawns_seen), (bool, sliding),
          (jn_vec3, flight), (jn_timer, flight_end));
JN_DECLARE_COMPONENT(Crate);

JN_STRUCT(Plate, (PlateState, state), (int32_t, mass), (int32_t, hold_ticks), (jn_object, door));
JN_DECLARE_COMPONENT(Plate);

/// Sits on a gate, whose `panel` sinks into the ground.
JN_STRUCT(Door, (DoorState, state), (jn_object, panel));
JN_DECLARE_COMPONENT(Door);

JN_STRUCT(Brittle, (BrittleState, state), (int32_t, mass));
JN_DECLARE_COMPONENT(Brittle);

/// A plank on a hinge. `way_back` is the sign of the turn that takes it to where it began.
JN_STRUCT(Seesaw, (SeesawState, state), (int32_t, mass), (float, way_back), (bool, swinging));
JN_DECLARE_COMPONENT(Seesaw);

JN_STRUCT(Pad, (float, height));
JN_DECLARE_COMPONENT(Pad);

/// Lifts a cube of at most its `mass`.
JN_STRUCT(Fan, (int32_t, mass), (float, height));
JN_DECLARE_COMPONENT(Fan);

/// Each adds a thing's colliders and behaviour to an empty object at the thing's `at`.
void make_crate(jn_scene *scene, jn_object crate, const Thing *thing);
void make_door(jn_scene *scene, jn_object gate, const Thing *thing);
void make_gap(jn_scene *scene, jn_object gate, const Thing *thing);
void make_brittle(jn_scene *scene, jn_object floor, const Thing *thing);
void make_seesaw(jn_scene *scene, jn_object plank, const Thing *thing);
void make_plate(jn_scene *scene, jn_object plate, const Thing *thing, jn_object door);

/// The plate just below that point, or none.
jn_object plate_under(jn_scene *scene, jn_vec3 underside);
jn_vec3 underside_of_crate(jn_scene *scene, jn_object crate);

#endif
