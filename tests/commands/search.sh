#!/usr/bin/env bash
# search.sh YARD...: --search finds a way, and each planted trap. YARD... is the command that runs
# tests/fixtures/yard.c.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
ulimit -c 0
yard=("$@" --headless)
goal='hero Hero.escaped == true'
search() {
  "${yard[@]}" --scene "$1" --search "$goal" --record "$1.replay" "${@:2}"
}

# It leaves an ordinary replay, which ends in the expectation, and finds no fault where there is none.
expect 0 "^Found: $goal" search plain --budget 60000 --jobs 1
expect 0 "^[0-9]+ expect $goal\$" tail -n 2 plain.replay
expect 0 '"has_key": true' "${yard[@]}" --replay plain.replay --state
expect 0 '<path class=.route. d=.M[0-9.,]+L' cat plain-map.svg
[[ $(echo plain*) == 'plain-map.svg plain.replay' ]]

# Neither threads nor a want of memory change the result. The seed does.
mkdir first && mv plain* first
expect 0 '' search plain --budget 60000 --jobs 5 --memory 16
cmp plain.replay first/plain.replay
cmp plain-map.svg first/plain-map.svg
expect 0 '' search plain --budget 60000 --seed 2
expect 1 '' cmp <(grep input plain.replay) <(grep input first/plain.replay)

# It goes on from a replay's end, whose input it keeps.
printf '%s\n' 'jounce-replay 1' 'game yard' '7 input move_x -0.123' '50 end' >start.replay
expect 0 '' "${yard[@]}" --resume start.replay --search 'key gone' --budget 30000 --record on.replay
expect 0 '^7 seat 0 input move_x -0.123$' cat on.replay
expect 0 '' "${yard[@]}" --replay on.replay
expect 0 '' "${yard[@]}" --search 'key exists' --record at-once.replay
expect 0 '^0 end$' cat at-once.replay

# A search that fails claims nothing, and leaves the old file alone.
echo old >high.replay
expect 1 'There may still be a way' "${yard[@]}" --search 'hero position.y > 30' --budget 9000 --record high.replay
[[ $(cat high.replay) == old && -s high-map.svg ]]

expect 0 '^cliff-fall-1.replay: .*fell out of the world' search cliff --budget 60000
expect 0 '^object [0-9]+ "hero".position.y.-[5-9][0-9]' "${yard[@]}" --replay cliff-fall-1.replay --fields
expect 0 '^error-error-1.replay: .*JN_ERR_BAD_VALUE' search error --budget 60000
expect 1 JN_ERR_BAD_VALUE "${yard[@]}" --replay error-error-1.replay
[[ ! -e error-error-2.replay ]]
for scene in abort trap; do
  expect 0 "^$scene-crash-1.replay: .*the game ran into" search $scene --budget 60000
  "${yard[@]}" --replay $scene-crash-1.replay 2>/dev/null && exit 1
  last_tick=$(sed -n 's/ end$//p' $scene-crash-1.replay)
  expect 0 '' "${yard[@]}" --replay $scene-crash-1.replay --ticks $((last_tick - 1))
done

goal='hero position.y > 30'
expect 1 '^glue-stuck-1.replay: .*could not get away' search glue --budget 40000
expect 0 '"glued": true' "${yard[@]}" --replay glue-stuck-1.replay --state
expect 1 '^nan-error-1.replay: .*Hero.luck is NaN' search nan --budget 30000
goal='hero Hero.escaped == true'
expect 0 '^curse-dead-end-1.replay: .*not found again' search curse --budget 600000
expect 0 '"cursed": true' "${yard[@]}" --replay curse-dead-end-1.replay --state

expect 2 'needs --record' "${yard[@]}" --search "$goal"
expect 2 'did you mean Hero.escaped' "${yard[@]}" --search 'hero Hero.escapd == true' --record a.replay
expect 2 'is not true or false' "${yard[@]}" --search 'hero Hero.escaped == 7' --record a.replay
expect 2 'with spaces between' "${yard[@]}" --search 'hero Hero.escaped==true' --record a.replay
expect 2 'one line' "${yard[@]}" --search $'key gone\n9 end' --record a.replay
expect 2 '^none/a.replay' "${yard[@]}" --search "$goal" --record none/a.replay
expect 2 'needs --search or --shrink' "${yard[@]}" --budget 5
expect 1 'Is "hreo" the name' "${yard[@]}" --search 'hreo position.x > 1' --budget 0 --record a.replay
