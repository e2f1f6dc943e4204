#include "app/options.h"

#include "adapters/files/files.h"
#include "app/online.h"

#include <stddef.h>
#include <string.h>

enum { MAX_PICTURE_SIDE = 8192, MONKEY_TICKS = 3600 };

typedef enum Kind { SWITCH, TEXT, NUMBER, SIZE, QUALITY } Kind;

typedef struct Flag {
    const char *name;
    const char *value;
    Kind kind;
    size_t field;
    const char *help;
} Flag;

#define FIELD(name) offsetof(jn_options, name)
static const Flag flags[] = {
    {"--scene", "NAME", TEXT, FIELD(scene), "start in this scene"},
    {"--seed", "N", NUMBER, FIELD(seed), "seed its random numbers (1)"},
    {"--players", "N", NUMBER, FIELD(players), "start with N players at this machine (1)"},
    {"--relay", "URL", TEXT, FIELD(relay), "play online through this relay"},
    {"--room", "CODE|new", TEXT, FIELD(room), "join that room, or make one and print its code"},
    {"--name", "NAME", TEXT, FIELD(name), "what the room calls this player"},
    {"--spectate", "", SWITCH, FIELD(spectate), "only watch there"},
    {"--netsim", "CONDITIONS", TEXT, FIELD(netsim),
     "simulate a match: players=N,rtt=MS,jitter=MS,loss=PERCENT"},
    {"--headless", "", SWITCH, FIELD(headless), "no window: run the ticks at once"},
    {"--ticks", "N", NUMBER, FIELD(ticks), "stop after N ticks (60 are a second)"},
    {"--record", "FILE", TEXT, FIELD(record), "write a replay of the run"},
    {"--hash-every", "N", NUMBER, FIELD(hash_interval), "ticks between its checkpoints (60)"},
    {"--replay", "FILE", TEXT, FIELD(replay), "play a replay, and check it"},
    {"--restamp", "", SWITCH, FIELD(restamp), "renew that replay's hashes"},
    {"--resume", "FILE", TEXT, FIELD(resume), "skip to the end of a replay, unchecked; play on"},
    {"--seek", "N", NUMBER, FIELD(seek), "skip to tick N before showing anything"},
    {"--paused", "", SWITCH, FIELD(paused), "start paused (development builds)"},
    {"--monkey", "SEED", NUMBER, FIELD(monkey_seed), "play at random"},
    {"--search", "EXPECTATION", TEXT, FIELD(search), "find input that meets it, for --record"},
    {"--shrink", "OUT", TEXT, FIELD(shrink), "write the least of --replay that fails alike"},
    {"--budget", "TICKS", NUMBER, FIELD(budget), "the most that those two play"},
    {"--thorough", "", SWITCH, FIELD(thorough), "spend the rest of it looking for dead ends"},
    {"--jobs", "N", NUMBER, FIELD(jobs), "threads for a search (one for each core)"},
    {"--memory", "MIB", NUMBER, FIELD(memory), "the most that a search keeps (512)"},
    {"--remote", "", SWITCH, FIELD(remote), "headless: take `jounce mcp`'s requests on stdin"},
    {"--check", "", SWITCH, FIELD(check), "run each tick twice, to find hidden state"},
    {"--state", "", SWITCH, FIELD(state), "at the end, print the scene as JSON"},
    {"--fields", "", SWITCH, FIELD(fields), "at the end, print a line for each field"},
    {"--screenshot", "FILE.png", TEXT, FIELD(screenshot), "run headless, and draw the last frame"},
    {"--size", "WxH", SIZE, FIELD(width), "of the window or the screenshot (1280x720)"},
    {"--quality", "low|high", QUALITY, FIELD(quality), "by default, whichever suits the device"},
    {"--help", "", SWITCH, FIELD(help), "show this"},
};

void jn_append_usage(jn_string *out, const jn_game *game) {
    jn_append(out, "usage: %s [flags]\n\n", game->name);
    for (size_t i = 0; i < JN_LENGTH(flags); i++) {
        int padding = 21 - (int)strlen(flags[i].name);
        jn_append(out, "  %s %-*s %s\n", flags[i].name, padding, flags[i].value, flags[i].help);
    }
    jn_append(out, "\nScenes: ");
    jn_list_scenes(game, out);
    jn_append(out,
              "\nExit status: 0; 1 if a check failed or the game hit an error; 2 for bad usage "
              "or a bad file.\n");
}

/// Reads digits up to the first other character. NULL if there are none, or too many.
static const char *read_number(const char *text, uint32_t *number) {
    uint64_t value = 0;
    const char *next = text;
    for (; *next >= '0' && *next <= '9' && value <= UINT32_MAX; next++) {
        value = value * 10 + (uint64_t)(*next - '0');
    }
    *number = (uint32_t)value;
    return next > text && value <= UINT32_MAX ? next : NULL;
}

static bool read_size(jn_options *options, const char *text) {
    uint32_t width = 0;
    uint32_t height = 0;
    const char *next = read_number(text, &width);
    next = next && (*next == 'x' || *next == 'X') ? read_number(next + 1, &height) : NULL;
    options->width = (int)width;
    options->height = (int)height;
    return next && !*next && width > 0 && height > 0 && width <= MAX_PICTURE_SIDE &&
           height <= MAX_PICTURE_SIDE;
}

/// Returns NULL, or what the value should have been.
static const char *store(jn_options *options, const Flag *flag, const char *value) {
    void *field = (char *)options + flag->field;
    switch (flag->kind) {
    case SWITCH:
        *(bool *)field = true;
        return value ? "no value" : NULL;
    case TEXT:
        *(const char **)field = value;
        return value[0] ? NULL : "a value";
    case NUMBER: {
        const char *end = read_number(value, field);
        return end && !*end ? NULL : "a whole number from 0 to 4294967295";
    }
    case SIZE:
        return read_size(options, value) ? NULL : "a size such as 1280x720, up to 8192 each way";
    default:
        options->quality = jn_word_is(value, "low") ? JN_QUALITY_LOW : JN_QUALITY_HIGH;
        return jn_word_is(value, "low") || jn_word_is(value, "high") ? NULL : "low or high";
    }
}

static const Flag *find_flag(const char *argument, jn_string *problem) {
    const char *names[JN_LENGTH(flags)];
    size_t size = strcspn(argument, "=");
    if (strcmp(argument, "-h") == 0) return find_flag("--help", problem);
    for (size_t i = 0; i < JN_LENGTH(flags); i++) {
        names[i] = flags[i].name;
        if (strlen(names[i]) == size && strncmp(argument, names[i], size) == 0) return &flags[i];
    }
    const char *nearest = jn_nearest_word(argument, names, JN_LENGTH(flags));
    jn_append(problem, "unknown flag \"%s\"", argument);
    if (nearest) jn_append(problem, " (did you mean %s?)", nearest);
    return NULL;
}

static const char *online_conflict_in(const jn_options *options) {
    bool plays_match = options->room || options->netsim;
    if (!plays_match && !options->relay && !options->name && !options->spectate) return NULL;
    if (jn_main_game->players == 1) return "online play needs a game with .players of 2 or more";
    if (options->relay && strncmp(options->relay, "ws://", 5) != 0 &&
        strncmp(options->relay, "wss://", 6) != 0)
        return "--relay takes an address that begins with ws:// or wss://";
    if (plays_match &&
        (options->replay || options->search || options->shrink || options->check || options->seek))
        return "a match is played live, so leave out --replay, --search, --check and --seek";
    if (options->netsim && (options->room || options->relay || options->players))
        return "--netsim has its own relay and players, so leave out --relay, --room and --players";
    if (options->netsim && (options->screenshot || options->state || options->fields))
        return "--netsim prints only its figures; --record the match, and look at its replay";
    return NULL;
}

static const char *conflict_in(const jn_options *options) {
    if (options->has_budget && !options->search && !options->shrink)
        return "--budget needs --search or --shrink";
    if ((options->thorough || options->jobs || options->memory) && !options->search)
        return "--thorough, --jobs and --memory need --search";
    if (options->replay && (options->scene || options->has_seed)) {
        return "a replay names its own scene and seed, so leave out --scene and --seed";
    }
    if (options->replay && options->players)
        return "a replay has its own players, so leave out --players";
    if (options->replay && options->monkey) return "choose one of --replay and --monkey";
    if (options->restamp && !options->replay) return "--restamp needs --replay FILE";
    if (options->restamp && options->resume) return "choose one of --restamp and --resume";
    if (options->restamp && options->has_ticks) return "--restamp plays it all; leave out --ticks";
    if (options->hash_interval == 0) return "--hash-every takes 1 or more";
    if (options->ticks > JN_MAX_REPLAY_TICKS || options->seek > JN_MAX_REPLAY_TICKS) {
        return "a run may have 100000000 ticks";
    }
    return online_conflict_in(options);
}

bool jn_parse_options(jn_options *options, int count, char **arguments, jn_string *problem) {
    *options =
        (jn_options){.seed = 1, .hash_interval = JN_TICKS_PER_SECOND, .width = 1280, .height = 720};
    for (int i = 1; i < count; i++) {
        const Flag *flag = find_flag(arguments[i], problem);
        if (!flag) return false;
        const char *equals = strchr(arguments[i], '=');
        const char *value = equals ? equals + 1 : NULL;
        if (!value && flag->kind != SWITCH) value = i + 1 < count ? arguments[++i] : "";
        const char *wanted = store(options, flag, value);
        if (wanted) {
            jn_append(problem, "%s takes %s", flag->name, wanted);
            if (value && value[0]) jn_append(problem, ", not \"%s\"", value);
            return false;
        }
        options->has_budget |= flag->field == FIELD(budget);
        options->has_seed |= flag->field == FIELD(seed);
        options->has_ticks |= flag->field == FIELD(ticks);
        options->monkey |= flag->field == FIELD(monkey_seed);
    }
    if (options->screenshot || options->restamp || options->search || options->shrink ||
        options->netsim)
        options->headless = true;
    options->headless |= options->remote;
    if (options->headless && (options->monkey || options->netsim) && !options->has_ticks)
        options->ticks = MONKEY_TICKS;
    const char *conflict = conflict_in(options);
    if (conflict) jn_append(problem, "%s", conflict);
    return !conflict;
}

jn_options jn_resuming_options(const jn_options *options) {
    jn_options resuming = *options;
    resuming.replay = options->resume;
    resuming.seek = 0;
    return resuming;
}

jn_run_desc jn_describe_run(const jn_options *options) {
    return (jn_run_desc){
        .game = jn_main_game,
        .physics = jn_app_physics(),
        .build = jn_game_bundle.build,
        .scene = options->scene,
        .seed = options->seed,
        .players = options->players,
        .replay_path = options->replay,
        .restamp = options->restamp,
        .input_only = options->resume != NULL,
        .monkey = options->monkey,
        .monkey_seed = options->monkey_seed,
        .check = options->check,
        // Any run can fail and need a replay, except one that already is a replay.
        .record = options->record || !options->replay || !options->headless,
        .hash_interval = options->record ? options->hash_interval : 0,
    };
}

void jn_attach_client(const jn_options *options, jn_client_desc desc) {
    const jn_multiplayer *multiplayer = jn_linked_multiplayer();
    if (!multiplayer || desc.run->scene->seat_count == 1) return;
    desc.relay = options->relay;
    desc.has_seed = options->has_seed;
    desc.keeps_matches = options->record != NULL;
    desc.presence =
        (jn_presence){.ready = options->headless || options->monkey, .watches = options->spectate};
    if (options->name) jn_copy_utf8(desc.presence.name, sizeof desc.presence.name, options->name);
    desc.match.last_tick = options->has_ticks ? options->ticks : UINT32_MAX;
    bool has_network = !multiplayer->open_network || multiplayer->open_network(&desc.net);
    if (has_network && multiplayer->engine->create_client(&desc)) return;
    if (desc.net.destroy) desc.net.destroy(desc.net.context);
    jn_fail_run(desc.run, JN_BAD_INPUT, &(jn_string){.failed = true});
}
