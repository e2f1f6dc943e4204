#!/usr/bin/env bash
# recording.sh PLANTED: what --record writes plays, however the run ends, and no write destroys a file.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
# A shell starts its background jobs with SIGINT ignored, which the game would respect.
planted=(env "--default-signal=INT,TERM,HUP" "$1" --headless)
ulimit -c 0
export ASAN_OPTIONS=handle_segv=0

# stop_with SIGNAL FLAG...: records a run, and sends the signal once the game has said "ready".
stop_with() {
  rm -f a.replay said
  mkfifo said
  "${planted[@]}" --monkey 1 --ticks 100000000 --record a.replay "${@:2}" >said &
  read -r _ <said
  kill -s "$1" $!
  wait $!
}

for signal in INT TERM HUP; do
  expect $((128 + $(kill -l $signal))) 'The run so far is in a.replay' stop_with $signal --scene hang
  last_tick=$(sed -n 's/ end$//p' a.replay)
  expect 0 '"jumps": 2' "${planted[@]}" --replay a.replay --ticks $((last_tick - 1)) --state
done

# With a hash on every tick, much of this run's time goes on appending lines.
for _ in {1..30}; do
  expect 130 'The run so far is in a.replay' stop_with INT --scene ready --hash-every 1
  expect 0 '' "${planted[@]}" --replay a.replay
done

touch $'caf\xe9.any' $'two\nlines.any' 'a "café" #1\.any'
expect 2 'odd.replay: this run cannot be recorded, since .* UTF-8' \
  "${planted[@]}" --scene $'caf\xe9.any' --ticks 5 --record odd.replay
expect 2 'cannot be recorded' "${planted[@]}" --scene $'two\nlines.any' --ticks 5 --record odd.replay
[[ ! -e odd.replay ]]
expect 0 '' "${planted[@]}" --scene 'a "café" #1\.any' --ticks 5 --record odd.replay
expect 0 '' "${planted[@]}" --replay odd.replay

# on_full_disk COMMAND...: no file may grow beyond 1 KiB.
on_full_disk() (
  ulimit -f 1
  trap '' XFSZ
  "$@"
)

mkdir kept
"${planted[@]}" --monkey 1 --ticks 600 --record kept/old.replay 2>/dev/null
chmod 640 kept/old.replay
cp kept/old.replay copy.replay
ln -s kept/old.replay link.replay
expect 2 'File too large' on_full_disk "${planted[@]}" --monkey 2 --record link.replay
expect 2 'File too large' on_full_disk "${planted[@]}" --replay link.replay --restamp
printf '%s\n' 'jounce-replay 1' 'game planted' 'scene crash' '101 input jump 1' '102 input jump 0' \
  '103 input jump 1' '104 input jump 0' '105 input jump 1' '110 end' | tee crash.replay >crash.copy
crashing=("${planted[@]}" --replay crash.replay --hash-every 1)
expect 139 'could not be written to link.replay' on_full_disk "${crashing[@]}" --record link.replay
cmp copy.replay kept/old.replay
[[ $(ls kept) == old.replay ]]

expect 139 'is in link.replay' "${crashing[@]}" --record link.replay
expect 0 '^105 end$' cat kept/old.replay
[[ -L link.replay && $(stat -c %a kept/old.replay) == 640 ]]

# A replay that is recorded over itself is not replaced by its own beginning.
expect 139 'is in planted-failure-1.replay' "${crashing[@]}" --record crash.replay
cmp crash.copy crash.replay

ln -s kept/new.replay dangling.replay
expect 0 '' "${planted[@]}" --ticks 5 --record dangling.replay
[[ -L dangling.replay && -f kept/new.replay ]]
ln -s loop.replay loop.replay
expect 2 'loop.replay: Too many levels of symbolic links' "${planted[@]}" --record loop.replay

echo earlier >log
"${planted[@]}" --ticks 5 --record /dev/stdout --state >>log
[[ $(grep -cE '^(earlier|5 end|  "tick": 5,)$' log) == 3 ]]
"${planted[@]}" --ticks 5 --record /dev/stdout | cmp - kept/new.replay
expect 2 '/dev/full: No space left' "${planted[@]}" --ticks 5 --record /dev/full
