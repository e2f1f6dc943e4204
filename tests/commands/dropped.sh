#!/usr/bin/env bash
# dropped.sh SOURCE_DIR BRIDGE_BITCODE: a wrong line in the bridge's unused.txt does not go unseen.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
source_dir=$1
bitcode=$2
compile=(node "$source_dir/src/adapters/rapier/compile-wasm.mjs")

echo 'void kettle(void) {}' >kettle.c
emcc -c -emit-llvm kettle.c -o kettle.bc
printf '%s\n' 'ket*' 'tea*' >list
expect 1 '^No function matches tea\*$' "${compile[@]}" kettle.bc kettle.o list
cp output refusal
expect 1 '' grep ket refusal

# With the whole bridge dropped there is little to compile, and its first call is a trap.
echo 'jounce_rapier::*' >list
expect 0 '' "${compile[@]}" "$bitcode" bridge.o list
cat >main.c <<'END'
#include "ports/physics.h"
const jn_physics_port *jn_real_physics(void);
int main(void) { return !jn_real_physics()->create(); }
END
expect 0 '' emcc -I"$source_dir/src" -I"$source_dir/include" -Wno-version-check main.c bridge.o -o main.js
expect 1 'dropped code that it needs\. Take jounce_rapier::\* out of unused\.txt' node main.js
