#!/usr/bin/env bash
# medley.sh BIN_DIR WASM_DIR: a game that uses all of the physics needs nothing that wasm has dropped.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
bin=$1
wasm=$2

# agree SCENE TICKS COUNT...: wasm has the native hashes, and the game's Tally has at least a
# hundred of each COUNT.
agree() {
  "$bin/medley" --headless --scene "$1" --ticks "$2" --hash-every 10 --record run.replay --fields >fields
  for count in "${@:3}"; do expect 0 "Tally\.$count.[0-9]{3,}$" grep Tally fields; done
  expect 0 '' node "$wasm/medley.js" --headless --replay run.replay
}

agree pairs 240 contacts sensed rays casts overlaps
agree crowd 240 sleepers
agree hail 60 contacts

# A game cannot take snapshots itself. This flag takes and restores one on every tick.
expect 0 '' node "$wasm/medley.js" --headless --scene pairs --ticks 8 --check
expect 0 '' node "$wasm/medley.js" --headless --scene crowd --ticks 8 --check
