#!/usr/bin/env bash
# search_games.sh STARTER RALLY SUMO YARD: searching in real games, and what only a POSIX
# system can do.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
starter=$1 rally=$2 sumo=$3 yard=$4

expect 0 '^Found' "$starter" --search 'director Director.round.phase == WON' --budget 150000 --record won.replay
expect 0 '' "$starter" --headless --replay won.replay

expect 0 '^Found' "$rally" --scene race --search 'player Racer.progress.travelled > 150' --budget 40000 --record drove.replay

# With two seats, behind a title and a countdown. The second player stands still, and the title is no
# sticking place.
expect 0 '^Found' "$sumo" --players 2 --search 'carried.Match.wins[0] >= 1' --budget 150000 --record round.replay
expect 0 '' "$sumo" --headless --replay round.replay
expect 0 '^0 seat 1 join' cat round.replay
expect 1 '' grep 'seat 1 input' round.replay
[[ ! -e shove-stuck-1.replay ]]

# The monkey plays, and does not sit in the pause menu or restart from it all the time.
expect 0 '^the scene.clock.(1[5-9]|2[0-4])[0-9][0-9]$' "$rally" --headless --scene race --monkey 1 --ticks 2400 --fields

# An endless loop ends a search, and is reported.
expect 1 '^hang-crash-1.replay: .*an endless loop' \
  "$yard" --scene hang --search 'hero position.y > 30' --jobs 1 --record hang.replay
