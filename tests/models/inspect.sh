#!/usr/bin/env bash
# inspect.sh JOUNCE: what `jounce inspect` prints, and which files it will read.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/../commands/support.sh"
jounce=$1

# write_model FILE URI [MEMBERS]: a triangle that slides by 4 along x from second 1 to second 3.
write_model() {
  cat >"$1" <<END
{"asset": {"version": "2.0"}, ${3:-}
 "buffers": [{"uri": "$2", "byteLength": 17}],
 "bufferViews": [{"buffer": 0, "byteLength": 17}],
 "accessors": [
  {"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3},
  {"bufferView": 0, "byteOffset": 9, "componentType": 5121, "type": "SCALAR", "count": 2},
  {"bufferView": 0, "byteOffset": 11, "componentType": 5121, "type": "VEC3", "count": 2}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
 "animations": [{"name": "12\\"\\\\\\n島", "samplers": [{"input": 1, "output": 2}],
  "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}
END
}

mkdir -p assets/models
printf '\0\0\0\1\0\0\0\2\0\1\3\0\0\0\4\0\0' | tee 'assets/models/a 島.bin' >assets/shared.bin
model=assets/models/slide.gltf
write_model $model 'a%20島.bin' '"extensionsRequired": ["KHR_mesh_quantization"],'

"$jounce" inspect $model --json >actual
diff actual - <<'END'
{
  "triangles": 1,
  "bounds": {"min": [0, 0, 0], "max": [1, 2, 0]},
  "animations": [
    {"name": "12\"\\\u000a島", "duration": 3}
  ],
  "requires": ["KHR_mesh_quantization"]
}
END
expect 0 '"min": \[1, 0, 0\], "max": \[2, 2, 0\]' "$jounce" inspect --json $model --animation 0 --time 1.5
expect 0 '^Size +\[1, 2, 0\]' "$jounce" inspect $model
(cd assets/models && expect 0 '^Triangles +1$' "$jounce" inspect slide.gltf)
sed 's/"mesh": 0/&, "name": "gate", "extras": {"kind": "door", "keys": [4, true]}/' $model >assets/models/gate.gltf
expect 0 '^ +0  "gate" mesh at \[0, 0, 0\]  \{"kind": "door", "keys.0": 4, "keys.1": 1\}$' \
  "$jounce" inspect assets/models/gate.gltf

expect 2 'MODEL is missing' "$jounce" inspect
expect 2 'is a second model' "$jounce" inspect $model $model
expect 2 '--jsno is not an option' "$jounce" inspect $model --jsno
expect 2 'must come together' "$jounce" inspect $model --animation 0
expect 2 '--time needs a value' "$jounce" inspect $model --animation 0 --time
expect 2 'takes an index' "$jounce" inspect $model --animation -1 --time 0
expect 2 'takes a number of seconds' "$jounce" inspect $model --animation 0 --time nan
expect 2 'no animation 1; the model has 1' "$jounce" inspect $model --animation 1 --time 0
expect 2 '^nothing.glb: No such file' "$jounce" inspect nothing.glb
expect 2 '^assets: this is not a regular file' "$jounce" inspect assets
truncate --size 300M huge.glb
expect 2 '^huge.glb: the file is too large' "$jounce" inspect huge.glb
head -n 3 $model >short.gltf
expect 2 '^short.gltf: line 4: .*truncated' "$jounce" inspect short.gltf
sed 's/"mesh": 0/&, "scale": [1, 3e38, 1]/' $model >assets/models/vast.gltf
expect 2 'beyond the range of a float' "$jounce" inspect assets/models/vast.gltf --json

write_model $model 'a 島.bin' '"images": [{"uri": "gone.png"}],'
expect 0 'images\[0\]: warning: cannot read "gone.png"' "$jounce" inspect $model
write_model $model ../shared.bin
expect 2 'buffers\[0\].uri: "../shared.bin" leads outside the root' "$jounce" inspect $model
expect 0 '^Triangles +1$' "$jounce" inspect $model --root assets
expect 2 'the model is outside the root' "$jounce" inspect short.gltf --root assets
ln -s ../shared.bin assets/models/link.bin
write_model $model link.bin
expect 2 'a link leads outside the root' "$jounce" inspect $model
mkfifo assets/models/pipe.bin
write_model $model pipe.bin
expect 2 'not a regular file' "$jounce" inspect $model
