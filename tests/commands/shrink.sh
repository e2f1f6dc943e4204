#!/usr/bin/env bash
# shrink.sh YARD...: --shrink keeps each kind of failure. YARD... is the command that runs
# tests/fixtures/yard.c.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
ulimit -c 0
yard=("$@" --headless)
lines_in() {
  grep -c ' input ' "$1" || true
}
# shrink FILE PATTERN: it becomes small.replay, of a few lines, and the summary has the pattern.
shrink() {
  expect 0 "$2" "${yard[@]}" --replay "$1" --shrink small.replay
  (($(lines_in small.replay) < 8))
}

# Any crash, error or NaN that a monkey finds. Plain Node leaves no replay of a crash, so those scenes
# get the input that led to the error, whose trap is in the same place.
for scene in error nan; do
  "${yard[@]}" --scene $scene --monkey 4 --ticks 60000 --record $scene.replay 2>/dev/null && exit 1
  (($(lines_in $scene.replay) > 20))
done
for scene in abort trap overflow; do
  sed "/ hash /d; s/^scene error/scene $scene/" error.replay >$scene.replay
done
shrink error.replay 'JN_ERR_BAD_VALUE: jn_set_mass'
expect 1 'JN_ERR_BAD_VALUE: jn_set_mass' "${yard[@]}" --replay small.replay
shrink nan.replay 'with --check: .*Hero.luck is NaN'
expect 1 'Hero.luck is NaN' "${yard[@]}" --replay small.replay --check
for scene in abort trap overflow; do
  shrink $scene.replay 'the game runs into'
  "${yard[@]}" --replay small.replay 2>/dev/null && exit 1
  expect 0 '' "${yard[@]}" --replay small.replay --ticks $(($(sed -n 's/ end$//p' small.replay) - 1))
done

# A failed expectation, after more than 12,000 lines. Those that pass are dropped.
expect 0 '' "${yard[@]}" --scene curse --monkey 1 --ticks 90000 --record long.replay
(($(lines_in long.replay) > 12000))
sed -i '$d' long.replay
printf '%s\n' '90000 expect hero exists' '90000 expect hero Hero.cursed == false' '90000 end' >>long.replay
shrink long.replay 'expected hero Hero.cursed == false'
expect 1 'expected hero Hero.cursed == false, but it is true' "${yard[@]}" --replay small.replay
expect 0 '^1$' grep -c expect small.replay
(($(sed -n 's/ end$//p' small.replay) < 200))

# An expectation that needs time to come true is not moved to where it fails for want of that.
printf '%s\n' 'jounce-replay 1' 'game yard' '5 input jump 1' '9 input move_x 1' '30 input jump 0' \
  '300 input jump 1' '310 expect hero Character.grounded == true' '310 end' >late.replay
shrink late.replay 'expected hero Character.grounded'
expect 0 'input jump 1' cat small.replay
grep -v input small.replay >idle.replay
expect 0 '' "${yard[@]}" --replay idle.replay

# Of several seats, only the one that matters is left.
printf '%s\n' 'jounce-replay 2' 'game yard' '2 input jump 1' '3 seat 1 join "Ada L"' '4 seat 2 join' \
  '5 seat 1 input fire 1' '6 seat 2 input move_x 0.5' '7 seat 1 leave' '8 seat 1 join "Ada L"' \
  '9 seat 1 input fire 1' '20 expect seats[1].input.fire == 0' '20 end' >seats.replay
shrink seats.replay 'to 2 and 20,'
expect 0 ' seat 1 join "Ada L"$' cat small.replay
expect 1 'but it is 1' "${yard[@]}" --replay small.replay

# So too of the seats that a run opens with.
"${yard[@]}" --scene error --players 3 --monkey 4 --ticks 60000 --record party.replay 2>/dev/null && exit 1
expect 0 '^3$' grep -c '^0 seat . join' party.replay
shrink party.replay 'JN_ERR_BAD_VALUE'
expect 1 '' grep 'seat [12]' small.replay
expect 1 JN_ERR_BAD_VALUE "${yard[@]}" --replay small.replay

# A seat stays if the expectation would fail without it anyway.
printf '%s\n' 'jounce-replay 2' 'game yard' 'players 0' '0 seat 0 join' '0 seat 1 join' '0 seat 2 join' \
  '5 seat 1 input fire 1' '9 seat 2 leave' '20 expect seats[2].taken == true' '20 end' >left.replay
shrink left.replay 'to 2 and 1,'
expect 0 '^0 seat 2 join$' cat small.replay
expect 0 '^1 seat 2 leave$' cat small.replay

# A run that starts late, with input already held. The line that lets go of it matters.
printf '%s\n' 'jounce-replay 2' 'game yard' 'players 0' 'online' 'start 500' '499 seat 0 join' '499 seat 1 join' \
  '499 seat 0 input fire 1' '499 seat 1 input jump 1' '600 seat 0 input fire 0' '610 seat 0 input fire 0.5' \
  '620 seat 0 leave' '621 seat 0 join' '630 seat 0 input fire 0.5' '700 expect input.fire < 0.25' '700 end' >held.replay
shrink held.replay 'to 2 and 50[01],'
expect 1 'expected input.fire < 0.25' "${yard[@]}" --replay small.replay

expect 0 'cut short' "${yard[@]}" --replay error.replay --shrink small.replay --budget 1
expect 1 'JN_ERR_BAD_VALUE' "${yard[@]}" --replay small.replay
expect 2 'no error, crash or failed expectation' "${yard[@]}" --replay idle.replay --shrink none.replay
expect 2 'needs --replay' "${yard[@]}" --shrink none.replay
echo nonsense >bad.replay
expect 2 'bad.replay:1: this is not a replay' "${yard[@]}" --replay bad.replay --shrink none.replay
[[ ! -e none.replay ]]
