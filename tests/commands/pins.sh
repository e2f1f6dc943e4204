#!/usr/bin/env bash
# pins.sh SOURCE_DIR STB_VORBIS_H: the build takes the pinned stb, and notices any other.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"

printf 'cmake_minimum_required(VERSION 3.25)\nproject(Pins NONE)\ninclude("%s")\n' \
  "$1/cmake/HeaderLibraries.cmake" >CMakeLists.txt
# configure CI HEADER
configure() { CI=$1 cmake -G Ninja -B out "-DJOUNCE_stb_vorbis.h=$2"; }

expect 0 '' configure '' "$2"
expect 0 '' cmp "$2" out/header-libraries/stb_vorbis.h
expect 0 '' test -z "$(find out -type l)"

sed '1s/v1\.22/v1.23/' "$2" >newer.h
expect 1 'v1\.22' configure '' "$PWD/newer.h"
sed '$a // A patch.' "$2" >patched.h
expect 0 'patched\.h' configure '' "$PWD/patched.h"
expect 1 'CMake Error' configure true "$PWD/patched.h"
