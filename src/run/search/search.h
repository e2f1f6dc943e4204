/// Looks for input that makes an expectation hold, by Go-Explore: docs/search.md describes how.
#ifndef JN_RUN_SEARCH_H
#define JN_RUN_SEARCH_H

#include "run/search/worker.h"

/// A round plays this many cells, so no more threads are of use. It is the same on every machine,
/// as is the result.
enum { JN_ROUND_CELLS = 24, JN_STRETCHES_A_CELL = 2 };

typedef struct jn_search jn_search;

typedef struct jn_search_desc {
    jn_run_desc run; ///< A replay in it is played first, and the search starts from its end.
    const char *goal;
    uint64_t budget; ///< In ticks of new play. Getting back to a moment is not counted.
    bool thorough;   ///< Once the goal is found, spend all the rest on dead ends.
    uint32_t jobs;   ///< From 1 to `JN_ROUND_CELLS`.
    size_t memory;   ///< For snapshots and the archive, in bytes.
    const jn_workers_port *port;
    /// Called after each round, unless NULL. Returning false stops the search.
    bool (*on_round)(void *context, const jn_search *search);
    void *context;
} jn_search_desc;

typedef enum jn_finding_kind {
    JN_FOUND_ERROR,
    JN_FOUND_CRASH,
    JN_FOUND_FALL,
    JN_FOUND_STICKING_PLACE,
    JN_FOUND_DEAD_END,
    JN_FINDING_KINDS,
} jn_finding_kind;

typedef struct jn_finding {
    jn_finding_kind kind;
    uint32_t number; ///< Among those of its kind, from 1.
    uint64_t key;    ///< Findings with one key are taken for one; with 0, if they are near too.
    jn_string message;
    jn_moment moment;
    uint32_t survey;
    jn_vec3 position;
} jn_finding;

/// A collider as the map shows it: the corners of its outline, from above.
typedef struct jn_footprint {
    jn_vec2 corners[4];
    bool is_round;
    bool is_sensor;
    uint32_t survey;
} jn_footprint;

typedef struct jn_waypoint {
    jn_vec3 position;
    uint32_t survey;
    bool is_teleport;
} jn_waypoint;

typedef enum jn_search_stop {
    JN_NOT_STOPPED,
    JN_STOPPED_BY_BUDGET,
    JN_STOPPED_BY_MEMORY,
    JN_STOPPED_BY_HANG,
    JN_STOPPED_BY_CALLER,
} jn_search_stop;

/// One cell's part of a round.
typedef struct jn_task {
    jn_moment from;
    uint32_t place;
    uint8_t best_worker; ///< The one that is likely to get there soonest,
    uint8_t worker;      ///< and the one that did.
    bool taken;          ///< Atomic.
    jn_stretch_report reports[JN_STRETCHES_A_CELL];
} jn_task;

struct jn_search {
    jn_search_desc desc;
    jn_knowledge knowledge;
    jn_worker workers[JN_ROUND_CELLS];
    uint32_t worker_count;
    jn_task tasks[JN_ROUND_CELLS];
    jn_stretch_report spare_report;
    uint64_t random;
    uint32_t rounds;
    bool has_hung; ///< Atomic.

    uint64_t ticks;
    jn_search_stop stop;
    bool found;
    jn_moment goal;
    uint64_t ticks_to_goal;
    uint32_t cell_count; ///< When the search for the goal ended.

    JN_ARRAY(jn_finding) findings;
    uint32_t finding_counts[JN_FINDING_KINDS];
    uint32_t suspects_tried;
    uint32_t suspect_count;

    // For the map.
    JN_ARRAY(jn_footprint) footprints;
    JN_ARRAY(jn_waypoint) route;
};

/// NULL after appending why to `problem`.
jn_search *jn_create_search(const jn_search_desc *desc, jn_string *problem);
void jn_destroy_search(jn_search *search);
/// Looks for the goal, and once that is found for dead ends.
void jn_run_search(jn_search *search);

/// Plays a fresh run to the goal, and appends it as a replay that ends in the expectation. False if
/// the run does not get there, as when a game keeps state outside its scene.
bool jn_append_goal_replay(jn_string *out, jn_search *search);
void jn_append_finding_replay(jn_string *out, jn_search *search, const jn_finding *finding);
/// Such as "dead-end".
const char *jn_finding_name(jn_finding_kind kind);
/// Appends an SVG picture.
void jn_append_map(jn_string *out, const jn_search *search);

// The rest is for this folder.

/// Explores from `start` alone, until it reaches the goal, has played `allowance` more ticks, or is
/// stopped. Returns whether it reached the goal, and if so where.
bool jn_explore_from(jn_search *search, jn_moment start, uint32_t place, uint64_t allowance,
                     jn_moment *goal);
/// Whether there is a finding like this one, or enough of its kind.
bool jn_is_known(const jn_search *search, const jn_finding *finding);
/// Takes the finding's message, and returns whether it was new.
bool jn_add_finding(jn_search *search, jn_finding *finding);
void jn_trace_route(jn_search *search);
void jn_find_dead_ends(jn_search *search);
void jn_note_footprints(jn_search *search, const jn_scene *scene, uint32_t survey);

#endif
