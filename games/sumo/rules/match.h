/// Rounds and scores. A match outlasts the scenes of its rounds.
#ifndef MATCH_H
#define MATCH_H

#include "bout.h"

JN_STRUCT(Score, (int32_t, wins), (int32_t, shoves));
/// `rounds` counts those that are over, and a `crowded` match always has every jelly.
JN_STRUCT(Match, (int32_t, rounds), (bool, crowded), (Score, scores, MOST_JELLIES));

enum { UNDECIDED = -2, DRAW = -1 };

/// Adds bots, in the lowest empty seats, to the players that `seats` marks.
void fill_with_bots(const Match *match, bool seats[MOST_JELLIES]);
/// The seat of the last jelly standing, or `UNDECIDED`, or `DRAW` if the last ones fell together.
int bout_winner(const Bout *bout);
void end_round(Match *match, int winner);
bool is_match_over(const Match *match);
/// Writes the seats that have a jelly, from first place down, and returns how many there are. Wins
/// count first, and then jellies shoved into the sea.
int rank_seats(const Match *match, const Bout *bout, int seats[MOST_JELLIES]);

#endif
