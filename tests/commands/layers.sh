#!/usr/bin/env bash
# layers.sh SOURCE_DIR BUILD_DIR CC: the layer checks fail when they should.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
source_dir=$1
build_dir=$2
cc=$3

# audit LAYER CODE
audit() {
  printf '%s\n' "$2" >planted.c
  "$cc" -O2 -c planted.c -I"$source_dir/include" -I"$source_dir/src"
  cmake -DNM=nm -DLAYER="$1" -DOBJECTS=planted.o -DSOURCES=planted.c -P "$source_dir/cmake/Audit.cmake"
}

for layer in core rules game; do
  expect 0 '' audit "$layer" 'static const char *const names[] = {"a", "b"}; const char *f(int i) { return names[i]; }'
  expect 1 'count.* is a variable outside the scene' audit "$layer" 'int f(void) { static int count; return ++count; }'
  expect 1 'calls sinf' audit "$layer" $'#include <math.h>\nfloat f(float x) { return sinf(x); }'
  expect 1 'uses rand' audit "$layer" $'#include <stdlib.h>\nint f(void) { return rand(); }'
  expect 1 'uses time' audit "$layer" 'long time(void *); long f(void) { return time(0); }'
  expect 1 'uses fopen' audit "$layer" $'#include <stdio.h>\nvoid *f(void) { return fopen("a", "r"); }'
done
expect 1 'uses jn_real_physics' audit core 'void *jn_real_physics(void); void *f(void) { return jn_real_physics(); }'
expect 1 'uses jn_random' audit rules 'float jn_random(void *); float f(void) { return jn_random(0); }'
expect 1 'may not have #include <unistd.h>' audit core $'#include <unistd.h>\nvoid f(void) {}'
expect 1 'may not have #include "adapters' audit core $'#include "adapters/gl/gl.h"\nvoid f(void) {}'
expect 1 'may not have #include <jounce.h>' audit rules $'#include <jounce.h>\nvoid f(void) {}'
expect 1 'calls acosf' audit bridge $'#include <math.h>\nfloat f(float x) { return acosf(x); }'

# compile_as TARGET HEADER: with no more than the headers that the build gives to that target.
compile_as() {
  printf '#include "%s"\n' "$2" >planted.c
  local public=(-I"$source_dir/include")
  if [[ $1 == *_rules ]]; then public=(); fi
  "$cc" -fsyntax-only planted.c -I"$build_dir/layers/$1" "${public[@]}"
}

expect 0 '' compile_as jounce_core ports/physics.h
expect 1 'fake.h' compile_as jounce_core adapters/fake/fake.h
expect 1 'scene.h' compile_as jounce_fake sim/world/scene.h
expect 0 '' compile_as jelly_rules jounce/value.h
expect 1 'physics.h' compile_as jelly_rules jounce/physics.h

# The tests of the rules, and those on the fakes, hold neither Rapier nor GL.
holds_an_adapter() { nm "$build_dir/$1" | grep -E 'jn_real_physics|jn_create_gl_renderer|SDL_'; }
expect 0 'jn_real_physics' holds_an_adapter games/jelly/test.jelly.play
expect 1 '' holds_an_adapter games/jelly/test.jelly.rules
expect 1 '' holds_an_adapter games/jelly/test.jelly.fakes
