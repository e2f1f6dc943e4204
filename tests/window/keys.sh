#!/bin/sh
# Shows that real key presses in a real window move the cube. Usage: keys.sh JELLY_BINARY
set -eu

TICKS_TO_HOLD=20
PATIENCE_SECONDS=120 # This only ends a test that would otherwise hang.

fail() {
    echo "keys.sh: $*" >&2
    if [ -f game.log ]; then cat game.log >&2; fi
    exit 1
}

[ $# -eq 1 ] || fail "usage: keys.sh JELLY_BINARY"
for tool in xvfb-run xdotool node; do
    command -v "$tool" >/dev/null || fail "$tool is not installed"
done
if [ -z "${JOUNCE_UNDER_XVFB:-}" ]; then
    export JOUNCE_UNDER_XVFB=1 SDL_VIDEO_DRIVER=x11
    # Without -noreset the server restarts whenever xdotool leaves it before the game has come.
    exec xvfb-run --auto-servernum --server-args="-screen 0 640x480x24 -noreset" sh "$0" "$1"
fi

jelly=$(realpath "$1")
folder=$(mktemp -d)
export XDG_DATA_HOME="$folder" SDL_AUDIO_DRIVER=dummy
game=
clean_up() {
    if [ -n "$game" ]; then kill -KILL "$game" 2>/dev/null || true; fi
    rm -rf "$folder"
}
trap clean_up EXIT
cd "$folder"

wait_until() {
    deadline=$(($(date +%s) + PATIENCE_SECONDS))
    until "$@"; do
        kill -0 "$game" 2>/dev/null || fail "the game ended before: $*"
        [ "$(date +%s)" -lt "$deadline" ] || fail "gave up waiting for: $*"
        sleep 0.02
    done
}

window_has_focus() {
    window=$(xdotool search --onlyvisible --pid "$game") && xdotool windowfocus --sync "$window"
}

# F8 makes the game save its run so far, which tells how many ticks have seen the key.
cube_has_walked() {
    xdotool key F8
    cat ./*.replay 2>/dev/null | awk -v wanted="$TICKS_TO_HOLD" '
        / input move_y 1$/ { pressed = $1 }
        $2 == "end" && pressed && $1 - pressed >= wanted { done = 1 }
        END { exit !done }'
}

# Prints a JavaScript expression of `state`, which is read from standard input.
from_state() {
    node -p "const state = JSON.parse(fs.readFileSync(0)); String($1)"
}

# The display is set to 200%, so the window is twice the size asked for.
SDL_VIDEO_X11_SCALING_FACTOR=2 "$jelly" --scene level-1 --size 160x90 --state >state.json 2>game.log &
game=$!
wait_until window_has_focus
xdotool getwindowgeometry "$window" | grep -q ' 320x180$' || fail "the display's scale was ignored"
xdotool keydown w
wait_until cube_has_walked
xdotool keyup w
kill -TERM "$game"
wait "$game" || fail "the game ended with status $?"
game=

player_z='state.objects.find((object) => object.name === "player").position[2]'
ticks=$(from_state state.tick <state.json)
walked_z=$(from_state "$player_z" <state.json)
idle_z=$("$jelly" --scene level-1 --headless --ticks "$ticks" --state | from_state "$player_z")

echo "After $ticks ticks z is $walked_z with W held, and $idle_z without."
awk -v walked="$walked_z" -v idle="$idle_z" 'BEGIN { exit !(walked < idle - 0.5) }' ||
    fail "W did not move the cube towards -Z"
