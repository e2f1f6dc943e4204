#include "records.h"

#include <string.h>

static bool beats(int32_t time, int32_t record) {
    return time > 0 && (record <= 0 || time < record);
}

Career with_result(Career career, int32_t time, bool won) {
    if (beats(time, career.best)) career.best = time;
    career.wins += won;
    return career;
}

void copy_name(char to[NAME_SIZE], const char *from) {
    size_t length = strlen(from);
    if (length >= NAME_SIZE) length = NAME_SIZE - 1;
    while (length > 0 && (from[length] & 0xc0) == 0x80) // In the middle of a UTF-8 character.
        length--;
    memset(to, 0, NAME_SIZE);
    for (size_t i = 0; i < length; i++)
        to[i] = from[i];
}

Records with_lap(Records records, int32_t time) {
    if (beats(time, records.best)) records.best = time;
    return records;
}

Records with_race(Records records, Record race) {
    for (int i = 0; i < RECORD_ROWS && records.races[i].time != race.time; i++) {
        if (!beats(race.time, records.races[i].time)) continue;
        Record beaten = records.races[i];
        records.races[i] = race;
        race = beaten;
    }
    return records;
}

Records with_records(Records ours, Records theirs) {
    for (int i = 0; i < RECORD_ROWS; i++)
        ours = with_race(ours, theirs.races[i]);
    ours.career = with_result(ours.career, theirs.career.best, false);
    return with_lap(ours, theirs.best);
}
