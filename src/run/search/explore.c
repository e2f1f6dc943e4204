/// Plays a new stretch, and notes what happens in it.
#include "base/mix.h"
#include "run/search/worker.h"
#include "sim/state/dump.h"

#include <math.h>

enum {
    SIGHTING_TICKS = 6,
    /// A flight that lasts longer than any plain jump has places of its own.
    LONG_FLIGHT_TICKS = 54,
    /// A stretch may run this far past its length, for the player to land or to get going.
    OVERTIME_TICKS = 400,
    STUCK_TICKS = JN_TICKS_PER_SECOND,
    /// A stretch ends by looking for NaN in the game's components; one in this many, everywhere.
    FINITE_CHECK_ODDS = 256,
    WATCHED_BODIES = 2,
    /// After this many long falls have been seen to their end, only a patient pilot's are.
    FOLLOWED_PLUNGES = 64,
};

/// In metres: how far below the lowest collider the world ends.
static const float world_depth = 50;

typedef struct Stretch {
    jn_worker *worker;
    jn_moment from;
    jn_stretch_report *report;
    jn_pilot pilot;
    uint32_t survey;
    uint32_t stuck_ticks;
    uint32_t next_sighting;
    bool has_teleported; ///< Since the last sighting.
} Stretch;

static uint64_t mix_square(uint64_t hash, float coordinate, float spacing) {
    // The offset keeps round numbers, where floors and walls tend to be, off the grid's lines.
    float square = floorf(jn_clamp(coordinate / spacing + 0.37f, -1e9f, 1e9f));
    return jn_mix(hash, isnan(square) ? 0 : (uint64_t)(int64_t)square);
}

static uint64_t mix_position(uint64_t hash, jn_vec3 position, float spacing) {
    hash = mix_square(hash, position.x, spacing);
    hash = mix_square(hash, position.y, 0.5f * spacing);
    return mix_square(hash, position.z, spacing);
}

static void add_fact(jn_stretch_report *report, jn_fact_kind kind, uint32_t source, int64_t value) {
    JN_PUSH(&report->facts, {kind, source, value}); // Without memory, there is one cell fewer.
}

static void note_fields(const Stretch *stretch, const jn_survey *survey) {
    jn_worker *worker = stretch->worker;
    for (uint32_t i = 0; i < survey->watches.count; i++) {
        const jn_watch *watch = &survey->watches.items[i];
        const jn_field_record *field = &survey->fields.items[watch->field];
        int64_t value = jn_read_watch(survey, watch, &worker->run.scene->sim);
        if (i < worker->values.count) {
            if (value < worker->values.items[i] && !field->has_fallen)
                JN_PUSH(&stretch->report->clues, {JN_CLUE_FALL, watch->field});
            worker->values.items[i] = value;
        }
        // A stock may matter at a first value other than 0 as much as at any other.
        if (value == watch->initial && (value == 0 || !jn_is_stock(survey, watch))) continue;
        if (jn_is_situation(field)) {
            add_fact(stretch->report, JN_FACT_FIELD, i, value);
        } else if (!field->has_fallen) {
            add_fact(stretch->report, JN_FACT_RECORD, i, value);
        }
    }
}

static void note_body(const Stretch *stretch, const jn_survey *survey, uint32_t index, float gap) {
    const jn_original *original = &survey->originals.items[index];
    const jn_transform *pose = &jn_find_original(&stretch->worker->run.scene->sim, original)->world;
    uint64_t digest = mix_position(0, pose->position, 0.6f * survey->spacing);
    // How a small body is turned matters little, and a long one's ends move far.
    if (original->radius > survey->spacing) {
        jn_vec3 arm = {original->radius / 2, original->radius / 2, original->radius / 2};
        digest = mix_position(digest, jn_quat_rotate(pose->rotation, arm), survey->spacing);
    }
    add_fact(stretch->report, gap < 1.2f * survey->spacing ? JN_FACT_BODY : JN_FACT_FAR_BODY, index,
             (int64_t)digest);
}

/// Counts the originals that are gone, and notes the moving bodies that are nearest to the player.
static void note_originals(const Stretch *stretch, const jn_survey *survey, jn_sighting *sighting,
                           const jn_object_data *player) {
    const jn_sim *sim = &stretch->worker->run.scene->sim;
    const float reach = 8 * survey->spacing;
    struct Near {
        uint32_t index;
        float gap;
    } nearest[WATCHED_BODIES] = {{0, reach}, {0, reach}};
    for (uint32_t i = 0; i < survey->originals.count; i++) {
        const jn_original *original = &survey->originals.items[i];
        const jn_object_data *object = jn_find_original(sim, original);
        // What has no body is mostly a part or an effect, and goes with its owner.
        if (!object && original->radius > 0) {
            int prize = jn_find_prize(&stretch->worker->knowledge->archive, sighting->survey, i);
            sighting->standing.gone++;
            if (prize >= 0) sighting->standing.prizes |= 1ULL << prize;
            if (prize < 0) sighting->new_prize = i + 1;
        }
        if (!object || !original->moves || object == player || !player) continue;
        struct Near near = {i, jn_vec3_distance(object->world.position, sighting->position)};
        near.gap -= original->radius;
        for (int rank = 0; rank < WATCHED_BODIES; rank++) {
            if (!(near.gap < nearest[rank].gap)) continue;
            struct Near displaced = nearest[rank];
            nearest[rank] = near;
            near = displaced;
        }
    }
    for (int rank = 0; rank < WATCHED_BODIES && nearest[rank].gap < reach; rank++)
        note_body(stretch, survey, nearest[rank].index, nearest[rank].gap);
}

static uint32_t count_bodies(const jn_sim *sim) {
    const jn_pool *pool = jn_pool_of(sim, &jn_rigid_body_component);
    return pool ? pool->rows.count - pool->freed_rows : 0;
}

static void sight(const Stretch *stretch, uint32_t ticks) {
    const jn_knowledge *knowledge = stretch->worker->knowledge;
    const jn_scene *scene = stretch->worker->run.scene;
    const jn_survey *survey = knowledge->surveys.items[stretch->survey];
    const jn_object_data *player = jn_find_player(survey, scene);
    jn_stretch_report *report = stretch->report;
    jn_sighting sighting = {
        .ticks = ticks,
        .survey = stretch->survey,
        .position = player ? player->world.position : (jn_vec3){0, 0, 0},
        .standing = {jn_merit_of(&knowledge->goal, scene), .objects = count_bodies(&scene->sim),
                     .tick = scene->sim.tick},
        .follows_teleport = stretch->has_teleported,
        .first_fact = report->facts.count,
    };
    if (!isfinite(jn_vec3_length(sighting.position))) return;
    uint64_t seed = jn_mix(stretch->survey, scene->sim.pause_wanted);
    jn_vec3 velocity = stretch->pilot.velocity;
    if (!survey->responder.id) {
        // With no one to move, time is the only way on.
        sighting.place = jn_mix(seed, scene->sim.clock / (2 * JN_TICKS_PER_SECOND));
    } else if (survey->walk[0] == JN_NO_ACTION) {
        seed = jn_mix(seed, (velocity.x > velocity.z) + 2U * (velocity.x > -velocity.z));
    }
    if (survey->responder.id)
        sighting.place = mix_position(seed, sighting.position, survey->spacing);
    sighting.area = mix_position(~seed, sighting.position, 3 * survey->spacing);

    add_fact(report, JN_FACT_NONE, 0, 0);
    note_originals(stretch, survey, &sighting, player);
    if (sighting.standing.gone) add_fact(report, JN_FACT_HAUL, 0, 0);
    note_fields(stretch, survey);
    sighting.fact_count = report->facts.count - sighting.first_fact;
    JN_PUSH(&report->sightings, sighting);
}

/// Reads every watch after each of a stretch's first three ticks, to tell which fields are timers.
static void look_for_timers(const Stretch *stretch, const jn_survey *survey) {
    jn_worker *worker = stretch->worker;
    uint32_t ticks = stretch->pilot.ticks;
    if (!JN_RESIZE(&worker->has_changed, survey->watches.count)) return;
    if (!JN_RESIZE(&worker->values, survey->watches.count)) return;
    for (uint32_t i = 0; i < survey->watches.count; i++) {
        const jn_watch *watch = &survey->watches.items[i];
        int64_t value = jn_read_watch(survey, watch, &worker->run.scene->sim);
        bool has_changed = value != worker->values.items[i];
        if (ticks == 2 && has_changed)
            JN_PUSH(&stretch->report->clues, {JN_CLUE_CHANGE, watch->field});
        if (ticks == 3 && has_changed && worker->has_changed.items[i])
            JN_PUSH(&stretch->report->clues, {JN_CLUE_STREAK, watch->field});
        worker->has_changed.items[i] = has_changed;
        worker->values.items[i] = value;
    }
}

static bool end_with(const Stretch *stretch, jn_ending ending) {
    stretch->report->ending = ending;
    return false;
}

static bool end_in_other_scene(Stretch *stretch) {
    jn_worker *worker = stretch->worker;
    int survey = jn_find_survey(worker->knowledge, worker->run.scene);
    if (survey < 0) return end_with(stretch, JN_MET_NEW_SCENE);
    stretch->survey = (uint32_t)survey;
    worker->values.count = 0;
    sight(stretch, stretch->pilot.ticks);
    return false;
}

/// Notes where the player has got to in the last tick, and returns whether the stretch goes on.
static bool follow_player(Stretch *stretch, const jn_survey *survey) {
    const jn_scene *scene = stretch->worker->run.scene;
    const jn_pilot *pilot = &stretch->pilot;
    jn_stretch_report *report = stretch->report;
    const jn_object_data *player = jn_find_player(survey, scene);
    const jn_character *character =
        player ? jn_data_of(&scene->sim, player, &jn_character_component) : NULL;
    stretch->stuck_ticks = character && character->stuck ? stretch->stuck_ticks + 1 : 0;
    if (stretch->stuck_ticks == STUCK_TICKS) return end_with(stretch, JN_GOT_STUCK);
    if (pilot->air_ticks && pilot->position.y < survey->floor - world_depth)
        return end_with(stretch, JN_FELL_OUT);
    stretch->has_teleported |= player && player->placed_tick == scene->sim.tick;
    if (pilot->ticks <= 3) {
        look_for_timers(stretch, survey);
        return true;
    }

    bool is_held_up = player && survey->responder.id && !pilot->got_away && !scene->sim.paused;
    bool stands = pilot->air_ticks == 0;
    bool soars = pilot->air_ticks > LONG_FLIGHT_TICKS && pilot->velocity.y > -survey->spacing / 2;
    if (stands) report->footing = pilot->position;
    if ((stands || soars) && pilot->ticks >= stretch->next_sighting && !stretch->stuck_ticks) {
        sight(stretch, pilot->ticks);
        stretch->has_teleported = false;
        stretch->next_sighting = pilot->ticks + SIGHTING_TICKS;
        if (pilot->ticks >= pilot->length && !is_held_up) return false;
    }
    bool plunges = !stands && pilot->position.y < report->footing.y - 3 * survey->spacing;
    report->has_plunged |= plunges;
    bool is_curious = pilot->is_patient || stretch->worker->knowledge->plunges < FOLLOWED_PLUNGES;
    if (plunges && !is_curious) return false;
    if (pilot->ticks < pilot->length + OVERTIME_TICKS) return true;
    return end_with(stretch, is_held_up ? JN_STAYED_PUT : JN_ENDED);
}

typedef struct FiniteCheck {
    jn_visitor visitor;
    bool failed;
} FiniteCheck;

static void begin_group(jn_visitor *visitor, const char *name, jn_group group) {
    (void)visitor, (void)name, (void)group;
}

static void end_group(jn_visitor *visitor) {
    (void)visitor;
}

static void check_value(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    (void)name;
    ((FiniteCheck *)visitor)->failed |= !isfinite(value->real);
}

static bool are_own_components_finite(const jn_sim *sim) {
    FiniteCheck check = {
        .visitor = {.begin = begin_group, .end = end_group, .scalar = check_value}};
    for (uint32_t i = 0; i < sim->pools.count; i++) {
        const jn_pool *pool = sim->pools.items[i];
        for (uint32_t j = 0; !pool->desc.built_in_ && j < pool->rows.count; j++) {
            const jn_row *row = jn_row_at(pool, j);
            if (jn_row_is_active(row))
                jn_visit(&check.visitor, NULL, pool->desc.type, jn_row_data(row));
        }
    }
    return !check.failed;
}

static void check_finite(const Stretch *stretch) {
    jn_stretch_report *report = stretch->report;
    if (report->ending != JN_ENDED) return;
    if (report->plan.seed % FINITE_CHECK_ODDS &&
        are_own_components_finite(&stretch->worker->run.scene->sim))
        return;
    if (jn_append_non_finite(&report->message, stretch->worker->run.scene))
        report->ending = JN_MET_NON_FINITE;
}

static void play(void *context) {
    Stretch *stretch = context;
    jn_worker *worker = stretch->worker;
    const jn_knowledge *knowledge = worker->knowledge;
    jn_stretch_report *report = stretch->report;
    jn_run *run = &worker->run;
    if (!jn_go_to_moment(worker, stretch->from)) return;
    int found = jn_find_survey(knowledge, run->scene);
    if (found < 0) return;
    stretch->survey = report->plan.survey = (uint32_t)found;
    report->plan.prize_kinds = knowledge->archive.prize_kinds;
    const jn_survey *survey = knowledge->surveys.items[found];
    jn_start_pilot(&stretch->pilot, &report->plan, survey, run->scene);
    report->footing = stretch->pilot.position;
    uint32_t switches = run->scene->sim.switches;

    for (bool goes_on = true; goes_on;) {
        jn_input input = jn_pilot_input(&stretch->pilot, run->scene);
        report->ticks++;
        worker->heartbeat++;
        jn_play_input(run, &input, true);
        jn_pilot_observe(&stretch->pilot, run->scene);
        if (run->halted) {
            jn_append(&report->message, "%s", jn_string_text(&run->first_failure));
            goes_on = end_with(stretch, JN_MET_ERROR);
        } else if (jn_is_at_goal(&knowledge->goal, run->scene)) {
            goes_on = end_with(stretch, JN_REACHED_GOAL);
        } else if (run->scene->sim.switches != switches) {
            goes_on = end_in_other_scene(stretch);
        } else if (stretch->pilot.has_paused && run->scene->sim.pause_wanted) {
            // The pause menu leads out of the level, where the goal might be met in another.
            goes_on = false;
        } else {
            goes_on = follow_player(stretch, survey);
        }
    }
    check_finite(stretch);
}

void jn_clear_stretch_report(jn_stretch_report *report) {
    jn_string_free(&report->message);
    report->ending = JN_ENDED;
    report->ticks = 0;
    report->has_plunged = false;
    report->sightings.count = 0;
    report->facts.count = 0;
    report->clues.count = 0;
}

void jn_explore(jn_worker *worker, jn_moment from, jn_stretch_report *report) {
    Stretch stretch = {.worker = worker, .from = from, .report = report};
    const char *crash = worker->knowledge->port->guard(play, &stretch, &worker->heartbeat);
    if (!crash) return;
    report->ending = JN_CRASHED;
    jn_append(&report->message, "%s", crash);
}

void jn_report_present(jn_worker *worker, uint32_t ticks, jn_stretch_report *report) {
    Stretch stretch = {.worker = worker, .report = report};
    stretch.survey = (uint32_t)jn_find_survey(worker->knowledge, worker->run.scene);
    jn_clear_stretch_report(report);
    worker->values.count = 0;
    sight(&stretch, ticks);
}

void jn_free_stretch_report(jn_stretch_report *report) {
    jn_string_free(&report->message);
    JN_FREE(&report->sightings);
    JN_FREE(&report->facts);
    JN_FREE(&report->clues);
}
