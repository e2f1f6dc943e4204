/// Dead ends: moments that a search has reached, and from which a new search does not get to the
/// goal. Each takes a search of its own, so only the likeliest are tried.
#include "base/mix.h"
#include "run/search/search.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /// A suspect gets this many times the ticks that the first search took from its place on,
    ALLOWANCE_FACTOR = 3,
    /// and this many more.
    SPARE_TICKS = 150000,
    /// Unless it is thorough, a search spends this on dead ends, or a quarter of what it has spent.
    USUAL_TICKS = 600000,
    /// A fact that held in fewer places than this soon passes.
    LASTING_PLACES = 6,
};

typedef struct Suspect {
    jn_finding finding;
    uint32_t place;
    uint64_t allowance;
    float cost; ///< The allowance, over how likely the suspect is to be a dead end.
    uint32_t order;
    jn_fact fact;
} Suspect;

typedef JN_ARRAY(Suspect) Suspects;
typedef JN_ARRAY(bool) Flags;

/// Flags the places from which some known way leads to the one where the goal was met.
static bool flag_ways_back(const jn_search *search, Flags *leads_back) {
    const jn_archive *archive = &search->knowledge.archive;
    if (!JN_RESIZE(leads_back, archive->places.count)) return false;
    leads_back->items[archive->goal_place] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = archive->links.count; i-- > 0;) {
            jn_link link = archive->links.items[i];
            if (!leads_back->items[link.to] || leads_back->items[link.from]) continue;
            leads_back->items[link.from] = grew = true;
        }
    }
    return true;
}

static void add_suspect(const jn_search *search, Suspects *suspects, uint32_t index, uint64_t key,
                        float odds) {
    const jn_archive *archive = &search->knowledge.archive;
    const jn_cell *cell = &archive->cells.items[index];
    const jn_place *place = &archive->places.items[cell->place];
    uint64_t allowance =
        ALLOWANCE_FACTOR * (search->ticks_to_goal - place->first_seen) + SPARE_TICKS;
    Suspect suspect = {
        .finding = {JN_FOUND_DEAD_END, .key = key, .moment = cell->moment, .survey = place->survey,
                    .position = place->position},
        .place = cell->place,
        .allowance = allowance,
        .cost = (float)allowance / odds,
        .order = suspects->count,
        .fact = archive->facts.items[cell->fact].fact,
    };
    JN_PUSH(suspects, suspect);
}

/// Places with no known way back, as in a pit; the more often tried, the likelier.
static void suspect_places(const jn_search *search, Suspects *suspects) {
    const jn_archive *archive = &search->knowledge.archive;
    Flags leads_back = {0};
    if (!flag_ways_back(search, &leads_back)) return;
    for (uint32_t i = 0; i < archive->places.count; i++) {
        const jn_place *place = &archive->places.items[i];
        if (leads_back.items[i] || !place->cell || place->starts == 0) continue;
        add_suspect(search, suspects, place->cell - 1, 0, jn_min((float)place->starts, 30) / 3);
    }
    JN_FREE(&leads_back);
}

/// Changes to the level that outlasted the player's being there: each fact that held in many
/// places, at the last of them. A field of an object that lies at the origin, as a director does,
/// is the least likely.
static void suspect_facts(const jn_search *search, Suspects *suspects) {
    const jn_archive *archive = &search->knowledge.archive;
    for (uint32_t i = 0; i < archive->facts.count; i++) {
        const jn_fact_record *record = &archive->facts.items[i];
        const jn_survey *survey = search->knowledge.surveys.items[record->survey];
        uint32_t source = record->fact.source;
        if (record->cell_count < LASTING_PLACES) continue;
        uint64_t key = jn_mix(jn_mix(record->survey, source), record->fact.kind == JN_FACT_FIELD);
        if (record->fact.kind == JN_FACT_BODY || record->fact.kind == JN_FACT_FAR_BODY) {
            if (survey->originals.items[source].is_pushable)
                add_suspect(search, suspects, record->last_cell, key, 1);
        } else if (record->fact.kind == JN_FACT_FIELD) {
            const jn_watch *watch = &survey->watches.items[source];
            const jn_field_record *field = &survey->fields.items[watch->field];
            if (!jn_is_situation(field) || (jn_is_amount(field) && !field->has_fallen)) continue;
            bool has_a_place = field->component &&
                               jn_vec3_length(survey->originals.items[watch->original].home) > 0;
            add_suspect(search, suspects, record->last_cell, key, has_a_place ? 3 : 0.5f);
        }
    }
}

static int compare_suspects(const void *first, const void *second) {
    const Suspect *a = first;
    const Suspect *b = second;
    if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static void describe(const jn_search *search, Suspect *suspect) {
    const jn_survey *survey = search->knowledge.surveys.items[suspect->finding.survey];
    jn_string *message = &suspect->finding.message;
    jn_append(message, "the goal was not found again in %" PRIu64 " ticks", suspect->allowance);
    if (suspect->fact.kind == JN_FACT_NONE) return;
    if (suspect->fact.kind != JN_FACT_FIELD) {
        jn_append(message, ", with object %u moved",
                  survey->originals.items[suspect->fact.source].id);
        return;
    }
    const jn_watch *watch = &survey->watches.items[suspect->fact.source];
    const jn_field_record *field = &survey->fields.items[watch->field];
    int64_t value = suspect->fact.value;
    jn_append(message, ", with %s at ", field->name);
    if (field->type->kind == JN_KIND_ENUM && value >= 0 && value < field->type->count) {
        jn_append(message, "%s", field->type->names[value]);
    } else if (field->type->kind == JN_KIND_BOOL) {
        jn_append(message, "%s", value ? "true" : "false");
    } else {
        jn_append(message, "%" PRId64, value);
    }
    if (field->component)
        jn_append(message, " in object %u", survey->originals.items[watch->original].id);
}

void jn_find_dead_ends(jn_search *search) {
    Suspects suspects = {0};
    suspect_places(search, &suspects);
    suspect_facts(search, &suspects);
    if (suspects.count) qsort(suspects.items, suspects.count, sizeof(Suspect), compare_suspects);
    search->suspect_count = suspects.count;

    uint64_t usual = search->ticks / 4 > USUAL_TICKS ? search->ticks / 4 : USUAL_TICKS;
    uint64_t last_tick = search->desc.budget;
    if (!search->desc.thorough && search->ticks + usual < last_tick)
        last_tick = search->ticks + usual;
    for (uint32_t i = 0; i < suspects.count && !search->stop; i++) {
        Suspect *suspect = &suspects.items[i];
        if (search->ticks + suspect->allowance > last_tick ||
            jn_is_known(search, &suspect->finding))
            continue;
        uint64_t start_tick = search->ticks;
        jn_moment unused;
        bool found = jn_explore_from(search, suspect->finding.moment, suspect->place,
                                     suspect->allowance, &unused);
        if (!found && search->ticks - start_tick < suspect->allowance) break;
        search->suspects_tried++;
        if (found) continue;
        describe(search, suspect);
        jn_add_finding(search, &suspect->finding);
    }
    JN_FREE(&suspects);
}
