/// What is saved. Times are in ticks, and 0 is no time yet.
#ifndef RECORDS_H
#define RECORDS_H

#include "tuning.h"
#include <jounce/value.h>

JN_STRUCT(Record, (char, name, NAME_SIZE), (int32_t, time));
/// What a player brings to a race, at one screen or online. `best` is their fastest race.
JN_STRUCT(Career, (int32_t, wins), (int32_t, best));
/// `best` is the fastest lap, and `races` has the fastest race first.
JN_STRUCT(Records, (char, name, NAME_SIZE), (int32_t, best), (Record, races, RECORD_ROWS),
          (Career, career));

Career with_result(Career career, int32_t time, bool won);
/// The first `NAME_SIZE` bytes' worth of whole characters.
void copy_name(char to[NAME_SIZE], const char *from);
Records with_lap(Records records, int32_t time);
/// A time that is in the table already keeps its holder.
Records with_race(Records records, Record race);
/// Ours, with whatever is faster in theirs. Wins are left as ours.
Records with_records(Records ours, Records theirs);

#endif
