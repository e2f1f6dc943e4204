#!/usr/bin/env bash
# search_games.sh STARTER RALLY YARD: searching and shrinking in real games, and what only a POSIX
# system can do.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
starter=$1 rally=$2 yard=$3

expect 0 '^Found' "$starter" --search 'director Director.round.phase == WON' --budget 150000 --record won.replay
expect 0 '' "$starter" --headless --replay won.replay

# Several seats: the one who joins is needed, and the rest of the input is not.
printf '%s\n' 'jounce-replay 2' 'game rally' 'scene race' '2 input steer 1' '3 seat 1 join "Ada L"' \
  '4 seat 2 join' '5 seat 1 input drift 1' '6 seat 2 input steer 0.5' '7 seat 1 leave' \
  '8 seat 1 join "Ada L"' '9 seat 1 input drift 1' '20 expect seats[1].taken == false' '20 end' >seats.replay
expect 0 'to 1 and 1,' "$rally" --replay seats.replay --shrink small.replay
expect 0 '^1 seat 1 join "Ada L"$' cat small.replay

# An endless loop ends a search, and is reported.
expect 1 '^hang-crash-1.replay: .*an endless loop' \
  "$yard" --scene hang --search 'hero position.y > 30' --jobs 1 --record hang.replay
