#!/usr/bin/env bash
# one_player.sh BUILD_DIR: a game of one player has no network in it, natively or in its pages. Sumo is
# the control, which shows that each search can find what it looks for.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
build=$1

# only_sumo_has PATTERN PATH: PATH has GAME for the game's name.
only_sumo_has() {
  expect 0 '' grep -aEc -- "$1" "$build/${2//GAME/sumo}"
  expect 1 '^0$' grep -aEc -- "$1" "$build/${2//GAME/starter}"
}

for symbol in libdatachannel rtcCreateWebSocketEx jn_create_relay jn_play_netsim; do
  only_sumo_has "$symbol" bin/GAME
done
for symbol in jn_poll_link jn_advance_match jn_draw_lobby jn_read_desync_message; do
  only_sumo_has "$symbol" bin/GAME
  only_sumo_has "$symbol" web-dev/GAME/game.wasm
done
for page in web web-dev; do
  only_sumo_has 'WebSocket|RTCPeerConnection|jounce/seat' "$page/GAME/game.js"
  only_sumo_has 'Make a room|The link was lost' "$page/GAME/game.wasm"
done
