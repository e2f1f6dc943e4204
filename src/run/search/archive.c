#include "run/search/archive.h"

#include "base/mix.h"

#include <math.h>

/// A run must be this many ticks quicker to replace another, which saves playing many new stretches
/// again for little gain.
enum { WORTHWHILE_TICKS = 12 };

/// A prize counts in a run's favour at places up to this many places before its own.
static const float prize_reach = 9;

void jn_forget_cells(jn_archive *archive) {
    JN_FREE(&archive->cells);
    JN_FREE(&archive->facts);
    JN_FREE(&archive->ranges);
    jn_map_free(&archive->cell_map);
    jn_map_free(&archive->fact_map);
    jn_map_free(&archive->range_map);
    archive->merit_count = 0;
    for (uint32_t i = 0; i < archive->places.count; i++) {
        archive->places.items[i].tries = 0;
        archive->places.items[i].visits = 0;
        archive->places.items[i].cell = 0;
    }
}

void jn_free_archive(jn_archive *archive) {
    jn_forget_cells(archive);
    JN_FREE(&archive->places);
    JN_FREE(&archive->links);
    JN_FREE(&archive->prizes);
    jn_map_free(&archive->place_map);
    jn_map_free(&archive->link_map);
    jn_map_free(&archive->prize_map);
}

size_t jn_archive_bytes(const jn_archive *archive) {
    // A list may have twice the room that it needs, and a map four times.
    const size_t entry = 4 * sizeof(jn_map_entry);
    return archive->places.count * (2 * sizeof(jn_place) + entry) +
           archive->links.count * (2 * sizeof(jn_link) + entry) +
           archive->cells.count * (2 * sizeof(jn_cell) + entry) +
           archive->facts.count * (2 * sizeof(jn_fact_record) + entry) +
           archive->ranges.count * (2 * sizeof(jn_range) + entry);
}

/// The index of the item with this key, which is first added as `fresh` if there is none. If memory
/// runs out, the archive fails.
#define INTERN(archive, list, map, key, fresh)                                                 \
    intern(archive, &(archive)->list.any, sizeof *(archive)->list.items, &(archive)->map, key, \
           fresh)

static uint32_t intern(jn_archive *archive, jn_array *list, size_t size, jn_map *map, uint64_t key,
                       const void *fresh) {
    uint32_t found = jn_map_get(map, key);
    if (found) return found - 1;
    if (!jn_map_make_room(map) || !jn_array_push(list, size, fresh)) {
        archive->failed = true;
        return 0;
    }
    jn_map_set(map, key, list->count);
    return list->count - 1;
}

static uint64_t pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

int jn_find_prize(const jn_archive *archive, uint32_t survey, uint32_t original) {
    return (int)jn_map_get(&archive->prize_map, pair(survey, original)) - 1;
}

/// The prizes that lie further on than this many metres beyond the place.
static uint64_t prizes_beyond(const jn_archive *archive, const jn_place *place, float margin) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < archive->prizes.count; i++) {
        const jn_prize *prize = &archive->prizes.items[i];
        bool is_beyond = archive->places.items[prize->place].distance > place->distance + margin;
        if (is_beyond || prize->survey != place->survey) bits |= 1ULL << i;
    }
    return bits;
}

static uint32_t count_bits(uint64_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/// Above 0 if `a` has achieved more. The `ignored` prizes do not count, so that a run which has
/// come back from further on cannot displace one that has missed nothing so far.
static int compare_progress(const jn_standing *a, const jn_standing *b, uint64_t ignored) {
    if (a->merit != b->merit) return a->merit > b->merit ? 1 : -1;
    return (int)(a->gone - count_bits(a->prizes & ignored)) -
           (int)(b->gone - count_bits(b->prizes & ignored));
}

/// Of two that have achieved the same, the better has less lying about, or else was quicker.
static bool is_neater(const jn_standing *a, const jn_standing *b) {
    if (a->objects + a->gone != b->objects + b->gone)
        return a->objects + a->gone < b->objects + b->gone;
    return a->tick + WORTHWHILE_TICKS <= b->tick;
}

static uint32_t note_range(jn_archive *archive, uint32_t place, const jn_fact *fact) {
    jn_range fresh = {fact->value, fact->value};
    uint32_t index = INTERN(archive, ranges, range_map, pair(place, fact->source), &fresh);
    if (archive->failed) return 0;
    jn_range *range = &archive->ranges.items[index];
    if (fact->value < range->least) range->least = fact->value;
    if (fact->value > range->most) range->most = fact->value;
    return index + 1;
}

/// A sighting, as a cell would hold it.
typedef struct Offer {
    const jn_survey *survey;
    const jn_sighting *sighting;
    jn_cell cell;
    uint64_t ignored_prizes;
} Offer;

static void add_cell(jn_archive *archive, const Offer *offer, const jn_fact *fact,
                     uint64_t fact_key, uint64_t key) {
    jn_cell cell = offer->cell;
    jn_fact_record record = {.fact = *fact, .survey = offer->sighting->survey};
    cell.value = fact->value;
    cell.fact = INTERN(archive, facts, fact_map, fact_key, &record);
    if (fact->kind == JN_FACT_FIELD) {
        uint32_t field = offer->survey->watches.items[fact->source].field;
        if (jn_is_amount(&offer->survey->fields.items[field]))
            cell.range = note_range(archive, cell.place, fact);
    }
    if (archive->failed) return;
    uint32_t index = INTERN(archive, cells, cell_map, key, &cell);
    if (archive->failed) return;
    archive->facts.items[cell.fact].cell_count++;
    archive->facts.items[cell.fact].last_cell = index;
    if (fact->kind == JN_FACT_NONE) archive->places.items[cell.place].cell = index + 1;
}

/// Returns whether the offer was taken.
static bool offer_cell(jn_archive *archive, const Offer *offer, const jn_fact *fact) {
    const jn_sighting *sighting = offer->sighting;
    bool is_record = fact->kind == JN_FACT_RECORD;
    jn_fact_kind family = fact->kind == JN_FACT_FAR_BODY ? JN_FACT_BODY : fact->kind;
    uint64_t fact_key = jn_mix(jn_mix(family, pair(sighting->survey, fact->source)),
                               is_record ? 0 : (uint64_t)fact->value);
    uint64_t where = fact->kind == JN_FACT_FAR_BODY ? sighting->area : sighting->place;
    uint64_t key = jn_mix(fact_key, is_record ? 0 : where);
    uint32_t found = jn_map_get(&archive->cell_map, key);
    if (!found) {
        add_cell(archive, offer, fact, fact_key, key);
        return true;
    }
    jn_cell *cell = &archive->cells.items[found - 1];
    int gain = compare_progress(&sighting->standing, &cell->standing,
                                fact->kind == JN_FACT_HAUL ? 0 : offer->ignored_prizes);
    if (is_record && fact->value != cell->value) gain = fact->value > cell->value ? 1 : -1;
    if (gain < 0 || (gain == 0 && !is_neater(&sighting->standing, &cell->standing))) return false;
    bool is_tidier = sighting->standing.objects < cell->standing.objects;
    if (gain > 0 || is_tidier) cell->tries = 0;
    if (fact->kind == JN_FACT_NONE && (gain > 0 || is_tidier)) {
        archive->places.items[cell->place].tries /= gain > 0 ? 4 : 2;
        archive->places.items[cell->place].visits /= gain > 0 ? 4 : 2;
    }
    cell->moment = offer->cell.moment;
    cell->place = offer->cell.place;
    cell->standing = sighting->standing;
    cell->value = fact->value;
    return true;
}

static void rank_merit(jn_archive *archive, float merit) {
    uint32_t rank = 0;
    while (rank < archive->merit_count && archive->merits[rank] > merit)
        rank++;
    if (rank == JN_RANKED_MERITS || (rank < archive->merit_count && archive->merits[rank] == merit))
        return;
    if (archive->merit_count < JN_RANKED_MERITS) archive->merit_count++;
    for (uint32_t i = archive->merit_count - 1; i > rank; i--)
        archive->merits[i] = archive->merits[i - 1];
    archive->merits[rank] = merit;
}

static float distance_by(const jn_place *from, const jn_place *to) {
    bool same_scene = from->survey == to->survey;
    return from->distance + (same_scene ? jn_vec3_distance(from->position, to->position) : 0);
}

static uint32_t note_place(jn_archive *archive, const jn_sighting *sighting, uint32_t from,
                           uint64_t ticks_spent) {
    jn_place fresh = {sighting->position, sighting->survey, .first_seen = ticks_spent};
    fresh.onward = archive->places.count;
    fresh.back = from == UINT32_MAX ? fresh.onward : from;
    if (from != UINT32_MAX) fresh.distance = distance_by(&archive->places.items[from], &fresh);
    uint32_t place = INTERN(archive, places, place_map, sighting->place, &fresh);
    if (archive->failed || from == place || from == UINT32_MAX) return place;
    jn_place *places = archive->places.items;
    jn_link link = {from, place, jn_vec3_distance(places[from].position, places[place].position),
                    sighting->follows_teleport};
    places[place].visits++;
    INTERN(archive, links, link_map, pair(from, place), &link);
    return place;
}

bool jn_add_stretch(jn_archive *archive, const jn_surveys *surveys, const jn_stretch_report *report,
                    uint32_t stretch, uint32_t from, uint64_t ticks_spent) {
    bool is_used = false;
    for (uint32_t i = 0; i < report->sightings.count; i++) {
        const jn_sighting *sighting = &report->sightings.items[i];
        const jn_survey *survey = surveys->items[sighting->survey];
        from = note_place(archive, sighting, from, ticks_spent);
        if (archive->failed) break;
        if (sighting->new_prize && archive->prizes.count < JN_MAX_PRIZES) {
            jn_prize prize = {sighting->survey, sighting->new_prize - 1, from};
            INTERN(archive, prizes, prize_map, pair(prize.survey, prize.original), &prize);
            archive->prize_kinds |= survey->originals.items[prize.original].kind;
        }
        rank_merit(archive, sighting->standing.merit);
        Offer offer = {
            .survey = survey,
            .sighting = sighting,
            .cell = {{stretch, sighting->ticks}, sighting->standing, .place = from},
            .ignored_prizes =
                prizes_beyond(archive, &archive->places.items[from], prize_reach * survey->spacing),
        };
        for (uint32_t j = 0; j < sighting->fact_count && !archive->failed; j++)
            is_used |= offer_cell(archive, &offer, &report->facts.items[sighting->first_fact + j]);
    }
    if (report->ending == JN_REACHED_GOAL && !archive->has_goal_place) {
        archive->has_goal_place = true;
        archive->goal_place = from;
    }
    return is_used;
}

// Choosing. Effort is shared among places and among facts, in favour of those tried least. Within
// each, it goes to the cells tried least. Then it leans to the far end of what is known, and to
// runs that have missed nothing.

/// How the cell stands among the others of its place, or of its fact.
static float share_of(const jn_archive *archive, const jn_surveys *surveys, const jn_cell *cell) {
    const jn_fact_record *record = &archive->facts.items[cell->fact];
    const jn_survey *survey = surveys->items[record->survey];
    float share = 1 / (float)(1 + cell->tries);
    if (record->fact.kind == JN_FACT_NONE) return 4 * share;
    uint32_t plain = archive->places.items[cell->place].cell;
    const jn_moment *plain_moment = plain ? &archive->cells.items[plain - 1].moment : NULL;
    if (plain && memcmp(plain_moment, &cell->moment, sizeof cell->moment) == 0) share *= 0.2f;
    if (record->fact.kind != JN_FACT_FIELD) return share;
    const jn_watch *watch = &survey->watches.items[record->fact.source];
    const jn_field_record *field = &survey->fields.items[watch->field];
    if (!jn_is_situation(field)) return 0;
    if (!cell->range) return share;
    if (!record->is_stock) return 0.2f * share;
    // To have the most of something, or the least, is what tends to open a way.
    const jn_range *range = &archive->ranges.items[cell->range - 1];
    return cell->value == range->least || cell->value == range->most ? 4 * share : 0.25f * share;
}

static float merit_factor(const jn_archive *archive, float merit) {
    float factor = 1;
    for (uint32_t i = 0; i < archive->merit_count && archive->merits[i] > merit; i++)
        factor *= 0.25f;
    return factor;
}

static float freshness(uint32_t tries) {
    float root = 1 / (float)(3 + tries);
    return root * root;
}

/// Shortens the places' distances by the links that have been found, and returns the furthest
/// place.
static uint32_t measure_distances(jn_archive *archive) {
    jn_place *places = archive->places.items;
    for (uint32_t i = 0; i < archive->links.count; i++) {
        jn_link link = archive->links.items[i];
        float distance = distance_by(&places[link.from], &places[link.to]);
        if (!(distance < places[link.to].distance)) continue;
        places[link.to].distance = distance;
        places[link.to].back = link.from;
    }
    uint32_t furthest = 0;
    for (uint32_t i = 0; i < archive->places.count; i++) {
        if (places[i].distance > places[furthest].distance) furthest = i;
    }
    return furthest;
}

/// Points each place along the shortest known way to `end`. Links mostly lead on in the order in
/// which they were found, so a few sweeps backwards settle it.
static void point_ways(jn_archive *archive, uint32_t end) {
    enum { MAX_SWEEPS = 24 };
    jn_place *places = archive->places.items;
    for (uint32_t i = 0; i < archive->places.count; i++) {
        places[i].to_go = i == end ? 0 : INFINITY;
        places[i].onward = i;
    }
    bool has_changed = true;
    for (int sweep = 0; sweep < MAX_SWEEPS && has_changed; sweep++) {
        has_changed = false;
        for (uint32_t i = archive->links.count; i-- > 0;) {
            jn_link link = archive->links.items[i];
            float to_go = places[link.to].to_go + link.length;
            if (link.is_teleport || !(to_go < places[link.from].to_go)) continue;
            places[link.from].to_go = to_go;
            places[link.from].onward = link.to;
            has_changed = true;
        }
    }
}

void jn_plan_way_on(const jn_archive *archive, uint32_t place, jn_plan *plan) {
    const jn_place *places = archive->places.items;
    plan->waypoint_count = 0;
    while (plan->waypoint_count < JN_MAX_WAYPOINTS && places[place].onward != place) {
        place = places[place].onward;
        plan->waypoints[plan->waypoint_count++] = places[place].position;
    }
    if (plan->waypoint_count == JN_MAX_WAYPOINTS) return;
    jn_vec3 behind = places[places[places[places[place].back].back].back].position;
    plan->waypoints[plan->waypoint_count++] = jn_vec3_lerp(behind, places[place].position, 3.5f);
}

static void measure_reaches(jn_archive *archive, const jn_surveys *surveys) {
    jn_fact_record *facts = archive->facts.items;
    for (uint32_t i = 0; i < archive->facts.count; i++) {
        const jn_survey *survey = surveys->items[facts[i].survey];
        facts[i].share = 0;
        facts[i].reach = 0;
        facts[i].is_stock = facts[i].fact.kind == JN_FACT_FIELD &&
                            jn_is_stock(survey, &survey->watches.items[facts[i].fact.source]);
    }
    for (uint32_t i = 0; i < archive->cells.count; i++) {
        const jn_cell *cell = &archive->cells.items[i];
        facts[cell->fact].reach =
            jn_max(facts[cell->fact].reach, archive->places.items[cell->place].distance);
    }
    for (uint32_t i = 0; i < archive->facts.count; i++) {
        for (uint32_t j = 0; facts[i].is_stock && j < archive->facts.count; j++) {
            bool is_same_watch = facts[j].is_stock && facts[j].survey == facts[i].survey &&
                                 facts[j].fact.source == facts[i].fact.source;
            if (is_same_watch && facts[j].fact.value > facts[i].fact.value)
                facts[i].reach = jn_max(facts[i].reach, facts[j].reach);
        }
    }
}

/// Whether no run has got much further with as much of a stock, nor here with more.
static bool is_vanguard(const jn_archive *archive, const jn_cell *cell, float spacing) {
    const jn_fact_record *fact = &archive->facts.items[cell->fact];
    return fact->is_stock && cell->value == archive->ranges.items[cell->range - 1].most &&
           archive->places.items[cell->place].distance > fact->reach - 2 * spacing;
}

static void weigh_cells(jn_archive *archive, const jn_surveys *surveys) {
    static const float missed_factors[] = {1, 0.25f, 0.08f, 0.03f, 0.012f};
    point_ways(archive, archive->has_goal_place ? archive->goal_place : measure_distances(archive));
    float furthest = 0;
    for (uint32_t i = 0; i < archive->places.count; i++) {
        const jn_place *place = &archive->places.items[i];
        if (place->cell) furthest = jn_max(furthest, place->distance);
    }
    for (uint32_t i = 0; i < archive->places.count; i++) {
        jn_place *place = &archive->places.items[i];
        float spacing = surveys->items[place->survey]->spacing;
        place->share = 0;
        float behind = jn_max(furthest - place->distance, 0) / spacing;
        place->lean = jn_exp(-behind / 4) + 0.15f * jn_exp(-behind / 12) + 0.001f;
        place->prizes_due =
            archive->prizes.count - count_bits(prizes_beyond(archive, place, -2 * spacing));
    }
    measure_reaches(archive, surveys);
    for (uint32_t i = 0; i < archive->cells.count; i++) {
        jn_cell *cell = &archive->cells.items[i];
        float share = share_of(archive, surveys, cell);
        cell->weight = share;
        archive->places.items[cell->place].share += share;
        archive->facts.items[cell->fact].share += share;
    }
    double total = 0;
    for (uint32_t i = 0; i < archive->cells.count; i++) {
        jn_cell *cell = &archive->cells.items[i];
        const jn_place *place = &archive->places.items[cell->place];
        const jn_fact_record *fact = &archive->facts.items[cell->fact];
        uint32_t gone = cell->standing.gone;
        size_t missed = place->prizes_due > gone ? place->prizes_due - gone : 0;
        if (missed >= JN_LENGTH(missed_factors)) missed = JN_LENGTH(missed_factors) - 1;
        if (cell->weight > 0) {
            float need = freshness(place->tries + place->visits / 6) / place->share +
                         freshness(fact->tries) / fact->share;
            float promise = place->lean * missed_factors[missed];
            float weight = (float)cell->weight * need * promise;
            // The far end may want more of a stock than got there, so a vanguard counts even far
            // back.
            if (is_vanguard(archive, cell, surveys->items[place->survey]->spacing))
                weight += 0.3f * freshness(2 + 2 * cell->tries) * jn_sqrt(promise);
            total += weight * merit_factor(archive, cell->standing.merit);
        }
        cell->weight = total;
    }
}

void jn_choose_cells(jn_archive *archive, const jn_surveys *surveys, uint64_t *random,
                     uint32_t *chosen, uint32_t count) {
    weigh_cells(archive, surveys);
    jn_cell *cells = archive->cells.items;
    double step = cells[archive->cells.count - 1].weight / count;
    uint32_t index = 0;
    for (uint32_t i = 0; i < count; i++) {
        double mark = step * (i + (double)jn_next_fraction(random));
        while (index + 1 < archive->cells.count && cells[index].weight <= mark)
            index++;
        chosen[i] = index;
        cells[index].tries++;
        archive->places.items[cells[index].place].tries++;
        archive->facts.items[cells[index].fact].tries++;
    }
}
