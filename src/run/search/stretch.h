/// A stretch is a few seconds of play from some moment that a search has reached. This is what one
/// reports.
#ifndef JN_RUN_SEARCH_STRETCH_H
#define JN_RUN_SEARCH_STRETCH_H

#include "run/search/pilot.h"

/// So many ticks into a stretch. Stretch 0 stands for the start of the run, and has no ticks.
typedef struct jn_moment {
    uint32_t stretch;
    uint32_t ticks;
} jn_moment;

typedef struct jn_stretch {
    jn_moment from;
    jn_plan plan;
    uint8_t worker; ///< The worker that played it, and so has a snapshot of `from`.
} jn_stretch;

typedef enum jn_fact_kind {
    JN_FACT_NONE,     ///< Only the place counts.
    JN_FACT_HAUL,     ///< Only the place and all that has been collected, anywhere.
    JN_FACT_FIELD,    ///< The watch `source` has this value.
    JN_FACT_RECORD,   ///< The same, for a counter, of which only the highest value is kept.
    JN_FACT_BODY,     ///< The original `source` is beside the player, in a pose with this digest.
    JN_FACT_FAR_BODY, ///< The same, but some way off.
} jn_fact_kind;

typedef struct jn_fact {
    jn_fact_kind kind;
    uint32_t source;
    int64_t value;
} jn_fact;

/// How well a run is doing, wherever it is.
typedef struct jn_standing {
    float merit;
    uint32_t gone;    ///< How many of the originals are gone.
    uint64_t prizes;  ///< Which of the first 64 that were ever seen to go.
    uint32_t objects; ///< How many have a body.
    uint32_t tick;
} jn_standing;

/// The scene at one tick of a stretch.
typedef struct jn_sighting {
    uint32_t ticks;
    uint32_t survey;
    jn_vec3 position;
    uint64_t place; ///< A digest of the square of the grid, and for a vehicle its direction.
    uint64_t area;  ///< The same, on a coarser grid.
    bool follows_teleport;
    jn_standing standing;
    uint32_t new_prize; ///< One more than an original that is gone and no prize yet; or 0.
    uint32_t first_fact;
    uint32_t fact_count;
} jn_sighting;

/// Evidence about a field, for `jn_is_situation`.
typedef struct jn_clue {
    enum { JN_CLUE_CHANGE, JN_CLUE_STREAK, JN_CLUE_FALL } kind;
    uint32_t field;
} jn_clue;

typedef enum jn_ending {
    JN_ENDED,
    JN_REACHED_GOAL,
    JN_MET_ERROR,
    JN_MET_NON_FINITE,
    JN_CRASHED,
    JN_FELL_OUT,
    JN_GOT_STUCK,
    JN_STAYED_PUT, ///< For several seconds, nothing moved the player.
    JN_MET_NEW_SCENE,
} jn_ending;

typedef struct jn_stretch_report {
    jn_plan plan;
    jn_ending ending;
    jn_string message; ///< Of an error or a crash.
    uint32_t ticks;
    jn_vec3 footing; ///< Where the player last stood.
    bool has_plunged;
    JN_ARRAY(jn_sighting) sightings;
    JN_ARRAY(jn_fact) facts;
    JN_ARRAY(jn_clue) clues;
} jn_stretch_report;

#endif
