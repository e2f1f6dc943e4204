#!/usr/bin/env bash
# same_bits.sh BIN_DIR OTHER_DIR [SUFFIX]: another build has the native one's hash on every tick.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
bin=$1
other=$2
suffix=${3:-}

# agree GAME TICKS FLAGS...
agree() {
  expect 0 '' "$bin/$1" --headless --ticks "$2" --record run.replay "${@:3}"
  expect 0 "agree on every tick, from 0 to $2" \
    "$bin/jounce" compare run.replay "$bin/$1" "$other/$1$suffix"
}

agree ball 600
agree jelly 1800 --scene level-1 --monkey 5
agree angles 10000 --monkey 1
agree limits 1200
agree rigs 600 --monkey 1
