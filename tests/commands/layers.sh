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

# plant FILE HEADER...: a source under tree/ that includes those headers.
plant() {
  mkdir -p "tree/$(dirname "$1")"
  printf '#include "%s"\n' "${@:2}" >>"tree/$1"
}

# includes PLAN [FILE]
includes() { cmake -DPLAN="$1" -DROOT="$PWD/tree" -DFILES="${2:-}" -P "$source_dir/cmake/Includes.cmake"; }

# engine_with FILE HEADER: checks the engine's own sources, with one more include.
engine_with() {
  rm -rf tree && cp -r "$source_dir/src" tree
  plant "$@"
  includes engine
}

expect 0 '' engine_with sim/physics/step.c sim/world/check.h
expect 1 'sim/physics/step.c includes view/stage/stage.h' engine_with sim/physics/step.c view/stage/stage.h
expect 1 'includes view/audio/mixer.h' engine_with sim/effects/sounds.c ../../view/audio/mixer.h
for port in audio render storage window; do
  expect 1 "includes ports/$port.h" engine_with sim/world/clock.c "ports/$port.h"
done
expect 1 'includes run/run.h' engine_with view/present.c run/run.h
expect 1 'includes adapters/fake/fake.h' engine_with run/run.c adapters/fake/fake.h
expect 1 'includes sim/world/scene.h' engine_with adapters/fake/physics.c sim/world/scene.h
expect 1 'in no layer' engine_with extras/extra.c base/array.h
expect 1 'sim/world/clock.c includes sim/physics/bodies.h' engine_with sim/world/clock.c sim/physics/bodies.h

rm -rf tree
plant rules/rules.h jounce/value.h
plant play/play.h rules/rules.h
plant look/look.h play/play.h
plant level/level.h look/look.h
expect 0 '' includes game
expect 0 '' includes rules rules/rules.h
plant play/flow.c level/level.h
expect 1 'in a circle' includes game
plant rules/engine.c jounce/physics.h
expect 1 'includes jounce/physics.h' includes rules rules/engine.c
plant rules/upward.c play/play.h
expect 1 'includes play/play.h' includes rules rules/upward.c

# simulation_with STATEMENT: checks the calls of a simulation that has only that.
simulation_with() {
  printf '#include "sim/effects/kinds.h"\nconst void *jn_planted(jn_scene *scene) { %s; return scene; }\n' "$1" >planted.c
  "$cc" -O2 -c planted.c -I"$source_dir/include" -I"$source_dir/src"
  cmake -DNM=nm -DOBJECTS="$PWD/planted.o" -P "$source_dir/cmake/SimCalls.cmake"
}

expect 0 '' simulation_with 'return &jn_sound_effect'
expect 1 'uses jn_set_fullscreen' simulation_with 'jn_set_fullscreen(scene, true)'
expect 1 'incomplete' simulation_with 'jn_sound_effect.perform(scene, 0, 0)'

# bridge_with EDIT: checks the layout of the Rust types, after that edit by sed.
bridge_with() {
  cat "$source_dir"/src/adapters/rapier/src/{port,lib}.rs | sed -z "$1" >bridge.rs
  cmake -DSOURCES=bridge.rs -DOUTPUT=layout.c -P "$source_dir/cmake/BridgeLayout.cmake"
  "$cc" -fsyntax-only layout.c -I"$source_dir/include" -I"$source_dir/src"
}

expect 0 '' bridge_with ''
expect 1 'jn_physics_settings.*mass.* differs' bridge_with 's/pub mass: f32/pub mass: u32/'
expect 1 'jn_physics_collider.*bounce.* differs' bridge_with 's/\n    pub friction: f32,//'
expect 1 'JN_PHYSICS_SLIDER differs' bridge_with 's/Ball,\n    Slider/Slider,\n    Ball/'
expect 1 'jn_physics_port.*destroy.* differs' bridge_with 's/\n    clone: extern[^\n]*//'

# The tests of the rules, and those on the fakes, hold neither Rapier nor GL.
holds_an_adapter() { nm "$build_dir/$1" | grep -E 'jn_real_physics|jn_create_gl_renderer|SDL_'; }
expect 0 'jn_real_physics' holds_an_adapter games/jelly/test.jelly.play
expect 1 '' holds_an_adapter games/jelly/test.jelly.rules
expect 1 '' holds_an_adapter games/jelly/test.jelly.fakes
