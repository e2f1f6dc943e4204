#include "match.h"

void fill_with_bots(const Match *match, bool seats[MOST_JELLIES]) {
    int players = 0;
    for (int seat = 0; seat < MOST_JELLIES; seat++)
        players += seats[seat];
    int bots = players + SPARE_BOTS < FEWEST_JELLIES ? FEWEST_JELLIES - players : SPARE_BOTS;
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (seats[seat]) continue;
        // A jelly that has won a round stays in the match when its player leaves.
        seats[seat] = bots > 0 || match->crowded || match->scores[seat].wins > 0;
        bots--;
    }
}

int bout_winner(const Bout *bout) {
    int winner = DRAW;
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (!is_standing(&bout->jellies[seat])) continue;
        if (winner != DRAW) return UNDECIDED;
        winner = seat;
    }
    return winner;
}

void end_round(Match *match, int winner) {
    match->rounds++;
    if (winner != DRAW) match->scores[winner].wins++;
}

bool is_match_over(const Match *match) {
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (match->scores[seat].wins >= WINNING_ROUNDS) return true;
    }
    return match->rounds >= MOST_ROUNDS;
}

static bool beats(Score score, Score other) {
    return score.wins != other.wins ? score.wins > other.wins : score.shoves > other.shoves;
}

int rank_seats(const Match *match, const Bout *bout, int seats[MOST_JELLIES]) {
    int count = 0;
    for (int seat = 0; seat < MOST_JELLIES; seat++) {
        if (bout->jellies[seat].stance == ABSENT) continue;
        int place = count++;
        for (; place > 0 && beats(match->scores[seat], match->scores[seats[place - 1]]); place--)
            seats[place] = seats[place - 1];
        seats[place] = seat;
    }
    return count;
}
