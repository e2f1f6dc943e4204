/// The mistakes that only a whole level shows.
#include "level/level.h"
#include "rules/tuning.h"

#include <stdarg.h>
#include <stdio.h>

bool refuse(Mistakes *mistakes, int line, const char *format, ...) {
    if (mistakes->count == MAX_MISTAKES) return false;
    LevelError *error = &mistakes->list[mistakes->count++];
    error->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    return false;
}

static void check_plate(const Level *level, const Thing *plate, Mistakes *mistakes) {
    const char *doors[MAX_THINGS] = {0};
    int door_count = 0;
    int all_mass = BASE_MASS + count_things(level, THING_DROP);
    for (int i = 0; i < level->count; i++) {
        const Thing *thing = &level->things[i];
        if (thing->kind == THING_DOOR) doors[door_count++] = thing->name;
        if (thing->kind == THING_CRATE) all_mass += thing->mass;
    }
    if (plate->mass > all_mass) {
        refuse(mistakes, plate->line,
               "the plate needs mass %d, but the cube, the drops and the crates weigh %d",
               plate->mass, all_mass);
    }
    if (!plate->opens[0] || find_door(level, plate->opens)) return;
    const char *nearest = jn_nearest_word(plate->opens, doors, door_count);
    if (nearest) {
        refuse(mistakes, plate->line, "there is no door named \"%s\"; did you mean \"%s\"?",
               plate->opens, nearest);
    } else {
        refuse(mistakes, plate->line, "there is no door named \"%s\"", plate->opens);
    }
}

static void check_door(const Level *level, const Thing *door, Mistakes *mistakes) {
    if (!door->name[0]) return; // Its line has been refused already.
    const Thing *first = find_door(level, door->name);
    if (first != door) {
        refuse(mistakes, door->line, "line %d already has a door named \"%s\"", first->line,
               door->name);
        return;
    }
    for (int i = 0; i < level->count; i++) {
        if (jn_word_is(level->things[i].opens, door->name)) return;
    }
    refuse(mistakes, door->line, "no plate opens the door \"%s\"", door->name);
}

void check_level(const Level *level, Mistakes *mistakes) {
    int drops = count_things(level, THING_DROP);
    for (int i = 0; i < level->count && mistakes->count < MAX_MISTAKES; i++) {
        const Thing *thing = &level->things[i];
        if (thing->kind == THING_PLATE) check_plate(level, thing, mistakes);
        if (thing->kind == THING_DOOR) check_door(level, thing, mistakes);
        if (thing->kind == THING_EXIT && thing->mass > BASE_MASS + drops) {
            refuse(mistakes, thing->line,
                   "the exit needs mass %d, but the cube and all %d drops weigh %d", thing->mass,
                   drops, BASE_MASS + drops);
        }
    }
    if (!find_thing(level, THING_START)) refuse(mistakes, 0, "there is no \"start at X Y Z\"");
    if (!find_thing(level, THING_EXIT))
        refuse(mistakes, 0, "there is no \"exit at X Y Z mass NUMBER\"");
}
