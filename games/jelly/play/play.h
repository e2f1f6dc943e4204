/// The components that play the game. They gather facts for the rules, and carry out the answers.
#ifndef JELLY_PLAY_H
#define JELLY_PLAY_H

#include <jounce.h>

#include "play/announce.h"
#include "play/flow.h"
#include "play/layout.h"
#include "rules/mass.h"
#include "rules/movement.h"
#include "rules/progress.h"
#include "rules/watchdog.h"

enum {
    LAYER_WORLD = 1,
    LAYER_CUBE = 2,
    LAYER_DROP = 4,
    LAYER_TRIGGER = 8,
    LAYER_PROP = 16,
    LAYER_FOLIAGE = 32, ///< Blocks only the camera.
};

/// Holds the state of the rules that are about the cube. `announced` counts each kind of event.
JN_STRUCT(Director, (MassState, drops), (MoveState, movement), (Progress, progress),
          (Watchdog, watchdog), (jn_object, cube), (char, title, LEVEL_TEXT_SIZE),
          (bool, turned_away), (int32_t, announced, EVENT_KIND_COUNT));
JN_DECLARE_COMPONENT(Director);

JN_ENUM(TriggerKind, TRIGGER_DROP, TRIGGER_HAZARD, TRIGGER_CHECKPOINT, TRIGGER_EXIT, TRIGGER_SIGN,
        TRIGGER_BONUS, TRIGGER_PAD, TRIGGER_FAN);

/// Something that acts for as long as the cube is in its sensor, once `armed` has passed.
JN_STRUCT(Trigger, (TriggerKind, kind), (uint32_t, id), (bool, touching), (jn_timer, armed));
JN_DECLARE_COMPONENT(Trigger);

/// A stray lies loose until `expiry`, or was left on a plate. At its `home` it waits to be fetched,
/// or has been called and flies to a cube that is near.
JN_ENUM(StrayKind, STRAY_LOOSE, STRAY_ON_PLATE, STRAY_WAITING, STRAY_CALLED);

/// A drop that the cube has held and let go of. A `shy` one cannot be collected yet.
JN_STRUCT(Stray, (StrayKind, kind), (jn_timer, expiry), (jn_object, plate), (jn_vec3, home),
          (bool, shy));
JN_DECLARE_COMPONENT(Stray);

/// Goes back and forth.
JN_STRUCT(Shuttle, (jn_vec3, from), (jn_vec3, to), (float, every));
JN_DECLARE_COMPONENT(Shuttle);

/// Lets the player turn the camera.
JN_STRUCT(Orbit, (float, speed));
JN_DECLARE_COMPONENT(Orbit);

/// The scene's one director.
Director *director_of(jn_scene *scene);
/// How many more drops the exit wants than the cube has ever held. It may be negative.
int32_t drops_to_find(jn_scene *scene);
jn_object spawn_director(jn_scene *scene, const Level *level, jn_object cube);

jn_object spawn_cube(jn_scene *scene, jn_vec3 ground);
void set_cube_mass(jn_scene *scene, jn_object cube, int32_t mass);
void put_cube_at(jn_scene *scene, jn_object cube, jn_vec3 ground);
jn_vec3 feet_of(jn_scene *scene, jn_object cube);
bool cube_stands_on(jn_scene *scene, jn_object object);
/// The distance in the XZ plane.
float horizontal_distance(jn_vec3 a, jn_vec3 b);

/// Adds a drop to the level, above the ground at `at`.
jn_object place_drop(jn_scene *scene, jn_vec3 at);
void collect_drop(jn_scene *scene, jn_object drop);
/// Lets go of one drop on purpose, or of several after a hit.
void shed_drop(jn_scene *scene);
void scatter_drops(jn_scene *scene);
/// Brings every stray to a ring around `ground`, from where each flies to the cube.
void call_strays(jn_scene *scene, jn_vec3 ground);

/// Gives an object a sensor that only the cube sets off, and a Trigger.
void add_trigger(jn_scene *scene, jn_object object, Trigger trigger, jn_collider sensor);
jn_collider sensor_sphere(float radius);

void spawn_camera(jn_scene *scene, jn_object cube);

#endif
