#include "rules/machines.h"

#include "rules/tuning.h"

bool crate_goes_home(CrateEvent event) {
    if (event.fell || event.pins_cube) return true;
    bool abandoned = event.cube_respawned || event.from_cube > CRATE_RETURN_DISTANCE;
    return abandoned && !event.on_plate && event.from_home > CRATE_HOME_RADIUS;
}

PlateResult plate_rule(PlateState state, PlateEvent event) {
    PlateResult result = {.state = {event.load, state.ticks_left}};
    if (event.load >= event.mass_needed) {
        result.state.ticks_left = event.hold_ticks;
        if (state.ticks_left == 0) result.effect = PLATE_SINKS;
    } else if (state.ticks_left > 0) {
        result.state.ticks_left--;
        if (result.state.ticks_left == 0) result.effect = PLATE_RISES;
    }
    return result;
}

DoorResult door_rule(DoorState state, DoorEvent event) {
    DoorResult result = {.state = state};
    DoorState *next = &result.state;
    next->passed = state.passed || (event.cube_in_doorway && state.openness > 0);
    next->opening = next->passed || event.all_plates_down;
    next->openness = jn_approach(state.openness, next->opening ? 1 : 0, JN_DT / DOOR_SECONDS);
    if (next->opening != state.opening) result.effect = next->opening ? DOOR_OPENS : DOOR_SHUTS;
    return result;
}

BrittleState brittle_rule(BrittleState state, BrittleEvent event) {
    if (state.ticks_left > 0) return (BrittleState){state.phase, state.ticks_left - 1};
    switch (state.phase) {
    case BRITTLE_WHOLE:
        if (event.load >= event.breaking_mass) return (BrittleState){BRITTLE_CRACKED, CRACK_TICKS};
        break;
    case BRITTLE_CRACKED:
        return (BrittleState){BRITTLE_BROKEN, MEND_TICKS};
    case BRITTLE_BROKEN:
        if (!event.obstructed) return (BrittleState){BRITTLE_WHOLE, 0};
        break;
    }
    return state;
}

SeesawResult seesaw_rule(SeesawState state, SeesawEvent event) {
    SeesawResult result = {.state.last_load = event.load};
    SeesawState *next = &result.state;
    bool tips = event.load >= event.tipping_mass;
    if (event.load > 0) {
        next->loose = tips ? SEESAW_LOOSE_TICKS : 0;
        next->held = SEESAW_RETURN_TICKS;
    } else {
        next->loose = state.loose > 0 ? state.loose - 1 : 0;
        next->held = state.held > 0 ? state.held - 1 : 0;
    }
    result.struck = tips && state.last_load == 0;
    result.effect = next->held ? SEESAW_HOLDS : SEESAW_RETURNS;
    if (next->loose) result.effect = SEESAW_SWINGS;
    return result;
}
