#!/usr/bin/env bash
# netsim.sh SUMO RALLY JELLY LEAKY: the --netsim flag, on a few seeds. bench/online.mjs runs a hundred.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/../commands/support.sh"
sumo=$1 rally=$2 jelly=$3 leaky=$4

# agree GAME CONDITIONS SEED TICKS: all get the hash of the match's replay, after many rollbacks.
agree() {
  "$1" --headless --netsim "$2" --monkey "$3" --ticks "$4" --record match.replay >figures.json
  local hash
  hash=$(hash_of "$1" --replay match.replay | grep -oE '[0-9a-f]{16}')
  expect 0 "\"tick\": $4, \"hashes\": \\[(\"$hash\"(, )?)+\\], \"rollbacks\": [1-9][0-9]{2}" cat figures.json
}

for seed in 1 2; do
  agree "$sumo" players=16,rtt=120,jitter=20,loss=5 "$seed" 300
  agree "$sumo" players=8,rtt=300,jitter=50,loss=25 "$seed" 300
done
expect 0 'seat 7 join' cat match.replay
agree "$rally" 'Players=4, rtt=100ms, loss=2%' 3 300
expect 0 '"stalled_ticks": [0-2], "input_delay": [12],' cat figures.json
expect 0 "$(cut -d '[' -f 2 figures.json | cut -c 1-18)" "$rally" --netsim players=4,rtt=100,loss=2 --monkey 3 --ticks 300

expect 1 'Desync at tick 50, between seat 0 .*"table": Dealer.card is [0-9]+ in the first' "$leaky" --netsim players=2,rtt=80 --ticks 120

expect 2 'players is from 1 to 4, not "5"' "$rally" --netsim players=5
expect 2 'loss is from 0 to 50, not "101"' "$sumo" --netsim loss=101
expect 2 'takes players=N,rtt=MS,jitter=MS,loss=PERCENT, not "ping=9"' "$sumo" --netsim rtt=5,ping=9
expect 2 'needs a game with .players' "$jelly" --netsim players=2
expect 2 'needs a game with .players' "$jelly" --headless --room new
expect 2 'begins with ws:// or wss://' "$sumo" --headless --relay example.com --room new
expect 2 'played live' "$sumo" --room new --replay match.replay
expect 2 '^no/folder.replay: No such file' "$sumo" --netsim players=2 --record no/folder.replay
