/// What crates, plates, doors, brittle floors and see-saws do on each tick. All zero is how each
/// state starts.
#ifndef JELLY_RULES_MACHINES_H
#define JELLY_RULES_MACHINES_H

#include <jounce/value.h>

typedef struct CrateEvent {
    bool fell;
    bool pins_cube;
    bool on_plate;
    bool cube_respawned;
    float from_home;
    float from_cube;
} CrateEvent;

/// A crate cannot be pulled, so one that may be stuck or out of reach goes back where it began.
bool crate_goes_home(CrateEvent event);

/// A plate is down while it has `ticks_left`.
JN_STRUCT(PlateState, (int32_t, load), (int32_t, ticks_left));

typedef struct PlateEvent {
    int32_t load;
    int32_t mass_needed;
    int32_t hold_ticks;
} PlateEvent;

typedef struct PlateResult {
    PlateState state;
    enum { PLATE_STAYS, PLATE_SINKS, PLATE_RISES } effect;
} PlateResult;

PlateResult plate_rule(PlateState state, PlateEvent event);

/// A door that the cube has `passed` stays open, so that there is always a way back.
JN_STRUCT(DoorState, (float, openness), (bool, opening), (bool, passed));

typedef struct DoorEvent {
    bool all_plates_down;
    bool cube_in_doorway;
} DoorEvent;

typedef struct DoorResult {
    DoorState state;
    enum { DOOR_GOES_ON, DOOR_OPENS, DOOR_SHUTS } effect;
} DoorResult;

DoorResult door_rule(DoorState state, DoorEvent event);

JN_ENUM(BrittlePhase, BRITTLE_WHOLE, BRITTLE_CRACKED, BRITTLE_BROKEN);
JN_STRUCT(BrittleState, (BrittlePhase, phase), (int32_t, ticks_left));

typedef struct BrittleEvent {
    int32_t load; ///< The cube's mass if it stands there, or 0.
    int32_t breaking_mass;
    bool obstructed;
} BrittleEvent;

BrittleState brittle_rule(BrittleState state, BrittleEvent event);

/// Two countdowns in ticks: until the brake goes on, and until the see-saw starts back.
JN_STRUCT(SeesawState, (int32_t, loose), (int32_t, held), (int32_t, last_load));

typedef struct SeesawEvent {
    int32_t load; ///< The cube's mass if it stands there, or 0.
    int32_t tipping_mass;
} SeesawEvent;

typedef struct SeesawResult {
    SeesawState state;
    enum { SEESAW_SWINGS, SEESAW_HOLDS, SEESAW_RETURNS } effect;
    bool struck; ///< A cube that can tip it has just landed.
} SeesawResult;

SeesawResult seesaw_rule(SeesawState state, SeesawEvent event);

#endif
