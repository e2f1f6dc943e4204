#!/usr/bin/env bash
# strays.sh SOURCE_DIR CC: what editors and desktops leave behind is no part of a game, and an asset's
# name that CMake cannot handle is named.
# shellcheck disable=SC2016 # The dollars are parts of names.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
source_dir=$1
cc=$2

# The project lies in a hidden folder, which must not hide its files.
mkdir -p .projects/game/{rules,replays,assets/.git,assets/tiles}
cd .projects/game
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game C)
enable_testing()
set(JOUNCE_ROOT "$source_dir")
set(JOUNCE_INCLUDE_DIR "$source_dir/include")
set(JOUNCE_ENGINE_DIGEST "$source_dir/LICENSE")
foreach(library api sort assets maths command_line with_rapier)
  add_library(jounce_\${library} INTERFACE)
endforeach()
include("$source_dir/cmake/Layers.cmake")
include("$source_dir/cmake/Game.cmake")
file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(game SOURCES \${sources} RULES \${rules} ASSETS assets REPLAYS replays)
END
echo 'int play(void) { return 1; }' >game.c
echo 'int rule(void) { return 2; }' >rules/rule.c
touch replays/win.replay

build() {
  cmake --build build --target game_objects game_rules game_bundle
}
expect 0 '' cmake -G Ninja -B build -DCMAKE_C_COMPILER="$cc"
expect 0 '' build # With no assets yet.
awkward='tiles/a[1] #2 & $c.txt'
# Only from 4.4 on can CMake take a quotation mark.
if printf 'cmake version 4.4\n%s\n' "$(cmake --version | sed -n 1p)" | sort --version-sort --check=quiet; then
  awkward='tiles/a[1] #2 & "b" $c.txt'
fi
for name in level.txt "$awkward"; do
  echo kept >"assets/$name"
done
expect 0 '' build
expect 0 '^2$' grep -c '^JN_INCLUDE_BINARY' build/game_bundle.c
cp build/game_bundle.c clean.txt

for name in .#game.c rules/.#rule.h assets/.#level.txt; do
  ln -s author@host.1234 "$name"
done
for name in ._game.c rules/._rule.c replays/._win.replay \
  assets/{.notes.txt,level.txt~,'#level.txt#',Thumbs.db,tiles/Desktop.ini,.git/HEAD,'.a;b[.txt'}; do
  echo '#include <no C at all' >"$name"
done
expect 0 '' build
expect 0 '' cmp clean.txt build/game_bundle.c
expect 0 '100% tests passed' ctest --test-dir build -R audit
expect 0 'Total Tests: 1$' ctest --test-dir build -N -R replay

for name in 'a;b.txt' 'a[b.txt' 'a]b.txt' 'a|b.txt' 'a$<b>.txt' 'a\b.txt'; do
  touch "assets/$name"
  expect 1 'CMake cannot build a file with .* in its name. Rename' build
  mv output refusal
  expect 0 '' grep -F "assets/$name" refusal
  rm "assets/$name"
done
expect 0 '' build
