# find_package(Jounce): gives jounce_add_game and jounce_add_test, with the native libraries or,
# under Emscripten, the wasm ones.
cmake_policy(VERSION 3.25)

get_filename_component(jounce_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(JOUNCE_ROOT "${jounce_prefix}/share/jounce")
set(JOUNCE_INCLUDE_DIR "${jounce_prefix}/include")
set(JOUNCE_ENGINE_DIGEST "${JOUNCE_ROOT}/engine.digest")
set(JOUNCE_OUTPUT_DIR "${CMAKE_BINARY_DIR}" CACHE PATH "Where web/, web-dev/, wasm/ and desktop/ go")
set(JOUNCE_BIN_DIR "${JOUNCE_OUTPUT_DIR}/bin" CACHE PATH "Where native programs go")

if(EMSCRIPTEN)
  set(jounce_libraries "${jounce_prefix}/lib/jounce/wasm")
  set(JOUNCE_TESTS OFF)
else()
  set(jounce_libraries "${jounce_prefix}/lib/jounce/native")
  option(JOUNCE_TESTS "Build the game's C tests" ON)
  if(NOT TARGET SDL3::SDL3-shared)
    add_library(SDL3::SDL3-shared SHARED IMPORTED)
    set_target_properties(SDL3::SDL3-shared PROPERTIES IMPORTED_SONAME libSDL3.so.0
      IMPORTED_LOCATION "${jounce_libraries}/runtime/libSDL3.so.0")
  endif()
  if(NOT TARGET Jounce::datachannel)
    add_library(Jounce::datachannel SHARED IMPORTED)
    set_target_properties(Jounce::datachannel PROPERTIES IMPORTED_SONAME libdatachannel.so.0.23
      IMPORTED_LOCATION "${jounce_libraries}/network/libdatachannel.so.0.23")
  endif()
  if(NOT TARGET cmocka::cmocka AND EXISTS "${jounce_libraries}/cmocka")
    add_library(cmocka::cmocka SHARED IMPORTED)
    set_target_properties(cmocka::cmocka PROPERTIES IMPORTED_SONAME libcmocka.so.0
      IMPORTED_LOCATION "${jounce_libraries}/cmocka/libcmocka.so.0"
      INTERFACE_INCLUDE_DIRECTORIES "${jounce_libraries}/cmocka")
  endif()
endif()

include("${jounce_libraries}/JounceTargets.cmake")
if(NOT TARGET Jounce::test)
  add_library(Jounce::test ALIAS jounce_test)
  add_library(Jounce::fakes ALIAS jounce_fakes)
endif()
include("${JOUNCE_ROOT}/cmake/Layers.cmake")
include("${JOUNCE_ROOT}/cmake/Game.cmake")
unset(jounce_prefix)
unset(jounce_libraries)
