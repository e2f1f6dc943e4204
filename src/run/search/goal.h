/// What a search looks for, in a form that is quick enough to check on every tick.
#ifndef JN_RUN_SEARCH_GOAL_H
#define JN_RUN_SEARCH_GOAL_H

#include "run/replay/replay.h"

enum { JN_MAX_HINTS = 8 };

/// It must not move, since its strings lie in its readers.
typedef struct jn_goal {
    jn_expectation expectation;
    jn_string line; ///< "0 expect ...", as a replay would have it.
    jn_reader reader;

    /// The fields in the game's `progress`. Only their `object` and `field` are set.
    jn_expectation hints[JN_MAX_HINTS];
    uint32_t hint_count;
    jn_reader hint_reader;
} jn_goal;

/// `text` is what follows "expect" in a replay. On failure it appends why to `problem`. Free the
/// goal in either case.
bool jn_parse_goal(jn_goal *goal, const char *text, const jn_scene *scene, jn_string *problem);
void jn_free_goal(jn_goal *goal);
/// The expectation, as it was given.
const char *jn_goal_text(const jn_goal *goal);

bool jn_is_at_goal(const jn_goal *goal, const jn_scene *scene);
/// The sum of the hinted fields, less the distance of a numeric goal's field from its value.
float jn_merit_of(const jn_goal *goal, const jn_scene *scene);

#endif
