#!/usr/bin/env bash
# Sound and saves in a real window, through SDL. Usage: effects.sh SOUND_BINARY SAVES_BINARY
if [[ -z ${JOUNCE_UNDER_XVFB:-} ]]; then
  export JOUNCE_UNDER_XVFB=1 SDL_VIDEO_DRIVER=x11
  exec xvfb-run --auto-servernum --server-args="-screen 0 640x480x24 -noreset" "$0" "$@"
fi
sound=$(realpath "$1")
saves=$(realpath "$2")
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/../commands/support.sh"
export HOME=$PWD XDG_DATA_HOME=$PWD/data
small=(--size 64x48)

# SDL's disk driver writes what a device would play, as floats in stereo at 48 kHz.
export SDL_AUDIO_DRIVER=disk SDL_AUDIO_FREQUENCY=48000 SDL_AUDIO_CHANNELS=2 SDL_AUDIO_FORMAT=F32
export SDL_AUDIO_DISK_OUTPUT_FILE=$PWD/heard.raw
expect 0 '' "$sound" "${small[@]}" --ticks 60
# The bee's hum is at 110 Hz, and nothing is at 60. Gaps from slow frames are left out.
node --eval '
  const bytes = fs.readFileSync("heard.raw");
  const all = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const left = all.filter((sample, i) => i % 2 === 0 && sample !== 0);
  const levelAt = (hertz) => {
    const size = 4800;
    let total = 0;
    for (let start = 0; start + size <= left.length; start += size) {
      const part = (wave) => left.subarray(start, start + size).reduce((sum, sample, i) =>
        sum + sample * (1 - Math.cos(2 * Math.PI * i / size)) * wave(2 * Math.PI * hertz * i / 48000), 0);
      total += 2 * Math.hypot(part(Math.sin), part(Math.cos));
    }
    return total / left.length;
  };
  console.log("110 Hz:", levelAt(110), "60 Hz:", levelAt(60));
  assert.ok(levelAt(110) > 0.003 && levelAt(110) > 3 * levelAt(60));'
rm heard.raw
SDL_AUDIO_DRIVER=none expect 0 '"tick": 5,' "$sound" "${small[@]}" --ticks 5 --state
SDL_AUDIO_DRIVER=none expect 0 '^There is no sound: no device' "$sound" "${small[@]}" --ticks 5

expect 0 '"visits": 1,' "$saves" --headless --state
[[ ! -e data ]]
expect 0 '"visits": 1,' "$saves" "${small[@]}" --ticks 1 --state
expect 0 '"visits": 2,' "$saves" "${small[@]}" --ticks 1 --state --record visit.replay
expect 0 '"visits": 2,' "$saves" "${small[@]}" --replay visit.replay --state
expect 0 '"visits": 1,' "$saves" --headless --state
expect 0 '^visits 2$' cat data/jounce/saves/save.txt
echo junk >data/jounce/saves/save.txt
expect 0 'save.txt:1: .* kept as .*damaged-1' "$saves" "${small[@]}" --ticks 1

# A signal closes the window in the usual way, and the recording is written.
stop_with() {
  rm -f said
  mkfifo said
  env --default-signal "$saves" "${small[@]}" --resume start.replay --record stopped.replay 2>said &
  exec 3<said # Stays open, so that a later message does not break the pipe.
  grep -q 'Resumed at' <&3
  kill -s "$1" $!
  wait $!
}
printf 'jounce-replay 1\ngame saves\n1 end\n' >start.replay
for signal in INT TERM HUP; do
  expect 0 '' stop_with $signal
  expect 0 '' "$saves" --headless --replay stopped.replay
  rm stopped.replay
done

# This game makes no sound, so it must not have opened the device.
[[ ! -e heard.raw ]]
