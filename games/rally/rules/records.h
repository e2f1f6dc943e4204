/// What is saved. Times are in ticks, and 0 is no time yet.
#ifndef RECORDS_H
#define RECORDS_H

#include "tuning.h"
#include <jounce/value.h>

JN_STRUCT(Record, (char, name, NAME_SIZE), (int32_t, time));
/// `best` is the fastest lap, and `races` has the fastest race first.
JN_STRUCT(Records, (char, name, NAME_SIZE), (int32_t, best), (Record, races, RECORD_ROWS));

Records with_lap(Records records, int32_t time);
/// A time that is in the table already keeps its holder.
Records with_race(Records records, Record race);
/// Ours, with whatever is faster in theirs.
Records with_records(Records ours, Records theirs);

#endif
