#include "records.h"

static bool beats(int32_t time, int32_t record) {
    return time > 0 && (record <= 0 || time < record);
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
    return with_lap(ours, theirs.best);
}
