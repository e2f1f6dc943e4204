#!/usr/bin/env bash
# files.sh FROZEN JELLY FROZEN_PARTY: the saves, replays and levels of each release still open, whole.
# A later release may have other hashes, so replays are held to their expectations alone.
releases=$(realpath "$(dirname "$0")")
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/../commands/support.sh"
frozen=$1
jelly=$2
party=$3
cp "$releases"/*/stored/* .

expect 0 '' "$frozen" --headless --replay frozen.replay --restamp

# holds GAME_BINARY GAME SAVE FIELDS: with that save read, the game has each of those fields.
holds() {
  { printf 'jounce-replay 1\ngame %s\n' "$2" && sed 's/^/save /' "$3" && echo '0 end'; } >read.replay
  "$1" --headless --replay read.replay --fields >fields.txt
  expect 1 '' grep -vxFf fields.txt "$4"
}
holds "$frozen" frozen frozen-save.txt frozen-save.fields
holds "$jelly" jelly jelly-save.txt jelly-save.fields

expect 0 '' "$jelly" --headless --replay level.replay

# Format 2: from a game's first tick, and from a scene switch in an online match.
expect 0 '' "$party" --headless --replay party.replay --restamp
expect 0 '' "$party" --headless --replay late.replay --restamp
