/// Go-Explore's archive: the best moment yet for each cell, and the choice of where to go on from.
///
/// A cell is a place together with one fact. So cells grow with the sum of the facts' values, and
/// not with their product, and a field that proves to be noise costs little.
#ifndef JN_RUN_SEARCH_ARCHIVE_H
#define JN_RUN_SEARCH_ARCHIVE_H

#include "run/search/stretch.h"

enum { JN_MAX_PRIZES = 64, JN_RANKED_MERITS = 4 };

typedef JN_ARRAY(jn_survey *) jn_surveys;

typedef struct jn_place {
    jn_vec3 position;
    uint32_t survey;
    float distance;      ///< Along the shortest known way from the start.
    uint64_t first_seen; ///< The search's ticks at the time.
    uint32_t tries;      ///< How often it has been chosen lately.
    uint32_t visits;     ///< How often a stretch has come by lately.
    uint32_t starts;     ///< How many stretches have begun here.
    uint32_t cell;       ///< One more than its cell that has no fact; or 0.

    uint32_t back;   ///< The place before it on that shortest way.
    uint32_t onward; ///< The next on the way to the furthest place; or itself, if none is known.

    // Working space.
    float to_go;
    float share;
    float lean;
    uint32_t prizes_due;
} jn_place;

/// A stretch has led from one place to the other.
typedef struct jn_link {
    uint32_t from;
    uint32_t to;
    float length;
    bool is_teleport;
} jn_link;

typedef struct jn_fact_record {
    jn_fact fact;
    uint32_t survey;
    uint32_t tries;
    uint32_t cell_count;
    uint32_t last_cell;

    // Working space.
    bool is_stock;
    float share;
    float reach; ///< For a stock, the greatest distance at which there was this much or more.
} jn_fact_record;

typedef struct jn_cell {
    jn_moment moment;
    jn_standing standing;
    int64_t value; ///< Of its fact.
    uint32_t place;
    uint32_t fact;
    uint32_t range; ///< For an amount, one more than an index into `ranges`; else 0.
    uint32_t tries;
    double weight; ///< Working space.
} jn_cell;

/// The values that one amount has had in one place.
typedef struct jn_range {
    int64_t least;
    int64_t most;
} jn_range;

/// An original that has been seen to go.
typedef struct jn_prize {
    uint32_t survey;
    uint32_t original;
    uint32_t place;
} jn_prize;

/// All zero is an empty archive. Each map gives one more than an index into the list beside it.
typedef struct jn_archive {
    JN_ARRAY(jn_place) places;
    jn_map place_map;
    JN_ARRAY(jn_link) links;
    jn_map link_map;
    JN_ARRAY(jn_prize) prizes;
    jn_map prize_map;
    uint64_t prize_kinds;
    bool has_goal_place;
    uint32_t goal_place; ///< The last before the goal was first met.

    JN_ARRAY(jn_cell) cells;
    jn_map cell_map;
    JN_ARRAY(jn_fact_record) facts;
    jn_map fact_map;
    JN_ARRAY(jn_range) ranges;
    jn_map range_map;
    float merits[JN_RANKED_MERITS]; ///< The best that have been seen, from the highest down.
    uint32_t merit_count;

    bool failed; ///< Memory ran out.
} jn_archive;

void jn_free_archive(jn_archive *archive);
/// Forgets the cells, and keeps what is known of the level.
void jn_forget_cells(jn_archive *archive);
size_t jn_archive_bytes(const jn_archive *archive);

/// The index of the original among the prizes, or -1.
int jn_find_prize(const jn_archive *archive, uint32_t survey, uint32_t original);

/// Takes in a stretch that began in the place `from`, which is `UINT32_MAX` for none. Returns
/// whether a cell now refers to the stretch.
bool jn_add_stretch(jn_archive *archive, const jn_surveys *surveys, const jn_stretch_report *report,
                    uint32_t stretch, uint32_t from, uint64_t ticks_spent);
/// Draws `count` cells to go on from. The archive must have one.
void jn_choose_cells(jn_archive *archive, const jn_surveys *surveys, uint64_t *random,
                     uint32_t *chosen, uint32_t count);
/// Gives a plan the way on from the place: towards the furthest, or else away from the start.
void jn_plan_way_on(const jn_archive *archive, uint32_t place, jn_plan *plan);

#endif
