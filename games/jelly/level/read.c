/// Reads a level line by line. A bad line is reported, and parsing goes on.
#include "level/level.h"
#include "rules/tuning.h"

#include <math.h>
#include <string.h>

// clang-format off
typedef enum Property {
    AT, TO, SIZE, WIDTH, HEIGHT, DEPTH, TURN, EVERY, FOR, MASS, NAME, OPENS, TEXT, PROPERTY_COUNT
} Property;

static const char *const property_names[PROPERTY_COUNT] = {
    "at", "to", "size", "width", "height", "depth", "turn", "every", "for", "mass", "name", "opens",
    "text"};

/// The things, in the order of `ThingKind`, and then the lines that are about the whole level.
enum { TITLE_LINE = THING_KIND_COUNT, PALETTE_LINE, MEDALS_LINE, FIRST_WORD_COUNT };
static const char *const first_words[FIRST_WORD_COUNT] = {
    "start", "exit", "bonus", "island", "platform", "ramp", "drop", "checkpoint", "spikes",
    "urchin", "crate", "tree", "sign", "pad", "fan", "plate", "door", "gap", "brittle", "seesaw",
    "title", "palette", "medals"};
// clang-format on

static const char *const palette_names[] = {"meadow",  "autumn", "desert",
                                            "blossom", "frost",  "dusk"};

typedef struct Syntax {
    const char *usage;
    int count;
    double low, high; ///< Equal for text.
} Syntax;

static const Syntax syntaxes[PROPERTY_COUNT] = {
    [AT] = {"at X Y Z", 3, -5000, 5000},      [TO] = {"to X Y Z", 3, -5000, 5000},
    [SIZE] = {"size X Z", 2, 0.5, 200},       [WIDTH] = {"width METRES", 1, 0.5, 200},
    [HEIGHT] = {"height METRES", 1, 0.5, 50}, [DEPTH] = {"depth METRES", 1, 0.2, 50},
    [TURN] = {"turn DEGREES", 1, -360, 360},  [EVERY] = {"every SECONDS", 1, 0.5, 600},
    [FOR] = {"for SECONDS", 1, 0, 600},       [MASS] = {"mass NUMBER", 1, 1, BASE_MASS + MAX_DROPS},
    [NAME] = {"name WORD", 1, 0, 0},          [OPENS] = {"opens DOOR", 1, 0, 0},
    [TEXT] = {"text \"WORDS\"", 1, 0, 0},
};

#define HAS(property) (1U << (property))
#define MOVES (HAS(TO) | HAS(EVERY))

/// Every thing also needs `at`.
static const struct {
    unsigned needed;
    unsigned optional;
} grammar[THING_KIND_COUNT] = {
    [THING_EXIT] = {HAS(MASS), 0},
    [THING_ISLAND] = {HAS(SIZE), HAS(DEPTH) | HAS(NAME)},
    [THING_PLATFORM] = {HAS(SIZE), MOVES | HAS(NAME)},
    [THING_RAMP] = {HAS(TO) | HAS(WIDTH), HAS(NAME)},
    [THING_SPIKES] = {HAS(SIZE), HAS(NAME)},
    [THING_URCHIN] = {0, MOVES | HAS(NAME)},
    [THING_CRATE] = {0, HAS(MASS) | HAS(NAME)},
    [THING_SIGN] = {HAS(TEXT), 0},
    [THING_PAD] = {HAS(HEIGHT), HAS(NAME)},
    [THING_FAN] = {HAS(HEIGHT) | HAS(MASS), MOVES | HAS(NAME)},
    [THING_PLATE] = {HAS(MASS) | HAS(OPENS), HAS(FOR) | HAS(NAME)},
    [THING_DOOR] = {HAS(NAME), HAS(WIDTH) | HAS(TURN)},
    [THING_GAP] = {HAS(MASS), HAS(WIDTH) | HAS(TURN) | HAS(NAME)},
    [THING_BRITTLE] = {HAS(SIZE) | HAS(MASS), HAS(DEPTH) | HAS(NAME)},
    [THING_SEESAW] = {HAS(TO) | HAS(WIDTH) | HAS(MASS), HAS(NAME)},
};

typedef struct Parser {
    jn_reader reader;
    Level *level;
    LevelErrors *errors;
    int first_lines[FIRST_WORD_COUNT]; ///< The line where each keyword first appeared.
} Parser;

#define REFUSE(parser, ...) refuse((parser)->errors, (parser)->reader.line, __VA_ARGS__)

/// The word's index among `known`; or -1, after refusing it with `advice` if none is near.
static int look_up(Parser *parser, const char *word, const char *const *known, int count,
                   const char *advice) {
    for (int i = 0; i < count; i++) {
        if (jn_word_is(word, known[i])) return i;
    }
    double number;
    const char *nearest = jn_nearest_word(word, known, count);
    if (!jn_parse_number(word, &number)) {
        REFUSE(parser, "the number %.40s stands where a word such as \"%s\" belongs", word,
               known[0]);
    } else if (nearest) {
        REFUSE(parser, "unknown word \"%.60s\"; did you mean \"%s\"?", word, nearest);
    } else {
        REFUSE(parser, "unknown word \"%.60s\"; %s", word, advice);
    }
    return -1;
}

static bool read_text(Parser *parser, const char *word, char *text, size_t size) {
    if (!word[0]) return REFUSE(parser, "there is nothing between the quotes");
    if (strlen(word) >= size) return REFUSE(parser, "the text is over %zu bytes long", size - 1);
    memcpy(text, word, strlen(word) + 1);
    return true;
}

static bool read_numbers(Parser *parser, const Syntax *syntax, const char *const *words,
                         float *numbers) {
    for (int i = 0; i < syntax->count; i++) {
        double number;
        const char *problem = jn_parse_number(words[i], &number);
        if (problem)
            return REFUSE(parser, "in \"%s\", \"%.40s\" %s", syntax->usage, words[i], problem);
        if (number < syntax->low || number > syntax->high) {
            return REFUSE(parser, "in \"%s\", %.40s is not from %g to %g", syntax->usage, words[i],
                          syntax->low, syntax->high);
        }
        numbers[i] = (float)number;
    }
    return true;
}

static bool read_property(Parser *parser, Thing *thing, Property property,
                          const char *const *words) {
    if (property == NAME) return read_text(parser, words[0], thing->name, sizeof thing->name);
    if (property == OPENS) return read_text(parser, words[0], thing->opens, sizeof thing->opens);
    if (property == TEXT) return read_text(parser, words[0], thing->text, sizeof thing->text);
    float numbers[3] = {0};
    if (!read_numbers(parser, &syntaxes[property], words, numbers)) return false;
    if (property == AT) thing->at = (jn_vec3){numbers[0], numbers[1], numbers[2]};
    if (property == TO) thing->to = (jn_vec3){numbers[0], numbers[1], numbers[2]};
    if (property == SIZE) thing->size = (jn_vec2){numbers[0], numbers[1]};
    if (property == WIDTH) thing->width = numbers[0];
    if (property == HEIGHT) thing->height = numbers[0];
    if (property == DEPTH) thing->depth = numbers[0];
    if (property == TURN) thing->turn = numbers[0];
    if (property == EVERY) thing->every = numbers[0];
    if (property == FOR) thing->hold = numbers[0];
    if (property == MASS) thing->mass = (int32_t)numbers[0];
    if (property != MASS || floorf(numbers[0]) == numbers[0]) return true;
    return REFUSE(parser, "the mass is a whole number of drops");
}

static bool check_shape(Parser *parser, const Thing *thing) {
    const char *kind = first_words[thing->kind];
    float run = jn_vec3_length((jn_vec3){thing->to.x - thing->at.x, 0, thing->to.z - thing->at.z});
    float rise = jn_abs(thing->to.y - thing->at.y);
    bool is_gate = thing->kind == THING_DOOR || thing->kind == THING_GAP;
    if ((thing->kind == THING_RAMP || thing->kind == THING_SEESAW) && run < 0.5f)
        return REFUSE(parser, "a %s's ends must be at least 0.5 apart, seen from above", kind);
    if (thing->kind == THING_SEESAW && (rise < 0.5f || rise > SEESAW_MAX_SLOPE * run)) {
        return REFUSE(parser, "one end of a seesaw must be higher, by 0.5 up to %g of its span",
                      SEESAW_MAX_SLOPE);
    }
    if (is_gate && thing->width < DOORWAY_WIDTH + 1)
        return REFUSE(parser, "a %s's width must be at least %g", kind, DOORWAY_WIDTH + 1);
    if (thing->kind == THING_GAP && thing->mass >= FULL_MASS)
        return REFUSE(parser, "a gap's mass must be below %d, where the cube stops growing",
                      FULL_MASS);
    return true;
}

static bool complete_thing(Parser *parser, Thing *thing, unsigned given) {
    unsigned needed = grammar[thing->kind].needed | HAS(AT);
    if ((grammar[thing->kind].optional & HAS(EVERY)) && (given & MOVES)) needed |= MOVES;
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        if (!(needed & ~given & HAS(property))) continue;
        return REFUSE(parser, "this %s needs \"%s\"", first_words[thing->kind],
                      syntaxes[property].usage);
    }
    if (!(given & HAS(TO))) thing->to = thing->at;
    if (!(given & HAS(MASS))) thing->mass = BASE_MASS;
    if (!(given & HAS(WIDTH))) thing->width = GATE_WIDTH;
    if (!(given & HAS(DEPTH)))
        thing->depth = thing->kind == THING_BRITTLE ? BRITTLE_DEPTH : ISLAND_DEPTH;
    return check_shape(parser, thing);
}

static bool read_properties(Parser *parser, Thing *thing) {
    const jn_reader *reader = &parser->reader;
    unsigned allowed = grammar[thing->kind].needed | grammar[thing->kind].optional | HAS(AT);
    unsigned given = 0;
    for (int next = 1; next < reader->word_count;) {
        int property = look_up(parser, reader->words[next++], property_names, PROPERTY_COUNT,
                               "text with spaces goes in \"quotes\"");
        if (property < 0) return false;
        const char *name = property_names[property];
        if (!(allowed & HAS(property)))
            return REFUSE(parser, "\"%s\" does not go with \"%s\"", name, first_words[thing->kind]);
        if (given & HAS(property)) return REFUSE(parser, "\"%s\" is given twice", name);
        if (next + syntaxes[property].count > reader->word_count)
            return REFUSE(parser, "the line ends inside \"%s\"", syntaxes[property].usage);
        if (!read_property(parser, thing, (Property)property, reader->words + next)) return false;
        given |= HAS(property);
        next += syntaxes[property].count;
    }
    return complete_thing(parser, thing, given);
}

static bool read_thing(Parser *parser, ThingKind kind) {
    Level *level = parser->level;
    if (level->count == MAX_THINGS) return REFUSE(parser, "a level may have %d things", MAX_THINGS);
    if (kind == THING_DROP && count_things(level, THING_DROP) == MAX_DROPS)
        return REFUSE(parser, "a level may have %d drops", MAX_DROPS);
    Thing *thing = &level->things[level->count++];
    thing->kind = kind;
    thing->line = parser->reader.line;
    return read_properties(parser, thing);
}

static bool read_title(Parser *parser) {
    if (parser->reader.word_count != 2) return REFUSE(parser, "expected: title \"WORDS\"");
    return read_text(parser, parser->reader.words[1], parser->level->title, LEVEL_TEXT_SIZE);
}

static bool read_palette(Parser *parser) {
    const char *choices = "a palette is meadow, autumn, desert, blossom, frost or dusk";
    if (parser->reader.word_count != 2) return REFUSE(parser, "%s", choices);
    int palette = look_up(parser, parser->reader.words[1], palette_names,
                          sizeof palette_names / sizeof *palette_names, choices);
    if (palette >= 0) parser->level->palette = (PaletteName)palette;
    return palette >= 0;
}

static bool read_medals(Parser *parser) {
    static const Syntax syntax = {"medals GOLD SILVER BRONZE", 3, 1, 36000};
    float seconds[3] = {0};
    if (parser->reader.word_count != 1 + syntax.count)
        return REFUSE(parser, "expected: %s, in seconds", syntax.usage);
    if (!read_numbers(parser, &syntax, parser->reader.words + 1, seconds)) return false;
    parser->level->medals = (MedalTimes){seconds[0], seconds[1], seconds[2]};
    if (seconds[0] <= seconds[1] && seconds[1] <= seconds[2]) return true;
    return REFUSE(parser, "the times go from the shortest, for gold, to the longest");
}

static bool read_line(Parser *parser) {
    int kind = look_up(parser, parser->reader.words[0], first_words, FIRST_WORD_COUNT,
                       "a line begins with a thing, such as \"island\" or \"drop\"");
    if (kind < 0) return false;
    int rival = parser->first_lines[kind];
    if (rival && (kind <= THING_BONUS || kind >= TITLE_LINE))
        return REFUSE(parser, "line %d already has the %s", rival, first_words[kind]);
    if (!rival) parser->first_lines[kind] = parser->reader.line;
    if (kind == TITLE_LINE) return read_title(parser);
    if (kind == PALETTE_LINE) return read_palette(parser);
    if (kind == MEDALS_LINE) return read_medals(parser);
    return read_thing(parser, (ThingKind)kind);
}

static bool read_version(Parser *parser) {
    jn_reader *reader = &parser->reader;
    double version;
    bool has_line = jn_read_line(reader);
    if (reader->line == 0) reader->line = 1;
    if (reader->problem) return REFUSE(parser, "%s", reader->problem);
    if (!has_line || !jn_word_is(reader->words[0], "jelly-level") || reader->word_count != 2 ||
        jn_parse_number(reader->words[1], &version)) {
        return REFUSE(parser, "a level begins with the line \"jelly-level %d\"", LEVEL_VERSION);
    }
    if (version == LEVEL_VERSION) return true;
    return REFUSE(parser, "this is a version %g level, and this game reads version %d", version,
                  LEVEL_VERSION);
}

bool read_level(const char *text, size_t size, Level *level, LevelErrors *errors) {
    Parser parser = {.reader = {.text = text, .size = size}, .level = level, .errors = errors};
    if (!read_version(&parser)) return false;
    while (errors->count < MAX_LEVEL_ERRORS && jn_read_line(&parser.reader))
        read_line(&parser);
    // The rest of the file is unknown, so nothing can be said of the whole.
    if (parser.reader.problem) return REFUSE(&parser, "%s", parser.reader.problem);
    check_level(level, errors);
    return errors->count == 0;
}
