#include "play/layout.h"

const Thing *find_thing(const Level *level, ThingKind kind) {
    for (int i = 0; i < level->count; i++) {
        if (level->things[i].kind == kind) return &level->things[i];
    }
    return NULL;
}

const Thing *find_door(const Level *level, const char *name) {
    for (int i = 0; i < level->count; i++) {
        const Thing *thing = &level->things[i];
        if (thing->kind == THING_DOOR && jn_word_is(thing->name, name)) return thing;
    }
    return NULL;
}

int count_things(const Level *level, ThingKind kind) {
    int count = 0;
    for (int i = 0; i < level->count; i++)
        count += level->things[i].kind == kind;
    return count;
}
