#!/usr/bin/env bash
# limits.sh EXCESS JELLY JOUNCE_MODELS: with 1 GB of memory, what is past a limit is refused by name. It
# prints how long each refusal took.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
excess=("$1" --headless --ticks 1 --scene)
jelly=("$2" --headless)
inspect=("$3" inspect)
ulimit -v 1000000 -c 0

refuse() {
  local TIMEFORMAT="%R s  $2"
  time expect "$@"
}
repeat() { head -c "$2" /dev/zero | tr '\0' "$1"; }
lines() { awk -v text="$1" -v count="$2" 'BEGIN { while (count-- > 0) print text }'; }

refuse 1 'may hold 1000000 objects' "${excess[@]}" objects
refuse 1 'may be 64 objects deep' "${excess[@]}" depth
refuse 1 'JN_ERR_LIMIT: jn_create_buffer' "${excess[@]}" buffers
refuse 1 'JN_ERR_LIMIT: jn_resize_buffer' "${excess[@]}" buffer
refuse 1 'JN_ERR_LIMIT: jn_create_geometry' "${excess[@]}" vertices
refuse 1 'JN_ERR_LIMIT: jn_add_collider' "${excess[@]}" colliders

truncate --size 257M large.replay large.glb
truncate --size 17M large.level
refuse 2 'large.replay: the file is too large' "${jelly[@]}" --replay large.replay
refuse 2 'large.level: the file is too large' "${jelly[@]}" --ticks 0 --scene large.level
refuse 2 'large.glb: .*too large' "${inspect[@]}" large.glb
refuse 2 '/dev/zero: the file is too large' "${jelly[@]}" --replay /dev/zero

printf 'jounce-replay 1\ngame jelly\n100000001 end\n' >long.replay
refuse 2 'long.replay:3: ' "${jelly[@]}" --replay long.replay
{ echo 'jelly-level 1' && repeat x 15000000; } >wide.level
refuse 2 'wide.level:2: .*1024' "${jelly[@]}" --ticks 0 --scene wide.level
{ echo 'jelly-level 1' && lines 'tree at 0 0 0' 1000000; } >full.level
refuse 2 'full.level:2002: .*2000' "${jelly[@]}" --ticks 0 --scene full.level

{ printf '{"extras":' && repeat '[' 50000000; } >deep.gltf
refuse 2 'deep.gltf.*(deep|nest|tokens)' "${inspect[@]}" deep.gltf
{ printf '{"extras":[' && lines '0,' 20000000 && echo '0]}'; } >many.gltf
refuse 2 'many.gltf.*(tokens|values)' "${inspect[@]}" many.gltf

# Whether the engine or Rapier is the first to run out, it is said.
"${excess[@]}" bodies >bodies.txt 2>&1 || true
expect 0 'JN_ERR_OUT_OF_MEMORY|memory allocation of [0-9]+ bytes failed' cat bodies.txt
