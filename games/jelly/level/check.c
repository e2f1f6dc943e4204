/// Validation that needs the whole level, and not just one line.
#include "level/level.h"
#include "rules/tuning.h"

#include <stdarg.h>
#include <stdio.h>

bool refuse(LevelErrors *errors, int line, const char *format, ...) {
    if (errors->count == MAX_LEVEL_ERRORS) return false;
    LevelError *error = &errors->list[errors->count++];
    error->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    return false;
}

static void check_plate(const Level *level, const Thing *plate, LevelErrors *errors) {
    const char *doors[MAX_THINGS] = {0};
    int door_count = 0;
    int all_mass = BASE_MASS + count_things(level, THING_DROP);
    for (int i = 0; i < level->count; i++) {
        const Thing *thing = &level->things[i];
        if (thing->kind == THING_DOOR) doors[door_count++] = thing->name;
        if (thing->kind == THING_CRATE) all_mass += thing->mass;
    }
    if (plate->mass > all_mass) {
        refuse(errors, plate->line,
               "the plate needs mass %d, but the cube, the drops and the crates weigh %d",
               plate->mass, all_mass);
    }
    if (!plate->opens[0] || find_door(level, plate->opens)) return;
    const char *nearest = jn_nearest_word(plate->opens, doors, door_count);
    if (nearest) {
        refuse(errors, plate->line, "there is no door named \"%s\"; did you mean \"%s\"?",
               plate->opens, nearest);
    } else {
        refuse(errors, plate->line, "there is no door named \"%s\"", plate->opens);
    }
}

static void check_door(const Level *level, const Thing *door, LevelErrors *errors) {
    if (!door->name[0]) return; // The door's line already has an error.
    const Thing *first = find_door(level, door->name);
    if (first != door) {
        refuse(errors, door->line, "line %d already has a door named \"%s\"", first->line,
               door->name);
        return;
    }
    for (int i = 0; i < level->count; i++) {
        if (jn_word_is(level->things[i].opens, door->name)) return;
    }
    refuse(errors, door->line, "no plate opens the door \"%s\"", door->name);
}

void check_level(const Level *level, LevelErrors *errors) {
    int drops = count_things(level, THING_DROP);
    for (int i = 0; i < level->count && errors->count < MAX_LEVEL_ERRORS; i++) {
        const Thing *thing = &level->things[i];
        if (thing->kind == THING_PLATE) check_plate(level, thing, errors);
        if (thing->kind == THING_DOOR) check_door(level, thing, errors);
        if (thing->kind == THING_EXIT && thing->mass > BASE_MASS + drops) {
            refuse(errors, thing->line,
                   "the exit needs mass %d, but the cube and all %d drops weigh %d", thing->mass,
                   drops, BASE_MASS + drops);
        }
    }
    if (!find_thing(level, THING_START)) refuse(errors, 0, "there is no \"start at X Y Z\"");
    if (!find_thing(level, THING_EXIT))
        refuse(errors, 0, "there is no \"exit at X Y Z mass NUMBER\"");
}
