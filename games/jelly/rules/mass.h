/// Where every drop is. Drops are never made or lost, so a level always holds enough to finish.
#ifndef JELLY_MASS_H
#define JELLY_MASS_H

#include <jounce/value.h>

#include "rules/tuning.h"

/// `drops` has an entry for each of the level's drops: its id while it lies in the world, or 0
/// while the cube holds it. A drop gets a new id each time it appears, so an old one can never
/// count twice.
JN_STRUCT(MassState, (int32_t, mass), (int32_t, drop_count), (uint32_t, last_id),
          (uint32_t, drops, MAX_DROPS));

typedef struct MassEvent {
    enum { DROP_PLACED, DROP_TOUCHED, DROP_LOST, CUBE_HIT, CUBE_SHED } kind;
    uint32_t id; ///< Of the drop that was touched or lost.
} MassEvent;

typedef struct MassEffect {
    enum { PLACE_DROP, REMOVE_DROP, SCATTER_DROP, SHED_DROP, RETURN_DROP } kind;
    uint32_t id;
} MassEffect;

typedef struct MassResult {
    MassState state;
    MassEffect effects[DROPS_SHED_PER_HIT + 1];
    int effect_count;
} MassResult;

MassState mass_start(void);
MassResult mass_rule(MassState state, MassEvent event);

/// From 0 for the lightest cube to 1 for a full one. The first drops count for most.
float heaviness(int32_t mass);
float cube_size(int32_t mass);
float jump_height(int32_t mass);
float run_speed(int32_t mass);
/// The height of a gap that fits a cube of this mass, and none that is larger.
float gap_height(int32_t mass);

#endif
