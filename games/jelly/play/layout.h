/// What a level holds, as plain data.
#ifndef JELLY_LAYOUT_H
#define JELLY_LAYOUT_H

#include <jounce.h>

#include "rules/progress.h"

enum { MAX_THINGS = 2000, LEVEL_TEXT_SIZE = 160 };

JN_ENUM(PaletteName, PALETTE_MEADOW, PALETTE_AUTUMN, PALETTE_DESERT, PALETTE_BLOSSOM, PALETTE_FROST,
        PALETTE_DUSK);

typedef enum ThingKind {
    THING_START,
    THING_EXIT,
    THING_BONUS,
    THING_ISLAND,
    THING_PLATFORM,
    THING_RAMP,
    THING_DROP,
    THING_CHECKPOINT,
    THING_SPIKES,
    THING_URCHIN,
    THING_CRATE,
    THING_TREE,
    THING_SIGN,
    THING_PAD,
    THING_FAN,
    THING_PLATE,
    THING_DOOR,
    THING_GAP,
    THING_BRITTLE,
    THING_SEESAW,
    THING_KIND_COUNT,
} ThingKind;

typedef struct Thing {
    ThingKind kind;
    int line;
    jn_vec3 at; ///< The middle of a surface, or the ground under anything else.
    jn_vec3 to; ///< The other end of a ramp, a see-saw or a round trip; else the same as `at`.
    jn_vec2 size;
    float width;
    float height;
    float depth;
    float turn;  ///< In degrees, to the left.
    float hold;  ///< The seconds for which a plate stays down.
    float every; ///< The seconds in a round trip; 0 if it stays.
    int32_t mass;
    char name[JN_NAME_SIZE];
    char opens[JN_NAME_SIZE];
    char text[LEVEL_TEXT_SIZE];
} Thing;

typedef struct Level {
    char title[LEVEL_TEXT_SIZE];
    PaletteName palette;
    MedalTimes medals;
    Thing things[MAX_THINGS];
    int count;
} Level;

int count_things(const Level *level, ThingKind kind);
/// The first door of that name, in either letter case, or NULL.
const Thing *find_door(const Level *level, const char *name);
/// The first of a kind, or NULL.
const Thing *find_thing(const Level *level, ThingKind kind);

#endif
