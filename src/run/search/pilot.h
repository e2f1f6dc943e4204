/// Plays one short stretch of a search. Its input follows from its plan and the scene alone, so a
/// stretch is stored as its plan, and played again to get back there.
#ifndef JN_RUN_SEARCH_PILOT_H
#define JN_RUN_SEARCH_PILOT_H

#include "run/search/survey.h"

enum { JN_MAX_WAYPOINTS = 8 };

typedef struct jn_plan {
    uint64_t seed;
    uint64_t prize_kinds; ///< The kinds of object that have been seen to go, as pickups do.
    uint32_t survey;
    /// The way on from the start, as far as the search knows it. The pilot may take it.
    uint32_t waypoint_count;
    jn_vec3 waypoints[JN_MAX_WAYPOINTS];
} jn_plan;

typedef enum jn_habit {
    JN_LEAVE,  ///< The action stays at 0.
    JN_BURST,  ///< It is held once.
    JN_FIDDLE, ///< It changes now and then.
} jn_habit;

typedef enum jn_aim { JN_STAND, JN_HEAD, JN_SEEK, JN_FOLLOW } jn_aim;
typedef enum jn_leap { JN_NEVER_JUMP, JN_JUMP_AT_NEED, JN_KEEP_JUMPING } jn_leap;

typedef struct jn_pilot {
    const jn_survey *survey;
    const jn_plan *plan;
    uint64_t random;
    uint64_t prize_kinds;
    uint32_t ticks;
    uint32_t length; ///< The ticks that it means to play.
    bool uses_menus; ///< It also pauses, and sends the actions of widgets.
    bool is_patient; ///< It sits out a long fall, or the wait for a ride.
    bool has_paused; ///< It has pressed an action that pauses.
    struct jn_hand {
        jn_habit habit;
        uint32_t next; ///< When it next changes.
        uint32_t pace; ///< The longest time between changes, or the length of a burst.
    } hands[JN_MAX_ACTIONS];

    // The player, as of the last tick.
    jn_vec3 position;
    jn_vec3 velocity;
    jn_vec3 start;
    bool got_away;      ///< It has moved off from `start`.
    uint32_t air_ticks; ///< For how long it has been in free flight.

    // The present move of a player that walks.
    uint32_t moves;
    uint32_t move_start;
    uint32_t move_end;
    jn_aim aim;
    jn_vec3 heading;
    jn_object target;
    jn_vec3 offset; ///< From the target to the point that is sought.
    bool passes_through;
    uint32_t waypoint;
    bool is_careful; ///< It stops at an edge where it sees nothing to land on,
    bool is_waiting; ///< and waits there if something near is moving.
    bool is_wary;    ///< It jumps over sensors, other than prizes and its target.
    jn_leap leap;
    uint32_t jump_end;
} jn_pilot;

/// The pilot borrows the plan and the survey.
void jn_start_pilot(jn_pilot *pilot, const jn_plan *plan, const jn_survey *survey,
                    const jn_scene *scene);
/// The input for the next tick.
jn_input jn_pilot_input(jn_pilot *pilot, jn_scene *scene);
/// Call it after each tick.
void jn_pilot_observe(jn_pilot *pilot, const jn_scene *scene);

#endif
