/// Each pass tries one kind of simplification, in large pieces first, and keeps those after which
/// the replay still fails. The passes go round until none gains. Cuts in time come early, since
/// they make every later try cheaper.
#include "run/shrink/shrink.h"

#include "base/mix.h"
#include "run/shrink/script.h"
#include "sim/input/actions.h"

/// What a try costs besides its ticks, counted in ticks.
enum { TRY_TICKS = 100 };

/// Stands for all channels.
static const uint32_t every_channel = UINT32_MAX;

typedef struct Shrinker {
    const jn_shrink_desc *desc;
    jn_shrink_status *status;
    jn_script_player player;
    jn_script best;
    jn_script candidate;
    /// An expectation is never moved before this tick, where it would fail with no input at all.
    uint32_t least_ticks;
    bool passes_when_idle;         ///< The failure is of an expectation that holds with no input.
    jn_map tried;                  ///< The digests of the candidates that were played.
    JN_ARRAY(uint32_t) last_lines; ///< Working space, with an entry for each channel.
    bool failed;                   ///< Memory ran out.
} Shrinker;

static bool goes_on(const Shrinker *shrinker) {
    return !shrinker->status->cut_short && !shrinker->failed;
}

/// What a try that gets as far as this tick costs.
static uint32_t ticks_up_to(const Shrinker *shrinker, uint32_t tick) {
    uint32_t first = shrinker->player.original.first_tick;
    return TRY_TICKS + (tick > first ? tick - first : 0);
}

static void begin_candidate(Shrinker *shrinker) {
    shrinker->candidate.lines.count = 0;
    shrinker->candidate.last_tick = shrinker->best.last_tick;
}

static void add_line(Shrinker *shrinker, jn_script_line line) {
    shrinker->failed |= !JN_PUSH(&shrinker->candidate.lines, line);
}

static void clear_last_lines(Shrinker *shrinker) {
    for (uint32_t i = 0; i < shrinker->last_lines.count; i++)
        shrinker->last_lines.items[i] = 0;
}

/// Drops the lines that come after the end, those of an empty seat, and those that give an action
/// the value that it has.
static void tidy(Shrinker *shrinker, jn_script *script) {
    struct Seat {
        bool is_taken;
        uint32_t since; ///< The count of lines when it was last left, which clears its actions.
    } seats[JN_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < shrinker->player.original.players; i++)
        seats[i].is_taken = true;
    uint32_t count = 0;
    clear_last_lines(shrinker);
    for (uint32_t i = 0; i < script->lines.count; i++) {
        jn_script_line line = script->lines.items[i];
        struct Seat *seat = &seats[line.seat];
        uint32_t *last = &shrinker->last_lines.items[line.channel];
        int value = *last > seat->since ? script->lines.items[*last - 1].value : 0;
        if (line.tick > script->last_tick) break;
        if (!seat->is_taken && line.kind != JN_ENTRY_JOIN) continue;
        if (line.kind == JN_ENTRY_INPUT && line.value == value) continue;
        script->lines.items[count++] = line;
        *last = count;
        seat->is_taken = line.kind != JN_ENTRY_LEAVE;
        if (!seat->is_taken) seat->since = count;
    }
    script->lines.count = count;
}

static uint64_t digest_of(const jn_script *script) {
    return jn_mix(jn_digest_lines(script, script->lines.count), script->last_tick);
}

static void keep(Shrinker *shrinker, const jn_failure *failure) {
    shrinker->best.last_tick = failure->tick;
    tidy(shrinker, &shrinker->best);
    shrinker->status->failure = *failure;
    shrinker->status->lines = shrinker->best.lines.count;
}

/// Whether the candidate's expectation fails by its input, and not just for want of the players
/// that it no longer opens with.
static bool has_enough_players(Shrinker *shrinker) {
    jn_script_player *player = &shrinker->player;
    const jn_script *candidate = &shrinker->candidate;
    if (!shrinker->passes_when_idle) return true;
    if (jn_count_opening(player, candidate) == jn_count_opening(player, &shrinker->best))
        return true;
    uint32_t first_pass = jn_first_idle_pass(player, candidate);
    shrinker->status->ticks_spent += ticks_up_to(shrinker, candidate->last_tick);
    if (first_pass > candidate->last_tick) return false;
    shrinker->least_ticks = first_pass;
    return true;
}

/// Makes the candidate the best, if it fails in the same way.
static bool try_candidate(Shrinker *shrinker) {
    jn_shrink_status *status = shrinker->status;
    const jn_shrink_desc *desc = shrinker->desc;
    tidy(shrinker, &shrinker->candidate);
    uint64_t digest = digest_of(&shrinker->candidate);
    if (!goes_on(shrinker) || shrinker->candidate.last_tick < shrinker->least_ticks) return false;
    if (digest == digest_of(&shrinker->best) || jn_map_get(&shrinker->tried, digest)) return false;
    shrinker->failed |= !jn_map_set(&shrinker->tried, digest, 1);

    jn_failure failure;
    jn_play_script(&shrinker->player, &shrinker->candidate, &failure);
    bool is_same = failure.kind == status->failure.kind && failure.key == status->failure.key &&
                   has_enough_players(shrinker);
    if (is_same) {
        jn_script old = shrinker->best;
        shrinker->best = shrinker->candidate;
        shrinker->candidate = old;
        keep(shrinker, &failure);
    }
    status->tries++;
    status->ticks_spent += ticks_up_to(shrinker, failure.tick);
    status->cut_short = status->ticks_spent >= desc->budget ||
                        (desc->on_try && !desc->on_try(desc->context, status));
    return is_same;
}

/// Takes out the ticks from `first` up to `end`. With `carry`, what was set in them still holds
/// afterwards.
static bool try_cutting(Shrinker *shrinker, uint32_t first, uint32_t end, bool carry) {
    const jn_script *best = &shrinker->best;
    if (end > best->last_tick + 1) end = best->last_tick + 1;
    if (first <= shrinker->player.original.first_tick)
        first = shrinker->player.original.first_tick + 1;
    if (first >= end) return false;
    begin_candidate(shrinker);
    shrinker->candidate.last_tick -= end - first;
    clear_last_lines(shrinker);
    for (uint32_t i = 0; i < best->lines.count && best->lines.items[i].tick <= end; i++)
        shrinker->last_lines.items[best->lines.items[i].channel] = i + 1;
    for (uint32_t i = 0; i < best->lines.count; i++) {
        jn_script_line line = best->lines.items[i];
        if (line.tick >= end) {
            line.tick -= end - first;
        } else if (line.tick >= first) {
            bool still_holds =
                line.kind != JN_ENTRY_TEXT && shrinker->last_lines.items[line.channel] == i + 1;
            if (!jn_is_seating(line) && !(carry && still_holds)) continue;
            line.tick = first;
        }
        add_line(shrinker, line);
    }
    return try_candidate(shrinker);
}

/// Often only the last moments matter, or for an expectation only the first; and those are cheap to
/// try.
static void keep_an_end(Shrinker *shrinker) {
    for (uint32_t kept = 1; kept < shrinker->best.last_tick && goes_on(shrinker); kept *= 2) {
        uint32_t end = shrinker->best.last_tick + 1;
        if (try_cutting(shrinker, 1, end - kept, true)) return;
        bool is_expectation = shrinker->status->failure.kind == JN_FAILED_BY_EXPECTATION;
        if (is_expectation && try_cutting(shrinker, kept + 1, end, false)) return;
    }
}

/// Tries cutting spans of this many ticks, from the last back.
static void cut_time(Shrinker *shrinker, uint32_t span) {
    for (uint32_t end = shrinker->best.last_tick + 1; end > 1 && goes_on(shrinker);) {
        uint32_t first = end > span ? end - span : 1;
        try_cutting(shrinker, first, end, true);
        end = first < shrinker->best.last_tick + 1 ? first : shrinker->best.last_tick + 1;
    }
}

/// Shortens each wait between two ticks that have lines, by as much as it can.
static void shorten_waits(Shrinker *shrinker) {
    const jn_script *best = &shrinker->best;
    for (uint32_t i = 0; i <= best->lines.count && goes_on(shrinker); i++) {
        for (uint32_t cut = best->last_tick; cut > 0 && i <= best->lines.count;) {
            uint32_t first = i > 0 ? best->lines.items[i - 1].tick + 1 : 1;
            uint32_t end = i < best->lines.count ? best->lines.items[i].tick : best->last_tick + 1;
            if (first >= end) break;
            if (cut > end - first) cut = end - first;
            if (!try_cutting(shrinker, first, first + cut, false)) cut /= 2;
        }
    }
}

/// Drops the channel's lines whose places in the list are from `first` up to `end`.
static bool try_dropping(Shrinker *shrinker, uint32_t channel, uint32_t first, uint32_t end) {
    begin_candidate(shrinker);
    for (uint32_t i = 0; i < shrinker->best.lines.count; i++) {
        jn_script_line line = shrinker->best.lines.items[i];
        bool is_dropped =
            i >= first && i < end && (channel == every_channel || line.channel == channel);
        if (!is_dropped) add_line(shrinker, line);
    }
    return try_candidate(shrinker);
}

/// Drops all the channels from `first` up to `end` at once, or else those of each half.
static void drop_channels(Shrinker *shrinker, uint32_t first, uint32_t end) {
    begin_candidate(shrinker);
    for (uint32_t i = 0; i < shrinker->best.lines.count; i++) {
        jn_script_line line = shrinker->best.lines.items[i];
        if (line.channel < first || line.channel >= end) add_line(shrinker, line);
    }
    if (try_candidate(shrinker) || end - first <= 1) return;
    uint32_t middle = first + (end - first) / 2;
    drop_channels(shrinker, middle, end);
    drop_channels(shrinker, first, middle);
}

/// Tries dropping runs of this many lines, from the last back.
static void drop_lines(Shrinker *shrinker, uint32_t span) {
    for (uint32_t end = shrinker->best.lines.count; end > 0 && goes_on(shrinker);) {
        uint32_t first = end > span ? end - span : 0;
        try_dropping(shrinker, every_channel, first, end);
        end = first < shrinker->best.lines.count ? first : shrinker->best.lines.count;
    }
}

/// Replaces an action's values in the ticks from `first` up to `end` by their mean, which takes a
/// player who walks to about the same place.
static void try_averaging(Shrinker *shrinker, uint32_t channel, uint32_t first, uint32_t end) {
    const jn_script *best = &shrinker->best;
    int64_t sum = 0;
    uint32_t first_line = 0;
    uint32_t last_line = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < best->lines.count; i++) {
        const jn_script_line *line = &best->lines.items[i];
        if (line->channel != channel || line->tick < first) continue;
        if (line->kind != JN_ENTRY_INPUT) return;
        const jn_script_line *last = &best->lines.items[last_line];
        if (count++ == 0) {
            first_line = i;
        } else {
            sum += (int64_t)last->value * (line->tick - last->tick);
        }
        last_line = i;
        if (line->tick >= end) break;
    }
    if (count < 3) return;
    uint32_t ticks = best->lines.items[last_line].tick - best->lines.items[first_line].tick;
    begin_candidate(shrinker);
    for (uint32_t i = 0; i < best->lines.count; i++) {
        jn_script_line line = best->lines.items[i];
        if (i == first_line && ticks > 0) line.value = (int16_t)(sum / ticks);
        if (line.channel != channel || i <= first_line || i >= last_line) add_line(shrinker, line);
    }
    try_candidate(shrinker);
}

static void average_values(Shrinker *shrinker, uint32_t span) {
    for (uint32_t first = 1; first <= shrinker->best.last_tick && goes_on(shrinker);
         first += span) {
        for (uint32_t channel = 0; channel < shrinker->player.channel_count; channel++)
            try_averaging(shrinker, channel, first, first + span);
    }
}

/// Drops each line along with the next of its channel, as a press and its release; or else alone.
static void drop_presses(Shrinker *shrinker) {
    const jn_script *best = &shrinker->best;
    for (uint32_t i = best->lines.count; i-- > 0 && goes_on(shrinker);) {
        if (i >= best->lines.count) continue;
        uint32_t channel = best->lines.items[i].channel;
        uint32_t next = i + 1;
        while (next < best->lines.count && best->lines.items[next].channel != channel)
            next++;
        if (!try_dropping(shrinker, channel, i, next + 1))
            try_dropping(shrinker, channel, i, i + 1);
    }
}

/// Makes values into those that a key gives.
static void round_values(Shrinker *shrinker) {
    for (uint32_t i = 0; i < shrinker->best.lines.count && goes_on(shrinker); i++) {
        int16_t value = shrinker->best.lines.items[i].value;
        if (value % JN_ACTION_UNIT == 0) continue;
        begin_candidate(shrinker);
        for (uint32_t j = 0; j < shrinker->best.lines.count; j++) {
            jn_script_line line = shrinker->best.lines.items[j];
            if (j == i) line.value = value > 0 ? JN_ACTION_UNIT : -JN_ACTION_UNIT;
            add_line(shrinker, line);
        }
        try_candidate(shrinker);
    }
}

/// Works on ever finer parts: halves, quarters and so on. A level that gains much
/// starts again from halves, which are then new and cheap.
static void divide(Shrinker *shrinker) {
    const jn_script *best = &shrinker->best;
    for (uint32_t parts = 2; goes_on(shrinker); parts *= 2) {
        uint32_t lines = best->lines.count;
        if (parts > lines && parts > 8) return;
        cut_time(shrinker, best->last_tick / parts + 1);
        drop_lines(shrinker, best->lines.count / parts + 1);
        average_values(shrinker, 2 * best->last_tick / parts + 1);
        if (best->lines.count < lines / 2) {
            drop_channels(shrinker, 0, shrinker->player.channel_count);
            parts = 1;
        }
    }
}

static void run_passes(Shrinker *shrinker) {
    uint64_t before;
    do {
        before = digest_of(&shrinker->best);
        keep_an_end(shrinker);
        drop_channels(shrinker, 0, shrinker->player.channel_count);
        divide(shrinker);
        drop_presses(shrinker);
        shorten_waits(shrinker);
        round_values(shrinker);
    } while (goes_on(shrinker) && digest_of(&shrinker->best) != before);
}

static bool shrink(Shrinker *shrinker, jn_string *out, jn_string *problem) {
    jn_shrink_status *status = shrinker->status;
    if (!jn_open_script_player(&shrinker->player, shrinker->desc, &shrinker->best, problem))
        return false;
    status->first_lines = shrinker->best.lines.count;
    status->first_ticks = shrinker->best.last_tick;
    jn_failure failure;
    jn_play_original(&shrinker->player, &failure);
    if (!failure.kind) {
        jn_append(problem, "%s: there is no error, crash or failed expectation to shrink it to",
                  shrinker->desc->run.replay_path);
        return false;
    }
    if (failure.kind == JN_FAILED_BY_EXPECTATION) {
        shrinker->best.last_tick = failure.tick;
        uint32_t first_pass = jn_first_idle_pass(&shrinker->player, &shrinker->best);
        shrinker->passes_when_idle = first_pass <= failure.tick;
        shrinker->least_ticks = shrinker->passes_when_idle ? first_pass : failure.tick;
    }
    shrinker->failed = !JN_RESIZE(&shrinker->last_lines, shrinker->player.channel_count);
    if (!shrinker->failed) {
        keep(shrinker, &failure);
        run_passes(shrinker);
        jn_append_script(out, &shrinker->player, &shrinker->best);
    }
    if (!shrinker->failed && !out->failed) return true;
    jn_append(problem, "there is not enough memory");
    return false;
}

bool jn_shrink_replay(const jn_shrink_desc *desc, jn_string *out, jn_shrink_status *status,
                      jn_string *problem) {
    Shrinker shrinker = {.desc = desc, .status = status};
    *status = (jn_shrink_status){0};
    bool shrunk = shrink(&shrinker, out, problem);
    jn_close_script_player(&shrinker.player);
    JN_FREE(&shrinker.best.lines);
    JN_FREE(&shrinker.candidate.lines);
    JN_FREE(&shrinker.last_lines);
    jn_map_free(&shrinker.tried);
    return shrunk;
}
